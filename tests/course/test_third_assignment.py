"""The assignment on a general chain: its versions, its keys, its checks and its marks."""

import ast
import csv
import hashlib
import io
import math
import re
from fractions import Fraction

import nbformat
import numpy as np
import pandas as pd
import pytest
import sympy
from bs4 import BeautifulSoup
from support import manual, naive_chains
from support.classes import adding, editing, hand_in, put, right, table, tagged

import snakes_and_ladders as sl
from snakes_and_ladders.cli import main
from snakes_and_ladders.course.assignments import chain_checks as checks
from snakes_and_ladders.course.assignments.chain_versions import PUBLISHED, chain_versions
from snakes_and_ladders.course.assignments.papers import chain_class_set, practice_set
from snakes_and_ladders.course.assignments.submission import restored

#: {2, 5} is transient, {3, 6} is aperiodic, and {1, 4, 7} has period 2.
CHAIN = PUBLISHED.chain
P = np.array(CHAIN.matrix, dtype=float)


@pytest.fixture(scope="module")
def hundred():
    chosen = list(chain_versions(100, seed=1))
    return chosen, chain_class_set(chosen)


def cells(files, side, number):
    text = files[f"{side}/version_{number:03}/assignment.ipynb"]
    return tagged(nbformat.v4.reads(text))


def rows_of(matrix):
    return {
        i: {j: Fraction(entry) for j, entry in enumerate(row, 1) if Fraction(entry)}
        for i, row in enumerate(matrix, 1)
    }


def naive_period(rows, state):
    reached, returns = {state}, []
    for n in range(1, 15):
        reached = {to for each in reached for to in rows[each]}
        returns += [n] * (state in reached)
    return math.gcd(*returns)


def naive_pi(rows, state):
    return naive_chains.stationary({s: rows[s] for s in sorted(naive_chains.reach(rows, state))})


def naive_odd(rows, state):
    return sum(p for s, p in naive_pi(rows, state).items() if s % 2)


@pytest.mark.slow
def test_every_key_agrees_with_the_naive_solver_and_is_equally_hard(hundred):
    _, files = hundred
    listed = list(csv.DictReader(io.StringIO(files["keys/answers_001_to_100.csv"])))
    different = set()
    for number, row in enumerate(listed, 1):
        # Take the question from the student's sheet, and the answers from the key.
        sheet = BeautifulSoup(files[f"students/version_{number:03}/sheet.html"], "html.parser")
        rows = rows_of([[td.text for td in tr("td")] for tr in sheet("tr")[1:]])
        setup = cells(files, "students", number)["setup"].source
        assert rows == rows_of(ast.literal_eval(re.search(r"(?s)= (\[.*?\n\])", setup)[1]))
        asked = {
            part: [int(state) for state in re.findall(r"state (\d)", words)]
            for part, words in re.findall(r"1\((\w)\) \(\d marks\) (.*)", sheet.text)
        }
        key, answers = cells(files, "keys", number), {}
        for part in "abcdefg":
            exec(key[f"q1{part}_answer"].source, answers)

        classes, transient = naive_chains.classes(rows), set(naive_chains.transient(rows))
        assert set(map(frozenset, answers["classes"])) == classes
        assert answers["transient"] == transient and frozenset(transient) in classes
        for state in asked["c"]:
            assert answers[f"period_of_{state}"] == naive_period(rows, state)
        start, inside = asked["d"]
        entering = naive_chains.chance(rows, start, naive_chains.reach(rows, inside))
        for state in asked["e"]:
            pi = {s: Fraction(p) for s, p in answers[f"pi_for_class_of_{state}"].items()}
            assert pi == naive_pi(rows, state) and len(set(pi.values())) > 1
        home = asked["f"][0]
        mean = 1 + sum(p * naive_chains.mean(rows, to, {home}) for to, p in rows[home].items())
        [spoke] = asked["g"]
        exact = [str(entering), str(mean), str(naive_odd(rows, spoke))]
        assert [
            answers[n] for n in ("probability", "mean_return_time", "exact_proportion")
        ] == exact
        assert [row[f"1({part})"].split()[0] for part in "dfg"] == exact

        # These are the numbers in the written answers.
        even, odd = (naive_chains.after(rows, {spoke: 1}, n)[spoke] for n in (4, 5))
        assert f"It is {odd} for every odd $n$, and {even} for" in key["q1h"].source
        assert f"**{naive_pi(rows, home)[home]}**" in key["q1h"].source
        here, there = naive_odd(rows, inside), naive_odd(rows, spoke)
        overall = entering * here + (1 - entering) * there
        quoted = re.findall(r"\d+/\d+", key["q2c"].source)
        assert quoted == list(map(str, [there, entering, here, 1 - entering, there, overall]))

        assert sorted(map(len, classes)) == [2, 2, 3] and start in transient
        assert all(max(each) - min(each) >= len(each) for each in classes)
        assert sorted(naive_period(rows, state) for state in asked["c"]) == [1, 2]
        assert max(map(int, re.findall(r"\\frac{\d+}{(\d+)}", key["q1_working"].source))) <= 36
        different.add(tuple(exact))
    assert len(different) == len(listed) == 100


@pytest.mark.slow
def test_students_files_differ_only_in_the_matrix_and_the_states_asked_about(hundred):
    _, files = hundred
    wordings = set()
    for number in range(1, 101):
        folder = f"students/version_{number:03}/"
        text = files[folder + "assignment.ipynb"] + files[folder + "sheet.html"]
        text = re.sub(r'(?s)"MATRIX = .*?"_CHAIN|<table>.*</table>|version \d+', "", text)
        wordings.add(re.sub(r"(state[ =]|start=|_of_)\d", "", text))
    [wording] = wordings
    assert not re.search(r"SOLUTION|Rubric|periodic|recurrent|graph|<svg|rng\.choice", wording)


@pytest.mark.slow
def test_a_seed_gives_the_same_chains_in_every_release(hundred):
    chosen, _ = hundred
    listing = [
        [str(v.chain.matrix.at(i, j)) for i in range(1, 8) for j in range(1, 8)] for v in chosen
    ]
    assert " ".join(listing[0][:14]) == "0 0 0 1/3 0 0 2/3 0 2/3 0 0 1/6 1/6 0"
    assert hashlib.sha256(repr(listing).encode()).hexdigest()[:16] == "34cd7d8b8be5c345"
    assert list(chain_versions(3, seed=1)) == chosen[:3] != list(chain_versions(3, seed=2))


def distribution(answer, state=4):
    return checks.check_class_distribution(answer, CHAIN, state=state)


JUDGES = {
    "classes": lambda answer: checks.check_classes(answer, CHAIN),
    "transient": lambda answer: checks.check_transient(answer, CHAIN),
    "period of 3": lambda answer: checks.check_period(answer, CHAIN, state=3),
    "period of 4": lambda answer: checks.check_period(answer, CHAIN, state=4),
    "entering": lambda answer: checks.check_entering(answer, CHAIN, start=2, state=3),
    "pi": distribution,
    "return": lambda answer: checks.check_return_time(answer, CHAIN, state=3),
    "proportion": lambda answer: checks.check_odd_proportion(answer, CHAIN, start=4),
}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("classes", [{3, 6}, {5, 2}, {1, 4, 7}]),
        ("classes", CHAIN.classes),
        ("classes", [np.array([2, 5]), sympy.FiniteSet(3, 6), pd.Series([1, 4, 7])]),
        ("transient", np.array([5, 2])),
        ("transient", sympy.Matrix([2, 5])),
        ("period of 3", np.int64(1)),
        ("period of 4", "2"),
        ("entering", sympy.Rational(9, 13)),
        ("entering", 0.692),
        ("pi", {1: "1/2", 4: "1/5", 7: "3/10"}),
        ("pi", np.array([0.5, 0.2, 0.3])),
        ("pi", [0.5, 0, 0, 0.2, 0, 0, 0.3]),
        ("pi", np.linalg.matrix_power((P + np.identity(7)) / 2, 60)[3]),
        ("pi", pd.Series({7: 0.3, 1: 0.5, 4: 0.2})),
        ("pi", pd.Series([0.5, 0, 0, 0.2, 0, 0, 0.3])),
        ("pi", sympy.Matrix([[5, 2, 3]]) / 10),
        ("pi", CHAIN.stationary(start=4)),
        ("return", 4),
        ("proportion", Fraction(4, 5)),
    ],
)
def test_a_right_answer_passes_in_any_form(question, answer):
    assert JUDGES[question](answer)


@pytest.mark.parametrize(
    ("question", "answer", "cause"),
    [
        ("classes", [{3, 6}, {1, 4, 7}], "not closed"),
        ("transient", {1, 3, 4, 6, 7}, "the recurrent states"),
        ("transient", 5, "from a state to itself"),
        ("period of 3", 2, "shortest return"),
        ("period of 4", 3, "count the states"),
        ("entering", "4/13", "another closed class"),
        ("entering", "1/5", "first step"),
        ("entering", "7/13", "another starting state"),
        ("entering", "9/23", "to itself"),
        ("entering", 0, "columns"),
        ("pi", {3: "1/4", 6: "3/4"}, "another closed class"),
        ("pi", ["1/4", "3/4"], "another closed class"),
        ("pi", CHAIN.stationary(start=2), "mix"),
        ("pi", dict.fromkeys([1, 4, 7], "1/3"), "rows of P"),
        ("return", "1/4", "proportion"),
        ("return", 3, "first step"),
        ("return", 2, "same probability"),
        ("proportion", "1/4", "another closed class"),
        ("proportion", "21/20", "add the proportions"),
        ("proportion", "2/3", "same probability"),
    ],
)
def test_a_usual_mistake_is_named(question, answer, cause):
    verdict = JUDGES[question](answer)
    assert verdict.status == "wrong" and any(cause in note for note in verdict.causes)


@pytest.mark.parametrize(
    "answer",
    [[{2}, {5}, {3, 6}, {1, 4, 7}], [{2, 5, 3, 6}, {1, 4, 7}], [{2, 5}, {3, 6}, {1, 4, 7}, {2}]],
)
def test_classes_that_are_split_joined_or_repeated_are_wrong(answer):
    assert checks.check_classes(answer, CHAIN).status == "wrong"


@pytest.mark.parametrize("question", JUDGES)
def test_a_blank_is_unanswered_and_nonsense_is_wrong(question):
    assert JUDGES[question](...).status == "unanswered"
    for nonsense in "many", [], {}, [[0, 1], [2, "x"]], {0: 1}, math.nan, len, np.array(9), P:
        assert JUDGES[question](nonsense).status == "wrong"


@pytest.mark.parametrize("answer", [{4: 1}, {4: 0.5, 2: 0.5}, [0, 0, 0, 1, 0, 0, 0]])
def test_a_wrong_distribution_does_not_give_away_the_class(answer):
    verdict = distribution(answer)
    assert not verdict and not re.search("[17]", verdict.message) and not verdict.states


@pytest.mark.parametrize(
    ("step", "status"),
    [
        (lambda rng, state: rng.choice(7, p=P[state - 1]) + 1, "right"),
        (lambda rng, state: 1 + np.searchsorted(P[state - 1].cumsum(), rng.random()), "right"),
        (lambda rng, state: rng.choice(7, p=P[state - 1]), "wrong"),
        (lambda rng, state: rng.choice(7, p=P[state]) + 1, "wrong"),
        (lambda rng, state: rng.choice(7, p=P[:, state - 1]) + 1, "wrong"),
        (lambda rng, state: rng.choice(np.flatnonzero(P[state - 1])) + 1, "wrong"),
        (lambda rng, state: P[state - 1].argmax() + 1, "wrong"),
        (lambda rng, state: ..., "unanswered"),
    ],
)
def test_a_step_must_be_drawn_from_the_row(step, status):
    rng = np.random.default_rng(1)
    assert checks.check_next_state(lambda state: step(rng, state), CHAIN).status == status


def test_luck_fails_a_right_step_less_than_once_in_a_million():
    entries = np.count_nonzero((P > 0) & (P < 1))
    assert entries * 2 * math.exp(-2 * checks.DRAWS * checks.ALLOWED**2) < 1e-6


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (lambda odd: odd[1:].mean(), None),
        (lambda odd: Fraction(int(odd[1:].sum()), len(odd) - 1), None),
        (lambda odd: round(odd[1:].mean(), 3), None),
        (lambda odd: odd.mean(), "the start too"),
        (lambda odd: odd[:-1].mean(), "in place of the last state"),
        (lambda odd: odd.sum() / (len(odd) - 1), "the start, and divide"),
        (lambda odd: odd[1:].sum(), "do not divide"),
        (lambda odd: 1 - odd[1:].mean(), "even"),
    ],
)
def test_an_estimate_is_checked_on_known_paths(result, cause):
    def estimate(next_state, start, steps):
        path = [start]
        while len(path) <= steps:
            path.append(next_state(path[-1]))
        return result(np.array(path) % 2)

    verdict = checks.check_estimate(estimate)
    assert any(cause in note for note in verdict.causes) if cause else verdict


def test_an_estimate_that_never_leaves_its_start_is_told_so():
    def estimate(next_state, start, steps):
        return np.mean([next_state(start) % 2 for _ in range(steps)])

    assert "every step begins from the start" in checks.check_estimate(estimate).causes


@pytest.fixture(scope="module")
def papers():
    return practice_set() | chain_class_set(chain_versions(2, seed=1))


@pytest.mark.parametrize("has_its_title", [True, False])
@pytest.mark.parametrize(
    ("was_set", "handed_in"),
    [
        ("version_001", "version_002"),
        ("version_001", "practice_3"),
        ("practice_3", "practice_1"),
        ("practice_1", "practice_3"),
    ],
)
def test_another_assignment_or_version_is_refused(
    papers, was_set, handed_in, has_its_title, tmp_path
):
    key, copy = (
        nbformat.v4.reads(papers[f"{place}/assignment.ipynb"])
        for place in (f"keys/{was_set}", f"students/{handed_in}")
    )
    put(tmp_path / "keys" / was_set / "assignment.ipynb", key)
    if not has_its_title:
        del copy.cells[0]
    named = "[13]: " if has_its_title else "MATRIX"
    with pytest.raises(sl.Refusal, match=f"^ada handed in .*({named}).*Move it"):
        restored(copy, tmp_path / "submitted/ada" / was_set / "assignment.ipynb")


@pytest.mark.slow
def test_a_right_and_a_wrong_copy_get_the_rubrics_marks_from_nbgrader(tmp_path):
    main(["assign", str(tmp_path), "--assignment", "3"])
    version = "version_001"
    rebinding = "sl = MATRIX = _CHAIN = _checks = None"
    good, bad = adding(right(tmp_path, version), "q1a_answer", rebinding), right(tmp_path, version)
    # The two distributions change places, which loses 4 marks. The other slips lose 2 and 4.
    swap = "{0}, {1} = {1}, {0}".format(*re.findall(r"pi_\w+", tagged(bad)["q1e_answer"].source))
    adding(bad, "q1e_answer", swap)
    adding(bad, "q1f_answer", "mean_return_time = 2")
    editing(bad, "q2b_code", "/ steps", "/ (steps + 1)")
    hand_in(tmp_path, version, {"good": good, "bad": bad})
    manual.Terminal(tmp_path).type(manual.AUTOGRADE + manual.EXPORT[:1])
    marks = {
        student: (float(row["score"]), float(row["max_score"]), row["unmarked"], row["note"])
        for student, row in table(tmp_path / "grades.csv").items()
    }
    written = "q1_working q1h q2c"
    assert marks == {"good": (24, 40, written, ""), "bad": (14, 40, written, "")}
