"""Many games at once, one roll at a time, for runs that must keep every move."""

from collections.abc import Sequence

import numpy as np

from .batches import Report
from .machine import Machine
from .run import Integers, Moves, Tally

MOST_KEPT_MOVES = 10_000_000  # 17 bytes each
_KINDS = np.int32, np.int32, np.int8, np.int16, np.int16, np.int16, np.int16


def play_recorded(
    seats: Sequence[tuple[Machine, int]],
    keep: bool,
    games: int,
    rng: np.random.Generator,
    report: Report,
) -> Tally:
    """Play a batch of games. `seats` has each player's machine and start square."""
    endings = seats[0][0].endings
    states = np.tile([machine.first[start] for machine, start in seats], (games, 1))
    squares = np.tile([start for _, start in seats], (games, 1))
    lengths, playing = np.zeros(games, dtype=np.int32), np.arange(games)
    kept: list[list[Integers]] = [[np.zeros(0, kind) for kind in _KINDS]]
    total = 0
    while len(playing := playing[(states[playing] >= endings).all(axis=1)]):
        report(len(playing))
        lengths[playing] += 1
        for seat, luck in enumerate(rng.random((len(playing), len(seats))).T):
            machine, rolling = seats[seat][0], playing
            rolls = np.array(machine.game.rolls)
            edges = np.cumsum(np.array(machine.game.chances, dtype=float)[rolls - 1])[:-1]
            while len(rolling):
                entry = states[rolling, seat], edges.searchsorted(luck, side="right")
                require_room(total := total + len(rolling), games)
                move: tuple[Integers, ...] = (
                    rolling,
                    lengths[rolling],
                    np.full(len(rolling), seat),
                    rolls[entry[1]],
                    squares[rolling, seat],
                    machine.landed[entry],
                    machine.square[entry],
                )
                kept.append([c.astype(kind) for c, kind in zip(move, _KINDS, strict=True)])
                states[rolling, seat], squares[rolling, seat] = (
                    machine.after[entry],
                    machine.square[entry],
                )
                rolling = rolling[machine.ends_turn[entry] == 0]
                luck = rng.random(len(rolling))

    report(0)
    winners = (states < endings).argmax(axis=1)
    tally = Tally(len(seats) * endings)
    tally.add((lengths * len(seats) + winners) * endings + states[np.arange(games), winners])
    if keep:  # they came round by round, and a stable sort makes them go game by game
        order = np.argsort(np.concatenate([move[0] for move in kept]), kind="stable")
        columns = [np.concatenate(column)[order] for column in zip(*kept, strict=True)]
        tally.moves = Moves(*[*columns, lengths, winners])
    return tally


def require_room(moves: float, games: int) -> None:
    """Refuse to keep more moves than fit comfortably in memory."""
    if moves > MOST_KEPT_MOVES:
        raise ValueError(
            f"A run can keep {MOST_KEPT_MOVES:,} moves, and {games:,} games may make more. Ask for "
            f"{int(0.9 * games * MOST_KEPT_MOVES / moves):,} games or fewer, or drop keep_moves."
        )
