"""What a simulation found."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..inputs import require_int, short_repr

Integers = NDArray[np.integer[Any]]


def with_error(estimate: float, error: float) -> str:
    """An estimate and its standard error, both rounded to two digits of the error."""
    places = max(0, 1 - math.floor(math.log10(error))) if 0 < error < math.inf else 0
    return f"{estimate:.{places}f} ± {error:.{places}f}"


class Share(float):
    """A share of independent games: a float that also knows its standard error.

    Give a count and the number of games, or else a True or False for each game.

    >>> Share(2_500, 10_000), Share([True, False, False, False] * 100)
    (0.2500 ± 0.0043, 0.250 ± 0.022)
    """

    standard_error: float
    _counts: tuple[int, int]

    def __new__(cls, hits: Any, games: int | None = None) -> "Share":
        if games is None:
            if np.asarray(hits).dtype != bool:
                raise ValueError(
                    f"A share needs a True or False for each game, not {short_repr(hits)}."
                )
            if not np.size(hits):
                raise ValueError("No games were selected, so there is no share. Check the test.")
            hits, games = np.sum(hits), np.size(hits)
        games = require_int(games, "The number of games", 1)
        hits = require_int(hits, "The count", 0, games)
        share = super().__new__(cls, hits / games)
        share._counts = hits, games
        share.standard_error = math.sqrt(share * (1 - share) / games)
        return share

    def __getnewargs__(self) -> Any:
        return self._counts

    def __repr__(self) -> str:
        return with_error(self, self.standard_error)


@dataclass(frozen=True, eq=False, repr=False)
class Moves:
    """Every roll of a run, in the order played. The first seven arrays have an entry per roll.

    Every seat plays the last round, even after somebody has won, so that ties can be counted.
    """

    game: Integers  # which game, from 0
    round: Integers  # which round, from 1
    seat: Integers  # which player, from 0
    roll: Integers
    before: Integers  # the square before the roll
    landed: Integers  # where the roll landed, before any jump; -1 if it was wasted
    after: Integers  # the square after the roll and any jump
    lengths: Integers  # for each game, its length in rounds
    winners: Integers  # for each game, the seat that won

    def __repr__(self) -> str:
        return f"<{len(self.game):,} moves from {len(self.lengths):,} games>"


class Tally:
    """`table[n, outcome]` games have ended in round n with that outcome."""

    def __init__(self, outcomes: int) -> None:
        self.table = np.zeros((64, outcomes), dtype=np.int64)
        self.moves: Moves | None = None

    def add(self, results: Integers, first_round: int = 0) -> None:
        """Count some games, each given as (its round - `first_round`) × outcomes + its outcome."""
        self.add_counts(np.bincount(results.astype(np.intp, copy=False)), first_round)

    def add_counts(self, counts: Integers, first_round: int = 0) -> None:
        """The same for games that have been counted already."""
        first = first_round * self.table.shape[1]
        while first + counts.size > self.table.size:
            self.table = np.vstack([self.table, np.zeros_like(self.table)])
        self.table.ravel()[first : first + counts.size] += counts.ravel()


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """The result of `simulate`. `counts[n]` games lasted n rounds, and seat i won `wins[i]`."""

    game: Any  # a game, a list of them, or a chain
    starts: tuple[Any, ...]
    counts: Integers
    wins: Integers
    _visits: int | None = None
    _moves: Moves | None = None

    @property
    def games(self) -> int:
        """The number of games played."""
        return int(self.counts.sum())

    @property
    def mean(self) -> float:
        """The mean length, in rounds. With one player a round is a turn."""
        return int(np.arange(len(self.counts)) @ self.counts) / self.games

    @property
    def standard_error(self) -> float:
        """How far `mean` typically is from the truth. One game gives no idea, so infinity."""
        if self.games == 1:
            return math.inf
        squares = (np.arange(len(self.counts)) - self.mean) ** 2 @ self.counts
        return math.sqrt(squares / (self.games - 1) / self.games)

    @property
    def longest(self) -> int:
        """The length of the longest game."""
        return len(self.counts) - 1

    @property
    def visited(self) -> Share:
        """The share of games in which the piece rested on the square given as `visit`."""
        if self._visits is None:
            raise ValueError("This run watched no square. Use simulate(game, visit=3), say.")
        return Share(self._visits, self.games)

    @property
    def moves(self) -> Moves:
        """Every move, if the run was made with `keep_moves=True`."""
        if self._moves is None:
            raise ValueError("This run kept no moves. Use simulate(game, keep_moves=True).")
        return self._moves

    def __repr__(self) -> str:
        unit = "turns" if len(self.starts) == 1 else "rounds"
        return f"<Run of {self.games:,} games: {with_error(self.mean, self.standard_error)} {unit}>"
