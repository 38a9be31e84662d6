"""What readers hand to a picture: their own collections, and their own names for states."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np

from ..basics.inputs import shown


def as_dict(values: Any, name: str) -> dict[Any, Any]:
    """A dict, or a pandas Series or DataFrame. In a list or an array, the keys are 0, 1, 2, …."""
    if hasattr(values, "items"):
        return dict(values.items())
    if isinstance(values, Sequence | np.ndarray) and not isinstance(values, str):
        return dict(enumerate(values))
    raise ValueError(f"{name} must be a dict, a Series, a list or an array, not {shown(values)}.")


def as_lengths(lengths: Any) -> Any:
    """The lengths of some games, as an array of whole numbers."""
    array = np.asarray(lengths)
    numbers = array.ndim == 1 and array.size and array.dtype.kind in "iuf"
    if not numbers or not np.all(np.isfinite(array) & (array >= 0) & (array == array.round())):
        raise ValueError(f"The lengths must be a list of whole numbers, not {shown(lengths)}.")
    return array.astype(int)


def printable(words: object) -> str:
    """Words with a � for each character that no picture can hold, such as a control code."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "�", str(words))


def html_text(words: str) -> str:
    """Words for a page, kept from the browser and from MathJax, which pairs up dollar signs."""
    return escape(printable(words)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def names(states: Iterable[Any]) -> dict[Any, str]:
    """Each state as plain text, with quotes only if two would otherwise look alike.

    >>> list(names(["", "HT", (3, "six")]).values()), list(names([1, "1"]).values())
    (['(empty)', 'HT', '(3, six)'], ['1', "'1'"])
    """
    found = {state: _name(state) for state in states}
    return found if len(set(found.values())) == len(found) else {s: repr(s) for s in found}


def _name(state: Any) -> str:
    if isinstance(state, frozenset):
        return f"{{{', '.join(sorted(map(_name, state)))}}}"
    if isinstance(state, tuple):
        return f"({', '.join(map(_name, state))})"
    return printable(" ".join(str(state).split())) or "(empty)"
