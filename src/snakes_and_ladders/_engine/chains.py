"""Running any Markov chain, many times at once."""

from collections.abc import Sequence

import numpy as np

from ..markov import MarkovChain
from .batches import Report
from .machine import VISITED, Watch
from .run import Tally
from .transitions import State


class ChainPlayer:
    """Plays batches of runs, in which pieces go from `starts` until one of them is in `ends`."""

    def __init__(
        self, chain: MarkovChain, starts: Sequence[State], ends: frozenset[State], watch: Watch
    ):
        self.first, self.endings = chain.positions(starts), 2 if watch.visit else 1
        self.stops = np.array([state in ends for state in chain.states])
        self.seen = np.array([watch.at(state) for state in chain.states])
        # Row i's chances are laid end to end from i to i + 1, and a step is a random point there.
        rows, self.targets = np.nonzero(chain.floats)
        self.edges = rows + np.minimum(chain.floats.cumsum(axis=1)[rows, self.targets], 1)
        self.row_ends = np.searchsorted(rows, range(len(chain.states)), side="right") - 1
        self.edges[self.row_ends] = rows[self.row_ends] + 1

    def __call__(self, games: int, rng: np.random.Generator, report: Report) -> Tally:
        """Play a batch of runs, each to its end."""
        where, tally, steps = (
            np.tile(self.first, (games, 1)),
            Tally(len(self.first) * self.endings),
            0,
        )
        seen = self.seen[where[:, 0]]
        while len(where):
            over = (arrived := self.stops[where]).any(axis=1)
            tally.add(arrived[over].argmax(axis=1) + (seen[over] == VISITED), first_round=steps)
            where, seen, steps = where[~over], seen[~over], steps + 1
            picked = self.edges.searchsorted(where + rng.random(where.shape), side="right")
            where = self.targets[np.minimum(picked, self.row_ends[where])]
            seen = np.where(seen, seen, self.seen[where[:, 0]])
            report(len(where))
        return tally
