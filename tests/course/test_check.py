import re
from bisect import bisect_left
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import assume, given, settings
from support import naive
from support.examples import CLASSIC, HOMEWORK, games_with_squares
from support.verdicts import cause

import snakes_and_ladders as sl
from snakes_and_ladders.course.checks.verdict import LongShot, wrong

BOUNCE = sl.Game(HOMEWORK.board, die=4, overshoot="bounce")


def short_games(most):
    chances = naive.pmf(HOMEWORK, 0, most)
    return float(sum(n * chance for n, chance in enumerate(chances)) / sum(chances))


def bounce_past_snake():
    """The turns from 7, if a bounce leaves the piece on 8. Rows and columns are 3, 4, 6, 7, 8."""
    Q = [[1, 1, 1, 1, 0], [1, 1, 1, 1, 0], [0, 1, 0, 1, 1], [0, 1, 0, 1, 1], [0, 0, 1, 1, 1]]
    return np.linalg.solve(np.identity(5) - np.array(Q) / 4, np.ones(5))[3]


def simulated(ask, square):
    return np.mean([ask(list(sl.play(HOMEWORK, seed=s).squares), square) for s in range(10_000)])


def mean(answer, **options):
    return sl.check.expected_turns(answer, HOMEWORK, **options)


def loki(answer, **options):
    return sl.check.visit_probability(answer, HOMEWORK, visit=3, start=6, **options)


@pytest.mark.parametrize(
    "answer",
    [69 / 8, "69/8", " 69 / 8 ", "8 5/8", Fraction(69, 8), "8.625", 8.63, Decimal("8.625")]
    + [np.float64(8.625), np.array([8.625]), 8.625000000000002],
)
def test_a_right_answer_in_any_form(answer):
    assert mean(answer)


@pytest.mark.parametrize("answer", [None, ...])
def test_no_answer_is_met_calmly(answer):
    assert mean(answer).status == sl.check.move(answer, HOMEWORK).status == "unanswered"
    assert not mean(answer)


@pytest.mark.parametrize(
    "answer",
    ["eight", "8,625", "1/0", "", [8, 9], True, float("nan"), "__import__('os')", np.ones(6), 1j],
)
def test_what_is_no_number_is_said_to_be_none(answer):
    assert "cannot be read as a number" in mean(answer).message


def keeps_the_answer_back(verdict):
    added = verdict.message.partition(". ")[2]  # after the student's own number
    return verdict.status == "wrong" and not re.search(r"69/8|8\.6|1/4|0\.25|36\.1", added)


def visit(answer, square, **options):
    return sl.check.visit_probability(answer, HOMEWORK, visit=square, **options)


@pytest.mark.parametrize(
    ("verdict", "mistake"),
    [
        (mean("17/2"), cause("start", 1, 0)),
        (mean("85/8"), cause("bounce", "stay")),
        (mean(4.891), cause("win", "stay")),
        (mean("225/46"), cause("no overshoot term")),
        (mean("77/8"), cause("start is a turn")),
        (mean(0), cause("no 1 +")),
        (mean(9 / 2.5), cause("average roll")),
        (mean(1), cause("transposed")),
        (mean(naive.mean(sl.Game(HOMEWORK.board, die=3), 0)), cause("no top face")),
        (mean("221/32"), cause("rolled again")),
        (mean(float(sum(1 - p for p in naive.cdf(HOMEWORK, 0, 19)))), cause("cut off", 20)),
        (mean(short_games(20)), cause("thrown away", 20)),
        (
            sl.check.expected_turns(bounce_past_snake(), BOUNCE, start=7),
            cause("no jump after bounce"),
        ),
        (visit(9 / 8, 6), cause("visits")),
        (visit("7/16", 6), cause("complement")),
        (visit(simulated(list.count, 7), 7, games=10_000), cause("visits")),
        (sl.check.exercise("2.4", "21/8"), cause("row", 1, 0)),
        (loki("1/2"), cause("visits")),
        (loki(0), cause("before the jump", 3)),
        (loki("75%"), cause("complement")),
        (
            sl.check.expected_turns(43.47, sl.Game(CLASSIC.board, overshoot="win")),
            cause("jump is a turn"),
        ),
    ],
)
def test_a_wrong_answer_is_diagnosed_and_the_right_one_kept_back(verdict, mistake):
    assert mistake in verdict.causes and mistake in verdict.message
    assert keeps_the_answer_back(verdict)


@pytest.mark.parametrize(
    ("verdict", "words"),
    [
        (sl.check.expected_turns(5, sl.Game(HOMEWORK.board, die=1)), "ever stops"),
        (mean(8.6), "significant digits"),
        (mean(8.5713), "within 1% of the exact value"),
        (mean(9), "If you rounded"),
        (mean(12.3456), "cannot find the mistake"),
        (loki(2500, games=10_000), "between 0 and 1"),
    ],
)
def test_the_message_for_a_wrong_answer_with_no_known_cause(verdict, words):
    assert words in verdict.message and not verdict.causes and keeps_the_answer_back(verdict)


def test_the_message_names_a_lone_cause_and_lists_a_few_rivals_with_long_shots_last():
    assert wrong(causes=["a", "a"]).message == "You get this wrong result if a."
    verdict = wrong(causes=[LongShot("a"), *"bcde"])
    assert verdict.causes == tuple("bcdea")
    assert verdict.message.split("\n  • ")[1:] == ["if b", "if c", "if d", "in 2 other ways"]


def test_a_verdict_says_which_value_it_judged():
    assert repr(mean("69/8")) == "Right. You gave 69/8."
    assert mean(np.float64(7.25)).message.startswith("You gave 7.25.")
    assert sl.check.exercise("7.3", (47, 72)).message.startswith("You gave (47, 72).")


@pytest.mark.parametrize("answer", [119, 119.0, "119", 119.1])
def test_three_digits_are_enough_however_python_writes_them(answer):
    wait = sl.MarkovChain([[1 - 1 / 119.07, 1 / 119.07], [0, 1]])
    assert sl.check.expected_turns(answer, wait) and not sl.check.expected_turns(120, wait)


def test_a_number_that_fits_several_mistakes_is_put_down_to_none():
    assert mean("225/46").causes == (cause("win", "stay"), cause("no overshoot term"))
    for verdict in (
        visit(simulated(list.__contains__, 3), 7, games=10_000),
        mean(8.22, games=10_000),
        mean(9),
    ):
        assert verdict.status == "wrong" and not verdict.causes


def test_a_slip_in_one_of_many_jumps_is_not_blamed_on_the_overshoot():
    board = sl.Board(30, jumps={3: 22, 5: 8, 11: 26, 17: 4, 19: 7, 21: 9, 27: 1})
    game = sl.Game(board)
    for a, b in board.jumps.items():
        answer = naive.float_mean(sl.Game(board.without_jump(a)))
        assert sl.check.expected_turns(answer, game).causes == (cause("no jump", a, b),)
        rounded = sl.check.expected_turns(round(answer, 1), game)
        assert {cause("win", "stay"), cause("bounce", "stay")}.isdisjoint(rounded.causes)
    older = naive.float_mean(sl.Game(sl.boards.CLASSIC_OLDER))
    assert sl.check.expected_turns(older, CLASSIC).causes == (cause("moved jump", 48, 26, 47, 26),)


def test_any_chain_can_be_checked():
    walk = sl.MarkovChain(lambda s: {s - 1: 0.5, s + 1: 0.5} if 0 < s < 7 else {}, start=2)
    assert sl.check.expected_turns(10, walk) and sl.check.expected_turns(6, walk, until={0, 5})
    assert sl.check.visit_probability("1/4", walk, visit=5, avoid=1)
    assert cause("no avoid") in sl.check.visit_probability("2/5", walk, visit=5, avoid=1).causes
    assert cause("complement") in sl.check.visit_probability("5/7", walk, visit=7).causes


def test_a_simulated_answer_is_judged_by_its_standard_error():
    assert mean(8.5, games=10_000) and not mean(8.5, games=1_000_000)
    assert loki(0.26, games=10_000) and not loki(0.27, games=10_000)


@settings(max_examples=60)
@given(games_with_squares(2))
def test_the_naive_answers_pass_on_any_board(case):
    game, start, square = case
    assert sl.check.expected_turns(naive.mean(game, start), game, start=start)
    assume(not naive.only_landed_on(game, square, start))
    chance = naive.visit(game, square, start)
    assert sl.check.visit_probability(chance, game, visit=square, start=start)
    assert not sl.check.visit_probability(chance + Fraction(1, 7), game, visit=square, start=start)


def test_an_unknown_exercise_is_refused():
    with pytest.raises(sl.Refusal, match="no exercise '99.1'"):
        sl.check.exercise("99.1", 1)


@pytest.mark.parametrize("answer", ["1/8", 0.125, Fraction(1, 8)])
def test_a_simple_number_is_not_blamed_on_a_far_fetched_slip(answer):
    assert loki(answer).status == "wrong" and not loki(answer).causes


def test_a_calculation_in_floats_of_either_size_is_right():
    Q = naive.float_matrix(CLASSIC)[:-1, :-1].astype(np.float32)
    turns = np.linalg.solve(np.identity(100, np.float32) - Q, np.ones(100, np.float32))[0]
    assert all(
        sl.check.expected_turns(t, CLASSIC) for t in (turns, float(turns), np.array([turns]))
    )
    assert not sl.check.expected_turns(turns * np.float32(1.001), CLASSIC)
    for zero in 2.2e-16, -1.1e-16, 1 - 0.7 - 0.3:
        assert sl.check.visit_probability(zero, HOMEWORK, visit=1, start=6)
    assert not sl.check.visit_probability(1e-5, HOMEWORK, visit=1, start=6)


def chance_of_refusal(check, chances, games):
    """From the exact chance of each total. The totals that pass are one unbroken run."""
    likeliest = int(chances.argmax())
    low = bisect_left(range(likeliest), True, key=lambda n: bool(check(n / games, games=games)))
    high = bisect_left(
        range(len(chances)), True, likeliest, key=lambda n: not check(n / games, games=games)
    )
    assert high < len(chances) or low > 0 or games < 25
    return 1 - chances[low:high].sum()


RARELY_LONG = sl.MarkovChain([[0, 0.002, 0.998], [0, 0.98, 0.02], [0, 0, 1]])


@pytest.mark.parametrize("games", [1, 5, 25, 400, 10_000])
def test_a_sound_simulation_is_refused_less_than_once_in_ten_thousand(games):
    def totals(one_game, most):
        return np.fft.irfft(np.fft.rfft(np.array(one_game, float), most) ** games, most)

    lengths = naive.pmf(HOMEWORK, 0, 150)
    assert chance_of_refusal(mean, totals(lengths, 10 * games + 2000), games) < 1e-4
    assert chance_of_refusal(loki, totals([3 / 4, 1 / 4], games + 1), games) < 1e-4
    lengths = [0, 0.998, *(0.002 * 0.02 * 0.98**n for n in range(2000))]
    check = partial(sl.check.expected_turns, game=RARELY_LONG)
    assert chance_of_refusal(check, totals(lengths, 2 * games + 4000), games) < 1e-4


def test_an_estimate_past_three_standard_errors_is_called_unusual():
    usual, unusual, too_far = (mean(69 / 8 + z * 0.0636, games=10_000) for z in (2.9, 3.5, 4.8))
    assert usual and "unusual" not in usual.message
    assert unusual and "unusual" in unusual.message and not too_far
    assert not loki(1.2, games=1) and not mean(-1, games=1)


def test_a_question_that_starts_where_it_ends_is_judged_both_ways():
    sky = sl.MarkovChain([[1 / 2, 1 / 2], [1 / 4, 3 / 4]], states=["rain", "sun"])
    back, at_once, neither = (sl.check.expected_turns(t, sky, until="rain") for t in (3, 0, 4))
    assert back and "the second" in back.message and at_once and "the first" in at_once.message
    assert neither.status == "wrong"
    assert all("mean time to return" in verdict.message for verdict in (back, at_once, neither))
    returns = partial(sl.check.visit_probability, game=HOMEWORK, visit=3, start=3)
    assert returns("1/2") and returns(1) and not returns("1/4")


def test_a_start_that_is_never_left_is_pointed_out():
    verdict = sl.check.visit_probability("1/4", HOMEWORK, start=9, visit=3)
    assert not verdict and "no step ever leaves 9" in verdict.message
    assert sl.check.visit_probability(0, HOMEWORK, start=9, visit=3)
    assert "leaves" not in sl.check.visit_probability("1/5", HOMEWORK, start=6, visit=3).message


@pytest.mark.parametrize(("answer", "words"), [("9/8", "this wrong result"), (1.15, "close to")])
def test_a_probability_above_one_is_only_called_close_if_it_is_not_exact(answer, words):
    verdict = sl.check.visit_probability(answer, HOMEWORK, visit=6)
    assert words in verdict.message and "expected number of visits" in verdict.message
