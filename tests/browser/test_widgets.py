from playwright.sync_api import expect


def test_a_still_picture_stands_in_until_the_notebook_is_run(lab):
    lab.open("00_start_here")
    still = lab.page.get_by_alt_text("A still picture")
    expect(still).to_be_visible()
    lab.run().widget().shows("Mean: 39.598 turns")
    expect(still).to_have_count(0)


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
    widget.shows("6 shorten the game, 21 leave its mean alone and 1 lengthen it")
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
