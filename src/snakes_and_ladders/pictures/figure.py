"""The house style for matplotlib charts, and their way into a notebook."""

from __future__ import annotations

import io
import os
import textwrap
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from .saving import save_picture
from .svg import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, image_html

if TYPE_CHECKING:  # matplotlib is loaded only when a chart is drawn
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Every curve has its own colour, dashes and marker, so that colour is never the only signal.
CURVES = [(INK, "-", "o"), (ORANGE, "--", "s"), (BLUE, "-.", "^"), (GREEN, ":", "D")]
CURVES += [(PURPLE, "-", "v"), (GREY, "--", "x")]


@dataclass(frozen=True, repr=False)
class Chart:
    """A matplotlib `figure`, with a description for readers who cannot see it."""

    figure: Figure
    alt: str
    scale: float = 1

    def scaled(self, scale: float) -> Chart:
        """The same chart at another size."""
        return Chart(self.figure, self.alt, self.scale * scale)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the chart to a file whose name ends in .png or .svg."""
        save_picture(path, lambda kind: self._drawn_as(kind, dpi=200 * self.scale))

    def _drawn_as(self, kind: str, dpi: float) -> bytes:
        file = io.BytesIO()
        self.figure.savefig(file, format=kind, dpi=dpi, facecolor="white")
        return file.getvalue()

    def __repr__(self) -> str:
        return f"<Chart: {self.alt}>"

    def _repr_html_(self) -> str:
        width = 92 * self.scale * self.figure.get_figwidth()
        return image_html(self._drawn_as("png", dpi=130), "png", self.alt, width)


def new_axes(title: str, x: str, y: str, size: tuple[float, float] = (8, 4.2)) -> Axes:
    """Axes with type large enough for a projector. They leave pyplot's own state alone."""
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    axes = Figure(size, layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.1)).add_subplot()
    heading = textwrap.fill(title, int(7.4 * size[0]))
    axes.set_title(heading, fontsize=14, fontweight="bold", color=INK, pad=10, parse_math=False)
    axes.set_xlabel(x, fontsize=13, parse_math=False)
    axes.set_ylabel(y, fontsize=13, parse_math=False)
    axes.tick_params(labelsize=12)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def finished(axes: Axes, description: str, legend: bool = True) -> Chart:
    """Add the legend, if anything is labelled, and write the alt text."""
    if legend and axes.get_legend_handles_labels()[0]:
        for label in axes.legend(fontsize=12, frameon=False).get_texts():
            label.set_parse_math(False)
    title = " ".join(axes.get_title().split()).rstrip(".")
    return Chart(cast("Figure", axes.figure), f"{title}. {description}")
