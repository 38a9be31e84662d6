import copy
import json
import pickle

import pytest

import snakes_and_ladders as sl


def test_a_board_cannot_be_changed():
    jumps = {2: 7}
    board = sl.Board(9, jumps=jumps)
    jumps[3] = 4
    with pytest.raises(TypeError):
        board.jumps[5] = 3
    with pytest.raises(AttributeError):
        board.last = 10
    assert board.with_jump(5, 3).jumps == {2: 7, 5: 3}
    assert board.without_jump(2).jumps == {}
    assert board.jumps == {2: 7}


def test_a_board_is_a_value():
    board = sl.boards.MATHS_MASTERS
    twins = [
        sl.Board(10, jumps={9: 4, 3: 10}, start=1),
        pickle.loads(pickle.dumps(board)),
        copy.deepcopy(board),
        eval(repr(board), {"Board": sl.Board}),
    ]
    assert set(twins) == {board}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: sl.Board(0), "last square .* not 0"),
        (lambda: sl.Board(2001), "to 2,000, not 2001"),
        (lambda: sl.Board(9, start=9), "start square .* not 9"),
        (lambda: sl.Board(9, jumps={1: 5}, start=1), "1→5 begins on the start"),
        (lambda: sl.Board(9, jumps={9: 5}), "9→5 begins on the last"),
        (lambda: sl.Board(9, jumps={4: 4}), "4→4 goes nowhere"),
        (lambda: sl.Board(9, jumps={4: 10}), "end of the jump 4→10"),
        (lambda: sl.Board(9, jumps={4: 0}, start=1), "end of the jump 4→0"),
        (lambda: sl.Board(9, jumps={"4": 5}), "start of the jump '4'→5"),
        (lambda: sl.Board(9, jumps="2->7"), "parse_jumps"),
        (lambda: sl.boards.HOMEWORK.with_jump(2, 6), "already has the jump 2→7"),
        (lambda: sl.boards.HOMEWORK.without_jump(3), "No jump begins on square 3"),
    ],
)
def test_refusals_name_the_value_and_the_cause(make, message):
    with pytest.raises(sl.Refusal, match=message):
        make()


def test_a_jump_may_end_on_the_start_or_the_last_square():
    assert sl.Board(9, jumps={3: 0, 4: 9}).jumps == {3: 0, 4: 9}


def test_the_description_points_out_a_jump_onto_a_jump():
    assert "2→5 rests on 5" in str(sl.Board(9, jumps={2: 5, 5: 8}))


def test_the_jumps_can_be_stored_like_any_dict():
    jumps = sl.boards.HOMEWORK.jumps
    assert pickle.loads(pickle.dumps(jumps)) == copy.deepcopy(jumps) == {2: 7, 5: 3, 8: 4}
    assert json.dumps(jumps | {1: 6}) == '{"2": 7, "5": 3, "8": 4, "1": 6}'
    with pytest.raises(TypeError, match="with_jump"):
        jumps.update({1: 6})


def test_the_advice_on_starting_at_a_ladders_foot_works():
    with pytest.raises(sl.Refusal, match="leave the board's start at 0") as refusal:
        sl.Board(3, jumps={1: 3}, start=1)
    question = str(refusal.value).partition("and ask ")[2].rstrip(".")
    game = sl.Game(sl.Board(3, jumps={1: 3}), die=1)
    assert eval(question, {"Chain": sl.Chain, "game": game}) == 2


@pytest.mark.parametrize(
    ("jumps", "advice"),
    [
        ({5: 30}, "raise the last square"),
        ({30: 5}, "raise the last square"),
        ({9: 5}, "raise the last square"),
        ({5: 0}, "lower the start"),
        ({5: 3000}, "from 1 to 9, not 3000"),
    ],
)
def test_a_jump_off_the_board_may_be_the_boards_fault(jumps, advice):
    with pytest.raises(sl.Refusal, match=advice):
        sl.Board(9, jumps=jumps, start=1)
