"""Python and JSON. `ast` parses both, and keeps their line numbers and any repeated keys.

data  =  dict  |  [ pair or dict, ... ]  |  Board(last, name=value, ...)
dict  =  a record with a from and a to  |  { square: square, setting: square, name: data, ... }
"""

import ast
import re
import warnings

from ..basics.inputs import shown
from .findings import PAIR_THEM, SETTING, Findings, kind_of, meanings, only, refuse
from .table import end_columns, read_record

PIECE = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?) |(?P<comment>(?:\#|//).*)
       |(?P<key>[A-Za-z_]\w*+(?=\ *:)) |(?P<arrow>[-=]>|→) |\w+ |(?s:.)""",
    re.VERBOSE,
)
REMARKS = ("name", "title", "description", "author", "note", "comment", "date", "version")
SEPARATE_LISTS = f"the starts and the ends seem to be in separate lists. {PAIR_THEM}"
Items = ast.List | ast.Tuple | ast.Set  # C and Java write their lists as Python writes a set


def read_brackets(text: str, place: int, kind: str, line: int, found: Findings) -> int:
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


def _read_data(node: ast.expr, kind: str, found: Findings) -> None:
    match node:
        case ast.Dict(keys, values) if all(keys):
            _read_dict([_text(key) for key in keys if key], values, kind, found)
        case ast.Call(ast.Name("Board"), [last], keywords):
            names = ["last", *(keyword.arg or "**" for keyword in keywords)]
            _read_dict(names, [last, *(keyword.value for keyword in keywords)], kind, found)
        case _ if isinstance(node, Items):
            for item in node.elts:
                (_read_data if isinstance(item, ast.Dict) else _read_pair)(item, kind, found)
        case _:
            refuse(node.lineno, f"these brackets hold no dict and no list of pairs. {PAIR_THEM}")


def _read_pair(node: ast.expr, kind: str, found: Findings) -> None:
    cells = [_text(item) for item in node.elts] if isinstance(node, Items) else []
    ends = [cell for cell in cells if meanings(cell) not in ({"snake"}, {"ladder"})]
    if len(ends) != 2 or len(cells) > 3:
        refuse(node.lineno, f"an item of this list is not a pair of squares. {PAIR_THEM}")
    found.add_jump(ends[0], ends[1], kind_of(" ".join(cells)) or kind, node.lineno)


def _read_dict(names: list[str], values: list[ast.expr], kind: str, found: Findings) -> None:
    if end_columns(names) and not any(isinstance(value, Items | ast.Dict) for value in values):
        read_record(names, list(map(_text, values)), kind, values[0].lineno, found)
        return
    for name, value in zip(names, values, strict=True):
        line, nests = value.lineno, isinstance(value, Items | ast.Dict)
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
            refuse(line, f"the key {shown(name)} is not understood here. {advice}")


def _text(node: ast.expr) -> str:
    """A single value, as a cell of a table would hold it."""
    if isinstance(node, ast.Name):  # JSON's null, true and false
        return node.id
    try:
        return str(ast.literal_eval(node)).strip()
    except (ValueError, TypeError, RecursionError):
        refuse(node.lineno, "a sum or a call cannot be read, since no code is run. Give its value.")
