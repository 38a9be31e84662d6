"""The widget for gambler's ruin, and its charts."""

from fractions import Fraction

from ..inputs import require_int
from ..markov import MarkovChain
from ..numbers import require_fraction
from ..pictures.svg import BLUE, SKY, Picture
from ..refusal import Refusal
from .controls import row, undoing
from .panel import Panel
from .view import Axes, View, amount, significant, ticks

MOST_COINS = 40


def ruin(*, chance: float = 0.4, coins: int = 1, target: int = 8, stake: int = 1) -> Panel:
    """Change the bets of gambler's ruin, and see the probability of reaching a target.

    Parameters
    ----------
    chance : float, default 0.4
        The chance of winning a bet: one of 0.01, 0.02, …, 0.99.
    coins : int, default 1
        What the gambler starts with, which is less than the target.
    target : int, default 8
        The number of coins at which the gambler stops, up to 40.
    stake : int, default 1
        The coins staked on each bet, up to 20. The gambler never stakes more than is left,
        or than is needed to reach the target.

    Returns
    -------
    Panel
        The widget: leave it on a cell's last line.

    Examples
    --------
    >>> sl.widgets.ruin(chance=0.5, coins=3, target=10)
    <Widget: change the probability and the stake>
    """
    percent = 100 * require_fraction(chance, "The chance of winning a bet")
    if percent not in range(1, 100):
        raise Refusal(f"The chance must be one of 0.01, 0.02, …, 0.99, not {chance}.")
    panel = Panel(
        "change the probability and the stake",
        lambda percent, **bets: ruin_view(Fraction(percent, 100), **bets),
        percent=int(percent),
        stake=require_int(stake, "The stake", 1, MOST_COINS // 2),
        coins=require_int(coins, "coins", 1, MOST_COINS - 1),
        target=require_int(target, "The target", 2, MOST_COINS),
    )
    odds = panel.slider("Bets won (%)", "percent", 1, 99)
    bet = panel.slider("Stake", "stake", 1, MOST_COINS // 2)
    purse = panel.slider("Your coins", "coins", 1, MOST_COINS - 1)
    goal = panel.slider("Target", "target", 2, MOST_COINS)
    return panel.arrange(row(odds, bet), row(purse, goal, undoing(panel)))


def ruin_view(chance: Fraction, coins: int, target: int, stake: int) -> View:
    """The chance of reaching the target and the mean number of bets, from every fortune."""
    if coins >= target:
        raise Refusal(f"{coins} coins have reached a target of {target} already. Raise the target.")
    bets = {s: min(stake, s, target - s) for s in range(1, target)}
    rows = {s: {s - bet: 1 - chance, s + bet: chance} for s, bet in bets.items()}
    chain = MarkovChain({0: {}, **rows, target: {}})
    wins = {0: 0.0, **{s: chain.absorption.at(s, target) for s in bets}, target: 1.0}
    left = {s: float(turns) for s, turns in chain.turns_left().items()}
    headline = f"You reach {target} with probability {significant(wins[coins], 4)}"
    length = f"A game lasts {amount(left[coins], 'bets')} on average."
    rules = (
        f"You start with {coins}, and win {float(chance):.0%} of bets. The stake is {stake}, but "
        "you never bet more than you have, or more than you need."
    )
    charts = [
        fortune_bars(f"Probability of reaching {target}", wins, coins, 1),
        fortune_bars("Mean number of bets", left, coins, max(left.values())),
    ]
    return View(None, headline, [length, rules], charts)


def fortune_bars(name: str, values: dict[int, float], chosen: int, top: float) -> Picture:
    """A bar for each number of coins that a gambler might begin with."""
    axes = Axes(max(values), ticks(top, 4))
    bars = axes.bars(values, SKY) + axes.bars({chosen: values[chosen]}, BLUE)
    x = f"Coins at the start (the dark bar is {chosen})"
    return axes.around(bars, x, name, f"{name}, for each starting fortune")
