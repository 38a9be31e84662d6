"""Any finite Markov chain, and the questions that textbooks ask of one.

A **Markov chain** moves between **states**, one **turn** at a time, and where it goes next depends
only on where it is. Its **transition matrix** P holds the chances: P[a, b] is the chance that a
turn from a ends on b, so each row adds up to 1.

Two states **communicate** if each can lead to the other, which sorts the states into **classes**.
A class that cannot be left is **closed**, and its states are **recurrent**. Every other state is
**transient**: with probability 1 the chain leaves it for good. A state that is a closed class all
by itself is **absorbing**.

Q is the part of P from transient states to transient states, and R the part from transient states
to absorbing ones. The **fundamental matrix** N = I + Q + Q² + … = (I - Q)⁻¹ holds the expected
visits to each transient state, and B = NR the chances of ending in each absorbing state.

A **first passage** is the wait, from some start, until the chain is first in a set of **target**
states. Its **length** L is the number of turns that this takes. A **stationary distribution** is a
row of chances π that a turn leaves unchanged: π = πP. A state's **period** is the greatest common
divisor of the numbers of turns in which it can return to itself. A chain with one class is
**irreducible**, and it is **reversible** if it has **detailed balance**, which is
π[a] P[a, b] = π[b] P[b, a] for every a and b.

Nearly every answer comes from **first-step analysis**. Ask what one turn does, and the unknown at
each state turns out to be something gained now, plus the average of the unknowns at the states
that come next:

    x = b + Qx,   which is   (I - Q)x = b.

`solve(transitions, b)` gives that x, where b and x are dicts by state, and Q is the part of P for
the states that b names. In fractions it eliminates one unknown at a time, as you would on paper.
In floats it multiplies by N. Read `FirstPassage` first: the other two classes are built on it.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np

from ._engine import tails
from ._engine.linear import Equations, busiest_state, solve, solve_for_a_row
from ._engine.matrix import Matrix, N_times, block, identity, row_times_power
from ._engine.parse_transitions import parse_transitions
from ._engine.questions import Question, parse_outset, parse_state, parse_until
from ._engine.rounds import Rounds
from ._engine.transitions import State
from ._engine.working import BalanceWorking, Working, work_out, work_out_balance
from .completion import unlisted
from .display import comma_list, quoted, short_repr
from .inputs import require_bool, require_int
from .numbers import Number, require_fraction
from .refusal import Refusal


class FirstPassage(Question):
    """The wait from `start` until the chain is first in `target`. A visit to `avoid` spoils it.

    `Question` holds those three, with the chain's `transitions` and whether to be `exact`. From the
    arrows alone, it sorts the states that the chain can be in before it arrives. The `unknowns` can
    still reach the target, and each gets an equation. The `traps` cannot.
    """

    @cached_property
    def equations(self) -> Equations:
        """The first-step equations x = b + Qx, where Q is the part of P for the unknowns."""
        return Equations(self.transitions, self.unknowns, exact=self.exact)

    @cached_property
    def turns_left(self) -> dict[State, Number]:
        """The mean length from each unknown: t = 1 + Qt, this turn and then those still to come."""
        return self.equations.solve(dict.fromkeys(self.unknowns, 1))

    @property
    def mean(self) -> Number:
        """E[L]. It is 0 from inside the target, and infinite if the chain can fall into a trap."""
        return math.inf if self.traps else self.average(self.turns_left)

    @cached_property
    def second_moment(self) -> Number:
        """E[L²]: m = (2t - 1) + Qm, because L = 1 + L' makes L² = (2L - 1) + L'²."""
        b = {state: 2 * t - 1 for state, t in self.turns_left.items()}
        return self.average(self.equations.solve(b))

    @cached_property
    def probability(self) -> Number:
        """The chance of ever arriving: p = b + Qp, where b is that of arriving on this turn."""
        if not self.traps:
            return self.number(1)
        target = self.transitions.in_order(self.target)
        arriving = block(self.transitions, self.unknowns, target, exact=self.exact)
        b = dict(zip(self.unknowns, np.asarray(arriving).sum(axis=1), strict=True))
        p = self.equations.solve(b) | dict.fromkeys(target, 1)
        return min(self.number(1), self.average(p))

    def average(self, values: Mapping[State, Number]) -> Number:
        """Take the value at the start, or its mean if the start is random. A missing one is 0."""
        return self.number(sum(p * values.get(state, 0) for state, p in self.outset.items()))

    @property
    def longest(self) -> float:
        """The most turns that an arrival can take, which is infinite if there is a loop."""
        links, unknowns = self.transitions.graph.links, set(self.unknowns)
        ahead = {state: unknowns.intersection(links[state]) for state in self.unknowns}
        most: dict[State, int] = {}
        try:
            for state in TopologicalSorter(ahead).static_order():  # those ahead of it come first
                most[state] = 1 + max((most[other] for other in ahead[state]), default=0)
        except CycleError:
            return math.inf
        return most.get(self.start, 0)


@unlisted("transitions", "exact", "first_passage")
class MarkovChain:
    """A Markov chain on finitely many states.

    Parameters
    ----------
    transitions : dict, matrix or function
        A dict from each state to its row; or a square matrix (lists, an array or a DataFrame)
        with a row for each state that the chain leaves; or a rule, which is a function from a
        state to its row. A row is a dict from next state to chance, or a list of such pairs.
        An empty row makes its state absorbing.
    states : list, optional
        The names of a matrix's states, which are otherwise its labels, or 0, 1, ….
    start : state, dict or list, optional
        Where questions begin, unless they say otherwise. By default it is the first state.
        A dict gives the chance of starting on each state.
        A rule needs one, and has the states that can be reached from it.
    exact : bool, default False
        Whether to answer in fractions, and not in floats.
    normalize : bool, default False
        Whether to divide each row by its total, as counts, percentages and rounded tables need.

    Examples
    --------
    >>> walk = sl.MarkovChain({0: {}, 1: {0: 0.5, 2: 0.5}, 2: {1: 0.5, 3: 0.5}, 3: {}}, exact=True)
    >>> print(walk.expected_turns(start=1), walk.visit_probability(3, start=1))
    2 1/3
    """

    def __init__(
        self,
        transitions: Any,
        *,
        states: Any = None,
        start: Any = None,
        exact: bool = False,
        normalize: bool = False,
    ) -> None:
        self.exact = require_bool(exact, "exact")
        normalize = require_bool(normalize, "normalize")
        self.transitions = parse_transitions(transitions, states, start, exact, normalize)

    # The states

    @property
    def states(self) -> tuple[State, ...]:
        """Every state, in the order of the matrix."""
        return self.transitions.states

    @property
    def classes(self) -> tuple[tuple[State, ...], ...]:
        """The communicating classes: within each, every state can lead to every other."""
        return self.transitions.graph.classes

    @cached_property
    def closed_classes(self) -> tuple[tuple[State, ...], ...]:
        """The classes that cannot be left. Their states are the recurrent ones."""
        if len(self.classes) == 1:
            return self.classes
        links = self.transitions.graph.links
        return tuple(c for c in self.classes if set().union(*(links[s] for s in c)) <= set(c))

    @property
    def absorbing(self) -> tuple[State, ...]:
        """The states that cannot be left."""
        return self.transitions.absorbing

    @cached_property
    def transient(self) -> tuple[State, ...]:
        """The states that the chain leaves for good: all but those in a closed class."""
        recurrent = set().union(*self.closed_classes)
        return tuple(state for state in self.states if state not in recurrent)

    # The matrices

    @cached_property
    def matrix(self) -> Matrix:
        """The transition matrix P: the chance of going from each state to each in one turn."""
        return block(self.transitions, self.states, self.states, exact=self.exact)

    @cached_property
    def reduced(self) -> Matrix:
        """Q, the part of the transition matrix from transient states to transient states."""
        return block(self.transitions, self.transient, self.transient, exact=self.exact)

    @cached_property
    def fundamental(self) -> Matrix:
        """N = (I - Q)⁻¹: from each transient state, the expected visits to each."""
        return N_times(self.transitions, identity(self.reduced), exact=self.exact)

    @cached_property
    def absorption(self) -> Matrix:
        """B = NR: from each transient state, the chance of ending in each absorbing state."""
        transient = self.transitions.in_order(set(self.transient) & set(self.transitions.in_play))
        R = block(self.transitions, transient, self.absorbing, exact=self.exact)
        return N_times(self.transitions, R, exact=self.exact)

    def distribution(self, turns: int, *, start: Any = None) -> dict[State, Number]:
        """Find the chance of being in each state after some turns: the starting row times Pⁿ.

        Parameters
        ----------
        turns : int
            The number of turns, n.
        start : state, dict or list, optional
            Where the chain sets out, or the chance of each start. By default it is its own.

        Returns
        -------
        dict
            From every state to its chance.

        Examples
        --------
        >>> sky = sl.MarkovChain([[1/2, 1/2], [1/4, 3/4]], states=["rain", "sun"], exact=True)
        >>> sky.distribution(2, start={"rain": 0.2, "sun": 0.8})
        {'rain': Fraction(13, 40), 'sun': Fraction(27, 40)}
        """
        return row_times_power(parse_outset(self.transitions, start), self.matrix, turns)

    # First passages

    def first_passage(self, **question: Any) -> FirstPassage:
        """Pose a question: from `start`, either `until` some states or with `visit` and `avoid`."""
        return FirstPassage.parse(self.transitions, exact=self.exact, **question)

    def expected_turns(self, *, start: Any = None, until: Any = None) -> Number:
        """Find the mean number of turns until the chain first reaches some states.

        Parameters
        ----------
        start : state, dict or list, optional
            Where it sets out, or the chance of each start. By default it is the chain's own.
        until : state or set of states, optional
            Where counting stops: by default the absorbing states, or a game's last square.

        Returns
        -------
        float or Fraction
            The mean first passage time. It is `math.inf` if the chain may never get there.

        Examples
        --------
        >>> sl.Chain(sl.Game(sl.boards.HOMEWORK, die=4), exact=True).expected_turns()
        Fraction(69, 8)
        """
        return self.first_passage(start=start, until=until, may_be_random=True).mean

    def turns_left(self, *, until: Any = None) -> dict[State, Number]:
        """Find the mean number of turns to reach some states, from every state at once.

        Parameters
        ----------
        until : state or set of states, optional
            Where counting stops: by default the absorbing states, or a game's last square.

        Returns
        -------
        dict
            From state to mean. For a game it covers the squares where a piece can rest.

        Examples
        --------
        >>> sl.MarkovChain([[0.5, 0.5], [0, 1]]).turns_left()
        {0: 2.0, 1: 0.0}
        """
        graph, states = self.transitions.graph, self.transitions.in_play
        target = parse_until(self.transitions, until, states[0])
        traps = set(self.states) - graph.leading_to(target).keys()
        may_never_arrive = graph.leading_to(traps, stop=target)
        unknowns = [s for s in states if s not in target and s not in may_never_arrive]
        t = solve(self.transitions, dict.fromkeys(unknowns, 1), exact=self.exact)  # t = 1 + Qt
        return {s: self._zero if s in target else t.get(s, math.inf) for s in states}

    def game_length(self, *, start: Any = None, until: Any = None) -> "GameLength":
        """Find the whole distribution of the number of turns to reach some states.

        Parameters
        ----------
        start : state, optional
            Where the chain sets out. By default it is its own start.
        until : state or set of states, optional
            Where counting stops: by default the absorbing states, or a game's last square.

        Returns
        -------
        GameLength
            It has `mean`, `variance`, `pmf(n)`, `cdf(n)`, `quantile(q)` and more.

        Examples
        --------
        >>> sl.MarkovChain([[0.5, 0.5], [0, 1]]).game_length().pmf(3)
        0.125
        """
        return GameLength((self.first_passage(start=start, until=until),))

    def visit_probability(self, visit: Any, *, start: Any = None, avoid: Any = None) -> Number:
        """Find the chance that the chain is ever in some states: a hitting probability.

        Parameters
        ----------
        visit : state or set of states
            Being in any of them counts, at the outset or after a turn.
        start : state, dict or list, optional
            Where the chain sets out, or the chance of each start. By default it is its own.
        avoid : state or set of states, optional
            A visit counts only if it comes before all of these.

        Returns
        -------
        float or Fraction

        Examples
        --------
        >>> sl.Chain(sl.Game(sl.boards.HOMEWORK, die=4), exact=True).visit_probability(3, start=6)
        Fraction(1, 4)
        """
        visit = [None] if visit is None else visit  # it is required, so None is a state's name
        passage = self.first_passage(start=start, visit=visit, avoid=avoid, may_be_random=True)
        return passage.probability

    def working(
        self, *, visit: Any = None, start: Any = None, until: Any = None, avoid: Any = None
    ) -> Working:
        """Write out the first-step equations and solve them, as you would on paper.

        Parameters
        ----------
        visit : state or set of states, optional
            With this, the working is for the chance of a visit. Without it, it is for the mean.
        start : state, optional
            Where the chain sets out. By default it is its own start.
        until : state or set of states, optional
            For a mean, where counting stops.
        avoid : state or set of states, optional
            For a visit, the states that it must come before.

        Returns
        -------
        Working
            A notebook shows it typeset. It has `answer`, and the `values` of all the unknowns.

        Examples
        --------
        >>> sl.Chain(sl.Game(sl.boards.HOMEWORK, die=4)).working(visit=3, start=6).values
        {4: Fraction(1, 2), 6: Fraction(1, 4), 7: Fraction(1, 4)}
        """
        passage = self.first_passage(start=start, until=until, visit=visit, avoid=avoid)
        if visit is None:
            passage.require_an_end("its mean is infinite and its equations have no solution")
        return work_out(passage, counts_turns=visit is None)

    # The long run

    def stationary(self, *, start: Any = None) -> dict[State, Number]:
        """Find a stationary distribution, π = πP: the long-run proportion of time in each state.

        Each closed class has one stationary distribution of its own, even if it is periodic. With
        several closed classes the long run depends on the start, so `start` is needed. Each class's
        distribution is then weighted by the probability of reaching that class. From a transient
        start that is a mean over all paths, since any one path enters only one class.

        Parameters
        ----------
        start : state, dict or list, optional
            Where the chain sets out, or the probability of each start.

        Returns
        -------
        dict
            From each state to its expected long-run proportion, which is 0 for a transient state.

        Examples
        --------
        >>> sl.MarkovChain([[1/2, 1/2], [1/4, 3/4]], exact=True).stationary()
        {0: Fraction(1, 3), 1: Fraction(2, 3)}
        >>> sl.MarkovChain([[1, 0, 0], [1/4, 0, 3/4], [0, 0, 1]]).stationary(start=1)
        {0: 0.25, 1: 0.0, 2: 0.75}
        """
        if start is None:
            reached = {self._only_closed_class: self._zero + 1}
        else:
            reached = self._reaching_each_class(parse_outset(self.transitions, start))
        pi = dict.fromkeys(self.states, self._zero)
        for closed, probability in reached.items():
            pi |= {state: probability * p for state, p in self._stationary_within(closed).items()}
        return pi

    def _reaching_each_class(self, mu: Mapping[State, Number]) -> dict[tuple[State, ...], Number]:
        """Find the probability of entering each closed class that μ can lead to.

        The chain enters the closed classes once, either at the outset or from a transient state.
        The expected visits to the transient states solve v = μ + vQ, and vP is what they send on.
        """
        ahead = self.transitions.graph.reachable(mu)
        transient = [state for state in self.transient if state in ahead]
        visits = solve_for_a_row(
            self.transitions, {state: mu.get(state, 0) for state in transient}, exact=self.exact
        )
        reached = {}
        for closed in (closed for closed in self.closed_classes if closed[0] in ahead):
            into = np.asarray(block(self.transitions, transient, closed, exact=self.exact))
            later = sum(
                visits[s] * p for s, p in zip(transient, into.sum(axis=1).tolist(), strict=True)
            )
            reached[closed] = self._zero + sum(mu.get(state, 0) for state in closed) + later
        return reached

    def _stationary_within(self, closed: tuple[State, ...]) -> dict[State, Number]:
        """Find the one stationary distribution of a closed class."""
        # π = πP fixes the shares only up to a common factor. So give one state, `home`, the weight
        # 1. The other states' equations are then v = P[home] + vQ, where Q leaves home out, and
        # v is the expected number of visits to each on a trip from home and back. The row v
        # stands left of Q, hence `solve_for_a_row`. Any home would do, but in floats a trip from a
        # rarely visited one could be too long to count.
        home = closed[0] if self.exact else busiest_state(self.transitions, closed)
        away = [state for state in closed if state != home]
        from_home = block(self.transitions, [home], away, exact=self.exact).row(home)
        visits = solve_for_a_row(self.transitions, from_home, exact=self.exact)
        visits[home] = self._zero + 1
        trip = sum(visits.values())
        return {state: visits[state] / trip for state in closed}

    def stationary_working(self) -> BalanceWorking:
        """Write out the balance equations π = πP and solve them, as you would on paper.

        Returns
        -------
        BalanceWorking
            A notebook shows it typeset. Its `values` are the stationary distribution, in fractions.

        Examples
        --------
        >>> sl.MarkovChain([[1/2, 1/2], [1/4, 3/4]]).stationary_working().values
        {0: Fraction(1, 3), 1: Fraction(2, 3)}
        """
        return work_out_balance(self.transitions, self._only_closed_class)

    def return_time(self, state: State) -> Number:
        """Find the mean number of turns until the chain, starting in a state, is next there.

        That is one turn, and then a first passage from wherever it leads. If the chain has one
        closed class, it is also 1/π for that state.

        Parameters
        ----------
        state : state
            Where it sets out, and returns to.

        Returns
        -------
        float or Fraction
            It is `math.inf` for a transient state, which may never be seen again.

        Examples
        --------
        >>> sl.MarkovChain([[1/2, 1/2], [1/4, 3/4]], states=["rain", "sun"]).return_time("rain")
        3.0
        """
        state = parse_state(self.transitions, state, f"The {self.transitions.noun}")
        ahead = self.transitions.in_order(self.transitions.graph.links[state])
        after_a_turn = block(self.transitions, [state], ahead, exact=self.exact).row(state)
        back = FirstPassage(self.transitions, after_a_turn, frozenset([state]), exact=self.exact)
        return 1 + back.mean

    def period(self, state: State) -> float:
        """Find the greatest common divisor of the numbers of turns in which a state can return.

        Parameters
        ----------
        state : state
            Every state of its class has the same period.

        Returns
        -------
        int or math.inf
            It is infinite for a state that can never return.

        Examples
        --------
        >>> sl.MarkovChain(lambda s: {(s + 1) % 4: 0.5, (s - 1) % 4: 0.5}, start=0).period(0)
        2
        """
        state = parse_state(self.transitions, state, f"The {self.transitions.noun}")
        graph = self.transitions.graph
        out, back = graph.reachable([state]), graph.leading_to([state])  # the fewest turns each way
        # For each arrow a → b in its class, go out to a, take the arrow and come back from b. The
        # length of any return is a sum and difference of the lengths of those trips.
        own = out.keys() & back.keys()
        trips = {out[a] + 1 + back[b] for a in own for b in graph.links[a] if b in own}
        return math.gcd(*trips) if trips else math.inf

    @property
    def reversible(self) -> bool:
        """Whether detailed balance holds: as much flows from a to b as back, in the long run.

        The chain must be irreducible. In floats, flows within one part in 10⁹ count as equal.
        """
        if len(self.classes) > 1:
            raise Refusal(
                f"Only an irreducible chain can be called reversible or not, and this one has "
                f"{len(self.classes)} classes. Make a chain of one closed class, and ask that."
            )
        pi = np.array(list(self.stationary().values()))
        flow = pi[:, None] * np.asarray(self.matrix)  # flow[a, b] = π[a] P[a, b]
        return bool(np.all(abs(flow - flow.T) <= (0 if self.exact else 1e-9 * flow + 1e-300)))

    @property
    def _only_closed_class(self) -> tuple[State, ...]:
        closed, *others = self.closed_classes
        if others:
            named = comma_list([f"{{{quoted(group)}}}" for group in self.closed_classes], 6)
            raise Refusal(
                f"The long run depends on which closed class the chain enters: {named}. So there "
                "are many stationary distributions. Say where the chain sets out, as in "
                f"stationary(start={short_repr(closed[0])})."
            )
        return closed

    @property
    def _zero(self) -> Number:
        return Fraction(0) if self.exact else 0.0

    def __repr__(self) -> str:
        return f"<MarkovChain on the states {quoted(self.states)}>"


@unlisted("passages", "rounds")
@dataclass(frozen=True)
class GameLength:
    """The distribution of a length L: the turns of one first passage, or the rounds of a race.

    One player is still going after n turns with the chance (Qⁿ1)[start], and a race is still going
    if every player is. `Rounds` multiplies by Q again and again, and keeps what it finds.

    Examples
    --------
    >>> length = sl.Chain(sl.Game(sl.boards.MATHS_MASTERS), exact=True).game_length()
    >>> print(length.mean, length.cdf(2), length.quantile(0.5))
    6 11/36 4
    """

    passages: tuple[FirstPassage, ...]  # one for each player

    @cached_property
    def rounds(self) -> Rounds:
        """The chances after each round."""
        return Rounds(self.passages)

    def pmf(self, n: int) -> Number:
        """Give Pr(L = n), the chance that the length is exactly `n`."""
        return self._chance("pmf", n)

    def cdf(self, n: int) -> Number:
        """Give Pr(L ≤ n), the chance that the length is `n` or less."""
        return self._chance("cdf", n)

    def survival(self, n: int) -> Number:
        """Give Pr(L > n), the chance that the length is more than `n`."""
        return self._chance("survival", n)

    def _chance(self, kind: str, n: int) -> Number:
        if isinstance(n, int | np.integer) and n < 0:  # no length is negative
            return self.passages[0].number(kind == "survival")
        chances = getattr(self.rounds.up_to(require_int(n, "A length", 0)), kind)
        return self.passages[0].number(min(chances[n], 1))

    @property
    def shortest(self) -> float:
        """The least possible length: a whole number, or infinity if the game cannot end."""
        return min(passage.shortest for passage in self.passages)

    @cached_property
    def mean(self) -> Number:
        """The expected length, E[L]."""
        return self.passages[0].mean if len(self.passages) == 1 else self._summed[0]

    @cached_property
    def variance(self) -> Number:
        """The variance of the length, E[L²] - E[L]²."""
        passage, *rivals = self.passages
        if not rivals and not passage.traps:
            variance = passage.second_moment - passage.mean**2
            if passage.exact or variance >= passage.mean**2 / 1000:  # or too few digits are left
                return variance
        return self._summed[1]

    @cached_property
    def _summed(self) -> tuple[float, float]:
        """The mean and the variance, as sums over n. A race has no first-step equations."""
        return tails.mean_and_variance(self.rounds)

    @cached_property
    def mode(self) -> float:
        """The likeliest length, and the least of them in a tie."""
        return math.inf if self.shortest == math.inf else tails.mode(self.rounds)

    def quantile(self, q: float | Fraction) -> float:
        """Find the least n with Pr(L ≤ n) ≥ q.

        Parameters
        ----------
        q : float or Fraction
            A level from 0 to 1. The median has q = 0.5.

        Returns
        -------
        int or math.inf
            It is infinite if no n will do.

        Examples
        --------
        >>> sl.Chain(sl.Game(sl.boards.CLASSIC)).game_length().quantile(0.5)
        33
        """
        level = require_fraction(q, "The level of a quantile")
        if level > 1:
            raise Refusal(f"The level of a quantile must be from 0 to 1, not {short_repr(q)}.")
        sure = [passage for passage in self.passages if not passage.traps]
        ending = 1 if sure else self._chance_of_ending(exact=self.passages[0].exact)
        if not sure and math.isclose(ending, level, rel_tol=tails.CLOSE):
            ending = self._chance_of_ending(exact=True)
        if level > ending:
            return math.inf
        if level == ending:  # which takes the longest game that can end
            return min(p.longest for p in sure) if sure else max(p.longest for p in self.passages)
        return tails.first_round_reaching(level, self.rounds)

    def _chance_of_ending(self, *, exact: bool) -> Number:
        """Find Pr(L < ∞), the chance that at least one of the independent players arrives."""
        chance: Number = 0
        for passage in self.passages:
            chance += (1 - chance) * replace(passage, exact=exact).probability
        return chance

    @property
    def unit(self) -> str:
        """What the length counts: "turns" for one player, and "rounds" for several."""
        return "turns" if len(self.passages) == 1 else "rounds"

    def __repr__(self) -> str:
        return f"<GameLength in {self.unit}, from {quoted(p.start for p in self.passages)}>"
