"""The widget for a hand of cards."""

from collections.abc import Sequence

from ..analysis.best_play import best_play
from ..game import Game
from .controls import menu, row, slider, undoing
from .dragging import Dragging
from .panel import Panel
from .play_views import hand_view
from .view import View


class DraggingThePiece(Dragging):
    """The best play is worked out for one board, so the jumps stay put."""

    hint, draws = "", False

    def movable(self) -> dict[int, int]:
        return {}

    def pieces(self) -> list[int]:
        return [self.panel.state["square"]]


def hand(game: Game, square: int, cards: Sequence[int]) -> Panel:
    """Drag the piece and choose a hand, and see the best card and why."""
    best = best_play(game, cards=len(cards))
    held = {f"Card {i}": card for i, card in enumerate(cards, 1)}

    def draw(game: Game, square: int, **held: int) -> View:
        return hand_view(best, square, list(held.values()))

    panel = Panel("choose a square and a hand", draw, game=game, square=square, **held)
    DraggingThePiece(panel, lambda _, to: panel.change(square=to))
    place = slider(panel, "Square", "square", game.board.start, game.board.last)
    menus = [menu(panel, name, name, game.rolls) for name in held]
    return panel.arrange(row(place, *menus, undoing(panel)))
