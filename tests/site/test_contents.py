"""What the built site holds, and what it must not."""

import json
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from support.website import SOURCES, leaks

from tools.website import course, links
from tools.website.programs import ROOT, copy

NOTEBOOKS = [name for name in course.notebooks_and_sheets() if name.endswith(".ipynb")]


def test_no_key_is_in_anything_that_the_site_serves(site):
    assert [path for path in site.rglob("*") if "keys" in path.relative_to(site).parts] == []
    assert any(site.rglob("snakes_and_ladders-*.whl"))
    assert leaks(site) == []


def test_that_search_finds_a_key_in_a_wheel_a_notebook_and_a_page(tmp_path):
    assert len(SOURCES) >= 2
    for source in SOURCES:
        text = source.read_text(encoding="utf-8").replace("SOLUTION", "")
        with zipfile.ZipFile(tmp_path / f"{source.stem}.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
            wheel.writestr(source.name, text)
        (tmp_path / f"{source.stem}.ipynb").write_text(json.dumps(text.splitlines(True)))
        marked_up = text.replace("<", "&lt;").replace(" the ", " <em>the</em> ")
        (tmp_path / f"{source.stem}.html").write_text(marked_up, encoding="utf-8")
    assert len(leaks(tmp_path)) == 3 * len(SOURCES)


def test_every_link_resolves(site):
    assert len(links.pages(site)) > len(NOTEBOOKS)
    assert links.broken(site) == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_there_to_read_and_to_run(site, name):
    inside, original = name.removeprefix("notebooks/"), nbformat.read(ROOT / name, as_version=4)
    live = nbformat.read(site / "live/files" / inside, as_version=4)
    if inside.startswith("assignments/"):  # which the build makes and runs afresh
        assert [cell.source for cell in live.cells] == [cell.source for cell in original.cells]
    else:
        assert live.cells == original.cells
    page = BeautifulSoup((site / name).with_suffix(".html").read_bytes(), "html.parser")
    assert {button["href"].partition("?path=")[2] for button in page.select("a.run")} == {inside}
    assert not any("Not answered yet" in output.text for output in page.select(".cell_output"))

    prose = "".join(cell.source for cell in original.cells if cell.cell_type == "markdown")
    assert len(page.select("article details:not([open]):not(.hide)")) == prose.count("<details")
    assert len(page.select(".cell_output img[alt]")) == json.dumps(original).count("<img alt=")


def test_the_students_assignments_and_all_the_series_are_published():
    assert {"1_another_board", "2_paradox_and_race", "00_start_here", "12_house_rules"} <= {
        name.rpartition("/")[2].removesuffix(".ipynb") for name in NOTEBOOKS
    }


def test_a_readers_own_files_are_left_out(tmp_path):
    copy(["pyproject.toml", *course.manual(), *course.notebooks_and_sheets()], ROOT, tmp_path)
    for stray in "notebooks/13_my_notes.ipynb", "notebooks/assignments/marks.csv", "docs/mine.md":
        (tmp_path / stray).write_text("private")
    assert course.notebooks_and_sheets(tmp_path) == course.notebooks_and_sheets()
    assert course.manual(tmp_path) == course.manual()


@pytest.mark.parametrize(
    "markup, works",
    [
        ('<a href="two.html#there">', True),
        ('<a href="live/lab.html?path=a.ipynb">', True),
        ('<a href="https://example.org/">', True),
        ('<a href="three.html">', False),
        ('<a href="two.html#elsewhere">', False),
        ('<a href="/two.html">', False),
        ('<a href="../outside.html">', False),
        ('<a href="live/lab.html?path=b.ipynb">', False),
        ('<script src="https://example.org/a.js">', False),
        ('<img src="//example.org/a.png">', False),
    ],
)
def test_the_link_check_tells_good_from_bad(tmp_path, markup, works):
    (site := tmp_path / "site").joinpath("live/files").mkdir(parents=True)
    for name in "two.html", "live/lab.html", "live/files/a.ipynb", "../outside.html":
        (site / name).write_text('<p id="there">')
    (site / "one.html").write_text(markup)
    assert len(links.broken(site)) == (0 if works else 1)
