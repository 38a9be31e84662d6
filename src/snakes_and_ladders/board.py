"""A board: a row of numbered squares, some of which are joined by jumps.

A **jump** is a ladder if it goes up, and a snake if it goes down. A board only records where the
jumps are. The rules for moving along it are in game.py, which is the next file to read.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial

from .completion import unlisted
from .inputs import require_int
from .jumps import (
    MOST_SQUARES,
    Jumps,
    require_a_jump_from,
    require_jump,
    require_jumps,
    require_no_jump_from,
)

__all__ = ["MOST_SQUARES", "Board", "Jumps"]


@unlisted("square")
@dataclass(frozen=True, repr=False)
class Board:
    """The squares of a game, and the jumps between them. A board cannot be changed.

    Parameters
    ----------
    last : int
        The square on which the game ends.
    jumps : dict, optional
        From the start of each jump to its end. A jump up is a ladder, and a jump down a snake.
    start : int, default 0
        The square on which a piece begins. Square 0 is off the board.

    Examples
    --------
    >>> print(sl.Board(9, jumps={2: 7, 5: 3}))
    Squares 1 to 9, starting off the board on 0. Ladder: 2→7. Snake: 5→3.
    """

    last: int
    _: KW_ONLY
    jumps: Mapping[int, int] = field(default_factory=dict)
    start: int = 0

    @property
    def squares(self) -> range:
        """Every square, from the start to the last."""
        return range(self.start, self.last + 1)

    def square(self, value: object, name: str = "The square") -> int:
        """Return `value` if it is one of this board's squares, and refuse it otherwise."""
        return require_int(value, name, self.start, self.last)

    def with_jump(self, source: int, target: int) -> "Board":
        """Make a new board with one more jump.

        Parameters
        ----------
        source, target : int
            The squares where the jump begins and ends.

        Returns
        -------
        Board

        Examples
        --------
        >>> sl.Board(9).with_jump(8, 4)
        Board(9, jumps={8: 4})
        """
        source, target = require_jump(source, target, self.start, self.last)
        require_no_jump_from(source, self.jumps)
        return Board(self.last, jumps={**self.jumps, source: target}, start=self.start)

    def without_jump(self, source: int) -> "Board":
        """Make a new board with one jump fewer.

        Parameters
        ----------
        source : int
            The square where that jump begins.

        Returns
        -------
        Board

        Examples
        --------
        >>> sl.boards.HOMEWORK.without_jump(2)
        Board(9, jumps={5: 3, 8: 4})
        """
        require_a_jump_from(self.square(source), self.jumps)
        jumps = {a: b for a, b in self.jumps.items() if a != source}
        return Board(self.last, jumps=jumps, start=self.start)

    # Checking the board, and putting it into words

    def __post_init__(self) -> None:
        # A frozen class forbids assignment, so the checked values are stored in this other way.
        store = partial(object.__setattr__, self)
        store("last", require_int(self.last, "The last square", 1, MOST_SQUARES))
        store("start", require_int(self.start, "The start square", 0, self.last - 1))
        store("jumps", require_jumps(self.jumps, self.start, self.last))

    def __str__(self) -> str:
        where = f"on {self.start}" if self.start else "off the board on 0"
        sentences = [f"Squares {max(self.start, 1)} to {self.last}, starting {where}."]
        for kind, up in ("Ladder", True), ("Snake", False):
            jumps = [f"{a}→{b}" for a, b in self.jumps.items() if (b > a) == up]
            if jumps:
                heading = kind if len(jumps) == 1 else f"{kind}s"
                sentences.append(f"{heading}: {', '.join(jumps)}.")
        sentences += [
            f"A piece that takes {a}→{b} rests on {b}: it does not go on to {self.jumps[b]}."
            for a, b in self.jumps.items()
            if b in self.jumps
        ]
        return " ".join(sentences)

    def __repr__(self) -> str:
        start = f", start={self.start}" if self.start else ""
        return f"Board({self.last}, jumps={dict(self.jumps)}{start})"

    def _repr_html_(self) -> str:
        from .pictures.board import draw_board

        return draw_board(self)._repr_html_()
