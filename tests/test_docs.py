"""The README and the manual say what the code does. pytest runs their examples as doctests."""

import re
from pathlib import Path

import nbformat
import pytest
from support import prose, race_figures
from support.examples import CLASSIC, HOMEWORK, MASTERS

import snakes_and_ladders as sl

ROOT = Path(__file__).parent.parent
PAGES = [
    *ROOT.glob("[RC]*.md"),
    *sorted(ROOT.glob("docs/*.md")),
    *ROOT.glob("notebooks/slides/*.md"),
]


def first(*starts):
    return sl.Race(CLASSIC, starts=starts or None).win_probabilities()[0]


def rounds(*jump, board=CLASSIC.board):
    return sl.Race(sl.Game(board.with_jump(*jump) if jump else board)).game_length()


def printed(notebook, words, which=0):
    """The number after some words in a notebook's output, which nbval holds to the code."""
    [path] = ROOT.glob(f"notebooks/{notebook}_*.ipynb")
    cells = nbformat.read(path, as_version=4).cells
    text = "".join(out.get("text", "") for cell in cells for out in cell.get("outputs", []))
    return float(re.findall(re.escape(words) + r"(\d+\.\d+)", text)[which])


NAMES = {"sl": sl, "CLASSIC": CLASSIC, "HOMEWORK": HOMEWORK, "MASTERS": MASTERS}
NAMES |= {"first": first, "rounds": rounds, "printed": printed, "race_figures": race_figures}


# The performance page holds timings, which the benchmarks measure and no test can repeat.
@pytest.mark.parametrize(
    "page", [p for p in PAGES if p.stem != "performance"], ids=lambda p: p.name
)
def test_every_quoted_result_is_computed(page):
    text = re.sub(r"Python \d\.\d+", "", page.read_text(encoding="utf-8"))
    claims = list(prose.claims(text))
    assert [claim for claim in claims if not prose.agrees(claim[0], eval(claim[1], NAMES))] == []
    assert prose.results(text) - {number for number, _ in claims} - prose.given(text) == set()


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("a change of −0.52 turns", -0.52),
        ("a change of $-0.52$", -0.52),
        ("a change of **−3**", -3),
        ("a change of +1.5%", 0.015),
        ("a slope of $-\\frac{3}{8}$", -0.375),
        ("it saves 0.52 turns", 0.52),
        ("from 1-2.5 turns", 2.5),
    ],
)
def test_a_quoted_result_keeps_its_sign(text, right):
    [number] = prose.results(text)
    assert prose.agrees(number, right) and not prose.agrees(number, -right)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\(([^)]+)\)", text) + re.findall(r"(?m)^\[\w+\]: (.*)", text):
        file, _, anchor = target.partition("#")
        linked = page.parent / file if file else page
        assert linked.is_file(), target
        if anchor:
            headings = re.findall("(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_api_page_lists_every_export():
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    names = [*sl.__all__, *sl.pictures.__all__, *sl.widgets.__all__, *sl.check.__all__]
    assert [name for name in names if not re.search(rf"[`.]{name}[(.`]", text)] == []


def test_the_saved_game_shown_is_what_is_written(tmp_path):
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    (tmp_path / "shown.json").write_text(re.search("```json\n([^`]*)", text)[1])
    sl.write_game(sl.read_game(tmp_path / "shown.json"), tmp_path / "written.json")
    assert (tmp_path / "written.json").read_text() == (tmp_path / "shown.json").read_text()
