"""Following one journey turn by turn, or several independent ones round by round."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..basics.progress import with_progress
from .journey import Journey
from .linear import MOST_EXACT_DIGITS

MOST_ROUNDS = 100_000
MOST_PRODUCTS = 2_000_000_000  # rounds × the entries of T that are not zero
MOST_EXACT_PRODUCTS = 10_000_000


class Round(NamedTuple):
    """What is known after one round. Each field is a probability, or a list of them by seat."""

    wins: list[Any]  # the seat arrives first, in this very round
    over: Any  # somebody has arrived by now
    going: Any  # nobody has
    hopes: list[Any]  # no less than the seat's chance of winning in a later round
    ceiling: Any  # no less than the chance that it all ends in any one later round


class Rounds:
    """`rounds[n]` is round n. Each is worked out when it is first wanted, and then kept."""

    def __init__(self, journeys: Sequence[Journey]) -> None:
        self.journeys, self._known = journeys, list[Round]()
        self._coming = self._from_the_start()

    @cached_property
    def horizon(self) -> int:
        """The last round that may be asked for."""
        return min(step.horizon for step in self._steps)

    @cached_property
    def exactly(self) -> "Rounds":
        """The same rounds in fractions."""
        return Rounds([replace(journey, exact=True) for journey in self.journeys])

    @cached_property
    def _steps(self) -> list["_Steps"]:
        """Journeys that differ only in their starts are followed together."""
        groups: dict[Any, list[Journey]] = {}
        for journey in dict.fromkeys(self.journeys):
            groups.setdefault((journey.chain, journey.goal), []).append(journey)
        return list(map(_Steps, groups.values()))

    def __getitem__(self, n: int) -> Round:
        if n > self.horizon:
            raise self.too_long()
        if missing := range(len(self._known), n + 1):
            try:
                for _ in with_progress(missing, "Followed {} turns") if missing[9:] else missing:
                    self._known.append(next(self._coming))
            except KeyboardInterrupt:  # an interrupted generator is dead, so start afresh
                self._known, self._coming = [], self._from_the_start()
                raise
        return self._known[n]

    def walk(self, *, to_the_end: bool = False) -> Iterator[Round]:
        """Every round in turn. A walk `to_the_end` gives up if the end comes too slowly for it."""
        must_end = to_the_end and not all(journey.traps for journey in self.journeys)
        for n in with_progress(range(self.horizon + 1), "Followed {} turns at most"):
            yield (now := self[n])
            if must_end and now.ceiling * self.horizon < 10 * now.going:
                break
        raise self.too_long()

    def too_long(self) -> ValueError:
        """The refusal for a question that lies beyond the horizon."""
        exact = self.journeys[0].exact
        kind = "exact fractions (which also settle near ties)" if exact else "floats"
        return ValueError(
            f"This needs the chain followed past {self.horizon:,} turns, the limit for one of its "
            f"size in {kind}. Ask about fewer turns or a quicker game, or for one player's mean, "
            "which has no such limit (with exact=True for a fraction)."
        )

    def _from_the_start(self) -> Iterator[Round]:
        order = [journey for group in self._steps for journey in group.journeys]
        seats = [order.index(journey) for journey in self.journeys]
        over: Any = 0
        for groups in zip(*self._steps, strict=False):
            pieces = [piece for group in groups for piece in group]
            ends, alive, stuck, peaks = zip(*[pieces[seat] for seat in seats], strict=True)
            after = [a + s for a, s in zip(alive, stuck, strict=True)]
            before = [a + e for a, e in zip(after, ends, strict=True)]
            wins, hopes, ceiling = [], [], 0
            for i in range(len(seats)):
                # A seat wins if it arrives now, no earlier seat has, and no later one had before.
                earlier = math.prod(after[:i])
                wins.append(earlier * ends[i] * math.prod(before[i + 1 :]))
                others = earlier * math.prod(after[i + 1 :])
                hopes.append(alive[i] * others)
                ceiling += peaks[i] * others
            over += sum(wins)
            yield Round(wins, over, math.prod(after), hopes, min(sum(hopes), ceiling))


class _Steps:
    """After 0, 1, 2, … turns: the chances that each journey ends now, can still end, and is stuck.

    They are kept for every state that it might have set out from, because then conditioning on the
    first step turns each list into the next: multiply by T. Nothing is subtracted, so small chances
    keep their digits. Fourth comes the greatest chance of ending now, which averaging only lowers.

    Exact work is done in whole numbers over the common denominator `scale`, which is far quicker.
    """

    def __init__(self, journeys: list[Journey]) -> None:
        self.journeys, journey = journeys, journeys[0]
        chain, self.scale = journey.chain, 1
        rows: Any
        if journey.exact:
            entries = [
                (i, *entry) for i, s in enumerate(chain.states) for entry in chain.row(s).items()
            ]
            rows, targets, chances = zip(*entries, strict=True)
            self.columns = np.array(chain.positions(targets))
            self.scale = math.lcm(*{chance.denominator for chance in chances})
            self.weights = np.array([int(chance * self.scale) for chance in chances], dtype=object)
            printable = int(MOST_EXACT_DIGITS / math.log10(max(2, self.scale)))
            self.horizon = min(printable, MOST_EXACT_PRODUCTS // len(rows))
        else:
            rows, self.columns = np.nonzero(chain.floats)
            self.weights = chain.floats[rows, self.columns]
            self.horizon = min(MOST_ROUNDS, MOST_PRODUCTS // len(rows))
        small = not journey.exact and len(chain.states) ** 2 < 40 * len(rows)
        self.dense = chain.floats.T.copy() if small else None  # otherwise its zeros are skipped
        self.row_starts = np.searchsorted(rows, range(len(chain.states)))

    def __iter__(self) -> Iterator[list[list[Any]]]:
        journey, chain = self.journeys[0], self.journeys[0].chain
        kinds = [0 if s in journey.goal else 1 if s in journey.hopeful else 2 for s in chain.states]
        chances = (np.arange(3)[:, None] == kinds).astype(int).astype(self.weights.dtype)
        starts = chain.positions(each.start for each in self.journeys)
        goal = np.array(chain.positions(journey.goal), int)
        ahead = np.array(
            chain.positions(chain.graph.search([j.start for j in self.journeys], journey.goal))
        )
        for n in itertools.count():
            peak = chances[0].take(ahead).max(keepdims=True).item()
            now = [[*chances[:, start].tolist(), peak] for start in starts]
            yield (
                [[Fraction(x, self.scale**n) for x in each] for each in now]
                if journey.exact
                else now
            )
            chances = self._times_T(chances)
            chances[:, goal] = 0  # a journey that has ended does not end again
            if n % 16 == 0 and not journey.exact:
                chances[chances < 1e-312] = 0  # down here rounding would stop them shrinking

    def _times_T(self, values: NDArray[Any]) -> Any:
        if self.dense is not None:
            return values @ self.dense
        products = values.take(self.columns, axis=1) * self.weights
        return np.add.reduceat(products, self.row_starts, axis=1)
