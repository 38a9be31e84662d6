"""Boards from text and files, as people write them. Nothing is ever run as code.

A text is a title, then typed pairs (typed.py) with any Python or JSON among them (data.py), then a
table with named columns (table.py). Any part may be missing. What fits none of them is refused.
"""

import codecs
import json
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..basics.inputs import shown
from ..rules.board import Board
from .findings import FORMAT_VERSION, Findings
from .table import COMMENTED_HEADER, find_header, read_table
from .title import without_title
from .typed import read_typed

MOST_BYTES = 1_000_000


def parse_jumps(text: str) -> dict[int, int]:
    """Read jumps that were typed or pasted: pairs, dicts, lists, JSON or a table.

    >>> parse_jumps("2->7, 5->3") == parse_jumps("ladders = {2: 7}; snakes = [(5, 3)]")
    True
    >>> parse_jumps("snakes: 2 to 7")
    Traceback (most recent call last):
    ValueError: Line 1: the snake 2→7 goes up. Swap its ends, or call it a ladder.
    """
    return read_text(text).jumps


def read_board(
    path: str | os.PathLike[str], *, last: int | None = None, start: int | None = None
) -> Board:
    """Read a board from a file in any form that `parse_jumps` takes.

    Give `last` unless the file does. The start is 0 unless the file or `start` says otherwise.
    """
    found = read_file(path)
    with _naming(path):
        return found.board(last, start)


def read_file(path: str | os.PathLike[str]) -> Findings:
    """The jumps in a file, and the board's ends if it gives them."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"read_board needs the name of a file, not {shown(path)}.")
    with _naming(path):
        file = Path(path).expanduser()
        if not file.is_file():
            raise ValueError("There is no such file. Check the name, and the folder that it is in.")
        with file.open("rb") as stream:
            found = read_text(_decoded(stream.read(MOST_BYTES + 1)))
        if not found.jumps and "last" not in found.settings:
            raise ValueError("It holds no jumps. Check that it was saved with its contents.")
        return found


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, ValueError) as problem:
        raise ValueError(f"Cannot read {os.fspath(path)[-200:]!r}. {problem}") from None


def board_file(board: Board) -> str:
    """The text of a board file, which `read_board` reads back."""
    contents = {"format_version": FORMAT_VERSION, "last": board.last, "start": board.start}
    return json.dumps(contents | {"jumps": dict(board.jumps)}, indent=2) + "\n"


def read_text(text: str) -> Findings:
    """The jumps in some text, and the board's ends if it gives them."""
    if not isinstance(text, str):
        raise ValueError(f'Jumps are read from text such as "2->7", not from {shown(text)}.')
    _require_small(len(text))
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub(r"[\ufeff\u200b-\u200f\u202a-\u202e\x1a]|(?m:^[ \t]*(```.*|sep=.)$)", "", text)
    # Full-width digits become plain ones, but ² and ½ stay as they are, to be refused.
    text = re.sub(r"[\uff01-\uff5e\s]", lambda c: unicodedata.normalize("NFKC", c[0]), text)
    lines = COMMENTED_HEADER.sub("", text).split("\n")
    top, delimiter = find_header(lines)
    found = Findings()
    kind = read_typed(without_title(lines, top), found)
    if delimiter:
        read_table(lines, top, delimiter, kind, found)
    return found


def _require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError("This is over 1 MB, far more than any board needs. Keep only the jumps.")


def _decoded(data: bytes) -> str:
    _require_small(len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("It is a workbook or an archive, not text. Save it as CSV first.")
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if data.count(0) > len(data) / 4:  # UTF-16 without its mark: every other byte is zero
        return data.decode("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:  # a legacy code page; in all of them digits and commas are ASCII
        return data.decode("cp1252", errors="replace")
