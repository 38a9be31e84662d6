"""Refusing, before the first roll, a run that would never end or would take too long."""

import math
from functools import lru_cache

import numpy as np

from ..rules.game import Game, chance_matrix

MOST_TURNS_A_GAME = 100_000  # expected, from the worst square that a piece can reach
MOST_TURNS_A_RUN = 100_000_000_000


def require_playable(game: Game, starts: tuple[int, ...], games: int) -> float:
    """Refuse a hopeless run. Otherwise return a ceiling on its expected number of turns."""
    typical, worst = min((_forecast(game, start) for start in set(starts)), key=lambda f: f[1])
    if worst > MOST_TURNS_A_GAME + 1:  # the forecast is not exact
        for start in starts:
            game.require_an_end(start, "it cannot be simulated")
        raise ValueError(
            f"From some squares this game takes over {MOST_TURNS_A_GAME:,} turns on average, which "
            "is too long to simulate. Chain(game).expected_turns() finds its mean without playing."
        )
    if games > (most := MOST_TURNS_A_RUN / (len(starts) * max(typical, 1))):
        raise ValueError(
            f"So many games would take over {MOST_TURNS_A_RUN:,} turns, which is too long. "
            f"Ask for at most {int(most):,} games."
        )
    return games * len(starts) * typical


@lru_cache(maxsize=32)
def _forecast(game: Game, start: int) -> tuple[float, float]:
    """Roughly the turns left from `start` and from the worst square. No result depends on this."""
    if game.traps(start):
        return math.inf, math.inf
    squares = list(game.fewest_turns(start))[:-1]
    if not squares:
        return 0.0, 0.0
    system = np.identity(game.board.last + 1) - chance_matrix(game, game.moves)
    try:
        turns = np.abs(np.linalg.solve(system[np.ix_(squares, squares)], np.ones(len(squares))))
    except np.linalg.LinAlgError:  # so close to endless that floats cannot tell
        return math.inf, math.inf
    turns = np.nan_to_num(turns, nan=math.inf)
    return float(turns[squares.index(start)]), float(turns.max())
