"""Equally hard boards for the first assignment.

A seed must give the same boards on any machine and in every later release. So nothing here is
random, and all of it is exact: the candidates are sorted by a hash, and the first to qualify are
taken. Changing the candidates, the hash or the conditions would break that promise.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice, permutations, product

from ...board import Board
from ...game import Game
from ...inputs import require_int
from ...solver import Chain
from ..checks.mistakes import HOMEWORK

MOST_VERSIONS = 100
UNKNOWNS_A, UNKNOWNS_B, LARGEST_DENOMINATOR = 6, 3, 32


@dataclass(frozen=True)
class Version:
    """A game, and part (b): from the square `loki`, the chance of resting on `visit`."""

    game: Game
    loki: int
    visit: int


#: The version in notebooks/assignments. Anybody can get its key with `assign --practice`.
PUBLISHED = Version(Game(Board(9, jumps={4: 8, 5: 1, 7: 2}), die=4), 6, 1)


def versions(count: int, seed: int) -> Iterator[Version]:
    """The first `count` versions for a seed, each on its own board."""
    count = require_int(count, "The number of versions", 1, MOST_VERSIONS)
    seed = require_int(seed, "The seed", 0)
    return islice(_qualifying(seed), count)


def questions_b(game: Game) -> Iterator[Version]:
    """Every part (b) whose answer is neither 0 nor 1. Visits to a lower square come first."""
    chain = Chain(game, exact=True)
    pairs = list(permutations(chain.transitions.in_play[:-1], 2))
    pairs.sort(key=lambda pair: (pair[0] < pair[1], -pair[0], pair[1]))
    for loki, visit in pairs:
        if 0 < chain.visit_probability(visit, start=loki) < 1:
            yield Version(game, loki, visit)


def _qualifying(seed: int) -> Iterator[Version]:
    def shuffled(jumps: dict[int, int]) -> bytes:
        pairs = " ".join(f"{a}>{b}" for a, b in jumps.items())
        return hashlib.sha256(f"{seed} {pairs}".encode()).digest()

    # No two versions share an answer to (a), with each other or with a published board.
    means = {Chain(game).working().answer for game in (HOMEWORK, PUBLISHED.game)}
    for jumps in sorted(_candidates(), key=shuffled):
        game = Game(Board(9, jumps=jumps), die=4)
        if not _part_a_is_fair(game) or (mean := Chain(game).working().answer) in means:
            continue
        if version := next(filter(_part_b_is_fair, questions_b(game)), None):
            means.add(mean)
            yield version


def _candidates() -> Iterator[dict[int, int]]:
    """Three jumps on nine squares, with a ladder and a snake, and none ending where one starts."""
    for sources in combinations(range(1, 9), 3):
        for targets in product([s for s in range(1, 10) if s not in sources], repeat=3):
            if len({b > a for a, b in zip(sources, targets, strict=True)}) == 2:
                yield dict(zip(sources, targets, strict=True))


def _part_a_is_fair(game: Game) -> bool:
    if game.traps() or len(game.fewest_turns()) != UNKNOWNS_A + 1:
        return False
    working = Chain(game).working()
    return working.answer <= 20 and working.largest_denominator <= LARGEST_DENOMINATOR


def _part_b_is_fair(version: Version) -> bool:
    game, loki, visit = version.game, version.loki, version.visit
    chain = Chain(game, exact=True)
    if visit > loki or len(chain.first_passage(visit=visit, start=loki).unknowns) != UNKNOWNS_B:
        return False
    if chain.fundamental.at(visit, visit) <= 1:
        # The piece can never return, so the expected number of visits would equal the probability
        # of a visit, and 1(c) asks how those differ.
        return False
    return chain.working(visit=visit, start=loki).largest_denominator <= LARGEST_DENOMINATOR
