"""How the arrows of a graph bend, and where their labels go, so that nothing is hidden.

Each arrow has a choice of curves, and its label has a choice of spots along the curve. The arrows
take turns to make the best choice that the others leave them. If an arrow still has to cross a
label or a state, if two classes' outlines touch, or if the picture is cramped, the states are moved
further apart and the arrows choose again. A chain with very many arrows has no clear picture, and
gets the one with the fewest such clashes.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..numbers import Floats
from .graph_layout import Places
from .graph_outlines import around, count_touching
from .svg import Point

RADIUS = 23  # This is the radius of a state's circle. All lengths here are in pixels.
OUTLINE_MARGIN = 11  # An outline keeps this far from the states and the arrows of its class.
#: The factors by which the states may be moved apart, across and down. A page has width to spare.
SPREADS = [(1, 1), (1.3, 1.05), (1.6, 1.1), (1.7, 1.4), (2, 1.7), (2.3, 2), (2.6, 2.4)]
BENDS = np.array([0, 20, -20, 34, -34, 50, -50, 70, -70, 95, -95, 125, -125, 160, -160])
LOOP_DIRECTIONS = -1j * np.exp(2j * np.pi * np.arange(16) / 16)  # The first is straight up.
SPOTS = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.12])
ROUNDS = 6
CLASH = 10_000  # This is the cost of a clash. It outweighs every matter of taste.
SIZE_COST = 1  # This is the cost, for each arrow, of doubling the area of the picture.
CELL = 4  # The page is divided into square cells of this size, to record what is where.
BORDER = 200  # No arrow or label goes further than this beyond the states.


class Arrow(NamedTuple):
    """An arrow between two numbered states, with the width and height of its label as a point."""

    source: int
    target: int
    label_size: Point


class Route(NamedTuple):
    """An arrow's four Bézier control points, some points along it, and the middle of its label."""

    controls: Places
    points: Places
    label_at: Point


class Plan(NamedTuple):
    """The centre of each state, the route of each arrow, and the outline of each class."""

    centres: Places
    routes: list[Route]
    outlines: list[Places]


def route(
    arrows: Sequence[Arrow], centres: Places, stretch: Floats, class_of: Sequence[int]
) -> Plan:
    """Find a route for each arrow, and move the states apart if the arrows need more room.

    A state is a circle that has been stretched sideways, by `stretch` each way, to fit its name.
    `class_of` gives the number of each state's class.
    """
    attempts = []
    # With many arrows, the smallest pictures have no hope, so no time is spent on them.
    for across, down in SPREADS[min(len(arrows) // 24, len(SPREADS) - 1) :]:
        spread = across * centres.real + down * centres.imag * 1j
        cost, routes = _take_turns(arrows, spread, stretch, class_of)
        outlines = _outlines(arrows, routes, spread, stretch, class_of)
        cost += CLASH * count_touching(outlines, 6) + SIZE_COST * len(arrows) * across * down
        attempts.append((cost, Plan(spread, routes, outlines)))
        least = min(attempt[0] for attempt in attempts)
        if least < min(attempts[-1][0], CLASH):  # There is no clash, and more room did not help.
            break
    return min(attempts, key=lambda attempt: attempt[0])[1]


def _outlines(
    arrows: Sequence[Arrow],
    routes: Sequence[Route],
    centres: Places,
    stretch: Floats,
    class_of: Sequence[int],
) -> list[Places]:
    """Outline each class with its own arrows, so that an arrow gets out only if it leaves."""
    inside: list[list[Point]] = [[] for _ in set(class_of)]
    for number, centre, wider in zip(class_of, centres, stretch, strict=True):
        inside[number] += list(around(centre + np.array([-wider, wider]), RADIUS))
    for (a, b, size), (_, points, at) in zip(arrows, routes, strict=True):
        if class_of[a] == class_of[b]:
            corners = np.array([size, -size, size.conjugate(), -size.conjugate()]) / 3
            inside[class_of[a]] += [*points, *(at + corners)]
    return [around(np.array(points), OUTLINE_MARGIN) for points in inside]


class _Choices:
    """The curves that one arrow could follow, and the spots on each where its label could go."""

    def __init__(
        self,
        arrow: Arrow,
        centres: Places,
        stretch: Floats,
        class_of: Sequence[int],
        is_two_way: bool,
    ) -> None:
        a, b, self.label_size = arrow
        if a == b:
            self.controls, spots = _loops(centres[a], stretch[a]), SPOTS[:1]
            # A loop looks best when it points away from the other states, or else straight up.
            away = (centres[a] - centres.mean()).imag
            taste = abs(LOOP_DIRECTIONS.real) + LOOP_DIRECTIONS.imag * (-0.3 if away > 1 else 0.3)
        else:
            self.controls, spots = _arcs(centres[[a, b]], stretch[[a, b]]), SPOTS
            # The two arrows of a pair each bend to their own left, which makes a lens.
            taste = abs(BENDS) / 8 + 10 * (is_two_way & (BENDS <= 0))
        longest = abs(np.diff(self.controls)).sum(axis=1).max()
        self.points = _along(self.controls, np.linspace(0, 1, int(longest / CELL)))
        self.spots = _along(self.controls, spots)
        if a == b:  # A label would hide much of a small loop, so it goes just beyond the loop.
            out, half = LOOP_DIRECTIONS[:, None], self.label_size / 2
            self.spots += out * (half.real * abs(out.real) + half.imag * abs(out.imag) + 2)

        others = np.delete(np.arange(len(centres)), [a, b])
        nearest = _distance(self.points[:, ::2], 0j, centres[others], stretch[others]).min(axis=1)
        on_a_state = _distance(self.spots, self.label_size / 2, centres, stretch) < RADIUS + 2
        to_the_tip = _outside(self.spots - self.controls[:, 3:], self.label_size / 2)
        self.cost = (
            (taste + CLASH * (nearest < RADIUS + 5) + 5 * (nearest < RADIUS + 14))[:, None]
            + 8 * abs(spots - 0.5)
            + CLASH * (on_a_state | (to_the_tip < 13))
        )
        if class_of[a] == class_of[b]:  # The class's outline will have to go around this arrow.
            foreign = np.not_equal(class_of, class_of[a])
            room = _distance(self.spots, self.label_size / 2, centres[foreign], stretch[foreign])
            self.cost += (4 * RADIUS - room).clip(min=0) / 4
        # These are the cells under each curve, and the first and last cells under each label.
        corner = self.label_size / 2 + (2 + 2j)
        self.cells = _cell(self.points)
        self.first, self.last = _cell(self.spots - corner), _cell(self.spots + corner)


class _Page:
    """How many arrows, and how many labels, cover each cell of the page."""

    def __init__(self, centres: Places) -> None:
        size = _cell(np.array(complex(centres.real.max(), centres.imag.max()) + BORDER * (2 + 2j)))
        self.arrows, self.labels = np.zeros((2, *size), dtype=np.int16)

    def mark(self, choices: _Choices, choice: tuple[int, int], change: int) -> None:
        """Put an arrow and its label on the page if `change` is 1, or take them off if it is -1."""
        x, y = choices.cells[:, choice[0], :, None, None]
        self.arrows[x + [[-1], [0], [1]], y + [-1, 0, 1]] += change
        (left, top), (right, bottom) = choices.first[:, *choice], choices.last[:, *choice]
        self.labels[left : right + 1, top : bottom + 1] += change

    def costs(self, choices: _Choices) -> Floats:
        """Find the cost of each curve and spot, given what is on the page already."""
        x, y = choices.cells
        of_curves = CLASH * self.labels[x, y].any(axis=1) + 0.7 * self.arrows[x, y].sum(axis=1)
        # A label is tested at a grid of cells, which are too close for an arrow to pass between.
        first, last = choices.first[..., None], choices.last[..., None]
        across = np.linspace(0, 1, 2 + int(choices.label_size.real / (2 * CELL)))
        x = (first[0] + (last[0] - first[0]) * across).astype(int)[..., None]
        y = (first[1] + (last[1] - first[1]) * np.linspace(0, 1, 4)).astype(int)[..., None, :]
        is_covered = (self.arrows[x, y] + self.labels[x, y]).any(axis=(2, 3))
        return np.asarray(choices.cost + of_curves[:, None] + CLASH * is_covered)


def _take_turns(
    arrows: Sequence[Arrow], centres: Places, stretch: Floats, class_of: Sequence[int]
) -> tuple[float, list[Route]]:
    """Let each arrow choose, again and again. Give the total cost, and all the routes."""
    links = {(arrow.source, arrow.target) for arrow in arrows}
    options = [
        _Choices(a, centres, stretch, class_of, (a.target, a.source) in links) for a in arrows
    ]
    page = _Page(centres)
    chosen: dict[_Choices, tuple[int, int]] = {}
    for _ in range(ROUNDS):
        before, total = dict(chosen), 0.0
        for choices in options:
            if choices in chosen:
                page.mark(choices, chosen[choices], -1)
            costs = page.costs(choices).round(2)
            chosen[choices] = divmod(int(costs.argmin()), costs.shape[1])
            page.mark(choices, chosen[choices], 1)
            total += costs.min()
        if chosen == before:
            break
    return total, [
        Route(choices.controls[curve], choices.points[curve], complex(choices.spots[curve, spot]))
        for choices, (curve, spot) in chosen.items()
    ]


def _arcs(ends: Places, stretch: Floats) -> Places:
    """Give the control points of an arc between two states, for each of the bends."""
    left = -1j * (ends[1] - ends[0]) / abs(ends[1] - ends[0])
    pull = ends.mean() + 1.6 * BENDS * left
    tail, tip = (_rim(end, wider, pull - end) for end, wider in zip(ends, stretch, strict=True))
    return np.transpose([tail, (tail + 2 * pull) / 3, (tip + 2 * pull) / 3, tip])


def _loops(centre: Point, stretch: float) -> Places:
    """Give the control points of a loop from a state to itself, for each of the directions."""
    out = LOOP_DIRECTIONS
    middle = centre + stretch * np.sign(out.real.round(6))
    tail, tip = middle + out * (22.5 - 7j), middle + out * (22.5 + 7j)
    return np.transpose([tail, tail + out * (34 - 22j), tip + out * (34 + 22j), tip])


def _rim(centre: Point, stretch: float, towards: Places) -> Places:
    """Find where lines from the centre of a state, in some directions, meet its edge."""
    way = towards / abs(towards)
    x, y = abs(way.real), abs(way.imag)
    to_a_side = RADIUS / np.maximum(y, 1e-9)
    to_an_end = stretch * x + np.sqrt(np.maximum(0, RADIUS**2 - (stretch * y) ** 2))
    return np.asarray(centre + way * np.where(to_a_side * x < stretch, to_a_side, to_an_end))


def _along(controls: Places, t: Floats) -> Places:
    """Find points on some cubic Bézier curves, where t runs from 0 at the tail to 1 at the tip."""
    return np.asarray(controls @ [(1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3])


def _distance(middles: Places, half: Point, centres: Places, stretch: Floats) -> Floats:
    """Find how far each of some boxes is from the middle line of the nearest state."""
    return np.asarray(_outside(middles[..., None] - centres, half + stretch).min(-1, initial=1e9))


def _outside(points: Places, half: Any) -> Floats:
    """Find how far some points are outside a box, whose corners are `half` and its reflections."""
    across, down = abs(points.real) - half.real, abs(points.imag) - half.imag
    return np.asarray(np.hypot(across.clip(min=0), down.clip(min=0)))


def _cell(points: Places) -> Any:
    """Give the column and the row of the cell under each point."""
    return ((np.array([points.real, points.imag]) + BORDER + 0.01) // CELL).astype(int)
