"""The widget for a hand of cards."""

from collections.abc import Sequence

import ipywidgets as w

from ..pictures.playing import hand_view
from ..rules.game import Game
from ..solver.hands import best_play
from .controls import LABEL, menu, row
from .panel import Panel


def hand(game: Game, square: int, cards: Sequence[int]) -> Panel:
    """Choose a square and a hand, and see the best card and why."""
    best = best_play(game, cards=len(cards))
    best.options(square, cards)  # refuse a square or a hand that the controls could not show
    squares = list(game.fewest_turns())[:-1]
    place = w.SelectionSlider(options=squares, value=square, description="Square", style=LABEL)
    deck = game.rolls
    held = [menu(f"Card {i}", deck, value=card) for i, card in enumerate(cards, 1)]
    return Panel(
        "choose a square and a hand",
        [row(place, *held)],
        lambda: hand_view(best, place.value, [card.value for card in held]),
    ).watch(place, *held)
