"""Checking an expected hitting time or a hitting probability, whether exact or simulated."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ...display import short_repr
from ...inputs import require_int
from ...markov import FirstPassage
from .luck import mean_could_be_luck, share_could_be_luck
from .mistakes import mean_mistakes, visit_mistakes
from .numbers import Key, judge
from .verdict import Verdict, is_blank

NO_END = "Is it certain that the counting ever stops?"
NO_MOVE = "The start is {0}, but no step ever leaves {0}. Is that the start in your question?"
SIMULATED_GAME = (
    "An estimate is too rough to show why, so test your functions on chosen rolls. If they "
    "pass, look at what those tests cannot see. Are the die and the squares those in the "
    "question? Does each game count just once, with no long one cut off or thrown away?"
)
SIMULATED_CHAIN = (
    "An estimate is too rough to show why. Is each step drawn from the row of the present state? "
    "Does each run begin and stop where the question says? Does each run count just once, with no "
    "long one cut off or thrown away?"
)


def check_mean(answer: Any, passage: FirstPassage, games: int | None) -> Verdict:
    """Judge the mean length of a passage. `games` says how many were played, if it is simulated."""
    return _judge_passage(answer, passage, _mean_key, games, "mean time to return")


def check_probability(answer: Any, passage: FirstPassage, games: int | None) -> Verdict:
    """Judge the probability of arriving. `games` says how many were played, if it is simulated."""
    name = "probability after that first turn"
    return _judge_passage(answer, passage, _probability_key, games, name)


def _mean_key(passage: FirstPassage, games: int | None, taken: int = 0) -> Key:
    """Make the key for a mean, if so many turns have been `taken` before the passage begins."""
    key = Key(taken + passage.mean, partial(mean_mistakes, passage))
    if games is None:
        return Key(math.inf, {}, hint=NO_END) if passage.mean == math.inf else key
    passage.require_an_end("no simulation can estimate its mean")
    variance = float(passage.second_moment - passage.mean**2)
    if variance <= 1e-12 * passage.mean**2:  # So small a variance is only rounding.
        variance = 0

    def luck(mean: float) -> bool:
        return mean_could_be_luck(mean - taken, passage, variance, games)

    return _simulated(key, passage, _standard_error(variance, games), luck)


def _probability_key(passage: FirstPassage, games: int | None, taken: int = 0) -> Key:
    """Make the key for a probability, to which the turns already `taken` make no difference."""
    chance = passage.probability
    key = Key(chance, partial(visit_mistakes, passage), probability=True)
    start = passage.start
    if games is None:
        is_stuck = not isinstance(start, dict) and list(passage.transitions.row(start)) == [start]
        return Key(chance, {}, hint=NO_MOVE.format(short_repr(start))) if is_stuck else key
    luck = partial(share_could_be_luck, chance=float(chance), games=games)
    return _simulated(key, passage, _standard_error(chance * (1 - chance), games), luck)


def _simulated(key: Key, passage: FirstPassage, error: float, luck: Callable[[float], bool]) -> Key:
    """Let a key allow for a simulation's luck, with advice that suits a game or another chain."""
    hint = SIMULATED_GAME if passage.transitions.game else SIMULATED_CHAIN
    return replace(key, standard_error=error, could_be_luck=luck, hint=hint)


def _standard_error(variance: Any, games: int) -> float:
    games = require_int(games, "The number of games", 1)
    # However rare an event is, a sound simulation may see it once. So allow at least one game.
    return max(math.sqrt(variance / games), 1 / games) if variance else 0


def _judge_passage(
    answer: Any, passage: FirstPassage, make_key: Callable[..., Key], games: int | None, name: str
) -> Verdict:
    """Judge an answer by the passage's key.

    If the start is already in the target, a book may mean the next visit instead. Both answers then
    pass, and `name` is what the verdict calls the second.
    """
    if isinstance(passage.start, dict):  # The known mistakes all assume a single starting state.
        return judge(answer, replace(make_key(passage, games), mistakes={}))
    if is_blank(answer) or passage.start not in passage.target | passage.avoid:
        return judge(answer, make_key(passage, games))
    # A return is one turn, and then a passage from wherever that leads.
    again = replace(passage, start=passage.transitions.row(passage.start))
    second = judge(answer, replace(make_key(again, games, taken=1), mistakes={}))
    verdict = judge(answer, Key(make_key(passage, None).right, {})) or second
    meaning = (
        "The start is itself one of the places asked about, so this question has two readings. "
        "If being there at the outset counts, the answer is known before any turn. If a turn must "
        f"be taken first, it asks for the {name}."
    )
    if verdict:
        meaning += f" Yours answers the {'second' if second else 'first'}."
    return replace(verdict, message=f"{verdict.message} {meaning}")
