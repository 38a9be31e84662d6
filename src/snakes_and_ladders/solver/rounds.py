"""Following a game round by round, for one player or several."""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ..rules.game import Game, whole_weights
from .linear import MOST_EXACT_DIGITS

MOST_ROUNDS = 100_000
MOST_WORK = 2_000_000_000  # rounds × squares × faces
MOST_EXACT_WORK = 10_000_000


class Round(NamedTuple):
    """What is known after one round. Each field is a probability, or a list of them by seat."""

    wins: list[Any]  # the seat wins in this very round
    over: Any  # somebody has won by now
    going: Any  # nobody has
    hopes: list[Any]  # no less than the seat's chance of winning in a later round
    ceiling: Any  # no less than the chance that the game ends in any one later round


def horizon(game: Game, exact: bool) -> int:
    """The last round that `rounds` may be asked for."""
    table = len(game.board.squares) * game.faces
    if not exact:
        return min(MOST_ROUNDS, MOST_WORK // table)
    digits_a_round = math.log10(max(2, sum(whole_weights(game))))
    return min(int(MOST_EXACT_DIGITS / digits_a_round), MOST_EXACT_WORK // table)


def rounds(game: Game, starts: tuple[int, ...], exact: bool) -> Iterator[Round]:
    """Rounds 0, 1, 2, … of a game whose pieces set out from `starts`.

    Three chances are kept for every square that a piece might set out from: that it `ends` on
    exactly this turn, that it is `alive` (unfinished, but able to finish), and that it is `stuck`
    in a trap. Conditioning on the first roll turns each list into the next turn's list. Nothing is
    subtracted, so small chances keep their digits.
    """
    last = game.board.last
    reachable = sorted({square for start in set(starts) for square in game.fewest_turns(start)})
    hopeful = np.isin(np.arange(last + 1), list(game.leading_to([last])))
    finished = np.arange(last + 1) == last
    chances = np.array([finished, hopeful & ~finished, ~hopeful], dtype=int)
    # Exact work is done in whole numbers over a common denominator, which is far quicker.
    weights = np.array(whole_weights(game), object) if exact else np.array(game.chances, float)
    chances = chances.astype(weights.dtype)
    over: Any = 0
    for n in itertools.count():
        unit = Fraction(1, weights.sum() ** n) if exact else 1.0
        ends, alive, stuck = (chances[:, starts] * unit).tolist()
        unfinished = [a + s for a, s in zip(alive, stuck, strict=True)]
        before = [u + e for u, e in zip(unfinished, ends, strict=True)]
        # A seat wins if it finishes now, no earlier seat has yet, and no later seat had before.
        wins = [math.prod([*unfinished[:i], end, *before[i + 1 :]]) for i, end in enumerate(ends)]
        others = [math.prod(unfinished[:i] + unfinished[i + 1 :]) for i in range(len(starts))]
        hopes = [a * other for a, other in zip(alive, others, strict=True)]
        over += sum(wins)
        # Each turn averages the chances of ending, so the greatest of them can only fall.
        ceiling = min(sum(hopes), chances[0, reachable].max() * unit * sum(others))
        yield Round(wins, over, math.prod(unfinished), hopes, ceiling)
        chances = chances.take(game.moves, axis=1) @ weights
        chances[0, last] = 0  # a finished piece does not finish again
        if not exact:
            chances[chances < 1e-312] = 0  # down here rounding would stop them shrinking
