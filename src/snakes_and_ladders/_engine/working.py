"""First-step equations and balance equations, and the steps that solve them on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..completion import unlisted
from ..numbers import LARGEST_DENOMINATOR
from ..refusal import Refusal
from .linear import among_themselves, eliminate, exact_rows, solve_exactly, transposed
from .questions import Question
from .transitions import Row, State, Transitions

MOST_UNKNOWNS = 40


@dataclass(frozen=True)
class Equation:
    """x[state] = constant + the sum of terms[t] * x[t]."""

    state: State
    constant: Fraction
    terms: Row


#: For each unknown, some pairs: its equation so far, and the result that is substituted into it.
Substitutions = dict[State, list[tuple[Equation, Equation]]]
#: Each unknown's equation after all its substitutions, and again after its own terms are collected.
Steps = list[tuple[Equation, Equation]]


@unlisted("equations", "substitutions", "steps", "largest_denominator")
@dataclass(frozen=True, repr=False)
class Elimination:
    """Some equations, the steps that solve them, and their solution."""

    equations: list[Equation]
    substitutions: Substitutions
    steps: Steps
    values: dict[State, Fraction]

    @property
    def largest_denominator(self) -> int:
        """The largest denominator of any fraction in the working."""
        lines = [*self.equations, *(line for step in self.steps for line in step)]
        numbers = [n for line in lines for n in (line.constant, *line.terms.values())]
        return max((n.denominator for n in [*numbers, *self.values.values()]), default=1)


@unlisted("question", "counts_turns", "known")
@dataclass(frozen=True, repr=False)
class Working(Elimination):
    """A worked solution, which a notebook shows typeset.

    Attributes
    ----------
    values : dict
        Each unknown's value, by state: the expected turns from there, or the probability of a
        visit.

    Examples
    --------
    >>> working = sl.Chain(sl.Game(sl.boards.HOMEWORK, die=4)).working(visit=3, start=6)
    >>> working.values
    {4: Fraction(1, 2), 6: Fraction(1, 4), 7: Fraction(1, 4)}
    """

    question: Question
    counts_turns: bool
    known: dict[State, int]  # These states need no equation, because their values are known.

    @property
    def answer(self) -> Fraction:
        """The value at the start."""
        return Fraction((self.known | self.values)[self.question.start])

    def __repr__(self) -> str:
        is_short = self.answer.denominator <= LARGEST_DENOMINATOR
        answer = self.answer if is_short else f"{float(self.answer):.6g}"
        return f"<Working for {len(self.equations)} unknowns, with the answer {answer}>"

    def __str__(self) -> str:
        return f"{self!r}\nTo see the steps in a notebook, use display in place of print."

    def _repr_markdown_(self) -> str:
        from ..pictures.equations import working_markdown

        return working_markdown(self)


@unlisted("transitions", "home")
@dataclass(frozen=True, repr=False)
class BalanceWorking(Elimination):
    """The balance equations, solved, which a notebook shows typeset.

    Attributes
    ----------
    values : dict
        The stationary distribution, by state.
    """

    transitions: Transitions
    #: This state's equation is dropped, and the other unknowns are found as multiples of its own.
    home: State

    def __repr__(self) -> str:
        return f"<Working for the stationary distribution of {len(self.values)} states>"

    def _repr_markdown_(self) -> str:
        from ..pictures.equations import balance_markdown

        return balance_markdown(self)


def work_out(question: Question, *, counts_turns: bool) -> Working:
    """Write the first-step equations down and solve them, keeping every step."""
    transitions, unknowns = question.transitions, question.unknowns
    rows = _rows(transitions, unknowns, "expected_turns or visit_probability")
    mentioned = {question.start, *(other for row in rows.values() for other in row)}
    settled = transitions.in_order(mentioned - set(unknowns))
    known = {state: int(state in question.target and not counts_turns) for state in settled}
    turn = Fraction(counts_turns)
    b = {s: turn + sum(p * known.get(t, 0) for t, p in row.items()) for s, row in rows.items()}
    equations = [Equation(state, turn, row) for state, row in rows.items()]
    values = solve_exactly(rows, b)
    eliminated = _eliminated(among_themselves(rows), b, unknowns)
    return Working(equations, *eliminated, values, question, counts_turns, known)


def work_out_balance(transitions: Transitions, closed: Sequence[State]) -> BalanceWorking:
    """Write the balance equations of one closed class down and solve them, keeping every step."""
    inflows = transposed(_rows(transitions, closed, "stationary"))
    equations = [Equation(state, Fraction(0), dict(row)) for state, row in inflows.items()]
    home = max(closed, key=lambda state: len(inflows[state]))  # Drop the longest equation.
    away = [state for state in closed if state != home]
    Q: dict[State, Any] = {home: {}} | {state: inflows[state] for state in away}
    weights = solve_exactly(Q, {state: Fraction(state == home) for state in Q})
    total = sum(weights.values())
    values = {state: weights.get(state, 0) / total for state in transitions.states}
    eliminated = _eliminated(Q, dict.fromkeys(Q, Fraction(0)), away)
    return BalanceWorking(equations, *eliminated, values, transitions, home)


def _rows(transitions: Transitions, unknowns: Sequence[State], instead: str) -> dict[State, Row]:
    if len(unknowns) > MOST_UNKNOWNS:
        raise Refusal(
            f"This question has {len(unknowns)} unknowns, and working is written out for at most "
            f"{MOST_UNKNOWNS}. For the answer alone, use {instead}."
        )
    return exact_rows(transitions, unknowns)


def _eliminated(
    Q: dict[State, Row], b: dict[State, Fraction], unknowns: Sequence[State]
) -> tuple[Substitutions, Steps]:
    """Eliminate the unknowns from the last up, and note each equation before and after."""

    def snapshot(state: State) -> Equation:
        return Equation(state, b[state], {t: Q[state][t] for t in Q if t in Q[state]})

    steps = []
    substitutions: Substitutions = {state: [] for state in unknowns}
    for i, state in reversed(list(enumerate(unknowns))):
        before = snapshot(state)
        users = [snapshot(s) for s in unknowns[:i] if state in Q[s]]
        eliminate(state, Q, b)
        steps.append((before, after := snapshot(state)))
        for user in users:
            substitutions[user.state].append((user, after))
    return substitutions, steps
