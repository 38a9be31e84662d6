import math
import pickle
from fractions import Fraction

import pytest
from hypothesis import given, settings
from pytest import approx
from support import naive
from support.examples import CLASSIC, HOMEWORK, MASTERS, TRAPPED, cruel, games_with_squares

import snakes_and_ladders as sl

both = pytest.mark.parametrize("exact", [False, True])


def length_of(game, exact=False, start=None):
    return sl.Chain(game, exact=exact).game_length(start=start)


@both
@settings(max_examples=150)
@given(games_with_squares())
def test_the_distribution_matches_the_naive_one(exact, case):
    game, start = case
    length, cdf, pmf = length_of(game, exact, start), naive.cdf(*case, 25), naive.pmf(*case, 25)

    def same(value):
        return value if exact else approx(float(value), rel=1e-9, abs=0)

    assert length.variance == same(naive.variance(game, start))
    assert length.shortest == next((n for n, p in enumerate(pmf) if p), math.inf)
    for n in range(26):
        assert (length.pmf(n), length.cdf(n)) == (same(pmf[n]), same(cdf[n]))
        assert length.survival(n) == same(1 - cdf[n])
        assert length.quantile(cdf[n]) == cdf.index(cdf[n])  # every one is an exact tie
    if max(pmf) > 1 - cdf[-1]:
        assert length.mode == pmf.index(max(pmf))


@both
def test_rounding_decides_no_quantile(exact):
    length, tiny = length_of(MASTERS, exact), Fraction(1, 10**30)
    assert length.quantile(11 / 36) == length.quantile(Fraction(11, 36) - tiny) == 2
    assert length.quantile(Fraction(11, 36) + tiny) == 3
    assert length.quantile(1 - Fraction(5, 6) ** 400) == 400
    assert (length.quantile(0), length.quantile(1)) == (0, math.inf)


@both
def test_rounding_decides_no_mode(exact):
    def mode(ones, twos):  # a 2 ends the game in one turn, and a 1 in two
        return length_of(sl.Game(sl.Board(2), die=[ones, twos], overshoot="win"), exact).mode

    assert (mode(1, 1), mode(10**20 + 1, 10**20), mode(10**20, 10**20 + 1)) == (1, 2, 1)


@both
def test_a_game_that_may_not_end(exact):
    length = length_of(TRAPPED, exact)
    assert (length.mean, length.variance, length.shortest, length.mode) == (
        math.inf,
        math.inf,
        2,
        2,
    )
    assert [length.quantile(q) for q in (0.25, 0.5, 0.6, 1)] == [2, math.inf, math.inf, math.inf]
    assert length_of(sl.Game(CLASSIC.board, die=1), exact).shortest == math.inf


def test_a_game_with_no_luck_has_no_variance():
    length = length_of(sl.Game(sl.Board(2000), die=1))
    assert (length.mean, length.variance, length.mode, length.quantile(1)) == (2000, 0, 2000, 2000)


def test_a_variance_far_below_the_mean_keeps_its_digits():
    game = sl.Game(sl.Board(20), die=[10**25, 1], overshoot="win")
    assert length_of(game).variance == approx(float(naive.variance(game, 0)), rel=1e-9, abs=0)


def test_far_tails_keep_their_digits():
    assert length_of(MASTERS).survival(2000) == approx((5 / 6) ** 2000, rel=1e-9, abs=0)


def test_a_tail_too_small_for_floats_reaches_zero():
    assert length_of(MASTERS).survival(4200) == 0


def test_a_cruel_board_answers_what_it_can():
    length = length_of(cruel(15))
    assert length.variance == approx(float(naive.variance(cruel(15), 0)), rel=1e-9)
    assert (length.shortest, length.mode) == (15, 15)
    assert length.pmf(15) == approx(6.0**-15, rel=1e-9, abs=0)
    with pytest.raises(sl.Refusal, match="past 100,000 turns"):
        length.quantile(0.5)


@pytest.mark.parametrize(
    "ask", [lambda L: L.pmf(2.5), lambda L: L.cdf(10**9), lambda L: L.quantile(50)]
)
def test_refusals(ask):
    with pytest.raises(sl.Refusal, match="2.5|100,000|50"):
        ask(length_of(HOMEWORK))


def test_no_game_has_a_negative_length():
    length = length_of(HOMEWORK)
    assert (length.pmf(-1), length.cdf(-1), length.survival(-1)) == (0, 0, 1)


def test_a_used_distribution_can_be_pickled():
    length = length_of(HOMEWORK)
    assert length.pmf(2) == pickle.loads(pickle.dumps(length)).pmf(2) == 1 / 16
