"""The code of the released notebooks keeps working, because readers have copies of it.

Each JSON file holds one release's code cells, and never changes. An exercise comes twice, blank and
then solved, each time with its check and the `status` that the check gave.
"""

import ast
import json
from pathlib import Path

import pytest

RELEASED = {
    f"{file.stem}/{name}": cells
    for file in Path(__file__).parent.glob("notebooks_*.json")
    for name, cells in json.loads(file.read_text(encoding="utf-8")).items()
}


def run(code, names):
    """Run a cell, and display the value of its last line as a notebook would."""
    *first, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        return exec(code, names)
    exec(compile(ast.Module(first, []), "cell", "exec"), names)
    value = eval(compile(ast.Expression(last.value), "cell", "eval"), names)
    for method in "__repr__", "_repr_html_", "_repr_markdown_", "_repr_mimebundle_":
        getattr(value, method, str)()
    return value


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_notebook_runs_and_its_solutions_pass(name):
    names = {}
    for cell in RELEASED[name]:
        value = run(cell["code"], names)
        if "status" in cell:
            assert value.status == cell["status"], cell["code"]
    assert "sl" in names
