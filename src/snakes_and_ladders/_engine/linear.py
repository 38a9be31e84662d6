"""The one linear system behind every answer: x = b + R x, which is (I - R) x = b."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ..display import with_progress
from ..numbers import Floats
from .accurate import gth_inverse, over_one_denominator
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
    is_outside = np.ones(len(chain.states))
    is_outside[inside] = 0
    leave = (chain.floats @ is_outside)[inside]
    return gth_inverse(chain.floats[np.ix_(inside, inside)], leave)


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
    R, x = among_themselves(rows), dict(b)
    for state in with_progress(list(R)[::-1], "Eliminated {} unknowns"):
        eliminate(state, R, x)
    for state in with_progress(list(R), "Found {} unknowns"):
        x[state] = x[state] + sum(weight * x[t] for t, weight in R[state].items())
    return x


def eliminate(state: State, R: dict[State, Row], b: dict[State, Any]) -> None:
    """Write one unknown in terms of the earlier ones, and substitute it into their equations.

    Equation s reads x[s] = b[s] + sum(R[s][t] * x[t]). Both dicts are changed in place. As on
    paper, the later unknowns must have been eliminated first.
    """
    scale = 1 / (1 - R[state].pop(state, Fraction(0)))
    R[state] = {other: scale * weight for other, weight in R[state].items()}
    b[state] = scale * b[state]
    for s in R:
        if s == state:
            break
        if share := R[s].pop(state, 0):
            b[s] = b[s] + share * b[state]
            for other, weight in R[state].items():
                R[s][other] = R[s].get(other, 0) + share * weight


def among_themselves(rows: Mapping[State, Row]) -> dict[State, Row]:
    """R: some rows, without their steps to any other state."""
    return {s: {t: p for t, p in row.items() if t in rows} for s, row in rows.items()}


def transposed(rows: Mapping[State, Row]) -> dict[State, Row]:
    """The same R with its rows and columns swapped."""
    columns: dict[State, Row] = {state: {} for state in rows}
    for s, row in among_themselves(rows).items():
        for t, chance in row.items():
            columns[t][s] = chance
    return columns
