"""A `Chart`, and the style that all the matplotlib charts share.

Each chart begins with `new_axes` and ends with `finished`. The charts themselves are in
length_charts.py, number_charts.py and matrix_charts.py.
"""

import io
import textwrap
from dataclasses import dataclass
from typing import cast

from matplotlib.axes import Axes
from matplotlib.category import StrCategoryFormatter
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text

from ..completion import unlisted
from . import svg
from .inputs import as_factor, printable
from .svg import BLUE, GREEN, GREY, INK, ORANGE, PURPLE

# Every curve has its own colour, dashes and marker, so that colour is never the only signal.
CURVES = [(INK, "-", "o"), (ORANGE, "--", "s"), (BLUE, "-.", "^"), (GREEN, ":", "D")]
CURVES += [(PURPLE, "-", "v"), (GREY, "--", "x")]
SCREEN_DPI, PRINT_DPI = 130, 200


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
        scale = self.scale if kind == "png" else 1  # An SVG can be shown at any size.
        return self._drawn_as(kind, PRINT_DPI * scale)

    def _drawn_as(self, kind: str, dpi: float) -> bytes:
        svg.require_drawable(*self.figure.get_size_inches() * dpi)
        file = io.BytesIO()
        self.figure.savefig(file, format=kind, dpi=dpi, facecolor="white")
        return file.getvalue()

    def _repr_html_(self) -> str:
        width = 92 * self.scale * self.figure.get_figwidth()
        return svg.image_html(self._drawn_as("png", SCREEN_DPI), "png", self.alt, width)


def new_axes(title: str, x: str, y: str, size: tuple[float, float] = (8, 4.2)) -> Axes:
    """Make axes whose text is large enough for a projector, without changing pyplot's state."""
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
        # The numbers on the axes are still empty. They are skipped, since a log scale needs TeX.
        if words.get_text():
            words.set(text=printable(words.get_text()), parse_math=False)
    title = " ".join(axes.figure.get_suptitle().split()).rstrip(".")
    return Chart(cast(Figure, axes.figure), f"{title}. {description}" if title else description)


def keyed(name: object) -> str:
    """Prepare a name for the legend. Matplotlib leaves out any that begins with an underscore."""
    return f" {name}" if str(name).startswith("_") else str(name)
