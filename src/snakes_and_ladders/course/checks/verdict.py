"""What a check says. It states what it saw, and never picks between causes that fit alike."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...pictures.inputs import html_text

MOST_LISTED = 4


class LongShot(str):
    """The note for one of a great many possible slips, some of which will fit by chance."""


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check found. It is true only for a right answer, so it can be asserted."""

    status: str  # "right", "wrong" or "unanswered"
    message: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.message}".strip()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """The plain text. For nbgrader, a verdict that ends a cell fails it unless it is right."""
        from IPython.core.getipython import get_ipython

        printer.text(repr(self))
        # The kernel's display hook has a message open only while it shows a cell's last value.
        ends_a_cell = (shell := get_ipython()) and getattr(shell.displayhook, "msg", None)
        if "NBGRADER_EXECUTION" in os.environ and ends_a_cell and not self:
            print(repr(self), file=sys.stderr)  # for which nbgrader gives no marks

    def _repr_html_(self) -> str:
        heading, colour = _LOOKS[self.status]
        style = f"border-left:5px solid {colour};padding:6px 12px;white-space:pre-wrap"
        return f'<div style="{style}"><b>{heading}</b> {html_text(self.message)}</div>'


_LOOKS = {
    "right": ("Right.", "#009E73"),
    "wrong": ("Not yet.", "#D55E00"),
    "unanswered": ("Not answered yet.", "#8A8F98"),
}
UNANSWERED = Verdict(
    "unanswered", "Replace the three dots when you are ready, then run this again."
)


def right(*sentences: str) -> Verdict:
    """A verdict for right work."""
    return Verdict("right", " ".join(filter(None, sentences)))


def wrong(*sentences: str) -> Verdict:
    """A verdict for anything else."""
    return Verdict("wrong", " ".join(filter(None, sentences)))


def is_blank(answer: Any) -> bool:
    """Whether an exercise has been left as it came."""
    return answer is None or answer is ...


def causes(notes: Sequence[str]) -> str:
    """What can be said of the known mistakes that account for all that was seen.

    >>> causes(["the die has six faces"])
    'That is what you get if the die has six faces.'
    """
    if len(notes) <= 1:
        return f"That is what you get if {notes[0]}." if notes else ""
    words = "Several mistakes give just the same, so this cannot tell which, if any, is yours."
    lines = [f"if {note}" for note in sorted(notes, key=lambda note: isinstance(note, LongShot))]
    if len(lines) > MOST_LISTED:
        lines[MOST_LISTED - 1 :] = [f"in {len(lines) - MOST_LISTED + 1} other ways"]
    return f"{words} You get it" + "".join(f"\n  • {line}" for line in lines)
