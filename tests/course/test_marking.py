"""Classes marked with nbgrader, by the commands in the manual."""

import copy
import csv
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from types import SimpleNamespace

import manual
import nbformat
import pytest
from nbformat.v4 import new_code_cell
from nbgrader.api import Gradebook

from snakes_and_ladders.course.assignments.marking import restore_cells
from snakes_and_ladders.course.assignments.papers import published

RELEASED = Path(__file__).parent / "assigned_by_92dff3d.zip"  # assign FOLDER --versions 1 --seed 1
WRITTEN = "q1_working q1c q2d q2e"


def read(path):
    return nbformat.read(path, as_version=4)


def tagged(notebook):
    return {c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata}


def answered(blank, key):
    """A student's own copy, with the key's code typed into it."""
    for name, cell in tagged(blank).items():
        if cell.metadata.nbgrader.solution and cell.cell_type == "code":
            cell.source = re.sub(r" *### .*\n?", "", tagged(key)[name].source)
    return blank


def right(folder, version="version_001"):
    sides = "students", "keys"
    return answered(*(read(folder / side / version / "assignment.ipynb") for side in sides))


def deleting(notebook, *names):
    for name in names:
        notebook.cells.remove(tagged(notebook)[name])
    return notebook


def adding(notebook, after, cell):
    notebook.cells.insert(notebook.cells.index(tagged(notebook)[after]) + 1, cell)
    return notebook


def duplicating(notebook, *names):
    for name in names:
        twin = copy.deepcopy(tagged(notebook)[name])
        twin.id = f"twin-{name}"
        adding(notebook, name, twin)
    return notebook


def editing(notebook, name, old, new):
    cell = tagged(notebook)[name]
    assert old in cell.source
    cell.source = cell.source.replace(old, new)
    return notebook


def put(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def hand_in(folder, work, version="version_001"):
    for student, notebook in work.items():
        put(folder / "submitted" / student / version / "assignment.ipynb", notebook)


def exported(folder):
    with (folder / "grades.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len({row["student_id"] for row in rows}) == len(rows)
    return {row["student_id"]: (float(row["score"] or 0), row["unmarked"]) for row in rows}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    terminal = manual.Terminal(tmp_path_factory.mktemp("course"))
    terminal.type(manual.MAKE + manual.COLLECT)  # Ada's copy is blank
    home = terminal.folder
    landed = "    landed ="
    work = {
        "right": right(home),
        "deleted": deleting(right(home), "setup", "q2a", "q2d"),
        "duplicated": duplicating(right(home), "q1a", "q1c", "q2a_code"),
        "printing": editing(right(home), "q2a_code", landed, f"    print(square)\n{landed}"),
        "looping": adding(right(home), "q1_answers", new_code_cell("while True:\n    pass")),
        "overshooting": editing(right(home), "q2a_code", "return square", "return LAST"),
        "crashing": adding(right(home), "q2a", new_code_cell("import os\nos._exit(1)")),
        "misfiled": right(home, "version_002"),
        "damaged": right(home),
        "retyped": right(home),
    }
    # In command mode, y makes a cell code and m makes it Markdown.
    tagged(work["retyped"])["q1c"].update(cell_type="code", outputs=[], execution_count=None)
    cell = tagged(work["retyped"])["q2a_code"]
    cell.cell_type = "markdown"
    del cell["outputs"], cell["execution_count"]
    hand_in(home, work)
    hand_in(home, {"second": right(home, "version_002")}, "version_002")
    (home / "submitted/damaged/version_001/assignment.ipynb").write_text('{"cells": [')
    put(home / "submitted/renamed/version_001/assignment (1).ipynb", right(home))
    put(home / "submitted/loose/assignment.ipynb", right(home))

    log = terminal.type(manual.AUTOGRADE, may_fail=True)
    with Gradebook(f"sqlite:///{home / 'gradebook.db'}") as book:  # in place of the formgrader
        for part in WRITTEN.split():
            grade = book.find_grade(part, "assignment", "version_001", "right")
            grade.manual_score = grade.max_score
        book.db.commit()
    return SimpleNamespace(terminal=terminal, home=home, log=log + terminal.type(manual.EXPORT))


def test_everybody_gets_the_marks_that_they_earned_or_is_named(marked):
    sound = ["deleted", "duplicated", "printing", "looping", "retyped", "second"]
    failed = ["crashing", "misfiled", "damaged", "renamed"]
    assert exported(marked.home) == {
        "right": (40, ""),
        "ada": (0, WRITTEN),
        "overshooting": (8, WRITTEN),  # 1(a), 1(b) and 2(b)
        **dict.fromkeys(sound, (20, WRITTEN)),
        **dict.fromkeys([*failed, "loose"], (0, "everything")),
    }
    assert set(re.findall(r"error processing .* for student '(\w+)'", marked.log)) == set(failed)
    assert "misfiled handed in version 2" in marked.log
    assert "Still to mark for loose: everything" in marked.log


def test_sound_work_logs_no_warning(marked):
    blocks = marked.log.split("Creating/updating student with ID ")
    [block] = [block for block in blocks if block.startswith("'right'")]
    assert "Autograding" in block and "AutogradeApp | WARNING" not in block


def test_the_marker_and_the_feedback_have_the_diagnosis_but_not_the_key(marked):
    check = tagged(read(marked.home / "autograded/overshooting/version_001/assignment.ipynb"))[
        "q2a"
    ]
    [error] = check.outputs
    assert error.traceback[0].startswith("Not yet.") and "Your function" in error.evalue
    page = (marked.home / "feedback/overshooting/version_001/assignment.html").read_text("utf-8")
    assert "Not yet." in page and "Rubric" not in page


def test_validate_fails_a_blank_copy_and_passes_a_right_one(marked):
    assert "FAILED ON 6 CELL" in marked.terminal.type(manual.VALIDATE)
    printed = marked.terminal.type([manual.VALIDATE[0].replace("ada", "right")])
    assert "Success!" in printed and "ValidateApp | WARNING" not in printed


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_ignores_the_keys_and_marks_whatever_the_folder_is_called(marked):
    subprocess.run(["git", "init", "-q"], cwd=marked.home.parent, check=True)
    listing = marked.terminal.type(["git ls-files --others --exclude-standard"])
    assert listing.split() == [".gitignore", "nbgrader_config.py"]


def test_copies_from_the_first_release_are_marked_against_their_own_keys(tmp_path):
    zipfile.ZipFile(RELEASED).extractall(tmp_path / "homework")
    terminal = manual.Terminal(tmp_path)
    terminal.type(manual.MAKE + manual.COLLECT)
    home = terminal.folder
    assert not read(home / "keys/version_001/assignment.ipynb").cells[0].source.startswith("# Key")
    muddled = duplicating(deleting(right(home), "q2a"), "q1a")
    hand_in(home, {"right": right(home), "muddled": muddled})
    terminal.type(manual.AUTOGRADE + manual.EXPORT)
    assert exported(home) == {"ada": (0, WRITTEN), "right": (20, WRITTEN), "muddled": (20, WRITTEN)}


def test_assignment_2_is_marked_and_keeps_the_mended_program(tmp_path):
    terminal = manual.Terminal(tmp_path)
    terminal.type(manual.MAKE + manual.COLLECT)
    home, name = terminal.folder, "2_paradox_and_race.ipynb"
    blank, key = (nbformat.reads(published()[side + name], 4) for side in ("", "keys/"))
    put(home / "keys/paradox/assignment.ipynb", key)
    mended = editing(answered(copy.deepcopy(blank), key), "friend", "if b != 25", "if a == 25")
    hand_in(home, {"blank": blank, "mender": mended}, "paradox")
    terminal.type(c.replace('"version_*"', "paradox") for c in manual.AUTOGRADE + manual.EXPORT)
    marks = exported(home)
    assert (marks["blank"], marks["mender"]) == ((0, "q1c q2b"), (12, "q1c q2b"))
    friend = tagged(read(home / "autograded/mender/paradox/assignment.ipynb"))["friend"]
    assert "if a == 25" in friend.source


@pytest.fixture
def restored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(Path("keys/a/b.ipynb"), nbformat.reads(published()["keys/1_another_board.ipynb"], 4))
    place = {"nbgrader": {"assignment": "a", "notebook": "b", "student": "ada"}}
    return lambda notebook: restore_cells(copy.deepcopy(notebook), place)[0]


@pytest.fixture
def blank():
    return nbformat.reads(published()["1_another_board.ipynb"], 4)


def test_any_two_cells_come_back_once_and_in_order_with_no_answer(restored, blank):
    names = list(tagged(blank))
    for pair in zip(names, names[1:] + names[:1], strict=True):
        for change in deleting, duplicating:
            notebook = restored(change(copy.deepcopy(blank), *pair))
            nbformat.validate(notebook)
            cells = [cell for cell in notebook.cells if "nbgrader" in cell.metadata]
            assert [cell.metadata.nbgrader.grade_id for cell in cells] == names
            assert not re.search("SOLUTION|Rubric", nbformat.writes(notebook))


def test_a_restored_check_follows_the_cell_that_replaced_an_answer(restored, blank):
    own = new_code_cell("def move(square, roll): ...")
    notebook = restored(deleting(adding(blank, "q2a_code", own), "q2a_code", "q2a"))
    assert notebook.cells.index(own) + 1 == notebook.cells.index(tagged(notebook)["q2a"])


def test_a_copy_saved_with_no_ids_or_tags_gets_its_checks_back(restored, blank):
    names, blank.nbformat_minor = set(tagged(blank)), 0
    for cell in blank.cells:
        del cell["id"]
        cell.metadata.clear()
    notebook = restored(blank)
    nbformat.validate(notebook)
    assert set(tagged(notebook)) == names
