"""The page "Make it yours", followed with its own cells, tables and commands."""

import os
import re
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from support.cells import run
from support.classes import table, text_of
from support.manual import INSTALL, Terminal

PAGE = (Path(__file__).parents[2] / "docs/make_it_yours.md").read_text(encoding="utf-8")
_, EXERCISE, ASSIGNMENT, _ = PAGE.split("\n## ")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def blocks(section, language):
    return re.findall(rf"```{language}\n(.*?)\n```", section, re.DOTALL)


def rows(section, heading):
    table = re.search(rf"\| {heading} \|.*?\n\n", section, re.DOTALL)[0].strip().splitlines()
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table[2:]]


@pytest.mark.parametrize(("typed", "said"), rows(EXERCISE, "With"))
def test_the_exercise_says_what_the_page_says(typed, said):
    assert repr(run(f"{typed}\n{blocks(EXERCISE, 'python')[1]}", {})) == said


def source():
    """The notebook, with the metadata that JupyterLab's Create Assignment tab gives it."""
    cells = [new_markdown_cell(*blocks(ASSIGNMENT, "markdown"))]
    cells += map(new_code_cell, blocks(ASSIGNMENT, "python"))
    for cell, (_, menu, name, points) in zip(cells[1:], rows(ASSIGNMENT, "The cell"), strict=True):
        is_test = {"Autograded answer": False, "Autograded tests": True}[menu]
        tag = {"grade": is_test, "locked": is_test, "solution": not is_test, "task": False}
        tag |= {"grade_id": name, "schema_version": 3} | ({"points": int(points)} if points else {})
        cell.metadata.nbgrader = tag
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


BLANKS = ["days = ...", "shares = ..."]
STUDENTS = rows(ASSIGNMENT, "Student")


def hand_in(folder, student, answers):
    """Fill in a copy as it was released, and return it with its place."""
    copy = nbformat.read(folder / "release/bicycle/bicycle.ipynb", 4)
    code = [line for cell in copy.cells[1:] for line in cell.source.splitlines()]
    assert [line.partition("  #")[0] for line in code if line and line[0] != "#"] == BLANKS
    for cell, answer in zip(copy.cells[1::2], answers, strict=False):
        cell.source = answer
    path = folder / "submitted" / student / "bicycle/bicycle.ipynb"
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(copy, path)
    return copy, path


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The page's two students, and three who answer nothing, mistype and delete the tests."""
    install, make_folder, release, collect, mark = map(str.splitlines, blocks(ASSIGNMENT, "sh"))
    terminal = Terminal(tmp_path_factory.mktemp("lecturer"))
    terminal.type(make_folder)
    nbformat.write(source(), terminal.folder / "keys/bicycle/bicycle.ipynb")
    assert install[:1] == INSTALL
    if os.name != "nt":  # Have nothing on the path, as when the environment is not activated.
        release = [f"PATH= {Path(sys.executable).parent}/{line}" for line in release]
    terminal.type(release + collect)
    for student, *answers, _ in STUDENTS:
        hand_in(terminal.folder, student, answers)
    hand_in(terminal.folder, "blank", [])
    hand_in(terminal.folder, "hasty", ["Days = 2.67"])
    copy, path = hand_in(terminal.folder, "tidy", STUDENTS[0][1:-1])
    del copy.cells[2::2]
    nbformat.write(copy, path)
    (terminal.folder / "grades.csv").write_text("My own marks")
    assert "AutogradeApp | WARNING" not in terminal.type(mark)
    return terminal.folder


def feedback(folder, student):
    return text_of(folder / "feedback" / student / "bicycle/bicycle.html")


@pytest.mark.slow
def test_each_copy_gets_its_true_mark_and_her_own_table_is_kept(marked):
    scores = {who: float(row["score"]) for who, row in table(marked / "grades-2.csv").items()}
    expected = {student: float(score) for student, *_, score in STUDENTS}
    assert scores == expected | {"blank": 0, "hasty": 0, "tidy": expected["ada"]}
    assert (marked / "grades.csv").read_text() == "My own marks"


@pytest.mark.slow
def test_feedback_names_the_mistake_and_shows_no_hidden_test(marked):
    assert feedback(marked, "ben").count(re.search('tells him "(.*)"', ASSIGNMENT)[1]) == 1
    assert "Not answered yet" in feedback(marked, "blank")
    assert "name 'days' is not defined" in feedback(marked, "hasty")
    for student in "ada", "ben", "blank", "hasty", "tidy":
        for hidden in "sl.check.answer", "MarkovChain", "8 / 3", "the bicycle starts at the park":
            assert hidden not in feedback(marked, student)
