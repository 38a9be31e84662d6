"""The cells that invite editing, edited as a reader would."""

import ast
import re
import sys
from dataclasses import replace

import nbformat
import numpy as np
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
        names, cells = {"display": lambda *shown: print(*map(repr, shown))}, group(number, which)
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
    assert route < 4 and f"takes {route} rolls. That is already under your limit" in said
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


def test_a_chains_classes_are_listed(edited):
    assert "recurrent" not in edited("11a")
    said = edited("11a", show_answer=True)
    assert "a | transient | 1\nb, c | closed, so recurrent | 2\nd | closed" in said


def test_several_closed_classes_are_each_worked_out(edited):
    chain = {"my_states": "abcd", "my_start": "a", "show_working": True}
    rows = [[0, "1/4", 0, "3/4"], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]]
    said = edited("11b", **chain, my_matrix=rows, my_pi=[0, 0.25, 0.25, 0.5])
    assert "Right." in said and "b | 2 | 2 | 1/8 = 0.125 | There is no limit" in said
    assert "to 0 for n = 0, 2, 4, …, and to 1/4 for n = 1, 3, 5, …" in said
    assert "b, c | 1/4 = 0.25" in said
    assert "d | 1 | 1 | 3/4 = 0.75 | 3/4" in said
    rows[0] = [0, "1/2", "1/2", 0]  # Now it enters the periodic class in both phases equally.
    assert "no limit" not in edited("11b", **chain, my_matrix=rows)


def test_each_periodic_class_has_its_limits_listed_by_its_own_period(edited):
    ahead = {1: 2, 2: 1, 3: 4, 4: 5, 5: 3}
    rows = [[0, "1/2", 0, "1/2", 0, 0], *([int(b == ahead[a]) for b in range(6)] for a in ahead)]
    said = edited("11b", my_states=range(6), my_matrix=rows, show_working=True)
    assert "tends to 0 for n = 0, 2, 4, …, and to 1/2 for n = 1, 3, 5, …\n" in said
    assert "and to 1/2 for n = 1, 4, 7, …, and to 0 for n = 2, 5, 8, …\n" in said


def test_a_formula_for_the_powers_is_set_beside_the_powers(edited):
    said = edited("14", my_states=[1, 2], my_matrix=[[0, 1], [1, 0]], my_column=2)
    assert "-1." in said and "1 | 1 | no" in said and "yes" not in said
    assert edited("14").count("| yes") == 8


def test_a_total_reward_and_a_conditional_time_are_checked(edited):
    ruin = [[1, 0, 0, 0], [0.5, 0, 0.5, 0], [0, 0.5, 0, 0.5], [0, 0, 0, 1]]
    chain = {"my_states": range(4), "my_matrix": ruin, "my_rewards": {1: 3, 2: 0}}
    chain |= {"my_start": 1, "my_ending": 3}
    assert edited("11c", **chain, my_total=4, my_time="8/3").count("Right.") == 2
    assert "Right." not in edited("11c", **chain, my_total=2, my_time=2)
    chain["my_rewards"] = {2: "0", 1: "3/2"}
    assert edited("11c", **chain, my_total=2, my_time="8/3").count("Right.") == 2


@pytest.mark.parametrize(
    ("number", "bad"),
    [
        ("02", {"jumps": "2->70"}),
        ("11", {"my_matrix": [[1, 1], [0, 1]]}),
        ("11b", {"my_matrix": [[1, 1], [0, 1]]}),
        ("12", {"my_jumps": "2->70"}),
        ("15", {"wanted_mean": "short"}),
    ],
)
def test_no_cell_goes_on_with_an_earlier_board_or_chain(number, bad, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"display": repr}
    cells = [code.replace("range(1500)", "range(5)") for code in group(number, 0)]
    for code in cells:
        run(code, names)
    [first] = (i for i, code in enumerate(cells) if f"{next(iter(bad))} = " in code)
    with pytest.raises((sl.Refusal, TypeError)):
        run(retyped(cells[first], bad), names)
    for code in cells[first + 1 :]:
        with pytest.raises(sl.Refusal):
            run(code, names)


@pytest.fixture
def from_file(tmp_path):
    """Run notebook 13's cells for a file, and give the names that they set."""

    def read(text, names=None, **settings):
        (tmp_path / "mine.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        names = {"display": lambda *_: None} if names is None else names
        for code in group("13", 0):
            run(retyped(code, {"path": str(tmp_path / "mine.csv")} | settings), names)
        return names

    return read


def counts(names):
    return np.asarray(names["from_file"].counts).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "date,weather\n1,sun\n2,sun\n3,rain\n4,\n5,rain\n6,sun\n",
        "\ufeffweather , date\r\nsun ,1\r\nsun,2\r\n rain,3\r\n,4\r\nrain,5\r\nsun,6\r\n\r\n",
        "weather\nsun\nsun\nrain\n\nrain\nsun",
    ],
)
def test_a_file_of_days_with_a_blank_one(from_file, text):
    assert counts(from_file(text)) == [[1, 1], [1, 0]]


LOG = "time;customer;place\n1;007;NA\n2;7;NA\n3;007;None\n;;\n4;7;None\n5;7;out\n6;007;out\n"
PLACES = {"separator": ";", "state_column": "place", "id_column": "customer"}
PLACES |= {"file_states": ["NA", "None", "out"], "file_absorbing": ["out"]}


def test_a_log_is_split_by_id_and_keeps_its_text(from_file, capsys):
    assert counts(from_file(LOG, **PLACES)) == [[0, 2, 0], [0, 0, 2], [0, 0, 0]]
    assert "gaps" not in capsys.readouterr().out  # Its empty line belongs to nobody.


@pytest.mark.parametrize(
    ("text", "settings", "words"),
    [
        (LOG, {"separator": ","}, r"first line has \['time;customer;place'\]"),
        (LOG, {"state_column": "Place"}, r"first line has \['time', 'customer', 'place'\]"),
        ("My shop\n" + LOG, {}, r"\['My shop'\]"),
        (LOG + "7;;out\n", {}, "Line 9 has no customer"),
        (LOG + "7;8;NA;out\n", {}, "line 9"),
        (LOG + "7;8;Out\n", {}, "'Out' is not one of the states"),
        (LOG.encode("utf-16"), {}, "Use UTF-8"),
        (LOG, {"path": "nowhere.csv"}, "nowhere.csv was not read"),
    ],
)
def test_a_file_that_could_be_misread_is_refused_and_leaves_no_fit(
    from_file, text, settings, words
):
    names = from_file(LOG, **PLACES)
    with pytest.raises(sl.Refusal, match=words):
        from_file(text, names, **PLACES | settings)
    assert names["from_file"] is None


def test_with_no_path_pandas_is_not_imported(edited, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert edited("13") == ""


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


def test_a_table_of_counts_is_fitted(edited):
    said = edited("13", -1, my_states=["on", "off"], my_counts=[[30, 10], [10, 10]])
    assert "on | 0.6667" in said


def test_an_endless_wait_does_not_hide_the_chance(edited):
    said = edited("11", until="graduated", my_chance="27/40")
    assert "Right. You gave 27/40." in said


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"my_P": [[0, 1, 0], ["1/2", 0, "1/2"], [0, "1/4", "3/4"]]}, "Right."),
        # This answer uses the Metropolis rule, although the proposals are not symmetric.
        ({"my_P": [[0, 1, 0], ["1/4", "1/4", "1/2"], [0, "1/2", "1/2"]]}, "for 'b', 'c'."),
        ({"my_weights": [0.1, "1/5", 0.4], "show_answer": True}, "The chain is irreducible."),
        ({"my_K": [[0, 1, 0], [0, 0, 1], [1, 0, 0]], "show_answer": True}, "not irreducible."),
    ],
)
def test_a_metropolis_hastings_matrix_is_checked(edited, settings, said):
    assert said in edited("15", 1, **settings)


@pytest.mark.parametrize("weights", [[1, 2], [1, 0, 2], [1, -1, 2]])
def test_each_state_needs_a_positive_weight(edited, weights):
    with pytest.raises(sl.Refusal, match="one positive weight"):
        edited("15", 1, my_weights=weights)
