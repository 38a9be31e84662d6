"""The controls that several widgets share: their arrangement, Undo and Play, and a game's rules.

Each control shows part of a panel's state, and changes it. Their sizes are in stage.css.
"""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from statistics import mode
from typing import Any

import ipywidgets as w

from ..display import short_repr
from ..game import OVERSHOOTS, RULES, Game
from ..inputs import parse_die
from ..numbers import parse_number
from ..refusal import Refusal
from .panel import WANTED, Panel

THIRD_OPTIONS = {"are fine": "", "restart": "restart", "cancel the turn": "cancel"}


# Arranging controls


def row(*controls: w.Widget) -> w.HBox:
    """Controls side by side, wrapping on a narrow screen."""
    return w.HBox(controls)


def reveal(wanted: bool, *controls: w.Widget) -> None:
    """Show or hide some controls."""
    for control in controls:
        # None would mean the same as "", but Python in a browser does not send it to the page.
        control.layout.display = "" if wanted else "none"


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
    return row(*buttons.values()), w.VBox(list(boxes.values())).add_class("sl-folds")


def field(label: str, example: str) -> w.Text:
    """A box that reports what was typed when Enter is pressed or the box is left."""
    return w.Text(description=label, placeholder=example, continuous_update=False)


# Undo and Play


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
        # Each copy of the widget on the page sends a tick. Only the first has the latest count.
        if stage.running and count == stage.note["count"]:
            stage.running = advance()

    control = panel.button("Play", toggle)
    control.add_class("sl-steady")
    stage.observe(
        lambda now: setattr(control, "description", "Pause" if now.new else "Play"), "running"
    )
    return control


# The rules of the game


def faces(panel: Panel) -> w.IntSlider:
    """Make a slider for the number of faces. On a biased die, new ones get the commonest weight."""

    def resize(count: int) -> None:
        weights = _wanted(panel)["weights"]
        die = [*weights, *[mode(weights)] * count][:count] if weights else count
        change_rules(panel, gesture="faces", faces=count, die=die)

    control = w.IntSlider(1, min=1, max=20, description="Die faces")
    panel.follow(lambda: setattr(control, "max", max(control.max, panel.game.faces)))
    return panel.bind(control, lambda: panel.game.faces, resize)


def weights(panel: Panel) -> w.Text:
    """Make a box for the weight of each face. If the box is empty, the die is fair."""

    def weigh(text: str) -> None:
        text = text.strip("[](), ")
        # In "0,5 1,5" the commas may be decimal points. So if the text has any spaces, only a
        # comma beside a space separates two weights.
        words = re.sub(r", | ," if len(text.split()) > 1 else ",", " ", text).split()
        for word in words:
            if parse_number(word) is None:
                raise Refusal(f"{short_repr(word)} is not a weight. Write weights like 1 0.5 1/3.")
        die = parse_die(words) if words else ()
        change_rules(panel, weights=die, die=die or _wanted(panel)["faces"])

    def read() -> str:
        return "" if isinstance(die := panel.game.die, int) else " ".join(map(str, die))

    return panel.bind(field("Die weights", "like 1 1 1 1 1 3"), read, weigh)


def overshoot(panel: Panel) -> w.Dropdown:
    """The overshoot rule."""
    return _rule(panel, w.Dropdown(options=OVERSHOOTS, description="Overshoot"), "overshoot")


def house_menus(panel: Panel) -> list[w.Dropdown]:
    """A menu for each house rule."""
    again, enter = w.Dropdown(description="Roll again on"), w.Dropdown(description="Enter on")
    third = w.Dropdown(options=THIRD_OPTIONS, description="Three in a row")
    dice = w.Dropdown(description="Dice")

    # A rule that came with a game stays on offer, so that the reader can go back to it.
    unusual: dict[tuple[int, ...], None] = {}

    def offer() -> None:
        game = panel.game
        low, high = game.dice, game.dice * game.faces
        usual = [(), (high,), tuple(sorted({low, high})), (low,)]
        unusual.update({own: None for own in (game.again, game.enter) if own not in usual})
        rules = usual + [rolls for rolls in unusual if low <= rolls[0] and rolls[-1] <= high]
        for control, none in (again, "nothing"), (enter, "any roll"):
            control.options = tuple({" or ".join(map(str, r)) or none: r for r in rules}.items())
        dice.options = tuple(sorted({1, 2, 3, game.dice, *dice.options}))
        third.disabled = not game.again

    panel.follow(offer)
    menus = {"again": again, "three_in_a_row": third, "enter": enter, "dice": dice}
    return [_rule(panel, control, name) for name, control in menus.items()]


def _rule(panel: Panel, control: w.Dropdown, name: str) -> w.Dropdown:
    """Connect a menu to a rule. To a menu, None means no choice, so "" stands in for None."""

    def read() -> Any:
        return "" if (value := getattr(panel.game, name)) is None else value

    def write(value: Any) -> None:
        change_rules(panel, **{name: None if value == "" else value})

    return panel.bind(control, read, write)


# Keeping what the reader set


def change_rules(panel: Panel, *, gesture: object = None, **changes: Any) -> None:
    """Change some rules, and fit the others to them.

    Fitting can lose something, as when "1 or 6" meets a die with one face. So the state keeps the
    rules that the reader *wanted*, and the game is fitted from those each time.
    """
    wanted = _wanted(panel) | _open_ended(panel.game, changes)
    panel.change(gesture=gesture, game=_fitted(panel.game, wanted), **{WANTED: wanted})


def _wanted(panel: Panel) -> dict[str, Any]:
    """The rules as the reader set them, or the game's own if it has been replaced since."""
    game, wanted = panel.game, panel.state.get(WANTED)
    if wanted and _fitted(game, wanted) == game:
        return dict(wanted)
    die = {"faces": game.faces, "weights": () if isinstance(game.die, int) else game.die}
    return die | _open_ended(game, {name: getattr(game, name) for name in RULES})


def _open_ended(game: Game, rules: dict[str, Any]) -> dict[str, Any]:
    """Write the lowest roll as 0 and the highest as infinity.

    `_fitted` turns these into the lowest and highest rolls of whatever dice are chosen later.
    """
    ends = {game.dice: 0, game.dice * game.faces: math.inf}
    about_rolls = rules.keys() & {"again", "enter"}
    return rules | {name: [ends.get(roll, roll) for roll in rules[name]] for name in about_rolls}


def _fitted(game: Game, wanted: dict[str, Any]) -> Game:
    """A game with the wanted rules, where each roll is moved to the nearest that can be made."""
    plain = Game(game.board, die=wanted["die"], dice=wanted["dice"], overshoot=wanted["overshoot"])
    low, high = plain.dice, plain.dice * plain.faces
    again, enter = ({min(max(low, r), high) for r in wanted[name]} for name in ("again", "enter"))
    if again and again.issuperset(plain.rolls):
        raise Refusal("With those rules every roll would earn another, so no turn would end.")
    third = wanted["three_in_a_row"] if again else None
    return replace(plain, again=again, enter=enter, three_in_a_row=third)
