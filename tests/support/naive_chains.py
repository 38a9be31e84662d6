"""Any chain's mathematics a second time, from a dict of rows, and a generator of awkward chains."""

import math
from fractions import Fraction

from hypothesis import strategies as st


def reach(rows, start, stop=()):
    seen, todo = set(), [start]
    while todo:
        if (state := todo.pop()) not in seen:
            seen.add(state)
            todo += [] if state in stop else rows[state]
    return seen


def gauss(equations):
    """Solve a system given as rows of coefficients, each followed by its right-hand side."""
    rows = [[Fraction(entry) for entry in row] for row in equations]
    for i in range(len(rows[0]) - 1 if rows else 0):
        pivot = next(j for j in range(i, len(rows)) if rows[j][i])
        rows[i], rows[pivot] = rows[pivot], rows[i]
        rows[i] = [entry / rows[i][i] for entry in rows[i]]
        for j, row in enumerate(rows):
            if j != i:
                rows[j] = [a - row[i] * b for a, b in zip(row, rows[i], strict=True)]
    return [row[-1] for row in rows]


def total(rows, unknowns, gain):
    system = [[(s == t) - rows[s].get(t, 0) for t in unknowns] + [gain(s)] for s in unknowns]
    return dict(zip(unknowns, gauss(system), strict=True))


def chance(rows, start, goal, avoid=frozenset()):
    unknowns = [s for s in rows if s not in goal | avoid and reach(rows, s, avoid) & goal]
    found = total(rows, unknowns, lambda s: sum(rows[s].get(g, 0) for g in goal))
    return found.get(start, int(start in goal))


def mean(rows, start, goal):
    if chance(rows, start, goal) < 1:
        return math.inf
    return total(rows, list(reach(rows, start, goal) - goal), lambda s: 1).get(start, 0)


def pmf(rows, start, goal, turns):
    where, chances = {start: Fraction(1)}, []
    for _ in range(turns + 1):
        chances.append(sum(where.pop(state, 0) for state in goal))
        where = {t: sum(p * rows[s].get(t, 0) for s, p in where.items()) for t in rows}
    return chances


def classes(rows):
    return {frozenset(t for t in reach(rows, s) if s in reach(rows, t)) for s in rows}


def transient(rows):
    return tuple(s for s in rows if any(s not in reach(rows, t) for t in reach(rows, s)))


def stationary(rows):
    balance = [[rows[s].get(t, 0) - (s == t) for s in rows] + [0] for t in rows]
    return dict(zip(rows, gauss([*balance, [1] * (len(rows) + 1)]), strict=False))


NAMES = [0, 1, 2, -7, "", "rain", "1", "$x^$", "a_b}", (0, 1), (1, "six"), (), frozenset([2]), 2.5]


@st.composite
def chains(draw):
    """Rows with few arrows, so that periodic, reducible and trapping chains are all common."""
    states = draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=7, unique=True))
    rows = {}
    for i, state in enumerate(states):
        onward = st.just({states[(i + 1) % len(states)]: 1})
        anywhere = st.dictionaries(
            st.sampled_from(states), st.integers(1, 5), min_size=1, max_size=3
        )
        weights = draw(onward | anywhere)
        rows[state] = {t: Fraction(w, sum(weights.values())) for t, w in weights.items()}
    return rows


@st.composite
def questions(draw):
    """A chain, a start, some states to reach, and some others to avoid."""
    rows = draw(chains())
    states = st.sampled_from(list(rows))
    goal = draw(st.sets(states, min_size=1, max_size=2))
    return rows, draw(states), goal, draw(st.sets(states, max_size=2)) - goal


def after(rows, start, turns):
    """The chance of each state after some turns, from a starting distribution."""
    where = {state: start.get(state, 0) for state in rows}
    for _ in range(turns):
        where = {t: sum(p * rows[s].get(t, 0) for s, p in where.items() if p) for t in rows}
    return where
