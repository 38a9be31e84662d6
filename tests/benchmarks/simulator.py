"""Three ways to play the classic board, side by side: python tests/benchmarks/simulator.py"""

import random
import resource
import sys
import time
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
    sizes |= dict.fromkeys([simulate_on_one_core, simulate], 10_000_000)
    for players in 1, 2:
        print(f"{players} player(s)")
        results = {way: best_of(3, way, games, players) for way, games in sizes.items()}
        rates = {way: sizes[way] / seconds for way, (seconds, _) in results.items()}
        for way, rate in rates.items():
            ratio, mean = rate / rates[plain_numpy], results[way][1]
            print(f"  {way.__name__:21}{rate:13,.0f} games/s {ratio:6.2f}×   mean {mean:.2f}")
