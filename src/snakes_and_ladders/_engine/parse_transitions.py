"""Turning what the reader wrote (a dict, a matrix or a rule) into rows that add up to 1."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..inputs import shown
from ..numbers import (
    Floats,
    Number,
    epsilon_of,
    parse_number,
    simplest_fraction,
    undo_rounding,
    undo_rounding_in_row,
)
from .labels import (
    MOST_STATES,
    lined_up,
    order_of,
    parse_state,
    parse_states,
    require_a_new_state,
    require_a_sound_state,
)
from .transitions import State, Table, hint, quoted

ROW_TOLERANCE = 1e-9
ROUNDED = 0.015  # how far from 1 a published table's row may add up
ROWS_AT_ONCE = 8  # of a large array, so that the work stays in the processor's cache


class _Row(NamedTuple):
    """One row as it was meant, with the states whose chance is in doubt, and its precision."""

    chances: dict[State, Number]
    doubtful: list[State]
    epsilon: float


def parse_transitions(given: Any, states: Any, start: Any, *, normalize: bool) -> Table:
    """A chain's chances, checked, in the order of `states` if there is one."""
    names = None if states is None else parse_states(states)
    if callable(given):
        table = _from_rows(_explored(given, start), names)
    elif isinstance(given, Mapping):
        table = _from_rows({s: _row(s, given[s]) for s in parse_states(given)}, names)
    else:
        table = _from_matrix(given, names)
    _require_sums_of_one(table, normalize)
    return table


def _explored(rule: Callable[[State], Any], start: Any) -> dict[State, _Row]:
    """Apply the rule to the start, then to each state that turns up."""
    if start is None:
        raise ValueError("A rule needs a state to set out from. Add start=0, say.")
    found = parse_states([start])
    known, rows = set(found), {}
    alike: dict[State, State] = {}
    for state in found:  # which grows as the loop goes
        require_a_sound_state(state)
        require_a_new_state(state, alike)
        rows[state] = _row(state, rule(state))
        found += [other for other in rows[state].chances if other not in known]
        known.update(rows[state].chances)
        if len(found) > MOST_STATES:
            raise ValueError(
                f"This rule goes on finding new states, such as {shown(found[-1])}, and a chain "
                f"may have {MOST_STATES:,}. Make it return {{}} where the process stops, and keep "
                "in the state only what the future depends on."
            )
    return rows


def _row(state: State, row: Any) -> _Row:
    """A dict from next state to chance, or pairs of them, in which repeats add up."""
    is_a_collection = isinstance(row, Iterable) and not isinstance(row, str)
    pairs = list(row.items() if hasattr(row, "items") else row) if is_a_collection else [row]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise ValueError(
            f"The row of {shown(state)} must be a dict from next state to chance, not "
            f"{shown(row)}. Pairs of (state, chance) do too. For an absorbing state it is {{}}."
        )
    targets = [parse_state(target) for target, _ in pairs] or [state]
    values = [value for _, value in pairs] or [1]
    epsilon = epsilon_of(values)
    numbers = [_entry(value, state, target) for target, value in zip(targets, values, strict=True)]
    meant, in_doubt = undo_rounding_in_row(numbers, epsilon)
    chances: dict[State, Number] = {}
    for target, chance in zip(targets, meant, strict=True):
        if chance < 0:
            raise _not_a_chance(chance, state, target)
        if target in chances:
            chances[target] = simplest_fraction(chances[target]) + simplest_fraction(chance)
        elif chance:
            chances[target] = chance
    return _Row(chances, [t for t, doubt in zip(targets, in_doubt, strict=True) if doubt], epsilon)


def _entry(value: Any, source: State, target: State) -> Number:
    if (number := parse_number(value)) is None or not -1e300 < number < 1e300:
        raise _not_a_chance(value, source, target)
    return number


def _not_a_chance(value: Any, source: State, target: State) -> ValueError:
    entry = f"The chance from {shown(source)} to {shown(target)}"
    if str(value).strip() in ("", "nan", "None", "<NA>"):
        return ValueError(
            f"{entry} is blank ({shown(value)}). Write 0 for a step that cannot happen. "
            "For a DataFrame, use .fillna(0)."
        )
    return ValueError(f'{entry} must be a number from 0 to 1, such as "1/4", not {shown(value)}.')


def _from_rows(rows: dict[State, _Row], names: list[State] | None) -> Table:
    for state, row in rows.items():
        if unknown := list(row.chances.keys() - rows.keys()):
            raise ValueError(
                f"The row of {shown(state)} leads to {shown(unknown[0])}, which has no row. "
                f"{hint(unknown[0], list(rows))} To make it absorbing, give it the row {{}}."
            )
    if names is not None and set(names) != rows.keys():
        odd = quoted([s for s in [*names, *rows] if (s in names) != (s in rows)])
        raise ValueError(f"states= must list the chain's own states, but they differ in {odd}.")
    return Table.of(
        {state: rows[state].chances for state in names or rows},
        doubtful={state: row.doubtful for state, row in rows.items() if row.doubtful},
        epsilon=max(row.epsilon for row in rows.values()),
    )


def _from_matrix(matrix: Any, names: list[State] | None) -> Table:
    entries, states = labelled_entries(matrix, names)
    if entries.dtype.kind not in "fiu":
        pairs = (zip(states, row, strict=True) for row in entries)
        return _from_rows(dict(zip(states, map(_row, states, pairs), strict=True)), None)

    epsilon = epsilon_of([entries[0, 0]])
    weights, in_doubt = np.array(entries, dtype=float), np.zeros(entries.shape, dtype=bool)
    _require_all(abs(weights) < 1e300, weights, states)
    for first in range(0, len(states), ROWS_AT_ONCE):
        rows = slice(first, first + ROWS_AT_ONCE)
        used = np.flatnonzero(weights[rows].any(axis=0))
        if len(used):
            weights[rows, used], in_doubt[rows, used] = undo_rounding(weights[rows, used], epsilon)
    _require_all(weights >= 0, weights, states)
    doubtful = {
        states[i]: [states[j] for j in np.flatnonzero(in_doubt[i])]
        for i in np.flatnonzero(in_doubt.any(axis=1))
    }
    return Table(tuple(states), weights, {}, doubtful, epsilon)


def _require_all(is_fit: NDArray[np.bool_], weights: Floats, states: Sequence[State]) -> None:
    if not is_fit.all():
        i, j = divmod(int(is_fit.argmin()), len(states))
        raise _not_a_chance(weights[i, j], states[i], states[j])


def labelled_entries(matrix: Any, names: list[State] | None) -> tuple[NDArray[Any], list[State]]:
    """A square matrix's entries, with rows and columns in the order of the states returned."""
    entries, labels = _square_array(matrix), None
    if hasattr(matrix, "columns"):
        entries, labels = lined_up(matrix)
    if names is None:
        return entries, labels or parse_states(range(len(entries)))
    if len(names) != len(entries):
        raise ValueError(f"The matrix has {len(entries)} rows, but {len(names)} states are named.")
    if hasattr(matrix, "columns") and labels is None and set(names) == set(range(len(names))):
        labels = list(range(len(names)))  # they are the numbers that pandas shows
    order = order_of(names, labels)
    return entries if order == sorted(order) else entries[np.ix_(order, order)], names


def _square_array(matrix: Any) -> NDArray[Any]:
    if isinstance(matrix, list | tuple):
        parse_states(range(len(matrix)))  # which refuses too many, before they are copied
        if any(hasattr(row, "items") for row in matrix):
            raise ValueError("These rows have labels, so give them as a dict from state to row.")
        if len(sizes := [len(row) for row in matrix if hasattr(row, "__len__")]) == len(matrix):
            for i, row in enumerate(matrix if len(set(sizes)) > 1 else (), 1):
                if len(row) != len(matrix):
                    raise ValueError(
                        f"Row {i} of the matrix, {shown(row)}, has {len(row)} entries. "
                        f"It needs one for each of the {len(matrix)} rows."
                    )
    entries = np.asarray(matrix) if hasattr(matrix, "__array__") else _array_of(matrix)
    if entries.ndim != 2 or not entries.size:
        raise ValueError(
            "A chain is a dict of rows, a square matrix or a rule, and a game's is Chain(game). "
            f"{shown(matrix)} is none of them."
        )
    rows, columns = entries.shape
    if rows != columns:
        fix = "Give each state a row and a column, and leave out any totals."
        if columns == rows + 1 and parse_number(entries[0, 0]) is None:
            fix = "If the first column holds the states' names, read it with index_col=0."
        elif rows < columns:
            fix = "A row is missing. An absorbing state needs one too, with a 1 in its own column."
        raise ValueError(f"The matrix has {rows} rows and {columns} columns. {fix}")
    return entries


def _array_of(rows: Any) -> NDArray[Any]:
    """Lists as an array: of floats if that loses nothing, and otherwise of the entries as given."""
    entries = np.array(rows, dtype=object)
    if entries.ndim == 2:  # NumPy has turned any of its own rows into Python's numbers
        entries[:] = [list(row) for row in rows]
    plain = (isinstance(x, float) or (type(x) is int and abs(x) < 2**53) for x in entries.flat)
    return entries.astype(float) if all(plain) else entries


def _require_sums_of_one(table: Table, normalize: bool) -> None:
    rows, columns = table.weights.sum(axis=1), table.weights.sum(axis=0)
    tolerance = max(ROW_TOLERANCE, table.epsilon * (2 + math.sqrt(len(rows))))
    if not (is_off := abs(rows - 1) > tolerance).any():
        return
    first = int(is_off.argmax() if rows.all() else rows.argmin())
    state, total = shown(table.states[first]), rows[first]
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
    raise ValueError(f"The row of {state} adds up to {total:.10g}, not to 1. {fix}")


def _is_by_columns(rows: Floats, columns: Floats, slack: float) -> bool:
    """Whether the columns add up to 1, or to 100, and do so clearly better than the rows."""
    errors = [(abs(rows / unit - 1).max(), abs(columns / unit - 1).max()) for unit in (1, 100)]
    return any(down <= ROUNDED and along > max(3 * down, slack) for along, down in errors)
