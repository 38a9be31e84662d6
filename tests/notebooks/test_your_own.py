"""The cells that invite editing, edited as a reader would."""

import re

import nbformat
import pytest
from support.cells import SERIES, run, tagged

import snakes_and_ladders as sl

JUMPS = {3: 22, 5: 8, 11: 26, 17: 4, 19: 7, 20: 29, 21: 9, 27: 1}
FAMILY = {"my_jumps": str(JUMPS), "first_square": 1}
PENTAGON = [[{1: "2/3", 4: "1/3"}.get((b - a) % 5, 0) for b in range(5)] for a in range(5)]


@pytest.fixture
def edited(capsys):
    def output(number, **settings):
        [path] = (path for path in SERIES if path.name.startswith(f"{number}_"))
        [cell] = (c for c in nbformat.read(path, as_version=4).cells if tagged(c, "your-own"))
        top, rest = cell.source.split("# Nothing below here needs changing.")
        names = {"display": lambda shown: print(repr(shown))}
        exec(top, names)
        assert settings.keys() <= names.keys()
        run(rest, names | settings)
        return capsys.readouterr().out

    return output


@pytest.mark.parametrize(
    "rules",
    [{"again": 6, "three_in_a_row": "restart"}, {"dice": 2, "overshoot": "bounce"}],
    ids=str,
)
def test_a_board_that_is_already_quick_gets_its_best_ladder(edited, rules):
    board = sl.Board(30, jumps=JUMPS, start=1)
    route = sl.Game(board, **rules).fewest_rolls()
    ladders = [(a, b) for a in range(2, 30) if a not in JUMPS for b in range(a + 1, 31)]
    others = [board.with_jump(*ladder) for ladder in ladders]
    allowed = [other for other in others if sl.Game(other, **rules).fewest_rolls() == route]
    best = min(sl.Race(sl.Game(other, **rules)).game_length().mean for other in allowed)
    said = edited("07", **FAMILY, **rules, fewest_rolls=4)
    assert route < 4 and f"takes {route} rolls now" in said
    assert re.search(r"rounds become (\d+\.\d)", said)[1] == f"{best:.1f}"


def test_a_win_by_three_sixes_is_no_win_where_they_are_punished(edited):
    board = {"last_square": 36, "my_jumps": "6->24, 16->4", "again": 6}
    assert "takes 3 rolls now" in edited("07", **board)
    assert "takes 4 rolls now" in edited("07", **board, three_in_a_row="cancel")


def test_a_ladder_can_be_kept_short(edited):
    foot, top = re.search(r"Tape on (\d+)→(\d+)", edited("07", longest_climb=2)).groups()
    assert 0 < int(top) - int(foot) <= 2


@pytest.mark.parametrize("number", ["07", "12"])
def test_two_dice_with_an_exact_finish_are_explained(edited, number):
    assert "2 dice cannot roll a 1" in edited(number, **FAMILY, dice=2)


def test_a_return_time_is_sent_to_the_right_notebook(edited):
    chain = {"my_states": range(5), "my_matrix": PENTAGON, "my_start": 0, "visit": None}
    assert "notebook 11b" in edited("11", **chain, until=0, my_mean=5)
    assert "Right." in edited("11", **chain, until=0, my_mean=0)
    assert "returning" in edited("11", **chain | {"visit": 0}, avoid=2, until=None, my_chance=0.6)


def test_an_endless_wait_does_not_hide_the_chance(edited):
    said = edited("11", until="graduated", my_chance="27/40", show_working=True)
    assert "Right. You gave 27/40." in said
