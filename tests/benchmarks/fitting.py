"""The Markov test's error rates, and the time to fit: python tests/benchmarks/fitting.py"""

import sys
from pathlib import Path

import numpy as np
from timing import best_of

import snakes_and_ladders as sl

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import records  # noqa: E402

#: States, steps and the number of records. A large record takes longer to test, so it has fewer.
SIZES = [(2, 30, 400), (2, 10_000, 400), (4, 60, 400), (4, 2_000, 400), (8, 1_000, 200)]
SIZES += [(10, 300, 200), (26, 300, 100), (26, 10_000, 40)]


def rejected(make, states, count):
    tests = (sl.fit(make(), states=states).markov_test() for _ in range(count))
    return sum(test.p_value <= 0.05 for test in tests)


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    print("True chains rejected at the 5% level:", *records.KINDS)
    for size, steps, count in SIZES:
        found = [
            rejected(lambda a=(kind, size, steps): records.true_record(rng, *a), range(size), count)
            for kind in records.KINDS
        ]
        print(f"{size} states, {steps:,} steps, of {count} records:", *found, flush=True)
    print(
        "Two-day rain, of 200:", rejected(lambda: records.two_day_rain(rng), ["sun", "rain"], 200)
    )
    print("The machine, of 200:", rejected(lambda: records.machine(rng), ["up", "down"], 200))
    for size in 3, 26:
        [record] = records.true_record(rng, "plain", size, 999_999)
        letters = [chr(ord("a") + state) for state in record]
        fitting, fitted = best_of(2, lambda data=letters: sl.fit(data, states=sorted(set(data))))
        testing, _ = best_of(2, fitted.markov_test)
        print(f"A million entries, {size} states: {fitting:.1f} s to fit, {testing:.1f} s to test")
