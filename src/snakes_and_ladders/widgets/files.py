"""The playground's ways to keep a game, and to get it back."""

import os
import re
from collections.abc import Iterator
from html import escape
from itertools import count, takewhile
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

import ipywidgets as w

from ..basics.inputs import shown
from ..reading import game_file, read_bytes, read_file, write_game
from ..rules.die import chances_of, whole_weights
from ..rules.game import Game
from .controls import button, row
from .editor import adopt
from .panel import Panel


def file_controls(panel: Panel) -> list[w.Widget]:
    """Files on the reader's computer, files beside the notebook, and a line of Python."""
    name = w.Text("my_game.json", description="File name")
    link, code = w.HTML(), w.HTML()
    upload = w.FileUpload(description="Upload", accept=".json,.csv,.tsv,.txt,.md", icon="")

    def offer(_change: object = None) -> None:
        """The link holds the file itself, so it still works if the kernel has died."""
        file = escape((PurePath(name.value.strip()).stem or "my_game") + ".json")
        address = f"data:application/json,{quote(game_file(panel.game))}"
        link.value = f'<a class="sl-button" download="{file}" href="{address}">Download</a>'
        code.value = f"<pre>{escape(as_python(panel.game))}</pre>"

    def uploaded(change: dict[str, Any]) -> None:
        for file in change["new"]:
            upload.value = ()  # so that the same file can be uploaded again
            adopt(panel, read_bytes(bytes(file.content), file.name), shown(file.name))

    def save() -> None:
        """No file is ever replaced, so a name that is taken gets a number."""
        path = name.value.strip()
        if _exists(path):
            path = next(other for other in _numbered(path) if not _exists(other))
        write_game(panel.game, path)
        name.value = path
        panel.stage.say(f"Saved as {shown(path)}, in the file list. Open brings it back.")

    def load() -> None:
        path = name.value.strip()
        if not _exists(path) and _exists(path + ".json"):
            path += ".json"
        adopt(panel, read_file(path), shown(path))
        if (saves := list(takewhile(_exists, _numbered(path)))) and saves[-1] != path:
            panel.stage.say(f"{panel.stage.note['words']} Your last save is {shown(saves[-1])}.")

    panel.follow(offer)
    name.observe(offer, "value")
    upload.observe(panel.explaining()(uploaded), "value")
    mine = row(w.Label("On your computer:"), link, upload)
    theirs = row(
        w.Label("In the file list:"), button(panel, "Save", save), button(panel, "Open", load)
    )
    return [row(name, mine, theirs), code]


def _exists(path: str) -> bool:
    return os.path.isfile(os.path.expanduser(path))


def _numbered(path: str) -> Iterator[str]:
    """The names that later saves get: my_game-2.json, my_game-3.json, and so on."""
    stem, suffix = os.path.splitext(path)
    return (re.sub(r"-\d+$", "", stem) + f"-{number}{suffix}" for number in count(2))


def as_python(game: Game) -> str:
    """A line that makes this game again.

    >>> as_python(sl.Game(sl.Board(9), die=[0.5, 1]))
    "game = sl.Game(sl.Board(9, jumps={}), die=[1, 2], overshoot='stay')"
    """
    die = game.die if isinstance(game.die, int) else whole_weights(chances_of(game.die, 1))
    rules = {"die": die, "overshoot": game.overshoot} | game.house_rules
    return f"game = sl.Game(sl.{game.board!r}, {', '.join(f'{n}={v!r}' for n, v in rules.items())})"
