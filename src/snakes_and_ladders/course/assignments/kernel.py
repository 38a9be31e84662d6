"""Keeping a student's cells from changing what the instructor's test cells do.

All of a notebook's cells run in one kernel, which cannot tell whose they are. So preparation.py
writes a cell that goes first in each submission, and that cell calls `prepare` in the kernel.
Then, in each test cell:

- a check that is made inside a student's function does not count towards the mark;
- a name such as `GAME` has the value that a read-only cell gave it, even if the student has since
  used that name for something else. The student's own functions still see the student's value;
- a warning costs nothing, and nor does anything that a student's function or a library writes to
  the error stream. nbgrader would give no points for either.
"""

import ast
import hashlib
import sys
import warnings
from collections.abc import Mapping, Sequence
from numbers import Number
from types import FrameType, FunctionType, ModuleType
from typing import Any

from ...board import Board
from ...game import Game
from ...markov import MarkovChain
from ..checks.counting import tally

#: A student cannot be meant to change one of these in place, as they might a list or a table.
CONSTANTS = ModuleType, FunctionType, Board, Game, MarkovChain, Number, str
#: In a test cell, `GAME` is read as `_as_given_GAME`.
PREFIX = "_as_given_"


def prepare(students: Sequence[str], given: Mapping[str, Sequence[str]]) -> None:
    """Set this kernel up for marking. Cells are known by their fingerprints.

    `students` has the student's own cells. `given` has those of the instructor's cells that are
    not tests, each with the names that it sets.
    """
    shell, guard = tally().shell, _Guard(students, given)
    shell.events.register("pre_run_cell", guard.before_cell)
    shell.events.register("post_run_cell", guard.after_cell)
    shell.ast_transformers.append(guard)
    tally().knows_the_cells = True
    sys.stderr = _ErrorStream(sys.stderr, sys.stdout)
    warnings.showwarning = _print_warning


class _Guard(ast.NodeTransformer):
    """Keeps the values that the read-only cells set, and has each test cell read those."""

    def __init__(self, students: Sequence[str], given: Mapping[str, Sequence[str]]) -> None:
        self.students, self.given = students, given
        self.values: dict[str, Any] = {}
        self.names_being_set: Sequence[str] = ()

    def before_cell(self, cell: Any) -> None:
        """Tell the tally whose cell is about to run."""
        if not cell.store_history:  # A magic, such as %%capture, is running the rest of its cell.
            return
        shell, source = tally().shell, cell.raw_cell
        known_as = fingerprint(source)
        is_students = known_as in self.students
        self.names_being_set = self.given.get(known_as, ())
        tally().is_in_a_test = not is_students and known_as not in self.given
        if not is_students:
            file = shell.compile.get_code_name(source, source, shell.execution_count)
            tally().instructors_files.add(file)
        shell.user_ns.update({PREFIX + name: value for name, value in self.values.items()})
        if tally().is_in_a_test:
            # A student may have asked to see each line's value. nbgrader would read it as points.
            shell.ast_node_interactivity = "last_expr"

    def after_cell(self, _: Any) -> None:
        """Keep the constants that a read-only cell has just set."""
        for name in self.names_being_set:
            self.values.pop(name, None)
            if isinstance(value := tally().shell.user_ns.get(name), CONSTANTS):
                self.values[name] = value

    def visit_Name(self, node: ast.Name) -> ast.Name:
        """IPython calls this for each name in a cell, before it runs the cell."""
        # A read-only cell may work out new values from those that an earlier one gave.
        is_instructors = tally().is_in_a_test or self.names_being_set
        if is_instructors and node.id in self.values and node.id not in self.names_being_set:
            node.id = PREFIX + node.id
        return node


class _ErrorStream:
    """Passes on what a test cell itself writes to `sys.stderr`, and prints all else as output."""

    def __init__(self, stderr: Any, stdout: Any) -> None:
        self.stderr, self.stdout = stderr, stdout

    def write(self, text: str) -> Any:
        """Write to the stream that suits the writer."""
        callers = tally().calls_in_the_cell(sys._getframe(1))
        if (
            callers
            and not any(map(_is_in_a_library, callers))
            and tally().is_the_tests_own(callers)
        ):
            return self.stderr.write(text)
        return self.stdout.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stderr, name)


def _is_in_a_library(frame: FrameType) -> bool:
    """Whether a frame runs an installed package, other than IPython, which sees every write."""
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return "-packages" in frame.f_code.co_filename and package != "IPython"


def _print_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    """Show a warning without its line of code, which might be part of a hidden test."""
    print(f"{category.__name__}: {message}")


def fingerprint(source: str) -> str:
    """A short name for a cell's text. A kernel is sent the text of a cell, and nothing else."""
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:12]
