"""Whatever has become of the kernel, a widget shows once: live, or as its still."""

import re
from contextlib import suppress

import playwright.sync_api
from playwright.sync_api import expect
from support.lab import saved_pictures, shows_pictures, write_notebook

MAKE = "import snakes_and_ladders as sl; panel = sl.explore(sl.Game(sl.boards.HOMEWORK, die=4))"


def shows(lab, *, live, stills):
    expect(lab.page.locator(".jp-OutputArea-output > .widget-vbox:visible")).to_have_count(live)
    visible = lab.page.get_by_alt_text("A still picture").filter(visible=True)
    expect(visible).to_have_count(stills)


def hides(lab, words, count):
    """JupyterLab has written these words in place of each widget, and nobody sees them."""
    expect(lab.page.get_by_text(words)).to_have_count(count)
    expect(lab.page.get_by_text(words).filter(visible=True)).to_have_count(0)


def test_the_next_morning_every_picture_is_there(lab, course):
    name = "slides/2_paradox"  # which has two widgets, and both drawings and charts
    file = course / f"{name}.ipynb"
    pictures = saved_pictures(file)
    widgets = sum(alt.startswith("A still picture") for alt in pictures)
    assert 0 < widgets < len(pictures)
    shows_pictures(lab.open(name).page, pictures)  # as cloned, so not yet trusted
    shows(lab.run(), live=widgets, stills=0)
    lab.wait_for_autosave()
    assert file.read_text(encoding="utf-8").count('widget-view+json":') == widgets
    lab.lose_kernel()

    lab.open(name)  # which starts a kernel that knows none of the widgets
    # JupyterLab usually gives up on them in a few seconds, but now and then leaves them loading.
    with suppress(playwright.sync_api.TimeoutError):
        lab.page.get_by_text("model not found").first.wait_for(state="attached", timeout=10_000)
    hides(lab, re.compile("model not found|Loading widget"), widgets)
    shows_pictures(lab.page, pictures)
    lab.lose_kernel()

    lab.reopen_without_kernel()
    hides(lab, "Loading widget", widgets)
    shows_pictures(lab.page, pictures)


def test_a_live_widget_is_never_doubled(lab, course):
    twice = "display(panel); print('between'); display(panel)"
    write_notebook(course / "mine.ipynb", MAKE, "panel", twice, "sl.widgets.spread(panel.game)")
    shows(lab.open("mine").run(), live=4, stills=0)
    shows(lab.run(), live=4, stills=0)
    lab.wait_for_autosave()

    shows(lab.open("mine"), live=4, stills=0)  # the kernel is still alive
    lab.widget(0).slide("Die faces", +2)
    lab.widget(2).shows("Mean: 7.167 turns")
    lab.execute("panel.close()")
    shows(lab, live=1, stills=3)
    expect(lab.page.locator(".jp-OutputArea-output", has_text="between")).to_be_visible()

    shows(lab.restart_and_run(), live=4, stills=0)
    lab.restart()
    shows(lab, live=4, stills=0)  # they keep their last pictures


def test_a_notebook_that_somebody_else_ran_shows_its_stills(lab, course):
    mine, theirs = course / "mine.ipynb", course / "theirs.ipynb"
    write_notebook(mine, MAKE, "panel")
    lab.open("mine").run().wait_for_autosave()
    lab.lose_kernel()
    # Any change made outside JupyterLab loses its trust.
    theirs.write_bytes(mine.read_bytes().replace(b"die=4", b"die = 4"))
    shows(lab.open("theirs"), live=0, stills=1)
    expect(lab.page.locator("[data-still]")).to_have_count(0)  # so the filter did run
    assert lab.page.locator(".jp-OutputArea").last.inner_text().strip() == ""
