"""The widgets that show one player's game."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ipywidgets as w
import numpy as np

from ..display import comma_list, pluralise
from ..game import HOUSE_RULES, Game, require_game
from ..pictures.board import seat_letter
from ..pictures.inputs import worth_drawing
from ..solver import Chain
from .controls import faces, house_menus, overshoot, play_button, row, slider, undoing
from .dragging import Dragging, typed_jump
from .panel import Panel
from .view import (
    View,
    amount,
    compared,
    distribution,
    effects_of,
    endless,
    ladder_grid,
    length_of,
    mean_of,
    measured,
    race_of,
)


def explore(game: Game) -> Panel:
    """Drag jumps, change the die and the overshoot rule, and watch the length of the game."""
    name = "change the die, the overshoot rule and the jumps"
    return _editable(name, partial(explore_view, original=game), game)


def every_ladder(game: Game) -> Panel:
    """For a small board: what each possible ladder does, as the die, rule and jumps change."""
    return _editable("try every ladder with other dice and rules", ladder_table_view, game)


def _editable(name: str, draw: Callable[..., View], game: Game) -> Panel:
    panel = Panel(name, draw, game=require_game(game))
    Dragging(panel)
    return panel.arrange(row(faces(panel), overshoot(panel), typed_jump(panel), undoing(panel)))


def house_rules(game: Game) -> Panel:
    """Switch the house rules on and off, and compare each game with the one that has none."""

    def draw(game: Game) -> View:
        plain = replace(game, overshoot=first.overshoot, **HOUSE_RULES)  # type: ignore[arg-type]
        return explore_view(game, plain, "the plain game")

    first = require_game(game)
    panel = Panel("change the house rules", draw, game=game)
    Dragging(panel)
    return panel.arrange(row(*house_menus(panel), overshoot(panel), undoing(panel)))


def spread(game: Game) -> Panel:
    """Watch the probability spread over the board, turn by turn."""
    panel = Panel("choose the number of turns", spread_view, game=require_game(game), turns=1)
    return panel.arrange(spreading(panel, worth_drawing(length_of(game))))


def spreading(panel: Panel, most: int) -> w.HBox:
    """The number of turns played, and a button that makes it count up by itself."""

    def begin() -> None:
        panel.change(gesture="turns", turns=panel.state["turns"] % most)

    def advance() -> bool:
        panel.change(gesture="turns", turns=min(most, panel.state["turns"] + 1))
        return bool(panel.state["turns"] < most)

    return row(play_button(panel, begin, advance), slider(panel, "Turns played", "turns", 0, most))


MOST_TABULATED = 13  # squares


def ladder_table_view(game: Game) -> View:
    """A small board beside the effect of every ladder that could be added to it."""
    if len(game.board.squares) > MOST_TABULATED:
        raise ValueError(
            f"The table of ladders fits {MOST_TABULATED} squares, and this board has "
            f"{len(game.board.squares)}. Use pictures.jump_map or widgets.one_more_jump."
        )
    mean = mean_of(length_of(game))
    if game.traps():
        return View(game, mean, [endless(game)])
    ladders = {(a, b): change for (a, b), change in effects_of(game, 1).items() if b > a}
    signs = [np.sign(change) for change in ladders.values()]
    remark = (
        f"Of {len(ladders)} ladders that could be added, {signs.count(-1)} would lower the mean, "
        f"{signs.count(0)} would leave it and {signs.count(1)} would raise it."
    )
    return View(game, mean, [remark], [ladder_grid(ladders)])


def explore_view(game: Game, original: Game, name: str = "the starting game") -> View:
    """A game, compared with the one that the widget started from."""
    now, before = length_of(game), length_of(original)
    remark, chart = compared(game, now, before, name), distribution(now, before, name)
    return View(game, mean_of(now), [remark], [chart])


def length_view(game: Game, players: int) -> View:
    """The mean, the spread and the distribution, and who wins."""
    length = length_of(game, players)
    if length.mean == math.inf:
        remarks = [endless(game)]
    else:
        spread = amount(math.sqrt(length.variance))
        shortest = measured(length.shortest, length.unit) + ", with extra rolls" * bool(game.again)
        remarks = [f"Standard deviation {spread}. The shortest game is {shortest}."]
    if players > 1:
        chances = race_of(game, players).win_probabilities()
        wins = comma_list([f"{seat_letter(s)} wins {p:.2%}" for s, p in enumerate(chances)], 6)
        stuck = f" Nobody wins the other {max(0, 1 - sum(chances)):.2%}."
        remarks.append(f"{wins}." + stuck * (length.mean == math.inf))
    return View(game, mean_of(length), remarks, [distribution(length)])


def spread_view(game: Game, turns: int) -> View:
    """Where a piece may be after some turns: a row of Tⁿ, painted on the board."""
    T, where = Chain(game).transitions.P, np.zeros(len(game.board.squares))
    where[0] = 1
    for _ in range(turns):
        where = where @ T
    chances = dict(enumerate(where.tolist(), game.board.start))
    percents = {square: 100 * chance for square, chance in chances.items() if chance}
    likeliest = max(percents, key=lambda square: round(percents[square], 9))
    remark = (
        f"Each square shows the percentage of games in which the piece is there. "
        f"None is likelier than square {likeliest}. "
        f"{chances[game.board.last]:.1%} of games are over."
    )
    chart, marks = distribution(length_of(game), until=turns), {"values": percents, "form": ".1f"}
    return View(game, f"After {pluralise(turns, 'turn')}", [remark], [chart], marks)
