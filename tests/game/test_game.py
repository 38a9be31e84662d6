from fractions import Fraction

import numpy as np
import pytest
from hypothesis import find, given
from support import naive
from support.examples import BYPASSED, HOMEWORK, TRAPPED, games, games_with_squares

import snakes_and_ladders as sl


@given(games())
def test_every_move_matches_the_naive_rules(game):
    for square in game.board.squares:
        for roll in range(1, game.faces + 1):
            assert game.move(square, roll) == naive.move(game, square, roll)


@given(games_with_squares())
def test_reach_and_traps_match_the_naive_rules(case):
    game, start = case
    assert set(game.fewest_turns(start)) == naive.reachable(game, start)
    assert list(game.traps(start)) == naive.traps(game, start)


@pytest.mark.parametrize(
    "awkward",
    [
        lambda g: g.traps(),
        lambda g: not g.traps() and any(g.traps(s) for s in g.board.squares),
        lambda g: set(g.board.jumps.values()) & set(g.board.jumps) & set(g.fewest_turns()),
        lambda g: g.faces > 2 * g.board.last and g.overshoot == "bounce",
        lambda g: len(set(g.chances)) > 2 and 0 in g.chances,
    ],
)
@pytest.mark.slow
def test_the_generator_makes_the_awkward_games(awkward):
    assert awkward(find(games(largest=6), awkward))


def test_a_wasted_roll_takes_no_jump_but_a_bounce_does():
    board = sl.Board(9, jumps={3: 8, 8: 4})
    assert sl.Game(board).move(2, 1) == 8
    assert sl.Game(board).move(8, 2) == 8
    assert sl.Game(board, overshoot="bounce").move(8, 2) == 4


def test_traps_count_only_if_they_can_be_reached():
    assert TRAPPED.traps() == (2, 3)
    assert (BYPASSED.traps(), BYPASSED.traps(3)) == ((), (3, 4))


def test_weights_may_be_floats_in_any_sequence():
    for die in [0.1, 0.2, 0.7], (1, 2, 7), np.array([0.1, 0.2, 0.7]):
        assert sl.Game(HOMEWORK.board, die=die).chances == tuple(Fraction(n, 10) for n in (1, 2, 7))


@pytest.mark.parametrize(
    "die",
    [0, 201, 2.5, "6", True, [], [0, 0], [1, -1], [float("nan")], [1] * 201, {1: 1}]
    + [[[1, 2], [3, 4]]],
)
def test_bad_dice_are_refused(die):
    with pytest.raises(sl.Refusal, match="die|face"):
        sl.Game(HOMEWORK.board, die=die)


def test_other_refusals():
    with pytest.raises(sl.Refusal, match="'wrap'"):
        sl.Game(HOMEWORK.board, overshoot="wrap")
    with pytest.raises(sl.Refusal, match="roll .* from 1 to 4, not 5"):
        HOMEWORK.move(0, 5)
    with pytest.raises(sl.Refusal, match="from 0 to 9, not -1"):
        HOMEWORK.move(-1, 1)
    with pytest.raises(sl.Refusal, match="from 0 to 9, not 99"):
        HOMEWORK.leading_to([99])
    with pytest.raises(sl.Refusal, match="needs a Game"):
        sl.Chain(HOMEWORK.board)
    with pytest.raises(ValueError, match="read-only"):
        HOMEWORK.moves[0, 0] = 9
