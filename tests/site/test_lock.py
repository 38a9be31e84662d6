"""The published kernel cannot be run offline, so hold it to the one that can."""

import ast
import json
from dataclasses import replace

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from tools.website import course, kernel
from tools.website.programs import ROOT, BuildError

OURS, ADDRESS = "snakes-and-ladders", "https://example.org/pyodide"


@pytest.fixture(scope="module")
def wheels(site):
    return sorted(site.glob("live/packages/*/*.whl"))


@pytest.fixture(scope="module")
def standard(site, tmp_path_factory):
    release = json.loads((site / "live/pyodide/package.json").read_bytes())["version"]
    return kernel.standard(release, ADDRESS, tmp_path_factory.mktemp("pyodide"))


def test_the_published_kernel_loads_our_wheels_as_the_local_one_does(site, standard, wheels):
    local = json.loads((site / "live/packages/pyodide-lock.json").read_bytes())["packages"]
    published = kernel.locked(standard, wheels)["packages"]
    for name in OURS, *kernel.NEEDED:
        assert published.pop(name) == local[name]
    assert "matplotlib" in published
    assert all(entry["file_name"].startswith(f"{ADDRESS}/") for entry in published.values())


def test_the_package_asks_for_no_jupyterlab_and_nothing_from_pypi(site, standard, wheels):
    needs = kernel.locked(standard, wheels)["packages"][OURS]["depends"]
    assert needs == ["anywidget", "beautifulsoup4", "ipywidgets", "matplotlib", "numpy", "tqdm"]
    page = json.loads((site / "live/jupyter-lite.json").read_bytes())["jupyter-config-data"]
    [settings] = page["litePluginSettings"].values()
    assert settings["disablePyPIFallback"] is True


def imported(notebook):
    """What Pyodide fetches for a notebook: every module in an import statement, run or not."""
    cells = nbformat.read(notebook, as_version=4).cells
    code = [TransformerManager().transform_cell(c.source) for c in cells if c.cell_type == "code"]
    nodes = [node for cell in code for node in ast.walk(ast.parse(cell))]
    names = [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


def test_running_a_notebook_fetches_no_further_package_such_as_pandas(site, standard):
    local = json.loads((site / "live/packages/pyodide-lock.json").read_bytes())["packages"]
    further = [entry for name, entry in standard.packages.items() if name not in local]
    modules = {module for entry in further for module in entry["imports"]}
    assert "pandas" in modules
    for name in course.notebooks_and_sheets():
        if name.endswith(".ipynb"):
            assert imported(ROOT / name) & modules == set(), name


def test_a_pyodide_that_cannot_run_the_package_is_refused(standard, wheels):
    packages = standard.packages | {"numpy": {"version": "1.0"}}
    with pytest.raises(BuildError, match="needs numpy.*Pyodide has 1.0"):
        kernel.locked(replace(standard, packages=packages), wheels)
    del packages["matplotlib"]
    with pytest.raises(BuildError, match="needs matplotlib.*Pyodide has none"):
        kernel.locked(replace(standard, packages=packages), wheels)
