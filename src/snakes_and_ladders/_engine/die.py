"""A die: a number of faces, or a weight for each face."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ..inputs import require_int, short_repr
from ..numbers import epsilon_of, parse_number, simplest_fraction, undo_rounding_in_row
from .accurate import over_one_denominator

MOST_FACES = 200

Die = int | Sequence[float | Fraction]


def parse_die(die: Any) -> Die:
    """The die in the form that a game keeps: a whole number, or a tuple of exact weights."""
    is_an_array = getattr(die, "ndim", 0) == 1
    if not (is_an_array or isinstance(die, Sequence)) or isinstance(die, str | bytes):
        return require_int(die, "The die, unless it is a list of weights,", 1, MOST_FACES)
    require_int(len(die), "The number of faces", 1, MOST_FACES)
    weights = _weights(list(np.asarray(_by_face(die)) if is_an_array else die))
    if not any(weights):
        raise ValueError(
            f"Every weight in {short_repr(die)} is zero. Give some face a weight above 0."
        )
    return tuple(int(weight) if weight.denominator == 1 else weight for weight in weights)


def _by_face(die: Any) -> Any:
    """A pandas Series of counts may list the faces in any order, or miss one out."""
    faces = list(die.index) if hasattr(die, "index") else []
    if faces == list(range(len(faces))):
        return die
    if set(faces) != set(range(1, len(faces) + 1)):
        raise ValueError(f"The die's labels must be its faces 1, 2, …, not {short_repr(faces)}.")
    return die.sort_index()


def _weights(values: list[Any]) -> list[Fraction]:
    def refusal(i: int, why: str = "must be a finite number, zero or more, not") -> ValueError:
        return ValueError(f"The weight of face {i + 1} {why} {short_repr(values[i])}.")

    numbers = []
    for i, value in enumerate(values):
        if (number := parse_number(value)) is None or not -1e300 < number < 1e300:
            raise refusal(i)
        numbers.append(number)
    meant, in_doubt = undo_rounding_in_row(numbers, epsilon_of(values))
    if min(meant) < 0:
        raise refusal(meant.index(min(meant)))
    if any(in_doubt):
        raise refusal(in_doubt.index(True), "may be just rounding. Write 0 or a Fraction, not")
    return [simplest_fraction(weight) for weight in meant]


def chances_of(die: Die, dice: int) -> tuple[Fraction, ...]:
    """The chance of each total of so many dice, from 1 up.

    >>> print(*chances_of([1, 3], 1), "and", *chances_of(2, 2))
    1/4 3/4 and 0 1/4 1/2 1/4
    """
    weights = [Fraction(weight) for weight in ([1] * die if isinstance(die, int) else die)]
    one = ways = np.array([0, *weights], dtype=object) / sum(weights)
    for _ in range(dice - 1):
        ways = np.convolve(ways, one)
    return tuple(map(Fraction, ways[1:]))


def parse_rolls(rolls: Any, name: str, least: int, most: int) -> tuple[int, ...]:
    """One roll or several, as a tuple. None is no roll."""
    if isinstance(rolls, str):
        raise ValueError(
            f"{name} takes a roll or a list, such as 6 or [1, 6], not {short_repr(rolls)}."
        )
    if not isinstance(rolls, Iterable):
        rolls = [] if rolls is None else [rolls]
    return tuple(sorted({require_int(roll, f"Each roll in {name}", least, most) for roll in rolls}))


def whole_weights(chances: Sequence[Fraction]) -> list[int]:
    """The smallest whole numbers that are in proportion to some chances."""
    return list(over_one_denominator(chances)[0])
