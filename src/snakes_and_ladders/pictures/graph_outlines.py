"""The outline of a class in a graph, which is the shape of a rubber band stretched around it."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from .graph_layout import Places

WAYS = np.exp(2j * np.pi * (np.arange(72) + 0.5) / 72)  # An outline has a corner in each direction.


def around(points: Places, margin: float) -> Places:
    """Outline some points, keeping this far from each of them.

    >>> outline = around(np.array([0, 10 + 0j]), 2)
    >>> round(outline.real.min()), round(outline.real.max()), round(outline.imag.max())
    (-2, 12, 2)
    """
    furthest = (points[:, None] / WAYS).real.argmax(axis=0)
    return np.asarray(points[furthest] + margin * WAYS)


def count_touching(outlines: Sequence[Places], gap: float) -> int:
    """Count the pairs of outlines that overlap, or that come within `gap` of each other."""
    # Two outlines are apart if their shadows are apart on some line.
    shadows = [(outline[:, None] / WAYS).real for outline in outlines]
    return sum((a.min(axis=0) - b.max(axis=0)).max() < gap for a, b in combinations(shadows, 2))
