"""The site as `python start.py site` builds it, with a local Pyodide, on a plain file server."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from support.website import serving

from tools.website.programs import ROOT

MOST_SECONDS = 1200


def pytest_itemcollected(item):
    if "site" in item.fixturenames:
        item.add_marker(pytest.mark.install)


@pytest.fixture(scope="session")
def site_tools():
    if not (shutil.which("npm") and any(ROOT.glob(".venv-site/installed-*"))):
        give_up = pytest.fail if os.environ.get("REQUIRE_SITE") else pytest.skip
        give_up("The website was not tested. Install Node.js, and run `python start.py site` once.")


@pytest.fixture(scope="session")
def site(site_tools, tmp_path_factory):
    """Built once in a run, by whichever of its processes comes first."""
    shared = Path(tmp_path_factory.getbasetemp())
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    site, log = shared / "site", shared / "site.log"
    with FileLock(shared / "site.lock", timeout=MOST_SECONDS):
        if not log.exists():
            options = "--local-pyodide", "--uncommitted", "--into", site
            command = [sys.executable, ROOT / "start.py", "site", *options]
            with log.open("wb") as said:
                done = subprocess.run(command, stdout=said, stderr=said, timeout=MOST_SECONDS)
            (shared / "site.status").write_text(str(done.returncode))
    assert (shared / "site.status").read_text() == "0", log.read_text(errors="replace")
    return site


@pytest.fixture(scope="module")
def server(site):
    """Its tests fail if the site asks for anything outside, or for a file that is not there."""
    with serving(site) as server:
        yield server
    assert (server.outside, server.missing) == ([], [])


@pytest.fixture
def page(browser, server):
    page = server.visitor(browser)
    yield page
    page.context.close()


@pytest.fixture
def page_without_python(browser, server):
    """A much cheaper visit, for a test that runs no code. Its kernels are for ever starting."""
    page = server.visitor(browser, python=False)
    yield page
    page.context.close()
