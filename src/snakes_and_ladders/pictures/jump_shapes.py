"""The snakes and ladders themselves, and how to tell apart those that run along one another.

Lengths are in hundredths of a square, as in board.py.
"""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import count, pairwise

from .svg import BLUE, INK, ORANGE, Point, disc, line, tag, tint, xy

# A jump has the first shade of its kind, unless it lies on top of another jump of that kind.
LADDER_SHADES = (BLUE, "#0B2A4A", "#56B4E9")
SNAKE_SHADES = (ORANGE, "#6E2C00", "#F5A25D")
SHARED_SQUARES = 2  # Two jumps that pass over this many of the same squares are hard to tell apart.


def layers(jumps: Mapping[int, tuple[Point, Point]]) -> dict[int, int]:
    """Put each jump in the lowest layer where it runs along no longer jump. The bottom layer is 0.

    >>> layers({3: (250 + 60j, 50 + 60j), 5: (450 + 60j, 50 + 60j), 9: (850 + 60j, 650 + 60j)})
    {5: 0, 3: 1, 9: 0}
    """
    layer: dict[int, int] = {}
    passing_over: dict[tuple[int, int], list[int]] = defaultdict(list)
    for source in sorted(jumps, key=lambda a: -abs(jumps[a][1] - jumps[a][0])):
        squares = _squares_under(*jumps[source])
        shared = Counter(other for square in squares for other in passing_over[square])
        taken = {layer[other] for other, times in shared.items() if times >= SHARED_SQUARES}
        layer[source] = next(number for number in count() if number not in taken)
        for square in squares:
            passing_over[square].append(source)
    return layer


@lru_cache(maxsize=1024)
def _squares_under(begins: Point, ends: Point) -> frozenset[tuple[int, int]]:
    """Give the column and the row of the squares along a straight line."""
    steps = round(max(abs((ends - begins).real), abs((ends - begins).imag)) / 100)
    first = complex(begins.real // 100, begins.imag // 100)
    places = (first + (ends - begins) / 100 * step / steps for step in range(steps + 1))
    return frozenset((round(place.real), round(place.imag)) for place in places)


def draw_jump(
    begins: Point, ends: Point, *, is_ladder: bool, layer: int = 0, colour: str = ""
) -> tuple[str, str]:
    """Draw a jump in two parts: its body, and its head if it has one.

    If no colour is given, the jump has the shade of its layer.
    """
    shades = LADDER_SHADES if is_ladder else SNAKE_SHADES
    colour = colour or shades[layer % len(shades)]
    arrow = ""
    if begins.imag == ends.imag:
        # Along a row, a jump keeps low to clear the squares between, and a ladder needs an arrow.
        # A jump in the next layer keeps a little higher, so that it does not hide the one below.
        drop = -2j if layer % 2 else 22j
        begins, ends, ahead = begins + drop, ends + drop, (ends - begins) / abs(ends - begins)
        arrow = tag("polygon", points=xy(ends + 20 * ahead, ends + 15j, ends - 15j), fill=colour)
    return (ladder(begins, ends, colour), arrow) if is_ladder else snake(begins, ends, colour)


@lru_cache(maxsize=1024)
def ladder(foot: Point, top: Point, colour: str) -> str:
    """Draw a ladder, as two rails and their rungs."""
    side = (top - foot) / abs(top - foot) * 11j
    steps = max(3, round(abs(top - foot) / 24))
    middles = (foot + (top - foot) * (i + 0.5) / steps for i in range(steps))
    rungs = "".join(f"M{xy(middle - side, middle + side)}" for middle in middles)
    rails = f"M{xy(foot - side, top - side)}M{xy(foot + side, top + side)}"
    wood = tag("path", d=rungs, stroke_width=4) + tag("path", d=rails, stroke_width=5.5)
    return tag("g", wood, stroke=colour, stroke_linecap="round", fill="none")


@lru_cache(maxsize=1024)
def snake(head: Point, tail: Point, colour: str) -> tuple[str, str]:
    """Draw a snake's spotted body, which waves and tapers, and its head with eyes and a tongue."""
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
    for i, (here, ahead) in enumerate(pairwise(spine)):
        half_width = 8.5 * min(1, 0.12 + 2 * (1 - i / steps))
        side = (ahead - here) / abs(ahead - here) * 1j * half_width
        left.append(here + side)
        right.append(here - side)
    outline = {"stroke": INK, "stroke_width": 1.2}
    body = tag("polygon", points=xy(*left, tail, *reversed(right)), fill=colour, **outline)
    dotted = {"stroke_dasharray": "0.1 17", "stroke_linecap": "round"}
    spots = line(*spine[: -steps // 5], colour=tint(colour, 0.25), width=6, **dotted)
    face = (
        tag("path", d="M14,0H25l6,-4M25,0l6,4", fill="none", stroke=INK, stroke_width=2)
        + tag("ellipse", rx=17, ry=13, fill=colour, **outline)
        + "".join(disc(eye, 4.4, "white") + disc(eye + 1, 2.3, INK) for eye in (5 + 6j, 5 - 6j))
    )
    facing = math.degrees(cmath.phase(head - spine[1]))
    return body + spots, tag("g", face, transform=f"translate({xy(head)}) rotate({facing:.0f})")
