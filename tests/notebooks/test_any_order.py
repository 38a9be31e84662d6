"""Readers run cells again, out of order, and straight after opening a notebook."""

import symtable
from collections import Counter

import pytest
from cells import SERIES, run, tagged, with_solutions


def assigned(cell):
    symbols = symtable.symtable(cell.source, "cell", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


@pytest.mark.parametrize("path", SERIES, ids=lambda path: path.stem)
def test_no_cell_can_be_left_with_another_cells_value(path):
    """A name that two cells set dies with its cell here, since either may have run last.

    A cell tagged your-own invites editing. It must run in a fresh kernel, and nothing may rely on
    it, or a typing error in it would leave other cells showing results for the old values.
    """
    cells = [cell for cell in with_solutions(path).cells if cell.cell_type == "code"]
    counts = Counter(name for cell in cells for name in assigned(cell))
    names = {"display": repr}
    for cell in cells:
        run(cell.source, {"display": repr} if tagged(cell, "your-own") else names)
        for name in (name for name, count in counts.items() if count > 1):
            names.pop(name, None)
