"""The table that holds the distribution of a length, which grows as more rounds are asked for.

The formulas are in markov.py, and are handed to `Rounds` as two functions. This file applies them
to a block of rounds at a time, and keeps the results. It also finds bounds on all the rounds that
are still to come, which is how the sums in tails.py know when they can stop.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..progress import with_progress
from ..refusal import Refusal
from .powers import EXACT_BLOCK, FLOAT_BLOCK, Chances, Powers
from .questions import Question
from .transitions import State

ARRIVES, ON_THE_WAY, TRAPPED = range(3)  # These are the columns of `FirstPassage.turn_by_turn`.


class Table(NamedTuple):
    """Probabilities for the rounds n = 0, 1, 2, …, with a row for each round. L is the length."""

    wins: Chances  # Each seat has a column, for the probability that it wins in round n.
    pmf: Chances  # Pr(L = n)
    cdf: Chances  # Pr(L ≤ n)
    survival: Chances  # Pr(L > n)
    wins_bound: Chances  # This is at least each seat's probability of winning after round n.
    pmf_bound: Chances  # This is at least Pr(L = m), for every m after n.
    survival_bound: Chances  # This is at least Pr(L > n), from any reachable starting states.


class Rounds:
    """Independent players, followed round by round until the first of them arrives.

    `follow` gives one player's three probabilities after each turn, from each of some starts.
    `combine` turns those of all the players into the table's wins, pmf and survival.
    """

    def __init__(
        self,
        seats: Sequence[Question],
        *,
        follow: Callable[[Any, list[State]], Powers],
        combine: Callable[[list[Chances]], tuple[Chances, Chances, Chances]],
    ) -> None:
        self.seats, self.exact = seats, seats[0].exact
        self._follow, self._combine = follow, combine
        # Seats that differ only in their starts share one calculation.
        alike = defaultdict(list)
        for seat in dict.fromkeys(seats):
            alike[seat.transitions, seat.target].append(seat)
        self._groups = list(alike.values())
        self._powers = [follow(group[0], [seat.start for seat in group]) for group in self._groups]
        #: The last round that may be asked for.
        self.horizon = min(each.horizon for each in self._powers)
        self._size = min(EXACT_BLOCK, self.horizon + 1) if self.exact else FLOAT_BLOCK
        # The next two are always changed in one assignment, so that they agree after an interrupt.
        self._blocks: list[Table] = []
        self._chances = [each.x for each in self._powers]
        self._table: Table | None = None

    @cached_property
    def exactly(self) -> "Rounds":
        """The same rounds in fractions."""
        seats = [replace(seat, exact=True) for seat in self.seats]
        return Rounds(seats, follow=self._follow, combine=self._combine)

    def up_to(self, n: int) -> Table:
        """Give the table for the rounds from 0 to n."""
        if n > self.horizon:
            raise self.too_long()
        if self._table is None or n >= len(self._table.pmf):
            with with_progress(None, "Following the chain: {} turns done", n + 1) as progress:
                while (known := len(self._blocks) * self._size) <= n:
                    self._add_a_block()
                    progress.update(min(known + self._size, n + 1) - progress.n)
            self._table = Table(*map(np.concatenate, zip(*self._blocks, strict=True)))
        return Table(*[column[: n + 1] for column in self._table])

    def growing(self, *, to_the_end: bool = False) -> Iterator[Table]:
        """Give longer and longer tables until the caller stops, or refuse at the horizon.

        With `to_the_end`, the caller needs almost every game to have ended. It is then refused as
        soon as it is clear that this will not happen before the horizon.
        """
        must_end = to_the_end and not all(seat.traps for seat in self.seats)
        n = blocks = 0
        with with_progress(
            None, "Following the chain: {} possible turns done", self.horizon
        ) as progress:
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
        kind = (
            "exact fractions (which are also used to decide a near tie)" if self.exact else "floats"
        )
        return Refusal(
            f"To answer this, the chain must be followed past {self.horizon:,} turns, which is the "
            f"limit for a chain of this size in {kind}. Ask about fewer turns or a quicker game. "
            "One player's mean has no such limit, even with exact=True."
        )

    def _add_a_block(self) -> None:
        first, own, peaks, later = len(self._blocks) * self._size, {}, {}, []
        for group, powers, chances in zip(self._groups, self._powers, self._chances, strict=True):
            by_start, chances_after = powers.advance(chances, first, self._size)
            later.append(chances_after)
            for i, seat in enumerate(group):
                own[seat], peaks[seat] = by_start[:, i].T, powers.peaks(chances, first)
        players = [own[seat] for seat in self.seats]
        wins, pmf, survival = self._combine(players)
        cdf = np.cumsum(pmf) + self._blocks[-1].cdf[-1] if self._blocks else np.cumsum(pmf)
        bounds = _bounds(players, [peaks[seat] for seat in self.seats])
        block = Table(wins, pmf, cdf, survival, *bounds)
        self._blocks, self._chances = [*self._blocks, block], later


def _bounds(own: list[Chances], peaks: list[Chances]) -> tuple[Chances, Chances, Chances]:
    """Find the last three columns of a table, which bound what can happen in later rounds.

    `own` holds each seat's three probabilities in these rounds. `peaks` holds the greatest values
    that they have from any state that the seat can reach.
    """
    going = [seat[ON_THE_WAY] + seat[TRAPPED] for seat in own]
    wins_bound, pmf_bound, survival_bound = [], 0, 1
    for i, (seat, peak) in enumerate(zip(own, peaks, strict=True)):
        # To win later, a seat must still be on the way, and the others must not have arrived.
        others = math.prod(going[:i]) * math.prod(going[i + 1 :])
        wins_bound.append(seat[ON_THE_WAY] * others)
        pmf_bound += peak[ARRIVES] * others
        survival_bound *= min(1, peak[ON_THE_WAY] + peak[TRAPPED])
    return (
        np.transpose(wins_bound),
        np.asarray(np.minimum(sum(wins_bound), pmf_bound)),
        np.full(len(going[0]), survival_bound),
    )
