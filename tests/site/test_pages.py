"""The pages to read, in a real browser."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from support.website import PHONE

from tools.website import links

FAULTS = """() => {
    const article = document.querySelector('article, main').cloneNode(true);
    article.querySelectorAll('mjx-container, pre, code, script, style').forEach(e => e.remove());
    return [
        document.documentElement.scrollWidth > innerWidth && 'wider than the screen',
        document.querySelector('mjx-merror')?.title,
        article.textContent.match(/.{0,20}(\\$\\$|\\\\[a-zA-Z(\\[]).{0,20}/)?.[0],  // raw TeX
        ...[...document.images].map(image => !image.naturalWidth && `no picture: ${image.alt}`),
    ].filter(Boolean) }"""
TYPESET = """() => !document.querySelector('.math:not(:has(mjx-container))')"""


def test_every_page_is_typeset_and_fits_a_phone_in_the_dark(browser, server, site):
    page, faults = server.visitor(browser, width=390, color_scheme="dark"), {}
    for path in links.pages(site):
        if not {"_downloads", "playground"} & set(path.relative_to(site).parts):
            page.goto(f"{server.address}/{path.relative_to(site).as_posix()}")
            page.wait_for_function(TYPESET)
            expect(page.locator("html")).to_have_attribute("data-theme", "dark")
            expect(page.locator("a.run:visible")).to_be_in_viewport(ratio=1)
            faults[path.name] = page.evaluate(FAULTS)
    page.context.close()
    assert {name: found for name, found in faults.items() if found} == {}


def test_a_phone_can_open_the_menu_and_unfold_a_solution(browser, server):
    page = server.visitor(browser, width=390)
    page.goto(f"{server.address}/")
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("dialog").get_by_role("link", name="02 The homework by hand").click()
    fold = page.locator("details", has_text='answer_1a = "69/8"')
    expect(fold.locator("summary")).to_be_visible()
    expect(fold.locator("pre")).to_be_hidden()
    fold.locator("summary").click()
    expect(fold.locator("pre")).to_be_visible()
    page.context.close()


@pytest.mark.parametrize(
    "address",
    [
        "notebooks/02_homework_by_hand.html",
        "live/notebooks/index.html?path=02_homework_by_hand.ipynb",
    ],
)
def test_on_a_phone_a_long_equation_scrolls_and_has_a_shadow(browser, server, address):
    page = server.visitor(browser, width=390)
    page.goto(f"{server.address}/{address}")
    page.wait_for_function("""() => [...document.querySelectorAll('mjx-container')].some(equation =>
        (equation.scrollLeft = 20, equation.scrollLeft > 0)
        && getComputedStyle(equation).backgroundImage.includes('gradient'))""")
    page.context.close()


# Search

TAUGHT = {
    "fundamental matrix": ("02_homework_by_hand", "Where do the turns go?"),
    "stationary": ("11b_the_long_run", "The balance equations"),
    "Markov property": ("01_the_game_as_a_markov_chain", "Only the square matters"),
    "absorbing states": ("01_the_game_as_a_markov_chain", "Only the square matters"),
    "standard error": ("03_homework_by_simulation", "How close is close enough?"),
    "first step equation": ("02_homework_by_hand", "Condition on the first roll"),
    "periods": ("11b_the_long_run", "Periods"),
    "irreducible": ("11_any_chain", "What the textbooks call things"),
    "steady state": ("11b_the_long_run", "The balance equations"),
    "stationery": ("11b_the_long_run", "The balance equations"),
}


@pytest.mark.parametrize("term", TAUGHT)
def test_a_search_lands_on_the_section_that_teaches_the_term(browser, server, term):
    page, (notebook, heading) = server.visitor(browser, **PHONE), TAUGHT[term]
    page.goto(f"{server.address}/search.html")
    page.locator(".bd-search-container input").fill(term)
    page.keyboard.press("Enter")
    first = (results := page.locator("#search-results")).locator("li").first
    expect(first.locator("mark").first).to_be_visible()
    expect(results).not_to_contain_text(re.compile(r"\\[a-zA-Z(\[]|\$"))  # once it is typeset
    word = first.locator("mark").first.inner_text()
    first.get_by_role("link", name=heading).tap()
    expect(page).to_have_url(re.compile(f"notebooks/{notebook}.html#"))
    page.wait_for_function(TYPESET)
    section = page.locator("article").get_by_role("heading", name=heading).locator("..")
    on_screen = """section => [...section.querySelectorAll('h2, h3, p, li')].filter(part => {
        const box = part.getBoundingClientRect();
        return box.top > 0 && box.top < innerHeight - 100 }).map(part => part.textContent).join()"""
    page.wait_for_function(
        f"([section, word]) => ({on_screen})(section).toLowerCase().includes(word)",
        arg=[section.element_handle(), word.lower()],
    )
    page.context.close()


def test_every_result_leads_to_a_section_and_none_gives_away_a_solution(site):
    found = (site / "_static/sections.json").read_text(encoding="utf-8")
    pages = {
        path.relative_to(site).as_posix(): path.read_text("utf-8") for path in links.pages(site)
    }
    for section in json.loads(found):
        page, name = section["url"].split("#")
        assert f'id="{name}"' in pages[page]
    assert "answer_1a = ..." in found and "answer_4_3 = 7" not in found


def test_a_search_for_markup_is_only_a_search(page, server):
    words = "<img src=x onerror=document.title='ran'> zzzz"
    page.goto(f"{server.address}/search.html?q={quote(words)}")
    expect(page.locator("#search-status")).to_have_text("No section has all of those words.")
    expect(page.locator(".bd-search-container input")).to_have_value(words)
    assert page.title() != "ran"
