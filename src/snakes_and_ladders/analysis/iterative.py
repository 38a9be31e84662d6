"""The effects of jumps for several players, or for turns of several rolls. No formula gives these.

Many jumps are tried together. `going[i, s]` is the probability that a piece from s is still
playing, in the game with the jump a[i]→b[i]. Conditioning on the first turn takes it from n turns
to n + 1. A race is still going if every piece is, and its mean is the sum of those probabilities.
"""

from functools import cached_property
from typing import Any

import numpy as np

from .._engine.extra_rolls import Averaging, extra_rolls, landing_matrix, whole_turn
from ..game import WASTED, Game
from ..numbers import EPSILON, Floats
from ..progress import with_progress
from ..refusal import Refusal

MOST_SQUARES = 400
MOST_ROUNDS = 20_000
MOST_AGAIN = 0.999  # Updating the inverse loses about one digit for each 9 in this number.
SETTLED = 1e-13  # A sum stops when its error is less than this proportion of the mean.
NOISE = 1e-12  # A change of less than this proportion of the mean is taken to be 0.


class Iterative:
    """`Iterative(game, players)(a)[b]` is the change in the mean if the jump a→b is added."""

    def __init__(self, game: Game, players: int) -> None:
        if game.board.last > MOST_SQUARES:
            raise Refusal(
                f"For several players, or with again=, every jump can be tried only on a board of "
                f"up to {MOST_SQUARES} squares. Compare the jumps that interest you, with "
                "Race(game).game_length().mean."
            )
        if game.chance_of_again > MOST_AGAIN and not game.three_in_a_row:
            raise Refusal(
                "A turn of this game takes too many rolls for every jump to be tried in floats. "
                "Compare the ones that interest you, with Chain(game) or Race(game)."
            )
        self.game, self.players, self.squares = game, players, np.arange(game.board.last + 1)
        self.begins, self.ends = np.array([*game.board.jumps.items()], int).reshape(-1, 2).T
        self.ordinary = [roll for roll in game.rolls if roll not in game.again]

    def __call__(self, a: int) -> Floats:
        """Find the effects of all the jumps from `a`."""
        return self.together([(a, b) for b in self.squares.tolist()])

    def together(self, jumps: list[tuple[int, int]]) -> Floats:
        """Find the effect of each of some jumps. The work is in proportion to their number."""
        game, start = self.game, self.game.board.start
        # The first jump goes from a square to itself, so it gives the mean of the unchanged game.
        a, b = np.array([(jumps[0][0], jumps[0][0]), *jumps]).T
        unfinished = np.tile(self.squares < game.board.last, (len(a), 1)) * 1.0
        turn = self._turn(a, b)
        # Extra rolls change how the rolls are counted, but not where they can lead.
        any_turn = turn if game.three_in_a_row else self._roll(a, b, list(game.rolls))
        can_finish = _closure(1 - unfinished, any_turn)
        risky = _closure(1 - can_finish, any_turn) + (b < start)[:, None]
        safe = unfinished * (risky == 0)
        means = self._means(safe, lambda going: safe * turn(going))
        changes = np.where(risky[:, start], np.inf, means - means[0])[1:]
        return np.asarray(np.where(abs(changes) < NOISE * means[0], 0, changes))

    def _means(self, going: Floats, turn: Averaging) -> Any:
        start, players, total = self.game.board.start, self.players, np.zeros(len(going))
        for n in with_progress(range(MOST_ROUNDS), "Trying jumps: {} possible rounds done"):
            before, going = going, turn(going)
            total += before[:, start] ** players
            if n % 8:
                continue
            # Once every square's probability shrinks by one factor, the rest is a geometric series.
            with np.errstate(all="ignore"):
                factor = going[:, start] / before[:, start]
                drift = abs(going - factor[:, None] * before).max(axis=1) / going[:, start]
                # Rounding can hide this much drift, and a slow game would magnify it.
                drift += EPSILON
                rest = going[:, start] ** players / (1 - factor**players)
                settled = (factor < 1) & (rest * drift / (1 - factor) < SETTLED * total)
                is_too_slow = (drift < NOISE) & (1 - factor < 1 / MOST_ROUNDS)
            over = going[:, start] < 1e-100
            if np.all(settled | over):
                return total + np.where(over, 0, rest)
            if np.any(is_too_slow & ~over & ~settled):
                break
        raise Refusal(
            "With some of these jumps the game is too slow to follow round by round. "
            "Compare the ones that interest you, with Chain(game) or Race(game)."
        )

    def _roll(self, a: Any, b: Any, rolls: list[int]) -> Averaging:
        """Make the function that averages over some of the rolls, with each jump added."""
        game, i = self.game, np.arange(len(a))
        lands = landing_matrix(game, rolls).T.copy()
        columns = np.array(rolls) - 1
        wasted = (game.landings[:, columns] == WASTED) @ np.array(game.chances, float)[columns]

        def average(values: Floats) -> Any:
            on_landing = values.copy()
            on_landing[:, self.begins] = values[:, self.ends]
            on_landing[i, a] = values[i, b]
            return on_landing @ lands + wasted * values

        return average

    def _turn(self, a: Any, b: Any) -> Averaging:
        """Make the function that averages over a whole turn, with each jump added."""
        game, i, ordinary = self.game, np.arange(len(a)), self._roll(a, b, self.ordinary)
        if not game.again:
            return ordinary

        # The new jump changes the extra rolls' matrix by rank one, so Sherman and Morrison's
        # formula updates its inverse.
        def any_extras(values: Floats) -> Any:
            K, landings = self._extra_rolls
            M, rough = landings.T[a], values @ K.T
            gain = (rough[i, b] - rough[i, a]) / (1 + M[i, a] - M[i, b])
            return np.maximum(0, rough + gain[:, None] * M)

        return whole_turn(game, ordinary, self._roll(a, b, list(game.again)), any_extras, len(a))

    @cached_property
    def _extra_rolls(self) -> tuple[Floats, Floats]:
        """In one turn of the old game, the expected visits to each square, and extra landings."""
        K = extra_rolls(self.game)
        return K, K @ landing_matrix(self.game, self.game.again)


def _closure(marked: Any, turn: Averaging) -> Any:
    """Put a 1 on each square that can lead to a marked square, and a 0 on the others."""
    while not np.array_equal(marked, more := (marked + turn(marked) > 0) * 1.0):
        marked = more
    return marked
