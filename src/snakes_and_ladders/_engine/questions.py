"""First-step analysis: how long it takes to reach some states, and whether it happens at all."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from ..numbers import Number
from .linear import solve
from .transitions import State, Transitions


@dataclass(frozen=True)
class FirstPassage:
    """From `start` until the first visit to a state in `target`. A visit to `avoid` spoils it.

    >>> coin = sl.MarkovChain({"toss": {"toss": "1/2", "heads": "1/2"}, "heads": {}})
    >>> FirstPassage(coin, "toss", frozenset(["heads"]), exact=False).mean
    2.0
    """

    chain: Transitions
    start: State
    target: frozenset[State]
    exact: bool
    avoid: frozenset[State] = frozenset()

    @cached_property
    def reachable(self) -> list[State]:
        """Every state where the chain can be before it arrives."""
        reachable = self.chain.graph.reachable([self.start], stop=self.target | self.avoid)
        return [state for state in reachable if state not in self.target]

    @cached_property
    def can_reach_target(self) -> dict[State, int]:
        """The states from which the target can be reached, each with the fewest steps."""
        return self.chain.graph.leading_to(self.target, stop=self.avoid)

    @cached_property
    def unknowns(self) -> list[State]:
        """The states on the way where nothing is settled yet. Each gets an equation."""
        return [state for state in self.reachable if state in self.can_reach_target]

    @cached_property
    def traps(self) -> list[State]:
        """The other states on the way. With none, the chain is sure to arrive."""
        return [state for state in self.reachable if state not in self.can_reach_target]

    @cached_property
    def turns_left(self) -> dict[State, Number]:
        """t = 1 + R t: one turn, plus the average of the turns left from wherever it leads."""
        return solve(self.chain, dict.fromkeys(self.unknowns, 1), exact=self.exact)

    @property
    def mean(self) -> Number:
        """The expected number of turns."""
        return math.inf if self.traps else self.turns_left.get(self.start, self.number(0))

    @cached_property
    def second_moment(self) -> Number:
        """m = (2t - 1) + R m, because L = 1 + L' makes L² = (2L - 1) + L'²."""
        b = {state: 2 * t - 1 for state, t in self.turns_left.items()}
        m: dict[State, Number] = solve(self.chain, b, exact=self.exact)
        return m.get(self.start, self.number(0))

    @cached_property
    def chance(self) -> Number:
        """p = b + R p: the chance of arriving, where b is that of arriving with the next step."""
        if not self.traps or not self.unknowns:
            return self.number(not self.traps)
        if self.exact:
            rows = map(self.chain.row, self.unknowns)
            b = [sum(p for state, p in row.items() if state in self.target) for row in rows]
        else:
            T, positions = self.chain.floats, self.chain.positions
            b = T[positions(self.unknowns)][:, sorted(positions(self.target))].sum(axis=1).tolist()
        p = solve(self.chain, dict(zip(self.unknowns, b, strict=True)), exact=self.exact)
        return min(self.number(1), p[self.start])

    @property
    def shortest(self) -> float:
        """The fewest turns, or infinity if the chain cannot arrive."""
        return self.can_reach_target.get(self.start, math.inf)

    @property
    def longest(self) -> float:
        """The most turns that an arrival can take, which is infinite if there is a loop."""
        links, open_states = self.chain.graph.links, set(self.unknowns)
        ahead = {state: open_states.intersection(links[state]) for state in self.unknowns}
        most: dict[State, int] = {}
        try:
            for state in TopologicalSorter(ahead).static_order():
                most[state] = 1 + max((most[other] for other in ahead[state]), default=0)
        except CycleError:
            return math.inf
        return most.get(self.start, 0)

    def number(self, value: Number) -> Number:
        """A value as a fraction or as a float, whichever this passage answers in."""
        return Fraction(value) if self.exact else float(value)
