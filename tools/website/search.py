"""What the search looks through: the built pages, cut into sections. static/search.js reads it.

Sphinx's own search knows only whole pages, and its excerpts show the mathematics as raw TeX.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

from .programs import copy, npm_package

MINISEARCH_VERSION = "7.2.0"
#: Folded solutions would give answers away, and outputs are mostly numbers.
UNSEARCHED = "details, .cell_output, .headerlink, .toctree-wrapper, script, style"


def build(site: Path, order: list[str], work: Path) -> None:
    """Write the search's list of sections, with the pages in the given order.

    The decks are left out, because a result could show the answer to a vote in class.
    """
    order = [name for name in order if not re.match(r"notebooks/slides/.*\.ipynb", name)]
    pages = [(site / name).with_suffix(".html") for name in order]
    pages = [page for page in pages if page.is_file()]
    pages += [site / "your_work.html", site / "reference.html"]
    found = [
        section
        for page in dict.fromkeys(pages)
        for section in sections(page.relative_to(site).as_posix(), page.read_bytes())
    ]
    (site / "_static/sections.json").write_text(json.dumps(found), encoding="utf-8")
    library = npm_package("minisearch", MINISEARCH_VERSION, work)
    copy(["LICENSE.txt", "dist/es/index.js"], library, site / "_static/minisearch")


def sections(address: str, markup: bytes) -> Iterator[dict[str, Any]]:
    """Each section of a page, without its subsections. An entry of the reference counts as one.

    `terms` has the words in bold, which is how the course marks a term where it defines it.
    """
    if not (article := BeautifulSoup(markup, "html.parser").article):
        return
    for part in article.select(UNSEARCHED):
        part.extract()
    page, found = _text(article.select("h1")[0]), []
    for section in reversed(article.select("section[id], dl.py")):
        section.extract()  # Remove it, so that its words are not counted in its parent too.
        heading = section.select("h1, h2, h3, h4, h5, h6, dt")[0]
        is_entry = heading.name == "dt"
        name = str(heading["id"] if is_entry else section["id"])
        passages = section.select("tbody tr, p:not(tr p, .rubric), li:not(:has(p))")
        found.append(
            {
                "url": f"{address}#{name}",
                "page": page,
                "title": _text(heading.select(".descname")[0] if is_entry else heading),
                "terms": [] if is_entry else [_text(bold) for bold in section.select("p strong")],
                "passages": [_text(passage) for passage in passages],
                "code": [line for code in section.select("pre") for line in code.text.splitlines()],
            }
        )
    yield from reversed(found)


def _text(element: Tag) -> str:
    """An element's text on one line. Mathematics stays between `\\(` and `\\)`, for MathJax."""
    cells = element.select("td") or [element]
    return " · ".join(" ".join(cell.text.split()) for cell in cells)
