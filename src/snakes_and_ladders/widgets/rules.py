"""The controls for a game's die and rules."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

import ipywidgets as w

from ..game import OVERSHOOTS, Game
from ..inputs import shown
from .controls import field
from .panel import Panel

THIRD_OPTIONS = {"are fine": "", "restart": "restart", "cancel the turn": "cancel"}


def with_die(game: Game, die: Any) -> Game:
    """A game with another die. A rule about the highest roll stays about the highest roll.

    >>> with_die(sl.Game(sl.Board(9), again=6, enter=[1, 6]), 4).rules
    '4-faced die, overshoot: stay, 4 rolls again, 1 or 4 to enter'
    """
    old, new = len(game.chances), game.dice * (die if isinstance(die, int) else len(die))
    again, enter = ({new if r == old else r for r in rule} for rule in (game.again, game.enter))
    return replace(game, die=die, again=sorted(again), enter=sorted(enter))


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
                raise ValueError(f"{shown(word)} is no weight. Write them like 1 0.5 1/3.")
        panel.change(game=with_die(panel.game, list(map(Fraction, words)) or panel.game.faces))

    def read() -> str:
        return "" if isinstance(die := panel.game.die, int) else " ".join(map(str, die))

    return panel.bind(field("Die weights", "like 1 1 1 1 1 3"), read, weigh)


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
