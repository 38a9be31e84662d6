"""The tuned loop's whole distribution and win shares, across everything that changes its table."""

import _thread
import gc
import random
import signal
import threading
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest
from support import naive
from support.examples import CLASSIC, HOMEWORK, RULES, TRAPPED

import snakes_and_ladders as sl
from snakes_and_ladders._engine.loops import Sampler


def scattered(last, seed):
    rng = random.Random(seed)
    sources = rng.sample(range(1, last), last // 12)
    ends = {a: min(last, max(0, a + rng.choice([-9, -4, 5, 20, last // 3]))) for a in sources}
    return sl.Board(last, jumps=ends)


def assert_fits(counts, chances):
    """Pearson's test, with rare outcomes pooled. It fails by chance about once in 100,000."""
    expected = np.asarray(chances) * counts.sum()
    assert not counts[expected == 0].any()
    common = expected >= 20
    seen = np.append(counts[common], counts[~common].sum())
    expected = np.append(expected[common], counts.sum() - expected[common].sum())
    statistic = ((seen - expected) ** 2 / np.maximum(expected, 5)).sum()
    assert statistic < len(seen) + 5 * (2 * len(seen)) ** 0.5 + 5


@pytest.mark.parametrize(
    ("last", "die", "players"),
    [
        (11, 1, 3),
        (30, 2, 1),
        (60, [5, 0, 1, 0.25], 2),
        (100, 6, 20),
        (100, [1, 0, 1, 0, 1], 5),
        (100, list(range(1, 201)), 7),
        (268, 6, 2),  # about where a piece's state stops fitting in one byte
        (280, 3, 13),
        (500, 37, 4),
        (2000, 12, 2),
        pytest.param(2000, 200, 20, marks=pytest.mark.slow),
        (2000, [1, 2, 3, 4, 5, 30], 1),
    ],
)
def test_lengths_and_wins_fit_the_exact_ones(last, die, players):
    game = sl.Game(scattered(last, players), die=die, overshoot=RULES[(last + players) % 3])
    starts = random.Random(1).choices(range(last // 10 + 1), k=players)
    run = sl.simulate(game, games=60_000, starts=starts, seed=1)
    race = sl.Race(game, starts=starts)
    assert_fits(run.counts, [race.game_length().pmf(n) for n in range(len(run.counts))])
    assert_fits(run.wins, race.win_probabilities())


def test_the_fit_notices_a_slightly_wrong_game():
    run = sl.simulate(HOMEWORK, games=60_000, start=1, seed=1)
    with pytest.raises(AssertionError):
        assert_fits(run.counts, np.array(naive.pmf(HOMEWORK, 0, run.longest), dtype=float))


def test_a_spare_random_number_is_drawn_again():
    all_ones = SimpleNamespace(random_raw=lambda size: np.full(size, 2**64 - 1, dtype=np.uint64))
    rng = SimpleNamespace(bit_generator=all_ones, integers=np.random.default_rng(1).integers)
    rows = Sampler(np.full(6**5, 6.0**-5), fair=True).draw(rng, 1000)
    assert rows.max() < 6**5 and len(set(rows)) > 900


def test_outcomes_too_rare_to_own_a_slot_still_get_their_share():
    chances = np.append(np.full(100_000, 5e-6), 0.5)
    drawn = Sampler(chances, fair=False).draw(np.random.default_rng(1), 10**6)
    assert_fits(np.bincount(drawn // 10_000), [0.05] * 10 + [0.5])


def test_a_race_ends_if_one_piece_is_sure_to_finish():
    run = sl.simulate(TRAPPED, starts=[0, 6], seed=1)
    assert_fits(run.wins, naive.race(TRAPPED, [0, 6], 200).sum(axis=0))


def test_a_long_game_is_never_cut_short():
    run = sl.simulate(sl.Game(sl.Board(1), die=[1, 19_999]), games=300, seed=1)
    assert abs(run.mean - 20_000) < 4 * run.standard_error and run.longest > 80_000


def test_memory_does_not_grow_with_the_run():
    def peak(games):
        tracemalloc.start()
        sl.simulate(HOMEWORK, games=games, players=2, seed=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(20_000_000) < 2 * peak(2_000_000) < 100e6


def test_a_long_run_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr("snakes_and_ladders.progress.QUIET_SECONDS", 0)
    sl.simulate(HOMEWORK, games=500_000)
    assert "of 500,000 games" in capsys.readouterr().err


@pytest.mark.parametrize("options", [{}, {"visit": 50}])
def test_an_interrupt_stops_the_run_and_its_threads(options, request):
    # A process started in the background ignores interrupts, so make sure that this one listens.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    # Hypothesis has the garbage collector call a function, and an interrupt there would be lost.
    gc.disable()
    request.addfinalizer(gc.enable)
    threads, timer = set(threading.enumerate()), threading.Timer(0.3, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        sl.simulate(CLASSIC, games=2 * 10**8, **options)
    timer.join()
    assert set(threading.enumerate()) <= threads
