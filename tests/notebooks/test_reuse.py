"""Functions that a notebook offers for other boards, tried on other boards."""

from dataclasses import replace
from itertools import chain, combinations

import nbformat
import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from support.cells import SERIES
from support.examples import HOMEWORK, MASTERS, games

import snakes_and_ladders as sl


def defined(number, *functions):
    """What a notebook defines, from the top of each cell that holds one of these functions."""
    [path] = (path for path in SERIES if path.name.startswith(number))
    names = {}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code" and any(f"def {name}(" in cell.source for name in functions):
            exec(cell.source.split("\n\n\nclassic")[0].split("\n\n\nprint")[0], names)
    return [names[name] for name in functions]


def best_mean(game):
    """Refusing a ladder is taking it off the board, so try every set of refusals."""
    board = game.board
    ladders = [a for a, b in board.jumps.items() if b > a]
    means = []
    for gone in chain(*(combinations(ladders, size) for size in range(len(ladders) + 1))):
        jumps = {a: b for a, b in board.jumps.items() if a not in gone}
        means.append(sl.Chain(replace(game, board=replace(board, jumps=jumps))).expected_turns())
    return min(means)


@settings(max_examples=30)
@given(games())
@example(MASTERS)
@example(sl.Game(sl.Board(9, jumps={8: 4}), die=[1, 1, 1, 9]))
@example(sl.Game(sl.Board(9, jumps={7: 8, 2: 6}), dice=2, die=2, enter=3, overshoot="bounce"))
def test_value_iteration_finds_the_best_play_in_any_game(game):
    assume(len(game.board.jumps) < 7 and (mean := best_mean(game)) < 30)
    value_iteration, refusals = defined("09", "value_iteration", "refusals")
    assert value_iteration(game, 1000)[game.board.start] == pytest.approx(mean, rel=1e-4)
    assert refusals(game)[0] == pytest.approx(mean, abs=0.00501)


def test_value_iteration_says_what_it_cannot_do():
    _, refusals = defined("09", "value_iteration", "refusals")
    with pytest.raises(AssertionError, match="again="):
        refusals(replace(MASTERS, again=6))
    with pytest.raises(AssertionError, match="Not converged"):
        refusals(sl.Game(sl.Board(5), die=[0, 1]))


def test_winning_faces_on_another_board():
    [winning_faces] = defined("04", "winning_faces")
    assert winning_faces(sl.Game(sl.boards.CLASSIC), 77) == [3]


def source(number, words):
    [path] = (path for path in SERIES if path.name.startswith(number))
    [cell] = (c for c in nbformat.read(path, as_version=4).cells if words in c.source)
    return cell.source


def test_the_lessons_matrix_cannot_be_changed_through_a_second_name():
    names = {"np": np, "sl": sl, "game": HOMEWORK}
    exec(source("02", "# from 0"), names)
    with pytest.raises(ValueError, match="read-only"):
        exec("bounce = Q\nbounce[4] = 0", names)
    exec("bounce = Q.copy()\nbounce[4] = 0", names)


def test_the_hand_in_cell_fits_a_screenshot_and_takes_a_board_with_no_jumps():
    cell, names = source("03", "MY_GAMES = 10_000"), {}
    assert max(map(len, cell.splitlines())) <= 79
    exec(cell.replace("{2: 7, 5: 3, 8: 4}", "{}"), names)
    exact = sl.Chain(sl.Game(sl.Board(9), die=4)).expected_turns()
    assert np.mean(names["part_a"]) == pytest.approx(exact, abs=0.15)
