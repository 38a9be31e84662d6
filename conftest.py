"""Settings for every test, the doctests in src/ included."""

import math
import os

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

# In the kernels that the tests start, a slow cell must print the same as a quick one.
os.environ["SNAKES_AND_LADDERS_QUIET_SECONDS"] = "inf"
# The tests keep every core busy already, and threads that fight for one are very slow.
# NumPy reads this as it loads, so nothing above may import it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Seeded, and never timed: a property test must give the same verdict on every machine.
settings.register_profile(
    "course",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("course")

LEFT_OUT = """\
These were the quick checks. They left out:
  - the tests that drive a browser, build the website or install the wheel;
  - the tests marked slow, such as marking with nbgrader and the released notebooks;
  - nine in ten of the generated examples.
`python start.py test --all` runs everything."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="do less, unless tests are named")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """xdist sends each worker a path in UTF-8, which Windows would read in its own code page."""
    os.environ["PYTHONIOENCODING"] = "utf-8"


def pytest_configure(config):
    """Once a worker has started, the programs that it runs get the system's own encoding again."""
    if hasattr(config, "workerinput"):
        os.environ.pop("PYTHONIOENCODING", None)


def quick(config):
    """Tests that are asked for by their path are always run in full."""
    return config.getoption("quick") and config.args_source != pytest.Config.ArgsSource.ARGS


def is_slow(item):
    marks = {mark.name for mark in item.iter_markers()}
    return marks & {"slow", "install"} or {"browser", "site_tools"} & set(item.fixturenames)


def pytest_collection_modifyitems(config, items):
    if not quick(config):
        return
    slow = {item for item in items if isinstance(item, pytest.Function) and is_slow(item)}
    config.hook.pytest_deselected(items=list(slow))
    items[:] = [item for item in items if item not in slow]
    # A profile cannot lower a test's own max_examples, so this does as Hypothesis's plugin does.
    for test in filter(is_hypothesis_test, {getattr(item, "function", None) for item in items}):
        own = test._hypothesis_internal_use_settings
        test._hypothesis_internal_use_settings = settings(
            own, max_examples=math.ceil(own.max_examples / 10)
        )


def pytest_terminal_summary(terminalreporter, config):
    if quick(config):
        terminalreporter.section("left out")
        terminalreporter.line(LEFT_OUT)


@pytest.fixture(autouse=True)
def sl_in_doctests(doctest_namespace):
    import snakes_and_ladders

    doctest_namespace["sl"] = snakes_and_ladders
