"""One player, one game, one roll at a time. Read this before the rest of the simulator."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

from ..game import WASTED, Game, require_game
from ..inputs import require_int
from .limits import require_playable
from .turn import RollResult, TurnState


@dataclass(frozen=True)
class Playthrough:
    """One game as it went, with a step for each roll."""

    game: Game
    start: int
    steps: tuple[RollResult, ...]

    @property
    def rolls(self) -> tuple[int, ...]:
        """Every roll, extra ones included."""
        return tuple(step.roll for step in self.steps)

    @property
    def squares(self) -> tuple[int, ...]:
        """The start, and then where each turn ended."""
        return (self.start, *(step.after.square for step in self.steps if step.ends_turn))

    @property
    def turns(self) -> int:
        """The length of the game."""
        return sum(step.ends_turn for step in self.steps)

    def numbered(self) -> Iterator[tuple[int, RollResult]]:
        """Each step, after the number of its turn."""
        turn = 1
        for step in self.steps:
            yield turn, step
            turn += step.ends_turn

    def __repr__(self) -> str:
        return f"<Playthrough of {self.turns} turns: {' → '.join(map(str, self.squares))}>"

    def _repr_html_(self) -> str:
        from ..pictures.board import draw_path

        return draw_path(self)._repr_html_()


def play(
    game: Game,
    *,
    start: int | None = None,
    rolls: Sequence[int] | int = (),
    seed: int | None = None,
) -> Playthrough:
    """Play one game to its end, using up any `rolls` given first. A `seed` fixes the rest.

    >>> play(sl.Game(sl.boards.HOMEWORK, die=4), seed=1)
    <Playthrough of 4 turns: 0 → 1 → 3 → 7 → 9>
    """
    square = require_game(game).starting(start)
    require_playable([(game, square, frozenset([game.board.last]))], games=1)
    rolls = rolls if isinstance(rolls, Iterable) else [rolls]
    given = (require_int(roll, "The roll", game.dice, len(game.chances)) for roll in rolls)
    die = random_rolls(game, None if seed is None else require_int(seed, "The seed", 0))
    return played(game, square, chain(given, die))


def random_rolls(game: Game, seed: int | None) -> Iterator[int]:
    """Random rolls, without end."""
    die, edges = random.Random(seed), list(accumulate(map(float, game.chances)))
    while True:
        yield die.choices(range(1, len(edges) + 1), cum_weights=edges)[0]


def played(game: Game, start: int, rolls: Iterable[int], most_turns: int = -1) -> Playthrough:
    """Play until the game ends, or the rolls run out, or `most_turns` have been taken."""
    now, steps, rolls = TurnState(start), [], iter(rolls)
    while now.square < game.board.last and most_turns and (roll := next(rolls, 0)):
        steps.append(step := game.step(now, roll))
        now, most_turns = step.after, most_turns - step.ends_turn
    return Playthrough(game, start, tuple(steps))


def narrated(game: Game, step: RollResult, roll: str = "a roll of") -> str:
    """What one roll did, as a sentence."""
    square, landed, rests = step.before.square, step.landed, step.after.square
    what = f"stays on {square}" if landed == WASTED else f"lands on {landed}"
    if step.before.streak == 2 and step.roll in game.again:
        what = f"is the third in a row, so the piece goes back to {rests}"
    elif square == game.board.start and game.enter and step.roll not in game.enter:
        what = f"may not enter, so the piece {what}"
    elif square + step.roll > game.board.last:
        what = f"overshoots, so the piece {what}"
    if landed not in (WASTED, rests):
        what += f" and takes the {'ladder' if rests > landed else 'snake'} to {rests}"
    return f"From {square}, {roll} {step.roll} {what}.{'' if step.ends_turn else ' Roll again.'}"
