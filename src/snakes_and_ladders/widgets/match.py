"""A game between several players, taken one turn at a time, as a widget plays it."""

from dataclasses import dataclass, replace

from .._engine.play import Playthrough, narrated, played, rolling
from ..game import Game


@dataclass(frozen=True)
class Match:
    """Where each seat's piece is, how many turns have been taken in all, and the latest of them."""

    pieces: tuple[int, ...] = ()
    turns: int = 0
    latest: Playthrough | None = None

    @property
    def mover(self) -> int:
        """The seat that moves next."""
        return self.turns % len(self.pieces)

    @property
    def story(self) -> str:
        """The latest turn in words."""
        turn = self.latest
        return " ".join(narrated(turn.game, step) for step in turn.steps) if turn else ""

    def is_over(self, game: Game) -> bool:
        """Whether somebody has finished."""
        return game.board.last in self.pieces

    def seating(self, players: int, game: Game) -> "Match":
        """The match for so many players. Newcomers go on the start, and a new round begins."""
        if players == len(self.pieces):
            return self
        return Match((*self.pieces, *[game.board.start] * players)[:players])

    def placing(self, seat: int, square: int) -> "Match":
        """The match with one piece put somewhere by hand."""
        pieces = (*self.pieces[:seat], square, *self.pieces[seat + 1 :])
        return replace(self, pieces=pieces, latest=None)

    def after_a_turn(self, game: Game) -> "Match":
        """The match after the next player's turn.

        >>> Match((0, 0)).after_a_turn(sl.Game(sl.boards.HOMEWORK, die=[0, 1])).pieces
        (7, 0)
        """
        turn = played(game, self.pieces[self.mover], rolling(game, None), most_turns=1)
        return Match(self.placing(self.mover, turn.squares[-1]).pieces, self.turns + 1, turn)
