"""The view of gambler's ruin."""

from fractions import Fraction

from ..markov.chain import MarkovChain
from . import live, svg
from .svg import BLUE, GREY, INK, PALE, SKY, Picture

LEFT, RIGHT, TOP, BOTTOM = 62, 425, 44, 250


def ruin_view(chance: Fraction, coins: int, target: int, stake: int) -> Picture:
    """The chance of reaching the target and the mean number of bets, from every fortune."""
    if coins >= target:
        raise ValueError(f"{coins} coins have reached a target of {target} already. Raise it.")
    bets = {s: min(stake, s, target - s) for s in range(1, target)}
    rows = {s: {s - bet: 1 - chance, s + bet: chance} for s, bet in bets.items()}
    chain = MarkovChain({0: {}, **rows, target: {}})
    wins = {s: chain.absorption.at(s, target) for s in bets}
    left = {s: float(turns) for s, turns in chain.turns_left().items() if s in bets}
    result = (
        f"Reaches {target} with chance {wins[coins]:.4g}. "
        f"A game lasts {live.amount(left[coins])} bet{'s' * (left[coins] != 1)} on average."
    )
    rules = (
        f"Starts with {coins}, and wins {float(chance):.0%} of bets. Stakes {stake}, or less if "
        "no more is left or needed."
    )
    return svg.stack(
        svg.paragraph(result, 880, 22, font_weight="bold"),
        svg.paragraph(rules, 880, 15),
        svg.beside(
            _bars(f"Chance of reaching {target}", wins, coins, live.ticks(1, 4)),
            _bars("Mean number of bets", left, coins, live.ticks(max(left.values()), 4)),
        ),
    )


def _bars(title: str, values: dict[int, float], chosen: int, ticks: list[float]) -> Picture:
    step = (RIGHT - LEFT) / (len(values) + 1)

    def at(coins: float, value: float) -> complex:
        return complex(LEFT + step * coins, BOTTOM - (BOTTOM - TOP) * value / ticks[-1])

    parts = [svg.text(title, complex((LEFT + RIGHT) / 2, 18), 17, font_weight="bold")]
    for tick in ticks:
        parts.append(svg.line(at(0, tick), at(len(values) + 1, tick), colour=PALE, width=1))
        parts.append(svg.text(f"{tick:g}", at(0, tick) - 6, 14, "end"))
    for coins, value in values.items():
        corner, style = at(coins - 0.4, value), {"stroke": INK} if coins == chosen else {}
        fill = BLUE if coins == chosen else SKY
        parts.append(svg.box(corner, at(coins + 0.4, 0) - corner, fill, **style))
    for tick in live.ticks(len(values), 10):
        if tick in values:
            parts.append(svg.text(f"{tick:g}", at(tick, 0) + 14j, 14))
    label = f"Coins at the start (the outlined bar is {chosen})"
    parts.append(svg.text(label, complex((LEFT + RIGHT) / 2, BOTTOM + 38), 15, fill=GREY))
    return Picture("".join(parts), 440, BOTTOM + 56, f"{title}, for each starting fortune")
