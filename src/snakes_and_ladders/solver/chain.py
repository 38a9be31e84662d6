"""The game as a Markov chain."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..rules.game import Game, chance_matrix, legal_game
from ..rules.inputs import shown
from .linear import Floats, Row, exact_solve, float_fundamental, require_exact_size
from .matrix import Matrix

if TYPE_CHECKING:
    from .length import GameLength
    from .working import Working

Number = float | Fraction


@dataclass(frozen=True)
class Chain:
    """The matrix solver for one player. It answers in floats, or in fractions if `exact`.

    >>> chain = Chain(sl.Game(sl.boards.HOMEWORK, die=4), exact=True)
    >>> chain.expected_turns(), chain.visit_probability(3, start=6)
    (Fraction(69, 8), Fraction(1, 4))
    """

    game: Game
    _: KW_ONLY
    exact: bool = False

    def __post_init__(self) -> None:
        legal_game(self.game)
        if not isinstance(self.exact, bool | np.bool_):
            raise ValueError(f"exact must be True or False, not {shown(self.exact)}.")

    @cached_property
    def matrix(self) -> Matrix:
        """T: the chance of going from each square to each square in one turn."""
        return self._part_of_T(list(self.game.board.squares))

    @cached_property
    def reduced(self) -> Matrix:
        """R: the part of T for the unfinished squares that a piece can rest on."""
        return self._part_of_T(self._unfinished(None))

    @cached_property
    def fundamental(self) -> Matrix:
        """N = I + R + R² + …: the expected number of visits to each square, from each square."""
        self.game.require_an_end(None, "it has no fundamental matrix")
        squares = self._unfinished(None)
        identity = np.identity(len(squares), dtype=object if self.exact else float)
        N = self._solve(dict(zip(squares, identity, strict=True)))
        return Matrix(np.array([N[square] for square in squares]), tuple(squares))

    def expected_turns(self, *, start: int | None = None) -> Number:
        """The mean length of a game, which is infinite if the game may never end."""
        if self.game.traps(start):
            return math.inf
        return self._turns_from(start).get(self.game.starting(start), self._number(0))

    def turns_left(self) -> dict[int, Number]:
        """The expected turns from every square that a piece can rest on."""
        squares = self._unfinished(None)
        risky = self.game.leading_to(self.game.traps())
        turns = self._solve({square: 1 for square in squares if square not in risky})
        turns[self.game.board.last] = self._number(0)
        return {square: turns.get(square, math.inf) for square in self.game.fewest_turns()}

    def visit_probability(self, square: int, *, start: int | None = None) -> Number:
        """The chance that a piece ever rests on `square`, at the outset or after a turn."""
        square, start = self.game.board.square(square), self.game.starting(start)
        unknowns = undecided(self.game, square, start)
        if not unknowns:
            return self._number(int(start == square))
        if {square, *unknowns} == self.game.fewest_turns(start, stop=square).keys():
            return self._number(1)  # there is no way to miss it
        one_turn = [
            transitions(self.game, s).get(square, 0) if self.exact else self._T.item(s, square)
            for s in unknowns
        ]
        chances = self._solve(dict(zip(unknowns, one_turn, strict=True)))
        return min(chances[start], self._number(1))

    def game_length(self, *, start: int | None = None) -> "GameLength":
        """The whole distribution of the number of turns."""
        from .length import GameLength  # which is built on Chain, so it cannot be imported first

        return GameLength(self, (self.game.starting(start),))

    def working(self, *, visit: int | None = None, start: int | None = None) -> "Working":
        """The first-step equations, solved step by step: for the mean, or for a `visit`."""
        from .working import work_out

        return work_out(self.game, visit, self.game.starting(start))

    def _unfinished(self, start: int | None) -> list[int]:
        return [s for s in self.game.fewest_turns(start) if s != self.game.board.last]

    def _turns_from(self, start: int | None) -> dict[int, Number]:
        return self._solve(dict.fromkeys(self._unfinished(start), 1))

    def _number(self, value: int) -> Number:
        return Fraction(value) if self.exact else float(value)

    @cached_property
    def _T(self) -> Floats:
        """T in floats, indexed by square."""
        T = chance_matrix(self.game, self.game.moves)
        T[-1, -1] = 1  # the sum of the faces' chances may be a rounding away from it
        return T

    def _part_of_T(self, squares: list[int]) -> Matrix:
        entries: NDArray[Any] = self._T[np.ix_(squares, squares)]
        if self.exact:
            require_exact_size(self.game, len(squares))
            rows = [transitions(self.game, square) for square in squares]
            entries = np.array([[row.get(s, Fraction(0)) for s in squares] for row in rows])
        return Matrix(entries, tuple(squares))

    def _solve(self, b: Mapping[int, Any]) -> dict[int, Any]:
        """Solve x = b + T x on the squares that `b` names, with x = 0 everywhere else."""
        squares = list(b)
        if self.exact:
            require_exact_size(self.game, len(squares))
            return exact_solve({square: transitions(self.game, square) for square in squares}, b)
        rows = self._T[squares]
        N = float_fundamental(rows[:, squares], np.delete(rows, squares, axis=1).sum(axis=1))
        x = N @ np.array(list(b.values()), dtype=float)
        return dict(zip(squares, x.tolist() if x.ndim == 1 else x, strict=True))


def transitions(game: Game, square: int) -> Row:
    """One row of T in fractions, without its zeros."""
    row: Row = defaultdict(Fraction)
    for target, chance in zip(game.moves[square].tolist(), game.chances, strict=True):
        if chance:
            row[target] += chance
    return dict(row)


def undecided(game: Game, square: int, start: int) -> list[int]:
    """Where a piece from `start` can be while a first visit to `square` is still possible."""
    hopeful = game.leading_to([square])
    return [s for s in game.fewest_turns(start, stop=square) if s != square and s in hopeful]
