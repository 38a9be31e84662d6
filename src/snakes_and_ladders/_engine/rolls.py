"""Questions about single rolls: where they land, and how several of them add up to a turn."""

import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from ..game import Game
from ..numbers import Number
from .linear import solve, solve_exactly, transposed
from .questions import FirstPassage
from .transitions import Row, State, Table, Transitions
from .turn import RollResult, StepsFrom, TurnState, situations

LANDED = "landed"
MOST_SITUATIONS = 4_000


def turn_from(game: Game, square: int) -> Row:
    """The chance of each square where a turn that begins on `square` can end.

    >>> turn_from(sl.Game(sl.boards.HOMEWORK, die=4, again=4), 7)
    {4: Fraction(1, 3), 9: Fraction(1, 3), 7: Fraction(1, 3)}
    """
    first = TurnState(square)
    visits = {first: Fraction(1)}
    if game.again:  # find how often each situation comes up in the turn, from how it is reached
        inside = situations(
            lambda now: [s for s in game.steps_from(now) if not s.ends_turn], [square]
        )
        into = transposed(_chances(game, inside, lambda step: step.after))
        visits = solve_exactly(into, {now: int(now == first) for now in inside})
    ends: Row = defaultdict(Fraction)
    for now, count in visits.items():
        for step in game.steps_from(now):
            if step.ends_turn:
                ends[step.after.square] += count * game.chances[step.roll - 1]
    return dict(ends)


def chance_of_landing(game: Game, squares: frozenset[int], start: int, exact: bool) -> Number:
    """The chance that some roll lands on one of the `squares`."""
    steps = _every_step(game, start)
    rows = _chances(game, steps, lambda step: LANDED if step.landed in squares else step.after)
    chain = Transitions(Table.of(rows | {LANDED: {LANDED: Fraction(1)}}))
    return FirstPassage(chain, TurnState(start), frozenset([LANDED]), exact).chance


def mean_landings(game: Game, squares: frozenset[int], start: int, exact: bool) -> Number:
    """x = b + R x, where b is the chance that the next roll lands on one of the `squares`."""
    steps = _every_step(game, start)
    chain = Transitions(Table.of(_chances(game, steps, lambda step: step.after)))
    lands = _chances(game, steps, lambda step: step.landed in squares)
    b = {now: lands[now][True] for now in steps}
    hopeful = chain.graph.leading_to(now for now in b if b[now])
    no_more = FirstPassage(chain, TurnState(start), frozenset(b.keys() - hopeful.keys()), exact)
    if no_more.traps:
        return math.inf
    x = solve(chain, {now: b[now] for now in no_more.unknowns}, exact=exact)
    return no_more.number(x.get(no_more.start, 0))


def _every_step(game: Game, start: int) -> StepsFrom:
    steps = situations(game.steps_from, [start])
    if len(steps) > MOST_SITUATIONS:
        raise ValueError(
            f"With three_in_a_row, this game has {len(steps):,} situations between rolls, and "
            f"landings are found for at most {MOST_SITUATIONS:,}. Use a smaller board."
        )
    return steps


def _chances(
    game: Game, steps: StepsFrom, outcome: Callable[[RollResult], State]
) -> dict[State, Row]:
    """For each situation, the chance of each outcome of one roll."""
    rows: dict[State, Row] = {now: defaultdict(Fraction) for now in steps}
    for now, row in rows.items():
        for step in steps[now]:
            row[outcome(step)] += game.chances[step.roll - 1]
    return rows
