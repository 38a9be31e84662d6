"""The Maths Masters' column and the classic board, against values from a separate solver."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from support.examples import CLASSIC, MASTERS

import snakes_and_ladders as sl

BARE = sl.Chain(sl.Game(sl.Board(10, start=1)), exact=True)
CHAIN = sl.Chain(MASTERS, exact=True)
OLDER = sl.boards.CLASSIC_OLDER


def mean(board, **rules):
    return sl.Chain(sl.Game(board, **rules)).expected_turns()


def test_row_8_without_jumps():
    row = {square: str(chance) for square, chance in BARE.matrix.row(8).items() if chance}
    assert row == {8: "2/3", 9: "1/6", 10: "1/6"}


def test_moving_columns_gives_the_8_by_8_matrix():
    T = np.asarray(BARE.matrix)
    T[:, [9, 3]] += T[:, [2, 8]]
    kept = np.ix_(*[[square - 1 for square in MASTERS.fewest_turns()]] * 2)
    assert T[kept].shape == (8, 8) and (T[kept] == np.asarray(CHAIN.matrix)[kept]).all()


def test_two_turns_and_the_absorbing_square():
    assert (CHAIN.matrix @ CHAIN.matrix).at(1, 10) == Fraction(11, 36)
    assert [square for square in range(1, 11) if CHAIN.matrix.at(square, square) == 1] == [10]


def test_the_geometric_sum():
    R = np.asarray(CHAIN.matrix, dtype=float)[:-1, :-1]
    assert R.shape == (9, 9)
    assert sum(np.linalg.matrix_power(R, n) for n in range(200))[0].sum() == approx(6)
    assert (CHAIN.expected_turns(), BARE.expected_turns()) == (6, Fraction(265, 36))


@pytest.mark.parametrize("board", [MASTERS.board, MASTERS.board.with_jump(2, 7)])
def test_the_length_is_geometric_with_or_without_the_ladder(board):
    length = sl.Chain(sl.Game(board), exact=True).game_length()
    assert (length.mean, length.variance) == (6, 30)
    assert all(length.pmf(n) == Fraction(5, 6) ** (n - 1) / 6 for n in range(1, 60))
    assert MASTERS.move(2, 1) == MASTERS.move(7, 3) == 10


def test_the_28_ladders():
    ladders = {(a, b): change for (a, b), change in sl.jump_effects(MASTERS).items() if b > a}
    assert (len(ladders), list(ladders.values()).count(0)) == (28, 21)
    assert [b for (_, b), change in ladders.items() if change < 0] == [10] * 6
    assert {jump: c for jump, c in ladders.items() if c > 0} == {(2, 3): approx(1 / 6)}


def test_the_classic_board():
    length = sl.Chain(CLASSIC).game_length()
    assert (round(length.mean, 8), round(length.variance**0.5, 4)) == (39.59836564, 25.6025)
    assert (length.quantile(0.5), length.mode) == (33, 22)
    assert round(mean(CLASSIC.board, overshoot="win"), 6) == 36.193070
    assert round(mean(CLASSIC.board, overshoot="bounce"), 6) == 43.739643
    assert mean(sl.Board(100)) == approx(100 / 3, abs=1e-6)
    assert round(mean(CLASSIC.board.without_jump(56)) - length.mean, 3) == 0.019


def test_the_size_of_the_die():
    means = {faces: round(mean(CLASSIC.board, die=faces), 4) for faces in range(1, 41)}
    expected = {1: math.inf, 2: 72.0128, 3: 81.1819, 4: 54.2530, 8: 31.9723, 10: 28.8804}
    expected |= {12: 27.0712, 15: 25.8403, 20: 27.2210}
    assert expected.items() <= means.items() and min(means, key=means.get) == 15


def test_the_paradoxical_jumps():
    effects, jumps = sl.jump_effects(CLASSIC), CLASSIC.board.jumps
    printable = [(a, b) for a, b in effects if a not in jumps.values() and b and b not in jumps]

    def counts(chosen):
        ladders = [effects[a, b] for a, b in chosen if b > a]
        snakes = [effects[a, b] for a, b in chosen if b < a]
        return sum(c > 0 for c in ladders), len(ladders), sum(c < 0 for c in snakes), len(snakes)

    assert counts(printable) == (192, 2462, 198, 2498)
    assert counts(effects) == (313, 4019, 295, 3981)
    assert max((j for j in printable if j[1] > j[0]), key=effects.get) == (79, 81)
    assert min(effects[a, b] for a, b in printable if b < a) == approx(effects[81, 74])
    changes = [round(effects[jump], 4) for jump in [(79, 81), (81, 74), (81, 75)]]
    assert changes == [2.7431, -3.7085, -3.7085]
    assert effects.best(1) == [((47, 100), approx(-15.2829, abs=5e-5))]


def test_a_jump_helps_exactly_when_it_leads_to_fewer_turns_left():
    exact = sl.Chain(CLASSIC, exact=True).turns_left()
    for (a, b), change in sl.jump_effects(CLASSIC).items():
        if b in exact:
            assert np.sign(change) == np.sign(exact[b] - exact[a])


def test_the_older_edition():
    older = replace(CLASSIC, board=OLDER)
    assert sl.Chain(older, exact=True).expected_turns() == Fraction(
        225837582538403273407117496273279920181931269186581786048583,
        5757472998140039232950575874628786131130999406013041613400,
    )
    assert round(mean(OLDER), 7) == 39.2251223
    assert round(mean(OLDER.with_jump(79, 81)), 4) == 41.9487
    assert round(mean(OLDER.with_jump(29, 27)), 4) == 38.0451
    assert round(sl.Race(older).game_length().mean, 3) == 26.331
