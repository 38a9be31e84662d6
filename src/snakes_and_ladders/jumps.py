"""A board's jumps: the checks that they must pass, and the dict that keeps them unchanged."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, NoReturn

from .display import short_repr
from .inputs import require_int
from .refusal import Refusal

MOST_SQUARES = 2_000


class Jumps(dict[int, int]):
    """A dict that cannot be changed, but can be hashed, pickled and copied."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("A board cannot be changed. Make a new one with with_jump or without_jump.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Jumps, (dict(self),)


def require_jumps(jumps: object, start: int, last: int) -> Jumps:
    """Check the jumps for a board of the squares from `start` to `last`, and put them in order."""
    if not isinstance(jumps, Mapping):
        raise Refusal(
            f"The jumps must be a dict such as {{2: 7, 5: 3}}, not {short_repr(jumps)}. "
            "To read them from text, use parse_jumps."
        )
    return Jumps(sorted(require_jump(a, b, start, last) for a, b in jumps.items()))


def require_jump(source: object, target: object, start: int, last: int) -> tuple[int, int]:
    """Check the two ends of one jump, for a board of the squares from `start` to `last`."""
    jump = f"jump {short_repr(source)}→{short_repr(target)}"
    source = _require_an_end(source, f"The start of the {jump}", start, last)
    target = _require_an_end(target, f"The end of the {jump}", start, last)
    if source in (start, last):
        which = "start" if source == start else "last"
        advice = f"Begin it after {start} and before {last}."
        if source == start > 0:
            advice = (
                f"If pieces begin on {source}, just leave it out. To keep it, leave the "
                f"board's start at 0, and ask Chain(game).expected_turns(start={source})."
            )
        elif source == last < MOST_SQUARES:
            advice += " Or raise the last square."
        raise Refusal(f"The {jump} begins on the {which} square, where no jump may begin. {advice}")
    if source == target:
        raise Refusal(f"The {jump} goes nowhere. End it on another square.")
    return source, target


def _require_an_end(value: object, name: str, start: int, last: int) -> int:
    """Check one end of a jump. If that end is off the board, the board's size may be the error."""
    if isinstance(value, Integral) and last < int(value) <= MOST_SQUARES:
        raise Refusal(f"{name} is past the last square, {last}. Move it, or raise the last square.")
    if isinstance(value, Integral) and 0 <= int(value) < start:
        raise Refusal(f"{name} is before the start square, {start}. Move it, or lower the start.")
    return require_int(value, name, start, last)


def require_no_jump_from(source: int, jumps: Mapping[int, int]) -> None:
    """Refuse to begin a second jump on one square."""
    if source in jumps:
        raise Refusal(
            f"Square {source} already has the jump {source}→{jumps[source]}. "
            "Remove that one first, or choose another square."
        )


def require_a_jump_from(source: int, jumps: Mapping[int, int]) -> None:
    """Refuse to remove a jump that is not there."""
    if source not in jumps:
        choices = ", ".join(map(str, jumps)) or "no square of this board"
        raise Refusal(f"No jump begins on square {source}. Jumps begin on {choices}.")
