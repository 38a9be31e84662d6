"""Making the notebooks that students hand in, and reading what marking makes of them."""

import copy
import csv
import re
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

STORED = Path(__file__).parents[1] / "course"
SIDES = "students", "keys"


def read(path):
    return nbformat.read(path, as_version=4)


def put(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def tagged(notebook):
    return {c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata}


def cell(kind, name, source, points=None):
    """A cell of a key: an "answer", a "test", a "read-only" cell or a "task"."""
    tag = {"schema_version": 3, "grade_id": name, "grade": kind == "test", "task": kind == "task"}
    tag |= {"solution": kind == "answer", "locked": kind != "answer"}
    if points is not None:
        tag["points"] = points
    new_cell = new_markdown_cell if kind == "task" else new_code_cell
    return new_cell(source, metadata={"nbgrader": tag})


def answered(blank, key):
    """A student's own copy, with the key's code typed into it."""
    for name, answer in tagged(blank).items():
        if answer.metadata.nbgrader.solution and answer.cell_type == "code":
            answer.source = re.sub(r" *### .*\n?", "", tagged(key)[name].source)
    return blank


def right(folder, version):
    return answered(*(read(folder / side / version / "assignment.ipynb") for side in SIDES))


def deleting(notebook, *names):
    for name in names:
        notebook.cells.remove(tagged(notebook)[name])
    return notebook


def adding(notebook, after, new):
    """Add a cell, or a code cell with the text `new`."""
    new = new_code_cell(new) if isinstance(new, str) else new
    notebook.cells.insert(notebook.cells.index(tagged(notebook)[after]) + 1, new)
    return notebook


def duplicating(notebook, *names):
    for name in names:
        twin = copy.deepcopy(tagged(notebook)[name])
        twin.id = f"twin-{name}"
        adding(notebook, name, twin)
    return notebook


def editing(notebook, name, old, new):
    edited = tagged(notebook)[name]
    assert old in edited.source
    edited.source = edited.source.replace(old, new)
    return notebook


def hand_in(folder, version, work):
    for student, notebook in work.items():
        put(folder / "submitted" / student / version / "assignment.ipynb", notebook)


def table(path):
    """The rows of a table of marks, by student."""
    with path.open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len({row["student_id"] for row in rows}) == len(rows)
    return {row["student_id"]: row for row in rows}


def text_of(page):
    """The words of a feedback page."""
    return " ".join(BeautifulSoup(page.read_bytes(), "html.parser").body.get_text().split())
