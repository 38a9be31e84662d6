"""Reading a matrix or a DataFrame: its shape, and which state each row and column stands for."""

import re
from collections.abc import Sequence, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..display import quoted, short_repr
from ..inputs import as_objects, as_row, has_default_labels
from ..numbers import (
    parse_number,
)
from ..refusal import Refusal
from .parse_states import parse_states
from .transitions import State


def labelled_entries(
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
        labels = list(range(len(names)))  # The names are the row numbers that pandas shows.
    order = order_of(names, labels)
    if order != sorted(order):
        entries = entries[np.ix_(order, order)]
    return entries, names, order.index(len(order) - 1)


def _square_array(matrix: Any) -> NDArray[Any]:
    if isinstance(matrix, list | tuple):
        parse_states(range(len(matrix)))  # This refuses too many rows before any is copied.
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
    """Turn lists into an array of floats if that loses nothing, or else keep the entries."""
    entries: NDArray[Any] = as_objects(rows)
    if entries.ndim == 2:
        # Put back the original entries, since NumPy converts any row that is one of its arrays.
        entries[:] = [list(row) for row in rows]
    plain = (isinstance(x, float) or (type(x) is int and abs(x) < 2**53) for x in entries.flat)
    return entries.astype(float) if all(plain) else entries


def lined_up(table: Any) -> tuple[NDArray[Any], list[State] | None]:
    """Put a square table's columns in the order of its rows, and give its entries and labels.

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
    if rows_are_bare:  # A CSV file's header is always text, even if it holds numbers.
        numbered = all(re.fullmatch(r"\s*(0|-?[1-9]\d*)\s*", str(label)) for label in columns)
        return entries, [int(label) if numbered else _stripped(label) for label in columns]
    raise Refusal(
        f"The rows are labelled {quoted(rows)}, and the columns {quoted(columns)}. "
        "Give both the same states, with index= and columns=."
    )


def order_of(states: list[State], labels: list[State] | None) -> list[int]:
    """Find the row of a table for each of the `states` that the reader named.

    If the states are the table's own labels in another order, the rows are reordered. If they are
    new names, the rows keep their order and take those names.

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
    """Find where each wanted label is, or give None if the two lists hold different labels."""
    for key in (lambda label: label), spelling:
        place = {key(label): i for i, label in enumerate(labels)}
        if len(place) == len(labels) and place.keys() == set(map(key, wanted)):
            return [place[key(label)] for label in wanted]
    return None


def spelling(label: State) -> str:
    """Simplify a label, by ignoring its case, its type and any spaces around it."""
    return str(label).strip().casefold()


def _stripped(label: State) -> State:
    return label.strip() if isinstance(label, str) else label
