"""A game's chances as matrices of floats, indexed by square."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..game import Game
from ..numbers import Floats
from .accurate import gth_inverse


def chance_matrix(
    game: Game, table: NDArray[np.intp], rolls: Iterable[int] | None = None
) -> Floats:
    """From `game.moves` or `game.landings`, the chance of each square from each, in one roll.

    Only the given `rolls` count, if there are any.
    """
    squares = np.arange(len(table))
    matrix = np.zeros((len(table), len(table) + 1))  # the spare column takes the wasted rolls, -1
    for roll in game.rolls if rolls is None else rolls:
        matrix[squares, table[:, roll - 1]] += float(game.chances[roll - 1])
    return matrix[:, :-1]


def turn_matrix(game: Game) -> Floats:
    """The chance of each square from each, in one whole turn."""
    E = chance_matrix(game, game.moves, set(game.rolls) - set(game.again))  # the turn ends
    T = _with_extra_rolls(game, E) if game.again else E
    T[-1, -1] = 1  # the sum of the rolls' chances may be a rounding away from it
    return T


def _with_extra_rolls(game: Game, E: Floats) -> Floats:
    A = chance_matrix(game, game.moves, game.again)  # the turn goes on
    finishes = A[:, -1].copy()  # unless the piece is home
    A[:, -1] = 0
    if not game.three_in_a_row:
        E[:, -1] += finishes
        return gth_inverse(A, E.sum(axis=1)) @ E  # (I + A + A² + …) E
    T = E + A @ (E + A @ E)  # (I + A + A²) E
    squares = np.arange(len(T))
    back = game.board.start if game.three_in_a_row == "restart" else squares
    T[squares, back] += A @ A.sum(axis=1) * float(game.chance_of_again)
    T[:, -1] += finishes + A @ finishes
    return T
