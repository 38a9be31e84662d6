"""Dragging on the board: things to take hold of, a drag's prices, and what a drop does.

A *grip* names what is held: "new 5" draws a jump from 5, "start 5" and "end 5" move one end of the
jump that begins there, and "piece 0" moves the first seat's piece. The *pad* is a clear sheet over
the board that holds the grips, so stage.js needs to know nothing about the board's layout.
A drag's *prices* say what a drop on each square would do to the mean length of the game.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import ipywidgets as w

from ..board import Board, Jumps
from ..files import parse_jumps
from ..game import Game
from ..pictures import svg
from ..pictures.board import SQUARE, board_alone, label, layout_for, seat_letter
from ..refusal import Refusal
from .controls import faces, field, overshoot, row, undoing
from .panel import Panel
from .view import amount, effects_of, length_of, worth

ARROWS = {"left": -100, "right": 100, "up": -100j, "down": 100j}


class Dragging:
    """Lets the reader draw, move and remove jumps, and drag any pieces with `put(seat, square)`."""

    hint = "Drag between squares to add a jump. Drag an end to move it. Click a jump to select it."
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
        """The squares of the pieces that can be taken hold of."""
        return list(self.panel.view.marks.get("pieces", []))

    def without(self, held: int | None) -> Game:
        """The game without the jump that is being dragged, which starts on the square `held`."""
        game = self.panel.game
        return game if held is None else replace(game, board=game.board.without_jump(held))

    def place(self, game: Game, a: int, b: int) -> None:
        """Change to this game with the dropped jump, from `a` to `b`, added to it."""
        self.panel.change(game=replace(game, board=game.board.with_jump(a, b)))

    def _lay_pad(self) -> None:
        pieces = self.pieces()
        hint = f"Drag a piece. {self.hint}" if pieces else self.hint
        markup = pad(self.panel.game.board, Jumps(self.movable()), tuple(pieces))
        self.panel.stage.pad = {
            "markup": markup,
            "hint": hint,
            "draws": self.draws,
            "removes": self.removes,
        }

    def _held(self, grip: str, square: int | None) -> tuple[Game, Any, Any]:
        """Give the game without the held jump, and that jump's ends if it drops on `square`."""
        kind, a = grip.split()[0], int(grip.split()[1])
        if kind == "new":
            return self.without(None), a, square
        if a not in self.movable():
            raise Refusal("That jump has gone since you took hold of it.")
        if kind == "start":
            return self.without(a), square, self.movable()[a]
        return self.without(a), a, square

    def _grab(self, grip: str) -> None:
        """Send the prices of all the squares, so that the drag needs no more from the kernel."""
        answer: dict[str, Any] = {}
        try:
            if not grip.startswith("piece"):
                game, a, b = self._held(grip, None)
                answer = prices(game, self.panel.state.get("players", 1), a, b)
        except Refusal as refusal:
            answer = {"words": str(refusal)}
        self.panel.stage.send({"grip": grip, **answer})

    def _drop(self, grip: str, square: int) -> None:
        if self._put and grip.startswith("piece"):
            self._put(int(grip.split()[1]), self.panel.game.board.square(square))
            return
        (game, a, b), before = self._held(grip, square), self.movable()
        if a == game.board.start:
            raise Refusal(f"Pieces set out from {a}, so no jump can begin there.")
        self.place(game, a, b)
        moved = [f"{x}→{y}" for x, y in before.items() if self.movable().get(x) != y]
        self.panel.stage.say(f"Changed {moved[0]} to {a}→{b}." if moved else f"Added {a}→{b}.")

    def _remove(self, jump: int) -> None:
        end = self.movable().get(jump)
        self.panel.change(game=self.without(jump))
        self.panel.stage.say(f"Removed {jump}→{end}.")


def editable(panel: Panel) -> Panel:
    """Give a panel the usual ways to change its game: the jumps, the die and the overshoot rule."""
    Dragging(panel)
    return panel.arrange(row(faces(panel), overshoot(panel), typed_jump(panel), undoing(panel)))


def typed_jump(panel: Panel) -> w.HBox:
    """Make a box in which to type a new jump, and a button that adds it.

    Leaving the box adds the jump too, and empties the box. So the button may find nothing to add.
    """
    box = field("New jump", "like 3->6")

    def add() -> None:
        board, jumps = panel.game.board, parse_jumps(box.value)
        for source, target in jumps.items():
            board = board.with_jump(source, target)
        if jumps:
            game = replace(panel.game, board=board)
            # Empty the box before drawing, or this could erase a jump that is typed afterwards.
            box.value = ""
            panel.change(game=game)

    box.observe(panel.explaining()(lambda _: add()), "value")
    return row(box, panel.button("Add", add))


def prices(game: Game, players: int, a: int | None, b: int | None) -> dict[str, Any]:
    """Work out what a jump does to the mean, for each place of the end that is given as None.

    The result has the board with those changes painted on it, and a label and a sentence for each.
    """
    effects, length = effects_of(game, players), length_of(game, players)
    jumps = {s: (s if a is None else a, s if b is None else b) for s in game.board.squares}
    jumps = {square: jump for square, jump in jumps.items() if jump in effects}
    changes = dict(zip(jumps, effects.of(list(jumps.values())), strict=True))
    if not changes:
        raise Refusal(f"No new jump can begin on square {a}.")
    words = {}
    for square, change in changes.items():
        sentence = worth(*jumps[square], change, length.unit)
        if change < math.inf:
            sentence += f", so a whole game takes {amount(length.mean + change)}"
        words[square] = [label(change, "+.2f"), f"{sentence}."]
    return {"board": board_alone(game, values=changes, form="+.1f").svg, "squares": words}


@lru_cache(maxsize=8)
def pad(board: Board, jumps: Jumps, pieces: tuple[int, ...]) -> str:
    """A clear sheet to lay over the board, with grips on some `jumps` and `pieces`."""
    layout = layout_for(board.start, board.last)

    def grip(name: str, square: int, anchor: int, what: str, **data: object) -> str:
        at, also = layout.middle(square), ""
        if name.startswith("end"):
            also = " For a new jump, drag from a corner of the square, or press N."
        data |= {"data_hint": f"Drag {what}.{also}", "data_keys": f"Enter picks up {what}.{also}"}
        shape = svg.disc(at, 30, "none")
        if square != anchor:  # a jump's end gets a visible ring, which a piece does not need
            shape += svg.disc(at, 22, "none", stroke=svg.GREY, stroke_width=2)
        return svg.tag("g", shape, data_grip=name, data_on=square, data_anchor=anchor, **data)

    # What comes later lies on top, so a piece is taken first, then a jump's start, then an end.
    lines, ends, starts = [], [], []
    for a, b in jumps.items():
        name, middles = f"{a}→{b}", map(layout.middle, (a, b))
        lines.append(svg.line(*middles, colour="none", width=34, data_jump=a, data_name=name))
        ends.append(grip(f"end {a}", b, a, f"the end of {name}", data_jump=a))
        starts.append(grip(f"start {a}", a, b, f"the start of {name}", data_jump=a))
    seats = [grip(f"piece {i}", s, s, f"{seat_letter(i)}'s piece") for i, s in enumerate(pieces)]
    grips = [*lines, *ends, *starts, *reversed(seats)]
    body = "".join([_squares(board.start, board.last), *grips, "<polyline data-band=''/>"])
    return svg.tag("svg", body, viewBox=f"0 0 {layout.width} {layout.height}", aria_hidden="true")


@lru_cache(maxsize=8)
def _squares(start: int, last: int) -> str:
    """Each square, with its middle and the square that each arrow key leads to."""
    layout, boxes = layout_for(start, last), []
    at = {corner: square for square, corner in layout.corners.items()}
    for square, corner in layout.corners.items():
        # The start square may be drawn apart from the grid, so it is linked to the next by number.
        beside = {"right": start + 1} if square == start else {}
        beside |= {"left": start} if square == start + 1 else {}
        beside |= {key: at[corner + way] for key, way in ARROWS.items() if corner + way in at}
        data = {f"data_{key}": other for key, other in beside.items()}
        middle = svg.xy(layout.middle(square))
        box = svg.box(corner, SQUARE, "none", data_square=square, data_middle=middle, **data)
        boxes.append(box)
    return "".join(boxes)
