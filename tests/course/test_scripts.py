import naive
import pytest
from examples import HOMEWORK, games
from hypothesis import assume, given, settings

import snakes_and_ladders as sl


def player(game=HOMEWORK, start=0, extra=0, path=False, most=None):
    def play(roll_die):
        squares = [start]
        while squares[-1] != game.board.last and len(squares) - 1 != most:
            squares.append(naive.move(game, squares[-1], roll_die()))
        return squares if path else len(squares) - 1 + extra

    return play


@settings(max_examples=50)
@given(games())
def test_right_functions_pass_on_any_board(game):
    assume(not game.traps())
    assert sl.check.move(lambda square, roll: naive.move(game, square, roll), game)
    assert sl.check.play(player(game, game.board.start), game)
    assert sl.check.play(player(game, game.board.start, path=True), game)
    assert sl.check.play(lambda die: player(game, game.board.start, path=True)(die)[1:], game)


def test_a_whole_path_can_be_insisted_on():
    whole = player(path=True)
    assert sl.check.play(whole, HOMEWORK, path=True)
    assert not sl.check.play(player(), HOMEWORK, path=True)
    assert not sl.check.play(lambda die: whole(die)[1:], HOMEWORK, path=True)


def test_an_empty_function_is_unanswered():
    def blank(*arguments):
        """To be written."""
        ...

    assert sl.check.move(blank, HOMEWORK).status == "unanswered"
    assert sl.check.play(blank, HOMEWORK).status == "unanswered"


def test_printing_instead_of_returning_is_pointed_out():
    assert "not with print" in sl.check.move(lambda s, roll: print(s), HOMEWORK).message


def test_a_loop_that_never_rolls_again_is_stopped():
    def rolls_once(roll_die):
        square, turns, roll = 0, 0, roll_die()
        while square != 9:
            square, turns = HOMEWORK.move(square, roll), turns + 1
        return turns

    def never_moves(roll_die):
        while roll_die:
            pass

    assert "stopped rolling after turn 1" in sl.check.play(rolls_once, HOMEWORK).message
    assert "stuck in a loop" in sl.check.play(never_moves, HOMEWORK).message


def test_a_wrong_move_is_shown_and_named():
    bounce = sl.Game(HOMEWORK.board, die=4, overshoot="bounce")
    message = sl.check.move(bounce.move, HOMEWORK).message
    assert "From 6, a roll of 4 overshoots, so the piece stays on 6" in message
    assert "returned 4" in message and "bounces back" in message
    assert "raised KeyError" in sl.check.move(lambda s, r: {}[s], HOMEWORK).message


WIN = sl.Game(HOMEWORK.board, die=4, overshoot="win")
ONE_SNAKE = sl.Game(HOMEWORK.board.without_jump(5), die=4)


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (player(start=1), "starts on 1, not on 0"),
        (player(start=1, path=True), "The game starts on 0, but your piece was on 1"),
        (player(extra=1), "That is 2 turns, but your function returned 3"),
        (
            player(WIN),
            "Turn 2: From 7, a roll of 3 overshoots, so the piece stays on 7.\nThe game is",
        ),
        (player(WIN, path=True), "past the last square wins"),
        (player(ONE_SNAKE, path=True), "takes the snake to 3.\nAfter turn 2 your piece was on 5"),
        (player(ONE_SNAKE), "Look at turn 2"),
        (player(most=3), "stopped rolling"),
        (player(most=20), "stopped rolling"),
        (lambda die: 7, "never called the die"),
        (lambda die: die() / 0, "raised ZeroDivisionError"),
        (lambda die: player()(die) and None, "returned nothing"),
    ],
)
def test_a_wrong_game_shows_its_first_wrong_turn(function, expected):
    verdict = sl.check.play(function, HOMEWORK)
    assert verdict.status == "wrong" and expected in verdict.message


def test_a_function_that_rolls_for_ever_is_stopped():
    def never_stops(roll_die):
        while True:
            roll_die()

    assert "asked for another roll" in sl.check.play(never_stops, HOMEWORK).message


def test_a_result_in_place_of_the_function_is_refused():
    with pytest.raises(ValueError, match="without brackets"):
        sl.check.play(7, HOMEWORK)
