"""Make the published assignments from their sources, and run them, in the current folder.

The builder runs this as a program, with the package on Python's path.
"""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

from snakes_and_ladders.course.assignments.papers import published

for name, text in published().items():
    Path(name).write_text(text, encoding="utf-8", newline="\n")
    if name.endswith(".ipynb"):
        notebook = nbformat.read(name, as_version=4)
        NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute()
        nbformat.write(notebook, name)
