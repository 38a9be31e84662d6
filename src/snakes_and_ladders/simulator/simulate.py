"""Playing many games: in batches, on every core, in memory that does not grow with the run."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Event

import numpy as np

from ..rules.game import Game, legal_game, seats
from ..rules.inputs import whole
from .fast import Table
from .limits import require_playable
from .run import Run
from .watched import play_watched, require_room

BATCH = 200_000
MOST_THREADS = 4  # beyond this they mostly wait for Python's global lock
QUIET_SECONDS = 3.0  # a run that takes longer shows its progress

Player = Callable[[int, np.random.Generator, Event], Run]


def simulate(
    game: Game,
    *,
    games: int = 10_000,
    players: int | None = None,
    start: int | None = None,
    starts: Sequence[int] | None = None,
    visit: int | None = None,
    keep_moves: bool = False,
    seed: int | None = None,
) -> Run:
    """Play `games` games, each to its end. The same arguments and `seed` give the same run.

    There is one player unless `players` or `starts` (in seat order) says otherwise. With `visit`,
    the run counts the games in which a lone piece rests on that square.

    >>> run = simulate(sl.Game(sl.boards.HOMEWORK, die=4), games=10_000, seed=1)
    >>> abs(run.mean - 69 / 8) < 3 * run.standard_error
    True
    """
    pieces = seats(legal_game(game), players, starts, default=1)
    if start is not None:
        if starts is not None:
            raise ValueError("Give start (for everyone) or starts (seat by seat), but not both.")
        pieces = (game.starting(start),) * len(pieces)
    if visit is not None:
        visit = game.board.square(visit, "The square to visit")
        if len(pieces) > 1:
            raise ValueError(
                f"visit= follows one piece, and this run has {len(pieces)}. "
                "Use one player, or keep_moves=True and look at the moves."
            )
    games = whole(games, "The number of games", 1)
    seeds = np.random.SeedSequence(None if seed is None else whole(seed, "The seed", 0))
    turns = require_playable(game, pieces, games)

    if keep_moves:
        require_room(max(turns, games), games)
    if keep_moves or visit is not None or game.board.last in pieces:
        player: Player = partial(play_watched, game, pieces, visit, keep_moves)
    else:
        player = Table(game, pieces, games).play
    return _in_batches(player, games, games if keep_moves else BATCH, seeds)


def _in_batches(player: Player, games: int, batch: int, seeds: np.random.SeedSequence) -> Run:
    """Each batch has its own stream of random numbers, so the number of cores changes nothing."""
    threads = min(os.cpu_count() or 1, MOST_THREADS)
    waiting: deque[Future[Run]] = deque()
    stop, progress, total, dealt = Event(), _Progress(games), None, 0
    with ThreadPoolExecutor(threads) as pool:
        try:
            while dealt < games or waiting:
                while dealt < games and len(waiting) < 2 * threads:
                    rng = np.random.Generator(np.random.SFC64(*seeds.spawn(1)))
                    waiting.append(pool.submit(player, min(batch, games - dealt), rng, stop))
                    dealt += batch
                try:
                    run = waiting[0].result(timeout=0.2)  # waking up lets an interrupt through
                    total = run if total is None else _joined(total, run)
                    waiting.popleft()
                except TimeoutError:
                    pass
                progress.show(total)
        finally:
            stop.set()
            progress.close(total)
    assert total is not None
    return total


def _joined(one: Run, other: Run) -> Run:
    counts = np.zeros(max(one.longest, other.longest) + 1, dtype=np.int64)
    for run in one, other:
        counts[: len(run.counts)] += run.counts
    visits = None if one._visits is None else one._visits + (other._visits or 0)
    return Run(one.game, one.starts, counts, one.wins + other.wins, visits)


class _Progress:
    """One line that rewrites itself, and only appears when a run is slow."""

    def __init__(self, games: int) -> None:
        self.games, self.due, self.shown = games, time.monotonic() + QUIET_SECONDS, False

    def show(self, run: Run | None) -> None:
        if time.monotonic() >= self.due:
            self.due, self.shown = time.monotonic() + 0.5, True
            self._write(run, end="")

    def close(self, run: Run | None) -> None:
        if self.shown:
            self._write(run, end="\n")

    def _write(self, run: Run | None, end: str) -> None:
        played = run.games if run else 0
        line = f"\rPlayed {played:,} of {self.games:,} games ({played / self.games:.0%})"
        print(line, end=end, file=sys.stderr, flush=True)
