"""What a run is to play, checked, and with each state turned into a number for NumPy."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..markov.chain import MarkovChain
from ..markov.transitions import State, several
from ..rules.game import Game
from ..rules.turn import warn_if_nobody_rests


@dataclass(frozen=True)
class Plan:
    """Pieces go from `starts` until one is in `ends`. A visit counts if it comes before `avoid`."""

    game: Game | MarkovChain
    starts: tuple[State, ...]
    ends: frozenset[State]
    visit: frozenset[State] | None = None
    avoid: frozenset[State] = frozenset()

    def numbers(self, states: Any) -> list[int]:
        """A square is its own number, and any other state has its position."""
        return list(states) if isinstance(self.game, Game) else self.game.positions(states)

    def marked(self, states: Any) -> NDArray[np.bool_]:
        """For each number, whether it is one of `states`."""
        size = len(self.game.moves if isinstance(self.game, Game) else self.game.states)
        return np.isin(np.arange(size), self.numbers(states))


def planned(
    game: Game | MarkovChain, starts: tuple[State, ...], until: Any, visit: Any, avoid: Any
) -> Plan:
    """The plan for `simulate`'s arguments of these names."""
    if isinstance(game, Game):
        ends = frozenset(
            map(game.board.square, several(game.board.last if until is None else until))
        )
        goal = frozenset(game.board.square(s, "The square to visit") for s in several(visit))
        shunned = frozenset(game.board.square(s, "The square to avoid") for s in several(avoid))
        warn_if_nobody_rests(game, goal, starts[0])
    else:
        ends = game.ends(until)
        goal, shunned = (
            game.each(visit, "The state to visit"),
            game.each(avoid, "The state to avoid"),
        )
    if goal & shunned or (shunned and visit is None):
        raise ValueError("avoid= needs a visit=, and the two must have no state in common.")
    if visit is None:
        return Plan(game, starts, ends)
    if len(starts) > 1:
        raise ValueError(
            f"visit= follows one piece, and this run has {len(starts)}. "
            "Use one player, or keep_moves=True and look at the moves."
        )
    if isinstance(game, MarkovChain) and until is None and game.journey(start=starts[0]).traps:
        # The chain may go on for ever, so stop when it is settled whether the visit happens.
        ends = goal | (set(game.states) - game.graph.leading_to(goal, stop=shunned).keys())
    return Plan(game, starts, ends, goal, shunned)
