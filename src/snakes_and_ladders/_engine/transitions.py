"""A chain's states, and where one step leads from each of them."""

import difflib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ..graph import Graph
from ..inputs import comma_list, short_repr
from ..numbers import EPSILON, Floats, simplest_fraction
from ..numbers import Number as Number

State = Any  # any hashable value
Row = dict[State, Fraction]

OUTSET = object()  # a state that no reader's chain has
MOST_NAMED = 100_000  # states in one argument, repeats included


@dataclass(frozen=True, eq=False)
class Table:
    """A weight for each step, by position. A row's chances are its weights over their total."""

    states: tuple[State, ...]
    weights: Floats
    written: Mapping[State, Row]  # the weights that were given as fractions
    doubtful: Mapping[State, list[State]]  # the steps that may be nothing but rounding
    epsilon: float  # the precision of the floats that were given

    @classmethod
    def of(
        cls,
        rows: Mapping[State, Mapping[State, Number]],
        *,
        doubtful: Mapping[State, list[State]] = {},
        epsilon: float = EPSILON,
    ) -> "Table":
        """The table in which the step from a to b has the weight `rows[a][b]`."""
        position, weights = {s: i for i, s in enumerate(rows)}, np.zeros((len(rows), len(rows)))
        written = {}
        for a, row in rows.items():
            weights[position[a], [position[b] for b in row]] = list(row.values())
            written[a] = {b: p for b, p in row.items() if isinstance(p, Fraction)}
        return cls(tuple(rows), weights, written, doubtful, epsilon)


class Transitions:
    """The chance that a step from one state leads to another, in floats and in fractions."""

    noun = "state"

    def __init__(self, table: Table) -> None:
        self._table = table

    @cached_property
    def states(self) -> tuple[State, ...]:
        """Every state, in the order of the matrix."""
        return self._table.states

    @property
    def in_play(self) -> tuple[State, ...]:
        """The states that results and pictures cover. For a game, it is where a piece can rest."""
        return self.states

    @cached_property
    def position(self) -> dict[State, int]:
        """Each state's place in that order."""
        return {state: i for i, state in enumerate(self.states)}

    def row(self, state: State) -> Row:
        """The chances of the next state, in fractions that add up to exactly 1."""
        weights, written = self._table.weights[self.position[state]], self._table.written.get(state)
        chances = {
            b: (written or {}).get(b) or simplest_fraction(weights.item(self.position[b]))
            for b in self.in_order(self.graph.links[state])
        }
        total = sum(chances.values())
        return {b: chance / total for b, chance in chances.items()}

    @cached_property
    def floats(self) -> Floats:
        """The transition matrix in floats, by position."""
        weights = self._table.weights
        totals = weights.sum(axis=1, keepdims=True)
        is_off = abs(totals - 1) > 1e-14  # a row that is right stays, so that 0.1 is still 0.1
        return weights / np.where(is_off, totals, 1) if is_off.any() else weights

    @cached_property
    def graph(self) -> Graph:
        """Which state can follow which."""
        states, links = np.fromiter(self.states, object, len(self.states)), {}
        for a, weights in zip(self.states, self._table.weights, strict=True):
            possible = weights > 0
            possible[self.positions(self._table.written.get(a, ()))] = True  # even below 1e-324
            links[a] = states[possible].tolist()
        return Graph(links)

    def require_no_doubt(self, *, exact: bool, stop: Collection[State] = ()) -> None:
        """Refuse a chance that may be only rounding, if the answer would depend on it.

        In fractions any answer would. In floats it must open a way that is not there without it,
        for a chain that goes no further than the states in `stop`.
        """
        doubtful = self._table.doubtful
        links = {a: set(self.graph.links[a]).difference(doubtful[a]) for a in doubtful}
        for a in (a for a in doubtful if a not in stop):
            without = () if exact else Graph({**self.graph.links, **links}).search([a], stop)
            if new := [b for b in doubtful[a] if b not in without]:
                chance = self.floats[self.position[a], self.position[new[0]]]
                raise ValueError(
                    f"The chance from {short_repr(a)} to {short_repr(new[0])} is {chance:.3g}, which may be "
                    "just rounding, and the answer depends on whether it is. Write 0 there or, if "
                    "it is a real chance, a Fraction."
                )

    def after_one_step(self, start: State) -> "Transitions":
        """The same chain with one more state, OUTSET, which is left as `start` is, and for good."""
        weights, written = np.pad(self.floats, (0, 1)), {OUTSET: self.row(start)}
        weights[-1] = weights[self.position[start]]
        return Transitions(Table((*self.states, OUTSET), weights, written, {}, EPSILON))

    def positions(self, states: Iterable[State]) -> list[int]:
        """Where some states are in the matrix."""
        return [self.position[state] for state in states]

    def in_order(self, states: Iterable[State]) -> list[State]:
        """Some states, in the order of the matrix."""
        return sorted(states, key=self.position.__getitem__)

    def one(self, value: Any, name: str) -> State:
        """Return the state `value`, or refuse it under the `name` that the caller knows it by."""
        if is_among(value, self.position):
            return self.states[self.position[value]]
        raise ValueError(
            f"{name} must be a state, not {short_repr(value)}. {hint(value, self.states)}"
        )

    def each(self, value: Any, name: str) -> frozenset[State]:
        """The same for an argument that may name several states."""
        return frozenset(self.one(state, name) for state in several(value, self.position, name))


def several(value: Any, states: Collection[State], name: str) -> list[Any]:
    """What an argument names: nothing for None, a state for itself, and a collection's members."""
    if value is None:
        return []
    if is_among(value, states) or isinstance(value, str | Mapping) or not np.iterable(value):
        return [value]
    members = list(islice(value, MOST_NAMED))
    if isinstance(value, tuple) and any(isinstance(state, tuple) for state in states):
        return members if all(is_among(m, states) for m in members) else [value]  # one, mistyped
    is_binary = all(isinstance(m, int | np.integer | np.bool_) and m in (0, 1) for m in members)
    is_a_mask = is_binary and len(members) == len(states)
    if is_a_mask and (len(members) > 2 or not is_among(members[0], states)):
        raise ValueError(
            f"{name} takes the states themselves, and {short_repr(members)} looks like a mask. "
            "List the states where it is true."
        )
    return members


def is_among(value: Any, states: Collection[State]) -> bool:
    """Whether a value is one of some states. Python takes True for 1, and this does not."""
    if isinstance(value, bool | np.bool_):
        return any(state is bool(value) for state in states)
    return hashable(value) and value in states


def hashable(value: Any) -> bool:
    """Whether a value could be a state. A tuple with a list inside could not."""
    try:
        hash(value)
    except TypeError:
        return False
    return True


def hint(mistyped: Any, states: Sequence[State]) -> str:
    """Help towards the state that was meant."""
    spelt = {str(state).lower(): state for state in states}
    if close := difflib.get_close_matches(str(mistyped).lower(), spelt, 1, 0.7):
        return f"Did you mean {short_repr(spelt[close[0]])}?"
    return f"The states are {quoted(states)}."


def quoted(states: Collection[State]) -> str:
    """Some states, as a message lists them."""
    return comma_list([short_repr(state) for state in states])
