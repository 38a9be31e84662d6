"""The widget that tries out one more jump."""

from typing import Any

from ..game import Game, legal_game
from .controls import folds, row, slider, undoing
from .dragging import Dragging
from .jump_views import one_jump_view
from .panel import Panel
from .rules import faces, overshoot


class DraggingOne(Dragging):
    """The board's own jumps stay put, and a newly drawn jump replaces the added one."""

    hint = "Drag an end of the green jump, or drag from any square to draw it afresh."
    removes = False

    def movable(self) -> dict[int, int]:
        a, b = self.panel.state["source"], self.panel.state["target"]
        return {a: b} if self.panel.view.marks else {}

    def without(self, held: int | None) -> Game:
        return self.panel.game

    def place(self, game: Game, a: int, b: int) -> None:
        if a in game.board.jumps:
            raise ValueError(f"Square {a} has a jump of its own. Begin on another.")
        game.board.with_jump(a, b)
        self.panel.change(source=a, target=b)


def one_more_jump(
    game: Game,
    a: Any = None,
    b: Any = None,
    players: int = 1,
    *,
    source: Any = None,
    target: Any = None,
) -> Panel:
    """Move the ends of one added jump, a→b, and compare the game with and without it.

    `source` and `target` are other names for `a` and `b`.
    """
    if (a is None) == (source is None) or (b is None) == (target is None):
        raise ValueError("Give each end of the jump once, as in one_more_jump(game, 29, 27).")
    board = legal_game(game).board
    a = board.square(source if a is None else a, "The start of the jump")
    b = board.square(target if b is None else b, "The end of the jump")
    name = "move the ends of the new jump"
    panel = Panel(name, one_jump_view, game=game, source=a, target=b, players=players)
    DraggingOne(panel)
    begins = slider(panel, "Jump from", "source", board.start + 1, board.last - 1)
    ends = slider(panel, "Jump to", "target", board.start, board.last)
    buttons, folded = folds({"Rules": [row(faces(panel), overshoot(panel))]})
    return panel.arrange(row(begins, ends, undoing(panel), buttons), folded)
