"""A graph's shape shows, and no arrow crosses a label or a state. It is measured in the SVG."""

import random
import re
from itertools import combinations, permutations
from xml.etree import ElementTree

import numpy as np
import pytest
from support.graphs import SHAPES, cycle, even, walk

import snakes_and_ladders as sl


def points(text):
    return np.array(
        [complex(float(x), float(y)) for x, y in re.findall(r"([-\d.]+),([-\d.]+)", text)]
    )


class Drawn:
    """The shapes in a graph's SVG. A box is its middle, and the offset from there to a corner."""

    def __init__(self, chain):
        self.labels, self.states, self.curves, self.tips, self.bands = [], [], [], [], []
        t = np.linspace(0, 1, 400)
        for node in ElementTree.fromstring(sl.pictures.graph(chain).svg).iter():
            kind = node.tag.partition("}")[2]
            if kind == "rect" and node.get("rx") != "6":  # That one is the background.
                x, y, width, height = (float(node.get(k)) for k in ("x", "y", "width", "height"))
                half = complex(width, height) / 2
                boxes = self.states if node.get("stroke") else self.labels
                boxes.append((complex(x, y) + half, half))
            elif kind == "path":
                a, b, c, d = points(node.get("d"))
                s = 1 - t
                self.curves.append(s**3 * a + 3 * s**2 * t * b + 3 * s * t**2 * c + t**3 * d)
            elif kind == "polygon":
                (self.bands if node.get("stroke") else self.tips).append(points(node.get("points")))
        self.centres = np.array([middle for middle, _ in self.states])

    def clashes(self):
        found = []
        for i, (middle, half) in enumerate(self.labels):
            others = self.curves[:i] + self.curves[i + 1 :] + self.tips
            if any(in_box(curve - middle, half).any() for curve in others):
                found.append(f"an arrow crosses label {i}")
        for (a, half_a), (b, half_b) in combinations(self.labels, 2):
            if in_box(a - b, half_a + half_b):
                found.append("two labels overlap")
        corners = [m + complex(x * h.real, y * h.imag) for m, h in self.labels for x, y in SIGNS]
        for i, (middle, half) in enumerate(self.states):
            offsets = np.concatenate([*self.curves, corners]) - middle
            across = (abs(offsets.real) - (half.real - half.imag)).clip(min=0)
            if np.hypot(across, offsets.imag).min() < half.imag - 1:
                found.append(f"something crosses state {i}")
        for a, b in permutations(self.bands, 2):
            if in_band(b, a).any():
                found.append("two bands overlap")
        return found


SIGNS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]


def in_box(offsets, half):
    return (abs(offsets.real) < half.real) & (abs(offsets.imag) < half.imag)


def in_band(places, band):
    sides = np.roll(band, -1) - band
    return ((sides.conj() * (places[:, None] - band)).imag > 0).all(axis=1)


def generated(seed):
    """A chain of 4 to 12 states, with one to three arrows from each."""
    rng, states = random.Random(seed), range(4 + seed % 9)
    return even({state: rng.sample(states, rng.randint(1, 3)) for state in states})


@pytest.mark.parametrize("name", [*SHAPES, *range(18)])
def test_no_arrow_crosses_a_label_or_a_state(name):
    drawn = Drawn(SHAPES[name] if name in SHAPES else generated(name))
    assert len(drawn.curves) == len(drawn.labels) >= len(drawn.states) > 0
    assert drawn.clashes() == []


@pytest.mark.parametrize("name", ["ruin", "phone", "coin", "two closed classes", 3, 4, 13, 17])
def test_an_arrow_gets_out_of_an_outline_only_if_it_leaves_the_class(name):
    chain = SHAPES[name] if name in SHAPES else generated(name)
    drawn = Drawn(chain)
    for group, band in zip(chain.classes, drawn.bands, strict=True):
        rows = [chain.matrix.row(state) for state in group]
        staying = sum(row.get(state, 0) > 0 for row in rows for state in group)
        assert sum(in_band(curve, band).all() for curve in drawn.curves) == staying


def test_a_label_does_not_hide_its_loop():
    drawn = Drawn(SHAPES["alone"])
    [(middle, half)], [loop] = drawn.labels, drawn.curves
    assert not in_box(loop - middle, half).any()


def test_a_chain_with_too_many_arrows_to_be_clear_is_still_drawn():
    drawn = Drawn(even(dict.fromkeys(range(9), range(9))))
    assert len(drawn.curves) == 81 and drawn.clashes()


@pytest.mark.parametrize("size", [3, 4, 7, 12])
def test_a_cycle_is_a_ring(size):
    centres = Drawn(cycle(size)).centres
    for lengths in abs(centres - centres.mean()), abs(centres - np.roll(centres, 1)):
        assert lengths == pytest.approx(lengths.mean(), rel=0.02)


@pytest.mark.parametrize("size", [3, 5, 12])
def test_a_walk_is_a_line_from_left_to_right(size):
    centres = Drawn(walk(size)).centres
    assert np.ptp(centres.imag) < 1 and (np.diff(centres.real) > 0).all()


def test_a_chain_always_gets_the_same_picture():
    assert sl.pictures.graph(generated(8)).svg == sl.pictures.graph(generated(8)).svg
