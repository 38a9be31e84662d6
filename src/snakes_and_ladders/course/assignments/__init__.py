"""Assignments: one source each, from which the student's copy and the key are both made."""

import os
from textwrap import fill

from ..verdict import Verdict


class CheckFailed(AssertionError):
    """Shown as the diagnosis alone, since a traceback would lead only into this package."""

    def _render_traceback_(self) -> list[str]:
        return [fill(line, 80) for line in str(self).splitlines()]  # nbgrader cuts longer lines


def graded(verdict: Verdict) -> Verdict | None:
    """End a check's cell. Only nbgrader gets an error from it, so unfinished work runs cleanly.

    Copies that have been handed out import this name from here.
    """
    if "NBGRADER_EXECUTION" not in os.environ:
        return verdict
    if not verdict:
        raise CheckFailed(repr(verdict))
    print(repr(verdict))  # nbgrader would try to read a returned value as a mark
    return None
