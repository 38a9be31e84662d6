"""Several players on one board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..markov.length import GameLength
from ..markov.tails import NEGLIGIBLE
from ..rules.game import Game, legal_game
from ..rules.seats import seats
from .chain import Chain


@dataclass(frozen=True, init=False)
class Race:
    """Players who take turns and do not affect one another. The earlier seat wins a tied round.

    Give the number of `players` (two if not given), or their `starts` in seat order.

    >>> race = Race(sl.Game(sl.boards.MATHS_MASTERS), players=2)
    >>> [round(chance, 4) for chance in race.win_probabilities()]
    [0.5455, 0.4545]
    """

    game: Game
    starts: tuple[int, ...]

    def __init__(
        self, game: Game, *, players: int | None = None, starts: Sequence[int] | None = None
    ) -> None:
        object.__setattr__(self, "game", legal_game(game))
        object.__setattr__(self, "starts", seats(game.starting, players, starts, default=2))

    def win_probabilities(self) -> tuple[float, ...]:
        """Each seat's chance of winning. They fall short of 1 if every piece can be trapped."""
        if len(self.starts) == 1:
            return (float(self._length.journeys[0].chance),)
        chances = np.zeros(len(self.starts))
        for now in self._length.rounds.walk(to_the_end=True):
            chances += now.wins
            if all(now.hopes <= np.maximum(NEGLIGIBLE * chances, 1e-300)):
                break
        return tuple(chances.clip(max=1).tolist())

    def game_length(self) -> GameLength:
        """The distribution of the number of rounds, until the first player finishes."""
        return self._length

    @cached_property
    def _length(self) -> GameLength:
        chain = Chain(self.game)
        journeys = {start: chain.journey(start=start) for start in self.starts}
        return GameLength(tuple(journeys[start] for start in self.starts))
