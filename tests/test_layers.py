"""Imports point only downward."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import snakes_and_ladders as sl

PACKAGE = Path(sl.__file__).parent
CORE = {"rules", "solver", "simulator", "numpy"}
MAY_IMPORT = {
    "rules": {"numpy"},
    "reading": {"rules"},
    "solver": {"rules", "numpy"},
    "simulator": {"rules", "numpy"},
    "pictures": CORE | {"matplotlib"},
    "widgets": CORE | {"reading", "pictures", "ipywidgets", "traitlets"},
    "course": CORE | {"pictures", "widgets", "nbformat", "jupyterlab"},
}


def imports(node, depth):
    """The layers and libraries that some code imports, except in notebook display methods."""
    if isinstance(node, ast.FunctionDef) and node.name.startswith("_repr_"):
        return
    if isinstance(node, ast.Import) or (
        isinstance(node, ast.ImportFrom) and node.level in (0, depth)
    ):
        module = getattr(node, "module", None)
        yield from ((module or alias.name).split(".")[0] for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imports(child, depth)


@pytest.mark.parametrize("path", sorted(PACKAGE.glob("*/**/*.py")), ids=lambda path: path.name)
def test_a_module_imports_only_from_below(path):
    parts = path.relative_to(PACKAGE).parts
    found = set(imports(ast.parse(path.read_text(encoding="utf-8")), len(parts)))
    assert found - sys.stdlib_module_names <= MAY_IMPORT[parts[0]]


def test_solving_and_simulating_load_no_drawing_library():
    program = (
        "import sys, snakes_and_ladders as sl; game = sl.Game(sl.boards.CLASSIC);"
        "sl.Chain(game).expected_turns(); sl.simulate(game); sl.check.expected_turns(1, game);"
        "print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_every_export_exists():
    assert all(getattr(sl, name) for name in sl.__all__)
