"""Following passages on one chain, turn by turn.

After n turns a passage ends just then, can still end, or is stuck. Keep those three chances for
every state that it might have set out from. Then conditioning on the first step takes n to n + 1:
multiply by T. Nothing is subtracted, so small chances keep their digits.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .accurate import over_one_denominator
from .linear import MOST_EXACT_DIGITS
from .questions import FirstPassage

MOST_TURNS = 100_000
MOST_PRODUCTS = 2_000_000_000  # turns × the entries of T that are not zero
MOST_EXACT_PRODUCTS = 10_000_000
MOST_SQUARED = 150  # states; with more, powers of T cost more than they save
ONE_THREAD = 250_000  # multiplications; for a larger product, NumPy's BLAS wakes its other threads

Chances = NDArray[Any]  # its last axis is "ends now", "can still end" and "is stuck"


class Propagator:
    """Journeys that differ only in their starts. They can be followed for `horizon` turns."""

    def __init__(self, passages: list[FirstPassage]) -> None:
        passage, chain = passages[0], passages[0].chain
        self.passages, self.exact = passages, passage.exact
        starts = [each.start for each in passages]
        self.starts, self.target = chain.positions(starts), chain.positions(passage.target)
        self.ahead = chain.positions(chain.graph.search(starts, passage.target))
        if self.exact:
            entries = [(a, b, p) for a in chain.states for b, p in chain.row(a).items()]
            sources, targets, chances = zip(*entries, strict=True)
            rows, columns = np.array([chain.positions(sources), chain.positions(targets)])
            self.weights, self.denominator = over_one_denominator(chances)
            printable = int(MOST_EXACT_DIGITS / math.log10(max(2, self.denominator)))
            self.horizon = min(printable, MOST_EXACT_PRODUCTS // len(rows))
        else:
            rows, columns = np.nonzero(chain.floats)
            self.weights = chain.floats[rows, columns]
            self.horizon = min(MOST_TURNS, MOST_PRODUCTS // len(rows))
        self.columns, self.row_starts = columns, np.searchsorted(rows, range(len(chain.states)))
        kinds = [
            0 if s in passage.target else 1 if s in passage.can_reach_target else 2
            for s in chain.states
        ]
        self.outset = np.identity(3, dtype=self.weights.dtype)[kinds]

    def blocks(self, size: int) -> Iterator[tuple[Chances, Chances]]:
        """For `size` turns at a time, the chances by turn and start, and the peaks.

        The peaks are the greatest chances from any state ahead, as the block begins. Averaging only
        lowers them, so they bound all later turns too. In floats, `size` must be a power of two.
        """
        if not self.exact and len(self.outset) <= MOST_SQUARED:
            return self._by_leaps(size)
        return self._by_single_turns(size)

    def _by_single_turns(self, size: int) -> Iterator[tuple[Chances, Chances]]:
        chances = self.outset
        for first in count(0, size):
            peaks, block = self._divided(chances[self.ahead].max(axis=0), first), []
            for n in range(first, first + size):
                block.append(self._divided(chances[self.starts], n))
                chances = self._T_times(chances)
                chances[self.target] = 0  # a passage that has ended does not end again
            yield np.array(block), peaks
            chances = chances if self.exact else _flushed(chances)

    def _by_leaps(self, size: int) -> Iterator[tuple[Chances, Chances]]:
        """The same in a few large products: the starts' rows of I, T, T², … serve every block."""
        power = self.passages[0].chain.floats.copy()
        power[self.target] = 0
        rows = np.identity(len(power))[self.starts]
        while len(rows) < size * len(self.starts):
            rows, power = np.vstack([rows, _product(rows, power)]), _product(power, power)
        chances = self.outset
        while True:
            yield _product(rows, chances).reshape(size, -1, 3), chances[self.ahead].max(axis=0)
            chances = _flushed(power @ chances)

    def _T_times(self, chances: Chances) -> Any:
        if not self.exact and len(chances) ** 2 < 40 * len(self.weights):
            return self.passages[0].chain.floats @ chances
        products = chances.T.take(self.columns, axis=1) * self.weights  # which skips T's zeros
        return np.add.reduceat(products, self.row_starts, axis=1).T

    def _divided(self, chances: Chances, n: int) -> Any:
        """Exact work is done in whole numbers, which gain a factor with every turn."""
        return chances * Fraction(1, self.denominator**n) if self.exact else chances


def _product(A: Chances, B: Chances) -> Chances:
    """A @ B, a few rows at a time. On a busy machine, waiting for threads takes much longer."""
    step = ONE_THREAD // B.size
    return np.concatenate([A[i : i + step] @ B for i in range(0, len(A), step)])


def _flushed(chances: Chances) -> Chances:
    """Down among the smallest floats, rounding would stop a chance from shrinking."""
    return np.where(chances < 1e-312, 0, chances)
