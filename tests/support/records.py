"""Records of states from known processes, made without the package."""

from bisect import bisect

import numpy as np

KINDS = "plain", "sticky", "ending"


def true_record(rng, kind, states, steps):
    """Sequences from a Markov chain with random rows. In an "ending" one, state 0 absorbs."""
    P = rng.dirichlet(np.ones(states), states)
    if kind == "sticky":
        P = 0.9 * np.identity(states) + 0.1 * P
    edges, sequences = P.cumsum(axis=1)[:, :-1].tolist(), [[states - 1]]
    for uniform in rng.random(steps).tolist():
        if kind == "ending" and sequences[-1][-1] == 0:
            sequences.append([states - 1])
        sequences[-1].append(bisect(edges[sequences[-1][-1]], uniform))
    return sequences


def two_day_rain(rng, days=200):
    """Rain comes after one sunny day in three, and always lasts exactly two days."""
    record = ["sun"]
    while len(record) < days:
        record += ["rain", "rain", "sun"] if rng.random() < 1 / 3 else ["sun"]
    return record[:days]


def machine(rng, days=3000):
    """Exercise 13.4's machine, whose repairs drag on once they have taken two days."""
    record = ["up", "up"]
    while len(record) < days:
        down = 0.2 if record[-1] == "up" else 0.3 if record[-2] == "up" else 0.7
        record.append("down" if rng.random() < down else "up")
    return record
