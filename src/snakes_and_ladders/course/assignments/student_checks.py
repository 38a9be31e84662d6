"""The checks that students' copies of the assignments import.

This file holds no solution, so the website can carry it.
"""

import random
from collections.abc import Callable
from functools import partial
from itertools import chain, pairwise
from statistics import fmean
from typing import Any

from ...game import Game
from ...simulator import Playthrough, played
from ..checks.counting import counted
from ..checks.numbers import read
from ..checks.run_student_code import call, misfit
from ..checks.verdict import UNANSWERED, Verdict, right, wrong

#: A simulation plays this many games from each start. It is given its rolls, so it needs no more.
GAMES = 50
MOST_STARTS = 8
#: A mean may be rounded by this much. One extra turn in one game would change it ten times as much.
ROUNDING = 0.1 / GAMES
#: A die is rolled until each face is expected 1,000 times. To miss by 200 is six standard errors.
ROLLS_PER_FACE, ALLOWED = 1_000, 200

#: A measure is the number that a simulation takes from one game.
Measure = Callable[[Playthrough], int]
#: This gives the words for each known mistake, and the measure that the mistake takes.
Mistakes = dict[str, Measure]


@counted
def graded(verdict: Verdict) -> Verdict:
    """Count a verdict towards its cell's mark. Copies from earlier releases call this.

    Parameters
    ----------
    verdict : Verdict
        What the cell's check found. While nbgrader marks, it fails the cell unless it is right.

    Returns
    -------
    Verdict
        The same verdict, for the notebook to show.

    Examples
    --------
    >>> graded(sl.check.expected_turns("69/8", sl.Game(sl.boards.HOMEWORK, die=4)))
    Right. You gave 69/8.
    """
    return verdict


@counted
def check_die_and_mean(roll_die: Any, estimate_mean: Any, game: Game) -> Verdict:
    """Check that a die is fair, and that a simulation gets the right mean from known rolls.

    Parameters
    ----------
    roll_die : callable
        `roll_die()` returns one roll of the game's die.
    estimate_mean : callable
        `estimate_mean(roll_die, start, games)` plays that many games from the square `start`, and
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
    mistakes: Mistakes = {
        "you count the starting square as a turn": lambda one: one.turns + 1,
        "you do not count the last turn": lambda one: one.turns - 1,
    }
    verdict = _check_simulation(estimate_mean, game, lambda one: one.turns, mistakes)
    # On some boards, no piece ever rests near enough to the end to overshoot. So start one game
    # close to the end, with the highest roll first, and see that this roll does not win.
    last, jumps = game.board.last, game.board.jumps
    near = max(square for square in range(last) if jumps.get(square) != last)
    rolls = chain([game.faces], iter(_seeded_die(game, 0), 0))
    can_overshoot = verdict and near + game.faces > last
    if can_overshoot and call(estimate_mean, partial(next, rolls), near, 1).value == 1:
        return wrong(
            f"From {near}, a roll of {game.faces} should be wasted, but it wins your game."
        )
    return verdict


@counted
def check_visit_share(estimate_share: Any, game: Game, *, visit: int) -> Verdict:
    """Check that a simulation of the probability of a visit gets the right result from known rolls.

    Parameters
    ----------
    estimate_share : callable
        `estimate_share(roll_die, start, visit, games)` plays that many games from the square
        `start`, and returns the proportion of them in which the piece rests on `visit`.
    game : Game
        The game to be simulated, with one fair die.
    visit : int
        The target square.

    Returns
    -------
    Verdict
        It is true only if the proportion is right from every start that is tried.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> check_visit_share(lambda roll_die, start, visit, games: 0.25, game, visit=3).status
    'wrong'
    """
    mistakes: Mistakes = {
        "you count every visit, and not just one visit per game": (
            lambda one: one.squares.count(visit)
        ),
    }
    return _check_simulation(
        estimate_share, game, lambda one: visit in one.squares, mistakes, visit=visit
    )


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
                f"Your die {what} in {times:,} of {count:,} rolls. "
                f"A fair die would do so in about {ROLLS_PER_FACE:,} of them."
            )
    return right()


def _check_simulation(
    function: Any, game: Game, measure: Measure, mistakes: Mistakes, **visit: int
) -> Verdict:
    """Give the function known rolls from each start, so that only one average can be right."""
    names = ["roll_die", "start", *visit, "games"]
    if why := misfit(function, len(names), f"({', '.join(names)})"):
        return wrong(why)
    starts = [s for s in game.fewest_turns() if s not in (game.board.last, *visit.values())]
    starts = starts[:MOST_STARTS]
    for start in starts:
        ours, theirs = _seeded_die(game, start), _seeded_die(game, start)
        games = [played(game, start, iter(ours, 0)) for _ in range(GAMES)]
        arguments = start, *visit.values(), GAMES
        outcome = call(function, theirs, *arguments)
        if outcome.value is ...:
            return UNANSWERED
        if not _is_the_average(outcome.value, measure, games):
            asked = ", ".join(f"{n}={a}" for n, a in zip(names[1:], arguments, strict=True))
            average = fmean(map(measure, games))
            causes = [
                words
                for words, mistaken in mistakes.items()
                if _is_the_average(outcome.value, mistaken, games)
            ]
            advice = (
                "Do 2(a) and 2(b) pass? Does it call play once for each game, with the die and the "
                "start that it is given? Is each game counted once, and with the right value?"
            )
            return wrong(
                f"With {asked} and the check's own die, the result should be {average:g}.",
                str(outcome),
                "" if causes else advice,
                causes=causes,
            )
    return right(f"Your simulation gave the right result from all {len(starts)} starting squares.")


def _is_the_average(value: Any, measure: Measure, games: list[Playthrough]) -> bool:
    number = read(value)
    return number is not None and abs(number.value - fmean(map(measure, games))) < ROUNDING
