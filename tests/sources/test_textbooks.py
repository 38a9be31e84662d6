"""Standard chains, against values from a separate solver."""

import math
from fractions import Fraction as F

import numpy as np
import pytest
from pytest import approx
from support.examples import CLASSIC, HOMEWORK

import snakes_and_ladders as sl


def ruin(target, up):
    return sl.MarkovChain(
        lambda s: {s + 1: up, s - 1: 1 - up} if 0 < s < target else {}, start=1, exact=True
    )


def test_the_fair_walk():
    walk = ruin(4, F(1, 2))
    assert [walk.expected_turns(start=s) for s in (1, 2, 3)] == [3, 4, 3]
    assert [walk.absorption.at(s, 4) for s in (1, 2, 3)] == [F(1, 4), F(1, 2), F(3, 4)]


def test_gamblers_ruin():
    gambler = ruin(8, 0.4)
    assert gambler.visit_probability(8) == gambler.working(visit=8, avoid=0).answer == F(128, 6305)
    assert gambler.expected_turns() == gambler.working().answer == F(5281, 1261)


@pytest.mark.parametrize(("pattern", "wait"), [("HH", 6), ("HT", 4)])
def test_the_wait_for_two_tosses(pattern, wait):
    coin = sl.MarkovChain(
        lambda s: {s[-1:] + "H": "1/2", s[-1:] + "T": "1/2"}, start="", exact=True
    )
    assert coin.expected_turns(until=pattern) == wait


def test_a_coin_on_nine_squares():
    board = sl.Board(9, jumps={2: 7, 3: 5, 6: 1, 8: 4}, start=1)
    chain = sl.Chain(sl.Game(board, die=2), exact=True)
    assert (chain.expected_turns(), chain.visit_probability(9, start=5, avoid=1)) == (7, F(2, 7))


def test_more_questions_about_the_homework():
    chain = sl.Chain(HOMEWORK, exact=True)
    assert chain.game_length().variance == F(2591, 64)
    assert chain.visit_probability(9, start=6, avoid=4) == F(1, 2)
    assert chain.expected_turns(until={7, 9}) == chain.game_length(until=[7, 9]).mean == F(69, 20)
    run = sl.simulate(HOMEWORK, until={7, 9}, seed=1)
    assert abs(run.mean - 69 / 20) < 4 * run.standard_error
    share = sl.simulate(chain, start=6, visit=9, avoid=4, seed=1).visited
    assert abs(share - 1 / 2) < 4 * share.standard_error
    rows = {s: chain.matrix.row(s) for s in chain.states} | {9: {0: 1}}
    assert sl.MarkovChain(rows, exact=True).stationary()[9] == F(8, 77)


def test_landings_on_the_classic_board():
    chain = sl.Chain(CLASSIC)
    chances = [chain.landing_probability(square) for square in (28, 80, 87)]
    assert chances == approx([0.457914, 0.481664, 0.341657], abs=5e-7)
    counts = [chain.expected_landings(square) for square in (28, 80, 87)]
    assert counts == approx([0.589596, 0.481664, 0.527672], abs=5e-7)


def test_the_classic_tail():
    rate = max(abs(np.linalg.eigvals(np.asarray(sl.Chain(CLASSIC).reduced))))
    length = sl.Chain(CLASSIC).game_length()
    assert length.survival(501) / length.survival(500) == approx(rate) == approx(0.960343, abs=5e-7)
    assert math.log(100) / -math.log(rate**2) == approx(56.9, abs=0.05)
