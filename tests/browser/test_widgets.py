"""Each widget, made as the notebooks make it, and worked in JupyterLab."""

import os
import re

from playwright.sync_api import expect
from support.lab import bring_into_view, write_notebook

import snakes_and_ladders as sl

GIVEN = "import snakes_and_ladders as sl; sl.widgets.playground(sl.Game(sl.boards.HOMEWORK, die=4))"


def test_explore(show):
    widget = show("sl.explore(sl.Game(sl.boards.HOMEWORK, die=4))")
    widget.shows("Mean: 8.625 turns")
    widget.slide("Die faces", +2)
    widget.shows("1.458 turns fewer than the starting game")
    widget.press("Reset")
    widget.shows("Mean: 8.625 turns")
    widget.choose("Overshoot", "bounce")
    widget.shows("Mean: 10.625 turns")

    widget.type("New jump", "1->9")
    widget.press("Add")
    widget.draws("Ladders: 1→9, 2→7.")
    widget.type("New jump", "6->1")
    widget.box("New jump").press("Enter")
    widget.draws("Snakes: 5→3, 6→1, 8→4.")

    widget.type("New jump", "<b>banana</b>")
    widget.press("Add")
    widget.says("banana")
    expect(widget.box("New jump")).to_have_value("<b>banana</b>")

    widget.press("Reset")
    widget.shows("Mean: 8.625 turns")
    widget.slide("Die faces", -3)
    widget.shows("This game may never end")
    widget.draws("Traps: 0, 1, 3, 4, 7.")


def test_spread(show):
    widget = show("sl.widgets.spread(classic)")
    widget.shows("No game is over yet.")
    widget.slide("Turns played", +6)
    widget.shows("After 7 turns")
    widget.shows("0.2% of games that are over")
    widget.press("Play")
    expect(widget.handle("Turns played")).to_have_attribute("aria-valuenow", re.compile(r"^\d\d"))
    widget.press("Pause")
    expect(widget.root.get_by_role("button", name="Play")).to_be_visible()


def test_every_ladder(show):
    widget = show("sl.widgets.every_ladder(sl.Game(sl.boards.MATHS_MASTERS))")
    widget.shows("6 would lower the mean, 21 would not change it, and 1 would raise it")
    widget.slide("Die faces", +1)
    widget.shows("Mean: 7 turns")
    widget.choose("Overshoot", "win")
    widget.shows("Mean: 2.624 turns")


def test_one_more_jump(show):
    widget = show("sl.widgets.one_more_jump(classic, 29, 27)")
    widget.shows("1.228 turns fewer than without 29→27")
    widget.slide("Jump from", -1)
    widget.shows("Square 28 already has the jump 28→84")
    widget.slide("Jump from", -1)
    widget.slide("Jump to", +2)
    widget.shows("1.017 turns more than without 27→29")
    widget.drag(79, 81)
    widget.shows("2.743 turns more than without 79→81")
    widget.press("Reset")
    widget.shows("without 29→27")


def test_race(show):
    widget = show("sl.widgets.race(classic, starts=[84, 26])")
    widget.drag(84, 75)
    widget.draws("A on 75")
    widget.swipe(26, 50, 92)
    widget.draws("A on 75 wins 51.98%, B on 92 wins 48.02%")
    widget.choose("Players", "3")
    widget.draws("C on 0 wins")
    widget.keys("0 Enter ArrowRight ArrowUp Enter")
    widget.draws("C on 20 wins")
    widget.click("More")
    widget.slide("A on square", +1)
    widget.draws("A on 76 wins")


def test_a_ladder_taped_on_for_two_players(show):
    widget = show("sl.widgets.one_more_jump(classic, 47, 72, players=2)")
    widget.shows("Mean: 22.458 rounds")
    widget.handle("Jump to").press("End")
    widget.shows("Mean: 15.361 rounds")
    widget.shows("Shortest game 3 (was 7)")


def test_hand(show):
    widget = show("sl.widgets.hand(classic, 26, [2, 6])")
    widget.shows("From 26, the 2 lands on 28")
    widget.drag(26, 70)
    widget.shows("From 70")
    readout = widget.root.locator(".widget-readout")
    readout.fill("22")
    readout.press("Enter")
    widget.shows("From 22, the 6 lands on 28 and takes the ladder to 84")
    widget.choose("Card 2", "4")
    widget.shows("You keep 4")


def test_ruin(show):
    widget = show("sl.widgets.ruin(chance=0.45, coins=10, target=20)")
    widget.slide("Stake", +9)
    widget.shows("A game lasts 1 bet on")
    widget.handle("Your coins").press("End")
    widget.shows("39 coins have reached a target of 20 already")


def test_house_rules(show):
    widget = show("sl.widgets.house_rules(sl.Game(classic.board, again=6))")
    widget.shows("6.488 turns fewer than the plain game")
    widget.choose("Three in a row", "restart")
    widget.choose("Enter on", "6")
    widget.shows("Mean: 41.011 turns")
    widget.choose("Roll again on", "nothing")
    widget.shows("Mean: 45.464 turns")
    widget.choose("Dice", "2")
    widget.shows("2 dice cannot roll a 1")


def test_playground(show):
    widget = show("sl.widgets.playground()")
    widget.slide("Die faces", +2)
    widget.shows("Mean: 31.972 turns")

    widget.click("Board")
    widget.type("All jumps", "size: 9\nladders = {2: 7}\nsnakes = {5: 3, 8: 4}")
    widget.click("Use these")
    widget.says("Read 1 ladder and 2 snakes")
    widget.type("All jumps", "2->7, banana")
    widget.click("Use these")
    widget.says("'banana' is not a jump")
    expect(widget.box("All jumps")).to_have_value("2->7, banana")

    widget.click("Rules")
    widget.type("Die weights", "1 1 1 1")
    widget.box("Die weights").press("Enter")
    widget.shows("Mean: 8.625 turns")
    widget.choose("Players", "2")
    widget.choose("Show", "Where to tape a ladder")
    widget.shows("Tape a ladder from")
    widget.click("Add it")
    widget.says("Added the ladder")


def test_a_dragged_slider_skips_stale_states_and_ends_on_the_last(shared_lab, show):
    lab, widget = shared_lab, show("panel = sl.widgets.spread(classic); panel")
    # Hold the kernel in its first redraw until the drag is over, as a slow machine would.
    gate = lab.execute(
        "import os, tempfile, time\n"
        "real, drawn, gate = panel._draw, [], tempfile.mkdtemp()\n"
        "def held(game, turns):\n"
        "    while os.path.exists(gate): time.sleep(0.01)\n"
        "    drawn.append(turns)\n"
        "    return real(game, turns)\n"
        "panel._draw = held\n"
        "print(gate, end='')"
    )
    handle = bring_into_view(widget.handle("Turns played"))
    handle.hover()
    place = handle.bounding_box()
    lab.page.mouse.down()
    lab.page.mouse.move(place["x"] + 100, place["y"], steps=40)
    lab.page.mouse.up()
    last = round(float(handle.get_attribute("aria-valuenow")))
    os.rmdir(gate)
    assert last > 40, "the drag missed the handle"
    widget.shows(f"After {last} turns")
    drawn = lab.execute("print(*drawn)").split()
    assert len(drawn) <= 3 and drawn[-1] == str(last)


def test_the_playground_brings_its_game_back_after_run_all_and_after_a_restart(lab, course):
    widget = lab.open("10_playground").run().widget()
    widget.drag(79, 62, 81)
    widget.shows("Mean: 42.342 turns")

    widget = lab.run().widget()
    widget.says("as you left it")
    widget.shows("Mean: 42.342 turns")
    widget.drag(3, 22)
    widget.draws("3→22")
    widget.choose("Players", "2")
    widget.shows("B wins")

    widget = lab.restart_and_run().widget()
    widget.says("as you left it")
    widget.shows("B wins")
    widget.draws("3→22")
    widget.draws("79→81")

    expect(lab.page.get_by_alt_text("79→81")).to_be_attached()  # the still, which is hidden
    lab.wait_for_autosave()
    assert "79→81" in (course / "10_playground.ipynb").read_text(encoding="utf-8")

    write_notebook(course / "mine.ipynb", GIVEN)
    lab.lose_kernel()
    widget = lab.open("mine").run().widget()
    widget.shows("Mean: 8.625 turns")
    widget.click("Your last game")
    widget.draws("79→81")


def test_a_new_playground_lists_the_saves_newest_first(show):
    widget = show(GIVEN)
    widget.click("Save and open")
    widget.type("File name", "board-30.json")
    widget.press("Save")
    widget.says("board-30.json")
    widget.slide("Die faces", +1)
    five_faces = sl.Chain(sl.Game(sl.boards.HOMEWORK, die=5)).expected_turns()
    widget.shows(newer := f"Mean: {five_faces:.3f} turns")
    widget.press("Save")
    widget.says("board-30 (2).json")
    expect(widget.box("Saved games")).to_have_value("board-30 (2).json")

    widget = show(GIVEN)
    widget.click("Save and open")
    options = widget.box("Saved games").locator("option")
    expect(options).to_have_text(["board-30 (2).json", "board-30.json", ""])
    widget.choose("Saved games", "board-30 (2).json")
    widget.press("Open")
    widget.shows(newer)
    widget.choose("Saved games", "board-30.json")
    widget.press("Open")
    widget.shows("Mean: 8.625 turns")
