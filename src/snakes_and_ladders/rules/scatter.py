"""Boards with jumps in random places."""

import random

from .board import Board


def scattered(last: int, start: int, seed: int) -> Board:
    """A board with a jump for about every five squares, half of them ladders, none touching.

    >>> len(scattered(100, 0, seed=1).jumps)
    20
    """
    inner = Board(last, start=start).squares[1:-1]
    ends = random.Random(seed).sample(inner, 2 * min(len(inner) // 2, (len(inner) + 3) // 5))
    pairs = [
        sorted(pair, reverse=i % 2 == 1)
        for i, pair in enumerate(zip(ends[::2], ends[1::2], strict=True))
    ]
    return Board(last, jumps={pair[0]: pair[1] for pair in pairs}, start=start)
