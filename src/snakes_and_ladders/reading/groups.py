"""Cutting loose text into groups of numbers: one for each line, and one inside each bracket."""

import re
from dataclasses import dataclass, field

from ..rules.inputs import shown
from .findings import meanings, only, refuse

MOST_TOKENS = 100_000  # 2,000 jumps as JSON records take half of this
TOKEN = re.compile(
    r"""(?P<skip>(?:^\#\d|\#(?![A-Z][A-Z/]|\#*[,;\t]|[¡\d])|//).*  # a comment, but not #N/A or #1
              |^[ \t]*(?:[-*•]|\d{1,3}[.)])[ ])                 # a bullet
      |(?P<number>(?:(?<![\d"'-])[-−])?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)
      |(?P<word>[^\W\d]\w*)
      |(?P<arrow>-{0,2}>|={1,2}>|[→⟶⇒➔➜➡↦↑↓:=–—-])
      |(?P<open>[(\[{]) |(?P<close>[)\]}]) |(?P<line>\n(?:[ \t,;]*+\n)*+)
      |(?P<gap>(?:[ \t,;|&"'“”‘’`、\ufe0f]|\.(?!\d))++) |(?P<other>.)""",
    re.VERBOSE | re.MULTILINE,
)
NUMBERING = re.compile(  # as in "Snake #1: 17-7", "Ladder 2: 4 to 14" or "Snakes (2): 17-7, 54-34"
    r"(?i)((?:snake|ladder|chute)s?) ?(?:#? ?\d+:|\(\d+\):?|#\d+)(?= *(?:from )?\d+ *(?:[-→]|to))"
)
TEXT_FIELD = re.compile(
    r"""["'](\w{1,40})["'][ \t]*:[ \t]*("(?:[^"\\\n]|\\.){0,500}"|'[^'\n]{0,500}')"""
)


@dataclass
class Number:
    """A number, the words just before it, and how it is joined to the number before that."""

    written: str
    line: int
    words: str
    arrow: bool
    gap: str

    @property
    def role(self) -> str:
        """What the words call this number: "from", "to" or nothing."""
        return only(meanings(self.words), "from", "to")


@dataclass
class Group:
    """A line, or the inside of a bracket with the `name` that stood before it."""

    name: str = ""
    parent: "Group | None" = None
    numbers: list[Number] = field(default_factory=list)
    words: str = ""  # since the last number
    nests: bool = False

    @property
    def labelled(self) -> bool:
        """Whether this is a record, which says which number is the from and which the to."""
        return {"from", "to"} <= {number.role for number in self.numbers}

    @property
    def plain(self) -> bool:
        """Whether the numbers stand in a bare row, with nothing to show how they pair up."""
        marked = any(number.arrow or number.words for number in self.numbers)
        named = only(meanings(self.name), "snake", "ladder")
        return not marked and not named and len({number.gap for number in self.numbers[1:]}) < 2


def _without_title(text: str) -> str:
    """Blank the lines of prose above the first jump."""
    lines = text.split("\n")
    for i, line in enumerate(lines[:100]):
        said, cells = meanings(line), re.findall(r"[^,;\t]*\w[^,;\t]*", line[:1000])
        # A title may hold one number, such as a year. With two, it could be a jump in words.
        wordy = len(re.findall(r"[^\W\d]{2,}", line)) > 1 or "jumps" in said
        wordy &= len(re.findall(r"\d+", line)) < 2 and not said >= {"from", "to"}
        if re.search(r"[{\[=>→]|\d\W+(to )?\d", line) and not re.match(r"\s*(#|//)", line):
            break
        if re.search(r"\d", line) and not (wordy and len(cells) == 1 and "unknown" in said):
            continue
        paired = re.search(r"\d *[-→]", "".join(lines[i + 1 : i + 2]))  # each cell is a whole jump
        if len(cells) > 1 and not paired and not re.search(r", |^\s*(#|//)", line):
            refuse(i + 1, f"the columns {shown(line.strip())} are unclear. Name them from and to.")
        if "unknown" in said and any(re.search(r"\d", rest) for rest in lines[i + 1 : i + 100]):
            lines[i] = only(said, "snake", "ladder")
    return "\n".join(lines)


def _without_remarks(field: re.Match[str]) -> str:
    """Drop a field such as "name": "Board 2", but keep "type": "snake" and "from": "2"."""
    key, value = meanings(field[1]), meanings(field[2])
    if field[1].isdigit() or (key - {"version"} and "unknown" not in key):
        return field[0]
    return field[2] if value in ({"snake"}, {"ladder"}) and not re.search(r"\d", field[2]) else ""


def groups_in(text: str) -> list[Group]:
    """The text's groups, in the order in which they open."""
    text = TEXT_FIELD.sub(_without_remarks, _without_title(NUMBERING.sub(r"\1 ", text)))
    text = re.sub(r"(?i)\((snake|ladder|chute)\)", r" \1 ", text)
    groups = [group := Group()]
    line, depth, gap, arrow, after_number = 1, 0, "", False, False
    for count, token in enumerate(TOKEN.finditer(text + "\n")):
        kind, written = token.lastgroup, token[0]
        if count > MOST_TOKENS:
            refuse(line, "this is far more than any board needs. Keep only the jumps.")
        if kind in ("skip", "gap") or (kind == "line" and depth):
            gap, line = gap + written.strip(" \n\"'")[:9], line + written.count("\n")
            if arrow and gap:
                refuse(line, "an arrow has no square after it. Write a jump as 2->7.")
            continue
        if kind == "other" or (arrow and kind != "number") or (kind == "close" and not depth):
            near = text[max(0, token.start() - 12) : token.end() + 8].strip()
            refuse(line, f"{shown(near)} cannot be read as a jump. Write one as 2->7.")
        if kind == "number":
            group.numbers.append(Number(written[:40], line, group.words, arrow, gap[:9]))
            group.words = ""
        elif kind == "word":
            group.words = f"{group.words[-200:]} {written[:200]}"
        elif kind == "open":
            if (depth := depth + 1) > 20:
                refuse(line, "the brackets go too deep. Give a plain list of jumps.")
            groups.append(inner := Group(group.words, group))
            group.words, group = "", inner
        elif kind in ("close", "line"):
            if "unknown" in meanings(group.words) and not (group.parent and group.labelled):
                refuse(line, f"{shown(group.words.strip())} is not a jump. Write one as 2->7.")
            if group.parent:
                group.parent.nests |= bool(group.numbers) or group.nests
                group, depth = group.parent, depth - 1
            else:
                if group.numbers or group.words or group.nests:
                    groups.append(group := Group())
                line += written.count("\n")
        arrow, after_number, gap = kind == "arrow" and after_number, kind == "number", ""
    if depth:
        refuse(line - 1, "a bracket is never closed. Is the end of the text missing?")
    return groups
