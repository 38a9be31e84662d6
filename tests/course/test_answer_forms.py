"""Right and slightly wrong answers, in the forms that NumPy, pandas and SymPy give them."""

import math
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from support import naive_chains
from support.examples import HOMEWORK

import snakes_and_ladders as sl
from snakes_and_ladders.course.exercises.lookup import KEYS

NAMES = ["rain", "sun", "fog", "snow"]


def decimal(x):
    return sympy.Float(float(x))


def root(x):
    """The same number to twelve digits, as a formula that SymPy cannot simplify."""
    return sympy.sqrt(sympy.Rational(x) ** 2 * (1 + sympy.Rational(1, 10**12)))


NUMBERS = {
    "fraction": lambda x: x,
    "text": str,
    "float": float,
    "three digits": lambda x: float(f"{float(x):.3g}"),
    "three digits as text": lambda x: f"{float(x):.3g}",
    "complex": lambda x: np.complex128(complex(x, 3e-17)),
    "float32": lambda x: np.float32(float(x)),
    "SymPy's fraction": sympy.Rational,
    "SymPy's decimal": decimal,
    "SymPy's short decimal": lambda x: sympy.N(sympy.Rational(x), 6),
    "SymPy's root": root,
}
LONE = NUMBERS | {
    "array": lambda x: np.array([float(x)]),
    "np.matrix": lambda x: np.matrix(float(x)),
    "SymPy's matrix": lambda x: sympy.Matrix([x]),
    "Series": lambda x: pd.Series([float(x)], ["mine"]),
}
ROWS = {
    "nested": lambda row: [row],
    "nested column": lambda row: [[x] for x in row],
    "np.matrix": lambda row: np.matrix(row, float),
    "np.matrix column": lambda row: np.matrix(row, float).T,
    "SymPy's column": sympy.Matrix,
    "SymPy's decimal row": lambda row: sympy.Matrix([row]).evalf(),
    "complex": lambda row: np.array(row, float) + 1e-17j,
    "Series": lambda row: pd.Series(np.array(row, float), NAMES[: len(row)])[::-1],
    "DataFrame": lambda row: pd.DataFrame([row], columns=NAMES[: len(row)], dtype=float),
} | {name: lambda row, form=form: list(map(form, row)) for name, form in NUMBERS.items()}
TABLES = {
    "np.matrix": lambda P: np.matrix(P, float),
    "rows of an np.matrix": lambda P: list(np.matrix(P, float)),
    "SymPy's matrix": sympy.Matrix,
    "SymPy's decimal matrix": lambda P: sympy.Matrix(P).evalf(),
    "complex": lambda P: np.array(P, complex),
} | {name: lambda P, form=form: [list(map(form, r)) for r in P] for name, form in NUMBERS.items()}
ROUNDED = {name for name in NUMBERS if "three" in name or "short" in name}
pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # for np.matrix


@st.composite
def matrices(draw):
    size = draw(st.integers(2, 4))
    row = st.lists(st.integers(1, 9), min_size=size, max_size=size)
    counts = draw(st.lists(row, min_size=size, max_size=size))
    return [[F(count, sum(row)) for count in row] for row in counts]


def by_state(P):
    return {a: dict(zip(NAMES, row, strict=False)) for a, row in zip(NAMES, P, strict=False)}


def spoilt(values, place, by):
    return [x * by if i == place % len(values) else x for i, x in enumerate(values)]


#: Each changes the third significant digit of any number.
slips = st.sampled_from([F(1011, 1000), F(989, 1000), F(21, 20)])


@settings(max_examples=30)
@given(matrices(), slips)
def test_no_false_verdict_on_a_number(P, slip):
    rows, chain = by_state(P), sl.MarkovChain(by_state(P))
    last = chain.states[-1]
    mean = naive_chains.mean(rows, "rain", {last})
    checks = [
        (mean, lambda x: sl.check.expected_turns(x, chain, until=last)),
        (mean, lambda x: sl.check.answer(x, mean)),
        (F(4, 5), lambda x: sl.check.exercise("11.2", x)),
    ]
    if len(P) > 2:
        chance = naive_chains.chance(rows, "rain", {last}, {"sun"})
        checks += [
            (chance, lambda x: sl.check.visit_probability(x, chain, visit=last, avoid="sun"))
        ]
    for name, form in LONE.items():
        for right, check in checks:
            assert check(form(right)), name
            assert check(form(right * slip)).status == "wrong", name


@settings(max_examples=20)
@given(matrices(), slips, st.integers(0, 3))
def test_no_false_verdict_on_a_row(P, slip, place):
    rows, chain = by_state(P), sl.MarkovChain(by_state(P))
    pi, last = naive_chains.stationary(rows), chain.states[-1]
    left = {state: naive_chains.mean(rows, state, {last}) for state in chain.states[:-1]}
    for right, check in [
        (pi, lambda row: sl.check.stationary(row, chain)),
        (pi, lambda row: sl.check.answer(row, pi)),
        (left, lambda row: sl.check.turns_left(row, chain, until=last)),
    ]:
        for name, form in ROWS.items():
            if len(right) > 1 or name != "DataFrame":  # One cell has two labels to choose from.
                assert check(form(list(right.values()))), name
            assert check(form(spoilt(list(right.values()), place, slip))).status == "wrong", name


@settings(max_examples=20)
@given(matrices(), slips, st.integers(0, 3), st.integers(0, 3))
def test_no_false_verdict_on_a_matrix(P, slip, i, j):
    chain, i = sl.MarkovChain(by_state(P), exact=True), i % len(P)
    wrong = [spoilt(row, j, slip) if place == i else row for place, row in enumerate(P)]
    for name, form in TABLES.items():
        assert sl.check.matrix(form(P), chain) and sl.check.answer(form(P), chain.matrix), name
        assert sl.check.matrix(form(wrong), chain).states == (NAMES[i],), name
        assert sl.check.answer(form(wrong), chain.matrix).states == (NAMES[i],), name


@given(matrices())
def test_an_eigenvector_and_a_row_of_a_high_power_are_right(P):
    pi = np.array(list(naive_chains.stationary(by_state(P)).values()), float)
    chain, P = sl.MarkovChain(by_state(P)), np.array(P, float)
    values, vectors = np.linalg.eig(P.T)
    vector = vectors[:, values.real.argmax()]
    assert sl.check.stationary(vector / vector.sum(), chain)
    for power in range(1, 40):
        row = np.linalg.matrix_power(P, power)[0]
        error, digits = abs(row / pi - 1).max(), min(len(repr(x)) for x in row.tolist())
        is_simple = any(math.isclose(x, F(x).limit_denominator(10_000), rel_tol=1e-13) for x in row)
        if digits > 15 and not is_simple and not 0.99e-4 < error < 1.01e-4:
            assert bool(sl.check.stationary(row, chain)) == (error < 1e-4)


@settings(max_examples=10)
@given(matrices())
def test_every_call_reads_those_forms_as_plain_values(P):
    chain = sl.MarkovChain(by_state(P), exact=True)
    after = naive_chains.after(by_state(P), dict(zip(NAMES, P[0], strict=False)), 1)
    for name in TABLES.keys() - ROUNDED:
        assert np.allclose(np.asarray(sl.MarkovChain(TABLES[name](P)).matrix), np.array(P, float))
    for name in ROWS.keys() - ROUNDED:
        row = ROWS[name](P[0])
        assert chain.distribution(1, start=row) == pytest.approx(after), name
        if name not in ("Series", "DataFrame"):
            assert sl.Game(sl.Board(9), die=row).chances == pytest.approx(P[0]), name
            assert chain.matrix.__rmatmul__(row) == pytest.approx(list(after.values())), name
    for name in "complex", "SymPy's column", "np.matrix", "SymPy's root":
        bars = sl.pictures.bars(ROWS[name](P[0]), form=".2f")
        assert bars.alt == sl.pictures.bars(P[0], form=".2f").alt


def test_a_function_may_return_another_librarys_number():
    for form in decimal, sympy.Integer, complex:
        assert sl.check.move(lambda s, roll, form=form: form(HOMEWORK.move(s, roll)), HOMEWORK)
        assert not sl.check.move(lambda s, roll, form=form: form(s), HOMEWORK)


def test_an_exercise_takes_its_squares_in_any_form():
    for states in np.array([2, 4, 5]), sympy.Matrix([2, 4, 5]), pd.Series([2.0, 4.0, 5.0]):
        assert sl.check.exercise("11.7", states)
    assert not sl.check.exercise("11.7", np.array([2, 4]))
    assert sl.check.exercise("A2.1", np.matrix([7.0, 9.0]))


def test_infinity_and_what_is_no_real_number():
    endless = sl.MarkovChain([[1, 0], [0, 1]], start=0)
    assert sl.check.expected_turns(sympy.oo, endless, until=1)
    ragged = [np.ones((2, 2)), np.ones((2, 3))]
    for answer in sympy.Symbol("p"), sympy.I, sympy.zoo, sympy.nan, 0.5 + 0.01j, ragged:
        for right in "1/2", ["1/2"], ["1/2", "1/2"]:
            assert sl.check.answer(answer, right).status == "wrong"
        assert sl.check.matrix(answer, endless).status == "wrong"
        assert sl.check.turns_left(answer, HOMEWORK).status == "wrong"


@pytest.mark.parametrize(
    ("given", "right", "passes"),
    [
        ("1140", 1144.39, True),
        (1140, 1144.39, True),
        ("1140.0", 1144.39, False),
        ("1100", 1144.39, False),
        (1, 0.9969, False),
        (10, 9.96, False),
        ("10", 9.96, False),
        (1, 0.9996, True),
        (161 / 16, "81/8", False),
        (1 / 3 + 1e-6, "1/3", False),
        (0, 1e-20, False),
        (0, 6.0**-20, False),
        (0, F(1, 10**400), False),
        (6.0**-20, 6.0**-20, True),
        ([0, 1], [1e-20, 1], False),
        ([1 / 3 + 1e-6, 2 / 3 - 1e-6], ["1/3", "2/3"], True),
        ([0.333334, 0.666666], ["1/3", "2/3"], False),
        ([3333 / 9998, 2 / 3], [3334 / 10001, "2/3"], False),
        ([1 / 3, 2 / 3], np.array([[1 / 3, 2 / 3]]), True),
    ],
)
def test_the_digits_that_an_answer_needs(given, right, passes):
    assert bool(sl.check.answer(given, right)) is passes


def test_a_whole_number_near_the_answer_is_too_rounded():
    assert "too rounded" in sl.check.answer(10, 9.96).message


def test_a_computed_entry_that_fits_a_known_mistake_is_that_mistake():
    slip = [math.pi / 10 * (1 + 5e-5), 0.5]
    verdict = sl.check.answer(slip, [math.pi / 10, 0.5], mistakes={"you stop early": slip})
    assert verdict.causes == ("you stop early",)


@pytest.mark.parametrize("speck", [1 - 0.7 - 0.3, 0.3 - 0.1 - 0.2, (1 - 0.7 - 0.3) * 0.4, 2.0**-55])
def test_an_instructors_float_that_may_be_rounding_is_refused(speck):
    for right in speck, {"a": 1, "b": speck}:
        with pytest.raises(sl.Refusal, match="Write 0 .* or a Fraction"):
            sl.check.answer(..., right)
    assert not sl.check.answer(0, F(speck))


def test_one_wrong_digit_is_named_and_not_called_rounding():
    verdict = sl.check.exercise("11b.6", [0.5333, 0.2667, 0.1333, 0.0666])
    assert verdict.states == (3,) and "value for 3 alone" in verdict.message
    assert "rounded" not in verdict.message
    thirds = sl.MarkovChain({0: {0: "29/32", 1: "3/32"}, 1: {}})
    verdict = sl.check.turns_left({0: 10.66}, thirds)
    assert verdict.states == (0,) and "too rounded" not in verdict.message


@given(naive_chains.chains(), st.data())
def test_any_mixture_of_the_closed_classes_is_right_even_rounded(rows, data):
    chain = sl.MarkovChain(rows, exact=True)
    pi = chain.stationary(start=dict.fromkeys(rows, F(1, len(rows))))
    assert naive_chains.after(rows, pi, 1) == pi
    for form in str, NUMBERS["three digits"]:
        assert sl.check.stationary({state: form(p) for state, p in pi.items()}, chain)
    state = data.draw(st.sampled_from(list(rows)))
    assert not sl.check.stationary(pi | {state: pi[state] + F(1, 50)}, chain)


def test_with_several_classes_rounding_hides_no_mistake():
    slow = sl.MarkovChain([[0.9999, 0.0001, 0], [0.0001, 0.9999, 0], [0, 0, 1]])
    assert sl.check.stationary([0.313, 0.313, 0.375], slow)
    assert not sl.check.stationary([0.123, 0.503, 0.374], slow)
    message = sl.check.stationary([0.25, 0.26, 0.5], slow).message
    assert "value for 1 alone" in message and "rows of P" not in message


def test_a_high_power_may_leave_a_little_on_a_transient_state():
    P = np.array([[0.55, 0.45, 0], [0, 0.3, 0.7], [0, 0.6, 0.4]])
    assert sl.check.stationary(np.linalg.matrix_power(P, 20)[0], sl.MarkovChain(P))
    assert not sl.check.stationary(np.linalg.matrix_power(P, 10)[0], sl.MarkovChain(P))


@pytest.mark.parametrize(
    "name", [name for name in KEYS if name.startswith(("11", "13", "14", "15"))]
)
def test_advice_away_from_the_board_names_no_die(name):
    assert " die " not in sl.check.exercise(name, 0.987654).message


def test_a_simulated_chain_is_not_advised_about_a_die():
    sky = sl.MarkovChain([[0.5, 0.5], [0, 1]])
    assert " die " not in sl.check.expected_turns(3, sky, games=10_000).message
    assert " die " in sl.check.expected_turns(3, HOMEWORK, games=10_000).message
