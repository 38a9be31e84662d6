"""What one more jump would do to the mean, for every jump at once."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..completion import unlisted
from ..display import short_repr
from ..game import Game
from ..inputs import MOST_PLAYERS, require_int
from ..numbers import Floats
from ..progress import with_progress
from ..refusal import Refusal
from ..solver import Chain
from .iterative import Iterative
from .rank_one import RankOne

Jump = tuple[int, int]

TIED = 1e-11  # Effects whose relative difference is less than this count as equal.
BATCH = 64  # This many jumps are tried together. Much larger arrays are slow to allocate.


def ranking(effects: Floats) -> Any:
    """List the positions of some effects, from the least up. Tied effects keep their order."""
    order = np.argsort(effects)
    tied = np.isclose(effects[order], np.roll(effects[order], 1), rtol=TIED, atol=0)
    place = np.cumsum(~tied)  # Tied effects get the same place.
    return order[np.lexsort((order, place))]


@unlisted("game", "players", "arrays", "of")
class JumpEffects(Mapping[Jump, float]):
    """`effects[a, b]` is the change in the mean length if the jump a→b is added to `game`."""

    def __init__(self, game: Game, players: int = 1) -> None:
        Chain(game).first_passage().require_an_end("its mean is infinite and cannot be compared")
        players = require_int(players, "The number of players", 1, MOST_PLAYERS)
        self.game, self.players = game, players
        self._sources = [s for s in game.board.squares[1:-1] if s not in game.board.jumps]
        self._method = Iterative(game, players) if players > 1 or game.again else RankOne(game)
        self._rows: dict[int, Floats] = {}
        self._singles: dict[Jump, float] = {}

    def _row(self, a: int) -> Floats:
        if a not in self._rows:
            self._rows[a] = self._method(a)
        return self._rows[a]

    def of(self, jumps: list[Jump], report: Callable[[float], None] | None = None) -> list[float]:
        """Find the effects of some legal jumps. If that is slow, `report` gets the progress."""
        if isinstance(self._method, RankOne):
            return [self._row(a).item(b) for a, b in jumps]
        new = [jump for jump in jumps if jump not in self._singles]
        for done in range(0, len(new), BATCH):
            if report:
                report(done / len(new))
            batch = new[done : done + BATCH]
            self._singles.update(zip(batch, self._method.together(batch).tolist(), strict=True))
        return [self._singles[jump] for jump in jumps]

    def best(self, count: int = 5) -> list[tuple[Jump, float]]:
        """List the `count` jumps that shorten the game most, with their effects."""
        return self._ranked(count, 1)

    def worst(self, count: int = 5) -> list[tuple[Jump, float]]:
        """List the `count` jumps that lengthen the game most, with their effects."""
        return self._ranked(count, -1)

    def _ranked(self, count: int, sign: int) -> list[tuple[Jump, float]]:
        count = require_int(count, "The number of jumps to list", 0)
        sources, targets, effects = self.arrays()
        order = ranking(sign * effects)[:count]
        return [((sources.item(i), targets.item(i)), effects.item(i)) for i in order]

    def arrays(self) -> tuple[Any, Any, Floats]:
        """Give every legal jump's start, end and effect, in order of squares."""
        start, size = self.game.board.start, self.game.board.last + 1
        sources, targets = np.meshgrid(self._sources, np.arange(start, size), indexing="ij")
        progress = with_progress(self._sources, "Trying every jump: {} squares done")
        rows = [self._row(a) for a in progress]
        effects = np.array(rows).reshape(-1, size)[:, start:]
        legal = sources != targets
        return sources[legal], targets[legal], effects[legal]

    def __getitem__(self, jump: Jump) -> float:
        if not isinstance(jump, tuple) or len(jump) != 2:
            raise Refusal(f"A jump is two squares, as in effects[1, 6], not {short_repr(jump)}.")
        if jump not in self:
            self.game.board.with_jump(*jump)  # This refuses the jump, and says why.
        return float(self._row(jump[0])[jump[1]])

    def get(self, jump: Any, default: Any = None) -> Any:
        """Give the effect of a `jump`, or `default` if there can be no such jump."""
        return self[jump] if jump in self else default  # noqa: SIM401

    def __contains__(self, jump: object) -> bool:
        if not isinstance(jump, tuple) or len(jump) != 2:
            return False
        if not all(type(square) is int or isinstance(square, np.integer) for square in jump):
            return False
        a, b = map(int, jump)
        board = self.game.board
        return a in board.squares[1:-1] and a not in board.jumps and b in board.squares and a != b

    def __iter__(self) -> Iterator[Jump]:
        return ((a, b) for a in self._sources for b in self.game.board.squares if a != b)

    def __len__(self) -> int:
        return len(self._sources) * (len(self.game.board.squares) - 1)

    def __repr__(self) -> str:
        race = f"{self.players} players, " if self.players > 1 else ""
        return f"<The effects of {len(self):,} jumps that could be added ({race}{self.game})>"


def means_without(game: Game, mean: float) -> dict[int, float]:
    """Find what one player's `mean` would be without each jump, keyed by the jump's start."""
    formula = None if game.again or game.traps() else RankOne(game)

    def without(a: int) -> float:
        if formula and (change := formula.removing(a)) is not None:
            return mean + change
        return float(Chain(replace(game, board=game.board.without_jump(a))).expected_turns())

    return {a: without(a) for a in game.board.jumps}


def jump_effects(game: Game, *, players: int = 1) -> JumpEffects:
    """Find what each jump that could be added would do to the mean length.

    Parameters
    ----------
    game : Game
        It must be sure to end.
    players : int, default 1
        With several, the length is the rounds of a race.

    Returns
    -------
    JumpEffects
        A mapping from `(a, b)` to the change in the mean if a→b is added. That is infinite if the
        jump lets the game go on for ever, and zero if no roll lands on a. Its `best` and `worst`
        list the extremes.

    Examples
    --------
    >>> effects = sl.jump_effects(sl.Game(sl.boards.MATHS_MASTERS))
    >>> effects[2, 7], round(effects[2, 3], 4)
    (0.0, 0.1667)
    """
    return JumpEffects(game, players)
