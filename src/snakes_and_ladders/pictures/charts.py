"""Charts, drawn by matplotlib in one house style.

Each begins with `new_axes` and ends with `finished`, which makes it a `Chart`. First come the
charts of a game's length, then plain ones of any numbers, and then the maps of whole matrices.
"""

import io
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.category import StrCategoryFormatter
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from .._engine.matrix import Matrix
from ..analysis.jump_effects import JumpEffects
from ..completion import unlisted
from ..display import format_number, short_repr
from ..game import Game
from ..inputs import as_row, require_int
from ..markov import GameLength, MarkovChain
from ..refusal import Refusal
from ..simulator import Run
from ..solver import Chain
from . import svg
from .inputs import as_dict, as_factor, as_list, as_numbers, names, printable, worth_drawing
from .svg import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, SKY

# Every curve has its own colour, dashes and marker, so that colour is never the only signal.
CURVES = [(INK, "-", "o"), (ORANGE, "--", "s"), (BLUE, "-.", "^"), (GREEN, ":", "D")]
CURVES += [(PURPLE, "-", "v"), (GREY, "--", "x")]
SCREEN_DPI, PRINT_DPI = 130, 200

MOST_LENGTH = 10_000_000  # a histogram counts the games of every length up to the longest
MOST_BARS = 600
FEW_GAMES = 500  # a class's own, each of which should be seen, however long
MOST_NAMED_BARS = 300
MOST_SHADES = 250  # along a heat map's side, so that each has two pixels
MOST_POINTS = 5_000  # several for each pixel across a chart


@unlisted("figure", "alt", "scale")
@dataclass(frozen=True, repr=False)
class Chart(svg.Drawing):
    """A chart, which a notebook shows. It has `scaled` and `save`."""

    figure: Figure
    alt: str
    scale: float = 1

    def scaled(self, factor: float) -> "Chart":
        """Make a larger or a smaller copy of the chart.

        Parameters
        ----------
        factor : float
            How many times as wide and as high it is.

        Returns
        -------
        Chart

        Examples
        --------
        >>> sl.pictures.bars({"stay": 8.625}).scaled(1.5)
        <Chart: Values, by name. stay: 8.62.>
        """
        return Chart(self.figure, self.alt, self.scale * as_factor(factor))

    def _file(self, kind: str) -> bytes:
        scale = self.scale if kind == "png" else 1  # an SVG shows at any size
        return self._drawn_as(kind, PRINT_DPI * scale)

    def _drawn_as(self, kind: str, dpi: float) -> bytes:
        svg.require_drawable(*self.figure.get_size_inches() * dpi)
        file = io.BytesIO()
        self.figure.savefig(file, format=kind, dpi=dpi, facecolor="white")
        return file.getvalue()

    def _repr_html_(self) -> str:
        width = 92 * self.scale * self.figure.get_figwidth()
        return svg.image_html(self._drawn_as("png", SCREEN_DPI), "png", self.alt, width)


# The length of a game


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
    axes = new_axes(title, f"Length of the game ({unit})", "Proportion of games")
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
    """The number of games of each length, from a list of lengths or from a dict of counts."""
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
    widest = margin[0] or 1  # some games always take the same time
    axes.set(xscale="log", xlim=(games[0], count), ylim=(mean - 1.3 * widest, mean + 1.7 * widest))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return finished(
        axes, f"A running average of {count:,} games, beside the exact mean of {mean:.5g}."
    )


def _distribution(exact: object) -> GameLength:
    """A chain is not enough, since the games may have had another start or several players."""
    if not isinstance(exact, GameLength):
        raise Refusal(
            f"`exact` must be a distribution of lengths, not {short_repr(exact)}. "
            "Give chain.game_length(), with the same start as the simulated games."
        )
    return exact


def _lengths(lengths: Any) -> Any:
    """The lengths of some games, as an array of whole numbers."""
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


# Any numbers


def lines(
    curves: Mapping[str, Mapping[Any, Any]],
    *,
    title: str = "",
    x: str = "",
    y: str = "",
    log: bool = False,
) -> Chart:
    """Draw one or several named lines.

    Parameters
    ----------
    curves : dict
        From each line's name to its points, which are a dict from x to y. A list, an array or a
        pandas Series serves for either dict, and a DataFrame for both. A lone point is a marker.
    title : str, optional
        The words above the chart.
    x, y : str, optional
        The names of the horizontal and the vertical axis.
    log : bool, default False
        Whether the vertical scale is logarithmic.

    Returns
    -------
    Chart
        Leave it on a cell's last line, or use its `scaled` and `save`.

    Examples
    --------
    >>> sl.pictures.lines({"mean": {4: 8.625, 6: 7.167}}, x="Faces", y="Turns")
    <Chart: Turns against Faces: mean runs between 7.17 and 8.62.>
    """
    axes = new_axes(title, x, y)
    curves, described = as_dict(curves, "The curves"), []
    for i, (name, points) in enumerate(curves.items()):
        colour, dashes, marker = CURVES[i % len(CURVES)]
        points = as_dict(as_row(points), "Each curve")
        values = as_numbers(list(points.values()), "A curve's values")
        named = any(isinstance(place, str | tuple | frozenset) for place in points)
        places = list(names(points).values() if named else points)
        if len(points) == 1:
            axes.plot(places, values, marker, color=colour, ms=12, clip_on=False, label=keyed(name))
            described.append(f"{name} is marked at {places[0]}")
            continue
        marker = marker if 2 < len(points) <= 40 else ""
        axes.plot(places, values, dashes + marker, color=colour, lw=2, ms=5, label=keyed(name))
        described.append(f"{name} runs between {values.min():.3g} and {values.max():.3g}")
    if not axes.xaxis.have_units():  # which names and dates have
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.grid(alpha=0.3)
    if log:
        axes.set_yscale("log")
    alt = f"{y or 'y'} against {x or 'x'}: {'; '.join(described)}."
    return finished(axes, alt, legend=len(curves) > 1)


def bars(
    values: Mapping[Any, Any], *, title: str = "", x: str = "", y: str = "", form: str = ".3g"
) -> Chart:
    """Draw a horizontal bar for each of some named values, from the top down.

    Parameters
    ----------
    values : dict
        From each bar's name to its value, with up to 300 of them. A list, an array or a pandas
        Series serves too.
    title : str, optional
        The words above the chart.
    x, y : str, optional
        The names of the horizontal and the vertical axis.
    form : str, default ".3g"
        The format of the number beside each bar, such as ".0%".

    Returns
    -------
    Chart
        Leave it on a cell's last line, or use its `scaled` and `save`.

    Examples
    --------
    >>> sl.pictures.bars({"A": 0.55, "B": 0.45}, x="Wins", y="Seat", form=".0%")
    <Chart: Wins, by seat. A: 55%, B: 45%.>
    """
    values = as_dict(as_row(values), "The values")
    numbers = as_numbers(list(values.values()), "The values").tolist()
    if len(values) > MOST_NAMED_BARS or not np.isfinite(numbers).all():
        raise Refusal(
            f"Bars can show up to {MOST_NAMED_BARS} finite values, not these {len(values):,}: "
            f"{short_repr(values)}. Use pictures.lines or pictures.table."
        )
    axes = new_axes(title, x, y, size=(8, 1.7 + 0.29 * len(values)))
    labels = [format_number(number, form, minus="−") for number in numbers]
    colours = [ORANGE if min(numbers) < 0 < number else BLUE for number in numbers]
    drawn = axes.barh(range(len(values)), numbers, color=colours)
    axes.set_yticks(range(len(values)), map(printable, values), parse_math=False)
    axes.bar_label(drawn, labels, padding=4, fontsize=12)
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.margins(x=0.14, y=0.02)
    axes.invert_yaxis()
    listed = ", ".join(f"{name}: {label}" for name, label in zip(values, labels, strict=True))
    return finished(axes, f"{x or 'Values'}, by {str(y or 'name').lower()}. {listed}.")


def scatter(
    groups: Mapping[str, tuple[Any, Any]],
    *,
    labels: Mapping[str, tuple[float, float]] | None = None,
    title: str = "",
    x: str = "",
    y: str = "",
) -> Chart:
    """Draw named clouds of points, with labels on a few of them.

    Parameters
    ----------
    groups : dict
        From each cloud's name to a pair `(xs, ys)`, with as many of each.
    labels : dict, optional
        From some words to the point `(x, y)` that they mark.
    title : str, optional
        The words above the chart.
    x, y : str, optional
        The names of the horizontal and the vertical axis.

    Returns
    -------
    Chart
        Leave it on a cell's last line, or use its `scaled` and `save`.

    Examples
    --------
    >>> sl.pictures.scatter({"ladders": ([1, 5], [2, 7])}, labels={"best": (5, 7)})
    <Chart: y against x. Marked: best at (5, 7).>
    """
    axes = new_axes(title, x, y, size=(8, 5.2))
    groups = as_dict(groups, "The groups")
    labels = {} if labels is None else as_dict(labels, "The labels")
    for (name, points), colour, marker in zip(groups.items(), cycle([SKY, ORANGE]), cycle("ox")):
        sizes = [np.size(part) for part in as_list(points, "Each group")]
        if len(sizes) != 2 or sizes[0] != sizes[1]:
            raise Refusal(f"A group must be (xs, ys), as many of each, not {short_repr(points)}.")
        axes.plot(*points, marker, color=colour, ms=3.5, label=keyed(name))
    patch = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1}
    for name, point in labels.items():
        if len(as_numbers(point, "A label's place")) != 2:
            raise Refusal(f"A label's place must be (x, y), not {short_repr(point)}.")
        axes.plot(*point, "o", color=INK, markerfacecolor="none", ms=10, markeredgewidth=2)
        axes.annotate(name, point, (8, -14), textcoords="offset points", size=13, bbox=patch)
    axes.margins(y=0.1)
    if groups:
        axes.legend(fontsize=12)  # in a frame, or its markers would pass for points
    marked = ", ".join(f"{name} at ({a:.3g}, {b:.3g})" for name, (a, b) in labels.items())
    alt = f"{y or 'y'} against {x or 'x'}. Marked: {marked or 'no points'}."
    return finished(axes, alt, legend=False)


# Maps


def heat_map(matrix: Any, *, title: str = "The transition matrix") -> Chart:
    """Draw a matrix that is too large to read, with each entry as a shade.

    Parameters
    ----------
    matrix : matrix, chain or Game
        A chain's matrix, lists, an array or a DataFrame. For a chain or a game, it draws the
        transition matrix.
    title : str, optional
        The words above the chart.

    Returns
    -------
    Chart
        Leave it on a cell's last line, or use its `scaled` and `save`.

    Examples
    --------
    >>> sl.pictures.heat_map(sl.Game(sl.boards.CLASSIC), title="")
    <Chart: A matrix of 101 squares, darker where entries are larger.>
    """
    matrix = Chain(matrix) if isinstance(matrix, Game) else matrix
    matrix = matrix.matrix if isinstance(matrix, MarkovChain) else matrix
    entries = as_numbers(matrix, "A heat map's matrix", dimensions=2)
    if not isinstance(matrix, Matrix):
        height, width = entries.shape
        is_frame = hasattr(matrix, "columns")
        rows, columns = matrix.axes if is_frame else (range(height), range(width))
        matrix = Matrix(entries.copy(), tuple(rows), tuple(columns))
    axes = new_axes(title, f"To {matrix.noun}", f"From {matrix.noun}", size=(6.8, 6))
    places = []
    for axis, states in (axes.xaxis, matrix.columns), (axes.yaxis, matrix.states):
        numbered = all(isinstance(s, int) for s in states) and list(states) == sorted(states)
        places.append(states if numbered else range(len(states)))
        if not numbered:
            every = -(-len(states) // 20)
            labels = list(names(states).values())
            axis.set_ticks(places[-1][::every], labels[::every], parse_math=False)
            axes.tick_params("x", labelrotation=90)
    ceiling = np.quantile(entries[entries > 0], 0.99) if (entries > 0).any() else 1
    # A thin band must not fall between the pixels, so a block of entries shows its largest.
    block = -(-max(entries.shape) // MOST_SHADES)
    across, down = (np.arange(0, len(line), block) for line in places)
    largest = np.maximum.reduceat(np.maximum.reduceat(entries, down), across, axis=1)
    xs, ys = (line[::block] for line in places)
    # As an image, because an SVG would otherwise hold a shape for every entry.
    mesh = axes.pcolormesh(xs, ys, largest, cmap="Blues", vmin=0, vmax=ceiling, rasterized=True)
    axes.set_aspect("equal")
    axes.invert_yaxis()
    scale = axes.figure.colorbar(mesh, ax=axes, extend="max", shrink=0.8)
    scale.set_label("Entry" if block == 1 else f"Largest entry of {block} by {block}", fontsize=13)
    alt = f"A matrix of {len(entries)} {matrix.noun}s, darker where entries are larger."
    return finished(axes, alt)


def jump_map(effects: JumpEffects, *, title: str = "Every jump that could be added") -> Chart:
    """Draw what every possible jump does to the mean, and mark those that work the wrong way.

    Parameters
    ----------
    effects : JumpEffects
        What `sl.jump_effects(game)` gives.
    title : str, optional
        The words above the chart.

    Returns
    -------
    Chart
        Leave it on a cell's last line, or use its `scaled` and `save`.

    Examples
    --------
    >>> chart = sl.pictures.jump_map(sl.jump_effects(sl.Game(sl.boards.MATHS_MASTERS)))
    """
    if not isinstance(effects, JumpEffects):
        raise Refusal(f"A jump map draws sl.jump_effects(game), not {short_repr(effects)}.")
    board = effects.game.board
    sources, targets, changes = effects.arrays()
    grid = np.full((board.last + 1, board.last + 1), np.nan)
    reach = np.abs(changes[np.isfinite(changes)]).max(initial=1e-9)
    grid[targets, sources] = changes.clip(max=reach)
    axes = new_axes(title, "The jump begins on square", "The jump ends on square", size=(8, 7.6))
    axes.set_facecolor(PALE)
    # A mesh, since an image takes far more memory in a large PNG. It needs no more than one
    # shade for each pixel.
    drawn = np.arange(0, len(grid), -(-len(grid) // (2 * MOST_SHADES)))
    shades = axes.pcolormesh(drawn, drawn, grid[np.ix_(drawn, drawn)], rasterized=True)
    shades.set(cmap="PRGn_r", clim=(-reach, reach))
    scale = axes.figure.colorbar(shades, ax=axes, shrink=0.7)
    unit = "rounds" if effects.players > 1 else "turns"
    scale.set_label(f"Change in the mean ({unit})", fontsize=13)
    scale.ax.tick_params(labelsize=12)
    ends = board.start - 0.5, board.last + 0.5
    axes.plot(ends, ends, color=GREY, linewidth=1)
    axes.set(xlim=ends, ylim=ends, aspect="equal")
    size, labels = min(9, 330 / len(board.squares)), []
    for odd, marker, colour, what in (
        ((targets > sources) & (changes > 0), "^", BLUE, "ladders that lengthen the game"),
        ((targets < sources) & (changes < 0), "v", ORANGE, "snakes that shorten it"),
    ):
        labels.append(f"{odd.sum():,} {what}")
        axes.plot(sources[odd], targets[odd], marker, color=colour, ms=size, label=labels[-1])
    axes.figure.legend(
        loc="outside lower center", ncols=2, markerscale=9 / size, fontsize=12, frameon=False
    )
    described = f"Ladders lie above the diagonal and snakes below. Marked: {' and '.join(labels)}."
    return finished(axes, described, legend=False)


# The house style


def new_axes(title: str, x: str, y: str, size: tuple[float, float] = (8, 4.2)) -> Axes:
    """Axes with type large enough for a projector. They leave pyplot's own state alone."""
    axes = Figure(size, layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.1)).add_subplot()
    heading = textwrap.fill(str(title or ""), int(7.4 * size[0]))
    axes.figure.suptitle(heading, fontsize=14, fontweight="bold", color=INK)
    axes.set_xlabel(x, fontsize=13)
    axes.set_ylabel(y, fontsize=13)
    axes.tick_params(labelsize=12)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def finished(axes: Axes, description: str, legend: bool = True) -> Chart:
    """Add the legend, keep the reader's words from being read as TeX, and write the alt text."""
    if legend and axes.get_legend_handles_labels()[0]:
        axes.legend(fontsize=12, frameon=False)
    for axis in axes.xaxis, axes.yaxis:
        if isinstance(spelt := axis.get_major_formatter(), StrCategoryFormatter):
            places = list(axis.get_majorticklocs())
            axis.set_ticks(places, map(printable, spelt.format_ticks(places)), parse_math=False)
    for words in axes.figure.findobj(Text):
        if words.get_text():  # numbers on the axes come later, and a log scale's do need TeX
            words.set(text=printable(words.get_text()), parse_math=False)
    title = " ".join(axes.figure.get_suptitle().split()).rstrip(".")
    return Chart(cast(Figure, axes.figure), f"{title}. {description}" if title else description)


def keyed(name: object) -> str:
    """A name for the legend, which would leave out one that begins with an underscore."""
    return f" {name}" if str(name).startswith("_") else str(name)
