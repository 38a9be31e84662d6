"""What the built site holds, and what it must not."""

import io
import json
import re
import shutil
import subprocess
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup

from tools.website import course, links
from tools.website.programs import ROOT, BuildError, copy

KEYS = sorted(ROOT.glob("notebooks/assignments/keys/*.ipynb"))
NOTEBOOKS = [name for name in course.notebooks_and_sheets() if name.endswith(".ipynb")]


def letters(text):
    """What is left of a text however it has been quoted, wrapped or marked up."""
    return re.sub(r"\\n|\\u\w{4}|[^A-Za-z0-9]", "", text)


def texts(name, data):
    """The text of a file, or of each file in a wheel."""
    if name.endswith(".whl"):
        with zipfile.ZipFile(io.BytesIO(data)) as wheel:
            for member in wheel.namelist():
                yield from texts(f"{name}/{member}", wheel.read(member))
    elif name.endswith(".html"):
        yield name, BeautifulSoup(data, "html.parser").get_text()
    else:
        yield name, data.decode(errors="ignore")


def secrets(key):
    """The lines of a key's written answers and rubrics, and the mark that begins a solution."""
    cells = nbformat.read(key, as_version=4).cells
    answers = [cell for cell in cells if cell.metadata.get("nbgrader", {}).get("solution")]
    prose = "\n".join(cell.source for cell in answers if cell.cell_type == "markdown")
    # The working that the package writes has some lines in common with a lesson's.
    source = (ROOT / course.ASSIGNMENTS / f"{key.stem}.md").read_text(encoding="utf-8")
    lines = {letters(line) for line in prose.splitlines() if len(line) > 80 and line in source}
    assert len(lines) >= 2
    return lines | {"BEGINSOLUTION"}


def leaks(files):
    wanted = set().union(*map(secrets, KEYS))
    found = ((n, letters(text)) for f in files for n, text in texts(f.as_posix(), f.read_bytes()))
    return [name for name, text in found if any(secret in text for secret in wanted)]


def test_no_key_is_in_the_site(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert [path for path in files if "keys" in path.relative_to(site).parts] == []
    theirs = site / "live/pyodide", site / "live/build"
    ours = [path for path in files if not any(map(path.is_relative_to, theirs))]
    assert any(path.match("snakes_and_ladders-*.whl") for path in ours)
    assert leaks(ours) == []


def test_that_search_finds_a_key_and_its_source_even_in_a_wheel(tmp_path):
    sources = [*KEYS, *(ROOT / course.ASSIGNMENTS).glob("*.md")]
    with zipfile.ZipFile(tmp_path / "some.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for path in sources:
            wheel.writestr(path.name, path.read_text(encoding="utf-8").replace("SOLUTION", ""))
    assert len(leaks([tmp_path / "some.whl"])) == len(sources) == 4


def test_every_link_resolves(site):
    assert len(links.pages(site)) > len(NOTEBOOKS)
    assert links.broken(site) == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_there_to_read_and_to_run(site, name):
    inside, original = name.removeprefix("notebooks/"), nbformat.read(ROOT / name, as_version=4)
    assert nbformat.read(site / "live/files" / inside, as_version=4) == original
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


@pytest.fixture
def clone(tmp_path):
    copy(["pyproject.toml", *course.manual(), *course.notebooks_and_sheets()], ROOT, tmp_path)
    return tmp_path


def test_a_readers_own_files_are_left_out(clone):
    for stray in "notebooks/13_my_notes.ipynb", "notebooks/assignments/marks.csv", "docs/mine.md":
        (clone / stray).write_text("private")
    assert course.notebooks_and_sheets(clone) == course.notebooks_and_sheets()
    assert course.manual(clone) == course.manual()


@pytest.mark.parametrize("key", KEYS, ids=lambda key: key.stem)
def test_a_key_in_the_place_of_the_students_copy_is_refused(clone, key):
    shutil.copy(key, clone / "notebooks/assignments")
    with pytest.raises(BuildError, match=f"{key.name} holds an assignment's key"):
        course.notebooks_and_sheets(clone)


@pytest.mark.skipif(not shutil.which("git"), reason="only git knows what has been edited")
def test_a_notebook_that_was_worked_in_is_named(clone):
    assert course.edited(NOTEBOOKS, clone) == []  # with no repository, as in a downloaded zip
    git = ["git", "-C", clone, "-c", "user.name=A", "-c", "user.email=", "-c", "commit.gpgsign=0"]
    for command in ["init"], ["add", "."], ["commit", "-m", "The course"]:
        subprocess.run(git + command, check=True, timeout=60)
    (clone / NOTEBOOKS[2]).write_text("my answers")
    assert course.edited(NOTEBOOKS, clone) == [NOTEBOOKS[2]]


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
