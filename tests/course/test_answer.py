"""An instructor's own check, with answers as people type them, and the exercises' keys."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from support import naive
from support.examples import CLASSIC, MASTERS

import snakes_and_ladders as sl
from snakes_and_ladders.course.exercises.lookup import KEYS

HINT, SLIP = "Start from state 1.", "the last turn is not counted"
STATES, ROWS = ["rain", "sun"], [[1 / 3, 2 / 3], [0, 1]]
P = sl.MarkovChain(ROWS, states=STATES).matrix
FRAME = pd.DataFrame(ROWS, STATES, STATES)
SHARES = {"rain": "3/11", "sun": "8/11", "fog": 0}


def number(given, **more):
    return sl.check.answer(given, "20/3", mistakes={SLIP: "17/3"} | more, hint=HINT)


@pytest.mark.parametrize(
    "given", [20 / 3, "20/3", "6 2/3", 6.67, " 6.667 ", Fraction(20, 3), np.float32(20 / 3)]
)
def test_a_right_number(given):
    assert number(given)


@pytest.mark.parametrize("given", ["17/3", 17 / 3, 5.67, "5.667"])
def test_a_lone_mistake_is_named(given):
    verdict = number(given)
    assert (verdict.status, verdict.causes) == ("wrong", (SLIP,)) and HINT not in verdict.message


@pytest.mark.parametrize("given", [4, 5.7, 6.66, 7, -1, "inf", 0, "17/3", 5.67])
def test_otherwise_there_is_the_hint_and_never_the_answer(given):
    verdict = number(given, twin="17/3")
    assert (verdict.status, verdict.causes) == ("wrong", ()) and verdict.message.endswith(HINT)
    assert not any(words in verdict.message for words in ("20/3", "6.67", "6.666", SLIP, "twin"))


def test_a_right_answer_with_too_few_digits_gets_no_hint_about_the_method():
    verdict = number(6.7, twin="17/3")
    assert (verdict.status, verdict.causes) == ("wrong", ()) and "too rounded" in verdict.message
    hidden = HINT, "20/3", "6.67", "6.666", SLIP, "twin"
    assert not any(words in verdict.message for words in hidden)


def test_rivals_that_a_rounded_answer_also_fits_leave_no_half_sentence():
    verdict = sl.check.answer(0.5, 0.53, mistakes={"a": "1/2", "b": "1/2"})
    assert not verdict.causes and verdict.message.endswith("digits.")


def test_a_right_answer_may_be_negative_zero_or_infinite():
    for right, given in ("-1/3", -0.333), (0, 1 - 0.7 - 0.3), (np.inf, "∞"):
        assert sl.check.answer(given, right)
        assert sl.check.answer(5, right, mistakes={SLIP: 5}).causes == (SLIP,)


@pytest.mark.parametrize(
    ("given", "right"),
    [(..., 1), (None, 1), (..., SHARES), ({"rain": ..., "sun": 1}, SHARES), ([[1, 0], ...], P)],
)
def test_a_blank_is_unanswered(given, right):
    assert sl.check.answer(given, right).status == "unanswered"


@pytest.mark.parametrize(
    "given",
    [
        {"sun": 0.727, "fog": 0, "rain": "3/11"},
        {"Sun": "72.7%", "Rain ": 3 / 11},
        {"rain": 3 / 11, "sun": 8 / 11, "snow": 0},
        pd.Series({"sun": 8 / 11, "rain": 3 / 11}),
        pd.Series([3 / 11, 8 / 11, 0]),
        ("3/11", "8/11", 0),
        np.array([[3, 8, 0]]) / 11,
        pd.DataFrame({"share": {"sun": 8 / 11, "rain": 3 / 11}}),
        np.array([3, 8, 0], np.float32) / 11,
    ],
)
def test_a_right_dict(given):
    assert sl.check.answer(given, SHARES) and sl.check.answer(given, pd.Series(SHARES))


def test_keys_are_told_apart_exactly_before_they_are_matched_by_spelling():
    assert sl.check.answer({"a": 2, "A": 1, "3": 4}, {"A": 1, "a": 2, 3: 4})
    assert not sl.check.answer({"a": 1, "A": 2}, {"A": 1, "a": 2})


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"rain": "3/11"}, "'rain': 3/11, 'sun': nothing"),
        ({"rain": "3/11", "sun": 1}, "gave for 'sun'. Start"),
        ({"rain": 0.27, "sun": 0.73}, "too rounded"),
        ({"rain": "3/11", "sunny": "8/11"}, "and not 'sunny'"),
        ({"rain": "3/11", "Rain": "8/11"}, "two values for 'rain'"),
        ({"rain": "a bit"}, "'a bit' cannot be read"),
        (pd.Series([1, 2], ["rain", "rain"]), "should all be different"),
        ([1, 0], "should be 3 numbers, for 'rain', 'sun', 'fog'"),
        ({0.5, 0.25, 0}, "is a set, which has no order. Give numbers in a list or a dict"),
        ("1/2", "should be 3 numbers"),
        (np.ones((3, 3)), "cannot be read"),
    ],
)
def test_a_wrong_dict(given, words):
    verdict = sl.check.answer(given, SHARES, hint=HINT)
    assert verdict.status == "wrong" and words in verdict.message
    assert "8/11" not in verdict.message and "0.727" not in verdict.message


@pytest.mark.parametrize(
    "given",
    [
        P,
        [["1/3", 0.667], (0, 1)],
        np.array(ROWS),
        FRAME[::-1],
        FRAME[["sun", "rain"]].rename(columns=str.title),
        pd.DataFrame(ROWS),
        sl.MarkovChain(ROWS).matrix,
        pd.DataFrame(ROWS, ["R", "S"], ["R", "S"])[["S", "R"]],
        pd.DataFrame([[1, 0], [2 / 3, 1 / 3]], columns=["sun", "rain"]),
        {"sun": {"sun": 1}, "rain": {"sun": "2/3", "rain": "1/3"}},
    ],
)
def test_a_right_matrix(given):
    assert sl.check.answer(given, P) and sl.check.answer(given, FRAME)


def test_a_matrix_is_wrong_under_the_wrong_labels():
    assert sl.check.answer(pd.DataFrame(ROWS, STATES[::-1], STATES[::-1]), P).states == (*STATES,)


def test_a_table_whose_columns_are_not_named_as_its_rows_is_not_guessed_at():
    table = pd.DataFrame([[1, 0], [2 / 3, 1 / 3]], ["sun", "rain"], ["to sun", "to rain"])
    for verdict in sl.check.answer(table, P), sl.check.matrix(table, sl.MarkovChain(P)):
        assert verdict.status == "wrong" and "Give both the same states" in verdict.message
    assert sl.check.answer(table, [[1, 0], [2 / 3, 1 / 3]])


def test_a_right_answer_with_no_labels_goes_by_position():
    for given in P, FRAME, FRAME[["sun", "rain"]], pd.DataFrame(ROWS)[::-1]:
        assert sl.check.answer(given, ROWS)
    assert sl.check.answer([[1 / 3, 2 / 3], [1, 0]], ROWS).states == (1,)
    assert sl.check.answer((1, "1/2"), np.array([1, 0.5]))


def test_a_matrix_need_not_be_square():
    walk = sl.MarkovChain(lambda s: {s - 1: 0.5, s + 1: 0.5} if 0 < s < 4 else {}, start=2)
    B = pd.DataFrame({4: [1 / 4, 1 / 2, 3 / 4], 0: [3 / 4, 1 / 2, 1 / 4]}, [1, 2, 3])
    assert sl.check.answer(B, walk.absorption) and sl.check.answer(walk.absorption, B)
    assert sl.check.answer(B.T, walk.absorption).status == "wrong"


def test_a_mistake_in_a_matrix_is_named_only_if_it_alone_fits():
    swapped = {"rows and columns are swapped": FRAME.T[::-1]}
    given = [[0.333, 0], [0.667, 1]]
    assert sl.check.answer(given, P, mistakes=swapped).causes == (*swapped,)
    verdict = sl.check.answer(given, P, mistakes=swapped | {"twin": FRAME.T}, hint=HINT)
    assert not verdict.causes and verdict.message.endswith(HINT)


@pytest.mark.parametrize(
    "right",
    ["six", ..., None, True, np.nan, {}, [], [[1, 2], [3]], {"a": "b"}, [[[1]]], {1, 2}, MASTERS],
)
def test_a_bad_right_answer_is_refused_before_any_student_answers(right):
    with pytest.raises(sl.Refusal, match="The right answer must be a number"):
        sl.check.answer(..., right)


@pytest.mark.parametrize(
    ("right", "options", "words"),
    [
        (1, {"mistakes": [2]}, "mistakes must be a dict"),
        (1, {"mistakes": {2: SLIP}}, "mistakes must be a dict"),
        (1, {"mistakes": {"17/3": SLIP}}, "The mistake '17/3' must be a number"),
        (SHARES, {"mistakes": {SLIP: 2}}, "should be 3 numbers"),
        ("1/2", {"mistakes": {SLIP: 0.5}}, "gives the right answer"),
        (1, {"hint": 2}, "The hint must be text"),
    ],
)
def test_bad_mistakes_and_hints_are_refused(right, options, words):
    with pytest.raises(sl.Refusal, match=words):
        sl.check.answer(..., right, **options)


@pytest.mark.slow
@pytest.mark.parametrize("name", KEYS)
def test_an_exercises_mistakes_are_named(name):
    key = KEYS[name]()
    for note, value in key.mistakes.items():
        if value != pytest.approx(key.right) and (value <= 1 or not key.probability):
            assert note in sl.check.exercise(name, value).causes


@pytest.mark.parametrize("given", [[{0, 1}, {2, 3}], {frozenset({0, 1}), frozenset({2, 3})}])
def test_a_set_is_said_to_be_beyond_the_check(given):
    pairs = sl.MarkovChain({0: {1: 1}, 1: {0: 1}, 2: {3: 1}, 3: {2: 1}})
    assert "cannot say whether a set of states" in sl.check.answer(given, pairs.classes).message


def test_the_turns_that_begin_on_seven():
    matrices = map(naive.float_matrix, [MASTERS, sl.Game(MASTERS.board.with_jump(2, 7))])
    old, new = (np.linalg.inv(np.identity(9) - P[1:-1, 1:-1]) for P in matrices)
    assert sl.check.exercise("4.6", new[0, 6])
    for slip in old[0, 6], new[6, 0], new[0, 7], new[1, 6], new[0].sum():
        verdict = sl.check.exercise("4.6", slip)
        assert verdict.status == "wrong" and verdict.causes


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (sl.Board(25, jumps={7: 9, 8: 25}), "hurts:"),
        (sl.Board(10, jumps={2: 7, 3: 10, 9: 4}, start=1), "neither"),
        (MASTERS.board, "helps:"),
        (CLASSIC.board, "helps:"),
        (sl.Board(20, jumps=dict.fromkeys(range(1, 7), 12) | {8: 9, 10: 11}), "neither"),
    ],
)
def test_the_least_useful_ladder(board, words):
    feet = [a for a, b in board.jumps.items() if b > a]
    without = {a: naive.float_mean(sl.Game(board.without_jump(a))) for a in feet}
    for foot in feet:
        verdict = sl.check.exercise("10.3", (board, foot))
        assert bool(verdict) == (without[foot] == pytest.approx(min(without.values())))
        assert (words in verdict.message) == bool(verdict)
        assert sl.check.exercise("10.3", [sl.Game(board, die=3), foot]).status == verdict.status


def test_the_least_useful_ladder_needs_a_fit_board_and_a_foot():
    endless = sl.Board(20, jumps=dict.fromkeys(range(10, 16), 3) | {1: 2})
    unfit = [MASTERS, 3, (3, MASTERS), (sl.Board(9), 3), (endless, 1)]
    for answer in *unfit, (MASTERS, 9), (MASTERS, (3, 10)):
        assert sl.check.exercise("10.3", answer).status == "wrong"
    assert sl.check.exercise("10.3", (MASTERS, ...)).status == "unanswered"


def test_exercise_4_6_lists_each_cause_once_and_drops_no_rival():
    [cause] = sl.check.exercise("4.6", "5/3").causes
    assert "NumPy counts from 0" in cause
    assert len(sl.check.exercise("4.6", 1).causes) == 6
