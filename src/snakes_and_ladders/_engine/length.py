"""The distribution of the length of a game, or of any wait."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from ..inputs import require_int, short_repr
from ..numbers import Number, require_fraction
from . import tails
from .questions import FirstPassage
from .rounds import Round, Rounds
from .transitions import quoted


@dataclass(frozen=True)
class GameLength:
    """How many turns a passage takes or, for several, how many rounds until the first one ends.

    >>> length = sl.Chain(sl.Game(sl.boards.MATHS_MASTERS), exact=True).game_length()
    >>> length.mean, length.cdf(2), length.quantile(0.5)
    (Fraction(6, 1), Fraction(11, 36), 4)
    """

    passages: tuple[FirstPassage, ...]

    def pmf(self, n: int) -> Number:
        """The chance that the length is exactly n."""
        return self._chance(self._round(n).ends)

    def cdf(self, n: int) -> Number:
        """The chance that the length is n or less."""
        return self._chance(self._round(n).over)

    def survival(self, n: int) -> Number:
        """The chance that the length is more than n."""
        return self._chance(self._round(n).going)

    @property
    def shortest(self) -> float:
        """The least possible length: a whole number, or infinity if the game cannot end."""
        return min(passage.shortest for passage in self.passages)

    @cached_property
    def mean(self) -> Number:
        """The expected length."""
        return self.passages[0].mean if len(self.passages) == 1 else self._summed[0]

    @cached_property
    def variance(self) -> Number:
        """The mean square, less the square of the mean."""
        [passage, *rivals] = self.passages
        if not rivals and not passage.traps:
            variance = passage.second_moment - passage.mean**2
            if passage.exact or tails.keeps_its_digits(variance, passage.mean**2):
                return variance
        return self._summed[1]

    @cached_property
    def mode(self) -> float:
        """The likeliest length, and the least of them in a tie."""
        return math.inf if self.shortest == math.inf else tails.mode(self.rounds)

    def quantile(self, q: float | Fraction) -> float:
        """The least n with cdf(n) ≥ q, or infinity if there is none. The median has q = 0.5."""
        level = require_fraction(q, "The level of a quantile")
        if level > 1:
            raise ValueError(f"The level of a quantile must be from 0 to 1, not {short_repr(q)}.")
        return tails.quantile(level, self.rounds) if level else 0

    @property
    def unit(self) -> str:
        """What the length counts: "turns" for one player, "rounds" for several."""
        return "turns" if len(self.passages) == 1 else "rounds"

    @cached_property
    def rounds(self) -> Rounds:
        """The distribution, one round at a time."""
        return Rounds(self.passages)

    @cached_property
    def _summed(self) -> tuple[float, float]:
        return tails.mean_and_variance(self.rounds)

    def _round(self, n: int) -> Round:
        if isinstance(n, int | np.integer) and n < 0:
            return Round(wins=[], ends=0, over=0, going=1, hopes=[], ceiling=1, lingering=1)
        return self.rounds[require_int(n, "A length", 0)]

    def _chance(self, value: Any) -> Number:
        return self.passages[0].number(min(value, 1))

    def __repr__(self) -> str:
        return f"<GameLength in {self.unit}, from {quoted([j.start for j in self.passages])}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return GameLength, (self.passages,)  # without the rounds, which will not pickle
