"""Playing from a hand of cards instead of rolling: the best choices, by value iteration."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np

from .._engine.linear import gth_inverse
from ..completion import unlisted
from ..display import short_repr
from ..game import Game, require_game
from ..inputs import require_int
from ..numbers import Floats
from ..progress import with_progress
from ..refusal import Refusal
from ..solver import Chain

MOST_CARDS = 4
MOST_CHOICES = 200_000  # This limits the number of squares, times hands, times cards in a hand.
MOST_SWEEPS = 5_000
MOST_PAIRS = 2_000  # Policy iteration can take this many pairs of a square and the cards kept.
LARGEST_MEAN = 100_000  # Above this, rounding could hide a better card that changes the answer.

Hand = tuple[int, ...]


@unlisted("game", "cards")
@dataclass(frozen=True, eq=False, repr=False)
class BestPlay:
    """The quickest way to play `game` from a hand of `cards`."""

    game: Game
    cards: int
    #: The expected turns left from each square, when these cards are kept and one is to be drawn.
    _left: dict[Hand, list[float]]

    def expected_turns(self) -> float:
        """Give the mean length of a game, before any card is dealt."""
        return self.turns_left()[self.game.board.start]

    def turns_left(self) -> dict[int, float]:
        """Give the expected turns from each square where a piece can rest, with a fresh hand."""
        chances = [float(chance) for chance in self.game.chances]
        left = sum(
            math.prod(chances[card - 1] for card in kept)
            * np.array(self._left[tuple(sorted(kept))])
            for kept in product(self.game.rolls, repeat=self.cards - 1)
        )
        return {square: float(np.take(left, square)) for square in self.game.fewest_turns()}

    def options(self, square: int, hand: Sequence[int]) -> dict[int, float]:
        """Give the expected turns, this one included, for each card that could be played now.

        Parameters
        ----------
        square : int
            Where the piece is.
        hand : list of int
            The cards held.

        Returns
        -------
        dict
            From card to turns, if every later card is played as well as it can be.
        """
        turns_left = next(iter(self._left.values()))[self.game.board.square(square)]
        if not turns_left > 0:  # It is 0 on the last square, and NaN where no piece rests.
            raise Refusal(f"No piece takes a turn from square {square}. Choose another square.")
        cards = sorted(require_int(card, "A card", 1, self.game.faces) for card in hand)
        if len(cards) != self.cards or not all(self.game.chances[card - 1] for card in cards):
            raise Refusal(f"A hand is {self.cards} cards from the deck, not {short_repr(hand)}.")
        return {
            card: 1 + self._left[(*cards[:i], *cards[i + 1 :])][self.game.move(square, card)]
            for i, card in enumerate(cards)
        }

    def best_card(self, square: int, hand: Sequence[int]) -> int:
        """Give the card to play on `square` from a `hand`, and the lowest of them in a tie."""
        options = self.options(square, hand)
        return next(card for card, turns in options.items() if turns < min(options.values()) + 1e-9)

    def __repr__(self) -> str:
        return f"<Best play from {self.cards} cards: {self.expected_turns():.3f} turns>"


def best_play(game: Game, *, cards: int = 2) -> BestPlay:
    """Solve the game in which each turn one card must be played, and another is then drawn.

    Parameters
    ----------
    game : Game
        Cards are drawn with replacement, with the probabilities of its die's faces.
    cards : int, default 2
        How many are held.

    Returns
    -------
    BestPlay
        It has `expected_turns`, `turns_left`, `options` and `best_card`.

    Examples
    --------
    >>> round(sl.best_play(sl.Game(sl.boards.CLASSIC), cards=2).expected_turns(), 6)
    15.683831
    """
    if rules := sorted(require_game(game).house_rules.keys() - {"enter"}):
        raise Refusal(f"A hand of cards replaces the die, so it cannot go with {rules[0]}=.")
    Chain(game).first_passage().require_an_end("best play is not worked out for it")
    cards, values = require_int(cards, "The number of cards", 1, MOST_CARDS), game.rolls
    squares = list(game.fewest_turns())[:-1]
    if len(squares) * math.comb(len(values) + cards - 1, cards) * cards > MOST_CHOICES:
        raise Refusal(
            f"Hands of {cards} on this board, with {len(values)} kinds of card, make over "
            f"{MOST_CHOICES:,} choices. Use fewer cards, fewer faces or a smaller board."
        )
    kept = {hand: i for i, hand in enumerate(combinations_with_replacement(values, cards - 1))}
    hands = {hand: i for i, hand in enumerate(combinations_with_replacement(values, cards))}
    # These tables give the hand after each draw, and the cards and the square after each play.
    drawn = np.array([[hands[tuple(sorted((*k, card)))] for card in values] for k in kept])
    rest = np.array([[kept[hand[:i] + hand[i + 1 :]] for i in range(cards)] for hand in hands])
    after = game.moves[squares][:, np.array(list(hands)) - 1]
    chances = np.array([float(game.chances[card - 1]) for card in values])

    left = np.full((game.board.last + 1, len(kept)), math.nan)
    left[[*squares, game.board.last]] = 0
    for _ in with_progress(range(MOST_SWEEPS), "Finding the best play: {} possible passes done"):
        holding = 1 + left[after, rest].min(axis=2)  # Choose the best card in each hand.
        # Then average over the card that is drawn next.
        before, left[squares] = left[squares], holding[:, drawn] @ chances
        if np.allclose(before, left[squares], rtol=1e-14, atol=0):
            break
    else:  # The values have not converged, because some squares are too far from the finish.
        _improve_policies(left, squares, after[:, drawn], rest[drawn], chances)
    return BestPlay(game, cards, dict(zip(kept, left.T.tolist(), strict=True)))


def _improve_policies(
    left: Floats, squares: list[int], after: Any, rest: Any, draw: Floats
) -> None:
    """Policy iteration: solve for one way of playing, switch to any better card, and repeat.

    A state is a square and the cards kept. `after` and `rest` say where each state, draw and card
    played lead. Playing at random is sure to finish, and so then is each improvement on it.
    """
    states = np.arange(left.size).reshape(left.shape)[squares].ravel()
    following = (after * left.shape[1] + rest).reshape(len(states), len(draw), -1)
    policy = np.full(following.shape, 1 / following.shape[2])
    while len(states) <= MOST_PAIRS:
        P = np.zeros((len(states), left.size))
        np.add.at(P, (np.arange(len(states))[:, None, None], following), policy * draw[:, None])
        N = gth_inverse(P[:, states], np.delete(P, states, axis=1).sum(axis=1))
        left.flat[states] = N.sum(axis=1)
        options = left.flat[following]
        better = options.min(axis=2) < (options * policy).sum(axis=2) * (1 - 1e-14)
        policy[better] = np.identity(policy.shape[2])[options.argmin(axis=2)[better]]
        if not better.any():
            if left.flat[states].max() <= LARGEST_MEAN:
                return
            break
    raise Refusal(
        f"From some squares this game is too long for best play to be worked out. The limit is a "
        f"mean of about 150 turns or, with up to {MOST_PAIRS:,} pairs of square and cards kept, "
        f"{LARGEST_MEAN:,}. Use fewer cards, or a quicker board or die."
    )
