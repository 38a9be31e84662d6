"""Arithmetic that loses no digits: (I - R)⁻¹ in floats, and fractions as whole numbers.

`numpy.linalg.inv(I - R)` is the textbook way, and the notebooks use it. It subtracts, though, and
where the mean is 10¹² turns that costs eleven of a float's sixteen digits.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..numbers import Floats as Floats

LARGEST_ANSWER = 1e140  # its square, needed for a variance, must still be a float


def gth_inverse(R: Floats, leave: Floats) -> Floats:
    """N = (I - R)⁻¹, where `leave` is each state's chance of leaving R's states in one step."""
    with np.errstate(all="ignore"):
        N = _invert(R, leave) if len(R) else R
    if not np.all(N < LARGEST_ANSWER):
        raise ValueError(
            f"This can take over {LARGEST_ANSWER:g} turns, which is more than floats can follow. "
            "With a few hundred states or fewer, use exact=True."
        )
    return N


def _invert(R: Floats, leave: Floats) -> Floats:
    """Split the states into halves a and b, solve a, fold it into b, and solve b.

    Only sums, products and quotients of positive numbers occur, so no digits cancel. This is the
    idea of Grassmann, Taksar and Heyman: never compute 1 - p when the other chances can be added.
    """
    if len(R) == 1:
        return 1 / leave.reshape(1, 1)
    if len(R) == 2:  # the usual formula, which spares most of the calls
        p, q, x, y = R[0, 1], R[1, 0], leave[0], leave[1]
        pair: Floats = np.array([[y + q, p], [q, x + p]]) / (x * (y + q) + p * y)
        return pair
    a, b = slice(len(R) // 2), slice(len(R) // 2, None)
    N_a = _invert(R[a, a], leave[a] + R[a, b].sum(axis=1))
    into_b, via_a = N_a @ R[a, b], R[b, a] @ N_a
    N = np.empty_like(R)
    N[b, b] = _invert(R[b, b] + via_a @ R[a, b], leave[b] + via_a @ leave[a])
    N[a, b] = into_b @ N[b, b]
    N[b, a] = N[b, b] @ via_a
    N[a, a] = N_a + N[a, b] @ via_a
    return N


def over_one_denominator(fractions: Any) -> tuple[NDArray[Any], int]:
    """A list or array of fractions as whole numbers, which are far quicker, and their denominator.

    >>> from fractions import Fraction
    >>> over_one_denominator([Fraction(1, 2), Fraction(1, 3)])
    (array([3, 2], dtype=object), 6)
    """
    array = np.asarray(fractions, dtype=object)
    denominator = math.lcm(*{each.denominator for each in array.flat})
    numerators = [each.numerator * (denominator // each.denominator) for each in array.flat]
    return np.array(numerators, dtype=object).reshape(array.shape), denominator
