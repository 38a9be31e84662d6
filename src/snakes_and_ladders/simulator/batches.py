"""Playing in batches, on every core, in memory that does not grow with the run."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import numpy as np

from ..basics.progress import Progress
from .run import Tally

MOST_THREADS = 4  # beyond this they mostly wait for Python's global lock

#: Plays so many games with these random numbers, unless the event tells it to stop.
Player = Callable[[int, np.random.Generator, Event], Tally]


def in_batches(player: Player, games: int, batch: int, seeds: np.random.SeedSequence) -> Tally:
    """Each batch has its own stream of random numbers, so the number of cores changes nothing."""
    threads = min(os.cpu_count() or 1, MOST_THREADS)
    waiting: deque[Future[Tally]] = deque()
    stop, total, dealt = Event(), None, 0
    with ThreadPoolExecutor(threads) as pool, Progress("Played {} games", games) as progress:
        try:
            while dealt < games or waiting:
                while dealt < games and len(waiting) < 2 * threads:
                    rng = np.random.Generator(np.random.SFC64(*seeds.spawn(1)))
                    waiting.append(pool.submit(player, min(batch, games - dealt), rng, stop))
                    dealt += batch
                with suppress(TimeoutError):
                    tally = waiting[0].result(timeout=0.2)  # waking up lets an interrupt through
                    waiting.popleft()
                    if total is not None:
                        tally.add_counts(total.table)
                    total = tally
                progress.show(int(total.table.sum()) if total else 0)
        finally:
            stop.set()
    assert total is not None
    return total
