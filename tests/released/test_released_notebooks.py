"""The code of the released notebooks keeps working, because readers have copies of it.

The JSON file holds the code cells of the release's series, decks, assignments and keys, and never
changes. A check comes with the `status` that it gave. An exercise comes twice, blank and solved.
"""

import json
from pathlib import Path

import pytest
from support.cells import render, run

RELEASED = {
    f"{file.stem}/{name}": cells
    for file in Path(__file__).parent.glob("notebooks_*.json")
    for name, cells in json.loads(file.read_text(encoding="utf-8")).items()
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASED)
def test_a_released_notebook_runs_and_its_solutions_pass(name):
    names = {"display": render}
    for cell in RELEASED[name]:
        render(value := run(cell["code"], names))
        if "status" in cell:
            assert value.status == cell["status"], cell["code"]
    assert "sl" in names
