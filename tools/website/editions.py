"""Stamping the notebooks, so that a browser can tell when its copy has been corrected.

A stamp is `metadata.published`, which JupyterLab keeps when it saves. It holds:

    path      the notebook's place among the site's files, since a student may rename a copy
    cells     the cells' fingerprint as published; a copy that still has it holds no work
    edition   a hash of the whole notebook, which a corrected output changes too

extension/corrections.js compares a copy's stamp with the latest, in editions.json.
"""

import hashlib
import json
from pathlib import Path

import nbformat

#: The fingerprints of the notebooks at commit 3500909, whose site left copies with no stamp.
UNSTAMPED = Path(__file__).with_name("unstamped.json")


def stamp(live: Path) -> None:
    """Stamp each notebook in the folder's files/, and list the stamps in its editions.json."""
    unstamped, editions = json.loads(UNSTAMPED.read_bytes()), {}
    for file in sorted((live / "files").rglob("*.ipynb")):
        path = file.relative_to(live / "files").as_posix()
        notebook = nbformat.read(file, as_version=4)
        notebook.metadata.pop("published", None)
        edition = _digest(json.dumps(notebook, sort_keys=True))
        published = {"path": path, "cells": fingerprint(notebook), "edition": edition}
        notebook.metadata.published = published
        editions[path] = published | {"unstamped": unstamped.get(path)}
        # nbformat.write would split each cell's text into a list of lines. A Jupyter server joins
        # them again, but JupyterLite does not, and then fails to show the table of contents.
        file.write_text(json.dumps(notebook), encoding="utf-8")
    (live / "editions.json").write_text(json.dumps(editions), encoding="utf-8")


def fingerprint(notebook: nbformat.NotebookNode) -> str:
    """A hash of what is typed in the cells. Running them leaves it as it is.

    Empty cells are left out, because Shift+Enter in the last cell adds one.
    """
    typed = [f"{cell.cell_type}\0{cell.source}" for cell in notebook.cells if cell.source]
    return _digest("\0".join(typed))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
