"""The cells that invite editing, edited as a reader would."""

import ast
import re
from dataclasses import replace

import nbformat
import pytest
from support.cells import SERIES, begins_a_group, run, tagged
from support.widget_driver import Reader

import snakes_and_ladders as sl

JUMPS = {3: 22, 5: 8, 11: 26, 17: 4, 19: 7, 20: 29, 21: 9, 27: 1}
FAMILY = {"my_jumps": str(JUMPS), "first_square": 1}
BOARD = sl.Board(30, jumps=JUMPS, start=1)
PENTAGON = [[{1: "2/3", 4: "1/3"}.get((b - a) % 5, 0) for b in range(5)] for a in range(5)]


def group(number, which):
    """The code of each cell in one of a notebook's groups of your-own cells."""
    [path] = (path for path in SERIES if path.name.startswith(f"{number}_"))
    groups = []
    for cell in nbformat.read(path, as_version=4).cells:
        groups += [[]] * begins_a_group(cell)
        if tagged(cell, "your-own"):
            groups[-1].append(cell.source)
    return groups[which]


def retyped(code, settings):
    """The code with new values on the right of some of its assignments."""
    tree = ast.parse(code)
    for line in tree.body:
        if isinstance(line, ast.Assign) and getattr(line.targets[0], "id", "") in settings:
            line.value = ast.parse(repr(settings[line.targets[0].id]), mode="eval").body
    return ast.unparse(tree)


@pytest.fixture
def edited(capsys, tmp_path, monkeypatch):
    """What a group says, without the cells in `skip`, if `use` works each widget as it appears."""
    monkeypatch.chdir(tmp_path)

    def output(number, which=0, *, skip=(), use=None, **settings):
        names, cells = {"display": lambda shown: print(repr(shown))}, group(number, which)
        assert all(any(f"{name} = " in code for code in cells) for name in settings)
        for code in (code for place, code in enumerate(cells) if place not in skip):
            if hasattr(last := run(retyped(code, settings), names), "stage"):
                reader = Reader(last)
                for label, value in (use or {}).items():
                    reader[label] = value
                print(reader.words)
            elif last is not None:
                print(repr(last))
        return capsys.readouterr().out

    return output


def test_a_sheet_is_checked_and_worked_out(edited):
    sheet = {"jumps": "2->6, 7->3", "loki_starts_on": 5, "loki_visits": 3, "show_working": True}
    chain = sl.Chain(sl.Game(sl.Board(9, jumps={2: 6, 7: 3}), die=4), exact=True)
    mean, chance = str(chain.expected_turns()), str(chain.visit_probability(3, start=5))
    said = edited("02", **sheet, my_answer_a=mean, my_answer_b=chance)
    assert said.count("Right.") == 2 and f"answer {mean}" in said and f"answer {chance}" in said


@pytest.mark.parametrize(
    "use, rules",
    [
        (
            {"Roll again on": (6,), "Three in a row": "restart"},
            {"again": 6, "three_in_a_row": "restart"},
        ),
        ({"Overshoot": "bounce", "Dice": 2}, {"dice": 2, "overshoot": "bounce"}),
    ],
    ids=str,
)
def test_a_board_that_is_already_quick_gets_its_best_ladder(edited, use, rules):
    route = sl.Game(BOARD, **rules).fewest_rolls()
    ladders = [(a, b) for a in range(2, 30) if a not in JUMPS for b in range(a + 1, 31)]
    others = [BOARD.with_jump(*ladder) for ladder in ladders]
    allowed = [other for other in others if sl.Game(other, **rules).fewest_rolls() == route]
    best = min(sl.Race(sl.Game(other, **rules)).game_length().mean for other in allowed)
    said = edited("07", **FAMILY, use=use)
    assert route < 4 and f"takes {route} rolls. That is under the limit already" in said
    assert float(re.search(r"fall from \S+ to (\S+) rounds", said)[1]) == round(best, 3)


def test_a_win_by_three_sixes_is_no_win_where_they_are_punished(edited):
    board, six = {"last_square": 36, "my_jumps": "6->24, 16->4"}, {"Roll again on": (6,)}
    assert "takes 3 rolls" in edited("07", **board, use=six)
    assert "takes 4 rolls" in edited("07", **board, use=six | {"Three in a row": "cancel"})


def test_a_ladder_can_be_kept_short(edited):
    said = edited("07", use={"Climbs at most": 2})
    foot, top = re.search(r"Tape a ladder from (\d+) to (\d+)", said).groups()
    assert 0 < int(top) - int(foot) <= 2


def test_one_or_six_means_both_rolls_and_the_rules_are_said_back(edited):
    game = sl.Game(BOARD, again=[1, 6])
    said = edited("12", **FAMILY, use={"Roll again on": (1, 6)})
    alone = sl.Race([game, replace(game, again=None)]).win_probabilities()[0]
    assert f"Your rules: {game.rules}." in said and "1 or 6" in game.rules
    assert f"lasts {sl.Race(game).game_length().mean:.1f} rounds" in said
    assert f"roll again: she wins {alone:.1%}" in said


@pytest.mark.parametrize("number", ["07", "12"])
def test_two_dice_with_an_exact_finish_are_explained(edited, number):
    assert "2 dice cannot roll a 1" in edited(number, **FAMILY, use={"Dice": 2})


def test_a_question_that_starts_where_it_ends_takes_both_readings(edited):
    chain = {"my_states": range(5), "my_matrix": PENTAGON, "my_start": 0, "skip": [1]}
    for mean, verdict in (5, True), (0, True), (4, False):
        assert ("Right." in edited("11", **chain, until=0, my_mean=mean)) is verdict


def test_a_random_start_is_checked_and_its_working_asks_for_one_state(edited):
    start = {"first year": "1/2", "second year": "1/2"}
    assert "Right." in edited("11", my_start=start, my_chance="63/80")
    with pytest.raises(sl.Refusal, match="one state"):
        edited("11", my_start=start, show_working=True)
    assert "answer 9/10" in edited("11", my_start="second year", show_working=True)


def test_a_stationary_distribution_is_checked_and_worked_out(edited):
    chain = {"my_states": range(5), "my_matrix": PENTAGON, "show_working": True}
    said = edited("11b", **chain, my_pi=["1/5"] * 5)
    assert "Right." in said and "4 | 1 | 5" in said
    assert "Right." not in edited("11b", **chain, my_pi=["2/5", 0, "1/5", "1/5", "1/5"])


def test_separate_sequences_are_not_joined(edited):
    said = edited("13", my_sequences="a a b\n \na,b,b")
    assert "\na | 3 | 0.33 ± 0.27 | 0.67 ± 0.27" in said and "\nb | 1 | 0 ± 0 | 1 ± 0" in said


@pytest.mark.parametrize("between", ["\n", "\r\n", "; ", "\t", ","])
def test_a_sequence_may_be_pasted_in_any_usual_form(edited, between):
    days = ["Sun", "light rain", "sun", "sun", "", "light rain", "light rain"]
    said = edited("13", my_sequences=between.join(days))
    assert "States: light rain (3 times), sun (3 times)" in said
    assert "\nsun | 2 |" in said and "\nlight rain | 2 |" in said


@pytest.mark.parametrize("typed", ["ABBABAAB", "a\tb\nb\ta", "a b a b\nb a a b", [1, 2, 1]])
def test_a_sequence_that_could_be_misread_is_stopped(edited, typed):
    with pytest.raises(AssertionError, match="triple quotes|on one line"):
        edited("13", my_sequences=typed)


def test_a_lone_entry_between_gaps_in_a_column_is_one_state(edited):
    said = edited("13", my_sequences="sun\nlight rain\nsun\n\nlight rain\n\nsun\nsun")
    assert "States: light rain (2 times), sun (4 times)" in said


@pytest.mark.parametrize(
    "settings, cause",
    [
        ({"MY_JUMPS": {3: 9, 7: 2, 11: 5}}, "FINISH too low"),
        ({"MY_JUMPS": {2: 11}}, "FINISH too low"),
        ({"MY_JUMPS": {3: 9, 7: 2}}, "starts a jump"),
        ({"MY_JUMPS": {9: 2}}, "starts a jump"),
    ],
)
def test_the_hand_in_stops_at_a_board_that_does_not_fit(edited, settings, cause):
    with pytest.raises(AssertionError, match=cause):
        edited("03", -1, **settings)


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
    said = edited("11", until="graduated", my_chance="27/40")
    assert "Right. You gave 27/40." in said
