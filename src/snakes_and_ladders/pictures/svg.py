"""Drawing in SVG: the elements, a whole `Picture`, and pictures arranged together.

A drawing is a string of elements. Building that string directly takes about a millisecond, which is
quick enough for a slider. `Drawing` holds what a picture shares with a matplotlib chart, which is
mainly saving.
"""

import base64
import math
import re
import textwrap
from dataclasses import dataclass
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..completion import unlisted
from ..files.writing import FileName, in_a_folder, offer_if_temporary, write_whole
from ..refusal import Refusal
from .inputs import as_factor, printable

# These are Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN = "#0072B2", "#D55E00", "#007A5A"
PURPLE, GOLD, SKY = "#A8467F", "#E69F00", "#8EC9EA"
INK, GREY, PALE = "#1F2430", "#5F6673", "#D9DCE1"
FONT = "Arial, Helvetica, Liberation Sans, sans-serif"
PRINT_ZOOM = 2  # A saved PNG has this many pixels for each one on the screen.
MOST_PIXELS = 30_000_000  # Drawing a PNG takes up to 8 bytes for each pixel.
#: How each kind of file begins. An SVG may have a declaration or comments first.
OPENINGS = {"png": rb"\x89PNG\r\n", "svg": rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg\b"}

# A point is a complex number x + iy, so that adding moves it and multiplying by 1j turns it.
Point = complex


# Elements


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """Write one element. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {key.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def xy(*points: Point) -> str:
    """Write points in the form that a path or a polygon needs."""
    return " ".join(f"{p.real:.1f},{p.imag:.1f}" for p in points)


def text(words: object, at: Point, size: float, anchor: str = "middle", **style: Any) -> str:
    """Draw text, centred vertically on `at`. It is escaped, so it is never read as markup."""
    style = {"fill": INK, "font_size": size, "text_anchor": anchor, **style}
    return tag("text", escape(printable(words)), x=at.real, y=at.imag + 0.35 * size, **style)


def line(*points: Point, colour: str, width: float, **style: Any) -> str:
    """Draw straight lines through some points."""
    return tag(
        "polyline", points=xy(*points), fill="none", stroke=colour, stroke_width=width, **style
    )


def box(corner: Point, size: Point, fill: str, **style: Any) -> str:
    """Draw a rectangle."""
    x, y = corner.real, corner.imag
    return tag("rect", x=x, y=y, width=size.real, height=size.imag, fill=fill, **style)


def disc(centre: Point, radius: float, fill: str, **style: Any) -> str:
    """Draw a filled circle."""
    return tag("circle", cx=centre.real, cy=centre.imag, r=radius, fill=fill, **style)


def arrow(tail: Point, pulls: list[Point], tip: Point, colour: str, width: float) -> str:
    """Draw a curved arrow, bent towards one or two control points."""
    back = (pulls[-1] - tip) / abs(pulls[-1] - tip) * (7 + 2.2 * width)
    curve = f"M{xy(tail)} {'QC'[len(pulls) - 1]}{xy(*pulls, tip + 0.8 * back)}"
    head = xy(tip, tip + back * (1 + 0.42j), tip + back * (1 - 0.42j))
    shaft = tag("path", d=curve, fill="none", stroke=colour, stroke_width=width)
    return shaft + tag("polygon", points=head, fill=colour)


def tint(colour: str, strength: float) -> str:
    """Mix a colour with white. Strength 0 gives white, and strength 1 gives the colour itself."""
    channels = (255 + (value - 255) * strength for value in bytes.fromhex(colour[1:]))
    return "#" + bytes(map(round, channels)).hex()


# Showing and saving


class Drawing:
    """A picture or a chart. Its `alt` describes it for readers who cannot see it."""

    alt: str

    def save(self, path: FileName) -> None:
        """Write the picture to a file. It replaces only a picture of the same kind.

        Parameters
        ----------
        path : str or Path
            A name that ends in .png or .svg, in a folder that exists. It may begin with `~`.

        Examples
        --------
        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     sl.pictures.board(sl.boards.HOMEWORK).save(f"{folder}/homework.svg")
        """
        file = in_a_folder(path)
        kind = file.suffix[1:].lower()
        if kind not in OPENINGS:
            raise Refusal(f"Cannot save '{path}'. End the name with .png or .svg.")
        try:
            is_a_picture = file.is_file() and re.match(OPENINGS[kind], file.read_bytes())
        except OSError as problem:
            raise Refusal(f"Cannot save '{file}': {problem.strerror}. Try elsewhere.") from None
        if file.exists() and not is_a_picture:
            raise Refusal(f"'{file}' exists, and is no {kind.upper()} picture. Use a new name.")
        write_whole(file, self._file(kind))
        offer_if_temporary(file)

    def _file(self, kind: str) -> bytes:
        """Give the contents of a "png" or an "svg" file."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.alt}>"


@unlisted("body", "width", "height", "alt", "svg", "placed")
@dataclass(frozen=True, repr=False)
class Picture(Drawing):
    """A drawing of a board or a graph, which a notebook shows. It has `scaled` and `save`."""

    body: str
    width: float
    height: float
    alt: str

    @property
    def svg(self) -> str:
        """The drawing as an SVG document, on white so that it can be read in a dark theme."""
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
        """Place the drawing inside a larger one."""
        return tag("g", self.body, transform=f"translate({xy(corner)}) scale({scale:.4f})")

    def scaled(self, factor: float) -> "Picture":
        """Make a larger or a smaller copy of the picture.

        Parameters
        ----------
        factor : float
            How many times as wide and as high it is.

        Returns
        -------
        Picture

        Examples
        --------
        >>> small = sl.pictures.board(sl.boards.CLASSIC).scaled(0.5)
        """
        scale = as_factor(factor)
        return Picture(self.placed(0j, scale), self.width * scale, self.height * scale, self.alt)

    def _file(self, kind: str) -> bytes:
        if kind == "svg":
            return self.svg.encode()
        require_drawable(PRINT_ZOOM * self.width, PRINT_ZOOM * self.height)
        return png_from(self.svg, PRINT_ZOOM)

    def _repr_html_(self) -> str:
        return image_html(self.svg.encode(), "svg+xml", self.alt, self.width)


def image_html(data: bytes, kind: str, alt: str, width: float) -> str:
    """Write an <img>. No other form keeps its alt text and shows in an untrusted notebook."""
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    alt = escape(printable(alt))
    return f'<img alt="{alt}" width="{width:.0f}" style="max-width:100%" src="{source}">'


def require_drawable(width: float, height: float) -> None:
    """Refuse a PNG that has too many pixels to be drawn in a small kernel."""
    if width * height > MOST_PIXELS:
        raise Refusal(
            f"A PNG of {width:,.0f} by {height:,.0f} pixels cannot be drawn: the most is "
            f"{MOST_PIXELS:,} in all. Scale the picture less, or save it as .svg."
        )


def png_from(svg: str, zoom: float = 2) -> bytes:
    """Turn an SVG drawing into a PNG, by default with enough pixels for print."""
    if not find_spec("resvg_py"):  # Python in a browser cannot have this library.
        raise Refusal("Only resvg_py can make this a PNG, and it is not here. Save it as .svg.")
    from resvg_py import svg_to_bytes

    # With no font, words are silently left out. Where Arial is missing, borrow matplotlib's.
    found = find_spec("matplotlib")
    fonts = [str(Path(found.origin).parent / "mpl-data/fonts")] if found and found.origin else []
    return svg_to_bytes(svg, zoom=zoom, font_dirs=fonts, sans_serif_family="DejaVu Sans")


# Arranging pictures


def captioned(picture: Picture, title: str, note: str = "") -> Picture:
    """Put a title above a picture, and a note in smaller text below it."""
    width = max(picture.width, 440)
    heading = paragraph(str(title or ""), width, 18, font_weight="bold")
    return stack(heading, picture, paragraph(note, width, 14, fill=GREY))


def paragraph(words: str, width: float, size: float, **style: Any) -> Picture:
    """Draw centred text, wrapped to fit a width. If there are no words, the picture is empty."""
    rows = textwrap.wrap(words, int((width - 16) / (0.53 * size)))
    body = "".join(
        text(row, complex(width / 2, (i + 0.9) * 1.3 * size), size, **style)
        for i, row in enumerate(rows)
    )
    return Picture(body, width, (len(rows) + 0.7) * 1.3 * size if rows else 0, words)


def stack(*pictures: Picture) -> Picture:
    """Put pictures one above another, centred."""
    width, top, body = max(picture.width for picture in pictures), 0.0, ""
    for picture in pictures:
        body += picture.placed(complex((width - picture.width) / 2, top)) if picture.body else ""
        top += picture.height
    return Picture(body, width, top, _joined_alts(pictures))


def beside(*pictures: Picture) -> Picture:
    """Put pictures side by side, centred."""
    height, left, body = max(picture.height for picture in pictures), 0.0, ""
    for picture in pictures:
        body += picture.placed(complex(left, (height - picture.height) / 2))
        left += picture.width
    return Picture(body, left, height, _joined_alts(pictures))


def _joined_alts(pictures: tuple[Picture, ...]) -> str:
    alts = [picture.alt for picture in pictures if picture.alt]
    return " ".join(alt if alt[-1] in ".?!" else alt + "." for alt in alts)
