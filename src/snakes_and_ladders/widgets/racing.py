"""The widget for a race."""

from collections.abc import Sequence

from ..pictures.board import seat_letter
from ..pictures.live import race_view
from ..pictures.svg import Picture
from ..rules.game import Game
from ..rules.seats import seats
from .controls import GameControls, reveal, row, slider
from .panel import Panel


def race(game: Game, starts: Sequence[int] | None = None) -> Panel:
    """Put the pieces anywhere, change the game, and see each player's chance of winning."""
    controls, board = GameControls(game), game.board
    given = tuple(game.starting(start) for _, start in seats(game, None, starts, default=2))
    players = slider("Players", len(given), 1, max(6, len(given)))
    squares = given + (board.start,) * (players.max - len(given))
    pieces = [
        slider(f"{seat_letter(seat)} on square", square, board.start, board.last)
        for seat, square in enumerate(squares)
    ]

    def draw() -> Picture:
        for seat, piece in enumerate(pieces):
            reveal(seat < players.value, piece)
        return race_view(controls.value, [piece.value for piece in pieces[: players.value]])

    panel = Panel("move the pieces and change the game", [controls, row(players, *pieces)], draw)
    return panel.watch(controls, players, *pieces)
