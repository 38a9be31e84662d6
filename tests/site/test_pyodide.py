"""The course in the site's own kernel, which has no threads, 32-bit integers and no matplotlib."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from support.cells import tagged, with_solutions
from support.website import Lite

import snakes_and_ladders as sl
from tools.website import course
from tools.website.programs import ROOT

NOTEBOOKS = [name for name in course.notebooks_and_sheets() if name.endswith(".ipynb")]
CHART = re.compile("^<Chart: (.*)>\n(.*\n)", re.MULTILINE)  # its plain text, and then its alt text
NO_CHART = "This copy of the site has no matplotlib, so it cannot draw a chart. It would be: "
RUNS = [
    "sl.simulate(game, games=450_000, players=3, seed=1)",
    "sl.simulate(sl.Game(game.board, die=[0.1, 0.2, 0.3, 0.4]), visit=50, seed=2)",
    "sl.simulate(sl.Game(game.board, again=6, three_in_a_row='cancel'), players=2, seed=3)",
    "sl.simulate(sl.Game(game.board, again=6, enter=6), visit=50, avoid=44, seed=4)",
    "sl.simulate(game, games=500, players=2, keep_moves=True, seed=5)",
    "sl.simulate(sl.MarkovChain([[0.5, 0.5], [0.25, 0.75]]), start=0, until=1, seed=6)",
]


@pytest.fixture(scope="module")
def kernel(browser, server):
    page = server.visitor(browser)
    lite = Lite(page, server).open("00_start_here")
    lite.outputs("import os; os.environ['SNAKES_AND_LADDERS_QUIET_SECONDS'] = 'inf'")
    yield lite
    page.context.close()


def text(outputs):
    """All that some outputs say, a picture's alt text included. Printing comes first, because a
    saved cell may have gathered all of it into one output."""
    said = [output.get("text", "") + output.get("evalue", "") for output in outputs]
    for output in outputs:
        data = output.get("data", {})
        page = BeautifulSoup(data.get("text/html", ""), "html.parser")
        forms = [data.get(f"text/{kind}", "") for kind in ("plain", "markdown", "latex")]
        forms += [page.get_text(), *(image["alt"] for image in page.find_all("img"))]
        said += [f"{form}\n" for form in forms if form]
    return "".join(said)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_cell_gives_its_saved_text_and_every_solution_is_right(kernel, name):
    kernel.outputs("%reset -f")
    cells = nbformat.read(ROOT / name, as_version=4).cells
    for cell in cells:
        if cell.cell_type == "code":
            given, saved = text(kernel.outputs(cell.source)), text(cell.outputs)
            if "<Chart: " in saved:  # its line is printed, so comes before anything that is shown
                saved = CHART.sub(lambda chart: f"{NO_CHART}{chart[1]}\n", saved)
                given, saved = sorted(given.splitlines()), sorted(saved.splitlines())
            assert given == saved, cell.source

    solved = with_solutions(ROOT / name).cells
    for exercise, check in zip(solved, solved[1:], strict=False):
        if tagged(exercise, "exercise"):
            kernel.outputs(exercise.source)
            assert "Right." in text(kernel.outputs(check.source)), exercise.source


@pytest.mark.parametrize("run", RUNS)
def test_a_seed_gives_the_same_run_as_on_a_computer(kernel, run):
    here = eval(run, {"sl": sl, "game": sl.Game(sl.boards.CLASSIC)})
    code = f"import snakes_and_ladders as sl; game = sl.Game(sl.boards.CLASSIC); run = {run}\n"
    there = kernel.outputs(code + "print(run.counts.tolist(), run.wins.tolist())")
    assert text(there) == f"{here.counts.tolist()} {here.wins.tolist()}\n"


def test_a_check_stops_an_endless_function(kernel):
    code = "import snakes_and_ladders as sl\ndef move(square, roll):\n    while True: pass\n"
    said = text(kernel.outputs(code + "sl.check.move(move, sl.Game(sl.boards.HOMEWORK))"))
    assert "so the check stopped it" in said


def test_a_board_is_saved_among_the_readers_files_as_svg_but_not_as_png(kernel):
    code = "import snakes_and_ladders as sl; sl.pictures.board(sl.Game(sl.boards.HOMEWORK))"
    assert kernel.outputs(f"{code}.save('board.svg')") == []
    assert kernel.wait_for("jupyterapp.serviceManager.contents.get('board.svg')")["size"] > 1000
    assert "Save it as .svg" in text(kernel.outputs(f"{code}.save('board.png')"))


def test_a_chart_that_cannot_be_drawn_is_not_saved(kernel):
    code = "import snakes_and_ladders as sl; sl.pictures.bars({'a': 1}).save('chart.svg')"
    assert "has no matplotlib" in text(kernel.outputs(code))
    assert text(kernel.outputs("import os; print(os.path.exists('chart.svg'))")) == "False\n"


def test_a_game_is_saved_and_read_back(kernel):
    code = "import snakes_and_ladders as sl; game = sl.Game(sl.boards.HOMEWORK, die=['1/3', 1])\n"
    code += "sl.write_game(game, 'game.json'); print(sl.read_game('game.json') == game)"
    assert text(kernel.outputs(code)) == "True\n"
