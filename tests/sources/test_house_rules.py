"""House rules on the classic and homework boards, against values from a separate solver."""

import math
from dataclasses import replace
from fractions import Fraction as F

import pytest
from pytest import approx
from support.cells import NOTEBOOKS, run, with_solutions
from support.examples import CLASSIC, HOMEWORK

import snakes_and_ladders as sl


def six_places(*values):
    return approx(values, abs=5e-7)


@pytest.mark.parametrize(
    ("rules", "turns", "rounds", "first"),
    [
        ({"again": 6}, 33.110232, 22.062182, 0.509211),
        ({"again": 6, "three_in_a_row": "restart"}, 35.112164, 23.069388, 0.508599),
        ({"again": 6, "three_in_a_row": "cancel"}, 33.765299, 22.479931, 0.509034),
        ({"enter": 6}, 45.464001, 31.963375, 0.507261),
        ({"enter": [1, 6]}, 40.384958, 27.246368, 0.507722),
        ({"again": 6, "three_in_a_row": "restart", "enter": 6}, 41.011045, 28.005167, 0.507654),
        ({"dice": 2, "overshoot": "win"}, 16.920746, 12.782997, 0.522997),
        ({"dice": 2, "overshoot": "bounce"}, 30.501290, 19.763718, 0.510048),
    ],
)
def test_the_classic_board(rules, turns, rounds, first):
    race = sl.Race(game := replace(CLASSIC, **rules))
    found = sl.Chain(game).expected_turns(), race.game_length().mean, race.win_probabilities()[0]
    assert found == six_places(turns, rounds, first)
    games = sl.simulate(game, games=400_000, players=2, seed=1)
    assert abs(games.mean - rounds) < 4 * games.standard_error
    assert abs(games.wins[0] / games.games - first) < 4 * 0.5 / 400_000**0.5


def test_two_dice_cannot_finish_from_99_and_the_cure_is_given():
    game = replace(CLASSIC, dice=2)
    assert game.traps() == (99,) and sl.Chain(game).expected_turns() == math.inf
    with pytest.raises(sl.Refusal, match='99 it can never reach 100.* cannot roll a 1.* "bounce"'):
        sl.simulate(game)
    assert "cannot roll a 1" in sl.pictures.board(game).alt


@pytest.mark.parametrize(
    ("kindness", "rounds", "first"),
    [({"again": 6}, 24.044364, 0.591090), ({"overshoot": "win"}, 25.253979, 0.551957)],
)
def test_a_rule_for_the_first_player_only(kindness, rounds, first):
    race = sl.Race([replace(CLASSIC, **kindness), CLASSIC])
    assert (race.game_length().mean, race.win_probabilities()[0]) == six_places(rounds, first)


def test_the_homework_board():
    def chain(**rules):
        return sl.Chain(replace(HOMEWORK, **rules), exact=True)

    assert chain(again=4).expected_turns() == F(207, 32)
    row = {square: p for square, p in chain(again=4).matrix.row(0).items() if p}
    assert row == {1: F(1, 4), 3: F(1, 3), 6: F(1, 12), 7: F(1, 3)}
    assert chain(again=4, three_in_a_row="restart").expected_turns() == F(374336, 55687)
    assert chain(again=4, three_in_a_row="cancel").expected_turns() == F(1093952, 165375)
    assert chain(enter=4).expected_turns() == 12


def test_the_classic_game_can_be_won_in_one_turn():
    length = sl.Chain(replace(CLASSIC, again=6)).game_length()
    assert length.shortest == 1 and length.pmf(1) == approx(9.19e-11, abs=0.005e-11)


def test_the_rules_that_notebook_12_writes_for_itself():
    [path] = NOTEBOOKS.glob("12_*")
    names = {"display": repr}
    for cell in with_solutions(path).cells:
        if cell.cell_type == "code":
            run(cell.source, names)
    his = names["his"].expected_turns(), names["beats"](65, 81), names["beats"](22, 29)
    assert his == six_places(35.263915, 0.606850, 0.558736)
    assert (names["rounds"], names["wins"][0]) == six_places(28.249224, 0.505497)


def test_ladders_for_two_players():
    effects, mean = sl.jump_effects(CLASSIC, players=2), 26.513296
    assert (effects[47, 100], effects[47, 72]) == approx(
        (15.361235 - mean, 22.458164 - mean), abs=1e-6
    )
    assert effects.best(1)[0][0] == (6, 100) and effects[96, 97] == 0
