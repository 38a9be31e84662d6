"""Jumps that are written in Python or JSON.

`ast` parses both languages without running anything, and keeps their line numbers and any repeated
keys. These are the forms that are read:

data  =  dict  |  [ pair or dict, ... ]  |  Board(last, name=value, ...)  |  Game(data, rule=value)
dict  =  a record with a from and a to
      |  { square: square, setting: square, name: data, ... }
"""

import ast
import re
import warnings
from typing import Any

from ..display import short_repr
from .parsed import PAIR_THEM, REMARKS, SETTING, ParsedGame, kind_of, meanings, refuse
from .table import end_columns, read_record

# This splits the text into strings, comments, keys and other pieces. They are needed to find the
# closing bracket, and to rewrite JSON or JavaScript as Python that `ast` can parse.
PIECE = r"""(?x) "(?:[^"\\\n]++|\\.)*"? | '(?:[^'\\\n]++|\\.)*'?  # a string, perhaps with brackets
    | (?P<comment> (?:\#|//).* )
    | (?P<key> [A-Za-z_]\w*+ (?=[ ]*:) )  # a key with no quotes, as in {from: 2}
    | \w+ | (?s:.)"""
Nested = ast.List | ast.Tuple | ast.Dict


def read_brackets(text: str, place: int, kind: str, line: int, found: ParsedGame) -> int:
    """Add the contents of the brackets at `place` to `found`, and return the place after them."""
    source, depth = [], 0
    for piece in re.compile(PIECE).finditer(text, place):
        as_python = {"comment": "", "key": repr(piece[0])}
        source.append(as_python.get(piece.lastgroup or "", piece[0]))
        depth += (piece[0] in "([{") - (piece[0] in ")]}")
        if not depth and piece[0] in ")]}":
            break
    else:
        refuse(line, "a bracket is never closed. Is the end of the text missing?")
    try:
        # JSON has escapes that Python lacks, such as \/, and Python would warn about them.
        with warnings.catch_warnings(action="ignore"):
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
            _read_game(node, found)
        case ast.List(items) | ast.Tuple(items):
            for item in items:
                _read_item(item, kind, found)
        case _:
            refuse(node.lineno, f"these brackets are not a dict or a list of pairs. {PAIR_THEM}")


def _arguments(call: ast.Call, first: str) -> tuple[list[str], list[ast.expr]]:
    """The names and values of a call's arguments. One may have no name, and is called `first`."""
    if len(call.args) > 1:
        refuse(call.lineno, f"every argument after {first} needs its name, as in die=4 or jumps=.")
    names = [first] * len(call.args) + [keyword.arg or "**" for keyword in call.keywords]
    return names, [*call.args, *(keyword.value for keyword in call.keywords)]


def _read_game(call: ast.Call, found: ParsedGame) -> None:
    if found.rules:
        refuse(call.lineno, "a second game begins here. Only one can be read, so delete the other.")
    rules = []
    for name, value in zip(*_arguments(call, first="board"), strict=True):
        if name != "board":
            rules.append((name, _literal(value), value.lineno))
        elif isinstance(value, ast.Call):
            _read_data(value, "", found)
        else:
            advice = "Instead, write the board out, as in Board(9, jumps={2: 7})."
            refuse(call.lineno, f"this board cannot be looked up, since no code is run. {advice}")
    found.add_rules(rules)


def _read_item(node: ast.expr, kind: str, found: ParsedGame) -> None:
    if isinstance(node, ast.Dict):
        _read_data(node, kind, found)
    elif isinstance(node, ast.List | ast.Tuple) and len(node.elts) == 2:
        found.add_jump(_text(node.elts[0]), _text(node.elts[1]), kind, node.lineno)
    else:
        refuse(node.lineno, f"an item of this list is not a pair of squares. {PAIR_THEM}")


def _read_dict(names: list[str], values: list[ast.expr], kind: str, found: ParsedGame) -> None:
    if end_columns(names) and not any(isinstance(value, Nested) for value in values):
        read_record(names, list(map(_text, values)), kind, values[0].lineno, found)
        return
    for name, value in zip(names, values, strict=True):
        line, nests = value.lineno, isinstance(value, Nested)
        if not re.search(r"[^\W\d]", name):
            found.add_jump(name, _text(value), kind, line)
        elif nests and meanings(name) <= {"snake", "ladder", "jumps", "square"}:
            _read_data(value, kind_of(name) or kind, found)
        elif not nests and not kind and re.fullmatch(f"{SETTING}|end", name, re.IGNORECASE):
            found.add_setting(name, _text(value), line)
        elif nests or name.lower().removesuffix("s") not in REMARKS:
            advice = "Remove it, or use the keys 'snakes', 'ladders', 'from' and 'to'."
            refuse(line, f"the key {short_repr(name)} is not understood. {advice} {PAIR_THEM}")


def _text(node: ast.expr) -> str:
    """A single value as text, like a cell of a table. Python parses JSON's null as a name."""
    return node.id if isinstance(node, ast.Name) else str(_literal(node)).strip()


def _literal(node: ast.expr) -> Any:
    """The value of a literal. Fraction(1, 3) counts as one, since a game's `repr` may hold it."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return [_literal(item) for item in items]
        case ast.Call(ast.Name("Fraction"), [ast.Constant(int(top)), ast.Constant(int(below))], []):
            return f"{top}/{below}"  # Game accepts a weight that is written in this way.
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        refuse(node.lineno, "a calculation cannot be read, since no code is run. Give its result.")
