import subprocess
import sys
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
import resvg_py
from PIL import Image
from support.examples import HOMEWORK

import snakes_and_ladders as sl
from snakes_and_ladders.pictures import svg

BOARD = sl.pictures.board(HOMEWORK)
CHART = sl.pictures.bars({"a": 1, "b": 2}, title="Two bars", x="which", y="height")
each = pytest.mark.parametrize("picture", [BOARD, CHART], ids=["board", "chart"])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def colours(file):
    with Image.open(file, formats=["PNG"]) as image:
        return {"#" + bytes(rgb).hex().upper() for _, rgb in image.convert("RGB").getcolors(2**24)}


def width(file):
    with Image.open(file) as image:
        return image.width


@each
def test_a_png_holds_the_drawing_at_its_scale(picture):
    picture.save("small.png")
    picture.scaled(2).save(Path("large.PNG"))
    assert {"#FFFFFF", svg.INK} <= colours("small.png")
    assert width("large.PNG") == pytest.approx(2 * width("small.png"), abs=4)


@each
def test_an_svg_holds_the_drawing(picture):
    picture.save("picture.svg")
    assert ElementTree.parse("picture.svg").findall(".//{http://www.w3.org/2000/svg}path")


def test_words_are_drawn_on_a_computer_with_no_fonts(monkeypatch):
    fontless = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", fontless)
    svg.paragraph("Words", 200, 30).save("words.png")
    assert svg.INK in colours("words.png")


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    BOARD.save("~/board.svg")
    assert list(tmp_path.rglob("*")) == [home, home / "board.svg"]


@pytest.mark.parametrize("name", ["figure.png", "figure.svg"])
def test_a_picture_replaces_a_picture(name):
    seen = []
    for picture in BOARD, CHART, BOARD:
        picture.save(name)
        seen.append(Path(name).read_bytes())
    assert seen[0] == seen[2] != seen[1]


@each
@pytest.mark.parametrize("name", ["essay.png", "essay.svg", "essay.ipynb"])
def test_nothing_else_is_replaced(picture, name):
    Path(name).write_text(essay := "<html>My essay, with an <svg></svg> in it</html>")
    with pytest.raises(sl.Refusal, match=name):
        picture.save(name)
    assert Path(name).read_text() == essay


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("board", "'board'. End the name with .png or .svg"),
        ("board.jpg", "'board.jpg'. End the name"),
        ("", "'' is not a file name"),
        ("figures/board.png", "no folder 'figures'"),
        ("folder.png", "'folder.png' exists"),
        ("x" * 300 + ".png", r"Cannot (save|write) .*xxx.*: \w"),  # in the system's own words
        (None, "None is not a file name"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_says_why_and_writes_nothing(path, message):
    Path("folder.png").mkdir()
    with pytest.raises(sl.Refusal, match=message):
        BOARD.save(path)
    assert list(Path().rglob("*")) == [Path("folder.png")]


def test_a_board_is_drawn_and_saved_without_matplotlib():
    program = (
        "import sys; sys.modules['matplotlib'] = None; import snakes_and_ladders as sl;"
        "sl.pictures.board(sl.boards.CLASSIC).save('board.png')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    assert svg.BLUE in colours("board.png")
