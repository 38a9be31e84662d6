"""What a text says about a game, and the words and numbers in which it may say it."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NoReturn

from ..board import MOST_SQUARES, Board
from ..display import short_repr
from ..game import RULES, Game

FORMAT_VERSION = 2
VOCABULARY = {
    "from": "from start starts begin begins source src origin head heads mouth foot bottom base",
    "to": "to end ends finish target destination dest dst tail tails top tops",
    "snake": "snake snakes chute chutes slide slides head heads mouth tail tails",
    "ladder": "ladder ladders",
    "upright": "foot bottom base top tops",  # which end is the start depends on the kind of jump
    "square": "square position positions pos cell space tile land",
    "distance": "length lengths offset offsets distance delta steps",  # easily taken for an end
    "last": "last size squares cells",
    "version": "format",
    "jumps": "jump jumps board move moves portals teleports transitions",
    "filler": "a an and the my our of at on is are go goes leads up down type kind game version "
    "number no const let var int dict map list table data pairs np array put self sl",
}
MEANINGS = {
    word: {meaning for meaning, words in VOCABULARY.items() if word in words.split()}
    for word in " ".join(VOCABULARY.values()).split()
} | {"S": {"snake"}, "L": {"ladder"}}
PAIR_THEM = "Write each jump as 2->7. In Python, dict(zip(starts, ends)) pairs two lists."


def meanings(words: str) -> set[str]:
    """What some words mean here. Any word outside the vocabulary adds "unknown".

    >>> sorted(meanings("SnakeStarts")), sorted(meanings("lucky_ladders"))
    (['from', 'snake'], ['ladder', 'unknown'])
    """
    found: set[str] = set()
    for word in re.findall(r"[^\W\d_]+(?:['’]\w+)?", re.sub("(?<=[a-z])(?=[A-Z])", " ", words)):
        found |= MEANINGS.get(word) or MEANINGS.get(word.lower(), {"unknown"})
    return found - {"filler"}


def only(words: str, *choices: str) -> str:
    """The one of `choices` that the words mean, or "" if they mean none or several."""
    among = meanings(words).intersection(choices)
    return among.pop() if len(among) == 1 else ""


def kind_of(words: str) -> str:
    """Whether the words speak of a "snake", of a "ladder", or of neither alone."""
    return only(words, "snake", "ladder")


def any_word(*wanted: str) -> str:
    """A pattern for any word that has one of these meanings."""
    words = " ".join(VOCABULARY[meaning] for meaning in wanted).split()
    return rf"(?:{'|'.join(words)})(?![a-z])"


SETTING = rf"(?:board[ _]?)?(?:start|format|{any_word('last')})(?:[ _]?(?:square|version))?"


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
    what = short_repr(written) if written else "an empty cell"
    refuse(line, f"{what} is not a square. Give a whole number from 0 to {MOST_SQUARES}.")


@dataclass
class ParsedGame:
    """The jumps, settings and rules read so far.

    `rules` has every keyword argument of `Game`, or none if the text holds only a board.
    """

    jumps: dict[int, int] = field(default_factory=dict)
    settings: dict[str, int] = field(default_factory=dict)
    rules: dict[str, Any] = field(default_factory=dict)
    lines: dict[int, int] = field(default_factory=dict)  # where each jump was found

    def add_jump(self, start: str, end: str, kind: str, line: int) -> None:
        """Record a jump, which the text calls a "snake", a "ladder" or neither."""
        source, target = whole_number(start, line), whole_number(end, line)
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

    def add_setting(self, words: str, written: str, line: int) -> None:
        """Record the board's "last" or "start" square, or the file's "version"."""
        name = "start" if "start" in words.lower() else only(words, "version") or "last"
        if name == "version" and not re.fullmatch(r"[1-9]\d{0,8}(\.0+)?", written):
            refuse(line, f"{short_repr(written)} is not a format version. Give {FORMAT_VERSION}.")
        value = int(float(written)) if name == "version" else whole_number(written, line)
        if name == "version" and value > FORMAT_VERSION:
            refuse(line, f"format version {value} is newer than this package. Update the package.")
        if self.settings.setdefault(name, value) != value:
            refuse(line, f"{name} is given as both {self.settings[name]} and {value}. Keep one.")

    def add_rules(self, given: dict[str, tuple[Any, int]], line: int) -> None:
        """Record a game's rules, each given with its line. The others take their defaults."""
        if self.rules:
            refuse(line, "here are the rules of a second game. Keep one game.")
        game = Game(Board(1))
        for name in RULES:  # one at a time, to find the line; none depends on a later one
            if name in given:
                value, place = given[name]
                try:
                    game = replace(game, **{name: value})
                except ValueError as problem:
                    refuse(place, str(problem))
        self.rules = {name: getattr(game, name) for name in RULES}

    def board(self, last: int | None = None, start: int | None = None) -> Board:
        """The board, with whichever ends the text left out."""
        ends = {name: end for name, end in [("last", last), ("start", start)] if end is not None}
        for name, end in ends.items():
            if self.settings.get(name, end) != end:
                raise ValueError(
                    f"It gives {name} as {self.settings[name]}, but you asked for "
                    f"{short_repr(end)}. Leave out {name}=, or change the file."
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
