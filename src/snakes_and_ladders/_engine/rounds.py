"""The distribution of a length, worked out one round after another.

After n turns a player *arrives* just then, is still *on the way*, or is *trapped*. A `Propagator`
keeps those three chances for every state that the player might have set out from. Conditioning on
the first turn takes them from n to n + 1: it is a multiplication by P. Nothing is subtracted, so
small chances keep their digits.

`Rounds` multiplies the players' chances together into a `Table`, which has a row for each round.
It works a block of rounds at a time, and only as far as it is asked. The table also has bounds on
all the rounds still to come, which is how the sums in tails.py know when to stop.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..progress import with_progress
from ..refusal import Refusal
from .linear import MOST_EXACT_DIGITS, over_one_denominator
from .questions import Question

MOST_TURNS = 100_000
MOST_PRODUCTS = 2_000_000_000  # turns × the entries of P that are not zero
MOST_EXACT_PRODUCTS = 10_000_000
MOST_SQUARED = 150  # states; with more, powers of P cost more than they save
ONE_THREAD = 250_000  # multiplications; for a larger product, NumPy's BLAS wakes its other threads
FLOAT_BLOCK, EXACT_BLOCK = 128, 8  # rounds; powers of two

Chances = NDArray[np.float64]  # or an array of fractions, for an exact question
ARRIVES, ON_THE_WAY, TRAPPED = range(3)


class Table(NamedTuple):
    """Chances for the rounds 0, 1, 2, …, with a row for each. L is the length."""

    wins: Chances  # a column for each seat: it is the first to arrive, in this very round
    pmf: Chances  # Pr(L = n)
    cdf: Chances  # Pr(L ≤ n)
    survival: Chances  # Pr(L > n)
    wins_bound: Chances  # a column for each seat: at least its chance of winning after round n
    pmf_bound: Chances  # at least Pr(L = m), for every m after n
    survival_bound: Chances  # at least Pr(L > n), whatever reachable states the seats began in


class Rounds:
    """Independent players, round by round, until the first of them arrives."""

    def __init__(self, seats: Sequence[Question]) -> None:
        alike = defaultdict(list)
        for seat in dict.fromkeys(seats):
            alike[seat.transitions, seat.target].append(seat)
        self.seats, self.exact = seats, seats[0].exact
        self._propagators = [Propagator(group) for group in alike.values()]
        self.horizon = min(each.horizon for each in self._propagators)  # the last round to ask for
        self._size = min(EXACT_BLOCK, self.horizon + 1) if self.exact else FLOAT_BLOCK
        # These change together, in one assignment, so that an interrupt cannot part them.
        self._blocks: list[Table] = []
        self._chances = [each.outset for each in self._propagators]
        self._table: Table | None = None

    @cached_property
    def exactly(self) -> "Rounds":
        """The same rounds in fractions."""
        return Rounds([replace(seat, exact=True) for seat in self.seats])

    def up_to(self, n: int) -> Table:
        """Give the table for the rounds from 0 to n."""
        if n > self.horizon:
            raise self.too_long()
        if self._table is None or n >= len(self._table.pmf):
            with with_progress(None, "Followed {} turns", n + 1) as progress:
                while (known := len(self._blocks) * self._size) <= n:
                    self._add_a_block()
                    progress.update(min(known + self._size, n + 1) - progress.n)
            self._table = Table(*map(np.concatenate, zip(*self._blocks, strict=True)))
        return Table(*[column[: n + 1] for column in self._table])

    def growing(self, *, to_the_end: bool = False) -> Iterator[Table]:
        """Give ever longer tables, until the caller has seen enough. Past the horizon, refuse.

        A caller that must go `to_the_end` is refused as soon as the end is seen to be too far off.
        """
        must_end = to_the_end and not all(seat.traps for seat in self.seats)
        n = blocks = 0
        with with_progress(None, "Followed {} turns at most", self.horizon) as progress:
            while not blocks or n < self.horizon:
                blocks += 1 + blocks // 8
                n = min(self.horizon, blocks * self._size - 1)
                yield (table := self.up_to(n))
                progress.update(n - progress.n)
                if must_end and table.pmf_bound[-1] * self.horizon < 10 * table.survival[-1]:
                    break
        raise self.too_long()

    def too_long(self) -> Refusal:
        """Make the refusal for a question that lies beyond the horizon."""
        kind = "exact fractions (which also settle near ties)" if self.exact else "floats"
        return Refusal(
            f"This needs the chain followed past {self.horizon:,} turns, the limit for one of its "
            f"size in {kind}. Ask about fewer turns or a quicker game, or for one player's mean, "
            "which has no such limit (with exact=True for a fraction)."
        )

    def _add_a_block(self) -> None:
        first, own, peaks, later = len(self._blocks) * self._size, {}, {}, []
        for propagator, chances in zip(self._propagators, self._chances, strict=True):
            by_start, chances_after = propagator.advance(chances, first, self._size)
            later.append(chances_after)
            for i, seat in enumerate(propagator.seats):
                own[seat], peaks[seat] = by_start[:, i].T, propagator.peaks(chances, first)
        block = _race([own[seat] for seat in self.seats], [peaks[seat] for seat in self.seats])
        if self._blocks:
            block = block._replace(cdf=block.cdf + self._blocks[-1].cdf[-1])
        self._blocks, self._chances = [*self._blocks, block], later


def _race(own: list[Chances], peaks: list[Chances]) -> Table:
    """Combine each seat's three chances, for one block of rounds, into those of the race."""
    going_after = [seat[ON_THE_WAY] + seat[TRAPPED] for seat in own]
    going_before = [after + seat[ARRIVES] for after, seat in zip(going_after, own, strict=True)]
    wins, wins_bound, pmf_bound, survival_bound = [], [], 0, 1
    for i, (seat, peak) in enumerate(zip(own, peaks, strict=True)):
        # A seat wins if it arrives now, no earlier seat has, and no later one had before.
        earlier = math.prod(going_after[:i])
        wins.append(earlier * seat[ARRIVES] * math.prod(going_before[i + 1 :]))
        # To win later, it must still be on the way, and the others must not have arrived.
        others = earlier * math.prod(going_after[i + 1 :])
        wins_bound.append(seat[ON_THE_WAY] * others)
        pmf_bound += peak[ARRIVES] * others
        survival_bound *= min(1, peak[ON_THE_WAY] + peak[TRAPPED])
    pmf = np.sum(wins, axis=0)
    return Table(
        wins=np.transpose(wins),
        pmf=pmf,
        cdf=np.cumsum(pmf),
        survival=np.prod(going_after, axis=0),
        wins_bound=np.transpose(wins_bound),
        pmf_bound=np.asarray(np.minimum(sum(wins_bound), pmf_bound)),
        survival_bound=np.full(len(pmf), survival_bound),
    )


class Propagator:
    """Multiplication by P, for seats that differ only in their starts.

    `chances[state]` holds the three chances after n turns from that state. An exact question keeps
    them as whole numbers, which are the fractions times `denominator` ** n.
    """

    def __init__(self, seats: list[Question]) -> None:
        seat, transitions = seats[0], seats[0].transitions
        self.seats, self.exact, self.P = seats, seat.exact, transitions.P
        starts = [each.start for each in seats]
        self.starts, self.target = transitions.positions(starts), transitions.positions(seat.target)
        self.reachable = transitions.positions(transitions.graph.reachable(starts, seat.target))
        # P without its zeros: `weights[k]` is the entry in `rows[k]` and `columns[k]`.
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
        kinds = np.full(len(self.P), TRAPPED)
        kinds[transitions.positions(seat.can_reach_target)] = ON_THE_WAY
        kinds[self.target] = ARRIVES
        self.outset = np.identity(3, dtype=self.weights.dtype)[kinds]  # the chances after no turns

    def peaks(self, chances: Chances, n: int) -> Chances:
        """Find the greatest chances from any reachable state. Later turns only average these."""
        return self._divided(chances[self.reachable].max(axis=0), n)

    def advance(self, chances: Chances, first: int, size: int) -> tuple[Chances, Chances]:
        """From the chances at turn `first`, give a block by turn and start, and what follows."""
        if not self.exact and len(self.P) <= MOST_SQUARED:
            rows, leap = self._powers
            return _product(rows, chances).reshape(size, -1, 3), _flushed(leap @ chances)
        block = []
        for n in range(first, first + size):
            block.append(self._divided(chances[self.starts], n))
            chances = self._P_times(chances)
            chances[self.target] = 0  # a player who has arrived does not arrive again
        return np.array(block), chances if self.exact else _flushed(chances)

    @cached_property
    def _powers(self) -> tuple[Chances, Chances]:
        """The starts' rows of I, P, P², … for one block, and the power that leaps a whole block."""
        power = self.P.copy()
        power[self.target] = 0
        rows = np.identity(len(power))[self.starts]
        while len(rows) < FLOAT_BLOCK * len(self.starts):
            rows, power = np.vstack([rows, _product(rows, power)]), _product(power, power)
        return rows, power

    def _P_times(self, chances: Chances) -> Chances:
        if not self.exact and self.P.size < 40 * len(self.weights):  # too few zeros to skip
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
    """Set the smallest floats to 0. Down there, rounding would stop a chance from shrinking."""
    return np.where(chances < 1e-312, 0, chances)
