"""A lecturer opens a deck on a slow laptop that has never been to the site."""

import pytest
from playwright.sync_api import expect
from support.website import Lite

WATCH_FOR_DIALOGS = """window.dialogs = new Set();
new MutationObserver(() => {
    for (const dialog of document.getElementsByClassName("jp-Dialog")) dialogs.add(dialog.innerText)
}).observe(document, { childList: true, subtree: true });"""


@pytest.mark.slow
def test_a_deck_runs_from_a_cold_start_on_a_slow_processor(page, server):
    page.add_init_script(WATCH_FOR_DIALOGS)
    processor = page.context.new_cdp_session(page)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    (lite := Lite(page, server)).visit("slides/1_homework")
    lite.showing("slides/1_homework.ipynb").command("notebook:run-all-cells")

    page.locator(".sl-picture svg[role=img]").nth(1).wait_for()  # the deck has two widgets
    expect(page.get_by_alt_text("A still picture").filter(visible=True)).to_have_count(0)
    lite.widget(1).drag(1, 6)  # Run All leaves the last cell active, not this one.
    lite.widget(1).draws("1→6")
    lite.wait_until_kept("1→6")

    processor.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    assert len({slide.first.inner_text() for slide in lite.slides()}) > 3  # Page Down steps it
    assert page.evaluate("[...dialogs]") == []
