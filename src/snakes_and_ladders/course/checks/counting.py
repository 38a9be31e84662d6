"""How verdicts become marks. Nothing here has any effect unless nbgrader is running the notebook.

nbgrader gives a test cell its points unless the cell shows an error. So each verdict that a test
cell makes is noted, and when the cell ends, those that are not right are shown as an error. A
verdict is left out if the cell has read its truth or its `status`, as in
`assert check(a) or check(b)`, because the cell has then decided for itself what the verdict means.

The error is only shown, and never raised, so no cell is cut short by it.
"""

import os
import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial, wraps
from textwrap import fill
from types import FrameType
from typing import Any, ParamSpec

from IPython.core.getipython import get_ipython
from IPython.display import display

from ...refusal import is_readers_code
from .verdict import Verdict

Arguments = ParamSpec("Arguments")


class CheckFailed(AssertionError):
    """The error that stands for a cell's wrong verdicts. It is shown as their messages alone."""

    def _render_traceback_(self) -> list[str]:
        # nbgrader cuts off any line that is longer than 80 characters.
        return [fill(line, 80) for line in str(self).splitlines()]


class CountedVerdict(Verdict):
    """A verdict that counts towards its cell's mark, until the cell reads its truth or status."""

    def __bool__(self) -> bool:
        tally().note_reading(self, sys._getframe(1))
        return super().__bool__()

    def __getattribute__(self, name: str) -> Any:
        if name == "status":
            tally().note_reading(self, sys._getframe(1))
        return super().__getattribute__(name)


@dataclass(frozen=True)
class _Entry:
    """A counted verdict. If it judges a simulation, `estimate` is the answer that it was given."""

    verdict: Verdict
    check: Callable[..., Verdict]
    estimate: Any


class Tally:
    """The verdicts that count towards the mark of the cell that is running.

    A kernel is not told what kind of cell it runs. In a marking folder, `assignments/kernel.py`
    sets the first three attributes. Elsewhere, any cell may be a test, and any function from an
    earlier cell may be a student's.
    """

    def __init__(self, shell: Any) -> None:
        self.knows_the_cells = False
        self.is_in_a_test = True
        #: The file names under which Python has compiled the instructor's cells.
        self.instructors_files: set[str] = set()
        self.shell = shell
        self.entries: list[_Entry] = []
        shell.events.register("post_run_cell", lambda _: self.fail_unless_right())

    def calls_in_the_cell(self, frame: FrameType) -> list[FrameType]:
        """The calls that lead to `frame` from the cell that is running, with the latest first."""
        frames = [each for each, _ in traceback.walk_stack(frame)]
        while frames and frames[-1].f_globals is not self.shell.user_global_ns:
            frames.pop()
        return frames

    def is_the_tests_own(self, frames: Iterable[FrameType]) -> bool:
        """Whether a test cell made these calls, with none of a student's functions among them."""
        codes = [frame.f_code for frame in frames if frame.f_globals is self.shell.user_global_ns]
        running = {code.co_filename for code in codes if code.co_name == "<module>"}
        allowed = running | self.instructors_files
        return self.is_in_a_test and all(code.co_filename in allowed for code in codes)

    def add(self, verdict: Verdict, check: Callable[..., Verdict], estimate: Any) -> Verdict:
        """Count a verdict, and return a copy of it that notices when it is read."""
        copy = CountedVerdict(**vars(verdict))
        self.entries.append(_Entry(copy, check, estimate))
        return copy

    def note_reading(self, verdict: Verdict, reader: FrameType) -> None:
        """Stop counting a verdict if the reader is the test's own code, and not a library's."""
        if is_readers_code(reader) and self.is_the_tests_own(self.calls_in_the_cell(reader)):
            self.entries = [entry for entry in self.entries if entry.verdict is not verdict]

    def fail_unless_right(self, others: Iterable[Verdict] = ()) -> list[Verdict]:
        """Show an error for each verdict, counted or in `others`, that is not right. List them."""
        failures = [entry.verdict for entry in self.entries if not self._has_passed(entry)]
        failures += [verdict for verdict in others if not verdict]
        self.entries = []
        if failures:
            error = CheckFailed("\n".join(dict.fromkeys(map(repr, failures))))
            self.shell.showtraceback((CheckFailed, error, None))
        return failures

    def _has_passed(self, entry: _Entry) -> bool:
        if entry.estimate is None:
            return bool(entry.verdict)
        # The keys of the first two releases check one estimate twice: strictly for the student to
        # see, and with more room for luck for the mark.
        return any(
            other.verdict
            for other in self.entries
            if other.check is entry.check and other.estimate is entry.estimate
        )

    def intercept_the_last_value(self) -> None:
        """Have the error come before the cell's last value, where nbgrader stops reading.

        IPython puts its own `sys.displayhook` back when the cell ends.
        """
        if getattr(sys.displayhook, "func", None) != self._show_the_last_value:
            sys.displayhook = partial(self._show_the_last_value, sys.displayhook)

    def _show_the_last_value(self, show_as_usual: Callable[[Any], Any], value: Any) -> None:
        values = value if isinstance(value, list | tuple) else [value]
        # If the cells are not known, these may have come from a function of the instructor's.
        uncounted = [each for each in values if type(each) is Verdict]
        failures = self.fail_unless_right([] if self.knows_the_cells else uncounted)
        if not isinstance(value, Verdict):
            show_as_usual(value)
        elif value not in failures:
            display(value)  # nbgrader would try to read a last value as a number of points.


@cache
def tally() -> Tally:
    """The kernel's one tally, which is made when it is first needed."""
    return Tally(get_ipython())


def counted(check: Callable[Arguments, Verdict]) -> Callable[Arguments, Verdict]:
    """Decorate a public check, so that its verdict counts when a test cell is being marked."""

    @wraps(check)
    def counted_check(*arguments: Arguments.args, **options: Arguments.kwargs) -> Verdict:
        verdict = check(*arguments, **options)
        if "NBGRADER_EXECUTION" not in os.environ or get_ipython() is None:
            return verdict
        callers = tally().calls_in_the_cell(sys._getframe(1))
        is_part_of_another_check = any(each.f_code is sys._getframe().f_code for each in callers)
        if is_part_of_another_check or not tally().is_in_a_test:
            return verdict
        tally().intercept_the_last_value()
        if not tally().is_the_tests_own(callers):
            return verdict
        is_simulated = arguments and options.get("games") is not None
        return tally().add(verdict, check, arguments[0] if is_simulated else None)

    return counted_check
