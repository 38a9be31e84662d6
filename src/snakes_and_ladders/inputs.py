"""Checks on the numbers that people hand to the package."""

import math
import reprlib
from collections.abc import Sequence
from fractions import Fraction
from numbers import Integral

import numpy as np


class _AsWritten(reprlib.Repr):
    """Short reprs, with numbers as people write them, however deep in a list or a dict."""

    def repr1(self, x: object, level: int) -> str:
        if isinstance(x, np.ndarray) and x.ndim > 1:
            return f"array({' × '.join(map(str, x.shape))})"
        if isinstance(x, np.generic | np.ndarray):
            x = x.tolist()
        if isinstance(x, int | Fraction) and max(abs(x.numerator), x.denominator) > 10**30:
            return "a number of more than 30 digits"
        if isinstance(x, Fraction):
            return str(x)
        if isinstance(x, bytes | bytearray):
            return "raw bytes"
        return super().repr1(x, level)


def short_repr(value: object, most: int = 30) -> str:
    """A value as an error message should quote it: short, whatever its size.

    >>> short_repr([Fraction(0), Fraction(1, 3), np.float64(0.5), "six"])
    "[0, 1/3, 0.5, 'six']"
    """
    short = _AsWritten()
    short.maxother, short.maxlist, short.maxtuple = most, max(6, most // 5), max(6, most // 5)
    return short.repr(value)


def comma_list(items: Sequence[object], most: int = 12) -> str:
    """Items with commas between them, cut short if there are many."""
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")


def pluralise(count: int, noun: str) -> str:
    """So many of something: "1 turn", or "2 turns"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def require_int(value: object, name: str, least: int, most: float = math.inf) -> int:
    """Return `value` as an int, or explain why it is no whole number from `least` to `most`.

    >>> require_int(0, "The number of faces", 1, 200)
    Traceback (most recent call last):
    ValueError: The number of faces must be a whole number from 1 to 200, not 0.
    """
    if isinstance(value, Fraction) and value.denominator == 1:
        value = value.numerator
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    allowed = f"of at least {least:,}" if most == math.inf else f"from {least:,} to {most:,}"
    raise ValueError(f"{name} must be a whole number {allowed}, not {short_repr(value)}.")


def require_bool(value: object, name: str) -> bool:
    """Return `value` if it is True or False."""
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {short_repr(value)}.")
    return bool(value)
