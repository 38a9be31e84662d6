"""What is done to a notebook before it is marked, and what is refused. No kernel runs here."""

import copy
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from support.classes import STORED, adding, deleting, duplicating, editing, put, read, tagged

import snakes_and_ladders as sl
from snakes_and_ladders.course.assignments.changes import standing
from snakes_and_ladders.course.assignments.marking import restore_cells
from snakes_and_ladders.course.assignments.papers import practice_set

FILES = practice_set()
KEY, FOLDER = Path("keys/a/b.ipynb"), Path("submitted/ada/a")


@pytest.fixture
def restored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(KEY, nbformat.reads(FILES["keys/practice_1/assignment.ipynb"], 4))
    place = {"nbgrader": {"assignment": "a", "notebook": "b", "student": "ada"}}
    return lambda notebook: restore_cells(copy.deepcopy(notebook), place)[0]


@pytest.fixture
def blank():
    return nbformat.reads(FILES["students/practice_1/assignment.ipynb"], 4)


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
    key = zipfile.ZipFile(STORED / "assigned_by_3500909.zip")
    KEY.write_bytes(key.read("published/keys/1_another_board.ipynb"))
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


def test_restoring_twice_gives_what_restoring_once_does(restored):
    stored = zipfile.ZipFile(STORED / "assigned_by_3500909.zip")
    once = restored(nbformat.reads(stored.read("published/1_another_board.ipynb"), 4))
    assert [cell.source for cell in restored(once).cells] == [cell.source for cell in once.cells]


@pytest.fixture
def marked(restored, blank):
    """Ada's copy, with what nbgrader keeps of it once it is marked."""
    KEY.with_name("helpers.py").write_text("LIMIT = 1")
    put(FOLDER / "b.ipynb", blank)
    put(Path("autograded/ada/a/b.ipynb"), restored(blank))
    assert standing(FOLDER).has_score and not standing(FOLDER).note


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_changes_nothing(marked, blank, encoding):
    (FOLDER / "b.ipynb").write_text(nbformat.writes(blank), encoding)
    assert standing(FOLDER).has_score


def test_a_change_to_a_module_beside_the_key_outdates_the_marks(marked):
    KEY.with_name(".DS_Store").write_text("A file browser has looked here.")
    assert standing(FOLDER).has_score
    KEY.with_name("helpers.py").write_text("LIMIT = 2")
    assert not standing(FOLDER).has_score


def test_work_that_is_gone_keeps_its_score_only_while_the_points_stay(marked):
    shutil.rmtree("submitted")
    assert standing(FOLDER).has_score and "no longer there" in standing(FOLDER).note
    tagged(key := read(KEY))["q1a"].metadata.nbgrader.points = 3
    put(KEY, key)
    assert not standing(FOLDER).has_score


def test_a_capital_letter_is_named_on_a_disk_that_ignores_case(marked, monkeypatch):
    # This takes two steps, because Wine ignores a new name that differs only in case.
    (FOLDER / "b.ipynb").rename(FOLDER / "moved").rename(FOLDER / "B.ipynb")
    for question in "exists", "is_file":  # Such a disk says yes for either spelling.
        monkeypatch.setattr(Path, question, lambda _: True)
    assert "There is no b.ipynb" in standing(FOLDER).note and not standing(FOLDER).has_score
