"""A ladder and a snake, sized for squares 100 units wide."""

import cmath
import math
from functools import lru_cache

from .svg import INK, Point, disc, line, tag, tint, xy


@lru_cache(maxsize=1024)
def ladder(foot: Point, top: Point, colour: str) -> str:
    """Two rails and their rungs."""
    side = (top - foot) / abs(top - foot) * 11j
    count = max(3, round(abs(top - foot) / 24))
    middles = (foot + (top - foot) * (i + 0.5) / count for i in range(count))
    rungs = "".join(f"M{xy(middle - side, middle + side)}" for middle in middles)
    rails = f"M{xy(foot - side, top - side)}M{xy(foot + side, top + side)}"
    return tag(
        "g",
        tag("path", d=rungs, stroke_width=4) + tag("path", d=rails, stroke_width=5.5),
        stroke=colour,
        stroke_linecap="round",
        fill="none",
    )


@lru_cache(maxsize=1024)
def snake(head: Point, tail: Point, colour: str) -> str:
    """A body that waves and tapers, with spots, eyes and a tongue."""
    length = abs(tail - head)
    across = (tail - head) / length * 1j
    bends = max(2, round(length / 95))
    steps = 8 * bends
    sway = min(17, length / 11)
    spine = [
        head + (tail - head) * i / steps + across * sway * math.sin(math.pi * bends * i / steps)
        for i in range(steps + 1)
    ]
    left, right = [], []
    for i, (here, ahead) in enumerate(zip(spine, spine[1:], strict=False)):
        half_width = 8.5 * min(1, 0.12 + 2 * (1 - i / steps))
        side = (ahead - here) / abs(ahead - here) * 1j * half_width
        left.append(here + side)
        right.append(here - side)
    outline = {"stroke": INK, "stroke_width": 1.2}
    body = tag("polygon", points=xy(*left, tail, *reversed(right)), fill=colour, **outline)
    spots = line(
        *spine[: -steps // 5],
        colour=tint(colour, 0.25),
        width=6,
        stroke_dasharray="0.1 17",
        stroke_linecap="round",
    )
    face = (
        tag("path", d="M14,0H25l6,-4M25,0l6,4", fill="none", stroke=INK, stroke_width=2)
        + tag("ellipse", rx=17, ry=13, fill=colour, **outline)
        + "".join(disc(eye, 4.4, "white") + disc(eye + 1, 2.3, INK) for eye in (5 + 6j, 5 - 6j))
    )
    facing = math.degrees(cmath.phase(head - spine[1]))
    return body + spots + tag("g", face, transform=f"translate({xy(head)}) rotate({facing:.0f})")
