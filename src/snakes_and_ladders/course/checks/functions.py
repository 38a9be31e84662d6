"""Checking a student's own function on rolls chosen in advance.

An average hides small bugs. A script of rolls does not: there is one right answer at every turn.
"""

import inspect
import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from numbers import Real
from typing import Any

from ...display import comma_list, pluralise
from ...game import Game, TurnState
from ...graph import Graph
from ...numbers import parse_number
from ...pictures.board import narrated
from ...simulator import Playthrough, played
from ...solver import Chain
from .mistakes import Move, misplayed, wrong_games, wrong_starts
from .run_student_code import Outcome, Stopped, call, misfit, with_printing
from .verdict import UNANSWERED, Verdict, right, wrong

Script = tuple[int, ...]
Report = Callable[[list[int]], Any]  # from a game's path, what a function returns

LONG_GAME = 250  # rolls, to catch a function that gives up
SPARE_ROLLS = 2_000  # after the script, so that a piece which has gone astray may still finish
MOST_TOLD = 8  # turns of the game that went wrong
PAST_THE_LAST = "a roll that is too large takes the piece past the last square"
NOT_RETURNED = "the result is never handed back with return"

TURNS, SQUARES = "the number of turns", "the list of squares, with the starting square first"
LATER_SQUARES = "the list of squares, after the start"
REPORTS: dict[str, Report] = {
    TURNS: lambda path: len(path) - 1,
    SQUARES: lambda path: path,
    LATER_SQUARES: lambda path: path[1:],
}


def check_move(function: Any, game: Game) -> Verdict:
    """Try `function(square, roll)` on every square where a piece rests, with every roll."""
    if why := misfit(function, 2, "(square, roll), in that order"):
        return wrong(why)
    squares = {now.square for now in game.every_result([game.board.start])}
    cases = [(s, roll) for s in sorted(squares - {game.board.last}) for roll in game.rolls]
    got: dict[tuple[int, int], Outcome] = {}
    for case in cases:
        got[case] = outcome = call(function, *case)
        if isinstance(outcome.value, list) and len(outcome.value) == 1:  # as np.where may give
            got[case] = replace(outcome, value=outcome.value[0])
        if isinstance(outcome.value, Stopped):
            break
    if all(outcome.value is ... for outcome in got.values()):
        return UNANSWERED

    def fits(move: Move) -> bool:
        return all(_same(outcome.value, move(*case)) for case, outcome in got.items())

    if fits(game.move):
        return right(f"All {len(cases)} pairs of square and roll lead where they should.")
    case = next(case for case in got if not _same(got[case].value, game.move(*case)))
    notes = [note for note, move in _wrong_moves(game).items() if fits(move)]
    rule = narrated(game, game.step(TurnState(case[0]), case[1]))
    return with_printing(wrong(rule, str(got[case]), causes=notes, states=case[:1]), got[case])


def _wrong_moves(game: Game) -> dict[str, Move]:
    """Known mistakes, each as the function that makes it."""
    last, jumps = game.board.last, game.board.jumps
    moves: dict[str, Move] = {n: g.move for n, g in _rivals(game).items() if g.board.last == last}
    moves[PAST_THE_LAST] = lambda s, roll: s + roll if s + roll > last else game.move(s, roll)
    note = "nothing is returned for a square that has no jump"
    moves[note] = lambda s, roll: jumps.get(s + roll) if s + roll <= last else game.move(s, roll)
    return moves | {NOT_RETURNED: lambda s, roll: None}


def _rivals(game: Game) -> dict[str, Game]:
    """The wrong games that can be played with this game's rolls."""
    return {note: other for note, other in wrong_games(game).items() if other.dice == game.dice}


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
    passage = Chain(game).first_passage(start=start)
    passage.require_an_end("a function that plays it cannot be checked")
    takes = "the die" + (f" and then {len(given)} more, as the question says" if given else "")
    if why := misfit(function, 1 + len(given), f"{takes}. Call it as roll_die() for each roll"):
        return wrong(why)
    defaults = _changeable_defaults(function)
    trials = list(_trials(function, given, game, start))
    if all(trial.outcome.value is ... for trial in trials):
        return UNANSWERED
    agreeing = {kind: [_fits(t, game, start, REPORTS[kind]) for t in trials] for kind in REPORTS}
    # Take the kind of report that is right most often. In a tie, go by the type of the value.
    is_number = isinstance(trials[0].outcome.value, Real)
    kinds = [TURNS, SQUARES, LATER_SQUARES] if is_number else [SQUARES, LATER_SQUARES, TURNS]
    kind = max(kinds, key=lambda kind: sum(agreeing[kind]))
    if all(agreeing[kind]) and wanted in ("", kind):
        return right(f"All {len(trials)} test games followed the rules.")
    if all(agreeing[kind]):
        return wrong(
            f"Your moves are right, but your function must return {wanted}.", str(trials[0].outcome)
        )

    trial = trials[agreeing[kind].index(False)]
    now = _changeable_defaults(function)
    # A default list may already hold a finished game from an earlier run. The function then never
    # rolls and the list never changes, so that case is reported in the same way.
    if kept := [name for name in now if now[name] != defaults[name] or not trial.used]:
        return wrong(
            f"Python makes the default value of {kept[0]} just once, so each call begins with "
            f"whatever the last one left in it. Make a new {kept[0]} inside the function."
        )
    if not trial.used and any(each.used for each in trials):
        return wrong(
            "Your function rolled the die in one game and not in the next, so it remembers "
            "something from call to call. Reset the square and the path inside the function."
        )
    # The game that went wrong comes first, because it rules out most mistakes at once.
    evidence = [trial, *trials]
    notes = [n for n, model in _models(game, start) if all(_fits(t, *model) for t in evidence)]
    if all(isinstance(each.outcome.value, Stopped) for each in trials):
        notes = []  # A function that never finishes has too many possible causes to list.
    story = _story(trial, played(game, start, trial.script), wanted, kind)
    return with_printing(wrong(story, causes=notes), trial.outcome)


def _changeable_defaults(function: Any) -> dict[str, str]:
    """A picture of each list or set that a function has as a default and may be keeping."""
    parameters = inspect.signature(function).parameters if inspect.isfunction(function) else {}
    return {n: repr(p.default) for n, p in parameters.items() if isinstance(p.default, list | set)}


def _trials(function: Any, given: Sequence[Any], game: Game, start: int) -> Iterator[_Trial]:
    """Play the scripts, shortest first, until they are done or the function is plainly stuck."""
    spares, stuck = tuple(random.Random(0).choices(game.rolls, k=SPARE_ROLLS)), 0
    for script in sorted(set(_scripts(game, start)), key=lambda script: (len(script), script)):
        yield (trial := _trial(function, given, script, script + spares))
        if isinstance(trial.outcome.value, Stopped):
            stuck += 1
            if stuck == 20 or trial.used < len(trial.rolls):
                return


def _trial(function: Any, given: Sequence[Any], script: Script, rolls: Script) -> _Trial:
    """Call the function with a die that shows these rolls, and stops it if it wants more."""
    left = deque(rolls)

    def roll_die() -> int:
        if not left:
            raise Stopped(f"was still rolling after {len(rolls):,} rolls")
        return left.popleft()

    roll_die.__qualname__ = "roll_die"  # which is what Python's own errors will call it
    outcome = call(function, roll_die, *given)
    return _Trial(script, rolls, outcome, used=len(rolls) - len(left))


def _scripts(game: Game, start: int) -> Iterator[Script]:
    """For every turn state and roll, a short game that includes them. Then one very long game."""
    steps, end = game.every_result([start]), TurnState(game.board.last)
    to_go = Graph({now: [s.after for s in row] for now, row in steps.items()}).leading_to([end])

    def steered(now: TurnState, script: Script, dawdle: int = 0) -> Script:
        while now != end:
            choose = max if len(script) < dawdle else min
            step = choose(steps[now], key=lambda step: to_go[step.after])
            now, script = step.after, (*script, step.roll)
        return script

    routes: dict[TurnState, Script] = {TurnState(start): ()}
    for now, row in steps.items():  # which are in the order in which they were found
        for step in row if now != end else ():
            script = (*routes[now], step.roll)
            routes.setdefault(step.after, script)
            yield steered(step.after, script)
    yield steered(TurnState(start), (), LONG_GAME)


def _fits(trial: _Trial, game: Game, start: int, report: Report) -> bool:
    """Whether playing this game, and reporting its path so, gives just what the trial gave."""
    path, value = list(played(game, start, trial.rolls).squares), trial.outcome.value
    return isinstance(value, Stopped) if path[-1] < game.board.last else _same(value, report(path))


def _models(game: Game, start: int) -> Iterator[tuple[str, tuple[Game, int, Report]]]:
    """Known mistakes, each with the game that it plays, its start, and how it reports the path."""
    last, past = game.board.last, misplayed(game, _wrong_moves(game)[PAST_THE_LAST])
    others = {note: (other, start) for note, other in _rivals(game).items()}
    for report in REPORTS.values():
        for note, (other, first) in (others | wrong_starts(game, start)).items():
            yield note, (other, first, report)
        if report is not REPORTS[TURNS]:  # a count cannot tell this from the rule "win"
            yield PAST_THE_LAST, (past, start, report)
    miscounts: dict[str, Report] = {
        "one turn too many is counted, such as the start": len,
        "one turn too few is counted, such as the last": lambda path: len(path) - 2,
        "a turn that ends where it began is not counted": lambda path: len(list(groupby(path))) - 1,
        "the last square is left off the list": lambda path: path[:-1],
        "both the turns and the last square are returned": lambda path: (len(path) - 1, last),
        "the last square is returned": lambda path: last,
        NOT_RETURNED: lambda _: None,
    }
    for note, report in miscounts.items():
        yield note, (game, start, report)


def _story(trial: _Trial, true: Playthrough, wanted: str, kind: str) -> str:
    """The game as it should have gone, and then only what the function was seen to do."""
    value, rolls, steps = trial.outcome.value, len(trial.script), list(true.numbered())
    if isinstance(value, NameError):
        return str(trial.outcome)
    if not trial.used and rolls:
        advice = "That is its first parameter, and every roll must come from calling it."
        return f"{trial.outcome}\nIt had not yet called the die that it was given. {advice}"
    if isinstance(value, BaseException):
        steps = steps[: trial.used]
    if isinstance(value, list | tuple) and len(value) > MOST_TOLD:  # Stop where the paths differ.
        given = [true.start, *value] if kind == LATER_SQUARES else value
        alike = sum(takewhile(bool, map(_same, given, true.squares)))
        steps = [(turn, step) for turn, step in steps if turn <= alike]
    lines = [f"Your function fails for the rolls {comma_list(trial.script)}. The correct game is:"]
    if len(steps) > MOST_TOLD:
        lines.append("…")
    lines += [f"Turn {turn}: {narrated(true.game, step)}" for turn, step in steps[-MOST_TOLD:]]
    if len(steps) < len(true.steps):
        lines.append("…")
    turns = pluralise(true.turns, "turn")
    lines.append(f"The game is over after {turns}, on the squares {comma_list(true.squares, 16)}.")
    remarks = [str(trial.outcome)]
    if isinstance(value, Stopped):
        remarks.append("Does each pass of the loop make a new roll and move the piece?")
        remarks.append("Does the loop stop on the last square? Check whether you need < or <=.")
    elif trial.used != rolls:
        remarks.append(f"It asked for {pluralise(trial.used, 'roll')}.")
    if rolls >= LONG_GAME and trial.used < rolls and not isinstance(value, Stopped):
        remarks.append("However long a game is, it must not be cut off or thrown away.")
    elif not isinstance(value, BaseException | Real | list):
        remarks.append(f"It should return {wanted or f'{TURNS}, or {SQUARES}'}.")
    return "\n".join([*lines, " ".join(remarks)])


def _same(value: Any, expected: Any) -> bool:
    if isinstance(expected, list | tuple):
        both = isinstance(value, list | tuple) and len(value) == len(expected)
        return both and all(map(_same, value, expected))
    number = None if isinstance(value, str) else parse_number(value)
    return value is expected or (number is not None and number == expected)
