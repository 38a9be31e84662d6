"""Keeping out of the site whatever an instructor has tried in her own copy of a notebook."""

import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from .programs import BuildError

SIGNS_OF_A_KEY = "### BEGIN SOLUTION", "# Key to assignment"
BLANK = re.compile(r"^[^#\n]*\.\.\.", re.MULTILINE)  # three dots, and not in a comment
OWN_CHECK = re.compile(r".*check\.answer\(.*")  # An instructor's own exercise has no tag.


def without_answers(name: str, root: Path, *, uncommitted: bool) -> NotebookNode:
    """A notebook as it may be published. Refuses one that may hold somebody's answers.

    An exercise shows whether it has been answered. Other code, such as next week's homework typed
    into a "your own" cell, looks just like a correction. So changed code must have been committed,
    unless `uncommitted` is true.
    """
    try:
        notebook: NotebookNode = nbformat.read(root / name, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise BuildError(f"{name} cannot be read as a notebook. {_put_back(name)}") from None
    if any(sign in cell.source for cell in notebook.cells for sign in SIGNS_OF_A_KEY):
        raise BuildError(f"{name} holds an assignment's key. {_put_back(name)}")
    committed = None if uncommitted else _last_committed(name, root)
    if committed:
        _take_outputs(notebook, committed)
    if answered := _answered(notebook):
        raise BuildError(
            f"{name} has an answer in the exercise with `{answered[0]}`. "
            "Put its three dots back, run it and its check again, and save the notebook."
        )
    if committed and _layout(notebook) != _layout(committed):
        raise BuildError(
            f"{name} has code or cells that are not in the last commit, and may hold answers. "
            f"{_put_back(name)} If it is a correction, commit it, or build with --uncommitted."
        )
    return notebook


def plain_text(output: dict[str, Any]) -> str:
    """What a cell printed, or the plain form of what it showed."""
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def is_unanswered(output: dict[str, Any]) -> bool:
    """Whether an output is a check's verdict on a blank exercise."""
    return plain_text(output).startswith("Not answered yet")


def is_judged(output: dict[str, Any]) -> bool:
    """Whether an output is a check's verdict on some answer."""
    return plain_text(output).startswith(("Right.", "Not yet."))


def _answered(notebook: NotebookNode) -> list[str]:
    """The first line of each exercise that has lost its blank, or whose check saw an answer."""
    found, exercise = [], None
    for cell in notebook.cells:
        if cell.cell_type != "code":
            exercise = None  # An exercise and its check end at the next Markdown cell.
        elif "exercise" in cell.metadata.get("tags", []):
            exercise = cell
        if exercise and not (
            BLANK.search(exercise.source) and all(map(is_unanswered, cell.outputs))
        ):
            found.append(exercise.source.partition("\n")[0])
        elif cell.cell_type == "code" and (check := OWN_CHECK.search(cell.source)):
            found += [check[0].strip() for output in cell.outputs if is_judged(output)]
    return found


def _layout(notebook: NotebookNode) -> list[str | None]:
    """Each cell's code, with None for a Markdown cell, so that rewording one changes nothing."""
    return [c.source if c.cell_type == "code" else None for c in notebook.cells if c.source]


def _take_outputs(notebook: NotebookNode, committed: NotebookNode) -> None:
    """If the code is as it was committed, use the committed outputs too.

    An instructor may have run an answer and then undone the typing, which leaves its output behind.
    """
    if _layout(notebook) != _layout(committed):
        return
    notebook.cells = [cell for cell in notebook.cells if cell.source]
    for cell, original in zip(
        notebook.cells, (c for c in committed.cells if c.source), strict=True
    ):
        if cell.cell_type == "code":
            cell.update(outputs=original.outputs, execution_count=original.execution_count)
    notebook.metadata.pop("widgets", None)


def _last_committed(name: str, root: Path) -> NotebookNode | None:
    """The notebook in the last commit. None if git does not know it, as in a downloaded zip."""
    if not (git := shutil.which("git")):
        return None
    done = subprocess.run([git, "show", f"HEAD:./{name}"], cwd=root, capture_output=True)
    return None if done.returncode else nbformat.reads(done.stdout.decode(), as_version=4)


def _put_back(name: str) -> str:
    return f"Give your copy another name, and put the course's own back with `git restore {name}`."
