"""Programs in the styles that students write, for the homework board.

Each is filed with the check that it goes to. A wrong one also has its true cause, or None if the
check is not expected to know it, and may have some words that its verdict must contain.
"""

import sys
from collections import deque

import numpy as np

from support.verdicts import cause

JUMPS, LAST = {2: 7, 5: 3, 8: 4}, 9
RIGHT, WRONG = [], []


def right(check, rule="stay"):
    return lambda program: RIGHT.append((check, rule, program)) or program


def wrong(check, true_cause, says="", rule="stay"):
    return lambda program: WRONG.append((check, rule, program, true_cause, says)) or program


@right("move")
def move(square, roll):
    landed = square + roll
    return square if landed > LAST else JUMPS.get(landed, landed)


@right("move")
def with_np_where(square, roll):
    return np.where(square + roll > LAST, square, JUMPS.get(square + roll, square + roll))


@right("move")
def with_a_lookup_array(pos, die, board=(0, 1, 7, 3, 4, 3, 6, 7, 4, 9)):
    return np.array(board, dtype=float)[[pos + die if pos + die <= 9 else pos]]


@right("move")
def with_try_and_except(square, roll):
    print("moving", square, roll, file=sys.stderr)
    try:
        return [0, 1, 7, 3, 4, 3, 6, 7, 4, 9][square + roll]
    except:  # noqa: E722
        return square


@right("move", "bounce")
def bouncing(square, roll):
    landed = LAST - abs(LAST - square - roll)
    return JUMPS.get(landed, landed)


@right("play")
def path(roll_die, start=0, move=move):
    squares = [start]
    while squares[-1] != LAST:
        squares.append(move(squares[-1], roll_die()))
    return squares


@right("play")
def printing_every_turn(roll_die):
    square, turns = 0, 0
    while square != LAST:
        square = move(square, roll_die())
        turns += 1
        print("turn", turns, square)
    return turns


@right("play")
def as_an_array(roll_die):
    squares = np.zeros(1, dtype=int)
    while squares[-1] < LAST:
        squares = np.append(squares, move(squares[-1], roll_die()))
    return squares


HISTORY = []


@right("play")
def one_list_cleared_and_reused(roll_die):
    HISTORY.clear()
    HISTORY.extend(path(roll_die))
    return HISTORY


@right("play")
def by_recursion(roll_die, square=0):
    return 0 if square == LAST else 1 + by_recursion(roll_die, move(square, roll_die()))


@right("play")
def as_a_generator(roll_die):
    square = 0
    while square != LAST:
        yield (square := move(square, roll_die()))


@right("play")
def rolling_ahead(roll_die):
    square, turns, roll = 0, 0.0, roll_die()
    while square != LAST:
        square, turns, roll = move(square, roll), turns + 1, roll_die()
    return turns


@right("play")
def rolling_everything_first(roll_die):
    rolls = deque(roll_die() for _ in range(1000))
    return tuple(path(rolls.popleft))


@right("play")
def with_a_class_and_an_import(roll_die):
    import xml.dom.minidom  # noqa: F401

    class Piece:
        square, turns = 0, np.int64(0)

    piece = Piece()
    while True:
        piece.square, piece.turns = move(piece.square, roll_die()), piece.turns + 1
        if piece.square == LAST:
            break
    return piece.turns


@right("play", "win")
def winning_by_passing(roll_die):
    square = turns = 0
    while square < LAST:
        square += roll_die()
        square, turns = JUMPS.get(square, square), turns + 1
    return turns


@wrong("move", cause("bounce", "stay"), "From 6, a roll of 4 overshoots, so the piece stays on 6")
def bouncing_when_it_should_stay(square, roll):
    return bouncing(square, roll)


@wrong("move", cause("no jump after bounce"), "returned 8", "bounce")
def bouncing_past_the_snake(square, roll):
    landed = square + roll
    return 2 * LAST - landed if landed > LAST else JUMPS.get(landed, landed)


@wrong("move", cause("past the last"), "returned 10", "win")
def off_the_end(square, roll):
    return JUMPS.get(square + roll, square + roll)


@wrong("move", cause("never lands"), "returned 6")
def never_quite_home(square, roll):
    return JUMPS.get(square + roll, square + roll) if square + roll < LAST else square


@wrong("move", cause("no default"), "returned None.")
def get_with_no_default(square, roll):
    return square if square + roll > LAST else JUMPS.get(square + roll)


@wrong("move", cause("no return"), "Printing a value does not return it")
def printing_for_returning(square, roll):
    print(move(square, roll))


@wrong("move", cause("moved jump", 5, 3, 5, 4))
def a_snake_one_square_off(square, roll):
    return 4 if square + roll == 5 else move(square, roll)


@wrong("move", None, "raised KeyError")
def indexing_the_dict(square, roll):
    return JUMPS[square + roll]


@wrong("move", None, "takes (square), but it must take (square, roll)")
def rolling_for_itself(square):
    return move(square, 1)


@wrong("move", None)
def jumps_backwards(square, roll):
    return square if square + roll > LAST else {7: 2, 3: 5, 4: 8}.get(square + roll, square + roll)


@wrong("move", None, "still running")
def spinning(square, roll):
    while True: pass  # noqa: E701  # fmt: skip


@wrong("play", cause("start", 1, 0), "returned [1, ")
def starting_on_one(roll_die):
    return path(roll_die, 1)


@wrong("play", cause("start", 1, 0))
def counting_from_square_one(roll_die):
    return len(path(roll_die, 1)) - 1


@wrong("play", cause("one too many"), "over after 2 turns")
def counting_squares(roll_die):
    return len(path(roll_die))


@wrong(
    "play",
    cause("pair"),
    "returned (2, 9). It should return the number of turns",
)
def turns_and_square(roll_die):
    squares = path(roll_die)
    return len(squares) - 1, squares[-1]


@wrong("play", cause("no last square"), "returned [0, 7].")
def appending_before_moving(roll_die):
    return path(roll_die)[:-1]


@wrong("play", cause("no jump", 5, 3), "Turn 2: From 1, a roll of 4 lands on 5 and takes the snake")
def one_snake_forgotten(roll_die):
    return path(roll_die, move=lambda s, r: 5 if s + r == 5 else move(s, r))


@wrong("play", cause("win", "stay"))
def passing_the_finish(roll_die):
    return winning_by_passing(roll_die)


@wrong("play", cause("must pass"), rule="win")
def one_square_too_far(roll_die):
    square = turns = 0
    while square <= LAST:
        square += roll_die()
        square, turns = JUMPS.get(square, square), turns + 1
    return turns


@wrong("play", None, "whether you need < or <=")
def never_past_the_finish(roll_die):
    square = 0
    while square <= LAST:
        square = move(square, roll_die())


@wrong("play", None, "must not be cut off or thrown away")
def giving_up(roll_die):
    square = 0
    for turns in range(1, 101):
        if (square := move(square, roll_die())) == LAST:
            return turns
    return None


@wrong("play", cause("only moves"))
def counting_only_real_moves(roll_die):
    return int(np.count_nonzero(np.diff(path(roll_die))))


@wrong("play", None, "It asked for 1 roll.")
def rolling_once(roll_die):
    square, turns, roll = 0, 0, roll_die()
    while square != LAST and turns < 50:
        square, turns = move(square, roll), turns + 1
    return turns


@wrong("play", None, "still rolling")
def swallowing_every_error(roll_die):
    square = 0
    while square != LAST:
        try:  # noqa: SIM105
            square = JUMPS[square + roll_die()]
        except:  # noqa: E722
            pass


@wrong("play", None, "still running")
def swallowing_twice_over(roll_die):
    while True:
        try:
            while True:
                try:
                    roll_die.sides += 1
                except:  # noqa: E722
                    continue
        except BaseException as error:
            print(error)


@wrong("play", None, "still rolling")
def swallowing_the_die_and_going_round_without_it(roll_die):
    try:
        while True:
            roll_die()
    except:  # noqa: E722
        pass
    while True:
        try:  # noqa: SIM105
            spinning(0, 1)
        except:  # noqa: E722
            pass


@wrong("play", None, "roll_die() takes 0 positional arguments")
def telling_the_die_its_faces(roll_die):
    return path(lambda: roll_die(4))


@wrong("play", None, "takes (), but it must take the die")
def with_no_parameters():
    return 3


@wrong("play", None, "had not yet called the die")
def taking_the_die_for_a_square(square):
    return square + 1


@wrong("play", None, "If another cell sets that name, run that cell first")
def after_a_restart(roll_die):
    return forgotten_move(0, roll_die())  # noqa: F821


@wrong("play", None, "raised SystemExit")
def leaving(roll_die):
    path(roll_die)
    sys.exit()


@wrong("play", None, "It printed:\n    turn 1 7\n    turn 2 9")
def printing_and_miscounting(roll_die):
    return 2 * printing_every_turn(roll_die)
