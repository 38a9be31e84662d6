"""Reading a board or a game: from a file to its bytes, to their text, to what that text says.

A saved game is JSON, which saved.py reads. Any other text is a board as somebody wrote it. It may
have a title, then typed pairs (typed.py) with any Python or JSON among them (data.py), and then a
table with named columns (table.py). Any of these parts may be missing. Text that fits none of them
is refused.
"""

import os
import re
import unicodedata

from ..board import Board
from ..display import short_repr
from ..game import Game
from ..refusal import Refusal
from .parsed import ParsedGame, prefixed
from .saved import read_saved_game
from .table import COMMENTED_HEADER, find_header, read_table
from .typed import read_typed, without_title
from .writing import FileName, as_path

MOST_BYTES = 1_000_000


def parse_jumps(text: str) -> dict[int, int]:
    """Read the jumps in some text that was typed or pasted.

    Parameters
    ----------
    text : str
        Pairs such as ``2->7``, a Python dict or list of pairs, JSON, or a table whose columns are
        named from and to. It is never run as code. If anything is unclear, the text is refused,
        and the message names the line.

    Returns
    -------
    dict
        From the start of each jump to its end, as `Board` takes them.

    Examples
    --------
    >>> sl.parse_jumps("Ladders: 2->7. Snakes: 5 to 3, 8 to 4.")
    {2: 7, 5: 3, 8: 4}
    >>> sl.parse_jumps("snakes: 2 to 7")
    Traceback (most recent call last):
    snakes_and_ladders.refusal.Refusal: Line 1: the snake 2→7 goes up. Swap its ends, ...
    """
    return read_text(text).jumps


def read_board(path: FileName, *, last: int | None = None, start: int | None = None) -> Board:
    """Read a board from a file.

    Parameters
    ----------
    path : str or Path
        A saved game, or a text file of jumps: pairs such as ``2->7``, Python, JSON or CSV.
    last : int, optional
        The last square. It is needed unless the file gives it.
    start : int, optional
        The start square. By default it is the file's, or else 0.

    Returns
    -------
    Board
        The squares and the jumps, without any rules that the file holds.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "board.csv").write_text("from,to\\n2,7\\n5,3")
    ...     sl.read_board(f"{folder}/board.csv", last=9)
    Board(9, jumps={2: 7, 5: 3})
    """
    return read_game(path, last=last, start=start).board


def read_game(path: FileName, *, last: int | None = None, start: int | None = None) -> Game:
    """Read a game from a file: its board, its die and its rules.

    Parameters
    ----------
    path : str or Path
        A saved game, or a text file of jumps: pairs such as ``2->7``, Python, JSON or CSV.
    last : int, optional
        The last square. It is needed unless the file gives it.
    start : int, optional
        The start square. By default it is the file's, or else 0.

    Returns
    -------
    Game
        Any rule that the file leaves out has its default.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "board.txt").write_text("last: 9, 2->7")
    ...     sl.read_game(f"{folder}/board.txt")
    Game(board=Board(9, jumps={2: 7}), die=6, overshoot='stay')
    """
    found = read_file(path)
    with prefixed(cannot_read(path)):
        return Game(found.board(last, start), **found.rules)


def read_file(path: FileName) -> ParsedGame:
    """Read the jumps in a file, and the start, the last square and the rules if it gives them."""
    file = as_path(path)
    with prefixed(cannot_read(path)):
        if not file.is_file():
            raise Refusal("There is no such file. Check the name, and the folder that it is in.")
        _require_small(file.stat().st_size)
        data = file.read_bytes()
    return read_bytes(data, os.fspath(path))


def read_bytes(data: bytes, name: str) -> ParsedGame:
    """Read the contents of a file, such as an upload. A refusal calls the file `name`."""
    with prefixed(cannot_read(name)):
        found = read_text(_decoded(bytes(data)))
        if not found.jumps and "last" not in found.settings:
            raise Refusal("It holds no jumps. Check that it was saved with its contents.")
        return found


def read_text(text: str) -> ParsedGame:
    """Read the jumps in a text, and the start, the last square and the rules if it gives them."""
    if not isinstance(text, str):
        raise Refusal(f'Jumps are read from text such as "2->7", not from {short_repr(text)}.')
    lines = re.sub(COMMENTED_HEADER, "", _plain(text)).split("\n")
    if '"format_version"' in text:
        return read_saved_game(without_title(lines, len(lines)))
    top, delimiter = find_header(lines)
    found = ParsedGame()
    kind = read_typed(without_title(lines, top), found)
    if delimiter:
        read_table(lines, top, delimiter, kind, found)
    return found


def cannot_read(path: FileName) -> str:
    """The sentence that begins every message about a file that cannot be read."""
    return f"Cannot read {os.fspath(path)[-200:]!r}."


def _decoded(data: bytes) -> str:
    """Decode a file's bytes as text. A file that is not text, such as a picture, is refused."""
    # This is imported here because it is slow to import, and most notebooks read no file.
    from bs4 import UnicodeDammit

    _require_small(len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("It is a workbook or an archive, not text. Save it as CSV first.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if text.startswith("%PDF") or re.search(r"[\x00-\x08\x0e-\x19\x1b-\x1f]", text):
        raise Refusal("It is not text: it may be a picture or a PDF. Save the jumps as UTF-8.")
    return text


def _plain(text: str) -> str:
    """The text with one kind of line end, and without invisible marks and code fences."""
    _require_small(len(text))
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub(r"[\ufeff\u200b-\u200f\u202a-\u202e\x1a]|(?m:^[ \t]*(```.*|sep=.)$)", "", text)
    # Full-width digits become plain ones, but ² and ½ stay as they are and are refused later.
    return re.sub(r"[\uff01-\uff5e\s]", lambda c: unicodedata.normalize("NFKC", c[0]), text)


def _require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal("This is over 1 MB, far more than any board needs. Keep only the jumps.")
