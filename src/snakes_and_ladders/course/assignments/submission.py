"""A notebook that a student has handed in, as submitted/STUDENT/VERSION/NAME.ipynb.

nbgrader restores a locked cell that was edited. But a duplicated cell stops it for the whole
class, and its `add_missing_cells` neither restores a setup cell nor copes with a gap after one.
Nor does it ask whether a notebook is the one that was set.
"""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ...refusal import Refusal
from ..checks.numbers import MOST_ERRORS
from .papers import QUESTION, cell_name, read

TITLE = r"(?i)^# .*assignment (1: version \d+|1: another board|2: a paradox)"
DELETED = "# This answer's cell was deleted. Look for the work nearby."
#: Put into a copy whose 2(c) asks for two numbers, so that today's key marks it as its own key did.
TWO_NUMBERS = """# Added for marking: in this copy, 2(c) asks for two numbers.
roll_die = estimate_mean = estimate_share = None
def check_die_and_mean(*functions):
    return sl.check.expected_turns(mean_length, GAME, games={games})
def check_visit_share(*functions, visit):
    return sl.check.visit_probability(share_visiting, GAME, {squares}, games={games})"""
GAMES = round(4_000 * (MOST_ERRORS / 3) ** 2)  # it allowed 3 standard errors of 4,000 games


def restored(copy: NotebookNode, path: Path) -> NotebookNode:
    """Give the copy from `path` exactly one of each cell in its key, and keep all its work."""
    key = read(_counterpart(path, "keys"))
    _require_this_assignment(copy, key, path)
    _require_all_the_work(copy, path)
    needs_earlier_checks = _asks_for_two_numbers(copy) and "check_visit_share" in _text(key)
    nbformat.v4.upgrade(copy)  # some editors save a format whose cells may not have ids
    _add_missing(copy.cells, key.cells)
    marked = {cell_name(cell): cell for cell in copy.cells}  # of duplicates, the last
    for cell in copy.cells:
        cell.metadata.pop("nbgrader", None)
    for original in key.cells:
        if tag := original.metadata.get("nbgrader"):
            cell = marked[cell_name(original)]
            cell.metadata.nbgrader = tag
            if (tag.locked or tag.grade) and not tag.solution:
                cell.source = original.source
    if needs_earlier_checks:
        squares = re.findall(QUESTION[-1], marked["q1b"].source)[0]
        checks = nbformat.v4.new_code_cell(TWO_NUMBERS.format(games=GAMES, squares=squares))
        copy.cells.insert(copy.cells.index(marked["setup"]) + 1, checks)
    return copy


def why_not_current(folder: Path) -> str:
    """Why a submission has no marks for what it holds now, or nothing if it has."""
    root, version = folder.parents[2], folder.name
    names = [key.name for key in (root / "keys" / version).glob("*.ipynb")]
    if not names:
        return f"There is no key for {version}. Rename the folder."
    for path in (folder / name for name in names):
        if not path.is_file():
            return f"There is no {path.name} in {folder}. Give the notebook that name."
        try:
            now = restored(read(path), path)
        except Exception as problem:  # whatever is in one student's file, the class goes on
            return str(problem)
        marked = root / "autograded" / Path(*path.parts[-3:])
        try:
            if _contents(now) != _contents(read(marked)):
                return "The work or its key has changed. Run nbgrader autograde."
        except Refusal:
            return "Run nbgrader autograde, which says why if it cannot mark this."
    return ""


def _counterpart(path: Path, side: str) -> Path:
    """A submission's key, or the blank copy that was handed out."""
    return path.parents[3] / side / path.parent.name / path.name


def _text(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells)


def _contents(notebook: NotebookNode) -> list[tuple[str, str]]:
    """All that can change a mark. nbgrader sets the type of each cell that it knows."""
    return [(c.source, "" if "nbgrader" in c.metadata else c.cell_type) for c in notebook.cells]


def _asks_for_two_numbers(notebook: NotebookNode) -> bool:
    """Whether it is assignment 1 from before 2(c) asked for functions."""
    return "share_visiting" in _text(notebook) and "check_visit_share" not in _text(notebook)


def _require_this_assignment(copy: NotebookNode, key: NotebookNode, path: Path) -> None:
    student, version = path.parts[-3:-1]
    if "[" in student and "]" in student:
        raise Refusal(f"nbgrader cannot use the brackets in {student}. Rename that folder.")
    for pattern in TITLE, *QUESTION:
        theirs, ours = (re.findall(pattern, _text(n), re.MULTILINE) for n in (copy, key))
        if theirs and ours and _bare(ours[0]) not in map(_bare, theirs):
            raise Refusal(
                f'{student} handed in a notebook with "{theirs[0]}", but {version} has '
                f'"{ours[0]}". Move it to the folder of the assignment that it answers.'
            )
    if _asks_for_two_numbers(key) and "check_visit_share" in _text(copy):
        raise Refusal(
            f"{student}'s copy is newer than the key in keys/{version}. Move that key out of the "
            "folder, and get a new one from snakes-and-ladders assign."
        )


def _bare(line: str) -> str:
    return "".join(line.partition("#")[0].split())  # an editor may have tidied the spaces


def _require_all_the_work(copy: NotebookNode, path: Path) -> None:
    """Refuse a submission if another notebook in its folder holds work that this one lacks."""
    blank = _counterpart(path, "students")
    known = {"", *(c.source for c in copy.cells + (read(blank).cells if blank.exists() else []))}
    for other in sorted(path.parent.glob("[!.]*.ipynb")):
        was_set = _counterpart(other, "keys").exists()
        if not was_set and any(cell.source not in known for cell in read(other).cells):
            raise Refusal(
                f"{path.parts[-3]} has work in {other.name} that is not in {path.name}. "
                f"Leave just one of them in that folder, as {path.name}."
            )


def _add_missing(cells: list[NotebookNode], originals: list[NotebookNode]) -> None:
    """Put each missing cell after everything that comes before it in the key."""
    ours, at = {cell_name(original) for original in originals}, 0
    for original in originals:
        name, tag = cell_name(original), original.metadata.get("nbgrader")
        if places := [n for n, cell in enumerate(cells) if cell_name(cell) == name]:
            at = max(at, places[-1] + 1)
        elif tag:
            while tag.grade and at < len(cells) and cell_name(cells[at]) not in ours:
                at += 1  # the answer may be in a cell that the student added
            source = DELETED if tag.solution else original.source
            cells.insert(at, nbformat.from_dict({**original, "id": name, "source": source}))
            at += 1
