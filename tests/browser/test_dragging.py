"""The board as a control: by mouse, by finger and by keyboard."""

import json
import re

import pytest
from playwright.sync_api import expect
from support.examples import CLASSIC
from support.lab import NOTEBOOK, bring_into_view, write_notebook

import snakes_and_ladders as sl

PLAYGROUND = "import snakes_and_ladders as sl; sl.widgets.playground()"


def test_mouse_finger_and_keyboard_make_the_same_changes(show):
    widget = show("sl.explore(classic)")

    def by_pointer(move, tap):
        return [
            lambda: move(79, 62, 81),
            lambda: move(81, 82),
            lambda: move(79, 78),
            lambda: (tap(78), widget.click("Remove 78→82")),
        ]

    keys = ["7 9 Enter ArrowUp ArrowLeft Enter", "Enter ArrowRight Enter"]
    keys += ["ArrowDown Enter ArrowRight Enter", "7 8 Delete"]
    # 98→78 ends on 78 too, but a start lies on top of an end.
    results = ["71→91, 79→81, 80→100", "71→91, 79→82,", "71→91, 78→82,", "71→91, 80→100"]
    by_keyboard = [lambda each=each: widget.keys(each) for each in keys]
    by_mouse = by_pointer(widget.drag, widget.drag)
    by_finger = by_pointer(widget.swipe, widget.tap)
    for changes in by_mouse, by_finger, by_keyboard:
        for change, result in zip(changes, results, strict=True):
            change()
            widget.draws(result)

    for result in reversed(results[:-1]):
        widget.keys("Control+z")
        widget.draws(result)
    widget.shows("Mean: 42.342 turns")
    widget.click("Undo")
    widget.shows("Mean: 39.598 turns")
    widget.click("Redo")
    widget.shows("Mean: 42.342 turns")

    widget.keys("5 0 Enter ArrowUp Escape")  # a change of mind
    widget.drag(28, 21)
    widget.says("Square 21 already has the jump 21→42")
    widget.draws("21→42, 28→84, 36→44, 51→67")


def test_the_tint_is_jump_effects_and_follows_the_pointer_without_the_kernel(shared_lab, show):
    widget, effects = show("sl.explore(classic)"), sl.jump_effects(CLASSIC)
    shared_lab.traffic.clear()
    widget.hold(79, 81)
    widget.says("The ladder 79→81 adds 2.743 turns, so a whole game takes 42.342.")

    def figure(words):
        return float(words.replace("−", "-").replace("≈", ""))

    painted = widget.root.locator(".sl-picture g[font-weight=bold] text").all_text_contents()
    ends = [b for b in CLASSIC.board.squares if b != 79]
    assert list(map(figure, painted)) == pytest.approx([effects[79, b] for b in ends], abs=0.0501)

    for b in ends[::9]:
        widget.mouse.move(*widget.middle(b))
        widget.says(f"79→{b} ")
        bubble = widget.root.locator(".sl-bubble").inner_text()
        assert figure(bubble) == pytest.approx(effects[79, b], abs=0.00501)
    actions = re.findall(r"'action': '(\w+)'", " ".join(shared_lab.traffic))
    assert actions in (["grab"], ["rest", "grab"])  # nothing since the drag began
    widget.mouse.move(5, 5)
    widget.mouse.up()  # off the board
    widget.draws("71→91, 80→100")


def test_a_piece_moves_along_its_route_unless_motion_is_reduced(shared_lab, show):
    lab = shared_lab
    widget = show("sl.widgets.race(sl.Game(classic.board, die=[0, 0, 0, 1]), [0, 12])")
    count = """const real = Element.prototype.animate; window.routes = [];
        Element.prototype.animate = function (...all) {
            if (this.closest('.sl-pad')) routes.push(all[0].length);
            return real.apply(this, all) }"""
    lab.page.evaluate(f"() => {{ {count} }}")
    widget.click("Roll")
    widget.shows("From 0, a roll of 4 lands on 4 and takes the ladder to 14.")
    [route] = lab.page.evaluate("routes")
    assert route > 5
    lab.page.emulate_media(reduced_motion="reduce")
    widget.click("Roll")
    widget.shows("takes the snake to 6")
    widget.draws("Pieces stand on 14, 6.")
    assert lab.page.evaluate("routes") == [route]


def test_a_game_is_downloaded_and_then_uploaded_after_a_restart(lab, course, tmp_path):
    write_notebook(course / "mine.ipynb", PLAYGROUND)
    widget = lab.open("mine").run().widget()
    widget.click("Board")
    widget.type("Last square", "30")
    widget.box("Last square").press("Enter")
    widget.says("Left out")
    widget.drag(3, 22)
    widget.draws("3→22")
    widget.slide("Die faces", -2)
    widget.click("Rules")
    widget.choose("Overshoot", "bounce")
    widget.choose("Roll again on", "4")
    board = sl.Board(30, jumps={3: 22, 4: 14, 16: 6})
    game = sl.Game(board, die=4, overshoot="bounce", again=4)
    widget.shows(mean := f"Mean: {sl.Chain(game).expected_turns():.3f}".rstrip("0"))

    widget.click("Save and open")
    save = widget.root.get_by_role("button", name="Save", exact=True)
    expect(save).to_be_visible()  # Python opens the fold, and that moves the board.
    places = [widget.board.bounding_box(), save.bounding_box()]
    save.click()
    widget.says("Saved")
    assert [widget.board.bounding_box(), save.bounding_box()] == places

    widget.click("Board")
    expect(save).to_be_hidden()
    lab.restart()  # a download needs no kernel, even from a closed fold
    bar = widget.root.locator(".sl-bar")
    expect(widget.board).to_be_hidden()
    assert "run this cell again" in bar.evaluate("e => getComputedStyle(e, '::before').content")
    with lab.page.expect_download() as download:
        widget.root.get_by_role("link", name="Download").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert sl.read_game(file) == game and json.loads(file.read_text())["format_version"] == 2

    widget = lab.restart_and_run().widget()
    widget.shows(mean)
    widget.click("Reset")
    widget.shows("Mean: 39.598 turns")
    widget.click("Save and open")
    for _ in range(2):
        with lab.page.expect_file_chooser() as chooser:
            widget.click("Upload")
        chooser.value.set_files(file)
        widget.says("Read 2 ladders and 1 snake from 'my_game.json'")
        widget.shows(mean)
        widget.click("Undo")
        widget.shows("Mean: 39.598 turns")


def test_keys_on_a_control_never_reach_jupyterlab(shared_lab, show):
    lab, widget = shared_lab, show("sl.explore(classic)")
    cells = f"() => {NOTEBOOK}.content.widgets.map(cell => cell.model.type)"
    before, reset = lab.page.evaluate(cells), widget.root.get_by_role("button", name="Reset")
    for control in widget.box("Overshoot"), widget.handle("Die faces"), reset, widget.board:
        control.click()
        for key in "Escape", "m", "a", "d", "d", "x":
            control.press(key)
    assert lab.page.evaluate(cells) == before
    widget.shows("Mean: ")


def test_a_drag_goes_on_when_jupyterlab_takes_the_focus_for_the_cell(shared_lab, show):
    widget = show("sl.explore(classic)")
    widget.hold(79, 62)
    expect(widget.board).to_be_focused()
    shared_lab.page.evaluate(f"{NOTEBOOK}.content.activeCell.node.focus()")
    widget.mouse.move(*widget.middle(81))
    widget.mouse.up()
    widget.draws("79→81")


def test_a_squares_number_can_be_typed_slowly(show):
    widget = show("sl.explore(classic)")
    widget.keys("7")
    minute_later = """pad => pad.dispatchEvent(Object.defineProperty(
        new KeyboardEvent('keydown', {key: '9'}), 'timeStamp', {value: performance.now() + 6e4}))"""
    widget.board.evaluate(minute_later)
    widget.says("Square 79.")
    widget.keys("3")  # there is no square 793, so this begins another number
    widget.says("Square 3.")
    widget.keys("Escape 5")
    widget.says("Square 5.")


def test_on_a_phone_a_swipe_only_scrolls_and_the_result_is_above_the_board(lab, course):
    write_notebook(course / "mine.ipynb", PLAYGROUND)
    widget = lab.open("mine").run().widget()
    lab.command("application:toggle-left-area")
    lab.page.set_viewport_size({"width": 390, "height": 800})
    expect(widget.root).to_have_css("width", re.compile(r"^[23]\d\d(\.|px)"))
    headline = widget.root.get_by_text("Mean: 39.598 turns").bounding_box()
    assert headline["y"] < widget.board.bounding_box()["y"] and headline["height"] > 20
    assert widget.root.evaluate("panel => panel.scrollWidth <= panel.clientWidth + 1")

    top = bring_into_view(widget.board).bounding_box()["y"]
    widget.touch(26, 46, 66, 86)  # from the tail of the snake 48→26, up past its head
    widget.says("A swipe scrolls the page")
    lab.page.wait_for_function(
        "top => document.querySelector('.sl-pad').getBoundingClientRect().y < top", arg=top
    )
    widget.swipe(79, 62, 81)
    widget.shows("Mean: 42.342 turns")  # so 79→81 is the only change
