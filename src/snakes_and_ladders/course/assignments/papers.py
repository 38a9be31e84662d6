"""The files that an instructor gets: notebooks, sheets, keys and a table of answers."""

import csv
import hashlib
import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

import nbformat

from ..._engine.working import MOST_UNKNOWNS
from ...display import short_repr
from ...game import Game
from ...numbers import Number
from ...pictures.board import board_alone
from ...pictures.equations import working_markdown
from ...pictures.tables import cell_text
from ...solver import Chain
from ..checks.mistakes import mean_mistakes, visit_mistakes
from ..exercises import SECOND_ASSIGNMENT
from .source import filled, notebook, question, read
from .versions import PUBLISHED, Version, questions_b

FIRST, SECOND = "1_another_board", "2_paradox_and_race"
SETTINGS = ".gitignore", "nbgrader_config.py"
SEED = "keys/seed.txt"
#: The SHA-256 of the nbgrader_config.py that had the logic in it, and so could not be mended.
RELEASED_SETTINGS = "ac2971792025d64b4788997b523e45bec79acb194b144fe51348b216b6756219"
CLEAR_FAULT = 0.15  # the least share of the true mean by which 2(d)'s program must miss it
LONGEST_MEAN = 200  # the students' 10,000 games are played in plain Python


def own_version(game: Game, part_b: Sequence[int] | None) -> Version:
    """An instructor's game as a version. Part (b) is chosen for them unless they give it."""
    unusual = [f"{name}={short_repr(value)}" for name, value in game.house_rules.items()]
    if game.overshoot != "stay":
        unusual.append(f"overshoot={game.overshoot!r}")
    if len(set(game.weights)) > 1:
        unusual.append(f"die={short_repr(game.die)}")
    if unusual:
        raise ValueError(
            "The assignment is written for one fair die, a wasted overshoot and no house rules, "
            f"but this game has {' and '.join(unusual)}. Take that out of the file."
        )
    if (unknowns := len(game.fewest_turns()) - 1) > MOST_UNKNOWNS:
        raise ValueError(
            f"This board has {unknowns} unknowns, too many to solve by hand. Six to ten make a "
            f"good question, and {MOST_UNKNOWNS} is the most."
        )
    if (mean := Chain(game).working().answer) > LONGEST_MEAN:
        raise ValueError(
            f"A game on this board takes {float(mean):,.0f} turns on average, too many for "
            f"students to simulate. Use one that takes at most {LONGEST_MEAN}."
        )
    if part_b is None:
        if version := next(questions_b(game), None):
            return version
        raise ValueError("On this board every visit is certain or impossible. Add a snake.")
    loki, visit = part_b
    chain = Chain(game, exact=True)
    if (
        loki not in chain.transitions.in_play
        or not 0 < chain.first_passage(visit=visit, start=loki).probability < 1
    ):
        raise ValueError(
            f"Part (b) needs Loki on a square where pieces rest, with a chance between 0 and 1 of "
            f"a visit. From {loki} to {visit} is not such a question. Choose other squares."
        )
    return Version(game, loki, visit)


def settings() -> dict[str, str]:
    """The text of the files that set up an instructor's folder for git and nbgrader."""
    return {name: filled(f"{name.lstrip('.')}.txt", {}) for name in SETTINGS}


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
        name, values = f"version_{number:03}", _values(version, f"version {number}")
        files |= _copy_and_key(name, FIRST, values)
        files[f"students/{name}/sheet.html"] = _sheet(version, values)
        # A spreadsheet would turn a bare 3/8 into a date, so each fraction comes with its decimal.
        mean, chance = [f"{values[v]} = {float(values[v]):.6g}" for v in ("mean", "chance")]
        jumps = " ".join(f"{a}->{b}" for a, b in version.game.board.jumps.items())
        rows.writerow([number, jumps, mean, version.loki, version.visit, chance])
    return files | {f"keys/answers_001_to_{number:03}.csv": table.getvalue()}


def is_same_version(folder: Path, name: str, files: Mapping[str, str]) -> bool:
    """Whether the folder's file `name` sets the same question as ours, perhaps in other words.

    A sheet is judged by its version's notebooks, and a table of answers by the first version's.
    """
    version = Path(name).parent.name.replace("keys", "version_001")
    pair = [f"{side}/{version}/assignment.ipynb" for side in ("keys", "students")]
    for each in [name] if name in pair else pair:
        with suppress(ValueError, AttributeError):  # it is missing, or is no notebook
            if question(read(folder / each)) == question(nbformat.reads(files[each], 4)):
                return True
    return False


def practice_set() -> dict[str, str]:
    """The two published assignments and their keys, by their places in the instructor's folder."""
    first = _values(PUBLISHED, "another board")
    files = _copy_and_key("practice_1", FIRST, first)
    files["students/practice_1/sheet.html"] = _sheet(PUBLISHED, first)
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
        f"{side}/{name}/assignment.ipynb": notebook(f"{source}.md", values, key=side == "keys")
        for side in ("students", "keys")
    }


def _values(version: Version, title: str) -> dict[str, Any]:
    game, loki, visit = version.game, version.loki, version.visit
    board, chain = game.board, Chain(game, exact=True)
    a, b = chain.working(), chain.working(visit=visit, start=loki)
    # What 2(d)'s program tends to if it averages every stage of every game. That can be the mean.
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
        "mistakes_b": _rows(
            visit_mistakes(chain.first_passage(visit=visit, start=loki), typos=False)
        ),
        "visits_remark": f"Here the probability is {b.answer}, and the expected number of visits "
        f"is {chain.fundamental.at(loki, visit)}.",
        "stages": f"{stages:.2f}",
        "totals": f"{mean * 10_001 / 2:,.0f}",
    }


def _rows(mistakes: Mapping[str, Number]) -> str:
    ordered = sorted(mistakes.items(), key=lambda mistake: mistake[1])
    return "\n".join(f"| {cell_text(value)} | {note} |" for note, value in ordered)


def _sheet(version: Version, values: Mapping[str, object]) -> str:
    text = {name: escape(str(value)) for name, value in values.items()}
    return filled("sheet.html", text | {"picture": board_alone(version.game).svg})
