"""What one more jump would do to the mean, for every jump at once.

Let t be the expected turns left, and M[s, a] the expected number of rolls that land on a, in a
game from s. The jump a→b swaps t[a] for t[b] each time it is taken, and it is taken
M[start, a] / (1 + M[a, a] - M[b, a]) times. (That is Sherman and Morrison's formula for a change of
rank one.) The formula subtracts twice, and most of this file guards those two subtractions.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..basics.inputs import shown, whole
from ..basics.progress import with_progress
from ..markov.accurate import inverse_of_I_minus
from ..markov.transitions import Floats
from ..rules.game import Game, legal_game
from ..rules.turn import chance_matrix
from .differences import turn_differences

Jump = tuple[int, int]

DOUBTFUL = 1e-5  # a difference this small, beside its terms, has lost too many digits
TIED = 1e-11


class JumpEffects(Mapping[Jump, float]):
    """`effects[a, b]` is the change in expected turns if the jump a→b is added to `game`."""

    def __init__(self, game: Game) -> None:
        legal_game(game).require_an_end(None, "its mean is infinite and cannot be compared")
        self.game, board = game, game.board
        self._sources = [s for s in board.squares[1:-1] if s not in board.jumps]
        # A new jump may lead where no piece went before, even into a trap.
        dead = set(board.squares) - set(game.leading_to([board.last]))
        risky = game.leading_to(dead)
        self._safe = safe = [s for s in board.squares[:-1] if s not in risky]

        T = chance_matrix(game, game.moves)
        self._lands = chance_matrix(game, game.landings)
        N = inverse_of_I_minus(T[np.ix_(safe, safe)], T[safe, -1])
        M = np.zeros_like(T)
        M[safe] = N @ self._lands[safe]

        self._T, self._landed, self._returns = T, M[board.start], 1 + np.diag(M)
        self._change = turn_differences(game, safe, N)
        self._change[:, list(risky)] = np.inf
        self._escape = 1 - M.T / self._returns[:, None]  # the chance, from b, of never landing on a
        self._rows: dict[int, Floats] = {}

    def _row(self, a: int) -> Floats:
        """The effects of all the jumps from `a`."""
        if a not in self._rows:
            if not self._landed[a]:
                return np.zeros(len(self._T))
            escape = self._escape[a] if self._escape[a].min() > DOUBTFUL else self._escape_again(a)
            with np.errstate(all="ignore"):
                taken = self._landed[a] / self._returns[a] / escape
                self._rows[a] = np.where(escape > 0, taken * self._change[a], np.inf)
        return self._rows[a]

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

    def best(self, count: int = 5) -> list[tuple[Jump, float]]:
        """The jumps that shorten the game most, with their effects. Ties go by their squares."""
        return self._ranked(count, 1)

    def worst(self, count: int = 5) -> list[tuple[Jump, float]]:
        """The jumps that lengthen the game most, with their effects. Ties go by their squares."""
        return self._ranked(count, -1)

    def _ranked(self, count: int, sign: int) -> list[tuple[Jump, float]]:
        count = whole(count, "The number of jumps to list", 0)
        sources, targets, effects = self.arrays()
        order = np.argsort(sign * effects)
        tied = np.isclose(effects[order], np.roll(effects[order], 1), rtol=TIED, atol=0)
        order = order[np.lexsort((order, np.cumsum(~tied)))][:count]
        return [((sources.item(i), targets.item(i)), effects.item(i)) for i in order]

    def arrays(self) -> tuple[Any, Any, Floats]:
        """Every legal jump's start, end and effect, in order of squares."""
        start, size = self.game.board.start, len(self._T)
        sources, targets = np.meshgrid(self._sources, np.arange(start, size), indexing="ij")
        rows = [
            self._row(a) for a in with_progress(self._sources, "Priced the jumps from {} squares")
        ]
        effects = np.array(rows).reshape(-1, size)[:, start:]
        legal = sources != targets
        return sources[legal], targets[legal], effects[legal]

    def __getitem__(self, jump: Jump) -> float:
        if not isinstance(jump, tuple) or len(jump) != 2:
            raise ValueError(f"A jump is two squares, as in effects[1, 6], not {shown(jump)}.")
        if jump not in self:
            self.game.board.with_jump(*jump)  # which refuses it, and says why
        return float(self._row(jump[0])[jump[1]])

    def get(self, jump: Any, default: Any = None) -> Any:
        """The effect, or `default` if there can be no such jump."""
        return self[jump] if jump in self else default  # noqa: SIM401

    def __contains__(self, jump: object) -> bool:
        if not isinstance(jump, tuple) or len(jump) != 2:
            return False
        (a, b), board = jump, self.game.board
        if not all(type(square) is int or isinstance(square, np.integer) for square in jump):
            return False
        on_board = board.start < a < board.last and board.start <= b <= board.last
        return bool(on_board and a != b and a not in board.jumps)

    def __iter__(self) -> Iterator[Jump]:
        return ((a, b) for a in self._sources for b in self.game.board.squares if a != b)

    def __len__(self) -> int:
        return len(self._sources) * (len(self.game.board.squares) - 1)

    def __repr__(self) -> str:
        return f"<The effects of {len(self):,} jumps that could be added ({self.game})>"


def jump_effects(game: Game) -> JumpEffects:
    """The change in expected turns for every jump that could be added, from one solve.

    It is infinite if the jump lets the game go on for ever, and zero if no roll lands on it.

    >>> effects = jump_effects(sl.Game(sl.boards.MATHS_MASTERS))
    >>> effects[2, 7], round(effects[2, 3], 4)
    (0.0, 0.1667)
    """
    return JumpEffects(game)
