"""Judging a number without giving the right one away."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from ...display import short_repr
from ...markov import FirstPassage
from ...numbers import parse_number
from .verdict import UNANSWERED, LongShot, Verdict, right, wrong

LEAST_DIGITS = 3
USUAL_ERRORS, MOST_ERRORS = 3, 4  # standard errors; a bell curve passes 4 once in 16,000
NO_CAUSE = "This check cannot tell why, so go over each step."
TOO_ROUNDED = f"That is too rounded to tell. Give a fraction, or {LEAST_DIGITS} significant digits."
NEAR = "That is within 1% of the exact value, but some digit that you gave is wrong."
NOT_LUCK = "That is too many standard errors from the exact value to be luck."
TOO_NOISY = (
    "An estimate is too rough to show why, so test your functions on scripted rolls. If they "
    "pass, look at what those tests cannot see. Are the die and the squares those in the "
    "question? Does each game count just once, with no long one cut off or thrown away?"
)


@dataclass(frozen=True)
class Key:
    """A right answer, and what each likely mistake gives instead, keyed by a note about it."""

    right: Any
    mistakes: Mapping[str, Any] | Callable[[], Mapping[str, Any]]  # a function, if they are many
    standard_error: float | None = None  # for an answer that is to be simulated
    probability: bool = False
    tolerance: float = 1e-9  # relative; wider where the question says "about"
    could_be_luck: Callable[[float], bool] | None = None  # if a bell curve is too rough a guide
    hint: str = ""  # for a wrong answer whose cause is not named
    lists_rivals: bool = True  # when several mistakes fit alike


@dataclass(frozen=True)
class Answer:
    """A number as it was given. `rounding` is the most that its last digit could hide."""

    value: float
    rounding: float
    written: str
    noise: float = 0  # what a calculation in its kind of float may be out by, as a share of 1

    def agrees(self, exact: Any, tolerance: float = 1e-9) -> bool:
        """Whether it is `exact`, to all the digits given and to three at least."""
        if exact == 0:
            return abs(self.value) <= self.noise / 50
        digit = Decimal(self.value).adjusted() + 1 - LEAST_DIGITS
        slack = min(self.rounding, 10.0**digit / 2) * (1 + 1e-9) if self.value else 0
        return math.isclose(self.value, exact, rel_tol=max(tolerance, self.noise), abs_tol=slack)

    def may_be_rounded(self, exact: Any) -> bool:
        """Whether it is a decimal that `exact` rounds to, however few its digits."""
        return bool(abs(self.value - exact) <= self.rounding < 0.5)


def read(answer: Any) -> Answer | None:
    """The number in an answer, if there is one.

    >>> read("8 5/8").value, read(8.63).rounding, read("eight")
    (8.625, 0.005, None)
    """
    if getattr(answer, "size", None) == 1:  # a NumPy number, or an array that holds just one
        answer = np.asarray(answer).flat[0]
    if isinstance(answer, float):  # a Share would be written with its standard error
        answer = float(answer)
    if isinstance(answer, str | Decimal):
        if re.fullmatch(r"(?i)inf(inity)?|∞", str(answer).strip()):
            return Answer(math.inf, 0, str(answer))
        if re.fullmatch(r"\d{2,3}(,\d{3})+", str(answer)):  # "8,625" could have a decimal comma
            answer = str(answer).replace(",", "")
    if (number := parse_number(answer)) is None:
        return None
    try:
        value, text = float(number), str(answer).strip()
    except (OverflowError, ValueError):  # it has hundreds of digits
        return None
    if not isinstance(number, float):
        return Answer(value, _rounding(text, is_typed=isinstance(answer, str)), text)
    # A float32 is still known by its 24 bits after it has been turned into one of Python's floats.
    is_short = math.frexp(value)[0] * 2**24 % 1 == 0
    is_single = isinstance(answer, np.float32) or (is_short and not value.is_integer())
    noise = 5e-5 if is_single else 5e-11
    return Answer(value, _rounding(text, is_typed=False), f"{float(text):.10g}", noise)


def _rounding(text: str, *, is_typed: bool) -> float:
    """Half of the last place. Python writes 119 as 119.0, so only typed zeros count as digits."""
    if "/" in text:
        return 0
    digits = Decimal(text.replace("−", "-").removesuffix("%"))
    place = (digits if is_typed else digits.normalize()).as_tuple().exponent
    return 10.0 ** min(place - 2 * text.endswith("%"), 300) / 2 if isinstance(place, int) else 0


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
        return right(seen, words, "A smaller bug could hide there.")
    known = key.mistakes() if callable(key.mistakes) else key.mistakes
    mistakes = {note: float(value) for note, value in known.items()}
    if key.probability and not is_possible:
        # Here few mistakes compete, so a rough fit means something.
        fitting = [n for n, v in mistakes.items() if v > 1 and abs(answer.value / v - 1) < 0.05]
        named = tuple(fitting) if len(fitting) == 1 else ()
        about = f"It is about what you get if {named[0]}." if named else ""
        return replace(wrong(seen, "A probability lies between 0 and 1.", about), causes=named)
    remark, causes = _diagnosis(answer, key, mistakes)
    if len(causes) == 1 or (causes and key.lists_rivals):
        unless = "If it is not rounded:" if remark == TOO_ROUNDED else ""
        return wrong(seen, remark, unless, causes=causes)
    return wrong(seen, remark, key.hint) if remark or key.hint else wrong(seen, NO_CAUSE)


def _diagnosis(answer: Answer, key: Key, mistakes: Mapping[str, float]) -> tuple[str, list[str]]:
    """What can be said of a wrong number, and the known mistakes that give it."""
    exact = _plausible(answer, [n for n, v in mistakes.items() if math.isclose(answer.value, v)])
    if key.standard_error is not None:
        # Within the noise of 10,000 games, a rough fit to one mistake is too often luck to name.
        return NOT_LUCK if exact else f"{NOT_LUCK} {TOO_NOISY}", exact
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
        return f"{NO_CAUSE} If it is rounded, more digits may show the cause.", []
    return "", _plausible(answer, fitting)


def _luck(answer: Answer, key: Key, error: float) -> str:
    """What to say of an estimate that a sound simulation could give, or else nothing."""
    errors = abs(answer.value - key.right) / error
    if errors <= USUAL_ERRORS:
        return (
            f"That is within {USUAL_ERRORS} standard errors ({USUAL_ERRORS * error:.2g}) of the "
            "exact value, which is all that a simulation can promise."
        )
    if key.could_be_luck(answer.value) if key.could_be_luck else errors <= MOST_ERRORS:
        return (
            f"That is unusual: it is more than {USUAL_ERRORS} standard errors from the exact "
            "value. Luck can do that, but if another seed does it too, look for a cause."
        )
    return ""


def _plausible(answer: Answer, notes: list[str]) -> list[str]:
    """The notes, unless all are long shots, which a simple number such as 1/8 fits by chance."""
    value = answer.value
    is_simple = math.isinf(value) or math.isclose(value, Fraction(value).limit_denominator(100))
    return [] if is_simple and all(isinstance(note, LongShot) for note in notes) else notes


# A bell curve is a poor guide to a few games, or to rare long ones. Chernoff's bound always holds:
# for any θ, the chance that the average of n games is as far out as x, on θ's side of the mean, is
# at most (E[exp(θX)] / exp(θx))ⁿ. An estimate is refused only if some θ makes that very small, so
# that a sound simulation is refused less than once in 10,000: half of that on each side.
LOG_RAREST = math.log(1 / 20_000)


def share_could_be_luck(share: float, chance: float, games: int) -> bool:
    """Whether Chernoff's bound allows a share of games. Its best θ gives a relative entropy.

    >>> share_could_be_luck(0.265, 1 / 4, 10_000), share_could_be_luck(0.27, 1 / 4, 10_000)
    (True, False)
    """
    outcomes = [(seen, p) for seen, p in [(share, chance), (1 - share, 1 - chance)] if seen]
    if not all(p for _, p in outcomes):
        return False
    return -games * sum(seen * math.log(seen / p) for seen, p in outcomes) > LOG_RAREST


def mean_could_be_luck(mean: float, passage: FirstPassage, variance: float, games: int) -> bool:
    """Whether Chernoff's bound allows a mean length, for each θ near the bell curve's best one."""
    if not variance or mean < passage.shortest:
        return False
    Q = passage.transitions.part(passage.unknowns, passage.unknowns)
    R = passage.transitions.part(passage.unknowns, passage.target)
    arrived = dict.fromkeys(passage.target, 1)
    usual = math.copysign(math.sqrt(-2 * LOG_RAREST / variance / games), mean - passage.mean)
    for power in sorted(range(-24, 8), key=abs):
        theta = float(np.clip(usual * 1.25**power, -20, 20))
        # By the first step, m = E[exp(θL)] solves m = exp(θ) (R1 + Qm), if it is finite.
        m = np.linalg.solve(np.identity(len(Q)) / math.exp(theta) - Q, R.sum(axis=1))
        if np.all((m > 0) & (m < math.inf)):
            from_start = passage.average(dict(zip(passage.unknowns, m, strict=True)) | arrived)
            if games * (math.log(from_start) - theta * mean) <= LOG_RAREST:
                return False
    return True
