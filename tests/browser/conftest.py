"""A real JupyterLab on a copy of the notebooks, and a real Chromium to drive it."""

import os
import shutil
from pathlib import Path

import pytest
from lab import Lab, chromium, jupyter_server

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("The widgets were not driven: there is no chromium or google-chrome on PATH.")
    with chromium(path) as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    shutil.copytree(NOTEBOOKS, home / "notebooks")
    with jupyter_server(home / "notebooks", home) as address:
        yield address


@pytest.fixture
def lab(browser, server):
    lab = Lab(browser.new_page(viewport={"width": 1280, "height": 720}), server)
    yield lab
    errors = lab.errors()
    lab.close()
    assert errors == []
