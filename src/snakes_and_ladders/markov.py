"""Any finite Markov chain, and the questions that textbooks ask of one.

A **Markov chain** moves between **states**, one **turn** at a time, and where it goes next depends
only on where it is. Its **transition matrix** P holds the probabilities: P[a, b] is the probability
that a turn from a ends on b, so each row adds up to 1.

Two states **communicate** if each can lead to the other, which sorts the states into **classes**.
A class that cannot be left is **closed**, and its states are **recurrent**. Every other state is
**transient**: with probability 1, the chain eventually leaves it and never returns. A state that is
a closed class all by itself is **absorbing**.

Q is the part of P from transient states to transient states, and R the part from transient states
to absorbing ones. The **fundamental matrix** N = I + Q + Q² + … = (I - Q)⁻¹ holds the expected
visits to each transient state, and B = NR the probabilities of ending in each absorbing state.

A **first passage** is the wait, from some start, until the chain is first in a set of **target**
states. Its **length** L is the number of turns that this takes. A **stationary distribution** is a
row of probabilities π that a turn leaves unchanged: π = πP. A state's **period** is the greatest
common divisor of the numbers of turns in which it can return to itself. A chain with one class is
**irreducible**, and it is **reversible** if it has **detailed balance**, which means that
π[a] P[a, b] = π[b] P[b, a] for every a and b.

Nearly every answer comes from **first-step analysis**, which means conditioning on the first turn.
The unknown x at a state is what is gained on that turn, b, plus the expected value of x at the
state that comes next:

    x = b + Qx,   which is   (I - Q)x = b.

Here Q is the part of P for the states whose x is unknown. Each question has its own unknowns
and its own b.

    The mean length                t = 1 + Qt    FirstPassage.turns_left
    The probability of a visit     p = b + Qp    FirstPassage.probability

The distribution of the length comes from multiplying by a matrix once for each turn, in
`FirstPassage.turn_by_turn`. Read `FirstPassage` first, because `MarkovChain` and `GameLength` are
built on it.

The folder `_engine` reads arguments, stores P and does the arithmetic:

- `Transitions` holds the `states`, the matrix P, and the `graph` of which state can follow which.
- `block` takes some rows and columns of P.
- `Equations` and `solve` solve x = b + Qx, where b and x are dicts by state. In fractions they
  eliminate one unknown at a time, as you would on paper. In floats they multiply b by (I - Q)⁻¹.
- `Powers` multiplies by one matrix again and again, and `Rounds` keeps the results in a table.
- `tails` stops an infinite sum once its remaining terms add up to less than 10⁻¹³ of the answer.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np

from ._engine import messages, tails
from ._engine.linear import Equations, busiest_state, solve, solve_for_a_row
from ._engine.matrix import Matrix, N_times, block, identity, row_times_power
from ._engine.parse_transitions import parse_transitions
from ._engine.powers import Chances, Powers
from ._engine.questions import (
    as_distribution,
    parse_outset,
    parse_question,
    parse_state,
    parse_until,
)
from ._engine.rounds import Rounds
from ._engine.transitions import State, Transitions
from ._engine.working import BalanceWorking, Working, work_out, work_out_balance
from .completion import unlisted
from .display import quoted
from .inputs import require_bool, require_int, require_level
from .numbers import Number
from .refusal import Refusal


@dataclass(frozen=True)
class FirstPassage:
    """The wait, from `start`, until the chain is first in one of the `target` states.

    The chain **arrives** when it is first in the target, and L is the number of turns until then.
    If it enters a state in `avoid` first, it never arrives. With `exact`, answers are fractions.

    On the homework's board, the mean length of a game has the start 0 and the target {9}. The
    probability of visiting square 3 from square 6 has the start 6 and the target {3}.
    """

    transitions: Transitions
    start: State  # This may also be a starting distribution, as a dict from state to probability.
    target: frozenset[State]
    avoid: frozenset[State] = frozenset()
    exact: bool = False

    # Which states need an equation. That depends only on which moves are possible.

    @property
    def outset(self) -> Mapping[State, Number]:
        """The probability of starting in each state. A single start has probability 1."""
        return as_distribution(self.start)

    @cached_property
    def reachable(self) -> list[State]:
        """Every state where the chain can be before it arrives."""
        found = self.transitions.graph.reachable(self.outset, stop=self.target | self.avoid)
        return [state for state in found if state not in self.target]

    @cached_property
    def can_reach_target(self) -> dict[State, int]:
        """The states from which the target can be reached, each with the fewest turns it takes."""
        return self.transitions.graph.leading_to(self.target, stop=self.avoid)

    @cached_property
    def unknowns(self) -> list[State]:
        """The reachable states from which the chain can still arrive. Each gets an equation.

        For the homework's mean they are 0, 1, 3, 4, 6 and 7, since no piece rests on 2, 5 or 8.
        Each of them can lead to the target, so Qⁿ tends to 0. Hence I - Q has an inverse, and the
        equations have just one solution.
        """
        return [state for state in self.reachable if state in self.can_reach_target]

    @cached_property
    def traps(self) -> list[State]:
        """The reachable states from which the chain can never arrive.

        If there are none, the chain arrives with probability 1. What is a trap depends on the
        target. For the homework's visit to square 3, even the finish is a trap, because a piece on
        square 9 never moves again.
        """
        return [state for state in self.reachable if state not in self.can_reach_target]

    @cached_property
    def equations(self) -> Equations:
        """The first-step equations x = b + Qx, where Q is the part of P for the unknowns."""
        return Equations(self.transitions, self.unknowns, exact=self.exact)

    # The mean length

    @cached_property
    def turns_left(self) -> dict[State, Number]:
        """The expected length from each unknown, which solves t = 1 + Qt.

        The 1 counts the first turn, and Qt is the expected number of turns after it. The target
        adds nothing, because t is 0 there. This has a meaning only if there are no traps.
        """
        return self.equations.solve(dict.fromkeys(self.unknowns, 1))

    @property
    def mean(self) -> Number:
        """E[L]. It is 0 from inside the target, and infinite if the chain can fall into a trap."""
        return math.inf if self.traps else self.average(self.turns_left)

    @cached_property
    def second_moment(self) -> Number:
        """E[L²], which solves m = (2t - 1) + Qm.

        If L' turns are left after the first, then L = 1 + L', and so L² = (2L - 1) + L'². Taking
        the expected value of both sides gives the equation.
        """
        b = {state: 2 * t - 1 for state, t in self.turns_left.items()}
        return self.average(self.equations.solve(b))

    # The probability of a visit

    @cached_property
    def probability(self) -> Number:
        """The probability of ever arriving, which solves p = b + Qp.

        Here b is the probability of arriving on the first turn, and Qp is the probability of moving
        to an unknown and arriving later. A move into a trap adds nothing, because p is 0 there.
        """
        if not self.traps:
            return self.number(1)
        target = self.transitions.in_order(self.target)
        into_target = block(self.transitions, self.unknowns, target, exact=self.exact)
        b = dict(zip(self.unknowns, np.asarray(into_target).sum(axis=1), strict=True))
        p = self.equations.solve(b) | dict.fromkeys(target, 1)
        return min(self.number(1), self.average(p))  # Rounding could take a float just above 1.

    # The distribution of the length

    def turn_by_turn(self, starts: Sequence[State]) -> Powers:
        """Find three probabilities after each number of turns n, from each of some starts.

        They are the three columns of a matrix x(n), which has a row for each starting state:

        1. The chain arrives on turn n exactly. This is Pr(L = n).
        2. It has not arrived yet, but it still can.
        3. It has not arrived, and it never can. This and the one before add up to Pr(L > n).

        A row of x(0) is (1, 0, 0) in the target, (0, 1, 0) if the target can be reached, and
        (0, 0, 1) otherwise. Conditioning on the first turn gives x(n + 1) = Sx(n), and so
        x(n) = Sⁿx(0). Here S is P with the target's rows set to zero, so that a chain that has
        arrived is not counted again.
        """
        on_the_way = self.can_reach_target.keys() - self.target
        x0 = [
            (state in self.target, state in on_the_way, state not in self.can_reach_target)
            for state in self.transitions.states
        ]
        return Powers(self.transitions, x0, zero_rows=self.target, starts=starts, exact=self.exact)

    @property
    def shortest(self) -> float:
        """The fewest turns that an arrival can take, which is infinite if there can be none."""
        return min(self.can_reach_target.get(state, math.inf) for state in self.outset)

    @property
    def longest(self) -> float:
        """The most turns that an arrival can take, which is infinite if there is a loop."""
        links, unknowns = self.transitions.graph.links, set(self.unknowns)
        ahead = {state: unknowns.intersection(links[state]) for state in self.unknowns}
        most: dict[State, int] = {}
        try:
            # In this order, each state comes after all the states that it can move to.
            for state in TopologicalSorter(ahead).static_order():
                most[state] = 1 + max((most[other] for other in ahead[state]), default=0)
        except CycleError:
            return math.inf
        return most.get(self.start, 0)

    # Giving the answer

    def average(self, values: Mapping[State, Number]) -> Number:
        """Take the value at the start, or its expected value if the start is random.

        A state that is missing from `values` has the value 0.
        """
        return self.number(sum(p * values.get(state, 0) for state, p in self.outset.items()))

    def number(self, value: Number) -> Number:
        """Turn a value into a fraction if the answers are exact, and into a float if not."""
        return Fraction(value) if self.exact else float(value)

    def require_an_end(self, consequence: str) -> None:
        """Refuse to go on if the chain may never arrive. The message gives the `consequence`."""
        messages.require_an_end(self, consequence)

    def why_endless(self, consequence: str) -> str:
        """Explain which traps may stop the chain from arriving, and the `consequence` of that."""
        return messages.why_endless(self, consequence)


@unlisted("transitions", "exact", "first_passage")
class MarkovChain:
    """A Markov chain on finitely many states.

    Parameters
    ----------
    transitions : dict, matrix or function
        A dict from each state to its row; or a square matrix (lists, an array or a DataFrame)
        with a row for each state that the chain leaves; or a rule, which is a function from a
        state to its row. A row is a dict from next state to probability, or a list of such pairs.
        An empty row makes its state absorbing.
    states : list, optional
        The names of a matrix's states, which are otherwise its labels, or 0, 1, ….
    start : state, dict or list, optional
        Where questions begin, unless they say otherwise. By default it is the first state.
        A dict gives the probability of starting on each state.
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
        """The states that are not in a closed class. The chain eventually stops visiting them."""
        recurrent = set().union(*self.closed_classes)
        return tuple(state for state in self.states if state not in recurrent)

    # The matrices

    @cached_property
    def matrix(self) -> Matrix:
        """The transition matrix P: the probability of going from each state to each in one turn."""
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
        """B = NR: from each transient state, the probability of ending in each absorbing state."""
        transient = self.transitions.in_order(set(self.transient) & set(self.transitions.in_play))
        R = block(self.transitions, transient, self.absorbing, exact=self.exact)
        return N_times(self.transitions, R, exact=self.exact)

    def distribution(self, turns: int, *, start: Any = None) -> dict[State, Number]:
        """Find the probability of being in each state after some turns: the starting row times Pⁿ.

        Parameters
        ----------
        turns : int
            The number of turns, n.
        start : state, dict or list, optional
            Where the chain sets out, or the probability of each start. By default it is its own.

        Returns
        -------
        dict
            From every state to its probability.

        Examples
        --------
        >>> sky = sl.MarkovChain([[1/2, 1/2], [1/4, 3/4]], states=["rain", "sun"], exact=True)
        >>> sky.distribution(2, start={"rain": 0.2, "sun": 0.8})
        {'rain': Fraction(13, 40), 'sun': Fraction(27, 40)}
        """
        return row_times_power(parse_outset(self.transitions, start), self.matrix, turns)

    # First passages

    def first_passage(self, **question: Any) -> FirstPassage:
        """Make the first passage for a question. Its target is the question's `until` or `visit`.

        If neither is given, the target is a game's last square, or a chain's absorbing states.
        """
        start, target, avoid = parse_question(self.transitions, **question)
        return FirstPassage(self.transitions, start, target, avoid, self.exact)

    def expected_turns(self, *, start: Any = None, until: Any = None) -> Number:
        """Find the mean number of turns until the chain first reaches some states.

        Parameters
        ----------
        start : state, dict or list, optional
            Where it sets out, or the probability of each start. By default it is the chain's own.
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
        # The mean is infinite from any state that can lead to a trap. The others need an equation.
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
        """Find the probability that the chain is ever in some states: a hitting probability.

        Parameters
        ----------
        visit : state or set of states
            Being in any of them counts, at the outset or after a turn.
        start : state, dict or list, optional
            Where the chain sets out, or the probability of each start. By default it is its own.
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
        # `visit` is required, so None is taken to be the name of a state.
        visit = [None] if visit is None else visit
        passage = self.first_passage(start=start, visit=visit, avoid=avoid, may_be_random=True)
        return passage.probability

    def working(
        self, *, visit: Any = None, start: Any = None, until: Any = None, avoid: Any = None
    ) -> Working:
        """Write out the first-step equations and solve them, as you would on paper.

        Parameters
        ----------
        visit : state or set of states, optional
            With this, the working is for the probability of a visit. Without it, it is for the
            mean.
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
            passage.require_an_end("the expected time is infinite, and there is no working to show")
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
        The expected visits to the transient states solve v = μ + vQ. Adding up vP over a closed
        class gives the probability of stepping into that class.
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
        # π = πP fixes the proportions only up to a common factor. So give one state, `home`, the
        # weight 1. The other states' equations are then v = P[home] + vQ, where Q leaves home out.
        # This v is the expected number of visits to each state on a trip from home and back. It is
        # a row, on the left of Q, which is why `solve_for_a_row` is used. Any state could be home,
        # but if home is rarely visited, the numbers of visits could be too large for a float.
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
            It is `math.inf` for a transient state, to which the chain may never return.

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
        # These are the fewest turns from this state to each other state, and from each other back.
        out, back = graph.reachable([state]), graph.leading_to([state])
        # For each arrow a → b in the class, one round trip goes out to a, takes the arrow and comes
        # back from b. The length of any return can be made by adding and subtracting the lengths of
        # these trips, so the trips have the same greatest common divisor as all the returns.
        own = out.keys() & back.keys()
        trips = {out[a] + 1 + back[b] for a in own for b in graph.links[a] if b in own}
        return math.gcd(*trips) if trips else math.inf

    @property
    def reversible(self) -> bool:
        """Whether detailed balance holds: π[a] P[a, b] = π[b] P[b, a] for all states a and b.

        The chain must be irreducible. In floats, sides within one part in 10⁹ count as equal.
        """
        if len(self.classes) > 1:
            raise Refusal(messages.not_irreducible(self.classes))
        pi = np.array(list(self.stationary().values()))
        flow = pi[:, None] * np.asarray(self.matrix)  # flow[a, b] = π[a] P[a, b]
        return bool(np.all(abs(flow - flow.T) <= (0 if self.exact else 1e-9 * flow + 1e-300)))

    @property
    def _only_closed_class(self) -> tuple[State, ...]:
        closed, *others = self.closed_classes
        if others:
            raise Refusal(messages.several_closed_classes(self.closed_classes))
        return closed

    @property
    def _zero(self) -> Number:
        return Fraction(0) if self.exact else 0.0

    def __repr__(self) -> str:
        return f"<MarkovChain on the states {quoted(self.states)}>"


def first_to_arrive(players: Sequence[Chances]) -> tuple[Chances, Chances, Chances]:
    """Find who wins a race of independent players in each round n, and how long the race lasts.

    Each player has the three probabilities of `FirstPassage.turn_by_turn`, as arrays with an entry
    for each n. The results are each seat's probability of winning in round n, and Pr(L = n) and
    Pr(L > n) for the whole race. One player alone wins in round n if it needs exactly n turns.
    """
    exactly_n = [arrives for arrives, _, _ in players]
    more_than_n = [on_the_way + trapped for _, on_the_way, trapped in players]
    at_least_n = [equal + more for equal, more in zip(exactly_n, more_than_n, strict=True)]
    # A seat wins in round n if it needs exactly n turns, the seats before it need more than n, and
    # the seats after it need at least n. The players are independent, so these multiply.
    wins = [
        math.prod(more_than_n[:seat]) * exactly_n[seat] * math.prod(at_least_n[seat + 1 :])
        for seat in range(len(players))
    ]
    # The race ends in round n if any seat wins then, and lasts longer if every player does.
    return np.transpose(wins), np.sum(wins, axis=0), np.prod(more_than_n, axis=0)


@unlisted("passages", "rounds")
@dataclass(frozen=True)
class GameLength:
    """The distribution of a length L: the turns of one first passage, or the rounds of a race.

    Examples
    --------
    >>> length = sl.Chain(sl.Game(sl.boards.MATHS_MASTERS), exact=True).game_length()
    >>> print(length.mean, length.cdf(2), length.quantile(0.5))
    6 11/36 4
    """

    passages: tuple[FirstPassage, ...]  # There is one for each player.

    @cached_property
    def rounds(self) -> Rounds:
        """A table of Pr(L = n), Pr(L ≤ n) and Pr(L > n), which grows to any n that is asked for.

        `turn_by_turn` follows each player, and `first_to_arrive` combines the players. Pr(L ≤ n) is
        the running total of Pr(L = n).
        """
        return Rounds(self.passages, follow=FirstPassage.turn_by_turn, combine=first_to_arrive)

    def pmf(self, n: int) -> Number:
        """Give Pr(L = n), the probability that the length is exactly `n`."""
        return self._look_up("pmf", n)

    def cdf(self, n: int) -> Number:
        """Give Pr(L ≤ n), the probability that the length is `n` or less."""
        return self._look_up("cdf", n)

    def survival(self, n: int) -> Number:
        """Give Pr(L > n), the probability that the length is more than `n`."""
        return self._look_up("survival", n)

    def _look_up(self, column: str, n: int) -> Number:
        """Read row n of one column of the table."""
        if isinstance(n, int | np.integer) and n < 0:  # Every length is more than a negative n.
            return self.passages[0].number(1 if column == "survival" else 0)
        table = self.rounds.up_to(require_int(n, "A length", 0))
        return self.passages[0].number(min(getattr(table, column)[n], 1))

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
            # Subtracting two nearly equal floats is inaccurate. So if the variance is much smaller
            # than the square of the mean, it is found from the distribution instead.
            if passage.exact or variance >= passage.mean**2 / 1000:
                return variance
        return self._summed[1]

    @cached_property
    def _summed(self) -> tuple[float, float]:
        """The mean and the variance, as sums over the distribution.

        A race needs these sums. Its first-step equations would have an unknown for every
        combination of the players' states, which is far too many.
        """
        if all(passage.traps for passage in self.passages):
            return math.inf, math.inf
        pmf = tails.whole_pmf(self.rounds)
        n = np.arange(len(pmf))
        # Shifting L does not change its variance. Subtracting the mode reduces rounding errors.
        shifted = n - pmf.argmax()
        return float(n @ pmf), float(shifted**2 @ pmf - (shifted @ pmf) ** 2)

    @cached_property
    def mode(self) -> float:
        """The most probable length. If several are equally probable, it is the least of them."""
        if self.shortest == math.inf:
            return math.inf
        return int(tails.pmf_past_its_peak(self.rounds).argmax())

    def quantile(self, q: float | Fraction) -> float:
        """Find the least n with Pr(L ≤ n) ≥ q.

        Parameters
        ----------
        q : float or Fraction
            A level from 0 to 1. The median has q = 0.5.

        Returns
        -------
        int or math.inf
            It is infinite if there is no such n.

        Examples
        --------
        >>> sl.Chain(sl.Game(sl.boards.CLASSIC)).game_length().quantile(0.5)
        33
        """
        level = require_level(q)
        # Pr(L ≤ n) rises towards the probability of ending. That is 1 if any player is sure to end.
        sure = [passage for passage in self.passages if not passage.traps]
        ending = 1 if sure else self._probability_of_ending(exact=self.passages[0].exact)
        if not sure and math.isclose(ending, level, rel_tol=tails.CLOSE):
            # Floats cannot tell which of the two is greater, so use fractions.
            ending = self._probability_of_ending(exact=True)
        if level > ending:
            return math.inf
        if level == ending:  # Only the longest possible game reaches this level.
            return min(p.longest for p in sure) if sure else max(p.longest for p in self.passages)
        return tails.first_round_reaching(level, self.rounds)

    def _probability_of_ending(self, *, exact: bool) -> Number:
        """Find Pr(L < ∞), the probability that at least one of the independent players arrives."""
        ending: Number = 0
        for passage in self.passages:
            ending += (1 - ending) * replace(passage, exact=exact).probability
        return ending

    @property
    def unit(self) -> str:
        """What the length counts: "turns" for one player, and "rounds" for several."""
        return "turns" if len(self.passages) == 1 else "rounds"

    def __repr__(self) -> str:
        return f"<GameLength in {self.unit}, from {quoted(p.start for p in self.passages)}>"
