"""The widget for gambler's ruin."""

from fractions import Fraction

from ..inputs import whole
from ..numbers import fraction
from .controls import row, slider, undoing
from .panel import Panel
from .ruin_view import ruin_view

MOST_COINS = 40


def ruin(*, chance: float = 0.4, coins: int = 1, target: int = 8, stake: int = 1) -> Panel:
    """Bet `stake` coins at a time, until they are all lost or have grown to `target`."""
    percent = 100 * fraction(chance, "The chance of winning a bet")
    if percent not in range(1, 100):
        raise ValueError(f"The chance must be one of 0.01, 0.02, …, 0.99, not {chance}.")
    panel = Panel(
        "change the odds and the stakes",
        lambda percent, **bets: ruin_view(Fraction(percent, 100), **bets),
        percent=int(percent),
        stake=whole(stake, "The stake", 1, MOST_COINS // 2),
        coins=whole(coins, "coins", 1, MOST_COINS - 1),
        target=whole(target, "The target", 2, MOST_COINS),
    )
    odds = slider(panel, "Wins a bet (%)", "percent", 1, 99)
    bet = slider(panel, "Stake", "stake", 1, MOST_COINS // 2)
    purse = slider(panel, "Starts with", "coins", 1, MOST_COINS - 1)
    goal = slider(panel, "Target", "target", 2, MOST_COINS)
    return panel.arrange(row(odds, bet), row(purse, goal, undoing(panel)))
