"""Playing many games: in batches, on every core, in memory that does not grow with the run."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Event
from typing import Any

import numpy as np

from ..basics.inputs import whole
from ..basics.progress import Progress
from ..markov.chain import MarkovChain
from ..markov.transitions import several
from ..rules.game import Game, legal_game, warn_if_nobody_rests
from ..rules.seats import seats
from .chains import ChainPlayer
from .fast import FastPlayer
from .limits import Seat, require_playable
from .machine import Machine, Watch
from .recorded import play_recorded, require_room
from .run import Run, Tally

BATCH = 200_000
MOST_THREADS = 4  # beyond this they mostly wait for Python's global lock

Player = Callable[[int, np.random.Generator, Event], Tally]


def simulate(
    game: Game | MarkovChain | Sequence[Game],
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

    There is one player unless `players`, `starts` or a list of games says otherwise. With `visit`,
    the run counts the games in which a lone piece is there before `avoid` and before the end.

    >>> run = simulate(sl.Game(sl.boards.HOMEWORK, die=4), games=10_000, seed=1)
    >>> abs(run.mean - 69 / 8) < 3 * run.standard_error
    True
    """
    if start is not None and starts is not None:
        raise ValueError("Give start (for everyone) or starts (seat by seat), but not both.")
    taken = [
        _seat(own, start if first is None else first, until)
        for own, first in seats(game, players, starts, default=1)
    ]
    watch = _watch(taken, visit, avoid)
    games = whole(games, "The number of games", 1)
    seeds = np.random.SeedSequence(None if seed is None else whole(seed, "The seed", 0))
    chain, first, _ = taken[0]
    open_ended = (
        isinstance(chain, MarkovChain) and until is None and chain.journey(start=first).traps
    )
    if watch.visit and open_ended:  # so stop as soon as the visit is settled
        hopeful = chain.graph.leading_to(watch.visit, stop=watch.avoid)
        taken = [(chain, first, watch.visit | (chain.graph.links.keys() - hopeful.keys()))]
    turns = require_playable(taken, games)
    if keep_moves:
        require_room(max(turns, games), games)

    tally = _in_batches(
        _player(taken, watch, keep_moves, games), games, games if keep_moves else BATCH, seeds
    )
    counts, outcomes = np.trim_zeros(tally.table.sum(axis=1), "b"), tally.table.sum(axis=0)
    wins, visits = (
        (outcomes.sum(keepdims=True), int(outcomes[1])) if watch.visit else (outcomes, None)
    )
    return Run(game, tuple(first for _, first, _ in taken), counts, wins, visits, tally.moves)


def _seat(game: Any, start: Any, until: Any) -> Seat:
    game = getattr(game, "game", game) if isinstance(game, MarkovChain) else legal_game(game)
    if isinstance(game, MarkovChain):
        return game, game.starting(start), game.ends(until)
    return (
        game,
        game.starting(start),
        _each(game, game.board.last if until is None else until, "until"),
    )


def _each(game: Game | MarkovChain, value: Any, name: str) -> frozenset[Any]:
    if isinstance(game, MarkovChain):
        return game.each(value, name)
    return frozenset(game.board.square(square, name) for square in several(value))


def _watch(taken: list[Seat], visit: Any, avoid: Any) -> Watch:
    game, start, _ = taken[0]
    noun = getattr(game, "noun", "square")
    watch = Watch(
        _each(game, visit, f"The {noun} to visit"), _each(game, avoid, f"The {noun} to avoid")
    )
    if watch.visit & watch.avoid or (watch.avoid and not watch.visit):
        raise ValueError(f"avoid= needs a visit=, and the two must have no {noun} in common.")
    if watch.visit and len(taken) > 1:
        raise ValueError(
            f"visit= follows one piece, and this run has {len(taken)}. "
            "Use one player, or keep_moves=True and look at the moves."
        )
    if isinstance(game, Game):
        warn_if_nobody_rests(game, watch.visit, start)
    return watch


def _player(taken: list[Seat], watch: Watch, keep_moves: bool, games: int) -> Player:
    games_only = [(game, start, ends) for game, start, ends in taken if isinstance(game, Game)]
    if len(games_only) < len(taken):
        chain, _, ends = taken[0]
        if (
            keep_moves
            or not isinstance(chain, MarkovChain)
            or any(g is not chain for g, *_ in taken)
        ):
            raise ValueError(
                "keep_moves=True, or a game for each seat, needs a Game and not a chain."
            )
        return ChainPlayer(chain, [start for _, start, _ in taken], ends, watch)
    machines = {
        game: Machine(game, [s for g, s, _ in games_only if g == game], ends, watch)
        for game, ends in {game: ends for game, _, ends in games_only}.items()
    }
    players = [(machines[game], start) for game, start, _ in games_only]
    if keep_moves or any(start in ends for _, start, ends in taken):
        return partial(play_recorded, players, keep_moves)
    return FastPlayer(players, games)


def _in_batches(player: Player, games: int, batch: int, seeds: np.random.SeedSequence) -> Tally:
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
