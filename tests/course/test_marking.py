"""Classes marked with nbgrader, by the commands in the manual."""

import copy
import csv
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from nbgrader.api import Gradebook
from support import manual

import snakes_and_ladders as sl
from snakes_and_ladders.cli import main
from snakes_and_ladders.course.assignments.marking import restore_cells
from snakes_and_ladders.course.assignments.papers import practice_set, published

RELEASED = Path(__file__).parent / "assigned_by_92dff3d.zip"  # assign FOLDER --versions 1 --seed 1
LATER = Path(__file__).parent / "assigned_by_3500909.zip"  # with 3 versions, and its published/
SIDES = "students", "keys"
WRITTEN = "q1_working q1c q2d q2e"
slow = pytest.mark.slow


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
    return answered(*(read(folder / side / version / "assignment.ipynb") for side in SIDES))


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


def table(path):
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len({row["student_id"] for row in rows}) == len(rows)
    return {row["student_id"]: row for row in rows}


def exported(folder, name="grades.csv"):
    rows = table(folder / name).items()
    return {
        who: (float(row["score"]) if row["score"] else None, row["unmarked"]) for who, row in rows
    }


def give_marks(home, student, marks, comment=None):
    """Do to the gradebook what the formgrader does."""
    place = "assignment", "version_001", student
    with Gradebook(f"sqlite:///{home / 'gradebook.db'}") as book:
        for part, mark in marks.items():
            grade = book.find_grade(part, *place)
            grade.manual_score, grade.needs_manual_grade = mark, False
            book.find_comment(part, *place).manual_comment = comment
        book.db.commit()


def feedback(home, student):
    return (home / "feedback" / student / "version_001/assignment.html").read_text("utf-8")


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    terminal = manual.Terminal(tmp_path_factory.mktemp("course"))
    # A known board, since on some an overshoot cannot happen, and that fault would cost less.
    terminal.type([f"{manual.MAKE[0]} --seed 1", *manual.COLLECT])  # Ada's copy is blank
    home = terminal.folder
    assert "c.Execute.timeout = 30 " in (home / "nbgrader_config.py").read_text()
    with (home / "nbgrader_config.py").open("a") as config:  # only the loop has a short limit
        config.write(
            'c.Execute.timeout_func = lambda cell: 2 if "while True" in cell.source else 30'
        )
    practice = [practice_set()[f"{side}/practice_1/assignment.ipynb"] for side in SIDES]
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
        "practised": answered(*(nbformat.reads(text, 4) for text in practice)),
        "copied": read(home / "students/version_001/assignment.ipynb"),
        "Ada [late]": right(home),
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
    put(home / "submitted/copied/version_001/assignment-Copy1.ipynb", right(home))
    shutil.copy(
        home / "students/version_001/assignment.ipynb",
        home / "submitted/right/version_001/blank.ipynb",
    )
    put(home / "submitted/loose/assignment.ipynb", right(home))

    log = terminal.type(manual.AUTOGRADE, may_fail=True)
    give_marks(home, "right", {"q1_working": 4, "q1c": 2, "q2d": 4, "q2e": 10})
    return SimpleNamespace(terminal=terminal, home=home, log=log + terminal.type(manual.EXPORT))


@slow
def test_everybody_gets_the_marks_that_they_earned_or_is_named(marked):
    sound = ["deleted", "duplicated", "printing", "looping", "retyped", "second"]
    failed = ["crashing", "misfiled", "damaged", "renamed", "practised", "copied", "Ada [late]"]
    assert exported(marked.home) == {
        "right": (40, ""),
        "ada": (0, WRITTEN),
        "overshooting": (8, WRITTEN),  # 1(a), 1(b) and 2(b)
        **dict.fromkeys(sound, (20, WRITTEN)),
        **dict.fromkeys([*failed, "loose"], (None, "everything")),
    }
    assert set(re.findall(r"error processing .* for student '(.+)'", marked.log)) == set(failed)
    notes = {who: row["note"] for who, row in table(marked.home / "grades.csv").items()}
    assert "version 2" in notes["misfiled"] and "another board" in notes["practised"]
    assert "assignment-Copy1.ipynb" in notes["copied"] and "brackets" in notes["Ada [late]"]
    assert all(notes[who] and notes[who] in marked.log for who in failed) and not notes["right"]
    assert "Still to mark for loose: everything" in marked.log


@slow
def test_sound_work_logs_no_warning(marked):
    blocks = marked.log.split("Creating/updating student with ID ")
    [block] = [block for block in blocks if block.startswith("'right'")]
    warnings = [line for line in block.splitlines() if "AutogradeApp | WARNING" in line]
    assert "Autograding" in block and all("blank.ipynb" in line for line in warnings)
    assert "SAWarning" not in marked.log


@slow
def test_the_marker_and_the_feedback_have_the_diagnosis_but_not_the_key(marked):
    check = tagged(read(marked.home / "autograded/overshooting/version_001/assignment.ipynb"))[
        "q2a"
    ]
    [error] = check.outputs
    assert error.traceback[0].startswith("Not yet.") and "Your function" in error.evalue
    page = feedback(marked.home, "overshooting")
    assert "Not yet." in page and "Rubric" not in page


@slow
def test_validate_fails_a_blank_copy_and_passes_a_right_one(marked):
    assert "FAILED ON 6 CELL" in marked.terminal.type(manual.VALIDATE)
    printed = marked.terminal.type([manual.VALIDATE[0].replace("ada", "right")])
    assert "Success!" in printed and "ValidateApp | WARNING" not in printed


@slow
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_ignores_the_keys_and_marks_whatever_the_folder_is_called(marked):
    subprocess.run(["git", "init", "-q"], cwd=marked.home.parent, check=True)
    listing = marked.terminal.type(["git ls-files --others --exclude-standard"])
    assert listing.split() == [".gitignore", "nbgrader_config.py"]


@slow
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


@slow
def test_a_class_is_marked_twice_and_nothing_is_stale_or_lost(tmp_path):
    terminal = manual.Terminal(tmp_path)
    terminal.type(manual.MAKE + manual.COLLECT)
    home, grades = terminal.folder, terminal.folder / "grades.csv"
    hand_in(home, {"=1+1": right(home), "swapped": right(home)})
    terminal.type(manual.AUTOGRADE)
    give_marks(home, "ada", {"q1c": 1}, "Which is larger?")
    give_marks(home, "=1+1", {"q1c": 1})
    terminal.type(manual.EXPORT)
    rest = "q1_working q2d q2e"
    assert exported(home) == {"ada": (1, rest), "'=1+1": (21, rest), "swapped": (20, WRITTEN)}
    assert "Score: 1.0 / 40.0" in feedback(home, "ada")

    hand_in(home, {"ada": right(home), "swapped": right(home, "version_002")})
    give_marks(home, "=1+1", {"q1c": 2})
    terminal.type(manual.EXPORT[:1])  # too soon, and over a table that nobody has edited
    waiting = None, "everything"
    assert exported(home) == {"ada": waiting, "'=1+1": (22, rest), "swapped": waiting}

    grades.write_bytes(typed := grades.read_bytes() + b"Grace,on paper,31,40,,\r\n")
    log = terminal.type(manual.AUTOGRADE, may_fail=True) + terminal.type(manual.EXPORT)
    assert re.findall(r"Autograding .*autograded.(.*).version", log) == ["ada"]
    assert grades.read_bytes() == typed and "grades-2.csv" in log
    marks = exported(home, "grades-2.csv")
    assert marks == {"ada": (21, rest), "'=1+1": (22, rest), "swapped": waiting}
    assert "q1c" in table(home / "grades-2.csv")["ada"]["note"]
    assert "Score: 21.0 / 40.0" in feedback(home, "ada") and "is larger?" in feedback(home, "ada")
    assert "Score: 22.0 / 40.0" in feedback(home, "=1+1")
    assert not (home / "feedback/swapped/version_001").exists()


@slow
@pytest.mark.skipif(os.name == "nt", reason="needs ulimit")
def test_an_export_that_cannot_be_written_keeps_the_table_and_can_be_run_again(marked):
    before = (marked.home / "grades.csv").read_bytes()
    assert len(before) > 1024
    printed = marked.terminal.type([f"ulimit -f 1; {manual.EXPORT[0]}"], may_fail=True)
    assert "Cannot write" in printed and "grades.csv" in printed and "Traceback" not in printed
    assert (marked.home / "grades.csv").read_bytes() == before
    marked.terminal.type(manual.EXPORT[:1])
    assert [path.read_bytes() for path in marked.home.glob("grades*")] == [before]


@slow
def test_copies_from_the_second_release_earn_the_same_marks_against_todays_keys(tmp_path):
    zipfile.ZipFile(LATER).extractall(old := tmp_path / "old")
    main(["assign", str(new := tmp_path / "new"), "--versions", "3", "--seed", "1"])
    main(["assign", str(new), "--practice"])
    for name, file in ("practice_1", "1_another_board"), ("practice_2", "2_paradox_and_race"):
        put(old / "students" / name / "assignment.ipynb", read(old / f"published/{file}.ipynb"))
        put(old / "keys" / name / "assignment.ipynb", read(old / f"published/keys/{file}.ipynb"))
    # Version 3 has another program in 2(d) today.
    work = {name: (right(old, name), name) for name in ("version_003", "practice_1", "practice_2")}
    work["miscounting"] = editing(right(old), "q2c_code", "START)) - 1", "START))"), "version_001"
    for home in old, new:  # the old folder still has its own settings
        for student, (notebook, version) in work.items():
            hand_in(home, {student: notebook}, version)
        commands = manual.AUTOGRADE + manual.EXPORT[:1]
        manual.Terminal(home).type(c.replace("version_*", "*_*[0-9]") for c in commands)
        scores = {student: score for student, (score, _) in exported(home).items()}
        assert scores == {"version_003": 20, "practice_1": 20, "practice_2": 12, "miscounting": 16}

    main(["assign", str(old), "--versions", "3"])  # the upgrade step
    hand_in(old, {"miscounting": right(old)})
    log = manual.Terminal(old).type(manual.AUTOGRADE + manual.EXPORT[:1])
    assert log.count("Autograding") == 1 and exported(old, "grades-2.csv")["miscounting"][0] == 20


@slow
def test_a_verdict_that_ends_an_instructors_own_cell_decides_its_marks(tmp_path):
    main(["assign", str(tmp_path)])
    cells = {
        "check(99)": 0,
        "check(...)": 0,
        "check('69/8')": 1,
        "check('69/8'), check(99)": 0,
        "assert check(99)": 0,
        "assert check('69/8')": 1,
        "assert not check(99)": 1,
        "display(check(99))\nprint(check(99))": 1,
    }
    setup = "import snakes_and_ladders as sl\ngame = sl.Game(sl.boards.HOMEWORK, die=4)\n"
    key = read(tmp_path / "keys/version_001/assignment.ipynb")
    tag = tagged(key)["q1a"].metadata.nbgrader
    key.cells = [new_code_cell(f"{setup}check = lambda n: sl.check.expected_turns(n, game)")]
    for number, code in enumerate(cells):
        own = {**tag, "grade_id": f"q{number}", "points": 1}
        key.cells.append(new_code_cell(code, metadata={"nbgrader": own}))
    put(tmp_path / "keys/own/assignment.ipynb", key)
    hand_in(tmp_path, {"ada": key}, "own")
    # With nothing on the path, as when the environment has not been activated.
    nbgrader = (
        f"PATH= {Path(sys.executable).parent / 'nbgrader'}" if os.name != "nt" else "nbgrader"
    )
    manual.Terminal(tmp_path).type(
        [f"{nbgrader} generate_assignment own", f"{nbgrader} autograde own"]
    )
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        marks = [book.find_grade(f"q{n}", "assignment", "own", "ada").score for n in range(8)]
    assert dict(zip(cells, marks, strict=True)) == cells


@slow
def test_assignment_2_is_marked_and_keeps_the_mended_program(tmp_path):
    terminal = manual.Terminal(tmp_path)
    terminal.type(manual.PRACTICE + manual.COLLECT[:1])
    home = terminal.folder
    blank = nbformat.reads(published()["2_paradox_and_race.ipynb"], 4)
    mended = editing(right(home, "practice_2"), "friend", "if b != 25", "if a == 25")
    hand_in(home, {"blank": blank, "mender": mended}, "practice_2")
    terminal.type(c.replace("version_*", "practice_*") for c in manual.AUTOGRADE + manual.EXPORT)
    marks = exported(home)
    assert (marks["blank"], marks["mender"]) == ((0, "q1c q2b"), (12, "q1c q2b"))
    friend = tagged(read(home / "autograded/mender/practice_2/assignment.ipynb"))["friend"]
    assert "if a == 25" in friend.source


@pytest.fixture
def restored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(
        Path("keys/a/b.ipynb"),
        nbformat.reads(practice_set()["keys/practice_1/assignment.ipynb"], 4),
    )
    place = {"nbgrader": {"assignment": "a", "notebook": "b", "student": "ada"}}
    return lambda notebook: restore_cells(copy.deepcopy(notebook), place)[0]


@pytest.fixture
def blank():
    return nbformat.reads(published()["1_another_board.ipynb"], 4)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("setup", "4: 8", "4: 6"), ("setup", "0, 9, 4", "0, 9, 6"), ("q1b", "start=6", "start=3")],
)
def test_another_question_under_the_same_title_is_refused(restored, blank, name, old, new):
    with pytest.raises(sl.Refusal, match=f"ada .*{new}.*{old}"):
        restored(editing(blank, name, old, new))


def test_tidied_spaces_do_not_make_another_board(restored, blank):
    assert "{4: 8" in tagged(restored(editing(blank, "setup", "4: 8", "4:8")))["setup"].source


def test_a_new_copy_is_not_marked_against_a_key_that_asks_for_other_things(restored, blank):
    key = zipfile.ZipFile(LATER).read("published/keys/1_another_board.ipynb")
    Path("keys/a/b.ipynb").write_bytes(key)
    with pytest.raises(sl.Refusal, match="keys/a"):
        restored(blank)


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
