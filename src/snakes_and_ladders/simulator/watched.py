"""Many games at once, one round at a time, for runs that must see every move."""

from collections.abc import Callable, Sequence
from threading import Event

import numpy as np

from ..markov.chain import MarkovChain
from ..rules.game import Game
from .plan import Plan
from .run import Integers, Moves, Run

MOST_KEPT_MOVES = 10_000_000  # 17 bytes each

#: From where the pieces are, what each rolled and where it is now.
Turn = Callable[[Integers, np.random.Generator], tuple[Integers, Integers]]


def turn_of(game: Game | MarkovChain) -> Turn:
    """A function that gives every piece a turn."""
    if isinstance(game, Game):
        chances, moves = np.array(game.chances, dtype=float), game.moves

        def roll(before: Integers, rng: np.random.Generator) -> tuple[Integers, Integers]:
            rolls = 1 + rng.choice(len(chances), size=before.shape, p=chances)
            return rolls, moves[before, rolls - 1]

        return roll

    # Row i's chances are laid end to end from i to i + 1, and a step is a random point there.
    rows, targets = np.nonzero(game.floats)
    edges = rows + np.minimum(game.floats.cumsum(axis=1)[rows, targets], 1)
    row_ends = np.searchsorted(rows, range(len(game.states)), side="right") - 1
    edges[row_ends] = rows[row_ends] + 1

    def step(before: Integers, rng: np.random.Generator) -> tuple[Integers, Integers]:
        picked = np.searchsorted(edges, before + rng.random(before.shape), side="right")
        return picked, targets[np.minimum(picked, row_ends[before])]

    return step


def play_watched(
    plan: Plan, turn: Turn, keep_moves: bool, games: int, rng: np.random.Generator, stop: Event
) -> Run:
    """Play a batch of games, noting visits and keeping the moves if asked."""
    ends, goal = plan.marked(plan.ends), plan.marked(plan.visit or ())
    settles = goal | plan.marked(plan.avoid)
    lengths, playing = np.zeros(games, dtype=np.int32), np.arange(games)
    where = np.tile(np.array(plan.numbers(plan.starts), dtype=np.int16), (games, 1))
    watched = where[:, 0].copy()  # follows the first piece until the visit is settled
    kept, total = [], 0
    while len(playing := playing[~ends[where[playing]].any(axis=1)]):
        if stop.is_set():
            raise InterruptedError
        before = where[playing]
        rolls, where[playing] = turn(before, rng)
        lengths[playing] += 1
        open_games = playing[~settles[watched[playing]]]
        watched[open_games] = where[open_games, 0]
        if keep_moves:
            require_room(total := total + rolls.size, games)
            kept.append((playing, rolls.astype(np.int16), before))
    winners, players = ends[where].argmax(axis=1), len(plan.starts)
    game = plan.game if keep_moves and isinstance(plan.game, Game) else None
    return Run(
        plan.game,
        plan.starts,
        np.bincount(lengths),
        np.bincount(winners, minlength=players),
        None if plan.visit is None else int(goal[watched].sum()),
        _in_order(game, players, kept, lengths, winners) if game else None,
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
