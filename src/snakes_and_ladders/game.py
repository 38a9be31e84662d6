"""The rules of the game: the die, what one roll does, and how rolls make up a turn.

A roll **lands** on a square. If a jump begins there the piece takes it, and then it **rests**.
A **turn** is one roll, and any more that it earns. Only two methods know those rules:
`Game.one_roll` says what a roll does to the piece, and `Game.step` what it does to the turn.
The solver and the simulator build everything from them.
"""

import math
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .board import Board
from .completion import unlisted
from .display import short_repr
from .graph import Graph, search
from .inputs import MOST_FACES, Die, parse_die, parse_rolls, require_int
from .progress import with_progress
from .refusal import Refusal

OVERSHOOTS = ("stay", "bounce", "win")
THIRD_ROLLS = {"restart": "three in a row restart", "cancel": "three in a row cancel the turn"}
HOUSE_RULES = {"again": (), "three_in_a_row": None, "enter": (), "dice": 1}  # and their defaults
RULES = ("die", "dice", "overshoot", "again", "three_in_a_row", "enter")  # all but the board
WASTED = -1  # in place of a square, for a roll that lands on none, and so takes no jump
MOST_RESULTS = 3_000_000  # turn states × rolls


class TurnState(NamedTuple):
    """All that must be remembered between two rolls. Between two turns it is just the square."""

    square: int
    streak: int = 0  # the extra rolls earned in this turn, if three in a row matter
    began: int = 0  # where this turn began, if it can be cancelled


class RollResult(NamedTuple):
    """What one roll did."""

    before: TurnState
    roll: int
    landed: int  # before any jump
    after: TurnState
    ends_turn: bool


@unlisted("one_roll", "step", "every_result", "weights", "chance_of_again", "starting", "graph")
@unlisted("rules", "house_rules")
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
        What a roll past the last square does. It is wasted, or is counted back from the last
        square, or is good enough.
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

        A rule that sets `landed` counts as a landing there, and takes any jump. For a rule that
        puts the piece somewhere without landing, return `WASTED` and that square.
        """
        first, last = self.board.start, self.board.last
        landed = square + roll
        if not first <= square < last:  # nobody rolls from here
            return WASTED, square
        if square == first and self.enter and roll not in self.enter:
            return WASTED, square
        if landed > last:  # each of OVERSHOOTS has its case here
            if self.overshoot == "stay":
                return WASTED, square
            if self.overshoot == "bounce":
                landed = max(first, last - (landed - last))
            if self.overshoot == "win":
                landed = last
        return landed, self.board.jumps.get(landed, landed)

    def step(self, now: TurnState, roll: int) -> RollResult:
        """Make one roll as part of a turn. Without `again`, every roll ends its turn."""
        if now.streak == 2 and roll in self.again:  # the third in a row is not moved
            back = self.board.start if self.three_in_a_row == "restart" else now.began
            return RollResult(now, roll, WASTED, TurnState(back), True)
        landed, rests = self.one_roll(now.square, roll)
        if roll not in self.again or rests >= self.board.last:
            return RollResult(now, roll, landed, TurnState(rests), True)
        streak = now.streak + 1 if self.three_in_a_row else 0
        began = 0  # it is remembered only if it can matter
        if self.three_in_a_row == "cancel":
            began = now.began if now.streak else now.square
        return RollResult(now, roll, landed, TurnState(rests, streak, began), False)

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
        squares, rolls = range(self.board.last + 1), range(1, len(self.chances) + 1)
        results = [self.one_roll(square, roll) for square in squares for roll in rolls]
        table = np.fromiter(chain.from_iterable(results), np.intp).reshape(-1, len(rolls), 2)
        table = table.transpose(2, 0, 1).copy()
        table.flags.writeable = False
        return table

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
        """The chance that a roll earns another."""
        return sum((self.chances[roll - 1] for roll in self.again), Fraction(0))

    # Where a piece can get to, whatever the chances

    def every_result(self, squares: Iterable[int]) -> dict[TurnState, list[RollResult]]:
        """List what each roll does, in every turn state that can arise from some squares."""
        results = {}

        def following(now: TurnState) -> list[TurnState]:
            results[now] = [self.step(now, roll) for roll in self.rolls]
            if len(results) * len(self.rolls) > MOST_RESULTS:
                raise Refusal(
                    "With three_in_a_row, a turn of this game can go in too many ways to follow. "
                    "Let fewer rolls earn another."
                )
            return [result.after for result in results[now]]

        search(map(TurnState, squares), following)
        return results

    @cached_property
    def graph(self) -> Graph:
        """For each square, the squares where one turn from it can end."""
        if not self.again:
            rows = self.moves[:, np.array(self.rolls) - 1].tolist()
            return Graph({square: set(rows[square]) for square in self.board.squares})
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
        """A sentence on what might get rid of a game's traps."""
        if self.dice > 1 and not replace(self, overshoot="win").traps():
            return f'{self.dice} dice cannot roll a 1, so let a roll overshoot: "bounce" or "win".'
        return "Change a jump, the die or the overshoot rule."

    # Checking the rules, and putting them into words

    def __post_init__(self) -> None:
        if not isinstance(self.board, Board):
            raise Refusal(f"A game needs a Board, like Board(9), not {short_repr(self.board)}.")
        if not isinstance(self.overshoot, str) or self.overshoot not in OVERSHOOTS:
            choices, given = " or ".join(f'"{r}"' for r in OVERSHOOTS), short_repr(self.overshoot)
            raise Refusal(f"The overshoot rule must be {choices}, not {given}.")
        tidy = partial(object.__setattr__, self)  # the class is frozen
        tidy("die", parse_die(self.die))
        most_dice = MOST_FACES // self.faces
        tidy("dice", require_int(self.dice, "The number of these dice", 1, most_dice))
        for name in "again", "enter":
            tidy(name, parse_rolls(getattr(self, name), name, self.dice, self.dice * self.faces))
        if self.again and self.chance_of_again == 1:
            raise Refusal("Every roll is in again, so no turn would end. Leave one out.")
        if (third := self.three_in_a_row) not in [None, *THIRD_ROLLS]:
            given = short_repr(third)
            raise Refusal(f'three_in_a_row must be "restart" or "cancel", not {given}.')
        if third and not self.again:
            raise Refusal("three_in_a_row counts extra rolls, so needs a rule such as again=6.")

    @property
    def house_rules(self) -> dict[str, Any]:
        """The house rules that are in force, by name."""
        rules = {name: getattr(self, name) for name in HOUSE_RULES}
        return {name: rule for name, rule in rules.items() if rule != HOUSE_RULES[name]}

    @property
    def rules(self) -> str:
        """The die, the overshoot rule and any house rules, in the few words that go by a result.

        >>> Game(Board(9), overshoot="win", again=12, dice=2).rules
        'the total of 2 dice, each 6-faced, overshoot: win, a total of 12 rolls again'
        """
        kind = f"{'biased ' * (len(set(self.weights)) > 1)}{self.faces}-faced"
        words = [f"{kind} die" if self.dice == 1 else f"the total of {self.dice} dice, each {kind}"]
        words.append(f"overshoot: {self.overshoot}")
        total = "a total of " if self.dice > 1 else ""
        if self.again:
            words.append(f"{total}{' or '.join(map(str, self.again))} rolls again")
        if self.three_in_a_row:
            words.append(THIRD_ROLLS[self.three_in_a_row])
        if self.enter:
            words.append(f"{total}{' or '.join(map(str, self.enter))} to enter")
        return ", ".join(words)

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
    """Return `game` if it is one. Passing a bare board is an easy slip to make."""
    if game is None:
        raise Refusal(
            "This needs a Game or a chain, but was given None. If the cell that should make one "
            "showed an error, mend that cell and run it again."
        )
    if not isinstance(game, Game):
        raise Refusal(f"This needs a Game, such as Game(board, die=6), not {short_repr(game)}.")
    return game
