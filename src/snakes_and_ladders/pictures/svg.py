"""Drawings in SVG, and saving them. By hand one takes a millisecond, as a slider needs."""

import base64
import math
import os
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from importlib.util import find_spec
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from ..files.writing import offer_if_temporary, write_whole
from .inputs import as_factor, in_form, printable, require_drawable

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY = (
    "#0072B2",
    "#D55E00",
    "#007A5A",
    "#A8467F",
    "#E69F00",
    "#8EC9EA",
)
INK, GREY, PALE = "#1F2430", "#5F6673", "#D9DCE1"
FONT = "Arial, Helvetica, Liberation Sans, sans-serif"
PRINT_ZOOM = 2  # a saved PNG has this many pixels for each one on the screen

# A point is a complex number x + iy, so that adding moves it and multiplying by 1j turns it.
Point = complex
# Values that are written as they are. Python would take True for the number 1.
Words = str | bool | np.bool_


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """One element. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {key.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def xy(*points: Point) -> str:
    """Points as a path or a polygon lists them."""
    return " ".join(f"{p.real:.1f},{p.imag:.1f}" for p in points)


def text(words: object, at: Point, size: float, anchor: str = "middle", **style: Any) -> str:
    """Text, centred vertically on `at`. It is escaped, so it is never read as markup."""
    style = {"fill": INK, "font_size": size, "text_anchor": anchor, **style}
    return tag("text", escape(printable(words)), x=at.real, y=at.imag + 0.35 * size, **style)


def formatted(value: Any, form: str) -> str:
    """A value in a format. A small change keeps a digit, since "−0.0" looks like a mistake.

    >>> [formatted(change, "+.1f") for change in (2.74, -0.019, -1e-5, 0.0, math.inf)]
    ['+2.7', '−0.02', '≈0', '0', '∞']
    """
    if isinstance(value, Words) or (isinstance(value, Fraction) and value.denominator < 1000):
        return str(value)
    if value in (math.inf, -math.inf):
        return "∞" if value > 0 else "−∞"
    words = in_form(value if isinstance(value, Integral) else float(value), form)
    if words[0] in "+-" and not words.strip("+-0.%"):
        small = abs(value) >= 0.005 and not form.endswith("%")
        words = f"{float(value):+.1g}" if small else "≈0" if value else "0"
    return words.replace("-", "−")


def line(*points: Point, colour: str, width: float, **style: Any) -> str:
    """Straight lines through some points."""
    return tag(
        "polyline", points=xy(*points), fill="none", stroke=colour, stroke_width=width, **style
    )


def box(corner: Point, size: Point, fill: str, **style: Any) -> str:
    """A rectangle."""
    x, y = corner.real, corner.imag
    return tag("rect", x=x, y=y, width=size.real, height=size.imag, fill=fill, **style)


def disc(centre: Point, radius: float, fill: str, **style: Any) -> str:
    """A filled circle."""
    return tag("circle", cx=centre.real, cy=centre.imag, r=radius, fill=fill, **style)


def arrow(tail: Point, pulls: list[Point], tip: Point, colour: str, width: float) -> str:
    """A curved arrow, bent towards one or two control points."""
    back = (pulls[-1] - tip) / abs(pulls[-1] - tip) * (7 + 2.2 * width)
    curve = f"M{xy(tail)} {'QC'[len(pulls) - 1]}{xy(*pulls, tip + 0.8 * back)}"
    head = xy(tip, tip + back * (1 + 0.42j), tip + back * (1 - 0.42j))
    shaft = tag("path", d=curve, fill="none", stroke=colour, stroke_width=width)
    return shaft + tag("polygon", points=head, fill=colour)


def tint(colour: str, strength: float) -> str:
    """A colour watered down: white at strength 0, the colour itself at 1."""
    channels = (255 + (value - 255) * strength for value in bytes.fromhex(colour[1:]))
    return "#" + bytes(map(round, channels)).hex()


def image_html(data: bytes, kind: str, alt: str, width: float) -> str:
    """An <img>: the one form that keeps its alt text and shows in a notebook not yet trusted."""
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    alt = escape(printable(alt))
    return f'<img alt="{alt}" width="{width:.0f}" style="max-width:100%" src="{source}">'


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing, with a description for readers who cannot see it. Sizes are in pixels."""

    body: str
    width: float
    height: float
    alt: str

    @property
    def svg(self) -> str:
        """The drawing as an SVG document, on white so that a dark theme cannot swallow it."""
        width, height = math.ceil(self.width), math.ceil(self.height)
        return tag(
            "svg",
            box(0j, complex(width, height), "white", rx=6) + self.body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            width=width,
            height=height,
            style="max-width:100%;height:auto",
            font_family=FONT,
            role="img",
            aria_label=escape(printable(self.alt)),
        )

    def placed(self, corner: Point, scale: float = 1) -> str:
        """The drawing as part of a larger one."""
        return tag("g", self.body, transform=f"translate({xy(corner)}) scale({scale:.4f})")

    def scaled(self, factor: float) -> "Picture":
        """The same drawing, `factor` times as wide and as high."""
        scale = as_factor(factor)
        return Picture(self.placed(0j, scale), self.width * scale, self.height * scale, self.alt)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file whose name ends in .png or .svg."""
        save_picture(path, self._drawn_as)

    def _drawn_as(self, kind: str) -> bytes:
        if kind == "svg":
            return self.svg.encode()
        require_drawable(PRINT_ZOOM * self.width, PRINT_ZOOM * self.height)
        return png_from(self.svg, PRINT_ZOOM)

    def __repr__(self) -> str:
        return f"<Picture: {self.alt}>"

    def _repr_html_(self) -> str:
        return image_html(self.svg.encode(), "svg+xml", self.alt, self.width)


def paragraph(words: str, width: float, size: float, **style: Any) -> Picture:
    """Centred text, wrapped to fit a width. No words make an empty picture."""
    rows = textwrap.wrap(words, int((width - 16) / (0.53 * size)))
    body = "".join(
        text(row, complex(width / 2, (i + 0.9) * 1.3 * size), size, **style)
        for i, row in enumerate(rows)
    )
    return Picture(body, width, (len(rows) + 0.7) * 1.3 * size if rows else 0, words)


def stack(*pictures: Picture) -> Picture:
    """Pictures one above another, centred."""
    width, top, body = max(picture.width for picture in pictures), 0.0, ""
    for picture in pictures:
        body += picture.placed(complex((width - picture.width) / 2, top)) if picture.body else ""
        top += picture.height
    return Picture(body, width, top, _joined_alts(pictures))


def beside(*pictures: Picture) -> Picture:
    """Pictures side by side, centred."""
    height, left, body = max(picture.height for picture in pictures), 0.0, ""
    for picture in pictures:
        body += picture.placed(complex(left, (height - picture.height) / 2))
        left += picture.width
    return Picture(body, left, height, _joined_alts(pictures))


def captioned(picture: Picture, title: str, note: str = "") -> Picture:
    """A picture with its point above it and its small print below."""
    width = max(picture.width, 440)
    heading = paragraph(str(title or ""), width, 18, font_weight="bold")
    return stack(heading, picture, paragraph(note, width, 14, fill=GREY))


def _joined_alts(pictures: tuple[Picture, ...]) -> str:
    alts = [picture.alt for picture in pictures if picture.alt]
    return " ".join(alt if alt[-1] in ".?!" else alt + "." for alt in alts)


#: How each kind of file begins. An SVG may have a declaration or comments first.
OPENINGS = {"png": rb"\x89PNG\r\n", "svg": rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg\b"}


def save_picture(path: str | os.PathLike[str], drawn_as: Callable[[str], bytes]) -> None:
    """Write `drawn_as("png")` or `drawn_as("svg")`. Only a picture of that kind is replaced."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"{path!r} is not a file name. Give one such as 'board.png'.")
    file = Path(os.path.expanduser(path))
    kind = file.suffix[1:].lower()
    if kind not in OPENINGS:
        raise ValueError(f"Cannot save '{path}'. End the name with .png or .svg.")
    try:
        if not file.parent.is_dir():
            raise ValueError(f"There is no folder '{file.parent}'. Make it, or choose another.")
        if file.exists() and not (file.is_file() and re.match(OPENINGS[kind], file.read_bytes())):
            raise ValueError(
                f"'{file}' exists, and is no {kind.upper()} picture. Use another name."
            )
        write_whole(file, drawn_as(kind))
        offer_if_temporary(file)
    except OSError as problem:
        raise ValueError(f"Cannot save '{file}': {problem.strerror}. Try elsewhere.") from None


def png_from(svg: str, zoom: float = 2) -> bytes:
    """An SVG drawing as a PNG, by default with enough pixels for print."""
    if not find_spec("resvg_py"):  # it has no build for Python in a browser
        raise ValueError("Only resvg_py can make this a PNG, and it is not here. Save it as .svg.")
    from resvg_py import svg_to_bytes

    # With no font, words are silently left out. Where Arial is missing, borrow matplotlib's.
    found = find_spec("matplotlib")
    fonts = [str(Path(found.origin).parent / "mpl-data/fonts")] if found and found.origin else []
    return svg_to_bytes(svg, zoom=zoom, font_dirs=fonts, sans_serif_family="DejaVu Sans")
