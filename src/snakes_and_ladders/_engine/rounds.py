"""Several independent passages, round by round, until the first of them ends."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..display import Progress
from .questions import FirstPassage
from .steps import Propagator


class Round(NamedTuple):
    """The chances after one round. In a block of rounds, each field has a row for each round."""

    wins: Any  # by seat: it arrives first, in this very round
    ends: Any  # any seat does
    over: Any  # somebody has arrived by now
    going: Any  # nobody has
    hopes: Any  # by seat: no less than its chance of winning in a later round
    ceiling: Any  # no less than the chance that it all ends in any one later round
    lingering: Any  # no less than `going` would be, from any states that the seats can reach


class Rounds:
    """`rounds[n]` is round n. They are worked out in blocks when first wanted, and then kept."""

    def __init__(self, passages: Sequence[FirstPassage]) -> None:
        alike = defaultdict(list)
        for passage in dict.fromkeys(passages):
            alike[passage.chain, passage.target].append(passage)
        self.passages, self.exact = passages, passages[0].exact
        self._groups = [Propagator(group) for group in alike.values()]
        self.horizon = min(group.horizon for group in self._groups)  # the last round to ask for
        self._size = min(8, self.horizon + 1) if self.exact else 128
        self._start_afresh()

    @cached_property
    def exactly(self) -> "Rounds":
        """The same rounds in fractions."""
        return Rounds([replace(passage, exact=True) for passage in self.passages])

    def __getitem__(self, n: int) -> Round:
        if n > self.horizon:
            raise self.too_long()
        block, row = divmod(n, self._size)
        if block >= len(self._known):
            list(self._blocks_up_to(n, "Followed {} turns"))
        return Round(*[field[row] for field in self._known[block]])

    def walk(self, *, to_the_end: bool = False) -> Iterator[Round]:
        """Every block in turn. A walk `to_the_end` gives up if the end comes too slowly for it."""
        must_end = to_the_end and not all(passage.traps for passage in self.passages)
        for block in self._blocks_up_to(self.horizon + self._size, "Followed {} turns at most"):
            yield block
            if must_end and block.ceiling[-1] * self.horizon < 10 * block.going[-1]:
                break
        raise self.too_long()

    def too_long(self) -> ValueError:
        """The refusal for a question that lies beyond the horizon."""
        kind = "exact fractions (which also settle near ties)" if self.exact else "floats"
        return ValueError(
            f"This needs the chain followed past {self.horizon:,} turns, the limit for one of its "
            f"size in {kind}. Ask about fewer turns or a quicker game, or for one player's mean, "
            "which has no such limit (with exact=True for a fraction)."
        )

    def _start_afresh(self) -> None:
        self._known: list[Round] = []
        self._coming = [group.blocks(self._size) for group in self._groups]

    def _blocks_up_to(self, n: int, words: str) -> Iterator[Round]:
        with Progress(words, n + 1) as progress:
            for block in range(n // self._size + 1):
                try:
                    if block == len(self._known):
                        self._known.append(self._next_block())
                except KeyboardInterrupt:  # an interrupted generator is dead
                    self._start_afresh()
                    raise
                progress.show(min(n + 1, (block + 1) * self._size))
                yield self._known[block]

    def _next_block(self) -> Round:
        found = {}
        for group, coming in zip(self._groups, self._coming, strict=True):
            chances, peaks = next(coming)
            for i, passage in enumerate(group.passages):
                found[passage] = *chances[:, i].T, peaks
        arrives, alive, stuck, seat_peaks = zip(*[found[j] for j in self.passages], strict=True)
        after = [a + s for a, s in zip(alive, stuck, strict=True)]
        before = [a + e for a, e in zip(after, arrives, strict=True)]
        wins, hopes, ceiling, lingering = [], [], 0, 1
        for i, (most_arriving, most_alive, most_stuck) in enumerate(seat_peaks):
            # A seat wins if it arrives now, no earlier seat has, and no later one had before.
            earlier = math.prod(after[:i])
            wins.append(earlier * arrives[i] * math.prod(before[i + 1 :]))
            others = earlier * math.prod(after[i + 1 :])
            hopes.append(alive[i] * others)
            ceiling += most_arriving * others
            lingering *= min(1, most_alive + most_stuck)
        ends = sum(wins)
        return Round(
            wins=np.transpose(wins),
            ends=ends,
            over=np.cumsum(ends) + (self._known[-1].over[-1] if self._known else 0),
            going=math.prod(after),
            hopes=np.transpose(hopes),
            ceiling=np.minimum(sum(hopes), ceiling),
            lingering=[lingering] * self._size,
        )
