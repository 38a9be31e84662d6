"""The widget for gambler's ruin."""

from fractions import Fraction

from ..basics.inputs import fraction, whole
from ..pictures.ruin import ruin_view
from .controls import row, slider
from .panel import Panel

MOST_COINS = 40


def ruin(*, chance: float = 0.4, coins: int = 1, target: int = 8, stake: int = 1) -> Panel:
    """Bet `stake` coins at a time, until they are all lost or have grown to `target`."""
    percent = 100 * fraction(chance, "The chance of winning a bet")
    if percent not in range(1, 100):
        raise ValueError(f"The chance must be one of 0.01, 0.02, …, 0.99, not {chance}.")
    sliders = [
        slider("Wins a bet (%)", int(percent), 1, 99),
        slider("Stake", whole(stake, "The stake", 1, MOST_COINS // 2), 1, MOST_COINS // 2),
        slider("Starts with", whole(coins, "coins", 1, MOST_COINS - 1), 1, MOST_COINS - 1),
        slider("Target", whole(target, "The target", 2, MOST_COINS), 2, MOST_COINS),
    ]
    odds, bet, purse, goal = sliders
    return Panel(
        "change the odds and the stakes",
        [row(odds, bet), row(purse, goal)],
        lambda: ruin_view(Fraction(odds.value, 100), purse.value, goal.value, bet.value),
    ).watch(*sliders)
