"""Turning what the reader wrote (a dict, a matrix or a rule) into a chain's transitions.

First come the states and a table's labels, and then the rows.
"""

import gc
import math
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..display import quoted, short_repr
from ..graph import search
from ..inputs import as_objects, as_row, has_default_labels
from ..numbers import (
    Floats,
    Number,
    epsilon_of,
    parse_number,
    parse_row,
    simplest_fraction,
    undo_rounding,
)
from ..refusal import Refusal
from .questions import is_hashable, label_the_start, parse_start, require_no_doubt, spelling_hint
from .transitions import State, Transitions, as_weights

MOST_STATES = 2_000
MOST_STATE_BYTES = 50_000  # a state that doubles in size fills the memory in a few dozen steps
USE_EXACT_STATES = "Count in whole numbers, such as tenths, or write Fraction(1, 10) for 0.1."


def parse_states(states: Any) -> list[State]:
    """Some states in order, each different from the rest."""
    if not isinstance(states, Iterable) or isinstance(states, set | frozenset):
        raise Refusal(f"states must be a list, in the order of the rows, not {short_repr(states)}.")
    labels = [_state(state) for state in islice(states, MOST_STATES + 1)]
    if not 1 <= len(labels) <= MOST_STATES:
        size = "more" if labels else "none"
        raise Refusal(f"A chain has from 1 to {MOST_STATES:,} states, and this one has {size}.")
    seen: dict[State, State] = {}
    for state in labels:
        _require_a_new_state(state, seen)
    return labels


def _state(value: Any) -> State:
    """One state, with a NumPy number or string made into Python's own."""
    if not is_hashable(value):
        raise Refusal(f"{short_repr(value)} cannot be a state. Use a tuple, a string or a number.")
    return value.item() if isinstance(value, np.generic) else value


def _require_a_new_state(state: State, seen: dict[State, State]) -> None:
    """Note a state in `seen`, unless it is there already, or is there but for rounding."""
    if (key := _rounded(state)) in seen:
        if seen[key] == state:
            raise Refusal(f"The state {short_repr(state)} comes twice. Give each its own name.")
        raise Refusal(
            f"The states {short_repr(seen[key])} and {short_repr(state)} differ only by rounding. "
            + USE_EXACT_STATES
        )
    seen[key] = state


def _rounded(state: State) -> State:
    if isinstance(state, tuple | frozenset):
        return (tuple if isinstance(state, tuple) else frozenset)(map(_rounded, state))
    is_inexact = isinstance(state, float) and not state.is_integer()
    return float(f"{state:.13g}") if is_inexact else state


def _require_a_sound_state(state: State) -> None:
    """Refuse a state that a rule has made, if it keeps growing or its floats have drifted."""
    size, parts = 0, [state]
    for part in parts:  # which grows as the loop goes. Classes and functions are not a state's own.
        parts += [inner for inner in gc.get_referents(part) if not callable(inner)]
        if (size := size + sys.getsizeof(part)) > MOST_STATE_BYTES:
            raise Refusal(
                f"This rule goes on finding new states, each larger than the last, such as "
                f"{short_repr(state)}. Keep in the state only what the future depends on."
            )
        if isinstance(part, float):
            short = float(f"{part:.8g}")
            if short != part and math.isclose(short, part, rel_tol=1e-13):
                raise Refusal(
                    f"This rule's states drift: rounding has made {part} where it means "
                    f"{short}, and a test on the state can then go wrong. {USE_EXACT_STATES}"
                )


def lined_up(table: Any) -> tuple[NDArray[Any], list[State] | None]:
    """A square DataFrame or matrix, with its columns in the order of its rows, and their labels.

    The 0, 1, 2, … that pandas gives to unlabelled rows or columns are not labels, so the other
    side's labels serve for both. If neither side has any, the labels are None.
    """
    entries, index = np.asarray(table), table.index if hasattr(table, "index") else table.states
    rows, columns = parse_states(index), parse_states(table.columns)
    rows_are_bare, columns_are_bare = map(has_default_labels, (index, table.columns))
    if rows_are_bare and columns_are_bare:
        return entries, None
    if (order := _matching(rows, columns)) is not None:
        if rows_are_bare and set(rows) != set(columns) and order != rows:
            raise Refusal(
                f"The header is {quoted(columns)}, and nothing shows whether the rows are in that "
                "order or in the order 0, 1, …. Put the columns in the order of the numbers."
            )
        return entries[:, order], rows
    if columns_are_bare:
        return entries, rows
    if rows_are_bare:  # a CSV's header is always text
        numbered = all(re.fullmatch(r"\s*(0|-?[1-9]\d*)\s*", str(label)) for label in columns)
        return entries, [int(label) if numbered else _stripped(label) for label in columns]
    raise Refusal(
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
        place = {spelling(label): i for i, label in enumerate(labels)}
        if moved := [s for i, s in enumerate(states) if place.get(spelling(s), i) != i]:
            raise Refusal(
                f"The table calls its rows {quoted(labels)}, and the states {quoted(states)} "
                f"would move {short_repr(moved[0])} to another row. Use its names, or new ones."
            )
    return list(range(len(states)))


def _matching(wanted: Sequence[State], labels: Sequence[State]) -> list[int] | None:
    """Where each wanted label is, if both lists hold the same ones, exactly or as spelt."""
    for key in (lambda label: label), spelling:
        place = {key(label): i for i, label in enumerate(labels)}
        if len(place) == len(labels) and place.keys() == set(map(key, wanted)):
            return [place[key(label)] for label in wanted]
    return None


def spelling(label: State) -> str:
    """What is left of a label when its case, its type and any spaces around it are ignored."""
    return str(label).strip().casefold()


def _stripped(label: State) -> State:
    return label.strip() if isinstance(label, str) else label


ROW_TOLERANCE = 1e-9
ROUNDED = 0.015  # how far from 1 a published table's row may add up
ROWS_AT_ONCE = 8  # of a large array, so that the work stays in the processor's cache


class _Row(NamedTuple):
    """One row as it was meant, with the states whose chance is in doubt, and its precision."""

    chances: dict[State, Number]
    doubtful: list[State]
    epsilon: float


def parse_transitions(
    given: Any, states: Any, start: Any, exact: bool, normalize: bool
) -> Transitions:
    """Check a chain's chances, and put them in the order of `states` if there is one."""
    if isinstance(given, Transitions):  # a game's, which need no checking
        return given
    names = None if states is None else parse_states(states)
    if callable(given):
        rows = _explored(given, label_the_start(start, names))
        found = replace(_from_rows(rows, names, normalize), has_given_order=names is not None)
    elif isinstance(given, Mapping):
        rows = {state: _row(state, given[state]) for state in parse_states(given)}
        found = _from_rows(rows, names, normalize, last=list(rows)[-1:])
    else:
        found = _from_matrix(given, names, normalize)
    if start is not None:
        found = replace(found, start=parse_start(found, start, may_be_random=True))
    require_no_doubt(found, exact=exact, stop=())
    return found


def _explored(rule: Callable[[State], Any], start: Any) -> dict[State, _Row]:
    """Apply the rule to the start, then to each state that turns up."""
    if start is None:
        raise Refusal("A rule needs a state to set out from. Add start=0, say.")
    rows: dict[State, _Row] = {}
    found: set[State] = set()
    seen: dict[State, State] = {}

    def following(state: State) -> Iterable[State]:
        _require_a_sound_state(state)
        _require_a_new_state(state, seen)
        rows[state] = _row(state, rule(state))
        found.update([state], rows[state].chances)
        if len(found) > MOST_STATES:
            raise Refusal(
                f"This rule goes on finding new states, such as {short_repr(state)}, and a chain "
                f"may have {MOST_STATES:,}. Make it return {{}} where the process stops, and keep "
                "in the state only what the future depends on."
            )
        return rows[state].chances

    search(parse_states(dict(start.items()) if hasattr(start, "items") else [start]), following)
    return rows


def _row(state: State, row: Any) -> _Row:
    """A dict from next state to chance, or pairs of them, in which repeats add up."""
    is_a_collection = isinstance(row, Iterable) and not isinstance(row, str)
    pairs = list(row.items() if hasattr(row, "items") else row) if is_a_collection else [row]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise Refusal(
            f"The row of {short_repr(state)} must be a dict from next state to chance, not "
            f"{short_repr(row)}. Pairs of (state, chance) do too. An absorbing state's is {{}}."
        )
    targets = [_state(target) for target, _ in pairs] or [state]
    values = [value for _, value in pairs] or [1]
    meant, in_doubt = parse_row(values, lambda i: _not_a_chance(values[i], state, targets[i]))
    chances: dict[State, Number] = {}
    for target, chance in zip(targets, meant, strict=True):
        if target in chances:
            chances[target] = simplest_fraction(chances[target]) + simplest_fraction(chance)
        elif chance:
            chances[target] = chance
    return _Row(chances, [targets[i] for i in in_doubt], epsilon_of(values))


def _not_a_chance(value: Any, source: State, target: State) -> Refusal:
    entry = f"The chance from {short_repr(source)} to {short_repr(target)}"
    if str(value).strip() in ("", "nan", "None", "<NA>"):
        return Refusal(
            f"{entry} is blank ({short_repr(value)}). Write 0 for a step that cannot happen. "
            "For a DataFrame, use .fillna(0)."
        )
    return Refusal(f'{entry} must be a number from 0 to 1, such as "1/4", not {short_repr(value)}.')


def _from_rows(
    rows: dict[State, _Row], names: list[State] | None, normalize: bool, last: Sequence[State] = ()
) -> Transitions:
    """Check some rows. If they were written as a table, `last` holds the state of its last row."""
    for state, row in rows.items():
        if unknown := list(row.chances.keys() - rows.keys()):
            raise Refusal(
                f"The row of {short_repr(state)} leads to {short_repr(unknown[0])}, which has no "
                f"row. {spelling_hint(unknown[0], list(rows))} If it is absorbing, give it {{}}."
            )
    if names is not None and set(names) != rows.keys():
        odd = quoted([s for s in [*names, *rows] if (s in names) != (s in rows)])
        raise Refusal(f"states= must list the chain's own states, but they differ in {odd}.")
    states = tuple(names or rows)
    weights, fractions = as_weights({state: rows[state].chances for state in states})
    if normalize and last:
        _require_no_totals(weights, states.index(last[0]), last[0])
    _require_sums_of_one(states, weights, max(row.epsilon for row in rows.values()), normalize)
    doubtful = {state: row.doubtful for state, row in rows.items() if row.doubtful}
    return replace(Transitions.of_weights(states, weights, fractions), doubtful=doubtful)


def _from_matrix(matrix: Any, names: list[State] | None, normalize: bool) -> Transitions:
    entries, states, last = _labelled_entries(matrix, names)
    if entries.dtype.kind not in "fiu":
        pairs = (zip(states, row, strict=True) for row in entries)
        by_state = dict(zip(states, map(_row, states, pairs), strict=True))
        return _from_rows(by_state, None, normalize, last=[states[last]])

    epsilon = epsilon_of([entries[0, 0]])
    weights, in_doubt = np.array(entries, dtype=float), np.zeros(entries.shape, dtype=bool)
    _require_all(abs(weights) < 1e300, weights, states)
    for first in range(0, len(states), ROWS_AT_ONCE):
        rows = slice(first, first + ROWS_AT_ONCE)
        used = np.flatnonzero(weights[rows].any(axis=0))
        if len(used):
            weights[rows, used], in_doubt[rows, used] = undo_rounding(weights[rows, used], epsilon)
    _require_all(weights >= 0, weights, states)
    if normalize:
        _require_no_totals(weights, last, states[last])
    _require_sums_of_one(states, weights, epsilon, normalize)
    doubtful: dict[State, list[State]] = {}
    for i, j in np.argwhere(in_doubt):
        doubtful.setdefault(states[i], []).append(states[j])
    return replace(Transitions.of_weights(tuple(states), weights, {}), doubtful=doubtful)


def _require_all(is_fit: NDArray[np.bool_], weights: Floats, states: Sequence[State]) -> None:
    if not is_fit.all():
        i, j = divmod(int(is_fit.argmin()), len(states))
        raise _not_a_chance(weights[i, j], states[i], states[j])


def _labelled_entries(
    matrix: Any, names: list[State] | None
) -> tuple[NDArray[Any], list[State], int]:
    """Give a square matrix's entries, its states in their order, and the place of its last row.

    `names` may have moved the row that was written last.
    """
    entries, labels = _square_array(matrix), None
    if hasattr(matrix, "columns"):
        entries, labels = lined_up(matrix)
    if names is None:
        return entries, labels or parse_states(range(len(entries))), len(entries) - 1
    if len(names) != len(entries):
        raise Refusal(f"The matrix has {len(entries)} rows, but {len(names)} states are named.")
    if hasattr(matrix, "columns") and labels is None and set(names) == set(range(len(names))):
        labels = list(range(len(names)))  # they are the numbers that pandas shows
    order = order_of(names, labels)
    if order != sorted(order):
        entries = entries[np.ix_(order, order)]
    return entries, names, order.index(len(order) - 1)


def _square_array(matrix: Any) -> NDArray[Any]:
    if isinstance(matrix, list | tuple):
        parse_states(range(len(matrix)))  # which refuses too many, before they are copied
        matrix = [as_row(row) if hasattr(row, "shape") else row for row in matrix]
        if any(hasattr(row, "items") for row in matrix):
            raise Refusal("These rows have labels, so give them as a dict from state to row.")
        sizes = [len(row) for row in matrix if isinstance(row, Sized)]
        for i, size in enumerate(sizes if len(set(sizes)) > 1 else (), 1):
            if size != len(matrix):
                raise Refusal(
                    f"Row {i} of the matrix, {short_repr(matrix[i - 1])}, has {size} entries. "
                    f"It needs one for each of the {len(matrix)} rows."
                )
    entries = np.asarray(matrix) if hasattr(matrix, "__array__") else _array_of(matrix)
    if entries.ndim != 2 or not entries.size:
        raise Refusal(
            "A chain is a dict of rows, a square matrix or a rule, and a game's is Chain(game). "
            f"{short_repr(matrix)} is none of them."
        )
    rows, columns = entries.shape
    if rows != columns:
        fix = "Give each state a row and a column, and leave out any totals."
        if columns == rows + 1 and parse_number(entries[0, 0]) is None:
            fix = "If the first column holds the states' names, read it with index_col=0."
        elif rows < columns:
            fix = "A row is missing. An absorbing state needs one too, with a 1 in its own column."
        raise Refusal(f"The matrix has {rows} rows and {columns} columns. {fix}")
    return entries


def _array_of(rows: Any) -> NDArray[Any]:
    """Lists as an array: of floats if that loses nothing, and otherwise of the entries as given."""
    entries: NDArray[Any] = as_objects(rows)
    if entries.ndim == 2:  # NumPy has turned any of its own rows into Python's numbers
        entries[:] = [list(row) for row in rows]
    plain = (isinstance(x, float) or (type(x) is int and abs(x) < 2**53) for x in entries.flat)
    return entries.astype(float) if all(plain) else entries


def _require_no_totals(weights: Floats, place: int, label: State) -> None:
    """Refuse a table whose row and column at this place are the totals of the others.

    In a table of two rows, equal counts look like totals, so only larger tables are refused.
    """
    if len(weights) < 3 or not weights[place].any():
        return
    is_total_row = np.allclose(2 * weights[place], weights.sum(axis=0), rtol=1e-6, atol=0)
    is_total_column = np.allclose(2 * weights[:, place], weights.sum(axis=1), rtol=1e-6, atol=0)
    if is_total_row and is_total_column:
        raise Refusal(
            f"The last row and column, {short_repr(label)}, are the totals of the others, so they "
            "do not look like a state. Drop them: use table.iloc[:-1, :-1] for a DataFrame, or "
            "leave margins=True out of crosstab. If they really are a state, divide each row by "
            "its total yourself, and leave out normalize=True."
        )


def _require_sums_of_one(
    states: Sequence[State], weights: Floats, epsilon: float, normalize: bool
) -> None:
    rows, columns = weights.sum(axis=1), weights.sum(axis=0)
    tolerance = max(ROW_TOLERANCE, epsilon * (2 + math.sqrt(len(rows))))
    if not (is_off := abs(rows - 1) > tolerance).any():
        return
    first = int(is_off.argmax() if rows.all() else rows.argmin())
    state, total = short_repr(states[first]), rows[first]
    fix = (
        "Give every outcome, staying put too, and add up any that lead to the same state. "
        "If the rows are counts or percentages, add normalize=True."
    )
    if _is_by_columns(rows, columns, ROUNDED if normalize else 0):
        fix = "The columns do add up to 1 or 100, so transpose it: a row is the state you leave."
    elif not total:
        fix = f"If {state} is absorbing, put a 1 in its own column. If not, say where it leads."
    elif normalize:
        return
    elif abs(rows - 1).max() <= ROUNDED:
        fix = 'If the table is rounded, add normalize=True, or give fractions such as "1/3".'
    raise Refusal(f"The row of {state} adds up to {total:.10g}, not to 1. {fix}")


def _is_by_columns(rows: Floats, columns: Floats, slack: float) -> bool:
    """Whether the columns add up to 1, or to 100, and do so clearly better than the rows."""
    errors = [(abs(rows / unit - 1).max(), abs(columns / unit - 1).max()) for unit in (1, 100)]
    return any(down <= ROUNDED and along > max(3 * down, slack) for along, down in errors)
