"""Several players on one board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..game import Game, require_game
from ..solver import Chain
from .length import GameLength
from .seats import parse_seats
from .tails import win_chances


@dataclass(frozen=True, init=False)
class Race:
    """Players who take turns and do not affect one another. The earlier seat wins a tied round.

    Give the number of `players` (two if not given), or their `starts` in seat order. With a list of
    games, each seat plays its own.

    >>> race = Race(sl.Game(sl.boards.MATHS_MASTERS), players=2)
    >>> [round(chance, 4) for chance in race.win_probabilities()]
    [0.5455, 0.4545]
    """

    games: tuple[Game, ...]
    starts: tuple[int, ...]

    def __init__(
        self,
        game: Game | Sequence[Game],
        *,
        players: int | None = None,
        starts: Sequence[int] | None = None,
    ) -> None:
        taken = parse_seats(game, players, starts, default=2)
        object.__setattr__(self, "games", tuple(require_game(own) for own, _ in taken))
        object.__setattr__(self, "starts", tuple(own.starting(start) for own, start in taken))

    @property
    def game(self) -> Game:
        """The first seat's game."""
        return self.games[0]

    def win_probabilities(self) -> tuple[float, ...]:
        """Each seat's chance of winning. They fall short of 1 if every piece can be trapped."""
        if len(self.starts) == 1:
            return (float(self._length.passages[0].chance),)
        return win_chances(self._length.rounds)

    def game_length(self) -> GameLength:
        """The distribution of the number of rounds, until the first player finishes."""
        return self._length

    @cached_property
    def _length(self) -> GameLength:
        taken = list(zip(self.games, self.starts, strict=True))
        # Seats that are alike share a chain or a passage, and so share its work.
        chains = {game: Chain(game) for game in self.games}
        passages = {(game, start): chains[game].first_passage(start=start) for game, start in taken}
        return GameLength(tuple(passages[seat] for seat in taken))
