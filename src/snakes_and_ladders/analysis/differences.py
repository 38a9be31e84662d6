"""Differences between the turns left on two squares, right even when they are tiny or zero."""

from typing import Any

import numpy as np

from .._engine.accurate import over_one_denominator
from .._engine.linear import MOST_EXACT_STATES, solve
from ..game import Game
from ..numbers import Floats
from ..solver import Chain

MOST_BITS = 1200  # a difference that is smaller still is zero to a float


def turn_differences(game: Game, squares: list[int], N: Floats) -> Floats:
    """`differences[a, b]` is t[b] - t[a], where N is the fundamental matrix over `squares`."""
    turns, unit = _precise_turns(game, squares, N)
    order = np.argsort(turns)
    gaps = (np.diff(turns[order], prepend=0) / unit).astype(float)
    # In sorted order every difference is a sum of gaps between neighbours, so nothing cancels.
    rises = np.triu(np.tile(gaps, (len(gaps), 1)), 1).cumsum(axis=1)
    rank = np.argsort(order)
    differences: Floats = (rises - rises.T)[np.ix_(rank, rank)]
    return differences


def _precise_turns(game: Game, squares: list[int], N: Floats) -> tuple[Any, int]:
    """The turns left, in units small enough to tell any two squares apart if they differ.

    Like long division: guess some digits with floats, find the remainder exactly, and repeat.
    """
    turns = np.zeros(game.board.last + 1, dtype=object)
    slowest = int(N.sum(axis=1).max()) + 1
    step = 44 - slowest.bit_length()  # the bits that one guess can be trusted for
    if step < 3:
        if len(squares) > MOST_EXACT_STATES:
            raise ValueError(
                f"Games on this board last about {slowest:.0e} turns, too many to price its jumps "
                "in floats. Compare one jump at a time, with Chain(game, exact=True)."
            )
        exact = solve(Chain(game), dict.fromkeys(squares, 1), exact=True)
        turns[squares] = [exact[square] for square in squares]
        return turns, 1

    weights, total = over_one_denominator(game.chances)
    moves, guess = game.moves[squares], turns.copy()
    remainder = np.full(len(squares), total, dtype=object)
    unit = 1
    # The turns are fractions with one denominator, of at most total ** len(squares). So by this
    # many bits, two squares that still look alike are exactly equal.
    enough = min(MOST_BITS, (total ** len(squares) * slowest).bit_length() + 64)
    while unit.bit_length() < enough:
        digits = N @ (remainder / total).astype(float) * 2**step
        guess[squares] = [round(x) for x in digits.tolist()]
        remainder = (remainder << step) - total * guess[squares] + guess[moves] @ weights
        turns, unit = (turns << step) + guess, unit << step
        if np.diff(np.sort(turns[squares]), prepend=0).min() > slowest << 45:
            break
    order = np.argsort(turns)
    gaps = np.diff(turns[order], prepend=0)
    turns[order] = np.where(gaps > slowest << 22, gaps, 0).cumsum()  # a smaller gap is rounding
    return turns, unit
