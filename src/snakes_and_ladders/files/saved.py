"""Saved games: the JSON format that holds a board with its die and rules."""

import json
import re
from typing import Any

from ..display import short_repr
from ..game import RULES, Game, require_game
from ..refusal import Refusal
from .parsed import REMARKS, ParsedGame, refuse
from .writing import FileName, in_a_folder, offer_if_temporary, write_new

FORMAT_VERSION = 2


def write_game(game: Game, path: FileName) -> None:
    """Save a game with its die and rules, as JSON that `read_game` opens.

    Parameters
    ----------
    game : Game
        The game to save.
    path : str or Path
        A new file, in a folder that exists. No file is ever overwritten.

    Examples
    --------
    >>> import tempfile
    >>> game = sl.Game(sl.boards.HOMEWORK, die=4)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     sl.write_game(game, f"{folder}/game.json")
    ...     sl.read_game(f"{folder}/game.json") == game
    True
    """
    contents, file = game_file(game).encode(), in_a_folder(path)
    if not write_new(file.parent, {file.name: contents}):
        raise Refusal(f"'{file}' already exists, and has not been changed. Use another name.")
    offer_if_temporary(file)


def game_file(game: Game) -> str:
    """The text of a saved game: JSON with one key on each line, and fractions such as "1/3"."""
    board = require_game(game).board
    contents: dict[str, Any] = {"format_version": FORMAT_VERSION}
    contents |= {"last": board.last, "start": board.start, "jumps": board.jumps}
    contents |= {name: getattr(game, name) for name in RULES}
    lines = [f'  "{key}": {json.dumps(value, default=str)}' for key, value in contents.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_saved_game(text: str) -> ParsedGame:
    """Read version 2, which `game_file` writes, or version 1, which has no rules."""

    def line_of(key: str) -> int:
        return text.count("\n", 0, text.rfind(f'"{key}"')) + 1

    # People edit these files, so remove any comments, and the comma that is left before } when
    # the last rule is deleted. The pattern matches strings first, so that they are not changed.
    text = re.sub(r"""(?x) ("(?:[^"\\\n]++|\\.)*"?) | (?:\#|//).* | ,(?=\s*+})""", r"\1", text)
    try:
        # Read each object as a tuple of pairs, because a dict would hide a repeated key.
        entries = json.loads(text, object_pairs_hook=tuple)
    except (ValueError, RecursionError) as problem:
        line = getattr(problem, "lineno", 1)
        refuse(line, f"this saved game is not valid JSON ({problem}). Correct it, and try again.")
    version = dict(entries).get("format_version") if isinstance(entries, tuple) else None
    if version not in (1, FORMAT_VERSION):
        unknown = f"format version {short_repr(version)} is unknown."
        refuse(line_of("format_version"), f"{unknown} If the file is newer, update the package.")
    found, rules = ParsedGame(), []
    for key, value in entries:
        if key in ("last", "start"):
            found.add_setting(key, str(value), line_of(key))
        elif key == "jumps":
            if not isinstance(value, tuple):
                refuse(line_of(key), 'write the jumps of a saved game as {"2": 7, "5": 3}.')
            for start, end in value:
                found.add_jump(start, str(end), "", line_of(start))
        elif key != "format_version" and key.lower().removesuffix("s") not in REMARKS:
            rules.append((key, value, line_of(key)))
    if rules or version == FORMAT_VERSION:
        found.add_rules(rules)
    return found
