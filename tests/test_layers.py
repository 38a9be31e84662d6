"""Imports point one way, with no circles, and never at another module's private names."""

import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import snakes_and_ladders as sl

PACKAGE = Path(sl.__file__).parent
MODULES = {
    ".".join(p.relative_to(PACKAGE.parent).with_suffix("").parts): p
    for p in PACKAGE.rglob("*.py")
    if p != PACKAGE / "__init__.py"
}
#: From the bottom up. A part may import itself, and those in the layers before its own.
LAYERS = [
    {"refusal"},
    {"completion", "display", "graph", "progress"},
    {"numbers"},
    {"inputs"},
    {"jumps"},
    {"board"},
    {"rules"},
    {"boards", "game"},
    {"_engine"},
    {"markov"},
    {"solver", "simulator", "fitting"},
    {"analysis", "files"},
    {"pictures"},
    {"widgets"},
    {"course"},
    {"cli"},
]
JUPYTER = {"IPython", "jupyterlab", "nbconvert", "nbformat", "nbgrader", "nh3", "traitlets"}
LIBRARIES = {
    "progress": {"tqdm"},
    "files": {"bs4", "IPython"},
    "pictures": {"matplotlib", "resvg_py"},
    "widgets": {"anywidget", "ipywidgets", "IPython", "traitlets"},
    "course": JUPYTER | {"sqlalchemy"},
    "cli": {"jupyterlab"},
}
each_module = pytest.mark.parametrize("module", sorted(MODULES))


def tree(module):
    return ast.parse(MODULES[module].read_text(encoding="utf-8"))


def imports(module, node):
    """The full names of what some code imports, except in notebook display methods."""
    if isinstance(node, ast.FunctionDef) and node.name.startswith("_repr_"):
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    if isinstance(node, ast.ImportFrom):
        source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
        yield from (f"{source}.{alias.name}" for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imports(module, child)


@each_module
def test_a_module_imports_only_from_below(module):
    part, names = module.split(".")[1], [name.split(".") for name in imports(module, tree(module))]
    [height] = [i for i, layer in enumerate(LAYERS) if part in layer]
    ours = {name[1] for name in names if name[0] == sl.__name__}
    assert ours <= {part}.union(*LAYERS[:height])
    others = {name[0] for name in names} - {sl.__name__, "numpy"} - sys.stdlib_module_names
    assert others <= LIBRARIES.get(part, set())


def test_any_chain_knows_nothing_of_boards():
    module = f"{sl.__name__}.markov"
    assert {name.split(".")[1] for name in imports(module, tree(module)) if "." in name}.isdisjoint(
        {"board", "boards", "game"}
    )


def modules_run_by(module, name, modules):
    """What importing a name runs: its module, and the `__init__` of each folder on the way in."""
    parts = name.split(".")
    steps = [".".join(parts[:size]) for size in range(1, len(parts) + 1)]
    # A module's own folders have begun to load already, unless it takes a name from one of them.
    entered = [step for step in steps if not module.startswith(f"{step}.")]
    folders = entered if name in modules else [*entered, name.rpartition(".")[0]]
    return {*steps, *(f"{folder}.__init__" for folder in folders)} & modules - {module}


def require_no_circles(trees):
    needs = {
        module: set().union(*(modules_run_by(module, n, set(trees)) for n in imports(module, code)))
        for module, code in trees.items()
    }
    TopologicalSorter(needs).prepare()


def test_there_are_no_circles():
    require_no_circles({module: tree(module) for module in MODULES})


def test_a_circle_through_a_folders_init_is_noticed():
    trees = {module: tree(module) for module in MODULES}
    trees[f"{sl.__name__}.course.checks.__init__"] = ast.parse("from ..exercises import lookup")
    with pytest.raises(CycleError):
        require_no_circles(trees)


@each_module
def test_a_module_uses_no_private_name_but_its_own(module):
    nodes = list(ast.walk(tree(module)))
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    used |= {name.rpartition(".")[2] for name in imports(module, tree(module))}
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    stores = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    own |= {getattr(node, "attr", None) or getattr(node, "id", None) for node in stores}
    pythons_own = {"_getframe", "_replace"}
    assert {n for n in used - own if n[0] == "_" != n[-1]} <= pythons_own


@each_module
def test_no_module_warns_and_carries_on(module):
    names = {getattr(node, "attr", getattr(node, "id", "")) for node in ast.walk(tree(module))}
    assert "warn" not in names


def test_only_a_chart_loads_matplotlib():
    program = (
        "import sys, snakes_and_ladders as sl; game = sl.Game(sl.boards.HOMEWORK);"
        "sl.Chain(game).working()._repr_markdown_(); sl.simulate(game);"
        "sl.check.expected_turns(1, game); game._repr_html_(); sl.pictures.graph(game);"
        "print('ipywidgets' in sys.modules); sl.explore(game); print('matplotlib' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["False"] * 2
    )


def test_every_export_exists():
    assert all(getattr(sl, name) for name in sl.__all__)
    assert all(getattr(sl.pictures, name) for name in sl.pictures.__all__)
