"""`python start.py save`, on a small course of its own."""

import json
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools import save_notebooks
from tools.save_notebooks import RECORD, ROOT, fingerprint

LESSON = Path("notebooks/01_lesson.ipynb")
TASK, SHEET = Path("notebooks/assignments/task.ipynb"), Path("notebooks/assignments/sheet.html")


def text(*code):
    return nbformat.writes(new_notebook(cells=[new_code_cell(cell) for cell in code]))


def cells(path):
    return nbformat.read(path, as_version=4).cells


@pytest.fixture
def sources(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    TASK.parent.mkdir(parents=True)
    LESSON.write_text(text("6 * 7"))
    shipped = json.dumps(["src", *(path.as_posix() for path in (LESSON, TASK, SHEET))])
    Path("pyproject.toml").write_text(f"[tool.hatch.build]\nonly-include = {shipped}")
    sources = {TASK.name: text("1 + 1"), SHEET.name: "<p>First</p>\n"}
    monkeypatch.setattr(save_notebooks, "published", lambda: sources)
    return sources


@pytest.fixture
def ran(monkeypatch):
    """The code of each notebook that is run, with no kernel started."""
    ran = []
    monkeypatch.setattr(
        save_notebooks.NotebookClient, "execute", lambda self: ran.append(self.nb.cells[0].source)
    )
    return ran


def save(*paths):
    save_notebooks.main([str(path) for path in paths], Path.cwd())


def test_only_the_courses_own_notebooks_are_run_or_else_those_named(sources, ran):
    others = [Path("notebooks/homework/submitted/ada/task.ipynb"), Path("notebooks/02_mine.ipynb")]
    for path in others:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(hers := text("'hers'"))
        save()
        assert path.read_text() == hers
    assert ran == ["6 * 7", "1 + 1"] * 2
    sources[SHEET.name] = "<p>Second</p>\n"
    save(others[1])
    assert ran[4:] == ["'hers'"] and "First" in SHEET.read_text()


def test_an_assignment_follows_its_source_even_after_it_has_been_run(sources, ran):
    save()
    notebook = nbformat.read(TASK, as_version=4)
    notebook.cells[0].execution_count, notebook.metadata.title = 7, "Week 1"
    nbformat.write(notebook, TASK)
    SHEET.write_bytes(SHEET.read_bytes().replace(b"\n", b"\r\n"))  # as git does on Windows
    sources |= {TASK.name: text("2 + 2"), SHEET.name: "<p>Second</p>\n"}
    save()
    assert cells(TASK)[0].source == "2 + 2" and "Second" in SHEET.read_text()
    assert nbformat.read(TASK, as_version=4).metadata.title == "Week 1"


@pytest.mark.parametrize("source_changes", [False, True])
@pytest.mark.parametrize(
    "edit",
    [
        lambda cells: cells[0].update(source="1 + 2"),
        lambda cells: cells.append(new_markdown_cell("Due on Friday.")),
        lambda cells: cells[0].metadata.update(nbgrader={"points": 3}),
    ],
    ids=["code", "a new cell", "marks"],
)
def test_an_edit_is_never_replaced(sources, ran, edit, source_changes, capsys):
    save()
    edit((notebook := nbformat.read(TASK, as_version=4)).cells)
    nbformat.write(notebook, TASK)
    SHEET.write_text("<p>Mine</p>")
    before = TASK.read_bytes(), SHEET.read_bytes()
    if source_changes:
        sources |= {TASK.name: text("2 + 2"), SHEET.name: "<p>Second</p>\n"}
    capsys.readouterr()
    save()
    assert (TASK.read_bytes(), SHEET.read_bytes()) == before
    assert TASK.name in capsys.readouterr().out
    save(TASK, SHEET)  # which runs it as she left it
    assert cells(TASK) == notebook.cells and ran[-1] == notebook.cells[0].source
    assert SHEET.read_bytes() == before[1]
    TASK.rename("mine.ipynb")
    save()
    assert cells(TASK)[0].source == ("2 + 2" if source_changes else "1 + 1")


def test_an_edit_made_during_the_run_is_kept(sources, monkeypatch):
    edited = text("'newer'")
    monkeypatch.setattr(
        save_notebooks.NotebookClient, "execute", lambda _: LESSON.write_text(edited)
    )
    with pytest.raises(SystemExit, match=LESSON.name):
        save(LESSON)
    assert LESSON.read_text() == edited


@pytest.mark.parametrize("name", ["missing.ipynb", "pyproject.toml", "notebooks"])
def test_what_is_no_notebook_is_named(sources, name):
    with pytest.raises(SystemExit, match=name):
        save(name)


@pytest.mark.slow
def test_a_source_that_fails_leaves_the_assignment_with_its_outputs(sources):
    save(TASK)
    sources[TASK.name] = text("1 / 0")
    with pytest.raises(SystemExit, match="ZeroDivisionError"):
        save(TASK)
    assert cells(TASK)[0].outputs[0].data == {"text/plain": "2"}


def test_the_record_is_of_the_files_as_they_are_committed():
    for name, made in json.loads((ROOT / RECORD).read_text()).items():
        path = ROOT / "notebooks" / name
        assert fingerprint(path, path.read_bytes()) == made, f"python start.py save {path}"
