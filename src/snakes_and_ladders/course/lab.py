"""Starting JupyterLab for the course."""

from collections.abc import Sequence

FIRST_NOTEBOOK = "00_start_here.ipynb"


def open_lab(options: Sequence[str]) -> None:
    """Open the first notebook, which must be in the current folder."""
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([FIRST_NOTEBOOK, *options])
