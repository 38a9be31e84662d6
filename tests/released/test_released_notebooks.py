"""The code of the released notebooks keeps working, because readers have copies of it.

Each JSON file holds one release's code cells, and never changes. An exercise comes twice, blank and
then solved, each time with its check and the `status` that the check gave.
"""

import json
from pathlib import Path

import pytest
from cells import run

RELEASED = {
    f"{file.stem}/{name}": cells
    for file in Path(__file__).parent.glob("notebooks_*.json")
    for name, cells in json.loads(file.read_text(encoding="utf-8")).items()
}


def shown(code, names):
    """Run a cell, and display its value as a notebook would."""
    value = run(code, names)
    for method in "__repr__", "_repr_html_", "_repr_markdown_", "_repr_mimebundle_":
        getattr(value, method, str)()
    return value


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_notebook_runs_and_its_solutions_pass(name):
    names = {}
    for cell in RELEASED[name]:
        value = shown(cell["code"], names)
        if "status" in cell:
            assert value.status == cell["status"], cell["code"]
    assert "sl" in names
