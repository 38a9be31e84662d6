"""Run notebooks in fresh kernels and save their outputs, in the form that is committed.

python start.py save                               all of them, with the assignments made afresh
python start.py save notebooks/01*.ipynb           some of them
"""

import base64
import io
import re
import sys
from pathlib import Path
from typing import Any

import nbformat
import resvg_py
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from PIL import Image

from snakes_and_ladders.course.assignments.papers import published
from snakes_and_ladders.course.assignments.source import KERNEL

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
IMAGE = re.compile(r'src="data:image/(png|svg\+xml);base64,([^"]+)"')
METADATA = {
    "kernelspec": KERNEL,
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def small_png(data: bytes) -> str:
    """A PNG with few colours, which is a third of the size, in base 64."""
    packed = io.BytesIO()
    picture = Image.open(io.BytesIO(data)).convert("RGBA")
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(packed, "png", optimize=True)
    return base64.b64encode(packed.getvalue()).decode()


def tidy(output: dict[str, Any]) -> None:
    """Make one output fit to be shown without a kernel."""
    # A saved widget has no model behind it, and would show an error in place of its still.
    output.pop("application/vnd.jupyter.widget-view+json", None)
    # GitHub filters HTML, so every picture gets a plain PNG form as well.
    if image := IMAGE.search(output.get("text/html", "")):
        data = base64.b64decode(image[2])
        if image[1] == "png":
            output["image/png"] = small_png(data)
            output["text/html"] = output["text/html"].replace(image[2], output["image/png"])
        else:
            output["image/png"] = small_png(resvg_py.svg_to_bytes(svg_string=data.decode()))


def save(path: Path) -> None:
    """Run one notebook. If a cell fails, the file is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(
        notebook, resources=resources, record_timing=False, coalesce_streams=True
    ).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            tidy(output.get("data", {}))
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    if not sys.argv[1:]:
        for name, text in published().items():  # these are generated, so edit their sources
            (NOTEBOOKS / "assignments" / name).write_text(text, encoding="utf-8", newline="\n")
    every = [path for path in NOTEBOOKS.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts]
    for path in [Path(name) for name in sys.argv[1:]] or sorted(every):
        try:
            save(path)
        except (CellExecutionError, OSError) as error:
            sys.exit(f"{path} was not saved.\n{error}")
        print(f"Saved {path.name} ({path.stat().st_size // 1000} kB)")
