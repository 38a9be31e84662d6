"""One student's work, from the keyboard to the table of marks, by the manual's steps."""

import csv
import re

import nbformat
import pytest
from playwright.sync_api import expect
from support import manual
from support.lab import NOTEBOOK, Lab, jupyter_server

WORK = "submitted/ada/version_001/assignment"


def tab(browser, server):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.route(lambda url: not url.startswith(server[0]), lambda request: request.abort())
    return Lab(page, server)


def cell(lab, name):
    names = "cell => cell.model.getMetadata('nbgrader')?.grade_id"
    index = lab.page.evaluate(f"() => {NOTEBOOK}.content.widgets.map({names})").index(name)
    lab.page.evaluate(f"async () => {{ await {NOTEBOOK}.content.scrollToItem({index}, 'center') }}")
    return lab.page.locator(f".jp-Cell[data-windowed-list-index='{index}']")


def replace_text(cell, text):
    expect(cell.locator(".cm-content")).to_be_focused()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(text)
    cell.page.keyboard.press("Escape")


def answer(lab, code):
    # A double click leaves JupyterLab in command mode, where x cuts a cell and d, d deletes one.
    cell(lab, "q1_working").locator("em").dblclick()
    lab.page.keyboard.type("xdd")
    cell(lab, "q1c").locator("em").click()
    lab.page.keyboard.press("Enter")
    replace_text(cell(lab, "q1c"), "Visits count every return.")
    cell(lab, "q1_answers").locator(".cm-content").click()
    replace_text(cell(lab, "q1_answers"), code)
    lab.command("notebook:duplicate-below")
    lab.run().command("docmanager:save")
    assert lab.errors() == []  # though most of it is unanswered


def mark(lab):
    lab.page.get_by_role("menuitem", name="Nbgrader").click()
    lab.page.get_by_role("menuitem", name="Formgrader").click()
    grader = lab.page.frame_locator("iframe:visible")
    for link in "Manual Grading", "version_001", "assignment", "Submission #1":
        grader.get_by_role("link", name=link, exact=True).click()
    expect(grader.get_by_text("Visits count every return.")).to_be_visible()
    expect(grader.get_by_text("Not yet.")).to_be_visible()
    expect(grader.locator("input#q1a")).to_have_attribute("placeholder", "2")  # the marks are in
    with lab.page.expect_response(
        lambda reply: reply.request.method == "PUT" and "/api/grade/" in reply.url
    ):
        grader.locator("input#q1c").fill("1")
        grader.locator("input#q1c").blur()


@pytest.mark.slow
def test_from_a_students_keyboard_to_the_table_of_marks(browser, tmp_path):
    terminal = manual.Terminal(tmp_path)
    terminal.type(manual.MAKE + manual.COLLECT)
    home = terminal.folder
    key = (home / "keys/version_001/assignment.ipynb").read_text(encoding="utf-8")
    mean = re.search(r"answer_1a = \W+([\d/]+)", key)[1]
    before = nbformat.read(home / f"{WORK}.ipynb", as_version=4)
    assert manual.FORMGRADER == ["jupyter lab"]
    with jupyter_server(home, tmp_path / "jupyter") as server:
        lab = tab(browser, server).open(WORK)
        answer(lab, f"answer_1a = '{mean}'\nanswer_1b = 0")
        after = nbformat.read(home / f"{WORK}.ipynb", as_version=4)
        assert {c.id for c in before.cells} < {c.id for c in after.cells}
        terminal.type(manual.AUTOGRADE)
        mark(lab)
        lab.close()
    terminal.type(manual.EXPORT)
    with (home / "grades.csv").open(encoding="utf-8") as file:
        [row] = csv.DictReader(file)
    assert (row["score"], row["unmarked"]) == ("3.0", "q1_working q2d q2e")
    feedback = home / "feedback/ada/version_001/assignment.html"
    assert "Score: 3.0 / 40.0" in feedback.read_text(encoding="utf-8")
