import csv
import hashlib
import io
import re
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest
from support import naive

import snakes_and_ladders as sl
from snakes_and_ladders.course.assignments.board_questions import own_version
from snakes_and_ladders.course.assignments.papers import class_set, practice_set, published
from snakes_and_ladders.course.assignments.versions import Version, versions

COMMITTED = Path(__file__).parents[2] / "notebooks" / "assignments"


@pytest.fixture(scope="module")
def hundred():
    chosen = list(versions(100, seed=1))
    return chosen, class_set(chosen)


def cells(text):
    return nbformat.reads(text, as_version=4).cells


def graded(text):
    return {c.metadata.nbgrader.grade_id: c for c in cells(text) if "nbgrader" in c.metadata}


def run(text):
    """Run a key, in which every check must be right, and return its names."""
    names = {}
    for cell in cells(text):
        if cell.cell_type == "code" and cell.metadata.nbgrader.grade:
            assert eval(cell.source, names), cell.source
        elif cell.cell_type == "code":
            exec(cell.source, names)
    return names


@pytest.mark.slow
def test_every_key_agrees_with_the_naive_solver_and_is_equally_hard(hundred):
    chosen, files = hundred
    table = list(csv.DictReader(io.StringIO(files["keys/answers_001_to_100.csv"])))
    for number, row in enumerate(table, 1):
        # Take the question from what the student is given, and the answers from the key.
        given, key = {}, graded(files[f"keys/version_{number:03}/assignment.ipynb"])
        exec(graded(files[f"students/version_{number:03}/assignment.ipynb"])["setup"].source, given)
        sheet = files[f"students/version_{number:03}/sheet.html"]
        loki, visit = map(
            int, re.search(r"on square (\d+)\. .* rests on square (\d+)", sheet).groups()
        )
        game = given["GAME"]
        mean, chance = naive.mean(game, 0), naive.visit(game, visit, loki)

        assert re.findall('"(.*)"', key["q1_answers"].source) == [str(mean), str(chance)]
        assert (row["1(a)"].split()[0], row["1(b)"].split()[0]) == (str(mean), str(chance))
        assert str(game.board) in sheet and sl.parse_jumps(row["jumps"]) == game.board.jumps
        assert len(naive.reachable(game, 0)) == 7
        assert mean.denominator <= 32 and chance.denominator <= 32 and 0 < chance < 1
    assert len({version.game.board for version in chosen}) == len(table) == 100
    assert len({row["1(a)"] for row in table}) == 100


@pytest.mark.slow
def test_no_student_file_leaks_an_answer(hundred):
    chosen, files = hundred
    wordings = set()
    for number, version in enumerate(chosen, 1):
        folder = f"students/version_{number:03}/"
        text = files[folder + "assignment.ipynb"] + files[folder + "sheet.html"]
        text = re.sub("<svg.*</svg>", "", text)
        assert not re.search(r"SOLUTION|HIDDEN|Rubric|\\frac|\.get\(|\"outputs\": \[\n", text)
        assert not re.search(r"\d/\d", text)
        # Without the board and the two squares, every student's files are the same.
        text = text.replace(str(version.game.board), "").replace(f"version {number}", "")
        text = re.sub(r"JUMPS = {.*}|(square|rests on|visit=|start=|GAME.move,) ?\d", "", text)
        wordings.add(text)
    assert len(wordings) == 2  # one for each of 2(d)'s faulty programs


@pytest.mark.slow
def test_a_seed_gives_the_same_boards_in_every_release(hundred):
    chosen, files = hundred
    assert chosen[0] == Version(sl.Game(sl.Board(9, jumps={2: 6, 3: 1, 8: 1}), die=4), 5, 1)
    listing = repr([(dict(v.game.board.jumps), v.loki, v.visit) for v in chosen])
    assert hashlib.sha256(listing.encode()).hexdigest()[:16] == "674e3ab9c4f71f90"
    assert list(versions(3, seed=1)) == chosen[:3] != list(versions(3, seed=2))
    fewer = class_set(chosen[:3])
    assert all(files[name] == text for name, text in fewer.items() if not name.endswith(".csv"))


def test_a_key_for_a_board_of_ones_own_passes_its_checks():
    game = sl.Game(sl.Board(16, jumps={3: 11, 6: 14, 11: 2, 15: 7}, start=1), die=6)
    version = own_version(game, None)
    key = class_set([version])["keys/version_001/assignment.ipynb"]
    names = run(key)
    assert Fraction(names["answer_1a"]) == naive.mean(game, 1)
    friend = float(re.search(r"which here is ([\d,.]+\d)", key)[1].replace(",", ""))
    assert friend == pytest.approx(sum(names["lengths"]) / len(names["lengths"]), rel=0.05)


@pytest.mark.parametrize("name", published())
def test_the_committed_assignments_come_from_their_sources(name):
    committed, fresh = (COMMITTED / name).read_text(encoding="utf-8"), published()[name]
    if name.endswith(".ipynb"):
        committed, fresh = ([(c.source, c.metadata) for c in cells(t)] for t in (committed, fresh))
    assert committed == fresh


@pytest.mark.parametrize(
    ("name", "total"),
    [("1_another_board", 40), ("2_paradox_and_race", 20), ("3_a_general_chain", 40)],
)
def test_a_committed_student_copy_has_its_marks_and_no_answers(name, total):
    parts = graded((COMMITTED / f"{name}.ipynb").read_text(encoding="utf-8")).values()
    assert sum(cell.metadata.nbgrader.get("points", 0) for cell in parts) == total
    for cell in parts:
        if cell.metadata.nbgrader.grade_id == "friend":
            assert "mend" not in cell.source
        elif cell.metadata.nbgrader.solution:
            assert cell.source.endswith(("...", "with your answer.*")) and not cell.get("outputs")
        elif cell.metadata.nbgrader.grade:
            assert cell.outputs[0].data["text/plain"].startswith("Not answered yet")


@pytest.mark.parametrize("name", ["practice_1", "practice_2", "practice_3"])
def test_a_practice_key_passes_every_check_whatever_becomes_of_game_and_sl(name):
    key = practice_set()[f"keys/{name}/assignment.ipynb"]
    names = run(key) | dict.fromkeys(["GAME", "MATRIX", "sl"])
    checks = [c for c in graded(key).values() if c.metadata.nbgrader.grade and "outputs" in c]
    assert len(checks) >= 3 and all(eval(check.source, names) for check in checks)


@pytest.mark.parametrize("name", ["practice_1", "practice_2", "practice_3"])
def test_only_a_key_says_that_it_is_one(name):
    files = [practice_set()[f"{side}/{name}/assignment.ipynb"] for side in ("students", "keys")]
    copy, key = (cells(text)[0].source for text in files)
    assert copy.startswith("# Assignment") and key.startswith("# Key to assignment")


@pytest.mark.parametrize("name", ["1_another_board", "2_paradox_and_race", "3_a_general_chain"])
def test_a_student_can_delete_no_cell_and_edit_only_the_answers(name):
    for cell in cells(published()[f"{name}.ipynb"]):
        is_answer = cell.metadata.get("nbgrader", {}).get("solution", False)
        assert (cell.metadata.deletable, cell.metadata.editable) == (False, is_answer)
