"""The questions that involve a distribution's whole endless tail.

Each looks at longer and longer tables of rounds, until the table's bounds show that the rest cannot
matter. Where floats are too close to call, it asks again in fractions.
"""

import math
from fractions import Fraction

import numpy as np

from .linear import solve
from .rounds import FLOAT_BLOCK, Rounds

CLOSE = 1e-9  # floats nearer than this, relatively, are compared again in fractions
NEGLIGIBLE = 1e-13


def mean_and_variance(rounds: Rounds) -> tuple[float, float]:
    """Add up the mean and the variance from the chance of each length."""
    if all(seat.traps for seat in rounds.seats):
        return math.inf, math.inf
    most_left = _most_rounds_left(rounds)
    for table in rounds.growing(to_the_end=True):
        # The variance is at least half the second-greatest chance. The tail adds at most this.
        tail = table.survival[-1] * 2 * (len(table.pmf) + most_left) ** 2
        if tail <= NEGLIGIBLE * np.partition(table.pmf, -2)[-2]:
            break
    lengths = np.arange(len(table.pmf))
    offsets = lengths - table.pmf.argmax()  # measured from the mode, so that little cancels
    variance = offsets**2 @ table.pmf - (offsets @ table.pmf) ** 2
    return float(lengths @ table.pmf), float(variance)


def _most_rounds_left(rounds: Rounds) -> float:
    """Bound the mean number of rounds still to come, wherever the pieces are."""
    if rounds.up_to(FLOAT_BLOCK).survival_bound[-1] < 1 / 2:  # each block halves the games left
        return 2 * FLOAT_BLOCK
    sure = {seat for seat in rounds.seats if not seat.traps}
    left = [solve(seat.transitions, dict.fromkeys(seat.unknowns, 1), exact=False) for seat in sure]
    return float(min(max(turns.values(), default=0) for turns in left))


def win_chances(rounds: Rounds) -> tuple[float, ...]:
    """Add up each seat's chance of being the first to arrive."""
    for table in rounds.growing(to_the_end=True):
        chances = table.wins.sum(axis=0)
        if all(table.wins_bound[-1] <= np.maximum(NEGLIGIBLE * chances, 1e-300)):
            break
    return tuple(chances.clip(max=1).tolist())


def mode(rounds: Rounds) -> int:
    """Find the first length of greatest probability."""
    margin = 0 if rounds.exact else CLOSE
    for table in rounds.growing():
        best = table.pmf.max()
        if best and table.pmf_bound[-1] <= best * (1 + margin):
            break
    rivals = np.sum(np.append(table.pmf, table.pmf_bound[-1]) >= best * (1 - margin))
    return mode(rounds.exactly) if margin and rivals > 1 else int(table.pmf.argmax())


def first_round_reaching(level: Fraction, rounds: Rounds) -> int:
    """Find the first round by which the chance of having ended is `level` or more."""
    for table in rounds.growing():
        # Compare in the nearer tail, where floats have the most digits to spare.
        if level <= 0.5:
            spare, scale = table.cdf.astype(float) - float(level), float(level)
        else:
            spare, scale = float(1 - level) - table.survival.astype(float), float(1 - level)
        for n in np.flatnonzero(spare >= -CLOSE * scale).tolist():
            if spare[n] > CLOSE * scale or rounds.exactly.up_to(n).cdf[n] >= level:
                return int(n)
        most = table.cdf[-1] + table.pmf_bound[-1] * (rounds.horizon + 1 - len(table.cdf))
        if most * (1 + CLOSE) < level:
            break
    raise rounds.too_long()
