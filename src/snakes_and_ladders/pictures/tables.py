"""Matrices and results as HTML tables."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from .._engine.matrix import Matrix
from ..display import with_error
from ..simulator import Run, Share
from .inputs import as_list, as_numbers, html_text, names

MOST_SHOWN = 16


def written(value: Any) -> str:
    """A value as a reader wants it: an estimate with its standard error, a fraction in both forms.

    >>> written(Fraction(69, 8)), written(0.507802773), written(12345)
    ('69/8 = 8.625', '0.5078', '12,345')
    """
    if isinstance(value, Run | Share):
        return with_error(value.mean if isinstance(value, Run) else value, value.standard_error)
    if isinstance(value, Fraction) and 1 < value.denominator < 10**6:
        decimal = written(float(value))
        return f"{value} {'=' if Fraction(decimal) == value else '≈'} {decimal}"
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return f"{value:,}"
    if isinstance(value, float | Fraction):
        return (
            "∞" if value == math.inf else f"{float(value):.{5 if abs(float(value)) >= 1 else 4}g}"
        )
    return str(value)


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of text under headings."""

    rows: list[list[str]]

    def __repr__(self) -> str:
        return "\n".join(" | ".join(row) for row in self.rows)

    def _repr_html_(self) -> str:
        head, *body = (
            "".join(f'<{cell} style="text-align:left">{html_text(words)}</{cell}>' for words in row)
            for i, row in enumerate(self.rows)
            for cell in ["td" if i else "th"]
        )
        rows = "".join(f"<tr>{row}</tr>" for row in body)
        return _table_html(head, rows)


def table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> Table:
    """Results side by side. A simulation's run or share comes with its standard error.

    >>> table(["overshoot", "mean"], [("stay", Fraction(69, 8))])
    overshoot | mean
    stay | 69/8 = 8.625
    """
    rows = rows.itertuples(index=False) if hasattr(rows, "itertuples") else rows  # a DataFrame
    headings = as_list(headings, "The headings")
    rows = [as_list(row, "Each row") for row in as_list(rows, "The rows")]
    cells = [[written(value) for value in row] for row in (headings, *rows)]
    for row in cells:
        if len(row) != len(headings):
            raise ValueError(f"The row {row} needs one value for each of {len(headings)} headings.")
    return Table(cells)


def matrix(entries: Any, squares: Iterable[Any]) -> Matrix:
    """A square array of your own, with `squares` as the labels of its rows and columns."""
    as_numbers(entries, "A matrix", dimensions=2)  # only to check them: fractions stay fractions
    entries, squares = np.array(entries), as_list(squares, "The squares")
    labels = tuple(s.item() if isinstance(s, np.generic) else s for s in squares)
    if entries.shape != (len(labels), len(labels)):
        raise ValueError(
            f"An array of shape {entries.shape} cannot take {len(labels)} labels. "
            "Give one square for each row and column."
        )
    return Matrix(entries, labels, labels, "square")


def matrix_html(matrix: Matrix) -> str:
    """A matrix with its states as labels. A large one shows only its first and last states."""
    if not matrix.states or not matrix.columns:
        return "<p>This matrix is empty. Make the states where you stop absorbing, to fill it.</p>"
    labels = names([*matrix.states, *matrix.columns]) | {...: "…"}
    sources, targets = (
        [*states[:8], ..., *states[-4:]] if len(states) > MOST_SHOWN else states
        for states in (matrix.states, matrix.columns)
    )
    head = "<th>from ↓ to →</th>" + "".join(
        f'<th style="min-width:2.4em">{html_text(labels[b])}</th>' for b in targets
    )
    rows = "".join(
        f"<tr><th>{html_text(labels[a])}</th>{''.join(_entry(matrix, a, b) for b in targets)}</tr>"
        for a in sources
    )
    return _table_html(head, rows)


def _entry(matrix: Matrix, row: Any, column: Any) -> str:
    if row is ... or column is ...:
        return "<td>…</td>"
    value = matrix.at(row, column)
    if not value:
        return '<td style="color:#8A8F98">0</td>'
    return (
        f"<td><b>{value if isinstance(value, Fraction) else format(float(value), '.4g')}</b></td>"
    )


def _table_html(head: str, rows: str) -> str:
    style = "font-size:15px;margin-left:0"
    return f'<table style="{style}"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
