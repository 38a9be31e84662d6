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

APPS = "lab", "notebooks", "tree", "edit"  # The last three are Jupyter Notebook, for phones.
EXTENSION = Path(__file__).with_name("extension")
HELP = {"text": "Where Your Work Is Kept", "url": "../../your_work.html", "newBrowserTab": True}
#: What the course adds to JupyterLab on a computer. The site shares some of these files.
JUPYTER = ROOT / PACKAGE / "course/jupyter"
SHARED_SCRIPTS = ["prose.js", "runs.js", "saves.js"]
COURSE_SETTINGS = JUPYTER / "labconfig/default_setting_overrides.json"
#: The settings that only the site needs.
SETTINGS = {
    # By default a student who closed the tab could lose the last two minutes of work.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
    "@jupyterlab/notebook-extension:tracker": {
        # Without this, a notebook that was never run, such as an assignment, gets no kernel.
        "autoStartDefaultKernel": True,
        # Lay out every cell at once. Otherwise a link to a heading scrolls to the wrong place.
        "windowingMode": "none",
    },
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/mainmenu-extension:plugin": {
        "menus": [
            {"id": "jp-mainmenu-help", "items": [{"command": "help:open", "args": HELP}]},
            # Printing needs a Jupyter server. The site has none, so Print would do nothing.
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
    settings = json.loads(COURSE_SETTINGS.read_bytes()) | SETTINGS
    (source / "overrides.json").write_text(json.dumps(settings), encoding="utf-8")
    lite = sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={built}"
    apps = [f"--apps={app}" for app in APPS]
    shutil.copytree(EXTENSION, work / "extension")
    copy(SHARED_SCRIPTS, JUPYTER / "labextensions/snakes-and-ladders", work / "extension")
    extension = f"--LiteBuildConfig.federated_extensions={work / 'extension'}"
    run("build JupyterLite", *lite, *apps, extension, "--no-sourcemaps", folder=source)
    copy(["editions.json"], source, built)
    shutil.copytree(built, live, dirs_exist_ok=True)
