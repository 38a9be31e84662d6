"""Boards and games, from text and files and back again. Nothing is ever run as code.

reading.py  opens a file, decodes its text, and chooses which of the next four files reads it
saved.py    writes and reads a saved game, which is JSON
typed.py    reads jumps as people type them, such as 2->7
data.py     reads jumps that are written in Python or JSON
table.py    reads a table with named columns
parsed.py   collects what those four find, and holds the words and numbers that they understand
writing.py  writes any file, so that a failure cannot damage it
"""

from .reading import (
    cannot_read,
    parse_jumps,
    read_board,
    read_bytes,
    read_file,
    read_game,
    read_text,
)
from .saved import game_file, write_game

__all__ = [
    "cannot_read",
    "game_file",
    "parse_jumps",
    "read_board",
    "read_bytes",
    "read_file",
    "read_game",
    "read_text",
    "write_game",
]
