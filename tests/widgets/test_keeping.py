"""The playground keeps its game by itself. Each `opened()` is its cell being run again."""

import os
import re
import shutil
import sys
import tempfile
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote_to_bytes

import pytest
from hypothesis import given, settings
from support.examples import CLASSIC, HOMEWORK, games
from support.widget_driver import Reader, controls

import snakes_and_ladders as sl
from snakes_and_ladders.widgets.keeping import KEPT, kept_games

TAPE = "Where to tape a ladder"
FAMILY = sl.Game(sl.Board(30, jumps={3: 22, 17: 4}), die=[1, 1, 2], again=3, overshoot="bounce")


def opened(game=None):
    return Reader(sl.widgets.playground(game))


def built(game):
    (ground := opened()).panel.change(game=game)
    return ground


def warns(ground):
    return "sl-unkept" in ground.panel._dom_classes


def downloads(markup):
    links = re.findall('download="(.*?)" href="data:.*?,(.*?)"', markup)
    return [(name, unquote_to_bytes(contents)) for name, contents in links]


@settings(max_examples=25)
@given(games())
def test_any_game_comes_back(game):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        built(game)
        assert opened().game == game


def test_looking_at_a_given_game_writes_nothing():
    ground = opened(HOMEWORK)
    ground["Players"], ground["Show"] = 2, "A game in play"
    ground.click("Roll")
    assert opened().game == CLASSIC and os.listdir() == []


def test_it_comes_back_as_it_was_left():
    built(FAMILY)
    (ground := opened()).drop("new 5", 9)
    ground.click("Undo")
    assert (ground := opened()).game == FAMILY
    ground.click("Reset")
    assert (ground := opened()).game == CLASSIC
    ground.click("Your last game")
    assert ground.game == FAMILY


def test_a_given_game_opens_as_given_with_the_earlier_one_a_click_away():
    built(FAMILY)
    assert (ground := opened(HOMEWORK)).game == HOMEWORK and opened().game == FAMILY
    ground.drop("new 1", 6)
    edited = ground.game
    ground.click("Your last game")
    assert ground.game == FAMILY and kept_games() == [edited, FAMILY]


@pytest.mark.parametrize("left", [CLASSIC, FAMILY])
def test_editing_a_given_game_does_not_change_what_the_playground_reopens_on(left):
    built(left)
    ground = Reader(sl.widgets.playground(HOMEWORK, players=2, show=TAPE))
    ground.click("Add it")
    assert (again := opened()).game == left and again["Players"].value == 1
    again.click("Your last game")
    assert again.game == ground.game != HOMEWORK


def test_the_players_the_view_and_its_limits_come_back_unless_others_are_given():
    ground = built(FAMILY)
    ground["Players"], ground["Show"], ground["Climbs at most"] = 2, TAPE, 5
    again = opened()
    assert (again.words, again["Players"].value) == (ground.words, 2)
    assert "as you left it" in again.note
    other = Reader(sl.widgets.playground(players=1))
    assert (other.game, other["Players"].value, other["Show"].value) == (FAMILY, 1, TAPE)


@pytest.mark.parametrize(
    ("old", "new"), [(b'"players": 2', b'"players": 0'), (b"}}", b""), (b'"game"', b'"gone"')]
)
def test_a_damaged_bookmark_loses_no_game(old, new):
    built(FAMILY)["Players"] = 2
    Path(KEPT).write_bytes(Path(KEPT).read_bytes().replace(old, new))
    assert (ground := opened()).game == FAMILY and ground["Players"].value == 1


def test_the_games_that_release_f58eadb_kept_still_open():
    shutil.copy(Path(__file__).with_name("kept_by_f58eadb.txt"), KEPT)
    opened(HOMEWORK).drop("new 1", 6)
    ground = opened()
    assert ground.game == replace(FAMILY, die=[1, "1/2", 2])
    ground["Board"] = "Earlier (1): Classic with 47→72"
    assert ground.game == sl.Game(CLASSIC.board.with_jump(47, 72))


def test_a_run_of_edits_is_one_game():
    ground = opened()
    for faces in 5, 6, 7, 8:
        ground["Die faces"] = faces
    ground.drop("new 47", 72)
    ground.drop("end 47", 73)
    ground.remove(28)
    assert [game for game in kept_games() if game != CLASSIC] == [ground.game]


@pytest.mark.parametrize(
    "replacing",
    [
        lambda ground: ground.click("Reset"),
        lambda ground: ground.click("Random jumps"),
        lambda ground: ground.__setitem__("Board", "Homework"),
        lambda ground: ground.__setitem__("Board", "An empty board"),
        lambda ground: ground.__setitem__("Last square", 10),
    ],
)
def test_a_board_that_was_replaced_is_still_in_the_menu(replacing):
    replacing(ground := built(FAMILY))
    ground["Die faces"] = 5
    (ground := opened())["Board"] = f"Earlier (1): 30 squares with 3→22, 17→4; {FAMILY.rules}"
    assert ground.game == FAMILY


@pytest.mark.parametrize("jumps", [{3: 22}, {3: 22, 17: 4}])
@pytest.mark.parametrize("shared", [{}, {3: 22}])
def test_a_board_with_several_new_jumps_does_not_replace_the_kept_game(jumps, shared):
    mine = sl.Game(sl.Board(30, jumps=jumps))
    other = sl.Game(sl.Board(30, jumps=shared | {8: 24, 14: 7}))
    built(mine).panel.change(game=other)
    assert kept_games() == [mine, other]


def test_two_playgrounds_each_keep_the_game_that_was_built_in_them():
    one, other = opened(), opened()
    for faces in 4, 5:
        one["Die faces"], other["Die faces"] = faces, faces + 4
    again = opened()
    for number, faces in (1, 5), (2, 9):
        again["Board"] = name = f"Earlier ({number}): Classic; {faces}-faced die, overshoot: stay"
        assert again.game == replace(CLASSIC, die=faces) and again["Board"].value == name


def test_the_picture_saved_in_a_notebook_never_shows_a_game_that_was_brought_back():
    fresh = opened().panel._repr_mimebundle_()["text/html"]
    built(FAMILY)
    assert opened().panel._repr_mimebundle_()["text/html"] == fresh


def test_lines_that_cannot_be_read_are_left_alone():
    Path(KEPT).write_bytes(strange := b'\xff\0\n{"format_version": 99, "last": 9}\n')
    assert opened().game == CLASSIC
    built(FAMILY)
    assert opened().game == FAMILY and Path(KEPT).read_bytes().startswith(strange)


def test_on_a_full_disk_it_says_so_and_keeps_the_game_for_as_long_as_it_can(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    built(FAMILY)
    before, newer = Path(KEPT).read_bytes(), replace(FAMILY, overshoot="win")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        assert warns(ground := built(newer))
        assert Path(KEPT).read_bytes() == before and opened().game == newer
    ground.drop("new 5", 9)
    assert not warns(ground) and kept_games() == [FAMILY, ground.game]


def test_a_folder_in_the_way_stops_nothing():
    Path(KEPT).mkdir()
    assert warns(ground := built(FAMILY)) and ground.game == FAMILY


def test_a_browser_that_keeps_no_files_gives_each_one_as_a_download(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.append(data))
    sl.write_game(FAMILY, "lasting.json")
    assert shown == []
    with monkeypatch.context() as browser:
        browser.setattr(sys, "platform", "emscripten")
        ground = opened(FAMILY)
        sl.write_game(FAMILY, "game.json")
        sl.pictures.board(FAMILY).save("board.svg")
    offered = downloads("".join(data["text/html"] for data in shown))
    assert offered == [(name, Path(name).read_bytes()) for name in ("game.json", "board.svg")]
    markup = "".join(str(getattr(control, "value", "")) for control in controls(ground.panel))
    assert [contents for _, contents in downloads(markup)] == [Path("game.json").read_bytes()] * 2
    assert warns(ground) and "Save" not in [
        getattr(control, "description", "") for control in controls(ground.panel)
    ]
