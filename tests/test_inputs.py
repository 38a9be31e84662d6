from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import snakes_and_ladders as sl
from snakes_and_ladders.inputs import require_int
from snakes_and_ladders.numbers import require_fraction


@pytest.mark.parametrize("value", [True, 2.0, "2", None, -1, 11, 10**5000, [2]], ids=type)
def test_whole_refuses(value):
    with pytest.raises(sl.Refusal, match="The count must be a whole number from 0 to 10"):
        require_int(value, "The count", 0, 10)


def test_whole_turns_numpy_integers_into_ints():
    assert type(require_int(np.int8(3), "n", 0)) is int


@given(st.fractions(0, 1000, max_denominator=100_000))
def test_a_float_gives_back_the_simple_fraction_behind_it(exact):
    assert require_fraction(float(exact), "w") == exact


@given(st.floats(0, allow_infinity=False))
def test_the_fraction_rounds_to_the_float(number):
    assert float(require_fraction(number, "w")) == number


def test_a_single_precision_float_is_read_at_its_own_precision():
    assert require_fraction(np.float32(0.1), "w") == Fraction(1, 10)


@pytest.mark.parametrize(
    ("call", "written"),
    [
        (lambda: sl.Game(sl.Board(9), die=[Fraction(0)] * 2), "[0, 0]"),
        (lambda: sl.Game(sl.Board(9), die=np.zeros(2)), "[0.0, 0.0]"),
        (lambda: sl.Game(sl.Board(9), die=[Fraction(-1, 3)]), "not -1/3"),
        (lambda: sl.Board(9, jumps=[(np.int64(2), Fraction(7, 2))]), "[(2, 7/2)]"),
        (lambda: sl.Board(9, jumps=[10**5000]), "[a number of more than 30 digits]"),
        (lambda: sl.MarkovChain({Fraction(1, 2): {Fraction(1, 3): 1}}), "1/3"),
        (lambda: sl.MarkovChain(np.ones((5, 2, 10))), "array(5 × 2 × 10) is none"),
        (lambda: sl.parse_jumps(b"\x89PNG"), "not from raw bytes"),
    ],
)
def test_a_message_shows_a_value_as_it_is_written(call, written):
    with pytest.raises(sl.Refusal) as refusal:
        call()
    assert written in str(refusal.value)
