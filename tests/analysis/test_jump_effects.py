import math
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from pytest import approx
from support import naive
from support.examples import BYPASSED, CLASSIC, MASTERS, TRAPPED, cruel, games

import snakes_and_ladders as sl
from snakes_and_ladders.analysis.jump_effects import means_without


def with_jump(game, jump):
    return replace(game, board=game.board.with_jump(*jump))


def assert_matches_solving_again(game, jumps=None):
    effects, start = sl.jump_effects(game), game.board.start
    before = naive.mean(game, start)
    for jump in jumps or effects:
        expected = float(naive.mean(with_jump(game, jump), start) - before)
        assert effects[jump] == approx(expected, rel=1e-9, abs=0), jump


@settings(max_examples=150)
@given(games(largest=8))
def test_every_jump_on_generated_boards(game):
    assume(not game.traps())
    assert_matches_solving_again(game)


@pytest.mark.slow
def test_every_jump_on_the_classic_board():
    effects, before = sl.jump_effects(CLASSIC), sl.Chain(CLASSIC).expected_turns()
    assert len(effects) == len(list(effects)) == 8000
    for jump, effect in effects.items():
        after = naive.float_mean(with_jump(CLASSIC, jump))
        assert effect == approx(after - before, abs=1e-9), jump


@pytest.mark.parametrize("hurdles", [8, 13, 20])
def test_cruel_boards(hurdles):
    last = 6 * hurdles
    jumps = [(a, b) for a in (6, 12, last - 6) for b in (0, 1, 7, 18, last - 1, last)]
    assert_matches_solving_again(cruel(hurdles), jumps)


def test_an_effect_far_below_the_rounding_of_the_mean():
    game = sl.Game(sl.Board(6), die=[10**30, 10**30, 10**30 + 1])
    assert 0 < abs(sl.jump_effects(game)[3, 4]) < 1e-29
    assert_matches_solving_again(game)


def test_zero_and_infinity_are_exact():
    assert sl.jump_effects(CLASSIC)[96, 97] == 0
    effects = sl.jump_effects(BYPASSED)
    assert (effects[3, 9], effects[8, 3]) == (0, math.inf)
    assert sl.jump_effects(sl.Game(sl.Board(9, jumps={5: 1}), die=2))[6, 2] == math.inf


def test_ties_are_listed_in_order_of_their_squares():
    effects = sl.jump_effects(MASTERS)
    ranked = effects.best(len(effects))
    zeros = [jump for jump, effect in ranked if effect == 0]
    assert zeros == sorted(zeros) and dict(ranked) == dict(effects)
    assert [jump for jump, _ in effects.worst(99) if effects[jump] == 0] == zeros
    snakes = [jump for jump, _ in sl.jump_effects(CLASSIC).best(8000) if jump[1] < jump[0]]
    assert snakes.index((81, 75)) == snakes.index((81, 74)) + 1
    assert sl.jump_effects(sl.Game(sl.Board(1))).best() == []


@pytest.mark.parametrize("jump", [(3, 5), (1, 5), (10, 2), (4, 4), (4, 11), (4, -1), (4.0, 5), 4])
def test_a_jump_that_the_board_would_refuse(jump):
    effects = sl.jump_effects(MASTERS)
    assert jump not in effects
    with pytest.raises(sl.Refusal, match="jump"):
        effects[jump]


def test_an_endless_game_is_refused():
    with pytest.raises(sl.Refusal, match="may never end"):
        sl.jump_effects(TRAPPED)


def test_get_gives_the_default_for_a_jump_that_cannot_be():
    effects = sl.jump_effects(CLASSIC)
    assert (effects.get((1, 6)), effects.get(5, 0), effects.get((2, 6))) == (None, 0, effects[2, 6])


def test_a_slow_ranking_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr("snakes_and_ladders.progress.QUIET_SECONDS", 0)
    sl.jump_effects(CLASSIC).best(1)
    assert "0 of 80 squares" in capsys.readouterr().err


@settings(max_examples=300)
@given(games(largest=10))
def test_taking_each_jump_away(game):
    for a, mean in means_without(game, sl.Chain(game).expected_turns()).items():
        without = replace(game, board=game.board.without_jump(a))
        assert mean == approx(float(naive.mean(without, game.board.start)), rel=1e-9)


@pytest.mark.parametrize("third", [None, "restart"])
@pytest.mark.parametrize("rare", [Fraction(1, 10), Fraction(1, 10**4), Fraction(1, 10**7)])
def test_a_slow_game_with_extra_rolls_is_priced_accurately_or_refused(rare, third):
    rules = {"overshoot": "bounce", "again": 1, "three_in_a_row": third, "enter": 2}
    game = sl.Game(sl.Board(9, jumps={3: 6}, start=1), die=(1, rare), **rules)
    try:
        effect = sl.jump_effects(game)[7, 9]
    except ValueError:
        assert rare < 0.1
        return
    before, after = (
        sl.Chain(replace(game, board=board), exact=True).expected_turns()
        for board in (game.board, game.board.with_jump(7, 9))
    )
    assert effect == approx(float(after - before), rel=1e-9, abs=1e-12 * before)


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("rules", [{}, {"again": 4}, {"again": 4, "three_in_a_row": "cancel"}])
def test_jumps_from_different_squares_are_priced_together(rules, players):
    def mean(board):
        return sl.Race(sl.Game(board, die=4, **rules), players=players).game_length().mean

    board, jumps = sl.boards.HOMEWORK, [(7, 1), (1, 9), (3, 5), (6, 8), (4, 0)]
    effects = sl.jump_effects(sl.Game(board, die=4, **rules), players=players)
    expected = [mean(board.with_jump(a, b)) - mean(board) for a, b in jumps]
    assert effects.of(jumps) == pytest.approx(expected, rel=1e-9)
