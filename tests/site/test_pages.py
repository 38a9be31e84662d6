"""The pages to read, in a real browser."""

import json
import re
from urllib.parse import quote

import pytest
from bs4 import BeautifulSoup, SoupStrainer
from playwright.sync_api import expect
from support.website import EQUATION_SCROLLS, PHONE

from tools.website import links

FAULTS = """() => {
    const article = document.querySelector('article, main').cloneNode(true);
    article.querySelectorAll('mjx-container, pre, code, script, style').forEach(e => e.remove());
    return [
        document.documentElement.scrollWidth > innerWidth && 'wider than the screen',
        document.querySelector('mjx-merror')?.title,
        document.querySelector('mjx-mtext[style*="color: red"]') && 'an unknown TeX command',
        article.textContent.match(/.{0,20}(\\$\\$|\\\\[a-zA-Z(\\[]).{0,20}/)?.[0],  // raw TeX
        ...[...document.images].map(image => !image.naturalWidth && `no picture: ${image.alt}`),
    ].filter(Boolean) }"""
TYPESET = """() => !document.querySelector('.math:not(:has(mjx-container))')"""
#: The first line of each cell or solution that is too narrow for its code, or for 100 characters.
TOO_NARROW = """() => {
    for (const fold of document.querySelectorAll('details')) fold.open = true;
    const blocks = [...document.querySelectorAll('.cell_input pre, details pre')];
    for (const block of blocks) {
        block.append('\\n' + 'x'.repeat(100));
        block.style.whiteSpace = 'pre';
    }
    return blocks.filter(block => block.scrollWidth > block.clientWidth)
        .map(block => `too narrow: ${block.textContent.split('\\n')[0]}`) }"""
LAPTOP = {"width": 1280 - 17, "height": 800}  # Windows' scroll bar takes 17 pixels


def test_every_page_is_typeset_fits_a_dark_phone_and_wraps_no_code_on_a_laptop(
    browser, server, site
):
    page, faults = server.visitor(browser, width=390, color_scheme="dark"), {}
    phone = page.viewport_size
    for path in links.pages(site):
        if not {"_downloads", "playground"} & set(path.relative_to(site).parts):
            page.goto(f"{server.address}/{path.relative_to(site).as_posix()}")
            page.wait_for_function(TYPESET)
            expect(page.locator("html")).to_have_attribute("data-theme", "dark")
            expect(page.locator("a.run:visible")).to_be_in_viewport(ratio=1)
            faults[path.name] = page.evaluate(FAULTS)
            if page.locator(".cell_input").count():
                page.set_viewport_size(LAPTOP)
                faults[path.name] += page.evaluate(TOO_NARROW)
                page.evaluate("document.body.remove()")  # so that it is not laid out a third time
                page.set_viewport_size(phone)
    page.context.close()
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_summary_prints_on_four_pages_at_most(browser, server):
    page = server.visitor(browser)
    page.goto(f"{server.address}/notebooks/16_summary.html")
    page.wait_for_function(TYPESET)
    for paper in "A4", "Letter":
        printed = page.pdf(
            format=paper, margin=dict.fromkeys(["top", "bottom", "left", "right"], "1cm")
        )
        assert 2 <= len(re.findall(rb"/Type /Page\b", printed)) <= 4
    page.context.close()


def test_a_phone_can_open_the_menu_unfold_a_solution_and_scroll_an_equation(browser, server):
    page = server.visitor(browser, width=390)
    page.goto(f"{server.address}/")
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("dialog").get_by_role("link", name="02 The homework by hand").click()
    fold = page.locator("details", has_text='answer_1a = "69/8"')
    expect(fold.locator("summary")).to_be_visible()
    expect(fold.locator("pre")).to_be_hidden()
    fold.locator("summary").click()
    expect(fold.locator("pre")).to_be_visible()
    page.wait_for_function(EQUATION_SCROLLS)
    page.context.close()


# Search

#: For each query, how the name of the notebook that teaches it begins, and the words in bold there.
TAUGHT = {
    "fundamental matrix": ("02", "fundamental matrix"),
    "stationary": ("11b", "stationary distribution"),
    "Markov property": ("01", "Markov property"),
    "absorbing states": ("01", "absorbing"),
    "standard error": ("03", "standard error"),
    "first step equation": ("02", "first-step equation"),
    "periods": ("11", "period"),
    "irreducible": ("11", "irreducible"),
    "steady state": ("11b", "steady state"),
    "stationery": ("11b", "stationary distribution"),
}
ON_SCREEN = """([section, word]) => [...section.querySelectorAll('h2, h3, p, li')].some(part => {
    const { top } = part.getBoundingClientRect();
    return top > 0 && top < innerHeight - 100 && part.textContent.toLowerCase().includes(word) })"""


@pytest.fixture(scope="module")
def phone(browser, server):
    page = server.visitor(browser, **PHONE)
    yield page
    page.context.close()


def best_result(page, server, query):
    page.goto(f"{server.address}/search.html?q={quote(query)}")
    first = page.locator("#search-results li").first
    expect(first.locator("mark").first).to_be_visible()
    return first


@pytest.mark.parametrize("query", TAUGHT)
def test_a_search_finds_the_section_that_teaches_the_term(phone, server, site, query):
    notebook, term = TAUGHT[query]
    link = best_result(phone, server, query).get_by_role("link").get_attribute("href")
    expect(phone.locator("#search-results")).not_to_contain_text(re.compile(r"\\[a-zA-Z(\[]|\$"))
    file, name = link.removeprefix(f"{server.address}/").partition(":~:")[0].split("#")
    assert file.startswith(f"notebooks/{notebook}")
    only_section = SoupStrainer("section", id=name)
    section = BeautifulSoup((site / file).read_bytes(), "html.parser", parse_only=only_section)
    for subsection in section.select("section section"):
        subsection.extract()
    assert any(term.lower() in bold.text.lower() for bold in section.select("strong"))


@pytest.mark.parametrize(
    "query, is_far_down", [("Where do the turns go", False), ("first step equation", True)]
)
def test_a_result_scrolls_to_its_words(phone, server, query, is_far_down):
    phone.goto(f"{server.address}/search.html")
    phone.locator(".bd-search-container input").fill(query)
    phone.keyboard.press("Enter")
    link = phone.locator("#search-results li").first.get_by_role("link")
    address = link.get_attribute("href")
    assert (":~:text=" in address) == is_far_down
    link.tap()
    section = phone.locator(f"article section#{address.partition(':~:')[0].split('#')[1]}")
    section.wait_for()
    phone.wait_for_function(TYPESET)
    phone.wait_for_function(ON_SCREEN, arg=[section.element_handle(), query.split()[-1]])


def test_every_result_leads_to_a_section_and_none_gives_away_a_solution(site):
    found = (site / "_static/sections.json").read_text(encoding="utf-8")
    pages = {
        path.relative_to(site).as_posix(): path.read_text("utf-8") for path in links.pages(site)
    }
    for section in json.loads(found):
        page, name = section["url"].split("#")
        assert f'id="{name}"' in pages[page]
    assert "answer_1a = ..." in found and "answer_4_3 = 7" not in found


def test_a_search_for_markup_is_only_a_search(phone, server):
    words = "<img src=x onerror=document.title='ran'> zzzz"
    phone.goto(f"{server.address}/search.html?q={quote(words)}")
    expect(phone.locator("#search-status")).to_have_text("No section has all of those words.")
    expect(phone.locator(".bd-search-container input")).to_have_value(words)
    assert phone.title() != "ran"
