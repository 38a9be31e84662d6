"""Making a notebook fit to mark. It is handed in as submitted/STUDENT/VERSION/NAME.ipynb.

nbgrader itself restores a locked cell that was edited, but that is not enough. A duplicated cell
stops it for the whole class. Its `add_missing_cells` option does not restore a setup cell, and
fails if the cell after a setup cell is missing. And it never asks whether a notebook is the one
that was set.
"""

import hashlib
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ...refusal import Refusal
from ..checks.numbers import MOST_ERRORS
from .cells import added_cell, cell_name, is_instructors, read
from .folder import QUESTION
from .preparation import preparation

TITLE = r"(?i)^# .*assignment ([13]: version \d+|1: another board|2: a paradox|3: a general chain)"
DELETED = "# This answer's cell was deleted. Look for the work nearby."
#: Put into a copy whose 2(c) asks for two numbers, so that today's key marks it as its own key did.
TWO_NUMBERS = """in this copy, 2(c) asks for two numbers.
roll_die = estimate_mean = estimate_share = None
def check_die_and_mean(*functions, check=sl.check, game=GAME):
    return check.expected_turns(mean_length, game, games={games})
def check_visit_share(*functions, visit, check=sl.check, game=GAME):
    return check.visit_probability(share_visiting, game, {squares}, games={games})"""
#: That key allowed 3 standard errors of 4,000 games. Today's check allows as much for this many.
GAMES = round(4_000 * (MOST_ERRORS / 3) ** 2)
#: The id of the cell that prepares the kernel. If a notebook has one already, it is replaced.
PREPARATION = "prepare-for-marking"
#: A restored notebook's metadata has this entry, with a hash of the key's other files.
STAMP = "snakes_and_ladders_key_files"


def restored(copy: NotebookNode, path: Path) -> NotebookNode:
    """Give the copy from `path` exactly one of each cell in its key, and keep all its work."""
    key = read(_counterpart(path, "keys"))
    _require_this_assignment(copy, key, path)
    _require_all_the_work(copy, path)
    needs_earlier_checks = _asks_for_two_numbers(copy) and "check_visit_share" in _text(key)
    nbformat.v4.upgrade(copy)  # Some editors save an older format, whose cells have no ids.
    copy.cells = [cell for cell in copy.cells if cell.get("id") != PREPARATION]
    _add_missing(copy.cells, key.cells)
    marked = {cell_name(cell): cell for cell in copy.cells}  # The last duplicate is the one kept.
    for cell in copy.cells:
        cell.metadata.pop("nbgrader", None)
    for original in key.cells:
        if tag := original.metadata.get("nbgrader"):
            cell = marked[cell_name(original)]
            cell.metadata.nbgrader = tag
            if is_instructors(cell):
                cell.source = original.source
    if needs_earlier_checks:
        squares = re.findall(QUESTION[-1], marked["q1b"].source)[0]
        checks = added_cell(TWO_NUMBERS.format(games=GAMES, squares=squares))
        copy.cells.insert(copy.cells.index(marked["setup"]) + 1, checks)
    copy.cells.insert(0, preparation(copy, key))
    copy.cells[0].id = PREPARATION
    copy.metadata[STAMP] = _hash_of_other_files(_counterpart(path, "keys").parent)
    return copy


def _hash_of_other_files(folder: Path) -> str:
    """A hash of the data and modules beside a key. nbgrader gives them to every submission."""
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith((".", "__py")) for part in path.relative_to(folder).parts)
        if path.is_file() and path.suffix != ".ipynb" and not is_hidden:
            digest.update(path.read_bytes())
    return digest.hexdigest()


def _counterpart(path: Path, side: str) -> Path:
    """A submission's key, or the blank copy that was handed out."""
    return path.parents[3] / side / path.parent.name / path.name


def _text(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells)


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
            found, wanted = (" ".join(each[0].split()) for each in (theirs, ours))
            raise Refusal(
                f'{student} handed in a notebook with "{found}", but {version} has '
                f'"{wanted}". Move it to the folder of the assignment that it answers.'
            )
    if _asks_for_two_numbers(key) and "check_visit_share" in _text(copy):
        raise Refusal(
            f"{student}'s copy is newer than the key in keys/{version}. Move that key out of the "
            "folder, and get a new one from snakes-and-ladders assign."
        )


def _bare(line: str) -> str:
    """A line of code without its comment or its spaces, which an editor may have changed."""
    return "".join(line.partition("#")[0].split())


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
    """Put back each of the key's cells that is missing, after all those that come before it."""
    ours, at = {cell_name(original) for original in originals}, 0
    for original in originals:
        name, tag = cell_name(original), original.metadata.get("nbgrader")
        if places := [n for n, cell in enumerate(cells) if cell_name(cell) == name]:
            at = max(at, places[-1] + 1)
        elif tag:
            while tag.grade and at < len(cells) and cell_name(cells[at]) not in ours:
                at += 1  # A test goes after the student's added cells, which may hold the answer.
            source = DELETED if tag.solution else original.source
            cells.insert(at, nbformat.from_dict({**original, "id": name, "source": source}))
            at += 1
