"""Run notebooks in fresh kernels and save their outputs, in the form that is committed.

python start.py save                               the course's own, which pyproject.toml names
python start.py save notebooks/01*.ipynb           only these

An assignment is made afresh from its source, unless it has been edited since it was last made.
"""

import base64
import hashlib
import io
import json
import os
import re
import sys
import tomllib
import warnings
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from PIL import Image

from snakes_and_ladders.course.assignments.papers import published
from snakes_and_ladders.course.assignments.sources import KERNEL
from snakes_and_ladders.files.writing import write_whole
from snakes_and_ladders.pictures.svg import png_from
from snakes_and_ladders.widgets.panel import VIEW

ROOT = Path(__file__).resolve().parent.parent
#: Each generated file's fingerprint as it was last made, which tells an edit from a newer source.
RECORD = "tools/generated.json"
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


def with_outputs(notebook: nbformat.NotebookNode, folder: Path) -> bytes:
    """The notebook's file after a run in that folder."""
    resources = {"metadata": {"path": folder}}
    NotebookClient(notebook, resources=resources, record_timing=False).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        join_printing(cell.get("outputs", []))
        for output in cell.get("outputs", []):
            tidy(output.get("data", {}))
    return f"{nbformat.writes(notebook)}\n".encode()


def fingerprint(path: Path, contents: bytes) -> str:
    """A hash of what a person can write in a file: not outputs, nor the ends of its lines."""
    written: list[Any] = contents.decode().splitlines()
    if path.suffix == ".ipynb":
        cells = nbformat.reads(contents.decode(), as_version=4).cells
        written = [[c.cell_type, c.source, c.metadata, c.get("attachments")] for c in cells]
    return hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:16]


def contents_of(path: Path) -> bytes | None:
    """A file's bytes, if there is such a file."""
    return path.read_bytes() if path.exists() else None


def save(path: Path, fresh: bytes | None = None) -> None:
    """Run one notebook, with the cells of `fresh` if given. If that fails, nothing changes."""
    before, after = contents_of(path), fresh
    if after is None or path.suffix == ".ipynb":
        notebook = nbformat.reads((before or fresh or path.read_bytes()).decode(), as_version=4)
        if fresh:
            notebook.cells = nbformat.reads(fresh.decode(), as_version=4).cells
        after = with_outputs(notebook, path.parent)
    if contents_of(path) != before:
        raise ValueError("It was changed while it ran. Close it in JupyterLab, and try again.")
    write_whole(path, after)
    print(f"Saved {path.name} ({len(after) // 1000} kB)")


def remake(path: Path, fresh: bytes, record: Path) -> bool:
    """Save a generated file from its source, unless it has been edited, and say which."""
    name = f"{path.parent.name}/{path.name}"
    made, new = json.loads(contents_of(record) or "{}"), fingerprint(path, fresh)
    if (old := contents_of(path)) and fingerprint(path, old) not in (new, made.get(name)):
        return False
    save(path, fresh)
    write_whole(record, f"{json.dumps(made | {name: new}, indent=2)}\n".encode())
    return True


def main(names: list[str], root: Path = ROOT) -> None:
    """Save the notebooks that are named, or else the course's own."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    shipped = project["tool"]["hatch"]["build"]["only-include"]
    course = [root / name for name in shipped if name.endswith(".ipynb")]
    generated = {root / "notebooks/assignments" / n: t.encode() for n, t in published().items()}
    for path in [Path(name).resolve() for name in names] or dict.fromkeys([*course, *generated]):
        try:
            if path not in generated:
                save(path)
            elif not remake(path, generated[path], root / RECORD):
                print(f"Kept your edits to {path.name}. Rename it to get one made from its source.")
                if names and path.suffix == ".ipynb":
                    save(path)
        except (CellExecutionError, DeadKernelError, OSError, ValueError) as error:
            sys.exit(f"{path} was not saved.\n{error}")


if __name__ == "__main__":
    os.environ["SNAKES_AND_LADDERS_QUIET_SECONDS"] = "inf"  # no progress lines in the outputs
    # On Windows, zmq warns that it has started a thread to talk to a kernel, which does no harm.
    warnings.filterwarnings("ignore", "Proactor event loop does not implement add_reader")
    main(sys.argv[1:])
