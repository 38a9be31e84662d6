"""Jumps as people type them: a title, and then pairs, labels and settings.

`read_typed` walks through the text. At each place, the first pattern in GRAMMAR that matches says
what the next piece is. If none does, the text is refused, and MISTAKES chooses the advice.

The patterns are verbose, so a space in one counts only inside [ ]. A quantifier that ends in +, as
in *+ and ++, never gives back what it has matched, which keeps a long text quick to read.
For a group, write (?>...) instead, because before 3.11.5 Python gets such a quantifier on a group
wrong.
"""

import re

from ..display import short_repr
from ..game import RULES
from ..refusal import Refusal
from .data import read_brackets
from .parsed import COMMENT, PAIR_THEM, SETTING, ParsedGame, any_word, kind_of, meanings, refuse
from .table import end_columns, read_record

FLAGS = re.IGNORECASE | re.MULTILINE | re.VERBOSE

# The parts from which the grammar is built. A number may have a sign or a decimal point, so that
# -7 and 7.5 are refused, and are not read as 7.
NUMBER = r"[-−]?(?> \d+ (?:\.\d+)? (?:e[+-]?\d+)? )"
FIRST, SECOND = f"(?P<first>{NUMBER})", f"(?P<second>{NUMBER})"
WORD = r"[^\W\d]++"
END_NAME = any_word("from", "to")  # start, head, tail, top, ...
PADDING = rf"""(?>(?:[ \t*_"'\ufe0f]|{any_word("filler", "square")}){{0,40}})"""  # "the square"
QUOTES = r"""[ "']*+"""
SEPARATOR = r"""[ \t,;|"']++"""
DASH = r"(?<![ ])- | -(?=[ ])"  # as in 2-7 or 2 - 7. In 2 -7, the dash is a minus sign.
ARROW = rf"(?: -{{0,2}}> | ==?> | [→⟶⇒➔➜➡↦↑↓:=–—] | {DASH} | to(?![a-z]) )"
KIND = r"(?: snake | ladder | chute | (?-i:[SL]) )\b"
KINDS = "snakes", "ladders", "chutes"
# After a pair, "(snake)" gives its kind. So does ", snake", if it ends the line.
TAG = rf"(?P<tag> [ ]*\({KIND}\) | {SEPARATOR} {KIND} (?=[^\w\n]*+$) )?"

GRAMMAR = {
    # Text that means nothing, and is skipped.
    "gap": rf"""^[ \t]*+ [-+•][ ]                          # a bullet
        | ^[ \t]*+ \d{{1,3}}[.)][ ] (?=[^\d\n]*+\d++.+\d)  # "1. ", if two more numbers follow
        | ^[ \t]*+ [-=|: ]{{3,}}+$                         # a ruled line
        | {COMMENT} | \n++ | [ \t,;|&*"'“”‘’`、]++ | \.(?!\d)""",
    # 2->7     from 5 to 3 (snake)
    "arrow": rf"(?:from {PADDING})? {FIRST} {PADDING} {ARROW} {PADDING} {SECOND} {TAG}",
    # from: 2, to: 7     head 5 tail 3
    "named": rf"""(?P<first_name>{END_NAME}) {PADDING} [:=]? {PADDING} {FIRST} [,;]? (?:\n[ ])?
        {PADDING} (?P<second_name>{END_NAME}) {PADDING} [:=]? {PADDING} {SECOND} {TAG}""",
    # 2 7     32,62 42,68
    "bare": rf"""{FIRST} (?={SEPARATOR}) {QUOTES} (?P<mark>[,;|\t]?+) (?:{SEPARATOR})? {SECOND}
        (?! {QUOTES} (?>(?:(?P=mark){QUOTES})+) \d )  # but not three numbers, as in 2,7,16
        {TAG}""",
    # (2, 7)     but not after "=", where it may be a list of two starts
    "tuple": rf"(?<!=) (?<!=[ ]) [(\[] [ ]*{FIRST}[ ]* , [ ]*{SECOND}[ ]* [)\]]",
    # last: 100     but not "size 10 12"
    "setting": rf"""(?P<name>{SETTING}) {PADDING} [:=,;]? {PADDING} {FIRST}
        (?! {SEPARATOR} \d++ (?![ ]*{ARROW}) )  # a number may follow only if it begins a jump""",
    # The place where {5: 3}, [(2, 7)], Board(...) or Game(...) begins. data.py reads the rest.
    "brackets": r"(?:sl\.)? (?= [(\[{] | Board\( | Game\( )",
    # Ladders:     snakes =     **Snakes** (down):     Snake #2: 8-4
    "label": rf"""(?P<name> (?> {WORD} (?: [ &]++ (?!{END_NAME}) {WORD} ){{0,9}} )) (?!\[) \**
        (?: [ ]* \( (?P<remark> (?:{WORD}|[ ]++)* ) \)                   # (down)
          | [ ]* (?:\#\d+:?|\d+:) (?={PADDING} \d+ [ ]* {ARROW}) )?      # its number, before a jump
        [ *"']*+ (?P<sign>[:=]?) [ ]*""",
}
PATTERNS = {rule: re.compile(pattern, FLAGS) for rule, pattern in GRAMMAR.items()}

RULE = rf"""\b(?:{"|".join(RULES)}) ["']?[ ]* (?: [:=] | [,;\t][ ]*\w+\W*$ )"""  # overshoot: bounce
UNCLEAR_HEADING = (
    "the heading {} is not understood. Name the columns 'from' and 'to'. If it is only a title, "
    "delete it."
)
LIKE_A_SIZE = '{} looks like a size. Write a size as "last: 100", or a jump as 1->38.'
NO_PARTNER = "{} has a number with no partner. Complete the jump, or delete that number."
SEPARATE_LISTS = "{} may have starts and ends in separate lists. " + PAIR_THEM
UNKNOWN_VARIABLE = "{} might not hold jumps. If it does, name it 'jumps'. " + PAIR_THEM

# Text that fits the grammar but probably means something else, and the message that refuses it.
LOOKALIKES = {
    # Board 1 to 30     Snakes and Ladders (1-100)
    r"(?: board | \w{1,9}[ ]and[ ]ladders ) [ :(]* [01] [ ]*(?:-|to)[ ]* \d+ \)?$": LIKE_A_SIZE,
    # start 1, end 100
    r"^start [ :=]* [01] [, ]* end\b": LIKE_A_SIZE,
    # 2,0;7,0     which may have decimal commas
    r"\d++,0+ [;\t][ ]* \d+,0+\b": "{} could be one jump or two. Write each jump as 2->7.",
}
# The message for text that does not fit the grammar, chosen by how that text begins.
MISTAKES = {
    RULE: "{} is a rule. Rules are read only from a saved game or a Game(...), so remove it.",
    # ends = [7, 3]
    r"[\w. ]+ (=|<-) [ c]* [(\[{]": UNKNOWN_VARIABLE,
    # A line of words, above two numbers
    r"[^\d\n=]+ \n \W*\d+ [ ,;\t|]+ \d": UNCLEAR_HEADING,
    # One number, and then the end of the line, a full stop or a word
    rf"{NUMBER} (?: [^\w\n]*$ | \.[ ] | ,[ ]*[a-z] )": NO_PARTNER,
    # 2 7 16     from: 2 5
    rf"(?:(?:{NUMBER}|{END_NAME})[\s,;:|]+){{2}} \d": SEPARATE_LISTS,
    "": "{} is not a jump. Write one as 2->7, or remove this.",
}


def read_typed(text: str, found: ParsedGame) -> str:
    """Add the jumps and settings in `text` to `found`.

    Return the kind of jump that the last label names, because it also applies to a table below.
    """
    text, place, line, kind, plural = _paired_up(text), 0, 1, "", False
    styles: dict[int, set[str]] = {}  # for each line, the patterns that matched its jumps
    while place < len(text):
        rule, piece = _next_piece(text, place, line)
        end = piece.end()
        if rule == "label" and meanings(piece["name"]):
            kind, plural = kind_of(piece["name"]), bool(re.search(r"(?i)s\b", piece["name"]))
        elif "\n" in piece[0] and rule == "gap" and line in styles and not plural:
            # The label "Snakes" applies to the lines below it too, but "snake" only to its own.
            kind = ""
        elif rule == "setting":
            found.add_setting(piece["name"], piece["first"], line)
        elif rule == "brackets":
            end = read_brackets(text, end, kind, line, found)
        elif rule in ("arrow", "named", "bare", "tuple"):
            _add_pair(piece.groupdict(""), kind, line, found)
            styles.setdefault(line, set()).add(rule)
        line, place = line + text.count("\n", place, end), end
    _refuse_stray_numbers(styles, found)
    return kind


def _paired_up(text: str) -> str:
    """If the whole text is one plain list of numbers, mark them off in pairs.

    The list may wrap over several lines, if the last line is shorter. Two lines of equal length
    are left as they are, because one could hold the starts and the other the ends.

    >>> _paired_up("[2, 7, 5, 3]"), _paired_up("2 5 8 1\\n7 3 4 6")
    ('2 7;, 5 3;', '2 5 8 1\\n7 3 4 6')
    """
    *full_rows, last_row = [len(re.findall(r"\d+", row)) for row in text.strip().split("\n")]
    wraps = len(set(full_rows)) == 1 and full_rows[0] > last_row and not full_rows[0] % 2
    same_mark = r"[\[(]? \d++ [ ]?([,;\t\n ])[ ]*+ \d++ (?>(?: [ ]?\1[ ]*+ \d++ )*) [\])]?"
    wrapped = r"\d++ (?>(?: ,?[ ]*+\n? \d++ )*)"
    if not re.fullmatch(wrapped if wraps else same_mark, text.strip(), FLAGS):
        return text
    # A line break inside a pair is moved to after the pair, so that later line numbers stay right.
    return re.sub(r"\b(\d++)[^\d\n]*+(\n?)\D*(\d+)", r"\1 \3;\2", re.sub(r"[][()]", "", text))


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
    raise Refusal(f"Line {line}: {advice.format(short_repr(first_line))}")


def _is_label(piece: re.Match[str]) -> bool:
    """Whether the words only introduce jumps, and say nothing of what each number is."""
    name, allowed = piece["name"], {"snake", "ladder", "jumps"}
    if piece["sign"] == "=":
        # A variable may have any name if it is the only one, or if it ends as "big_snakes" does.
        only_variable = r"[^=]* = [ ]* (?: [\[{] [^=]* [\]}] [\s;]* | (?:sl\.)?Game\( (?s:.*) )"
        is_free = re.fullmatch(only_variable, piece.string, FLAGS) or name.lower().endswith(KINDS)
        allowed |= {"square", "unknown"} if is_free else {"square"}
    if remark := piece["remark"]:  # "Ladders (up)" is a label, but "Ladders (starts)" is not
        said = meanings(remark) & {"from", "to", "distance"}
        if said not in (set(), {"from", "to"}) or not kind_of(name):
            return False
    return meanings(name) <= allowed


def _add_pair(parts: dict[str, str], kind: str, line: int, found: ParsedGame) -> None:
    names = [parts.get("first_name", "from"), parts.get("second_name", "to")]
    if not end_columns(names):
        refuse(line, f"{names[0]!r} and {names[1]!r} name the same end. {PAIR_THEM}")
    kind = kind_of(parts.get("tag", "")) or kind
    read_record(names, [parts["first"], parts["second"]], kind, line, found)


def _refuse_stray_numbers(styles: dict[int, set[str]], found: ParsedGame) -> None:
    """Refuse two numbers with no arrow between them, where they are probably not a jump.

    That is so on a line whose other jumps are written another way. It is also so on the first
    line, if the numbers could be the board's size or counts of the jumps that follow.
    """
    for line, rules in styles.items():
        if rules > {"bare"}:
            refuse(line, "some numbers do not pair up as the rest do. Write each jump as 2->7.")
    lines = list(found.lines.values())
    if len(lines) > 1 and lines[0] < lines[1] and styles.get(lines[0]) == {"bare"}:
        (a, b), *rest = found.jumps.items()
        ups = [end > start for start, end in rest]
        counts = ups in ([True] * a + [False] * b, [False] * a + [True] * b)
        if counts or (b == len(rest) > 1 and a >= max(map(max, rest))):
            advice = f"Delete it, or write {a}->{b} if it is a jump."
            refuse(lines[0], f"{a} {b} looks like the board's size or a count of jumps. {advice}")


# The rest of this file recognises titles. A title can be skipped, but a heading or a jump cannot.

# 2024-12-25 or 25/12/2024, perhaps with a time, or a year alone
DATE = r"\b(?: \d{4}-\d\d-\d\d | \d\d?[-./]\d\d?[-./]\d{4} )(?:[ T]\d\d:[\d:]+)? | \b(19|20)\d\d\b"
SIZE = r"\b\d+ (?: [ ]?[x×][ ]?\d+ | [ -]squares? )"  # 10 x 10, or 100 squares
TWO_NUMBERS = r"\d (?P<joint>\D+) \d"
LIKE_DATA = rf"""[{{\[=<>→] | \($ | (?-i:\b(?:Board|Game)\(\w)   # code, or an arrow
    | {TWO_NUMBERS} | [:,;\t][ ]*\d+\W*$ | ^\W*\d+[,;\t]  # a pair, or a cell that holds a number
    | ^\W*{RULE}"""


def without_title(lines: list[str], header: int) -> str:
    """The text above the `header` row, with any titles before its first jump left blank."""
    titles: dict[int, str] = {}
    for row, line in enumerate(lines):
        words = re.sub(COMMENT, "", line).strip()
        if row < header and words and _is_title(words, above_header=header < len(lines)):
            titles[row] = words
        elif row == header or re.search(rf"[{{\[] | {TWO_NUMBERS} | ^\d+$", words, FLAGS):
            break  # The jumps begin here.
    else:
        titles = {}  # There are no jumps, so the words are not a title, and will be refused.
    if row < header and (pair := re.search(TWO_NUMBERS, words, FLAGS)):
        for place, title in titles.items():
            if _could_name_columns(title, joint=pair["joint"].strip(" \"'")):
                refuse(place + 1, UNCLEAR_HEADING.format(short_repr(title)))
    return "\n".join("" if row in titles else lines[row] for row in range(header))


def _is_title(words: str, *, above_header: bool = False) -> bool:
    """Whether the words say nothing about jumps. A date, a size and one number may be among them.

    >>> [_is_title(words) for words in ("Board 2, of 1998", "start, length", "Snake on 17")]
    [True, False, False]
    """
    words = re.sub(SIZE, "", words, flags=FLAGS)
    if re.search(LIKE_DATA, re.sub(DATE, "", words, flags=FLAGS), FLAGS):
        return False
    said, numbered = meanings(words), re.search(r"\d", words)
    ends = said & {"from", "to", "square"}
    telling = kind_of(words) or "distance" in said or said >= {"from", "to"} or (numbered and ends)
    if telling:
        # The words seem to describe the jumps. They can be skipped only if they are a sentence
        # with no number, above a table that names its own columns.
        return above_header and "unknown" in said and not numbered
    return "unknown" in said or (bool(said) and not said & {"from", "to", "last"})


def _could_name_columns(title: str, joint: str) -> bool:
    """Whether a title might really be the names of the columns below it.

    `joint` is the text between the two numbers of the first pair. The title might be a heading if
    it names an end of a jump, or if a mark like `joint` splits it into several cells.
    """
    if re.search(r"[>→]|to", joint):  # An arrow shows which end is which, whatever the title says.
        return False
    marks = joint[0] if joint[:1] in ("-", ":") else ",;\t|/" + ("" if joint else " ")
    cells = [cell for cell in re.split(f"[{marks}]", title) if re.search(r"\w", cell)]
    names_a_column = meanings(title) & {"from", "to", "square", "distance"}
    names_the_game = re.search(r"(?i)\b(board|game)\b|(and|&) ladders", title)
    return bool(names_a_column) or (len(cells) > 1 and not names_the_game)
