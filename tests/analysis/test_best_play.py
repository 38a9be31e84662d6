from functools import cache
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from support import naive
from support.examples import CLASSIC, TRAPPED, cruel, games

import snakes_and_ladders as sl


def by_recursion(game, cards, turns):
    """The best mean for a game that is stopped after so many turns."""
    chances = {card: float(chance) for card, chance in naive.chances(game).items()}

    @cache
    def left(square, hand, turns):
        if square == game.board.last or not turns:
            return 0
        if len(hand) < cards:
            return sum(p * left(square, (*hand, card), turns) for card, p in chances.items())
        return 1 + min(
            left(naive.move(game, square, card), hand[:i] + hand[i + 1 :], turns - 1)
            for i, card in enumerate(hand)
        )

    for fewer in range(turns):  # fill the cache from the bottom, to keep the recursion shallow
        left(game.board.start, (), fewer)
    return left(game.board.start, (), turns)


@settings(max_examples=25)
@given(games(largest=7), st.integers(1, 3))
def test_best_play_matches_a_naive_search(game, cards):
    assume(game.faces <= 4 and all(naive.mean(game, s) < 6 for s in game.fewest_turns()))
    assert sl.best_play(game, cards=cards).expected_turns() == approx(
        by_recursion(game, cards, 120)
    )


def test_a_hand_of_one_is_a_die():
    assert sl.best_play(CLASSIC, cards=1).turns_left() == approx(sl.Chain(CLASSIC).turns_left())


def test_the_options_average_to_the_mean():
    best = sl.best_play(CLASSIC)
    hands = list(product(range(1, 7), repeat=2))
    values = [best.options(0, hand)[best.best_card(0, hand)] for hand in hands]
    assert sum(values) / 36 == approx(best.expected_turns())
    assert best.options(73, [6, 1]) == {1: 2, 6: 2}


def test_a_slow_corner_of_a_quick_game():
    game = sl.Game(sl.Board(10, jumps={2: 9, 3: 8, 7: 4}, start=1), die=[1000, 1, 1])
    assert sl.best_play(game, cards=1).turns_left() == approx(sl.Chain(game).turns_left(), rel=1e-9)
    best = sl.best_play(game, cards=2)
    assert 2 < best.expected_turns() < sl.Chain(game).expected_turns()
    for square in set(game.fewest_turns()) - {10}:  # the values satisfy Bellman's equation
        hands = product(naive.chances(game).items(), repeat=2)
        mean = sum(p * q * min(best.options(square, [a, b]).values()) for (a, p), (b, q) in hands)
        assert mean == approx(best.turns_left()[square], rel=1e-12)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: sl.best_play(TRAPPED), "may never end"),
        (lambda: sl.best_play(cruel(10)), "too long for best play"),
        (lambda: sl.best_play(CLASSIC, cards=5), "from 1 to 4"),
        (lambda: sl.best_play(sl.Game(CLASSIC.board, die=200)), "fewer cards"),
        (lambda: sl.best_play(CLASSIC).options(28, [1, 2]), "from square 28"),
        (lambda: sl.best_play(CLASSIC).options(0, [1]), "2 cards"),
        (lambda: sl.best_play(CLASSIC).options(0, [1, 7]), "not 7"),
    ],
)
def test_refusals(ask, message):
    with pytest.raises(sl.Refusal, match=message):
        ask()
