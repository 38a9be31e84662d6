"""A step for `nbgrader autograde`, which nbgrader_config.py puts ahead of nbgrader's own.

nbgrader restores a locked cell that was edited. But a duplicated cell stops it for the whole
class, and its `add_missing_cells` neither restores a setup cell nor copes with a gap after one.
"""

import re
from typing import Any

import nbformat
from nbformat import NotebookNode

from .source import cell_name

HIDDEN = re.compile(r"### BEGIN HIDDEN TESTS\n.*?### END HIDDEN TESTS\n", re.DOTALL)
DELETED = "# This answer's cell was deleted. Look for the work nearby."


def restore_cells(copy: NotebookNode, resources: dict[str, Any]) -> tuple[NotebookNode, Any]:
    """Give a submission exactly one of each cell that nbgrader knows, and keep all its work."""
    place = resources["nbgrader"]
    key = nbformat.read(f"keys/{place['assignment']}/{place['notebook']}.ipynb", as_version=4)
    if (number := _version(copy)) and number != _version(key):
        raise ValueError(f"{place['student']} handed in version {number}. Move it to that folder.")
    nbformat.v4.upgrade(copy)  # some editors save a format whose cells may not have ids
    _add_missing(copy.cells, key.cells)
    marked = {cell_name(cell): cell for cell in copy.cells}  # of duplicates, the last
    for cell in copy.cells:
        cell.metadata.pop("nbgrader", None)
    for original in key.cells:
        if "nbgrader" in original.metadata:
            cell = marked[cell_name(original)]
            cell.metadata.nbgrader = original.metadata.nbgrader
            if cell.source == HIDDEN.sub("", original.source):
                cell.source = original.source  # or nbgrader warns that the student changed it
    return copy, resources


def _version(notebook: NotebookNode) -> str | None:
    text = "\n".join(cell.source for cell in notebook.cells)
    heading = re.search(r"(?im)^# .*assignment 1: version (\d+)", text)
    return heading[1] if heading else None


def _add_missing(cells: list[NotebookNode], originals: list[NotebookNode]) -> None:
    """Put each missing cell after everything that comes before it in the key."""
    ours, at = {cell_name(original) for original in originals}, 0
    for original in originals:
        name, tag = cell_name(original), original.metadata.get("nbgrader")
        if places := [n for n, cell in enumerate(cells) if cell_name(cell) == name]:
            at = max(at, places[-1] + 1)
        elif tag:
            while tag.grade and at < len(cells) and cell_name(cells[at]) not in ours:
                at += 1  # the answer may be in a cell that the student added
            source = DELETED if tag.solution else original.source
            cells.insert(at, nbformat.from_dict({**original, "id": name, "source": source}))
            at += 1
