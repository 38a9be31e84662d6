"""The distribution of the length of a game."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from ..rules.inputs import fraction, shown, whole
from .chain import Chain, Number
from .rounds import Round, horizon, rounds

CLOSE = 1e-9  # floats nearer than this, relatively, are compared again in fractions
NEGLIGIBLE = 1e-13


@dataclass(frozen=True)
class GameLength:
    """How many turns a game lasts or, with several players, how many rounds.

    >>> length = sl.Chain(sl.Game(sl.boards.MATHS_MASTERS), exact=True).game_length()
    >>> length.mean, length.cdf(2), length.quantile(0.5)
    (Fraction(6, 1), Fraction(11, 36), 4)
    """

    _chain: Chain
    _starts: tuple[int, ...]
    _known: list[Round] = field(default_factory=list, init=False, compare=False)

    def pmf(self, n: int) -> Number:
        """The chance that the length is exactly n."""
        return self._chance(sum(self._round(n).wins))

    def cdf(self, n: int) -> Number:
        """The chance that the length is n or less."""
        return self._chance(self._round(n).over)

    def survival(self, n: int) -> Number:
        """The chance that the length is more than n."""
        return self._chance(self._round(n).going)

    @cached_property
    def shortest(self) -> float:
        """The least possible length: a whole number, or infinity if the game cannot end."""
        game = self._chain.game
        fewest = game.leading_to([game.board.last])
        return min(fewest.get(start, math.inf) for start in self._starts)

    @cached_property
    def mean(self) -> Number:
        """The expected length."""
        if len(self._starts) == 1:
            return self._chain.expected_turns(start=self._starts[0])
        return self._summed_moments[0] if self._sure else math.inf

    @cached_property
    def variance(self) -> Number:
        """The variance of the length."""
        if not self._sure:
            return math.inf
        if len(self._starts) == 1 and self.mean:
            # With L = 1 + L', conditioning on the first roll gives E[L²] = (2 E[L] - 1) + E[L'²].
            turns = self._chain._turns_from(self._starts[0])
            squared = self._chain._solve({s: 2 * left - 1 for s, left in turns.items()})
            variance: Number = squared[self._starts[0]] - self.mean**2
            # If the two terms nearly cancel, floats have lost the answer: add it up instead.
            if self._chain.exact or variance > self.mean**2 / 1000:
                return variance
        return self._summed_moments[1] if self.mean else self.mean

    @cached_property
    def mode(self) -> float:
        """The likeliest length, and the least of them in a tie."""
        if self.shortest == math.inf:
            return math.inf
        margin = 0 if self._chain.exact else CLOSE
        chances, best = [], 0
        for now in self._walk():
            chances.append(sum(now.wins))
            best = max(best, chances[-1])
            if best and now.ceiling <= best * (1 + margin):
                break
        rivals = sum(chance >= best * (1 - margin) for chance in [*chances, now.ceiling])
        return self._exactly.mode if margin and rivals > 1 else chances.index(best)

    def quantile(self, q: float | Fraction) -> float:
        """The least n with cdf(n) ≥ q, or infinity if there is none. The median has q = 0.5."""
        level = fraction(q, "The level of a quantile")
        if level > 1:
            raise ValueError(f"The level of a quantile must be from 0 to 1, not {shown(q)}.")
        ending = self._chance_of_ending
        if not self._sure and math.isclose(ending, level, rel_tol=CLOSE):
            ending = self._exactly._chance_of_ending
        if level > 0 and level >= ending:
            return self._longest if level == ending else math.inf
        for n, now in enumerate(self._walk()):
            # Compare in the nearer tail, where floats have the most digits to spare.
            more, less = (now.over, level) if level <= 0.5 else (1 - level, now.going)
            if level and math.isclose(more, less, rel_tol=CLOSE):
                if self._exactly.cdf(n) >= level:
                    return n
            elif more >= less:
                return n
            if (now.over + now.ceiling * (self._horizon - n)) * (1 + CLOSE) < level:
                break
        raise self._too_long()

    @property
    def unit(self) -> str:
        """What the length counts: "turns" for one player, "rounds" for several."""
        return "turns" if len(self._starts) == 1 else "rounds"

    def _worth_drawing(self) -> int:
        """The length by which all but a hundredth of the games that end have ended, up to 600."""
        most = min(600, self._horizon // 10)
        rest = (n for n in range(10, most) if sum(self._round(n).hopes) < 0.01 * len(self._starts))
        return next(rest, most)

    def __repr__(self) -> str:
        return f"<GameLength in {self.unit}, from {', '.join(map(str, self._starts))}>"

    @cached_property
    def _sure(self) -> list[int]:
        """The starts from which a piece is certain to finish."""
        return [start for start in set(self._starts) if not self._chain.game.traps(start)]

    @cached_property
    def _chance_of_ending(self) -> Number:
        if self._sure:
            return 1
        chance: Number = 0
        for start in self._starts:
            finishes = self._chain.visit_probability(self._chain.game.board.last, start=start)
            chance += (1 - chance) * finishes
        return chance

    @cached_property
    def _longest(self) -> float:
        """The greatest possible length of a game that ends."""
        game = self._chain.game
        hopeful = set(game.leading_to([game.board.last])) - {game.board.last}
        longest = {square: 0 for square in game.board.squares if square not in hopeful}
        # A square is settled once all that follow it are. Those that lead to a loop never are.
        while ready := [s for s in hopeful if game.next_squares[s] <= longest.keys()]:
            longest |= {s: 1 + max(longest[t] for t in game.next_squares[s]) for s in ready}
            hopeful.difference_update(ready)
        if self._sure:
            return min(longest.get(start, math.inf) for start in self._sure)
        return max(longest.get(start, math.inf) for start in self._starts)

    @cached_property
    def _summed_moments(self) -> tuple[float, float]:
        """The mean and variance from the distribution, added up until the rest cannot matter."""
        slowest = min(
            max(self._chain._turns_from(start).values(), default=0) for start in self._sure
        )
        chances, best, second = [], 0.0, 0.0
        for n, now in enumerate(self._walk(to_the_end=True)):
            chances.append(sum(now.wins))
            second, best = sorted([second, best, chances[-1]])[1:]
            # The variance is at least half the second-greatest chance. The tail adds at most this.
            if now.going * 2 * (n + slowest) ** 2 <= NEGLIGIBLE * second:
                break
        lengths = np.arange(len(chances))
        offsets = lengths - np.argmax(chances)
        return float(lengths @ chances), float(offsets**2 @ chances - (offsets @ chances) ** 2)

    @cached_property
    def _exactly(self) -> "GameLength":
        if self._chain.exact:
            return self
        return GameLength(replace(self._chain, exact=True), self._starts)

    @cached_property
    def _horizon(self) -> int:
        return horizon(self._chain.game, self._chain.exact)

    @cached_property
    def _unknown(self) -> Iterator[Round]:
        return rounds(self._chain.game, self._starts, self._chain.exact)

    def _round(self, n: int) -> Round:
        if isinstance(n, int | np.integer) and n < 0:
            return Round([0], 0, 1, [], 1)
        n = whole(n, "A length", 0)
        if n > self._horizon:
            raise self._too_long()
        try:
            while len(self._known) <= n:
                self._known.append(next(self._unknown))
        except KeyboardInterrupt:  # an interrupted generator is dead, so start afresh next time
            self._known.clear()
            del self.__dict__["_unknown"]
            raise
        return self._known[n]

    def _walk(self, *, to_the_end: bool = False) -> Iterator[Round]:
        """Every round in turn. A walk `to_the_end` gives up if games end too slowly for it."""
        for n in itertools.count():
            now = self._round(n)
            yield now
            if to_the_end and self._sure and now.ceiling * self._horizon < 10 * now.going:
                raise self._too_long()

    def _chance(self, value: Any) -> Number:
        return Fraction(value) if self._chain.exact else min(float(value), 1.0)

    def _too_long(self) -> ValueError:
        kind = "exact fractions (which also settle near ties)" if self._chain.exact else "floats"
        return ValueError(
            f"This needs the game followed past {self._horizon:,} turns, the limit for this board "
            f"and die in {kind}. Ask about fewer turns or a quicker game, or for one player's "
            "mean, which has no such limit (with exact=True for a fraction)."
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return GameLength, (self._chain, self._starts)  # without the generator, which won't pickle
