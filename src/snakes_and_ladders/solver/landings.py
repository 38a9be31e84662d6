"""Landing on a square, which is what a roll does before any jump is taken."""

import math
from collections import defaultdict
from fractions import Fraction

from ..markov.journey import Journey
from ..markov.transitions import Number, Row, Transitions
from ..rules.game import Game

LANDED = "landed"


def chance(game: Game, square: int, start: int, exact: bool) -> Number:
    """The chance of ever landing on `square`."""
    return Journey(_until_landing(game, square), start, frozenset([LANDED]), exact).chance


def expected(game: Game, square: int, start: int, exact: bool) -> Number:
    """The chance of a first landing, over the chance that a landing is the last one."""
    chain = _until_landing(game, square)
    first = Journey(chain, start, frozenset([LANDED]), exact).chance
    again = Journey(chain, game.board.jumps.get(square, square), frozenset([LANDED]), exact)
    # This is 1 - again.chance, found without subtracting.
    never_again = Journey(chain, again.start, frozenset(again.traps), exact).chance
    return first and (first / never_again if never_again else math.inf)


def _until_landing(game: Game, square: int) -> Transitions:
    """The game roll by roll, with one more state for having landed on `square`."""
    rows: dict[int | str, Row] = {s: defaultdict(Fraction) for s in game.board.squares}
    for here in game.board.squares:
        for roll in game.rolls:
            landed, rests = game.one_roll(here, roll)
            rows[here][LANDED if landed == square else rests] += game.chances[roll - 1]
    return Transitions(rows | {LANDED: {LANDED: Fraction(1)}})
