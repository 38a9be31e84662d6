"""The stopwatch that the benchmarks share."""

import time


def best_of(tries, function, *arguments):
    """The least time in seconds over several tries, and the function's last result."""
    times = []
    for _ in range(tries):
        began = time.perf_counter()
        result = function(*arguments)
        times.append(time.perf_counter() - began)
    return min(times), result
