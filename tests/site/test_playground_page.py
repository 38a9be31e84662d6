"""The page that is just the playground, on a phone."""

import re
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from support.examples import CLASSIC, HOMEWORK
from support.website import PHONE, Lite, finger

import snakes_and_ladders as sl

WITH_LADDER = sl.Game(CLASSIC.board.with_jump(23, 34))


@pytest.fixture
def phone(browser, server):
    page = server.visitor(browser, **PHONE)
    yield page
    page.context.close()


def shows(page, game):
    mean = f"Mean: {round(sl.Chain(game).expected_turns(), 3)} turns"
    expect(page.locator(".sl-words")).to_contain_text(mean)


def opened(page, server):
    page.goto(f"{server.address}/playground/index.html")
    page.locator(".sl-pad svg").wait_for()
    return page


def test_one_tap_and_one_drag_make_a_ladder_that_is_there_in_a_new_tab(phone, server):
    phone.goto(f"{server.address}/")
    button = phone.get_by_role("link", name="Drag a ladder")
    expect(button).to_be_in_viewport(ratio=1)
    button.tap()
    expect(phone.get_by_role("img", name="The classic board")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#progress")).to_contain_text(re.compile("MB so far|Starting|Solving"))

    expect(phone.locator(".sl-pad svg")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#waiting")).to_be_hidden()
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    with finger(phone, 23, 24, 34):
        change = sl.jump_effects(CLASSIC)[23, 34]
        expect(phone.locator(".sl-price")).to_contain_text(f"23→34 adds {change:.3f} turns")
    shows(phone, WITH_LADDER)
    phone.wait_for_function("Object.keys(localStorage).some(key => key.endsWith('.playground'))")

    again = phone.context.new_page()
    phone.close()
    shows(opened(again, server), WITH_LADDER)
    again.get_by_role("link", name="Which jumps help?").tap()
    expect(again.locator("article h1")).to_contain_text("05 Which jumps help?")


def test_two_tabs_lose_none_of_each_others_games(phone, server, tmp_path):
    other = opened(phone.context.new_page(), server)
    opened(phone, server).get_by_role("button", name="Save and open").tap()
    sl.write_game(HOMEWORK, file := tmp_path / "homework.json")
    with phone.expect_file_chooser() as chooser:
        phone.get_by_role("button", name="Upload").tap()
    chooser.value.set_files(file)
    shows(phone, HOMEWORK)
    phone.get_by_role("button", name="Save", exact=True).tap()
    expect(phone.locator(".sl-bar")).to_contain_text("Saved as 'my_game.json'")

    other.bring_to_front()
    other.get_by_role("slider").first.press("ArrowLeft")
    shows(other, replace(CLASSIC, die=5))
    other.get_by_role("button", name="Save and open").tap()
    other.get_by_role("button", name="Save", exact=True).tap()
    expect(other.locator(".sl-bar")).to_contain_text("Saved as 'my_game (2).json'")
    other.get_by_label("Saved games").select_option("my_game.json")
    expect(other.get_by_label("File name")).to_have_value("my_game.json")
    other.get_by_role("button", name="Open", exact=True).tap()
    shows(other, HOMEWORK)


def test_a_long_wait_shows_that_it_is_working(phone, server):
    opened(phone, server).get_by_role("button", name="Board").tap()
    phone.get_by_label("Last square").fill("2000")
    phone.keyboard.press("Enter")
    phone.wait_for_function("getComputedStyle(working).visibility === 'visible'")
    shows(phone, sl.Game(replace(CLASSIC.board, last=2000)))
    expect(phone.get_by_text("Working…")).to_be_hidden()


def test_where_storage_is_forbidden_it_runs_and_says_that_it_keeps_nothing(phone, server):
    refuse = "{get() { throw new DOMException('Access is denied', 'SecurityError') }}"
    phone.add_init_script(f"Object.defineProperty(window, 'localStorage', {refuse})")
    expect(opened(phone, server).get_by_text("This window cannot keep files")).to_be_visible()
    phone.locator(".sl-pad").scroll_into_view_if_needed()
    with finger(phone, 23, 24, 34):
        expect(phone.locator(".sl-price")).to_contain_text("23→34")
    shows(phone, WITH_LADDER)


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
def test_it_has_the_theme_of_the_pages_to_read(phone, server, device, chosen, is_dark):
    phone.emulate_media(color_scheme=device)
    phone.add_init_script(f"localStorage.mode = '{chosen}'")
    phone.goto(f"{server.address}/playground/index.html")
    colour = "rgb(20, 24, 30)" if is_dark else "rgb(255, 255, 255)"
    expect(phone.locator("body")).to_have_css("background-color", colour)


def test_no_address_runs_the_code_that_it_carries(page, server, site):
    """JupyterLite's repl app would. So each app that is published is given its parameters."""
    apps = dict.fromkeys(["lab", "notebooks"], "00_start_here.ipynb")
    apps |= {"tree": "", "edit": "slides/lesson_plans.md"}  # with a path, tree goes on to edit
    assert {path.parent.name for path in site.glob("live/*/index.html")} == apps.keys()
    code = f"import js; js.fetch('{server.address}/carried')"
    carried = urlencode({"kernel": "python", "execute": 1, "code": code, "pyodide": "carried"})
    page.goto(f"{server.address}/playground/index.html?{carried}#{carried}")
    page.locator(".sl-pad svg").wait_for()
    for app, path in apps.items():
        page.goto(f"{server.address}/live/{app}/index.html?{carried}" + (path and f"&path={path}"))
        page.locator(".jp-Cell, .jp-DirListing-item, .cm-content").first.wait_for(state="attached")
        if kernels := path.count(".ipynb"):
            Lite(page, server).started().outputs("pass")  # which would come after that code
        assert page.evaluate("[...jupyterapp.serviceManager.kernels.running()].length") == kernels
    assert not [
        path for path in server.sent + server.missing if path.split("?")[0].endswith("carried")
    ]
