"""Playing many games: what was asked for, and which loop will play it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ._engine.batches import Player, in_batches
from ._engine.limits import Seat, require_playable
from ._engine.loops import ChainPlayer, FastPlayer, Machine, Watch, play_recorded, require_room
from ._engine.run import Run
from ._engine.seats import parse_seats
from ._engine.transitions import several
from .game import Game, require_a_rest, require_game
from .inputs import require_int
from .markov import MarkovChain

BATCH = 200_000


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
        for own, first in parse_seats(game, players, starts, default=1)
    ]
    watch = _watch(taken, visit, avoid)
    games = require_int(games, "The number of games", 1)
    seeds = np.random.SeedSequence(None if seed is None else require_int(seed, "The seed", 0))
    if watch.visit and until is None:
        taken = [_sure_to_stop(taken[0], watch)]
    turns = require_playable(taken, games)
    if keep_moves:
        require_room(max(turns, games), games)

    player = _player(taken, watch, keep_moves, games)
    tally = in_batches(player, games, games if keep_moves else BATCH, seeds)
    counts, wins, visits = (
        np.trim_zeros(tally.table.sum(axis=1), "b"),
        tally.table.sum(axis=0),
        None,
    )
    if watch.visit:  # then the outcomes are not seats, but "missed" and "visited"
        wins, visits = wins.sum(keepdims=True), int(wins[1])
    return Run(game, tuple(first for _, first, _ in taken), counts, wins, visits, tally.moves)


def _seat(game: Any, start: Any, until: Any) -> Seat:
    game = getattr(game, "game", game) if isinstance(game, MarkovChain) else require_game(game)
    if isinstance(game, MarkovChain):
        ends = game.ends(until)
    else:
        ends = _each(game, game.board.last if until is None else until, "until")
    _require_sense(game, game.starting(start), until=ends)
    return game, game.starting(start), ends


def _require_sense(game: Game | MarkovChain, start: Any, **named: frozenset[Any]) -> None:
    if isinstance(game, Game):
        require_a_rest(game, start, **named)
    else:
        game.require_sense(start, **named)


def _sure_to_stop(seat: Seat, watch: Watch) -> Seat:
    """A chain that might never be absorbed is followed only until its visit is settled."""
    chain, start, _ = seat
    if isinstance(chain, Game) or not chain.first_passage(start=start).traps:
        return seat
    hopeful = chain.graph.leading_to(watch.visit, stop=watch.avoid)
    return chain, start, watch.visit | (set(chain.states) - set(hopeful))


def _each(game: Game | MarkovChain, value: Any, name: str) -> frozenset[Any]:
    if isinstance(game, MarkovChain):
        return game.each(value, name)
    return frozenset(game.board.square(s, name) for s in several(value, game.board.squares, name))


def _watch(taken: list[Seat], visit: Any, avoid: Any) -> Watch:
    game, start, _ = taken[0]
    noun = getattr(game, "noun", "square")
    goal = _each(game, visit, f"The {noun} to visit")
    watch = Watch(goal, _each(game, avoid, f"The {noun} to avoid"))
    if watch.visit & watch.avoid or (watch.avoid and not watch.visit):
        raise ValueError(f"avoid= needs a visit=, and the two must have no {noun} in common.")
    if watch.visit and len(taken) > 1:
        raise ValueError(
            f"visit= follows one piece, and this run has {len(taken)}. "
            "Use one player, or keep_moves=True and look at the moves."
        )
    _require_sense(game, start, visit=watch.visit, avoid=watch.avoid)
    return watch


def _player(taken: list[Any], watch: Watch, keep_moves: bool, games: int) -> Player:
    ends = {game: stops for game, _, stops in taken}
    starts = {game: [start for own, start, _ in taken if own == game] for game in ends}
    if chain := next((game for game in ends if isinstance(game, MarkovChain)), None):
        if keep_moves or len(ends) > 1:
            raise ValueError("keep_moves=True, or a game for each seat, needs a Game, not a chain.")
        return ChainPlayer(chain, starts[chain], ends[chain], watch)
    machines = {game: Machine(game, starts[game], ends[game], watch) for game in ends}
    players = [(machines[game], start) for game, start, _ in taken]
    if keep_moves or any(start in stops for _, start, stops in taken):
        return partial(play_recorded, players, keep_moves)
    return FastPlayer(players, games)
