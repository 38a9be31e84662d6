"""Checking a student's own function on rolls chosen in advance.

An average hides small bugs. A script of rolls does not: there is one right answer at every turn.
"""

import itertools
import math
import random
import sys
from collections.abc import Callable, Iterator
from numbers import Integral
from typing import Any

from ..rules.game import Game, possible_rolls
from ..rules.inputs import listed, shown
from ..simulator.play import turn_in_words
from .mistakes import Move, wrong_moves, wrong_starts
from .verdict import UNANSWERED, Verdict

Script = tuple[int, ...]

LONG_GAME = 150  # turns, to catch a function that gives up
SPARE_ROLLS = 300
MOST_STEPS = 50_000  # lines of Python in one call, to get out of an endless loop


class _Stopped(BaseException):
    """Not an Exception, so that a student's own try/except cannot swallow it and loop for ever."""


def check_move(function: Any, game: Game) -> Verdict:
    """Try `function(square, roll)` on every square where a piece rests, with every roll."""
    cases = [(s, roll) for s in game.fewest_turns() for roll in possible_rolls(game)]
    cases = [(square, roll) for square, roll in cases if square != game.board.last]
    got = {case: _call(function, *case) for case in cases}
    if all(result is ... for result in got.values()):
        return UNANSWERED
    for (square, roll), result in got.items():
        if not _same(result, game.move(square, roll)):
            suspects = [
                note
                for note, move in wrong_moves(game).items()
                if all(_same(got[case], move(*case)) for case in cases)
            ]
            words = f"{turn_in_words(game, square, roll)} Your function {_did(result)}."
            return Verdict("wrong", words + _suspicion(suspects))
    return Verdict("right", f"All {len(cases)} pairs of square and roll lead where they should.")


def check_game(function: Any, game: Game, start: int, whole_path: bool) -> Verdict:
    """Try `function(roll_die)`, which returns its number of turns or its list of squares."""
    game.require_an_end(start, "a function that plays it cannot be checked")
    scripts = sorted(set(_scripts(game, start)), key=lambda script: (len(script), script))
    got = {script: _played(function, game, script) for script in scripts}
    if all(result is ... for result, _ in got.values()):
        return UNANSWERED

    def faults(move: Move, first: int) -> dict[Script, tuple[int, str]]:
        found = {s: _fault(*got[s], _path(game, move, first, s), game) for s in scripts}
        return {script: fault for script, fault in found.items() if fault}

    if not (failed := faults(game.move, start)):
        lists = (isinstance(r, list | tuple) and len(r) == used + 1 for r, used in got.values())
        if whole_path and not all(lists):
            words = "The turns are right, but return the list of squares, beginning with the start."
            return Verdict("wrong", words)
        return Verdict("right", f"All {len(scripts)} scripted games went as they should.")
    script, (turn, words) = next(iter(failed.items()))
    turns = {s: list(zip(_path(game, game.move, start, s), s, strict=False)) for s in scripts}
    story = [
        f"Turn {n}: {turn_in_words(game, *case)}" for n, case in enumerate(turns[script][:turn], 1)
    ]

    # A bare count does not show where the piece went, but the games that passed narrow it down.
    sound = {case for s in scripts if s not in failed for case in turns[s]}
    doubts = [n for n, case in enumerate(turns[script][:turn], 1) if case not in sound]
    if sound and doubts and doubts[0] < turn and isinstance(got[script][0], Integral):
        words += f" Look at turn {doubts[0]}: every game with that move in it went wrong."
    models = {note: (move, start) for note, move in wrong_moves(game).items()}
    models |= {note: (g.move, s) for note, (g, s) in wrong_starts(game, start).items()}
    suspects = [note for note, model in models.items() if not faults(*model)]
    opening = f"The first game to go wrong has the rolls {listed(script)}."
    return Verdict("wrong", "\n".join([opening, *story[-12:], words + _suspicion(suspects)]))


def _scripts(game: Game, start: int) -> Iterator[Script]:
    """For every square and roll, a short game that includes them. Then one very long game."""
    to_go, last = game.leading_to([game.board.last]), game.board.last

    def steered(script: Script, choose: Callable[..., tuple[int, int]], most: float) -> Script:
        here = _path(game, game.move, start, script)[-1]
        while here != last and len(script) < most:
            _, roll = choose((to_go[game.move(here, roll)], roll) for roll in possible_rolls(game))
            here, script = game.move(here, roll), (*script, roll)
        return script

    routes: dict[int, Script] = {start: ()}
    for square in (queue := [start]):
        for roll in possible_rolls(game) if square != last else ():
            script = (*routes[square], roll)
            if (here := game.move(square, roll)) not in routes:
                routes[here] = script
                queue.append(here)
            yield steered(script, min, math.inf)
    yield steered(steered((), max, LONG_GAME), min, math.inf)


def _path(game: Game, move: Move, start: int, script: Script) -> list[int]:
    """The squares rested on, up to the last square or the end of the script."""
    path = [start]
    for roll in script:
        if path[-1] != game.board.last:
            path.append(move(path[-1], roll))
    return path


def _played(function: Any, game: Game, script: Script) -> tuple[Any, int]:
    """What the function returns on a script, and how many rolls it asked for.

    Past the script it gets some spare rolls, so that it may still finish and report its path.
    """
    rolls, used = [*script, *random.Random(0).choices(possible_rolls(game), k=SPARE_ROLLS)], 0

    def roll_die() -> int:
        nonlocal used
        used += 1
        if used > len(rolls):
            raise _Stopped
        return rolls[used - 1]

    return _call(function, roll_die), used


def _fault(result: Any, used: int, path: list[int], game: Game) -> tuple[int, str] | None:
    """The first turn at which a function parted from `path`, and how."""
    turns, over = len(path) - 1, path[-1] == game.board.last
    if result is None or (isinstance(result, BaseException) and used <= turns):
        return min(used, turns), f"Your function {_did(result)}."
    if turns and not used:
        return 0, "Your function never called the die that it was given. Get every roll from it."
    if isinstance(result, list | tuple):
        # The list may begin with the start square or leave it out.
        squares = list(result) if len(result) > used else [path[0], *result]
        for turn, (given, right) in enumerate(zip(squares, path, strict=False)):
            if not _same(given, right):
                where = f"After turn {turn}" if turn else f"The game starts on {right}, but"
                return turn, f"{where} your piece was on {shown(given)}."
        result = len(squares) - 1
    if used > turns:
        return (
            (turns, "The game is over, but your function asked for another roll.") if over else None
        )
    if used < turns or not over:
        return used, f"The game is not over, but your function stopped rolling after turn {used}."
    if not _same(result, turns):
        advice = " Count one turn for each roll, and none for the start or for a jump."
        return turns, f"That is {turns} turns, but your function {_did(result)}.{advice}"
    return None


def _call(function: Callable[..., Any] | Any, *arguments: Any) -> Any:
    """The function's result, or else the exception that it raised."""
    if function is None or function is ...:
        return ...
    if not callable(function):
        raise ValueError(
            f"This check needs your function itself, not {shown(function)}. "
            "Give its name without brackets."
        )
    steps = itertools.count()

    def count_steps(*_: Any) -> Any:
        if next(steps) > MOST_STEPS:
            raise _Stopped
        return count_steps

    debugger = sys.gettrace()
    sys.settrace(count_steps)
    try:
        result = function(*arguments)
    except NotImplementedError:
        return ...
    except (Exception, _Stopped) as error:
        return error
    finally:
        sys.settrace(debugger)
    return ... if result is None and _unwritten(function) else result


def _unwritten(function: Any) -> bool:
    """Whether the function's body is as short as `...`, so that it cannot have done anything."""

    def blank() -> None:
        """A docstring, as a student's function may have."""
        ...

    code = getattr(function, "__code__", None)
    return code is not None and len(code.co_code) <= len(blank.__code__.co_code)


def _same(result: Any, number: int) -> bool:
    return isinstance(result, Integral | float) and bool(result == number)


def _did(result: Any) -> str:
    if isinstance(result, Exception):
        return f"raised {type(result).__name__}: {result}"
    if isinstance(result, _Stopped):
        return "got stuck in a loop. Each pass must roll the die afresh and change the square"
    if result is None:
        return "returned nothing. Hand the result back with return, not with print"
    return f"returned {shown(result)}"


def _suspicion(notes: list[str]) -> str:
    return f" It behaves as if {'; or as if '.join(notes[:2])}." if notes else ""
