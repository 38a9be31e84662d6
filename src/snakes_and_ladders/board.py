"""A board: a run of squares, some of them joined by jumps."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from numbers import Integral
from typing import Any, NoReturn

from .completion import unlisted
from .display import short_repr
from .inputs import require_int
from .refusal import Refusal

MOST_SQUARES = 2_000


class Jumps(dict[int, int]):
    """A dict that cannot be changed, but can be hashed, pickled and copied."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("A board cannot be changed. with_jump and without_jump make new ones.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Jumps, (dict(self),)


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

    def __post_init__(self) -> None:
        # The class is frozen, so even its own tidying up has to go through object.__setattr__.
        tidy = partial(object.__setattr__, self)
        tidy("last", require_int(self.last, "The last square", 1, MOST_SQUARES))
        tidy("start", require_int(self.start, "The start square", 0, self.last - 1))
        if not isinstance(self.jumps, Mapping):
            raise Refusal(
                f"The jumps must be a dict such as {{2: 7, 5: 3}}, not {short_repr(self.jumps)}. "
                "To read them from text, use parse_jumps."
            )
        jumps = sorted(self._checked_jump(*jump) for jump in self.jumps.items())
        tidy("jumps", Jumps(jumps))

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
        source, target = self._checked_jump(source, target)
        if source in self.jumps:
            raise Refusal(
                f"Square {source} already has the jump {source}→{self.jumps[source]}. "
                "Remove that one first, or choose another square."
            )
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
        if self.square(source) not in self.jumps:
            choices = ", ".join(map(str, self.jumps)) or "no square of this board"
            raise Refusal(f"No jump begins on square {source}. Jumps begin on {choices}.")
        jumps = {a: b for a, b in self.jumps.items() if a != source}
        return Board(self.last, jumps=jumps, start=self.start)

    # Checking the jumps, and putting the board into words

    def _checked_jump(self, source: object, target: object) -> tuple[int, int]:
        jump = f"jump {short_repr(source)}→{short_repr(target)}"
        source = self._jump_end(source, f"The start of the {jump}")
        target = self._jump_end(target, f"The end of the {jump}")
        if source in (self.start, self.last):
            which = "start" if source == self.start else "last"
            advice = f"Begin it after {self.start} and before {self.last}."
            if source == self.start > 0:
                advice = (
                    f"If pieces begin on {source}, just leave it out. To keep it, leave the "
                    f"board's start at 0, and ask Chain(game).expected_turns(start={source})."
                )
            elif source == self.last < MOST_SQUARES:
                advice += " Or raise the last square."
            raise Refusal(
                f"The {jump} begins on the {which} square, where no jump may begin. {advice}"
            )
        if source == target:
            raise Refusal(f"The {jump} goes nowhere. End it on another square.")
        return source, target

    def _jump_end(self, value: object, name: str) -> int:
        """One end of a jump. If it is off the board, it may be the board that is wrong."""
        if isinstance(value, Integral) and self.last < int(value) <= MOST_SQUARES:
            raise Refusal(
                f"{name} is past the last square, {self.last}. Move it, or raise the last square."
            )
        if isinstance(value, Integral) and 0 <= int(value) < self.start:
            raise Refusal(
                f"{name} is before the start square, {self.start}. Move it, or lower the start."
            )
        return self.square(value, name)

    def __str__(self) -> str:
        where = f"on {self.start}" if self.start else "off the board on 0"
        sentences = [f"Squares {max(self.start, 1)} to {self.last}, starting {where}."]
        for kind, up in ("Ladder", True), ("Snake", False):
            jumps = [f"{a}→{b}" for a, b in self.jumps.items() if (b > a) == up]
            if jumps:
                sentences.append(f"{kind}{'s' * (len(jumps) > 1)}: {', '.join(jumps)}.")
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
