import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from support import naive
from support.examples import CLASSIC, MASTERS, TRAPPED, cruel, games_with_squares

import snakes_and_ladders as sl


@given(games_with_squares(3), st.integers(1, 3))
def test_a_race_matches_the_naive_one(case, players):
    game, starts = case[0], case[1 : players + 1]
    wins = naive.race(game, starts, 600)
    assume(wins[300:].sum() < 1e-15)
    race, pmf, rounds = sl.Race(game, starts=starts), wins.sum(axis=1), np.arange(601)
    length = race.game_length()
    assert race.win_probabilities() == approx(wins.sum(axis=0), rel=1e-9, abs=0)
    assert [length.pmf(n) for n in range(30)] == approx(pmf[:30], rel=1e-9, abs=0)
    assert length.survival(5) == approx(1 - pmf[:6].sum())
    if all(naive.traps(game, start) for start in starts):
        assert length.mean == length.variance == math.inf
    else:
        assert length.mean == approx(rounds @ pmf, rel=1e-9)
        assert length.variance == approx((rounds - length.mean) ** 2 @ pmf, rel=1e-9)
    if pmf.any():
        assert length.mode == np.flatnonzero(pmf > pmf.max() * (1 - 1e-12))[0]


def test_a_geometric_race_by_hand():
    race = sl.Race(MASTERS)
    assert race.win_probabilities() == approx((6 / 11, 5 / 11))
    assert race.game_length().mean == approx(36 / 11)
    assert race.game_length().quantile(11 / 36) == 1


def test_the_chances_fall_short_when_everyone_can_be_trapped():
    race = sl.Race(TRAPPED)
    assert sum(race.win_probabilities()) == approx(3 / 4)
    assert race.game_length().quantile(0.75) == race.game_length().quantile(0.8) == math.inf


def test_a_piece_already_home_wins_at_once():
    race = sl.Race(CLASSIC, starts=[99, 100, 100])
    assert (race.win_probabilities(), race.game_length().mean) == ((0, 1, 0), 0)


def test_refusals():
    with pytest.raises(sl.Refusal, match="from 1 to 20"):
        sl.Race(CLASSIC, players=21)
    with pytest.raises(sl.Refusal, match="start square .* not 101"):
        sl.Race(CLASSIC, starts=[0, 101])
    with pytest.raises(sl.Refusal, match="the limit"):
        sl.Race(cruel(15)).win_probabilities()


@pytest.mark.parametrize(("last", "faces"), [(20, 60), (160, 60), (400, 150), (400, 6)])
def test_each_way_of_following_a_race_gives_its_formula(last, faces):
    """These boards are followed by leaps, by whole products, and by skipping zeros."""
    game = sl.Game(sl.Board(last, jumps={last - 3: 2, 5: 11}), die=faces)
    T = np.asarray(sl.Chain(game).matrix)
    left, going = np.append(np.ones(last), 0), []
    for _ in range(12_000):
        going.append(left[[0, 9]])
        left = T @ left
    first, second = np.transpose(going)
    race = sl.Race(game, starts=[0, 9])
    length = race.game_length()
    assert length.mean == approx(first @ second, rel=1e-10)
    assert race.win_probabilities()[0] == approx(-np.diff(first) @ second[:-1], rel=1e-10)
    assert [length.survival(n) for n in range(300)] == approx((first * second)[:300], rel=1e-10)
    assert length.cdf(299) == approx(1 - first[299] * second[299], rel=1e-10)
    assert length.mode == 1 + np.argmin(np.diff(first * second))


def test_a_rare_slow_square_is_not_cut_from_the_tail():
    """Once in 10¹² games the first seat is stranded on 3, and the second needs 1,000 turns."""
    rare = sl.Game(sl.Board(4, jumps={1: 3}), die=[1, 0, 0, 10**12])
    slow = sl.Game(sl.Board(4), die=[1, 0, 0, 999])
    length = sl.Race([rare, slow], starts=[0, 3]).game_length()
    assert length.mean - 1 == approx(1e-12 * 999, rel=1e-3, abs=0)
    assert length.variance == approx(1e-12 * 999 * 1999, rel=1e-6, abs=0)


def test_an_interrupted_race_can_be_asked_again(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    length = sl.Race(CLASSIC).game_length()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("snakes_and_ladders._engine.powers._flushed", interrupt)
        length.cdf(200)
    assert length.cdf(200) == sl.Race(CLASSIC).game_length().cdf(200)
