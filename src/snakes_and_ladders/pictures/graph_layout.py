"""Where the states of a graph go, so that the chain's shape shows.

The aim is that two states which are k arrows apart are drawn about k units apart. The total error
in those distances is called the stress, and making it small turns a walk into a line and a cycle
into a ring. The result depends on where the states begin, so several beginnings are tried, and the
tidiest result is kept. A place is a complex number, as in svg.py.
"""

import random
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..graph import search
from ..numbers import Floats

Places = NDArray[np.complex128]
Links = Sequence[tuple[int, int]]

SHUFFLED_BEGINNINGS = 14
STEPS = 200
BAND_GAP = 0.65  # Two classes need this many units between them, or their bands would touch.


def lay_out(links: Links, class_of: Sequence[int]) -> Places:
    """Find a place for each state, with at least one unit between any two.

    The states are numbered from 0, and `class_of` gives the number of each state's class. The
    states of one class must be numbered consecutively.

    >>> lay_out([(0, 2), (2, 1)], [0, 0, 0]).real.round(3).tolist()
    [0.0, 2.0, 1.0]
    """
    size, classes = len(class_of), np.array(class_of)
    if size == 1:
        return np.zeros(1, dtype=complex)
    pairs = sorted({(min(link), max(link)) for link in links if link[0] != link[1]})
    wanted = _arrows_apart(pairs, size)
    ring = np.exp(2j * np.pi * np.arange(size) / size)
    line = np.argsort(np.argsort(wanted[wanted.max(axis=1).argmax()], kind="stable"))
    shuffler = random.Random(0)  # The seed is fixed, so a chain always gets the same picture.
    shuffled = [ring[shuffler.sample(range(size), size)] for _ in range(SHUFFLED_BEGINNINGS)]
    beginnings = np.array([line, ring, *shuffled])

    # A plain ring is always on offer, because its classes are sure to be apart.
    layouts = [*_relaxed(beginnings, wanted), ring / abs(ring[1] - ring[0])]
    if classes.any():
        layouts += list(_relaxed(beginnings, wanted + (classes[:, None] != classes)))
    best = min(layouts, key=lambda places: round(_untidiness(places, pairs, wanted, classes), 2))
    places = _turned(best / _room(best, classes))
    return np.asarray(places - complex(places.real.min(), places.imag.min()))


def _arrows_apart(pairs: Links, size: int) -> Floats:
    """Count the fewest arrows between each two states, following arrows in either direction."""
    neighbours: list[list[int]] = [[] for _ in range(size)]
    for a, b in pairs:
        neighbours[a].append(b)
        neighbours[b].append(a)
    for state in range(1, size):  # Separate parts are joined, so that they stand side by side.
        if state not in search([0], neighbours.__getitem__):
            neighbours[state].append(state - 1)
            neighbours[state - 1].append(state)
    steps = [search([state], neighbours.__getitem__) for state in range(size)]
    return np.array([[row[state] for state in range(size)] for row in steps], dtype=float)


def _relaxed(layouts: Places, wanted: Floats) -> Places:
    """Lower the stress of several layouts at once, by the method called stress majorization."""
    weights = _weights(wanted)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, rcond=1e-9)
    for _ in range(STEPS):
        apart = layouts[:, :, None] - layouts[:, None, :]
        layouts = (weights * wanted / np.maximum(abs(apart), 1e-9) * apart).sum(axis=2) @ inverse
    return layouts


def _weights(wanted: Floats) -> Floats:
    """Weight each pair of states. An error matters most between states that should be close."""
    return np.asarray((wanted > 0) / np.maximum(wanted, 1) ** 2)


def _untidiness(places: Places, pairs: Links, wanted: Floats, classes: Any) -> float:
    """Score a layout by its stress, its crowding, and what straight arrows would run into."""
    if (room := _room(places, classes)) < 0.01:
        return np.inf
    stress = (_weights(wanted) * (abs(places[:, None] - places) - wanted) ** 2).sum() / 4
    a, b = np.array(pairs, dtype=int).reshape(-1, 2).T
    # seen[arrow, state] is the state's place, on axes where that arrow runs from 0 to 1.
    along = (places[b] - places[a])[:, None]
    seen = (places - places[a][:, None]) / along
    in_the_way = (abs(seen.real - 0.5) < 0.49) & (abs(seen.imag * along) < 0.3 * room)
    straddles = seen.imag[:, a] * seen.imag[:, b] < -1e-9
    crossings = (straddles & straddles.T).sum() / 2
    return float(stress + 3 / min(room, 1) + 1.5 * crossings + 3 * in_the_way.sum())


def _room(places: Places, classes: Any) -> float:
    """Measure the tightest gap, as a proportion of what it needs. It is 0 if two classes mingle."""
    room = abs(places[:, None] - places)[np.triu_indices(len(places), 1)].min()
    # The gap between two classes is the widest gap between their shadows on any line.
    shadows = (places[:, None] * np.exp(2j * np.pi * np.arange(48) / 48)).real
    firsts = np.flatnonzero(np.diff(classes, prepend=-1))
    low, high = np.minimum.reduceat(shadows, firsts), np.maximum.reduceat(shadows, firsts)
    gaps = (low[:, None] - high).max(axis=2)[np.triu_indices(len(firsts), 1)]
    return float(max(0, min(room, gaps.min(initial=np.inf) / BAND_GAP)))


def _turned(places: Places) -> Places:
    """Turn a layout so that it is low and level, and reads from left to right where it can."""
    apart = np.array([b - a for a, b in combinations(places, 2)])
    turns = np.outer([1, -1, 1j, -1j], abs(apart) / apart).reshape(-1, 1)
    options = np.concatenate([turns * places, (turns * places).conj()])
    apart = np.concatenate([turns * apart, (turns * apart).conj()])
    lined_up = (np.minimum(abs(apart.real), abs(apart.imag)) < 0.02).sum(axis=1) / len(places)
    in_order = np.tanh(3 * apart.real).mean(axis=1)
    # Of two mirror images, this prefers the one that goes round clockwise.
    clockwise = np.sign((options.conj() * np.roll(options, -1, axis=1)).imag.sum(axis=1).round(2))
    cost = np.ptp(options.imag, axis=1) - lined_up - 0.5 * in_order - 0.02 * clockwise
    return np.asarray(options[cost.round(2).argmin()])
