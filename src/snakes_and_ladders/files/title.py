"""Telling a title, which can be passed over, from a heading or a jump, which cannot."""

import re

from ..display import short_repr
from ..game import RULES
from .parsed import kind_of, meanings, refuse

COMMENT = r"(?:^#|#(?!\d))(?!(?-i:[A-Z]+[!?/])|#*[,;\t]|¡).*|//.*"  # but not #N/A or #REF!
DATE = r"\b(?:\d{4}-\d\d-\d\d|\d\d?[-./]\d\d?[-./]\d{4})(?:[ T]\d\d:[\d:]+)?|\b(?:19|20)\d\d\b"
SIZE = r"\b\d+(?: ?[x×] ?\d+|[ -]squares?)"
RULE = rf"\b(?:{'|'.join(RULES)})[\"']? *(?:[:=]|[,;\t] *\w+\W*$)"  # as in "overshoot: bounce"
UNCLEAR_HEADING = "the heading {} is not understood. Name columns from and to, or delete a title."


def without_title(lines: list[str], header: int) -> str:
    """The text above the `header` row, with any titles before its first jump left blank."""
    titles: dict[int, str] = {}
    for row, line in enumerate(lines):
        words = re.sub(COMMENT, "", line).strip()
        if row < header and words and _is_title(re.sub(SIZE, "", words), header < len(lines)):
            titles[row] = words
        elif row == header or re.search(r"[{\[]|\d\D+\d|^\d+$", words):
            break
    else:
        titles = {}  # with no jumps below it, a word is a mistake
    if row < header and (pair := re.search(r"\d(\D+)\d", words)):
        for place, title in titles.items():
            if _could_name_columns(title, joint=pair[1].strip(" \"'")):
                refuse(place + 1, UNCLEAR_HEADING.format(short_repr(title)))
    return "\n".join("" if row in titles else lines[row] for row in range(header))


def _is_title(words: str, above_header: bool = False) -> bool:
    """Whether the words say nothing about jumps. A date, and one other number, may be among them.

    >>> [_is_title(words) for words in ("Board 2, of 1998", "start, length", "Snake on 17")]
    [True, False, False]
    """
    if re.match(rf"(?i)\W*{RULE}", words) or re.search(r"\b(Board|Game)\(\w", words):
        return False
    said, numbered = meanings(words), re.search(r"\d", words)
    ends = said & {"from", "to", "square"}
    telling = kind_of(words) or "distance" in said or said >= {"from", "to"} or (numbered and ends)
    if telling and not (above_header and "unknown" in said and not numbered):
        return False
    if re.search(r"[{\[=<>→]|\($|\d\D+\d|[:,;\t] *\d+\W*$|^\W*\d+[,;\t]", re.sub(DATE, "", words)):
        return False
    return "unknown" in said or (bool(said) and not said & {"from", "to", "last", "version"})


def _could_name_columns(title: str, joint: str) -> bool:
    """Whether the title names an end, or falls into cells as the pairs below it do."""
    if re.search(r"[>→]|to", joint):  # an arrow says for itself which end is which
        return False
    marks = joint[0] if joint[:1] in ("-", ":") else ",;\t|/" + ("" if joint else " ")
    cells = [cell for cell in re.split(f"[{marks}]", title) if re.search(r"\w", cell)]
    names_a_column = meanings(title) & {"from", "to", "square", "distance"}
    names_the_game = re.search(r"(?i)\b(board|game)\b|(and|&) ladders", title)
    return bool(names_a_column) or (len(cells) > 1 and not names_the_game)
