"""Checking and preparing what readers give to a picture.

First come their collections of values, and then their words and their names for states, which
must stay text wherever they are shown. Last is how much of a distribution is worth drawing.
"""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from numbers import Real
from typing import Any

import numpy as np

from ..display import short_repr
from ..markov import GameLength
from ..numbers import parse_number
from ..refusal import Refusal


def as_dict(values: Any, name: str) -> dict[Any, Any]:
    """Turn a collection into a dict. The keys of a list or an array are 0, 1, 2, …."""
    if hasattr(values, "items"):
        return dict(values.items())
    if isinstance(values, Sequence | np.ndarray) and not isinstance(values, str):
        return dict(enumerate(values))
    raise Refusal(f"{name} must be a dict, a Series, a list or an array, not {short_repr(values)}.")


def as_list(values: Any, name: str) -> list[Any]:
    """List the items of a collection. A string is refused, because its letters are not meant."""
    if isinstance(values, str) or not np.iterable(values):
        raise Refusal(f"{name} must be a list, not {short_repr(values)}.")
    return list(values)


def as_numbers(values: Any, name: str, dimensions: int = 1) -> Any:
    """Turn a list of numbers, or with two dimensions a matrix, into an array of floats."""
    array = _converted(values)
    if array is not None and array.dtype.kind in "cO":
        # An eigenvector from NumPy is complex, and SymPy has numbers of its own.
        array = np.vectorize(plain_number, otypes=[object])(array)
    array = None if array is None else _converted(array, float)
    if array is not None and array.ndim == dimensions and array.size:
        return array
    wanted = "one or more numbers" if dimensions == 1 else "rows of numbers, all of one length"
    raise Refusal(f"{name} must be {wanted}, not {short_repr(values)}.")


def _converted(values: Any, kind: type | None = None) -> Any:
    """Make an array, or give None if the rows are uneven or an entry is not of that kind."""
    try:
        return np.asarray(values, dtype=kind)
    except (TypeError, ValueError, OverflowError):
        return None


def plain_number(value: Any) -> Any:
    """Make another library's number into Python's own, and return anything else as it is."""
    if isinstance(value, str | int | float | Fraction | np.integer):
        return value
    if (number := parse_number(value)) is not None:
        return number
    return complex(value) if isinstance(value, np.complexfloating) else value


def as_factor(factor: Any) -> float:
    """Check the number by which a picture is scaled."""
    if not (isinstance(factor, Real) and 0 < float(factor) < math.inf):
        raise Refusal(f"A picture's scale must be a number above 0, not {short_repr(factor)}.")
    return float(factor)


def printable(words: object) -> str:
    """Put a � in place of each character that a picture cannot hold, such as a control code."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "�", str(words))


def html_text(words: str) -> str:
    """Escape words for a page, so that neither the browser nor MathJax treats them as markup."""
    return escape(printable(words)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def names(states: Iterable[Any]) -> dict[Any, str]:
    """Write each state as plain text, with quotes only if two would otherwise look alike.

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


def worth_drawing(length: GameLength) -> int:
    """Choose the greatest length for a chart: where about 1% of games have yet to end, or 600."""
    rounds, most = length.rounds, min(600, length.rounds.horizon // 10)
    for table in rounds.growing():
        may_yet_end = table.wins_bound.sum(axis=1)[:most]
        few_left = np.flatnonzero(may_yet_end[10:] < 0.01 * len(rounds.seats))
        if len(few_left) or len(table.pmf) > most:
            break
    return 10 + int(few_left[0]) if len(few_left) else most
