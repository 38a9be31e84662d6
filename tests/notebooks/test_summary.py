"""The numbered definitions and theorems, and the summary that lists them."""

import re

import nbformat
from support.cells import NOTEBOOKS, SERIES

SUMMARY = NOTEBOOKS / "16_summary.ipynb"
LABEL = r"(?:Definition|Theorem) \d+ \([^)]+\)"


def prose(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def stated():
    """Each result's label, its whole statement, and a link to the heading above it."""
    for path in SERIES:
        for found in re.finditer(
            rf"(?m)^> \*\*({LABEL})\.\*\*.*\n(?:>.*\n?)*", text := prose(path)
        ):
            heading = re.findall("(?m)^#+ (.*)", text[: found.start()])[-1]
            yield found[1], found[0], f"{path.name}#{heading.replace(' ', '-')}"


def test_the_summary_lists_every_result_in_order_and_links_to_it():
    listed = re.findall(rf"\[({LABEL})\]\(([^)]+)\)", prose(SUMMARY))
    assert listed == [(label, link) for label, _, link in stated()]


def test_the_results_are_numbered_in_order_and_each_is_put_in_words():
    results = list(stated())
    assert all("In words: " in statement for _, statement, _ in results)
    for kind in "Definition", "Theorem":
        numbers = [int(label.split()[1]) for label, _, _ in results if label.startswith(kind)]
        assert numbers and numbers == list(range(1, len(numbers) + 1))
