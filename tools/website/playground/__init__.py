"""The page that is just the playground: the notebooks' own widget, with no Jupyter round it.

    index.html, page.css   the page, which shows a picture of the board while it waits
    page.js                starts the worker, and tells how far the loading has come
    widgets.js             shows the widget, through ipywidgets' own HTML manager
    storage.js             keeps Python's files in the browser
    worker.js, bridge.py   Pyodide, and the one program that it runs

Nothing here reads the page's address, so no link can carry code into it.
"""

import shutil
import sys
from pathlib import Path

from jinja2 import Template

from ..programs import ROOT, copy, npm_package, run

HERE = Path(__file__).parent
FILES = "page.css", "page.js", "widgets.js", "storage.js", "worker.js", "bridge.py"
MANAGER_VERSION, REQUIREJS_VERSION = "1.0.15", "2.3.8"
DRAW = """import snakes_and_ladders as sl
sl.pictures.board(sl.Game(sl.boards.CLASSIC)).save("board.svg")"""


def build(page: Path, files: list[str], pyodide_url: str, work: Path) -> None:
    """Make the new folder `page`, beside live/. It links only to the notebooks in `files`."""
    copy(FILES, HERE, page)
    template = Template((HERE / "index.html").read_text(encoding="utf-8"), autoescape=True)
    markup = template.render(files=files, pyodide_url=pyodide_url)
    (page / "index.html").write_text(markup, encoding="utf-8")
    run("draw the board", sys.executable, "-c", DRAW, folder=page, PYTHONPATH=str(ROOT / "src"))

    manager = npm_package("@jupyter-widgets/html-manager", MANAGER_VERSION, work)
    copy(["libembed-amd.js"], manager / "dist", page / "parts")
    copy(["require.js"], npm_package("requirejs", REQUIREJS_VERSION, work), page / "parts")
    anywidget = Path(sys.prefix, "share/jupyter/nbextensions/anywidget/index.js")
    shutil.copyfile(anywidget, page / "parts/anywidget.js")
