"""Jumps whose two ends are named, by the columns of a table or by the keys of a record."""

import csv
import re

from ..display import short_repr
from .parsed import COMMENT, ParsedGame, any_word, kind_of, meanings, only, refuse

Cells = list[str]
LONGEST_HEADER, MOST_LINES_ABOVE = 1000, 100
# NumPy writes a table's header as a comment. Ignoring "# to,from" or "# start, length" would give
# the wrong jumps, so COMMENTED_HEADER finds the # of such a line, and reading.py removes it.
GAP = rf"(?>(?:[^\w\n]|_|{any_word('square')})*)"
REVERSED = any_word("to") + GAP + any_word("from")
WITH_DISTANCE = any_word("from", "to") + GAP + any_word("distance")
COMMENTED_HEADER = rf"(?im)^(?:#|//) *+(?={GAP}(?:{REVERSED}|{WITH_DISTANCE}){GAP}$)"
# These lines are never a header: a comment, code, or a label such as "Snakes (head to tail)".
NO_HEADER = r"(?ix) ^\s*(\#+[ ]?\w|//) | [{}=] | ^\W*(snake|ladder|chute)s?\W*\([^()]*\)\W*$"


def end_columns(names: Cells) -> list[tuple[int, int]]:
    """The positions of each "from" column and its "to" column, or [] if they do not pair up.

    >>> end_columns(["id", "End", "Start"]), end_columns(["start", "length"])
    ([(2, 1)], [])
    """
    known = {i: name for i, name in enumerate(names) if not meanings(name) & {"unknown", "last"}}
    starts = [i for i, name in known.items() if only(name, "from", "to", "distance") == "from"]
    ends = [i for i, name in known.items() if only(name, "from", "to", "distance") == "to"]
    starts = starts or [i for i, name in known.items() if meanings(name) == {"square"}]
    return list(zip(starts, ends, strict=True)) if len(starts) == len(ends) else []


def read_record(names: Cells, cells: Cells, kind: str, line: int, found: ParsedGame) -> None:
    """Add the jumps in one row to `found`. Its `names` must include a "from" and a "to"."""
    columns = end_columns(names)
    for i, (name, cell) in enumerate(zip(names, cells, strict=True)):
        if cell.isdigit() and meanings(name) & {"from", "to"} and i not in sum(columns, ()):
            refuse(line, f"{short_repr(name)} could be the end of a jump. Rename it, or remove it.")
    types = [cell for cell in cells if meanings(cell) in ({"snake"}, {"ladder"})]
    for start, end in [(a, b) for a, b in columns if cells[a] or cells[b]] or columns:
        words = " ".join([names[start], names[end], *types])
        called, upright = kind_of(words) or kind, "upright" in meanings(words)
        if meanings(words) >= {"snake", "ladder"}:
            advice = "Name its ends 'from' and 'to'."
            refuse(line, f"this jump is called both a snake and a ladder. {advice}")
        if upright and not called:
            refuse(line, "a jump with a top and a bottom could be a snake or a ladder. Say which.")
        if upright and called == "snake":
            start, end = end, start
        found.add_jump(cells[start], cells[end], called, line)


def find_header(lines: list[str]) -> tuple[int, str]:
    """The index of the first header row and its delimiter, or (len(lines), "") if it has none."""
    for row, line in enumerate(lines[:MOST_LINES_ABOVE]):
        if len(line) < LONGEST_HEADER and "to" in meanings(line) and not re.search(NO_HEADER, line):
            delimiters = ",;\t|:"
            if len(line.split()) <= 4:  # A line with more words than this is probably a sentence.
                delimiters += " "
            for delimiter in delimiters:
                if _is_header(next(csv.reader([_tidy(line, delimiter)], delimiter=delimiter))):
                    return row, delimiter
    return len(lines), ""


def read_table(lines: list[str], top: int, delimiter: str, kind: str, found: ParsedGame) -> None:
    """Add the jumps of the table whose header is `lines[top]`. `kind` is from a label above it."""
    (_, names), *rows = _rows(lines, top, delimiter)
    for line, cells in rows:
        row = " ".join(cells).strip()
        if not re.search(r"[^\s:=+—–-]", row) or _is_comment(names, cells, line):
            continue  # The row is empty, a ruled line or a comment.
        if any(cells[len(names) :]) or (delimiter == " " and len(cells) < len(names)):
            refuse(line, f"{short_repr(row)} does not fit the header. Give each column one cell.")
        if not _is_total(cells, line, found):
            read_record(names, (cells + [""] * len(names))[: len(names)], kind, line, found)


def _is_header(cells: Cells) -> bool:
    ends = [cells[i] for pair in end_columns(cells) for i in pair]
    numbers = any(re.match(r"\W*\d", cell) for cell in cells) or re.search(r"\b\d", " ".join(ends))
    return bool(ends) and not numbers and len(cells) < LONGEST_HEADER


def _is_comment(names: Cells, cells: Cells, line: int) -> bool:
    """Whether a row is a comment. If the first column holds names, "# 1" counts as a name."""
    if not re.match(COMMENT, cells[0]):
        return False
    ends = sum(end_columns(names), ())
    could_be_a_jump = 0 not in ends and any(cells[i].isdigit() for i in ends if i < len(cells))
    if could_be_a_jump and not re.fullmatch(r"# *\d*", cells[0]):
        advice = "Delete the row if it is a comment, or the # if it is a jump."
        refuse(line, f"{short_repr(cells[0])} could be a comment or a name. {advice}")
    return not could_be_a_jump


def _is_total(cells: Cells, line: int, found: ParsedGame) -> bool:
    """Whether this is a spreadsheet's row of totals.

    A row that is called "Total" but has the wrong sums could be a jump, so it is refused.
    """
    if cells[0].lower() not in ("total", "totals", "sum"):
        return False
    if not {str(sum(found.jumps)), str(sum(found.jumps.values()))} <= set(cells):
        advice = "Delete the row, or give it another name if it is a jump."
        refuse(line, f"these are not the totals of the starts and the ends above. {advice}")
    return True


def _tidy(line: str, delimiter: str) -> str:
    line = re.sub(r"(?<=\d) +(#|//) .*", "", line)
    return " ".join(re.sub("->|→", " ", line).split()) if delimiter == " " else line.rstrip(" ")


def _rows(lines: list[str], top: int, delimiter: str) -> list[tuple[int, Cells]]:
    """The rows from `top` down, with their line numbers. A quoted cell may span several lines."""
    rows = (_tidy(line, delimiter) + "\n" for line in lines[top:])
    reader = csv.reader(rows, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [(top + reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as problem:
        refuse(top + reader.line_num, f"this table cannot be read ({problem}). Check its quotes.")
