"""The files that an instructor gets: notebooks, sheets, keys and a table of answers."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from ...basics.inputs import shown
from ...markov.transitions import Number
from ...markov.working import MOST_UNKNOWNS
from ...pictures.board import board_alone
from ...pictures.equations import working_markdown
from ...pictures.tables import written
from ...rules.die import chances_of
from ...rules.game import Game
from ...solver.chain import Chain
from ..exercises import SECOND_ASSIGNMENT
from ..mistakes import mean_mistakes, visit_mistakes
from .source import filled, notebook, question
from .versions import PUBLISHED, Version, questions_b

FIRST, SECOND = "1_another_board", "2_paradox_and_race"
SETTINGS = ".gitignore", "nbgrader_config.py"
LONGEST_MEAN = 200  # the students' 10,000 games are played in plain Python


def own_version(game: Game, part_b: Sequence[int] | None) -> Version:
    """An instructor's game as a version. Part (b) is chosen for them unless they give it."""
    unusual = [f"{name}={shown(value)}" for name, value in game.house_rules.items()]
    if game.overshoot != "stay":
        unusual.append(f"overshoot={game.overshoot!r}")
    if len(set(chances_of(game.die, 1))) > 1:
        unusual.append(f"die={shown(game.die)}")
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
    if loki not in chain.in_play or not 0 < chain.journey(visit=visit, start=loki).chance < 1:
        raise ValueError(
            f"Part (b) needs Loki on a square where pieces rest, with a chance between 0 and 1 of "
            f"a visit. From {loki} to {visit} is not such a question. Choose other squares."
        )
    return Version(game, loki, visit)


def class_set(versions: Iterable[Version]) -> dict[str, str]:
    """The text of each file, by its place in the instructor's folder."""
    files = {name: filled(f"{name.lstrip('.')}.txt", {}) for name in SETTINGS}
    table = io.StringIO()
    rows = csv.writer(table, lineterminator="\n")
    rows.writerow(["version", "jumps", "1(a)", "Loki starts on", "Loki visits", "1(b)"])
    for number, version in enumerate(versions, 1):
        name, values = f"version_{number:03}", _values(version, f"version {number}")
        files[f"students/{name}/assignment.ipynb"] = notebook(f"{FIRST}.md", values, key=False)
        files[f"students/{name}/sheet.html"] = _sheet(version, values)
        files[f"keys/{name}/assignment.ipynb"] = notebook(f"{FIRST}.md", values, key=True)
        # A spreadsheet would turn a bare 3/8 into a date, so each fraction comes with its decimal.
        mean, chance = [f"{values[v]} = {float(values[v]):.6g}" for v in ("mean", "chance")]
        jumps = " ".join(f"{a}->{b}" for a, b in version.game.board.jumps.items())
        rows.writerow([number, jumps, mean, version.loki, version.visit, chance])
    return files | {f"keys/answers_001_to_{number:03}.csv": table.getvalue()}


def is_same_version(folder: Path, name: str, files: Mapping[str, bytes]) -> bool:
    """Whether the folder's file `name` sets the same question as ours, perhaps in other words.

    A sheet, or the table of answers, is judged by the notebooks that were written with it.
    """
    version = "version_001" if name.endswith(".csv") else Path(name).parent.name
    pair = [f"{side}/{version}/assignment.ipynb" for side in ("keys", "students")]
    there = [n for n in ([name] if name in pair else pair) if (folder / n).is_file()]
    return any(question((folder / n).read_bytes()) == question(files[n]) for n in there)


def published() -> dict[str, str]:
    """The files of notebooks/assignments, before their outputs are saved."""
    first = _values(PUBLISHED, "another board")
    files = {f"{FIRST}_sheet.html": _sheet(PUBLISHED, first)}
    for name, values in (FIRST, first), (SECOND, {"board": repr(SECOND_ASSIGNMENT.board)}):
        files[f"{name}.ipynb"] = notebook(f"{name}.md", values, key=False)
        files[f"keys/{name}.ipynb"] = notebook(f"{name}.md", values, key=True)
    return files


def _values(version: Version, title: str) -> dict[str, Any]:
    game, loki, visit = version.game, version.loki, version.visit
    board, chain = game.board, Chain(game, exact=True)
    a, b = chain.working(), chain.working(visit=visit, start=loki)
    return {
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
        "mistakes_a": _rows(mean_mistakes(chain.journey(), typos=False)),
        "mistakes_b": _rows(visit_mistakes(b.journey, typos=False)),
        "visits_remark": f"Here the probability is {b.answer}, and the expected number of visits "
        f"is {chain.fundamental.at(loki, visit)}.",
        "friend": f"{float((chain.game_length().variance / a.answer + a.answer + 1) / 2):.2f}",
    }


def _rows(mistakes: Mapping[str, Number]) -> str:
    ordered = sorted(mistakes.items(), key=lambda mistake: mistake[1])
    return "\n".join(f"| {written(value)} | {note} |" for note, value in ordered)


def _sheet(version: Version, values: Mapping[str, object]) -> str:
    text = {name: escape(str(value)) for name, value in values.items()}
    return filled("sheet.html", text | {"picture": board_alone(version.game).svg})
