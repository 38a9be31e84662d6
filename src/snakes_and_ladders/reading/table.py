"""Text with a header row that names its from and to columns."""

import csv
import io
import re
from collections.abc import Iterator

from ..rules.inputs import shown
from .findings import Findings, meanings, only, refuse, whole_number
from .loose import read_loose

DELIMITERS = ",;\t| "
LONGEST_HEADER, MOST_LINES_ABOVE = 1000, 100

Columns = list[tuple[int, int, frozenset[str]]]  # the places of a from and a to, and their meanings


def read_table(text: str, found: Findings) -> bool:
    """Read the text if it has a header row, and say whether it had."""
    # A header in a comment, as NumPy writes it, matters if it reverses the reading order.
    lines = re.sub(r"(?im)^# *(?=(to|end)\W+(from|start)\b)", "", text).split("\n")
    candidates = (
        (top, delimiter)
        for delimiter in DELIMITERS
        for top, line in enumerate(lines[:MOST_LINES_ABOVE])
        if len(line) < LONGEST_HEADER and not re.search(r"^\s*(# |//)|[{}]", line)
        if _columns(next(csv.reader([_spaced(line, delimiter)], delimiter=delimiter)))
        if delimiter != " " or len(line.split()) <= 4  # a longer line is a sentence
    )
    if not (header := next(candidates, None)):
        return False
    top, delimiter = header
    # Above the header are titles, which are skipped, and perhaps a size or stray jumps.
    telling = [line if _has_board_data(line) else "" for line in lines[:top]]
    read_loose("\n".join(telling), found)

    columns: Columns = []
    heading = only(meanings(" ".join(lines[:top][-2:])), "snake", "ladder")
    for line, cells in _rows(lines[top:], top, delimiter):
        if not any(cells) or cells[0].lower() in ("total", "totals", "sum"):
            continue
        if named := _columns(cells):
            columns, width = named, len(cells)
        elif re.match(r"#\s|//", cells[0]) or not re.search(r"[^\s:—–-]", "".join(cells)):
            continue  # a comment or a ruled line
        elif not re.search(r"\d", row := " ".join(cells)) and meanings(row) in (
            {"snake"},
            {"ladder"},
        ):
            heading = only(meanings(row), "snake", "ladder")
        elif any(cells[width:]):
            refuse(line, f"{shown(cells)} has more cells than the header. Give one jump a row.")
        else:
            _read_row(cells + [""] * (width - len(cells)), columns, heading, line, found)
    return True


def _read_row(cells: list[str], columns: Columns, heading: str, line: int, found: Findings) -> None:
    kinds = {m for cell in cells if (said := meanings(cell)) <= {"snake", "ladder"} for m in said}
    filled = [column for column in columns if cells[column[0]] or cells[column[1]]]
    for source, target, said in filled or columns:
        kind = only(said, "snake", "ladder")
        ends = whole_number(cells[source], line), whole_number(cells[target], line)
        if len(kinds | {kind} - {""}) > 1:
            refuse(
                line, "this jump is called both a snake and a ladder. Name the columns from, to."
            )
        kind = kind or only(kinds, "snake", "ladder") or heading
        found.add_jump(*ends, kind, line, "upright" in said)


def _columns(cells: list[str]) -> Columns:
    """Where a header row puts each from and each to, or nothing if it is no header."""
    said = [frozenset() if re.search(r"\d", cell) else meanings(cell) for cell in cells]
    roles = [only(meaning, "from", "to") for meaning in said]
    sources, targets = ([i for i, r in enumerate(roles) if r == role] for role in ("from", "to"))
    if not sources:  # as in "Square, Destination"
        sources = [i for i, cell in enumerate(cells) if re.match("(?i)square|position|land", cell)]
    if (
        set(sources) & set(targets)
        or len(sources) != len(targets)
        or any(re.search(r"(^|\W)\d", cell) for cell in cells)
    ):
        return []
    pairs = zip(sources, targets, strict=True)
    return [(a, b, said[a] | said[b]) for a, b in pairs]


def _has_board_data(line: str) -> bool:
    if not re.search(r"\d", line):
        return False
    return "unknown" not in (said := meanings(line)) and (
        bool(said & {"last", "from", "to"})
        or bool(re.search(r"\d\W+\d", line))
        and not re.search(r"\d+[-./]\d+[-./]\d", line)  # a date
    )


def _spaced(line: str, delimiter: str) -> str:
    return " ".join(re.sub("->|→", " ", line).split()) if delimiter == " " else line


def _rows(lines: list[str], top: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    stream = io.StringIO("\n".join(_spaced(line, delimiter).rstrip(" ") for line in lines))
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield top + reader.line_num, [cell.strip() for cell in cells] or [""]
    except csv.Error as problem:
        refuse(top + reader.line_num, f"this is not a sound table ({problem}). Check its quotes.")
