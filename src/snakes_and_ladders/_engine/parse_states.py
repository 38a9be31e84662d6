"""Reading the names of a chain's states, and refusing names that would cause trouble later."""

import gc
import math
import sys
from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np

from ..display import short_repr
from ..refusal import Refusal
from .questions import is_hashable
from .transitions import State

MOST_STATES = 2_000
# Without this limit, a state that doubles in size would fill the memory in a few dozen steps.
MOST_STATE_BYTES = 50_000
USE_EXACT_STATES = "Count in whole numbers, such as tenths, or write Fraction(1, 10) for 0.1."


def parse_states(states: Any) -> list[State]:
    """Read some states in order, and check that each is different from the others."""
    if not isinstance(states, Iterable) or isinstance(states, set | frozenset):
        raise Refusal(f"states must be a list, in the order of the rows, not {short_repr(states)}.")
    labels = [as_state(state) for state in islice(states, MOST_STATES + 1)]
    if not 1 <= len(labels) <= MOST_STATES:
        size = "more" if labels else "none"
        raise Refusal(f"A chain has from 1 to {MOST_STATES:,} states, and this one has {size}.")
    seen: dict[State, State] = {}
    for state in labels:
        require_a_new_state(state, seen)
    return labels


def as_state(value: Any) -> State:
    """Read one state. A NumPy number or string is turned into Python's own."""
    if not is_hashable(value):
        raise Refusal(f"{short_repr(value)} cannot be a state. Use a tuple, a string or a number.")
    return value.item() if isinstance(value, np.generic) else value


def require_a_new_state(state: State, seen: dict[State, State]) -> None:
    """Add a state to `seen`. Refuse it if it is there already, or differs only by rounding."""
    if (key := _rounded(state)) in seen:
        if seen[key] == state:
            raise Refusal(f"The state {short_repr(state)} comes twice. Give each its own name.")
        raise Refusal(
            f"The states {short_repr(seen[key])} and {short_repr(state)} differ only by rounding. "
            + USE_EXACT_STATES
        )
    seen[key] = state


def _rounded(state: State) -> State:
    if isinstance(state, tuple | frozenset):
        return (tuple if isinstance(state, tuple) else frozenset)(map(_rounded, state))
    is_inexact = isinstance(state, float) and not state.is_integer()
    return float(f"{state:.13g}") if is_inexact else state


def require_a_sound_state(state: State) -> None:
    """Refuse a state that a rule has made, if it keeps growing or its floats have drifted."""
    size, parts = 0, [state]
    for part in parts:  # The list grows while this loop goes through it.
        # Classes and functions are shared, so they do not count towards the size of a state.
        parts += [inner for inner in gc.get_referents(part) if not callable(inner)]
        if (size := size + sys.getsizeof(part)) > MOST_STATE_BYTES:
            raise Refusal(
                f"This rule goes on finding new states, each larger than the last, such as "
                f"{short_repr(state)}. Keep in the state only what the future depends on."
            )
        if isinstance(part, float):
            short = float(f"{part:.8g}")
            if short != part and math.isclose(short, part, rel_tol=1e-13):
                raise Refusal(
                    f"This rule's states drift: rounding has made {part} where it means "
                    f"{short}, and a test on the state can then go wrong. {USE_EXACT_STATES}"
                )
