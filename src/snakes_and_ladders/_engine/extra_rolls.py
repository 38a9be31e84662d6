"""Turns that have several rolls, under the house rule `again`, and chains that move roll by roll.

What a whole turn does is found in two ways. `row_with_extra_rolls` follows `Game.step` from one
square, in fractions, and so it needs no rules of its own. That is far too slow for a slider, so
`whole_turn` does the same with matrices, for every square at once. A new rule about extra rolls
must go into both, and the tests check that the two agree.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction

import numpy as np

from ..game import Game, RollResult, TurnState
from ..graph import search
from ..numbers import Floats
from ..refusal import Refusal
from .linear import gth_inverse, solve_exactly, transposed
from .transitions import Row, State

MOST_TURN_STATES = 4_000

#: A function that is given rows of values, with one value for each square. For each square, it
#: finds the expected value at the place where the piece is after some rolls from that square.
Averaging = Callable[[Floats], Floats]


def matrix_with_extra_rolls(game: Game) -> Floats:
    """Find the transition matrix of one whole turn."""
    squares = range(game.board.last + 1)
    ordinary = [roll for roll in game.rolls if roll not in game.again]
    E, A = (game.transition_rows(squares, rolls, exact=False) for rolls in (ordinary, game.again))
    parts = (lambda v: v @ E.T), (lambda v: v @ A.T), (lambda v: v @ extra_rolls(game).T)
    # If a value is 1 on square b and 0 elsewhere, its expected value is the probability of b.
    return whole_turn(game, *parts, rows=1)(np.identity(len(squares))).T


def landing_matrix(game: Game, rolls: Iterable[int]) -> Floats:
    """Add up the probabilities that some rolls land on each square, before any jump, from each."""
    squares = np.arange(game.board.last + 1)
    # A wasted roll lands on -1, which NumPy takes to mean the spare column at the end.
    matrix = np.zeros((len(squares), len(squares) + 1))
    for roll in rolls:
        matrix[squares, game.landings[:, roll - 1]] += float(game.chances[roll - 1])
    return matrix[:, :-1]


def extra_rolls(game: Game) -> Floats:
    """Find I + A + A² + … = (I - A)⁻¹, where A is the matrix of the rolls that earn another."""
    A = game.transition_rows(range(game.board.last + 1), game.again, exact=False)
    return gth_inverse(A, np.full(len(A), float(1 - game.chance_of_again)))


def whole_turn(
    game: Game, ordinary: Averaging, extra: Averaging, any_extras: Averaging, rows: int
) -> Averaging:
    """Combine the averages over the parts of a turn into the average over a whole turn.

    Let E be the matrix of the ordinary rolls, and A that of the rolls that earn another. A turn is
    any number of extra rolls and then an ordinary roll, which is (I + A + A² + …)E. With a rule for
    three in a row it is (I + A + A²)E, and A³ sends the piece back. In that case a piece that has
    finished must be stopped from rolling again. The averages will be given this many `rows`.
    """
    if not game.three_in_a_row:
        return lambda values: any_extras(ordinary(values))
    squares = np.arange(game.board.last + 1)
    playing = np.tile(squares < game.board.last, (rows, 1)).astype(float)
    third = extra(playing * extra(playing)) * float(game.chance_of_again)
    back = [game.board.start] if game.three_in_a_row == "restart" else squares

    def turn(values: Floats) -> Floats:
        finished, last_roll = (1 - playing) * values, playing * ordinary(values)
        from_the_third = last_roll + finished
        from_the_second = last_roll + playing * extra(from_the_third) + finished
        moved: Floats = last_roll + playing * extra(from_the_second) + finished
        return moved + third * values[:, back]

    return turn


def row_with_extra_rolls(game: Game, square: int) -> Row:
    """Find the probability of each square where a turn that begins on `square` can end.

    >>> row_with_extra_rolls(sl.Game(sl.boards.HOMEWORK, die=4, again=4), 7)
    {4: Fraction(1, 3), 7: Fraction(1, 3), 9: Fraction(1, 3)}
    """
    first = TurnState(square)
    inside: dict[State, Row] = {}

    def going_on(now: TurnState) -> Row:
        results = [game.step(now, roll) for roll in game.again if roll in game.rolls]
        inside[now] = _chances(game, [r for r in results if not r.ends_turn], lambda r: r.after)
        return inside[now]

    # First find the expected visits to each turn state, and then where the turn ends from each.
    search([first], going_on)
    visits = solve_exactly(transposed(inside), {now: int(now == first) for now in inside})
    ends: Row = defaultdict(Fraction)
    for now, count in visits.items():
        for roll in game.rolls:
            if (result := game.step(now, roll)).ends_turn:
                ends[result.after.square] += count * game.chances[roll - 1]
    return dict(sorted(ends.items()))


def roll_by_roll(
    game: Game, first: TurnState, outcome: Callable[[RollResult], State]
) -> dict[State, Row]:
    """Find the probability of each outcome of a roll, in each turn state that can be reached."""
    results = game.every_result([first.square])
    if len(results) > MOST_TURN_STATES:
        raise Refusal(
            f"With three_in_a_row, this game has {len(results):,} situations between rolls, and "
            f"landings are found for at most {MOST_TURN_STATES:,}. Use a smaller board."
        )
    return {now: _chances(game, row, outcome) for now, row in results.items()}


def _chances(game: Game, results: list[RollResult], outcome: Callable[[RollResult], State]) -> Row:
    row: Row = defaultdict(Fraction)
    for result in results:
        row[outcome(result)] += game.chances[result.roll - 1]
    return row
