"""The tuned loop. It plays the same game as play.py, with three tricks.

1. Several rolls per look-up. Five rolls of a six-faced die are one number below 6⁵, and a table
   made by playing out every such sequence says where it takes a piece from each state.
2. Everything fits the processor's cache: the table holds small integers, and games go in batches.
3. A finished game's slot is refilled from the end of the batch, so the rest are never copied.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .batches import Report
from .machine import Machine
from .run import Tally
from .sampler import Sampler

TABLE_ENTRIES = 700_000
MOST_ROLLS = 12


class RollTable:
    """Where `rolls` rolls in a row take a piece, and how many turns they complete.

    The states below `finished` mean that the piece has finished, and say on which of the rolls:
    the machine's endings for the first roll, then for the second, and so on.
    """

    def __init__(self, machine: Machine, rolls: int, clocked: bool) -> None:
        game, endings = machine.game, machine.endings
        self.finished = finished = rolls * endings
        self.states = len(machine.after) + finished - endings
        self.first = {start: state + finished - endings for start, state in machine.first.items()}
        small, after = np.min_scalar_type(self.states), machine.after[endings:].T
        stay = np.tile(np.arange(finished), (len(game.rolls), 1))  # the finished states' columns
        ticks = np.hstack([0 * stay, machine.ends_turn[endings:].T]).astype(np.uint8)
        one_chance = [float(game.chances[roll - 1]) for roll in game.rolls]

        table = np.arange(self.states, dtype=small)[None]
        turns, chances = np.zeros_like(table, np.uint8), np.ones(1)
        for k in range(rolls):
            moved = after + np.where(after < endings, k * endings, finished - endings)
            if clocked:
                turns = (turns + ticks[:, table]).reshape(-1, self.states)
            table = np.hstack([stay, moved]).astype(small)[:, table].reshape(-1, self.states)
            chances = np.outer(one_chance, chances).ravel()
        self.after, self.turns = table.ravel(), turns.ravel()
        self.die = Sampler(chances, fair=len(set(one_chance)) == 1)


class FastPlayer:
    """Plays batches of games. `seats` has each player's machine and start square."""

    def __init__(self, seats: Sequence[tuple[Machine, int]], games: int) -> None:
        machines = {machine for machine, _ in seats}
        #: Where a turn can be several rolls, each piece needs a clock of its own.
        self.clocked = any(machine.game.again for machine in machines)
        room = min(TABLE_ENTRIES // (1 + self.clocked), 4 * games)  # a short run repays no more

        def entries(k: int) -> int:
            return sum(
                (len(m.after) + (k - 1) * m.endings) * len(m.game.rolls) ** k for m in machines
            )

        self.rolls = max((k for k in range(1, MOST_ROLLS + 1) if entries(k) <= room), default=1)
        tables = {machine: RollTable(machine, self.rolls, self.clocked) for machine in machines}
        self.seats = [(tables[machine], tables[machine].first[start]) for machine, start in seats]
        self.finished = self.seats[0][0].finished
        #: An outcome is the winning seat or, for a lone watched piece, whether it made its visit.
        self.endings, self.outcomes = seats[0][0].endings, len(seats) * seats[0][0].endings

    def __call__(self, games: int, rng: np.random.Generator, report: Report) -> Tally:
        """Play a batch of games, each to its end."""
        pieces = [np.full(games, first, table.after.dtype) for table, first in self.seats]
        clocks = [np.zeros(games, np.uint32) for _ in pieces if self.clocked]
        tally, played = Tally(self.outcomes), 0
        while games:
            for seat, (table, _) in enumerate(self.seats):
                rows = table.die.draw(rng, games)
                rows *= table.states
                rows += pieces[seat]
                table.after.take(rows, out=pieces[seat], mode="wrap")  # "wrap" spares a copy
                if clocks:
                    clocks[seat] += table.turns.take(rows, mode="wrap")
            over, ended, results = self._timed(pieces, clocks) if clocks else self._in_step(pieces)
            tally.add(results, first_round=0 if clocks else played + 1)
            played, games = played + self.rolls, games - len(ended)
            spare = games + np.flatnonzero(~over[games:])
            for column in pieces + clocks:
                column[ended[: len(spare)]] = column.take(spare)
            pieces, clocks = [p[:games] for p in pieces], [c[:games] for c in clocks]
            report(games)
        return tally

    def _in_step(self, pieces: list[Any]) -> tuple[Any, Any, Any]:
        """The winner has the least (roll, seat), and one number can hold that pair."""
        over = pieces[0] < self.finished
        for piece in pieces[1:]:
            over |= piece < self.finished
        ended, players = np.flatnonzero(over), len(pieces)
        places = [p.take(ended).astype(np.uint16) * players + i for i, p in enumerate(pieces)]
        return over, ended, np.minimum.reduce(places)

    def _timed(self, pieces: list[Any], clocks: list[Any]) -> tuple[Any, Any, Any]:
        """The winner has the least (turn, seat). A piece still going needs another turn."""
        finished, players = self.finished, len(pieces)
        over = np.logical_or.reduce([piece < finished for piece in pieces])
        near = np.flatnonzero(over)
        going = np.array([piece.take(near) for piece in pieces]) >= finished
        places = [(c.take(near) + going[i]) * players + i for i, c in enumerate(clocks)]
        # The lowest bit says whether the leader is still going, and so whether it is too soon.
        lead = (2 * np.array(places) + going).min(axis=0)
        over[near] = settled = lead & 1 == 0
        ended = near[settled]
        results = (lead[settled] >> 1) * self.endings
        return over, ended, results + pieces[0].take(ended) % 2 if self.endings > 1 else results
