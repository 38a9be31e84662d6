"""New classic-sized boards against plain NumPy: python tests/benchmarks/fresh_board.py"""

import time

import numpy as np

import snakes_and_ladders as sl


def plain(board):
    """Fill in P with a loop, and solve (I - Q)t = 1."""
    last, jumps = board.last, board.jumps
    P = np.zeros((last + 1, last + 1))
    for square in range(last):
        for roll in range(1, 7):
            landed = square + roll
            P[square, jumps.get(landed, landed) if landed <= last else square] += 1 / 6
    return np.linalg.solve(np.identity(last) - P[:last, :last], np.ones(last))[0]


def mean(board):
    return sl.Chain(sl.Game(board)).expected_turns()


def mean_and_variance(board):
    length = sl.Chain(sl.Game(board)).game_length()
    return length.mean, length.variance


def seconds(way, boards):
    began = time.process_time()
    for board in boards:
        way(board)
    return time.process_time() - began


if __name__ == "__main__":
    boards = [sl.boards.scattered(100, 0, seed) for seed in range(100)]
    ways = plain, mean, mean_and_variance
    # The ways take turns on small groups of boards, so that a busy machine slows them all alike.
    groups = [boards[first : first + 5] for first in range(0, len(boards), 5)]
    times = [[[seconds(way, group) for way in ways] for group in groups] for _ in range(9)]
    totals = np.min(times, axis=0).sum(axis=0)
    for way, total in zip(ways, totals, strict=True):
        each = 1000 * total / len(boards)
        print(f"{way.__name__}: {each:.2f} ms a board, {total / totals[0]:.1f} times plain")
    difference = max(abs(mean(board) / plain(board) - 1) for board in boards)
    print(f"Largest relative difference: {difference:.0e}")
