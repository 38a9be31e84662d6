"""A link to a heading brings the reader to it."""

import re
from urllib.parse import quote, unquote

import nbformat
from playwright.sync_api import expect
from support.lab import NOTEBOOK, bring_into_view

LINK = re.compile(r"\]\(([^):#]*\.ipynb)?#([^)\s]+)\)")


def links_to_headings(path):
    """Each link's cell, the notebook that it leads to, and the heading there."""
    for number, cell in enumerate(nbformat.read(path, as_version=4).cells):
        if cell.cell_type != "markdown":
            continue
        for file, heading in LINK.findall(cell.source):
            yield number, (path.parent / file).resolve() if file else path, unquote(heading)


def test_every_link_to_a_heading_brings_it_into_view(lab, course):
    """The notebooks stay open, as a reader's do, and some of them have the same headings."""
    page, course, followed = lab.page, course.resolve(), 0
    page.goto(f"{lab.address}/lab?reset&token={lab.token}")
    page.locator(".jp-Launcher").wait_for()

    def in_front(path):
        """The notebook's panel, once it is the one in front. Playwright calls them all visible."""
        page.wait_for_function(f"name => {NOTEBOOK}.title.label === name", arg=path.name)
        return page.locator("id=" + page.evaluate(f"{NOTEBOOK}.id"))

    def show(path):
        name = path.relative_to(course.parent).as_posix()
        lab.command("docmanager:open", path=name, kernelPreference={"shouldStart": False})
        return in_front(path)

    for path in sorted(course.rglob("*.ipynb")):
        for number, target, heading in links_to_headings(path):
            print(path.name, "→", target.name, heading)
            show(target)  # here, because the link would start a kernel for it
            cell = show(path).locator(f'.jp-Cell[data-windowed-list-index="{number}"]')
            fragment = quote(heading, safe="?,:!&")
            link = cell.locator(f'a[href$="#{fragment}"]:not(.jp-InternalAnchorLink)').first
            link.evaluate("link => link.closest('details')?.setAttribute('open', '')")
            bring_into_view(link).click()

            found = in_front(target).locator(f'[data-jupyter-id="{heading}"]').first
            expect(found).to_be_in_viewport(ratio=0.5)
            found.element_handle().wait_for_element_state("stable")  # cells are laid out late
            expect(found).to_be_in_viewport(ratio=0.5)
            followed += target == path
    assert followed >= 3
