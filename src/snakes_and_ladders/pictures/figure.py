"""The house style for matplotlib charts, and their way into a notebook."""

import io
import os
import textwrap
from dataclasses import dataclass
from typing import cast

from matplotlib.axes import Axes
from matplotlib.category import StrCategoryFormatter
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text

from .inputs import as_factor, printable, require_drawable
from .saving import save_picture
from .svg import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, image_html

# Every curve has its own colour, dashes and marker, so that colour is never the only signal.
CURVES = [(INK, "-", "o"), (ORANGE, "--", "s"), (BLUE, "-.", "^"), (GREEN, ":", "D")]
CURVES += [(PURPLE, "-", "v"), (GREY, "--", "x")]
SCREEN_DPI, PRINT_DPI = 130, 200


@dataclass(frozen=True, repr=False)
class Chart:
    """A matplotlib `figure`, with a description for readers who cannot see it."""

    figure: Figure
    alt: str
    scale: float = 1

    def scaled(self, factor: float) -> "Chart":
        """The same chart, `factor` times as wide and as high."""
        return Chart(self.figure, self.alt, self.scale * as_factor(factor))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the chart to a file whose name ends in .png or .svg."""
        dpi = {"png": PRINT_DPI * self.scale, "svg": PRINT_DPI}  # an SVG shows at any size
        save_picture(path, lambda kind: self._drawn_as(kind, dpi[kind]))

    def _drawn_as(self, kind: str, dpi: float) -> bytes:
        require_drawable(*self.figure.get_size_inches() * dpi)
        file = io.BytesIO()
        self.figure.savefig(file, format=kind, dpi=dpi, facecolor="white")
        return file.getvalue()

    def __repr__(self) -> str:
        return f"<Chart: {self.alt}>"

    def _repr_html_(self) -> str:
        width = 92 * self.scale * self.figure.get_figwidth()
        return image_html(self._drawn_as("png", SCREEN_DPI), "png", self.alt, width)


def keyed(name: object) -> str:
    """A name for the legend, which would leave out one that begins with an underscore."""
    return f" {name}" if str(name).startswith("_") else str(name)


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
            axis.set_ticks(
                places, list(map(printable, spelt.format_ticks(places))), parse_math=False
            )
    for words in axes.figure.findobj(Text):
        if words.get_text():  # numbers on the axes come later, and a log scale's do need TeX
            words.set(text=printable(words.get_text()), parse_math=False)
    title = " ".join(axes.figure.get_suptitle().split()).rstrip(".")
    return Chart(cast(Figure, axes.figure), f"{title}. {description}" if title else description)
