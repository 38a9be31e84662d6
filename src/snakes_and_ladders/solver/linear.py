"""Solving x = b + R x, in floats that stay accurate and in exact fractions.

`numpy.linalg.solve(I - R, b)` is the textbook way, and the notebooks use it. It subtracts, though,
and on a board with a mean of 10¹² turns that costs eleven of a float's sixteen digits.
"""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rules.game import Game, whole_weights

Floats = NDArray[np.float64]
Row = dict[int, Fraction]

LARGEST_FLOAT_ANSWER = 1e140  # its square, needed for a variance, must still be a float
MOST_EXACT_SQUARES = 300
MOST_EXACT_DIGITS = 4_000  # Python will not print a whole number much longer than this


def float_fundamental(R: Floats, leave: Floats) -> Floats:
    """N = (I - R)⁻¹, where `leave` is each square's chance of leaving R's squares in one turn."""
    with np.errstate(all="ignore"):
        N = _invert(R, leave) if len(R) else R
    if not np.all(N < LARGEST_FLOAT_ANSWER):
        raise ValueError(
            f"A piece can spend over {LARGEST_FLOAT_ANSWER:g} turns on this board, which is more "
            f"than floats can follow. With up to {MOST_EXACT_SQUARES} squares to rest on, use "
            "Chain(game, exact=True). With more, take away some snakes."
        )
    return N


def _invert(R: Floats, leave: Floats) -> Floats:
    """Split the squares into halves a and b, solve a, fold it into b, and solve b.

    Only sums, products and quotients of positive numbers occur, so no digits cancel. This is the
    idea of Grassmann, Taksar and Heyman: never compute 1 - p when the other chances can be added.
    """
    if len(R) == 1:
        return 1 / leave.reshape(1, 1)
    a, b = slice(len(R) // 2), slice(len(R) // 2, None)
    N_a = _invert(R[a, a], leave[a] + R[a, b].sum(axis=1))
    into_b, via_a = N_a @ R[a, b], R[b, a] @ N_a
    N = np.empty_like(R)
    N[b, b] = _invert(R[b, b] + via_a @ R[a, b], leave[b] + via_a @ leave[a])
    N[a, b] = into_b @ N[b, b]
    N[b, a] = N[b, b] @ via_a
    N[a, a] = N_a + N[a, b] @ via_a
    return N


def require_exact_size(game: Game, unknowns: int) -> None:
    """Refuse a system whose fractions would take too long."""
    digits = unknowns * math.log10(sum(whole_weights(game)))
    if unknowns > MOST_EXACT_SQUARES or digits > MOST_EXACT_DIGITS:
        raise ValueError(
            f"Exact fractions stop at {MOST_EXACT_SQUARES} squares and {MOST_EXACT_DIGITS:,} "
            f"digits, and this needs {unknowns:,} squares and up to {digits:,.0f} digits. "
            "Use floats (exact=False), a smaller board or simpler weights."
        )


def eliminate(rows: dict[int, Row], constants: dict[int, Any]) -> Iterator[int]:
    """Remove the unknowns one by one, highest square first, as one would on paper.

    Equation s reads x[s] = constants[s] + sum(rows[s][t] * x[t]). Both dicts are changed in place.
    A square is yielded once it is written in terms of lower squares and substituted into them.
    """
    remaining = sorted(rows)
    while remaining:
        square = remaining.pop()
        scale = 1 / (1 - rows[square].pop(square, Fraction(0)))
        rows[square] = {other: scale * weight for other, weight in rows[square].items()}
        constants[square] = scale * constants[square]
        for lower in remaining:
            if share := rows[lower].pop(square, 0):
                constants[lower] = constants[lower] + share * constants[square]
                for other, weight in rows[square].items():
                    rows[lower][other] = rows[lower].get(other, 0) + share * weight
        yield square


def exact_solve(rows: Mapping[int, Row], constants: Mapping[int, Any]) -> dict[int, Any]:
    """Solve the equations of `eliminate`. A square that has no equation counts as zero.

    >>> exact_solve({0: {0: Fraction(5, 6), 1: Fraction(1, 6)}}, {0: 1})
    {0: Fraction(6, 1)}
    """
    left = {s: {t: weight for t, weight in row.items() if t in rows} for s, row in rows.items()}
    x = dict(constants)
    for square in reversed(list(eliminate(left, x))):
        x[square] = x[square] + sum(weight * x[t] for t, weight in left[square].items())
    return x
