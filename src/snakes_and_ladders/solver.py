"""The game as a Markov chain."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

from ._engine.matrix import Matrix
from ._engine.questions import FirstPassage
from ._engine.rolls import chance_of_landing, mean_landings, turn_from
from ._engine.transitions import Row
from ._engine.turns import turn_matrix
from .game import Game, require_a_rest, require_game
from .graph import Graph
from .inputs import require_bool
from .markov import MarkovChain
from .numbers import Floats, Number


@dataclass(frozen=True)
class Chain(MarkovChain):
    """One player's game: the states are the squares, and counting stops on the last.

    >>> chain = Chain(sl.Game(sl.boards.HOMEWORK, die=4), exact=True)
    >>> chain.expected_turns(), chain.visit_probability(3, start=6)
    (Fraction(69, 8), Fraction(1, 4))
    """

    game: Game
    _: KW_ONLY
    exact: bool = False
    noun = "square"

    def __post_init__(self) -> None:
        require_game(self.game)
        require_bool(self.exact, "exact")

    @cached_property
    def states(self) -> tuple[int, ...]:
        """Every square, from the start to the last."""
        return tuple(self.game.board.squares)

    @cached_property
    def in_play(self) -> tuple[int, ...]:
        """The squares where a piece can rest."""
        return tuple(self.game.fewest_turns())

    def row(self, state: int) -> Row:
        """Where a turn from a square can end."""
        return dict(sorted(turn_from(self.game, state).items()))

    @cached_property
    def floats(self) -> Floats:
        """T in floats. Position 0 is the start square."""
        first = self.game.board.start
        return turn_matrix(self.game)[first:, first:]

    @cached_property
    def graph(self) -> Graph:
        """Which square can follow which."""
        return self.game.graph

    def one(self, value: Any, name: str) -> int:
        """Return the square `value`, or refuse it."""
        return self.game.board.square(value, name)

    def starting(self, start: int | None) -> int:
        """`start`, or else the board's own start."""
        return self.game.starting(start)

    def ends(self, until: Any) -> frozenset[int]:
        """`until`, or else the last square."""
        return super().ends(self.game.board.last if until is None else until)

    def require_an_end(self, passage: FirstPassage, consequence: str) -> None:
        """Refuse an endless passage, in a game's words if it is the whole game."""
        if passage.target == self.ends(None):
            self.game.require_an_end(passage.start, consequence)
        super().require_an_end(passage, consequence)

    @cached_property
    def reduced(self) -> Matrix:
        """R: the part of T for the unfinished squares that a piece can rest on."""
        squares = self.first_passage().reachable
        return self.block(squares, squares)

    @cached_property
    def fundamental(self) -> Matrix:
        """N = (I - R)⁻¹: the expected number of visits to each of those squares, from each."""
        self.game.require_an_end(None, "it has no fundamental matrix")
        return super().fundamental

    def require_sense(self, start: Any, **named: frozenset[int]) -> None:
        """Refuse a question about resting on squares that are only ever landed on."""
        require_a_rest(self.game, self.starting(start), **named)

    def landing_probability(self, square: Any, *, start: int | None = None) -> Number:
        """The chance that some roll lands on `square`, or on any of several, before any jump."""
        squares = self.each([square] if square is None else square, "The square")
        return chance_of_landing(self.game, squares, self.starting(start), self.exact)

    def expected_landings(self, square: Any, *, start: int | None = None) -> Number:
        """The mean number of such rolls, which is how often the jumps from there are taken."""
        squares = self.each([square] if square is None else square, "The square")
        return mean_landings(self.game, squares, self.starting(start), self.exact)
