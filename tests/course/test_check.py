import re
from decimal import Decimal
from fractions import Fraction

import naive
import numpy as np
import pytest
from examples import CLASSIC, HOMEWORK, games_with_squares
from hypothesis import given, settings

import snakes_and_ladders as sl


def mean(answer, **options):
    return sl.check.expected_turns(answer, HOMEWORK, **options)


def loki(answer, **options):
    return sl.check.visit_probability(answer, HOMEWORK, visit=3, start=6, **options)


@pytest.mark.parametrize(
    "answer",
    [69 / 8, "69/8", " 69 / 8 ", "8 5/8", Fraction(69, 8), "8.625", 8.63, Decimal("8.625")]
    + [np.float64(8.625), np.array([8.625]), 8.625000000000002],
)
def test_a_right_answer_in_any_form(answer):
    assert mean(answer)


@pytest.mark.parametrize("answer", [None, ...])
def test_no_answer_is_met_calmly(answer):
    assert mean(answer).status == sl.check.move(answer, HOMEWORK).status == "unanswered"
    assert not mean(answer)


@pytest.mark.parametrize(
    "answer",
    ["eight", "8,625", "1/0", "", [8.625], True, float("nan"), "__import__('os')", np.ones(6), 1j],
)
def test_what_is_no_number_is_said_to_be_none(answer):
    assert "cannot be read as a number" in mean(answer).message


@pytest.mark.parametrize(
    ("verdict", "diagnosis"),
    [
        (mean("17/2"), "starts on 1"),
        (mean("85/8"), "bounces"),
        (mean(4.891), "past the last square wins"),
        (mean("225/46"), "leave out the rolls that overshoot"),
        (mean("77/8"), "start counts as a turn"),
        (mean(0), '"1 +"'),
        (mean(9 / 2.5), "divided by the average roll"),
        (mean(1), "rows and columns"),
        (mean(naive.mean(sl.Game(HOMEWORK.board, die=3), 0)), "top face"),
        (mean("221/32"), "rolled again"),
        (mean(8.6), "significant digits"),
        (mean(8.5713), "a simulation never matches"),
        (mean(9), "none of the usual"),
        (mean(8.22, games=10_000), "cut off after about 20"),
        (loki("1/2"), "visits are counted instead of games"),
        (loki(0.507, games=10_000), "visits are counted instead of games"),
        (loki(2500, games=10_000), "between 0 and 1"),
        (loki(0), "before taking the jump"),
        (loki("75%"), "does not happen"),
        (
            sl.check.expected_turns(43.47, sl.Game(CLASSIC.board, overshoot="win")),
            "turn of its own",
        ),
    ],
)
def test_a_wrong_answer_is_diagnosed_and_the_right_one_kept_back(verdict, diagnosis):
    assert verdict.status == "wrong" and diagnosis in verdict.message
    assert not re.search(r"69/8|8\.6|1/4|0\.25|36\.1", verdict.message)


def test_a_simulated_answer_is_judged_by_its_standard_error():
    assert mean(8.5, games=10_000) and not mean(8.5, games=1_000_000)
    assert loki(0.26, games=10_000) and not loki(0.27, games=10_000)


@settings(max_examples=60)
@given(games_with_squares(2))
def test_the_naive_answers_pass_on_any_board(case):
    game, start, square = case
    assert sl.check.expected_turns(naive.mean(game, start), game, start=start)
    chance = naive.visit(game, square, start)
    assert sl.check.visit_probability(chance, game, visit=square, start=start)
    assert not sl.check.visit_probability(chance + Fraction(1, 7), game, visit=square, start=start)


def test_an_unknown_exercise_is_refused():
    with pytest.raises(ValueError, match="no exercise '99.1'"):
        sl.check.exercise("99.1", 1)
