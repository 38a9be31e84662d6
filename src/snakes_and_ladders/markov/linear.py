"""The one linear system behind every answer: x = b + R x, which is (I - R) x = b."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ..basics.accurate import Floats, inverse_of_I_minus, over_one_denominator
from ..basics.progress import with_progress
from .transitions import Row, State, Transitions

MOST_EXACT_STATES = 300
MOST_EXACT_DIGITS = 4_000  # Python will not print a whole number much longer than this


def solve(chain: Transitions, b: Mapping[State, Any], *, exact: bool) -> dict[State, Any]:
    """Solve (I - R) x = b, where R is the part of T for the states that `b` names.

    >>> solve(sl.MarkovChain([["5/6", "1/6"], [0, 1]]), {0: 1}, exact=True)
    {0: Fraction(6, 1)}
    """
    if exact:
        return solve_exactly(exact_rows(chain, list(b)), b)
    x = float_fundamental(chain, list(b)) @ np.array(list(b.values()), dtype=float)
    return dict(zip(b, x.tolist() if x.ndim == 1 else x, strict=True))


def float_fundamental(chain: Transitions, states: Sequence[State]) -> Floats:
    """N = (I - R)⁻¹ over some states, in floats."""
    inside = chain.positions(states)
    rows = chain.floats[inside]
    return inverse_of_I_minus(rows[:, inside], np.delete(rows, inside, axis=1).sum(axis=1))


def exact_rows(chain: Transitions, states: Sequence[State]) -> dict[State, Row]:
    """Some rows of T in fractions, unless calculating with them would take too long."""
    rows, digits = {}, 0.0
    for state in with_progress(states, "Wrote {} rows"):
        rows[state] = chain.row(state)
        digits += math.log10(over_one_denominator(list(rows[state].values()))[1])
        if len(states) > MOST_EXACT_STATES or digits > MOST_EXACT_DIGITS:
            raise ValueError(
                f"Exact fractions stop at {MOST_EXACT_STATES} {chain.noun}s and "
                f"{MOST_EXACT_DIGITS:,} digits, and these {len(states):,} {chain.noun}s need more. "
                f"Use floats (exact=False), fewer {chain.noun}s or simpler chances."
            )
    return rows


def solve_exactly(rows: Mapping[State, Row], b: Mapping[State, Any]) -> dict[State, Any]:
    """Eliminate, and then substitute back. A state that has no row counts as zero."""
    R, x = {s: {t: p for t, p in row.items() if t in rows} for s, row in rows.items()}, dict(b)
    for state in with_progress(list(eliminate(R, x))[::-1], "Found {} unknowns"):
        x[state] = x[state] + sum(weight * x[t] for t, weight in R[state].items())
    return x


def eliminate(R: dict[State, Row], b: dict[State, Any]) -> Iterator[State]:
    """Remove the unknowns one by one, from the last to the first, as one would on paper.

    Equation s reads x[s] = b[s] + sum(R[s][t] * x[t]). Both dicts are changed in place. A state is
    yielded once it is written in terms of the earlier states and substituted into them.
    """
    earlier = list(R)
    for state in with_progress(earlier[::-1], "Eliminated {} unknowns"):
        earlier.pop()
        scale = 1 / (1 - R[state].pop(state, Fraction(0)))
        R[state] = {other: scale * weight for other, weight in R[state].items()}
        b[state] = scale * b[state]
        for s in earlier:
            if share := R[s].pop(state, 0):
                b[s] = b[s] + share * b[state]
                for other, weight in R[state].items():
                    R[s][other] = R[s].get(other, 0) + share * weight
        yield state
