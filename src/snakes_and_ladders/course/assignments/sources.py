"""From an assignment's source to a notebook.

Each assignment has one source in this folder, which becomes both the student's copy and the key.
In a source, `{{name}}` is filled in, and a line `%% kind id marks` begins a cell. The kinds are:

    text    Markdown for everybody
    given   code for everybody, which nbgrader locks
    code    code to be written; the key has the SOLUTION block, and the student the `#> ` lines
    check   a self-check, which also gives nbgrader's automatic marks
    words   an answer in words, marked by a person; only the key has its text

A cell whose line ends in `@name` is only for the versions whose `fault` has that name.

A check uses names such as `_sl` and `_GAME`, because a student may use `sl` or `GAME` for something
else.

The key is a source notebook for nbgrader, and the student's copy has the matching metadata.
"""

import re
from collections.abc import Mapping
from importlib import resources
from typing import Any

import nbformat
from nbformat import NotebookNode, v4

from ...numbers import Number
from ...pictures.tables import cell_text

SOLUTION = re.compile(r"^ *### BEGIN SOLUTION\n.*?### END SOLUTION\n?", re.DOTALL | re.MULTILINE)
STUB = re.compile(r"^( *)#> (.*\n)", re.MULTILINE)
KEY_HEADING = r"# Key to assignment \1\n\n**This copy has the answers. Do not hand it out.**"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def filled(name: str, values: Mapping[str, object]) -> str:
    """One of this folder's sources, with its blanks filled in."""
    source = (resources.files(__package__) / name).read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda blank: str(values[blank[1]]), source)


def notebook_text(name: str, values: Mapping[str, object], *, key: bool) -> str:
    """The text of the file that a source makes: the key, or else the student's copy."""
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
        cell.id = f"cell-{number}"  # A random id would make the same seed give different files.
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return f"{nbformat.writes(notebook)}\n"


def mistake_rows(mistakes: Mapping[str, Number]) -> str:
    """The rows of a key's table of what each mistake gives, in Markdown."""
    ordered = sorted(mistakes.items(), key=lambda mistake: mistake[1])
    return "\n".join(f"| {cell_text(value)} | {note} |" for note, value in ordered)


def _cell(body: str, key: bool, kind: str, name: str = "", marks: str = "") -> NotebookNode:
    if kind == "code":
        body = STUB.sub("", body) if key else STUB.sub(r"\1\2", SOLUTION.sub("", body))
    elif kind == "words" and not key:
        body = "*Click here, press Enter, and replace this line with your answer.*"
    new_cell: Any = v4.new_markdown_cell if kind in ("text", "words") else v4.new_code_cell
    cell: NotebookNode = new_cell(body.strip("\n"))
    if not key:
        # JupyterLab obeys these, so a stray key press cannot delete or change a question.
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
