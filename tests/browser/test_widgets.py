import os

from playwright.sync_api import expect


def test_a_still_picture_stands_in_until_the_notebook_is_run(lab):
    lab.open("00_start_here")
    still = lab.page.get_by_alt_text("A still picture")
    expect(still).to_be_visible()
    lab.run().widget().shows("Mean: 39.598 turns")
    expect(still).to_be_hidden()


def test_explore(lab):
    widget = lab.open("02_homework_by_hand").run().widget()
    widget.shows("Mean: 8.625 turns")
    widget.slide("Die faces", +2)
    widget.shows("Mean: 7.167 turns. 1.458 turns fewer than the starting game")
    widget.press("Reset")
    widget.shows("Mean: 8.625 turns")
    widget.choose("Overshoot", "bounce")
    widget.shows("Mean: 10.625 turns")

    widget.type("New jump", "1->9")
    widget.press("Add")
    widget.shows("Ladders: 1→9, 2→7.")
    widget.type("New jump", "6->1")
    widget.box("New jump").press("Enter")
    widget.shows("Snakes: 5→3, 6→1, 8→4.")
    widget.choose("Jumps", "5→3")
    widget.press("Remove")
    widget.shows("Snakes: 6→1, 8→4.")

    widget.type("New jump", "<b>banana</b>")
    widget.press("Add")
    widget.warns("banana")
    expect(widget.box("New jump")).to_have_value("<b>banana</b>")

    widget.press("Reset")
    widget.shows("Mean: 8.625 turns")
    widget.slide("Die faces", -3)
    widget.shows("Traps: 0, 1, 3, 4, 7. Mean: infinite. This game may never end")


def test_spread(lab):
    widget = lab.open("01_the_game_as_a_markov_chain").run().widget()
    widget.slide("Turns played", +6)
    widget.shows("After 7 turns")
    widget.shows("0.2% of games are over")


def test_every_ladder(lab):
    widget = lab.open("04_one_more_ladder").run().widget()
    widget.shows("6 would lower the mean, 21 would leave it and 1 would raise it")
    widget.slide("Die faces", +1)
    widget.shows("Mean: 7 turns")
    widget.choose("Overshoot", "win")
    widget.shows("Mean: 2.624 turns")


def test_one_more_jump(lab):
    widget = lab.open("05_which_jumps_help").run().widget()
    widget.shows("1.228 turns fewer than without 29→27")
    widget.slide("Jump from", -1)
    widget.warns("Square 28 already has the jump 28→84")
    widget.slide("Jump from", -1)
    widget.slide("Jump to", +2)
    widget.shows("1.017 turns more than without 27→29")


def test_race(lab):
    widget = lab.open("06_going_first_and_cheating").run().widget()
    widget.slide("A on square", -9)
    widget.handle("B on square").press("End")
    widget.slide("B on square", -8)
    widget.shows("A on 75 wins 51.98%, B on 92 wins 48.02%")
    widget.slide("Players", +1)
    widget.shows("C on 0 wins")


def test_a_ladder_taped_on_for_two_players(lab):
    widget = lab.open("07_the_missing_ladder").run().widget()
    widget.shows("Mean: 22.458 rounds")
    widget.handle("Jump to").press("End")
    widget.shows("Mean: 15.361 rounds")
    widget.shows("Shortest game 3 (was 7)")


def test_hand(lab):
    widget = lab.open("09_adding_choice").run().widget()
    widget.shows("Play the 2. From 26, the 2 lands on 28")
    widget.slide("Square", -4)
    widget.shows("Play the 6. From 22, the 6 lands on 28 and takes the ladder to 84")
    widget.choose("Card 2", "4")
    widget.shows("You keep 4")


def test_ruin(lab):
    widget = lab.open("11_any_chain").run().widget()
    widget.slide("Stake", +9)
    widget.shows("Reaches 20 with chance 0.45. A game lasts 1 bet")
    widget.handle("Starts with").press("End")
    widget.warns("39 coins have reached a target of 20 already")


def test_house_rules(lab):
    widget = lab.open("12_house_rules").run().widget()
    widget.shows("Mean: 33.11 turns. 6.488 turns fewer than the plain game")
    widget.choose("Three in a row", "restart")
    widget.choose("Enter on", "6")
    widget.shows("Mean: 41.011 turns")
    widget.choose("Roll again on", "nothing")
    widget.shows("Mean: 45.464 turns")
    widget.choose("Dice", "2")
    widget.shows("2 dice cannot roll a 1")


def test_playground(lab):
    widget = lab.open("10_playground").run().widget()
    widget.slide("Die faces", +2)
    widget.shows("Mean: 31.972 turns")

    widget.type("All jumps", "size: 9\nladders = {2: 7}\nsnakes = {5: 3, 8: 4}")
    widget.root.get_by_role("button", name="Use these").click()
    widget.type("Die weights", "1 1 1 1")
    widget.box("Die weights").press("Enter")
    widget.shows("Mean: 8.625 turns")
    expect(widget.root).to_contain_text("sl.Board(9, jumps={2: 7, 5: 3, 8: 4})")

    widget.type("All jumps", "2->7, banana")
    widget.press("Use these")
    widget.warns("'banana' is not a jump")
    expect(widget.box("All jumps")).to_have_value("2->7, banana")
    widget.shows("Mean: 8.625 turns")

    widget.type("All jumps", "4->1 5->1 6->1 7->1")
    widget.press("Use these")
    widget.shows("Traps: 0, 1, 2, 3. Mean: infinite. This game may never end")

    widget.choose("Board", "Maths Masters")
    widget.choose("Show", "Who wins")
    widget.shows("A on 1 wins 54.55%")
    widget.choose("Show", "One game")
    widget.press("Next turn")
    widget.shows("Turn 1: on square 2")
    widget.press("Save board")
    widget.warns("Saved")
    widget.press("Reset")
    widget.shows("Squares 1 to 100")
    widget.type("Open file", "my_board.json")
    widget.press("Open")
    widget.shows("Squares 1 to 10, starting on 1")


def test_a_dragged_slider_skips_stale_states_and_ends_on_the_last(lab):
    widget = lab.open("01_the_game_as_a_markov_chain").run().widget()
    # Hold the kernel in its first redraw until the drag is over, as a slow machine would.
    gate = lab.execute(
        "import os, time, tempfile, snakes_and_ladders.widgets.explorer as module\n"
        "real, drawn, gate = module.spread_view, [], tempfile.mkdtemp()\n"
        "def held(game, turns):\n"
        "    while os.path.exists(gate): time.sleep(0.01)\n"
        "    drawn.append(turns)\n"
        "    return real(game, turns)\n"
        "module.spread_view = held\n"
        "print(gate, end='')"
    )
    handle = widget.handle("Turns played")
    handle.hover()
    place = handle.bounding_box()
    lab.page.mouse.down()
    lab.page.mouse.move(place["x"] + 100, place["y"], steps=40)
    lab.page.mouse.up()
    last = round(float(handle.get_attribute("aria-valuenow")))
    os.rmdir(gate)
    widget.shows(f"After {last} turns")
    drawn = lab.execute("print(*drawn)").split()
    assert last > 40 and len(drawn) <= 3 and drawn[-1] == str(last)
