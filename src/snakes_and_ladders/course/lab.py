"""Starting JupyterLab for the course, with the settings in `jupyter/` laid over the reader's own.

They mend the HTML export (see `export.py`), and load ipywidgets as a kernel starts. JupyterLab asks
every new kernel for its widgets, and one without ipywidgets replies "No such comm" on stderr.
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

FIRST_NOTEBOOK = "00_start_here.ipynb"
SETTINGS = Path(__file__).parent / "jupyter"


def open_lab(options: Sequence[str]) -> None:
    """Open the first notebook, which must be in the current folder."""
    launch([FIRST_NOTEBOOK, *options])


def launch(arguments: Sequence[str]) -> None:
    """Run JupyterLab. The settings last as long as it does, and no file is changed."""
    from jupyterlab.labapp import LabApp

    for name in "JUPYTER_PATH", "JUPYTER_CONFIG_PATH":
        os.environ[name] = os.pathsep.join(filter(None, [str(SETTINGS), os.environ.get(name)]))
    LabApp.launch_instance(list(arguments))


if __name__ == "__main__":
    launch(sys.argv[1:])
