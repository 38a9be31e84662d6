"""First-step equations, and the steps that solve them on paper."""

from dataclasses import dataclass
from fractions import Fraction

from ..rules.game import Game
from .chain import transitions, undecided
from .linear import Row, eliminate, exact_solve

MOST_UNKNOWNS = 40


@dataclass(frozen=True)
class Equation:
    """x[square] = constant + the sum of terms[t] * x[t]."""

    square: int
    constant: Fraction
    terms: Row


@dataclass(frozen=True, repr=False)
class Working:
    """A worked solution, which a notebook shows typeset.

    The unknowns are the expected turns from each square or, with `visit`, the chances of a visit.

    >>> working = sl.Chain(sl.Game(sl.boards.HOMEWORK, die=4)).working(visit=3, start=6)
    >>> working.values
    {4: Fraction(1, 2), 6: Fraction(1, 4), 7: Fraction(1, 4)}
    """

    game: Game
    visit: int | None
    start: int
    known: dict[int, int]  # the squares that need no equation, with their values
    equations: list[Equation]
    steps: list[tuple[Equation, Equation]]  # an equation after substituting, and after tidying
    values: dict[int, Fraction]

    @property
    def answer(self) -> Fraction:
        """The value on the start square."""
        return Fraction((self.known | self.values)[self.start])

    def __repr__(self) -> str:
        return f"<Working for {len(self.equations)} unknowns, with the answer {self.answer}>"

    def _repr_markdown_(self) -> str:
        from ..pictures.equations import working_markdown

        return working_markdown(self)


def work_out(game: Game, visit: int | None, start: int) -> Working:
    """Write the equations down and solve them, keeping every step."""
    if visit is None:
        game.require_an_end(start, "its mean is infinite and its equations have no solution")
        unknowns = [s for s in game.fewest_turns(start) if s != game.board.last]
    else:
        visit = game.board.square(visit, "The square to visit")
        unknowns = undecided(game, visit, start)
    if len(unknowns) > MOST_UNKNOWNS:
        raise ValueError(
            f"This game has {len(unknowns)} unknowns, and working is written out for at most "
            f"{MOST_UNKNOWNS}. For the answer alone, use chain.expected_turns() or "
            "chain.visit_probability(3, start=6), where chain = sl.Chain(game)."
        )
    full = {square: transitions(game, square) for square in unknowns}
    mentioned = {start, *(other for row in full.values() for other in row)}
    known = {square: int(square == visit) for square in sorted(mentioned - set(unknowns))}
    turn = Fraction(visit is None)
    equations = [Equation(square, turn, dict(sorted(row.items()))) for square, row in full.items()]

    rows = {s: {t: p for t, p in row.items() if t in full} for s, row in full.items()}
    constants = {
        s: turn + sum(p * known.get(t, 0) for t, p in row.items()) for s, row in full.items()
    }
    values = exact_solve(rows, constants)

    def snapshot(square: int) -> Equation:
        return Equation(square, constants[square], dict(sorted(rows[square].items())))

    steps, stages = [], eliminate(rows, constants)
    for square in reversed(unknowns):
        before = snapshot(square)
        next(stages)
        steps.append((before, snapshot(square)))
    return Working(game, visit, start, known, equations, steps, values)
