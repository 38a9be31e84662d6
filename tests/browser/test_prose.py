"""How JupyterLab lays out the folds and formulas of a notebook's text."""

import nbformat
from playwright.sync_api import expect

#: The number of lines that each formula stands on.
LINES = """formulas => formulas.map(formula => new Set(
    [...formula.querySelectorAll("mjx-mi")].map(letter => letter.getBoundingClientRect().top)
).size)"""


def test_a_formula_is_broken_only_if_it_is_too_wide_and_an_open_fold_has_a_line(lab, course):
    short = [f"{'word ' * (i % 7)}$x + x + x + x + x = x$" for i in range(30)]
    wide = "$" + " + ".join("x" * 80) + "$"
    fold = "<details>\n<summary>Proof</summary>\n\nIt is true.\n\n</details>"
    cell = nbformat.v4.new_markdown_cell("\n\n".join([fold, " ".join(short), wide]))
    notebook = nbformat.read(course / "16_summary.ipynb", as_version=4)
    notebook.cells = [cell]
    nbformat.write(notebook, course / "prose.ipynb")

    page = lab.open("prose").page
    formulas = page.locator(".jp-RenderedMarkdown mjx-container")
    expect(formulas).to_have_count(len(short) + 1)
    *short_lines, wide_lines = formulas.evaluate_all(LINES)
    assert set(short_lines) == {1} and wide_lines > 1

    details = page.locator(".jp-RenderedMarkdown details")
    expect(details).to_have_css("border-left-width", "0px")
    details.locator("summary").click()
    expect(details).to_have_css("border-left-width", "3px")
