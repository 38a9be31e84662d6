"""A seed plays the games that it played in each release.

Each JSON file was recorded by the release that it names, and holds the cases that were new in it.
"""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest

import snakes_and_ladders as sl

RECORDED = {
    name: found
    for file in Path(__file__).parent.glob("seeds_*.json")
    for name, found in json.loads(file.read_bytes()).items()
}

homework = sl.Game(sl.boards.HOMEWORK, die=4)
classic = sl.Game(sl.boards.CLASSIC)
loaded = sl.Game(sl.boards.MATHS_MASTERS, die=[1, 2, 3, 0, 1, 5], overshoot="bounce")
sixes = sl.Game(sl.boards.CLASSIC, again=6, three_in_a_row="restart", enter=[1, 6])
cancel = sl.Game(sl.boards.HOMEWORK, die=4, again=[3, 4], three_in_a_row="cancel")
two_dice = sl.Game(sl.boards.CLASSIC, dice=2, overshoot="win")
walk = sl.MarkovChain(lambda s: {s - 1: "3/5", s + 1: "2/5"} if 0 < s < 6 else {}, start=3)
sky = sl.MarkovChain([[1 / 2, 1 / 2], [1 / 4, 3 / 4]], states=["rain", "sun"])

RUNS = {
    "a few games": (homework, {"games": 25}),
    "the homework": (homework, {}),
    "several batches": (homework, {"games": 450_000}),
    "the classic board": (classic, {}),
    "a loaded die": (loaded, {"start": 4}),
    "a race": (classic, {"players": 3}),
    "a race from two squares": (classic, {"starts": [75, 92]}),
    "a race of two games": ([classic, sixes], {}),
    "sixes": (sixes, {}),
    "a cancelled turn": (cancel, {"players": 2}),
    "two dice": (two_dice, {}),
    "a visit": (homework, {"start": 6, "visit": 3}),
    "a visit before another": (classic, {"visit": {14, 31}, "avoid": 38}),
    "a visit under house rules": (cancel, {"visit": 4}),
    "kept moves": (classic, {"games": 200, "players": 2, "keep_moves": True}),
    "kept moves under house rules": (sixes, {"games": 200, "keep_moves": True}),
    "a chain": (walk, {}),
    "a visit in a chain": (walk, {"visit": 5, "avoid": 1}),
    "a chain with a target": (sky, {"start": "sun", "until": "rain"}),
}
PLAYS = {
    "one game": (classic, {}),
    "one game after given rolls": (homework, {"start": 1, "rolls": [4, 1]}),
    "one game with a loaded die": (loaded, {}),
    "one game with sixes": (sixes, {}),
    "one game with two dice": (two_dice, {}),
}
PATHS = {
    "a path of a chain": (sky, {}),
    "a path from a random start": (walk, {"start": {2: "1/4", 4: "3/4"}}),
    "a path of a game": (classic, {}),
    "a path with a loaded die": (loaded, {"start": 4}),
    "a path with sixes": (sixes, {}),
    "a path with two dice": (two_dice, {}),
}


def checksum(numbers):
    return zlib.crc32(np.asarray(numbers, dtype="<i8").tobytes())


def simulated(name):
    game, options = RUNS[name]
    run = sl.simulate(game, seed=1, **options)
    found = {"mean": run.mean, "wins": run.wins.tolist(), "counts": checksum(run.counts)}
    if "visit" in options:
        found["visited"] = float(run.visited)
    if "keep_moves" in options:
        arrays = "game", "round", "seat", "roll", "before", "landed", "after", "lengths", "winners"
        found |= {array: checksum(getattr(run.moves, array)) for array in arrays}
    return found


def played(name):
    game, options = PLAYS[name]
    one = sl.play(game, seed=1, **options)
    return {"turns": one.turns, "rolls": checksum(one.rolls), "squares": checksum(one.squares)}


def sampled(name):
    chain, options = PATHS[name]
    paths = [sl.sample_path(chain, 200, seed=seed, **options) for seed in range(5)]
    return {"paths": zlib.crc32(json.dumps(paths).encode())}


@pytest.mark.parametrize("name", RUNS | PLAYS | PATHS)
def test_a_seed_plays_the_same_games(name):
    way = simulated if name in RUNS else played if name in PLAYS else sampled
    assert way(name) == RECORDED[name]
