"""Whether luck could explain how far a simulated answer is from the exact one.

"So many standard errors" assumes a bell curve, and the mean of a few games has a far longer tail
than that. Chernoff's bound holds for any number of games: the chance that their mean is x or
further out is at most (E[exp(θL)] / exp(θx)) ** games, whatever θ of the right sign is tried.
"""

import math

import numpy as np

from ..._engine.questions import Journey

#: A sound simulation is refused less than once in 10,000: half of that on each side.
LOG_RAREST = math.log(1 / 20_000)


def share_could_be_luck(share: float, chance: float, games: int) -> bool:
    """For a share of games the best θ is known, and the bound is a relative entropy.

    >>> share_could_be_luck(0.265, 1 / 4, 10_000), share_could_be_luck(0.27, 1 / 4, 10_000)
    (True, False)
    """
    outcomes = [(seen, p) for seen, p in [(share, chance), (1 - share, 1 - chance)] if seen]
    if not all(p for _, p in outcomes):
        return False
    return -games * sum(seen * math.log(seen / p) for seen, p in outcomes) > LOG_RAREST


def mean_could_be_luck(mean: float, journey: Journey, variance: float, games: int) -> bool:
    """For a mean length, try values of θ around the one that a bell curve would call for."""
    if not variance or mean < journey.shortest:
        return False
    chain = journey.chain
    rows = chain.floats[chain.positions(journey.unknowns)]
    Q, arrives = rows[:, chain.positions(journey.unknowns)], rows[:, chain.positions(journey.goal)]
    usual = math.copysign(math.sqrt(-2 * LOG_RAREST / variance / games), mean - journey.mean)
    for power in sorted(range(-24, 8), key=abs):
        theta = float(np.clip(usual * 1.25**power, -20, 20))
        # By the first step, m = E[exp(θL)] solves m = exp(θ) (arrives + Q m), if it is finite.
        m = np.linalg.solve(np.identity(len(Q)) / math.exp(theta) - Q, arrives.sum(axis=1))
        if np.all((m > 0) & (m < math.inf)):
            from_start = m[journey.unknowns.index(journey.start)]
            if games * (math.log(from_start) - theta * mean) <= LOG_RAREST:
                return False
    return True
