"""Guards against rounding, for the questions that involve a distribution's whole endless tail.

Each walks through the rounds until the rest cannot matter. Where floats are too close to call, it
asks again in fractions.
"""

import math
from fractions import Fraction

import numpy as np

from .rounds import Rounds
from .transitions import Number

CLOSE = 1e-9  # floats nearer than this, relatively, are compared again in fractions
NEGLIGIBLE = 1e-13


def keeps_its_digits(difference: Number, term: Number) -> bool:
    """Whether a subtraction in floats has left enough of the answer."""
    return difference >= term / 1000


def mean_and_variance(rounds: Rounds) -> tuple[float, float]:
    """Both, added up from the chance of each length."""
    if not (sure := [journey for journey in rounds.journeys if not journey.traps]):
        return math.inf, math.inf
    slowest = min(max(journey.turns_left.values(), default=0) for journey in set(sure))
    chances, best, second = [], 0.0, 0.0
    for n, now in enumerate(rounds.walk(to_the_end=True)):
        chances.append(sum(now.wins))
        second, best = sorted([second, best, chances[-1]])[1:]
        # The variance is at least half the second-greatest chance. The tail adds at most this.
        if now.going * 2 * (n + slowest) ** 2 <= NEGLIGIBLE * second:
            break
    lengths = np.arange(len(chances))
    offsets = lengths - np.argmax(chances)
    return float(lengths @ chances), float(offsets**2 @ chances - (offsets @ chances) ** 2)


def mode(rounds: Rounds) -> int:
    """The first length of greatest probability."""
    margin = 0 if rounds.journeys[0].exact else CLOSE
    chances, best = [], 0
    for now in rounds.walk():
        chances.append(sum(now.wins))
        best = max(best, chances[-1])
        if best and now.ceiling <= best * (1 + margin):
            break
    rivals = sum(chance >= best * (1 - margin) for chance in [*chances, now.ceiling])
    return mode(rounds.exactly) if margin and rivals > 1 else chances.index(best)


def quantile(level: Fraction, rounds: Rounds) -> float:
    """The first round by which the chance of having ended is `level` or more."""
    sure = [journey for journey in rounds.journeys if not journey.traps]
    ending = 1 if sure else _chance_of_ending(rounds)
    if not sure and math.isclose(ending, level, rel_tol=CLOSE):
        ending = _chance_of_ending(rounds.exactly)
    if level > ending:
        return math.inf
    if level == ending:  # which takes the longest game that can end
        return min(j.longest for j in sure) if sure else max(j.longest for j in rounds.journeys)
    for n, now in enumerate(rounds.walk()):
        # Compare in the nearer tail, where floats have the most digits to spare.
        more, less = (now.over, level) if level <= 0.5 else (1 - level, now.going)
        near = math.isclose(more, less, rel_tol=CLOSE)
        if (rounds.exactly[n].over >= level) if near else (more >= less):
            return n
        if (now.over + now.ceiling * (rounds.horizon - n)) * (1 + CLOSE) < level:
            break
    raise rounds.too_long()


def _chance_of_ending(rounds: Rounds) -> Number:
    chance: Number = 0
    for journey in rounds.journeys:
        chance += (1 - chance) * journey.chance
    return chance
