"""A game's chances as matrices of floats, indexed by square."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..basics.accurate import Floats, inverse_of_I_minus
from .game import Game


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
    T = E = chance_matrix(game, game.moves, set(game.rolls) - set(game.again))  # the turn ends
    if game.again:
        A = chance_matrix(game, game.moves, game.again)  # the turn goes on
        finishes, A[:, -1] = A[:, -1].copy(), 0
        if game.three_in_a_row:
            T, third = E + A @ (E + A @ E), A @ A.sum(axis=1) * float(game.chance_of_again)
            squares = np.arange(len(T))
            T[squares, game.board.start if game.three_in_a_row == "restart" else squares] += third
            T[:, -1] += finishes + A @ finishes
        else:
            E[:, -1] += finishes
            T = inverse_of_I_minus(A, E.sum(axis=1)) @ E  # (I + A + A² + …) E
    T[-1, -1] = 1  # the sum of the rolls' chances may be a rounding away from it
    return T
