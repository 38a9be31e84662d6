"""Turning what the reader wrote (a dict, a matrix or a rule) into rows that add up to 1."""

import math
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from ..basics.inputs import fraction, shown
from .matrix import Matrix
from .transitions import Number, State, hashable, hint, quoted

MOST_STATES = 2_000
MOST_STATE_BYTES = 100_000  # a state that doubles in size would fill the memory long before
ROW_TOLERANCE = 1e-9

Rows = dict[State, dict[State, Number]]


def rows_of(given: Any, states: Any, start: Any) -> Rows:
    """The rows of a chain, checked, in the order of `states` if there is one."""
    labels = None if states is None else _labels(states)
    if callable(given):
        rows = _explored(given, start)
    elif isinstance(given, Mapping):
        rows = {state: _row(state, given[state]) for state in _labels(given)}
    else:
        rows = _from_matrix(given, labels)
    for state, row in rows.items():
        if unknown := list(row.keys() - rows.keys()):
            raise ValueError(
                f"The row of {shown(state)} leads to {shown(unknown[0])}, which has no row. "
                f"{hint(unknown[0], list(rows))} To make it absorbing, give it the row {{}}."
            )
    _require_sums_of_one(rows)
    if labels is not None and set(labels) != rows.keys():
        odd = quoted([s for s in [*labels, *rows] if (s in labels) != (s in rows)])
        raise ValueError(f"states= must list the chain's own states, but they differ in {odd}.")
    return {state: rows[state] for state in labels or rows}


def _labels(states: Any) -> list[State]:
    if not isinstance(states, Iterable) or isinstance(states, set | frozenset):
        raise ValueError(f"states must be a list, in the order of the rows, not {shown(states)}.")
    labels = [_state(state) for state in states]
    if not 1 <= len(labels) <= MOST_STATES:
        raise ValueError(f"A chain has from 1 to {MOST_STATES:,} states, not {len(labels):,}.")
    if len(set(labels)) < len(labels):
        twice = next(state for state in labels if labels.count(state) > 1)
        raise ValueError(f"The state {shown(twice)} comes twice. Give each state its own name.")
    return labels


def _state(value: Any) -> State:
    if not hashable(value):
        raise ValueError(f"{shown(value)} cannot be a state. Use a tuple, a string or a number.")
    return value.item() if isinstance(value, np.generic) else value


def _explored(rule: Callable[[State], Any], start: Any) -> Rows:
    """Apply the rule to the start, then to each state that turns up."""
    if start is None:
        raise ValueError("A rule needs a state to set out from. Add start=0, say.")
    rows: Rows = {_state(start): {}}
    found = list(rows)
    for state in found:  # which grows as the loop goes
        rows[state] = _row(state, rule(state))
        for other in rows[state]:
            if other not in rows:
                found.append(_state(other))
                rows[found[-1]] = {}
        if len(found) > MOST_STATES or sys.getsizeof(found[-1]) > MOST_STATE_BYTES:
            raise ValueError(
                f"This rule goes on finding new states, such as {shown(found[-1])}, and a chain "
                f"may have {MOST_STATES:,}. Make it return {{}} where the process stops, and keep "
                "in the state only what the future depends on."
            )
    return rows


def _from_matrix(matrix: Any, labels: list[State] | None) -> Rows:
    if isinstance(matrix, Matrix):
        sources, targets = labels or list(matrix.states), labels or list(matrix.columns)
    elif hasattr(matrix, "columns"):  # a pandas DataFrame
        sources, targets = _labels(matrix.index), _labels(matrix.columns)
        if labels and set(labels) != set(sources):
            sources = targets = labels
        if set(sources) != set(targets):
            raise ValueError(
                f"The rows are labelled {quoted(sources)}, and the columns {quoted(targets)}. "
                "Give both the same states, with index= and columns=."
            )
    else:
        sources = targets = labels or []
    entries = np.asarray(matrix) if hasattr(matrix, "__array__") else np.array(matrix, dtype=object)
    if isinstance(matrix, list | tuple):
        for i, row in enumerate(matrix, 1):
            if isinstance(row, list | tuple) and len(row) != len(matrix):
                raise ValueError(
                    f"Row {i} of the matrix, {shown(row)}, has {len(row)} entries. "
                    f"It needs one for each of the {len(matrix)} rows."
                )
    if entries.ndim != 2 or len(entries) != entries.shape[1]:
        raise ValueError(
            "A chain is a dict of rows, a square matrix or a rule, and a game's is Chain(game). "
            f"{shown(matrix)} is none of them."
        )
    if not sources:
        sources = targets = _labels(range(len(entries)))
    if len(sources) != len(entries):
        raise ValueError(
            f"The matrix has {len(entries)} rows, but {len(sources)} states are named."
        )
    return {
        state: _row(state, dict(zip(targets, row, strict=True)))
        for state, row in zip(sources, entries, strict=True)
    }


def _row(state: State, row: Any) -> dict[State, Number]:
    if not isinstance(row, Mapping):
        raise ValueError(
            f"The row of {shown(state)} must be a dict from next state to chance, not "
            f"{shown(row)}. For an absorbing state it is {{}}."
        )
    chances = {other: _chance(value, state, other) for other, value in row.items()}
    return {other: p for other, p in chances.items() if p} if row else {state: Fraction(1)}


def _chance(value: Any, source: State, target: State) -> Number:
    if isinstance(value, float | int) and not isinstance(value, bool) and 0 <= value <= 1:
        return value  # making fractions of a large matrix is slow, so that waits until it is needed
    written = r"\s*(\d+\s*/\s*[1-9]\d*|\d*\.?\d+)\s*"
    if isinstance(value, str | Decimal) and re.fullmatch(written, str(value)):
        value = Fraction(str(value).replace(" ", ""))
    with suppress(ValueError):
        if (chance := fraction(value, "A chance")) <= 1 + ROW_TOLERANCE:
            return chance
    raise ValueError(
        f"The chance from {shown(source)} to {shown(target)} must be a number from 0 to 1, "
        f'such as 0.25 or "1/4", not {shown(value)}.'
    )


def _require_sums_of_one(rows: Rows) -> None:
    for state, row in rows.items():
        if abs((total := math.fsum(row.values())) - 1) <= ROW_TOLERANCE:
            continue
        columns = (sum(float(each.get(other, 0)) for each in rows.values()) for other in rows)
        fix = "Give every outcome, staying put too, and add up any that lead to the same state."
        if all(abs(column - 1) <= ROW_TOLERANCE for column in columns):
            fix = "The columns do add up to 1, so transpose it: a row is the state that you leave."
        elif abs(total - 1) <= 0.011:
            fix = 'If you rounded, give fractions instead, such as "1/3".'
        raise ValueError(f"The row of {shown(state)} adds up to {total:.10g}, not to 1. {fix}")
