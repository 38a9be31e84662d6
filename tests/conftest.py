"""One Chromium for all the tests that drive one, since a process can have only one Playwright."""

import os
import shutil

import pytest
from support.lab import chromium


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("No browser was driven: there is no chromium or google-chrome on PATH.")
    with chromium(path) as browser:
        yield browser
