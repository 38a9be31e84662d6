"""How far from the exact value a sound simulation can be, by luck alone.

A bell curve is a poor guide to a few games, or to rare long ones. Chernoff's bound always holds:
for any θ, the probability that the average of n games is as far out as x, on θ's side of the mean,
is at most (E[exp(θX)] / exp(θx))ⁿ. An estimate fails only if some θ makes that bound very small.
"""

import math

import numpy as np

from ...markov import FirstPassage

# A sound simulation fails less than once in 10,000 runs, with half of that risk on each side.
LOG_RAREST = math.log(1 / 20_000)


def share_could_be_luck(share: float, chance: float, games: int) -> bool:
    """Say whether the bound allows a proportion of games. The best θ gives a relative entropy.

    >>> share_could_be_luck(0.265, 1 / 4, 10_000), share_could_be_luck(0.27, 1 / 4, 10_000)
    (True, False)
    """
    outcomes = [(seen, p) for seen, p in [(share, chance), (1 - share, 1 - chance)] if seen]
    if not all(p for _, p in outcomes):
        return False
    return -games * sum(seen * math.log(seen / p) for seen, p in outcomes) > LOG_RAREST


def mean_could_be_luck(mean: float, passage: FirstPassage, variance: float, games: int) -> bool:
    """Say whether the bound allows a mean length, trying each θ near a bell curve's best one."""
    if not variance or mean < passage.shortest:
        return False
    Q = passage.transitions.part(passage.unknowns, passage.unknowns)
    R = passage.transitions.part(passage.unknowns, passage.target)
    arrived = dict.fromkeys(passage.target, 1)
    usual = math.copysign(math.sqrt(-2 * LOG_RAREST / variance / games), mean - passage.mean)
    for power in sorted(range(-24, 8), key=abs):
        theta = float(np.clip(usual * 1.25**power, -20, 20))
        # By the first step, m = E[exp(θL)] solves m = exp(θ) (R1 + Qm), if it is finite.
        m = np.linalg.solve(np.identity(len(Q)) / math.exp(theta) - Q, R.sum(axis=1))
        if np.all((m > 0) & (m < math.inf)):
            from_start = passage.average(dict(zip(passage.unknowns, m, strict=True)) | arrived)
            if games * (math.log(from_start) - theta * mean) <= LOG_RAREST:
                return False
    return True
