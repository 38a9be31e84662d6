"""The notebooks as committed, which is how GitHub and an unrun JupyterLab show them."""

import re
from pathlib import Path

import nbformat
import pytest

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
EVERY = sorted(NOTEBOOKS.glob("*.ipynb")) + sorted(NOTEBOOKS.glob("[a-z]*/*.ipynb"))
pytestmark = pytest.mark.parametrize("path", EVERY, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def markdown(path):
    text = "\n".join(cell.source for cell in cells(path, "markdown"))
    return re.sub("```.*?```", "", text, flags=re.S)


def test_it_was_saved_by_the_tool_from_one_clean_run(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "jupyter.widget" not in path.read_text(encoding="utf-8")
    assert path.stat().st_size < 1_000_000
    outputs = [output for cell in code for output in cell.outputs]
    assert not [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"]


def test_every_picture_is_saved_once_as_a_png_with_alt_text(path):
    shown = [out.get("data", {}) for cell in cells(path, "code") for out in cell.outputs]
    assert not [form for data in shown for form in data if form.startswith("image/")]
    pictures = [data["text/html"] for data in shown if "<img" in data.get("text/html", "")]
    # Assignment 3's graph would give the answers away, and the summary must fit on four pages.
    assert pictures or path.stem in ("3_a_general_chain", "16_summary")
    for html in pictures:
        assert re.fullmatch('<img alt="[^"]{30,}"[^>]* src="data:image/png;base64,[^"]+">', html)


def test_every_link_leads_somewhere(path):
    for target in re.findall(r"\]\(([^)]+)\)", markdown(path)):
        if target.startswith("https:"):  # an outside address must be one of our sources
            assert f"<{target}>" in (Path(__file__).parents[2] / "docs/sources.md").read_text(
                "utf-8"
            )
            continue
        file, _, anchor = target.partition("#")
        linked = path.parent / file if file else path
        assert linked.is_file(), target
        headings = re.findall("^#+ (.*)", markdown(linked), re.M)
        assert not anchor or anchor in [heading.replace(" ", "-") for heading in headings], target


def test_headings_nest_in_order(path):
    levels = [len(marks) for marks in re.findall("^(#+) ", markdown(path), re.M)]
    assert levels[0] == 1 and levels.count(1) == 1
    assert all(b <= a + 1 for a, b in zip(levels, levels[1:], strict=False))
