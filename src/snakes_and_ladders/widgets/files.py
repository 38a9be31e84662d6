"""Where the playground's games come from, and where they go.

The Board fold replaces the whole board. The fold called Save and open writes and reads files.
Behind both, each change is kept in a hidden file, so that a restart loses nothing.
"""

import os
import random
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as w

from .. import boards
from .._engine.linear import over_one_denominator
from ..board import Board
from ..boards import scattered
from ..display import comma_list, pluralise, short_repr
from ..files import game_file, read_bytes, read_file, read_game, read_text, write_game
from ..files.parsed import ParsedGame
from ..files.writing import download_link, is_temporary, write_whole
from ..game import Game
from ..refusal import Refusal
from .controls import reveal, row
from .dragging import typed_jump
from .panel import Panel
from .playing import Match

NAMED = {
    "Classic": Game(boards.CLASSIC),
    "Classic, older": Game(boards.CLASSIC_OLDER),
    "Homework": Game(boards.HOMEWORK, die=4),
    "Maths Masters": Game(boards.MATHS_MASTERS),
}
EMPTY, OWN = "An empty board", "Your own"

#: The games that a folder's playgrounds have kept: a saved game on each line, the latest last.
KEPT = ".playground"
#: The lines of such a file that could not be written, which then last as long as the kernel.
_unwritten: dict[Path, list[bytes]] = {}


def board_controls(panel: Panel, earlier: dict[str, Game]) -> list[w.Widget]:
    """Choose a named game or an `earlier` one, resize the board, or give it new jumps."""
    named = NAMED | earlier
    uncut: dict[
        Board, Mapping[int, int]
    ] = {}  # a resized board's jumps, with those that did not fit

    def name() -> str:
        same = [n for n, game in named.items() if game == panel.game]
        return [*same, OWN if panel.game.board.jumps else EMPTY][0]

    def pick(choice: str) -> None:
        named[name()] = panel.game  # so that the menu can bring it back
        uncut.clear()
        if choice in named:
            begin(panel, named[choice], f"This board comes with its rules: {named[choice].rules}.")
        elif choice == EMPTY:
            lay(Board(panel.game.board.last), "Set its last square, and then add its jumps.")
        else:
            raise Refusal(f'A game is your own once you change it. Or choose "{EMPTY}".')

    def lay(board: Board, words: str = "") -> None:
        begin(panel, replace(panel.game, board=board), words)

    def resize(last: int, start: int) -> None:
        squares = Board(last, start=start).squares
        jumps = uncut.get(panel.game.board, panel.game.board.jumps)
        kept = {a: b for a, b in jumps.items() if a in squares[1:-1] and b in squares}
        lost = comma_list([f"{a}→{b}" for a, b in jumps.items() if a not in kept], 4)
        words = (
            f"Left out, for want of room: {lost}. They come back if there is room." if lost else ""
        )
        uncut[board := Board(last, jumps=kept, start=start)] = jumps
        lay(board, words)

    def end(label: str, which: str) -> w.IntText:
        def read() -> dict[str, int]:
            return {"last": panel.game.board.last, "start": panel.game.board.start}

        box = w.IntText(description=label)
        return panel.bind(box, lambda: read()[which], lambda new: resize(**read() | {which: new}))

    def scatter() -> None:
        lay(scattered(panel.game.board.last, panel.game.board.start, random.getrandbits(32)))

    def use(text: str) -> None:
        adopt(panel, read_text(text), "the box")

    text = panel.bind(
        w.Textarea(description="All jumps", rows=2, continuous_update=False),
        lambda: ", ".join(f"{a}→{b}" for a, b in panel.game.board.jumps.items()),
        use,
    )
    choices = [*NAMED, EMPTY, OWN, *reversed(earlier)]
    menu = panel.bind(w.Dropdown(options=choices, description="Board"), name, pick)
    ends = end("Last square", "last"), end("Start", "start")
    return [
        row(menu, *ends, panel.button("Random jumps", scatter), typed_jump(panel)),
        row(text, panel.button("Use these", lambda: use(text.value))),
    ]


def begin(panel: Panel, game: Game, words: str) -> None:
    """Change to another game, with the pieces on its start, and say something about it."""
    panel.change(game=game, match=Match())
    panel.stage.say(words)


def adopt(panel: Panel, found: ParsedGame, source: str) -> None:
    """Change to what was read, keeping whatever it does not give, and say what it held."""
    old, given = panel.game, found.settings
    last = given.get("last", old.board.last)
    board = found.board(last, given.get("start", 0 if "last" in given else old.board.start))
    game = Game(board, **found.rules) if found.rules else replace(old, board=board)
    ladders = sum(b > a for a, b in board.jumps.items())
    jumps = f"{pluralise(ladders, 'ladder')} and {pluralise(len(board.jumps) - ladders, 'snake')}"
    size = (
        "The last square is" if "last" in given else "It gives no size, so the last square is still"
    )
    rules = "The rules are" if found.rules else "It holds no rules, so they are still"
    begin(panel, game, f"Read {jumps} from {source}. {size} {last}. {rules}: {game.rules}.")


# Save and open


def file_controls(panel: Panel) -> list[w.Widget]:
    """Files on the reader's computer, files beside the notebook, and a line of Python."""
    name, saves = w.Text(description="File name"), w.Dropdown(description="Saved games")
    link, save_link, code = w.HTML(), w.HTML(), w.HTML()
    upload = w.FileUpload(description="Upload", accept=".json,.csv,.tsv,.txt,.md", icon="")

    def offer(_change: object = None) -> None:
        file = (Path(name.value.strip()).stem or "my_game") + ".json"
        contents = game_file(panel.game).encode()
        link.value = download_link(file, contents, "Download")
        save_link.value = download_link(file, contents, "Save")
        code.value = f"<pre>{escape(as_python(panel.game))}</pre>"
        saves.value = name.value if name.value in saves.options else ""

    def uploaded(change: dict[str, Any]) -> None:
        files = change["new"]
        # Colab has ipywidgets 7, whose value is a read-only dict by name.
        by_name = files if isinstance(files, dict) else {file["name"]: file for file in files}
        for title, file in by_name.items():
            upload.set_trait("value", type(files)())  # so that the same file can be uploaded again
            adopt(panel, read_bytes(bytes(file["content"]), title), short_repr(title))

    def list_saves(chosen: str = "") -> None:
        saves.options = [*_saved_games(), ""]  # the blank stands for any other name
        name.value = chosen or saves.options[0] or "my_game.json"
        offer()

    def save() -> None:
        """No file is ever replaced, so a name that is taken gets a number: "board-30 (2).json"."""
        stem = re.sub(r"(?i)\.json$", "", name.value.strip()) or "my_game"
        if _exists(path := f"{stem}.json"):
            stem = re.sub(r" \(\d+\)$", "", stem)
            path = next(other for n in count(2) if not _exists(other := f"{stem} ({n}).json"))
        write_game(panel.game, path)
        list_saves(path)
        panel.stage.say(f"Saved as {short_repr(path)}. Open brings it back.")

    def load() -> None:
        path = name.value.strip()
        if not _exists(path) and _exists(path + ".json"):
            path += ".json"
        adopt(panel, read_file(path), short_repr(path))

    list_saves()
    panel.follow(offer)
    name.observe(offer, "value")
    saves.observe(lambda change: setattr(name, "value", change.new or name.value), "value")
    upload.observe(panel.explaining()(uploaded), "value")
    mine = row(w.Label("On your computer:"), link, upload)
    if is_temporary(Path()):
        return [row(name, mine, row(w.Label("Here, Save downloads too:"), save_link)), code]
    theirs = row(w.Label("Kept here:"), panel.button("Save", save), panel.button("Open", load))
    return [row(name, mine), row(theirs, saves), code]


def _exists(path: str) -> bool:
    return os.path.isfile(os.path.expanduser(path))


def _saved_games() -> list[str]:
    """The names of this folder's saved games, newest first."""
    games = []
    for file in Path().glob("*.json"):
        with suppress(OSError, Refusal):
            read_game(file)
            # Where a clock is too coarse to tell two saves apart, the higher number is the newer.
            games.append((file.stat().st_mtime_ns, len(file.name), file.name))
    return [name for *_, name in sorted(games, reverse=True)]


def as_python(game: Game) -> str:
    """A line that makes this game again.

    >>> as_python(sl.Game(sl.Board(9), die=[0.5, 1]))
    "game = sl.Game(sl.Board(9, jumps={}), die=[1, 2], overshoot='stay')"
    """
    die: Any = game.die
    if not isinstance(die, int):
        die = list(over_one_denominator([weight / sum(die) for weight in game.weights])[0])
    rules = {"die": die, "overshoot": game.overshoot} | game.house_rules
    return f"game = sl.Game(sl.{game.board!r}, {', '.join(f'{n}={v!r}' for n, v in rules.items())})"


# Keeping every change


def keeping(panel: Panel) -> w.HTML:
    """Keep the panel's game whenever it changes. The result is a line that shows if that fails.

    An edit takes the place of the game that it was made from, if this panel built that game.
    Any other game stays: an earlier playground's, or one that another board has replaced.
    """
    file, notice = Path(KEPT).absolute(), w.HTML()
    before, is_draft, given = panel.game, False, [panel.history.first["game"], *NAMED.values()]

    def tell(problem: object) -> None:
        notice.value = escape(f"{problem} To keep your game, use Download, under Save and open.")
        reveal(bool(problem), notice)
        (panel.add_class if problem else panel.remove_class)("sl-unkept")

    def keep() -> None:
        nonlocal before, is_draft
        if (game := panel.game) == before:
            return
        try:
            lines = _lines(file)
            is_new = _line(game) not in lines and game not in given
            lost = before.board.jumps.items() - game.board.jumps.items()
            is_edit = game.board == before.board or (is_new and len(lost) <= 1)
            gone = _line(game), _line(before if is_draft and is_edit else game)
            lines = _unwritten[file] = [*(line for line in lines if line not in gone), _line(game)]
            before, is_draft = game, is_new
            write_whole(file, b"\n".join([*lines, b""]))
            del _unwritten[file]
            tell(forgetful)
        except (OSError, Refusal) as problem:
            tell(problem)

    tell(forgetful := "This window cannot keep files." if is_temporary(file) else "")
    panel.follow(keep)
    return notice


def kept_games() -> list[Game]:
    """The games kept in this folder, the latest last. A line that is no game is passed over."""
    games = []
    with suppress(OSError):
        for line in _lines(Path(KEPT).absolute()):
            with suppress(Refusal):
                found = read_bytes(line, KEPT)
                games.append(Game(found.board(None, None), **found.rules))
    return games


def _lines(file: Path) -> list[bytes]:
    return _unwritten.get(file) or (file.read_bytes().splitlines() if file.exists() else [])


def _line(game: Game) -> bytes:
    return b" ".join(game_file(game).encode().split())
