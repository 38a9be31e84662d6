"""The code of the released notebooks keeps working, because readers have copies of it.

Each JSON file holds the code cells of one release's series, decks, assignments and keys, and never
changes. A check comes with the `status` that it gave. An exercise comes twice, blank and solved.

Most of that code is still in a later edition of the same notebook, which is tested already. So a
released notebook is run only as far as its last changed cell, and only changed cells are shown.
"""

import ast
import json
from pathlib import Path

import nbformat
import pytest
from support.cells import NOTEBOOKS, SERIES, render, run, with_solutions

RELEASES = ["3500909", "f58eadb"]  # The oldest comes first.
RELEASED = {
    release: json.loads(Path(__file__).with_name(f"notebooks_{release}.json").read_bytes())
    for release in RELEASES
}


def later_code(release, name):
    """The code cells of this notebook in the later releases, and as it is today."""
    later = RELEASES[RELEASES.index(release) + 1 :]
    code = [cell["code"] for each in later for cell in RELEASED[each].get(name, [])]
    if (path := NOTEBOOKS / f"{name}.ipynb") in SERIES:
        cells = nbformat.read(path, as_version=4).cells + with_solutions(path).cells
        code += [cell.source for cell in cells if cell.cell_type == "code"]
    return code


def changed_cells(code, later):
    """Find the cells with a statement that `later` lacks, or that uses a value which one set."""
    known = {ast.dump(statement) for cell in later for statement in ast.parse(cell).body}
    changed, affected = set(), set()
    for i, cell in enumerate(code):
        for statement in ast.parse(cell).body:
            used = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
            if ast.dump(statement) not in known or used & affected:
                changed.add(i)
                affected |= names_set_by(statement)
    return changed


def names_set_by(statement):
    """The names that a statement defines or assigns to, as in `x = 1` or `x[0] = 1`."""
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.alias):
            names.add(getattr(node, "asname", None) or node.name)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            names |= {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    return names


def test_a_change_reaches_the_cells_that_depend_on_it():
    code = ["a = 1\nb = 2", "c = [a]", "print(b)", "print(c)"]
    assert changed_cells(code, code) == set()
    assert changed_cells(code, ["a = 3\nb = 2  # A comment is no change.", *code[1:]]) == {0, 1, 3}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "name"), [(release, name) for release in RELEASES for name in RELEASED[release]]
)
def test_a_released_notebook_runs_and_its_solutions_pass(release, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A playground keeps its game on disk.
    cells = RELEASED[release][name]
    changed = changed_cells([cell["code"] for cell in cells], later_code(release, name))
    if not changed:
        pytest.skip("A later edition of this notebook has all of its code.")
    names = {"display": render}
    for i, cell in enumerate(cells[: max(changed) + 1]):
        if i in changed:
            render(value := run(cell["code"], names))
            if "status" in cell:
                assert value.status == cell["status"], cell["code"]
        else:  # Later cells may need the names that this one sets, but not what it shows.
            *statements, last = ast.parse(cell["code"]).body
            statements += [] if isinstance(last, ast.Expr) else [last]
            exec(compile(ast.Module(statements, []), "cell", "exec"), names)
    assert "sl" in names
