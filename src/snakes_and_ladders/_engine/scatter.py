"""Boards with jumps in random places."""

import random

from ..board import Board


def scattered(last: int, start: int, seed: int) -> Board:
    """A board with a jump for about every five squares, half of them ladders, none touching.

    >>> len(scattered(100, 0, seed=1).jumps)
    20
    """
    inner = Board(last, start=start).squares[1:-1]
    count = min(len(inner) // 2, (len(inner) + 3) // 5)
    ends = random.Random(seed).sample(inner, 2 * count)
    jumps: dict[int, int] = {}
    for i in range(count):
        low, high = sorted(ends[2 * i : 2 * i + 2])
        jumps |= {high: low} if i % 2 else {low: high}
    return Board(last, jumps=jumps, start=start)
