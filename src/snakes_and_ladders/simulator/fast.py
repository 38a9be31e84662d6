"""The tuned loop. It plays the same game as play.py, with three tricks.

1. Several rolls per look-up. Five rolls of a six-faced die are one number below 6⁵, and a table
   made by playing out every such sequence says where it takes a piece from each square.
2. Everything fits the processor's cache: the table holds small integers, and games go in batches.
3. A finished game's slot is refilled from the end of the batch, so the rest are never copied.
"""

from threading import Event

import numpy as np

from ..rules.game import Game
from .run import Integers, Run

TABLE_ENTRIES = 700_000
MOST_ROLLS = 12


class RollTable:
    """Where `rolls` rolls in a row take a piece.

    A piece's state is a small number. From `rolls` up it stands for an unfinished square. Below
    that it means that the piece has finished: 0 on the first of the rolls, 1 on the second, ….
    """

    def __init__(self, game: Game, starts: tuple[int, ...], games: int) -> None:
        self.game, self.starts = game, starts
        last = game.board.last
        squares = sorted({s for start in set(starts) for s in game.fewest_turns(start)} - {last})
        faces = [roll - 1 for roll in game.rolls]
        chances = [float(game.chances[face]) for face in faces]

        room = min(TABLE_ENTRIES, 4 * games)  # a short run would not repay a big table
        fits = [k for k in range(1, MOST_ROLLS + 1) if (len(squares) + k) * len(faces) ** k <= room]
        self.rolls = rolls = max(fits, default=1)
        self.states = rolls + len(squares)
        state = np.zeros(last + 1, dtype=np.min_scalar_type(self.states))
        state[squares] = np.arange(rolls, self.states)
        self.first = state[list(starts)]

        table, sequence_chances = np.arange(self.states, dtype=state.dtype)[None], np.ones(1)
        for k in range(rolls):
            state[last] = k
            finished = np.tile(np.arange(rolls, dtype=state.dtype), (len(faces), 1))
            one_roll = np.hstack([finished, state[game.moves[squares][:, faces].T]])
            table = one_roll[:, table].reshape(-1, self.states)
            sequence_chances = np.outer(chances, sequence_chances).ravel()
        self.sequences, self.after = len(table), table.ravel()
        self.thresholds = None if len(set(chances)) == 1 else np.cumsum(sequence_chances)[:-1]

    def roll(self, rng: np.random.Generator, pieces: int) -> Integers:
        """A random sequence of rolls for each piece, as its row in the table."""
        if self.thresholds is not None:
            return np.searchsorted(self.thresholds, rng.random(pieces), side="right")
        # Three times as quick as rng.integers. Each sequence owns an equal share of the 32-bit
        # numbers, and the few numbers left over are drawn again, so that the die is exactly fair.
        rows: Integers = rng.bit_generator.random_raw(pieces // 2 + 1).view(np.uint32)[:pieces]
        rows //= np.uint32((2**32 - 1) // self.sequences)
        if rows.max() >= self.sequences:
            spare = np.flatnonzero(rows >= self.sequences)
            rows[spare] = rng.integers(self.sequences, size=len(spare))
        return rows

    def play(self, games: int, rng: np.random.Generator, stop: Event) -> Run:
        """Play a batch of games, each to its end."""
        players, rolls = len(self.starts), self.rolls
        pieces = [np.full(games, first) for first in self.first]
        tally, nobody = [], np.zeros(rolls * players, dtype=np.intp)
        while games:
            if stop.is_set():
                raise InterruptedError
            for seat in pieces:
                rows = self.roll(rng, games)
                rows *= self.states
                rows += seat
                self.after.take(rows, out=seat, mode="wrap")  # "wrap" spares a copy; none wraps
            over = pieces[0] < rolls
            for seat in pieces[1:]:
                over |= seat < rolls
            ended = np.flatnonzero(over)
            if not len(ended):
                tally.append(nobody)
                continue
            # The winner has the least (roll, seat), and one number can hold that pair.
            places = [s.take(ended).astype(np.uint16) * players + i for i, s in enumerate(pieces)]
            tally.append(np.bincount(np.minimum.reduce(places), minlength=len(nobody)))
            games -= len(ended)
            spare = games + np.flatnonzero(~over[games:])
            for seat in pieces:
                seat[ended[: len(spare)]] = seat.take(spare)
            pieces = [seat[:games] for seat in pieces]
        wins = np.concatenate(tally).reshape(-1, players)  # a row for each round, from 1
        counts = np.trim_zeros(np.append(0, wins.sum(axis=1)), "b")
        return Run(self.game, self.starts, counts, wins.sum(axis=0))
