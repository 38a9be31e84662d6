"""The widget for house rules."""

from dataclasses import replace

from ..pictures.live import explore_view
from ..pictures.svg import Picture
from ..rules.game import HOUSE_RULES, OVERSHOOTS, Game, legal_game
from .controls import menu, row
from .panel import Panel


def house_rules(game: Game) -> Panel:
    """Switch the house rules on and off, and compare each game with the one that has none."""
    plain = replace(legal_game(game), **HOUSE_RULES)  # type: ignore[arg-type]

    def rolls(none: str, own: tuple[int, ...]) -> dict[str, tuple[int, ...]]:
        choices = [(game.faces,), (1, game.faces), (1,), own]
        return {none: ()} | {" or ".join(map(str, each)): each for each in choices if each}

    thirds = {"are fine": "", "restart": "restart", "cancel the turn": "cancel"}
    menus = {
        "again": menu("Roll again on", rolls("nothing", game.again)),
        "three_in_a_row": menu("Three in a row", thirds),
        "enter": menu("Enter on", rolls("any roll", game.enter)),
        "dice": menu("Dice", sorted({1, 2, 3, game.dice})),
        "overshoot": menu("Overshoot", OVERSHOOTS),
    }
    for name, control in menus.items():
        control.value = getattr(game, name) or control.value  # a menu takes None for no choice

    def draw() -> Picture:
        rules = {name: control.value for name, control in menus.items()}
        menus["three_in_a_row"].disabled = not rules["again"]
        rules["three_in_a_row"] = rules["again"] and rules["three_in_a_row"] or None
        return explore_view(replace(game, **rules), plain, "the plain game")

    return Panel("change the house rules", [row(*menus.values())], draw).watch(*menus.values())
