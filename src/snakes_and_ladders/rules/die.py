"""A die: a number of faces, or a weight for each face."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..basics.inputs import fraction, shown, whole

MOST_FACES = 200

Die = int | Sequence[float | Fraction]


def legal_die(die: Any) -> Die:
    """The die in the form that a game keeps: a whole number, or a tuple of exact weights."""
    if getattr(die, "ndim", 0) == 1:  # an array or a pandas Series
        die = list(die)
    if not isinstance(die, Sequence) or isinstance(die, str | bytes):
        return whole(die, "The die, unless it is a list of weights,", 1, MOST_FACES)
    whole(len(die), "The number of faces", 1, MOST_FACES)
    weights = [fraction(weight, f"The weight of face {i}") for i, weight in enumerate(die, 1)]
    if not any(weights):
        raise ValueError(f"Every weight in {shown(die)} is zero. Give some face a weight above 0.")
    return tuple(int(weight) if weight.denominator == 1 else weight for weight in weights)


def chances_of(die: Die) -> tuple[Fraction, ...]:
    """The chance of each face, from 1 up.

    >>> chances_of([1, 3])
    (Fraction(1, 4), Fraction(3, 4))
    """
    weights = [Fraction(weight) for weight in ([1] * die if isinstance(die, int) else die)]
    total = sum(weights)
    return tuple(weight / total for weight in weights)


def whole_weights(chances: Sequence[Fraction]) -> list[int]:
    """The smallest whole numbers that are in proportion to some chances."""
    scale = math.lcm(*(chance.denominator for chance in chances))
    return [int(chance * scale) for chance in chances]
