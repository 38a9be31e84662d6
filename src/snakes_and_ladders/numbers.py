"""What a number means, as people really write one: 0.3, "3/10", "30%" or 1 - 0.7.

Binary cannot write 7/10, so in floats 1 - 0.7 is not 0.3, and 1 - 0.7 - 0.3 is not 0. The first
error would spoil every exact answer, and the second would add a step that the chain cannot take.
`undo_rounding` corrects both, but does not change a probability that really is tiny.
"""

import math
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import SupportsComplex

import numpy as np
from numpy.typing import NDArray

from .display import short_repr
from .refusal import Refusal

Floats = NDArray[np.float64]
Number = float | Fraction

EPSILON = 2.0**-52  # This is the gap between 1 and the next float.
LARGEST_DENOMINATOR = 10**6  # A fraction is called simple if its denominator is at most this.

FRACTION = re.compile(
    r"""(?P<sign>-?) (?: (?P<units>\d{1,30}) \s+ )?    # 8 in "8 5/8"
        (?P<top>\d{1,4000}) \s*/\s* (?P<bottom>0*[1-9]\d{0,4000})""",
    re.VERBOSE,
)
DECIMAL = re.compile(
    r"(?P<digits> [-+]? (?: \d{1,400}\.?\d{0,400} | \.\d{1,400} ) (?: [eE][-+]?\d{1,3} )? )"
    r"\s* (?P<percent>%?)",
    re.VERBOSE,
)


def parse_number(value: object) -> Number | None:
    """Find the number in a value, or give None. Text, whole numbers and fractions stay exact.

    Any other library's number, such as SymPy's square root, becomes a float. So does a complex
    number whose imaginary part is only rounding, as in an eigenvector from NumPy.

    >>> print(*map(parse_number, ["8 5/8", "9.5e-01", "25%", 0.1, "eight", True]))
    69/8 19/20 1/4 0.1 None None
    >>> parse_number(0.25 + 1e-17j), parse_number(0.25 + 0.1j)
    (0.25, None)
    """
    if isinstance(value, np.ndarray):
        return None if value.ndim else parse_number(value[()])
    if isinstance(value, float | np.floating):
        return None if math.isnan(value) else float(value)
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal):
        text = str(value).strip().replace("−", "-")
        if parts := FRACTION.fullmatch(text):
            size = int(parts["units"] or 0) + Fraction(int(parts["top"]), int(parts["bottom"]))
            return -size if parts["sign"] else size
        if parts := DECIMAL.fullmatch(text):
            return Fraction(parts["digits"]) / (100 if parts["percent"] else 1)
        return None
    return _real_part(value) if isinstance(value, SupportsComplex) else None


def _real_part(value: SupportsComplex) -> float | None:
    """Give a complex number's real part, if its imaginary part is no more than rounding."""
    try:
        number = complex(value)
    except TypeError:  # SymPy raises this for an expression that still has a symbol in it
        return None
    rounding = 1000 * epsilon_of([value]) * max(1, abs(number.real))
    return number.real if abs(number.imag) <= rounding and not math.isnan(number.real) else None


def may_be_only_rounding(number: float) -> bool:
    """Say whether a tiny float looks like what is left when a subtraction should have given 0.

    Such a remainder has only a few binary digits. It is a simple fraction times a power of two.

    >>> may_be_only_rounding(1 - 0.7 - 0.3), may_be_only_rounding(6.0**-20)
    (True, False)
    """
    if not 0 < abs(number) < 2.0**-40:
        return False
    digits = math.frexp(number)[0]
    return math.isclose(digits, Fraction(digits).limit_denominator(20_000), rel_tol=4 * EPSILON)


def require_fraction(value: object, name: str) -> Fraction:
    """Read one number, which must not be negative, as the fraction that it means.

    >>> print(require_fraction(1 - 0.9, "A level"), require_fraction("1/3", "A level"))
    1/10 1/3
    """
    number = parse_number(value)
    if number is None or not 0 <= number < math.inf:
        raise Refusal(f"{name} must be a finite number, zero or more, not {short_repr(value)}.")
    if isinstance(number, float):
        tolerance = max(4 * EPSILON, number * epsilon_of([value]) / 2)
        number = float(_nearest_simple(np.array([number]), np.array(tolerance))[0][0])
    return simplest_fraction(number)


def epsilon_of(values: Sequence[object]) -> float:
    """Find the relative precision of the least precise kind of float among some values."""
    kinds = {
        kind for kind in map(type, values) if issubclass(kind, np.floating | np.complexfloating)
    }
    return max([EPSILON, *(float(np.finfo(kind).eps) for kind in kinds)])


@lru_cache(maxsize=256, typed=True)
def simplest_fraction(number: Number) -> Fraction:
    """Find the fraction with the least denominator that rounds to a float. Keep a fraction."""
    exact = Fraction(number)
    if isinstance(number, Fraction) or exact.denominator == 1:
        return exact
    below, above = (Fraction(math.nextafter(number, way)) for way in (0, math.inf))
    return _simplest_between((below + exact) / 2, (exact + above) / 2)


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """Find the fraction in [low, high] with the least denominator, by continued fractions."""
    if math.ceil(low) <= high:
        return Fraction(math.ceil(low))
    units = math.floor(low)
    return units + 1 / _simplest_between(1 / (high - units), 1 / (low - units))


def parse_row(
    values: Sequence[object], refusal: Callable[[int], Refusal]
) -> tuple[list[Number], list[int]]:
    """Read a row of probabilities or weights, and list the positions of any that are in doubt.

    Rounding errors are removed from floats, and fractions are exact already. If a value is negative
    or is not a number, this calls `refusal` with the value's position, and raises the result.
    """
    row = []
    for i, value in enumerate(values):
        if (number := parse_number(value)) is None or not -1e300 < number < 1e300:
            raise refusal(i)
        row.append(number)
    floats = [i for i, number in enumerate(row) if isinstance(number, float)]
    meant, doubtful = _one_row(tuple(map(float, row)), epsilon_of(values)) if floats else ([], [])
    for i in floats:
        row[i] = meant[i]
    if min(row) < 0:
        raise refusal(row.index(min(row)))
    return row, [i for i in floats if doubtful[i]]


@lru_cache(maxsize=64)  # Most of a rule's rows hold the same few probabilities.
def _one_row(row: tuple[float, ...], epsilon: float) -> tuple[list[float], list[bool]]:
    meant, doubtful = undo_rounding(np.array([row]), epsilon)
    return meant[0].tolist(), doubtful[0].tolist()


def undo_rounding(rows: Floats, epsilon: float) -> tuple[Floats, NDArray[np.bool_]]:
    """Remove rounding errors from some rows of weights, and say which entries are in doubt.

    A float within rounding of a simple fraction means that fraction. A *speck* is an entry that is
    smaller than the rounding of its row. It is 0 if it is negative, or if a subtraction could have
    left it. It is in doubt if it could be either rounding or a real probability. Otherwise it is
    real.

    >>> rows = np.array([[1 - 0.7, 0.7, 1 - 0.7 - 0.3], [1.0, 1e-17, 2**-55]])
    >>> meant, doubtful = undo_rounding(rows, EPSILON)
    >>> meant[0].tolist(), meant[1, 1].item(), doubtful[1].tolist()
    ([0.3, 0.7, 0.0], 1e-17, [False, False, True])
    """
    sizes = abs(rows)
    total = sizes.sum(axis=1, keepdims=True)
    # Beside a total of millions, every float would be within rounding of some simple fraction.
    tolerance = np.maximum(4 * EPSILON * np.minimum(total, 1000), sizes * epsilon / 2)
    meant, denominators = _nearest_simple(rows, tolerance)
    is_large = sizes >= 4 * epsilon * total
    is_speck = ~is_large & (rows != 0)
    if not is_speck.any():
        return meant, is_speck

    # What a subtraction leaves is a multiple of the last binary place of its smallest term. But
    # every float is a multiple of some tiny place, so a limit is set on how tiny that place may be.
    smallest = np.where(is_large, sizes, total).min(axis=1, keepdims=True)
    last_place = np.spacing(np.maximum(smallest, total * 2.0**-28))
    if epsilon > EPSILON:
        # A speck that is too large for ordinary rounding must come from the less precise floats.
        last_place = np.where(sizes < 4 * EPSILON * total, 1, epsilon / EPSILON) * last_place
    could_be_left = sizes % last_place == 0
    # But a subtraction leaves nothing if binary can write all its terms exactly.
    was_rounded = (is_large & (denominators & (denominators - 1) > 0)).any(axis=1, keepdims=True)
    is_zero = is_speck & ((rows < 0) | (could_be_left & was_rounded))

    # A speck that was then multiplied by a probability is a simple fraction of a power of two.
    scaled = np.where(sizes < 2.0**-40, sizes, 0) * 2.0**60
    multiple = _nearest_simple(scaled, 16 * EPSILON * scaled)[1]
    could_be_either = (could_be_left & (sizes < 2.0**-40)) | ((multiple > 0) & (multiple <= 10**4))
    return np.where(is_zero, 0, meant), is_speck & ~is_zero & could_be_either


def _nearest_simple(x: Floats, tolerance: Floats) -> tuple[Floats, NDArray[np.int64]]:
    """Move each float onto a simple fraction, not 0, if there is one within the tolerance.

    It also gives those fractions' denominators, with 0 where there is none. A fraction that is so
    close must be the last convergent of the float's continued fraction before the denominators q
    grow too large.
    """
    q, q_before, rest = np.ones_like(x), np.zeros_like(x), x - np.rint(x)
    # When the rest is 0, dividing by it makes q infinite or NaN, and that ends the expansion.
    with np.errstate(all="ignore"):
        last, most = q.copy(), np.minimum(LARGEST_DENOMINATOR, np.sqrt(0.5 / tolerance))
        while (is_simple := abs(q) <= most).any():
            np.copyto(last, q, where=is_simple)
            term = np.rint(rest := 1 / rest)
            q, q_before, rest = term * q + q_before, q, rest - term
    nearest = np.rint(x * last) / last
    is_near = (nearest != 0) & (abs(nearest - x) <= tolerance)
    return np.where(is_near, nearest, x), np.where(is_near, abs(last), 0).astype(np.int64)
