"""The page of feedback that a student gets."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from traitlets import Bool

from ..checks.counting import CheckFailed
from .cells import cell_name, is_added
from .changes import grades_of, is_unmarked, standing

SECRET = re.compile(r"(?s)[^\n]*BEGIN (HIDDEN TESTS|MARK SCHEME).*?END \1[^\n]*")
NOT_MARKED = "not marked yet"


class Feedback(Preprocessor):
    """The last step of `nbgrader generate_feedback`, before the page is written.

    nbgrader would show the hidden tests and the mark schemes, and give 0 for whatever has no mark.
    """

    enabled = Bool(True)

    def preprocess(self, page: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        """Take out what is secret, and say which parts are not marked yet."""
        # nbgrader loads its settings more than once, and adds this step each time.
        if resources.get(__name__):
            return page, resources
        resources[__name__] = True
        page.cells = [cell for cell in page.cells if not is_added(cell)]
        for cell in page.cells:
            _hide_secrets(cell)
        _label_unmarked_parts(page, resources["nbgrader"])
        # nbgrader's template puts each score through these two filters, which turn words into 0.
        exporter: Any = self.parent
        exporter.register_filter("float", partial(_unless_words, float))
        exporter.register_filter("round", partial(_unless_words, round))
        return page, resources


def _hide_secrets(cell: NotebookNode) -> None:
    cell.source, had_any = SECRET.subn("", cell.source)
    if had_any and cell.cell_type == "code":
        # A traceback quotes the cell's code, and so may anything on the error stream.
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        for output in cell.outputs:
            if output.output_type == "error" and output.ename != CheckFailed.__name__:
                output.traceback = [f"{output.ename}: {output.evalue}"]


def _label_unmarked_parts(page: NotebookNode, heading: dict[str, Any]) -> None:
    """Put words in place of each score that grades.csv does not give either."""
    has_score = standing(Path("submitted", heading["student"], heading["assignment"])).has_score
    with Gradebook(heading["db_url"]) as gradebook:
        grades = grades_of(gradebook, heading)
        unmarked = {grade.name for grade in grades if is_unmarked(grade) or not has_score}
    for cell in page.cells:
        if "nbgrader" in cell.metadata and cell_name(cell) in unmarked:
            cell.metadata.nbgrader.score = NOT_MARKED
    if len(unmarked) == len(grades) > 0:
        heading["score"] = NOT_MARKED
    elif unmarked:
        heading["notebook"] = f"{heading['notebook']}, with some parts not marked yet"


def _unless_words(usual_filter: Callable[..., Any], score: Any, *options: Any) -> Any:
    return score if isinstance(score, str) else usual_filter(score, *options)
