"""Reading a notebook that anybody may have written, and telling its cells apart."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ...refusal import Refusal

ADDED = "# Added for marking: "


def read(path: Path) -> NotebookNode:
    """The notebook in a file. It may begin with a byte order mark, which some editors add."""
    try:
        found: NotebookNode = nbformat.reads(path.read_bytes(), as_version=4)
    except Exception as problem:  # nbformat raises errors of many kinds.
        raise Refusal(f"{path} cannot be read as a notebook. Ask for it again.") from problem
    return found


def cell_name(cell: NotebookNode) -> str:
    """What nbgrader calls a cell, or else its id."""
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", cell.get("id")))


def is_instructors(cell: NotebookNode) -> bool:
    """Whether a cell is a test, a task or read-only. Its text then always comes from the key."""
    tag = cell.metadata.get("nbgrader", {})
    return bool((tag.get("locked") or tag.get("grade")) and not tag.get("solution"))


def added_cell(source: str) -> NotebookNode:
    """A code cell to put into a submission. `source` begins with the rest of its first comment."""
    cell: NotebookNode = nbformat.v4.new_code_cell(ADDED + source)
    return cell


def is_added(cell: NotebookNode) -> bool:
    """Whether `added_cell` made this cell."""
    return bool(cell.source.startswith(ADDED))
