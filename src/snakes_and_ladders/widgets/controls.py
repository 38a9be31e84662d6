"""The controls that several widgets share: their arrangement, Undo and Play, and a game's rules.

Each shows part of a panel's state, and changes it. Their sizes are in stage.css.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import ipywidgets as w

from ..display import short_repr
from ..game import OVERSHOOTS, Game
from .panel import Panel

THIRD_OPTIONS = {"are fine": "", "restart": "restart", "cancel the turn": "cancel"}


# Arranging controls


def row(*controls: w.Widget) -> w.HBox:
    """Controls side by side, wrapping on a narrow screen."""
    return w.HBox(controls)


def reveal(wanted: bool, *controls: w.Widget) -> None:
    """Show or hide some controls."""
    for control in controls:
        control.layout.display = "" if wanted else "none"  # Pyodide would not send a None


def folds(groups: dict[str, list[w.Widget]]) -> tuple[w.HBox, w.VBox]:
    """A button for each group of controls, and the place where one group at a time unfolds."""
    boxes = {name: w.VBox(group).add_class("sl-fold") for name, group in groups.items()}
    buttons = {name: w.Button() for name in groups}

    def unfold(wanted: str) -> None:
        for name, box in boxes.items():
            reveal(opening := name == wanted and box.layout.display == "none", box)
            buttons[name].description = f"{name} {'▾' if opening else '▸'}"

    for name, control in buttons.items():
        control.on_click(lambda _, name=name: unfold(name))
    unfold("")
    return row(*buttons.values()), w.VBox(list(boxes.values()))


def field(label: str, example: str) -> w.Text:
    """A box that reports what was typed when Enter is pressed or the box is left."""
    return w.Text(description=label, placeholder=example, continuous_update=False)


# Moving through time


def undoing(panel: Panel) -> w.HBox:
    """Undo, Redo and Reset."""
    undo = panel.button("Undo", lambda: panel.step(-1))
    redo = panel.button("Redo", lambda: panel.step(+1))

    def enable() -> None:
        undo.disabled, redo.disabled = (not panel.history.can_step(way) for way in (-1, +1))

    panel.follow(enable)
    return row(undo, redo, panel.button("Reset", panel.reset))


def play_button(panel: Panel, begin: Callable[[], None], advance: Callable[[], bool]) -> w.Button:
    """Play and Pause. Each tick calls `advance`, which says whether there is more to come."""
    stage = panel.stage

    def toggle() -> None:
        stage.running = not stage.running
        if stage.running:
            stage.actions["tick"] = tick
            begin()

    def tick(count: int) -> None:
        if stage.running and count == stage.note["count"]:  # each copy on the page sends its own
            stage.running = advance()

    control = panel.button("Play", toggle)
    control.add_class("sl-steady")
    stage.observe(
        lambda now: setattr(control, "description", "Pause" if now.new else "Play"), "running"
    )
    return control


# The rules of the game


def faces(panel: Panel) -> w.IntSlider:
    """The number of faces on a fair die."""
    control = w.IntSlider(1, min=1, max=20, description="Die faces")
    panel.follow(lambda: setattr(control, "max", max(control.max, panel.game.faces)))
    return panel.bind(
        control,
        lambda: panel.game.faces,
        lambda new: panel.change(gesture="faces", game=with_die(panel.game, new)),
    )


def weights(panel: Panel) -> w.Text:
    """A weight for each face."""

    def weigh(text: str) -> None:
        words = text.strip("[]() ").replace(",", " ").split()
        for word in words:
            if not re.fullmatch(r"\d{0,9}\.?\d{1,9}|\d{1,9}/[1-9]\d{0,8}", word):
                raise ValueError(f"{short_repr(word)} is no weight. Write them like 1 0.5 1/3.")
        panel.change(game=with_die(panel.game, list(map(Fraction, words)) or panel.game.faces))

    def read() -> str:
        return "" if isinstance(die := panel.game.die, int) else " ".join(map(str, die))

    return panel.bind(field("Die weights", "like 1 1 1 1 1 3"), read, weigh)


def with_die(game: Game, die: Any) -> Game:
    """A game with another die. A rule about the highest roll stays about the highest roll.

    >>> with_die(sl.Game(sl.Board(9), again=6, enter=[1, 6]), 4).rules
    '4-faced die, overshoot: stay, 4 rolls again, 1 or 4 to enter'
    """
    old, new = len(game.chances), game.dice * (die if isinstance(die, int) else len(die))
    again, enter = ({new if r == old else r for r in rule} for rule in (game.again, game.enter))
    return replace(game, die=die, again=sorted(again), enter=sorted(enter))


def overshoot(panel: Panel) -> w.Dropdown:
    """The overshoot rule."""
    return _rule(panel, w.Dropdown(options=OVERSHOOTS, description="Overshoot"), "overshoot")


def house_menus(panel: Panel) -> list[w.Dropdown]:
    """A menu for each house rule."""
    again, enter = w.Dropdown(description="Roll again on"), w.Dropdown(description="Enter on")
    third = w.Dropdown(options=THIRD_OPTIONS, description="Three in a row")
    dice = w.Dropdown(description="Dice")

    def offer() -> None:
        game = panel.game
        low, high = game.dice, len(game.chances)
        for control, none, own in (again, "nothing", game.again), (enter, "any roll", game.enter):
            rolls = [tuple(sorted({*each})) for each in ([high], [low, high], [low], own) if each]
            control.options = ((none, ()), *{(" or ".join(map(str, r))): r for r in rolls}.items())
        dice.options, third.disabled = tuple(sorted({1, 2, 3, game.dice})), not game.again

    panel.follow(offer)
    menus = {"again": again, "three_in_a_row": third, "enter": enter, "dice": dice}
    return [_rule(panel, control, name) for name, control in menus.items()]


def _rule(panel: Panel, control: w.Dropdown, name: str) -> w.Dropdown:
    """Wire a menu to a rule. A menu takes None for no choice, so "" stands in for that."""

    def read() -> Any:
        return "" if (value := getattr(panel.game, name)) is None else value

    def write(value: Any) -> None:
        rules: dict[str, Any] = {name: None if value == "" else value}
        if name == "again" and not value:
            rules["three_in_a_row"] = None
        panel.change(game=replace(panel.game, **rules))

    return panel.bind(control, read, write)
