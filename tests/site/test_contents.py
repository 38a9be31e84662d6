"""What the built site holds, and what it must not."""

import inspect
import json
import re
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from support.website import SOURCES, leaks

import snakes_and_ladders as sl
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


@pytest.fixture(scope="module")
def reference(site):
    """The reference's entries, such as "Game" and "Game.move", under each of its headings."""
    page = BeautifulSoup((site / "reference.html").read_bytes(), "html.parser")
    return {
        section.h2.contents[0]: {
            re.sub(r"^([a-z_]+\.)+", "", entry["id"]) for entry in section.select("dt.sig[id]")
        }
        for section in page.select("article section section")
    }


def test_the_reference_has_every_public_name(site, reference):
    modules = {name for name in sl.__all__ if inspect.ismodule(getattr(sl, name))}
    assert reference["sl"] >= set(sl.__all__) - modules
    for name in modules:
        assert reference[f"sl.{name}"] >= set(getattr(sl, name).__all__)
    front = BeautifulSoup((site / "index.html").read_bytes(), "html.parser")
    assert front.select('nav a[href="reference.html"]')


def test_the_reference_has_the_documented_members_that_tab_offers_and_no_others(reference):
    game = sl.Game(sl.boards.HOMEWORK, die=4)
    chain, run = sl.Chain(game), sl.simulate(game, games=2, keep_moves=True, seed=1)
    objects = [game, game.board, sl.MarkovChain([[1]]), sl.Race(game, players=2), run, run.moves]
    objects += [chain.matrix, chain.working(), chain.game_length(), sl.play(game, seed=1)]
    objects += [sl.jump_effects(game), sl.best_play(game, cards=1), sl.check.exercise("0.1", 0)]
    objects += [sl.pictures.board(game), sl.pictures.bars({"a": 1})]
    entries = reference["sl"] | reference["Results"]
    for each in objects:
        kind = type(each)
        ours = [vars(k) for k in kind.__mro__ if k.__module__.startswith(sl.__name__)]
        members = {name: value for names in ours for name, value in names.items()}
        offered = {
            f"{kind.__name__}.{name}"
            for name in dir(each)
            if name[0] != "_" and hasattr(members.get(name), "__get__") and members[name].__doc__
        }
        assert kind.__name__ in entries
        assert {entry for entry in entries if entry.startswith(f"{kind.__name__}.")} == offered
    assert "Game.move" in entries and "Game.one_roll" not in entries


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
