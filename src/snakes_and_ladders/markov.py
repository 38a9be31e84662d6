"""A Markov chain, and the questions that textbooks ask of one."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from ._engine.length import GameLength
from ._engine.linear import exact_rows, solve
from ._engine.long_run import shares
from ._engine.matrix import Matrix
from ._engine.parse_transitions import parse_transitions
from ._engine.questions import FirstPassage
from ._engine.transitions import State, Transitions, quoted
from ._engine.working import Working, work_out
from .inputs import comma_list, require_bool, short_repr
from .numbers import Number


class MarkovChain(Transitions):
    """A chain from a dict of rows, a matrix, or a rule that gives a state's row.

    It answers in floats, or in fractions if `exact`. Where a question takes states, any
    collection that is not itself a state means several.

    >>> walk = MarkovChain({0: {}, 1: {0: 0.5, 2: 0.5}, 2: {1: 0.5, 3: 0.5}, 3: {}}, exact=True)
    >>> walk.expected_turns(start=1), walk.visit_probability(3, start=1)
    (Fraction(2, 1), Fraction(1, 3))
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
        self.exact, normalize = require_bool(exact, "exact"), require_bool(normalize, "normalize")
        super().__init__(parse_transitions(transitions, states, start, normalize=normalize))
        self.require_no_doubt(exact=exact)
        self._start = None if start is None else self.one(start, "The start")

    @cached_property
    def matrix(self) -> Matrix:
        """T: the chance of going from each state to each state in one turn."""
        return self.block(self.states, self.states)

    @property
    def classes(self) -> tuple[tuple[State, ...], ...]:
        """The communicating classes: within each, every state can lead to every other."""
        return self.graph.classes

    @cached_property
    def _closed(self) -> list[tuple[State, ...]]:
        links = self.graph.links
        return [c for c in self.classes if set().union(*(links[s] for s in c)) <= set(c)]

    @cached_property
    def absorbing(self) -> tuple[State, ...]:
        """The states that cannot be left."""
        return tuple(s for s, ahead in self.graph.links.items() if len(ahead) == 1 and s in ahead)

    @cached_property
    def transient(self) -> tuple[State, ...]:
        """The states that the chain may leave for good: all but those in a closed class."""
        recurrent = set().union(*self._closed)
        return tuple(state for state in self.states if state not in recurrent)

    @cached_property
    def reduced(self) -> Matrix:
        """R: the part of T from transient states to transient states. Many books call it Q."""
        return self.block(self.transient, self.transient)

    @cached_property
    def fundamental(self) -> Matrix:
        """N = (I - R)⁻¹: the expected visits to each transient state, from each."""
        states = self.reduced.states
        return self._N_times(Matrix(np.identity(len(states), int).astype(object), states, states))

    @cached_property
    def absorption(self) -> Matrix:
        """The chance of ending in each absorbing state: N times the steps that lead into them."""
        return self._N_times(self.block(self._leading_in, self.absorbing))

    @property
    def _leading_in(self) -> list[State]:
        transient = set(self.transient)
        return [state for state in self.in_play if state in transient]

    def expected_turns(self, *, start: Any = None, until: Any = None) -> Number:
        """The mean number of turns to reach `until`, which is infinite if that may never happen."""
        return self.first_passage(start=start, until=until).mean

    def turns_left(self, *, until: Any = None) -> dict[State, Number]:
        """The same from every state in play: (I - R) t = 1."""
        goal = self.ends(until)
        self.require_sense(None, until=goal)
        hopeless = set(self.states) - self.graph.leading_to(goal).keys()
        risky = self.graph.leading_to(hopeless, stop=goal)
        ones = {state: 1 for state in self.in_play if state not in goal and state not in risky}
        t = solve(self, ones, exact=self.exact) | dict.fromkeys(goal, self._zero)
        return {state: t.get(state, math.inf) for state in self.in_play}

    def game_length(self, *, start: Any = None, until: Any = None) -> GameLength:
        """The whole distribution of the number of turns."""
        return GameLength((self.first_passage(start=start, until=until),))

    def visit_probability(self, visit: Any, *, start: Any = None, avoid: Any = None) -> Number:
        """The chance of being in `visit`, at the outset or later, before any state in `avoid`."""
        visit = [None] if visit is None else visit  # it is required, so None is a state's name
        return self.first_passage(start=start, visit=visit, avoid=avoid).chance

    def working(
        self, *, visit: Any = None, start: Any = None, until: Any = None, avoid: Any = None
    ) -> Working:
        """The first-step equations, solved step by step: for the mean, or for a `visit`."""
        passage = self.first_passage(start=start, until=until, visit=visit, avoid=avoid)
        if visit is None:
            self.require_an_end(passage, "its mean is infinite and its equations have no solution")
        return work_out(passage, counts_turns=visit is None)

    def stationary(self) -> dict[State, Number]:
        """The distribution π with π = π T, which is the long-run share of turns in each state."""
        if len(self._closed) > 1:
            closed = comma_list([f"{{{quoted(group)}}}" for group in self._closed], 6)
            raise ValueError(
                f"The long run depends on which closed class the chain enters: {closed}. So there "
                "are many stationary distributions. visit_probability gives each class's chance."
            )
        found = shares(self, self._closed[0], exact=self.exact)
        return {state: found.get(state, self._zero) for state in self.states}

    def first_passage(
        self, *, start: Any = None, until: Any = None, visit: Any = None, avoid: Any = None
    ) -> FirstPassage:
        """A question, with its states checked: the wait for `until`, or else a `visit`."""
        if visit is None and avoid is None:
            start, goal = self.starting(start), self.ends(until)
            self.require_sense(start, until=goal)
            return FirstPassage(self, start, goal, self.exact)
        if visit is None or until is not None:
            raise ValueError(
                "until= asks how long, and visit= asks whether. For the chance of one state "
                "before another, give just visit= and avoid=."
            )
        goal = self.each(visit, f"The {self.noun} to visit")
        shunned = self.each(avoid, f"The {self.noun} to avoid")
        if both := self.in_order(goal & shunned):
            raise ValueError(f"{quoted(both)} cannot be both visited and avoided. Choose one.")
        start = self.starting(start)
        self.require_sense(start, visit=goal, avoid=shunned)
        return FirstPassage(self, start, goal, self.exact, shunned)

    def require_sense(self, start: Any, **named: frozenset[State]) -> None:
        """Refuse a question whose answer, for the states that it names, would mislead."""
        self.require_no_doubt(exact=False, stop=frozenset().union(*named.values()))

    def starting(self, start: Any) -> State:
        """Where to set out: `start`, or else the chain's own start, or else its first state."""
        if start is not None:
            return self.one(start, "The start")
        if self._start is not None:
            return self._start
        if len(self.states) > 1 and self.states[0] in self.absorbing:
            raise ValueError(
                f"This chain has no start, and its first state, {short_repr(self.states[0])}, is "
                "absorbing. Say where it sets out, with start=."
            )
        return self.states[0]

    def ends(self, until: Any) -> frozenset[State]:
        """Where counting stops: `until`, or else the absorbing states."""
        if until is None:
            return frozenset(self.absorbing)
        if not (states := self.each(until, "until")):
            raise ValueError(
                f"until needs at least one {self.noun}, and {short_repr(until)} has none."
            )
        return states

    def require_an_end(self, passage: FirstPassage, consequence: str) -> None:
        """Refuse a passage that may never arrive, and say why."""
        if not passage.target:
            raise ValueError(
                f"This chain has no absorbing state, so {consequence}. "
                "Say where to stop counting, with until=."
            )
        if passage.traps:
            raise ValueError(
                f"This may never end, so {consequence}: no steps lead from {quoted(passage.traps)} "
                f"to {quoted(self.in_order(passage.target))}. To stop there too, add them to until=."
            )

    @property
    def _zero(self) -> Number:
        return Fraction(0) if self.exact else 0.0

    def block(self, sources: Sequence[State], targets: Sequence[State]) -> Matrix:
        """Some rows and columns of T."""
        if self.exact:
            rows = exact_rows(self, sources).values()
            entries = np.array([[row.get(t, self._zero) for t in targets] for row in rows], object)
        else:
            entries = self.floats[self.positions(sources)][:, self.positions(targets)]
        shape = len(sources), len(targets)
        return Matrix(entries.reshape(shape), tuple(sources), tuple(targets), self.noun)

    def _N_times(self, b: Matrix) -> Matrix:
        columns = np.asarray(b, dtype=object if self.exact else float)
        x = solve(self, dict(zip(b.states, columns, strict=True)), exact=self.exact)
        entries = np.array(list(x.values()), columns.dtype).reshape(columns.shape)
        return Matrix(entries, b.states, b.columns, self.noun)

    def __repr__(self) -> str:
        return f"<MarkovChain on the states {quoted(self.states)}>"
