"""The views of how long a game takes."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from .._engine.length import GameLength
from .._engine.race import Race
from ..game import Game
from ..inputs import counted, listed
from ..pictures.board import seat_letter
from ..solver import Chain
from .sketches import distribution
from .view import View


@lru_cache(maxsize=16)
def race_of(game: Game, players: int) -> Race:
    """Kept with its results, because a widget compares every change with its starting game."""
    return Race(game, players=players)


def length_of(game: Game, players: int = 1) -> GameLength:
    """The distribution of a whole game's length."""
    return race_of(game, players).game_length()


def amount(value: Any) -> str:
    """A mean or a change, to three decimals while they mean anything."""
    if value == math.inf:
        return "infinite"
    return f"{value:.3f}".rstrip("0").rstrip(".") if 1e-3 <= value < 1e6 else f"{value:.3g}"


def measured(value: Any, units: str) -> str:
    """A mean or a change with its unit. For a whole number of things, there is `counted`.

    >>> measured(1.0001, "turns"), measured(2.5, "rounds"), measured(math.inf, "turns")
    ('1 turn', '2.5 rounds', 'infinite')
    """
    words = amount(value)
    return words if value == math.inf else f"{words} {units[:-1] if words == '1' else units}"


def mean_of(length: GameLength) -> str:
    """The usual headline."""
    return f"Mean: {measured(length.mean, length.unit)}"


def endless(game: Game) -> str:
    """Why a game may never end."""
    return (
        f"This game may never end: from the crossed squares ({listed(game.traps(), 6)}) "
        f"no rolls lead to {game.board.last}." + f" {game.cure}" * (game.dice > 1)
    )


def compared(game: Game, now: GameLength, before: GameLength, baseline: str) -> str:
    """How a game's mean differs from a baseline's, in words."""
    if now.mean == math.inf:
        return endless(game)
    if before.mean == math.inf:
        return f"The mean of {baseline} is infinite."
    if math.isclose(now.mean, before.mean, rel_tol=1e-11):
        return f"The same mean as {baseline}."
    gap = measured(abs(now.mean - before.mean), now.unit)
    way = "more" if now.mean > before.mean else "fewer"
    return f"{gap} {way} than {baseline} ({amount(before.mean)})."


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
        wins = listed([f"{seat_letter(s)} wins {p:.2%}" for s, p in enumerate(chances)], 6)
        stuck = f" Nobody wins the other {max(0, 1 - sum(chances)):.2%}."
        remarks.append(f"{wins}." + stuck * (length.mean == math.inf))
    return View(game, mean_of(length), remarks, [distribution(length)])


def spread_view(game: Game, turns: int) -> View:
    """Where a piece may be after some turns: a row of Tⁿ, painted on the board."""
    T, where = Chain(game).floats, np.zeros(len(game.board.squares))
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
    return View(game, f"After {counted(turns, 'turn')}", [remark], [chart], marks)
