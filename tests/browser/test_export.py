"""File > Save and Export Notebook As, with every setting as it comes."""

import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect
from support.lab import saved_pictures, shows_pictures, write_notebook

COMMENT = (
    "# A roll that would pass the last square is wasted, but it still counts as one of the turns"
    " that we average up"
)
RAMBLE = "# " + " ".join(f"word{i}" for i in range(50))
PADDING = [f"step_{i} = {i}" for i in range(90)]  # enough to carry the cell over a page break
HOMEWORK = [COMMENT, *PADDING, RAMBLE, "print('(a) Mean turns to finish:', 69 / 8)"]
BOARD = "import snakes_and_ladders as sl; sl.boards.HOMEWORK"


def printed(tab, file):
    """The text of a page printed to A4."""
    if not shutil.which("pdftotext"):
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("The PDF was not read: there is no pdftotext on PATH. It is in poppler-utils.")
    tab.pdf(path=file, format="A4")
    return subprocess.check_output(["pdftotext", "-layout", file, "-"], encoding="utf-8")


@pytest.mark.parametrize(
    ("launcher", "form"), [("course", "HTML"), ("binder", "HTML"), ("plain", "Printable")]
)
def test_an_export_has_every_picture_and_no_raw_tags(lab, course, form, tmp_path):
    file = course / "02_homework_by_hand.ipynb"
    pictures, folds = saved_pictures(file), file.read_text(encoding="utf-8").count("<details")
    assert pictures and folds
    tab = lab.open(file.stem).run().export(form, tmp_path)
    shows_pictures(tab, pictures)
    expect(tab.locator("details")).to_have_count(folds)
    expect(tab.locator("h1")).to_have_count(1)
    text = tab.locator("body").inner_text()
    assert "</" not in text and "<img" not in text and "display:none" not in text


def test_a_sanitized_export_runs_no_code(lab, course, tmp_path):
    markup = "<script>ran = 1</script><img src='data:,' onerror='ran = 1'><p>Kept</p>"
    markup += "<a href='javascript:ran = 1'>one</a><a href='DATA:text/html,two'>two</a>"
    write_notebook(course / "mine.ipynb", f"%%html\n{markup}")
    tab = lab.open("mine").run().export("HTML", tmp_path)
    expect(tab.locator(".jp-OutputArea p")).to_have_text("Kept")
    expect(tab.locator(".jp-OutputArea a[href]")).to_have_count(0)
    assert tab.evaluate("window.ran") is None


@pytest.mark.parametrize(
    ("launcher", "forms"), [("course", ["Printable", "HTML"]), ("plain", ["Printable"])]
)
def test_a_hand_in_arrives_whole(lab, course, forms, tmp_path):
    assert len(COMMENT) == 110
    write_notebook(course / "mine.ipynb", "\n".join(HOMEWORK), BOARD)
    lab.open("mine").restart_and_run()
    for form in forms:
        text = printed(lab.export(form, tmp_path), tmp_path / "mine.pdf")
        words = " ".join(text.split())
        assert " ".join(HOMEWORK) in words and "(a) Mean turns to finish: 8.625" in words
        assert form == "HTML" or COMMENT in text  # on one line, as it was written


def test_the_printable_summary_has_four_pages_at_most(lab, tmp_path):
    """MathJax is not loaded, so the formulas print as LaTeX, which takes about as much room."""
    text = printed(lab.open("16_summary").export("Printable", tmp_path), tmp_path / "summary.pdf")
    assert "Metropolis" in text and text.count("\f") <= 4  # A form feed ends each page.


def test_an_export_shows_a_widget_as_the_reader_left_it_even_after_a_reload(lab, tmp_path):
    def exported(form):
        still = lab.export(form, tmp_path).get_by_alt_text("A still picture")
        expect(still).to_be_visible()
        return still.get_attribute("alt")

    widget = lab.open("10_playground").run().widget()
    widget.drag(47, 72)
    widget.slide("Die faces", +2)
    expect(lab.page.get_by_alt_text("8-faced die")).to_be_attached()  # the still, which is hidden
    for alt in map(exported, ["HTML", "Printable"]):
        assert "47→72" in alt and "8-faced die" in alt

    lab.open("10_playground").widget().drag(23, 34)
    expect(lab.page.get_by_alt_text("23→34")).to_be_attached()
    assert "47→72" in (alt := exported("Printable")) and "23→34" in alt
