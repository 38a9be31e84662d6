"""Running a notebook's cells without a kernel."""

import ast
import re
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
SERIES = sorted(NOTEBOOKS.glob("*.ipynb")) + sorted(NOTEBOOKS.glob("slides/*.ipynb"))


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def begins_a_group(cell):
    """Whether a your-own cell starts afresh. Those after it may use its names."""
    return tagged(cell, "your-own") and cell.source.startswith("import ")


def with_solutions(path):
    """The notebook, solved. An exercise has its check next, and then its folded solution."""
    notebook = nbformat.read(path, as_version=4)
    for i, cell in enumerate(notebook.cells):
        if tagged(cell, "exercise"):
            folded = notebook.cells[i + 2].source
            cell.source = re.search(r"Solution.*?```python\n(.*?)```", folded, re.S)[1]
    return notebook


def run(code, names):
    """Run a cell, and return the value of its last line if it has one."""
    *first, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        return exec(code, names)
    exec(compile(ast.Module(first, []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names)


def render(value):
    """Ask a value for each form in which a notebook might show it."""
    for method in "__repr__", "_repr_html_", "_repr_markdown_", "_repr_mimebundle_":
        getattr(value, method, str)()
