"""Charts of how long games last, which set a simulation beside the exact answer."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from ..display import short_repr
from ..inputs import as_row, require_int
from ..markov import GameLength
from ..refusal import Refusal
from ..simulator import Run
from .charts import CURVES, Chart, finished, keyed, new_axes
from .inputs import as_numbers, worth_drawing
from .svg import INK, ORANGE, SKY

MOST_LENGTH = 10_000_000  # A histogram needs a count for every length up to the longest.
MOST_BARS = 600
FEW_GAMES = 500  # With so few games, the chart is made wide enough to show every one.
MOST_POINTS = 5_000  # This gives several points for each pixel across a chart.


def histogram(
    simulated: Run | Sequence[int] | Mapping[int, int] | None,
    exact: GameLength | Mapping[str, GameLength] | None = None,
    *,
    title: str = "The length of a game",
    log: bool = False,
    up_to: int | None = None,
) -> Chart:
    """Draw the lengths of some games as bars, under the exact distribution.

    Parameters
    ----------
    simulated : Run, list of int, dict or None
        A simulation; or the length of each game, simulated or real; or a tally, from each length
        to its number of games. With None there are no bars.
    exact : GameLength or dict, optional
        What `chain.game_length()` gives, or a dict from names to several of those.
    title : str, optional
        The words above the chart.
    log : bool, default False
        Whether to use a logarithmic scale, which shows the rare games, out to the longest.
    up_to : int, optional
        The length at which the chart ends. By default nearly all games have ended by then.

    Returns
    -------
    Chart
        Leave it on a cell's last line, or use its `scaled` and `save`.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> run = sl.simulate(game, games=100, seed=1)
    >>> chart = sl.pictures.histogram(run, sl.Chain(game).game_length())
    """
    named = exact if isinstance(exact, Mapping) and exact else {"exact": exact}
    wanted = exact is not None or simulated is None
    curves = {name: _distribution(length) for name, length in named.items() if wanted}
    up_to = None if up_to is None else require_int(up_to, "up_to", 1, MOST_LENGTH)
    unit = next((length.unit for length in curves.values()), "turns")
    if isinstance(simulated, Run) and len(simulated.wins) > 1:
        unit = "rounds"
    height = "Probability" if simulated is None else "Proportion of games"
    axes = new_axes(title, f"Length of the game ({unit})", height)
    top = up_to or max(map(worth_drawing, curves.values()), default=0)
    means = ", ".join(f"{name} (mean {float(length.mean):.2f})" for name, length in curves.items())
    sentences = [f"Exact curves of the length in {unit}: {means}."] if curves else []
    if simulated is not None:
        counts = simulated.counts if isinstance(simulated, Run) else _tally(simulated)
        if not up_to and (log or not curves or counts.sum() <= FEW_GAMES):
            top = len(counts) if log else max(top, len(counts))
        label = f"{counts.sum():,} {'simulated games' if isinstance(simulated, Run) else 'games'}"
        # Where there are too many lengths to draw, each bar is the average of several.
        width = -(-top // MOST_BARS) or 1
        firsts = np.arange(0, min(len(counts), top + 1), width)
        shares = np.add.reduceat(counts[: firsts[-1] + width], firsts) / counts.sum() / width
        places = firsts + (width - 1) / 2
        axes.bar(places, shares, 0.85 if top < 60 else width, color=SKY, label=label)
        sentences.append(f"{'Under them, a' if curves else 'A'} histogram of {label}.")
    for i, (name, length) in enumerate(curves.items()):
        colour, dashes, marker = CURVES[i % len(CURVES)]
        turns = np.arange(min(top, length.rounds.horizon) + 1)
        chances = length.rounds.up_to(len(turns) - 1).pmf.astype(float)
        shown = chances > 0 if log else turns >= length.shortest
        style = dashes + marker if top < 60 else dashes
        axes.plot(turns[shown], chances[shown], style, color=colour, ms=4, label=keyed(name))
    axes.set_xlim(0, top + 0.5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if log:
        axes.set_yscale("log")
    else:
        axes.set_ylim(bottom=0)
    return finished(axes, " ".join(sentences))


def _tally(lengths: Any) -> Any:
    """Count the games of each length, from a list of lengths or from a dict of counts."""
    if not isinstance(lengths, Mapping):
        return np.bincount(_lengths(lengths))
    counts = [require_int(count, "Each count in a tally", 0, 10**15) for count in lengths.values()]
    require_int(sum(counts), "The number of games", 1)
    return np.bincount(_lengths(list(lengths)), counts).astype(np.int64)


def settling(
    lengths: Sequence[int], exact: GameLength, *, title: str = "The average, game by game"
) -> Chart:
    """Draw a running average, inside a band of two standard errors about the exact mean.

    Parameters
    ----------
    lengths : list of int
        The lengths of three or more games, in the order played.
    exact : GameLength
        What `chain.game_length()` gives. Its mean must be finite.
    title : str, optional
        The words above the chart.

    Returns
    -------
    Chart
        Leave it on a cell's last line, or use its `scaled` and `save`.

    Examples
    --------
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> sl.pictures.settling([5, 12, 3, 9], sl.Chain(game).game_length(), title="")
    <Chart: A running average of 4 games, beside the exact mean of 8.625.>
    """
    if isinstance(lengths, Run):
        raise Refusal(
            "A running average needs the lengths in the order played, not a run. "
            "Simulate with keep_moves=True, and give run.moves.lengths."
        )
    lengths, exact = _lengths(lengths), _distribution(exact)
    count = require_int(len(lengths), "The number of lengths", 3)
    if exact.mean == np.inf:
        raise Refusal("The exact mean is infinite. Give the length of a game that is sure to end.")
    games = np.unique(np.geomspace(min(10, count // 2 + 1), count, MOST_POINTS).round()).astype(int)
    mean, margin = float(exact.mean), 2 * np.sqrt(float(exact.variance) / games)
    axes = new_axes(title, "Games played (log scale)", f"Average so far ({exact.unit})")
    band = "two standard errors either side"
    axes.fill_between(games, mean - margin, mean + margin, color=SKY, alpha=0.5, lw=0, label=band)
    axes.axhline(mean, color=INK, linestyle="--", label=f"exact mean, {mean:.5g}")
    axes.plot(games, np.cumsum(lengths)[games - 1] / games, color=ORANGE, label="simulation")
    widest = margin[0] or 1  # The margin is 0 if every game has the same length.
    axes.set(xscale="log", xlim=(games[0], count), ylim=(mean - 1.3 * widest, mean + 1.7 * widest))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return finished(
        axes, f"A running average of {count:,} games, beside the exact mean of {mean:.5g}."
    )


def _distribution(exact: object) -> GameLength:
    """Require a GameLength. A chain would not say where the games began, or how many played."""
    if not isinstance(exact, GameLength):
        raise Refusal(
            f"`exact` must be a distribution of lengths, not {short_repr(exact)}. "
            "Give chain.game_length(), with the same start as the simulated games."
        )
    return exact


def _lengths(lengths: Any) -> Any:
    """Read the lengths of some games, as an array of whole numbers."""
    lengths = as_row(lengths)
    if getattr(lengths, "name", None) in ("count", "proportion"):
        raise Refusal(
            "This Series looks like the result of value_counts(), so its values are not the "
            "lengths of games. Give the lengths themselves. A histogram also takes the counts as "
            "dict(series), if they were made without normalize=True."
        )
    array = as_numbers(lengths, "The lengths")
    odd = array[(array < 0) | (array > MOST_LENGTH) | (array != array.round())]
    if odd.size:
        raise Refusal(
            f"A game's length must be a whole number from 0 to {MOST_LENGTH:,}, not "
            f"{odd[0]:,.15g}. Give the number of turns that each game took."
        )
    return array.astype(int)
