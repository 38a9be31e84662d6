"""Many games at once, one round at a time, for runs that must see every move."""

from collections.abc import Iterator, Sequence
from threading import Event

import numpy as np

from ..rules.game import Game
from .run import Integers, Moves, Run

MOST_KEPT_MOVES = 10_000_000  # 17 bytes each


def play_rounds(
    game: Game, starts: tuple[int, ...], games: int, rng: np.random.Generator
) -> Iterator[tuple[Integers, Integers, Integers, Integers]]:
    """Yield each round's games, and their rolls and squares before and after (a column a seat)."""
    chances = np.array(game.chances, dtype=float)
    playing = np.arange(games)
    squares = np.tile(starts, (games, 1))
    while True:
        unfinished = (squares != game.board.last).all(axis=1)
        playing, before = playing[unfinished], squares[unfinished]
        if not len(playing):
            return
        rolls = 1 + rng.choice(game.faces, size=before.shape, p=chances)
        squares = game.moves[before, rolls - 1]
        yield playing, rolls, before, squares


def play_watched(
    game: Game,
    starts: tuple[int, ...],
    visit: int | None,
    keep_moves: bool,
    games: int,
    rng: np.random.Generator,
    stop: Event,
) -> Run:
    """Play a batch of games, noting visits to one square and keeping the moves if asked."""
    lengths = np.zeros(games, dtype=np.int32)
    squares = np.tile(np.array(starts, dtype=np.int16), (games, 1))
    visited = squares[:, 0] == visit
    kept, total = [], 0
    for n, (playing, rolls, before, after) in enumerate(play_rounds(game, starts, games, rng), 1):
        if stop.is_set():
            raise InterruptedError
        lengths[playing], squares[playing] = n, after
        visited[playing] |= after[:, 0] == visit
        if keep_moves:
            require_room(total := total + rolls.size, games)
            kept.append((playing, rolls.astype(np.int16), before.astype(np.int16)))
    winners = (squares == game.board.last).argmax(axis=1)
    return Run(
        game,
        starts,
        np.bincount(lengths),
        np.bincount(winners, minlength=len(starts)),
        None if visit is None else int(visited.sum()),
        _in_order(game, len(starts), kept, lengths, winners) if keep_moves else None,
    )


def require_room(moves: float, games: int) -> None:
    """Refuse to keep more moves than fit comfortably in memory."""
    if moves > MOST_KEPT_MOVES:
        raise ValueError(
            f"A run can keep {MOST_KEPT_MOVES:,} moves, and {games:,} games may make more. Ask for "
            f"{int(0.9 * games * MOST_KEPT_MOVES / moves):,} games or fewer, or drop keep_moves."
        )


def _in_order(
    game: Game,
    players: int,
    kept: Sequence[tuple[Integers, Integers, Integers]],
    lengths: Integers,
    winners: Integers,
) -> Moves:
    """Rearrange the moves, which came round by round, so that they go game by game."""
    first_row = np.cumsum(lengths) - lengths
    rounds = np.empty(lengths.sum(), dtype=np.int32)
    roll, before = np.empty((2, len(rounds), players), dtype=np.int16)
    for n, (playing, rolls, squares) in enumerate(kept):
        rows = first_row[playing] + n
        rounds[rows], roll[rows], before[rows] = n + 1, rolls, squares
    roll, before = roll.ravel(), before.ravel()
    return Moves(
        game=np.repeat(np.arange(len(lengths), dtype=np.int32), lengths * players),
        round=np.repeat(rounds, players),
        seat=np.tile(np.arange(players, dtype=np.int8), len(rounds)),
        roll=roll,
        before=before,
        landed=game.landings.astype(np.int16)[before, roll - 1],
        after=game.moves.astype(np.int16)[before, roll - 1],
        lengths=lengths,
        winners=winners,
    )
