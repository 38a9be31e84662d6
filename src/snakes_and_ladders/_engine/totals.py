"""Checking that the rows of a chain add up to 1, and finding the likely cause if they do not."""

import math
from collections.abc import Sequence

import numpy as np

from ..display import short_repr, written_total
from ..numbers import Floats
from ..refusal import Refusal
from .transitions import State

ROW_TOLERANCE = 1e-9
ROUNDED = 0.015  # In a published table, rounding may take a row's total this far from 1.


def require_no_totals(weights: Floats, place: int, label: State) -> None:
    """Refuse a table whose row and column at this place are the totals of the others.

    In a table of two rows, equal counts look like totals, so only larger tables are refused.
    """
    if len(weights) < 3 or not weights[place].any():
        return
    is_total_row = np.allclose(2 * weights[place], weights.sum(axis=0), rtol=1e-6, atol=0)
    is_total_column = np.allclose(2 * weights[:, place], weights.sum(axis=1), rtol=1e-6, atol=0)
    if is_total_row and is_total_column:
        raise Refusal(
            f"The last row and column, {short_repr(label)}, are the totals of the others, so they "
            "do not look like a state. Drop them: use table.iloc[:-1, :-1] for a DataFrame, or "
            "leave margins=True out of crosstab. If they really are a state, divide each row by "
            "its total yourself, and leave out normalize=True."
        )


def require_sums_of_one(
    states: Sequence[State], weights: Floats, epsilon: float, normalize: bool
) -> None:
    rows, columns = weights.sum(axis=1), weights.sum(axis=0)
    tolerance = max(ROW_TOLERANCE, epsilon * (2 + math.sqrt(len(rows))))
    if not (is_off := abs(rows - 1) > tolerance).any():
        return
    first = int(is_off.argmax() if rows.all() else rows.argmin())
    state, total = short_repr(states[first]), rows[first]
    fix = (
        "Check each probability in this row, including the probability of staying in the same "
        "state. If two outcomes lead to one state, add their probabilities. "
        "If the rows are counts or percentages, add normalize=True to sl.MarkovChain(...)."
    )
    if _is_by_columns(rows, columns, ROUNDED if normalize else 0):
        fix = "The columns do add up to 1 or 100, so transpose it: a row is the state you leave."
    elif not total:
        fix = f"If {state} is absorbing, put a 1 in its own column. If not, say where it leads."
    elif normalize:
        return
    elif abs(rows - 1).max() <= ROUNDED:
        fix = (
            "If the table is rounded, add normalize=True to sl.MarkovChain(...), "
            'or give fractions such as "1/3".'
        )
    raise Refusal(f"The row of {state} adds up to {written_total(total)}, not to 1. {fix}")


def _is_by_columns(rows: Floats, columns: Floats, slack: float) -> bool:
    """Say whether the columns add up to 1, or to 100, much more closely than the rows do."""
    errors = [(abs(rows / unit - 1).max(), abs(columns / unit - 1).max()) for unit in (1, 100)]
    return any(down <= ROUNDED and along > max(3 * down, slack) for along, down in errors)
