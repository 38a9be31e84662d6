"""Judging a number without giving the right one away."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

from ..basics.inputs import shown
from .verdict import UNANSWERED, LongShot, Verdict, causes, right, wrong

LEAST_DIGITS = 3
STANDARD_ERRORS = 3
NO_CAUSE = "This check cannot tell why, so go over each step."


@dataclass(frozen=True)
class Key:
    """A right answer, and what each likely mistake gives instead, keyed by a note about it."""

    right: Any
    mistakes: Mapping[str, Any] | Callable[[], Mapping[str, Any]]  # a function, if they are slow
    standard_error: float | None = None  # for an answer that is to be simulated
    probability: bool = False
    tolerance: float = 1e-9  # relative; wider where the question says "about"
    warning: str = ""  # about the question itself, and said in place of any diagnosis


@dataclass(frozen=True)
class Answer:
    """A number as it was given. `rounding` is the most that its last digit could hide."""

    value: float
    rounding: float
    written: str

    def agrees(self, exact: Any, tolerance: float = 1e-9) -> bool:
        """Whether it is `exact`, to all the digits given and to three at least."""
        digit = Decimal(self.value).adjusted() + 1 - LEAST_DIGITS
        slack = min(self.rounding, 10.0**digit / 2) if self.value else 0
        return math.isclose(self.value, exact, rel_tol=tolerance, abs_tol=slack * (1 + 1e-9))


def read(answer: Any) -> Answer | None:
    """The number in an answer, if there is one.

    >>> read("8 5/8").value, read(8.63).rounding, read("eight")
    (8.625, 0.005, None)
    """
    if getattr(answer, "size", None) == 1:  # a NumPy number, or an array that holds just one
        answer = answer.item()
    if isinstance(answer, bool) or not isinstance(answer, Real | Decimal | str):
        return None
    try:
        written = str(float(answer) if isinstance(answer, float) else answer).strip()
        text = written.replace("−", "-")
        if parts := re.fullmatch(r"(?:(\d+)\s+)?(-?\d+)\s*/\s*(\d+)", text):  # 69/8, or 8 5/8
            return Answer(int(parts[1] or 0) + int(parts[2]) / int(parts[3]), 0, written)
        if re.fullmatch(r"\d{2,3}(,\d{3})+", text):  # but "8,625" could have a decimal comma
            text = text.replace(",", "")
        number = Decimal(text.removesuffix("%")).scaleb(-2 if text.endswith("%") else 0)
        # Python writes 119 as 119.0, so only a string's final zeros are known to be digits.
        place = (number if isinstance(answer, str) else number.normalize()).as_tuple().exponent
        rounding = 10.0**place / 2 if isinstance(place, int) else 0
        written = f"{answer:.10g}" if isinstance(answer, float) else written
        return None if number.is_nan() else Answer(float(number), rounding, written)
    except (ValueError, ArithmeticError):
        return None


def judge(given: Any, key: Key) -> Verdict:
    """Compare an answer with its key."""
    if given is None:
        return Verdict("unanswered", "Your answer is None, which is what print() gives back too.")
    if given is ...:
        return UNANSWERED
    if not (answer := read(given)):
        example = 'Give one number, such as 2.5, "5/2" or Fraction(5, 2).'
        return wrong(f"{shown(given)} cannot be read as a number.", example)
    seen = f"You gave {answer.written[:60]}."
    if answer.agrees(key.right, key.tolerance):
        return right(seen)
    if abs(answer.value - key.right) <= (allowed := STANDARD_ERRORS * (key.standard_error or 0)):
        return right(
            f"{seen} That is within {STANDARD_ERRORS} standard errors ({allowed:.2g}) of the exact "
            "value, which is all that a simulation can promise. A smaller bug could hide there."
        )
    if key.warning:
        return wrong(seen, key.warning)
    if key.right == math.inf:
        return wrong(seen, "Is it certain that the counting ever stops?")
    known = key.mistakes() if callable(key.mistakes) else key.mistakes
    mistakes = {note: float(value) for note, value in known.items()}
    if key.probability and not 0 <= answer.value <= 1:
        # Here few mistakes compete, so a rough fit means something.
        fitting = [n for n, v in mistakes.items() if v > 1 and abs(answer.value / v - 1) < 0.05]
        about = f"It is about what you get if {fitting[0]}." if len(fitting) == 1 else ""
        return wrong(seen, "A probability lies between 0 and 1.", about)
    if key.standard_error is not None:
        return wrong(seen, _about_an_estimate(answer, key.right, key.standard_error, mistakes))
    return wrong(seen, _about_a_calculation(answer, key, mistakes))


def _exact_fits(answer: Answer, mistakes: Mapping[str, float]) -> list[str]:
    notes = [note for note, value in mistakes.items() if math.isclose(answer.value, value)]
    in_24ths = 24 * answer.value  # a round number such as 5/2 or 1/3 may just be a guess
    guessable = math.isinf(in_24ths) or math.isclose(in_24ths, round(in_24ths))
    return [] if guessable and all(isinstance(note, LongShot) for note in notes) else notes


def _about_a_calculation(answer: Answer, key: Key, mistakes: Mapping[str, float]) -> str:
    exact = causes(_exact_fits(answer, mistakes))
    if 0 < answer.rounding < 0.5 and abs(answer.value - key.right) <= answer.rounding:
        advice = (
            f"That is too rounded to tell. Give a fraction, or {LEAST_DIGITS} significant digits."
        )
        return f"{advice} If it is not rounded: {exact}" if exact else advice
    if exact:
        return exact
    # A few digits fit some mistake by chance, unless the mistakes lie far apart.
    fitting = [note for note, value in mistakes.items() if answer.agrees(value, key.tolerance)]
    crowd = {f"{v:.9g}" for v in mistakes.values() if abs(v - answer.value) < 20 * answer.rounding}
    is_rough = len(crowd) > 1 or answer.rounding > answer.value / 2000
    if fitting and is_rough and key.tolerance < 1e-6:
        return f"{NO_CAUSE} If it is rounded, more digits may show the cause."
    if not fitting and math.isclose(answer.value, key.right, rel_tol=0.01):
        return "That is within 1% of the exact value, but this check wants the exact value itself."
    return causes(fitting) or NO_CAUSE


def _about_an_estimate(
    answer: Answer, exact: Any, error: float, mistakes: Mapping[str, float]
) -> str:
    """Within the noise of 10,000 games, a fit to one mistake is too often luck to be named."""
    words = f"That is more than {STANDARD_ERRORS} standard errors from the exact value."
    if abs(answer.value - exact) <= 4 * error:
        return f"{words} A sound simulation does that about once in 370 runs, so try another seed."
    return f"{words} " + (
        causes(_exact_fits(answer, mistakes))
        or "An estimate is too rough to show why, so test your functions on scripted rolls. If "
        "they pass, look at what those tests cannot see. Are the die and the squares those in the "
        "question? Does each game count just once, with no long one cut off or thrown away?"
    )
