"""One player, one game, one roll at a time. Read this before the rest of the simulator."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from ..basics.inputs import whole
from ..rules.game import Game, legal_game
from .limits import require_playable


@dataclass(frozen=True)
class Playthrough:
    """One game as it went: the rolls, and the squares rested on, beginning with the start."""

    game: Game
    rolls: tuple[int, ...]
    squares: tuple[int, ...]

    @property
    def turns(self) -> int:
        """The length of the game."""
        return len(self.rolls)

    def __repr__(self) -> str:
        return f"<Playthrough of {self.turns} turns: {' → '.join(map(str, self.squares))}>"

    def _repr_html_(self) -> str:
        from ..pictures.board import draw_path

        return draw_path(self)._repr_html_()


def play(
    game: Game, *, start: int | None = None, rolls: Sequence[int] = (), seed: int | None = None
) -> Playthrough:
    """Play one game to its end, using up any `rolls` given first. A `seed` fixes the rest.

    >>> play(sl.Game(sl.boards.HOMEWORK, die=4), seed=1)
    <Playthrough of 4 turns: 0 → 1 → 3 → 7 → 9>
    """
    square = legal_game(game).starting(start)
    require_playable(game, (square,), frozenset([game.board.last]), games=1)
    die = random.Random(None if seed is None else whole(seed, "The seed", 0))
    faces, weights = range(1, game.faces + 1), [float(chance) for chance in game.chances]

    rolled: list[int] = []
    squares = [square]
    while square != game.board.last:
        roll = rolls[len(rolled)] if len(rolled) < len(rolls) else die.choices(faces, weights)[0]
        square = game.move(square, roll)
        rolled.append(roll)
        squares.append(square)
    return Playthrough(game, tuple(rolled), tuple(squares))


def turn_in_words(game: Game, square: int, roll: int) -> str:
    """What one roll does, as a sentence."""
    landed, rests = game.landings[square, roll - 1], game.move(square, roll)
    what = f"lands on {landed}"
    if square + roll > game.board.last:
        what = f"overshoots, so the piece {what if landed >= 0 else f'stays on {square}'}"
    if landed not in (-1, rests):
        what += f" and takes the {'ladder' if rests > landed else 'snake'} to {rests}"
    return f"From {square}, a roll of {roll} {what}."
