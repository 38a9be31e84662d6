"""A game as a table of numbers, which is the form in which NumPy can play it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..game import Game
from .transitions import State
from .turn import Situation, situations

OPEN, VISITED, AVOIDED = range(3)


@dataclass(frozen=True)
class Watch:
    """A visit counts if it comes before any state in `avoid`."""

    visit: frozenset[State] = frozenset()
    avoid: frozenset[State] = frozenset()

    def at(self, state: State) -> int:
        """How the question stands if it was open until a turn ended here."""
        return VISITED if state in self.visit else AVOIDED if state in self.avoid else OPEN


class Machine:
    """A piece's state is its situation and how the watch stands, numbered with the endings first.

    `after[state, i]` is the state after the game's i-th possible roll, and likewise `ends_turn`
    and `landed`. A piece that has finished stays as it is.
    """

    def __init__(self, game: Game, starts: Iterable[int], ends: frozenset[int], watch: Watch):
        self.game, steps = game, situations(game.steps_from, set(starts))
        #: The finished states: 0, and 1 too if there is a watch, for a finish after a visit.
        self.endings = endings = 2 if watch.visit else 1
        number: dict[tuple[Situation, int], int] = {}
        queue: list[tuple[Situation, int]] = []

        def numbered(now: Situation, seen: int, between_turns: bool) -> int:
            seen = seen or (watch.at(now.square) if between_turns else OPEN)
            if between_turns and now.square in ends:
                return int(seen == VISITED)
            if (now, seen) not in number:
                number[now, seen] = endings + len(number)
                queue.append((now, seen))
            return number[now, seen]

        self.first = {start: numbered(Situation(start), OPEN, True) for start in starts}
        rows = [[(ending, 0, -1, -1)] * len(game.rolls) for ending in range(endings)]
        for now, seen in queue:
            rows.append(
                [
                    (numbered(s.after, seen, s.ends_turn), s.ends_turn, s.landed, s.after.square)
                    for s in steps[now]
                ]
            )
        self.after, self.ends_turn, self.landed, self.square = np.array(rows, np.int32).transpose(
            2, 0, 1
        )
