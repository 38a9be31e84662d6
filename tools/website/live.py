"""The half of the site that runs: JupyterLite, with the notebooks in it."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from . import editions
from .course import PACKAGE
from .programs import ROOT, copy, run

APPS = "lab", "notebooks", "tree", "edit"  # the last three are Jupyter Notebook, for phones
EXTENSION = Path(__file__).with_name("extension")
HELP = {"text": "Where Your Work Is Kept", "url": "../../your_work.html", "newBrowserTab": True}
#: What the launcher sets, such as the keys that step a deck. The site adds SETTINGS to it.
LAUNCHERS = ROOT / PACKAGE / "course/jupyter/labconfig/default_setting_overrides.json"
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


def build(live: Path, files: list[str], gathered: Path, kernel: dict[str, Any], work: Path) -> None:
    """Add JupyterLite to the folder `live`, with these files and these settings for its kernel."""
    source, built = work / "lite", work / "lite-built"
    inside = [name.removeprefix("notebooks/") for name in files]
    copy(inside, gathered / "notebooks", source / "files")
    editions.stamp(source)
    page = {
        "appName": "Snakes and Ladders",
        "showLoadingIndicator": True,
        "exposeAppInBrowser": True,  # for the tests, which drive the site as it is published
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    (source / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")
    settings = json.loads(LAUNCHERS.read_bytes()) | SETTINGS
    (source / "overrides.json").write_text(json.dumps(settings), encoding="utf-8")
    lite = sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={built}"
    apps = [f"--apps={app}" for app in APPS]
    extension = f"--LiteBuildConfig.federated_extensions={EXTENSION}"
    run("build JupyterLite", *lite, *apps, extension, "--no-sourcemaps", folder=source)
    copy(["editions.json"], source, built)
    shutil.copytree(built, live, dirs_exist_ok=True)
