"""The half of the site that is read: Sphinx's pages, made from the notebooks' saved outputs."""

import json
import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from myst_parser.mdit_to_docutils.base import default_slugify

from . import course
from .answers import OWN_CHECK, is_unanswered, plain_text
from .programs import ROOT, BuildError, copy, run
from .selection import LINK, parts, unlinked, with_series

HERE = Path(__file__).parent
MATHJAX_VERSION = "3.2.2"
SHOW_THE_CHECK = "Show the check, which gives the answer away"
COLUMNS = re.compile(r"\S   +\S|\[\[")


def build(site: Path, files: list[str], gathered: Path, mathjax: Path, work: Path) -> None:
    """Write the pages into `site`. They keep the repository's layout, so its links work."""
    if not (notebooks := [name for name in files if name.endswith(".ipynb")]):
        raise BuildError("pyproject.toml lists no notebook under only-include.")
    source, manual = work / "pages", course.manual()
    shutil.copytree(HERE / "pages", source)
    copy(files, gathered, source)
    copy(manual, ROOT, source)
    for name in [*files, *manual, "index.md"]:
        text = (source / name).read_bytes()
        if name.endswith(".ipynb"):
            (source / name).write_text(json.dumps(for_reading(json.loads(text))), encoding="utf-8")
        elif name.endswith(".md"):
            page = text.decode().replace("\r\n", "\n")
            page = with_series(page, files, gathered) if name == "README.md" else page
            (source / name).write_text(relinked(unlinked(page, name, files)), encoding="utf-8")
    with (source / "index.md").open("a", encoding="utf-8") as front:
        front.write(navigation(files, manual))

    sphinx = sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", f"--conf-dir={HERE}"
    first = f"--html-define=first_notebook={notebooks[0].removesuffix('.ipynb')}"
    places = f"--doctree-dir={work / 'trees'}", source, site
    imports = os.pathsep.join([str(ROOT), str(ROOT / "src")])  # for reference.py and the package
    run("build the pages", *sphinx, first, *places, folder=work, PYTHONPATH=imports)
    fonts = [f.relative_to(mathjax).as_posix() for f in mathjax.glob("es5/output/chtml/*/*/*.woff")]
    copy(["LICENSE", "es5/tex-chtml-full.js", *fonts], mathjax, site / "_static/mathjax")


def navigation(files: list[str], manual: list[str]) -> str:
    """The lists in the side bar, with the series in the same parts as the README's table."""
    sections = parts((ROOT / "README.md").read_text(encoding="utf-8"), files)
    for folder in "assignments", "slides":
        notebooks = [name for name in files if Path(name).match(f"notebooks/{folder}/*.ipynb")]
        sections.append((folder.capitalize(), notebooks))
    pages = ["your_work"]
    for name in (name for name in files + manual if name.endswith(".md")):
        pages += [name, "reference"] if name == "docs/api.md" else [name]
    sections.append(("Manual", pages))

    labels = {"README.md": "About the course", "notebooks/00_start_here.ipynb": "00 Start here"}
    lines = []
    for caption, names in sections:
        entries = [f"{labels[name]} <{name}>" if name in labels else name for name in names]
        if entries:
            lines += [
                "\n```{toctree}",
                ":hidden:",
                f":caption: {json.dumps(caption)}",
                *entries,
                "```",
            ]
    return "\n".join([*lines, ""])


def for_reading(notebook: dict[str, Any]) -> dict[str, Any]:
    """Prepare a notebook to be a page: drop what needs a kernel, and tag cells for the theme."""
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = relinked("".join(cell["source"]))
        elif cell["cell_type"] == "code":
            cell["outputs"] = list(filter(worth_showing, cell["outputs"]))
            tags = cell["metadata"].setdefault("tags", [])
            if cell["metadata"].get("jupyter", {}).get("source_hidden"):
                tags.append("hide-input")
                if OWN_CHECK.search("".join(cell["source"])):
                    cell["metadata"]["mystnb"] = {"code_prompt_show": SHOW_THE_CHECK}
            if any(COLUMNS.search(plain_text(output)) for output in cell["outputs"]):
                tags.append("columns")  # course.css lets such output scroll, and does not wrap it.
    return notebook


def worth_showing(output: dict[str, Any]) -> bool:
    """False for the verdict on a blank exercise, and for the empty output of a live widget."""
    if "data" not in output:
        return True
    return any(map(any, output["data"].values())) and not is_unanswered(output)


def relinked(markdown: str) -> str:
    """Rewrite each link to a heading, because Jupyter and Sphinx name headings differently."""

    def link(found: re.Match[str]) -> str:
        words, file, heading = found.groups()
        if heading and "://" not in file:
            return f"[{words}]({file}#{default_slugify(heading)})"
        return found[0]

    return LINK.sub(link, markdown)
