"""Checks on what people hand to the package: counts, switches, dice and players."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from numbers import Integral
from typing import Any

import numpy as np

from .display import short_repr
from .numbers import parse_row, require_fraction, simplest_fraction
from .refusal import Refusal

MOST_FACES = 200
MOST_PLAYERS = 20

Die = int | Sequence[float | Fraction | str]


def require_int(value: object, name: str, least: int, most: float = math.inf) -> int:
    """Return `value` as an int, or refuse it if it is not a whole number from `least` to `most`.

    >>> require_int(0, "The count", 1, 200)
    Traceback (most recent call last):
    snakes_and_ladders.refusal.Refusal: The count must be a whole number from 1 to 200, not 0.
    """
    if isinstance(value, Fraction) and value.denominator == 1:
        value = value.numerator
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    allowed = f"of at least {least:,}" if most == math.inf else f"from {least:,} to {most:,}"
    raise Refusal(f"{name} must be a whole number {allowed}, not {short_repr(value)}.")


def require_bool(value: object, name: str) -> bool:
    """Return `value` if it is True or False."""
    if not isinstance(value, bool | np.bool_):
        raise Refusal(f"{name} must be True or False, not {short_repr(value)}.")
    return bool(value)


def require_level(value: object) -> Fraction:
    """Return the level of a quantile, as a fraction from 0 to 1."""
    level = require_fraction(value, "The level of a quantile")
    if level > 1:
        raise Refusal(f"The level of a quantile must be from 0 to 1, not {short_repr(value)}.")
    return level


def parse_hits(hits: Any, games: Any) -> tuple[int, int]:
    """Count the games in which something happened, and all the games, for a proportion."""
    if games is None:
        if np.asarray(hits).dtype != bool:
            raise Refusal(
                "Give one True or False for each game, or a count and `games`, "
                f"not {short_repr(hits)}."
            )
        if not np.size(hits):
            raise Refusal(
                "No games were selected, so there is no proportion. Check the condition that "
                "selects them."
            )
        hits, games = np.sum(hits), np.size(hits)
    games = require_int(games, "The number of games", 1)
    return require_int(hits, "The count", 0, games), games


def as_row(value: Any) -> Any:
    """Flatten a table that has just one row or one column, and return anything else as it is.

    NumPy's and SymPy's matrices are always tables, even when they hold a vector. A DataFrame
    becomes a Series, and so keeps its labels.

    >>> as_row([[1, 2]]), as_row([[1], [2]]), as_row([[1, 2], [3, 4]])
    ([1, 2], [1, 2], [[1, 2], [3, 4]])
    """
    shape: Sequence[int] = getattr(value, "shape", ())
    if len(shape) == 2 and 1 in shape:
        if hasattr(value, "iloc"):
            return value.iloc[:, 0] if shape[1] == 1 else value.iloc[0]
        return np.asarray(value).ravel()
    if isinstance(value, list) and value and all(isinstance(x, list | np.ndarray) for x in value):
        if len(value) == 1:
            return as_row(value[0])
        if all(np.ndim(part) == 1 == len(part) for part in map(as_objects, value)):
            return [part[0] for part in value]
    return value


def as_objects(value: Any) -> Any:
    """Make an array of whatever a value holds. Parts of unequal shapes stay whole, as entries."""
    try:
        return np.array(value, dtype=object)
    except ValueError:
        return np.fromiter(value, dtype=object)


def has_default_labels(labels: Any) -> bool:
    """Say whether these are the 0, 1, 2, … that pandas gives to rows that nobody has labelled."""
    return type(labels).__name__ == "RangeIndex" and list(labels) == list(range(len(labels)))


def parse_die(die: Any) -> Die:
    """Put a die in the form that a game keeps: a whole number, or a tuple of exact weights."""
    die = as_row(die)
    is_an_array = getattr(die, "ndim", 0) == 1
    if not (is_an_array or isinstance(die, Sequence)) or isinstance(die, str | bytes):
        return require_int(die, "The die, unless it is a list of weights,", 1, MOST_FACES)
    require_int(len(die), "The number of faces", 1, MOST_FACES)
    faces = enumerate(np.asarray(_by_face(die)) if is_an_array else die, 1)
    weights = parse_weights({f"The weight of face {face}": weight for face, weight in faces})
    if not any(weights):
        raise Refusal(
            f"Every weight in {short_repr(die)} is zero. Give at least one face a positive weight."
        )
    return tuple(int(weight) if weight.denominator == 1 else weight for weight in weights)


def _by_face(die: Any) -> Any:
    """Sort a pandas Series of counts by face, and refuse it if a face is missing."""
    faces = list(die.index) if hasattr(die, "index") else []
    if faces == list(range(len(faces))):
        return die
    if set(faces) != set(range(1, len(faces) + 1)):
        raise Refusal(f"The die's labels must be its faces 1, 2, …, not {short_repr(faces)}.")
    return die.sort_index()


def parse_weights(values: dict[str, Any]) -> list[Fraction]:
    """Read a set of weights, none of them negative. Each key is the weight's name in a message."""
    names, given = list(values), list(values.values())

    def refusal(i: int, why: str = "must be a finite number, zero or more, not") -> Refusal:
        return Refusal(f"{names[i]} {why} {short_repr(given[i])}.")

    meant, in_doubt = parse_row(given, refusal)
    if in_doubt:
        raise refusal(in_doubt[0], "may be just rounding. Write 0 or a Fraction, not")
    return [simplest_fraction(weight) for weight in meant]


def parse_rolls(rolls: Any, name: str, least: int, most: int) -> tuple[int, ...]:
    """Turn one roll, or several, into a tuple. None gives an empty tuple."""
    if isinstance(rolls, str):
        raise Refusal(f"{name} takes a roll or a list, such as [1, 6], not {short_repr(rolls)}.")
    if not isinstance(rolls, Iterable):
        rolls = [] if rolls is None else [rolls]
    return tuple(sorted({require_int(roll, f"Each roll in {name}", least, most) for roll in rolls}))


def parse_seats(game: Any, players: Any, starts: Any, *, default: int) -> list[tuple[Any, Any]]:
    """List each seat's game and start (None for the game's own). `game` may be a list of games."""
    counts = {} if players is None else {"players": players}
    if isinstance(starts, Sequence | np.ndarray) and not isinstance(starts, str):
        counts["starts"] = len(starts)
    elif starts is not None:
        raise Refusal(f"starts must be a list such as [75, 92], not {short_repr(starts)}.")
    if isinstance(game, list | tuple):
        counts["games"] = len(game)
    sizes = {require_int(n, f"The number of {name}", 1, MOST_PLAYERS) for name, n in counts.items()}
    if len(sizes) > 1:
        given = " but ".join(f"{size} {name}" for name, size in counts.items())
        raise Refusal(f"There are {given}. Give one of each for every seat.")
    size = sizes.pop() if sizes else default
    games = game if "games" in counts else [game] * size
    return list(zip(games, [None] * size if starts is None else starts, strict=True))
