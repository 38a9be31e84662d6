"""The other browser tests use Chromium. This one keeps the board working in Firefox."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support.lab import KERNEL, PATIENCE, write_notebook

pytestmark = pytest.mark.slow


@pytest.fixture
def firefox(monkeypatch):
    program, driver = shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("Firefox was not driven: firefox and geckodriver must both be on PATH.")
    monkeypatch.setenv("SE_OFFLINE", "true")  # or Selenium may fetch programs of its own
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1280, 1200)
        yield browser


def test_a_drag_adds_a_ladder(firefox, server, course):
    code = "import snakes_and_ladders as sl\nsl.explore(sl.Game(sl.boards.CLASSIC))"
    write_notebook(course / "mine.ipynb", code)
    address, token = server("course")
    until = WebDriverWait(firefox, PATIENCE).until

    def holds(condition):
        until(lambda _: firefox.execute_script(f"return {condition}"), condition)

    def shows(words):
        holds(f"document.querySelector('.sl-words')?.textContent.includes('{words}')")

    firefox.get(f"{address}/lab/tree/{course.name}/mine.ipynb?reset&token={token}")
    holds(f"{KERNEL}?.status === 'idle' && !document.querySelector('#jupyterlab-splash')")
    firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
    shows("Mean: 39.598 turns")
    holds("!document.querySelector('[data-still]')?.checkVisibility()")

    foot, top = (firefox.find_element(By.CSS_SELECTOR, f'[data-square="{s}"]') for s in (79, 81))
    drag = webdriver.ActionChains(firefox).click_and_hold(foot).move_by_offset(7, 0)
    drag.move_to_element(top).release().perform()
    shows("Mean: 42.342 turns")
    firefox.execute_script(f"return {KERNEL}.shutdown()")
