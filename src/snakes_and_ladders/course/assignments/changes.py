"""Whether a submission's marks are up to date, and marking it again if they are not."""

import glob
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.utils import rmtree

from ...refusal import Refusal
from .cells import cell_name, is_added, is_instructors, read
from .submission import STAMP, restored


@dataclass(frozen=True)
class Standing:
    """What the instructor should know about a submission's marks. With no note, they are current.

    If `has_score` is false, whatever the gradebook holds for the submission must not be shown.
    """

    note: str = ""
    has_score: bool = False


def standing(folder: Path) -> Standing:
    """Compare the work in submitted/STUDENT/VERSION, and its key, with what was last marked."""
    root, (student, version) = folder.parents[2], folder.parts[-2:]
    keys = sorted((root / "keys" / version).glob("*.ipynb"))
    if not _is_there(root / "submitted" / student) or not _is_there(folder):
        return _without_its_folder(folder, keys)
    if not keys or not _is_there(root / "keys" / version):
        return Standing(f"There is no key for {version}. Rename the folder.")
    result = Standing(has_score=True)
    for path in (folder / key.name for key in keys):
        if not _is_there(path):
            return Standing(
                f"There is no {path.name} in {folder}. "
                "Give the notebook exactly that name, with the same capital and small letters."
            )
        try:
            now = restored(read(path), path)
        except (
            Exception
        ) as problem:  # Nothing in one student's file may stop the rest of the class.
            return Standing(str(problem))
        if not (marked := _as_marked(path)):
            return Standing("Run nbgrader autograde, which says why if it cannot mark this.")
        have_files_changed = marked.metadata.get(STAMP) not in (None, now.metadata[STAMP])
        if _contents(now) != _contents(marked) or have_files_changed:
            return Standing(
                "The work or its key has changed. "
                "Run nbgrader generate_assignment, and then nbgrader autograde."
            )
        if STAMP not in marked.metadata:
            note = "An earlier release marked this. Run nbgrader autograde to check its marks."
            result = Standing(note, has_score=True)
    return result


def _without_its_folder(folder: Path, keys: list[Path]) -> Standing:
    """Work that is gone cannot be marked again, so its score stands only while the points do."""
    note = (
        f"{folder} is no longer there. If you renamed or moved it, the work has another row, "
        "and the marks that you gave by hand are still under this one."
    )
    pairs = [(_as_marked(folder / key.name), read(key)) for key in keys]
    return Standing(note, all(marked and _points(marked) == _points(key) for marked, key in pairs))


def _is_there(path: Path) -> bool:
    """Whether a file has exactly this name. Some disks ignore case, but nbgrader does not."""
    return path.exists() and path.name in {other.name for other in path.parent.iterdir()}


def _as_marked(submitted: Path) -> NotebookNode | None:
    """The copy of a submitted notebook that nbgrader last ran, if there is one."""
    try:
        return read(Path(submitted.parents[3], "autograded", *submitted.parts[-3:]))
    except Refusal:
        return None


def _points(notebook: NotebookNode) -> dict[str, float]:
    tags = {cell_name(cell): cell.metadata.get("nbgrader", {}) for cell in notebook.cells}
    graded = {name: tag for name, tag in tags.items() if tag.get("grade") or tag.get("task")}
    return {name: float(tag["points"]) for name, tag in graded.items()}


def _contents(notebook: NotebookNode) -> object:
    """All in a notebook that can change a mark. nbgrader sets the type of each cell it knows."""
    cells = [cell for cell in notebook.cells if not is_added(cell)]
    texts = [(c.source, "" if "nbgrader" in c.metadata else c.cell_type) for c in cells]
    return texts, _points(notebook)


def _grounds(notebook: NotebookNode) -> dict[str, object]:
    """For each cell with points, what a mark by hand rests on: its points, its text, and the work.

    The work is all of the student's cells, since one mark may be for the comments in all of them.
    """
    work = [
        cell.source for cell in notebook.cells if not is_instructors(cell) and not is_added(cell)
    ]
    texts = {cell_name(cell): cell.source for cell in notebook.cells}
    return {name: (points, texts[name], work) for name, points in _points(notebook).items()}


class ChangedWork(NotebookExporter):
    """Has `nbgrader autograde` mark again whatever has changed since it was marked.

    nbgrader skips a student who has a folder in autograded/. It makes its exporter just before it
    looks there, so this is the only place where its settings let us remove an outdated folder.
    Marks and comments are in the gradebook, so they stay.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        # SQLAlchemy warns that it will not add nbgrader's new marks, but they are added.
        warnings.filterwarnings("ignore", ".*add operation .*will not proceed")
        autograde = options["parent"]
        course = autograde.coursedir
        #: By student, version and file name, the grounds of each mark when it was last marked.
        self.earlier: dict[tuple[str, ...], dict[str, object]] = {}
        pattern = course.format_path("submitted", course.student_id, course.assignment_id)
        for name in glob.glob(pattern):
            folder = Path(name)
            for path in folder.glob("*.ipynb"):
                if marked := _as_marked(path):
                    self.earlier[path.parts[-3:]] = _grounds(marked)
            # nbgrader reads [ ] in a folder's name as a pattern, so it would silently skip it.
            if notebooks := [str(path) for path in folder.glob("*.ipynb")]:
                autograde.assignments.setdefault(name, notebooks)
            if standing(folder).note:
                for step in "autograded", "feedback":
                    if (outdated := Path(course.root, step, *folder.parts[-2:])).exists():
                        rmtree(str(outdated))

    def from_file(self, file_stream: Any, resources: Any = None, **options: Any) -> Any:
        """Read a notebook in our own way. Having marked it, flag the manual marks that need it.

        nbgrader calls this twice: to restore the submitted notebook, and then to run the result.
        It flags every manual mark in work that it marks again, even if only another question's
        points have changed. We keep a flag only where the grounds for that mark have changed.
        """
        path = Path(file_stream.name)
        notebook = read(path)
        convert: Any = self.from_notebook_node
        if path.parts[-4] == "submitted":
            return convert(notebook, resources, **options)
        place = resources["nbgrader"]
        then, now = self.earlier.get(path.parts[-3:], {}), _grounds(notebook)
        with Gradebook(place["db_url"]) as gradebook:
            manual = [g for g in grades_of(gradebook, place) if g.manual_score is not None]
            # These marks have no flag, and the same grounds as before.
            settled = {
                grade.name: grade.auto_score
                for grade in manual
                if not grade.needs_manual_grade and then.get(grade.name) == now.get(grade.name)
            }
        result = convert(notebook, resources, **options)
        with Gradebook(place["db_url"]) as gradebook:
            for grade in grades_of(gradebook, place):
                if grade.manual_score is not None:
                    is_settled = grade.name in settled and settled[grade.name] == grade.auto_score
                    grade.needs_manual_grade = not is_settled
            gradebook.db.commit()
        return result


def grades_of(gradebook: Any, place: dict[str, str]) -> Any:
    """The gradebook's entries for the notebook that nbgrader's `resources["nbgrader"]` names."""
    names = place["notebook"], place["assignment"], place["student"]
    return gradebook.find_submission_notebook(*names).grades


def is_unmarked(grade: Any) -> bool:
    """Whether neither nbgrader nor a person has marked a cell. The gradebook calls that 0."""
    return grade.auto_score is None and grade.manual_score is None
