"""What every widget shares: controls, messages, undo and the still."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.examples import CLASSIC, HOMEWORK, MASTERS, cruel
from support.widget_driver import Reader, controls

import snakes_and_ladders as sl
from snakes_and_ladders.widgets import panel as panel_module


@pytest.fixture
def reader():
    return Reader(sl.explore(HOMEWORK))


def test_the_die_and_the_rule_change_the_mean(reader):
    assert "Mean: 8.625 turns" in reader.words
    reader["Overshoot"] = "bounce"
    assert "2 turns more than the starting game (8.625)" in reader.words
    reader["Die faces"], reader["Overshoot"] = 6, "stay"
    assert "Mean: 7.167 turns" in reader.words
    reader.click("Reset")
    assert (reader["Die faces"].value, reader.game) == (4, HOMEWORK)


@pytest.mark.parametrize("typed", ["<b>banana", "2->6", "3->12", "1->6, 9->1"])
def test_a_refused_jump_is_explained_and_nothing_is_lost(reader, typed):
    reader["New jump"] = typed
    reader.click("Add")
    assert reader.note and reader.panel.stage.note["refusal"]
    assert (reader["New jump"].value, reader.game) == (typed, HOMEWORK)
    reader["New jump"] = "1->6"
    assert (reader.note, reader["New jump"].value, reader.game.board.jumps[1]) == ("", "", 6)


def test_an_endless_game_is_explained(reader):
    reader["Die faces"] = 1
    assert "Mean: infinite" in reader.words and "may never end" in reader.words


def test_a_refused_rule_puts_its_control_back():
    reader = Reader(sl.widgets.playground(sl.Game(CLASSIC.board, again=6)))
    reader["Die faces"] = 4
    assert reader.game.again == (4,) and reader["Roll again on"].label == "4"
    reader["Die faces"] = 1
    assert "no turn would end" in reader.note and reader["Die faces"].value == 4


def test_a_state_that_the_solver_refuses_shows_no_stale_result():
    reader = Reader(sl.explore(sl.Game(cruel(200).board, die=200)))
    reader["Die faces"] = 6
    assert "more than floats can follow" in reader.words and "Mean" not in reader.words


def test_a_slider_is_undone_in_one_step_and_a_biased_die_comes_back():
    game = sl.Game(HOMEWORK.board, die=[1, 2, 3])
    reader = Reader(sl.explore(game))
    for faces in 4, 5, 6:
        reader["Die faces"] = faces
    reader.click("Undo")
    assert reader.game == game and reader["Undo"].disabled
    reader.click("Redo")
    assert reader.game.die == (1, 2, 3, 1, 1, 1) and reader["Redo"].disabled


EVERY_WIDGET = {
    "explore": lambda: sl.explore(HOMEWORK),
    "every_ladder": lambda: sl.widgets.every_ladder(MASTERS),
    "house_rules": lambda: sl.widgets.house_rules(HOMEWORK),
    "one_more_jump": lambda: sl.widgets.one_more_jump(HOMEWORK, 1, 6),
    "race": lambda: sl.widgets.race(HOMEWORK, [3, 6]),
    "hand": lambda: sl.widgets.hand(HOMEWORK, 3, [1, 2]),
    "ruin": sl.widgets.ruin,
    "playground": lambda: sl.widgets.playground(HOMEWORK),
}


def looks(panel):
    values = [c.value for c in controls(panel) if hasattr(c, "options") or hasattr(c, "max")]
    return panel.stage.scene | {"motion": None}, panel.stage.pad, values


@pytest.mark.parametrize("name", EVERY_WIDGET)
@settings(max_examples=8)
@given(st.data())
def test_whatever_is_done_can_be_undone_redone_and_reset(name, data):
    reader = Reader(panel := EVERY_WIDGET[name]())
    first, every = looks(panel), list(controls(panel))
    choices = [(c, [c.min, c.min + 1, min(9, c.max)]) for c in every if hasattr(c, "max")]
    choices += [(c, None) for c in every if hasattr(c, "options")]
    for control, values in data.draw(st.lists(st.sampled_from(choices), min_size=1, max_size=5)):
        if values:
            control.value = data.draw(st.sampled_from(values))
        else:
            control.index = data.draw(st.integers(0, min(3, len(control.options) - 1)))
        reader.drop(f"new {data.draw(st.integers(0, 9))}", data.draw(st.integers(0, 9)))
    last = looks(panel)
    for label, expected in ("Undo", first), ("Redo", last):
        while not reader[label].disabled:
            reader.click(label)
        assert looks(panel) == expected
    reader.click("Reset")
    assert looks(panel) == first
    if last != first:
        reader.click("Undo")
        assert looks(panel) == last


def test_a_still_picture_goes_with_the_widget(reader):
    bundle = reader.panel._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert bundle["text/html"].startswith('<img alt="A still picture.')


def test_the_still_and_the_widget_are_separate_outputs(reader, monkeypatch):
    shown = []
    monkeypatch.setattr(panel_module, "display", lambda bundle, **_: shown.append(bundle))
    reader.panel._ipython_display_()
    still, live = shown
    assert still.keys() == {"text/html", "text/plain"} and "A still picture." in still["text/html"]
    assert live[panel_module.VIEW]["model_id"] == reader.panel.model_id and "text/html" not in live


@pytest.mark.parametrize("task", [["lint"], ["fmt", "--check", "--line-width=100"]])
def test_the_script_is_linted_and_formatted(task, monkeypatch, tmp_path):
    monkeypatch.setenv("DENO_NO_UPDATE_CHECK", "1")
    monkeypatch.setenv("DENO_DIR", str(tmp_path))
    script = Path(panel_module.__file__).with_name("stage.js")
    command = [sys.executable, "-m", "deno", *task, script]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("chance", "written"), [(0.45, "0.1185"), (0.26, "0.00002867"), (0.01, "1.106 × 10⁻²⁰")]
)
def test_a_small_probability_is_written_as_a_textbook_would(chance, written):
    """From 10 coins, the probability of reaching 20 is 1 / (1 + (q/p)¹⁰)."""
    reader = Reader(sl.widgets.ruin(chance=chance, coins=10, target=20))
    assert f"You reach 20 with probability {written} " in reader.words


def test_a_race_that_may_have_no_winner_says_how_often():
    # A 1 wins at once. A 2 leads to square 2, where both faces come straight back.
    reader = Reader(sl.widgets.playground(sl.Game(sl.Board(5, jumps={1: 5, 3: 2, 4: 2}), die=2)))
    reader["Players"] = 2
    assert "A wins 50.00%, B wins 25.00%. Nobody wins the other 25.00%." in reader.words


@pytest.mark.parametrize("name", ["explore", "race", "playground"])
def test_the_still_is_redrawn_at_a_rest_if_anything_has_changed(name, monkeypatch):
    stills, reader = [], Reader(EVERY_WIDGET[name]())
    monkeypatch.setattr(panel_module, "display", lambda *_, **__: None)
    monkeypatch.setattr(panel_module, "update_display", lambda still, **_: stills.append(still))
    reader.panel._ipython_display_()
    reader.rest()
    assert stills == []
    reader.drop("new 1", 6)
    reader.rest()
    reader.rest()
    reader.click("Undo")
    reader.rest()
    assert ["1→6" in still["text/html"] for still in stills] == [True, False]


@pytest.mark.parametrize(
    "game", [sl.Game(HOMEWORK.board, die=1), sl.Game(sl.Board(700), die=1), cruel(20)]
)
def test_a_chart_with_little_or_nothing_on_it_has_a_plain_axis(game):
    [chart] = sl.explore(game).stage.scene["charts"]
    assert not re.search(r">[\d.]+e-\d+<", chart)
