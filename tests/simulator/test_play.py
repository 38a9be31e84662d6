import numpy as np
import pytest
from hypothesis import assume, given
from support import naive
from support.examples import HOMEWORK, TRAPPED, games_with_squares

import snakes_and_ladders as sl


@given(games_with_squares())
def test_a_played_game_follows_the_naive_rules(case):
    game, square = case
    assume(naive.mean(game, square) < 500)
    played = sl.play(game, start=square, seed=1)
    squares = [square]
    for roll in played.rolls:
        assert roll in naive.chances(game) and squares[-1] != game.board.last
        squares.append(naive.move(game, squares[-1], roll))
    assert played.squares == tuple(squares) and squares[-1] == game.board.last


def test_a_biased_die_is_rolled_with_its_bias():
    game = sl.Game(HOMEWORK.board, die=[1, 5, 1, 1])
    turns = [sl.play(game, seed=seed).turns for seed in range(3000)]
    assert abs(np.mean(turns) - naive.mean(game, 0)) < 4 * np.std(turns) / 3000**0.5


def test_an_endless_game_is_refused():
    with pytest.raises(sl.Refusal, match="may never end"):
        sl.play(TRAPPED)


def test_one_roll_needs_no_list():
    assert sl.play(sl.Game(sl.boards.HOMEWORK, die=4), rolls=3).rolls[0] == 3
