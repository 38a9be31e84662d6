"""A game: a board, a die and a rule for overshooting. The rules of a turn live here alone."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .board import Board
from .inputs import fraction, listed, shown, whole

MOST_FACES = 200
MOST_PLAYERS = 20
OVERSHOOTS = ("stay", "bounce", "win")


@dataclass(frozen=True)
class Game:
    """A board with its die and its overshoot rule.

    `die` is a number of faces, or a weight for each of the faces 1, 2, …. A roll that would pass
    the last square is wasted ("stay"), counted back from it ("bounce") or good enough ("win").

    >>> game = Game(Board(9, jumps={2: 7, 5: 3, 8: 4}), die=4)
    >>> game.move(4, 1), game.move(7, 4)
    (3, 7)
    """

    board: Board
    _: KW_ONLY
    die: int | Sequence[float | Fraction] = 6
    overshoot: str = "stay"

    def __post_init__(self) -> None:
        if not isinstance(self.board, Board):
            raise ValueError(f"A game needs a Board, such as Board(9), not {shown(self.board)}.")
        if not isinstance(self.overshoot, str) or self.overshoot not in OVERSHOOTS:
            raise ValueError(
                f'The overshoot rule must be "stay", "bounce" or "win", '
                f"not {shown(self.overshoot)}."
            )
        object.__setattr__(self, "die", _legal_die(self.die))

    @cached_property
    def chances(self) -> tuple[Fraction, ...]:
        """The probability of each face, from 1 up."""
        weights = [1] * self.die if isinstance(self.die, int) else self.die
        exact = [Fraction(weight) for weight in weights]
        total = sum(exact)
        return tuple(weight / total for weight in exact)

    @property
    def faces(self) -> int:
        """The number of faces on the die."""
        return len(self.chances)

    @cached_property
    def landings(self) -> NDArray[np.intp]:
        """`landings[square, roll - 1]` is where the roll lands, before any jump; -1 if wasted."""
        start, last = self.board.start, self.board.last
        reach = np.arange(last + 1)[:, None] + np.arange(1, self.faces + 1)
        bounced = np.maximum(start, 2 * last - reach)
        instead: dict[str, Any] = {"stay": -1, "bounce": bounced, "win": last}
        table: NDArray[np.intp] = np.where(reach > last, instead[self.overshoot], reach)
        table[:start] = table[last] = -1
        table.flags.writeable = False
        return table

    @cached_property
    def moves(self) -> NDArray[np.intp]:
        """The move table: `moves[square, roll - 1]` is where the piece rests after the turn."""
        squares = np.arange(self.board.last + 1)
        after_jump = np.array([self.board.jumps.get(square, square) for square in squares.tolist()])
        table = np.where(self.landings < 0, squares[:, None], after_jump[self.landings])
        table.flags.writeable = False
        return table

    def move(self, square: int, roll: int) -> int:
        """Where a piece on `square` rests after rolling `roll`."""
        roll = whole(roll, "The roll", 1, self.faces)
        return int(self.moves[self.board.square(square), roll - 1])

    def starting(self, start: int | None) -> int:
        """The square that a piece sets out from: `start`, or the board's own if that is None."""
        return self.board.start if start is None else self.board.square(start, "The start square")

    @cached_property
    def next_squares(self) -> dict[int, set[int]]:
        """For each square, where one turn can lead. A face of weight zero leads nowhere."""
        rows = self.moves[:, [chance > 0 for chance in self.chances]].tolist()
        return {square: set(rows[square]) for square in self.board.squares}

    def fewest_turns(self, start: int | None = None, *, stop: int | None = None) -> dict[int, int]:
        """The squares that a piece can visit, each with the fewest turns that get it there.

        A piece that reaches `stop` goes no further.

        >>> Game(Board(5, jumps={1: 4}), die=2).fewest_turns()
        {0: 0, 2: 1, 3: 2, 4: 1, 5: 2}
        """
        links = self.next_squares if stop is None else {**self.next_squares, stop: set()}
        return _search(links, [self.starting(start)])

    def leading_to(self, targets: Iterable[int], *, avoiding: int | None = None) -> dict[int, int]:
        """The squares from which one of `targets` can be reached, each with the fewest turns.

        No roll on the way may land on `avoiding`, a square without a jump.
        """
        links = self._previous_squares
        if avoiding is not None:
            without_landing = (self.moves == avoiding) & (self.landings != avoiding)
            rows = without_landing[:, [chance > 0 for chance in self.chances]].any(axis=1)
            links = links | {avoiding: set(np.flatnonzero(rows).tolist())}
        return _search(links, targets)

    @cached_property
    def _previous_squares(self) -> dict[int, set[int]]:
        previous: dict[int, set[int]] = {square: set() for square in self.board.squares}
        for square, following in self.next_squares.items():
            for other in following:
                previous[other].add(square)
        return previous

    def traps(self, start: int | None = None) -> tuple[int, ...]:
        """The squares that a piece can reach but never finish from. With none, the game ends.

        >>> Game(Board(5), die=[0, 1]).traps()
        (0, 2, 4)
        """
        hopeful = self.leading_to([self.board.last])
        return tuple(square for square in self.fewest_turns(start) if square not in hopeful)

    def require_an_end(self, start: int | None, consequence: str) -> None:
        """Refuse a game that may never end, naming its traps."""
        if traps := self.traps(start):
            raise ValueError(
                f"This game may never end, so {consequence}: a piece on {listed(traps)} can "
                f"never reach {self.board.last}. Change a jump, the die or the overshoot rule."
            )

    def __str__(self) -> str:
        """The rules in a few words, to go beside a result.

        >>> print(Game(Board(9), die=4))
        start on 0, 4-faced die, overshoot: stay
        """
        fair = "" if len(set(self.chances)) == 1 else "biased "
        die = f"{fair}{self.faces}-faced die"
        return f"start on {self.board.start}, {die}, overshoot: {self.overshoot}"

    def _repr_html_(self) -> str:
        from ..pictures.board import draw_board

        return draw_board(self)._repr_html_()


def legal_game(game: object) -> Game:
    """Return `game` if it is one. Passing a bare board is an easy slip to make."""
    if not isinstance(game, Game):
        raise ValueError(f"This needs a Game, such as Game(board, die=6), not {shown(game)}.")
    return game


def _legal_die(die: Any) -> int | tuple[int | Fraction, ...]:
    if isinstance(die, np.ndarray) and die.ndim == 1:
        die = list(die)
    if not isinstance(die, Sequence) or isinstance(die, str | bytes):
        return whole(die, "The die, unless it is a list of weights,", 1, MOST_FACES)
    whole(len(die), "The number of faces", 1, MOST_FACES)
    weights = [fraction(weight, f"The weight of face {i}") for i, weight in enumerate(die, 1)]
    if not any(weights):
        raise ValueError(f"Every weight in {shown(die)} is zero. Give some face a weight above 0.")
    return tuple(int(weight) if weight.denominator == 1 else weight for weight in weights)


def possible_rolls(game: Game) -> list[int]:
    """The faces that can come up, which leaves out any of weight zero."""
    return [face for face, chance in enumerate(game.chances, 1) if chance]


def chance_matrix(game: Game, table: NDArray[np.intp]) -> NDArray[np.float64]:
    """From `game.moves` or `game.landings`, the chance of each square from each, in floats."""
    squares = np.arange(len(table))
    matrix = np.zeros((len(table), len(table) + 1))  # the spare column takes the wasted rolls, -1
    for targets, chance in zip(table.T, game.chances, strict=True):
        matrix[squares, targets] += float(chance)
    return matrix[:, :-1]


def whole_weights(game: Game) -> list[int]:
    """The smallest whole numbers that are in proportion to the faces' chances."""
    scale = math.lcm(*(chance.denominator for chance in game.chances))
    return [int(chance * scale) for chance in game.chances]


def seats(game: Game, players: int | None, starts: Any, *, default: int) -> tuple[int, ...]:
    """Each player's first square, in seat order, from a number of players or a list of starts."""
    if players is not None:
        players = whole(players, "The number of players", 1, MOST_PLAYERS)
    if starts is None:
        return (game.board.start,) * (players or default)
    if not isinstance(starts, Sequence | np.ndarray):
        raise ValueError(f"starts must be a list such as [75, 92], not {shown(starts)}.")
    whole(len(starts), "The number of starts", 1, MOST_PLAYERS)
    if players not in (None, len(starts)):
        raise ValueError(f"There are {players} players but {len(starts)} starts. Give only starts.")
    return tuple(game.board.square(start, "Each start") for start in starts)


def _search(links: dict[int, set[int]], sources: Iterable[int]) -> dict[int, int]:
    """Breadth-first search: every square linked to `sources`, with its distance from them."""
    distance: dict[int, int] = {}
    frontier, turns = set(sources), 0
    while frontier:
        distance |= dict.fromkeys(frontier, turns)
        frontier = {s for square in frontier for s in links[square] if s not in distance}
        turns += 1
    return dict(sorted(distance.items()))
