"""The pages to read, in a real browser."""

import re

from playwright.sync_api import expect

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
        if "_downloads" not in path.parts:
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


def test_search_finds_a_notebook(page, server):
    page.goto(f"{server.address}/search.html?q=Loki")
    page.locator("#search-results").get_by_role("link", name="02 The homework").first.click()
    expect(page).to_have_url(re.compile("notebooks/02_homework_by_hand.html"))
