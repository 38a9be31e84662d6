"""What a simulation found."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules.game import Game

Integers = NDArray[np.integer[Any]]


class Share(float):
    """A share of the games played: a float that also knows its standard error.

    >>> Share(2_500, 10_000)
    0.2500 ± 0.0043
    """

    standard_error: float

    def __new__(cls, hits: int, games: int) -> "Share":
        share = super().__new__(cls, hits / games)
        share._counts = hits, games
        share.standard_error = math.sqrt(share * (1 - share) / games)
        return share

    _counts: tuple[int, int]

    def __getnewargs__(self) -> Any:
        return self._counts

    def __repr__(self) -> str:
        return f"{self:.4f} ± {self.standard_error:.4f}"


@dataclass(frozen=True, eq=False, repr=False)
class Moves:
    """Every move of a run, in the order played. The first seven arrays have an entry per move.

    Every seat plays the last round, even after somebody has won, so that ties can be counted.
    """

    game: Integers  # which game, from 0
    round: Integers  # which round, from 1
    seat: Integers  # which player, from 0
    roll: Integers
    before: Integers  # the square at the beginning of the turn
    landed: Integers  # where the roll landed, before any jump; -1 if it was wasted
    after: Integers  # the square at the end of the turn
    lengths: Integers  # for each game, its length in rounds
    winners: Integers  # for each game, the seat that won

    def __repr__(self) -> str:
        return f"<{len(self.game):,} moves from {len(self.lengths):,} games>"


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """The result of `simulate`. `counts[n]` games lasted n rounds, and seat i won `wins[i]`."""

    game: Game
    starts: tuple[int, ...]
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
        return f"<Run of {self.games:,} games: {self.mean:.3f} ± {self.standard_error:.3f} {unit}>"
