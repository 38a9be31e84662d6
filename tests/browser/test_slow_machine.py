"""Widgets on a machine that is slow, or that loses messages or its kernel."""

import re

from playwright.sync_api import expect
from support.lab import Lab, unpacked, write_notebook

EXPLORE = "import snakes_and_ladders as sl; sl.explore(sl.Game(sl.boards.CLASSIC))"
#: anywidget loads a widget's script from a Blob. This makes the script wait until `release()`,
#: and for at least three seconds, because anywidget gives up on a script after two.
HOLD_THE_SCRIPT = """
window.released = new Promise(release => window.release = release);
const wait = "await Promise.all([released, new Promise(done => setTimeout(done, 3000))]);";
window.Blob = class extends Blob {
    constructor(parts, options) {
        super(options?.type === "text/javascript" ? [wait, ...parts] : parts, options);
    }
};"""

WATCH_FOR_DIALOGS = """
new MutationObserver(() => {
    for (const dialog of document.getElementsByClassName("jp-Dialog")) noteDialog(dialog.innerText);
}).observe(document, { childList: true, subtree: true });"""


class Wire:
    """The connection from the kernel. While it `is_faulty`, it drops each message to a stage."""

    def __init__(self, page):
        self.is_faulty, self._stages = True, set()
        page.route_web_socket(re.compile("/api/kernels/"), self._connect)

    def _connect(self, browser):
        browser.connect_to_server().on_message(lambda frame: self._carry(browser, frame))

    def _carry(self, browser, frame):
        kind, content = unpacked(frame)
        if kind == "comm_open" and "scene" in content["data"]["state"]:
            self._stages.add(content["comm_id"])
        if not (self.is_faulty and kind == "comm_msg" and content["comm_id"] in self._stages):
            browser.send(frame)


def test_a_deck_runs_from_a_cold_start_on_a_slow_processor(browser, server, course, request):
    """The browser has nothing cached, and Run All comes as soon as there is a cell to see."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as window:
        lab = Lab(page := window.new_page(), server("course"), course.name)
        request.addfinalizer(lambda: print(*lab.traffic, sep="\n"))
        dialogs = []
        page.expose_function("noteDialog", lambda words: dialogs.append(words))
        page.add_init_script(WATCH_FOR_DIALOGS)
        lab.visit("slides/2_paradox")
        page.get_by_role("heading", name="One more ladder").wait_for()
        window.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        lab.choose("Run", "Run All Cells")

        expect(page.locator(".sl-picture svg[role=img]")).to_have_count(2)
        expect(page.get_by_alt_text("A still picture").filter(visible=True)).to_have_count(0)
        lab.wait_for_run_all()
        lab.widget(0).drag(2, 7)  # in a cell that is not the active one
        lab.widget(0).draws("2→7")
        lab.widget(1).drag(81, 82)
        lab.widget(1).shows("without 79→82")
        lab.wait_for_autosave()
        assert dialogs == [] and lab.errors() == []
        lab.close()


def test_a_widget_whose_script_is_late_keeps_its_still_and_then_works(lab, course):
    write_notebook(course / "mine.ipynb", EXPLORE)
    lab.page.add_init_script(HOLD_THE_SCRIPT)
    widget, still = lab.open("mine").run().widget(), lab.page.get_by_alt_text("A still picture")
    expect(widget.root.get_by_role("slider")).to_be_visible()  # The script has not named it yet.
    expect(still).to_be_visible()
    lab.page.evaluate("release()")
    widget.shows("Mean: 39.598 turns")
    expect(still).to_be_hidden()
    widget.drag(79, 81)
    widget.shows("Mean: 42.342 turns")


def test_a_widget_that_hears_nothing_is_drawn_and_says_what_to_do(lab, course):
    write_notebook(course / "mine.ipynb", EXPLORE, "sl.widgets.ruin()")
    wire = Wire(lab.page)
    board, ruin = lab.open("mine").run().widget(0), lab.widget(1)
    board.shows("Mean: 39.598 turns")
    ruin.shows("You reach 8")
    board.drag(79, 81)
    ruin.slide("Stake", +1)
    for widget in board, ruin:
        widget.says("run this cell again")

    wire.is_faulty = False
    ruin.slide("Stake", +1)
    ruin.shows("The stake is 3")
    expect(ruin.root.get_by_role("status")).to_be_hidden()

    lab.lose_kernel()
    ruin.slide("Stake", +1)
    ruin.says("run this cell again")
