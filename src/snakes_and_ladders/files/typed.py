"""Typed pairs. GRAMMAR is the whole of it: each piece of the text must match one of its rules."""

import re

from ..display import short_repr
from .data import SEPARATE_LISTS, read_brackets
from .parsed import PAIR_THEM, SETTING, ParsedGame, any_word, kind_of, meanings, only, refuse
from .table import end_columns, read_record
from .title import COMMENT, RULE, UNCLEAR_HEADING

NUMBER = r"[-−]?\d++(?:\.\d++)?+(?:e[+-]?\d++)?+"
A, B, END = f"(?P<a>{NUMBER})", f"(?P<b>{NUMBER})", any_word("from", "to")
PAD = rf"(?:[ \t*_\"'\ufe0f]|{any_word('filler', 'square')}){{0,40}}+"
ARROW = r"(?:-{0,2}>|={1,2}>|[→⟶⇒➔➜➡↦↑↓:=–—]|(?<! )-|-(?= )|to(?![a-z]))"
COMMA, SPACE = r"[ \t,;|\"']++", r"[ \"']*+"
KIND = r"(?:snake|ladder|chute|(?-i:[SL]))\b"
TAG = rf"(?P<tag> *\({KIND}\)|{COMMA}{KIND}(?=[^\w\n]*+$))?"
GRAMMAR = {
    # Bullets, ruled lines, comments and punctuation. "1." must have a whole jump after it.
    "gap": r"^[ \t]*+(?:[-+•] |\d{1,3}[.)] (?=[^\d\n]*+\d++.+\d)|[-=|: ]{3,}+$)"
    rf"|{COMMENT}|\n++|[ \t,;|&*\"'“”‘’`、]++|\.(?!\d)",
    # 2->7     from 5 to 3 (snake)
    "arrow": rf"(?:from{PAD})?{A}{PAD}{ARROW}{PAD}{B}{TAG}",
    # from: 2, to: 7     head 5 tail 3
    "named": rf"(?P<one>{END}){PAD}[:=]?{PAD}{A}[,;]?(?:\n )?{PAD}"
    rf"(?P<other>{END}){PAD}[:=]?{PAD}{B}{TAG}",
    # 2 7     32,62 42,68     but no row that goes on in the same way, as 2,7,16,27 does
    "bare": rf"{A}(?=[ \t,;|\"']){SPACE}(?P<mark>[,;|\t]?+)(?:{COMMA})?{B}"
    rf"(?!{SPACE}(?:(?P=mark){SPACE})++\d){TAG}",
    # (2, 7)     but not as a variable's value, which may be a list of two starts
    "tuple": rf"(?<!=)(?<!= )[(\[] *{A} *, *{B} *[)\]]",
    # last: 100
    "setting": rf"(?P<name>{SETTING}){PAD}[:=,;]?{PAD}{A}(?!{COMMA}\d++(?! *{ARROW}))",
    # {5: 3}     [(2, 7)]     Board(9, jumps={2: 7})     Game(Board(9), die=4)
    "brackets": r"(?:sl\.)?(?=[(\[{]|(?:Board|Game)\()",
    # Ladders:     snakes =     Snakes (down):     Snake #2: 8-4
    "label": rf"(?P<name>[^\W\d]++(?:[ &]++(?!{END})[^\W\d]++){{0,9}}+)(?:\[\])*+(?!\[)\**"
    rf"(?: *\((?P<remark>[^\d()\n]*+)\)|(?: *\(\d+\):?| *#\d+:?| *\d+:)(?={PAD}\d+ *{ARROW}))?"
    r"[ *\"']*+(?P<sign>[:=]?) *",
}
# These fit the grammar, but probably mean something else.
LOOKALIKES = {
    r"(?:board|\w{1,9} and ladders)[ :(]*[01] *(?:-|to) *\d+\)?$|^start[ :=]*[01][, ]*end\b": (
        '{} looks like a size. Write it as "last: 100", or a jump as 1->38.'
    ),
    r"\d++,0+[;\t] *\d+,0+\b": "{} could be one jump or two. Write each jump as 2->7.",
}
# What to say of text that fits no rule, by how it begins.
MISTAKES = {
    RULE: "{} is a rule, and those are read only from a saved game or a Game(...). Remove it.",
    rf"[a-z]*[_ ]?{END}(?:[^\w\n]|c\()*+(?:\d+{COMMA}\d|\n\d+\n\d+$)": SEPARATE_LISTS,
    r"[\w. ]+= *[(\[{]": f"{{}} may not hold jumps. If it does, call it jumps. {PAIR_THEM}",
    r"[^\d\n=]+\n\W*\d+[ ,;\t|]+\d": UNCLEAR_HEADING,
    rf"{NUMBER}(?:{COMMA}{NUMBER}{COMMA}{NUMBER})*+(?:[^\w\n]*$|\. |, *[a-z])": (
        "{} has a number with no partner. Complete the jump, or delete a count. "
        'Write a size as "last: 100".'
    ),
    rf"(?:{NUMBER}{COMMA}){{3}}": f"{{}} could be pairs, or one of two separate lists. {PAIR_THEM}",
    "": "{} is not a jump. Write one as 2->7, or remove this.",
}
FLAGS = re.IGNORECASE | re.MULTILINE
PATTERNS = {rule: re.compile(pattern, FLAGS) for rule, pattern in GRAMMAR.items()}


def read_typed(text: str, found: ParsedGame) -> str:
    """Add the jumps and settings in `text`, and return the kind of jump that it last speaks of."""
    text, place, line, kind, plural = _paired_up(text), 0, 1, "", False
    styles: dict[int, set[str]] = {}  # the rules that gave each line's jumps
    while place < len(text):
        rule, piece = _next_piece(text, place, line)
        end = piece.end()
        if rule == "label" and meanings(piece["name"]):
            kind, plural = kind_of(piece["name"]), bool(re.search(r"(?i)s\b", piece["name"]))
        elif "\n" in piece[0] and rule == "gap" and line in styles and not plural:
            kind = ""  # "Snakes" heads the lines below it too, but "snake" speaks only of its own
        elif rule == "setting":
            found.add_setting(piece["name"], piece["a"], line)
        elif rule == "brackets":
            end = read_brackets(text, end, kind, line, found)
        elif rule in ("arrow", "named", "bare", "tuple"):
            _add_pair(piece.groupdict(""), kind, line, found)
            styles.setdefault(line, set()).add(rule)
        line, place = line + text.count("\n", place, end), end
    _refuse_stray_numbers(styles, found)
    return kind


def _paired_up(text: str) -> str:
    """Pair up a text that is one plain list of numbers, and so has no other list to go with."""
    rows = [len(re.findall(r"\d+", row)) for row in text.strip().split("\n")]
    wrapped = len(set(rows[:-1])) == 1 and rows[0] > rows[-1] and not rows[0] % 2 + rows[-1] % 2
    if wrapped and re.fullmatch(r"\s*+\d++(?:,? *+\n?\d++)*+\s*+", text):  # over several lines
        return re.sub(r"\b(\d++)\D+(\d+)", r"\1 \2;", text)
    plain = r"(\s*+)[\[(]?(\d++ ?([,;\t\n ]) *+\d++(?: ?\3 *+\d++)*+)[\])]?\s*+"
    if not (numbers := re.fullmatch(plain, text)):
        return text
    line_break = "\n" if numbers[3] == "\n" else ""
    return numbers[1] + re.sub(r"\b(\d++)\D+(\d+)", rf"\1 \2;{line_break}", numbers[2])


def _next_piece(text: str, place: int, line: int) -> tuple[str, re.Match[str]]:
    rest = text[place : place + 200]
    for rule, pattern in PATTERNS.items():
        if (piece := pattern.match(text, place)) and (rule != "label" or _is_label(piece)):
            if rule != "gap" and any(re.match(other, rest, FLAGS) for other in LOOKALIKES):
                break
            return rule, piece
    known = LOOKALIKES | MISTAKES
    advice = next(known[mistake] for mistake in known if re.match(mistake, rest, FLAGS))
    first_line = rest.partition("\n")[0].strip()
    raise ValueError(f"Line {line}: {advice.format(short_repr(first_line))}")


def _is_label(piece: re.Match[str]) -> bool:
    """Whether the words only introduce jumps, and say nothing of what each number is."""
    name, allowed = piece["name"], {"snake", "ladder", "jumps"}
    if piece["sign"] == "=":  # any name will do for the only variable, and so will "big_snakes"
        alone = re.fullmatch(r"[^=]*= *([\[{][^=]*[\]}][\s;]*|(sl\.)?Game\((?s:.*))", piece.string)
        free = alone or re.search(r"(?i)(snake|ladder|chute)s$", name)
        allowed |= {"square", "unknown"} if free else {"square"}
    if remark := piece["remark"]:  # after a kind of jump, which fixes the way that each one goes
        unclear = "unknown" in meanings(remark) and re.search("[,;/>→]", remark)
        one_end = only(remark, "from", "to") and "unknown" not in meanings(remark)
        if unclear or one_end or "distance" in meanings(remark) or not kind_of(name):
            return False
    return meanings(name) <= allowed


def _add_pair(parts: dict[str, str], kind: str, line: int, found: ParsedGame) -> None:
    names = [parts.get("one", "from"), parts.get("other", "to")]
    if not end_columns(names):
        refuse(line, f"{names[0]!r} and {names[1]!r} name the same end. {PAIR_THEM}")
    read_record(names, [parts["a"], parts["b"]], kind_of(parts.get("tag", "")) or kind, line, found)


def _refuse_stray_numbers(styles: dict[int, set[str]], found: ParsedGame) -> None:
    """Two bare numbers are no jump beside an arrow, or where a program's input has its counts."""
    for line, rules in styles.items():
        if rules > {"bare"}:
            refuse(line, "some numbers do not pair up as the rest do. Write each jump as 2->7.")
    lines = list(found.lines.values())
    if len(lines) > 1 and lines[0] < lines[1] and styles.get(lines[0]) == {"bare"}:
        (a, b), *rest = found.jumps.items()
        ups = [end > start for start, end in rest]
        counts = ups in ([True] * a + [False] * b, [False] * a + [True] * b)
        if counts or (b == len(rest) > 1 and a >= max(map(max, rest))):
            refuse(lines[0], f"{a} {b} looks like a size or counts. Delete it, or write {a}->{b}.")
