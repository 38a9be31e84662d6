import html
import re

import pytest
from examples import CLASSIC, HOMEWORK, MASTERS, TRAPPED, games
from hypothesis import given, settings

import snakes_and_ladders as sl
from snakes_and_ladders.widgets.playground import VIEWS


class Playground:
    def __init__(self, game=None):
        self.panel = sl.widgets.playground(game)
        self.editor, self.controls, choices, _, _, self.away = self.panel.children
        self.view, self.players, self.turn, self.next = choices.children

    def shows(self, words):
        return words in html.unescape(self.panel.display.value)


@pytest.fixture
def ground(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Playground()


@settings(max_examples=25)
@given(games())
def test_any_game_in_every_view_and_as_python(game):
    ground = Playground(game)
    ground.turn.value = 3
    for view in VIEWS:
        ground.view.value = view
        assert ground.panel.message.value == ""
    names = {"sl": sl}
    exec(html.unescape(re.sub("<.*?>", "", ground.away.code.value)), names)
    again = names["game"]
    assert (again.board, again.chances, again.overshoot) == (
        game.board,
        game.chances,
        game.overshoot,
    )


def test_a_named_board_brings_its_die(ground):
    ground.editor.named.value = "Homework"
    assert ground.controls.value == HOMEWORK and ground.editor.text.value == "2→7, 5→3, 8→4"
    ground.controls.remove.click()
    assert ground.editor.named.value == "Your own"
    ground.controls.reset.click()
    assert ground.controls.value == CLASSIC and ground.editor.last.value == 100


def test_a_board_can_be_typed_in_any_order(ground):
    ground.editor.last.value = 10
    assert (
        "end of the jump 1→38" in ground.editor.message.value and ground.controls.value == CLASSIC
    )
    ground.editor.start.value, ground.editor.text.value = 1, "to,from\n10,3\n4,9"
    assert ground.controls.value == MASTERS and ground.editor.message.value == ""


def test_nonsense_stays_in_its_box(ground):
    ground.editor.text.value, ground.editor.weights.value = "2->7, <i>", "1 1/0"
    ground.controls.overshoot.value = "win"
    assert (ground.editor.text.value, ground.editor.weights.value) == ("2->7, <i>", "1 1/0")
    assert "is no weight" in ground.editor.message.value


def test_weights_and_faces(ground):
    ground.editor.weights.value = "1, 0.5, 1/2"
    assert [str(chance) for chance in ground.controls.value.chances] == ["1/2", "1/4", "1/4"]
    assert ground.controls.faces.value == 3
    ground.controls.faces.value = 6
    assert ground.controls.value == CLASSIC and ground.editor.weights.value == ""


def test_a_random_board_is_fixed_by_its_seed(ground):
    boards = []
    for seed in 1, 2, 1:
        ground.editor.seed.value = seed
        ground.editor.random.click()
        boards.append(ground.controls.value.board)
    assert boards[0] == boards[2] != boards[1]


def test_saving_never_overwrites_and_the_file_opens_again(ground, tmp_path):
    ground.editor.named.value = "Maths Masters"
    ground.away.save.click()
    ground.controls.reset.click()
    ground.away.save.click()
    assert "exists" in ground.away.message.value
    assert sl.read_board(tmp_path / "my_board.json") == MASTERS.board
    ground.editor.file.value = "my_board.json"
    assert ground.controls.value == MASTERS
    ground.editor.file.value, ground.away.name.value = "nothing.csv", "no/such/folder.json"
    ground.away.save.click()
    assert (
        "no such file" in ground.editor.message.value and "not saved" in ground.away.message.value
    )


def test_the_views(ground):
    ground.view.value = "Who wins"
    assert ground.shows("A on 0 wins 50.78%")
    ground.view.value = "Each jump"
    assert ground.shows("80→100 saves 19.817 turns") and ground.shows("87→24 adds 7.415 turns")
    ground.view.value, ground.turn.value = "One game", 300
    assert ground.shows(f"Finished on turn {sl.play(CLASSIC, seed=1).turns}")


def test_an_endless_game_is_offered_a_cure():
    ground = Playground(TRAPPED)
    ground.view.value = "Each jump"
    assert ground.shows("Removing any one of 4→2, 5→3 would cure it")
