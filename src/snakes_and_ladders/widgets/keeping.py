"""Keeping the playground's games in a hidden file, so that a restart loses nothing.

Each line of the file is a saved game, with the latest last. One more line, the *bookmark*, holds
the game and the settings that `playground()` reopens with. A file from an earlier release has no
bookmark, and reopens on its last game. Any line that cannot be read is left as it is.
"""

import json
from collections.abc import Container
from contextlib import suppress
from html import escape
from pathlib import Path

import ipywidgets as w

from ..files import game_file, read_bytes
from ..files.writing import is_temporary, write_whole
from ..game import Game
from ..refusal import Refusal
from .choosing import NAMED
from .controls import reveal
from .panel import Panel, State

KEPT = ".playground"
BOOKMARK = b'{"reopen": '  # how the bookmark's line begins
#: If such a file cannot be written, its lines stay here, and so last as long as the kernel.
_unwritten: dict[Path, list[bytes]] = {}


def keeping(panel: Panel, settings: Container[str], *, reopens: bool) -> w.HTML:
    """Keep the panel's game whenever it changes, and give a notice that shows if that fails.

    An edited game takes the place of the game that it was made from, if this panel built that
    game. Every other game stays in the file. Only a panel that `reopens` moves the bookmark, to its
    own game and to the parts of its state that are named in `settings`.
    """
    file, notice = Path(KEPT).absolute(), w.HTML()
    given = [panel.history.first["game"], *NAMED.values()]
    is_draft = False  # whether this panel built the game that it last kept

    def present() -> State:
        return {k: v for k, v in panel.state.items() if k == "game" or (reopens and k in settings)}

    before = present()

    def tell(problem: object) -> None:
        notice.value = escape(f"{problem} To keep your game, use Download, under Save and open.")
        reveal(bool(problem), notice)
        (panel.add_class if problem else panel.remove_class)("sl-unkept")

    def with_game(lines: list[bytes], old: Game, game: Game) -> list[bytes]:
        nonlocal is_draft
        is_new = _line(game) not in lines and game not in given
        lost = old.board.jumps.items() - game.board.jumps.items()
        gained = game.board.jumps.items() - old.board.jumps.items()
        # An edit adds, moves or removes one jump. Anything more makes another game.
        is_edit = game.board == old.board or (is_new and len(lost) <= 1 and len(gained) <= 1)
        gone = [_line(game), _line(old)] if is_draft and is_edit else [_line(game)]
        is_draft = is_new
        return [*(line for line in lines if line not in gone), _line(game)]

    def keep() -> None:
        nonlocal before
        if (now := present()) == before:
            return
        try:
            lines = _lines(file)
            bookmark = _bookmark_line(now if reopens else _bookmark(lines))
            lines = [line for line in lines if not _read_bookmark(line)]
            if now["game"] != before["game"]:
                lines = with_game(lines, before["game"], now["game"])
            before, _unwritten[file] = now, [*lines, bookmark]
            write_whole(file, b"\n".join([*lines, bookmark, b""]))
            del _unwritten[file]
            tell(forgetful)
        except (OSError, Refusal) as problem:
            tell(problem)

    tell(forgetful := "This window cannot keep files." if is_temporary(file) else "")
    panel.follow(keep)
    return notice


def kept_games() -> list[Game]:
    """Give the games that are kept in this folder, with the latest last."""
    return _games(_readable_lines())


def as_left() -> State:
    """Give the game that `playground()` was last left on in this folder, with any settings."""
    return _bookmark(_readable_lines())


def _readable_lines() -> list[bytes]:
    try:
        return _lines(Path(KEPT).absolute())
    except OSError:  # `keeping` tells the reader, as soon as there is something to keep
        return []


def _lines(file: Path) -> list[bytes]:
    return _unwritten.get(file) or (file.read_bytes().splitlines() if file.exists() else [])


def _line(game: Game) -> bytes:
    return b" ".join(game_file(game).encode().split())


def _games(lines: list[bytes]) -> list[Game]:
    games = []
    for line in lines:
        with suppress(Refusal):  # the bookmark is refused too, as it is not a saved game
            found = read_bytes(line, KEPT)
            games.append(Game(found.board(None, None), **found.rules))
    return games


def _bookmark(lines: list[bytes]) -> State:
    for line in lines:
        if state := _read_bookmark(line):
            return state
    games = _games(lines)
    return {"game": games[-1] if games else NAMED["Classic"]}


def _bookmark_line(state: State) -> bytes:
    return json.dumps({"reopen": state | {"game": json.loads(game_file(state["game"]))}}).encode()


def _read_bookmark(line: bytes) -> State | None:
    """Give the game and settings on this line, or None if it is not a whole bookmark."""
    if not line.startswith(BOOKMARK):
        return None
    try:
        state = json.loads(line.decode(errors="replace"))["reopen"]
    except json.JSONDecodeError:
        return None
    games = _games([json.dumps(state.get("game")).encode()]) if isinstance(state, dict) else []
    return state | {"game": games[0]} if games else None
