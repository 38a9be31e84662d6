"""A chain's states, and where one step leads from each of them."""

import difflib
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from ..basics.accurate import Floats
from ..basics.graph import Graph
from ..basics.inputs import fraction, listed, shown

State = Any  # any hashable value
Number = float | Fraction
Row = dict[State, Fraction]


class Transitions:
    """`rows[a][b]` is the chance that a step from a leads to b. Chances of zero are left out."""

    noun = "state"

    def __init__(self, rows: Mapping[State, Mapping[State, Number]]) -> None:
        self._rows = rows

    @cached_property
    def states(self) -> tuple[State, ...]:
        """Every state, in the order of the matrix."""
        return tuple(self._rows)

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
        chances = {b: fraction(p, "A chance") for b, p in self._rows[state].items()}
        total = sum(chances.values())
        return {b: chances[b] / total for b in self.in_order(chances)}

    @cached_property
    def floats(self) -> Floats:
        """The transition matrix in floats, by position."""
        T = np.zeros((len(self.states), len(self.states)))
        for i, row in enumerate(self._rows.values()):
            T[i, self.positions(row)] = list(row.values())
        totals = T.sum(axis=1, keepdims=True)
        return T / np.where(abs(totals - 1) > 1e-15, totals, 1)  # so that 0.1 stays 0.1

    @cached_property
    def graph(self) -> Graph:
        """Which state can follow which."""
        return Graph(self._rows)

    def positions(self, states: Iterable[State]) -> list[int]:
        """Where some states are in the matrix."""
        return [self.position[state] for state in states]

    def in_order(self, states: Iterable[State]) -> list[State]:
        """Some states, in the order of the matrix."""
        return sorted(states, key=self.position.__getitem__)

    def one(self, value: Any, name: str) -> State:
        """Return the state `value`, or refuse it under the `name` that the caller knows it by."""
        if hashable(value) and value in self.position:
            return self.states[self.position[value]]
        raise ValueError(f"{name} must be a state, not {shown(value)}. {hint(value, self.states)}")

    def each(self, value: Any, name: str) -> frozenset[State]:
        """The same for an argument that may name several states."""
        is_one = isinstance(value, frozenset | range) and value in self.position
        return frozenset(self.one(state, name) for state in ([value] if is_one else several(value)))


def several(value: Any) -> list[Any]:
    """A set or a list means several states, None means none, and anything else is one."""
    if isinstance(value, Set | list | range | np.ndarray):
        return list(value)
    return [] if value is None else [value]


def hashable(value: Any) -> bool:
    """Whether a value could be a state. A tuple with a list inside could not."""
    try:
        hash(value)
    except TypeError:
        return False
    return True


def hint(mistyped: Any, states: Sequence[State]) -> str:
    """Help towards the state that was meant."""
    parts = mistyped if isinstance(mistyped, tuple) else ()
    if parts and all(hashable(part) and part in states for part in parts):
        return "A tuple is one state. For several, use a set or a list."
    spelt = {str(state).lower(): state for state in states}
    if close := difflib.get_close_matches(str(mistyped).lower(), spelt, 1, 0.7):
        return f"Did you mean {shown(spelt[close[0]])}?"
    return f"The states are {quoted(states)}."


def quoted(states: Collection[State]) -> str:
    """Some states, as a message lists them."""
    return listed([shown(state) for state in states])
