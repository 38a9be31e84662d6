"""Writing the cell that goes first in each submission. kernel.py says what that cell is for."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pprint import pformat

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from .cells import added_cell, cell_name, is_added, is_instructors
from .kernel import fingerprint, prepare


def preparation(copy: NotebookNode, key: NotebookNode) -> NotebookNode:
    """The cell that tells the kernel which cells are the student's, and which were given to them.

    The kernel takes any other cell for a test, so a test that it does not recognise still counts.
    """
    # If an answer or a test in the key sets a name, then that name is meant to change.
    variables = {name for cell in key.cells if not _is_read_only(cell) for name in _names_set(cell)}
    for node in (node for cell in key.cells for node in _syntax(cell)):
        if isinstance(node, ast.Global):
            variables.update(node.names)

    untagged = [cell for cell in key.cells if "nbgrader" not in cell.metadata]
    ids, sources = {cell_name(c) for c in untagged}, {c.source for c in untagged}
    tests = {cell.source for cell in copy.cells if is_instructors(cell) and not _is_read_only(cell)}
    students, given = set(), dict[str, list[str]]()
    for cell in (cell for cell in copy.cells if cell.source not in tests):
        if _is_read_only(cell) or is_added(cell):
            given[fingerprint(cell.source)] = sorted(_names_set(cell) - variables)
        elif cell_name(cell) in ids or cell.source in sources:
            if cell.cell_type == "code":
                given.setdefault(fingerprint(cell.source), [])
        else:
            students.add(fingerprint(cell.source))
    arguments = pformat((sorted(students - given.keys()), given), compact=True)
    return added_cell(
        "this keeps the student's cells from changing what the tests do.\n"
        f"from {prepare.__module__} import prepare as _prepare\n\n_prepare{arguments}"
    )


def _is_read_only(cell: NotebookNode) -> bool:
    return is_instructors(cell) and not cell.metadata.nbgrader.grade


def _syntax(cell: NotebookNode) -> Iterator[ast.AST]:
    """Every node of a cell's code. There are none if the cell is text, or cannot be run."""
    if cell.cell_type == "code":
        with suppress(SyntaxError):
            yield from ast.walk(ast.parse(TransformerManager().transform_cell(cell.source)))


def _names_set(cell: NotebookNode) -> set[str]:
    """Every name that a cell assigns, imports, defines or uses for a parameter, at any depth."""
    names = set()
    for node in _syntax(cell):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif name := getattr(node, "name", None):  # as in `def`, `class` and `except ... as`
            names.add(name)
    return names
