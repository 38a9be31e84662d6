import pytest
from examples import CLASSIC, HOMEWORK, cruel

import snakes_and_ladders as sl
from snakes_and_ladders.widgets import panel as panel_module


@pytest.fixture
def panel():
    return sl.explore(HOMEWORK)


@pytest.fixture
def controls(panel):
    return panel.children[0]


def add(controls, text):
    controls.new_jump.value = text
    controls.add.click()


def test_the_die_and_the_rule_change_the_mean(panel, controls):
    assert "Mean: 8.625 turns" in panel.display.value
    controls.overshoot.value = "bounce"
    assert "2 turns more than the starting game (8.625)" in panel.display.value
    controls.faces.value, controls.overshoot.value = 6, "stay"
    assert "Mean: 7.167 turns" in panel.display.value
    controls.reset.click()
    assert (controls.faces.value, controls.value) == (4, HOMEWORK)


def test_jumps_come_and_go(panel, controls):
    add(controls, "1->9")
    assert "1→9" in panel.display.value and controls.new_jump.value == ""
    controls.remove.click()  # the new jump is the one selected
    assert controls.value == HOMEWORK
    for _ in range(3):
        controls.remove.click()
    assert controls.value.board.jumps == {} and controls.remove.disabled


@pytest.mark.parametrize("typed", ["<b>banana", "2->6", "3->12", "1->6, 9->1"])
def test_a_refused_jump_is_explained_and_nothing_is_lost(controls, typed):
    add(controls, typed)
    assert 'role="alert"' in controls.message.value and "<b>" not in controls.message.value
    assert (controls.new_jump.value, controls.value) == (typed, HOMEWORK)
    add(controls, "1->6")
    assert controls.message.value == ""


def test_an_endless_game_is_explained(panel, controls):
    controls.faces.value = 1
    assert "Mean: infinite" in panel.display.value and "may never end" in panel.display.value


def test_a_biased_die_lasts_until_the_slider_moves():
    game = sl.Game(HOMEWORK.board, die=[1, 2, 3])
    controls = sl.explore(game).children[0]
    controls.overshoot.value = "win"
    assert controls.value.die == (1, 2, 3)
    controls.faces.value = 4
    controls.reset.click()
    assert controls.value == game


def test_a_state_that_the_solver_refuses_becomes_a_message():
    panel = sl.explore(sl.Game(cruel(200).board, die=200))
    panel.children[0].faces.value = 6
    assert "more than floats can follow" in panel.message.value


def test_a_still_picture_goes_with_the_widget(panel):
    bundle = panel._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert bundle["text/html"].startswith('<img alt="A still picture.')


def test_the_still_and_the_widget_are_separate_outputs(panel, monkeypatch):
    shown = []
    monkeypatch.setattr(panel_module, "display", lambda *bundles, raw: shown.extend(bundles))
    panel._ipython_display_()
    still, live = shown
    assert still.keys() == {"text/html", "text/plain"} and "A still picture." in still["text/html"]
    assert live[panel_module.VIEW]["model_id"] == panel.model_id and "text/html" not in live


def test_the_probability_spreads():
    panel = sl.widgets.spread(CLASSIC)
    [turns] = panel.children[0].children
    turns.value = 22
    over = sl.Chain(CLASSIC).game_length().cdf(22)
    assert "After 22 turns" in panel.display.value and f"{over:.1%} of" in panel.display.value
