"""Random starts, sample paths, returns and balance."""

import math
from collections import Counter
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from support import naive_chains as naive
from support.examples import CLASSIC, HOMEWORK

import snakes_and_ladders as sl

M = sl.MarkovChain
both = pytest.mark.parametrize("exact", [False, True])

SKY = M([[1 / 2, 1 / 2], [1 / 4, 3 / 4]], states=["rain", "sun"], exact=True)
SQUARE = M(lambda s: {(s + 1) % 4: 0.5, (s - 1) % 4: 0.5}, start=0, exact=True)
FLEAS = M(lambda s: {s - 1: s / 6, s + 1: 1 - s / 6}, start=0, exact=True)
MACHINE = M([[0.8, 0.2, 0], [0, 0.5, 0.5], [1, 0, 0]], exact=True)
DAWN = {"rain": 0.2, "sun": 0.8}


def test_the_textbook_values():
    assert [SKY.distribution(n, start=DAWN)["rain"] for n in (1, 2)] == [F(3, 10), F(13, 40)]
    assert (SKY.return_time("rain"), SKY.return_time("sun"), SKY.reversible) == (3, F(3, 2), True)
    assert (SQUARE.period(0), SQUARE.return_time(0), SQUARE.reversible) == (2, 4, True)
    assert (FLEAS.period(0), FLEAS.return_time(0), FLEAS.reversible) == (2, 64, True)
    assert MACHINE.stationary_working().values == {0: F(5, 8), 1: F(1, 4), 2: F(1, 8)}
    assert (MACHINE.period(0), MACHINE.reversible) == (1, False)
    homework = sl.Chain(HOMEWORK, exact=True)
    assert homework.expected_turns(start={0: 0.5, 1: 0.5}) == F(137, 16)
    assert [s for s in homework.states if homework.return_time(s) < math.inf] == [9]
    assert (homework.period(0), homework.period(3), homework.period(9)) == (math.inf, 1, 1)


@given(st.fractions(0, 1, max_denominator=20), st.fractions(0, 1, max_denominator=20))
def test_two_states_in_closed_form(a, b):
    assume(a + b)
    chain = M([[1 - a, a], [b, 1 - b]], exact=True)
    for n in 0, 1, 5, 40:
        assert chain.distribution(n, start=0)[0] == (b + a * (1 - a - b) ** n) / (a + b)


def test_the_length_of_ruin_given_its_ending():
    ruin = M(lambda s: {s - 1: "3/5", s + 1: "2/5"} if 0 < s < 4 else {}, start=1, exact=True)
    for ending, order in (4, 1), (0, -1):
        h = [ruin.absorption.at(s, ending) for s in (1, 2, 3)]
        turns = (ruin.fundamental @ h) / h
        assert list(turns[::order]) == [F(63, 13), F(50, 13), F(547, 247)]


@st.composite
def with_a_random_start(draw):
    rows, _, target, avoid = draw(naive.questions())
    weights = draw(st.dictionaries(st.sampled_from(list(rows)), st.integers(1, 4), min_size=1))
    return rows, {s: F(w, sum(weights.values())) for s, w in weights.items()}, target, avoid


def same(value, exact):
    return value if exact else approx(float(value), rel=1e-9, abs=0)


@both
@given(with_a_random_start(), st.integers(0, 12))
def test_a_random_start_agrees_with_the_naive_answers(exact, case, turns):
    rows, start, target, avoid = case
    mean = sum(p * naive.mean(rows, s, target) for s, p in start.items())
    chance = sum(p * naive.chance(rows, s, target, avoid) for s, p in start.items())
    later = {s: same(p, exact) for s, p in naive.after(rows, start, turns).items()}
    own, other = M(rows, start=start, exact=exact), M(rows, exact=exact)
    for chain, options in (own, {}), (other, {"start": start}):
        assert chain.expected_turns(until=target, **options) == same(mean, exact)
        assert chain.visit_probability(target, avoid=avoid, **options) == same(chance, exact)
        assert chain.distribution(turns, **options) == later
    assert start @ own.matrix**turns == later
    assert [start.get(s, 0) for s in rows] @ own.matrix**turns == list(later.values())


@both
@given(naive.chains())
def test_periods_returns_and_balance_agree_with_the_naive_ones(exact, rows):
    chain = M(rows, exact=exact)
    for s in rows:
        returns = [n for n in range(1, 22) if naive.after(rows, {s: 1}, n)[s]]
        assert chain.period(s) == (math.gcd(*returns) or math.inf)
        back = 1 + sum(p * naive.mean(rows, t, {s}) for t, p in rows[s].items())
        assert chain.return_time(s) == same(back, exact)
    if len(naive.classes(rows)) > 1:
        with pytest.raises(sl.Refusal, match="irreducible"):
            _ = chain.reversible
    else:
        pi = naive.stationary(rows)
        flows = [(pi[s] * p, pi[t] * rows[t].get(s, 0)) for s in rows for t, p in rows[s].items()]
        assert chain.reversible is all(there == back for there, back in flows)


@given(naive.chains())
def test_every_line_of_the_balance_working_is_true_and_the_check_agrees(rows):
    assume(sum(c.isdisjoint(naive.transient(rows)) for c in naive.classes(rows)) == 1)
    chain, pi = M(rows), naive.stationary(rows)
    working = chain.stationary_working()
    assert working.values == pi and sl.check.stationary(pi, chain)
    pairs = working.steps + sum(working.substitutions.values(), [])
    for line in working.equations + [line for pair in pairs for line in pair]:
        assert pi[line.state] == sum(p * pi[s] for s, p in line.terms.items())
    prose = "".join(working._repr_markdown_().split("`")[::2])
    assert prose.count("$") % 2 == 0 and prose.count("{") == prose.count("}")


@settings(max_examples=50)
@given(with_a_random_start())
def test_a_sample_path_takes_each_step_as_often_as_it_should(case):
    rows, start, _, _ = case
    path = sl.sample_path(M(rows), 4000, start=start, seed=1)
    assert len(path) == 4001 and path[0] in start
    steps, left = Counter(zip(path, path[1:], strict=False)), Counter(path[:-1])
    assert all(t in rows[s] for s, t in steps)
    for s, count in left.items():
        for t, p in rows[s].items():
            assert abs(steps[s, t] - count * p) <= 5 * math.sqrt(count * p * (1 - p)) + 2


def test_a_paths_first_state_is_drawn_and_a_long_row_is_searched_rightly():
    firsts = Counter(sl.sample_path(SKY, 0, start=DAWN, seed=seed)[0] for seed in range(1000))
    assert abs(firsts["rain"] - 200) < 5 * math.sqrt(160)
    row = np.arange(150)
    counts = np.bincount(sl.sample_path(M([row] * 150, normalize=True), 300_000, seed=1)[1:])
    assert np.all(abs(counts - 300_000 * row / row.sum()) <= 5 * np.sqrt(300_000 * row / row.sum()))
    assert sl.sample_path(SKY, 50, seed=3) == sl.sample_path(SKY, 50, seed=3)


def test_a_game_has_them_all():
    path = sl.sample_path(HOMEWORK, 500, seed=1)
    assert (path[0], path[-1]) == (0, 9) and set(path) <= {0, 1, 3, 4, 6, 7, 9}
    assert sl.Chain(CLASSIC, exact=True).distribution(7)[100] == F(438, 6**7)
    assert sl.Chain(CLASSIC).distribution(5000)[100] == approx(1)
    assert sl.Chain(HOMEWORK).stationary_working().values[9] == 1


def test_a_rule_sets_out_from_every_start():
    chain = M(lambda s: {}, start=pd.Series({"a": 0.25, "b": 1 - 0.25}))
    assert chain.distribution(1) == {"a": 0.25, "b": 0.75}


def test_the_balance_working_for_one_absorbing_state_drops_no_equation():
    page = sl.MarkovChain({"a": {"b": 1}, "b": {}}).stationary_working()._repr_markdown_()
    assert page.endswith(r"so $\pi_{\text{b}} = 1$.") and "Drop" not in page


def test_a_row_times_a_matrix():
    assert [0.2, 1 - 0.2] @ SKY.matrix == [F(3, 10), F(7, 10)]
    assert {"sun": "4/5", "rain": 0.2} @ SKY.matrix == {"rain": F(3, 10), "sun": F(7, 10)}
    assert [1, -1] @ SKY.matrix == [F(1, 4), F(-1, 4)]
    assert list(SKY.matrix @ pd.Series({"sun": 0, "rain": 1})) == [F(1, 2), F(1, 4)]


def test_any_chains_that_end_can_race():
    def coin(p):
        return M({"toss": {"toss": 1 - p, "heads": p}, "heads": {}}, exact=True)

    assert sl.Race(coin(0.5)).win_probabilities() == approx((2 / 3, 1 / 3))
    mixed = sl.Race([coin(0.2), sl.Game(sl.boards.MATHS_MASTERS)])
    assert mixed.win_probabilities()[0] == approx(0.2 / (1 - 0.8 * 5 / 6))
    assert mixed.game_length().mean == approx(3)
    assert sl.Race(sl.Chain(HOMEWORK, exact=True)) == sl.Race(HOMEWORK)


RANDOM = M(SKY.matrix, start=DAWN)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: SKY.distribution(1, start={"rain": 0.2, "sun": 0.7}), "add up to 0.9"),
        (lambda: SKY.distribution(1, start={}), "add up to 0"),
        (lambda: SKY.distribution(1, start={"rain": 1.2, "sun": -0.2}), "starting on 'sun'"),
        (lambda: M(SKY.matrix, start={"Rain": 1}), "Did you mean 'rain'"),
        (lambda: SKY.distribution(1, start=(0.2, 0.8)), "must be a state"),
        (lambda: SKY.distribution(-1), "number of turns"),
        (lambda: SKY.distribution(50_000), "In fractions"),
        (lambda: SKY.period("hail"), "must be a state"),
        (lambda: SKY.return_time("hail"), "must be a state"),
        (lambda: sl.sample_path(SKY, 10**12), "from 0 to 10,000,000"),
        (lambda: sl.sample_path(SKY, 5, start="hail"), "must be a state"),
        (lambda: [1, 0, 0] @ SKY.matrix, "a number for each"),
        (lambda: {"hail": 1} @ SKY.matrix, "no state 'hail'"),
        (lambda: sl.Race(SKY), "no absorbing state"),
        (lambda: RANDOM.game_length(until="sun"), "not a starting distribution"),
        (lambda: RANDOM.working(until="sun"), "not a starting distribution"),
        (lambda: sl.simulate(RANDOM, until="sun"), "not a starting distribution"),
        (lambda: sl.play(HOMEWORK, start={0: 1}), "not a starting distribution"),
        (lambda: sl.Race(HOMEWORK, starts=[{0: 1}, 1]), "not a starting distribution"),
        (lambda: sl.Chain(HOMEWORK).landing_probability(5, start={0: 1}), "start square"),
    ],
)
def test_what_cannot_be_answered_is_refused(ask, message):
    with pytest.raises(sl.Refusal, match=message):
        ask()
