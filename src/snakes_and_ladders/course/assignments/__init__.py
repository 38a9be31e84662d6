"""Assignments: one source each, from which the student's copy and the key are both made.

This file holds all that a student's copy imports, and no solution, so the website can carry it.
Copies that have been handed out need its public names to stay here.
"""

import os
import random
from collections.abc import Callable
from functools import partial
from itertools import chain, pairwise
from numbers import Real
from textwrap import fill
from typing import Any

from ...game import Game
from ...simulator import Playthrough, played
from ..checks.run_student_code import call, misfit
from ..checks.verdict import UNANSWERED, Verdict, right, wrong

GAMES, MOST_STARTS = 50, 8  # for a simulation that is given its rolls, so that luck plays no part
ROUNDING = 0.1 / GAMES  # far less than one turn in one game would add
ROLLS_PER_FACE, ALLOWED = 1_000, 200  # which is over six standard errors


class CheckFailed(AssertionError):
    """Shown as the diagnosis alone, since a traceback would lead only into this package."""

    def _render_traceback_(self) -> list[str]:
        return [fill(line, 80) for line in str(self).splitlines()]  # nbgrader cuts longer lines


def graded(verdict: Verdict) -> Verdict | None:
    """End a check's cell. Only nbgrader gets an error from it, so unfinished work runs cleanly.

    Parameters
    ----------
    verdict : Verdict
        What the cell's check found. While nbgrader marks, any but a right one fails the cell.

    Returns
    -------
    Verdict or None
        The same verdict, for the notebook to show. While nbgrader marks, it is printed instead.

    Examples
    --------
    >>> graded(sl.check.expected_turns("69/8", sl.Game(sl.boards.HOMEWORK, die=4)))
    Right. You gave 69/8.
    """
    if "NBGRADER_EXECUTION" not in os.environ:
        return verdict
    if not verdict:
        raise CheckFailed(repr(verdict))
    print(repr(verdict))  # nbgrader would try to read a returned value as a mark
    return None


def check_die_and_mean(roll_die: Any, estimate_mean: Any, game: Game) -> Verdict:
    """Check that a die is fair, and that a simulation of the mean length fits the rolls it gets.

    Parameters
    ----------
    roll_die : callable
        `roll_die()` returns one roll of the game's die.
    estimate_mean : callable
        `estimate_mean(roll_die, start, games)` plays so many games from the square `start`, and
        returns their mean number of turns. The check gives it a die of its own.
    game : Game
        The game to be simulated, with one fair die and with overshoots wasted.

    Returns
    -------
    Verdict
        It is true only if both functions are right.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> check_die_and_mean(lambda: 3, lambda roll_die, start, games: 8.625, game).status
    'wrong'
    """
    if not (verdict := _check_die(roll_die, game.faces)):
        return verdict
    verdict = _check_simulation(estimate_mean, game, lambda one: one.turns)
    # On some boards no piece rests near enough to overshoot, so put one there for a roll.
    last, jumps = game.board.last, game.board.jumps
    near = max(square for square in range(last) if jumps.get(square) != last)
    rolls = chain([game.faces], iter(_seeded_die(game, 0), 0))
    can_overshoot = verdict and near + game.faces > last
    if can_overshoot and call(estimate_mean, partial(next, rolls), near, 1).value == 1:
        return wrong(f"From {near}, a roll of {game.faces} is wasted, but it wins your game.")
    return verdict


def check_visit_share(estimate_share: Any, game: Game, *, visit: int) -> Verdict:
    """Check that a simulation of the chance of a visit fits the rolls that it gets.

    Parameters
    ----------
    estimate_share : callable
        `estimate_share(roll_die, start, visit, games)` plays so many games from the square `start`,
        and returns the share of them in which the piece rests on `visit`.
    game : Game
        The game to be simulated, with one fair die.
    visit : int
        The target square.

    Returns
    -------
    Verdict
        It is true only if the share is right from every start that is tried.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> check_visit_share(lambda roll_die, start, visit, games: 0.25, game, visit=3).status
    'wrong'
    """
    return _check_simulation(estimate_share, game, lambda one: visit in one.squares, visit=visit)


def _seeded_die(game: Game, seed: int) -> Callable[[], int]:
    return partial(random.Random(seed).randint, 1, game.faces)


def _check_die(roll_die: Any, faces: int) -> Verdict:
    if why := misfit(roll_die, 0, "nothing"):
        return wrong(why)
    if (first := call(roll_die)).value is ...:
        return UNANSWERED
    every_face, count = range(1, faces + 1), ROLLS_PER_FACE * faces
    if first.value not in every_face:
        return wrong(f"roll_die() should give a whole number from 1 to {faces}.", str(first))
    if not isinstance((many := call(lambda: [roll_die() for _ in range(count)])).value, list):
        return wrong(f"The check called roll_die() {count:,} times.", str(many))
    if not all(roll in every_face for roll in many.value):
        return wrong(f"Some of your die's rolls are not whole numbers from 1 to {faces}.")
    seen = {f"showed {face}": many.value.count(face) for face in every_face}
    seen["repeated the roll before"] = sum(a == b for a, b in pairwise(many.value))
    for what, times in seen.items():
        if abs(times - ROLLS_PER_FACE) > ALLOWED:
            return wrong(
                f"In {count:,} rolls, your die {what} {times:,} times. "
                f"A fair die would do so about {ROLLS_PER_FACE:,} times."
            )
    return right()


def _check_simulation(
    function: Any, game: Game, measure: Callable[[Playthrough], int], **visit: int
) -> Verdict:
    """From each start, give the function known rolls, for which just one average is right."""
    names = ["roll_die", "start", *visit, "games"]
    if why := misfit(function, len(names), f"({', '.join(names)})"):
        return wrong(why)
    starts = [s for s in game.fewest_turns() if s not in (game.board.last, *visit.values())]
    for start in starts[:MOST_STARTS]:
        ours, theirs = _seeded_die(game, start), _seeded_die(game, start)
        average = sum(measure(played(game, start, iter(ours, 0))) for _ in range(GAMES)) / GAMES
        arguments = start, *visit.values(), GAMES
        outcome = call(function, theirs, *arguments)
        if outcome.value is ...:
            return UNANSWERED
        if not (isinstance(outcome.value, Real) and abs(float(outcome.value) - average) < ROUNDING):
            asked = ", ".join(f"{n}={a}" for n, a in zip(names[1:], arguments, strict=True))
            return wrong(
                f"With {asked} and the check's own die, the games come to {average:g}.",
                str(outcome),
                "Do 2(a) and 2(b) pass? Does it call play once for each game, with the die and the "
                "start that it is given? Does each game count once, and for the right amount?",
            )
    return right(f"From {len(starts[:MOST_STARTS])} squares, your simulation fits its rolls.")
