"""Refusing, before the first roll, a run that would never end or would take too long."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..game import Game
from ..inputs import comma_list
from ..markov import MarkovChain
from .transitions import State
from .turns import turn_matrix

MOST_TURNS_A_GAME = 100_000  # expected, from the worst state that can be reached
MOST_TURNS_A_RUN = 100_000_000_000


#: A player's game, its start, and where it ends.
Seat = tuple[Game | MarkovChain, State, frozenset[State]]


def require_playable(seats: Sequence[Seat], games: int) -> float:
    """Refuse a hopeless run. Otherwise return a ceiling on its expected number of turns."""
    typical, worst = min((_forecast(*seat) for seat in set(seats)), key=lambda pair: pair[1])
    if worst > MOST_TURNS_A_GAME + 1:  # the forecast is not exact
        for game, start, ends in seats:
            if isinstance(game, MarkovChain):
                passage = game.first_passage(start=start, until=set(ends) or None)
                game.require_an_end(passage, "it cannot be simulated")
            elif ends == {game.board.last}:
                game.require_an_end(start, "it cannot be simulated")
            elif game.board.last in game.graph.search([start], stop=ends).keys() - ends:
                raise ValueError(
                    f"A piece can finish without resting on {comma_list(sorted(ends))}, and would then "
                    f"wait for ever. Add the last square, {game.board.last}, to until=."
                )
        raise ValueError(
            f"From some places this takes over {MOST_TURNS_A_GAME:,} turns on average, or never "
            "ends, which is too long to simulate. A chain's expected_turns() needs no playing."
        )
    if games > (most := MOST_TURNS_A_RUN / (len(seats) * max(typical, 1))):
        raise ValueError(
            f"So many games would take over {MOST_TURNS_A_RUN:,} turns, which is too long. "
            f"Ask for at most {int(most):,} games."
        )
    return games * len(seats) * typical


@lru_cache(maxsize=32)
def _forecast(
    game: Game | MarkovChain, start: State, ends: frozenset[State]
) -> tuple[float, float]:
    """Roughly the turns left from `start` and from the worst state. No result depends on this."""
    states = [s for s in game.graph.reachable([start], stop=ends) if s not in ends]
    if not game.graph.leading_to(ends).keys() >= set(states):
        return math.inf, math.inf
    if not states:
        return 0.0, 0.0
    if isinstance(game, Game):
        T, inside = turn_matrix(game), states
    else:
        T, inside = game.floats, game.positions(states)
    try:
        system = np.identity(len(states)) - T[np.ix_(inside, inside)]
        turns = np.abs(np.linalg.solve(system, np.ones(len(states))))
    except np.linalg.LinAlgError:  # so close to endless that floats cannot tell
        return math.inf, math.inf
    turns = np.nan_to_num(turns, nan=math.inf)
    if isinstance(game, Game) and not game.three_in_a_row:
        turns /= max(1e-99, float(1 - game.chance_of_again))  # it is the rolls that take the time
    return float(turns[states.index(start)]), float(turns.max())
