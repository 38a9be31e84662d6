import sys
from functools import cache

import nbformat
import pytest
from hypothesis import assume, given, settings
from nbclient import NotebookClient
from support import naive, programs
from support.examples import CLASSIC, HOMEWORK, games
from support.verdicts import cause

import snakes_and_ladders as sl


def player(game=HOMEWORK, start=0, path=False):
    def play(roll_die):
        squares = [start]
        while squares[-1] != game.board.last:
            squares.append(naive.move(game, squares[-1], roll_die()))
        return squares if path else len(squares) - 1

    return play


def checked(check, rule, program):
    return getattr(sl.check, check)(program, sl.Game(HOMEWORK.board, die=4, overshoot=rule))


def by_name(case):
    return case[2].__name__


@pytest.mark.parametrize("case", programs.RIGHT, ids=by_name)
def test_a_right_program_passes_in_silence(case, capsys):
    assert checked(*case) and capsys.readouterr() == ("", "")


@cache
def verdict_on(case):
    tracer, verdict = sys.gettrace(), checked(*case[:3])
    assert sys.gettrace() is tracer
    return verdict


@pytest.mark.parametrize("case", programs.WRONG, ids=by_name)
def test_a_wrong_program_gets_its_true_cause_or_none(case, capsys):
    verdict, true_cause = verdict_on(case), case[3]
    assert verdict.status == "wrong" and verdict.causes == ((true_cause,) if true_cause else ())
    assert verdict.message.count("\n") < 25 and capsys.readouterr() == ("", "")


@pytest.mark.parametrize("case", [case for case in programs.WRONG if case[4]], ids=by_name)
def test_the_message_says_what_a_wrong_program_did(case):
    assert case[4] in verdict_on(case).message


def test_a_wrong_move_points_to_its_square():
    assert checked("move", "stay", programs.bouncing).states == (6,)


def test_only_a_function_that_printed_is_told_about_printing():
    assert "print" not in checked("move", "stay", programs.get_with_no_default).message.lower()


@settings(max_examples=50)
@given(games())
def test_right_functions_pass_on_any_board(game):
    assume(not game.traps())
    assert sl.check.move(lambda square, roll: naive.move(game, square, roll), game)
    assert sl.check.play(player(game, game.board.start), game)
    assert sl.check.play(player(game, game.board.start, path=True), game)
    assert sl.check.play(lambda die: player(game, game.board.start, path=True)(die)[1:], game)


@pytest.mark.parametrize(
    ("board", "slip"),
    [
        (CLASSIC.board.without_jump(87), cause("no jump", 87, 24)),
        (sl.boards.CLASSIC_OLDER, cause("moved jump", 48, 26, 47, 26)),
    ],
)
def test_a_slip_in_one_jump_of_a_large_board_is_found(board, slip):
    assert sl.check.move(sl.Game(board).move, CLASSIC).causes == (slip,)
    assert sl.check.play(player(sl.Game(board)), CLASSIC).causes == (slip,)


def test_a_path_or_a_count_can_be_insisted_on():
    whole = player(path=True)
    assert sl.check.play(whole, HOMEWORK, path=True)
    assert not sl.check.play(player(), HOMEWORK, path=True)
    assert not sl.check.play(lambda die: whole(die)[1:], HOMEWORK, path=True)
    assert sl.check.exercise("3.2", player())
    assert "return the number of turns" in sl.check.exercise("3.2", whole).message


def test_further_arguments_are_passed_on():
    def play(roll_die, move, start):
        return programs.path(roll_die, start, move)

    options = {"start": 6, "path": True, "given": (HOMEWORK.move, 6)}
    assert sl.check.play(play, HOMEWORK, **options)
    assert "the die and then 2 more" in sl.check.play(player(), HOMEWORK, **options).message


def test_an_empty_function_is_unanswered():
    def blank(*arguments):
        """To be written."""
        ...

    assert sl.check.move(blank, HOMEWORK).status == "unanswered"
    assert sl.check.play(blank, HOMEWORK).status == "unanswered"


def test_a_result_in_place_of_the_function_is_refused():
    with pytest.raises(sl.Refusal, match="without brackets"):
        sl.check.play(7, HOMEWORK)


LOUD = """
import snakes_and_ladders as sl
GAME = sl.Game(sl.boards.HOMEWORK, die=4)

def play(roll_die, move=GAME.move, start=0):
    path = [start]
    while path[-1] != 9:
        path.append(move(path[-1], roll_die()))
        print("turn", len(path) - 1, path[-1])
        display(path)
    return path

def swallow(roll_die):
    while True:
        try:
            print(roll_die() / 0)
        except:
            pass

def spin(roll_die):
    while True: pass
"""


@pytest.mark.slow
def test_in_a_kernel_printing_and_looping_leave_just_the_verdict():
    expected = {
        'sl.check.exercise("3.2", lambda die: len(play(die)) - 1)': "Right.",
        "sl.check.play(play, GAME, start=6, path=True, given=(GAME.move, 6))": "Right.",
        "sl.check.play(lambda die: play(die, GAME.move, 6), GAME, start=6, path=True)": "Right.",
        "sl.check.play(lambda die: len(play(die)), GAME)": "It printed:\n    turn 1 7\n",
        "sl.check.play(swallow, GAME)": "still rolling",
        "sl.check.play(spin, GAME)": "still running",
    }
    cells = [nbformat.v4.new_code_cell(code) for code in (LOUD, *expected, "print('heard')")]
    NotebookClient(notebook := nbformat.v4.new_notebook(cells=cells)).execute()
    for cell in notebook.cells[1:-1]:
        [output] = cell.outputs
        assert expected[cell.source] in output.data["text/plain"]
    assert notebook.cells[-1].outputs[0].text == "heard\n"


def test_a_list_kept_between_calls_is_named_as_the_fault():
    def as_a_default(roll_die, path=[0]):  # noqa: B006
        while path[-1] != 9:
            path.append(HOMEWORK.move(path[-1], roll_die()))
        return path

    for _ in "first", "when the list is full already":
        assert "default value of path" in sl.check.play(as_a_default, HOMEWORK).message
    outside = [0]
    verdict = sl.check.play(lambda roll_die: as_a_default(roll_die, outside), HOMEWORK)
    assert "remembers something from call to call" in verdict.message
