"""Turning what the reader wrote (a dict, a matrix or a rule) into a chain's transitions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..display import quoted, short_repr
from ..graph import search
from ..numbers import (
    Floats,
    Number,
    epsilon_of,
    parse_row,
    simplest_fraction,
    undo_rounding,
)
from ..refusal import Refusal
from .parse_states import (
    MOST_STATES,
    as_state,
    parse_states,
    require_a_new_state,
    require_a_sound_state,
)
from .parse_table import labelled_entries
from .questions import label_the_start, parse_start, require_no_doubt, spelling_hint
from .totals import require_no_totals, require_sums_of_one
from .transitions import State, Transitions, as_weights

ROWS_AT_ONCE = 8  # A few rows of a large array fit in the processor's cache, which is quicker.


class _Row(NamedTuple):
    """One row without rounding errors, the states whose entry is in doubt, and its precision."""

    chances: dict[State, Number]
    doubtful: list[State]
    epsilon: float


def parse_transitions(
    given: Any, states: Any, start: Any, exact: bool, normalize: bool
) -> Transitions:
    """Check a chain's probabilities, and put them in the order of `states` if there is one."""
    if isinstance(given, Transitions):  # These come from a game, so they need no checking.
        return given
    names = None if states is None else parse_states(states)
    if callable(given):
        rows = _explored(given, label_the_start(start, names))
        if names is not None and rows.keys() < set(names):
            raise Refusal(
                f"The rule never reaches {quoted(s for s in names if s not in rows)} from the "
                "start. Remove what it cannot reach from states=, or leave out states=. To keep "
                "those states, give a dict of rows, such as {s: rule(s) for s in states}."
            )
        found = replace(_from_rows(rows, names, normalize), has_given_order=names is not None)
    elif isinstance(given, Mapping):
        rows = {state: _row(state, given[state]) for state in parse_states(given)}
        found = _from_rows(rows, names, normalize, last=list(rows)[-1:])
    else:
        found = _from_matrix(given, names, normalize)
    if start is not None:
        found = replace(found, start=parse_start(found, start, may_be_random=True))
    require_no_doubt(found, exact=exact, stop=())
    return found


def _explored(rule: Callable[[State], Any], start: Any) -> dict[State, _Row]:
    """Apply the rule to the start, then to each state that turns up."""
    if start is None:
        raise Refusal("A rule needs a state to set out from. Add start=0, say.")
    rows: dict[State, _Row] = {}
    found: set[State] = set()
    seen: dict[State, State] = {}

    def following(state: State) -> Iterable[State]:
        require_a_sound_state(state)
        require_a_new_state(state, seen)
        rows[state] = _row(state, rule(state))
        found.update([state], rows[state].chances)
        if len(found) > MOST_STATES:
            raise Refusal(
                f"This rule goes on finding new states, such as {short_repr(state)}, and a chain "
                f"may have {MOST_STATES:,}. Make it return {{}} where the process stops, and keep "
                "in the state only what the future depends on."
            )
        return rows[state].chances

    search(parse_states(dict(start.items()) if hasattr(start, "items") else [start]), following)
    return rows


def _row(state: State, row: Any) -> _Row:
    """Read one row, given as a dict or as pairs. If a state is repeated, its entries add up."""
    is_a_collection = isinstance(row, Iterable) and not isinstance(row, str)
    pairs = list(row.items() if hasattr(row, "items") else row) if is_a_collection else [row]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise Refusal(
            f"The row of {short_repr(state)} must be a dict from next state to probability, not "
            f"{short_repr(row)}. A list of (state, probability) pairs also works. The row of an "
            "absorbing state is {}."
        )
    targets = [as_state(target) for target, _ in pairs] or [state]
    values = [value for _, value in pairs] or [1]
    meant, in_doubt = parse_row(values, lambda i: _not_a_chance(values[i], state, targets[i]))
    chances: dict[State, Number] = {}
    for target, chance in zip(targets, meant, strict=True):
        if target in chances:
            chances[target] = simplest_fraction(chances[target]) + simplest_fraction(chance)
        elif chance:
            chances[target] = chance
    return _Row(chances, [targets[i] for i in in_doubt], epsilon_of(values))


def _not_a_chance(value: Any, source: State, target: State) -> Refusal:
    entry = f"The probability from {short_repr(source)} to {short_repr(target)}"
    if str(value).strip() in ("", "nan", "None", "<NA>"):
        return Refusal(
            f"{entry} is blank ({short_repr(value)}). Write 0 for a step that cannot happen. "
            "For a DataFrame, use .fillna(0)."
        )
    return Refusal(f'{entry} must be a number from 0 to 1, such as "1/4", not {short_repr(value)}.')


def _from_rows(
    rows: dict[State, _Row], names: list[State] | None, normalize: bool, last: Sequence[State] = ()
) -> Transitions:
    """Check some rows. If they were written as a table, `last` holds the state of its last row."""
    for state, row in rows.items():
        if unknown := list(row.chances.keys() - rows.keys()):
            raise Refusal(
                f"The row of {short_repr(state)} leads to {short_repr(unknown[0])}, which has no "
                f"row. {spelling_hint(unknown[0], list(rows))} If it is absorbing, give it {{}}."
            )
    if names is not None and set(names) != rows.keys():
        odd = quoted([s for s in [*names, *rows] if (s in names) != (s in rows)])
        raise Refusal(f"states= must list the chain's own states, but they differ in {odd}.")
    states = tuple(names or rows)
    weights, fractions = as_weights({state: rows[state].chances for state in states})
    if normalize and last:
        require_no_totals(weights, states.index(last[0]), last[0])
    require_sums_of_one(states, weights, max(row.epsilon for row in rows.values()), normalize)
    doubtful = {state: row.doubtful for state, row in rows.items() if row.doubtful}
    return replace(Transitions.of_weights(states, weights, fractions), doubtful=doubtful)


def _from_matrix(matrix: Any, names: list[State] | None, normalize: bool) -> Transitions:
    entries, states, last = labelled_entries(matrix, names)
    if entries.dtype.kind not in "fiu":
        pairs = (zip(states, row, strict=True) for row in entries)
        by_state = dict(zip(states, map(_row, states, pairs), strict=True))
        return _from_rows(by_state, None, normalize, last=[states[last]])

    epsilon = epsilon_of([entries[0, 0]])
    weights, in_doubt = np.array(entries, dtype=float), np.zeros(entries.shape, dtype=bool)
    _require_all(abs(weights) < 1e300, weights, states)
    for first in range(0, len(states), ROWS_AT_ONCE):
        rows = slice(first, first + ROWS_AT_ONCE)
        used = np.flatnonzero(weights[rows].any(axis=0))
        if len(used):
            weights[rows, used], in_doubt[rows, used] = undo_rounding(weights[rows, used], epsilon)
    _require_all(weights >= 0, weights, states)
    if normalize:
        require_no_totals(weights, last, states[last])
    require_sums_of_one(states, weights, epsilon, normalize)
    doubtful: dict[State, list[State]] = {}
    for i, j in np.argwhere(in_doubt):
        doubtful.setdefault(states[i], []).append(states[j])
    return replace(Transitions.of_weights(tuple(states), weights, {}), doubtful=doubtful)


def _require_all(is_fit: NDArray[np.bool_], weights: Floats, states: Sequence[State]) -> None:
    if not is_fit.all():
        i, j = divmod(int(is_fit.argmin()), len(states))
        raise _not_a_chance(weights[i, j], states[i], states[j])
