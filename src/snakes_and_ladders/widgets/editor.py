"""The playground's controls for getting a board in, and for taking it away again."""

import re
from fractions import Fraction
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w

from ..basics.inputs import shown
from ..reading import board_file, read_file, read_text
from ..reading.findings import Findings
from ..rules import boards
from ..rules.die import chances_of, whole_weights
from ..rules.game import Game
from ..rules.scatter import scattered
from .controls import LABEL, GameControls, button, field, menu, row
from .panel import Message

NAMED = {
    "Classic": Game(boards.CLASSIC),
    "Classic, older": Game(boards.CLASSIC_OLDER),
    "Homework": Game(boards.HOMEWORK, die=4),
    "Maths Masters": Game(boards.MATHS_MASTERS),
}
OWN = "Your own"


def number(label: str, value: int) -> w.IntText:
    """A labelled box for a whole number."""
    return w.IntText(value, description=label, style=LABEL, layout={"width": "165px"})


class BoardEditor(w.VBox):
    """Ways to replace the whole board of `controls`. What was typed stays until it is accepted."""

    def __init__(self, controls: GameControls) -> None:
        self._controls, self._busy = controls, False
        self.named = menu("Board", [*NAMED, OWN])
        self.last, self.start, self.seed = (
            number("Last square", 1),
            number("Start", 0),
            number("Seed", 1),
        )
        self.text = w.Textarea(
            description="All jumps", style=LABEL, rows=2, continuous_update=False
        )
        self.text.layout.flex = "1 1 400px"
        self.file = field("Open file", "board.csv", 260)
        self.weights = field("Die weights", "like 1 1 1 1 1 3", 260)
        self.message = Message()
        self.use, self.load = button("Use these", self._typed), button("Open", self._open)
        self.random = button("Random jumps", self._random)
        rows = [
            row(self.named, self.last, self.start, self.seed, self.random),
            row(self.text, self.use),
            row(self.file, self.load, self.weights),
        ]
        super().__init__([*rows, self.message])
        self.show()
        controls.observe(self._follow, "value")
        controls.reset.on_click(lambda _: self.show())
        actions = {self.named: self._pick, self.file: self._open, self.weights: self._weigh}
        for control, action in (
            actions | dict.fromkeys([self.last, self.start, self.text], self._typed)
        ).items():
            control.observe(lambda _, action=action: self._busy or action(), "value")

    def show(self, *, board_too: bool = True, die_too: bool = True) -> None:
        """Make the boxes match the game."""
        game, self._busy = self._controls.value, True
        if board_too:
            board = game.board
            self.named.value = next((n for n, named in NAMED.items() if named.board == board), OWN)
            self.last.value, self.start.value = board.last, board.start
            self.text.value = ", ".join(f"{a}→{b}" for a, b in board.jumps.items())
            self.message.say()
        if die_too:
            self.weights.value = "" if isinstance(game.die, int) else " ".join(map(str, game.die))
        self._busy = False

    def _follow(self, change: dict[str, Any]) -> None:
        old, new = change["old"], change["new"]
        self.show(board_too=old.board != new.board, die_too=old.die != new.die)

    def _pick(self) -> None:
        if named := NAMED.get(self.named.value):
            self._controls.show(named)

    def _adopt(self, found: Findings) -> None:
        ends = {"last": self.last.value, "start": self.start.value} | found.settings
        self._controls.change(board=found.board(ends["last"], ends["start"]))

    def _typed(self) -> None:
        with self.message.explaining():
            self._adopt(read_text(self.text.value))

    def _open(self) -> None:
        with self.message.explaining():
            self._adopt(read_file(self.file.value.strip()))

    def _random(self) -> None:
        with self.message.explaining():
            self._controls.change(
                board=scattered(self.last.value, self.start.value, self.seed.value)
            )

    def _weigh(self) -> None:
        with self.message.explaining():
            words = self.weights.value.strip("[]() ").replace(",", " ").split()
            for word in words:
                if not re.fullmatch(r"\d{0,9}\.?\d{1,9}|\d{1,9}/[1-9]\d{0,8}", word):
                    raise ValueError(f"{shown(word)} is no weight. Write them like 1 0.5 1/3.")
            self._controls.change(
                die=[Fraction(word) for word in words] or self._controls.faces.value
            )


class TakeAway(w.VBox):
    """The game as a line of Python, and a button that saves its board."""

    def __init__(self, controls: GameControls) -> None:
        self._controls, self.code, self.message = controls, w.HTML(), Message()
        self.name = w.Text("my_board.json", description="Save as", style=LABEL)
        self.save = button("Save board", self._save)
        super().__init__([self.code, row(self.name, self.save), self.message])
        controls.observe(self._write, "value")
        self._write()

    def _write(self, _change: object = None) -> None:
        style = (
            "white-space:pre-wrap;word-break:normal;user-select:all;line-height:1.4;margin:4px 0"
        )
        self.code.value = f'<pre style="{style}">{escape(as_python(self._controls.value))}</pre>'

    def _save(self) -> None:
        try:
            with (path := Path(self.name.value.strip())).open("x", encoding="utf-8") as file:
                file.write(board_file(self._controls.value.board))
        except FileExistsError:
            self.message.say(
                f"{shown(self.name.value)} exists, and is untouched. Use another name."
            )
        except (OSError, ValueError) as problem:
            self.message.say(f"The board was not saved. {problem}")
        else:
            self.message.say(f"Saved. Read it back with sl.read_board({str(path)!r}).", good=True)


def as_python(game: Game) -> str:
    """A line that makes this game again.

    >>> as_python(sl.Game(sl.Board(9), die=[0.5, 1]))
    "game = sl.Game(sl.Board(9, jumps={}), die=[1, 2], overshoot='stay')"
    """
    die = game.die if isinstance(game.die, int) else whole_weights(chances_of(game.die, 1))
    rules = {"die": die, "overshoot": game.overshoot} | game.house_rules
    return f"game = sl.Game(sl.{game.board!r}, {', '.join(f'{n}={v!r}' for n, v in rules.items())})"
