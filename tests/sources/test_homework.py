"""The homework's answers, against values from a separate solver."""

from fractions import Fraction

import pytest
from support.examples import CLASSIC, HOMEWORK

import snakes_and_ladders as sl


@pytest.mark.parametrize(
    ("rule", "answers"),
    [("stay", "69/8 17/2 1/4"), ("bounce", "85/8 21/2 2/5"), ("win", "225/46 110/23 5/39")],
)
def test_both_questions_under_each_rule(rule, answers):
    from_0, from_1, loki = map(Fraction, answers.split())
    game = sl.Game(sl.boards.HOMEWORK, die=4, overshoot=rule)
    chain = sl.Chain(game, exact=True)
    assert (chain.expected_turns(), chain.expected_turns(start=1)) == (from_0, from_1)
    assert chain.visit_probability(3, start=6) == loki
    assert (chain.working().answer, chain.working(visit=3, start=6).answer) == (from_0, loki)
    for start, mean in (0, from_0), (1, from_1):
        run = sl.simulate(game, games=200_000, start=start, seed=1)
        assert abs(run.mean - mean) < 3 * run.standard_error
    visited = sl.simulate(game, games=200_000, start=6, visit=3, seed=1).visited
    assert abs(visited - loki) < 3 * visited.standard_error


def test_the_board_and_the_turns_left():
    assert sl.Board(9, jumps={2: 7, 5: 3, 8: 4}, start=0) == sl.boards.HOMEWORK
    left = sl.Chain(HOMEWORK, exact=True).turns_left()
    assert [left[square] for square in (3, 4, 6, 7)] == [8, 8, 6, 6]


def test_the_standard_errors_of_ten_thousand_games():
    assert round((sl.Chain(HOMEWORK).game_length().variance / 10_000) ** 0.5, 3) == 0.064
    run = sl.simulate(HOMEWORK, seed=1)
    assert run.standard_error == pytest.approx(0.064, abs=0.003)
    visited = sl.simulate(HOMEWORK, start=6, visit=3, seed=1).visited
    assert visited.standard_error == pytest.approx(0.0043, abs=0.0001)


def test_expected_visits_are_not_the_chance_of_a_visit():
    assert sl.Chain(HOMEWORK, exact=True).fundamental.at(6, 3) == Fraction(1, 2)


def test_the_full_game_has_101_states_and_19_are_never_rested_on():
    assert len(sl.Chain(CLASSIC).matrix.states) == 101
    assert len(CLASSIC.fewest_turns()) == 101 - 19
