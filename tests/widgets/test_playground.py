import html
import os
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import ipywidgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.examples import CLASSIC, HOMEWORK, MASTERS, TRAPPED, games
from support.widget_driver import Reader, controls
from traitlets import Bunch

import snakes_and_ladders as sl
from snakes_and_ladders.widgets.keeping import KEPT

playground = import_module("snakes_and_ladders.widgets.playground")
VERSION_1 = Path(__file__).parents[1] / "files" / "version_1.json"


@pytest.fixture
def ground():
    return Reader(sl.widgets.playground())


def markup(reader, start):
    texts = (str(getattr(control, "value", "")) for control in controls(reader.panel))
    return next(text for text in texts if text.startswith(start))


def upload(reader, name, data):
    reader["Upload"] = (Bunch(name=name, content=memoryview(data)),)


@pytest.fixture(autouse=True)
def no_browser_to_tell_of_uploads(monkeypatch):
    monkeypatch.setattr("ipywidgets.FileUpload.send_state", lambda *_, **__: None)


@settings(max_examples=25)
@given(games())
def test_any_game_in_every_view_and_as_python(game):
    ground = Reader(sl.widgets.playground(game))
    ground["Turns played"] = 3
    for view in playground.VIEWS:
        ground["Show"] = view
        assert "No result" not in ground.words or (view == playground.TAPE and game.traps())
    names = {"sl": sl}
    exec(html.unescape(re.sub("<.*?>", "", markup(ground, "<pre"))), names)
    assert replace(names["game"], die=game.die) == game and names["game"].chances == game.chances


def test_a_named_board_brings_its_die(ground):
    ground["Board"] = "Homework"
    assert ground.game == HOMEWORK and ground["All jumps"].value == "2→7, 5→3, 8→4"
    ground.remove(2)
    assert ground["Board"].value == "Your own"
    ground.click("Reset")
    assert ground.game == CLASSIC and ground["Last square"].value == 100


def test_a_smaller_board_keeps_the_jumps_that_fit_and_names_the_rest(ground):
    ground["Last square"] = 30
    assert ground.game.board == sl.Board(30, jumps={4: 14, 16: 6})
    assert "1→38, 9→31" in ground.note and not ground.panel.stage.note["refusal"]
    ground["Start"], ground["Last square"], ground["All jumps"] = 1, 10, "to,from\n10,3\n4,9"
    assert ground.game == MASTERS


def test_nonsense_stays_in_its_box(ground):
    ground["All jumps"], ground["Die weights"] = "2->7, <i>", "1 1/0"
    assert "is not a weight" in ground.note
    ground["Overshoot"] = "win"
    assert (ground["All jumps"].value, ground["Die weights"].value) == ("2->7, <i>", "1 1/0")
    ground["Die weights"] = "0 0"
    assert ground.note and "Fraction" not in ground.note


def test_weights_and_faces(ground):
    ground["Die weights"] = "1, 0.5, 1/2"
    assert [str(chance) for chance in ground.game.chances] == ["1/2", "1/4", "1/4"]
    assert ground["Die faces"].value == 3
    ground["Die faces"] = 6
    assert ground["Die weights"].value == "1 1/2 1/2 1/2 1/2 1/2"
    ground["Die weights"] = ""
    assert ground.game == CLASSIC


@pytest.mark.parametrize("typed", ["1,2,3", "1, 2, 3", "1 2 3", "[1 , 2.0 ,6/2,]"])
def test_weights_are_parted_by_commas_or_spaces(ground, typed):
    ground["Die weights"] = typed
    assert ground.game.die == (1, 2, 3)


@pytest.mark.parametrize(
    "typed", ["0,5 0,5 0,5 1,5", "0,5; 1,5", "0,5;1,5", "0,5\t1,5", "1,000 20"]
)
def test_a_comma_inside_a_number_makes_no_extra_face(ground, typed):
    ground["Die weights"] = typed
    assert ground.game == CLASSIC and ground.panel.stage.note["refusal"]
    assert ground["Die weights"].value == typed


def test_rules_and_weights_outlast_a_small_die_whatever_is_done_meanwhile(ground):
    ground["Enter on"], ground["Die weights"] = (1, 6), "1 1 1 1 1 3"
    built = ground.game
    for faces in 5, 4, 3, 2, 1:
        ground["Die faces"] = faces
    ground["Players"], ground["Overshoot"] = 2, "win"
    ground.remove(1)
    for faces in 2, 3, 4, 5, 6:
        ground["Die faces"] = faces
    assert ground.game == replace(built, overshoot="win", board=built.board.without_jump(1))


def test_a_rule_about_the_lowest_or_highest_roll_follows_the_dice(ground):
    ground["Enter on"], ground["Roll again on"], ground["Dice"] = (1, 6), (6,), 2
    assert ground.game == replace(CLASSIC, dice=2, enter=[2, 12], again=12)
    assert ground["Enter on"].label == "2 or 12" and ground.note == ""


SETTINGS = {
    "Die faces": st.integers(1, 12),
    "Last square": st.integers(1, 30),
    "Start": st.integers(0, 5),
    "Turns played": st.integers(0, 5),
    "Climbs at most": st.integers(1, 5),
    "Fewest rolls to win": st.integers(1, 5),
    "Die weights": st.sampled_from(["", "1 2", "0 1 1/3", "1 1 1 1 1 1 1 3", "0,5 1"]),
    "All jumps": st.sampled_from(["", "2->3", "3->2, 4->6"]),
    "File name": st.just("other"),
} | dict.fromkeys(
    ["Board", "Overshoot", "Roll again on", "Three in a row", "Enter on", "Dice", "Players", "Show"]
)


def test_those_are_all_the_controls(ground):
    kinds = ipywidgets.IntSlider, ipywidgets.IntText, ipywidgets.Dropdown, ipywidgets.Text
    found = [c for c in controls(ground.panel) if isinstance(c, (*kinds, ipywidgets.Textarea))]
    assert {control.description for control in found} == {*SETTINGS, "Saved games", "New jump"}


@settings(max_examples=20)
@given(games(), st.data())
def test_each_control_moved_away_and_back_gives_the_same_game(game, data):
    Path(KEPT).unlink(missing_ok=True)  # or each example would lengthen the Board menu
    ground = Reader(sl.widgets.playground(game))
    ground.panel._draw = lambda **_: ground.panel.view  # only the game matters, so save the time

    def move(label):
        control = ground[label]
        if (values := SETTINGS[label]) is not None:
            control.value = data.draw(values)
        else:
            control.index = data.draw(st.integers(0, len(control.options) - 1))

    for label in data.draw(st.permutations(list(SETTINGS))):
        before, value = ground.game, ground[label].value
        for _ in range(data.draw(st.integers(1, 3))):
            move(label)
        ground[label] = value
        assert ground.game == before, label
        if label not in ("Die weights", "All jumps") and data.draw(st.booleans()):
            move(label)  # and leave it there, for the other controls to start from


def test_nothing_that_replaces_a_board_destroys_it(ground):
    ground.drop("new 47", 72)
    built = ground.game
    for replacing in [
        lambda: ground.__setitem__("Board", "Homework"),
        lambda: ground.click("Reset"),
        lambda: ground.click("Random jumps"),
        lambda: upload(ground, "other.csv", b"2,7"),
    ]:
        replacing()
        assert ground.game != built
        ground.click("Undo")
        assert ground.game == built


def test_a_saved_game_keeps_its_rules_and_is_never_overwritten(ground):
    ground["Last square"], ground["Die faces"], ground["Overshoot"] = 30, 4, "bounce"
    ground["Roll again on"], ground["Three in a row"] = (4,), "cancel"
    built = ground.game
    ground.click("Save")
    assert "Saved" in ground.note
    ground.click("Reset")
    assert ground.note == ""
    ground.click("Save")
    ground.click("Save")
    assert sl.read_game("my_game (2).json") == sl.read_game("my_game (3).json") == CLASSIC
    ground["Saved games"] = "my_game.json"
    ground.click("Open")
    assert ground.game == built and ground["Three in a row"].label == "cancel the turn"
    assert ground.note == (
        "Read 1 ladder and 1 snake from 'my_game.json'. The last square is 30. "
        f"The rules are: {built.rules}."
    )
    ground["File name"] = "my_game (3)"
    ground.click("Open")
    assert ground.game == CLASSIC


@pytest.mark.parametrize("name", ["board-30.json", "board-30", " board-30.JSON "])
def test_a_second_save_keeps_the_whole_name(ground, name):
    for _ in range(2):
        ground["File name"] = name
        ground.click("Save")
    assert ground["Saved games"].options == ("board-30 (2).json", "board-30.json", "")
    assert ground["Saved games"].value == "board-30 (2).json"


def test_saves_are_listed_newest_first():
    names = ["my_game-2.json", "zoo.json", "&lt;b&gt;.json", "a.json"]
    for age, name in enumerate(names):
        sl.write_game(replace(HOMEWORK, die=2 + age), name)
        os.utime(name, (1e9 - age, 1e9 - age))
    Path("settings.json").write_text('{"theme": "dark"}')
    Path("folder.json").mkdir()
    ground = Reader(sl.widgets.playground())
    assert ground["Saved games"].options == (*names, "")
    ground.click("Open")
    assert "Choose a game" in ground.note
    ground["Saved games"] = "&lt;b&gt;.json"
    ground.click("Open")
    assert ground.game == replace(HOMEWORK, die=4)
    Path("board.csv").write_text("3,8")
    ground["File name"] = "board.csv"
    ground.click("Open")
    assert ground.game.board.jumps == {3: 8} and ground["Saved games"].value == ""


def test_a_download_can_be_uploaded_and_its_name_stays_text(ground):
    ground["Board"], ground["File name"] = "Homework", "../\"><b>&'.json"
    link = markup(ground, "<a")
    assert 'download="b-&amp;&#x27;.json"' in link
    ground.click("Reset")
    upload(ground, "game.json", unquote(re.search('stream,(.*?)"', link)[1]).encode())
    assert ground.game == HOMEWORK


def test_a_version_1_file_says_that_it_holds_no_rules(ground):
    ground["Die faces"] = 4
    upload(ground, "old.json", VERSION_1.read_bytes())
    assert ground.game == sl.Game(sl.read_board(VERSION_1), die=4)
    assert "It holds no rules, so they are still: 4-faced die" in ground.note


def test_a_wrong_file_changes_nothing(ground):
    upload(ground, "photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert ground.game == CLASSIC and "photo.png" in ground.note and "\\x" not in ground.note
    ground["File name"] = "no/such/folder.json"
    ground.click("Open")
    assert "no such file" in ground.note


@pytest.mark.parametrize(
    ("typed", "file"), [("../up", "up.json"), ("Ana/Tom 12/31", "Ana-Tom 12-31.json")]
)
def test_any_name_is_saved_in_this_folder_and_opens_again(ground, typed, file):
    ground["Board"], ground["File name"] = "Homework", typed
    assert f'download="{file}"' in markup(ground, "<a")
    ground.click("Save")
    assert f"Saved as '{file}'" in ground.note and ground["Saved games"].options == (file, "")
    ground.click("Reset")
    ground["File name"] = typed
    ground.click("Open")
    assert ground.game == HOMEWORK


def test_save_never_suggests_the_name_of_an_unrelated_game():
    sl.write_game(HOMEWORK, "Ana.json")
    assert (ground := Reader(sl.widgets.playground()))["File name"].value == "my_game.json"
    ground["Board"] = "Homework"
    ground.drop("end 2", 6)
    assert ground["File name"].value == "Ana.json"
    ground["Board"] = "Maths Masters"
    assert ground["File name"].value == "my_game.json"
    ground["File name"], ground["Board"] = "Tom", "Classic"
    assert ground["File name"].value == "Tom"


def test_the_views(ground):
    ground["Players"] = 2
    assert "Mean: 26.513 rounds" in ground.words and "A wins 50.78%" in ground.words
    ground["Show"] = playground.EACH
    assert "80→100 saves 19.817 turns" in ground.words and "87→24 adds 7.415" in ground.words
    assert ">−0.02<" in ground.panel.stage.scene["board"]  # the snake 56→53


def test_the_ladder_to_tape_on_is_the_best_that_is_short_enough(ground):
    ground["Board"], ground["Players"], ground["Climbs at most"] = "Homework", 2, 3
    ground["Show"] = playground.TAPE
    means = {
        (a, b): sl.Race(replace(HOMEWORK, board=HOMEWORK.board.with_jump(a, b))).game_length().mean
        for a in (1, 3, 4, 6, 7)
        for b in range(a + 1, min(a + 3, 9) + 1)
    }
    a, b = min(means, key=means.get)
    assert f"Tape a ladder from {a} to {b}" in ground.words
    ground.click("Add it")
    assert ground.game.board == HOMEWORK.board.with_jump(a, b)


def test_a_changed_game_is_compared_with_the_starting_one(ground):
    assert "classic game" not in ground.words
    ground.drop("new 79", 81)
    assert "Mean: 42.342 turns 2.743 turns more than the classic game (39.598)." in ground.words


def test_a_ladder_may_not_make_the_quickest_win_too_quick():
    ground = Reader(sl.widgets.playground(CLASSIC, players=2, show=playground.TAPE))
    ground["Climbs at most"] = 100
    for rolls, ladder in (1, "6 to 100"), (4, "30 to 100"), (7, "81 to 100"), (10, "81 to 100"):
        ground["Fewest rolls to win"] = rolls
        assert f"Tape a ladder from {ladder}" in ground.words


def test_a_board_too_large_to_price_still_opens_and_is_pointed_to_jump_effects():
    ground = Reader(sl.widgets.playground(sl.Game(sl.Board(126)), players=2, show=playground.TAPE))
    assert "sl.jump_effects(game" in ground.words
    with pytest.raises(sl.Refusal, match="no view 'tape'.*Where to tape a ladder"):
        sl.widgets.playground(show="tape")


def test_an_endless_game_is_offered_a_cure():
    ground = Reader(sl.widgets.playground(TRAPPED))
    ground["Show"] = playground.EACH
    assert "Removing any one of 4→2, 5→3 would end every game" in ground.words


def test_progress_shows_in_the_widget_while_ladders_are_priced():
    ground, notes = Reader(sl.widgets.playground(sl.Game(sl.Board(20)))), []
    ground["Players"] = 2
    ground.panel.stage.observe(lambda change: notes.append(change.new["words"]), "note")
    ground["Show"] = playground.TAPE
    shares = [int(share) for share in re.findall(r"(\d+)%", " ".join(notes))]
    assert len(shares) > 1 and shares == sorted(set(shares)) and ground.note == ""


@pytest.mark.parametrize(("version", "display"), [("7.7.1", "none"), ("8.1.9", "")])
def test_upload_is_hidden_on_colab_where_it_could_do_nothing(monkeypatch, version, display):
    monkeypatch.setattr(ipywidgets, "__version__", version)
    assert Reader(sl.widgets.playground())["Upload"].layout.display == display
