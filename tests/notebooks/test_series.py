"""Each notebook, run with its solutions filled in. nbval runs them as they are committed."""

import io
import re
import statistics
import symtable
from collections import Counter
from contextlib import redirect_stdout
from types import SimpleNamespace

import nbformat
import pytest
from IPython.lib.pretty import pretty
from support import prose, race_figures
from support.cells import SERIES, begins_a_group, render, run, tagged, with_solutions


def assigned(cell):
    symbols = symtable.symtable(cell.source, "cell", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


def display(*values):
    """A notebook's plain text for some values. A picture counts by its description."""
    print(*map(pretty, values), sep="\n")


def output(cell, names):
    """Run a cell, and return what it printed or showed."""
    with redirect_stdout(io.StringIO()) as printed:
        if (value := run(cell.source, names)) is not None:
            display(value)
    if tagged(cell, "exercise"):  # nbval draws the other cells' pictures
        render(value)
    return printed.getvalue()


@pytest.fixture(scope="module", params=SERIES, ids=lambda path: path.stem)
def solved(request):
    """The cells, each with its `said`, and the names that they set. It fails if order matters.

    Readers run cells again, out of order, and straight after opening a notebook. So a name that two
    cells set dies with its cell here, since either may have run last.

    Cells tagged your-own invite editing. Each group of them must run in a fresh kernel, and the
    lesson may not rely on it, or an edit would leave the lesson's cells showing other results.
    """
    cells = with_solutions(request.param).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    counts = Counter(name for cell in code for name in assigned(cell))
    names, own, latest = {"display": display}, {}, {}
    for cell in code:
        own = {"display": display} if begins_a_group(cell) else own
        in_reach = own if tagged(cell, "your-own") else names
        cell.said = output(cell, in_reach)
        latest |= in_reach
        for name in (name for name, count in counts.items() if count > 1):
            names.pop(name, None)
    names |= latest
    return SimpleNamespace(cells=cells, names=names)


def markdown(cells):
    return [cell.source for cell in cells if cell.cell_type == "markdown"]


def claims(cells):
    return [claim for text in markdown(cells) for claim in prose.claims(text)]


@pytest.mark.slow
def test_the_solutions_pass_their_checks(solved):
    cells = solved.cells
    checks = [cells[i + 1] for i, cell in enumerate(cells) if tagged(cell, "exercise")]
    assert [check.source for check in checks if not check.said.startswith("Right.")] == []


@pytest.mark.slow
def test_each_held_number_agrees_with_its_expression(solved):
    wrong = [
        (number, expression)
        for number, expression in claims(solved.cells)
        if not prose.agrees(
            number, float(eval(expression, solved.names | {"race_figures": race_figures}))
        )
    ]
    assert wrong == []


@pytest.mark.slow
def test_any_other_result_is_an_output_in_a_section_that_quotes_it(solved):
    quoted, backed = set(), {number for number, _ in claims(solved.cells)}
    for section in sections(solved.cells):
        text, said = "\n".join(markdown(section)), " ".join(c.get("said", "") for c in section)
        outputs = [prose.value(number) for number in prose.NUMBER.findall(said)]
        quoted |= (numbers := prose.results(text))
        backed |= {n for n in numbers if any(prose.agrees(n, output) for output in outputs)}
        backed |= prose.given(text)
    assert quoted - backed == set()


@pytest.mark.parametrize("number", ["06", "07", "12"])
def test_a_parent_meets_short_cells(number):
    [path] = (path for path in SERIES if path.name.startswith(number))
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    assert statistics.median(len(cell.source.splitlines()) for cell in cells) <= 4


@pytest.mark.parametrize("path", SERIES, ids=lambda path: path.stem)
def test_no_cell_passes_30_lines(path):
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    assert [cell.source for cell in cells if len(cell.source.splitlines()) > 30] == []


def sections(cells):
    """Cells grouped under their second-level headings."""
    section = []
    for cell in cells:
        if cell.cell_type == "markdown" and re.search("^## ", cell.source, re.M):
            # The words before a heading belong to the section that it ends.
            before, after = re.split("^## ", cell.source, maxsplit=1, flags=re.M)
            yield [*section, nbformat.v4.new_markdown_cell(before)]
            section, cell = [], nbformat.v4.new_markdown_cell(after)
        section.append(cell)
    yield section
