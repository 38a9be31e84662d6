"""Each notebook, run with its solutions filled in. nbval runs them as they are committed."""

import re
import statistics

import nbformat
import prose
import pytest
from cells import SERIES, tagged, with_solutions
from nbclient import NotebookClient


def said(cell):
    """What a cell printed or showed, as text. A picture counts by its description."""
    outputs = cell.get("outputs", [])
    return "\n".join(out.get("text") or out["data"].get("text/plain", "") for out in outputs)


@pytest.fixture(scope="module", params=SERIES, ids=lambda path: path.stem)
def solved(request):
    """The cells after a run."""
    notebook = with_solutions(request.param)
    cells = list(notebook.cells)
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    for number, expression in (claim for text in texts for claim in prose.claims(text)):
        source = f"print(float({expression}))"
        notebook.cells.append(nbformat.v4.new_code_cell(source, metadata={"holds": number}))
    NotebookClient(notebook, resources={"metadata": {"path": request.param.parent}}).execute()
    return notebook.cells


def test_solutions_pass_and_the_prose_agrees_with_the_code(solved):
    checks = [solved[i + 1] for i, cell in enumerate(solved) if tagged(cell, "exercise")]
    assert [check.source for check in checks if not said(check).startswith("Right.")] == []

    claims = [cell for cell in solved if "holds" in cell.metadata]
    wrong = [c.source for c in claims if not prose.agrees(c.metadata["holds"], float(said(c)))]
    assert wrong == []

    # Any other result must be an output in at least one of the sections that quote it.
    quoted, backed = set(), {claim.metadata["holds"] for claim in claims}
    for section in sections([cell for cell in solved if cell not in claims]):
        text = "\n".join(cell.source for cell in section if cell.cell_type == "markdown")
        outputs = [prose.value(n) for n in prose.NUMBER.findall(" ".join(map(said, section)))]
        quoted |= (numbers := prose.results(text))
        backed |= {n for n in numbers if any(prose.agrees(n, output) for output in outputs)}
        backed |= prose.given(text)
    assert quoted - backed == set()


@pytest.mark.parametrize("number", ["06", "07", "12"])
def test_a_parent_meets_short_cells(number):
    [path] = (path for path in SERIES if path.name.startswith(number))
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    assert statistics.median(len(cell.source.splitlines()) for cell in cells) <= 4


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
