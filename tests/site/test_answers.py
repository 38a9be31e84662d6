"""An instructor has worked in her checkout, and then builds the site."""

import shutil
import subprocess

import nbformat
import pytest
from nbformat import v4
from support.website import SOURCES, leaks

from tools.website import course
from tools.website.answers import without_answers
from tools.website.programs import ROOT, BuildError, copy

FILES = course.notebooks_and_sheets()
HOMEWORK = "notebooks/02_homework_by_hand.ipynb"
HERS = "her_own_answer"
PRINTED = [v4.new_output("stream", text=HERS)]


@pytest.fixture
def download(tmp_path):
    """The course with no repository, as from a zip."""
    copy(["pyproject.toml", *FILES], ROOT, tmp_path / "course")
    return tmp_path / "course"


@pytest.fixture
def clone(download):
    commit(download)
    return download


def commit(root):
    if not shutil.which("git"):
        pytest.skip("only git knows what has been edited")
    git = ["git", "-C", root, "-c", "user.name=A", "-c", "user.email=", "-c", "commit.gpgsign=0"]
    for command in ["init"], ["add", "."], ["commit", "-m", "The course"]:
        subprocess.run(git + command, check=True, capture_output=True, timeout=60)


def edit(root, change, name=HOMEWORK):
    notebook = nbformat.read(root / name, as_version=4)
    change(notebook.cells)
    nbformat.write(notebook, root / name)
    return notebook


def first(cells, tag):
    return next(i for i, cell in enumerate(cells) if tag in cell.metadata.get("tags", []))


def answer(cells):
    cells[first(cells, "exercise")].source = f"answer_1a = {HERS}  # was ..."


def answer_in_part(cells):
    cells[first(cells, "exercise")].source += f"\nanswer_1a = {HERS}"
    cells[first(cells, "exercise") + 1].outputs = PRINTED


def answer_in_a_new_cell(cells):
    cells.insert(first(cells, "exercise") + 1, v4.new_code_cell(HERS, outputs=PRINTED))


def try_her_own_sheet(cells):
    cells[first(cells, "your-own")].source += f"\n{HERS}"


def add_working(cells):
    cells.append(v4.new_markdown_cell(HERS))


@pytest.mark.slow
def test_the_assignments_come_from_their_sources_whatever_her_copies_hold(download, tmp_path):
    def work(cells):
        for cell in cells:
            cell.source += HERS
            if cell.cell_type == "code":
                cell.outputs = PRINTED
        cells.append(v4.new_markdown_cell(SOURCES[0].read_text(encoding="utf-8")))

    shutil.copytree(ROOT / "src", download / "src")
    assignments = [name for name in FILES if "/assignments/" in name]
    for name in assignments:
        if name.endswith(".ipynb"):
            edit(download, work, name)
        else:
            (download / name).write_text(HERS)
    hers = {name: (download / name).read_bytes() for name in assignments}
    assert leaks(download / "notebooks")

    assert course.gather(published := tmp_path / "published", download) == FILES
    assert leaks(published) == []
    for name in assignments:
        assert HERS.encode() not in (published / name).read_bytes()
        assert (download / name).read_bytes() == hers[name]


@pytest.mark.parametrize("work", [answer, answer_in_part, answer_in_a_new_cell])
def test_an_answered_exercise_is_refused_even_if_committed_or_vouched_for(download, work):
    edit(download, work)
    for step in lambda root: None, commit:
        step(download)
        for uncommitted in False, True:
            with pytest.raises(BuildError, match=HOMEWORK):
                without_answers(HOMEWORK, download, uncommitted=uncommitted)


@pytest.mark.parametrize("work", [try_her_own_sheet, add_working])
def test_other_code_and_new_cells_are_published_only_on_her_word(clone, work):
    edited = edit(clone, work)
    with pytest.raises(BuildError, match=HOMEWORK):
        without_answers(HOMEWORK, clone, uncommitted=False)
    assert without_answers(HOMEWORK, clone, uncommitted=True) == edited
    commit(clone)
    assert without_answers(HOMEWORK, clone, uncommitted=False) == edited


def test_new_wording_is_published_but_not_the_outputs_of_a_try_that_she_undid(clone):
    def reword(cells):
        cells[0].source += "\n\nDue on Friday."

    def run(cells):
        for place in first(cells, "your-own"), first(cells, "exercise") + 1:
            cells[place].outputs = PRINTED
        cells.append(v4.new_code_cell())

    reworded = edit(clone, reword)
    edit(clone, run)
    assert without_answers(HOMEWORK, clone, uncommitted=False) == reworded


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<<<<<<< HEAD",
        v4.writes(v4.new_notebook(cells=[v4.new_code_cell("### BEGIN SOLUTION")])),
    ],
    ids=["empty", "half merged", "a key"],
)
def test_something_else_in_a_notebooks_place_is_refused(download, text):
    (download / HOMEWORK).write_text(text)
    with pytest.raises(BuildError, match=HOMEWORK):
        without_answers(HOMEWORK, download, uncommitted=True)
