"""The loops that play many games at once, with NumPy. `play_many` chooses one.

`FastPlayer` plays a game, `play_recorded` plays one and keeps every move, and `ChainPlayer` runs
any other chain. The first two know no rules: they look each roll up in a `Machine`, a table of
what `Game.step` does. `FastPlayer` is the tuned one, and has three tricks.

1. Several rolls per look-up. Five rolls of a six-faced die are one number below 6⁵, and a table
   made by playing out every such sequence says where it takes a piece from each state.
2. Everything fits the processor's cache: the table holds small integers, and games go in batches.
3. A finished game's slot is refilled from the end of the batch, so the rest are never copied.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..game import Game, TurnState
from ..graph import search
from ..numbers import Floats
from ..refusal import Refusal
from .batches import Integers, Loop, Passes, in_batches, require_playable
from .questions import Question
from .transitions import State, Transitions

BATCH = 200_000  # This many games are played together.
OPEN, VISITED, AVOIDED = range(3)

Seat = TypeVar("Seat", bound=Question)


class Watch(NamedTuple):
    """The states to watch for. A visit counts only if it comes before any state in `avoid`."""

    visit: frozenset[State] = frozenset()
    avoid: frozenset[State] = frozenset()

    def at(self, state: State) -> int:
        """Say whether a turn that ends here makes the visit, spoils it, or does neither."""
        return VISITED if state in self.visit else AVOIDED if state in self.avoid else OPEN

    def sure_to_stop(self, seat: Seat) -> Seat:
        """Follow a chain that might never be absorbed only until it makes its visit or cannot."""
        if seat.transitions.game or not seat.traps:
            return seat
        still_open = seat.transitions.graph.leading_to(self.visit, stop=self.avoid)
        return replace(seat, target=self.visit | (seat.transitions.position.keys() - still_open))


def play_many(
    seats: Sequence[Question], watch: Watch, games: int, seed: int | None, *, keep_moves: bool
) -> tuple[Integers, list[Integers]]:
    """Play the games. Count them by length and outcome, and give any moves that were kept."""
    turns = require_playable(seats, games)
    alike = {seat.transitions: seat for seat in seats}
    starts = {own: [seat.start for seat in seats if seat.transitions == own] for own in alike}
    machines = {
        t: Machine(t.game, starts[t], seat.target, watch) for t, seat in alike.items() if t.game
    }
    loop: Loop
    moves: list[Integers] = []
    if len(machines) == len(alike):
        players = [(machines[seat.transitions], seat.start) for seat in seats]
        if keep_moves or any(seat.start in seat.target for seat in seats):
            require_room(max(turns, games) * keep_moves, games)
            loop = partial(play_recorded, players, moves if keep_moves else None)
        else:
            loop = FastPlayer(players, games)
    elif keep_moves or len(alike) > 1:
        raise Refusal("keep_moves=True, or a game for each seat, needs a Game, not a chain.")
    else:
        loop = ChainPlayer(seats, watch)
    # An outcome is the winning seat or, for a lone watched piece, whether it made its visit.
    outcomes = 2 if watch.visit else len(seats)
    return in_batches(loop, games, games if keep_moves else BATCH, seed, outcomes), moves


class Machine:
    """A table of what each roll does to a piece, in each state that the piece can be in.

    A state here is a turn state, together with whether the watched visit has been made or spoilt.
    The states are numbered, and the finished ones come first. `after[state, i]` is the state after
    the game's i-th possible roll. `ends_turn` and `landed` are laid out in the same way. A piece
    that has finished stays as it is.
    """

    def __init__(self, game: Game, starts: Iterable[int], ends: frozenset[int], watch: Watch):
        self.game, results = game, game.every_result(starts)
        #: The number of finished states. State 0 is a finish, and state 1 a finish after a visit.
        self.endings = 2 if watch.visit else 1

        def state(now: TurnState, seen: int, between_turns: bool) -> Any:
            seen = seen or (watch.at(now.square) if between_turns else OPEN)
            return int(seen == VISITED) if between_turns and now.square in ends else (now, seen)

        def following(here: Any) -> list[Any]:
            if isinstance(here, int):
                return [here] * len(game.rolls)
            return [state(result.after, here[1], result.ends_turn) for result in results[here[0]]]

        first = {start: state(TurnState(start), OPEN, True) for start in starts}
        ahead = cache(following)
        number = {
            here: i for i, here in enumerate(search([*range(self.endings), *first.values()], ahead))
        }
        self.first = {start: number[here] for start, here in first.items()}
        self.after = np.array([[number[s] for s in ahead(here)] for here in number], np.int32)
        rows = [[(0, -1, -1)] * len(game.rolls)] * self.endings
        for now, _ in list(number)[self.endings :]:
            rows.append([(r.ends_turn, r.landed, r.after.square) for r in results[now]])
        self.ends_turn, self.landed, self.square = np.array(rows, np.int32).transpose(2, 0, 1)


SLOT_BITS = 17


class Sampler:
    """A quick source of the random outcomes 0, 1, 2, …, whose probabilities are `chances`."""

    def __init__(self, chances: Floats, *, fair: bool) -> None:
        self.size, self.slots = len(chances), None
        if not fair:
            # A draw picks one of many equal slots. Each outcome gets slots in proportion to its
            # probability, rounded down. The few slots left over hold `size`, and a draw that picks
            # one of those is decided by the slower, ordinary method.
            owned, rest = np.divmod(chances * 2**SLOT_BITS, 1)
            counts = np.append(owned, 2**SLOT_BITS - owned.sum()).astype(int)
            self.slots = np.arange(self.size + 1, dtype=np.uint32).repeat(counts)
            self.thresholds = np.cumsum(rest)[:-1] / (rest.sum() or 1)

    def draw(self, rng: np.random.Generator, count: int) -> Integers:
        """Draw `count` outcomes. This uses raw bits, which are three times as quick as integers."""
        drawn: Integers = rng.bit_generator.random_raw(count // 2 + 1).view(np.uint32)[:count]
        if self.slots is None:  # Each outcome gets an equal range of the 32-bit numbers.
            drawn //= np.uint32((2**32 - 1) // self.size)
        else:
            drawn = self.slots.take(drawn >> (32 - SLOT_BITS), mode="wrap")
        if drawn.max() >= self.size:
            spare = np.flatnonzero(drawn >= self.size)
            if self.slots is None:
                drawn[spare] = rng.integers(self.size, size=len(spare))
            else:
                drawn[spare] = self.thresholds.searchsorted(rng.random(len(spare)), side="right")
        return drawn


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
        stay = np.tile(np.arange(finished), (len(game.rolls), 1))  # A finished state never changes.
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
        #: If a turn can have several rolls, each piece needs a clock that counts its own turns.
        self.clocked = any(machine.game.again for machine in machines)
        # For a short run, a large table would take longer to build than it saves.
        room = min(TABLE_ENTRIES // (1 + self.clocked), 4 * games)

        def entries(k: int) -> int:
            return sum(
                (len(m.after) + (k - 1) * m.endings) * len(m.game.rolls) ** k for m in machines
            )

        self.rolls = max((k for k in range(1, MOST_ROLLS + 1) if entries(k) <= room), default=1)
        tables = {machine: RollTable(machine, self.rolls, self.clocked) for machine in machines}
        self.seats = [(tables[machine], tables[machine].first[start]) for machine, start in seats]
        self.finished, self.endings = self.seats[0][0].finished, seats[0][0].endings

    def __call__(self, games: int, rng: np.random.Generator) -> Passes:
        """Play a batch of games, each to its end."""
        pieces = [np.full(games, first, table.after.dtype) for table, first in self.seats]
        clocks = [np.zeros(games, np.uint32) for _ in pieces if self.clocked]
        played = 0
        while games:
            for seat, (table, _) in enumerate(self.seats):
                rows = table.die.draw(rng, games)
                rows *= table.states
                rows += pieces[seat]
                # In its default mode, `take` would make an extra copy of the result.
                table.after.take(rows, out=pieces[seat], mode="wrap")
                if clocks:
                    clocks[seat] += table.turns.take(rows, mode="wrap")
            over = reduce(np.minimum, pieces) < self.finished
            ended, results = self._timed(over, pieces, clocks) if clocks else _in_step(over, pieces)
            yield 0 if clocks else played + 1, results
            played, games = played + self.rolls, games - len(ended)
            spare = games + np.flatnonzero(~over[games:])
            for column in pieces + clocks:
                column[ended[: len(spare)]] = column.take(spare)
            pieces, clocks = [p[:games] for p in pieces], [c[:games] for c in clocks]

    def _timed(self, over: Any, pieces: list[Any], clocks: list[Any]) -> tuple[Any, Any]:
        """Find the games that have ended, and their results, when each piece has its own clock.

        The winner is the piece that finishes on the earliest turn, and the earlier seat wins a tie.
        A piece that is still going needs at least one more turn. If it could still win, its game
        has not ended, and is taken out of `over`.
        """
        near, players = np.flatnonzero(over), len(pieces)
        going = np.array([piece.take(near) for piece in pieces]) >= self.finished
        places = [(c.take(near) + going[i]) * players + i for i, c in enumerate(clocks)]
        # The lowest bit says whether the leader is still going, so the game is not yet decided.
        lead = (2 * np.array(places) + going).min(axis=0)
        over[near] = settled = lead & 1 == 0
        ended = near[settled]
        results = (lead[settled] >> 1) * self.endings
        return ended, results + pieces[0].take(ended) % 2 if self.endings > 1 else results


def _in_step(over: Any, pieces: list[Any]) -> tuple[Any, Any]:
    """Find the games that have ended, and their results, when every turn is one roll.

    The winner finishes on the earliest roll, and the earlier seat wins a tie. So the roll and the
    seat are packed into one number, and the least of those numbers wins.
    """
    ended, players = np.flatnonzero(over), len(pieces)
    places = [p.take(ended).astype(np.uint16) * players + i for i, p in enumerate(pieces)]
    return ended, np.minimum.reduce(places)


MOST_KEPT_MOVES = 10_000_000  # Each move takes 17 bytes.
_KINDS = np.int32, np.int32, np.int8, np.int16, np.int16, np.int16, np.int16


def play_recorded(
    seats: Sequence[tuple[Machine, int]],
    moves: list[Integers] | None,
    games: int,
    rng: np.random.Generator,
) -> Passes:
    """Play a batch of games, and put the columns of `Moves` into `moves`, if it is a list."""
    endings = seats[0][0].endings
    states = np.tile([machine.first[start] for machine, start in seats], (games, 1))
    squares = np.tile([start for _, start in seats], (games, 1))
    lengths, playing = np.zeros(games, dtype=np.int32), np.arange(games)
    kept: list[list[Integers]] = [[np.zeros(0, kind) for kind in _KINDS]]
    total = 0
    while len(playing):
        over = (finished := states[playing] < endings).any(axis=1)
        won = finished[over].argmax(axis=1)
        yield int(lengths[playing[0]]), won * endings + states[playing[over], won]
        playing = playing[~over]
        lengths[playing] += 1
        for seat, luck in enumerate(rng.random((len(playing), len(seats))).T):
            machine, rolling = seats[seat][0], playing
            rolls = np.array(machine.game.rolls)
            edges = np.cumsum(np.array(machine.game.chances, dtype=float)[rolls - 1])[:-1]
            while len(rolling):
                entry = states[rolling, seat], edges.searchsorted(luck, side="right")
                require_room(total := total + len(rolling), games)
                who = rolling, lengths[rolling], np.full(len(rolling), seat)
                where = squares[rolling, seat], machine.landed[entry], machine.square[entry]
                move: list[Any] = [*who, rolls[entry[1]], *where]
                kept.append([c.astype(kind) for c, kind in zip(move, _KINDS, strict=True)])
                states[rolling, seat], squares[rolling, seat] = machine.after[entry], where[-1]
                rolling = rolling[machine.ends_turn[entry] == 0]
                luck = rng.random(len(rolling))
    if moves is not None:
        # The moves were made round by round. A stable sort puts each game's moves together.
        order = np.argsort(np.concatenate([move[0] for move in kept]), kind="stable")
        moves += [np.concatenate(column)[order] for column in zip(*kept, strict=True)]
        moves += [lengths, (states < endings).argmax(axis=1)]


def require_room(moves: float, games: int) -> None:
    """Refuse to keep more moves than fit comfortably in memory."""
    if moves > MOST_KEPT_MOVES:
        raise Refusal(
            f"A run can keep {MOST_KEPT_MOVES:,} moves, and {games:,} games may make more. Ask for "
            f"{int(0.9 * games * MOST_KEPT_MOVES / moves):,} games or fewer, or drop keep_moves."
        )


class ChainPlayer:
    """Plays batches of runs of one chain, each until one of its pieces is in the target."""

    def __init__(self, seats: Sequence[Question], watch: Watch) -> None:
        transitions, P = seats[0].transitions, seats[0].transitions.P
        self.first = transitions.positions(seat.start for seat in seats)
        self.stops = np.array([state in seats[0].target for state in transitions.states])
        self.seen = np.array([watch.at(state) for state in transitions.states])
        # Row i's probabilities are laid end to end from i to i + 1. A step from state i picks a
        # random point in that interval.
        rows, self.targets = np.nonzero(P)
        self.edges = rows + np.minimum(P.cumsum(axis=1)[rows, self.targets], 1)
        self.row_ends = np.searchsorted(rows, range(len(P)), side="right") - 1
        self.edges[self.row_ends] = rows[self.row_ends] + 1

    def __call__(self, games: int, rng: np.random.Generator) -> Passes:
        """Play a batch of runs, each to its end."""
        where, steps = np.tile(self.first, (games, 1)), 0
        seen = self.seen[where[:, 0]]
        while len(where):
            over = (arrived := self.stops[where]).any(axis=1)
            yield steps, arrived[over].argmax(axis=1) + (seen[over] == VISITED)
            where, seen, steps = where[~over], seen[~over], steps + 1
            picked = self.edges.searchsorted(where + rng.random(where.shape), side="right")
            where = self.targets[np.minimum(picked, self.row_ends[where])]
            seen = np.where(seen, seen, self.seen[where[:, 0]])


def stretches(transitions: Transitions) -> list[Sequence[float]]:
    """Find each row's running totals, stopping before the last state that the row can reach.

    A long row is kept as an array, which takes a quarter of a list's memory and is quicker to
    search.
    """
    totals = [row[: np.flatnonzero(row)[-1]].cumsum() for row in transitions.P]
    return [row.tolist() if len(row) < 100 else row.data for row in totals]
