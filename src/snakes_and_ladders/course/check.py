"""Self-checks. Each returns a verdict that a notebook shows, and none reveals the answer.

>>> game = sl.Game(sl.boards.HOMEWORK, die=4)
>>> sl.check.expected_turns("69/8", game)
Right.
>>> sl.check.expected_turns(8.5, game)
Not yet. That is what you get if the piece starts on 1, not on 0.
"""

import math
from typing import Any

from ..rules.game import Game, legal_game
from ..rules.inputs import listed, shown, whole
from .exercises import EXERCISES
from .mistakes import mean_mistakes, solver_for, visit_mistakes
from .scripts import check_game, check_move
from .verdict import UNANSWERED, Key, Verdict, judge

__all__ = ["exercise", "expected_turns", "move", "play", "visit_probability"]


def expected_turns(
    answer: Any, game: Game, *, start: int | None = None, games: int | None = None
) -> Verdict:
    """Check a mean length. If it was simulated, say from how many `games`."""
    start = legal_game(game).starting(start)
    length = solver_for(game).game_length(start=start)
    error = None if games is None else _standard_error(length.variance, games)
    return judge(answer, Key(length.mean, mean_mistakes(game, start), error))


def visit_probability(
    answer: Any, game: Game, *, visit: int, start: int | None = None, games: int | None = None
) -> Verdict:
    """Check the chance of resting on `visit`. If it was simulated, say from how many `games`."""
    start = legal_game(game).starting(start)
    chance = solver_for(game).visit_probability(visit, start=start)
    error = None if games is None else _standard_error(chance * (1 - chance), games)
    return judge(answer, Key(chance, visit_mistakes(game, visit, start), error, probability=True))


def move(function: Any, game: Game) -> Verdict:
    """Check `function(square, roll)`, which returns the square where the piece rests."""
    return check_move(function, legal_game(game))


def play(function: Any, game: Game, *, start: int | None = None, path: bool = False) -> Verdict:
    """Check `function(roll_die)`, which plays one game and calls `roll_die()` for each roll.

    It may return its number of turns, or the list of squares where the piece rested. With `path`,
    it must return that list, beginning with the start.
    """
    return check_game(function, game, legal_game(game).starting(start), path)


def exercise(name: str, answer: Any) -> Verdict:
    """Check the answer to one of the course's own exercises, such as "1.2"."""
    if str(name) not in EXERCISES:
        raise ValueError(f"There is no exercise {shown(name)}. Try {listed(list(EXERCISES), 5)}")
    if answer is None or answer is ...:
        return UNANSWERED
    key = EXERCISES[str(name)]()
    return judge(answer, key) if isinstance(key, Key) else key(answer)


def _standard_error(variance: Any, games: int) -> float:
    if variance == math.inf:
        raise ValueError("This game may never end, so no simulation can estimate its mean.")
    return math.sqrt(variance / whole(games, "The number of games", 1))
