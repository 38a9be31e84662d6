"""The playground's ways to replace the whole board."""

import random
from dataclasses import replace

import ipywidgets as w

from .. import boards
from .._engine.scatter import scattered
from ..board import Board
from ..files import read_text
from ..files.parsed import Findings
from ..game import Game
from ..inputs import counted, listed
from .controls import button, row
from .dragging import typed_jump
from .match import Match
from .panel import Panel

NAMED = {
    "Classic": Game(boards.CLASSIC),
    "Classic, older": Game(boards.CLASSIC_OLDER),
    "Homework": Game(boards.HOMEWORK, die=4),
    "Maths Masters": Game(boards.MATHS_MASTERS),
}
EMPTY, OWN = "An empty board", "Your own"


def board_controls(panel: Panel, earlier: dict[str, Game]) -> list[w.Widget]:
    """Choose a named game or an `earlier` one, resize the board, or give it new jumps."""
    named = NAMED | earlier

    def name() -> str:
        same = [n for n, game in named.items() if game == panel.game]
        return [*same, *(n for n, game in NAMED.items() if game.board == panel.game.board), OWN][0]

    def pick(choice: str) -> None:
        if choice == EMPTY:
            lay(Board(panel.game.board.last), "Set its last square, and then add its jumps.")
        elif choice == OWN:
            raise ValueError(f'A board is your own once you change it. Or choose "{EMPTY}".')
        else:
            begin(panel, named[choice], f"This board comes with its rules: {named[choice].rules}.")

    def lay(board: Board, words: str = "") -> None:
        begin(panel, replace(panel.game, board=board), words)

    def resize(last: int, start: int) -> None:
        squares, jumps = Board(last, start=start).squares, panel.game.board.jumps
        kept = {a: b for a, b in jumps.items() if a in squares[1:-1] and b in squares}
        lost = listed([f"{a}→{b}" for a, b in jumps.items() if a not in kept], 4)
        words = f"Left out, for want of room: {lost}. Undo brings them back." if lost else ""
        lay(Board(last, jumps=kept, start=start), words)

    def end(label: str, which: str) -> w.IntText:
        def write(square: int) -> None:
            resize(
                **{"last": panel.game.board.last, "start": panel.game.board.start, which: square}
            )

        control = w.IntText(description=label)
        return panel.bind(control, lambda: getattr(panel.game.board, which), write)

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
        row(menu, *ends, button(panel, "Random jumps", scatter), typed_jump(panel)),
        row(text, button(panel, "Use these", lambda: use(text.value))),
    ]


def begin(panel: Panel, game: Game, words: str) -> None:
    """Change to another game, with the pieces on its start, and say something about it."""
    panel.change(game=game, match=Match())
    panel.stage.say(words)


def adopt(panel: Panel, found: Findings, source: str) -> None:
    """Change to what was read, keeping whatever it does not give, and say what it held."""
    old, given = panel.game, found.settings
    last = given.get("last", old.board.last)
    board = found.board(last, given.get("start", 0 if "last" in given else old.board.start))
    game = Game(board, **found.rules) if found.rules else replace(old, board=board)
    ladders = sum(b > a for a, b in board.jumps.items())
    words = [
        f"Read {counted(ladders, 'ladder')} and {counted(len(board.jumps) - ladders, 'snake')}",
        f"from {source}.",
        "The last square is"
        if "last" in given
        else "It gives no size, so the last square is still",
        f"{last}.",
        "The rules are:" if found.rules else "It holds no rules, so they are still:",
        f"{game.rules}.",
    ]
    begin(panel, game, " ".join(words))
