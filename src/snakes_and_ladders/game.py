"""The rules of the game: the die, what one roll does, and the transition matrix that results.

A roll **lands** on a square. If a jump begins there the piece takes it, and then it **rests**.
A **turn** is one roll. Under the house rule `again`, it also includes any extra rolls it earns.

Read these three first. They are all that the homework needs.

1. `Game.one_roll` says where one roll takes the piece.
2. `Game.moves` is the table of its answers, for every square and every roll.
3. `Game.transition_rows` adds up the probabilities of the rolls in that table, which gives the
   transition matrix P.

`Game.step` adds the house rules about extra rolls. The solver and the simulator build everything
from these methods, and have no rules of their own.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain, product, starmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .board import Board
from .completion import unlisted
from .graph import Graph, search
from .inputs import Die, require_int
from .progress import with_progress
from .rules import (
    HOUSE_RULES,
    OVERSHOOTS,
    RULES,
    THIRD_ROLLS,
    endless_turn,
    in_words,
    not_a_game,
    parse_rules,
    too_many_turn_states,
)

__all__ = ["HOUSE_RULES", "OVERSHOOTS", "RULES", "THIRD_ROLLS", "WASTED", "Game", "require_game"]

WASTED = -1  # This stands in for the square where a roll lands, if the roll lands nowhere.
MOST_RESULTS = 3_000_000  # This limits the number of turn states times the number of rolls.


class TurnState(NamedTuple):
    """All that must be remembered between two rolls. Between two turns it is just the square."""

    square: int
    streak: int = 0  # The extra rolls earned in this turn. Without `three_in_a_row` it stays 0.
    began: int = 0  # This is the square where the turn began, if the turn can be cancelled.


class RollResult(NamedTuple):
    """What one roll did."""

    before: TurnState
    roll: int
    landed: int  # This is the square where the roll landed, before any jump.
    after: TurnState
    ends_turn: bool


@unlisted("one_roll", "step", "every_result", "weights", "chance_of_again", "starting", "graph")
@unlisted("rules", "house_rules", "transition_rows")
@dataclass(frozen=True, repr=False)
class Game:
    """A board with its die, its overshoot rule and any house rules.

    Parameters
    ----------
    board : Board
        The squares and the jumps.
    die : int or list, default 6
        The number of faces of a fair die, or a weight for each of the faces 1, 2, ….
    overshoot : {"stay", "bounce", "win"}, default "stay"
        What a roll past the last square does. The piece stays where it is, or counts the rest
        of the roll back from the last square, or finishes anyway.
    again : int or list of int, optional
        The rolls that earn another roll in the same turn.
    three_in_a_row : {"restart", "cancel"}, optional
        What a third such roll does. It sends the piece to the start, or to where its turn began.
    enter : int or list of int, optional
        The only rolls that move a piece off the start square.
    dice : int, default 1
        How many dice are added up to make one roll.

    Examples
    --------
    >>> game = sl.Game(sl.Board(9, jumps={2: 7, 5: 3, 8: 4}), die=4)
    >>> game.move(4, 1), game.move(7, 4)
    (3, 7)
    """

    board: Board
    _: KW_ONLY
    die: Die = 6
    overshoot: str = "stay"
    again: Any = ()
    three_in_a_row: str | None = None
    enter: Any = ()
    dice: int = 1

    # The rules

    def one_roll(self, square: int, roll: int) -> tuple[int, int]:
        """Say where a roll lands, and where the piece then rests.

        The two squares differ if a jump begins where the roll lands. A roll that is not allowed to
        move the piece lands nowhere and takes no jump, so its first value is `WASTED`.
        """
        first, last = self.board.start, self.board.last
        landed = square + roll
        if not first <= square < last:  # Nobody rolls from the finish, or from before the start.
            return WASTED, square
        if square == first and self.enter and roll not in self.enter:
            return WASTED, square
        if landed > last:  # The roll overshoots the last square.
            if self.overshoot == "stay":
                return WASTED, square
            if self.overshoot == "bounce":
                landed = max(first, last - (landed - last))
            if self.overshoot == "win":
                landed = last
        return landed, self.board.jumps.get(landed, landed)

    def move(self, square: int, roll: int) -> int:
        """Give the square where a piece rests after one roll.

        Parameters
        ----------
        square : int
            Where the piece is before the roll.
        roll : int
            What the die shows, or the total of the dice.

        Returns
        -------
        int
            Where it rests, after any jump.

        Examples
        --------
        >>> sl.Game(sl.boards.HOMEWORK, die=4).move(0, 2)
        7
        """
        roll = require_int(roll, "The roll", 1, len(self.chances))
        return self.one_roll(self.board.square(square), roll)[1]

    @cached_property
    def landings(self) -> NDArray[np.intp]:
        """An array: `landings[square, roll - 1]` is where the roll lands, or -1 if it is wasted."""
        return self._every_roll[0, ...]

    @cached_property
    def moves(self) -> NDArray[np.intp]:
        """An array: `moves[square, roll - 1]` is where the piece rests after the roll."""
        return self._every_roll[1, ...]

    @cached_property
    def _every_roll(self) -> NDArray[np.intp]:
        """Make two tables by square and roll: where the piece lands, and where it then rests."""
        squares, rolls = range(self.board.last + 1), range(1, len(self.chances) + 1)
        results = starmap(self.one_roll, product(squares, rolls))
        table = np.fromiter(chain.from_iterable(results), np.intp).reshape(-1, len(rolls), 2)
        table = table.transpose(2, 0, 1).copy()
        table.flags.writeable = False
        return table

    def transition_rows(
        self, squares: Sequence[int], rolls: Iterable[int], *, exact: bool
    ) -> NDArray[Any]:
        """Build the rows of the transition matrix P for some squares, in fractions or in floats.

        P[a, b] is the total probability of the rolls that take a piece from square a to square b.
        For P itself, `rolls` is every roll. Only the house rule `again` passes fewer rolls.

        On the homework's square 7, a roll of 1 takes the snake to 4, a roll of 2 finishes on 9,
        and a roll of 3 or 4 overshoots, so the piece stays on 7.

        >>> homework = Game(Board(9, jumps={2: 7, 5: 3, 8: 4}), die=4)
        >>> print(*homework.transition_rows([7], homework.rolls, exact=True)[0])
        0 0 0 0 1/4 0 0 1/2 0 1/4
        """
        shape = len(squares), self.board.last + 1
        P: NDArray[Any] = np.full(shape, Fraction(0)) if exact else np.zeros(shape)
        every_row, moves = np.arange(len(squares)), self.moves.take(squares, axis=0)
        for roll in rolls:
            probability = self.chances[roll - 1] if exact else float(self.chances[roll - 1])
            # In each row, add the roll's probability to the column where the piece then rests.
            P[every_row, moves[:, roll - 1]] += probability
        return P

    # The die

    @property
    def faces(self) -> int:
        """The number of faces on the die."""
        return self.die if isinstance(self.die, int) else len(self.die)

    @property
    def weights(self) -> list[Fraction]:
        """The weight of each face of one die."""
        return [Fraction(w) for w in ([1] * self.die if isinstance(self.die, int) else self.die)]

    @cached_property
    def chances(self) -> tuple[Fraction, ...]:
        """The probability of each roll, from 1 up, as fractions."""
        return _chances_of_each_total(self.die, self.dice)

    @cached_property
    def rolls(self) -> tuple[int, ...]:
        """The rolls that can come up, which leaves out any face of weight zero."""
        return tuple(roll for roll, chance in enumerate(self.chances, 1) if chance)

    @property
    def chance_of_again(self) -> Fraction:
        """The probability that a roll earns another."""
        return sum((self.chances[roll - 1] for roll in self.again), Fraction(0))

    # Turns that have extra rolls

    def step(self, now: TurnState, roll: int) -> RollResult:
        """Make one roll as part of a turn. Without `again`, every roll ends its turn."""
        if now.streak == 2 and roll in self.again:  # The third in a row sends the piece back.
            back = self.board.start if self.three_in_a_row == "restart" else now.began
            return RollResult(now, roll, WASTED, TurnState(back), True)
        landed, rests = self.one_roll(now.square, roll)
        if roll not in self.again or rests >= self.board.last:
            return RollResult(now, roll, landed, TurnState(rests), True)
        streak = now.streak + 1 if self.three_in_a_row else 0
        began = 0  # The turn's first square is remembered only if the turn can be cancelled.
        if self.three_in_a_row == "cancel":
            began = now.began if now.streak else now.square
        return RollResult(now, roll, landed, TurnState(rests, streak, began), False)

    def every_result(self, squares: Iterable[int]) -> dict[TurnState, list[RollResult]]:
        """List what each roll does, in every turn state that can arise from some squares."""
        results = {}

        def following(now: TurnState) -> list[TurnState]:
            results[now] = [self.step(now, roll) for roll in self.rolls]
            if len(results) * len(self.rolls) > MOST_RESULTS:
                raise too_many_turn_states()
            return [result.after for result in results[now]]

        search(map(TurnState, squares), following)
        return results

    # Where a piece can get to, whatever the probabilities are

    @cached_property
    def graph(self) -> Graph:
        """For each square, the squares where one turn from it can end."""
        if not self.again:
            rows = self.moves[self.board.start :, np.array(self.rolls) - 1].tolist()
            return Graph(dict(zip(self.board.squares, map(set, rows), strict=True)))
        goes_on, ends, links = {}, {}, {}
        for now, results in self.every_result(self.board.squares).items():
            goes_on[now] = [result.after for result in results if not result.ends_turn]
            ends[now] = {result.after.square for result in results if result.ends_turn}
        for square in with_progress(self.board.squares, "Followed the turns from {} squares"):
            within_the_turn = search([TurnState(square)], goes_on.__getitem__)
            links[square] = set().union(*(ends[now] for now in within_the_turn))
        return Graph(links)

    def starting(self, start: int | None) -> int:
        """Give the square that a piece sets out from: `start`, or else the board's own."""
        return self.board.start if start is None else self.board.square(start, "The start square")

    def fewest_turns(self, start: int | None = None) -> dict[int, int]:
        """Find the squares where a piece can rest, each with the fewest turns that get it there.

        Parameters
        ----------
        start : int, optional
            Where the piece sets out. By default it is the board's start.

        Returns
        -------
        dict
            From square to number of turns.

        Examples
        --------
        >>> sl.Game(sl.Board(5, jumps={1: 4}), die=2).fewest_turns()
        {0: 0, 2: 1, 3: 2, 4: 1, 5: 2}
        """
        return self.graph.reachable([self.starting(start)])

    def fewest_rolls(self) -> float:
        """Count the rolls in the quickest possible win.

        Returns
        -------
        int or math.inf
            It is infinite if the game cannot be won.

        Examples
        --------
        >>> sl.Game(sl.Board(18), again=6).fewest_rolls()
        3
        """
        results = self.every_result([self.board.start])
        rolls = search([TurnState(self.board.start)], lambda now: [r.after for r in results[now]])
        return rolls.get(TurnState(self.board.last), math.inf)

    def leading_to(self, squares: Iterable[int]) -> dict[int, int]:
        """Find the squares from which a piece can reach some others.

        Parameters
        ----------
        squares : list of int
            The squares to be reached. Any one of them will do.

        Returns
        -------
        dict
            From square to the fewest turns that it takes.

        Examples
        --------
        >>> sl.Game(sl.Board(4), die=2).leading_to([3])
        {0: 2, 1: 1, 2: 1, 3: 0}
        """
        several = squares if isinstance(squares, Iterable) else [squares]
        return self.graph.leading_to(map(self.board.square, several))

    def traps(self, start: int | None = None) -> tuple[int, ...]:
        """Find the squares that a piece can reach but never finish from.

        Parameters
        ----------
        start : int, optional
            Where the piece sets out. By default it is the board's start.

        Returns
        -------
        tuple of int
            If there are none, the game ends with probability 1.

        Examples
        --------
        >>> sl.Game(sl.Board(5), die=[0, 1]).traps()
        (0, 2, 4)
        """
        can_finish = self.leading_to([self.board.last])
        return tuple(square for square in self.fewest_turns(start) if square not in can_finish)

    @property
    def cure(self) -> str:
        """A sentence that suggests how to remove the game's traps."""
        if self.dice > 1 and not replace(self, overshoot="win").traps():
            return f'{self.dice} dice cannot roll a 1, so let a roll overshoot: "bounce" or "win".'
        return "Change a jump, the die or the overshoot rule."

    # Checking the rules, and putting them into words

    def __post_init__(self) -> None:
        for name, rule in parse_rules(self.board, self._rules).items():
            object.__setattr__(self, name, rule)  # A frozen class forbids ordinary assignment.
        if self.again and self.chance_of_again == 1:
            raise endless_turn()

    @property
    def _rules(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in RULES}

    @property
    def house_rules(self) -> dict[str, Any]:
        """The house rules that are in force, by name."""
        rules = {name: getattr(self, name) for name in HOUSE_RULES}
        return {name: rule for name, rule in rules.items() if rule != HOUSE_RULES[name]}

    @property
    def rules(self) -> str:
        """The die, the overshoot rule and any house rules, in a few words to show beside a result.

        >>> Game(Board(9), overshoot="win", again=12, dice=2).rules
        'the total of 2 dice, each 6-faced, overshoot: win, roll again after a total of 12'
        """
        return in_words(self._rules)

    def __str__(self) -> str:
        return f"start on {self.board.start}, {self.rules}"

    def __repr__(self) -> str:
        rules = {"board": self.board, "die": self.die, "overshoot": self.overshoot}
        rules |= self.house_rules
        return f"Game({', '.join(f'{name}={value!r}' for name, value in rules.items())})"

    def _repr_html_(self) -> str:
        from .pictures.board import draw_board

        return draw_board(self)._repr_html_()


@lru_cache(maxsize=8)  # Thousands of games may share one die, and fractions are slow.
def _chances_of_each_total(die: Die, dice: int) -> tuple[Fraction, ...]:
    """Find the probability that some dice add up to 1, to 2, and so on."""
    weights = [Fraction(weight) for weight in ([1] * die if isinstance(die, int) else die)]
    one_die = total = np.array([0, *weights], dtype=object) / sum(weights)
    for _ in range(dice - 1):
        total = np.convolve(total, one_die)  # This gives the distribution of a sum.
    return tuple(map(Fraction, total[1:]))


def require_game(game: object) -> Game:
    """Return `game` if it is one. A common mistake is to give a board in its place."""
    if not isinstance(game, Game):
        raise not_a_game(game)
    return game
