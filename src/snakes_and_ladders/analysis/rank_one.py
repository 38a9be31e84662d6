"""Pricing every jump from one solve, for one player whose turn is one roll.

Let t be the expected turns left, and M[s, a] the expected number of rolls that land on a, in a
game from s. The jump a→b swaps t[a] for t[b] each time it is taken, and it is taken
M[start, a] / (1 + M[a, a] - M[b, a]) times. (That is Sherman and Morrison's formula for a change of
rank one.) The formula subtracts twice, and most of this file guards those two subtractions.
"""

import numpy as np

from .._engine.accurate import inverse_of_I_minus
from .._engine.turns import chance_matrix
from ..game import Game
from ..numbers import Floats
from .differences import turn_differences

DOUBTFUL = 1e-5  # a difference this small, beside its terms, has lost too many digits


class OneSolve:
    """`prices(a)[b]` is the change in the mean if the jump a→b is added."""

    def __init__(self, game: Game) -> None:
        self.game, board = game, game.board
        # A new jump may lead where no piece went before, even into a trap.
        dead = set(board.squares) - set(game.leading_to([board.last]))
        risky = game.leading_to(dead)
        self._safe = safe = [s for s in board.squares[:-1] if s not in risky]

        T = chance_matrix(game, game.moves)
        self._lands = chance_matrix(game, game.landings)
        N = inverse_of_I_minus(T[np.ix_(safe, safe)], T[safe, -1])
        M = np.zeros_like(T)
        M[safe] = N @ self._lands[safe]

        self._T, self._M, self._landed, self._returns = T, M, M[board.start], 1 + np.diag(M)
        self._change = turn_differences(game, safe, N)
        self._change[:, list(risky)] = np.inf
        self._escape = 1 - M.T / self._returns[:, None]  # the chance, from b, of never landing on a

    def __call__(self, a: int) -> Floats:
        """The effects of all the jumps from `a`."""
        if not self._landed[a]:
            return np.zeros(len(self._T))
        escape = self._escape[a] if self._escape[a].min() > DOUBTFUL else self._escape_again(a)
        with np.errstate(all="ignore"):
            taken = self._landed[a] / self._returns[a] / escape
            return np.where(escape > 0, taken * self._change[a], np.inf)

    def removing(self, a: int) -> float | None:
        """The effect of taking away the jump on `a`, or None where the formula loses it.

        It is the same swap the other way round: t[a] for t[b].
        """
        b = self.game.board.jumps[a]
        if not self._landed[a]:
            return 0.0
        divisor = 1 + self._M[b, a] - self._M[a, a]
        trusted = divisor > DOUBTFUL * self._returns[a]
        return float(self._landed[a] / divisor * self._change[b, a]) if trusted else None

    def _escape_again(self, a: int) -> Floats:
        """The chances of never landing on `a`, where the formula has lost them."""
        game, last, safe = self.game, self.game.board.last, self._safe
        # Usually the small chances are exact zeros, at squares with no way round `a`.
        otherwise = ((game.moves == a) & (game.landings != a)) @ np.array(game.chances, float)
        ways_round = self._leading_home_without(a, np.flatnonzero(otherwise).tolist())
        escape = np.zeros(len(self._T))
        escape[ways_round] = self._escape[a, ways_round]
        if escape[ways_round].min() <= DOUBTFUL:  # otherwise solve again, ending the game on `a`
            T = self._T[safe]
            T[:, a] = otherwise[safe]
            N = inverse_of_I_minus(T[:, safe], T[:, last] + self._lands[safe, a])
            escape[safe] = N @ T[:, last]
        return escape

    def _leading_home_without(self, a: int, arrivals: list[int]) -> list[int]:
        """The squares that can finish with no landing on `a`. The `arrivals` can jump to it."""
        graph, last = self.game.graph, self.game.board.last
        home = graph.leading_to([last], stop={a})
        if home.keys().isdisjoint(graph.links[a]):
            return list(home)
        return [*graph.leading_to({last, *arrivals} - {a}, stop={a}), a]
