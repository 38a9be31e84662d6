"""Playing in batches, on every core, in memory that does not grow with the run."""

import math
import os
import sys
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..display import with_progress
from .questions import Question

MOST_THREADS = 4  # beyond this they mostly wait for Python's global lock
MOST_TURNS_A_GAME = 100_000  # expected, from the worst state that can be reached
MOST_TURNS_A_RUN = 100_000_000_000

Integers = NDArray[np.integer[Any]]


class Tally:
    """`table[n, outcome]` games have ended in round n with that outcome."""

    def __init__(self, outcomes: int) -> None:
        self.table = np.zeros((64, outcomes), dtype=np.int64)
        self.moves: list[Integers] = []  # the columns of `Moves`, if they are kept

    def add(self, results: Integers, first_round: int = 0) -> None:
        """Count some games, each given as (its round - `first_round`) × outcomes + its outcome."""
        self.add_counts(np.bincount(results.astype(np.intp, copy=False)), first_round)

    def add_counts(self, counts: Integers, first_round: int = 0) -> None:
        """Do the same for games that have been counted already."""
        first = first_round * self.table.shape[1]
        while first + counts.size > self.table.size:
            self.table = np.vstack([self.table, np.zeros_like(self.table)])
        self.table.ravel()[first : first + counts.size] += counts.ravel()


#: A loop calls this on each pass, with its games still going. It raises if the run is to stop.
Report = Callable[[int], None]
#: Plays so many games with these random numbers.
Loop = Callable[[int, np.random.Generator, Report], Tally]


def in_batches(loop: Loop, games: int, batch: int, seed: int | None) -> Tally:
    """Play them all. Each batch has its own random numbers, so the cores change nothing."""
    threads = 1 if sys.platform == "emscripten" else min(os.cpu_count() or 1, MOST_THREADS)
    seeds, stop, total, dealt = np.random.SeedSequence(seed), Event(), None, 0
    waiting: deque[Future[Tally]] = deque()
    going: dict[int, int] = {}  # the games in each unfinished batch, by its first game

    def show() -> None:
        progress.update(dealt - sum(going.values()) - progress.n)

    def report(first: int, count: int) -> None:
        if stop.is_set():
            raise InterruptedError
        going[first] = count
        if threads == 1:  # or else the thread that waits shows it
            show()

    with (
        ThreadPoolExecutor(threads) as pool,
        with_progress(None, "Played {} games", games) as progress,
    ):
        try:
            while dealt < games or waiting:
                while dealt < games and len(waiting) < 2 * threads:
                    rng = np.random.Generator(np.random.SFC64(*seeds.spawn(1)))
                    first, size = dealt, min(batch, games - dealt)
                    going[first], dealt = size, dealt + size
                    job = partial(loop, size, rng, partial(report, first))
                    waiting.append(pool.submit(job) if threads > 1 else _done(job()))
                with suppress(TimeoutError):
                    tally = waiting[0].result(timeout=0.2)  # waking up lets an interrupt through
                    waiting.popleft()
                    del going[min(going)]
                    if total is not None:
                        tally.add_counts(total.table)
                    total = tally
                show()
        finally:
            stop.set()
    assert total is not None
    return total


def _done(tally: Tally) -> Future[Tally]:
    """Pass off a batch that was played in this thread. Python in a browser has no other."""
    future: Future[Tally] = Future()
    future.set_result(tally)
    return future


def require_playable(seats: Sequence[Question], games: int) -> float:
    """Refuse a run that would never end or take too long, or else bound its expected turns."""
    typical, worst = min(map(_forecast, set(seats)), key=lambda pair: pair[1])
    if worst > MOST_TURNS_A_GAME + 1:  # the forecast is not exact
        for seat in seats:
            seat.require_an_end("it cannot be simulated")
        raise ValueError(
            f"From some places this takes over {MOST_TURNS_A_GAME:,} turns on average, or never "
            "ends, which is too long to simulate. A chain's expected_turns() needs no playing."
        )
    if games > (most := MOST_TURNS_A_RUN / (len(seats) * max(typical, 1))):
        raise ValueError(
            f"So many games would take over {MOST_TURNS_A_RUN:,} turns, which is too long. "
            f"Ask for at most {int(most):,} games."
        )
    return games * len(seats) * typical


@lru_cache(maxsize=2)  # for a loop that calls `play` again and again
def _forecast(seat: Question) -> tuple[float, float]:
    """Guess the turns left from the start and from the worst state. No result depends on this."""
    states, game = seat.unknowns, seat.transitions.game
    if seat.traps or not states:
        return (math.inf, math.inf) if seat.traps else (0, 0)
    try:
        system = np.identity(len(states)) - seat.transitions.part(states, states)
        turns = np.nan_to_num(abs(np.linalg.solve(system, np.ones(len(states)))), nan=math.inf)
    except np.linalg.LinAlgError:  # so close to endless that floats cannot tell
        return math.inf, math.inf
    if game and not game.three_in_a_row:
        turns /= max(1e-99, float(1 - game.chance_of_again))  # it is the rolls that take the time
    return float(turns[states.index(seat.start)]), float(turns.max())
