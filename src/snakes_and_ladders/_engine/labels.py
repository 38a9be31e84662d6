"""The names of a chain's states, and which row and column of a table each one belongs to."""

import gc
import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..inputs import shown
from .transitions import State, hashable, quoted

MOST_STATES = 2_000
MOST_STATE_BYTES = 50_000  # a state that doubles in size fills the memory in a few dozen steps
USE_EXACT_STATES = "Count in whole numbers, such as tenths, or write Fraction(1, 10) for 0.1."


def parse_states(states: Any) -> list[State]:
    """Some states in order, each different from the rest."""
    if not isinstance(states, Iterable) or isinstance(states, set | frozenset):
        raise ValueError(f"states must be a list, in the order of the rows, not {shown(states)}.")
    labels = [parse_state(state) for state in islice(states, MOST_STATES + 1)]
    if not 1 <= len(labels) <= MOST_STATES:
        size = "more" if labels else "none"
        raise ValueError(f"A chain has from 1 to {MOST_STATES:,} states, and this one has {size}.")
    seen: dict[State, State] = {}
    for state in labels:
        require_a_new_state(state, seen)
    return labels


def parse_state(value: Any) -> State:
    """One state, with a NumPy number or string made into Python's own."""
    if not hashable(value):
        raise ValueError(f"{shown(value)} cannot be a state. Use a tuple, a string or a number.")
    return value.item() if isinstance(value, np.generic) else value


def require_a_new_state(state: State, seen: dict[State, State]) -> None:
    """Note a state in `seen`, unless it is there already, or is there but for rounding."""
    if (key := _rounded(state)) in seen:
        if seen[key] == state:
            raise ValueError(f"The state {shown(state)} comes twice. Give each its own name.")
        raise ValueError(
            f"The states {shown(seen[key])} and {shown(state)} differ only by rounding. "
            + USE_EXACT_STATES
        )
    seen[key] = state


def _rounded(state: State) -> State:
    if isinstance(state, tuple | frozenset):
        return (tuple if isinstance(state, tuple) else frozenset)(map(_rounded, state))
    is_inexact = isinstance(state, float) and not state.is_integer()
    return float(f"{state:.13g}") if is_inexact else state


def require_a_sound_state(state: State) -> None:
    """Refuse a state that a rule has made, if it keeps growing or its floats have drifted."""
    size = 0
    for part in _parts(state):
        if (size := size + sys.getsizeof(part)) > MOST_STATE_BYTES:
            raise ValueError(
                f"This rule goes on finding new states, each larger than the last, such as "
                f"{shown(state)}. Keep in the state only what the future depends on."
            )
        if isinstance(part, float):
            short = float(f"{part:.8g}")
            if short != part and math.isclose(short, part, rel_tol=1e-13):
                raise ValueError(
                    f"This rule's states drift: rounding has made {shown(part)} where it means "
                    f"{short}, and a test on the state can then go wrong. {USE_EXACT_STATES}"
                )


def _parts(state: State) -> Iterator[object]:
    """A state and all that it holds, at any depth. Classes and functions are not its own."""
    parts = [state]
    for part in parts:  # which grows as the loop goes
        yield part
        parts += [inner for inner in gc.get_referents(part) if not callable(inner)]


def lined_up(table: Any) -> tuple[NDArray[Any], list[State] | None]:
    """A square DataFrame or matrix, with its columns in the order of its rows, and their labels.

    The 0, 1, 2, … that pandas gives to unlabelled rows or columns are not labels, so the other
    side's labels serve for both. If neither side has any, the labels are None.
    """
    entries, index = np.asarray(table), table.index if hasattr(table, "index") else table.states
    rows, columns = parse_states(index), parse_states(table.columns)
    rows_are_bare, columns_are_bare = _is_bare(index), _is_bare(table.columns)
    if rows_are_bare and columns_are_bare:
        return entries, None
    if (order := _matching(rows, columns)) is not None:
        if rows_are_bare and set(rows) != set(columns) and order != rows:
            raise ValueError(
                f"The header is {quoted(columns)}, and nothing shows whether the rows are in that "
                "order or in the order 0, 1, …. Put the columns in the order of the numbers."
            )
        return entries[:, order], rows
    if columns_are_bare:
        return entries, rows
    if rows_are_bare:  # a CSV's header is always text
        numbered = all(re.fullmatch(r"\s*(0|-?[1-9]\d*)\s*", str(label)) for label in columns)
        return entries, [int(label) if numbered else _stripped(label) for label in columns]
    raise ValueError(
        f"The rows are labelled {quoted(rows)}, and the columns {quoted(columns)}. "
        "Give both the same states, with index= and columns=."
    )


def order_of(states: list[State], labels: list[State] | None) -> list[int]:
    """For each of the `states` that the reader named, which row of a table it is.

    The table's own labels in another order reorder it, and names that are all new rename it.

    >>> order_of(["rain", "sun"], ["sun", "rain"]), order_of(["S", "R"], ["sun", "rain"])
    ([1, 0], [0, 1])
    """
    if labels is not None:
        if (order := _matching(states, labels)) is not None:
            return order
        place = {_spelling(label): i for i, label in enumerate(labels)}
        if moved := [s for i, s in enumerate(states) if place.get(_spelling(s), i) != i]:
            raise ValueError(
                f"The table calls its rows {quoted(labels)}, and the states {quoted(states)} "
                f"would move {shown(moved[0])} to another row. Use the same names, or all new ones."
            )
    return list(range(len(states)))


def _matching(wanted: Sequence[State], labels: Sequence[State]) -> list[int] | None:
    """Where each wanted label is, if both lists hold the same ones, exactly or as spelt."""
    for key in (lambda label: label), _spelling:
        place = {key(label): i for i, label in enumerate(labels)}
        if len(place) == len(labels) and place.keys() == set(map(key, wanted)):
            return [place[key(label)] for label in wanted]
    return None


def _spelling(label: State) -> str:
    return str(label).strip().casefold()


def _stripped(label: State) -> State:
    return label.strip() if isinstance(label, str) else label


def _is_bare(labels: Any) -> bool:
    return type(labels).__name__ == "RangeIndex" and list(labels) == list(range(len(labels)))
