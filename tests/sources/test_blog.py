"""The blog and its comments, exactly and by simulation, against values from a separate solver."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from support import naive
from support.examples import CLASSIC
from support.race_figures import NEEDS, landings_on, win_after_climbing, won_by_ladder

import snakes_and_ladders as sl

BOARD = CLASSIC.board
LENGTH = sl.Race(CLASSIC).game_length()
TO_100, TO_72 = (sl.Game(BOARD.with_jump(47, top)) for top in (100, 72))


@pytest.fixture(scope="module")
def moves():
    return sl.simulate(CLASSIC, games=100_000, players=2, keep_moves=True, seed=1).moves


def holds(figure, exact, simulated=None):
    """The exact value rounds to the figure, and a simulation comes within its noise."""
    assert round(exact, len(figure.partition(".")[2])) == float(figure)
    if simulated is not None:
        assert abs(getattr(simulated, "mean", simulated) - exact) < 3.5 * simulated.standard_error


def race(game, games=300_000, **seats):
    return sl.simulate(game, games=games, seed=2, **(seats or {"players": 2}))


def test_ties(moves):
    first, second = sl.Race(CLASSIC).win_probabilities()
    holds("0.0156055", first - second, sl.Share(np.bincount(moves.game[moves.after == 100]) == 2))
    assert first == approx(0.507802773460914, rel=1e-12)


@pytest.mark.parametrize(
    ("players", "first", "rounds"),
    [(2, "0.50780", "26.513296"), (3, "0.34286", "21.844515"), (4, "0.25995", "19.349350")],
)
def test_the_first_seat_and_the_mean(players, first, rounds):
    exact, run = sl.Race(CLASSIC, players=players), race(CLASSIC, players=players)
    holds(first, exact.win_probabilities()[0], sl.Share(run.wins[0], run.games))
    holds(rounds, exact.game_length().mean, run)


def test_opening_with_a_one(moves):
    races = [sl.Race(CLASSIC, starts=[38, CLASSIC.move(0, roll)]) for roll in range(1, 7)]
    exact = [race.win_probabilities()[0] for race in races]
    a, b = moves.roll[moves.round == 1].reshape(-1, 2).T
    holds("0.569572", np.mean(exact[1:]), sl.Share(moves.winners[(a == 1) & (b != 1)] == 0))
    holds("0.559351", np.mean(exact), sl.Share(moves.winners[a == 1] == 0))


@pytest.mark.parametrize(("once", "figure"), [(False, "0.599115"), (True, "0.606742")])
def test_the_big_ladder(moves, once, figure):
    games = moves.game[(moves.seat == 0) & (moves.landed == 28)]
    won = sl.Share(moves.winners[np.unique(games) if once else games] == 0)
    holds(figure, win_after_climbing(28, once), won)


def test_the_shape_of_the_length(moves):
    holds("13.68", LENGTH.variance**0.5)
    holds("0.137", (LENGTH.variance / 10_000) ** 0.5)
    holds("52.5188", 2 * LENGTH.mean - sl.Race(CLASSIC).win_probabilities()[0])
    assert (LENGTH.quantile(0.5), LENGTH.mode) == (23, 18)
    assert (np.median(moves.lengths), moves.lengths.std()) == (23, approx(13.68, abs=0.2))
    assert (2 * moves.lengths - (moves.winners == 0)).mean() == approx(52.5188, abs=0.3)


@pytest.mark.parametrize(
    ("game", "longest", "figure"),
    [(CLASSIC, 146, "0.2435"), (TO_100, 106, "0.054"), (TO_72, 110, "0.563")],
)
def test_the_longest_of_ten_thousand(game, longest, figure):
    runs = [sl.simulate(game, players=2, seed=seed).longest >= longest for seed in range(150)]
    holds(figure, 1 - sl.Race(game).game_length().cdf(longest - 1) ** 10_000, sl.Share(runs))


def test_the_busiest_squares(moves):
    T, where, visits = np.asarray(sl.Chain(CLASSIC).matrix), np.identity(101)[0], np.zeros(101)
    for n in range(1, 500):
        where = np.append(where[:100], 0) @ T
        visits += 2 * NEEDS[n] * where
    busiest = np.argsort(-visits)[:15].tolist()
    assert busiest == [44, 26, 99, 11, 6, 84, 31, 42, 24, 14, 100, 47, 38, 46, 19]
    assert set(busiest) - set(BOARD.jumps.values()) == {46, 47, 99}
    assert np.bincount(moves.after) / 100_000 == approx(visits, abs=0.04)


def test_winning_by_the_ladder_at_80(moves):
    winning = (moves.after == 100) & (moves.seat == moves.winners[moves.game])
    holds("0.515171", won_by_ladder(80), sl.Share(moves.landed[winning] == 80))
    alone = sl.simulate(CLASSIC, games=50_000, keep_moves=True, seed=1).moves
    holds("0.481664", landings_on(80).sum(), sl.Share(alone.landed[alone.after == 100] == 80))


def test_the_ladder_from_47_to_100():
    length, run = sl.Race(TO_100).game_length(), race(TO_100)
    holds("15.361235", length.mean, run)
    holds("0.03669", length.pmf(3), sl.Share(run.counts[3], run.games))
    holds("0.0493", length.pmf(4), sl.Share(run.counts[4], run.games))
    holds("21.86", (length.variance + length.mean**2 - length.mean) / (length.mean - 1))
    n = np.arange(len(run.counts))
    assert np.average(n, weights=run.counts * (n - 1)) == approx(21.86, abs=0.15)
    older = sl.Game(sl.boards.CLASSIC_OLDER.with_jump(48, 100))
    holds("16.096302", sl.Race(older).game_length().mean, race(older))


def test_the_ladder_from_47_to_72():
    length, run = sl.Race(TO_72).game_length(), race(TO_72)
    holds("22.458164", length.mean, run)
    holds("0.153", 1 - length.mean / LENGTH.mean)
    assert length.shortest == np.flatnonzero(run.counts)[0] == 5
    assert sl.Chain(TO_72, exact=True).game_length(start=72).cdf(2) == Fraction(5, 36)
    holds("0.1389", 5 / 36, sl.Share(race(TO_72, start=72).counts[:3].sum(), 300_000))


def test_75_against_92():
    for seat, starts, figure in (0, [75, 92], "0.519769"), (1, [92, 75], "0.487719"):
        won = sl.Share(race(CLASSIC, starts=starts).wins[seat], 300_000)
        holds(figure, sl.Race(CLASSIC, starts=starts).win_probabilities()[seat], won)
    for start, figure in (75, "18.735"), (92, "16.586"):
        holds(figure, sl.Chain(CLASSIC).expected_turns(start=start), race(CLASSIC, start=start))


@pytest.mark.parametrize("players", [1, 2, 6, 7])
def test_a_ladder_from_1_to_100(players):
    game = sl.Game(BOARD.without_jump(1).with_jump(1, 100))
    first_round = sl.Share(race(game, players=players).counts[1], 300_000)
    exact = sl.Race(game, players=players).game_length().pmf(1)
    holds(f"{1 - (5 / 6) ** players:.10f}", exact, first_round)


def test_the_shortest_game():
    exact, run = sl.Chain(CLASSIC, exact=True).game_length(), race(CLASSIC, 3_000_000, players=1)
    assert exact.shortest == np.flatnonzero(run.counts)[0] == 7
    assert exact.pmf(7) == Fraction(438, 6**7)
    holds("0.00156", 438 / 6**7, sl.Share(run.counts[7], run.games))


def test_2143_is_how_often_a_sequence_is_seen():
    only_sixes = sl.Game(sl.Board(36), overshoot="win")  # one sequence of six rolls wins
    chance = sl.Chain(only_sixes).game_length().pmf(6)
    holds("0.00002143", chance, sl.Share(race(only_sixes, 10**7, players=1).counts[6], 10**7))


def test_the_long_games_and_the_bug():
    ruby = sl.Game(sl.Board(101, jumps=BOARD.jumps), die=5, overshoot="win")
    for game, figure in (CLASSIC, "0.0000186"), (ruby, "0.0001008"):
        long_games = sl.Share(race(game, 10**7).counts[151:].sum(), 10**7)
        holds(figure, sl.Race(game).game_length().survival(150), long_games)
    holds("0.002", 1 - LENGTH.cdf(262) ** 10**6)
    holds("0.09", 1 - sl.Race(sl.Game(BOARD, die=5)).game_length().cdf(262) ** 10**6)


def test_a_hand_of_cards():
    holds("15.683831", sl.best_play(CLASSIC, cards=2).expected_turns())
    holds("10.659662", sl.best_play(CLASSIC, cards=3).expected_turns())


def test_declining_ladders():
    """Always declining a ladder is removing it, so try every set. Notebook 09 iterates instead."""
    board = BOARD.with_jump(79, 81)
    feet = [a for a, b in board.jumps.items() if b > a]
    means = {}
    for count in range(len(feet) + 1):
        for declined in combinations(feet, count):
            jumps = {a: b for a, b in board.jumps.items() if a not in declined}
            means[declined] = naive.float_mean(sl.Game(sl.Board(100, jumps=jumps)))
    assert min(means, key=means.get) == (79,)  # which is the classic board, with none declined
    classic = {declined: mean for declined, mean in means.items() if 79 in declined}
    assert max(classic, key=classic.get) == tuple(feet)
    holds("120.03", means[tuple(feet)])
