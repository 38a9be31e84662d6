"""Turning an assignment's source into a student's notebook, or into its key.

In a source, `{{name}}` is filled in, and a line `%% kind id marks` begins a cell. The kinds are:

    text    Markdown for everybody
    given   code for everybody, which nbgrader locks
    code    code to be written; the key has the SOLUTION block, and the student the `#> ` lines
    check   a self-check, which also gives nbgrader's automatic marks
    words   an answer in words, marked by a person; only the key has its text

A cell whose line ends in `@name` is only for the versions whose `fault` has that name.

The key is a source notebook for nbgrader, and the student's copy has the matching metadata.
"""

import re
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

SOLUTION = re.compile(r"^ *### BEGIN SOLUTION\n.*?### END SOLUTION\n?", re.DOTALL | re.MULTILINE)
STUB = re.compile(r"^( *)#> (.*\n)", re.MULTILINE)
#: The lines of a notebook's code that say which board, die and squares it is about.
QUESTION = r"^JUMPS = .*", r"^START, LAST, FACES = .*", r"^GAME = .*", r"visit=\d+, start=\d+"
KEY_HEADING = r"# Key to assignment \1\n\n**This copy has the answers. Do not hand it out.**"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def filled(name: str, values: Mapping[str, object]) -> str:
    """One of this folder's sources, with its blanks filled in."""
    source = (files(__package__) / name).read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda blank: str(values[blank[1]]), source)


def notebook(name: str, values: Mapping[str, object], *, key: bool) -> str:
    """The text of the notebook file."""
    text = filled(name, values)
    if key:
        text = re.sub(r"# Assignment (.*)", KEY_HEADING, text, count=1)
    parts = re.split(r"^%% (.*?)(?: @(\w+))?\n", text, flags=re.MULTILINE)
    cells = [
        _cell(body, key, *head.split())
        for head, fault, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True)
        if fault in (None, values.get("fault"))
    ]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # not random, so that the same seed gives the same file
    return (
        str(nbformat.writes(v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL}))) + "\n"
    )


def cell_name(cell: NotebookNode) -> str:
    """What nbgrader calls a cell, or else its id."""
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", cell.get("id")))


def read(path: Path) -> NotebookNode:
    """The notebook in a file that anybody may have written."""
    try:
        found: NotebookNode = nbformat.read(path, as_version=4)
    except Exception as problem:  # nbformat raises errors of many kinds
        raise ValueError(f"{path} cannot be read as a notebook. Ask for it again.") from problem
    return found


def question(notebook: NotebookNode) -> set[str]:
    """The board, die and squares in the code of a copy or key, whatever its wording."""
    code = "\n".join(cell.source for cell in notebook.cells if cell_name(cell) in ("setup", "q1b"))
    return set(re.findall("|".join(QUESTION), code, re.MULTILINE))


def _cell(body: str, key: bool, kind: str, name: str = "", marks: str = "") -> NotebookNode:
    if kind == "code":
        body = STUB.sub("", body) if key else STUB.sub(r"\1\2", SOLUTION.sub("", body))
    elif kind == "words" and not key:
        body = "*Click here, press Enter, and type your answer.*"
    elif kind == "check":
        body = f"verdict = {body}graded(verdict)"
    body = body.strip("\n")
    cell: NotebookNode = (
        v4.new_markdown_cell(body) if kind in ("text", "words") else v4.new_code_cell(body)
    )
    if not key:  # JupyterLab obeys these, so a stray key press cannot cut or change a question
        cell.metadata.update(deletable=False, editable=kind in ("code", "words"))
    if name:
        cell.metadata["nbgrader"] = {
            "schema_version": 3,
            "grade_id": name,
            "grade": bool(marks),
            "solution": kind in ("code", "words"),
            "locked": kind in ("given", "check"),
            "task": False,
        } | ({"points": int(marks)} if marks else {})
    return cell
