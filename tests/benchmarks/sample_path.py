"""A million steps, against a plain loop: python tests/benchmarks/sample_path.py"""

import random
from bisect import bisect

import numpy as np
from timing import best_of

import snakes_and_ladders as sl

STEPS = 1_000_000


def plain(P):
    """Bisect each row's running totals."""
    totals, uniform = P.cumsum(axis=1)[:, :-1].tolist(), random.Random(1).random
    here, path = 0, [0]
    for _ in range(STEPS):
        here = bisect(totals[here], uniform())
        path.append(here)
    return path


if __name__ == "__main__":
    for size in 3, 2000:
        P = np.random.default_rng(0).random((size, size))
        P /= P.sum(axis=1, keepdims=True)
        chain, ours, theirs = sl.MarkovChain(P), [], []
        for _ in range(5):  # in turn, so that a busy spell on the machine slows both
            ours.append(best_of(1, sl.sample_path, chain, STEPS)[0])
            theirs.append(best_of(1, plain, P)[0])
        print(f"{size:,} states: {min(ours):.3f} s, and the plain loop {min(theirs):.3f} s")
