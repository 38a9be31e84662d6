"""A game as a Markov chain: from what one roll does to what a whole turn does.

Without `again`, a turn is one roll and there is nothing to do. With it, there are two ways here.
`turn_from` follows `Game.step` from one square, in fractions, and so needs no rules of its own.
That is far too slow for a slider, so `whole_turn` says the same in matrices, for every square at
once. A new rule about extra rolls must go into both, and the tests hold each to the other.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from ..game import Game, RollResult, TurnState
from ..graph import search
from ..numbers import Floats
from ..refusal import Refusal
from .linear import gth_inverse, solve_exactly, transposed
from .transitions import Row, State, Transitions

MOST_TURN_STATES = 4_000

#: From rows of values, one for each square, to each square's average of them after some rolls.
Averaging = Callable[[Floats], Floats]


@lru_cache(maxsize=2)  # a loop that plays or asks about one game needs it again and again
def game_transitions(game: Game) -> Transitions:
    """Find the chance of each square from each, in one whole turn."""
    P = chance_matrix(game, game.moves, set(game.rolls) - set(game.again))
    if game.again:
        E, A = P, chance_matrix(game, game.moves, game.again)
        parts = (lambda v: v @ E.T), (lambda v: v @ A.T), (lambda v: v @ extra_rolls(game).T)
        turn = whole_turn(game, *parts, rows=1)
        P = turn(np.identity(len(P))).T  # the average of "it is on b" is the chance of b
    P[-1, -1] = 1  # the sum of the rolls' chances may be a rounding away from it
    first, squares = game.board.start, tuple(game.board.squares)
    row = partial(turn_from, game)
    return Transitions(squares, P[first:, first:], row, game.graph, first, game)


def chance_matrix(game: Game, table: NDArray[np.intp], rolls: Iterable[int]) -> Floats:
    """From `game.moves` or `game.landings`, add up some rolls' chances of each square from each."""
    squares = np.arange(len(table))
    matrix = np.zeros((len(table), len(table) + 1))  # the spare column takes the wasted rolls, -1
    for roll in rolls:
        matrix[squares, table[:, roll - 1]] += float(game.chances[roll - 1])
    return matrix[:, :-1]


def extra_rolls(game: Game) -> Floats:
    """Find I + A + A² + … = (I - A)⁻¹, where A is the matrix of the rolls that earn another."""
    A = chance_matrix(game, game.moves, game.again)
    return gth_inverse(A, np.full(len(A), float(1 - game.chance_of_again)))


def whole_turn(
    game: Game, ordinary: Averaging, extra: Averaging, any_extras: Averaging, rows: int
) -> Averaging:
    """Average over a turn, given how to average over its parts in so many `rows` of values.

    Call the ordinary rolls E, and those that earn another A. A turn is any number of extra rolls
    and then an ordinary one, (I + A + A² + …)E. If three in a row matter it is (I + A + A²)E, and
    A³ sends the piece back. Then a piece that has finished must be kept from rolling on.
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


def turn_from(game: Game, square: int) -> Row:
    """Find the chance of each square where a turn that begins on `square` can end.

    >>> turn_from(sl.Game(sl.boards.HOMEWORK, die=4, again=4), 7)
    {4: Fraction(1, 3), 7: Fraction(1, 3), 9: Fraction(1, 3)}
    """
    first = TurnState(square)
    visits = {first: Fraction(1)}
    if game.again:  # find how often each turn state comes up, from how it is reached
        inside: dict[State, Row] = {}

        def going_on(now: TurnState) -> Row:
            results = [game.step(now, roll) for roll in game.again if roll in game.rolls]
            inside[now] = _chances(game, [r for r in results if not r.ends_turn], lambda r: r.after)
            return inside[now]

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
    """For each turn state that can follow the first, find the chance of each outcome of a roll."""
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
