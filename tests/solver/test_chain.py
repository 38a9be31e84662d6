import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from pytest import approx
from support import naive, naive_chains
from support.examples import BYPASSED, CLASSIC, HOMEWORK, TRAPPED, cruel, games, games_with_squares

import snakes_and_ladders as sl


def close(value):
    return approx(float(value), rel=1e-9, abs=0)


@settings(max_examples=300)
@given(games_with_squares(2))
def test_means_and_visits_match_the_naive_solver(case):
    game, start, square = case
    assume(not naive.only_landed_on(game, square, start))
    mean, visit = naive.mean(game, start), naive.visit(game, square, start)
    exact, floats = sl.Chain(game, exact=True), sl.Chain(game)
    assert exact.expected_turns(start=start) == mean
    assert exact.visit_probability(square, start=start) == visit
    assert floats.expected_turns(start=start) == close(mean)
    assert floats.visit_probability(square, start=start) == close(visit)
    assert isinstance(exact.visit_probability(square, start=start), Fraction)


@given(games())
def test_turns_left_covers_every_square_where_a_piece_rests(game):
    expected = {s: naive.mean(game, s) for s in naive.reachable(game, game.board.start)}
    assert sl.Chain(game, exact=True).turns_left() == expected


@given(games())
def test_the_matrix_matches_the_naive_rules(game):
    T = sl.Chain(game, exact=True).matrix
    assert T.states == tuple(game.board.squares)
    for square in T.states:
        assert {s: p for s, p in T.row(square).items() if p} == naive.step(game, {square: 1})
    assert np.allclose(sl.Chain(game).matrix, np.asarray(T, dtype=float))


@given(games())
def test_the_fundamental_matrix_inverts_I_minus_R(game):
    assume(not game.traps())
    chain = sl.Chain(game, exact=True)
    N, R = np.asarray(chain.fundamental), np.asarray(chain.reduced)
    assert (np.identity(len(N)) == N - N @ R).all()
    assert all(isinstance(entry, Fraction) for entry in N.flat)
    assert np.allclose(sl.Chain(game).fundamental, N.astype(float), rtol=1e-9, atol=0)


def test_an_endless_game_is_legal_and_names_its_traps():
    chain = sl.Chain(TRAPPED)
    assert (chain.expected_turns(), chain.expected_turns(start=7)) == (math.inf, 2)
    assert chain.visit_probability(8) == 0.5
    with pytest.raises(sl.Refusal, match="from 2, 3 it can never reach 8"):
        _ = chain.fundamental


def test_a_trap_that_nobody_reaches_changes_nothing():
    assert sl.Chain(BYPASSED).expected_turns() == 3
    assert sl.Chain(BYPASSED).fundamental.states == (0, 7, 8)


@pytest.mark.parametrize("hurdles", [8, 15, 40])
def test_floats_stay_accurate_on_a_cruel_board(hurdles):
    exact = sum(6**k for k in range(1, hurdles + 1))  # the wait for so many sixes in a row
    assert sl.Chain(cruel(hurdles), exact=True).expected_turns() == exact
    assert sl.Chain(cruel(hurdles)).expected_turns() == close(exact)


def test_only_the_call_that_floats_cannot_answer_is_refused():
    chain = sl.Chain(cruel(200))
    with pytest.raises(sl.Refusal, match="exact=True"):
        chain.expected_turns()
    assert chain.matrix.at(0, 6) == close(1 / 6) and chain.visit_probability(1200) == 1
    assert sl.Chain(cruel(200), exact=True).expected_turns() == (6**201 - 6) // 5


def test_the_largest_board():
    game = sl.Game(sl.Board(2000), die=200)
    T = np.asarray(sl.Chain(game).matrix)[:-1, :-1]
    textbook = np.linalg.solve(np.identity(2000) - T, np.ones(2000))[0]
    assert sl.Chain(game).expected_turns() == close(textbook)
    with pytest.raises(sl.Refusal, match="exact=False"):
        sl.Chain(game, exact=True).expected_turns()


def test_matrices_multiply_and_keep_their_labels():
    chain = sl.Chain(HOMEWORK, exact=True)
    T = chain.matrix
    assert (T @ T @ T).row(0) == (T**3).row(0)
    assert (T**3).at(0, 9) == naive.cdf(HOMEWORK, 0, 3)[3]
    assert (T**0).at(4, 4) == 1
    assert (chain.fundamental @ np.ones(6))[0] == 8.625
    assert (np.identity(10)[0] @ sl.Chain(HOMEWORK).matrix)[7] == 0.25
    np.asarray(T)[0, 0] = 5
    assert T.at(0, 0) == 0


def test_matrix_refusals():
    chain = sl.Chain(HOMEWORK, exact=True)
    with pytest.raises(sl.Refusal, match="no square 5"):
        chain.fundamental.at(5, 3)
    with pytest.raises(sl.Refusal, match="different squares"):
        chain.matrix @ chain.reduced
    with pytest.raises(sl.Refusal, match="exact=False"):
        sl.Chain(CLASSIC, exact=True).matrix ** 1000


def test_an_exact_power_of_the_classic_matrix():
    assert (sl.Chain(CLASSIC, exact=True).matrix ** 7).at(0, 100) == Fraction(438, 6**7)


@given(games_with_squares(2))
def test_landings_match_a_naive_count(case):
    game, start, square = case
    rows = {s: Counter() for s in game.board.squares} | {"landed": {"landed": 1}}
    lands = Counter()
    for s in game.board.squares:
        for roll, chance in naive.chances(game).items():
            hit = naive.landing(game, s, roll) == square
            rows[s]["landed" if hit else naive.move(game, s, roll)] += chance
            lands[s] += chance * hit
    first = naive_chains.chance(rows, start, {"landed"})
    for chain in sl.Chain(game, exact=True), sl.Chain(game):
        assert chain.landing_probability(square, start=start) == close(first)
        if not naive.traps(game, start):
            unknowns = sorted(naive.reachable(game, start) - {game.board.last})
            count = naive.solve(game, unknowns, lands.get)[start]
            assert chain.expected_landings(square, start=start) == close(count)


def test_a_trapped_piece_lands_on_its_snake_for_ever():
    chain = sl.Chain(TRAPPED)
    assert [chain.expected_landings(square) for square in (1, 4)] == [0.5, math.inf]


@pytest.mark.parametrize(
    "ask",
    [
        lambda squares: sl.Chain(HOMEWORK).visit_probability(squares),
        lambda squares: sl.Chain(HOMEWORK).visit_probability(9, avoid=squares),
        lambda squares: sl.Chain(HOMEWORK).expected_turns(until=squares),
        lambda squares: sl.Chain(HOMEWORK).turns_left(until=squares),
        lambda squares: sl.Chain(HOMEWORK).game_length(until=squares),
        lambda squares: sl.Chain(HOMEWORK).working(visit=squares),
        lambda squares: sl.simulate(HOMEWORK, visit=squares),
        lambda squares: sl.simulate(HOMEWORK, visit=9, avoid=squares),
        lambda squares: sl.simulate(sl.Chain(HOMEWORK), until=squares),
        lambda squares: sl.check.visit_probability(1, HOMEWORK, visit=9, avoid=squares),
        lambda squares: sl.check.visit_probability(..., HOMEWORK, visit=squares),
        lambda squares: sl.check.expected_turns(1, HOMEWORK, until=squares),
        lambda squares: sl.check.turns_left({0: 1}, HOMEWORK, until=squares),
    ],
)
@pytest.mark.parametrize(("squares", "call"), [(5, "5"), ({5, 8}, "{(5, 8|8, 5)}")])
def test_a_question_about_squares_where_no_piece_rests_is_sent_to_landings(ask, squares, call):
    with pytest.raises(sl.Refusal, match=rf"No piece rests on 5.*landing_probability\({call}\)"):
        ask(squares)


def test_finishing_without_a_snake():
    chain, snakes = sl.Chain(HOMEWORK, exact=True), {5, 8}
    assert 1 - chain.landing_probability(snakes) == Fraction(85, 256)
    assert chain.expected_landings(snakes) == Fraction(313, 128)
    snakes = [a for a, b in CLASSIC.board.jumps.items() if b < a]
    assert 1 - sl.Chain(CLASSIC).landing_probability(snakes) == approx(0.104459, abs=5e-7)


@given(games())
def test_absorption_is_N_times_the_steps_into_absorbing_squares(game):
    assume(not game.traps())
    chain = sl.Chain(game, exact=True)
    N, B = chain.fundamental, chain.absorption
    R = [[chain.matrix.at(a, b) for b in chain.absorbing] for a in N.columns]
    assert (B.states, B.columns) == (N.states, chain.absorbing)
    assert (N @ R).tolist() == np.asarray(B).tolist()


def test_a_set_with_a_resting_square_in_it_keeps_its_meaning():
    chain = sl.Chain(HOMEWORK, exact=True)
    assert chain.expected_turns(until=range(7, 10)) == Fraction(69, 20)
    assert chain.visit_probability(visit=9, start=6, avoid={4, 5}) == Fraction(1, 2)
    assert sl.Chain(sl.Game(CLASSIC.board.with_jump(2, 80))).visit_probability(80) == close(1 / 6)


def test_a_games_chain_is_a_markov_chain():
    chain = sl.Chain(HOMEWORK, exact=True)
    assert isinstance(chain, sl.MarkovChain) and chain.absorbing == (9,)
    assert (3, 4, 6, 7) in chain.classes and chain.absorption.at(0, 9) == 1
    assert chain.stationary()[9] == 1 and chain.matrix == sl.Chain(HOMEWORK).matrix
