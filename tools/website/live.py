"""The half of the site that runs: JupyterLite, with the notebooks in it."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import nbformat
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from .programs import ROOT, copy, run

APPS = "lab", "notebooks", "tree", "edit"  # the last three are Jupyter Notebook, for phones
HELP = {"text": "Where Your Work Is Kept", "url": "../../your_work.html", "newBrowserTab": True}
SETTINGS = {
    # JupyterLab waits two minutes, and a student who closes the tab would lose them.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
    "@jupyterlab/notebook-extension:tracker": {
        # Or an uploaded notebook that has never been run, as an assignment is, gets no kernel.
        "autoStartDefaultKernel": True,
        # Or cells are laid out only as they come into view, and a link to a heading misses it.
        "windowingMode": "none",
    },
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/mainmenu-extension:plugin": {
        "menus": [
            {"id": "jp-mainmenu-help", "items": [{"command": "help:open", "args": HELP}]},
            # Printing asks a server for the page, and with none it silently does nothing.
            {"id": "jp-mainmenu-file", "items": [{"command": "apputils:print", "disabled": True}]},
        ]
    },
}


def build(live: Path, files: list[str], kernel: dict[str, Any], work: Path) -> None:
    """Add JupyterLite to the folder `live`, with these files and these settings for its kernel."""
    source, built = work / "lite", work / "lite-built"
    copy([name.removeprefix("notebooks/") for name in files], ROOT / "notebooks", source / "files")
    for path in source.rglob("*.ipynb"):
        # A server joins the lines of each text. JupyterLite does not, and loses its contents list.
        path.write_text(json.dumps(nbformat.read(path, as_version=4)), encoding="utf-8")
    page = {
        "appName": "Snakes and Ladders",
        "showLoadingIndicator": True,
        "exposeAppInBrowser": True,  # for the tests, which drive the site as it is published
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    (source / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")
    (source / "overrides.json").write_text(json.dumps(SETTINGS), encoding="utf-8")
    lite = sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={built}"
    apps = [f"--apps={app}" for app in APPS]
    run("build JupyterLite", *lite, *apps, "--no-sourcemaps", folder=source)
    shutil.copytree(built, live, dirs_exist_ok=True)
