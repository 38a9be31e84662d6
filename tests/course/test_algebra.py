import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import naive
from support.examples import HOMEWORK, games
from support.verdicts import cause

import snakes_and_ladders as sl

REST = [0, 1, 3, 4, 6, 7, 9]
P = naive.float_matrix(HOMEWORK)
LEFT = {0: "69/8", 1: 8.5, 3: 8, 4: Fraction(8), 6: 6.0, 7: np.float64(6)}
BOUNCE = sl.Game(HOMEWORK.board, die=4, overshoot="bounce")
SKY = sl.MarkovChain([[1 / 3, 2 / 3], [1 / 4, 3 / 4]], states=["rain", "sun"])


def changed(*entries):
    matrix = P.copy()
    for row, column, value in entries:
        matrix[row, column] = value
    return matrix


@pytest.mark.parametrize(
    "matrix",
    [
        P,
        P[:-1, :-1].tolist(),
        P[np.ix_(REST, REST)],
        P[np.ix_(REST[:-1], REST[:-1])],
        P * np.isin(range(10), REST)[:, None],  # nothing in the rows that never come into play
        [[str(Fraction(entry)) for entry in row] for row in P],
        sl.Chain(HOMEWORK, exact=True).reduced,
    ],
)
def test_a_right_matrix_in_any_layout(matrix):
    assert sl.check.matrix(matrix, HOMEWORK)


WRONG_MATRICES = [  # each with its wrong rows, and a pattern for its message
    (P.T, (), "right, but transposed"),
    (changed((7, 7, 0)), (7,), "square 7. It adds up to 0.5"),
    (changed((9, 9, 0)), (9,), "square 9. It adds up to 0,"),
    (changed((1, 3, 0.25), (1, 5, 0.25)), (1,), "It gives some probability to 5, .* a jump begins"),
    (changed((7, 7, 0.25), (7, 4, 0.5)), (7,), "square 7. Go through every outcome"),
    (naive.float_matrix(BOUNCE), (6, 7), "square 6.* look at: 7"),
    (P[:5, :5], (), "has 5 rows. It could have 10 for"),
    (P[:5], (), "not a square matrix"),
    ([[1, 0], [1]], (), "not a square matrix"),
    ([["half"] * 10] * 10, (), "'half' cannot be read"),
]


@pytest.mark.parametrize(("matrix", "rows"), [case[:2] for case in WRONG_MATRICES])
def test_a_wrong_matrix_is_told_its_wrong_rows_and_no_right_entry(matrix, rows):
    verdict = sl.check.matrix(matrix, HOMEWORK)
    assert (verdict.status, verdict.states) == ("wrong", rows)
    assert not re.search(r"1/[24]|0\.25", verdict.message)


@pytest.mark.parametrize(("matrix", "words"), [case[::2] for case in WRONG_MATRICES])
def test_the_message_for_a_wrong_matrix(matrix, words):
    assert re.search(words, sl.check.matrix(matrix, HOMEWORK).message)


def test_the_matrix_of_another_game_is_told_which():
    verdict = sl.check.matrix(naive.float_matrix(BOUNCE), HOMEWORK)
    assert verdict.causes == (cause("bounce", "stay"),)


@given(games(), st.data())
def test_any_one_spoilt_row_is_the_one_named(game, data):
    first, rests = game.board.start, sorted(naive.reachable(game, game.board.start))
    matrix = naive.float_matrix(game)[first:, first:]
    assert sl.check.matrix(matrix, game)
    square = data.draw(st.sampled_from(rests))
    matrix[square - first] *= 0.9
    assert sl.check.matrix(matrix, game).states == (square,)


def test_a_labelled_matrix_is_read_by_its_labels():
    frame = pd.DataFrame(np.asarray(SKY.matrix), index=SKY.states, columns=SKY.states)
    assert sl.check.matrix(frame[["sun", "rain"]], SKY) and sl.check.matrix(frame[::-1], SKY)
    swapped = pd.DataFrame(frame.to_numpy(), index=["sun", "rain"], columns=["sun", "rain"])
    assert not sl.check.matrix(swapped, SKY)
    assert not sl.check.matrix(sl.MarkovChain(swapped).matrix, SKY)
    assert sl.check.matrix(pd.DataFrame(P[np.ix_(REST, REST)]), HOMEWORK)


def test_rounded_entries_need_three_digits():
    assert sl.check.matrix([[0.333, 0.667], [0.25, 0.75]], SKY)
    assert "too rounded" in sl.check.matrix([[0.33, 0.67], [0.25, 0.75]], SKY).message


def test_right_values():
    assert sl.check.turns_left(LEFT, HOMEWORK)
    assert sl.check.turns_left(LEFT | {0: 8.63, 9: 0, 2: 6}, HOMEWORK)
    assert sl.check.turns_left({"rain": 1.5}, SKY, until="sun")


WRONG_VALUES = [  # each with the states to look at, and a pattern for its message
    (LEFT | {0: 8.5}, (0,), r"equation for 0\. .* other equations hold"),
    (LEFT | {0: 8.6}, (), "7: 6}. That is too rounded"),
    (LEFT | {1: 8, 0: 8.5}, (1,), r"equation for 1\. "),
    (dict.fromkeys(LEFT, 0), (0, 1, 3, 4, 6, 7), r"equations for 0, 1, 3, 4, 6, 7\. "),
    (LEFT | {7: 5}, (0, 1, 3, 4, 6, 7), "value for 7 alone would correct them all"),
    (LEFT | {3: float("inf")}, (3,), "From 3, is it certain"),
    (LEFT | {9: 1}, (9,), "stops at 9"),
    (LEFT | {3: ...}, (3,), "also need your values for 3"),
    (LEFT | {3: "eight"}, (3,), "for 3 cannot be read"),
    (LEFT | {12: 1}, (12,), "no square 12"),
    (LEFT | {2: 999}, (2,), "for 2 is wrong"),
    ([8.625, 8.5], (), "Give a dict"),
]


@pytest.mark.parametrize(("values", "states"), [case[:2] for case in WRONG_VALUES])
def test_wrong_values_are_told_the_equations_that_they_break(values, states):
    verdict = sl.check.turns_left(values, HOMEWORK)
    assert (verdict.status, verdict.states) == ("wrong", states)


@pytest.mark.parametrize(("values", "words"), [case[::2] for case in WRONG_VALUES])
def test_the_message_for_wrong_values(values, words):
    assert re.search(words, sl.check.turns_left(values, HOMEWORK).message)


def test_values_that_solve_another_game_are_told_which():
    verdict = sl.check.turns_left({s: naive.mean(BOUNCE, s) for s in REST}, HOMEWORK)
    assert verdict.states == (6, 7) and verdict.causes == (cause("bounce", "stay"),)
    assert "69/8" not in verdict.message


@given(games(), st.data())
def test_the_one_miswritten_equation_is_the_one_named(game, data):
    assume(not game.traps())
    unknowns = sorted(naive.reachable(game, game.board.start))[:-1]
    assert sl.check.turns_left(naive.solve(game, unknowns, lambda s: 1), game)
    square = data.draw(st.sampled_from(unknowns))
    values = naive.solve(game, unknowns, lambda s: 1 + 100 * (s == square))
    verdict = sl.check.turns_left(
        {s: f"{t.numerator}/{t.denominator}" for s, t in values.items()}, game
    )
    assert verdict.states == (square,)


def test_blanks_are_unanswered():
    for verdict in (
        sl.check.matrix(..., HOMEWORK),
        sl.check.matrix([[..., ...], [..., ...]], SKY),
        sl.check.turns_left(dict.fromkeys(LEFT, ...), HOMEWORK),
    ):
        assert verdict.status == "unanswered"


def test_a_value_for_a_square_where_no_piece_rests_is_judged_too():
    assert sl.check.turns_left(LEFT | {2: naive.mean(HOMEWORK, 2), 9: 1e-16}, HOMEWORK)
    verdict = sl.check.turns_left(LEFT | {2: 999}, HOMEWORK)
    assert verdict.status == "wrong" and verdict.states == (2,)


def test_a_chains_own_reduced_matrix_is_right_beside_a_closed_class():
    chain = sl.MarkovChain([[0.5, 0.25, 0.25], [0, 0, 1], [0, 1, 0]])
    assert sl.check.matrix(chain.reduced, chain) and sl.check.matrix([[0.5]], chain)
    assert not sl.check.matrix([[0.25]], chain)


def test_rounding_in_floats_is_no_mistake():
    assert sl.check.matrix(np.asarray(SKY.matrix, np.float32), SKY)
    assert sl.check.matrix(changed((0, 0, 2.2e-16), (0, 9, -1e-17)), HOMEWORK)


def test_a_header_alone_labels_the_rows_too():
    right, swapped = [[3 / 4, 1 / 4], [2 / 3, 1 / 3]], np.asarray(SKY.matrix)
    assert sl.check.matrix(pd.DataFrame(right, columns=["sun", "rain"]), SKY)
    assert not sl.check.matrix(pd.DataFrame(swapped, columns=["sun", "rain"]), SKY)
    assert sl.check.matrix(pd.DataFrame(swapped, ["R", "S"], ["R", "S"])[["S", "R"]], SKY)
    assert not sl.check.matrix(pd.DataFrame(swapped, ["sun", "fog"], ["sun", "fog"]), SKY)


def test_a_right_stationary_distribution_in_any_form():
    for answer in {"sun": "8/11", "rain": "3/11"}, [0.273, 0.727], np.array([3, 8]) / 11:
        assert sl.check.stationary(answer, SKY)
    assert sl.check.stationary({9: 1}, HOMEWORK)
    assert sl.check.stationary({"Sun": "8/11", "Rain": "3/11"}, SKY)
    assert sl.check.stationary(
        [0.25, 0, 0.75], sl.MarkovChain([[1, 0, 0], [0.5, 0, 0.5], [0, 0, 1]])
    )
    assert sl.check.stationary([..., ...], SKY).status == "unanswered"


def test_a_wrong_stationary_distribution_is_told_the_equations_that_it_breaks():
    machine = sl.MarkovChain([[0.8, 0.2, 0], [0, 0.5, 0.5], [1, 0, 0]])
    assert sl.check.stationary([0.5, 0.2, 0.3], machine).states == (0, 2)
    assert sl.check.stationary({0: 0.5, 1: 0.5}, machine).states == (2,)
    assert len(sl.check.stationary(["1/3"] * 3, machine).causes) == 1
    for answer in [5, 2, 1], [0.63, 0.25, 0.13], [1, 0], {"fog": 1}, "5/8", [1.5, -0.25, -0.25]:
        verdict = sl.check.stationary(answer, machine)
        assert verdict.status == "wrong" and not verdict.causes
    assert "add up to 8" in sl.check.stationary([5, 2, 1], machine).message


def test_a_random_start_can_be_checked():
    coin = {0: "1/2", 1: "1/2"}
    assert sl.check.expected_turns("137/16", HOMEWORK, start=coin)
    assert sl.check.expected_turns(8.8, HOMEWORK, start=coin, games=10_000)
    assert not sl.check.expected_turns("69/8", HOMEWORK, start=coin)
    assert sl.check.visit_probability("5/8", HOMEWORK, visit=3, start={3: 0.5, 6: 0.5})
