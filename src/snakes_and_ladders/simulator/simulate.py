"""Playing many games: in batches, on every core, in memory that does not grow with the run."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import Any

import numpy as np

from ..basics.inputs import whole
from ..basics.progress import Progress
from ..markov.chain import MarkovChain
from ..rules.game import Game, legal_game
from ..rules.seats import seats
from .fast import RollTable
from .limits import require_playable
from .plan import planned
from .run import Run
from .watched import play_watched, require_room, turn_of

BATCH = 200_000
MOST_THREADS = 4  # beyond this they mostly wait for Python's global lock

Player = Callable[[int, np.random.Generator, Event], Run]


def simulate(
    game: Game | MarkovChain,
    *,
    games: int = 10_000,
    players: int | None = None,
    start: Any = None,
    starts: Sequence[Any] | None = None,
    until: Any = None,
    visit: Any = None,
    avoid: Any = None,
    keep_moves: bool = False,
    seed: int | None = None,
) -> Run:
    """Play `games` games, each to its end. The same arguments and `seed` give the same run.

    There is one player unless `players` or `starts` (in seat order) says otherwise. With `visit`,
    the run counts the games in which a lone piece is there before `avoid` and before the end.

    >>> run = simulate(sl.Game(sl.boards.HOMEWORK, die=4), games=10_000, seed=1)
    >>> abs(run.mean - 69 / 8) < 3 * run.standard_error
    True
    """
    game = getattr(game, "game", game) if isinstance(game, MarkovChain) else legal_game(game)
    if start is not None and starts is not None:
        raise ValueError("Give start (for everyone) or starts (seat by seat), but not both.")
    pieces = seats(
        lambda own: game.starting(start if own is None else own), players, starts, default=1
    )
    plan = planned(game, pieces, until, visit, avoid)
    games = whole(games, "The number of games", 1)
    seeds = np.random.SeedSequence(None if seed is None else whole(seed, "The seed", 0))
    turns = require_playable(game, pieces, plan.ends, games)

    if keep_moves:
        if not isinstance(game, Game):
            raise ValueError("keep_moves=True keeps rolls and squares, so it needs a Game.")
        require_room(max(turns, games), games)
    watched = keep_moves or visit is not None or until is not None or plan.ends & set(pieces)
    if isinstance(game, Game) and not watched:
        player: Player = RollTable(game, pieces, games).play
    else:
        player = partial(play_watched, plan, turn_of(game), keep_moves)
    return _in_batches(player, games, games if keep_moves else BATCH, seeds)


def _in_batches(player: Player, games: int, batch: int, seeds: np.random.SeedSequence) -> Run:
    """Each batch has its own stream of random numbers, so the number of cores changes nothing."""
    threads = min(os.cpu_count() or 1, MOST_THREADS)
    waiting: deque[Future[Run]] = deque()
    stop, total, dealt = Event(), None, 0
    with ThreadPoolExecutor(threads) as pool, Progress("Played {} games", games) as progress:
        try:
            while dealt < games or waiting:
                while dealt < games and len(waiting) < 2 * threads:
                    rng = np.random.Generator(np.random.SFC64(*seeds.spawn(1)))
                    waiting.append(pool.submit(player, min(batch, games - dealt), rng, stop))
                    dealt += batch
                try:
                    run = waiting[0].result(timeout=0.2)  # waking up lets an interrupt through
                    total = run if total is None else total.joined(run)
                    waiting.popleft()
                except TimeoutError:
                    pass
                progress.show(total.games if total else 0)
        finally:
            stop.set()
    assert total is not None
    return total
