"""Playing in batches, on every core, in memory that does not grow with the run."""

import os
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Event
from typing import Any

import numpy as np

from ..display import Progress
from .run import Tally

MOST_THREADS = 4  # beyond this they mostly wait for Python's global lock

#: A player calls this on each pass, with its games still going. It raises if the run is to stop.
Report = Callable[[int], None]
#: Plays so many games with these random numbers.
Player = Callable[[int, np.random.Generator, Report], Tally]


class NoThreads(Executor):
    """Does each job as it is given. Python in a browser cannot start a thread."""

    def submit(self, job: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        done: Future[Any] = Future()
        done.set_result(job(*arguments, **options))
        return done


def in_batches(player: Player, games: int, batch: int, seeds: np.random.SeedSequence) -> Tally:
    """Each batch has its own stream of random numbers, so the number of cores changes nothing."""
    threads = 1 if sys.platform == "emscripten" else min(os.cpu_count() or 1, MOST_THREADS)
    pool = ThreadPoolExecutor(threads) if threads > 1 else NoThreads()
    waiting: deque[Future[Tally]] = deque()
    stop, total, dealt = Event(), None, 0
    going: dict[int, int] = {}  # in each unfinished batch, by its first game

    def report(first: int, count: int) -> None:
        if stop.is_set():
            raise InterruptedError
        going[first] = count
        if threads == 1:  # or else the waiting thread shows it
            progress.show(dealt - sum(going.values()))

    with pool, Progress("Played {} games", games) as progress:
        try:
            while dealt < games or waiting:
                while dealt < games and len(waiting) < 2 * threads:
                    rng = np.random.Generator(np.random.SFC64(*seeds.spawn(1)))
                    first, size = dealt, min(batch, games - dealt)
                    going[first], dealt = size, dealt + size
                    waiting.append(pool.submit(player, size, rng, partial(report, first)))
                with suppress(TimeoutError):
                    tally = waiting[0].result(timeout=0.2)  # waking up lets an interrupt through
                    waiting.popleft()
                    del going[min(going)]
                    if total is not None:
                        tally.add_counts(total.table)
                    total = tally
                progress.show(dealt - sum(going.values()))
        finally:
            stop.set()
    assert total is not None
    return total
