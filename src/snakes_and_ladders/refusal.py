"""The error that the package raises for bad input, and how a notebook shows it."""

import linecache
import os
import traceback
from types import FrameType

STANDARD_LIBRARY = (os.path.dirname(traceback.__file__), "<frozen")


class Refusal(ValueError):
    """The error for input that the package cannot use. It names the value, the cause and the fix.

    A notebook shows only the message, and the lines of your own code that led to it. To see the
    whole traceback, run `import traceback; traceback.print_last()` in the next cell.

    Parameters
    ----------
    message : str
        What the reader is told.

    Examples
    --------
    >>> try:
    ...     sl.Game(sl.boards.HOMEWORK, overshoot="wrap")
    ... except sl.Refusal:
    ...     print("There is no such rule.")
    There is no such rule.
    """

    def __init__(self, message: str) -> None:
        super().__init__(message)

    def _render_traceback_(self) -> list[str]:
        """Give the lines that IPython shows in place of a traceback through the package."""
        lines = [f"Refusal: {self}"]
        for frame, number in traceback.walk_tb(self.__traceback__):
            if is_readers_code(frame):
                code = linecache.getline(frame.f_code.co_filename, number).strip()
                lines.append(f"  line {number}: {code}")
        return lines


def is_readers_code(frame: FrameType) -> bool:
    """Say whether a frame runs the reader's own code, and not this package's or a library's."""
    file = frame.f_code.co_filename
    is_ours = str(frame.f_globals.get("__name__")).partition(".")[0] == __package__
    return not (is_ours or file.startswith(STANDARD_LIBRARY) or "-packages" in file)
