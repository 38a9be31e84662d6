"""Run notebooks in fresh kernels and save their outputs, in the form that is committed.

python start.py save                               all of them, with the assignments made afresh
python start.py save notebooks/01*.ipynb           some of them
"""

import base64
import io
import os
import re
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from PIL import Image

from snakes_and_ladders.course.assignments.papers import published
from snakes_and_ladders.course.assignments.source import KERNEL
from snakes_and_ladders.pictures.saving import png_from
from snakes_and_ladders.widgets.panel import VIEW

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
IMAGE = re.compile(r'src="data:image/(png|svg\+xml);base64,([^"]+)"')
STILL = re.compile(r'<div data-still="\w+"><style>.*?</style>(<img [^>]*>)</div>')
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


def as_png(image: re.Match[str]) -> str:
    """The source of an <img>, as a PNG. Filters that refuse SVG, which can hold code, pass that."""
    data = base64.b64decode(image[2])
    png = data if image[1] == "png" else png_from(data.decode(), zoom=1.5)
    return f'src="data:image/png;base64,{small_png(png)}"'


def tidy(output: dict[str, Any]) -> None:
    """Make one output fit to be shown without a kernel, with each picture in it once."""
    # A saved widget has no model behind it. Its still stays, without the means of hiding it.
    output.pop(VIEW, None)
    if "text/html" in output:
        output["text/html"] = IMAGE.sub(as_png, STILL.sub(r"\1", output["text/html"]))


def join_printing(outputs: list[Any]) -> None:
    """Join neighbouring pieces of printing. nbclient's own option also moves them past pictures."""
    for i in reversed(range(1, len(outputs))):
        if "name" in outputs[i] and outputs[i].name == outputs[i - 1].get("name"):
            outputs[i - 1].text += outputs.pop(i).text


def save(path: Path) -> None:
    """Run one notebook. If a cell fails, the file is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, resources=resources, record_timing=False).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        join_printing(cell.get("outputs", []))
        for output in cell.get("outputs", []):
            tidy(output.get("data", {}))
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    os.environ["SNAKES_AND_LADDERS_QUIET_SECONDS"] = "inf"  # no progress lines in the outputs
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
