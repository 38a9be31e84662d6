"""What a check says. If several mistakes would explain an answer, it lists them and picks none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...pictures.inputs import html_text

MOST_LISTED = 4


class LongShot(str):
    """The words for an unlikely mistake: one of so many that some will fit an answer by chance."""


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check found. It is true only for a right answer, so it can be asserted.

    Attributes
    ----------
    status : str
        "right", "wrong" or "unanswered".
    message : str
        What the student reads. A program should read the other fields instead.
    causes : tuple of str
        The known mistakes that would give exactly this answer, with the unlikely ones last. The
        message names them too.
    states : tuple
        The states to look at: those whose rows are wrong, whose equations are broken or whose
        values are at fault, or the square from which a move goes wrong.

    Examples
    --------
    >>> verdict = sl.check.expected_turns(8.5, sl.Game(sl.boards.HOMEWORK, die=4))
    >>> verdict.status, verdict.causes
    ('wrong', ('the piece starts on 1, not on 0',))
    """

    status: str
    message: str
    causes: tuple[str, ...] = ()
    states: tuple[Any, ...] = ()

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.message}".strip()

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
    "unanswered", "Replace the three dots with your answer, and run the code again from there."
)


def right(*sentences: str) -> Verdict:
    """A verdict for right work."""
    return Verdict("right", " ".join(sentences))


def wrong(*sentences: str, causes: Sequence[str] = (), states: Sequence[Any] = ()) -> Verdict:
    """A verdict for work that is not right. Its message ends by naming the possible `causes`.

    >>> wrong("You gave 7.", causes=["the die has six faces"])
    Not yet. You gave 7. You get this wrong result if the die has six faces.
    """
    causes = sorted(dict.fromkeys(causes), key=lambda note: isinstance(note, LongShot))
    message = " ".join(filter(None, [*sentences, _about_the_causes(causes)]))
    return Verdict("wrong", message, tuple(causes), tuple(states))


def is_blank(answer: Any) -> bool:
    """Whether the student has not yet replaced the three dots with an answer."""
    return answer is None or answer is ...


def _about_the_causes(notes: Sequence[str]) -> str:
    if len(notes) <= 1:
        return f"You get this wrong result if {notes[0]}." if notes else ""
    words = "Several mistakes give this result. The check cannot tell which one you made, if any."
    lines = [f"if {note}" for note in notes]
    if len(lines) > MOST_LISTED:
        lines[MOST_LISTED - 1 :] = [f"in {len(lines) - MOST_LISTED + 1} other ways"]
    return f"{words} You get this wrong result" + "".join(f"\n  • {line}" for line in lines)
