"""Playing in batches, on every core, in memory that does not grow with the run."""

import math
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import lru_cache
from threading import Event, Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..progress import with_progress
from ..refusal import Refusal
from .messages import require_an_end
from .questions import Question

MOST_THREADS = 4  # More threads than this would mostly wait for Python's global lock.
MOST_TURNS_A_GAME = 100_000  # This limits the expected length from any reachable state.
MOST_TURNS_A_RUN = 100_000_000_000

Integers = NDArray[np.integer[Any]]

#: What a loop gives after each pass: a round, and the games that have just ended. Each game is one
#: number, (its length - that round) × the number of outcomes + its outcome.
Passes = Iterator[tuple[int, Integers]]
#: A loop is given a number of games and a source of random numbers, and it plays those games.
Loop = Callable[[int, np.random.Generator], Passes]


def in_batches(loop: Loop, games: int, batch: int, seed: int | None, outcomes: int) -> Integers:
    """Play all the games. In the result, `table[n, outcome]` counts those that ended in round n.

    Each batch has its own random numbers, so it does not matter which thread plays it.
    """
    # Python in a browser has only this thread.
    threads = 1 if sys.platform == "emscripten" else min(os.cpu_count() or 1, MOST_THREADS)
    entropy, unplayed = np.random.SeedSequence(seed).entropy, iter(range(0, games, batch))
    tally, done = np.zeros(64 * outcomes, dtype=np.int64), 0
    counting, stop = Lock(), Event()

    def count(first_round: int, ended: Integers) -> None:
        nonlocal tally, done
        first, counts = first_round * outcomes, np.bincount(ended.astype(np.intp, copy=False))
        with counting:
            while first + len(counts) > len(tally):
                tally = np.append(tally, np.zeros_like(tally))
            tally[first : first + len(counts)] += counts
            done += len(ended)

    def play(after_a_pass: Callable[[], None] = lambda: None) -> None:
        for first in unplayed:  # All the threads take their batches from this one iterator.
            bits = np.random.SFC64(np.random.SeedSequence(entropy, spawn_key=[first // batch]))
            for first_round, ended in loop(min(batch, games - first), np.random.Generator(bits)):
                if stop.is_set():
                    return
                count(first_round, ended)
                after_a_pass()

    def show() -> None:
        # Only the main thread calls this, because an interrupt can leave tqdm's lock held.
        progress.update(done - progress.n)

    with with_progress(None, "Played {} games", games) as progress, ThreadPoolExecutor() as pool:
        try:
            others = [pool.submit(play) for n in range(1, threads) if n * batch < games]
            play(show)
            while wait(others, timeout=0.2).not_done:  # The timeout lets an interrupt through.
                show()
            for other in others:
                other.result()  # This raises any error that happened in that thread.
            show()
        finally:
            stop.set()
    return tally.reshape(-1, outcomes)


def require_playable(seats: Sequence[Question], games: int) -> float:
    """Refuse a run that would never end or take too long, or else bound its expected turns."""
    typical, worst = min(map(_forecast, set(seats)), key=lambda pair: pair[1])
    if worst > MOST_TURNS_A_GAME + 1:  # The 1 allows for rounding in the forecast.
        for seat in seats:
            require_an_end(seat, "it cannot be simulated")
        raise Refusal(
            f"From some places this takes over {MOST_TURNS_A_GAME:,} turns on average, or never "
            "ends, which is too long to simulate. Use the chain's expected_turns() instead."
        )
    if games > (most := MOST_TURNS_A_RUN / (len(seats) * max(typical, 1))):
        raise Refusal(
            f"So many games would take over {MOST_TURNS_A_RUN:,} turns, which is too long. "
            f"Ask for at most {int(most):,} games."
        )
    return games * len(seats) * typical


@lru_cache(maxsize=2)  # A reader's loop may call `play` for one game many times.
def _forecast(seat: Question) -> tuple[float, float]:
    """Guess the turns left from the start and from the worst state. No result depends on this."""
    states, game = seat.unknowns, seat.transitions.game
    if seat.traps or not states:
        return (math.inf, math.inf) if seat.traps else (0, 0)
    try:
        system = np.identity(len(states)) - seat.transitions.part(states, states)
        turns = np.nan_to_num(abs(np.linalg.solve(system, np.ones(len(states)))), nan=math.inf)
    except np.linalg.LinAlgError:  # The game is so slow that floats cannot tell it from endless.
        return math.inf, math.inf
    if game and not game.three_in_a_row:
        # The time taken depends on the number of rolls, and a turn may have many.
        turns /= max(1e-99, float(1 - game.chance_of_again))
    return float(turns[states.index(seat.start)]), float(turns.max())
