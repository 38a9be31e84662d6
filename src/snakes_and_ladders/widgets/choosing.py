"""The playground's Board fold, whose controls replace the whole board at once."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace

import ipywidgets as w

from .. import boards
from ..board import Board
from ..boards import scattered
from ..display import comma_list, pluralise
from ..files import read_text
from ..files.parsed import ParsedGame
from ..game import Game
from ..refusal import Refusal
from .controls import row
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

MOST_NAMED = 3  # the most jumps that the Board menu names, in describing a game


def board_controls(panel: Panel, built: list[Game]) -> list[w.Widget]:
    """Make the controls that choose a named game or one `built` earlier, or remake the board."""
    earlier = {f"Earlier ({n}): {describe(game)}": game for n, game in enumerate(built, 1)}
    named = NAMED | earlier
    # For each board that came from resizing, all of its jumps, even those that no longer fit.
    uncut: dict[Board, Mapping[int, int]] = {}

    def name() -> str:
        same = [n for n, game in named.items() if game == panel.game]
        return [*same, OWN if panel.game.board.jumps else EMPTY][0]

    def pick(choice: str) -> None:
        named[name()] = panel.game  # so that choosing the old entry again brings this game back
        uncut.clear()
        if choice in named:
            begin(panel, named[choice], f"This board comes with its rules: {named[choice].rules}.")
        elif choice == EMPTY:
            lay(Board(panel.game.board.last), "Set its last square, and then add its jumps.")
        else:
            raise Refusal(f'To make a game of your own, change this one, or choose "{EMPTY}".')

    def lay(board: Board, words: str = "") -> None:
        begin(panel, replace(panel.game, board=board), words)

    def resize(last: int, start: int) -> None:
        squares = Board(last, start=start).squares
        jumps = uncut.get(panel.game.board, panel.game.board.jumps)
        kept = {a: b for a, b in jumps.items() if a in squares[1:-1] and b in squares}
        words = ""
        if lost := comma_list(arrows(sorted(jumps.items() - kept.items())), 4):
            words = f"Left out, as they do not fit: {lost}. They come back on a large enough board."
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
        lambda: ", ".join(arrows(panel.game.board.jumps.items())),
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
    """Change to a game that was read, and say what it held. A missing size or rules stay as now."""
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


def describe(game: Game) -> str:
    """Write a few words by which a reader can know a game of their own.

    >>> describe(sl.Game(sl.boards.CLASSIC.with_jump(47, 72).without_jump(28)))
    'Classic with 47→72 without 28→84'
    >>> describe(sl.Game(sl.Board(30, jumps={3: 22, 17: 4}), die=4))
    '30 squares with 3→22, 17→4; 4-faced die, overshoot: stay'
    """
    board = game.board
    name, plain = pluralise(board.last, "square"), Game(Board(board.last, start=board.start))
    for known_name, known in NAMED.items():
        is_close = differences(game, known) < min(differences(game, plain), MOST_NAMED + 1)
        if known.board.squares == board.squares and is_close:
            name, plain = known_name, known
    if added := board.jumps.items() - plain.board.jumps.items():
        name += f" with {comma_list(arrows(sorted(added)), MOST_NAMED)}"
    if removed := plain.board.jumps.items() - board.jumps.items():
        name += f" without {comma_list(arrows(sorted(removed)))}"
    return name if game.rules == plain.rules else f"{name}; {game.rules}"


def differences(one: Game, other: Game) -> int:
    """Count the jumps that only one of two games has. A jump that was moved counts twice."""
    return len(one.board.jumps.items() ^ other.board.jumps.items())


def arrows(jumps: Iterable[tuple[int, int]]) -> list[str]:
    """Write each jump as, for example, "2→7"."""
    return [f"{a}→{b}" for a, b in jumps]
