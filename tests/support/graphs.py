"""Small chains whose graphs must be clear: the course's own, and some shapes from textbooks."""

from fractions import Fraction

import snakes_and_ladders as sl


def even(arrows):
    """A chain in which the arrows that leave a state are equally likely."""
    rows = {a: {b: Fraction(1, len(ends)) for b in ends} for a, ends in arrows.items()}
    return sl.MarkovChain(rows)


def cycle(size):
    return even({state: [(state + 1) % size] for state in range(size)})


def walk(size):
    return even({s: [s - 1, s + 1] if 0 < s < size - 1 else [] for s in range(size)})


SHAPES = {
    "homework": sl.Game(sl.boards.HOMEWORK, die=4),
    "column": sl.Game(sl.boards.MATHS_MASTERS),
    "ruin": walk(5),
    "phone": even(
        {
            "lake": [],
            "mislaid": ["lake", "mine"],
            "mine": ["mislaid", "in use"],
            "in use": ["charging"],
            "charging": ["in use"],
        }
    ),
    "coin": sl.MarkovChain(lambda s: {s[-1:] + "H": "1/2", s[-1:] + "T": "1/2"}, start=""),
    "degree": even(
        {
            "first year": ["first year", "second year", "left"],
            "second year": ["second year", "graduated", "left"],
            "graduated": [],
            "left": [],
        }
    ),
    "sky": even({"rain": ["rain", "sun"], "sun": ["rain", "sun"]}),
    "student": even(
        {
            "home": ["home", "library", "café"],
            "library": ["home", "library", "café"],
            "café": ["library"],
        }
    ),
    "fleas": sl.MarkovChain(lambda s: {s - 1: s / 6, s + 1: 1 - s / 6}, start=0),
    "rain": sl.MarkovChain(
        [[362, 126, 60], [136, 90, 68], [50, 79, 124]],
        states=["dry", "light", "heavy"],
        normalize=True,
    ),
    "two heads": even({"none": ["none", "H"], "H": ["none", "HH"], "HH": []}),
    "head, tail": even({"none": ["none", "H"], "H": ["H", "HT"], "HT": []}),
    "triangle": cycle(3),
    "square": cycle(4),
    "two cycles": even({0: [1, 3], 1: [2], 2: [0], 3: [4], 4: [5], 5: [0]}),
    "links": even({"A": "BC", "B": "CD", "C": "A", "D": "ACE", "E": "AD"}),
    "two closed classes": even(
        {1: [2, 3], 2: [1, 2, 6], 3: [4], 4: [5], 5: [3], 6: [6, 7], 7: [6, 7]}
    ),
    "all to all": even(dict.fromkeys(range(5), range(5))),
    "clock": cycle(12),
    "apart": even({0: [], 1: [2], 2: [1], 3: []}),
    "alone": even({0: []}),
}
