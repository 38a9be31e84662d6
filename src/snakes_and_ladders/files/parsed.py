"""What has been read about a game so far, and the words and numbers that a text may use."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

from ..board import MOST_SQUARES, Board
from ..display import short_repr
from ..game import RULES, Game
from ..numbers import parse_number
from ..refusal import Refusal

# Each meaning, and the words that have it. A word can have several: a "head" is the start of a
# jump, and also says that the jump is a snake.
VOCABULARY = {
    "from": "from start starts begin begins source src origin head heads mouth foot bottom base",
    "to": "to end ends finish target destination dest dst tail tails top tops",
    "snake": "snake snakes chute chutes slide slides head heads mouth tail tails",
    "ladder": "ladder ladders",
    # A ladder starts at its bottom and a snake at its top, so these words need the kind of jump.
    "upright": "foot bottom base top tops",
    "square": "square position positions pos cell space tile land",
    # These are listed so that the length of a jump is never mistaken for the square where it ends.
    "distance": "length lengths offset offsets distance delta steps",
    "last": "last size squares cells",
    "jumps": "jump jumps board game move moves portals teleports transitions",
    "filler": "a an and the my our of at on is are go goes leads up down type kind version "
    "number no const let var int dict map list table data pairs np array self sl",
}
MEANINGS = {
    word: {meaning for meaning, words in VOCABULARY.items() if word in words.split()}
    for word in " ".join(VOCABULARY.values()).split()
} | {"S": {"snake"}, "L": {"ladder"}}
PAIR_THEM = "Write each jump as 2->7. To pair two lists in Python, use dict(zip(starts, ends))."
REMARKS = ("name", "title", "description", "author", "note", "comment", "date", "version")
# A comment begins with // or #, with two exceptions. Within a line, #2 is the number of a jump.
# And a spreadsheet's cell can begin with #: it may be an error (#N/A, #REF!, #¡REF!), or it may be
# "#" or "####" followed by a delimiter.
SPREADSHEET_CELL = r"(?-i:[A-Z]+[!?/])|¡|\#*[,;\t]"
COMMENT = rf"(?:^\#|\#(?!\d))(?!{SPREADSHEET_CELL}).*|//.*"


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
    """The kind of jump that the words name: "snake", "ladder", or "" for both or neither."""
    return only(words, "snake", "ladder")


def any_word(*wanted: str) -> str:
    """A pattern for any word that has one of these meanings."""
    words = " ".join(VOCABULARY[meaning] for meaning in wanted).split()
    return rf"(?:{'|'.join(words)})(?![a-z])"


# The name of a setting, such as last, size, start square or board_size.
SETTING = rf"(?:board[ _]?)?(?:start|{any_word('last')})(?:[ _]?square)?"


def refuse(line: int, problem: str) -> NoReturn:
    """Stop reading, with a message that gives the line number and the problem."""
    raise Refusal(f"Line {line}: {problem}")


@contextmanager
def prefixed(place: str) -> Iterator[None]:
    """Put the name of a file or a line in front of any refusal."""
    try:
        yield
    except (OSError, Refusal) as problem:
        raise Refusal(f"{place} {problem}") from None


def whole_number(written: str, line: int) -> int:
    """Read the number of a square, in any of the forms that a spreadsheet may write.

    >>> [whole_number(written, 1) for written in ("7.0", "7,00", "3.2E+01", "1 062")]
    [7, 7, 32, 1062]
    """
    if re.fullmatch(r"[12][.,]000|0\d\d", written):
        refuse(line, f"{written} could be read in two ways. Write it as in 62 or 1000.")
    ungrouped = re.sub(r"^([12])[., '’](\d{3})\b", r"\1\2", written)  # 1,062 is 1062
    # In a spreadsheet, 4/2 is more likely a date than square 2, so fractions are not accepted.
    number = None if re.search("[/%]", written) else parse_number(ungrouped.replace(",", "."))
    if number is not None and 0 <= number == int(number) <= MOST_SQUARES:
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
    lines: dict[int, int] = field(default_factory=dict)  # the line on which each jump was found

    def add_jump(self, start: str, end: str, kind: str, line: int) -> None:
        """Record a jump. `kind` is what the text calls it: "snake", "ladder", or "" for neither."""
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
        """Record the board's "last" or "start" square."""
        name, value = "start" if "start" in words.lower() else "last", whole_number(written, line)
        if self.settings.setdefault(name, value) != value:
            refuse(line, f"{name} is given as both {self.settings[name]} and {value}. Keep one.")

    def add_rules(self, given: list[tuple[str, Any, int]]) -> None:
        """Record rules, each given as (name, value, line). Any other rule takes its default."""
        names, game = [name for name, _, _ in given], Game(Board(1))
        for place, (name, _, line) in enumerate(given):
            if name not in RULES:
                advice = f"The rules are {', '.join(RULES)}."
                refuse(line, f"the key {short_repr(name)} is not the name of a rule. {advice}")
            if name in names[:place]:
                refuse(line, f"{name} is given twice. Keep one.")
        # Apply the rules one at a time, so that a refusal can name the line of the bad one.
        # In the order of RULES, no rule depends on a later rule.
        for name, value, line in sorted(given, key=lambda rule: RULES.index(rule[0])):
            with prefixed(f"Line {line}:"):
                game = replace(game, **{name: value})
        self.rules = {name: getattr(game, name) for name in RULES}

    def board(self, last: int | None = None, start: int | None = None, dashes: str = "") -> Board:
        """Make the board, using `last` and `start` if the text did not give them.

        The command line passes "--" as `dashes`, so that a message says --last in place of last.
        """
        ends = dict(self.settings)
        for name, end in ("last", last), ("start", start):
            if end is not None and ends.setdefault(name, end) != end:
                fix = f"Change the file, or leave out {dashes}{name}={short_repr(end)}."
                raise Refusal(f"It gives {name} as {ends[name]}. {fix}")
        if "last" not in ends:
            fix = f"Add, say, {dashes}last=100."
            raise Refusal(f"It does not say which square is the last. {fix}")
        bare = Board(ends["last"], start=ends.get("start", 0))
        for source, target in self.jumps.items():
            with prefixed(f"Line {self.lines[source]}:"):
                bare.with_jump(source, target)
        return Board(bare.last, jumps=self.jumps, start=bare.start)
