"""Settings for every test, the doctests in src/ included."""

import os

import pytest
from hypothesis import HealthCheck, settings

import snakes_and_ladders

# In the kernels that the tests start, a slow cell must print the same as a quick one.
os.environ["SNAKES_AND_LADDERS_QUIET_SECONDS"] = "inf"
# The tests keep every core busy already, and threads that fight for one are very slow.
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


@pytest.fixture(autouse=True)
def sl_in_doctests(doctest_namespace):
    doctest_namespace["sl"] = snakes_and_ladders
