"""Checking a student's own function on rolls chosen in advance.

An average hides small bugs. A script of rolls does not: there is one right answer at every turn.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from numbers import Real
from typing import Any

from ..basics.inputs import listed
from ..rules.game import Game
from ..simulator.play import turn_in_words
from .calling import Outcome, Stopped, call, excerpt, misfit
from .misplaying import wrong_games, wrong_starts
from .verdict import UNANSWERED, Verdict, causes, right, wrong

Script = tuple[int, ...]
Report = Callable[[list[int]], Any]  # from a game's path, what a function returns

LONG_GAME = 250  # turns, to catch a function that gives up
SPARE_ROLLS = 2_000  # after the script, so that a piece which has gone astray may still finish
MOST_TOLD = 8  # turns of the game that went wrong
PAST_THE_LAST = "a roll that is too large takes the piece past the last square"
NOT_RETURNED = "the result is never handed back with return"

TURNS, SQUARES, LATER_SQUARES = (
    "the number of turns",
    "the list of squares, from the start",
    "later",
)
REPORTS: dict[str, Report] = {
    TURNS: lambda path: len(path) - 1,
    SQUARES: lambda path: path,
    LATER_SQUARES: lambda path: path[1:],
}


def check_move(function: Any, game: Game) -> Verdict:
    """Try `function(square, roll)` on every square where a piece rests, with every roll."""
    if why := misfit(function, 2, "(square, roll), in that order"):
        return wrong(why)
    cases = [(s, roll) for s in game.fewest_turns() if s != game.board.last for roll in game.rolls]
    got: dict[tuple[int, int], Outcome] = {}
    for case in cases:
        got[case] = outcome = call(function, *case)
        if isinstance(outcome.value, list) and len(outcome.value) == 1:  # as np.where may give
            got[case] = replace(outcome, value=outcome.value[0])
        if isinstance(outcome.value, Stopped):
            break
    if all(outcome.value is ... for outcome in got.values()):
        return UNANSWERED

    def fits(move: Callable[[int, int], Any]) -> bool:
        return all(_same(outcome.value, move(*case)) for case, outcome in got.items())

    if fits(game.move):
        return right(f"All {len(cases)} pairs of square and roll lead where they should.")
    case = next(case for case in got if not _same(got[case].value, game.move(*case)))
    notes = [note for note, move in _wrong_moves(game).items() if fits(move)]
    if all(outcome.value is None for outcome in got.values()):
        notes = [NOT_RETURNED]
    return wrong(
        turn_in_words(game, *case), str(got[case]), causes(notes), excerpt(got[case].printed)
    )


def _wrong_moves(game: Game) -> dict[str, Callable[[int, int], Any]]:
    last, jumps = game.board.last, game.board.jumps
    moves: dict[str, Callable[[int, int], Any]] = {
        note: other.move for note, other in wrong_games(game).items() if other.board.last == last
    }
    moves[PAST_THE_LAST] = lambda s, roll: s + roll if s + roll > last else game.move(s, roll)
    note = "nothing is returned for a square that has no jump"
    moves[note] = lambda s, roll: jumps.get(s + roll) if s + roll <= last else game.move(s, roll)
    return moves


@dataclass(frozen=True)
class _Trial:
    """One scripted game: its rolls and spares, and what the function did with how many of them."""

    script: Script
    rolls: Script
    outcome: Outcome
    used: int


def check_game(
    function: Any, game: Game, start: int, wanted: str = "", given: Sequence[Any] = ()
) -> Verdict:
    """Try `function(roll_die, *given)`, which returns what is `wanted`, or any of the `REPORTS`."""
    game.require_an_end(start, "a function that plays it cannot be checked")
    takes = "the die" + (f" and then {len(given)} more, as the question says" if given else "")
    if why := misfit(function, 1 + len(given), f"{takes}. Call it as roll_die() for each roll"):
        return wrong(why)
    trials = list(_trials(lambda die: call(function, die, *given), game, start))
    if all(trial.outcome.value is ... for trial in trials):
        return UNANSWERED
    paths = [_path(game.move, start, game.board.last, trial.script) for trial in trials]
    agreeing = {
        kind: [_same(t.outcome.value, report(path)) for t, path in zip(trials, paths, strict=True)]
        for kind, report in REPORTS.items()
    }
    counts = isinstance(trials[0].outcome.value, Real)
    kind = max(REPORTS, key=lambda kind: (sum(agreeing[kind]), (kind == TURNS) == counts))
    if all(agreeing[kind]):
        if wanted not in ("", kind):
            return wrong(
                f"The games are played rightly, but return {wanted}.", str(trials[0].outcome)
            )
        return right(f"All {len(trials)} scripted games went as they should.")

    first = agreeing[kind].index(False)
    trial = trials[first]
    notes = [note for note, fits in _models(game, start) if fits(trial) and all(map(fits, trials))]
    if all(isinstance(each.outcome.value, Stopped) for each in trials):
        notes = []  # never finishing has more causes than any list
    story = _story(trial, paths[first], game, wanted, kind)
    return wrong(story, causes(list(dict.fromkeys(notes))), excerpt(trial.outcome.printed))


def _trials(play: Callable[[Any], Outcome], game: Game, start: int) -> Iterator[_Trial]:
    """Play the scripts, shortest first, until they are done or the function is plainly stuck."""
    spares, stuck = tuple(random.Random(0).choices(game.rolls, k=SPARE_ROLLS)), 0
    for script in sorted(set(_scripts(game, start)), key=lambda script: (len(script), script)):
        die = _LoadedDie(script + spares)
        outcome = play(die)
        yield _Trial(script, die.rolls, outcome, die.used)
        if isinstance(outcome.value, Stopped):
            stuck += 1
            if stuck == 20 or die.used < len(die.rolls):
                return


@dataclass(repr=False)
class _LoadedDie:
    rolls: Script
    used: int = 0

    def __call__(self, *arguments: Any) -> int:
        if arguments:
            raise TypeError("roll_die() takes no arguments")
        if self.used == len(self.rolls):
            raise Stopped(f"was still rolling after {self.used:,} rolls")
        self.used += 1
        return self.rolls[self.used - 1]

    def __repr__(self) -> str:
        return "roll_die"


def _scripts(game: Game, start: int) -> Iterator[Script]:
    """For every square and roll, a short game that includes them. Then one very long game."""
    to_go, last = game.leading_to([game.board.last]), game.board.last

    def steered(script: Script, choose: Callable[..., tuple[int, int]], most: int) -> Script:
        here = _path(game.move, start, last, script)[-1]
        while here != last and len(script) < most:
            _, roll = choose((to_go[game.move(here, roll)], roll) for roll in game.rolls)
            here, script = game.move(here, roll), (*script, roll)
        return script

    routes: dict[int, Script] = {start: ()}
    for square in (queue := [start]):
        for roll in game.rolls if square != last else ():
            script = (*routes[square], roll)
            if (here := game.move(square, roll)) not in routes:
                routes[here] = script
                queue.append(here)
            yield steered(script, min, len(script) + last)
    yield steered(steered((), max, LONG_GAME), min, LONG_GAME + last)


def _path(move: Callable[[int, int], int], start: int, last: int, rolls: Script) -> list[int]:
    """The squares rested on, until the game or the rolls end."""
    path = [start]
    for roll in rolls:
        if path[-1] >= last:
            break
        path.append(move(path[-1], roll))
    return path


def _models(game: Game, start: int) -> Iterator[tuple[str, Callable[[_Trial], bool]]]:
    """Known mistakes, each with a test of whether it would have given just what a trial gave."""

    def model(move: Any, first: int, last: int, report: Report) -> Callable[[_Trial], bool]:
        def fits(trial: _Trial) -> bool:
            path = _path(move, first, last, trial.rolls)
            if path[-1] < last:
                return isinstance(trial.outcome.value, Stopped)
            return _same(trial.outcome.value, report(path))

        return fits

    last = game.board.last
    others = {note: (other, start) for note, other in wrong_games(game).items()}
    for report in REPORTS.values():
        for note, (other, first) in (others | wrong_starts(game, start)).items():
            yield note, model(other.move, first, other.board.last, report)
        if report is not REPORTS[TURNS]:  # a count cannot tell this from the rule "win"
            yield PAST_THE_LAST, model(_wrong_moves(game)[PAST_THE_LAST], start, last, report)
    miscounts: dict[str, Report] = {
        "one turn too many is counted, such as the start": len,
        "one turn too few is counted, such as the last": lambda path: len(path) - 2,
        "a turn in which the piece ends where it began is not counted": lambda path: sum(
            a != b for a, b in pairwise(path)
        ),
        "the last square is left off the list": lambda path: path[:-1],
        "two things are returned, the turns and the last square": lambda path: (
            len(path) - 1,
            last,
        ),
        "the last square is returned": lambda path: last,
        NOT_RETURNED: lambda _: None,
    }
    for note, report in miscounts.items():
        yield note, model(game.move, start, last, report)


def _story(trial: _Trial, path: list[int], game: Game, wanted: str, kind: str) -> str:
    """The game as it should have gone, and then only what the function was seen to do."""
    value, turns = trial.outcome.value, len(trial.script)
    if not trial.used and turns:
        advice = "Its first parameter is the die, so get every roll by calling that: roll_die()."
        return f"{trial.outcome}\nIt had not called the die that it was given. {advice}"
    told = min(trial.used, turns) if isinstance(value, BaseException) else turns
    if isinstance(value, list | tuple) and len(value) > MOST_TOLD:
        pairs = enumerate(
            zip(value, path[kind == LATER_SQUARES :], strict=False), kind == LATER_SQUARES
        )
        told = next((turn for turn, (given, square) in pairs if not _same(given, square)), told)
    lines = [f"The first game to go wrong has the rolls {listed(trial.script)}."]
    for turn in range(max(0, told - MOST_TOLD), told):
        lines.append(f"Turn {turn + 1}: {turn_in_words(game, path[turn], trial.script[turn])}")
    squares = f"the squares {listed(path, 16)}"
    lines.append(f"The game is over after {turns} turn{'s' * (turns != 1)}, on {squares}.")
    remarks = [str(trial.outcome)]
    if isinstance(value, Stopped):
        remarks.append("Does each pass of the loop roll afresh and move the piece?")
        remarks.append("Does its test fail on the last square? (Mind < and <=.)")
    elif trial.used != turns:
        remarks.append(f"It asked for {trial.used} roll{'s' * (trial.used != 1)}.")
    if trial.used < turns >= LONG_GAME and not isinstance(value, Stopped):
        remarks.append("However long a game is, it must not be cut off or thrown away.")
    elif not isinstance(value, BaseException | Real | list):
        remarks.append(f"It should return {wanted or f'{TURNS}, or {SQUARES}'}.")
    return "\n".join([*lines, " ".join(remarks)])


def _same(value: Any, expected: Any) -> bool:
    if isinstance(expected, list | tuple):
        both = isinstance(value, list | tuple) and len(value) == len(expected)
        return both and all(map(_same, value, expected))
    return value is expected or (
        isinstance(value, Real) and not isinstance(value, bool) and value == expected
    )
