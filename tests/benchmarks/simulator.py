"""Several ways to play the classic board, side by side: python tests/benchmarks/simulator.py"""

import ctypes
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
from timing import best_of

import snakes_and_ladders as sl

GAME = sl.Game(sl.boards.CLASSIC)
MOVES = np.array(GAME.moves)


def plain_python(games, players):
    moves, rng, rounds = MOVES.tolist(), random.Random(1), 0
    for _ in range(games):
        squares = [0] * players
        while 100 not in squares:
            squares = [moves[square][rng.randrange(6)] for square in squares]
            rounds += 1
    return rounds / games


def plain_numpy(games, players):
    """One roll per step, finished games dropped. In batches, which is its quickest form."""
    rng, rounds, batch = np.random.default_rng(1), 0, 50_000
    for _ in range(games // batch):
        seats = [np.zeros(batch, dtype=int) for _ in range(players)]
        while len(seats[0]):
            rounds += len(seats[0])
            seats = [MOVES[seat, rng.integers(6, size=len(seat))] for seat in seats]
            going = seats[0] != 100
            for seat in seats[1:]:
                going &= seat != 100
            seats = [seat[going] for seat in seats]
    return rounds / games


def compiled():
    """The loop in plain.c, as a function like the others. None if there is no compiler."""
    if not (compiler := shutil.which("cc")):
        return None
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("plain.c"), f"{folder}/plain.so"
        subprocess.run([compiler, "-O2", "-shared", "-fPIC", "-o", built, source], check=True)
        play = ctypes.CDLL(built).play
    play.restype = ctypes.c_int64

    def plain_c(games, players):
        return play(MOVES.astype(np.uint8).tobytes(), ctypes.c_int64(games), players) / games

    return plain_c


VARIANTS = {
    "the plain game": ({}, {}),
    "a biased die": ({"die": [1, 1, 1, 1, 1, 1.5]}, {}),
    "visit=50": ({}, {"visit": 50}),
    "again=6": ({"again": 6}, {}),
    "and restart": ({"again": 6, "three_in_a_row": "restart"}, {}),
    "and cancel": ({"again": 6, "three_in_a_row": "cancel"}, {}),
    "enter=6": ({"enter": 6}, {}),
    "dice=2, bounce": ({"dice": 2, "overshoot": "bounce"}, {}),
}


def variant(name, games, players):
    rules, options = VARIANTS[name]
    return sl.simulate(replace(GAME, **rules), games=games, players=players, seed=1, **options).mean


def simulate(games, players):
    return sl.simulate(GAME, games=games, players=players, seed=1).mean


def simulate_on_one_core(games, players):
    with mock.patch("os.cpu_count", return_value=1):
        return simulate(games, players)


if __name__ == "__main__":
    began = time.perf_counter()
    mean = simulate(100_000_000, 2)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"100 million two-player games: {time.perf_counter() - began:.1f} s, {megabytes:.0f} MB")
    print(f"  mean {mean:.4f} rounds")

    sizes = {plain_python: 20_000, plain_numpy: 1_000_000}
    sizes |= {way: 5_000_000 for way in [compiled()] if way}
    sizes |= dict.fromkeys([simulate_on_one_core, simulate], 10_000_000)
    for players in 1, 2:
        print(f"{players} player(s)")
        results = {way: best_of(3, way, games, players) for way, games in sizes.items()}
        rates = {way: sizes[way] / seconds for way, (seconds, _) in results.items()}
        for way, rate in rates.items():
            ratio, mean = rate / rates[plain_numpy], results[way][1]
            print(f"  {way.__name__:21}{rate:13,.0f} games/s {ratio:6.2f}×   mean {mean:.2f}")
        names = [name for name in VARIANTS if players == 1 or not VARIANTS[name][1]]
        times = {name: best_of(3, variant, name, 10_000_000, players)[0] for name in names}
        for name, seconds in times.items():
            share = times["the plain game"] / seconds
            print(
                f"  {name:21}{10_000_000 / seconds:13,.0f} games/s {share:6.2f} of the plain game"
            )
