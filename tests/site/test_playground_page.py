"""The page that is just the playground, on a phone."""

import re
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from support.examples import CLASSIC, HOMEWORK
from support.website import PHONE, SUB_PATH, Lite, finger

import snakes_and_ladders as sl

WITH_LADDER = sl.Game(CLASSIC.board.with_jump(23, 34))
#: What is typed as a file's name, and what it is saved as. Neither names nor lengths are in order.
NAMES = {
    "../up": "up.json",
    "Ana/Tom 12/31": "Ana-Tom 12-31.json",
    "zoo": "zoo.json",
    "b": "b.json",
}
#: Python gets no message until `release()`, as if it were busy with a long calculation.
HOLD_MESSAGES = """() => {
    const post = Worker.prototype.postMessage;
    const released = new Promise(release => window.release = release);
    Worker.prototype.postMessage = function (message) {
        released.then(() => post.call(this, message)) } }"""


@pytest.fixture
def phone(browser, server):
    page = server.visitor(browser, **PHONE)
    yield page
    page.context.close()


def shows(page, game):
    mean = f"Mean: {round(sl.Chain(game).expected_turns(), 3)} turns"
    expect(page.locator(".sl-words")).to_contain_text(mean)


def opened(page, server, parameters=""):
    page.goto(f"{server.address}/playground/index.html{parameters}")
    page.locator(".sl-pad svg").wait_for()
    return page


def save(page, typed, saved):
    page.get_by_label("File name").fill(typed)
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.locator(".sl-bar")).to_contain_text(f"Saved as '{saved}'")


def first_visit(page, server):
    """One tap from the front page and one drag make a ladder."""
    page.goto(f"{server.address}/")
    button = page.get_by_role("link", name="Drag a ladder")
    expect(button).to_be_in_viewport(ratio=1)
    button.tap()
    expect(page.get_by_role("img", name="The classic board")).to_be_in_viewport(ratio=1)
    expect(page.locator("#progress")).to_contain_text(re.compile("MB so far|Starting|Solving"))

    expect(page.locator(".sl-pad svg")).to_be_in_viewport(ratio=1)
    expect(page.locator("#waiting")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    with finger(page, 23, 24, 34):
        change = sl.jump_effects(CLASSIC)[23, 34]
        expect(page.locator(".sl-price")).to_contain_text(f"23→34 adds {change:.3f} turns")
    shows(page, WITH_LADDER)
    expect(page.locator(".sl-words p").first).to_be_in_viewport(ratio=1)


def test_games_and_saves_outlast_a_visit_and_two_tabs_lose_none(phone, server, tmp_path):
    # This save is as release f58eadb kept it, with no time.
    sl.write_game(HOMEWORK, file := tmp_path / "homework.json")
    phone.goto(f"{server.address}/your_work.html")
    old = [f"{SUB_PATH}/playground/ old.json", file.read_text(encoding="utf-8")]
    phone.evaluate("entry => localStorage.setItem(...entry)", old)

    first_visit(phone, server)
    phone.get_by_role("button", name="Save and open").tap()
    expect(phone.get_by_label("File name")).to_have_value("my_game.json")
    for typed, saved in NAMES.items():
        save(phone, typed, saved)
    phone.wait_for_function("!document.body.classList.contains('working')")

    other = opened(phone.context.new_page(), server)
    shows(other, WITH_LADDER)
    other.get_by_role("button", name="Save and open").tap()
    newest_first = [*reversed(NAMES.values()), "old.json", ""]
    expect(other.get_by_label("Saved games").locator("option")).to_have_text(newest_first)

    phone.bring_to_front()
    with phone.expect_file_chooser() as chooser:
        phone.get_by_role("button", name="Upload").tap()
    chooser.value.set_files(file)
    shows(phone, HOMEWORK)
    save(phone, "ours", "ours.json")
    phone.wait_for_function("!document.body.classList.contains('working')")

    other.bring_to_front()
    save(other, "ours", "ours (2).json")
    other.get_by_label("Saved games").select_option("ours.json")
    expect(other.get_by_label("File name")).to_have_value("ours.json")
    other.get_by_role("button", name="Open", exact=True).tap()
    shows(other, HOMEWORK)
    other.get_by_role("link", name="Which jumps help?").tap()
    expect(other.locator("article h1")).to_contain_text("05 Which jumps help?")


def test_where_storage_is_forbidden_it_says_so_and_a_long_wait_shows_that_it_is_working(
    phone, server
):
    refuse = "{get() { throw new DOMException('Access is denied', 'SecurityError') }}"
    phone.add_init_script(f"Object.defineProperty(window, 'localStorage', {refuse})")
    expect(opened(phone, server).get_by_text("This window cannot keep files")).to_be_visible()
    phone.get_by_role("button", name="Board").tap()
    phone.evaluate(HOLD_MESSAGES)
    phone.get_by_label("Last square").fill("300")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Working…")).to_be_visible()
    phone.evaluate("release()")
    shows(phone, sl.Game(replace(CLASSIC.board, last=300)))
    expect(phone.get_by_text("Working…")).to_be_hidden()


def test_a_download_that_fails_is_reported_beside_the_board(phone, server):
    phone.context.route("**/pyodide-lock.json", lambda request: request.abort())
    phone.goto(f"{server.address}/playground/index.html")
    expect(phone.get_by_role("alert")).to_contain_text("Check your connection")
    expect(phone.get_by_role("img", name="The classic board")).to_be_visible()


@pytest.mark.parametrize(
    "device, chosen, is_dark",
    [
        ("dark", "auto", True),
        ("light", "auto", False),
        ("dark", "light", False),
        ("light", "dark", True),
    ],
)
def test_it_has_the_theme_of_the_pages_to_read(
    page_without_python, server, device, chosen, is_dark
):
    (page := page_without_python).emulate_media(color_scheme=device)
    page.add_init_script(f"localStorage.mode = '{chosen}'")
    page.goto(f"{server.address}/playground/index.html")
    colour = "rgb(20, 24, 30)" if is_dark else "rgb(255, 255, 255)"
    expect(page.locator("body")).to_have_css("background-color", colour)


def test_no_address_runs_the_code_that_it_carries(page, server, site):
    """JupyterLite's repl app would. So each app that is published is given its parameters."""
    apps = dict.fromkeys(["lab", "notebooks"], "00_start_here.ipynb")
    apps |= {"tree": "", "edit": "slides/lesson_plans.md"}  # with a path, tree goes on to edit
    assert {path.parent.name for path in site.glob("live/*/index.html")} == apps.keys()
    code = f"import js; js.fetch('{server.address}/carried')"
    carried = urlencode({"kernel": "python", "execute": 1, "code": code, "pyodide": "carried"})
    opened(page, server, f"?{carried}#{carried}")
    for app, path in apps.items():
        page.goto(f"{server.address}/live/{app}/index.html?{carried}" + (path and f"&path={path}"))
        page.locator(".jp-Cell, .jp-DirListing-item, .cm-content").first.wait_for(state="attached")
        if kernels := path.count(".ipynb"):
            Lite(page, server).started().outputs("pass")  # which would come after that code
        assert page.evaluate("[...jupyterapp.serviceManager.kernels.running()].length") == kernels
    assert not [
        path for path in server.sent + server.missing if path.split("?")[0].endswith("carried")
    ]
