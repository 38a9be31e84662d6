"""Guards against rounding, for the questions that involve a distribution's whole endless tail.

Each walks through the rounds until the rest cannot matter. Where floats are too close to call, it
asks again in fractions.
"""

import math
from fractions import Fraction

import numpy as np

from ..display import with_progress
from ..numbers import Number
from .questions import FirstPassage
from .rounds import Rounds

CLOSE = 1e-9  # floats nearer than this, relatively, are compared again in fractions
NEGLIGIBLE = 1e-13
QUICK = 128  # rounds


def keeps_its_digits(difference: Number, term: Number) -> bool:
    """Whether a subtraction in floats has left enough of the answer."""
    return difference >= term / 1000


def mean_and_variance(rounds: Rounds) -> tuple[float, float]:
    """Both, added up from the chance of each length."""
    if not (sure := _sure_to_end(rounds)):
        return math.inf, math.inf
    # The most rounds that can be left on average, which for a quick game needs no solving.
    if rounds[QUICK].lingering < 1 / 2:
        slowest: Number = 2 * QUICK
    else:
        slowest = min(max(passage.turns_left.values(), default=0) for passage in set(sure))
    chances, greatest = np.zeros(0), np.zeros(2)
    for block in rounds.walk(to_the_end=True):
        chances = np.append(chances, block.ends)
        greatest = np.sort(np.append(greatest, block.ends))[-2:]
        # The variance is at least half the second-greatest chance. The tail adds at most this.
        if block.going[-1] * 2 * (len(chances) + slowest) ** 2 <= NEGLIGIBLE * greatest[0]:
            break
    lengths = np.arange(len(chances))
    offsets = lengths - np.argmax(chances)
    return float(lengths @ chances), float(offsets**2 @ chances - (offsets @ chances) ** 2)


def win_chances(rounds: Rounds) -> tuple[float, ...]:
    """Each seat's chance of being the first to arrive."""
    chances = np.zeros(len(rounds.passages))
    for block in rounds.walk(to_the_end=True):
        chances += block.wins.sum(axis=0)
        if all(block.hopes[-1] <= np.maximum(NEGLIGIBLE * chances, 1e-300)):
            break
    return tuple(chances.clip(max=1).tolist())


def mode(rounds: Rounds) -> int:
    """The first length of greatest probability."""
    margin = 0 if rounds.exact else CLOSE
    chances, best = [], 0
    for block in rounds.walk():
        chances += block.ends.tolist()
        best = max(best, block.ends.max())
        if best and block.ceiling[-1] <= best * (1 + margin):
            break
    rivals = sum(chance >= best * (1 - margin) for chance in [*chances, block.ceiling[-1]])
    return mode(rounds.exactly) if margin and rivals > 1 else chances.index(best)


def quantile(level: Fraction, rounds: Rounds) -> float:
    """The first round by which the chance of having ended is `level` or more."""
    sure = _sure_to_end(rounds)
    ending = 1 if sure else _chance_of_ending(rounds)
    if not sure and math.isclose(ending, level, rel_tol=CLOSE):
        ending = _chance_of_ending(rounds.exactly)
    if level > ending:
        return math.inf
    if level == ending:  # which takes the longest game that can end
        return min(j.longest for j in sure) if sure else max(j.longest for j in rounds.passages)
    for n in with_progress(range(rounds.horizon + 1), "Followed {} turns at most"):
        now = rounds[n]
        # Compare in the nearer tail, where floats have the most digits to spare.
        more, less = (now.over, level) if level <= 0.5 else (1 - level, now.going)
        near = math.isclose(more, less, rel_tol=CLOSE)
        if (rounds.exactly[n].over >= level) if near else (more >= less):
            return n
        if (now.over + now.ceiling * (rounds.horizon - n)) * (1 + CLOSE) < level:
            break
    raise rounds.too_long()


def _sure_to_end(rounds: Rounds) -> list[FirstPassage]:
    return [passage for passage in rounds.passages if not passage.traps]


def _chance_of_ending(rounds: Rounds) -> Number:
    chance: Number = 0
    for passage in rounds.passages:
        chance += (1 - chance) * passage.chance
    return chance
