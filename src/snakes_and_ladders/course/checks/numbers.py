"""Judging a number without giving the right one away."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from ...display import short_repr
from ...inputs import as_row
from ...numbers import DECIMAL, parse_number
from .verdict import UNANSWERED, LongShot, Verdict, right, wrong

LEAST_DIGITS = 3
COMPUTED_DIGITS = 12  # Nobody types so many, so such an entry came from a program.
COMPUTED_ERROR = 1e-4  # A program that iterates may stop this far out, relative to the entry.
# These count standard errors. A bell curve is more than 4 out about once in 16,000.
USUAL_ERRORS, MOST_ERRORS = 3, 4
NO_CAUSE = "This check cannot find the mistake, so read each line of your calculation again."
TOO_ROUNDED = (
    f"That is too rounded to check. Give a fraction, or {LEAST_DIGITS} significant digits."
)
NEAR = "That is within 1% of the exact value, but some digit that you gave is wrong."
SLIP_IN_DIGITS = (
    "Every equation holds to within your rounding, but some digit is wrong. Look again at what you "
    "gave for {}."
)
NOT_LUCK = "That is too many standard errors from the exact value to be luck."


@dataclass(frozen=True)
class Key:
    """A right answer, and what each likely mistake gives instead, keyed by a note about it."""

    right: Any
    mistakes: Mapping[str, Any] | Callable[[], Mapping[str, Any]]  # a function if they are slow
    standard_error: float | None = None  # for an answer that is to be simulated
    probability: bool = False
    tolerance: float = 1e-9  # relative, and wider where the question says "about"
    could_be_luck: Callable[[float], bool] | None = None  # in place of a bell curve
    hint: str = ""  # for a wrong answer whose cause is not named
    lists_rivals: bool = True  # whether to list the mistakes, if several fit equally well


@dataclass(frozen=True)
class Answer:
    """A number as it was given. `rounding` is the most that its last digit could hide."""

    value: float
    rounding: float
    written: str
    noise: float = 0  # the relative error that a calculation in its kind of float may have made
    is_computed: bool = False  # whether it has too many digits to have been typed

    def margin(self, exact: Any) -> float:
        """Find how far it may be from `exact`: half of its last digit, and of exact's third."""
        if not self.value:  # Zero is no rounding of anything else, however small that is.
            return 0
        third_digit = Decimal(float(exact)).adjusted() + 1 - LEAST_DIGITS
        return min(self.rounding, 10.0**third_digit / 2) * (1 + 1e-9)

    @property
    def slack(self) -> float:
        """How far it may be from what was meant. With under three digits, it is taken as exact."""
        rounding = self.rounding if self.rounding < abs(self.value) / 199 else 0
        return max(rounding, self.noise * abs(self.value))

    def agrees(self, exact: Any, tolerance: float = 1e-9) -> bool:
        """Say whether it is `exact`, to all the digits given and to three at least."""
        if exact == 0:
            return abs(self.value) <= self.noise / 50
        relative = max(tolerance, self.noise)
        is_close = math.isclose(self.value, exact, rel_tol=relative, abs_tol=self.margin(exact))
        return is_close and self.value != 0

    def approximates(self, exact: Any, scale: float = 1) -> bool:
        """Say whether it agrees with `exact`, or was computed and has nearly converged to it.

        An entry that should be 0 is measured against `scale`, the size of the entries beside it.
        """
        allowed = COMPUTED_ERROR * (abs(exact) or scale)
        is_near = self.is_computed and abs(self.value - exact) <= allowed < math.inf
        return is_near or self.agrees(exact)

    def may_be_rounded(self, exact: Any) -> bool:
        """Say whether `exact` rounds to it, however few its digits.

        A whole number must be within 1% too, since 9 in place of 8.625 is more likely a mistake.
        """
        error = abs(self.value - exact)
        is_telling = self.rounding < 0.5 or (error < abs(exact) / 100 and exact != round(exact))
        return bool(error <= self.rounding and is_telling)


def wrong_places(
    answers: Sequence[Answer],
    exact: Sequence[Any],
    mistakes: Callable[[], Iterable[Sequence[Any]]] = tuple,
) -> list[int]:
    """List the places of the wrong entries in a distribution, a list of values or a matrix.

    A computed entry may be a little out, as a row of a high power of P is. That is not allowed if
    one of the known `mistakes` fits the answers better than the exact values do.
    """
    places = [i for i, answer in enumerate(answers) if not answer.agrees(exact[i])]
    scale = min(1, max(map(abs, exact)))
    far = [i for i in places if not answers[i].approximates(exact[i], float(scale))]

    def distance(values: Sequence[Any]) -> float:
        pairs = zip(answers, values, strict=True)
        return float(sum(abs(answer.value - v) for answer, v in pairs if answer.value != v))

    if far != places and any(distance(other) < distance(exact) for other in mistakes()):
        return places
    return far


def read(answer: Any) -> Answer | None:
    """Find the number in an answer, if there is one.

    >>> read("8 5/8").value, read(8.63).rounding, read("eight")
    (8.625, 0.005, None)
    """
    answer = as_row(answer)
    if getattr(answer, "shape", None) == (1,) or (isinstance(answer, list) and len(answer) == 1):
        [answer] = answer
    if isinstance(answer, float):  # A Share is a float that would be written with its error.
        answer = float(answer)
    if isinstance(answer, str | Decimal):
        if re.fullmatch(r"(?i)inf(inity)?|∞|oo", str(answer).strip()):
            return Answer(math.inf, 0, str(answer))
        if re.fullmatch(r"\d{2,3}(,\d{3})+", str(answer)):  # "8,625" could have a decimal comma.
            answer = str(answer).replace(",", "")
    if (number := parse_number(answer)) is None:
        return None
    try:
        value, text = float(number), str(answer).strip()
    except (OverflowError, ValueError):  # It has hundreds of digits.
        return None
    if number and not value:  # It is too small for a float, but must not be taken for 0.
        value = math.ulp(0) if number > 0 else -math.ulp(0)
    if not isinstance(number, float):
        rounding = _rounding(text, is_typed=isinstance(answer, str))
        return Answer(value, rounding, text, is_computed=_is_computed(text, value))
    if not DECIMAL.fullmatch(text):  # It is a formula, or a complex number.
        text = str(np.float32(value) if isinstance(answer, np.complex64) else value)
    # A float32 is still known by its 24 bits after it has been turned into one of Python's floats.
    is_short = math.frexp(value)[0] * 2**24 % 1 == 0
    is_single = isinstance(answer, np.float32) or (is_short and not value.is_integer())
    noise = 5e-5 if is_single else 5e-11
    rounding = _rounding(text, is_typed=False)
    return Answer(value, rounding, f"{float(text):.10g}", noise, _is_computed(text, value))


def whole_number(answer: Any) -> int | None:
    """Find the whole number in an answer, such as a square, in whatever form it was given."""
    number = read(answer)
    return int(number.value) if number and number.value.is_integer() else None


def _rounding(text: str, *, is_typed: bool) -> float:
    """Find half of the last place of a number's text.

    Zeros at the end are digits only if they were typed after a decimal point. Python writes 119 as
    119.0, and 1140 may be rounded to three digits.
    """
    if "/" in text:
        return 0
    digits = Decimal(text.replace("−", "-").removesuffix("%"))
    place = (digits if is_typed and "." in text else digits.normalize()).as_tuple().exponent
    if not isinstance(place, int):  # The number is infinite.
        return 0
    return 10.0 ** min(place - 2 if text.endswith("%") else place, 300) / 2


def _is_computed(text: str, value: float) -> bool:
    """Say whether a number is a long decimal that is no simple fraction, such as 161/16 or 1/3."""
    parts = DECIMAL.fullmatch(text)
    if not parts or len(Decimal(parts["digits"]).normalize().as_tuple().digits) < COMPUTED_DIGITS:
        return False
    return not math.isclose(value, Fraction(value).limit_denominator(10_000), rel_tol=1e-13)


def judge(given: Any, key: Key) -> Verdict:
    """Compare an answer with its key."""
    if given is None:
        return Verdict("unanswered", "Your answer is None, which is what print() gives back too.")
    if given is ...:
        return UNANSWERED
    if not (answer := read(given)):
        example = 'Give one number, such as 2.5, "5/2" or Fraction(5, 2).'
        return wrong(f"{short_repr(given)} cannot be read as a number.", example)
    seen = f"You gave {answer.written[:60]}."
    if answer.agrees(key.right, key.tolerance):
        return right(seen)
    is_possible = 0 <= answer.value <= (1 if key.probability else math.inf)
    if key.standard_error and is_possible and (words := _luck(answer, key, key.standard_error)):
        return right(seen, words, "This check cannot find a bug with a small effect.")
    known = key.mistakes() if callable(key.mistakes) else key.mistakes
    mistakes = {note: float(value) for note, value in known.items()}
    if key.probability and not is_possible:
        # Few mistakes give a value above 1, so even a rough fit to one of them is worth naming.
        fitting = [n for n, v in mistakes.items() if v > 1 and abs(answer.value / v - 1) < 0.05]
        named = tuple(fitting) if len(fitting) == 1 else ()
        remark = "The answer must lie between 0 and 1."
        if not named or answer.agrees(mistakes[named[0]]):
            return wrong(seen, remark, causes=named)
        about = f"You get a result close to yours if {named[0]}."
        return replace(wrong(seen, remark, about), causes=named)
    remark, causes = _diagnosis(answer, key, mistakes)
    may_be_right = remark == TOO_ROUNDED
    if len(causes) == 1 or (causes and key.lists_rivals):
        return wrong(seen, remark, "If it is not rounded:" if may_be_right else "", causes=causes)
    hint = "" if may_be_right else key.hint  # A hint would make the student doubt a sound method.
    return wrong(seen, remark, hint) if remark or hint else wrong(seen, NO_CAUSE)


def _diagnosis(answer: Answer, key: Key, mistakes: Mapping[str, float]) -> tuple[str, list[str]]:
    """What can be said of a wrong number, and the known mistakes that give it."""
    exact = _plausible(answer, [n for n, v in mistakes.items() if math.isclose(answer.value, v)])
    if key.standard_error is not None:
        # An estimate often comes near some mistake's value by luck, so name only an exact fit.
        return NOT_LUCK, exact
    if answer.may_be_rounded(key.right):
        return TOO_ROUNDED, exact
    if exact:
        return "", exact
    fitting = [note for note, value in mistakes.items() if answer.agrees(value, key.tolerance)]
    if not fitting and math.isclose(answer.value, key.right, rel_tol=0.01):
        return NEAR, []
    # Of a great many mistakes, some will fit a few digits by chance, unless they lie far apart.
    crowd = {f"{v:.9g}" for v in mistakes.values() if abs(v - answer.value) < 20 * answer.rounding}
    is_rough = len(crowd) > 1 or answer.rounding > answer.value / 2000
    if fitting and is_rough and callable(key.mistakes):
        return f"{NO_CAUSE} If you rounded your answer, try giving more digits.", []
    return "", _plausible(answer, fitting)


def _luck(answer: Answer, key: Key, error: float) -> str:
    """What to say of an estimate that a sound simulation could give, or else nothing."""
    errors = abs(answer.value - key.right) / error
    if errors <= USUAL_ERRORS:
        return (
            f"That is within {USUAL_ERRORS} standard errors ({USUAL_ERRORS * error:.2g}) of the "
            "exact value, which is all that an estimate can promise."
        )
    if key.could_be_luck(answer.value) if key.could_be_luck else errors <= MOST_ERRORS:
        return (
            f"That is unusual: it is more than {USUAL_ERRORS} standard errors from the exact "
            "value. Luck can do that, but only rarely, so look for a cause."
        )
    return ""


def _plausible(answer: Answer, notes: list[str]) -> list[str]:
    """Drop the notes if all are far-fetched and the answer is as simple as 1/8.

    So simple a number fits some far-fetched mistake by coincidence.
    """
    value = answer.value
    is_simple = math.isinf(value) or math.isclose(value, Fraction(value).limit_denominator(100))
    return [] if is_simple and all(isinstance(note, LongShot) for note in notes) else notes
