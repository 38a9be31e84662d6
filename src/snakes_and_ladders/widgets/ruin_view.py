"""The view of gambler's ruin."""

from fractions import Fraction

from ..markov import MarkovChain
from .live import measured
from .sketches import fortune_bars
from .view import View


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
