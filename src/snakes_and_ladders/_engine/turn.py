"""Inside a turn, which house rules can stretch over several rolls."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..display import with_progress
from ..graph import Graph

MOST_STEPS = 3_000_000  # situations × rolls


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


StepsFrom = dict[TurnState, list[RollResult]]


def situations(
    steps_from: Callable[[TurnState], list[RollResult]], squares: Iterable[int]
) -> StepsFrom:
    """Every situation that can arise from some squares, with what each roll does there."""
    found: StepsFrom = {TurnState(square): [] for square in squares}
    queue = list(found)
    for now in queue:  # which grows as the loop goes
        found[now] = steps_from(now)
        for step in found[now]:
            if step.after not in found:
                found[step.after] = []
                queue.append(step.after)
        if len(queue) * len(found[now]) > MOST_STEPS:
            raise ValueError(
                "With three_in_a_row, a turn of this game can go in too many ways to follow. "
                "Let fewer rolls earn another."
            )
    return found


def turn_ends(steps: StepsFrom, squares: Iterable[int]) -> Graph:
    """For each square, where a whole turn can end."""
    ends = {now: {s.after.square for s in row if s.ends_turn} for now, row in steps.items()}
    going_on = Graph({now: [s.after for s in row if not s.ends_turn] for now, row in steps.items()})
    links: dict[int, set[int]] = {}
    for square in with_progress(squares, "Followed the turns from {} squares"):
        links[square] = set().union(*(ends[now] for now in going_on.search([TurnState(square)])))
    return Graph(links)
