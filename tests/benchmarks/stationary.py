"""A dense chain of 2,000 states against plain NumPy: python tests/benchmarks/stationary.py"""

import resource

import numpy as np
from timing import best_of

import snakes_and_ladders as sl


def ours(P):
    return np.array(list(sl.MarkovChain(P).stationary().values()))


if __name__ == "__main__":
    P = np.random.default_rng(0).random((2000, 2000))
    P /= P.sum(axis=1, keepdims=True)
    ours(P)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB")
    system = (np.identity(len(P)) - P + 1).T.copy()
    plain, theirs = best_of(3, np.linalg.solve, system, np.ones(len(P)))
    seconds, shares = best_of(3, ours, P)
    print(f"numpy.linalg.solve: {plain:.2f} s")
    print(f"MarkovChain(P).stationary(): {seconds:.2f} s, which is {seconds / plain:.1f} times")
    print(f"Largest relative difference: {abs(shares / theirs - 1).max():.0e}")
