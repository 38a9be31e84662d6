"""The playground's fold called Save and open, which writes a game to a file and reads it back."""

import os
import re
from contextlib import suppress
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as w

from .._engine.linear import over_one_denominator
from ..display import short_repr
from ..files import game_file, read_bytes, read_file, read_game, write_game
from ..files.writing import download_link, is_temporary
from ..game import Game
from ..refusal import Refusal
from .choosing import adopt, differences
from .controls import reveal, row
from .panel import Panel

USUAL_NAME = "my_game.json"


def file_controls(panel: Panel) -> list[w.Widget]:
    """Make the controls to download, upload, save and open a game, and its line of Python."""
    name, menu = w.Text(description="File name"), w.Dropdown(description="Saved games")
    link, save_link, code = w.HTML(), w.HTML(), w.HTML()
    upload = w.FileUpload(description="Upload", accept=".json,.csv,.tsv,.txt,.md", icon="")
    # Colab has ipywidgets 7, which never receives the file that Colab's own button sends.
    reveal(not w.__version__.startswith("7."), upload)
    saves, before = _saved_games(), panel.game

    def suggest_a_name() -> None:
        names = [file for file, game in saves.items() if game == panel.game]
        name.value = names[0] if names else USUAL_NAME

    def follow() -> None:
        """Keep a saved game's name while that game is edited, but not once it is replaced."""
        nonlocal before
        is_same_size = before.board.last == panel.game.board.last
        is_edit = is_same_size and differences(before, panel.game) <= 2  # at most one jump moved
        if not is_edit and name.value in (*saves, USUAL_NAME):
            suggest_a_name()
        before = panel.game
        offer()

    def offer(_change: object = None) -> None:
        file, contents = file_name(name.value), game_file(panel.game).encode()
        link.value = download_link(file, contents, "Download")
        save_link.value = download_link(file, contents, "Save")
        code.value = f"<pre>{escape(as_python(panel.game))}</pre>"
        menu.value = name.value if name.value in menu.options else ""

    def uploaded(change: dict[str, Any]) -> None:
        for file in change["new"]:
            upload.value = ()  # so that the same file can be uploaded again
            adopt(panel, read_bytes(bytes(file["content"]), file["name"]), short_repr(file["name"]))

    def save() -> None:
        """Save the game. No file is replaced: a name that is taken gets a number, as in "a (2)"."""
        nonlocal saves
        if _exists(path := file_name(name.value)):
            stem = re.sub(r"( \(\d+\))?\.json$", "", path)
            path = next(other for n in count(2) if not _exists(other := f"{stem} ({n}).json"))
        write_game(panel.game, path)
        saves = _saved_games()
        menu.options = [*saves, ""]
        name.value = path
        offer()
        panel.stage.say(f"Saved as {short_repr(path)}. Open brings it back.")

    def load() -> None:
        path = name.value.strip()
        if not _exists(path) and _exists(file_name(path)):
            path = file_name(path)
        if path == USUAL_NAME and saves and not _exists(path):
            raise Refusal("Choose a game from the Saved games menu, and then press Open.")
        adopt(panel, read_file(path), short_repr(path))
        name.value = path

    menu.options = [*saves, ""]  # the blank entry shows when the name is not that of a saved game
    suggest_a_name()
    panel.follow(follow)
    name.observe(offer, "value")
    menu.observe(lambda change: setattr(name, "value", change.new or name.value), "value")
    upload.observe(panel.explaining()(uploaded), "value")
    mine = row(w.Label("On your computer:"), link, upload)
    if is_temporary(Path()):
        return [row(name, mine, row(w.Label("In this window, Save downloads:"), save_link)), code]
    theirs = row(w.Label("Kept here:"), panel.button("Save", save), panel.button("Open", load))
    return [row(name, mine), row(theirs, menu), code]


def file_name(typed: str) -> str:
    """Turn what the reader typed into the name of a file in this folder, on any system.

    >>> file_name("../up"), file_name("Ana/Tom 12/31"), file_name("v1.2.JSON"), file_name("")
    ('up.json', 'Ana-Tom 12-31.json', 'v1.2.json', 'my_game.json')
    """
    stem = re.sub(r"(?i)\.json$", "", typed.strip())
    stem = re.sub(r'[/\\:*?"<>|\x00-\x1f]', "-", stem).lstrip(".-~ ")
    return f"{stem}.json" if stem else USUAL_NAME


def _exists(path: str) -> bool:
    return os.path.isfile(os.path.expanduser(path))


def _saved_games() -> dict[str, Game]:
    """Read this folder's saved games, and give them by file name, with the newest first."""
    games, ages = {}, {}
    for file in Path().glob("*.json"):
        with suppress(OSError, Refusal):
            # A coarse clock can give "a.json" and "a (2).json" one time. The longer name is newer.
            ages[file.name] = file.stat().st_mtime_ns, len(file.name), file.name
            games[file.name] = read_game(file)
    return {name: games[name] for name in sorted(games, key=ages.__getitem__, reverse=True)}


def as_python(game: Game) -> str:
    """Write a line of Python that makes this game again.

    >>> as_python(sl.Game(sl.Board(9), die=[0.5, 1]))
    "game = sl.Game(sl.Board(9, jumps={}), die=[1, 2], overshoot='stay')"
    """
    die: Any = game.die
    if not isinstance(die, int):
        die = list(over_one_denominator([weight / sum(die) for weight in game.weights])[0])
    rules = {"die": die, "overshoot": game.overshoot} | game.house_rules
    return f"game = sl.Game(sl.{game.board!r}, {', '.join(f'{n}={v!r}' for n, v in rules.items())})"
