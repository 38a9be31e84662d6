"""The published kernel cannot be run offline, so hold it to the one that can."""

import json
from dataclasses import replace

import pytest

from tools.website import kernel
from tools.website.programs import BuildError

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


def test_a_pyodide_that_cannot_run_the_package_is_refused(standard, wheels):
    packages = standard.packages | {"numpy": {"version": "1.0"}}
    with pytest.raises(BuildError, match="needs numpy.*Pyodide has 1.0"):
        kernel.locked(replace(standard, packages=packages), wheels)
    del packages["matplotlib"]
    with pytest.raises(BuildError, match="needs matplotlib.*Pyodide has none"):
        kernel.locked(replace(standard, packages=packages), wheels)
