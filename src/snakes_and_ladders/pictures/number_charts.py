"""Charts of any numbers: lines, bars and clouds of points."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..display import format_number, short_repr
from ..inputs import as_row
from ..refusal import Refusal
from .charts import CURVES, Chart, finished, keyed, new_axes
from .inputs import as_dict, as_list, as_numbers, names, printable
from .svg import BLUE, INK, ORANGE, SKY

MOST_NAMED_BARS = 300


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
    if not axes.xaxis.have_units():  # The axis holds numbers, and not names or dates.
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
        # Inside the axes, the legend would hide some points, or look like more of them.
        axes.figure.legend(loc="outside lower center", ncols=2, fontsize=12, frameon=False)
    marked = ", ".join(f"{name} at ({a:.3g}, {b:.3g})" for name, (a, b) in labels.items())
    alt = f"{y or 'y'} against {x or 'x'}. Marked: {marked or 'no points'}."
    return finished(axes, alt, legend=False)
