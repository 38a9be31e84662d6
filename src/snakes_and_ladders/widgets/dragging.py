"""What dragging on the board does, and the typed way to add a jump."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets as w

from ..board import Jumps
from ..files import parse_jumps
from ..game import Game
from . import touch
from .controls import button, field, row
from .panel import Panel


class Dragging:
    """Lets the reader draw, move and remove jumps, and drag any pieces with `put(seat, square)`."""

    hint = "Drag between two squares to add a jump, or click a jump to remove it."
    draws = removes = True

    def __init__(self, panel: Panel, put: Callable[[int, int], None] | None = None) -> None:
        self.panel, self._put = panel, put
        explained = panel.explaining()
        panel.stage.actions |= {"grab": self._grab, "drop": explained(self._drop)}
        panel.stage.actions["remove"] = explained(self._remove)
        panel.follow(self._lay_pad)

    def movable(self) -> dict[int, int]:
        """The jumps that can be taken hold of."""
        return dict(self.panel.game.board.jumps)

    def pieces(self) -> list[int]:
        """The pieces that can."""
        return list(self.panel.view.marks.get("pieces", []))

    def without(self, held: int | None) -> Game:
        """The game that a dragged jump is added to, when the jump on `held` is in the hand."""
        game = self.panel.game
        return game if held is None else replace(game, board=game.board.without_jump(held))

    def place(self, game: Game, a: int, b: int) -> None:
        """Add a dragged jump to that game."""
        self.panel.change(game=replace(game, board=game.board.with_jump(a, b)))

    def _lay_pad(self) -> None:
        pieces = self.pieces()
        hint = "Drag a piece. " * bool(pieces) + self.hint
        markup = touch.pad(self.panel.game.board, Jumps(self.movable()), tuple(pieces))
        self.panel.stage.pad = {
            "markup": markup,
            "hint": hint,
            "draws": self.draws,
            "removes": self.removes,
        }

    def _held(self, grip: str, square: int | None) -> tuple[Game, Any, Any]:
        """The game under a held jump, and the jump's two ends if the hand is on `square`."""
        kind, a = grip.split()[0], int(grip.split()[1])
        if kind == "new":
            return self.without(None), a, square
        if a not in self.movable():
            raise ValueError("That jump has gone since you took hold of it.")
        if kind == "start":
            return self.without(a), square, self.movable()[a]
        return self.without(a), a, square

    def _grab(self, grip: str) -> None:
        """Price every square at once, so that moving the pointer needs no more from the kernel."""
        answer: dict[str, Any] = {}
        try:
            if not grip.startswith("piece"):
                game, a, b = self._held(grip, None)
                answer = touch.prices(game, self.panel.state.get("players", 1), a, b)
        except ValueError as refusal:
            answer = {"words": str(refusal)}
        self.panel.stage.send({"grip": grip, **answer})

    def _drop(self, grip: str, square: int) -> None:
        if self._put and grip.startswith("piece"):
            self._put(int(grip.split()[1]), self.panel.game.board.square(square))
            return
        (game, a, b), before = self._held(grip, square), self.movable()
        if a == game.board.start:
            raise ValueError(f"Pieces set out from {a}, so no jump can begin there.")
        self.place(game, a, b)
        moved = [f"{x}→{y}" for x, y in before.items() if self.movable().get(x) != y]
        self.panel.stage.say(f"Changed {moved[0]} to {a}→{b}." if moved else f"Added {a}→{b}.")

    def _remove(self, jump: int) -> None:
        end = self.movable().get(jump)
        self.panel.change(game=self.without(jump))
        self.panel.stage.say(f"Removed {jump}→{end}.")


def typed_jump(panel: Panel) -> w.HBox:
    """A box for a new jump. Going to its button leaves the box, which may have added it already."""
    box = field("New jump", "like 3->6")

    def add() -> None:
        board, jumps = panel.game.board, parse_jumps(box.value)
        for source, target in jumps.items():
            board = board.with_jump(source, target)
        if jumps:
            panel.change(game=replace(panel.game, board=board))
            box.value = ""

    box.observe(panel.explaining()(lambda _: add()), "value")
    return row(box, button(panel, "Add", add))
