"""How much of a distribution must be worked out to answer a question about all of it.

A length can take infinitely many values. Each function here looks at longer and longer tables of
rounds, until the table's bounds show that the later rounds cannot change the answer. If two floats
are too close to compare safely, it works them out again in fractions.
"""

from fractions import Fraction

import numpy as np

from .linear import solve
from .powers import FLOAT_BLOCK, Chances
from .rounds import Rounds

CLOSE = 1e-9  # Floats whose relative difference is less than this are compared in fractions.
NEGLIGIBLE = 1e-13


def whole_pmf(rounds: Rounds) -> Chances:
    """Give Pr(L = n) for n = 0, 1, 2, …, until the rest cannot change the mean or the variance."""
    most_left = _most_rounds_left(rounds)
    for table in rounds.growing(to_the_end=True):
        # The later rounds add at most `tail` to the variance, and the variance is at least half
        # of the second-greatest probability.
        tail = table.survival[-1] * 2 * (len(table.pmf) + most_left) ** 2
        if tail <= NEGLIGIBLE * np.partition(table.pmf, -2)[-2]:
            break
    return table.pmf


def _most_rounds_left(rounds: Rounds) -> float:
    """Bound the mean number of rounds still to come, wherever the pieces are."""
    # If each block of rounds ends half of the games that are left, two blocks is a bound.
    if rounds.up_to(FLOAT_BLOCK).survival_bound[-1] < 1 / 2:
        return 2 * FLOAT_BLOCK
    sure = {seat for seat in rounds.seats if not seat.traps}
    left = [solve(seat.transitions, dict.fromkeys(seat.unknowns, 1), exact=False) for seat in sure]
    return float(min(max(turns.values(), default=0) for turns in left))


def wins_by_round(rounds: Rounds) -> Chances:
    """Give each seat's probability of winning in each round, until the rest is negligible."""
    for table in rounds.growing(to_the_end=True):
        if all(table.wins_bound[-1] <= np.maximum(NEGLIGIBLE * table.wins.sum(axis=0), 1e-300)):
            break
    return table.wins


def pmf_past_its_peak(rounds: Rounds) -> Chances:
    """Give Pr(L = n) for n = 0, 1, 2, …, until no later value can be the greatest."""
    margin = 0 if rounds.exact else CLOSE
    for table in rounds.growing():
        best = table.pmf.max()
        if best and table.pmf_bound[-1] <= best * (1 + margin):
            break
    rivals = np.sum(np.append(table.pmf, table.pmf_bound[-1]) >= best * (1 - margin))
    return pmf_past_its_peak(rounds.exactly) if margin and rivals > 1 else table.pmf


def first_round_reaching(level: Fraction, rounds: Rounds) -> int:
    """Find the first round by which the probability of having ended is `level` or more."""
    for table in rounds.growing():
        # Floats are more precise near 0 than near 1, so a high level is compared with Pr(L > n).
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
