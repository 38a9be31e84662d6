"""Self-checks. Each returns a verdict that a notebook shows, and none reveals the answer.

Wherever a number or a matrix is checked, `game` may be any `MarkovChain`.

>>> game = sl.Game(sl.boards.HOMEWORK, die=4)
>>> sl.check.expected_turns("69/8", game)
Right. You gave 69/8.
>>> sl.check.expected_turns(8.5, game)
Not yet. You gave 8.5. That is what you get if the piece starts on 1, not on 0.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..._engine.transitions import OUTSET
from ...display import comma_list, short_repr
from ...game import Game, require_game
from ...inputs import require_int
from ...markov import FirstPassage, GameLength, MarkovChain
from ...solver import Chain
from ..exercises import EXERCISES
from .algebra import check_matrix, check_turns_left
from .functions import SQUARES, check_game, check_move
from .mistakes import mean_mistakes, visit_mistakes
from .numbers import Key, judge, mean_could_be_luck, share_could_be_luck
from .verdict import UNANSWERED, Verdict, is_blank

__all__ = [
    "exercise",
    "expected_turns",
    "matrix",
    "move",
    "play",
    "turns_left",
    "visit_probability",
]


def expected_turns(
    answer: Any,
    game: Game | MarkovChain,
    *,
    start: Any = None,
    until: Any = None,
    games: int | None = None,
) -> Verdict:
    """Check a mean length. If it was simulated, say from how many `games`."""
    passage = _chain(game).first_passage(start=start, until=until)
    if passage.start in passage.target:
        back = _mean_key(_setting_out_again(passage), games, diagnose=False)
        return _either_reading(answer, 0, back, "mean time to return")
    return judge(answer, _mean_key(passage, games, diagnose=True))


def _mean_key(passage: FirstPassage, games: int | None, *, diagnose: bool) -> Key:
    key = Key(passage.mean, partial(mean_mistakes, passage) if diagnose else {})
    if games is None:
        return key
    if passage.traps:
        raise ValueError("This game may never end, so no simulation can estimate its mean.")
    variance = float(GameLength((passage,)).variance)
    luck = partial(mean_could_be_luck, passage=passage, variance=variance, games=games)
    return replace(key, standard_error=_standard_error(variance, games), could_be_luck=luck)


def visit_probability(
    answer: Any,
    game: Game | MarkovChain,
    *,
    visit: Any,
    start: Any = None,
    avoid: Any = None,
    games: int | None = None,
) -> Verdict:
    """Check the chance of a `visit` before `avoid`. If it was simulated, give the `games`."""
    visit = [None] if visit is None else visit  # it is required, so None is a state's name
    passage = _chain(game).first_passage(start=start, visit=visit, avoid=avoid)
    if passage.start in passage.target | passage.avoid:
        back = _chance_key(_setting_out_again(passage), games, diagnose=False)
        return _either_reading(answer, passage.probability, back, "chance once it has left")
    return judge(answer, _chance_key(passage, games, diagnose=True))


def _chance_key(passage: FirstPassage, games: int | None, *, diagnose: bool) -> Key:
    chance = passage.probability
    key = Key(chance, partial(visit_mistakes, passage) if diagnose else {}, probability=True)
    if games is None:
        return key
    error = _standard_error(chance * (1 - chance), games)
    luck = partial(share_could_be_luck, chance=float(chance), games=games)
    return replace(key, standard_error=error, could_be_luck=luck)


def _setting_out_again(passage: FirstPassage) -> FirstPassage:
    """The same question, if being at the start does not count until a turn has been taken."""
    transitions = passage.transitions.with_outset(passage.transitions.row(passage.start))
    return replace(passage, transitions=transitions, start=OUTSET, exact=False)


def _either_reading(answer: Any, at_once: Any, later: Key, name: str) -> Verdict:
    """Judge a question whose start is one of the states that it asks about."""
    verdict = judge(answer, Key(at_once, {})) or judge(answer, later)
    if verdict.status == "unanswered":
        return verdict
    meaning = (
        "The start is itself one of the places asked about, so this question has two readings. "
        "If being there at the outset counts, it is settled before any turn. If a turn must be "
        f"taken first, it asks for the {name}."
    )
    if verdict:
        which = "second" if judge(answer, later) else "first"
        meaning += f" Yours answers the {which}."
    return replace(verdict, message=f"{verdict.message} {meaning}")


def matrix(answer: Any, game: Game | MarkovChain) -> Verdict:
    """Check a transition matrix, or a reduced one, and find its first wrong row."""
    chain = _chain(game)
    return UNANSWERED if is_blank(answer) else check_matrix(answer, chain)


def turns_left(answer: Any, game: Game | MarkovChain, *, until: Any = None) -> Verdict:
    """Check a dict of the expected turns from each state, and find the equations that it breaks."""
    chain = _chain(game)
    return UNANSWERED if is_blank(answer) else check_turns_left(answer, chain, until)


def move(function: Any, game: Game) -> Verdict:
    """Check `function(square, roll)`, which returns the square where the piece rests."""
    require_game(game)
    return UNANSWERED if is_blank(function) else check_move(function, game)


def play(
    function: Any,
    game: Game,
    *,
    start: int | None = None,
    path: bool = False,
    given: Sequence[Any] = (),
) -> Verdict:
    """Check `function(roll_die, *given)`, which plays one game, calling `roll_die()` to roll.

    It may return its number of turns, or the list of squares where the piece rested. With `path`,
    it must return that list, beginning with the start.
    """
    start, wanted = require_game(game).starting(start), SQUARES if path else ""
    return UNANSWERED if is_blank(function) else check_game(function, game, start, wanted, given)


def exercise(name: str, answer: Any) -> Verdict:
    """Check the answer to one of the course's own exercises, such as "1.2"."""
    if str(name) not in EXERCISES:
        raise ValueError(
            f"There is no exercise {short_repr(name)}. Try {comma_list(list(EXERCISES), 5)}"
        )
    if is_blank(answer):
        return UNANSWERED
    if isinstance(key := EXERCISES[str(name)](), Key):
        return judge(answer, key)
    verdict = key(answer)
    if callable(answer):
        return verdict
    seen = f"You gave {short_repr(answer, 300)}."
    # A whole board must not bury the verdict.
    message = f"{verdict.message} {seen}" if len(seen) > 50 else f"{seen} {verdict.message}"
    return replace(verdict, message=message.strip())


def _chain(game: Game | MarkovChain) -> MarkovChain:
    return game if isinstance(game, MarkovChain) else Chain(game)


def _standard_error(variance: Any, games: int) -> float:
    games = require_int(games, "The number of games", 1)
    return max(math.sqrt(variance / games), 1 / games) if variance else 0  # one rare hit is no bug
