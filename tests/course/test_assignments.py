import csv
import hashlib
import io
import os
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import naive
import nbformat
import pytest

import snakes_and_ladders as sl
from snakes_and_ladders.course.assignments.papers import class_set, own_version, published
from snakes_and_ladders.course.assignments.versions import Version, versions

COMMITTED = Path(__file__).parents[2] / "notebooks" / "assignments"


@pytest.fixture(scope="module")
def hundred():
    chosen = versions(100, seed=1)
    return chosen, class_set(chosen)


def cells(text):
    return nbformat.reads(text, as_version=4).cells


def graded(text):
    return {c.metadata.nbgrader.grade_id: c for c in cells(text) if "nbgrader" in c.metadata}


def run(text):
    names = {}
    for cell in cells(text):
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names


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
    assert len(wordings) == 1


def test_a_seed_gives_the_same_boards_in_every_release(hundred):
    chosen, files = hundred
    assert chosen[0] == Version(sl.Game(sl.Board(9, jumps={2: 6, 3: 1, 8: 1}), die=4), 5, 1)
    listing = repr([(dict(v.game.board.jumps), v.loki, v.visit) for v in chosen])
    assert hashlib.sha256(listing.encode()).hexdigest()[:16] == "674e3ab9c4f71f90"
    assert versions(3, seed=1) == chosen[:3] != versions(3, seed=2)
    fewer = class_set(chosen[:3])
    assert all(files[name] == text for name, text in fewer.items() if not name.endswith(".csv"))


def test_a_key_for_a_board_of_ones_own_passes_its_checks():
    game = sl.Game(sl.Board(16, jumps={3: 11, 6: 14, 11: 2, 15: 7}, start=1), die=6)
    version = own_version(game, None)
    key = class_set([version])["keys/version_001/assignment.ipynb"]
    names = run(key)  # which asserts every check
    assert Fraction(names["answer_1a"]) == naive.mean(game, 1)
    friend = float(re.search(r"which here is ([\d.]+\d)", key)[1])
    assert friend == pytest.approx(sum(names["lengths"]) / len(names["lengths"]), rel=0.05)


@pytest.mark.parametrize("name", published())
def test_the_committed_assignments_come_from_their_sources(name):
    committed, fresh = (COMMITTED / name).read_text(encoding="utf-8"), published()[name]
    if name.endswith(".ipynb"):
        committed, fresh = ([(c.source, c.metadata) for c in cells(t)] for t in (committed, fresh))
    assert committed == fresh


@pytest.mark.parametrize(("name", "total"), [("1_another_board", 40), ("2_paradox_and_race", 20)])
def test_a_committed_student_copy_has_its_marks_and_no_answers(name, total):
    parts = graded((COMMITTED / f"{name}.ipynb").read_text(encoding="utf-8")).values()
    assert sum(cell.metadata.nbgrader.get("points", 0) for cell in parts) == total
    for cell in parts:
        if cell.metadata.nbgrader.solution:
            assert cell.source.endswith(("...", "type your answer.*")) and not cell.get("outputs")
        elif cell.metadata.nbgrader.grade:
            assert cell.outputs[0].data["text/plain"].startswith("Not answered yet")


def test_the_round_trip_with_nbgrader(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)  # for alembic

    def nbgrader(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *arguments],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr

    def put(place, text):
        (tmp_path / place).mkdir(parents=True)
        (tmp_path / place / "assignment.ipynb").write_text(text, encoding="utf-8")

    def filled_in(blank, key, *slips):
        """The student's own copy, with the key's answers typed into it."""
        notebook, answers = nbformat.reads(blank, as_version=4), graded(key)
        for cell in notebook.cells:
            if cell.metadata.get("nbgrader", {}).get("solution"):
                cell.source = answers[cell.metadata.nbgrader.grade_id].source
                for right, wrong in slips:
                    cell.source = cell.source.replace(right, wrong)
        return nbformat.writes(notebook)

    [version] = versions(1, seed=1)
    files, second = class_set([version]), published()
    blank, key = (files[f"{side}/version_001/assignment.ipynb"] for side in ("students", "keys"))
    (tmp_path / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'markov'")
    put("source/first", key)
    put("submitted/key/first", filled_in(blank, key))
    put("submitted/blank/first", blank)
    put("submitted/overshoot/first", filled_in(blank, key, ("return square", "return LAST")))
    blank, key = second["2_paradox_and_race.ipynb"], second["keys/2_paradox_and_race.ipynb"]
    put("source/second", key)
    put("submitted/key/second", filled_in(blank, key))
    put("submitted/blank/second", blank)
    for assignment in "first", "second":
        nbgrader("generate_assignment", assignment)
        nbgrader("autograde", assignment)

    def marks(student, assignment="first"):
        from nbgrader.api import Gradebook

        with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
            [notebook] = book.find_submission(assignment, student).notebooks
            return {grade.name: grade.auto_score for grade in notebook.grades if grade.auto_score}

    kept = {"q1a": 2, "q1b": 2, "q2b": 4}
    assert marks("key") == kept | {"q2a": 4, "q2c_mean": 4, "q2c_share": 4}
    assert marks("overshoot") == kept
    assert marks("key", "second") == {"q1a": 4, "q1b": 4, "q2a": 4}
    assert marks("blank") == marks("blank", "second") == {}
    released = (tmp_path / "release/first/assignment.ipynb").read_text(encoding="utf-8")
    assert str(naive.mean(version.game, 0)) not in released and "Rubric" not in released
