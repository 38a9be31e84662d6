"""Writing values, numbers and lists for a reader, in messages, tables and pictures."""

import math
import reprlib
from collections.abc import Iterable, Sequence
from fractions import Fraction
from numbers import Integral
from typing import Any

import numpy as np

from .refusal import Refusal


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
    """Quote a value for a message, briefly whatever its size.

    >>> short_repr([Fraction(0), Fraction(1, 3), np.float64(0.5), "six"])
    "[0, 1/3, 0.5, 'six']"
    """
    if type(value) is int and abs(value) < 10**30:  # This common case needs to be quick.
        return str(value)
    short = _AsWritten()
    short.maxother, short.maxlist, short.maxtuple = most, max(6, most // 5), max(6, most // 5)
    return short.repr(value)


def comma_list(items: Sequence[object], most: int = 12) -> str:
    """Join items with commas, and cut the list short if there are many."""
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")


def quoted(values: Iterable[object]) -> str:
    """List some values, such as states, each as `short_repr` quotes it."""
    return comma_list([short_repr(value) for value in values])


def pluralise(count: int, noun: str) -> str:
    """Write a count with its noun: "1 turn", or "2 turns"."""
    return f"{count} {noun}" if count == 1 else f"{count:,} {noun}s"


def format_number(value: Any, form: str, *, fractions_below: float = 0, minus: str = "-") -> str:
    """Write a number in one of Python's formats. Every picture, table and widget uses this.

    A fraction whose denominator is less than `fractions_below` stays a fraction. A small change
    that would round to zero keeps a digit, because "-0.0" looks like a mistake. `minus` is the sign
    to use.

    >>> [format_number(change, "+.1f") for change in (2.74, -0.019, -1e-5, 0.0, math.inf)]
    ['+2.7', '-0.02', '≈0', '0', '∞']
    >>> [format_number(Fraction(1, n), ".2g", fractions_below=100) for n in (36, 216)]
    ['1/36', '0.0046']
    """
    if isinstance(value, Fraction) and value.denominator < fractions_below:
        return str(value)
    if abs(value) == math.inf:
        return "∞" if value > 0 else f"{minus}∞"
    try:
        words = format(value if isinstance(value, Integral) else float(value), form)
    except (TypeError, ValueError):
        raise Refusal(
            f"{short_repr(form)} is no format for {short_repr(value)}. Try form='.2f' or '.0%'."
        ) from None
    if words[0] in "+-" and not words.strip("+-0.%"):
        small = abs(value) >= 0.005 and not form.endswith("%")
        words = f"{float(value):+.1g}" if small else "≈0" if value else "0"
    return words.replace("-", minus)


def written_total(total: float) -> str:
    """Write a sum of probabilities. A recurring decimal, such as 11/12, is written as a fraction.

    >>> written_total(1 / 4 + 2 / 3), written_total(0.2 + 0.7), written_total(3 * 0.333333)
    ('11/12', '0.9', '0.999999')
    """
    decimal, simple = f"{total:.10g}", Fraction(total).limit_denominator(1000)
    is_recurring = Fraction(decimal) != simple and math.isclose(total, simple, rel_tol=1e-13)
    return str(simple) if is_recurring else decimal


def with_error(estimate: float, error: float) -> str:
    """Write an estimate and its standard error, both rounded to two digits of the error."""
    places = max(0, 1 - math.floor(math.log10(error))) if 0 < error < math.inf else 0
    return f"{estimate:.{places}f} ± {error:.{places}f}"
