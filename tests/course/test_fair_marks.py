"""Right programs earn every automatic mark of assignment 1, and faulty ones do not.

A few versions are tried. To try all 100 of each seed, set VERSIONS_TRIED=100.
"""

import os
import random
import re
from fractions import Fraction
from functools import cache
from itertools import count
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest

import snakes_and_ladders as sl
from snakes_and_ladders.course.assignments import check_die_and_mean, check_visit_share
from snakes_and_ladders.course.assignments.papers import class_set
from snakes_and_ladders.course.assignments.versions import versions

TRIED = int(os.environ.get("VERSIONS_TRIED", "3"))
GAME = sl.Game(sl.boards.HOMEWORK, die=4)


def faults(jumps):
    """Each as the check that must fail, and a change to the key's code."""
    mean = "np.mean([len(play(roll_die, move, start)) - 1 for _ in range(games)])"
    share = "np.mean([visit in play(roll_die, move, start) for _ in range(games)])"
    yield "q2c_mean", mean, "float(sl.Chain(GAME).expected_turns(start=start))"
    yield "q2c_share", share, "float(sl.Chain(GAME).visit_probability(visit, start=start))"
    yield "q2c_mean", "integers(1, FACES + 1)", "integers(1, FACES)"
    yield "q2c_mean", "return square", "return LAST"
    yield "q2c_mean", "start)) - 1", "start))"
    yield "q2c_mean", "start)) - 1", "start)) - 2"
    for square in jumps:
        yield "q2a", "return JUMPS.get", f"return landed if landed == {square} else JUMPS.get"


def quicker(game, rng):
    """Stand-ins for the 10,000 games of 2(d), which make the same moves and the same rolls."""

    @cache
    def rolls(low, high):
        return (roll for _ in count() for roll in rng.integers(low, high, 10_000).tolist())

    die = SimpleNamespace(integers=lambda low, high: next(rolls(low, high)))
    return {"GAME": SimpleNamespace(move=cache(game.move)), "rng": die}


def test_rolls_drawn_in_blocks_are_those_drawn_one_by_one():
    plain, quick = np.random.default_rng(1), quicker(GAME, np.random.default_rng(1))["rng"]
    assert all(plain.integers(1, 5) == quick.integers(1, 5) for _ in range(11_000))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_the_key_earns_full_marks_its_friend_is_clearly_wrong_and_no_fault_passes(seed, capsys):
    for version in versions(TRIED, seed):
        key = nbformat.reads(class_set([version])["keys/version_001/assignment.ipynb"], 4)
        cells = {c.metadata.nbgrader.grade_id: c for c in key.cells if "nbgrader" in c.metadata}
        code, names = {n: c.source for n, c in cells.items() if c.cell_type == "code"}, {}
        code["q2c_code"] = code["q2c_code"].partition("mean_length =")[0]  # the rest only prints
        for name, source in code.items():
            if name == "friend":  # the last cell of code
                names |= quicker(names["GAME"], names["rng"])
            if cells[name].metadata.nbgrader.grade:
                assert eval(source, names), (version, name)
            else:
                exec(source, names)

        printed = float(capsys.readouterr().out.split()[-1])
        assert abs(printed / Fraction(names["answer_1a"]) - 1) > 0.1, version
        expected = re.search(r"which here is ([\d,.]+\d)", cells["q2d"].source)[1]
        assert printed == pytest.approx(float(expected.replace(",", "")), rel=0.07)

        program = "\n".join(code[name] for name in ("setup", "q2a_code", "q2b_code", "q2c_code"))
        for check, old, new in faults(version.game.board.jumps):
            assert program.count(old) == 1
            exec(program.replace(old, new), names := {})
            assert eval(code[check], names).status == "wrong", (version, new)


def path(roll_die, start, move=GAME.move):
    squares = [start]
    while squares[-1] != 9:
        squares.append(move(squares[-1], roll_die()))
    return squares


def mean(roll_die, start, games):
    return round(sum(len(path(roll_die, start)) - 1 for _ in range(games)) / games, 3)


@pytest.mark.parametrize(
    ("die", "status"),
    [
        ("rng.integers(1, 5)", "right"),
        ("np.ceil(4 * rng.random())", "right"),
        ("rng.choice([1, 2, 3, 4])", "right"),
        ("...", "unanswered"),
        ("rng.integers(4)", "wrong"),
        ("rng.integers(1, 6)", "wrong"),
        ("rng.integers(1, 5) if rng.random() < 0.99 else 5", "wrong"),
        ("round(1 + 3 * rng.random())", "wrong"),
        ("np.random.default_rng(1).integers(1, 5)", "wrong"),
        ("next(turns)", "wrong"),
        ("rng.integers(1, 5, size=2)", "wrong"),
        ("1 / 0", "wrong"),
        ("print(3)", "wrong"),
    ],
)
def test_a_die_must_be_fair_and_random(die, status):
    names = {}
    exec("import itertools, numpy as np; rng = np.random.default_rng(1)", names)
    exec(f"turns = itertools.cycle([1, 2, 3, 4]); roll_die = lambda: {die}", names)
    assert check_die_and_mean(names["roll_die"], mean, GAME).status == status


@pytest.mark.parametrize(("overshoot", "status"), [("stay", "right"), ("win", "wrong")])
def test_an_overshoot_may_not_win_even_on_a_board_where_none_can_happen(overshoot, status):
    board, rng = sl.Board(9, jumps={6: 9, 7: 2, 8: 4}), random.Random(0)
    move = sl.Game(board, die=4, overshoot=overshoot).move

    def estimate(roll_die, start, games):
        return sum(len(path(roll_die, start, move)) - 1 for _ in range(games)) / games

    verdict = check_die_and_mean(lambda: rng.randint(1, 4), estimate, sl.Game(board, die=4))
    assert verdict.status == status


def test_a_share_counts_games_and_not_visits():
    def share(measure):
        def estimate(roll_die, start, visit, games):
            return sum(measure(path(roll_die, start), visit) for _ in range(games)) / games

        return check_visit_share(estimate, GAME, visit=3).status

    assert (share(list.__contains__), share(list.count)) == ("right", "wrong")
    assert check_visit_share(lambda roll_die, start, visit, games: 1 / 4, GAME, visit=3).status == (
        "wrong"
    )


@pytest.mark.parametrize(
    ("change", "causes"),
    [
        (1, ("you count the starting square as a turn",)),
        (-1, ("you do not count the last turn",)),
        (0.5, ()),
    ],
)
def test_a_mean_that_is_out_by_one_turn_is_told_why(change, causes):
    def estimate(roll_die, start, games):
        return mean(roll_die, start, games) + change

    rng = random.Random(0)
    verdict = check_die_and_mean(lambda: rng.randint(1, 4), estimate, GAME)
    assert (verdict.status, verdict.causes) == ("wrong", causes)
    assert ("Do 2(a) and 2(b) pass?" in verdict.message) == (not causes)


def test_counting_every_visit_is_named():
    def estimate(roll_die, start, visit, games):
        return sum(path(roll_die, start).count(visit) for _ in range(games)) / games

    assert "if you count every visit" in check_visit_share(estimate, GAME, visit=3).message
