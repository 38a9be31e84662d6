"""The table of marks, grades.csv."""

import csv
import hashlib
import io
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from nbgrader.plugins import ExportPlugin

from ...files.writing import write_whole
from ...refusal import Refusal
from .changes import is_unmarked, standing

HEADING = "student_id", "assignment", "score", "max_score", "unmarked", "note"
#: Excel reads a CSV file as UTF-8 only if it begins with a byte order mark.
ENCODING = "utf-8-sig"
#: This file holds a hash of each table that we wrote, so that we can tell if one has been edited.
EXPORTED = Path("gradebook.db.exports")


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
            written = save(text.getvalue().encode(ENCODING, errors="replace"), wanted)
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
    handed_in = {path.parts[1:] for path in folders}
    submissions: dict[tuple[str, ...], Any] = {
        (work.student.id, work.assignment.name): work
        for student in gradebook.students
        for work in student.submissions
    }
    for place in handed_in | submissions.keys():
        work = submissions.get(place)
        grades = [g for notebook in work.notebooks for g in notebook.grades] if work else []
        if place not in handed_in and all(map(is_unmarked, grades)):
            continue  # This work was refused, and has since been moved. It has no marks to lose.
        state = standing(Path("submitted", *place))
        if work and state.has_score:
            score = max(0.0, work.score - work.late_submission_penalty)
            unmarked = " ".join(sorted(grade.name for grade in grades if is_unmarked(grade)))
            note = f"{state.note} {_about_manual_marks(grades)}".strip()
            yield [*place, score, work.max_score, unmarked, note]
        else:
            note = (
                state.note or "The gradebook has no marks for this. Run nbgrader autograde --force."
            )
            yield [*place, "", "", "everything", note]
    for student in {p.name for p in Path("submitted").glob("[!.]*")} - {s for s, _ in handed_in}:
        yield [student, "", "", "", "everything", "Put the work in submitted/STUDENT/VERSION/."]


def _about_manual_marks(grades: list[Any]) -> str:
    """Name the marks, of those that a person gave, which that person should look at again."""
    manual = sorted((g for g in grades if g.manual_score is not None), key=lambda g: g.name)
    sentences = []
    if flagged := [grade.name for grade in manual if grade.needs_manual_grade]:
        sentences.append(
            f"Look again at your marks for {' '.join(flagged)}. "
            "The work, the test or the points changed after you gave them."
        )
    for grade in manual:
        if grade.manual_score > grade.max_score:
            mark, points = grade.manual_score, grade.max_score
            sentences.append(f"You gave {mark:g} for {grade.name}, which is out of {points:g}.")
    return " ".join(sentences)


def _as_text(cell: Any) -> Any:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def save(table: bytes, wanted: Path) -> Path:
    """Write to the first of grades.csv, grades-2.csv, … that is missing or is as we wrote it."""
    ours = {_hash(table), *(EXPORTED.read_text().split() if EXPORTED.exists() else [])}
    path, numbers = wanted, count(2)
    while path.exists() and _hash(path.read_bytes()) not in ours:
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    # The hash is recorded first, so that an interruption cannot make our table look like an edit.
    write_whole(EXPORTED, "\n".join(sorted(ours)).encode())
    write_whole(path, table)
    return path


def _hash(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()
