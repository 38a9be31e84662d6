"""Where a whole turn leads, and with what chances."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from .game import Game


def turn_from(game: Game, square: int) -> dict[int, Fraction]:
    """The chance of each square where a turn that begins on `square` can end.

    >>> turn_from(sl.Game(sl.boards.HOMEWORK, die=4), 7)
    {4: Fraction(1, 4), 7: Fraction(1, 2), 9: Fraction(1, 4)}
    """
    ends: dict[int, Fraction] = defaultdict(Fraction)
    for roll in game.rolls:
        ends[game.moves.item(square, roll - 1)] += game.chances[roll - 1]
    return dict(sorted(ends.items()))


def chance_matrix(game: Game, table: NDArray[np.intp]) -> NDArray[np.float64]:
    """From `game.moves` or `game.landings`, the chance of each square from each, in floats."""
    squares = np.arange(len(table))
    matrix = np.zeros((len(table), len(table) + 1))  # the spare column takes the wasted rolls, -1
    for targets, chance in zip(table.T, game.chances, strict=True):
        matrix[squares, targets] += float(chance)
    return matrix[:, :-1]


def warn_if_nobody_rests(game: Game, squares: Iterable[int], start: int) -> None:
    """Asking for a visit to the start of a jump nearly always means asking for a landing."""
    for square in squares:
        if square in game.board.jumps and square not in game.graph.reachable(
            [start, game.board.start]
        ):
            warnings.warn(
                f"No piece rests on {square}, because it jumps on to {game.board.jumps[square]} "
                f"in the same turn. For the jump itself, ask Chain(game) for "
                f"landing_probability({square}) or expected_landings({square}).",
                stacklevel=3,
            )
