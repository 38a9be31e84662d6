"""The cells that invite editing, edited as a reader would."""

import re

import nbformat
import pytest
from support.cells import SERIES, run, tagged

import snakes_and_ladders as sl

JUMPS = {3: 22, 5: 8, 11: 26, 17: 4, 19: 7, 20: 29, 21: 9, 27: 1}
FAMILY = {"my_jumps": str(JUMPS), "first_square": 1}
PENTAGON = [[{1: "2/3", 4: "1/3"}.get((b - a) % 5, 0) for b in range(5)] for a in range(5)]


@pytest.fixture
def edited(capsys):
    def output(number, which=0, **settings):
        [path] = (path for path in SERIES if path.name.startswith(f"{number}_"))
        cell = [c for c in nbformat.read(path, as_version=4).cells if tagged(c, "your-own")][which]
        top, rest = cell.source.split("# Nothing below here needs changing.")
        names = {"display": lambda shown: print(repr(shown))}
        exec(top, names)
        assert settings.keys() <= names.keys()
        last = run(rest, names | settings)
        return f"{capsys.readouterr().out}{last!r}"

    return output


@pytest.mark.parametrize(
    "rules",
    [{"again": 6, "three_in_a_row": "restart"}, {"dice": 2, "overshoot": "bounce"}],
    ids=str,
)
def test_a_board_that_is_already_quick_gets_its_best_ladder(edited, rules):
    board = sl.Board(30, jumps=JUMPS, start=1)
    route = sl.Game(board, **rules).fewest_rolls()
    ladders = [(a, b) for a in range(2, 30) if a not in JUMPS for b in range(a + 1, 31)]
    others = [board.with_jump(*ladder) for ladder in ladders]
    allowed = [other for other in others if sl.Game(other, **rules).fewest_rolls() == route]
    best = min(sl.Race(sl.Game(other, **rules)).game_length().mean for other in allowed)
    said = edited("07", **FAMILY, **rules, fewest_rolls=4)
    assert route < 4 and f"takes {route} rolls now" in said
    assert re.search(r"rounds become (\d+\.\d)", said)[1] == f"{best:.1f}"


def test_a_win_by_three_sixes_is_no_win_where_they_are_punished(edited):
    board = {"last_square": 36, "my_jumps": "6->24, 16->4", "again": 6}
    assert "takes 3 rolls now" in edited("07", **board)
    assert "takes 4 rolls now" in edited("07", **board, three_in_a_row="cancel")


def test_a_ladder_can_be_kept_short(edited):
    foot, top = re.search(r"Tape on (\d+)→(\d+)", edited("07", longest_climb=2)).groups()
    assert 0 < int(top) - int(foot) <= 2


@pytest.mark.parametrize("number", ["07", "12"])
def test_two_dice_with_an_exact_finish_are_explained(edited, number):
    assert "2 dice cannot roll a 1" in edited(number, **FAMILY, dice=2)


def test_a_question_that_starts_where_it_ends_takes_both_readings(edited):
    chain = {"my_states": range(5), "my_matrix": PENTAGON, "my_start": 0, "visit": None}
    for mean, verdict in (5, True), (0, True), (4, False):
        assert ("Right." in edited("11", **chain, until=0, my_mean=mean)) is verdict


def test_a_random_start_gets_the_working_from_each_state(edited):
    start = {"first year": "1/2", "second year": "1/2"}
    said = edited("11", my_start=start, my_chance="63/80", show_working=True)
    assert "Right." in said and "answer 27/40" in said and "answer 9/10" in said
    assert "Stopped" not in said


def test_a_stationary_distribution_is_checked_and_worked_out(edited):
    chain = {"my_states": range(5), "my_matrix": PENTAGON, "show_working": True}
    said = edited("11b", **chain, my_pi=["1/5"] * 5)
    assert "Right." in said and "4 | 1 | 5" in said
    assert "Right." not in edited("11b", **chain, my_pi=["2/5", 0, "1/5", "1/5", "1/5"])


def test_separate_sequences_are_not_joined(edited):
    said = edited("13", my_sequences=["a a b", "a,b,b"])
    assert "\na | 3 | 0.33 ± 0.27 | 0.67 ± 0.27" in said and "\nb | 1 | 0 ± 0 | 1 ± 0" in said


@pytest.mark.parametrize("between", ["\n", "\r\n", "; ", "\t", ","])
def test_a_sequence_may_be_pasted_in_any_usual_form(edited, between):
    days = ["Sun", "light rain", "sun", "sun", "", "light rain", "light rain"]
    said = edited("13", my_sequences=between.join(days))
    assert "States: light rain (3 times), sun (3 times)" in said
    assert "\nsun | 2 |" in said and "\nlight rain | 2 |" in said


@pytest.mark.parametrize("typed", ["ABBABAAB", "a\tb\nb\ta", "a b a b\nb a a b", [1, 2, 1]])
def test_a_sequence_that_could_be_misread_is_stopped(edited, typed):
    assert edited("13", my_sequences=typed).startswith("Stopped.")


def test_a_longer_memory_shows_as_a_wide_gap(edited):
    coin = " ".join(
        sl.sample_path(sl.MarkovChain(lambda _: {"h": 0.5, "t": 0.5}, start="h"), 999, seed=1)
    )
    fair, paired = (
        float(re.search(r"widest gap is (\S+)", edited("13", my_sequences=text))[1])
        for text in (coin, "h h t t " * 250)
    )
    assert fair < 3 < paired


def test_a_table_of_counts_is_fitted(edited):
    said = edited("13", 1, my_states=["on", "off"], my_counts=[[30, 10], [10, 10]])
    assert "on | 0.6667" in said


def test_an_endless_wait_does_not_hide_the_chance(edited):
    said = edited("11", until="graduated", my_chance="27/40", show_working=True)
    assert "Right. You gave 27/40." in said
