"""What a text says about a board, and the words and numbers in which it may say it."""

import re
from collections.abc import Set
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NoReturn

from ..rules.board import MOST_SQUARES, Board
from ..rules.inputs import shown

FORMAT_VERSION = 1

_VOCABULARY = {
    "from": "from start starts begin begins source src origin head heads mouth foot bottom base",
    "to": "to end ends finish target destination dest dst tail tails top",
    "snake": "snake snakes chute chutes slide slides head heads mouth tail tails",
    "ladder": "ladder ladders",
    "upright": "foot bottom base top",  # which end is the start depends on the kind of jump
    "last": "last size squares cells",
    "version": "version",
    "jumps": "jump jumps board moves portals teleports transitions",
    "filler": "a an and the at on is goes up down square type kind format const let var dict",
}


@lru_cache(maxsize=1000)
def meanings(words: str) -> frozenset[str]:
    """What some words mean here. Any word outside the vocabulary adds "unknown".

    >>> sorted(meanings("SnakeStarts")), sorted(meanings("my_ladders"))
    (['from', 'snake'], ['ladder', 'unknown'])
    """
    found: set[str] = set()
    words = re.sub(
        r"(?<![\w'’])[SL](?![\w'’])", lambda c: {"S": "snake", "L": "ladder"}[c[0]], words
    )
    for word in re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", words).lower()):
        found |= {m for m, known in _VOCABULARY.items() if word in known.split()} or {"unknown"}
    return frozenset(found - {"filler"})


def only(found: Set[str], *choices: str) -> str:
    """The one of `choices` that was found, or "" if none or several were."""
    among = [choice for choice in choices if choice in found]
    return among[0] if len(among) == 1 else ""


def refuse(line: int, problem: str) -> NoReturn:
    """Stop reading, and name the place."""
    raise ValueError(f"Line {line}: {problem}")


def whole_number(written: str, line: int) -> int:
    """A square, however a spreadsheet wrote it.

    >>> [whole_number(written, 1) for written in ("7.0", "7,00", "3.2E+01", "1 062")]
    [7, 7, 32, 1062]
    """
    if re.fullmatch(r"[12][.,]000|0\d\d", written):
        refuse(line, f"{written} could be read in two ways. Write it in plain digits.")
    plain = re.sub(r"^([12])[., '’](\d{3})\b", r"\1\2", written).replace(",", ".")
    if re.fullmatch(r"\d{1,9}(\.\d{1,20})?([eE][+-]?\d{1,2})?", plain):
        number = Decimal(plain)
        if number == int(number) <= MOST_SQUARES:
            return int(number)
    what = shown(written) if written else "an empty cell"
    refuse(line, f"{what} is not a square. Give a whole number from 0 to {MOST_SQUARES}.")


@dataclass
class Findings:
    """The jumps and settings read so far."""

    jumps: dict[int, int] = field(default_factory=dict)
    settings: dict[str, int] = field(default_factory=dict)
    lines: dict[int, int] = field(default_factory=dict)  # where each jump was found

    def add_jump(self, source: int, target: int, kind: str, line: int, upright: bool) -> None:
        """Record a jump, which the text calls a "snake", a "ladder" or neither.

        An `upright` jump is given as its bottom and its top.
        """
        if upright and not kind:
            refuse(line, "a top and a bottom could be a snake or a ladder. Say which it is.")
        if upright and kind == "snake":
            source, target = target, source
        jump = f"{source}→{target}"
        if source == target:
            refuse(line, f"{jump} goes nowhere. If it is a size or a count, delete it.")
        if source in self.jumps:
            other = f"{source}→{self.jumps[source]} on line {self.lines[source]}"
            refuse(line, f"two jumps begin on square {source}: {other}, and {jump}. Keep one.")
        way, really = ("up", "ladder") if target > source else ("down", "snake")
        if kind not in ("", really):
            refuse(line, f"the {kind} {jump} goes {way}. Swap its ends, or call it a {really}.")
        self.jumps[source], self.lines[source] = target, line

    def add_setting(self, name: str, value: int, line: int) -> None:
        """Record the board's "last" or "start" square, or the file's "version"."""
        if name == "version" and value > FORMAT_VERSION:
            refuse(line, f"format version {value} is newer than this package. Update the package.")
        if self.settings.setdefault(name, value) != value:
            refuse(line, f"{name} is given as both {self.settings[name]} and {value}. Keep one.")

    def board(self, last: int | None, start: int | None) -> Board:
        """The board, with whichever ends the text left out."""
        ends = {name: end for name, end in [("last", last), ("start", start)] if end is not None}
        for name, end in ends.items():
            if self.settings.get(name, end) != end:
                raise ValueError(
                    f"It gives {name} as {self.settings[name]}, but you asked for {shown(end)}. "
                    f"Leave out {name}=, or change the file."
                )
        ends = self.settings | ends
        if "last" not in ends:
            raise ValueError("It does not say which square is the last. Add last=100, say.")
        bare = Board(ends["last"], start=ends.get("start", 0))
        for source, target in self.jumps.items():
            try:
                bare.with_jump(source, target)
            except ValueError as problem:
                refuse(self.lines[source], str(problem))
        return Board(bare.last, jumps=self.jumps, start=bare.start)
