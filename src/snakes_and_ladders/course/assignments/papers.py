"""The files that an instructor gets: notebooks, sheets, keys and a table of answers."""

import csv
import io
from collections.abc import Iterable, Mapping
from fractions import Fraction
from html import escape

from ..exercises.board_games import SECOND_ASSIGNMENT
from . import chain_versions, versions
from .board_questions import board_values
from .chain_questions import chain_values
from .sources import filled, notebook_text

FIRST, SECOND, THIRD = "1_another_board", "2_paradox_and_race", "3_a_general_chain"


def class_set(chosen: Iterable[versions.Version]) -> dict[str, str]:
    """The text of each file of the first assignment, by its place in the instructor's folder."""
    files, answers = dict[str, str](), []
    for number, version in enumerate(chosen, 1):
        values = board_values(version, f"version {number}")
        files |= _with_sheet(f"version_{number:03}", FIRST, values)
        answers.append(
            {
                "version": number,
                "jumps": " ".join(f"{a}->{b}" for a, b in version.game.board.jumps.items()),
                "1(a)": _with_decimal(values["mean"]),
                "Loki starts on": version.loki,
                "Loki visits": version.visit,
                "1(b)": _with_decimal(values["chance"]),
            }
        )
    return files | _table(answers)


def chain_class_set(chosen: Iterable[chain_versions.ChainVersion]) -> dict[str, str]:
    """The text of each file of the third assignment, by its place in the instructor's folder."""
    files, answers = dict[str, str](), []
    periods = "{first_period} for state {first}, and {second_period} for state {second}"
    for number, version in enumerate(chosen, 1):
        values = chain_values(version, f"version {number}")
        files |= _with_sheet(f"version_{number:03}", THIRD, values)
        answers.append(
            {
                "version": number,
                "1(a)": values["classes"],
                "1(b)": values["transient"],
                "1(c)": periods.format_map(values),
                "1(d)": _with_decimal(values["entering"]),
                "1(e)": "{first_pi} and {second_pi}".format_map(values).replace('"', ""),
                "1(f)": _with_decimal(values["return_time"]),
                "1(g)": _with_decimal(values["periodic_odd"]),
            }
        )
    return files | _table(answers)


def practice_set() -> dict[str, str]:
    """The published assignments and their keys, by their places in the instructor's folder."""
    board = board_values(versions.PUBLISHED, "another board")
    chain = chain_values(chain_versions.PUBLISHED, "a general chain")
    return (
        _with_sheet("practice_1", FIRST, board)
        | _copy_and_key("practice_2", SECOND, {"board": repr(SECOND_ASSIGNMENT.board)})
        | _with_sheet("practice_3", THIRD, chain)
    )


def published() -> dict[str, str]:
    """The files of notebooks/assignments, before their outputs are saved. None is a key."""
    files = practice_set()
    return {
        f"{FIRST}.ipynb": files["students/practice_1/assignment.ipynb"],
        f"{FIRST}_sheet.html": files["students/practice_1/sheet.html"],
        f"{SECOND}.ipynb": files["students/practice_2/assignment.ipynb"],
        f"{THIRD}.ipynb": files["students/practice_3/assignment.ipynb"],
        f"{THIRD}_sheet.html": files["students/practice_3/sheet.html"],
    }


def _copy_and_key(name: str, source: str, values: Mapping[str, object]) -> dict[str, str]:
    return {
        f"{side}/{name}/assignment.ipynb": notebook_text(f"{source}.md", values, key=side == "keys")
        for side in ("students", "keys")
    }


def _with_sheet(name: str, source: str, values: Mapping[str, object]) -> dict[str, str]:
    """One version's copy and key, and its sheet for working on paper."""
    text = {blank: escape(str(value)) for blank, value in values.items()}
    markup = {"picture": values["picture"], "style": filled("sheet.css", {}).rstrip()}
    sheet = filled(f"{source}_sheet.html", {**text, **markup})
    return _copy_and_key(name, source, values) | {f"students/{name}/sheet.html": sheet}


def _table(answers: list[dict[str, object]]) -> dict[str, str]:
    """The file that has a row of answers for each version."""
    text = io.StringIO()
    table = csv.DictWriter(text, list(answers[0]), lineterminator="\n")
    table.writeheader()
    table.writerows(answers)
    return {f"keys/answers_001_to_{len(answers):03}.csv": text.getvalue()}


def _with_decimal(fraction: Fraction) -> str:
    """A spreadsheet would turn a bare 3/8 into a date, so each fraction comes with its decimal."""
    return f"{fraction} = {float(fraction):.6g}"
