"""Exact values for a race of two on the classic board, which the notebooks quote and do not derive.

Each follows one piece turn by turn, weighted by the chance that the other has not yet won.
"""

import numpy as np

import snakes_and_ladders as sl
from support.examples import CLASSIC

ALONE = sl.Chain(CLASSIC).game_length()
NEEDS = np.array([ALONE.survival(n - 1) for n in range(1200)])  # P(at least n turns)


def landings_on(square, once=False):
    """The chance that one piece lands on a ladder's foot on turn 0, 1, 2, …."""
    P, where, chances = np.asarray(sl.Chain(CLASSIC).matrix), np.identity(101)[0], [0]
    for _ in range(599):
        chances.append(where[square - 6 : square].sum() / 6)
        where = where @ P
        where[CLASSIC.board.jumps[square]] -= chances[-1] * once
    return np.array(chances)


def win_after_climbing(foot, once):
    """The first player's chance after each climb of a ladder, or `once` in a game that has one."""
    from_top = sl.Chain(CLASSIC).game_length(start=CLASSIC.board.jumps[foot])
    wins = np.correlate(NEEDS, [from_top.pmf(m) for m in range(600)])[:600]
    climbs = landings_on(foot, once)
    return climbs @ wins / (climbs @ NEEDS[:600])


def won_by_ladder(foot):
    """The chance that either player wins by a ladder that ends on the last square."""
    return landings_on(foot) @ (NEEDS[:600] + NEEDS[1:601])
