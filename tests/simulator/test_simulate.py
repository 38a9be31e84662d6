import math
import pickle

import numpy as np
import pytest
from hypothesis import assume, given, settings
from support import naive
from support.examples import BYPASSED, CLASSIC, HOMEWORK, TRAPPED, cruel, games_with_squares

import snakes_and_ladders as sl


def plausible(hits, games, chance):
    """Within five standard errors, with slack for small counts, and exact where it must be."""
    slack = 5 * math.sqrt(games * chance * (1 - chance)) + 3 * (0 < chance < 1)
    return abs(hits - games * chance) <= slack


@settings(max_examples=150)
@given(games_with_squares(2))
def test_runs_agree_with_the_naive_solver(case):
    game, start, square = case
    assume(not naive.only_landed_on(game, square, start))
    assume(naive.mean(game, start) < 300)
    fast = sl.simulate(game, games=4000, start=start, seed=1)
    watched = sl.simulate(game, games=4000, start=start, visit=square, seed=1)
    assert plausible(round(watched.visited * 4000), 4000, naive.visit(game, square, start))
    for run in fast, watched:
        assert run.games == run.wins[0] == 4000
        error = math.sqrt(naive.variance(game, start) / 4000)
        assert abs(run.mean - naive.mean(game, start)) <= 5 * error
        for n, chance in enumerate(naive.cdf(game, start, 20)):
            assert plausible(run.counts[: n + 1].sum(), 4000, chance)


def test_the_standard_error_is_the_textbook_one():
    run = sl.simulate(HOMEWORK, games=50, seed=1)
    lengths = np.repeat(np.arange(len(run.counts)), run.counts)
    assert run.standard_error == pytest.approx(lengths.std(ddof=1) / 50**0.5)
    assert run.longest == lengths.max()


def test_a_seed_fixes_the_run_on_any_number_of_cores(monkeypatch):
    def counts(cores, seed):
        monkeypatch.setattr("os.cpu_count", lambda: cores)
        return sl.simulate(HOMEWORK, games=900_001, seed=seed).counts.tolist()

    assert counts(1, seed=5) == counts(2, seed=5) == counts(64, seed=5) != counts(2, seed=6)
    assert sum(counts(2, seed=5)) == 900_001


def test_visits_add_up_over_batches():
    visited = sl.simulate(HOMEWORK, games=500_000, start=6, visit=3, seed=1).visited
    assert abs(visited - 0.25) < 4 * visited.standard_error
    assert pickle.loads(pickle.dumps(visited)).standard_error == visited.standard_error


def test_a_trap_out_of_reach_is_no_obstacle():
    assert sl.simulate(BYPASSED, seed=1).mean == pytest.approx(3, abs=0.1)


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (TRAPPED, {}, "from 2, 3 it can never reach 8"),
        (cruel(8), {"games": 1}, "too long"),
        (cruel(40), {"games": 1}, "too long"),
        (CLASSIC, {"games": 10**400}, "at most"),
        (CLASSIC, {"until": 50}, "100 it can never reach 50.* until="),
        (HOMEWORK, {"games": 0}, "number of games"),
        (HOMEWORK, {"seed": -1}, "seed"),
        (HOMEWORK, {"start": 10}, "start square"),
        (HOMEWORK, {"visit": 10}, "square to visit"),
        (HOMEWORK, {"players": 21}, "from 1 to 20"),
        (HOMEWORK, {"players": 2, "visit": 3}, "follows one piece"),
        (HOMEWORK, {"players": 3, "starts": [0, 1]}, "3 players but 2 starts"),
        (HOMEWORK, {"start": 0, "starts": [0, 1]}, "not both"),
        (CLASSIC, {"games": 10**6, "keep_moves": True}, "games or fewer"),
    ],
)
def test_refusals(game, options, message):
    with pytest.raises(sl.Refusal, match=message):
        sl.simulate(game, **options)


def test_a_run_says_what_it_was_not_asked_to_keep():
    run = sl.simulate(HOMEWORK, games=10)
    with pytest.raises(sl.Refusal, match="visit="):
        _ = run.visited
    with pytest.raises(sl.Refusal, match="keep_moves=True"):
        _ = run.moves


def test_a_browser_gets_the_same_run_without_starting_a_thread(monkeypatch):
    threaded = sl.simulate(HOMEWORK, games=500_000, seed=5).counts.tolist()
    monkeypatch.setattr("os.cpu_count", lambda: 8)
    monkeypatch.setattr("sys.platform", "emscripten")
    monkeypatch.delattr("threading.Thread.start")
    assert sl.simulate(HOMEWORK, games=500_000, seed=5).counts.tolist() == threaded


def test_progress_moves_within_one_batch(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    shown = []
    monkeypatch.setattr(
        "tqdm.tqdm.update", lambda line, n: (setattr(line, "n", line.n + n), shown.append(line.n))
    )
    walk = sl.MarkovChain(lambda s: {s - 1: 0.5, s + 1: 0.5} if 0 < s < 20 else {}, start=10)
    for game in walk, HOMEWORK:
        shown.clear()
        sl.simulate(game, games=1000, seed=1)
        assert shown == sorted(shown) and len(set(shown)) > 5 and shown[-1] == 1000
