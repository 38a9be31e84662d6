"""The long run: the share of its time that a chain spends in each state."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

import numpy as np

from ..numbers import Number
from .linear import exact_rows, float_fundamental, solve_exactly, transposed
from .transitions import State, Transitions


def shares(chain: Transitions, closed: Sequence[State], *, exact: bool) -> dict[State, Number]:
    """The π with π = π T, on one closed class.

    Cut the run into trips, each from one visit to `home` to the next. A state's share of the time
    is in proportion to its expected visits on a trip, v = T[home] N. No power of T has to settle
    down, so this serves periodic chains too.
    """
    home = closed[0] if exact else _busiest(chain, closed)
    away = [state for state in closed if state != home]
    if exact:  # v = T[home] + v R is the usual system, with rows and columns swapped
        rows = exact_rows(chain, closed)
        from_home = rows.pop(home)
        visits = solve_exactly(transposed(rows), {b: from_home.get(b, 0) for b in away})
    else:
        leaving = chain.floats[chain.position[home], chain.positions(away)]
        visits = dict(zip(away, (leaving @ float_fundamental(chain, away)).tolist(), strict=True))
    visits[home] = Fraction(1) if exact else 1.0
    trip = sum(visits.values())
    return {state: count / trip for state, count in visits.items()}


def _busiest(chain: Transitions, closed: Sequence[State]) -> State:
    """A rough guess. Trips from a rarely visited state would be too long for floats."""
    inside = chain.positions(closed)
    system = chain.floats[np.ix_(inside, inside)]
    system -= 1 + np.identity(len(inside), dtype=np.int8)  # π (T - I - 1) = -1, as π adds up to 1
    with suppress(np.linalg.LinAlgError):
        rough = np.linalg.solve(system.T, -np.ones(len(inside)))
        return closed[int(rough.argmax())]
    return closed[0]
