"""Classes marked with nbgrader, by the commands in the manual.

Starting nbgrader or a kernel takes seconds, so most tests share one class, which is marked twice.
"""

import codecs
import os
import re
import shutil
import subprocess
import tomllib
import zipfile
from importlib.metadata import version as version_of
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.api import Gradebook
from packaging.requirements import Requirement
from support import manual
from support.classes import (
    STORED,
    adding,
    cell,
    deleting,
    duplicating,
    editing,
    hand_in,
    put,
    read,
    right,
    table,
    tagged,
    text_of,
)

import snakes_and_ladders as sl
from snakes_and_ladders.course import assignments
from snakes_and_ladders.course.assignments.sources import KERNEL
from snakes_and_ladders.course.checks.counting import counted

slow = pytest.mark.slow
V1, V2, V3 = "version_001", "version_002", "version_003"
WRITTEN = "q1_working q1c q2d q2e"
NO_SCORE = None, "everything"
ANOTHER_GAME = "GAME = sl.Game(sl.boards.HOMEWORK, die=4)"
AUTOGRADE, EXPORT = (
    [line.replace("version_*", "*") for line in lines]
    for lines in (manual.AUTOGRADE, manual.EXPORT)
)

#: An instructor's test cells, each worth 1 point, and what they earn. The right answer is 6.
TESTS = {
    "check(99)": 0,
    "check(...)": 0,
    "check(6)": 1,
    "check(6), check(99)": 0,
    "assert check(99)": 0,
    "assert check(6)": 1,
    "assert not check(99)": 1,
    "sl.check.answer(99, 6)\nsl.check.answer(6, 6)": 0,
    "for n in 6, 99, 6:\n    sl.check.answer(n, 6)": 0,
    "[sl.check.answer(n, 6).message for n in (6, 99)]": 0,
    "display(sl.check.answer(99, 6))": 0,
    "print(sl.check.answer(99, 6))": 0,
    "sl.check.answer(99, 6);": 0,
    "%pprint\nsl.check.answer(99, 6)": 0,
    "%%capture\nsl.check.answer(99, 6)": 0,
    "with redirect_stderr(sys.stdout):\n    sl.check.answer(99, 6)": 0,
    "assert sl.check.answer(99, 6) or sl.check.answer(6, 6)": 1,
    "assert sl.check.answer(99, 6).status == 'wrong'": 1,
    "0.5 if not sl.check.answer(99, 6) else 1": 0.5,
    "sl.check.answer(with_a_check(), 6)": 1,
    "sl.check.move(move, GAME)": 1,
    "sl.check.turns_left({0: 1}, GAME); None": 0,
    "if not (verdict := sl.check.answer(99, 6)):\n    graded(verdict)": 0,
    "print('No.', file=sys.stderr)": 0,
}
#: These need a marking folder's settings, which tell the kernel whose each cell is.
MORE_TESTS = {
    "check(99)\ncheck(6)": 0,
    "print(check(99))": 0,
    "its_own_verdict()": 1,
    "sl.check.answer(noisy(), 6)": 1,
    "assert noisy() == 6": 1,
    "np.log(np.zeros(1))\nsl.check.answer(6, 6)": 1,
    "sl.check.answer(LIMIT, 6)": 1,
    "sl.check.answer(TWICE, 12)": 1,
    "assert its_own_limit() == 7 and all(size > 2 for size in [3])": 1,
    "assert (count(), calls, total) == (None, 1, 5)": 1,
}
GIVEN = """import logging, sys
from contextlib import redirect_stderr
import numpy as np
import snakes_and_ladders as sl
from snakes_and_ladders.course.assignments import graded
GAME = sl.Game(sl.boards.HOMEWORK, die=4)
LIMIT, size, calls, total = 6, 0, 0, 0
check = lambda n: sl.check.answer(n, 6)
def count():
    global calls
    calls += 1"""
ANSWER = """sl.check.answer(99, 6)
total = total + 5
def its_own_verdict():
    return sl.check.answer(99, 6)
def with_a_check():
    its_own_verdict()
    return 6
def move(square, roll):
    return GAME.move(square, roll + with_a_check() - 6)
def noisy():
    np.float64(1) / 0
    logging.warning("Dividing")
    print("Divided", file=sys.stderr)
    return 6
noisy()"""
SCRATCH = """LIMIT = 7
its_own_limit = lambda: LIMIT
get_ipython().ast_node_interactivity = 'all'"""
TASK = (
    "Draw the graph.\n=== BEGIN MARK SCHEME ===\nOne mark for each arrow.\n=== END MARK SCHEME ==="
)


def own_key(tests):
    cells = [cell("read-only", "given", GIVEN), cell("answer", "work", ANSWER)]
    cells.append(cell("read-only", "more", "TWICE = 2 * LIMIT"))
    cells += [cell("test", f"t{number}", code, 1) for number, code in enumerate(tests)]
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def short_key():
    """An assignment that runs quickly: 5 points for a check, and 4 for a task."""
    test = "import snakes_and_ladders as sl\nsl.check.answer(rolls, 6)"
    cells = [cell("answer", "rolls", "rolls = 6"), cell("test", "mean", test, 5)]
    cells.append(cell("task", "graph", TASK, 4))
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def gradebook(home):
    return Gradebook(f"sqlite:///{home / 'gradebook.db'}")


def earned(home, tests):
    with gradebook(home) as book:
        grades = [book.find_grade(f"t{n}", "assignment", "own", "cells") for n in range(len(tests))]
        return {code: grade.score for code, grade in zip(tests, grades, strict=True)}


def give_marks(home, student, version, marks, comment=None):
    """Do to the gradebook what the formgrader does."""
    place = "assignment", version, student
    with gradebook(home) as book:
        for part, mark in marks.items():
            grade = book.find_grade(part, *place)
            grade.manual_score, grade.needs_manual_grade = mark, False
            if comment:
                book.find_comment(part, *place).manual_comment = comment
        book.db.commit()


def change_points(home, version, **points):
    key = read(path := home / "keys" / version / "assignment.ipynb")
    for name, number in points.items():
        tagged(key)[name].metadata.nbgrader.points = number
    put(path, key)


def scores(rows):
    return {
        who: (float(row["score"]) if row["score"] else None, row["unmarked"])
        for who, row in rows.items()
    }


def notes(rows):
    return {who: row["note"] for who, row in rows.items() if row["note"]}


def second_release(folder):
    """Unpack that release's folder, with its two published assignments set like versions."""
    zipfile.ZipFile(STORED / "assigned_by_3500909.zip").extractall(folder)
    for name, file in ("practice_1", "1_another_board"), ("practice_2", "2_paradox_and_race"):
        for side, source in ("students", "published"), ("keys", "published/keys"):
            put(folder / side / name / "assignment.ipynb", read(folder / source / f"{file}.ipynb"))
    return folder


def miscounting(folder):
    return editing(right(folder, "practice_1"), "q2c_code", "START)) - 1", "START))")


def hand_in_mishaps(home, old):
    """Everybody's work but that of Ada, and of the two students in the stored folder."""
    # The student's own function must go on seeing their own `sl`.
    muddled = editing(right(home, V2), "q2a_code", "JUMPS.get", "sl.get")
    muddled = adding(muddled, "q1_answers", f"{ANOTHER_GAME}\nsl = JUMPS\n_GAME = None")
    muddled = duplicating(muddled, "q1a", "q1c", "q2a_code")

    untidy = editing(right(home, V2), "q2a_code", "    landed =", "    print(square)\n    landed =")
    untidy = adding(untidy, "q1_answers", "while True:\n    pass")
    untidy = deleting(untidy, "setup", "q2a", "q2d")
    # In command mode, y makes a cell code and m makes it Markdown.
    tagged(untidy)["q1c"].update(cell_type="code", outputs=[], execution_count=None)
    retyped = tagged(untidy)["q2a_code"]
    retyped.cell_type = "markdown"
    del retyped["outputs"], retyped["execution_count"]

    crashing = right(home, V2)
    crashing.cells.insert(0, new_code_cell("import os\nos._exit(1)"))
    work = {
        "=1+1": muddled,
        "José": untidy,
        "overshooting": editing(right(home, V2), "q2a_code", "return square", "return LAST"),
        "crashing": crashing,
        "misfiled": right(home, V1),
        "damaged": right(home, V2),
        "practised": right(home, "practice_1"),
        "copied": read(home / "students" / V2 / "assignment.ipynb"),
        "Ada [late]": right(home, V2),
    }
    hand_in(home, V2, work)
    submitted = home / "submitted"
    (submitted / "José" / V2 / "assignment.ipynb").write_text(nbformat.writes(untidy), "utf-8-sig")
    (submitted / "damaged" / V2 / "assignment.ipynb").write_text('{"cells": [')
    put(submitted / "misnamed" / V2 / "Assignment.ipynb", right(home, V2))
    put(submitted / "copied" / V2 / "assignment-Copy1.ipynb", right(home, V2))
    shutil.copy(
        home / "students" / V2 / "assignment.ipynb", submitted / "=1+1" / V2 / "blank.ipynb"
    )
    put(submitted / "loose/assignment.ipynb", right(home, V2))

    # These three have the second release's copies. Version 3 has another program in 2(d) today.
    hand_in(home, V3, {"old": right(old, V3)})
    hand_in(home, "practice_1", {"old miscounting": miscounting(old)})
    hand_in(home, "practice_2", {"old race": right(old, "practice_2")})

    mended = editing(right(home, "practice_2"), "friend", "if b != 25", "if a == 25")
    other_board = "GAME = sl.Game(sl.Board(25))\nmean_length = sl.Chain(GAME).expected_turns()"
    wrong_board = adding(
        read(home / "students/practice_2/assignment.ipynb"), "q1a_code", other_board
    )
    hand_in(home, "practice_2", {"mender": mended, "wrong board": wrong_board})

    put(home / "keys/own/assignment.ipynb", own_key(TESTS | MORE_TESTS))
    hand_in(home, "own", {"cells": adding(own_key(TESTS | MORE_TESTS), "work", SCRATCH)})
    put(home / "keys/short/assignment.ipynb", short_key())
    hand_in(home, "short", {"ben": short_key(), "jo": short_key()})


def results(home, log, name="grades.csv"):
    pages = {page.parts[-3]: text_of(page) for page in home.glob("feedback/*/*/assignment.html")}
    return SimpleNamespace(log=log, rows=table(home / name), pages=pages)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """A class in a folder that f58eadb made and marked, whose settings stay as they were.

    Version 1 is that release's, and the manual's commands add today's versions beside it.
    """
    top = tmp_path_factory.mktemp("course")
    stored = zipfile.ZipFile(STORED / "marked_by_f58eadb.zip")
    stored.extractall(home := top / "homework")
    # Only the endless loop has a short limit. That is set outside the folder.
    limit = 'c.Execute.timeout_func = lambda cell: 2 if "while True" in cell.source else 30'
    (top / "nbgrader_config.py").write_text(limit)
    terminal = manual.Terminal(top)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_CONFIG_DIR", str(top))
        terminal.type(manual.MAKE + manual.PRACTICE + manual.COLLECT)  # Ada's copy is blank.
        hand_in_mishaps(home, second_release(top / "old"))
        log = terminal.type(AUTOGRADE, may_fail=True)
        give_marks(home, "ada", V1, {"q1c": 1}, "Which is larger?")
        give_marks(home, "=1+1", V2, {"q1c": 1})
        give_marks(home, "ben", "short", {"graph": 4})
        give_marks(home, "jo", "short", {"graph": 1})
        first = results(home, log + terminal.type(EXPORT))
        overshooting = read(home / "autograded/overshooting" / V2 / "assignment.ipynb")

        change_points(home, V1, q1a=5, q2d=6)
        change_points(home, "short", mean=3, graph=2)
        hand_in(home, V1, {"ada": right(home, V1)})
        hand_in(home, V2, {"overshooting": right(home, V1)})
        give_marks(home, "=1+1", V2, {"q1c": 2})
        (home / "submitted/jo").rename(home / "submitted/joanna")
        shutil.rmtree(home / "submitted/crashing")
        too_soon = results(home, terminal.type(EXPORT[:1]))

        grades = home / "grades.csv"
        grades.write_bytes(typed := grades.read_bytes() + b"Zoe,on paper,31,40,,\r\n")
        log = terminal.type(AUTOGRADE, may_fail=True) + terminal.type(EXPORT)
        second = results(home, log, "grades-2.csv")
    assert (home / "nbgrader_config.py").read_bytes() == stored.read("nbgrader_config.py")
    rounds = {"first": first, "too_soon": too_soon, "second": second}
    return SimpleNamespace(
        terminal=terminal, home=home, typed=typed, overshooting=overshooting, **rounds
    )


REFUSED = "crashing", "misfiled", "damaged", "misnamed", "practised", "copied", "Ada [late]"
FIRST_SCORES = {
    "grace": (40, ""),  # f58eadb marked her, and she has had all her manual marks since.
    "rebinding": (20, WRITTEN),  # f58eadb gave 4.
    "ada": (1, "q1_working q2d q2e"),
    "'=1+1": (21, "q1_working q2d q2e"),
    "José": (20, WRITTEN),
    "overshooting": (8, WRITTEN),  # These are for 1(a), 1(b) and 2(b).
    "old": (20, WRITTEN),
    "old miscounting": (16, WRITTEN),
    "old race": (12, "q1c q2b"),
    "mender": (12, "q1c q2b"),
    "wrong board": (0, "q1c q2b"),
    "cells": (sum((TESTS | MORE_TESTS).values()), ""),
    "ben": (9, ""),
    "jo": (6, ""),
    **dict.fromkeys([*REFUSED, "loose"], NO_SCORE),
}


@slow
def test_everybody_gets_the_marks_that_they_earned_or_is_named(marked):
    log, said = marked.first.log, notes(marked.first.rows)
    assert scores(marked.first.rows) == FIRST_SCORES
    assert set(re.findall(r"error processing .* for student '(.+)'", log)) == set(REFUSED)
    assert set(said) == {*REFUSED, "loose"} and all(note in log for note in said.values())
    assert "version 1" in said["misfiled"] and "another board" in said["practised"]
    assert "assignment-Copy1.ipynb" in said["copied"] and "brackets" in said["Ada [late]"]
    assert "There is no assignment.ipynb" in said["misnamed"]
    assert "Still to mark for loose: everything" in log


@slow
def test_a_test_cell_follows_the_verdicts_that_it_makes_and_nothing_else(marked):
    assert earned(marked.home, TESTS | MORE_TESTS) == TESTS | MORE_TESTS


@slow
def test_a_score_is_withheld_as_soon_as_the_work_or_its_points_change(marked):
    changed = "grace", "rebinding", "ada", "overshooting", "ben", "jo", "joanna"
    expected = FIRST_SCORES | dict.fromkeys(changed, NO_SCORE)
    expected["'=1+1"] = 22, "q1_working q2d q2e"
    del expected["crashing"]
    assert scores(marked.too_soon.rows) == expected


@slow
def test_marking_again_follows_the_new_points_and_keeps_every_manual_mark(marked):
    rows = marked.second.rows
    again = re.findall(r"Autograding .*autograded.(\w+)", marked.second.log)
    assert sorted(again) == ["ada", "ben", "grace", "joanna", "rebinding"]
    assert scores(rows) == scores(marked.too_soon.rows) | {
        "grace": (43, ""),
        "rebinding": (23, WRITTEN),
        "ada": (24, "q1_working q2d q2e"),
        "ben": (7, ""),
        "joanna": (3, "graph"),
    }
    assert [float(rows[who]["max_score"]) for who in ("grace", "ben", "José")] == [45, 5, 40]
    assert "Clearly put." in marked.second.pages["grace"]
    assert "Which is larger?" in marked.second.pages["ada"]


@slow
def test_a_manual_mark_is_flagged_only_if_its_points_or_the_work_changed(marked):
    rows = marked.second.rows
    said = {who: note for who, note in notes(rows).items() if rows[who]["score"]}
    flagged = {who: re.search(r"marks for ([\w ]+)", note)[1] for who, note in said.items()}
    assert flagged == {"grace": "q2d", "ada": "q1c", "ben": "graph"}
    assert "You gave 4 for graph, which is out of 2." in said["ben"]
    assert "no longer there" in rows["jo"]["note"]


@slow
@pytest.mark.parametrize("time", ["first", "second"])
def test_each_feedback_page_agrees_with_its_row(marked, time):
    result = getattr(marked, time)
    rows = {who.removeprefix("'"): row for who, row in result.rows.items()}
    assert set(result.pages) == {who for who, row in rows.items() if row["score"]} | {"jo"}
    for who, page in result.pages.items():
        row = rows[who]
        total, *parts = re.findall(r"\(Score: ([\w. ]+) / ([\d.]+)\)", page)
        waiting = [points for score, points in parts if score == "not marked yet"]
        if row["score"]:
            assert total == (row["score"], row["max_score"])
            assert len(waiting) == len(row["unmarked"].split())
            assert ("some parts not marked yet" in page) == bool(waiting)
        else:
            assert total[0] == "not marked yet" and len(waiting) == len(parts)
        assert not re.search("Rubric|each arrow|MARK SCHEME|Added for marking", page)
    assert "Draw the graph." in result.pages["ben"]


@slow
def test_the_marker_and_the_student_both_see_the_diagnosis(marked):
    [error] = tagged(marked.overshooting)["q2a"].outputs
    assert error.traceback[0].startswith("Not yet.") and "Your function" in error.evalue
    assert "Not yet." in marked.first.pages["overshooting"]
    assert "if a == 25" in marked.first.pages["mender"]
    assert "Right. You gave 6." in marked.first.pages["ben"]


@slow
def test_an_edited_table_is_kept_and_excel_can_read_the_new_one(marked):
    assert (marked.home / "grades.csv").read_bytes() == marked.typed
    assert "grades-2.csv" in marked.second.log
    assert (marked.home / "grades-2.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"student_id")


@slow
def test_sound_work_logs_no_warning(marked):
    blocks = marked.first.log.split("Creating/updating student with ID ")
    for student in "grace", "old":
        [block] = [block for block in blocks if block.startswith(f"'{student}'")]
        assert "Autograding" in block and "AutogradeApp | WARNING" not in block
    assert "SAWarning" not in marked.first.log


@slow
def test_validate_fails_a_blank_copy_and_passes_a_right_one(marked):
    [command] = manual.VALIDATE  # By now, Ada has handed in right answers.
    printed = marked.terminal.type([f"{command} students/{V2}/assignment.ipynb"])
    assert printed.index("Success!") < printed.index("FAILED ON 6 CELL")
    assert "ValidateApp | WARNING" not in printed


@slow
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_ignores_the_keys_and_marks_whatever_the_folder_is_called(marked):
    subprocess.run(["git", "init", "-q"], cwd=marked.home.parent, check=True)
    listing = marked.terminal.type(["git ls-files --others --exclude-standard"])
    assert listing.split() == [".gitignore", "nbgrader_config.py"]


@slow
@pytest.mark.skipif(os.name == "nt", reason="needs ulimit")
def test_an_export_that_cannot_be_written_keeps_the_table_and_can_be_run_again(marked):
    def tables():
        return {path.name: path.read_bytes() for path in marked.home.glob("*grades*")}

    before = tables()
    assert len(before["grades-2.csv"]) > 1024
    printed = marked.terminal.type([f"ulimit -f 1; {EXPORT[0]}"], may_fail=True)
    assert "Cannot write" in printed and "grades-2.csv" in printed and "Traceback" not in printed
    assert tables() == before
    marked.terminal.type(EXPORT[:1])
    assert tables() == before


@slow
def test_the_first_releases_folder_marks_with_no_settings_and_then_with_todays(tmp_path):
    zipfile.ZipFile(STORED / "assigned_by_92dff3d.zip").extractall(home := tmp_path / "homework")
    # That release wrote no settings. Its manual copied each key to nbgrader's own source/.
    shutil.copytree(home / "keys" / V1, home / "source" / V1)
    put(home / "source/own/assignment.ipynb", own_key(TESTS))
    hand_in(home, "own", {"cells": own_key(TESTS)})
    hand_in(home, V1, {"grace": right(home, V1)})
    manual.Terminal(home).type(AUTOGRADE)
    assert earned(home, TESTS) == TESTS
    give_marks(home, "grace", V1, {"q1c": 2})
    with gradebook(home) as book:
        assert book.find_submission(V1, "grace").score == 22

    shutil.rmtree(home / "submitted/cells")
    terminal = manual.Terminal(tmp_path)
    terminal.type(manual.MAKE + manual.COLLECT)
    assert not read(home / "keys" / V1 / "assignment.ipynb").cells[0].source.startswith("# Key")
    muddled = duplicating(deleting(right(home, V1), "q2a"), "q1a")
    hand_in(home, V1, {"muddled": adding(muddled, "q1_answers", ANOTHER_GAME)})
    terminal.type(manual.AUTOGRADE[1:] + EXPORT[:1])
    assert scores(table(home / "grades.csv")) == {
        "grace": (22, "q1_working q2d q2e"),
        "ada": (0, WRITTEN),
        "muddled": (20, WRITTEN),
        "cells": (sum(TESTS.values()), ""),
    }


@slow
def test_the_second_releases_folder_marks_with_its_own_settings_and_then_with_todays(tmp_path):
    home = second_release(tmp_path / "homework")
    # This estimate is too far out for the check that the student sees, but not for the hidden one.
    unlucky = (
        "length = sl.Chain(GAME).game_length()\n"
        "mean_length = float(length.mean + 5.5 * length.variance**0.5 / 100)\n"
        "assert not sl.check.expected_turns(mean_length, GAME, games=10_000)\n"
    )
    hand_in(home, V3, {"grace": adding(right(home, V3), "q2c_code", unlucky + ANOTHER_GAME)})
    hand_in(home, "practice_1", {"miscounting": miscounting(home)})
    hand_in(home, "practice_2", {"race": right(home, "practice_2")})
    terminal = manual.Terminal(home)
    terminal.type(AUTOGRADE)
    give_marks(home, "grace", V3, {"q1c": 2})
    give_marks(home, "miscounting", "practice_1", {"q1c": 1})
    terminal.type(EXPORT[:1])
    rest = "q1_working q2d q2e"
    expected = {"grace": (22, rest), "miscounting": (17, rest), "race": (12, "q1c q2b")}
    assert scores(table(home / "grades.csv")) == expected
    assert "AssertionError" not in (home / "autograded/grace" / V3 / "assignment.ipynb").read_text()

    manual.Terminal(tmp_path).type(manual.MAKE)  # This is the upgrade step.
    hand_in(home, "practice_1", {"miscounting": right(home, "practice_1")})
    assert terminal.type(AUTOGRADE[1:] + EXPORT[:1]).count("Autograding") == 1
    assert scores(table(home / "grades-2.csv")) == expected | {"miscounting": (21, rest)}


def test_the_manual_installs_an_nbgrader_like_the_one_that_these_tests_use():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    # The manual names nbgrader itself. To install the course again would undo the relative path
    # that start.py writes, which Windows needs in a folder with an accent.
    [extra] = project["project"]["optional-dependencies"]["marking"]
    assert [f'python -m pip install "{extra}"'] == manual.INSTALL
    nbgrader = Requirement(extra)
    assert version_of(nbgrader.name) in nbgrader.specifier and "1.0" not in nbgrader.specifier


def test_every_public_check_counts_towards_a_mark():
    checks = [getattr(home, name) for home in (sl.check, assignments) for name in home.__all__]
    assert {check.__code__ for check in checks} == {counted(print).__code__}
