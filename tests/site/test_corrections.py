"""An instructor corrects some notebooks, and publishes them again at the same address."""

import json
import lzma
import os
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect
from support.website import NO_PYTHON, Lite, serving

from tools.website import editions
from tools.website.programs import copy

READ, WORKED = "00_start_here.ipynb", "assignments/1_another_board.ipynb"
NEW, NEWER = (WORKED.replace(".ipynb", f" ({words}).ipynb") for words in ("new", "new 2"))
ANSWER = 'answer_1a = "138/16"'
#: Playwright's `storage_state(indexed_db=True)` after a visit to the site of commit 3500909, less
#: the pictures' data. The student ran a cell of READ, answered in WORKED, and wrote my_game.json.
KEPT = Path(__file__).with_name("kept_by_3500909.json.xz")


@pytest.fixture
def live(site, tmp_path):
    """A copy of the site's JupyterLite, whose notebooks a test may change."""
    live, changing = tmp_path / "live", shutil.ignore_patterns("files", "editions.json")
    shutil.copytree(site / "live", live, copy_function=os.link, ignore=changing)
    shutil.copytree(site / "live/files", live / "files")
    copy(["_static/scrolling.css"], site, tmp_path)  # which it shares with the pages to read
    editions.stamp(live)
    return live


@pytest.fixture
def server(live):
    with serving(live.parent) as server:
        yield server
    assert (server.outside, server.missing) == ([], [])


def correct(live, words, *paths):
    for path in paths:
        notebook = nbformat.read(live / "files" / path, as_version=4)
        notebook.cells[0].source += f"\n\n{words}"
        nbformat.write(notebook, live / "files" / path)
    editions.stamp(live)


def visit(page, server, path):
    page.goto(f"{server.address}/live/lab/index.html?path={path}")
    return Lite(page, server).showing(path)


def switch(lite, path):
    """Close whatever is open, and open a notebook from the browser's files."""
    lite.wait_for(
        """Promise.all([...jupyterapp.shell.widgets('main')].map(async widget => {
            await widget.context?.save();
            widget.dispose() }))"""
    )
    lite.command("docmanager:open", path=path)
    return lite.showing(path)


def heading(lite):
    return lite.page.locator(".jp-Notebook:visible .jp-MarkdownOutput").first


def names(lite, folder=""):
    return {file["path"] for file in lite.stored(folder)}


def take_the_offer(lite, path):
    lite.page.get_by_role("button", name="Open the new one").click()
    expect(lite.page.get_by_role("button", name="Open the new one")).to_have_count(0)
    return lite.showing(path)


def test_a_copy_that_was_only_run_gives_way_to_the_correction(page, server, live):
    lite = visit(page, server, READ).started()
    lite.run_cell("answer_0_1 =")
    page.locator(".jp-Notebook .jp-Cell").last.click(position={"x": 30, "y": 10})
    page.keyboard.press("Shift+Enter")  # which adds an empty cell
    lite.command("docmanager:save")
    assert lite.stored(READ)["cells"][-1]["source"] == ""
    before = names(lite)

    correct(live, "Corrected on Monday.", READ)
    page.add_init_script(NO_PYTHON)
    expect(heading(visit(page, server, READ))).to_contain_text("Corrected on Monday.")
    assert names(lite) == before


def test_a_copy_with_work_is_kept_and_each_correction_is_offered_beside_it(
    page_without_python, server, live
):
    lite = visit(page := page_without_python, server, WORKED)
    lite.type_in("answer_1a =", ANSWER)
    before = names(lite, "assignments")
    assert names(switch(lite, WORKED), "assignments") == before
    lite.command("docmanager:save")
    mine = lite.stored(WORKED)["cells"]

    correct(live, "Corrected on Monday.", WORKED)
    expect(visit(page, server, WORKED).cell("answer_1a =")).to_contain_text(ANSWER)
    expect(heading(take_the_offer(lite, NEW))).to_contain_text("Corrected on Monday.")

    correct(live, "Corrected on Tuesday.", WORKED)
    expect(heading(take_the_offer(switch(lite, WORKED), NEW))).to_contain_text("on Tuesday.")
    assert names(lite, "assignments") == before | {NEW}

    lite.type_in("answer_1a =", "answer_1a = 'work in the new one'")
    correct(live, "Corrected on Friday.", WORKED)
    expect(heading(take_the_offer(switch(lite, WORKED), NEWER))).to_contain_text("on Friday.")
    assert "work in the new one" in json.dumps(lite.stored(NEW))
    assert lite.stored(WORKED)["cells"] == mine


def test_work_kept_by_the_site_of_3500909_is_still_there_whole(browser, server, live):
    databases = json.loads(lzma.decompress(KEPT.read_bytes()))
    [files] = [store for store in databases[0]["stores"] if store["name"] == "files"]
    kept = {record["key"]: record["value"]["content"] for record in files["records"]}
    assert ANSWER.replace('"', r"\"") in json.dumps(kept[WORKED])
    origin = {"origin": server.origin, "localStorage": [], "indexedDB": databases}
    page = server.visitor(browser, python=False, storage_state={"cookies": [], "origins": [origin]})

    correct(live, "Corrected on Monday.", READ, WORKED)
    lite = visit(page, server, READ)
    expect(heading(lite)).to_contain_text("Corrected on Monday.")
    assert lite.open_files() == [READ]
    for path in WORKED, "my_game.json":
        assert lite.stored(path) == kept[path]

    expect(switch(lite, WORKED).cell("answer_1a =")).to_contain_text(ANSWER)
    expect(heading(take_the_offer(lite, NEW))).to_contain_text("Corrected on Monday.")
    assert lite.stored(WORKED)["cells"] == kept[WORKED]["cells"]
    page.context.close()
