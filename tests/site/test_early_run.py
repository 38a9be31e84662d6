"""A run that comes before the notebook has a kernel waits for one, and erases nothing meanwhile."""

import pytest
from playwright.sync_api import expect
from support.lab import NOTEBOOK
from support.website import Lite

#: No kernel starts until the test calls `allowKernels`.
HOLD_KERNELS = """const allowed = new Promise(allow => window.allowKernels = allow);
Object.defineProperty(window, "jupyterapp", { configurable: true, set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    const { sessions } = app.serviceManager, start = sessions.startNew.bind(sessions);
    sessions.startNew = async (...options) => (await allowed, start(...options));
} });"""
CELLS = f"{NOTEBOOK}.content"
OUTPUTS = f"{CELLS}.widgets.map(cell => cell.model.outputs?.length ?? 0)"


@pytest.mark.parametrize("reloaded", [False, True], ids=["first visit", "after a reload"])
def test_run_all_keeps_the_saved_outputs_while_it_waits_for_the_kernel(
    page_without_python, server, reloaded
):
    (page := page_without_python).add_init_script(HOLD_KERNELS)
    (lite := Lite(page, server)).visit("11c_rewards_and_endings")
    lite.showing("11c_rewards_and_endings.ipynb")
    if reloaded:
        page.wait_for_function("() => Object.values(sessionStorage).join().includes('11c_rewards')")
        page.reload()
        lite.showing("11c_rewards_and_endings.ipynb")
    expect(page.locator(".jp-OutputArea-output img").first).to_be_attached()
    saved = page.evaluate(OUTPUTS)

    lite.choose("Run", "Run All Cells")
    page.wait_for_function(f"() => {CELLS}.activeCellIndex === {CELLS}.widgets.length - 1")
    assert page.evaluate(OUTPUTS) == saved and any(saved)

    page.evaluate("allowKernels()")
    # This browser never loads Python, so a cell that has been sent to the kernel stays busy.
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text("[*]:")
