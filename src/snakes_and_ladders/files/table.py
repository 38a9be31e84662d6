"""Squares whose names say which end they are: the columns of a table, or the keys of a record."""

import csv
import re
from collections.abc import Iterator

from ..display import short_repr
from .parsed import ParsedGame, any_word, kind_of, meanings, only, refuse
from .title import COMMENT

LONGEST_HEADER, MOST_LINES_ABOVE = 1000, 100
GAP = rf"(?:[^\w\n]|_|{any_word('square')})*+"
# NumPy writes its header as a comment. That matters when it overrules the reading order.
COMMENTED_HEADER = re.compile(
    rf"(?im)^(?:#|//) *+(?={GAP}(?:{any_word('to')}{GAP}{any_word('from')}"
    rf"|{any_word('from', 'to')}{GAP}{any_word('distance')}){GAP}$)"
)
NO_HEADER = r"(?i)^\s*(#+ ?\w|//)|[{}=]|^\W*(snake|ladder|chute)s?\W*\([^()]*\)\W*$"


def end_columns(names: list[str]) -> list[tuple[int, int]]:
    """The place of each from and its to, or nothing unless the names pair up.

    >>> end_columns(["id", "End", "Start"]), end_columns(["start", "length"])
    ([(2, 1)], [])
    """
    known = {i: name for i, name in enumerate(names) if not meanings(name) & {"unknown", "last"}}
    starts = [i for i, name in known.items() if only(name, "from", "to", "distance") == "from"]
    ends = [i for i, name in known.items() if only(name, "from", "to", "distance") == "to"]
    starts = starts or [i for i, name in known.items() if meanings(name) == {"square"}]
    return list(zip(starts, ends, strict=True)) if len(starts) == len(ends) else []


def read_record(
    names: list[str], cells: list[str], kind: str, line: int, found: ParsedGame
) -> None:
    """Add the jumps of one row, whose `names` have end columns."""
    columns = end_columns(names)
    for i, (name, cell) in enumerate(zip(names, cells, strict=True)):
        if cell.isdigit() and meanings(name) & {"from", "to"} and i not in sum(columns, ()):
            refuse(line, f"{short_repr(name)} could be the end of a jump. Rename it, or remove it.")
    types = [cell for cell in cells if meanings(cell) in ({"snake"}, {"ladder"})]
    for start, end in [(a, b) for a, b in columns if cells[a] or cells[b]] or columns:
        words = " ".join([names[start], names[end], *types])
        called, upright = kind_of(words) or kind, "upright" in meanings(words)
        if meanings(words) >= {"snake", "ladder"}:
            refuse(line, "this jump is called both a snake and a ladder. Name its ends from, to.")
        if upright and not called:
            refuse(line, "a top and a bottom could be a snake or a ladder. Say which it is.")
        if upright and called == "snake":
            start, end = end, start
        found.add_jump(cells[start], cells[end], called, line)


def find_header(lines: list[str]) -> tuple[int, str]:
    """Where the first header row is, and its delimiter. With none, the end of the text and ""."""
    for row, line in enumerate(lines[:MOST_LINES_ABOVE]):
        if len(line) < LONGEST_HEADER and "to" in meanings(line) and not re.search(NO_HEADER, line):
            for delimiter in ",;\t|:" + " " * (len(line.split()) <= 4):  # more is a sentence
                if _is_header(next(csv.reader([_tidy(line, delimiter)], delimiter=delimiter))):
                    return row, delimiter
    return len(lines), ""


def read_table(lines: list[str], top: int, delimiter: str, heading: str, found: ParsedGame) -> None:
    """Add the jumps of the table whose header is `lines[top]`, and of any tables below it."""
    names: list[str] = []
    kind = ""
    for line, cells in _rows(lines, top, delimiter):
        row = " ".join(cells).strip()
        if not re.search(r"[^\s:=+—–-]", row) or _is_comment(names, cells, line):
            continue
        if _is_header(cells):
            names, kind, heading = cells, heading, ""
        elif re.fullmatch(r"(?i)\W*(snake|ladder|chute)s?\W*(\(\D*\)\W*)?", row):
            kind = heading = kind_of(row.partition("(")[0])
        elif any(cells[len(names) :]) or (delimiter == " " and len(cells) < len(names)):
            refuse(
                line, f"{short_repr(row)} does not fit the header. Give one cell for each column."
            )
        elif not _is_total(cells, line, found):
            read_record(names, (cells + [""] * len(names))[: len(names)], kind, line, found)
            heading = ""


def _is_header(cells: list[str]) -> bool:
    ends = [cells[i] for pair in end_columns(cells) for i in pair]
    numbers = any(re.match(r"\W*\d", cell) for cell in cells) or re.search(r"\b\d", " ".join(ends))
    return bool(ends) and not numbers and len(cells) < LONGEST_HEADER


def _is_comment(names: list[str], cells: list[str], line: int) -> bool:
    """Whether a row is a comment. Under a first column of names, "# 1" is a name."""
    if not re.match(COMMENT, cells[0]) or not names:
        return False
    places = sum(end_columns(names), ())
    if 0 in places or not any(cell.isdigit() for i, cell in enumerate(cells) if i in places):
        return True
    if not re.fullmatch(r"# *\d*", cells[0]):
        refuse(
            line, f"{short_repr(cells[0])} could be a comment or a name. Delete the row, or the #."
        )
    return False


def _is_total(cells: list[str], line: int, found: ParsedGame) -> bool:
    """Whether this is a spreadsheet's row of totals. One that does not add up could be a jump."""
    if cells[0].lower() not in ("total", "totals", "sum"):
        return False
    if not {str(sum(found.jumps)), str(sum(found.jumps.values()))} <= set(cells):
        refuse(line, "these are not the totals of both ends. Delete the row, or rename it.")
    return True


def _tidy(line: str, delimiter: str) -> str:
    line = re.sub(r"(?<=\d) +(#|//) .*", "", line)
    return " ".join(re.sub("->|→", " ", line).split()) if delimiter == " " else line.rstrip(" ")


def _rows(lines: list[str], top: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    rows = (_tidy(line, delimiter) + "\n" for line in lines[top:])
    reader = csv.reader(rows, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield top + reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as problem:
        refuse(top + reader.line_num, f"this is not a sound table ({problem}). Check its quotes.")
