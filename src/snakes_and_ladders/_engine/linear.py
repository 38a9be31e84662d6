"""The one linear system behind every answer: x = b + Qx, which is (I - Q)x = b.

The textbook way to solve it is `numpy.linalg.solve(I - Q, b)`, and the notebooks do that. But that
way subtracts, and where the mean is 10¹² turns, the subtractions cost eleven of a float's sixteen
digits. So its answer is used here only when a check shows it to be accurate. Otherwise floats use
an inverse that never subtracts. Fractions are solved by elimination, as on paper.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..numbers import EPSILON, Floats, Number
from ..progress import with_progress
from ..refusal import Refusal
from .transitions import Row, State, Transitions

MOST_EXACT_STATES = 300
MOST_EXACT_DIGITS = 4_000  # Python will not print a whole number much longer than this.
LARGEST_ANSWER = 1e140  # A variance needs the square of the mean, which must still fit in a float.
#: The numbers of unknowns for which the textbook way is tried first. With fewer, the safe inverse
#: is quick anyway. With more, an attempt that fails would waste too much time.
QUICK_SIZES = range(20, 300)
#: The relative error that is accepted from it. A variance can magnify this 5,000 times, to 1e-9.
QUICK_ERROR = 2e-13


class Equations:
    """The equations x = b + Qx, where Q is the part of P for some states, ready for any b.

    >>> equations = Equations(sl.MarkovChain([["5/6", "1/6"], [0, 1]]).transitions, [0], exact=True)
    >>> equations.solve({0: 1})
    {0: Fraction(6, 1)}
    """

    def __init__(self, transitions: Transitions, states: Sequence[State], *, exact: bool) -> None:
        self.transitions, self.states, self.exact = transitions, states, exact
        self._N: Floats | None = None  # Once N has been needed, it is kept for the next b.

    def solve(self, b: Mapping[State, Any]) -> dict[State, Number]:
        """Find x, given the value of b at each of the states."""
        if self.exact:
            return solve_exactly(exact_rows(self.transitions, self.states), b)
        x = self._in_floats(np.array([b[state] for state in self.states], dtype=float))
        return dict(zip(self.states, x.tolist(), strict=True))

    def _in_floats(self, b: Floats) -> Floats:
        if self._N is None:
            if len(b) in QUICK_SIZES and b.min() > 0:
                Q = self.transitions.part(self.states, self.states)
                if (x := _checked_solution(Q, b)) is not None:
                    return x
            self._N = fundamental(self.transitions, self.states)
        return self._N @ b


def solve(transitions: Transitions, b: Mapping[State, Any], *, exact: bool) -> dict[State, Number]:
    """Solve x = b + Qx once, where Q is the part of P for the states that `b` names."""
    return Equations(transitions, list(b), exact=exact).solve(b)


def solve_for_a_row(
    transitions: Transitions, b: Mapping[State, Any], *, exact: bool
) -> dict[State, Number]:
    """Solve v = b + vQ, which is the same system with Q's rows and columns swapped."""
    if exact:
        return solve_exactly(transposed(exact_rows(transitions, list(b))), b)
    v = np.array(list(b.values()), dtype=float) @ fundamental(transitions, list(b))
    return dict(zip(b, v.tolist(), strict=True))


def busiest_state(transitions: Transitions, closed: Sequence[State]) -> State:
    """Guess the state in which a closed class spends most time.

    The expected length of a trip from a rarely visited state can be too large for a float.
    """
    system = transitions.part(closed, closed)
    # If one state can be reached in a single turn from every state, it is visited often enough.
    if (least := system.min(axis=0)).max() > 1e-50:
        return closed[int(least.argmax())]
    # Otherwise find π roughly. It solves π(P - I - 1) = -1, because πP = π and π adds up to 1.
    system -= 1 + np.identity(len(closed), dtype=np.int8)
    with suppress(np.linalg.LinAlgError):
        return closed[int(np.linalg.solve(system.T, -np.ones(len(closed))).argmax())]
    return closed[0]


# In floats


def _checked_solution(Q: Floats, b: Floats) -> Floats | None:
    """Solve x = b + Qx in the textbook way, for a positive b. Give None if x may be inaccurate.

    The error in x is N times the residual b + Qx - x, and N has no negative entry. So if the
    residual is at most a small multiple of b, the error is at most the same multiple of Nb = x.
    """
    try:
        x = np.asarray(np.linalg.solve(np.identity(len(Q)) - Q, b), dtype=float)
    except np.linalg.LinAlgError:  # Rounding has made I - Q singular.
        return None
    with np.errstate(all="ignore"):
        # The last term allows for the rounding of Q's entries, and of the residual itself.
        residual = abs(b + Q @ x - x) + EPSILON * abs(x)
    return x if (residual <= QUICK_ERROR * b).all() else None


def fundamental(transitions: Transitions, states: Sequence[State]) -> Floats:
    """Find N = (I - Q)⁻¹ over some states."""
    inside, is_outside = transitions.positions(states), np.ones(len(transitions.states))
    is_outside[inside] = 0
    return gth_inverse(transitions.part(states, states), (transitions.P @ is_outside)[inside])


def gth_inverse(Q: Floats, leave: Floats) -> Floats:
    """Find (I - Q)⁻¹, given each state's probability of leaving Q's states in one turn."""
    with np.errstate(all="ignore"):
        N = _invert(Q, leave) if len(Q) else Q
    if not np.all(N < LARGEST_ANSWER):
        raise Refusal(
            f"This can take over {LARGEST_ANSWER:g} turns, which is more than floats can follow. "
            "With a few hundred states or fewer, use exact=True."
        )
    return N


def _invert(Q: Floats, leave: Floats) -> Floats:
    """Split the states into halves a and b. Invert a's part, eliminate a, and invert b's part.

    Only sums, products and quotients of positive numbers occur, so no digits cancel. This is the
    idea of Grassmann, Taksar and Heyman: never compute 1 - p when the other probabilities can be
    added.
    """
    if len(Q) == 1:
        return 1 / leave.reshape(1, 1)
    if len(Q) == 2:  # Using the formula for a 2 × 2 inverse saves most of the recursive calls.
        p, q, (x, y) = Q.item(0, 1), Q.item(1, 0), leave.tolist()
        pair: Floats = np.array([[y + q, p], [q, x + p]]) / (x * (y + q) + p * y)
        return pair
    a, b = slice(len(Q) // 2), slice(len(Q) // 2, None)
    Q_ab, leave_a = Q[a, b], leave[a]
    N_a = _invert(Q[a, a], leave_a + np.add.reduce(Q_ab, axis=1))
    # On small matrices, `dot` is much quicker to call than `@`.
    via_a = Q[b, a].dot(N_a)
    N_b = _invert(Q[b, b] + via_a.dot(Q_ab), leave[b] + via_a.dot(leave_a))
    N_ab = N_a.dot(Q_ab).dot(N_b)
    N = np.empty_like(Q)
    N[a, a], N[a, b], N[b, a], N[b, b] = N_a + N_ab.dot(via_a), N_ab, N_b.dot(via_a), N_b
    return N


# In fractions


def exact_rows(transitions: Transitions, states: Sequence[State]) -> dict[State, Row]:
    """Give some rows of P, unless calculating with them would take too long."""
    rows, digits, noun = {}, 0.0, transitions.noun
    for state in with_progress(states, "Wrote {} rows"):
        rows[state] = transitions.row(state)
        digits += math.log10(math.lcm(*(chance.denominator for chance in rows[state].values())))
        if len(states) > MOST_EXACT_STATES or digits > MOST_EXACT_DIGITS:
            raise Refusal(
                f"Exact fractions stop at {MOST_EXACT_STATES} {noun}s and {MOST_EXACT_DIGITS:,} "
                f"digits, and these {len(states):,} {noun}s need more. "
                f"Use floats (exact=False), fewer {noun}s or simpler probabilities."
            )
    return rows


def solve_exactly(rows: Mapping[State, Row], b: Mapping[State, Any]) -> dict[State, Any]:
    """Eliminate, and then substitute back. A state that has no row counts as zero."""
    Q, x = among_themselves(rows), dict(b)
    for state in with_progress(list(Q)[::-1], "Eliminated {} unknowns"):
        eliminate(state, Q, x)
    for state in with_progress(Q, "Found {} unknowns"):
        x[state] = x[state] + sum(weight * x[t] for t, weight in Q[state].items())
    return x


def eliminate(state: State, Q: dict[State, Row], b: dict[State, Any]) -> None:
    """Write one unknown in terms of the earlier ones, and substitute it into their equations.

    Equation s reads x[s] = b[s] + sum(Q[s][t] * x[t]). Both dicts are changed in place. As on
    paper, the later unknowns must have been eliminated first.
    """
    scale = 1 / (1 - Q[state].pop(state, Fraction(0)))
    Q[state] = {other: scale * weight for other, weight in Q[state].items()}
    b[state] = scale * b[state]
    for s in Q:
        if s == state:
            break
        if share := Q[s].pop(state, 0):
            b[s] = b[s] + share * b[state]
            for other, weight in Q[state].items():
                Q[s][other] = Q[s].get(other, 0) + share * weight


def among_themselves(rows: Mapping[State, Row]) -> dict[State, Row]:
    """Make Q from some rows, by leaving out their steps to any other state."""
    return {s: {t: p for t, p in row.items() if t in rows} for s, row in rows.items()}


def transposed(rows: Mapping[State, Row]) -> dict[State, Row]:
    """Make the same Q with its rows and columns swapped."""
    columns: dict[State, Row] = {state: {} for state in rows}
    for s, row in among_themselves(rows).items():
        for t, chance in row.items():
            columns[t][s] = chance
    return columns


def over_one_denominator(fractions: Any) -> tuple[NDArray[Any], int]:
    """Turn some fractions into whole numbers, which are far quicker, over one denominator.

    >>> over_one_denominator([Fraction(1, 2), Fraction(1, 3)])
    (array([3, 2], dtype=object), 6)
    """
    array = np.asarray(fractions, dtype=object)
    denominator = math.lcm(*{each.denominator for each in array.flat})
    numerators = [each.numerator * (denominator // each.denominator) for each in array.flat]
    return np.array(numerators, dtype=object).reshape(array.shape), denominator
