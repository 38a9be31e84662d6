"""The widgets that show how long a game takes, and how its probability spreads over the board."""

import math
from dataclasses import replace
from functools import partial

import ipywidgets as w

from ..boards import CLASSIC
from ..display import comma_list, pluralise
from ..game import HOUSE_RULES, Game, require_game
from ..pictures.board import seat_letter
from ..pictures.inputs import worth_drawing
from ..solver import Chain
from .controls import house_menus, overshoot, play_button, row, undoing
from .dragging import Dragging, editable
from .panel import Panel
from .view import (
    View,
    against,
    amount,
    comparison,
    distribution,
    endless,
    length_of,
    mean_of,
    race_of,
)


def explore(game: Game) -> Panel:
    """Drag jumps, change the die and the overshoot rule, and watch the length of the game.

    Parameters
    ----------
    game : Game
        The game to start from. Every change is compared with it.

    Returns
    -------
    Panel
        The widget: leave it on a cell's last line.
        Its `game` is the game as the reader has left it.

    Examples
    --------
    >>> sl.explore(sl.Game(sl.boards.HOMEWORK, die=4))
    <Widget: change the die, the overshoot rule and the jumps>
    """
    name = "change the die, the overshoot rule and the jumps"
    draw = partial(comparison, baseline=require_game(game), name="the starting game")
    return editable(Panel(name, draw, game=game))


def house_rules(game: Game) -> Panel:
    """Switch the house rules on and off, and compare each game with the one that has none.

    Parameters
    ----------
    game : Game
        The game to start from, with any house rules.

    Returns
    -------
    Panel
        The widget: leave it on a cell's last line.
        Its `game` is the game as the reader has left it.

    Examples
    --------
    >>> sl.widgets.house_rules(sl.Game(sl.boards.CLASSIC, again=6))
    <Widget: change the house rules>
    """

    def draw(game: Game) -> View:
        plain = replace(game, overshoot=first.overshoot, **HOUSE_RULES)  # type: ignore[arg-type]
        return comparison(game, plain, "the plain game")

    first = require_game(game)
    panel = Panel("change the house rules", draw, game=game)
    Dragging(panel)
    return panel.arrange(row(*house_menus(panel), overshoot(panel), undoing(panel)))


def length_view(game: Game, players: int, first: Game) -> View:
    """Show a game's length and who wins, and compare its mean with that of the `first` game."""
    length = length_of(game, players)
    if length.mean == math.inf:
        remarks = [endless(game)]
    else:
        spread = amount(math.sqrt(length.variance))
        shortest = amount(length.shortest, length.unit)
        if game.again:
            shortest += ", with extra rolls"
        remarks = [f"Standard deviation {spread}. The shortest game is {shortest}."]
        if game != first:
            name = "the classic game" if first == Game(CLASSIC) else "the starting game"
            remarks.insert(0, against(length, length_of(first, players), name))
    if players > 1:
        chances = race_of(game, players).win_probabilities()
        wins = comma_list([f"{seat_letter(s)} wins {p:.2%}" for s, p in enumerate(chances)], 6)
        if length.mean == math.inf:
            wins += f". Nobody wins the other {max(0, 1 - sum(chances)):.2%}"
        remarks.append(f"{wins}.")
    return View(game, mean_of(length), remarks, [distribution(length)])


def spread(game: Game) -> Panel:
    """Watch the probability spread over the board, turn by turn.

    Parameters
    ----------
    game : Game
        One piece plays it, from the start.

    Returns
    -------
    Panel
        The widget: leave it on a cell's last line.

    Examples
    --------
    >>> sl.widgets.spread(sl.Game(sl.boards.HOMEWORK, die=4))
    <Widget: choose the number of turns>
    """
    panel = Panel("choose the number of turns", spread_view, game=require_game(game), turns=1)
    return panel.arrange(spreading(panel, worth_drawing(length_of(game))))


def spreading(panel: Panel, most: int) -> w.HBox:
    """Make a slider for the number of turns played, and a button that moves it up by itself."""

    def begin() -> None:
        panel.change(gesture="turns", turns=panel.state["turns"] % most)

    def advance() -> bool:
        panel.change(gesture="turns", turns=min(most, panel.state["turns"] + 1))
        return bool(panel.state["turns"] < most)

    return row(play_button(panel, begin, advance), panel.slider("Turns played", "turns", 0, most))


def spread_view(game: Game, turns: int) -> View:
    """Where a piece may be after some turns: a row of Pⁿ, painted on the board."""
    chances = Chain(game).distribution(turns)
    percents = {square: 100 * chance for square, chance in chances.items() if chance}
    most = max(percents.values())
    likeliest = [square for square in percents if math.isclose(percents[square], most)]
    over = chances[game.board.last]
    remark = (
        f"Each square shows the percentage of games in which the piece is there. "
        f"Likeliest: {comma_list(likeliest, 6)}. "
    )
    remark += (
        f"The dark bars are the {over:.1%} of games that are over."
        if over
        else "No game is over yet."
    )
    chart, marks = distribution(length_of(game), until=turns), {"values": percents, "form": ".1f"}
    return View(game, f"After {pluralise(turns, 'turn')}", [remark], [chart], marks)
