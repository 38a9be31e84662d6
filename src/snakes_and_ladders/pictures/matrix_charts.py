"""Charts of a whole matrix, in which each entry is a shade."""

from typing import Any

import numpy as np

from .._engine.matrix import Matrix
from ..analysis.jump_effects import JumpEffects
from ..display import short_repr
from ..game import Game
from ..markov import MarkovChain
from ..refusal import Refusal
from ..solver import Chain
from .charts import Chart, finished, new_axes
from .inputs import as_numbers, names
from .svg import BLUE, GREY, ORANGE, PALE

MOST_WRITTEN = 5  # A heat map with at most this many rows and columns also shows its numbers.
MOST_SHADES = 250  # With this many shades along a heat map's side, each has two pixels.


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
    # A few very large entries, such as an absorbing state's 1, would make all the others pale.
    positive = entries[entries > 0]
    ceiling = np.quantile(positive, 0.99, method="higher") if positive.size else 1
    # A large matrix has more entries than pixels. Each block of entries is shaded by its largest
    # entry, so that a thin line of large entries does not disappear.
    block = -(-max(entries.shape) // MOST_SHADES)
    across, down = (np.arange(0, len(line), block) for line in places)
    largest = np.maximum.reduceat(np.maximum.reduceat(entries, down), across, axis=1)
    xs, ys = (line[::block] for line in places)
    # The shades are drawn as an image, because an SVG would otherwise hold a shape for every entry.
    mesh = axes.pcolormesh(xs, ys, largest, cmap="Blues", vmin=0, vmax=ceiling, rasterized=True)
    axes.set_aspect("equal")
    axes.invert_yaxis()
    if max(entries.shape) <= MOST_WRITTEN:
        for (row, column), entry in np.ndenumerate(entries):
            place = places[0][column], places[1][row]
            ink = "white" if entry > 0.6 * ceiling else "black"
            axes.annotate(f"{entry:.3g}", place, ha="center", va="center", color=ink, fontsize=14)
    is_clipped = entries.max() > 1.01 * ceiling  # A smaller excess would not change the shade.
    scale = axes.figure.colorbar(
        mesh, ax=axes, extend="max" if is_clipped else "neither", shrink=0.8
    )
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
    # The shades are drawn as a mesh, because an image takes far more memory in a large PNG. Some
    # squares of a large board are skipped, since a pixel can show only one shade.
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
        ((targets > sources) & (changes > 0), "^", ORANGE, "ladders that lengthen the game"),
        ((targets < sources) & (changes < 0), "v", BLUE, "snakes that shorten it"),
    ):
        labels.append(f"{odd.sum():,} {what}")
        axes.plot(sources[odd], targets[odd], marker, color=colour, ms=size, label=labels[-1])
    axes.figure.legend(
        loc="outside lower center", ncols=2, markerscale=9 / size, fontsize=12, frameon=False
    )
    described = f"Ladders lie above the diagonal and snakes below. Marked: {' and '.join(labels)}."
    return finished(axes, described, legend=False)
