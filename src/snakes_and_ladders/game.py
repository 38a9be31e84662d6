"""A game: a board, a die, a rule for overshooting, and any house rules."""

import math
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._engine.die import MOST_FACES, Die, chances_of, parse_die, parse_rolls
from ._engine.turn import RollResult, TurnState, situations, turn_ends
from ._engine.words import THIRDS, in_words
from .board import Board
from .graph import Graph
from .inputs import comma_list, require_int, short_repr

OVERSHOOTS = ("stay", "bounce", "win")
HOUSE_RULES = {"again": (), "three_in_a_row": None, "enter": (), "dice": 1}  # and their defaults
RULES = ("die", "dice", "overshoot", "again", "three_in_a_row", "enter")  # all but the board
WASTED = -1  # where a roll lands if it does not move the piece


@dataclass(frozen=True, repr=False)
class Game:
    """A board with its die and its overshoot rule.

    `die` is a number of faces, or a weight for each of the faces 1, 2, …. A roll that would pass
    the last square is wasted ("stay"), counted back from it ("bounce") or good enough ("win").

    The house rules: a roll in `again` earns another, `three_in_a_row` of those "restart" the piece
    or "cancel" the turn, only a roll in `enter` leaves the start, and a roll adds up `dice` dice.

    >>> game = Game(Board(9, jumps={2: 7, 5: 3, 8: 4}), die=4)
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

    def __post_init__(self) -> None:
        if not isinstance(self.board, Board):
            raise ValueError(
                f"A game needs a Board, such as Board(9), not {short_repr(self.board)}."
            )
        if not isinstance(self.overshoot, str) or self.overshoot not in OVERSHOOTS:
            raise ValueError(
                f'The overshoot rule must be "stay", "bounce" or "win", '
                f"not {short_repr(self.overshoot)}."
            )
        tidy = partial(object.__setattr__, self)  # the class is frozen
        tidy("die", parse_die(self.die))
        tidy(
            "dice", require_int(self.dice, "The number of these dice", 1, MOST_FACES // self.faces)
        )
        for name in "again", "enter":
            tidy(name, parse_rolls(getattr(self, name), name, self.dice, self.dice * self.faces))
        if self.again and self.chance_of_again == 1:
            raise ValueError("Every roll is in again, so no turn would end. Leave one out.")
        if (third := self.three_in_a_row) not in [None, *THIRDS]:
            raise ValueError(
                f'three_in_a_row must be "restart" or "cancel", not {short_repr(third)}.'
            )
        if third and not self.again:
            raise ValueError("three_in_a_row counts extra rolls, so needs a rule such as again=6.")

    def one_roll(self, square: int, roll: int) -> tuple[int, int]:
        """Where a roll lands, and where the piece then rests. Everything is built from this."""
        first, last = self.board.start, self.board.last
        landed = square + roll
        if not first <= square < last:  # nobody rolls from here
            return WASTED, square
        if square == first and self.enter and roll not in self.enter:
            return WASTED, square
        if landed > last:
            if self.overshoot == "stay":
                return WASTED, square
            landed = last if self.overshoot == "win" else max(first, last - (landed - last))
        return landed, self.board.jumps.get(landed, landed)

    def step(self, now: TurnState, roll: int) -> RollResult:
        """One roll as part of a turn."""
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

    def steps_from(self, now: TurnState) -> list[RollResult]:
        """A step for each roll that can come up."""
        return [self.step(now, roll) for roll in self.rolls]

    @cached_property
    def _every_roll(self) -> NDArray[np.intp]:
        squares, rolls = range(self.board.last + 1), range(1, len(self.chances) + 1)
        flat = [end for s in squares for roll in rolls for end in self.one_roll(s, roll)]
        table = np.array(flat, dtype=np.intp).reshape(len(squares), len(rolls), 2)
        table = table.transpose(2, 0, 1).copy()
        table.flags.writeable = False
        return table

    @cached_property
    def landings(self) -> NDArray[np.intp]:
        """`landings[square, roll - 1]` is where the roll lands, before any jump; -1 if wasted."""
        return self._every_roll[0, ...]

    @cached_property
    def moves(self) -> NDArray[np.intp]:
        """The move table: `moves[square, roll - 1]` is where the piece rests after the roll."""
        return self._every_roll[1, ...]

    def move(self, square: int, roll: int) -> int:
        """Where a piece on `square` rests after rolling `roll`."""
        roll = require_int(roll, "The roll", 1, len(self.chances))
        return self.one_roll(self.board.square(square), roll)[1]

    @cached_property
    def chances(self) -> tuple[Fraction, ...]:
        """The probability of each roll, from 1 up."""
        return chances_of(self.die, self.dice)

    @cached_property
    def rolls(self) -> tuple[int, ...]:
        """The rolls that can come up, which leaves out any face of weight zero."""
        return tuple(roll for roll, chance in enumerate(self.chances, 1) if chance)

    @property
    def chance_of_again(self) -> Fraction:
        """The chance that a roll earns another."""
        return sum((self.chances[roll - 1] for roll in self.again), Fraction(0))

    @property
    def faces(self) -> int:
        """The number of faces on the die."""
        return self.die if isinstance(self.die, int) else len(self.die)

    def starting(self, start: int | None) -> int:
        """The square that a piece sets out from: `start`, or the board's own if that is None."""
        return self.board.start if start is None else self.board.square(start, "The start square")

    @cached_property
    def graph(self) -> Graph:
        """For each square, where one turn can lead."""
        squares = self.board.squares
        if self.again:
            return turn_ends(situations(self.steps_from, squares), squares)
        rows = self.moves[:, np.array(self.rolls) - 1].tolist()
        return Graph({square: set(rows[square]) for square in squares})

    def fewest_turns(self, start: int | None = None) -> dict[int, int]:
        """The squares that a piece can visit, each with the fewest turns that get it there.

        >>> Game(Board(5, jumps={1: 4}), die=2).fewest_turns()
        {0: 0, 2: 1, 3: 2, 4: 1, 5: 2}
        """
        return self.graph.reachable([self.starting(start)])

    def fewest_rolls(self) -> float:
        """The rolls in the quickest possible win, or infinity if there is none.

        >>> Game(Board(18), again=6).fewest_rolls()
        3
        """
        first, last = TurnState(self.board.start), TurnState(self.board.last)
        steps = situations(self.steps_from, [first.square])
        graph = Graph({now: [step.after for step in row] for now, row in steps.items()})
        return graph.search([first]).get(last, math.inf)

    def leading_to(self, squares: Iterable[int]) -> dict[int, int]:
        """The squares from which one of `squares` can be reached, each with the fewest turns."""
        several = squares if isinstance(squares, Iterable) else [squares]
        return self.graph.leading_to(map(self.board.square, several))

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
                f"This game may never end, so {consequence}: a piece on {comma_list(traps)} can "
                f"never reach {self.board.last}. {self.cure}"
            )

    @property
    def cure(self) -> str:
        """What might make an endless game end."""
        if self.dice > 1 and not replace(self, overshoot="win").traps():
            return f'{self.dice} dice cannot roll a 1, so let a roll overshoot: "bounce" or "win".'
        return "Change a jump, the die or the overshoot rule."

    @property
    def rules(self) -> str:
        """The die, the overshoot rule and any house rules, in a few words."""
        return in_words(self.die, self.overshoot, **self.house_rules)

    @property
    def house_rules(self) -> dict[str, Any]:
        """The house rules that are in force, by name."""
        rules = {name: getattr(self, name) for name in HOUSE_RULES}
        return {name: rule for name, rule in rules.items() if rule != HOUSE_RULES[name]}

    def __repr__(self) -> str:
        rules = {"board": self.board, "die": self.die, "overshoot": self.overshoot}
        rules |= self.house_rules
        return f"Game({', '.join(f'{name}={value!r}' for name, value in rules.items())})"

    def __str__(self) -> str:
        """What a result needs beside it.

        >>> print(Game(Board(9), die=4))
        start on 0, 4-faced die, overshoot: stay
        """
        return f"start on {self.board.start}, {self.rules}"

    def _repr_html_(self) -> str:
        from .pictures.board import draw_board

        return draw_board(self)._repr_html_()


def require_game(game: object) -> Game:
    """Return `game` if it is one. Passing a bare board is an easy slip to make."""
    if not isinstance(game, Game):
        raise ValueError(f"This needs a Game, such as Game(board, die=6), not {short_repr(game)}.")
    return game


def require_a_rest(game: Game, start: int, **named: frozenset[int]) -> None:
    """Refuse an argument that names only jumps' starts, since it nearly always means landings."""
    for name, squares in named.items():
        are_jumps = bool(squares) and squares <= game.board.jumps.keys()
        if are_jumps and squares.isdisjoint(game.graph.search([start, game.board.start])):
            which = short_repr(set(squares) if len(squares) > 1 else min(squares))
            raise ValueError(
                f"{name}= is about where a piece rests, and no piece rests on "
                f"{comma_list(sorted(squares))}: it jumps on in the same turn. The chance of landing "
                f"there is Chain(game).landing_probability({which}), and 1 minus that is the "
                "chance of missing it. expected_landings counts the landings."
            )
