"""The effect of every possible jump from one inverse, for one player whose turn is one roll.

Let t be the expected turns left, and M[s, a] the expected number of rolls that land on a, in a
game from s. The jump a→b swaps t[a] for t[b] each time it is taken, and it is taken
M[start, a] / (1 + M[a, a] - M[b, a]) times. (That is Sherman and Morrison's formula for a change of
rank one.) The formula subtracts twice, and a subtraction can lose digits. Most of this file is
there to keep those two subtractions accurate.
"""

from typing import Any

import numpy as np

from .._engine.extra_rolls import landing_matrix
from .._engine.linear import MOST_EXACT_STATES, gth_inverse, over_one_denominator, solve
from ..game import Game
from ..numbers import Floats
from ..refusal import Refusal
from ..solver import Chain

DOUBTFUL = 1e-5  # A difference this much smaller than its terms has lost too many digits.


class RankOne:
    """`RankOne(game)(a)[b]` is the change in the mean if the jump a→b is added."""

    def __init__(self, game: Game) -> None:
        self.game, board = game, game.board
        # A new jump may lead where no piece went before, even into a trap.
        dead = set(board.squares) - set(game.leading_to([board.last]))
        risky = game.leading_to(dead)
        self._safe = safe = [s for s in board.squares[:-1] if s not in risky]

        P = game.transition_rows(range(board.last + 1), game.rolls, exact=False)
        self._lands = landing_matrix(game, game.rolls)
        N = gth_inverse(P[np.ix_(safe, safe)], P[safe, -1])
        M = np.zeros_like(P)
        M[safe] = N @ self._lands[safe]

        self._P, self._M, self._landed, self._returns = P, M, M[board.start], 1 + np.diag(M)
        self._change = turn_differences(game, safe, N)
        self._change[:, list(risky)] = np.inf
        # `_escape[a, b]` is the probability that a piece from b never lands on a.
        self._escape = 1 - M.T / self._returns[:, None]

    def __call__(self, a: int) -> Floats:
        """Find the effects of all the jumps from `a`."""
        if not self._landed[a]:
            return np.zeros(len(self._P))
        escape = self._escape[a] if self._escape[a].min() > DOUBTFUL else self._escape_again(a)
        with np.errstate(all="ignore"):
            taken = self._landed[a] / self._returns[a] / escape
            return np.asarray(np.where(escape > 0, taken * self._change[a], np.inf))

    def removing(self, a: int) -> float | None:
        """Find the effect of removing the jump on `a`, or None if the formula is inaccurate there.

        Removing a jump makes the opposite swap to adding it: t[b] is replaced by t[a].
        """
        b = self.game.board.jumps[a]
        if not self._landed[a]:
            return 0.0
        divisor = 1 + self._M[b, a] - self._M[a, a]
        trusted = divisor > DOUBTFUL * self._returns[a]
        return float(self._landed[a] / divisor * self._change[b, a]) if trusted else None

    def _escape_again(self, a: int) -> Floats:
        """Find the probabilities of never landing on `a`, where the formula is inaccurate."""
        game, last, safe = self.game, self.game.board.last, self._safe
        # Usually the small probabilities are exactly 0, at squares where every route to the finish
        # lands on `a`. A piece that is on `a`, or can jump to it, does have another route, because
        # the shortest route from `a` to the finish does not come back to `a`.
        otherwise = ((game.moves == a) & (game.landings != a)) @ np.array(game.chances, float)
        ends = {last, *np.flatnonzero(otherwise).tolist()} - {a}
        ways_round = [a, *game.graph.leading_to(ends, stop={a})]
        escape = np.zeros(len(self._P))
        escape[ways_round] = self._escape[a, ways_round]
        if escape[ways_round].min() <= DOUBTFUL:
            # Some are small but not 0. Solve for them directly, in a game that ends on `a`.
            P = self._P[safe]
            P[:, a] = otherwise[safe]
            N = gth_inverse(P[:, safe], P[:, last] + self._lands[safe, a])
            escape[safe] = N @ P[:, last]
        return escape


# The change in t is a difference of two means, which may be tiny or exactly zero. So the means are
# found as long whole numbers of some small unit. Each is then out by about `slowest` units, where
# `slowest` is the greatest mean, because the solve magnifies one unit of remainder that much.
TRUSTED_BITS = 44  # Of a float's 53 bits, this many are still right after multiplying by N.
WANTED_BITS = 45  # The smallest gap between two means should be known to this many bits.
NOISE_BITS = 22  # A gap of less than `slowest` × 2 ** NOISE_BITS units is only error, so it is 0.
SPARE_BITS = 64  # These extra bits make the smallest possible true gap far larger than that.
MOST_BITS = 1200  # A difference that needs more bits than this is too small for a float.


def turn_differences(game: Game, squares: list[int], N: Floats) -> Floats:
    """`differences[a, b]` is t[b] - t[a], where N is the fundamental matrix over `squares`."""
    turns, unit = _precise_turns(game, squares, N)
    order = np.argsort(turns)
    gaps = (np.diff(turns[order], prepend=0) / unit).astype(float)
    # In sorted order every difference is a sum of gaps between neighbours, so nothing cancels.
    rises = np.triu(np.tile(gaps, (len(gaps), 1)), 1).cumsum(axis=1)
    rank = np.argsort(order)
    differences: Floats = (rises - rises.T)[np.ix_(rank, rank)]
    return differences


def _precise_turns(game: Game, squares: list[int], N: Floats) -> tuple[Any, int]:
    """Find the expected turns left, in units so small that any two different values differ.

    The method is like long division: guess some digits with floats, find the remainder exactly, and
    repeat.
    """
    turns = np.zeros(game.board.last + 1, dtype=object)
    slowest = int(N.sum(axis=1).max()) + 1
    step = TRUSTED_BITS - slowest.bit_length()  # One guess is right to this many bits.
    if step < 3:
        if len(squares) > MOST_EXACT_STATES:
            raise Refusal(
                f"Games on this board last about {slowest:.0e} turns, which is too many to find "
                "the effects of its jumps in floats. "
                "Compare one jump at a time, with Chain(game, exact=True)."
            )
        exact = solve(Chain(game).transitions, dict.fromkeys(squares, 1), exact=True)
        turns[squares] = [exact[square] for square in squares]
        return turns, 1

    weights, total = over_one_denominator(game.chances)
    moves, guess = game.moves[squares], turns.copy()
    remainder = np.full(len(squares), total, dtype=object)
    unit = 1
    # The turns are fractions with one denominator, of at most total ** len(squares). So by this
    # many bits, two squares that still look alike are exactly equal.
    enough = min(MOST_BITS, (total ** len(squares) * slowest).bit_length() + SPARE_BITS)
    while unit.bit_length() < enough:
        digits = N @ (remainder / total).astype(float) * 2**step
        guess[squares] = [round(x) for x in digits.tolist()]
        remainder = (remainder << step) - total * guess[squares] + guess[moves] @ weights
        turns, unit = (turns << step) + guess, unit << step
        if np.diff(np.sort(turns[squares]), prepend=0).min() > slowest << WANTED_BITS:
            break
    order = np.argsort(turns)
    gaps = np.diff(turns[order], prepend=0)
    turns[order] = np.where(gaps > slowest << NOISE_BITS, gaps, 0).cumsum()
    return turns, unit
