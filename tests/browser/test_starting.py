"""A kernel starts in silence, a run waits for it, and JupyterLab never starts as a deck."""

import re

import pytest
from playwright.sync_api import expect
from support.lab import KERNEL, NOTEBOOK, write_notebook

COUNTS = f"{NOTEBOOK}.content.widgets.map(cell => cell.model.executionCount).join()"


@pytest.mark.parametrize("launcher", ["course", "binder"])
def test_a_kernel_starts_and_restarts_in_silence(lab, course):
    write_notebook(course / "mine.ipynb", "import time; time.sleep(1)")
    lab.open("mine").run().restart_and_run()
    assert lab.errors() == []


def test_cells_still_run_if_the_courses_extension_fails_to_load(lab, course):
    write_notebook(course / "mine.ipynb", "print(6 * 7)")
    lab.page.route(re.compile("snakes-and-ladders/plugin.js"), lambda route: route.abort())
    lab.open("mine").run()
    expect(lab.page.locator(".jp-OutputArea-output")).to_have_text(["42"])
    assert not lab.page.evaluate("jupyterapp.hasPlugin('snakes-and-ladders:run')")


def test_a_busy_kernel_can_be_asked_for_its_widgets(lab, course):
    """The question waits behind a cell, as does the opening of the channel that it is asked on."""
    write_notebook(course / "mine.ipynb", "")
    lab.open("mine").page.evaluate(
        f"""async () => {{
            {KERNEL}.requestExecute({{code: 'import time; time.sleep(2)'}});
            const comm = {KERNEL}.createComm('jupyter.widget.control');
            comm.open({{}}, {{version: '1.0.0'}});
            await comm.send({{method: 'request_states'}}).done }}"""
    )
    assert lab.errors() == []


@pytest.mark.parametrize("slow", ["/checkpoints", "/api/sessions"])
def test_run_all_keeps_the_saved_outputs_while_it_waits_for_the_kernel(lab, course, slow):
    """JupyterLab makes a checkpoint, and then asks for a kernel. Either answer may be late."""
    write_notebook(course / "mine.ipynb", "x = 6", "x *= 7", "print('now', x)", saved="before")
    page, held = lab.page, []

    def hold(route):
        held.append(route) if route.request.method == "POST" else route.continue_()

    page.route(lambda address: slow in address, hold)
    with page.expect_request(lambda request: slow in request.url and request.method == "POST"):
        lab.visit("mine")
    outputs = page.locator(".jp-OutputArea-output")
    expect(outputs).to_have_text(["before"] * 3)
    lab.choose("Run", "Run All Cells")
    page.wait_for_function(f"() => {NOTEBOOK}.content.activeCellIndex === 2")
    expect(outputs).to_have_text(["before"] * 3)

    page.unroute_all()  # which lets the held requests go on
    expect(outputs).to_have_text(["now 42"])
    page.wait_for_function(f"() => {COUNTS} === '1,2,3'")


def test_run_all_runs_every_cell_after_the_kernel_was_shut_down(lab, course):
    write_notebook(course / "mine.ipynb", "x = 6", "x *= 7", "print('now', x)", saved="before")
    lab.open("mine").lose_kernel()
    lab.choose("Run", "Run All Cells")
    expect(lab.page.locator(".jp-OutputArea-output")).to_have_text(["now 42"])


def test_a_tab_closed_in_deck_mode_leaves_the_next_one_a_notebook(lab, course):
    write_notebook(course / "mine.ipynb", "")
    write_notebook(course / "tomorrow.ipynb", "")
    lab.open("mine")
    with lab.page.expect_response(lambda r: "deck:plugin" in r.url and r.request.method == "PUT"):
        lab.command("deck:start")
    lab.lose_kernel()
    lab.page.goto("about:blank")

    page = lab.open("tomorrow").page
    expect(page.get_by_role("menuitem", name="Run", exact=True)).to_be_visible()
    assert not page.locator(".jp-Deck").count()
