"""The website's download and start-up: python tests/benchmarks/first_visit.py FOLDER

FOLDER is a site built with --local-pyodide.
"""

import gzip
import shutil
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

sys.path.append(str(Path(__file__).parents[1]))

from support.lab import chromium  # noqa: E402
from support.website import PHONE, SUB_PATH, Lite, finger, serving  # noqa: E402

SIMULATE = """import time; began = time.perf_counter()
sl.simulate(sl.Game(sl.boards.CLASSIC), games=10_000_000, players=2)
print(time.perf_counter() - began)"""


def size(site, server):
    """The files sent since this was last called."""
    names = {urlsplit(path).path.removeprefix(f"{SUB_PATH}/") for path in server.sent}
    server.sent.clear()
    files = [(site / name).read_bytes() for name in names]
    plain, packed = sum(map(len, files)), sum(len(gzip.compress(file, 6)) for file in files)
    return f"{plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip"


def first_drag(site, server, page):
    """From the tap on the front page until a dragged ladder is on the board."""
    page.goto(f"{server.address}/")
    page.wait_for_load_state("networkidle")
    server.sent.clear()
    began = time.perf_counter()
    page.get_by_role("link", name="Drag a ladder").tap()
    page.locator(".sl-pad svg").wait_for()
    with finger(page, 23, 24, 34):
        page.locator(".sl-bubble").wait_for()
    page.get_by_text("Added 23→34").wait_for()
    print(
        f"The playground's first drag in {time.perf_counter() - began:.1f} s:", size(site, server)
    )
    page.context.close()


if __name__ == "__main__":
    site = Path(sys.argv[1])
    path = shutil.which("chromium") or shutil.which("google-chrome")
    with chromium(path) as browser, serving(site) as server:
        for _ in range(3):
            first_drag(site, server, server.visitor(browser, **PHONE))
            page = server.visitor(browser)
            page.goto(f"{server.address}/notebooks/02_homework_by_hand.html")
            page.wait_for_load_state("networkidle")
            print("Reading notebook 02:", size(site, server))
            began = time.perf_counter()
            page.get_by_role("link", name="Run this notebook").click()
            page.locator(".jp-Cell").first.wait_for()
            shown = time.perf_counter() - began
            lite = Lite(page, server).started()
            lite.run_cell("import snakes_and_ladders as sl")
            ran = time.perf_counter() - began
            print(f"Shown in {shown:.1f} s, first cell run in {ran:.1f} s:", size(site, server))
            seconds = float(lite.execute(SIMULATE).split()[-1])  # after any lines of progress
            print(f"Ten million two-player games: {seconds:.1f} s")
            page.context.close()
