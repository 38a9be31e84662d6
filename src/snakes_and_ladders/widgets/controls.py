"""The controls for a game: its die, its overshoot rule and its jumps."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets as w
import traitlets

from ..reading import parse_jumps
from ..rules.game import OVERSHOOTS, Game, legal_game
from .panel import Message

LABEL = {"description_width": "initial"}


def row(*controls: w.Widget) -> w.HBox:
    """Controls side by side, wrapping on a narrow screen."""
    return w.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})


def slider(label: str, value: int, least: int, most: int) -> w.IntSlider:
    """A labelled slider for a whole number."""
    return w.IntSlider(value, min=least, max=most, description=label, style=LABEL)


def reveal(wanted: bool, *controls: w.Widget) -> None:
    """Show or hide some controls."""
    for control in controls:
        control.layout.display = None if wanted else "none"


def menu(label: str, options: Any, **settings: Any) -> w.Dropdown:
    """A labelled menu, as wide as it needs to be."""
    layout = {"width": "max-content", "margin": "2px 12px 2px 2px"}
    return w.Dropdown(options=options, description=label, style=LABEL, layout=layout, **settings)


def field(label: str, example: str, width: int) -> w.Text:
    """A labelled box that reports what was typed when Enter is pressed or the box is left."""
    layout = {"width": f"{width}px"}
    return w.Text(
        description=label, placeholder=example, style=LABEL, layout=layout, continuous_update=False
    )


def button(label: str, action: Callable[[], None]) -> w.Button:
    """A button that calls `action`."""
    control = w.Button(description=label, layout={"width": "max-content"})
    control.on_click(lambda _: action())
    return control


class GameControls(w.VBox):
    """Controls whose `value` is always a legal game. A refused change leaves it as it was."""

    value = traitlets.Instance(Game)

    def __init__(self, game: Game, *, jumps: bool = True) -> None:
        self._original, self._busy = legal_game(game), False
        self.faces = slider("Die faces", game.faces, 1, max(20, game.faces))
        self.overshoot = menu("Overshoot", OVERSHOOTS)
        self.new_jump = field("New jump", "like 3->6", 200)
        self.old_jump = menu("Jumps", [])
        self.add = button("Add", self._add)
        self.remove = button("Remove", self._remove)
        self.reset = button("Reset", self._reset)
        self.message = Message()
        rows = [row(self.faces, self.overshoot, self.reset)]
        if jumps:
            self.add.layout.margin = "2px 20px 2px 2px"
            rows.append(row(self.new_jump, self.add, self.old_jump, self.remove))
        self.rules = w.Label()  # for house rules, which have no controls here
        reveal(bool(game.house_rules), self.rules)
        super().__init__([*rows, self.rules, self.message], value=game)
        self.show(game)
        self.faces.observe(lambda new: self.change(die=new["new"]), "value")
        self.overshoot.observe(lambda new: self.change(overshoot=new["new"]), "value")
        self.new_jump.observe(lambda _: self._add(), "value")

    def show(self, game: Game) -> None:
        """Make `game` the value, and set every control to match it."""
        self._busy = True  # setting a control must not count as the reader moving it
        try:
            self.faces.max = max(self.faces.max, game.faces)
            self.faces.value, self.overshoot.value = game.faces, game.overshoot
            options = tuple((f"{a}→{b}", a) for a, b in game.board.jumps.items())
            if options != self.old_jump.options:
                self.old_jump.options = options
                self.old_jump.index = 0 if options else None
            self.rules.value = f"Rules: {game.rules}."
            self.remove.disabled = not options
        finally:
            self._busy = False
        self.value = game

    def change(self, **changes: Any) -> None:
        """Replace the board, the die or a rule. If the game refuses, the controls go back."""
        if not self._busy:
            with self.message.explaining():
                self.value = replace(self.value, **changes)
            self.show(self.value)

    def _add(self) -> None:
        """Add what is typed. Going to the button leaves the box, which may have done it already."""
        with self.message.explaining():
            board, jumps = self.value.board, parse_jumps(self.new_jump.value)
            for source, target in jumps.items():
                board = board.with_jump(source, target)
            if jumps:
                self.change(board=board)
                self.new_jump.value, self.old_jump.value = "", source

    def _remove(self) -> None:
        if self.old_jump.value is not None:
            self.change(board=self.value.board.without_jump(self.old_jump.value))

    def _reset(self) -> None:
        self.message.say()
        self.show(self._original)
