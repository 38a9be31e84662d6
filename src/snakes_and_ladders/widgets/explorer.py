"""The widgets that show one player's game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ipywidgets as w

from ..game import HOUSE_RULES, Game, legal_game
from ..pictures.inputs import worth_drawing
from .controls import play_button, row, slider, undoing
from .dragging import Dragging, typed_jump
from .jump_views import ladder_table_view
from .live import explore_view, length_of, spread_view
from .panel import Panel
from .rules import faces, house_menus, overshoot
from .view import View


def explore(game: Game) -> Panel:
    """Drag jumps, change the die and the overshoot rule, and watch the length of the game."""
    name = "change the die, the overshoot rule and the jumps"
    return _editable(name, partial(explore_view, original=game), game)


def every_ladder(game: Game) -> Panel:
    """For a small board: what each possible ladder does, as the die, rule and jumps change."""
    return _editable("try every ladder with other dice and rules", ladder_table_view, game)


def _editable(name: str, draw: Callable[..., View], game: Game) -> Panel:
    panel = Panel(name, draw, game=legal_game(game))
    Dragging(panel)
    return panel.arrange(row(faces(panel), overshoot(panel), typed_jump(panel), undoing(panel)))


def house_rules(game: Game) -> Panel:
    """Switch the house rules on and off, and compare each game with the one that has none."""

    def draw(game: Game) -> View:
        plain = replace(game, overshoot=first.overshoot, **HOUSE_RULES)  # type: ignore[arg-type]
        return explore_view(game, plain, "the plain game")

    first = legal_game(game)
    panel = Panel("change the house rules", draw, game=game)
    Dragging(panel)
    return panel.arrange(row(*house_menus(panel), overshoot(panel), undoing(panel)))


def spread(game: Game) -> Panel:
    """Watch the probability spread over the board, turn by turn."""
    panel = Panel("choose the number of turns", spread_view, game=legal_game(game), turns=1)
    return panel.arrange(spreading(panel, worth_drawing(length_of(game))))


def spreading(panel: Panel, most: int) -> w.HBox:
    """The number of turns played, and a button that makes it count up by itself."""

    def begin() -> None:
        panel.change(gesture="turns", turns=panel.state["turns"] % most)

    def advance() -> bool:
        panel.change(gesture="turns", turns=min(most, panel.state["turns"] + 1))
        return bool(panel.state["turns"] < most)

    return row(play_button(panel, begin, advance), slider(panel, "Turns played", "turns", 0, most))
