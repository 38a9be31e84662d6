"""The notebooks' own code for convergence and design, against values from a separate solver."""

import math
from fractions import Fraction as F

import nbformat
import numpy as np
import pytest
from support.cells import NOTEBOOKS


def names_in(number, until):
    """What a notebook's cells have set, once they have set the name `until`."""
    [path] = NOTEBOOKS.glob(f"{number}_*.ipynb")
    names = {}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code" and until not in names and "heat_map" not in cell.source:
            exec(cell.source, names)
    return names


def test_the_loop_of_forty_squares():
    names = names_in(14, until="second_modulus")
    modulus, d = names["second_modulus"], names["d"]
    by_hand = math.sin(6 * math.pi / 40) / (6 * math.sin(math.pi / 40))
    assert modulus(names["plain"]) == pytest.approx(by_hand)
    assert modulus(names["jail"]) == pytest.approx(0.908952, abs=5e-7)
    times = [names["mixing_time"](d[name], level) for name in d for level in (1 / 4, 1 / 100)]
    assert times == [26, 115, 13, 47]
    distances = [names["distance"](names["student"], n) for n in (1, 2, 3)]
    assert distances == pytest.approx([0.53846, 0.12821, 0.06624], abs=5e-6)
    assert modulus(names["student"]) == pytest.approx((1 + math.sqrt(13)) / 12)


def test_the_knight_and_the_metropolis_matrix():
    names = names_in(15, until="designed")
    assert names["degrees"].sum() == 336 and names["degrees"][0, 0] == 2
    P = np.asarray(names["designed"].matrix)
    assert list(P.diagonal(1)) == [F(1, 2)] * 3
    assert list(P.diagonal(-1)) == [F(1, 4), F(1, 3), F(3, 8)]
