"""Judging an answer without giving the right one away."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from html import escape
from numbers import Real
from typing import Any

from ..rules.inputs import shown

LEAST_DIGITS = 3
STANDARD_ERRORS = 3


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check found. It is true only for a right answer, so it can be asserted."""

    status: str  # "right", "wrong" or "unanswered"
    message: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        heading, colour = _LOOKS[self.status]
        style = f"border-left:5px solid {colour};padding:6px 12px;white-space:pre-wrap"
        return f'<div style="{style}"><b>{heading}</b> {escape(self.message)}</div>'


_LOOKS = {
    "right": ("Right.", "#009E73"),
    "wrong": ("Not yet.", "#D55E00"),
    "unanswered": ("Not answered yet.", "#8A8F98"),
}
UNANSWERED = Verdict(
    "unanswered", "Replace the three dots when you are ready, then run this again."
)


@dataclass(frozen=True)
class Key:
    """A right answer, and what each likely mistake gives instead, keyed by a note about it."""

    right: Any
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    standard_error: float | None = None  # for an answer that is to be simulated
    probability: bool = False
    tolerance: float = 1e-9  # relative; wider where the question says "about"


def judge(answer: Any, key: Key) -> Verdict:
    """Compare an answer with its key."""
    if answer is None or answer is ...:
        return UNANSWERED
    try:
        value, rounding = _read(answer)
    except (ValueError, ZeroDivisionError, InvalidOperation, OverflowError):
        example = 'Give one number, such as 2.5, "5/2" or Fraction(5, 2).'
        return Verdict("wrong", f"{shown(answer)} cannot be read as a number. {example}")
    if key.probability and not 0 <= value <= 1 + 1e-9:
        words = "A probability lies between 0 and 1. Is that a count, or a percentage with no sign?"
        return Verdict("wrong", words)
    if key.standard_error is not None:
        return _judge_estimate(value, key)

    def fits(target: Any, slack: float) -> bool:
        return math.isclose(value, target, rel_tol=key.tolerance, abs_tol=slack * (1 + 1e-9))

    enough = rounding < abs(value) / 10 ** (LEAST_DIGITS - 1) / 1.99
    if fits(key.right, 0):
        return Verdict("right", "")
    if exact := [note for note, wrong in key.mistakes.items() if fits(wrong, 0)]:
        return _wrong(exact)
    if fits(key.right, rounding):
        if enough:
            return Verdict("right", "It agrees to all the digits that you gave.")
        return Verdict(
            "wrong",
            "That is close, but too rounded to tell. "
            f"Give a fraction, or at least {LEAST_DIGITS} significant digits.",
        )
    notes = [note for note, wrong in key.mistakes.items() if enough and fits(wrong, rounding)]
    if not notes and rounding and math.isclose(value, key.right, rel_tol=0.03):
        return Verdict(
            "wrong",
            "This check wants the exact value. Rounding early or stopping a sum too soon changes "
            "the digits, and a simulation never matches them all.",
        )
    return _wrong(notes)


def _read(answer: Any) -> tuple[float, float]:
    """An answer's value, and how much rounding its last decimal place could hide."""
    if getattr(answer, "size", None) == 1:  # a NumPy number, or an array that holds just one
        answer = answer.item()
    if isinstance(answer, bool) or not isinstance(answer, Real | Decimal | str):
        raise ValueError
    written = str(float(answer) if isinstance(answer, float) else answer).replace("−", "-")
    if parts := re.fullmatch(r"\s*(?:(\d+)\s+)?(-?\d+)\s*/\s*(\d+)\s*", written):  # 69/8, 8 5/8
        return int(parts[1] or 0) + int(parts[2]) / int(parts[3]), 0
    if re.fullmatch(r"\d{2,3}(,\d{3})+", written):  # "8,625" could be a decimal comma
        written = written.replace(",", "")
    number = Decimal(written.strip().removesuffix("%"))
    if number.is_nan():
        raise ValueError
    number = number.scaleb(-2) if "%" in written else number
    places = number.as_tuple().exponent
    return float(number), 10.0**places / 2 if isinstance(places, int) and places < 0 else 0


def _judge_estimate(value: float, key: Key) -> Verdict:
    allowed = STANDARD_ERRORS * (key.standard_error or 0) + 1e-12
    if abs(value - key.right) <= allowed:
        return Verdict(
            "right",
            f"It is within {STANDARD_ERRORS} standard errors ({allowed:.2g}) of the exact value. "
            "That is all a simulation can promise, so a smaller bug could still hide there.",
        )
    nearest = sorted(key.mistakes, key=lambda note: abs(value - key.mistakes[note]))
    verdict = _wrong([note for note in nearest if abs(value - key.mistakes[note]) <= allowed])
    words = f"It is more than {STANDARD_ERRORS} standard errors from the exact value."
    if abs(value - key.right) <= 1.4 * allowed:
        words += " A sound simulation does that about once in 370 runs, so try another seed first."
    return Verdict("wrong", f"{words} {verdict.message}")


def _wrong(notes: list[str]) -> Verdict:
    if not notes:
        return Verdict("wrong", "It matches none of the usual mistakes, so go over each step.")
    return Verdict("wrong", f"That is what you get if {'; or if '.join(notes[:2])}.")
