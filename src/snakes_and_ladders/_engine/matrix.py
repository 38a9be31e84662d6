"""A matrix whose rows and columns are labelled by states."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ..completion import unlisted
from ..display import quoted, short_repr
from ..inputs import as_row, has_default_labels, require_int
from ..numbers import Number, parse_number, require_fraction
from ..progress import with_progress
from ..refusal import Refusal
from .linear import MOST_EXACT_DIGITS, exact_rows, fundamental, over_one_denominator, solve_exactly
from .transitions import State, Transitions

MOST_POWER = 100_000  # Rounding errors grow with the power, but stay below 1e-9 up to this one.
MOST_EXACT_POWER_WORK = 20_000_000  # This limits the number of states cubed, times the power.


@unlisted("noun", "why_empty")
@dataclass(frozen=True, eq=False, repr=False)
class Matrix:
    """A matrix whose rows are the `states` that a chain comes from, and `columns` where it goes.

    It takes `@`, `**` and `==`, and `numpy.asarray` gives a plain copy of its entries. The row or
    column that multiplies it may be a list, in the order of the states, or a dict by state. A dict
    gives a dict, and a state that is left out counts as 0.

    Examples
    --------
    >>> P = sl.MarkovChain([[0.5, 0.5], [0, 1]], states=[8, 9]).matrix
    >>> (P @ P).at(8, 9), (P ** 3).row(8), P @ P == P ** 2
    (0.75, {8: 0.125, 9: 0.875}, True)
    """

    _entries: NDArray[Any]
    states: tuple[State, ...]
    columns: tuple[State, ...]
    noun: str = "state"

    def __post_init__(self) -> None:
        self._entries.flags.writeable = False

    def at(self, row: State, column: State) -> Any:
        """Give the entry from the state `row` to the state `column`."""
        return self._entries.item(self._place(row, self.states), self._place(column, self.columns))

    def __getitem__(self, _position: object) -> NoReturn:
        """Refuse brackets. In NumPy they hold positions, which are easily confused with states."""
        raise TypeError("Use .at(row, column) or .row(state), or numpy.asarray for a plain array.")

    def row(self, state: State) -> dict[State, Any]:
        """Give the row of one `state`, as a dict from state to entry."""
        entries = self._entries[self._place(state, self.states)].tolist()
        return dict(zip(self.columns, entries, strict=True))

    def _place(self, state: State, labels: tuple[State, ...]) -> int:
        if isinstance(state, np.ndarray) or state not in labels:
            raise Refusal(
                f"This matrix has no {self.noun} {short_repr(state)} there, only {quoted(labels)}. "
                f"Of a chain's matrices, only P covers every {self.noun}."
            )
        return labels.index(state)

    def __matmul__(self, other: Any) -> Any:
        if isinstance(other, Mapping):
            column = np.zeros(len(self.columns), dtype=object)
            for state, value in other.items():
                column[self._place(state, self.columns)] = _entry(value)
            return dict(zip(self.states, (self @ column).tolist(), strict=True))
        if not isinstance(other, Matrix):
            if hasattr(other, "reindex"):
                other = self._in_column_order(other)
            elif np.shape(other) == (1, len(self.columns)) and len(self.columns) > 1:
                other = as_row(other)
            if np.shape(other)[:1] != (len(self.columns),):
                raise Refusal(
                    f"This matrix's columns are the {self.noun}s {quoted(self.columns)}, so it "
                    f"multiplies something with a row for each of those, not {short_repr(other)}."
                )
            if _has_text(other):
                other = np.frompyfunc(_entry, 1, 1)(np.asarray(other, object))
                other = other if self._exact else other.astype(float)
            return self._entries @ other
        if other.states != self.columns:
            raise Refusal(
                f"These matrices cover different {self.noun}s, {short_repr(self.columns)} and "
                f"{short_repr(other.states)}. Multiply P by P, or Q and N by each other."
            )
        if self._exact and other._exact:
            self._require_small(2)
            product = _exact_product(self._entries, other._entries, 1)
        else:
            product = np.asarray(self, float) @ np.asarray(other, float)
        return replace(self, _entries=product, columns=other.columns)

    def _in_column_order(self, table: Any) -> NDArray[Any]:
        """Line up the rows of a pandas Series or DataFrame with this matrix's columns."""
        labels = list(table.index)
        if len(labels) == len(self.columns) and set(labels) == set(self.columns):
            return np.asarray(table.reindex(list(self.columns)))
        if has_default_labels(table.index):
            return np.asarray(table)
        raise Refusal(
            f"This matrix's columns are the {self.noun}s {quoted(self.columns)}, but it is being "
            f"multiplied by something labelled {quoted(labels)}. Give that the same labels, or "
            "use .to_numpy() to go by position."
        )

    def __rmatmul__(self, row: Any) -> Any:
        row = as_row(row)
        by_state = hasattr(row, "items")
        if not by_state and np.shape(row) != (len(self.states),):
            raise Refusal(
                f"This matrix's rows are the {self.noun}s {quoted(self.states)}, so a row that "
                f"multiplies it needs a number for each of those, not {short_repr(row)}."
            )
        entries = np.zeros(len(self.states), dtype=object)
        for state, value in row.items() if by_state else zip(self.states, row, strict=True):
            number = _entry(value)
            size: Any = require_fraction(abs(number), "An entry") if self._exact else abs(number)
            entries[self._place(state, self.states)] = -size if number < 0 else size
        product = ((entries if self._exact else entries.astype(float)) @ self._entries).tolist()
        return dict(zip(self.columns, product, strict=True)) if by_state else product

    def __pow__(self, power: int) -> "Matrix":
        power = require_int(power, "The power", 0, MOST_POWER)
        if self.states != self.columns:
            raise Refusal("Only a matrix with the same rows and columns has powers.")
        if not self._exact:
            return replace(self, _entries=np.linalg.matrix_power(self._entries, power))
        self._require_small(power)
        identity = np.identity(len(self.states), dtype=object)
        return replace(self, _entries=_exact_product(identity, self._entries, power))

    @property
    def _exact(self) -> bool:
        return self._entries.dtype == object and not any(
            isinstance(entry, float) for entry in self._entries.flat
        )

    def _require_small(self, power: int) -> None:
        if power > (most := min(1000, MOST_EXACT_POWER_WORK // max(1, len(self.states)) ** 3)):
            raise Refusal(
                f"In fractions, a matrix of {len(self.states)} {self.noun}s can be raised to at "
                f"most the power {most:,}, not {power:,}. Use floats (exact=False)."
            )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Matrix):
            return NotImplemented
        same_labels = (self.states, self.columns) == (other.states, other.columns)
        return same_labels and np.array_equal(self._entries, other._entries)

    def __hash__(self) -> int:
        return hash((self.states, self.columns))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._entries, dtype=dtype)

    @property
    def why_empty(self) -> str:
        """The reason that a chain's Q, N or B has no entries, or nothing if it has some."""
        if not self.states:
            return (
                "This matrix is empty, because it has a row for each transient state and this "
                "chain has none. For the time to reach a state, use expected_turns(until=...)."
            )
        if not self.columns:
            return (
                "This matrix is empty, because it has a column for each absorbing state and this "
                "chain has none. For the probability of reaching a closed class, give that class "
                "to visit_probability."
            )
        return ""

    def __repr__(self) -> str:
        if self.why_empty:
            return self.why_empty
        entries = np.array2string(self._entries, precision=4, formatter={"object": str})
        to = "" if self.columns == self.states else f" (to {quoted(self.columns)})"
        return f"Matrix over the {self.noun}s {quoted(self.states)}{to}:\n{entries}"

    def _repr_html_(self) -> str:
        from ..pictures.tables import matrix_html

        return matrix_html(self)


def _has_text(values: Any) -> bool:
    """Say whether any entry is text. An array of plain numbers needs no search."""
    array = np.asarray(values)
    return array.dtype.kind in "UO" and any(isinstance(value, str) for value in array.flat)


def _entry(value: object) -> Number:
    """Read one entry of a row or a column, which may be text such as "1/2"."""
    if (number := parse_number(value)) is None:
        raise Refusal(f"The entry {short_repr(value)} is not a number.")
    return number


def block(
    transitions: Transitions, rows: Sequence[State], columns: Sequence[State], *, exact: bool
) -> Matrix:
    """Take some rows and columns of P."""
    if exact:
        chances, zero = exact_rows(transitions, rows).values(), Fraction(0)
        entries = np.array([[row.get(b, zero) for b in columns] for row in chances], object)
    else:
        entries = transitions.part(rows, columns)
    shape = len(rows), len(columns)
    return Matrix(entries.reshape(shape), tuple(rows), tuple(columns), transitions.noun)


def row_times_power(row: Mapping[State, Number], P: Matrix, power: int) -> dict[State, Number]:
    """Find row @ P ** power. Unless the power is high, it is quicker to go one turn at a time."""
    power = require_int(power, "The number of turns", 0, MOST_POWER)
    entries = np.asarray(P)
    chances = np.array([row.get(state, Fraction(0)) for state in P.states], entries.dtype)
    if entries.dtype == object:
        digits = math.log10(max(2, over_one_denominator(entries)[1]))
        require_int(power, "In fractions, the number of turns", 0, int(MOST_EXACT_DIGITS / digits))
        chances = _exact_product(chances[None], entries, power)[0]
    elif power > len(entries):
        chances = chances @ np.linalg.matrix_power(entries, power)
    else:
        for _ in with_progress(range(power), "Following the chain: {} turns done"):
            chances = chances @ entries
    return dict(zip(P.states, chances.tolist(), strict=True))


def identity(like: Matrix) -> Matrix:
    """Make I, with the labels of a square matrix."""
    return replace(like, _entries=np.identity(len(like.states), dtype=int))


def N_times(transitions: Transitions, B: Matrix, *, exact: bool) -> Matrix:
    """Find NB = (I - Q)⁻¹B, where Q is the part of P for the states of B's rows."""
    if not exact:
        return replace(B, _entries=fundamental(transitions, B.states) @ np.asarray(B, float))
    rows = dict(zip(B.states, np.asarray(B, object), strict=True))
    solved = solve_exactly(exact_rows(transitions, B.states), rows)
    entries = np.array(list(solved.values()), object).reshape(len(B.states), len(B.columns))
    return replace(B, _entries=entries)


def _exact_product(A: NDArray[Any], B: NDArray[Any], power: int) -> NDArray[Any]:
    """Multiply A by a power of B, in whole numbers, which are 100 times as quick as fractions."""
    A, below_A = over_one_denominator(A)
    B, below_B = over_one_denominator(B)
    product = np.empty((len(A), B.shape[1]), dtype=object)
    for i, row in enumerate(with_progress(list(A), "Multiplied {} rows")):
        for _ in range(power):
            row = row[row != 0] @ B[row != 0]
        product[i] = row * Fraction(1, below_A * below_B**power)
    return product
