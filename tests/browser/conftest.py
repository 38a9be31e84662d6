"""A real JupyterLab on a copy of the notebooks, and a real Chromium to drive it."""

import shutil
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from support.lab import COURSE_LAB, PLAIN_LAB, Lab, jupyter_server

ROOT = Path(__file__).parents[2]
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
