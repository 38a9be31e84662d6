"""Exact answers for a game, which is a Markov chain whose states are its squares.

A turn from square a ends on square b if the roll is one that takes the piece there. So P[a, b] is
the total probability of the rolls with `game.move(a, roll) == b`. `Game.transition_rows`, in
game.py, adds those up.

The homework has the squares 0 to 9, the jumps 2→7, 5→3 and 8→4, and four faces. From 7, a roll of 1
takes the snake to 4, a 2 finishes, and a 3 or a 4 overshoots and stays. So row 7 has 1/4 on square
4, 1/4 on 9 and 1/2 on 7. If t[s] is the expected number of turns from square s, then

    t[7] = 1 + t[4]/4 + t[7]/2,   because t[9] = 0.

There is one such equation for each square where a piece can rest, and together they give
t[0] = 69/8. The probability p[s] of visiting square 3 from square s uses the same rows, with
p[3] = 1 and p[9] = 0:

    p[7] = p[4]/4 + p[7]/2.

With the equations for squares 4 and 6, this gives p[6] = 1/4.

`Chain` inherits those calculations from `MarkovChain`, and `FirstPassage` carries them out. Both
are in markov.py. This file adds what only a game has: landings, and races.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ._engine import messages, tails
from ._engine.extra_rolls import roll_by_roll
from ._engine.matrix import Matrix, block
from ._engine.questions import parse_several
from ._engine.transitions import Transitions
from ._engine.turns import game_transitions
from .completion import unlisted
from .display import quoted
from .game import Game, TurnState, require_game
from .inputs import parse_seats
from .markov import FirstPassage, GameLength, MarkovChain
from .numbers import Number
from .refusal import Refusal


class Chain(MarkovChain):
    """One player's game as a Markov chain. Its states are the squares, and it stops on the last.

    Parameters
    ----------
    game : Game
        The board, the die and the rules.
    exact : bool, default False
        Whether to answer in fractions, and not in floats.

    Examples
    --------
    >>> chain = sl.Chain(sl.Game(sl.boards.HOMEWORK, die=4), exact=True)
    >>> print(chain.expected_turns(), chain.visit_probability(3, start=6))
    69/8 1/4
    """

    def __init__(self, game: Game, *, exact: bool = False) -> None:
        self.game = require_game(game)
        # `game_transitions` calls `game.transition_rows` to get P in floats, and labels it with the
        # squares. It calls that method again for any row that an exact answer needs in fractions.
        super().__init__(game_transitions(game), exact=exact)

    @cached_property
    def reduced(self) -> Matrix:
        """Q, the part of the transition matrix for the unfinished squares where pieces rest."""
        squares = self.first_passage().reachable
        return block(self.transitions, squares, squares, exact=self.exact)

    @cached_property
    def fundamental(self) -> Matrix:
        """N = (I - Q)⁻¹: from each of those squares, the expected visits to each."""
        self.first_passage().require_an_end("it has no fundamental matrix")
        return super().fundamental

    # P records only where turns end, and not where their rolls land. So a question about landings
    # needs another chain, which takes one step for each roll. `roll_by_roll` gives that chain's
    # rows: for each turn state, the probability of each outcome of one roll.

    def landing_probability(self, square: Any, *, start: int | None = None) -> Number:
        """Find the probability that some roll lands on a square, before any jump from it.

        Parameters
        ----------
        square : int or set of int
            Landing on any of them counts. A wasted roll lands nowhere, and nor does a jump.
        start : int, optional
            Where the piece sets out. By default it is the board's start.

        Returns
        -------
        float or Fraction

        Examples
        --------
        >>> chain = sl.Chain(sl.Game(sl.boards.HOMEWORK, die=4), exact=True)
        >>> 1 - chain.landing_probability({5, 8})  # the probability of meeting no snake
        Fraction(85, 256)
        """
        squares, first = self._squares(square), TurnState(self.game.starting(start))
        # Send every such roll to a new absorbing state, and find the probability of visiting it.
        rows = roll_by_roll(self.game, first, lambda r: "hit" if r.landed in squares else r.after)
        rolls = Transitions.of(rows | {"hit": {"hit": 1}})
        return FirstPassage(rolls, first, frozenset(["hit"]), exact=self.exact).probability

    def expected_landings(self, square: Any, *, start: int | None = None) -> Number:
        """Find the mean number of rolls that land on a square: how often its jump is taken.

        Parameters
        ----------
        square : int or set of int
            Landings on any of them count.
        start : int, optional
            Where the piece sets out. By default it is the board's start.

        Returns
        -------
        float or Fraction

        Examples
        --------
        >>> sl.Chain(sl.Game(sl.boards.HOMEWORK, die=4), exact=True).expected_landings({5, 8})
        Fraction(313, 128)
        """
        squares, first = self._squares(square), TurnState(self.game.starting(start))
        rolls = Transitions.of(roll_by_roll(self.game, first, lambda r: r.after))
        lands = roll_by_roll(self.game, first, lambda r: r.landed in squares)
        # The expected landings solve x = b + Qx, where b is the probability that the next roll
        # lands there. Stop counting once the piece can no longer land on any of these squares.
        can_land = rolls.graph.leading_to(now for now in lands if lands[now][True])
        no_more = FirstPassage(rolls, first, frozenset(lands.keys() - can_land), exact=self.exact)
        if no_more.traps:
            return math.inf
        x = no_more.equations.solve({now: lands[now][True] for now in no_more.unknowns})
        return no_more.number(x.get(first, 0))

    def _squares(self, square: Any) -> frozenset[int]:
        return parse_several(self.transitions, [None] if square is None else square, "The square")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chain) and (self.game, self.exact) == (other.game, other.exact)

    def __hash__(self) -> int:
        return hash(self.game)

    def __repr__(self) -> str:
        return f"Chain(game={self.game!r}, exact={self.exact})"


@unlisted("length")
@dataclass(unsafe_hash=True, repr=False)
class Race:
    """Players who take turns and do not affect one another. The earlier seat wins a tied round.

    Parameters
    ----------
    game : Game, MarkovChain or a list of them
        What everybody plays, or one for each seat. A chain finishes in any absorbing state.
    players : int, optional
        How many play. There are two, unless `starts` or a list of games says otherwise.
    starts : list of states, optional
        Where each piece sets out, in seat order.

    Examples
    --------
    >>> race = sl.Race(sl.Game(sl.boards.MATHS_MASTERS), players=2)
    >>> [round(chance, 4) for chance in race.win_probabilities()]
    [0.5455, 0.4545]
    """

    length: GameLength

    def __init__(
        self,
        game: Game | MarkovChain | Sequence[Game | MarkovChain],
        *,
        players: int | None = None,
        starts: Sequence[Any] | None = None,
    ) -> None:
        passages = []
        for own, start in parse_seats(game, players, starts, default=2):
            chain = own if isinstance(own, MarkovChain) else Chain(own)
            passage = chain.first_passage(start=start)
            if not passage.target:
                raise Refusal(messages.NO_FINISH)
            passages.append(replace(passage, exact=False))
        # Seats with the same game and start share one object, so that its work is done only once.
        alike = {passage: passage for passage in passages}
        self.length = GameLength(tuple(alike[passage] for passage in passages))

    def win_probabilities(self) -> tuple[float, ...]:
        """Find each seat's probability of winning.

        A seat wins in round n if it needs just n turns, the seats before it need more than n, and
        the seats after it need n or more. The players are independent, so those probabilities
        multiply. The answer is their sum over n.

        Returns
        -------
        tuple of float
            In seat order. They add up to less than 1 if every piece can be trapped.

        Examples
        --------
        >>> round(sl.Race(sl.Game(sl.boards.CLASSIC)).win_probabilities()[0], 4)
        0.5078
        """
        passage, *rivals = self.length.passages
        if not rivals:
            return (float(passage.probability),)
        # wins[n, seat] is that product, from `first_to_arrive` in markov.py. The table ends when
        # all later rounds together could add less than 10⁻¹³ of each seat's total.
        wins = tails.wins_by_round(self.length.rounds)
        return tuple(min(1.0, total) for total in wins.sum(axis=0).tolist())

    def game_length(self) -> GameLength:
        """Find the distribution of the number of rounds until somebody has finished.

        Returns
        -------
        GameLength
            It has `mean`, `variance`, `pmf(n)`, `cdf(n)`, `quantile(q)` and more, in floats.

        Examples
        --------
        >>> round(sl.Race(sl.Game(sl.boards.CLASSIC)).game_length().mean, 3)
        26.513
        """
        return self.length

    def __repr__(self) -> str:
        return f"<Race from {quoted(passage.start for passage in self.length.passages)}>"
