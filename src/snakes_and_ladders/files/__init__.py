"""Boards and games from text and files, as people write them. Nothing is ever run as code.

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

from ..board import Board
from ..display import short_repr
from ..game import RULES, Game, require_game
from .parsed import FORMAT_VERSION, ParsedGame
from .table import COMMENTED_HEADER, find_header, read_table
from .title import without_title
from .typed import read_typed
from .writing import offer_if_temporary, write_new

FileName = str | os.PathLike[str]


def parse_jumps(text: str) -> dict[int, int]:
    """Read jumps that were typed or pasted: pairs, dicts, lists, JSON or a table.

    >>> parse_jumps("2->7, 5->3") == parse_jumps("ladders = {2: 7}; snakes = [(5, 3)]")
    True
    >>> parse_jumps("snakes: 2 to 7")
    Traceback (most recent call last):
    ValueError: Line 1: the snake 2→7 goes up. Swap its ends, or call it a ladder.
    """
    return read_text(text).jumps


def read_board(path: FileName, *, last: int | None = None, start: int | None = None) -> Board:
    """Read a board from a saved game, or from a file in any form that `parse_jumps` takes.

    Give `last` unless the file does. The start is 0 unless the file or `start` says otherwise.
    """
    return read_game(path, last=last, start=start).board


def read_game(path: FileName, *, last: int | None = None, start: int | None = None) -> Game:
    """Read a board as `read_board` does, with its die and rules. A bare board gets the defaults."""
    found = read_file(path)
    with _naming(path):
        return Game(found.board(last, start), **found.rules)


def write_game(game: Game, path: FileName) -> None:
    """Save a game with its die and rules, for `read_game`. No file is ever overwritten."""
    contents, file = game_file(game).encode(), _file(path)
    if not os.path.isdir(file.parent):
        raise ValueError(f"There is no folder '{file.parent}'. Make it, or choose another.")
    if not write_new(file.parent, {file.name: contents}):
        raise ValueError(f"'{file}' exists, and is untouched. Use another name.")
    offer_if_temporary(file)


def game_file(game: Game) -> str:
    """The text of a saved game: JSON with one key on each line, and fractions such as "1/3"."""
    board = require_game(game).board
    contents = {
        "format_version": FORMAT_VERSION,
        "last": board.last,
        "start": board.start,
        "jumps": board.jumps,
        **{name: getattr(game, name) for name in RULES},
    }
    lines = [f'  "{key}": {json.dumps(value, default=str)}' for key, value in contents.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_file(path: FileName) -> ParsedGame:
    """The jumps in a file, and the board's ends and the rules if it gives them."""
    file = _file(path)
    with _naming(path):
        if not file.is_file():
            raise ValueError("There is no such file. Check the name, and the folder that it is in.")
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    return read_bytes(data, os.fspath(path))


def read_bytes(data: bytes, name: str) -> ParsedGame:
    """The same for the contents of a file called `name`, such as an upload."""
    with _naming(name):
        found = read_text(decoded(bytes(data)))
        if not found.jumps and "last" not in found.settings:
            raise ValueError("It holds no jumps. Check that it was saved with its contents.")
        return found


def read_text(text: str) -> ParsedGame:
    """The same for some text."""
    if not isinstance(text, str):
        raise ValueError(f'Jumps are read from text such as "2->7", not from {short_repr(text)}.')
    lines = COMMENTED_HEADER.sub("", plain(text)).split("\n")
    top, delimiter = find_header(lines)
    found = ParsedGame()
    kind = read_typed(without_title(lines, top), found)
    if delimiter:
        read_table(lines, top, delimiter, kind, found)
    return found


def _file(path: FileName) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise ValueError(
            f'This needs the name of a file, such as "game.json", not {short_repr(path)}.'
        )
    return Path(os.path.expanduser(path))


@contextmanager
def _naming(path: FileName) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as problem:
        raise ValueError(f"Cannot read {os.fspath(path)[-200:]!r}. {problem}") from None


MOST_BYTES = 1_000_000


def decoded(data: bytes) -> str:
    """The text of a file. One that holds no text is refused."""
    _require_small(len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("It is a workbook or an archive, not text. Save it as CSV first.")
    text = data.decode(_encoding(data), errors="replace")
    if text.startswith("%PDF") or re.search(r"[\x00-\x08\x0e-\x19\x1b-\x1f]", text):
        raise ValueError(
            "It is not text: it may be a picture or a PDF. "
            "Choose a saved game, or a file of jumps such as 2->7."
        )
    return text


def plain(text: str) -> str:
    """The text with one kind of line end, and without invisible marks and code fences."""
    _require_small(len(text))
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub(r"[\ufeff\u200b-\u200f\u202a-\u202e\x1a]|(?m:^[ \t]*(```.*|sep=.)$)", "", text)
    # Full-width digits become plain ones, but ² and ½ stay as they are, to be refused.
    return re.sub(r"[\uff01-\uff5e\s]", lambda c: unicodedata.normalize("NFKC", c[0]), text)


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data.count(0) > len(data) / 4:  # UTF-16 without its mark: every other byte is zero
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:  # a legacy code page; in all of them digits and commas are ASCII
        return "cp1252"
    return "utf-8"


def _require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError("This is over 1 MB, far more than any board needs. Keep only the jumps.")
