"""A matrix whose rows and columns are labelled by squares."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules.inputs import listed, shown, whole

MOST_POWER = 100_000  # rounding grows with the power, and stays below 1e-9 up to here
MOST_EXACT_WORK = 20_000_000  # squares³ × power


@dataclass(frozen=True, eq=False, repr=False)
class Matrix:
    """Rows are where a piece comes from, and columns are where it goes.

    >>> T = Matrix(np.array([[0.5, 0.5], [0.0, 1.0]]), (8, 9))
    >>> (T @ T).at(8, 9), (T ** 3).at(8, 9)
    (0.75, 0.875)
    """

    _entries: NDArray[Any]
    squares: tuple[int, ...]

    def __post_init__(self) -> None:
        self._entries.flags.writeable = False

    def at(self, row: int, column: int) -> Any:
        """The entry from square `row` to square `column`."""
        return self._entries.item(self._position(row), self._position(column))

    def row(self, square: int) -> dict[int, Any]:
        """One row, as a dict from square to entry."""
        return dict(zip(self.squares, self._entries[self._position(square)].tolist(), strict=True))

    def _position(self, square: int) -> int:
        if whole(square, "The square", 0) not in self.squares:
            raise ValueError(
                f"This matrix has no square {square}: its squares are {shown(self.squares)}. "
                "R and N leave out the last square and any where no piece rests."
            )
        return self.squares.index(square)

    def __matmul__(self, other: Any) -> Any:
        if not isinstance(other, Matrix):
            return self._entries @ other
        if other.squares != self.squares:
            raise ValueError(
                f"These matrices cover different squares, {shown(self.squares)} and "
                f"{shown(other.squares)}. Multiply T by T, or R and N by each other."
            )
        exact = self._exact and other._exact
        kind = object if exact else float
        if exact:
            self._require_small(2)
        return Matrix(np.asarray(self, kind) @ np.asarray(other, kind), self.squares)

    def __pow__(self, power: int) -> "Matrix":
        power = whole(power, "The power", 0, MOST_POWER)
        if not self._exact:
            return Matrix(np.linalg.matrix_power(self._entries, power), self.squares)
        self._require_small(power)
        return Matrix(np.linalg.matrix_power(self._entries, power) * Fraction(1), self.squares)

    @property
    def _exact(self) -> bool:
        return bool(self._entries.dtype == object)

    def _require_small(self, power: int) -> None:
        if power > (most := min(1000, MOST_EXACT_WORK // len(self.squares) ** 3)):
            raise ValueError(
                f"In fractions, a matrix of {len(self.squares)} squares can be raised to at most "
                f"the power {most:,}, not {power:,}. Use floats (exact=False)."
            )

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._entries, dtype=dtype)

    def __repr__(self) -> str:
        entries = np.array2string(self._entries, precision=4, formatter={"object": str})
        return f"Matrix over the squares {listed(self.squares)}:\n{entries}"

    def _repr_html_(self) -> str:
        from ..pictures.tables import matrix_html

        return matrix_html(self)
