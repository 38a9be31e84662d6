"""The page "Make it yours", followed with its own cells, tables and commands."""

import csv
import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from support.cells import run
from support.manual import Terminal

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


@pytest.mark.slow
def test_the_assignment_keeps_its_answers_back_and_marks_a_right_and_a_wrong_copy(tmp_path):
    _, make_folder, release, collect, mark = map(str.splitlines, blocks(ASSIGNMENT, "sh"))
    terminal = Terminal(tmp_path)
    terminal.type(make_folder)
    folder, students = terminal.folder, rows(ASSIGNMENT, "Student")
    nbformat.write(source(), folder / "source/bicycle/bicycle.ipynb")
    terminal.type(release + collect)
    for student, *answers, _ in students:
        copy = nbformat.read(path := folder / "submitted" / student / "bicycle/bicycle.ipynb", 4)
        code = [line for cell in copy.cells[1:] for line in cell.source.splitlines()]
        assert {line for line in code if line[0] != "#"} == {"raise NotImplementedError()"}
        for cell, answer in zip(copy.cells[1::2], answers, strict=True):
            cell.source = cell.source.replace("raise NotImplementedError()", answer)
        nbformat.write(copy, path)
    terminal.type(mark)

    marks = csv.DictReader((folder / "grades.csv").read_text(encoding="utf-8").splitlines())
    scores = {row["student_id"]: float(row["score"]) for row in marks}
    assert scores == {student: float(score) for student, *_, score in students}
    feedback = (folder / "feedback/ben/bicycle/bicycle.html").read_text(encoding="utf-8")
    assert re.search('tells him "(.*)"', ASSIGNMENT)[1] in feedback and "HIDDEN TESTS" in feedback
