"""A chain's states, and where one turn leads from each of them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np

from ..game import Game
from ..graph import Graph
from ..numbers import Floats, Number, simplest_fraction

State = Any  # A state can be any hashable value.
Row = dict[State, Fraction]


@dataclass(frozen=True, eq=False, repr=False)
class Transitions:
    """The states and probabilities that a chain holds, in whatever form they were given.

    Two of these are equal if they were made from equal games.
    """

    states: tuple[State, ...]
    #: The transition matrix in floats, with its rows and columns in the order of `states`.
    P: Floats
    #: A function that gives one state's row of P in fractions, without its zeros.
    row: Callable[[State], Row]
    #: Which state can follow which, even where the probability is too small for a float.
    graph: Graph
    #: The chain's own start, if it has one. It is a state, or a dict of probabilities.
    start: State = None
    #: The game that the chain was made from, if any, so that messages can speak of squares.
    game: Game | None = None
    #: For some states, the next states whose tiny probability may be only a rounding error.
    doubtful: Mapping[State, list[State]] = field(default_factory=dict)
    #: This is False for a rule, whose states are listed in the order in which they were found.
    has_given_order: bool = True

    @staticmethod
    def of(rows: Mapping[State, Mapping[State, Number]]) -> "Transitions":
        """Make transitions from a weight `rows[a][b]` for each possible turn from a to b."""
        return Transitions.of_weights(tuple(rows), *as_weights(rows))

    @staticmethod
    def of_weights(
        states: tuple[State, ...], weights: Floats, fractions: Mapping[State, Row]
    ) -> "Transitions":
        """Divide each row by its total. `fractions` has the exact values of some of the weights."""
        labels, links = np.fromiter(states, object, len(states)), {}
        for state, row in zip(states, weights, strict=True):
            links[state] = labels[row > 0].tolist()
            links[state] += [b for b, p in fractions.get(state, {}).items() if p and not float(p)]
        totals = weights.sum(axis=1, keepdims=True)
        # A row that already adds up to 1 is not divided, so that an entry of 0.1 stays 0.1.
        is_off = abs(totals - 1) > 1e-14
        P = weights / np.where(is_off, totals, 1) if is_off.any() else weights
        position = {state: i for i, state in enumerate(states)}
        exact_row = partial(_exact_row, position, weights, fractions, links)
        return Transitions(states, P, exact_row, Graph(links))

    @property
    def noun(self) -> str:
        """What a message calls a state."""
        return "square" if self.game else "state"

    @cached_property
    def in_play(self) -> tuple[State, ...]:
        """The states that results and pictures cover. For a game, it is where a piece can rest."""
        return tuple(self.game.fewest_turns()) if self.game else self.states

    @cached_property
    def absorbing(self) -> tuple[State, ...]:
        """The states that lead only to themselves."""
        return tuple(s for s, ahead in self.graph.links.items() if len(ahead) == 1 and s in ahead)

    @cached_property
    def position(self) -> dict[State, int]:
        """Each state's place in the matrix."""
        return {state: i for i, state in enumerate(self.states)}

    def positions(self, states: Iterable[State]) -> list[int]:
        """Say where some states are in the matrix."""
        return [self.position[state] for state in states]

    def in_order(self, states: Iterable[State]) -> list[State]:
        """Sort some states into the order of the matrix."""
        return sorted(states, key=self.position.__getitem__)

    def part(self, rows: Iterable[State], columns: Iterable[State]) -> Floats:
        """Copy some rows and columns of P."""
        down, across = self.positions(rows), self.positions(columns)
        # Two steps are quicker than one, provided that the first copies as little as it can.
        if len(down) <= len(across):
            return self.P[down].take(across, axis=1)
        return self.P[:, across].take(down, axis=0)

    def __eq__(self, other: object) -> bool:
        return self is other or bool(self.game and self.game == getattr(other, "game", None))

    def __hash__(self) -> int:
        return hash(self.game or id(self))


def as_weights(rows: Mapping[State, Mapping[State, Number]]) -> tuple[Floats, dict[State, Row]]:
    """Turn rows into an array of floats, and keep apart the entries that were fractions."""
    position, weights = {s: i for i, s in enumerate(rows)}, np.zeros((len(rows), len(rows)))
    fractions = {}
    for a, row in rows.items():
        weights[position[a], [position[b] for b in row]] = list(row.values())
        fractions[a] = {b: p for b, p in row.items() if isinstance(p, Fraction)}
    return weights, fractions


def _exact_row(
    position: Mapping[State, int],
    weights: Floats,
    fractions: Mapping[State, Row],
    links: Mapping[State, Collection[State]],
    a: State,
) -> Row:
    given, floats = fractions.get(a, {}), weights[position[a]]
    ahead = sorted(links[a], key=position.__getitem__)
    row = {b: given.get(b) or simplest_fraction(floats.item(position[b])) for b in ahead}
    total = sum(row.values())
    return {b: weight / total for b, weight in row.items()}
