"""An instructor's own selection of notebooks, from the one list in pyproject.toml."""

import json
import re
import subprocess
from contextlib import nullcontext

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import snakes_and_ladders as sl
import start
from tools.website import course, selection
from tools.website.answers import without_answers
from tools.website.programs import ROOT, BuildError, copy

HERS = "notebooks/my queues.ipynb"
KEPT = [
    "notebooks/01_the_game_as_a_markov_chain.ipynb",
    HERS,
    "notebooks/11_any_chain.ipynb",
    "notebooks/11b_the_long_run.ipynb",
    "notebooks/13_from_data_to_a_chain.ipynb",
]


def select(root, names):
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    lines = "".join(f'    "{name}",\n' for name in names)
    chosen = re.sub(r'(    "notebooks/.*",\n)+', lines, project, count=1)
    (root / "pyproject.toml").write_text(chosen, encoding="utf-8")


@pytest.mark.install
def test_a_site_of_five_notebooks_with_one_of_her_own(site_tools, tmp_path):
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")
    copy(
        [n for n in tracked if n in KEPT or n.split("/")[0] not in ("notebooks", "")],
        ROOT,
        tmp_path,
    )
    text = "# Queues [draft]\n\n### Arrivals\n\nA **buffer** holds work. "
    text += "See [02](02_homework_by_hand.ipynb)."
    cells = [new_markdown_cell(text), new_code_cell("sl.check.answer(wait, 6)")]
    cells[1].metadata.jupyter = {"source_hidden": True}
    nbformat.write(
        new_notebook(cells=cells, metadata=nbformat.read(ROOT / KEPT[0], 4).metadata),
        tmp_path / HERS,
    )
    select(tmp_path, KEPT)
    python = start.python_in(start.SITE_VENV)
    done = subprocess.run(
        [python, "-m", "tools.website"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr

    site = tmp_path / "site"
    front = BeautifulSoup((site / "index.html").read_bytes(), "html.parser")
    titles = ["01 The game as a Markov chain", "Queues [draft]", "11 Any chain"]
    titles += ["11b The long run", "13 From data to a chain"]
    assert [link.text for link in front.select("article table a")] == titles
    assert [link.text for link in front.select("nav.bd-links a")][:5] == titles
    assert [link.text for link in front.select(".ways-in a")] == ["Drag a ladder"]
    assert "Parts 1 to 3" not in front.text
    parts = ["Part 1: the homework", "Part 4: the theory of any chain", "Optional: further topics"]
    assert [part.text for part in front.select("article table em")] == parts
    assert [part.text for part in front.select("nav.bd-links .caption-text")][:3] == parts
    assert "gives the answer away" in (site / "notebooks/my queues.html").read_text("utf-8")
    live = sorted(path.name for path in (site / "live/files").iterdir())
    assert live == sorted(name.removeprefix("notebooks/") for name in KEPT)
    for name in live:
        assert "02_homework" not in (site / "live/files" / name).read_text(encoding="utf-8")
    assert ["buffer"] in [
        s["terms"] for s in json.loads((site / "_static/sections.json").read_bytes())
    ]


def test_a_listed_file_that_is_missing_is_named(tmp_path):
    select(tmp_path, ["notebooks/gone.ipynb"])
    with pytest.raises(BuildError, match="lists notebooks/gone.ipynb, which is not there"):
        course.gather(tmp_path / "course", tmp_path)


@pytest.mark.parametrize("given", [..., 6, 5])
def test_her_own_exercise_is_published_only_unanswered(tmp_path, given):
    verdict = new_output("execute_result", {"text/plain": repr(sl.check.answer(given, 6))})
    check = new_code_cell("sl.check.answer(rolls, 6)", outputs=[verdict])
    nbformat.write(new_notebook(cells=[check]), tmp_path / "mine.ipynb")
    refusal = pytest.raises(BuildError, match="mine.ipynb has an answer.*rolls")
    with nullcontext() if given is ... else refusal:
        assert without_answers("mine.ipynb", tmp_path, uncommitted=True).cells


def test_a_notebook_with_no_title_is_named(tmp_path):
    nbformat.write(new_notebook(cells=[new_code_cell("# A comment")]), tmp_path / "mine.ipynb")
    with pytest.raises(BuildError, match="mine.ipynb has no title"):
        selection.title(tmp_path / "mine.ipynb")


@pytest.mark.parametrize(
    "text, fitted",
    [
        ("See [02](../02.ipynb#Loki) and [01](../01.ipynb).", "See 02 and [01](../01.ipynb)."),
        (
            "| [02](../02.ipynb) | Why? |\n| [01](../01.ipynb) | How? |\n",
            "| [01](../01.ipynb) | How? |\n",
        ),
        ("[01]: ../01.ipynb\n[02]: ../02.ipynb#Loki\n", "[01]: ../01.ipynb\n"),
        ("The end.\n\n**Next:** go to [02](../02.ipynb), or [01](../01.ipynb).", "The end.\n\n"),
        (
            "| *More* | |\n| [02](../02.ipynb) | Why? |\n| *Last* | |\n| [01](../01.ipynb) | |\n",
            "| *Last* | |\n| [01](../01.ipynb) | |\n",
        ),
        ("[02](../02.ipynb) has more.\n", "02 has more.\n"),
        ("[Here](#A-heading), [there](https://example.org/notebooks/02.ipynb)", None),
    ],
)
def test_links_to_what_is_left_out_become_words(text, fitted):
    files = ["notebooks/01.ipynb", "notebooks/slides/1.ipynb"]
    assert selection.unlinked(text, files[1], files) == (fitted or text)
