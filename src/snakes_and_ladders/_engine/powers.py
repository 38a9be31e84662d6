"""Multiplying by a matrix again and again, to find x, Sx, S²x, … a block of turns at a time.

S is the transition matrix with some of its rows set to zero. Nothing is subtracted, so small
probabilities keep their digits.
"""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .linear import MOST_EXACT_DIGITS, over_one_denominator
from .transitions import State, Transitions

MOST_TURNS = 100_000
#: The limits on the number of turns times the number of entries of P that are not zero.
MOST_PRODUCTS, MOST_EXACT_PRODUCTS = 2_000_000_000, 10_000_000
MOST_SQUARED = 150  # With more states than this, squaring S costs more time than it saves.
ONE_THREAD = 250_000  # NumPy uses several threads for a product with more multiplications.
FLOAT_BLOCK, EXACT_BLOCK = 128, 8  # These are the turns in a block. Each must be a power of two.

Chances = NDArray[np.float64]  # For an exact question, the array holds fractions instead.


class Powers:
    """The rows of Sⁿx for some `starts`, where S is P with its `zero_rows` set to zero.

    x has a row for each state, and its entries are 0 or 1. An exact calculation keeps Sⁿx as whole
    numbers, which are the fractions multiplied by `denominator` ** n.
    """

    def __init__(
        self,
        transitions: Transitions,
        x: Sequence[Sequence[int]],
        *,
        zero_rows: Collection[State],
        starts: Sequence[State],
        exact: bool,
    ) -> None:
        self.exact, self.P = exact, transitions.P
        self.starts, self.zero_rows = (
            transitions.positions(starts),
            transitions.positions(zero_rows),
        )
        self.reachable = transitions.positions(transitions.graph.reachable(starts, zero_rows))
        # List the entries of P that are not zero. `weights[k]` is in `rows[k]` and `columns[k]`.
        if self.exact:
            steps = [(a, b, p) for a in transitions.states for b, p in transitions.row(a).items()]
            sources, ends, chances = zip(*steps, strict=True)
            rows, columns = np.array([transitions.positions(sources), transitions.positions(ends)])
            self.weights, self.denominator = over_one_denominator(chances)
            printable = int(MOST_EXACT_DIGITS / math.log10(max(2, self.denominator)))
            self.horizon = min(printable, MOST_EXACT_PRODUCTS // len(rows))
        else:
            rows, columns = np.nonzero(self.P)
            self.weights = self.P[rows, columns]
            self.horizon = min(MOST_TURNS, MOST_PRODUCTS // len(rows))
        self.columns, self.row_starts = columns, np.searchsorted(rows, range(len(self.P)))
        self.x = np.array(x, dtype=int).astype(self.weights.dtype)

    def peaks(self, chances: Chances, n: int) -> Chances:
        """Find the greatest entry in each column of Sⁿx, among the states that can be reached.

        No later entry can be greater, because each turn only takes averages of these.
        """
        return self._divided(chances[self.reachable].max(axis=0), n)

    def advance(self, chances: Chances, first: int, size: int) -> tuple[Chances, Chances]:
        """Go on for `size` turns from `chances`, which is Sⁿx for n = `first`.

        This gives the rows for each turn and each start, and also the Sⁿx to go on from next time.
        """
        if not self.exact and len(self.P) <= MOST_SQUARED:
            rows, leap = self._powers
            return _product(rows, chances).reshape(size, len(self.starts), -1), _flushed(
                leap @ chances
            )
        block = []
        for n in range(first, first + size):
            block.append(self._divided(chances[self.starts], n))
            chances = self._P_times(chances)
            chances[self.zero_rows] = 0
        return np.array(block), chances if self.exact else _flushed(chances)

    @cached_property
    def _powers(self) -> tuple[Chances, Chances]:
        """The starts' rows of I, S, S², … for one block, and the power of S for a whole block."""
        power = self.P.copy()
        power[self.zero_rows] = 0
        rows = np.identity(len(power))[self.starts]
        while len(rows) < FLOAT_BLOCK * len(self.starts):
            rows, power = np.vstack([rows, _product(rows, power)]), _product(power, power)
        return rows, power

    def _P_times(self, chances: Chances) -> Chances:
        if not self.exact and self.P.size < 40 * len(self.weights):  # P has few zeros to skip.
            return np.asarray(self.P @ chances)
        products = chances.T.take(self.columns, axis=1) * self.weights
        return np.asarray(np.add.reduceat(products, self.row_starts, axis=1).T)

    def _divided(self, chances: Chances, n: int) -> Chances:
        return chances * np.array(Fraction(1, self.denominator**n)) if self.exact else chances


def _product(A: Chances, B: Chances) -> Chances:
    """Find A @ B a few rows at a time. On a busy machine, waiting for threads takes much longer."""
    step = ONE_THREAD // B.size
    return np.concatenate([A[i : i + step] @ B for i in range(0, len(A), step)])


def _flushed(chances: Chances) -> Chances:
    """Set the very smallest floats to 0, because rounding would stop them from shrinking."""
    return np.where(chances < 1e-312, 0, chances)
