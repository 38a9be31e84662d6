"""A student with two tabs, which share one set of files."""

import pytest
from playwright.sync_api import expect
from support.saving import saves_may_overlap
from support.website import Lite

FIRST, OTHER = "00_start_here.ipynb", "assignments/1_another_board.ipynb"
ANSWER, BETTER = "answer_0_1 = 'first try'", "answer_0_1 = 'second try'"


def press_run(page, server, path):
    page.goto(f"{server.address}/notebooks/{path.removesuffix('.ipynb')}.html")
    page.get_by_role("link", name="Run this notebook").click()
    return Lite(page, server).showing(path)


def test_a_run_button_opens_only_its_own_notebook_and_a_reload_keeps_it(
    page_without_python, server
):
    one = press_run(page := page_without_python, server, FIRST)
    one.type_in("answer_0_1 =", ANSWER)
    one.wait_until_kept(ANSWER)
    two = press_run(page.context.new_page(), server, OTHER)
    assert (one.open_files(), two.open_files()) == ([FIRST], [OTHER])

    page.bring_to_front()
    page.reload()
    assert (one.showing(FIRST).open_files(), two.open_files()) == ([FIRST], [OTHER])
    expect(one.cell("answer_0_1 =")).to_contain_text(ANSWER)

    two.page.close()
    assert press_run(page, server, OTHER).open_files() == [OTHER]


@pytest.mark.parametrize("width", [1280, 390], ids=["JupyterLab", "a phone"])
def test_a_notebook_moves_between_tabs_with_all_that_was_typed(browser, server, width):
    page = server.visitor(browser, width=width, python=False)
    one = press_run(page, server, FIRST)
    one.command("docmanager:toggle-autosave")  # so that only the move can have saved the answers
    one.type_in("answer_0_1 =", ANSWER)

    two = press_run(page.context.new_page(), server, FIRST)
    expect(two.cell("answer_0_1 =")).to_contain_text(ANSWER)
    assert one.open_files() == []
    two.type_in("answer_0_1 =", BETTER)

    page.bring_to_front()
    page.get_by_role("button", name="Bring it back").click()
    expect(one.showing(FIRST).cell("answer_0_1 =")).to_contain_text(BETTER)
    assert two.open_files() == []
    saves_may_overlap(one)
    for tab in page.context.pages:
        expect(tab.locator(".jp-Dialog")).to_have_count(0)
    page.context.close()
