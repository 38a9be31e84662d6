"""First-step equations, and the steps that solve them on paper."""

from dataclasses import dataclass
from fractions import Fraction

from ..display import unlisted
from ..numbers import LARGEST_DENOMINATOR
from .linear import among_themselves, eliminate, exact_rows, solve_exactly
from .questions import Question
from .transitions import Row, State

MOST_UNKNOWNS = 40


@dataclass(frozen=True)
class Equation:
    """x[state] = constant + the sum of terms[t] * x[t]."""

    state: State
    constant: Fraction
    terms: Row


@unlisted("question", "counts_turns", "known", "equations", "substitutions", "steps")
@dataclass(frozen=True, repr=False)
class Working:
    """A worked solution, which a notebook shows typeset.

    Attributes
    ----------
    values : dict
        Each unknown's value, by state: the expected turns from there, or the chance of a visit.

    Examples
    --------
    >>> working = sl.Chain(sl.Game(sl.boards.HOMEWORK, die=4)).working(visit=3, start=6)
    >>> working.values
    {4: Fraction(1, 2), 6: Fraction(1, 4), 7: Fraction(1, 4)}
    """

    question: Question
    counts_turns: bool
    known: dict[State, int]  # the states that need no equation, with their values
    equations: list[Equation]
    substitutions: dict[State, list[tuple[Equation, Equation]]]  # what is put into what
    steps: list[tuple[Equation, Equation]]  # an equation after substituting, and after tidying
    values: dict[State, Fraction]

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


def work_out(question: Question, *, counts_turns: bool) -> Working:
    """Write the equations down and solve them, keeping every step."""
    transitions, unknowns = question.transitions, question.unknowns
    if len(unknowns) > MOST_UNKNOWNS:
        raise ValueError(
            f"This question has {len(unknowns)} unknowns, and working is written out for at most "
            f"{MOST_UNKNOWNS}. For the answer alone, use expected_turns or visit_probability."
        )
    rows = exact_rows(transitions, unknowns)
    mentioned = {question.start, *(other for row in rows.values() for other in row)}
    settled = transitions.in_order(mentioned - set(unknowns))
    known = {state: int(state in question.target and not counts_turns) for state in settled}
    turn = Fraction(counts_turns)

    Q = among_themselves(rows)
    b = {s: turn + sum(p * known.get(t, 0) for t, p in row.items()) for s, row in rows.items()}
    values = solve_exactly(Q, b)

    def snapshot(state: State) -> Equation:
        return Equation(state, b[state], {t: Q[state][t] for t in transitions.in_order(Q[state])})

    steps = []
    substitutions: dict[State, list[tuple[Equation, Equation]]] = {s: [] for s in unknowns}
    for i, state in reversed(list(enumerate(unknowns))):
        before = snapshot(state)
        users = [snapshot(s) for s in unknowns[:i] if state in Q[s]]
        eliminate(state, Q, b)
        after = snapshot(state)
        steps.append((before, after))
        for user in users:
            substitutions[user.state].append((user, after))
    equations = [Equation(state, turn, row) for state, row in rows.items()]
    return Working(question, counts_turns, known, equations, substitutions, steps, values)
