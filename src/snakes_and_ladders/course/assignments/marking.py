"""What we add to nbgrader, under the names that instructors' copies of nbgrader_config.py use.

Those copies are never rewritten, so these five names must stay here, and every fix must work
through them. Work that cannot be marked truly is left unmarked, and its student is named. It never
gets a 0.

All of this relies on the order in which nbgrader calls it, so pyproject.toml bounds its version.
"""

import os
import sysconfig
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from .changes import ChangedWork
from .feedback import Feedback
from .grades import Marks
from .submission import restored

__all__ = ["ChangedWork", "Marks", "find_programs", "hide_tests", "restore_cells"]

hide_tests = Feedback


def find_programs(**_: Any) -> None:
    """Let nbgrader find `alembic`, which makes its gradebook, with no environment activated."""
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])


def restore_cells(copy: NotebookNode, resources: dict[str, Any]) -> tuple[NotebookNode, Any]:
    """The first step of `nbgrader autograde`: make a submission fit to mark, or refuse it."""
    place = resources["nbgrader"]
    path = Path("submitted", place["student"], place["assignment"], f"{place['notebook']}.ipynb")
    return restored(copy, path), resources
