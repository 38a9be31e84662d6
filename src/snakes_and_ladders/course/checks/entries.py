"""Reading the numbers in a list, a dict or a table, so that they line up with the right ones.

The question fixes the *axes*: none for a number, the keys for a dict, and the rows and columns for
a matrix. An axis that has no labels but 0, 1, 2, … is a `range`.
"""

import math
from collections.abc import Mapping, Sequence, Set
from typing import Any

import numpy as np

from ..._engine.parse_table import lined_up, spelling
from ...display import comma_list, pluralise, quoted, short_repr
from ...inputs import as_objects, as_row
from ...refusal import Refusal
from .numbers import Answer, read, whole_number
from .verdict import UNANSWERED, Verdict, is_blank, wrong

Axes = Sequence[Sequence[Any]]

LEFT_OUT = Answer(0, 0, "nothing")


def axes_of(value: Any) -> Axes:
    """The labels along each side of a value.

    >>> axes_of("1/2"), axes_of({"rain": 1}), axes_of([[1, 2]])
    ([], [['rain']], [range(0, 1), range(0, 2)])
    """
    if hasattr(value, "columns"):
        sides = [
            list(value.index if hasattr(value, "index") else value.states),
            list(value.columns),
        ]
    elif hasattr(value, "items"):
        sides = [list(value.keys())]
    else:
        sides = [list(range(size)) for size in as_objects(value).shape]
    return [range(len(side)) if side == list(range(len(side))) else side for side in sides]


def is_several(answer: Any) -> bool:
    """Say whether an answer is a collection, such as a set, a list or an array."""
    return np.iterable(answer) and not isinstance(answer, str)


def read_states(answer: Any) -> set[int | None]:
    """Read some numbered states, or one state alone. None stands for what is no whole number."""
    answer = as_row(answer)
    return {whole_number(state) for state in (answer if is_several(answer) else [answer])}


def you_gave(written: Mapping[Any, str]) -> str:
    """Say how an answer was read. The form of a dict tells a numbered state from its value."""
    entries = comma_list([f"{short_repr(label)}: {value}" for label, value in written.items()])
    return f"You gave {{{entries}}}."


def read_answer(given: Any, axes: Axes) -> list[Answer] | Verdict:
    """A student's entries, or the verdict if they are unfinished or cannot be read."""
    try:
        answers = read_entries(given, axes)
    except Refusal as muddle:
        return wrong(str(muddle))
    return answers if len(answers) == math.prod(map(len, axes)) else UNANSWERED


def read_entries(value: Any, axes: Axes) -> list[Answer]:
    """The numbers in a value, row by row, without any blanks. One that is left out is 0.

    If they cannot be lined up with the axes, the `Refusal` says why in words for a student.

    >>> [entry.value for entry in read_entries({"Sun": "1/2"}, [["rain", "sun"]])]
    [0, 0.5]
    """
    if is_blank(value):
        return []
    if isinstance(value, Set):
        raise Refusal(
            f"{short_repr(value)} is a set, which has no order. Give numbers in a list or a dict. "
            "This check cannot say whether a set of states is right. Print the package's answer, "
            "and compare your states with it yourself."
        )
    if not axes:
        if answer := (value if value is LEFT_OUT else read(value)):
            return [answer]
        raise Refusal(f"{short_repr(value)} cannot be read as a number.")
    if len(axes[0]) == 1 and len(axes_of(value)) < len(axes) and not isinstance(value, Mapping):
        value = [value]  # Where there is only one row or one entry, it needs no brackets.
    parts = _parts(value if axes[1:] else as_row(value), axes)
    if isinstance(parts, Mapping):
        parts = _in_order(parts, axes[0], left_out={} if axes[1:] else LEFT_OUT)
    if not isinstance(parts, list | tuple) or len(parts) != len(axes[0]):
        wanted = pluralise(len(axes[0]), "row" if axes[1:] else "number")
        raise Refusal(f"{short_repr(value)} should be {wanted}, for {quoted(axes[0])}.")
    return [entry for part in parts for entry in read_entries(part, axes[1:])]


def _parts(value: Any, axes: Axes) -> Any:
    """A table's rows or a row's entries: a dict if they go by their labels, or else a list."""
    if not hasattr(value, "__array__") or not np.ndim(value):
        return value
    cells, labels = np.asarray(value), axes_of(value)
    if not hasattr(value, "columns"):
        return _labelled(labels[0], cells, axes[0]) if hasattr(value, "items") else list(cells)
    # Where rows and columns stand for the same states, they must be put in the same order.
    rows, columns = labels if isinstance(axes[0], range) else (axes[0], axes[-1])
    if len(labels[0]) == len(labels[1]) and set(rows) == set(columns):
        cells, states = lined_up(value)
        labels = [states, states] if states else labels
    return _labelled(labels[0], [_labelled(labels[1], row, axes[-1]) for row in cells], axes[0])


def _labelled(labels: Sequence[Any], parts: Any, axis: Sequence[Any]) -> Any:
    """Pair the parts with their labels, or list them in order if the labels say nothing.

    They say nothing if all are new names, or if either side is only numbered 0, 1, 2, ….
    """
    theirs, ours = set(map(spelling, labels)), set(map(spelling, axis))
    are_places = isinstance(axis, range) or list(labels) == list(range(len(labels)))
    if theirs.isdisjoint(ours) or (are_places and theirs != ours):
        return list(parts)
    if len(set(labels)) < len(labels):
        raise Refusal(f"The labels {quoted(labels)} should all be different.")
    return dict(zip(labels, parts, strict=True))


def _in_order(parts: Mapping[Any, Any], axis: Sequence[Any], left_out: Any) -> list[Any]:
    """A dict's values along an axis. "Rain" will do for "rain", and "3" for 3."""
    exact, spelt, found = set(axis), {spelling(label): label for label in axis}, {}
    for name, part in parts.items():
        label = name if name in exact else spelt.get(spelling(name), name)
        if label in found:
            raise Refusal(f"There are two values for {short_repr(label)}.")
        if label not in exact and not ((number := read(part)) and number.agrees(0)):
            raise Refusal(f"The question is about {quoted(axis)}, and not {short_repr(name)}.")
        found[label] = part
    return [found.get(label, left_out) for label in axis]
