"""A saved game comes back whole, and nothing that a text says about the rules is ignored."""

import gzip
import json
import os
import pickle
from dataclasses import fields
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from support.examples import HOMEWORK, games

import snakes_and_ladders as sl
from snakes_and_ladders.files import game_file, read_bytes, read_text

VERSION_1, VERSION_2 = (Path(__file__).with_name(f"version_{n}.json") for n in (1, 2))
SAVED = sl.Game(
    sl.boards.MATHS_MASTERS,
    die=[1, Fraction(1, 3), 0, 2],
    dice=2,
    overshoot="bounce",
    again=[4, 8],
    three_in_a_row="cancel",
    enter=[2, 5],
)


@st.composite
def whole_games(draw):
    weight = st.integers(0, 10**40) | st.fractions(0) | st.floats(0, allow_infinity=False)
    die = draw(st.integers(1, 8) | st.lists(weight, min_size=1, max_size=6).filter(any))
    dice = draw(st.integers(1, 3))
    rolls = st.sets(st.integers(dice, dice * (die if isinstance(die, int) else len(die))))
    game, again, enter = draw(games(largest=40)), draw(rolls), draw(rolls)
    third = draw(st.sampled_from([None, "restart", "cancel"])) if again else None
    rules = {"dice": dice, "again": again, "three_in_a_row": third, "enter": enter}
    try:
        return sl.Game(game.board, die=die, overshoot=game.overshoot, **rules)
    except ValueError:  # every roll earns another
        reject()


def pasted(text):
    found = read_text(text)
    return sl.Game(found.board(), **found.rules)


@given(whole_games())
def test_a_game_comes_back_whole(tmp_path, game):
    (file := tmp_path / "game.json").unlink(missing_ok=True)
    sl.write_game(game, file)
    assert sl.read_game(file) == pasted(repr(game)) == game
    assert sl.read_board(file) == game.board
    assert sl.parse_jumps(file.read_text()) == game.board.jumps
    assert pasted(json.dumps(json.loads(file.read_text()), indent=1, sort_keys=True)) == game


def test_a_version_2_file_opens_and_is_what_is_written():
    assert sl.read_game(VERSION_2) == SAVED
    assert game_file(SAVED) == VERSION_2.read_text()
    assert set(read_text(game_file(SAVED)).rules) == {f.name for f in fields(SAVED)} - {"board"}


def test_a_bare_board_gets_the_default_rules(tmp_path):
    assert sl.read_game(VERSION_1) == sl.Game(sl.boards.MATHS_MASTERS)
    assert read_text(VERSION_1.read_text()).rules == {}
    (tmp_path / "b.csv").write_text("from,to\n3,10\n9,4")
    assert sl.read_game(tmp_path / "b.csv", last=10, start=1) == sl.read_game(VERSION_1)


@pytest.mark.parametrize("text", ["Game(Board(9))", '{"format_version": 2, "last": 9}'])
def test_a_game_that_names_no_rule_holds_the_defaults(text):
    assert read_text(text).rules == read_text(game_file(sl.Game(sl.Board(9)))).rules != {}


@pytest.mark.parametrize(
    "text",
    [
        "game = sl.Game(sl.Board(9, jumps={2: 7}), die=[1, 2], overshoot='win')",
        "import snakes_and_ladders as sl\nmine = sl.Game(\n  sl.Board(9, jumps={2: 7}),\n"
        "  die=(1, 2),  # loaded\n  overshoot='win',\n)",
        'Our game\n{"format_version": 2, "overshoot": "win", "note": "#1, }", "last": 9,\n'
        '"jumps": {"2": 7},  # lucky\n"die": [1, 2],\n}',
    ],
)
def test_a_pasted_game(text):
    assert pasted(text) == sl.Game(sl.Board(9, jumps={2: 7}), die=[1, 2], overshoot="win")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"overshoot"', '"overshot"', "Line 8: the key 'overshot' .* overshoot"),
        ('"enter"', '"capture"', "Line 11: the key 'capture' .* die, dice"),
        ('"enter": [2, 5]', '"rules": {"enter": 2}', "the key 'rules'"),
        ('"enter"', '"again"', "Line 11: again is given twice"),
        ('"bounce"', '"bounces"', "Line 8: .* not 'bounces'"),
        ('"bounce"', "null", "Line 8: .* not None"),
        ('"dice": 2', '"dice": true', "Line 7: .* not True"),
        ('"dice": 2', '"dice": [2]', r"Line 7: .* not \[2\]"),
        ('"1/3"', '"1/0"', "Line 6: The weight of face 2 .* not '1/0'"),
        ('"1/3"', "-1", "Line 6: The weight of face 2 .* not -1"),
        ("[4, 8]", '"4"', "Line 9: again takes a roll or a list"),
        ("[4, 8]", '{"4": 8}', "Line 9: .*again"),
        ('"dice": 2,', '"dice": 2', "Line 8: .* not valid JSON"),
        ('"dice": 2', '"last": 11', "last is given as both 10 and 11"),
        ('"9": 4', '"3": 4', "Line 5: two jumps begin on square 3"),
        ('"9": 4', '"9": 40', "Line 5: The end of the jump 9→40"),
        ('{"3": 10, "9": 4}', "[3, 10]", "Line 5: write the jumps"),
        ("[4, 8]", "[]", "Line 10: three_in_a_row .* needs a rule such as again=6"),
        ('"format_version": 2', '"teams": 2, "format_version": 3', "version 3 is unknown"),
        ('"format_version": 2', '"format_version": 2.5', "version 2.5 is unknown"),
    ],
)
@pytest.mark.parametrize("read", [sl.read_game, sl.read_board])
def test_a_mistake_in_a_saved_game_is_refused(tmp_path, read, old, new, message):
    (tmp_path / "game.json").write_text(VERSION_2.read_text().replace(old, new))
    with pytest.raises(sl.Refusal, match=message):
        read(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sl.Game(sl.boards.CLASSIC, again=6)", "write the board out"),
        ("Game(Board(9), 4)", "needs its name"),
        ("Game(Board(9), faces=4)", "the key 'faces'"),
        ("Game(Board(9), die=range(4))", "no code is run"),
        ("Game(Board(9))\nGame(Board(9), die=4)", "Line 2: .* second game"),
        ("overshoot: bounce\n2->7", "Line 1: 'overshoot: bounce' is a rule"),
        ("Overshoot,bounce\nfrom,to\n2,7", "Line 1: .* is a rule"),
        ("2->7\ndie = 4", "Line 2: 'die = 4' is a rule"),
        (f"{HOMEWORK}\n2->7", "Line 1"),
    ],
)
def test_rules_that_cannot_be_read_are_refused(text, message):
    with pytest.raises(sl.Refusal, match=message):
        read_text(text)


def test_saving_understands_home_and_never_overwrites(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    sl.write_game(SAVED, "~/game.json")
    for name in "~/game.json", "~":
        with pytest.raises(sl.Refusal, match="already exists"):
            sl.write_game(HOMEWORK, name)
    assert sl.read_game("~/game.json") == SAVED and os.listdir(tmp_path) == ["game.json"]


def test_a_save_that_fails_leaves_nothing(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    for game, path, message in [
        (SAVED, tmp_path / "game.json", "No space left"),
        (SAVED, tmp_path / "lost/game.json", "no folder"),
        (SAVED.board, tmp_path / "game.json", "needs a Game"),
        (SAVED, "", "is not a file name"),
    ]:
        with pytest.raises(sl.Refusal, match=message):
            sl.write_game(game, path)
    assert os.listdir(tmp_path) == []


def test_an_upload_is_read_as_a_file_is():
    upload = memoryview(game_file(SAVED).encode("utf-16"))
    assert read_bytes(upload, "game.json") == read_text(game_file(SAVED))
    for data, message in (b"", "no jumps"), (b" " * 1_000_001, "over 1 MB"):
        with pytest.raises(sl.Refusal, match=f"Cannot read 'up.txt'.*{message}"):
            read_bytes(data, "up.txt")


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"\xff\xd8\xff\xe0\0\x10JFIF\0",
        b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj",
        gzip.compress(b"2->7", mtime=0),
        pickle.dumps({2: 7}),
        bytes(101),
    ],
    ids=["png", "jpeg", "pdf", "gzip", "pickle", "zeros"],
)
def test_a_binary_file_is_refused_without_its_bytes(data):
    with pytest.raises(sl.Refusal, match="^Cannot read 'file'. It is not text"):
        read_bytes(data, "file")
