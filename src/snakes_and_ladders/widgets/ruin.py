"""The widget for gambler's ruin."""

from fractions import Fraction

from ..inputs import require_int
from ..markov import MarkovChain
from ..numbers import require_fraction
from .controls import row, slider, undoing
from .panel import Panel
from .view import View, fortune_bars, measured

MOST_COINS = 40


def ruin(*, chance: float = 0.4, coins: int = 1, target: int = 8, stake: int = 1) -> Panel:
    """Bet `stake` coins at a time, until they are all lost or have grown to `target`."""
    percent = 100 * require_fraction(chance, "The chance of winning a bet")
    if percent not in range(1, 100):
        raise ValueError(f"The chance must be one of 0.01, 0.02, …, 0.99, not {chance}.")
    panel = Panel(
        "change the odds and the stakes",
        lambda percent, **bets: ruin_view(Fraction(percent, 100), **bets),
        percent=int(percent),
        stake=require_int(stake, "The stake", 1, MOST_COINS // 2),
        coins=require_int(coins, "coins", 1, MOST_COINS - 1),
        target=require_int(target, "The target", 2, MOST_COINS),
    )
    odds = slider(panel, "Wins a bet (%)", "percent", 1, 99)
    bet = slider(panel, "Stake", "stake", 1, MOST_COINS // 2)
    purse = slider(panel, "Starts with", "coins", 1, MOST_COINS - 1)
    goal = slider(panel, "Target", "target", 2, MOST_COINS)
    return panel.arrange(row(odds, bet), row(purse, goal, undoing(panel)))


def ruin_view(chance: Fraction, coins: int, target: int, stake: int) -> View:
    """The chance of reaching the target and the mean number of bets, from every fortune."""
    if coins >= target:
        raise ValueError(f"{coins} coins have reached a target of {target} already. Raise it.")
    bets = {s: min(stake, s, target - s) for s in range(1, target)}
    rows = {s: {s - bet: 1 - chance, s + bet: chance} for s, bet in bets.items()}
    chain = MarkovChain({0: {}, **rows, target: {}})
    wins = {s: chain.absorption.at(s, target) for s in bets}
    left = {s: float(turns) for s, turns in chain.turns_left().items() if s in bets}
    headline = f"Reaches {target} with chance {wins[coins]:.4g}"
    length = f"A game lasts {measured(left[coins], 'bets')} on average."
    rules = (
        f"Starts with {coins}, and wins {float(chance):.0%} of bets. Stakes {stake}, or less if "
        "no more is left or needed."
    )
    charts = [
        fortune_bars(f"Chance of reaching {target}", wins, coins, 1),
        fortune_bars("Mean number of bets", left, coins, max(left.values())),
    ]
    return View(None, headline, [length, rules], charts)
