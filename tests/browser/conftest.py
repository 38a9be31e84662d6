"""A real JupyterLab on a copy of the notebooks, and a real Chromium to drive it."""

import shutil
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from support.lab import COURSE_LAB, NOTEBOOK, PLAIN_LAB, Lab, jupyter_server, write_notebook

ROOT = Path(__file__).parents[2]
GAMES = "import snakes_and_ladders as sl; classic = sl.Game(sl.boards.CLASSIC)"
LAUNCHERS = {
    "course": COURSE_LAB,
    "binder": [ROOT / "binder" / "start", *PLAIN_LAB],
    "plain": PLAIN_LAB,
}


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="session")
def server(served, tmp_path_factory):
    """The server that a launcher starts, started when it is first asked for."""
    with ExitStack() as running:

        @cache
        def start(launcher):
            home = tmp_path_factory.mktemp("jupyter")
            return running.enter_context(jupyter_server(served, home, LAUNCHERS[launcher]))

        yield start


@pytest.fixture
def course(served, tmp_path):
    """A fresh copy of the notebooks, because autosave changes them."""
    return shutil.copytree(ROOT / "notebooks", served / tmp_path.name)


@pytest.fixture
def launcher():
    return "course"


@pytest.fixture(scope="session")
def window(browser):
    """One for all the tests, so that JupyterLab's scripts are fetched and compiled once."""
    return browser.new_context(viewport={"width": 1280, "height": 720}, has_touch=True)


@pytest.fixture
def lab(window, server, launcher, course):
    lab = Lab(window.new_page(), server(launcher), course.name)
    yield lab
    print(*lab.traffic, sep="\n")  # which pytest shows if the test failed
    errors = lab.errors()
    lab.close()
    # A plain kernel complains as it starts, for the reason that course/lab.py gives.
    assert errors == [] or launcher == "plain"


@pytest.fixture(scope="module")
def shared_lab(window, server, served):
    """One tab and one kernel for a whole file of tests, since they take seconds to start."""
    folder = Path(tempfile.mkdtemp(dir=served))
    write_notebook(folder / "mine.ipynb", "")
    lab = Lab(window.new_page(), server("course"), folder.name).open("mine")
    yield lab
    lab.close()


@pytest.fixture
def show(shared_lab, tmp_path):
    """Run some code in the shared tab, in an empty folder, and give the widget that it shows."""
    lab, heard = shared_lab, len(shared_lab.errors())
    lab.page.bring_to_front()
    lab.execute(f"{GAMES}; import os; os.chdir({str(tmp_path)!r})")

    def run(code):
        lab.command("notebook:clear-all-cell-outputs")
        cell = f"{NOTEBOOK}.model.cells.get(0).sharedModel"
        lab.page.evaluate(f"code => {cell}.setSource(code)", code)
        return lab.run().widget()

    yield run
    print(*lab.traffic, sep="\n")
    assert lab.errors()[heard:] == []
