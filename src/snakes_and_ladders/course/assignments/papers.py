"""The files that an instructor gets: notebooks, sheets, keys and a table of answers.

Each assignment has one source in this folder, which becomes both the student's copy and the key.
In a source, `{{name}}` is filled in, and a line `%% kind id marks` begins a cell. The kinds are:

    text    Markdown for everybody
    given   code for everybody, which nbgrader locks
    code    code to be written; the key has the SOLUTION block, and the student the `#> ` lines
    check   a self-check, which also gives nbgrader's automatic marks
    words   an answer in words, marked by a person; only the key has its text

A cell whose line ends in `@name` is only for the versions whose `fault` has that name.

A check uses `_sl` and `_GAME`, because a student may use `sl` or `GAME` for something else.

The key is a source notebook for nbgrader, and the student's copy has the matching metadata.
"""

import csv
import hashlib
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from html import escape
from importlib import resources
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode, v4

from ..._engine.working import MOST_UNKNOWNS
from ...display import short_repr
from ...game import Game
from ...numbers import Number
from ...pictures.board import board_alone
from ...pictures.equations import working_markdown
from ...pictures.tables import cell_text
from ...refusal import Refusal
from ...solver import Chain
from ..checks.mistakes import mean_mistakes, visit_mistakes
from ..exercises.board_games import SECOND_ASSIGNMENT
from .cells import cell_name, read
from .versions import PUBLISHED, Version, questions_b

FIRST, SECOND = "1_another_board", "2_paradox_and_race"
SETTINGS = ".gitignore", "nbgrader_config.py"
SEED = "keys/seed.txt"
#: The SHA-256 of the second release's nbgrader_config.py. That file held marking code of its own,
#: so `assign` must replace it before our later fixes can reach its folder.
RELEASED_SETTINGS = "ac2971792025d64b4788997b523e45bec79acb194b144fe51348b216b6756219"
#: The faulty program in 2(d) must miss the true mean by at least this proportion of it.
CLEAR_FAULT = 0.15
#: With a longer mean, the students' 10,000 games would take too long in plain Python.
LONGEST_MEAN = 200

SOLUTION = re.compile(r"^ *### BEGIN SOLUTION\n.*?### END SOLUTION\n?", re.DOTALL | re.MULTILINE)
STUB = re.compile(r"^( *)#> (.*\n)", re.MULTILINE)
#: The lines of a notebook's code that say which board, die and squares it is about.
QUESTION = r"^JUMPS = .*", r"^START, LAST, FACES = .*", r"^GAME = .*", r"visit=\d+, start=\d+"
KEY_HEADING = r"# Key to assignment \1\n\n**This copy has the answers. Do not hand it out.**"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def own_version(game: Game, part_b: Sequence[int] | None) -> Version:
    """An instructor's game as a version. Part (b) is chosen for them unless they give it."""
    unusual = [f"{name}={short_repr(value)}" for name, value in game.house_rules.items()]
    if game.overshoot != "stay":
        unusual.append(f"overshoot={game.overshoot!r}")
    if len(set(game.weights)) > 1:
        unusual.append(f"die={short_repr(game.die)}")
    if unusual:
        raise Refusal(
            "The assignment is written for one fair die, a wasted overshoot and no house rules, "
            f"but this game has {' and '.join(unusual)}. Take that out of the file."
        )
    if (unknowns := len(game.fewest_turns()) - 1) > MOST_UNKNOWNS:
        raise Refusal(
            f"This board has {unknowns} unknowns, too many to solve by hand. Six to ten make a "
            f"good question, and {MOST_UNKNOWNS} is the most."
        )
    if (mean := Chain(game).working().answer) > LONGEST_MEAN:
        raise Refusal(
            f"A game on this board takes {float(mean):,.0f} turns on average, too many for "
            f"students to simulate. Use one that takes at most {LONGEST_MEAN}."
        )
    if part_b is None:
        if version := next(questions_b(game), None):
            return version
        raise Refusal("On this board every visit is certain or impossible. Add a snake.")
    loki, visit = part_b
    are_in_play = {loki, visit} <= game.fewest_turns().keys()
    if not are_in_play or not 0 < Chain(game, exact=True).visit_probability(visit, start=loki) < 1:
        raise Refusal(
            f"Part (b) needs two squares where pieces rest, and a visit that is possible but "
            f"not certain. From {loki} to {visit} is not such a question. Choose other squares."
        )
    return Version(game, loki, visit)


def settings() -> dict[str, str]:
    """The text of the files that set up an instructor's folder for git and nbgrader."""
    return {name: _filled(f"{name.lstrip('.')}.txt", {}) for name in SETTINGS}


def is_outdated(path: Path) -> bool:
    """Whether a file holds an earlier release's settings, and nothing of the instructor's."""
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == RELEASED_SETTINGS


def class_set(versions: Iterable[Version]) -> dict[str, str]:
    """The text of each file, by its place in the instructor's folder."""
    files: dict[str, str] = {}
    table = io.StringIO()
    rows = csv.writer(table, lineterminator="\n")
    rows.writerow(["version", "jumps", "1(a)", "Loki starts on", "Loki visits", "1(b)"])
    for number, version in enumerate(versions, 1):
        values = _values(version, f"version {number}")
        files |= _first_assignment(f"version_{number:03}", version.game, values)
        # A spreadsheet would turn a bare 3/8 into a date, so each fraction comes with its decimal.
        mean, chance = [f"{values[v]} = {float(values[v]):.6g}" for v in ("mean", "chance")]
        jumps = " ".join(f"{a}->{b}" for a, b in version.game.board.jumps.items())
        rows.writerow([number, jumps, mean, version.loki, version.visit, chance])
    return files | {f"keys/answers_001_to_{number:03}.csv": table.getvalue()}


def is_same_version(folder: Path, name: str, files: Mapping[str, str]) -> bool:
    """Whether the folder's file `name` sets the same question as ours, perhaps in other words.

    The question is read from a notebook's code. For a sheet, we look at the notebooks of the same
    version. For a table of answers, we look at those of the first version.
    """
    version = Path(name).parent.name.replace("keys", "version_001")
    pair = [f"{side}/{version}/assignment.ipynb" for side in ("keys", "students")]
    for each in [name] if name in pair else pair:
        with suppress(Refusal, AttributeError):  # The file is missing, or is not a notebook.
            if _question(read(folder / each)) == _question(nbformat.reads(files[each], 4)):
                return True
    return False


def practice_set() -> dict[str, str]:
    """The two published assignments and their keys, by their places in the instructor's folder."""
    files = _first_assignment("practice_1", PUBLISHED.game, _values(PUBLISHED, "another board"))
    return files | _copy_and_key("practice_2", SECOND, {"board": repr(SECOND_ASSIGNMENT.board)})


def published() -> dict[str, str]:
    """The files of notebooks/assignments, before their outputs are saved. None is a key."""
    files = practice_set()
    return {
        f"{FIRST}.ipynb": files["students/practice_1/assignment.ipynb"],
        f"{FIRST}_sheet.html": files["students/practice_1/sheet.html"],
        f"{SECOND}.ipynb": files["students/practice_2/assignment.ipynb"],
    }


def _copy_and_key(name: str, source: str, values: Mapping[str, object]) -> dict[str, str]:
    return {
        f"{side}/{name}/assignment.ipynb": _notebook(f"{source}.md", values, key=side == "keys")
        for side in ("students", "keys")
    }


def _values(version: Version, title: str) -> dict[str, Any]:
    game, loki, visit = version.game, version.loki, version.visit
    board, chain = game.board, Chain(game, exact=True)
    a, b = chain.working(), chain.working(visit=visit, start=loki)
    passage_b = chain.first_passage(visit=visit, start=loki)
    # One faulty program for 2(d) averages the turn number over all turns played, and converges to
    # `stages`. On some boards that is close to the true mean, so they get the other program.
    mean = float(a.answer)
    stages = (float(chain.game_length().variance) / mean + mean + 1) / 2
    return {
        "fault": "stages" if abs(stages / mean - 1) >= CLEAR_FAULT else "totals",
        "title": title,
        "rules": f"One player plays with a fair die of {game.faces} faces. {board} A turn is one "
        "roll and at most one jump. A roll that would pass the last square is wasted: the piece "
        "stays where it is, and the turn counts.",
        "question_a": "Find the expected number of turns in a game.",
        "question_b": f"Loki's piece is on square {loki}. Find the probability that it rests on "
        f"square {visit} at some time before the game ends.",
        "question_c": f"A friend answers 1(b) with the expected number of times that Loki rests on "
        f"{visit}. Is that the same in general? Explain which is larger, and when they agree.",
        "jumps": dict(board.jumps),
        "start": board.start,
        "last": board.last,
        "faces": game.faces,
        "loki": loki,
        "visit": visit,
        # The rest is used only by the key.
        "mean": a.answer,
        "chance": b.answer,
        "working_a": working_markdown(a),
        "working_b": working_markdown(b),
        "mistakes_a": _rows(mean_mistakes(chain.first_passage(), typos=False)),
        "mistakes_b": _rows(visit_mistakes(passage_b, typos=False)),
        "visits": chain.fundamental.at(loki, visit),
        "stages": f"{stages:.2f}",
        "totals": f"{mean * 10_001 / 2:,.0f}",
    }


def _rows(mistakes: Mapping[str, Number]) -> str:
    ordered = sorted(mistakes.items(), key=lambda mistake: mistake[1])
    return "\n".join(f"| {cell_text(value)} | {note} |" for note, value in ordered)


def _first_assignment(name: str, game: Game, values: Mapping[str, object]) -> dict[str, str]:
    """One version's copy and key, and its sheet for working on paper."""
    text = {blank: escape(str(value)) for blank, value in values.items()}
    sheet = _filled("sheet.html", text | {"picture": board_alone(game).svg})
    return _copy_and_key(name, FIRST, values) | {f"students/{name}/sheet.html": sheet}


# From a source to a notebook


def _filled(name: str, values: Mapping[str, object]) -> str:
    """One of this folder's sources, with its blanks filled in."""
    source = (resources.files(__package__) / name).read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda blank: str(values[blank[1]]), source)


def _notebook(name: str, values: Mapping[str, object], *, key: bool) -> str:
    """The text of the notebook file."""
    text = _filled(name, values)
    if key:
        text = re.sub(r"# Assignment (.*)", KEY_HEADING, text, count=1)
    parts = re.split(r"^%% (.*?)(?: @(\w+))?\n", text, flags=re.MULTILINE)
    cells = [
        _cell(body, key, *head.split())
        for head, fault, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True)
        if fault in (None, values.get("fault"))
    ]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # A random id would make the same seed give different files.
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return f"{nbformat.writes(notebook)}\n"


def _question(notebook: NotebookNode) -> set[str]:
    """The board, die and squares in the code of a copy or key, whatever its wording."""
    code = "\n".join(cell.source for cell in notebook.cells if cell_name(cell) in ("setup", "q1b"))
    return set(re.findall("|".join(QUESTION), code, re.MULTILINE))


def _cell(body: str, key: bool, kind: str, name: str = "", marks: str = "") -> NotebookNode:
    if kind == "code":
        body = STUB.sub("", body) if key else STUB.sub(r"\1\2", SOLUTION.sub("", body))
    elif kind == "words" and not key:
        body = "*Click here, press Enter, and type your answer.*"
    new_cell: Any = v4.new_markdown_cell if kind in ("text", "words") else v4.new_code_cell
    cell: NotebookNode = new_cell(body.strip("\n"))
    if not key:
        # JupyterLab obeys these, so a stray key press cannot delete or change a question.
        cell.metadata.update(deletable=False, editable=kind in ("code", "words"))
    if name:
        cell.metadata["nbgrader"] = {
            "schema_version": 3,
            "grade_id": name,
            "grade": bool(marks),
            "solution": kind in ("code", "words"),
            "locked": kind in ("given", "check"),
            "task": False,
        } | ({"points": int(marks)} if marks else {})
    return cell
