"""Tables in HTML: results side by side, and a matrix with its states as labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from .._engine.matrix import Matrix
from ..completion import unlisted
from ..display import format_number, with_error
from ..fitting import Fit
from ..numbers import LARGEST_DENOMINATOR
from ..refusal import Refusal
from ..simulator import Run, Share
from .inputs import as_list, as_numbers, html_text, names, plain_number

MOST_SHOWN = 16  # A matrix with more rows or columns than this is shown only in part.
MOST_FITTED = 30  # The table of a fit shows this many states, which is enough for an alphabet.


@unlisted("rows", "note")
@dataclass(frozen=True, repr=False)
class Table:
    """Rows of text under headings."""

    rows: list[list[str]]
    note: str = ""

    def __repr__(self) -> str:
        lines = [" | ".join(row) for row in self.rows]
        return "\n".join([*lines, self.note] if self.note else lines)

    def _repr_html_(self) -> str:
        def cells(row: list[str], tag: str) -> str:
            # In a narrow column, "±" stays with its standard error.
            texts = (html_text(text).replace("± ", "±&nbsp;") for text in row)
            return "".join(f'<{tag} style="text-align:left">{text}</{tag}>' for text in texts)

        html = _table_html(cells(self.rows[0], "th"), [cells(row, "td") for row in self.rows[1:]])
        return f"{html}<p>{html_text(self.note)}</p>" if self.note else html


def table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> Table:
    """Set results side by side in a table.

    Parameters
    ----------
    headings : list of str
        The name of each column.
    rows : list of lists, array or DataFrame
        Each row has a value for each heading. A fraction is shown with its decimal, and a
        simulation's run or proportion with its standard error.

    Returns
    -------
    Table
        Leave it on a cell's last line.

    Examples
    --------
    >>> sl.pictures.table(["overshoot", "mean"], [("stay", Fraction(69, 8))])
    overshoot | mean
    stay | 69/8 = 8.625
    """
    # Looping over a DataFrame would give the names of its columns, so ask it for its rows.
    rows = rows.itertuples(index=False) if hasattr(rows, "itertuples") else rows
    headings = as_list(headings, "The headings")
    rows = [as_list(row, "Each row") for row in as_list(rows, "The rows")]
    cells = [[cell_text(value) for value in row] for row in (headings, *rows)]
    for row in cells:
        if len(row) != len(headings):
            raise Refusal(f"The row {row} needs one value for each of {len(headings)} headings.")
    return Table(cells)


def fit_table(fitted: Fit) -> Table:
    """Show each estimate of a fitted chain with its standard error, beside its row's moves."""
    states, counts = fitted.record.states, np.asarray(fitted.counts)
    labels, shown = list(names(states).values()), range(min(len(states), MOST_FITTED))
    rows = []
    for i in shown:
        moves = counts[i].sum()
        if i in fitted.record.absorbing:
            entries = ["1 (absorbing)" if i == j else "0" for j in shown]
        elif moves:
            entries = [repr(Share(counts[i, j], moves)) if counts[i, j] else "0" for j in shown]
        else:
            entries = ["no data" for _ in shown]
        rows.append([labels[i], cell_text(moves), *entries])
    note = f"Each entry is an estimate ± its standard error. The record has {fitted.record}."
    if len(states) > MOST_FITTED:
        note += f" Only the first {MOST_FITTED} of the {len(states):,} states are shown."
    headings = ["from", "moves", *(f"to\N{NO-BREAK SPACE}{labels[j]}" for j in shown)]
    return Table([headings, *rows], note)


def cell_text(value: Any) -> str:
    """Write a value for a table. An estimate gets its standard error, and a fraction its decimal.

    >>> cell_text(Fraction(69, 8)), cell_text(0.507802773), cell_text(12345)
    ('69/8 = 8.625', '0.5078', '12,345')
    """
    value = plain_number(value)
    if isinstance(value, Run | Share):
        return with_error(value.mean if isinstance(value, Run) else value, value.standard_error)
    if isinstance(value, Fraction) and 1 < value.denominator < 10**6:
        decimal = cell_text(float(value))
        return f"{value} {'=' if Fraction(decimal) == value else '≈'} {decimal}"
    if isinstance(value, float | Fraction):
        return format_number(value, ".5g" if abs(float(value)) >= 1 else ".4g")
    is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    return format_number(value, ",") if is_whole else str(value)


def matrix(entries: Any, squares: Iterable[Any]) -> Matrix:
    """Label the rows and columns of a square array of your own.

    Parameters
    ----------
    entries : lists or array
        The rows of numbers. Fractions stay fractions.
    squares : list
        The label of each row, which is also that of each column.

    Returns
    -------
    Matrix
        It shows as a table, as a chain's matrix does, and `at` finds an entry by its labels.

    Examples
    --------
    >>> print(sl.pictures.matrix([[0.5, 0.5], [0, 1]], [7, 9]).at(7, 9))
    0.5
    """
    as_numbers(entries, "A matrix", dimensions=2)  # This only checks, so fractions stay exact.
    entries, squares = np.array(entries), as_list(squares, "The labels")
    if entries.dtype.kind in "cO":
        entries = np.array([list(map(plain_number, row)) for row in entries])
    labels = tuple(s.item() if isinstance(s, np.generic) else s for s in squares)
    if entries.shape != (len(labels), len(labels)):
        raise Refusal(
            f"An array of shape {entries.shape} cannot take {len(labels)} labels. "
            "The array must be square, with one label for each row."
        )
    return Matrix(entries, labels, labels, "state")


def matrix_html(matrix: Matrix) -> str:
    """Write a matrix as a labelled table. A large one shows only its first and last states."""
    if why := matrix.why_empty:
        return f"<p>{why}</p>"
    labels = names([*matrix.states, *matrix.columns]) | {...: "…"}
    sources, targets = (
        [*states[:8], ..., *states[-4:]] if len(states) > MOST_SHOWN else states
        for states in (matrix.states, matrix.columns)
    )
    head = "".join(f'<th style="min-width:2.4em">{html_text(labels[b])}</th>' for b in targets)
    rows = [
        f"<th>{html_text(labels[a])}</th>" + "".join(_matrix_cell(matrix, a, b) for b in targets)
        for a in sources
    ]
    return _table_html(f"<th>from ↓ to →</th>{head}", rows)


def _matrix_cell(matrix: Matrix, row: Any, column: Any) -> str:
    if row is ... or column is ...:
        return "<td>…</td>"
    value = matrix.at(row, column)
    if not value:
        return '<td style="color:#8A8F98">0</td>'
    form = "," if isinstance(value, int) else ".4g"  # A count keeps all its digits.
    return f"<td><b>{format_number(value, form, fractions_below=LARGEST_DENOMINATOR)}</b></td>"


def _table_html(head: str, rows: list[str]) -> str:
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    style = "font-size:15px;margin-left:0"
    return f'<table style="{style}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
