"""The kernel's half of a drag, and of a game in play."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from support.examples import CLASSIC, HOMEWORK, TRAPPED
from support.widget_driver import Reader

import snakes_and_ladders as sl
from snakes_and_ladders.pictures.board import layout_for


def figure(words):
    return float(words.replace("−", "-").replace("≈", "").replace("∞", "inf"))


def test_jumps_are_drawn_moved_and_removed():
    reader = Reader(sl.explore(HOMEWORK))
    reader.drop("new 1", 6)
    reader.drop("end 1", 9)
    assert reader.note == "Changed 1→6 to 1→9."
    reader.drop("start 5", 6)
    reader.remove(8)
    assert reader.game.board.jumps == {1: 9, 2: 7, 6: 3}


@pytest.mark.parametrize(
    ("grip", "square", "why"),
    [
        ("new 0", 4, "set out from 0"),
        ("start 5", 2, "already has"),
        ("end 5", 5, "goes nowhere"),
        ("end 1", 4, "has gone"),
    ],
)
def test_an_illegal_drop_loses_no_jump(grip, square, why):
    reader = Reader(sl.explore(HOMEWORK))
    reader.drop(grip, square)
    assert reader.game == HOMEWORK and why in reader.note


@pytest.mark.parametrize("players", [1, 3])
@pytest.mark.parametrize("rules", [{}, {"again": 4, "overshoot": "bounce"}])
@pytest.mark.parametrize("grip", ["new 1", "end 5", "start 8"])
def test_each_price_is_what_dropping_there_does(grip, rules, players):
    game, held = replace(HOMEWORK, **rules), int(grip[-1])
    reader = Reader(sl.widgets.playground(game))
    reader["Players"] = players
    bare = game if "new" in grip else replace(game, board=game.board.without_jump(held))
    before, prices = sl.Race(bare, players=players).game_length().mean, reader.grab(grip)["squares"]
    for square in game.board.squares:
        reader.drop(grip, square)
        assert (square in prices) == (not reader.panel.stage.note["refusal"])
        if square in prices:
            mean = sl.Race(reader.game, players=players).game_length().mean
            assert figure(prices[square][0]) == pytest.approx(mean - before, abs=0.00501)
            assert figure(prices[square][1].split()[-1][:-1]) == pytest.approx(mean, abs=0.000501)
        if reader.game != game:
            reader.click("Undo")


def test_a_drag_that_cannot_be_priced_says_why_and_still_works():
    reader = Reader(sl.explore(TRAPPED))
    assert "may never end" in reader.grab("new 2")["words"]
    reader.drop("new 2", TRAPPED.board.last)
    assert 2 in reader.game.board.jumps
    assert "up to 500 squares" in Reader(sl.explore(sl.Game(sl.Board(501)))).grab("new 3")["words"]


def test_one_more_jump_moves_its_own_jump_and_no_other():
    reader = Reader(sl.widgets.one_more_jump(CLASSIC, 29, 27))
    reader.drop("new 79", 81)
    assert "2.743 turns more than without 79→81" in reader.words and reader.game == CLASSIC
    assert (reader["Jump from"].value, reader["Jump to"].value) == (79, 81)
    reader.drop("start 79", 80)
    assert "has a jump of its own" in reader.note and "Remove" not in reader.note
    assert re.findall('data-grip="(.*?)"', reader.panel.stage.pad["markup"]) == [
        "end 79",
        "start 79",
    ]


@pytest.mark.parametrize("board", [sl.Board(1), sl.Board(9), sl.Board(23, start=4), CLASSIC.board])
def test_the_arrow_keys_reach_every_square(board):
    pad = ElementTree.fromstring(sl.explore(sl.Game(board)).stage.pad["markup"])
    ways = [f"data-{way}" for way in ("left", "right", "up", "down")]
    links = {r.get("data-square"): {r.get(way) for way in ways} - {None} for r in pad.iter("rect")}
    reached = {str(board.start)}
    for _ in links:
        reached = reached.union(*(links[square] for square in reached))
    assert reached == set(map(str, board.squares))


def test_a_square_typed_beside_the_hands_slider_is_used():
    reader = Reader(sl.widgets.hand(CLASSIC, 26, [2, 6]))
    reader["Square"] = 22
    assert "From 22, the 6 lands on 28" in reader.words
    reader.drop("piece 0", 74)
    assert "From 74" in reader.words and reader["Square"].value == 74


def test_the_seats_take_turns_and_each_chance_stays_with_its_seat():
    game = sl.Game(CLASSIC.board, die=[1, 2, 3, 1])
    reader = Reader(sl.widgets.race(game, [10, 20, 30]))
    for mover in 1, 2, 0, 1:
        reader.click("Roll")
        pieces = [reader[f"{seat} on square"].value for seat in "ABC"]
        chances = sl.Race(game, starts=pieces[mover:] + pieces[:mover]).win_probabilities()
        next_up = f"{'ABC'[mover]} on {pieces[mover]} wins {chances[0]:.2%}"
        assert next_up in reader.panel.view.charts[0].alt
        assert f"{'ABC'[mover]} moves next" in reader.words


def test_a_piece_walks_bounces_and_slides():
    game = sl.Game(HOMEWORK.board, die=[0, 0, 0, 1], overshoot="bounce")
    reader = Reader(sl.widgets.race(game, [6]))
    reader.click("Roll")
    motion, layout = reader.panel.stage.scene["motion"], layout_for(0, 9)
    squares = {layout.middle(s) - layout.middle(6): s for s in game.board.squares}
    shifts = [
        complex(*map(float, f["translate"].replace("px", "").split())) for f in motion["frames"]
    ]
    assert [squares[shift] for shift in shifts] == [6, 6, 7, 8, 9, 8, 8, 4]
    assert motion["headline"] == "A rolls 4" and "takes the snake to 4" in reader.words


def test_play_goes_on_to_the_end_and_is_undone_in_one_step():
    reader = Reader(sl.widgets.race(sl.Game(sl.Board(6), die=[0, 1]), [0, 2]))
    reader.click("Play")
    for _ in range(9):
        reader.tick()
    assert "B has won" in reader.words and not reader.panel.stage.running
    reader.click("Undo")
    assert reader.panel.view.marks["pieces"] == (0, 2)


def test_the_probability_spreads_until_it_is_paused():
    reader = Reader(sl.widgets.spread(CLASSIC))
    reader["Turns played"] = 20
    reader.click("Play")
    stale = reader.panel.stage.note["count"]
    reader.tick()
    reader.panel.stage.act("tick", count=stale)  # from a second copy of the widget
    reader.tick()
    reader.click("Pause")
    reader.tick()
    over = sl.Chain(CLASSIC).game_length().cdf(22)
    assert "After 22 turns" in reader.words and f"{over:.1%} of" in reader.words


def test_undo_takes_back_one_press_of_roll_or_play():
    reader = Reader(sl.widgets.race(sl.Game(sl.Board(30), die=[0, 1]), [0]))
    reader.click("Roll", "Roll", "Play")
    reader.tick()
    reader.click("Pause", "Play", "Pause", "Roll")
    for square in 12, 10, 8, 4, 2:
        assert reader["A on square"].value == square
        reader.click("Undo")
    assert reader["A on square"].value == 0 and reader["Undo"].disabled
