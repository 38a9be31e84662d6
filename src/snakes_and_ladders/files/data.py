"""Python and JSON. `ast` parses both, and keeps their line numbers and any repeated keys.

data  =  dict  |  [ pair or dict, ... ]  |  Board(last, name=value, ...)  |  Game(data, rule=value)
dict  =  a record with a from and a to
      |  { square: square, setting: square, rule: value, name: data, ... }
"""

import ast
import re
import warnings
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from ..display import short_repr
from ..game import RULES
from .parsed import PAIR_THEM, SETTING, ParsedGame, kind_of, meanings, only, refuse
from .table import end_columns, read_record

PIECE = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?) |(?P<comment>(?:\#|//).*)
       |(?P<key>[A-Za-z_]\w*+(?=\ *:)) |(?P<arrow>[-=]>|→) |\w+ |(?s:.)""",
    re.VERBOSE,
)
REMARKS = ("name", "title", "description", "author", "note", "comment", "date", "version")
JSON_WORDS = {"null": None, "true": True, "false": False}
SEPARATE_LISTS = f"the starts and the ends seem to be in separate lists. {PAIR_THEM}"
Items = ast.List | ast.Tuple | ast.Set  # C and Java write their lists as Python writes a set


def read_brackets(text: str, place: int, kind: str, line: int, found: ParsedGame) -> int:
    """Add what the brackets at `place` hold, and return the place after them."""
    source, depth = [], 0
    for piece in PIECE.finditer(text, place):
        as_python = {"comment": "", "key": repr(piece[0]), "arrow": ":"}
        source.append(as_python.get(piece.lastgroup or "", piece[0]))
        depth += (piece[0] in "([{") - (piece[0] in ")]}")
        if not depth and piece[0] in ")]}":
            break
    else:
        refuse(line, "a bracket is never closed. Is the end of the text missing?")
    try:
        with warnings.catch_warnings(action="ignore"):  # JSON has escapes that Python lacks
            tree = ast.increment_lineno(ast.parse("".join(source), mode="eval"), line - 1)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as problem:
        line += (getattr(problem, "lineno", None) or 1) - 1
        refuse(line, f"the brackets cannot be read as Python or JSON. {PAIR_THEM}")
    _read_data(tree.body, kind, found)
    return piece.end()


def _read_data(node: ast.expr, kind: str, found: ParsedGame) -> None:
    match node:
        case ast.Dict(keys, values) if all(keys):
            _read_dict([_text(key) for key in keys if key], values, kind, found)
        case ast.Call(ast.Name("Board") | ast.Attribute(ast.Name("sl"), "Board")):
            _read_dict(*_arguments(node, first="last"), kind, found)
        case ast.Call(ast.Name("Game") | ast.Attribute(ast.Name("sl"), "Game")):
            _read_game(*_arguments(node, first="board"), node.lineno, found)
        case _ if isinstance(node, Items):
            for item in node.elts:
                (_read_data if isinstance(item, ast.Dict) else _read_pair)(item, kind, found)
        case _:
            refuse(node.lineno, f"these brackets hold no dict and no list of pairs. {PAIR_THEM}")


def _arguments(call: ast.Call, first: str) -> tuple[list[str], list[ast.expr]]:
    """The names and values of a call's arguments, of which only the first needs no name."""
    if len(call.args) > 1:
        refuse(call.lineno, f"every argument after {first} needs its name, as in die=4 or jumps=.")
    names = [first] * len(call.args) + [keyword.arg or "**" for keyword in call.keywords]
    return names, [*call.args, *(keyword.value for keyword in call.keywords)]


def _read_game(names: list[str], values: list[ast.expr], line: int, found: ParsedGame) -> None:
    for name, value in zip(names, values, strict=True):
        if name == "board" and isinstance(value, ast.Call):
            _read_data(value, "", found)
        elif name == "board":
            refuse(line, "no code is run, so write the board out, as in Board(9, jumps={2: 7}).")
        elif name not in RULES:
            refuse(value.lineno, _unknown_key(name, f"The rules are {', '.join(RULES)}."))
    _read_rules(names, values, line, found)


def _read_rules(names: list[str], values: list[ast.expr], line: int, found: ParsedGame) -> None:
    given = {}
    for name, value in zip(names, values, strict=True):
        if name in given:
            refuse(value.lineno, f"{name} is given twice. Keep one.")
        if name in RULES:
            given[name] = _rule_value(value), value.lineno
    found.add_rules(given, line)


def _rule_value(node: ast.expr) -> Any:
    """A rule's value, which `Game` will judge. A weight may be "1/3" or Fraction(1, 3)."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return [_rule_value(item) for item in items]
        case ast.Call(ast.Name("Fraction"), [ast.Constant(int(top)), ast.Constant(int(below))], []):
            return Fraction(top, below) if below else f"{top}/0"
        case ast.Constant(str(text)) if re.fullmatch(r"\d{1,4000}/[1-9]\d{0,4000}", text):
            return Fraction(text)
        case ast.Constant(float(number)) if number.is_integer():  # some programs write 2 as 2.0
            return int(number)
        case ast.Name(word):
            return JSON_WORDS.get(word, word)
        case ast.Dict():
            refuse(node.lineno, "a rule takes a number, a word or a list, and not a dict.")
    return _literal(node)


def _unknown_key(name: str, advice: str) -> str:
    close = get_close_matches(name.lower(), [*RULES, "format_version", "last", "start", "jumps"])
    advice = f"Did you mean {close[0]!r}?" if close else advice
    return f"the key {short_repr(name)} is not understood here. {advice}"


def _read_pair(node: ast.expr, kind: str, found: ParsedGame) -> None:
    cells = [_text(item) for item in node.elts] if isinstance(node, Items) else []
    ends = [cell for cell in cells if meanings(cell) not in ({"snake"}, {"ladder"})]
    if len(ends) != 2 or len(cells) > 3:
        refuse(node.lineno, f"an item of this list is not a pair of squares. {PAIR_THEM}")
    found.add_jump(ends[0], ends[1], kind_of(" ".join(cells)) or kind, node.lineno)


def _read_dict(names: list[str], values: list[ast.expr], kind: str, found: ParsedGame) -> None:
    if end_columns(names) and not any(isinstance(value, Items | ast.Dict) for value in values):
        read_record(names, list(map(_text, values)), kind, values[0].lineno, found)
        return
    if "format_version" in names:  # first, since a newer file may have keys that are new too
        version = values[names.index("format_version")]
        found.add_setting("format_version", _text(version), version.lineno)
    is_saved_game = "format_version" in names and found.settings["version"] > 1
    if is_saved_game or set(names) & set(RULES):
        _read_rules(names, values, values[0].lineno, found)
    for name, value in zip(names, values, strict=True):
        line, nests = value.lineno, isinstance(value, Items | ast.Dict)
        if name in RULES:
            continue
        if not re.search(r"[^\W\d]", name):
            found.add_jump(name, _text(value), kind, line)
        elif nests and meanings(name) <= {"snake", "ladder", "jumps", "square"}:
            _read_data(value, kind_of(name) or kind, found)
        elif nests and only(name, "from", "to") and end_columns(names):
            refuse(line, SEPARATE_LISTS)
        elif not nests and not kind and re.fullmatch(f"{SETTING}|end", name, re.IGNORECASE):
            found.add_setting(name, _text(value), line)
        elif nests or name.lower().removesuffix("s") not in REMARKS:
            advice = "Remove it, or call jumps snakes and ladders, and their ends from and to."
            if found.rules:
                advice = f"Remove it. The rules are {', '.join(RULES)}."
            refuse(line, _unknown_key(name, advice))


def _text(node: ast.expr) -> str:
    """A single value, as a cell of a table would hold it."""
    if isinstance(node, ast.Name):  # JSON's null, true and false
        return node.id
    return str(_literal(node)).strip()


def _literal(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        refuse(node.lineno, "a sum or a call cannot be read, since no code is run. Give its value.")
