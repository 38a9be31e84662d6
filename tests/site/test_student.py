"""A student with nothing installed, and no way out to the internet."""

import re

import nbformat
from playwright.sync_api import expect
from support.lab import Widget
from support.website import EQUATION_SCROLLS, Lite

from snakes_and_ladders.course.assignments import papers, versions

ANSWER = 'answer_1a = "138/16"'  # unlike the folded solution, so that it can only be the student's


def test_from_the_front_page_to_homework_that_is_still_there_tomorrow(page, server):
    page.goto(f"{server.address}/")
    page.locator("article").get_by_role("link", name="02 The homework by hand").click()
    page.get_by_role("link", name="Run this notebook").click()
    lite = Lite(page, server).started()
    page.get_by_role("link", name="Your own sheet").click()
    expect(page.get_by_role("heading", name="Your own sheet")).to_be_in_viewport()

    lite.run_cell("import snakes_and_ladders as sl")
    lite.run_cell("answer_1a = ...", typing=ANSWER)
    expect(lite.run_cell("sl.check.expected_turns(answer_1a")).to_contain_text("Right.")

    cell = lite.run_cell("sl.explore(game)")
    view = cell.locator(".sl-view")
    expect(view).to_contain_text("Mean: 8.625")
    expect(cell.locator("img:visible")).to_have_count(0)  # so its still does not double it
    Widget(cell).drag(1, 6)
    expect(view.locator("svg[role=img]").first).to_have_attribute("aria-label", re.compile("1→6"))
    expect(view).to_contain_text(re.compile(r"Mean: 8(\.0+)? turns"))

    lite.wait_until_kept("138/16", "widget-view")
    page.reload()
    lite.started()
    expect(lite.cell("answer_1a =").locator(".cm-content")).to_have_text(ANSWER)
    cell = lite.cell("sl.explore(game)")
    expect(cell.locator("img:visible")).to_have_count(1)
    expect(cell.get_by_text(re.compile("model not found|Loading widget"))).to_be_hidden()

    with page.expect_download() as download:
        lite.choose("File", "Download")
    kept = nbformat.read(download.value.path(), as_version=4)
    assert ANSWER in [cell.source for cell in kept.cells]


def test_on_a_phone_the_live_notebook_has_the_whole_screen_and_its_equations_scroll(
    browser, server
):
    page = server.visitor(browser, width=390)
    page.goto(f"{server.address}/notebooks/02_homework_by_hand.html")
    page.get_by_role("link", name="Run this notebook").click()
    cell = Lite(page, server).started().run_cell("answer_1a = ...", typing="6 * 7")
    expect(cell).to_contain_text("42")
    assert cell.bounding_box()["width"] > 330
    page.wait_for_function(EQUATION_SCROLLS)
    page.context.close()


def test_an_instructors_own_assignment_can_be_uploaded_and_run(page, server):
    files = papers.class_set(versions.versions(1, seed=1))
    sent = files["students/version_001/assignment.ipynb"].encode()
    page.goto(f"{server.address}/live/lab/index.html")
    page.locator(".jp-Launcher").wait_for()
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").first.click()
    chooser.value.set_files({"name": "mine.ipynb", "mimeType": "application/json", "buffer": sent})
    page.locator(".jp-DirListing-item", has_text="mine.ipynb").dblclick()
    lite = Lite(page, server).started()

    expect(lite.run_cell("import snakes_and_ladders as sl").locator("img")).to_be_visible()
    lite.run_cell("answer_1a = ...", typing="answer_1a = answer_1b = 1000")
    expect(lite.run_cell("sl.check.expected_turns(answer_1a")).to_contain_text("Not yet.")

    with page.context.expect_page() as opened:
        lite.choose("Help", "Where Your Work Is Kept")
    expect(opened.value.locator("article h1")).to_contain_text("Your work in the browser")
