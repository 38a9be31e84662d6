"""What we add to nbgrader. Instructors' copies of nbgrader_config.py name these, so they stay here.

Work that cannot be marked truly is left unmarked, with its student named. It never gets a 0.
"""

import csv
import glob
import hashlib
import io
import os
import re
import sysconfig
import warnings
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbgrader.plugins import ExportPlugin
from nbgrader.utils import rmtree

from ...files.writing import write_whole
from ...refusal import Refusal
from .submission import restored, why_not_current

HEADING = "student_id", "assignment", "score", "max_score", "unmarked", "note"
EXPORTED = Path("gradebook.db.exports")  # a hash of each table as we wrote it, to tell an edit
HIDDEN = re.compile(r"(?s)[^\n]*BEGIN HIDDEN TESTS.*?END HIDDEN TESTS[^\n]*")


def find_programs(**_: Any) -> None:
    """Let nbgrader find `alembic`, which makes its gradebook, with no environment activated."""
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])


def restore_cells(copy: NotebookNode, resources: dict[str, Any]) -> tuple[NotebookNode, Any]:
    """The first step of `nbgrader autograde`: make a submission fit to mark, or refuse it."""
    place = resources["nbgrader"]
    path = Path("submitted", place["student"], place["assignment"], f"{place['notebook']}.ipynb")
    return restored(copy, path), resources


def hide_tests(page: NotebookNode, resources: dict[str, Any]) -> tuple[NotebookNode, Any]:
    """Keep hidden tests out of the feedback. nbgrader shows them, and a traceback quotes them."""
    for cell in page.cells:
        cell.source, had_any = HIDDEN.subn("", cell.source)
        if had_any and cell.cell_type == "code":
            # A wrong verdict is on the error stream too, and need not be shown twice.
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            for error in (output for output in cell.outputs if output.output_type == "error"):
                error.traceback = [f"{error.ename}: {error.evalue}"]
    return page, resources


class ChangedWork(NotebookExporter):
    """Has `nbgrader autograde` mark again whatever has changed since it was marked.

    nbgrader passes over a student who has a folder in autograded/. It makes its exporter just
    before it looks, which is the only chance that its settings give to remove a stale one.
    Marks and comments are in the gradebook, so they stay.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        warnings.filterwarnings("ignore", ".*add operation .*will not proceed")  # but it does
        autograde = options["parent"]
        course = autograde.coursedir
        pattern = course.format_path("submitted", course.student_id, course.assignment_id)
        for name in glob.glob(pattern):
            folder = Path(name)
            # nbgrader reads [ ] in a name as a pattern, finds nothing, and passes on in silence.
            if notebooks := [str(path) for path in folder.glob("*.ipynb")]:
                autograde.assignments.setdefault(name, notebooks)
            if why_not_current(folder):
                for step in "autograded", "feedback":  # both are made from the work
                    if (stale := Path(course.root, step, *folder.parts[-2:])).exists():
                        rmtree(str(stale))


class Marks(ExportPlugin):  # type: ignore[misc]
    """`nbgrader export`, with a row for each submission.

    nbgrader's own table gives 0 for unmarked work, without saying so, and another 0 for every
    version that a student was not set.
    """

    def export(self, gradebook: Any) -> None:
        """Write the table, and name the students whose marks are not final."""
        rows, text = sorted(_rows(gradebook), key=lambda row: row[:2]), io.StringIO()
        csv.writer(text).writerows([HEADING, *([_as_text(cell) for cell in row] for row in rows)])
        wanted = Path(self.to or "grades.csv")
        try:
            written = _save(text.getvalue().encode(errors="replace"), wanted)
        except (Refusal, OSError) as problem:
            self.parent.fail("%s", problem)
        for student, *_, unmarked, note in rows:
            if unmarked:
                self.log.warning("Still to mark for %s: %s", student, unmarked)
            if note:
                self.log.warning("%s: %s", student, note)
        if written != wanted:
            self.log.warning("Kept your own %s. The new marks are in %s.", wanted, written)


def _rows(gradebook: Any) -> Iterator[list[Any]]:
    folders = [path for path in Path("submitted").glob("[!.]*/[!.]*") if path.is_dir()]
    problems = {folder.parts[1:]: why_not_current(folder) for folder in folders}
    listed = {student for student, _ in problems}
    for place, problem in problems.items():
        if problem:
            yield [*place, "", "", "everything", problem]
    for work in (work for student in gradebook.students for work in student.submissions):
        place = work.student.id, work.assignment.name
        grades = [grade for notebook in work.notebooks for grade in notebook.grades]
        was_moved = place not in problems and all(grade.auto_score is None for grade in grades)
        if problems.get(place) or was_moved:  # after it was refused
            continue
        listed.add(work.student.id)
        unmarked = sorted(g.name for g in grades if g.auto_score is None and g.manual_score is None)
        # nbgrader flags a person's mark when it marks the work again.
        kept = sorted(g.name for g in grades if g.needs_manual_grade and g.manual_score is not None)
        note = f"Look again at your marks for {' '.join(kept)}, which may be for earlier work."
        score = max(0.0, work.score - work.late_submission_penalty)
        yield [*place, score, work.max_score, " ".join(unmarked), note if kept else ""]
    for student in {path.name for path in Path("submitted").glob("[!.]*")} - listed:
        yield [student, "", "", "", "everything", "Put the work in submitted/STUDENT/VERSION/."]


def _as_text(cell: Any) -> Any:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def _save(table: bytes, wanted: Path) -> Path:
    """Write to the first of grades.csv, grades-2.csv, … that holds nothing of anybody else's."""
    ours = {_hash(table), *(EXPORTED.read_text().split() if EXPORTED.exists() else [])}
    path, numbers = wanted, count(2)
    while path.exists() and _hash(path.read_bytes()) not in ours:
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    write_whole(EXPORTED, "\n".join(sorted(ours)).encode())  # first, in case we are interrupted
    write_whole(path, table)
    return path


def _hash(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()
