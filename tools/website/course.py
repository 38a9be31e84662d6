"""What gets published: only the listed files, since homework and marks may lie beside them."""

import re
import sys
import tomllib
from pathlib import Path

import nbformat

from .answers import without_answers
from .programs import ROOT, BuildError, build_wheel, copy, run
from .selection import unlinked

PACKAGE = "src/snakes_and_ladders"
#: The assignments' sources hold their solutions. A student's copy imports only the checks.
ASSIGNMENTS = f"{PACKAGE}/course/assignments"


def notebooks_and_sheets(root: Path = ROOT) -> list[str]:
    """The files under notebooks/ that pyproject.toml names."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    named = project["tool"]["hatch"]["build"]["only-include"]
    return [name for name in named if name.startswith("notebooks/")]


def gather(target: Path, root: Path = ROOT, *, uncommitted: bool = False) -> list[str]:
    """Write the notebooks and sheets into a new folder as students get them. Return their names.

    The assignments come from their sources, so nothing typed into a copy can be published.
    """
    names, refusals = notebooks_and_sheets(root), []
    if missing := [name for name in names if not (root / name).is_file()]:
        advice = "Correct its line under only-include, or delete that line."
        raise BuildError(f"pyproject.toml lists {missing[0]}, which is not there. {advice}")
    (made := target / "notebooks/assignments").mkdir(parents=True)
    program = sys.executable, "-P", Path(__file__).with_name("assignments.py")
    run("make the assignments", *program, folder=made, PYTHONPATH=str(root / "src"))
    for name in names:
        if (target / name).exists():
            if _wording(root / name) != _wording(target / name):
                print(f"{name} is made from its source in {ASSIGNMENTS}, without your changes.")
            continue
        copy([name], root, target)
        if name.endswith(".ipynb"):
            try:
                nbformat.write(without_answers(name, root, uncommitted=uncommitted), target / name)
            except BuildError as refusal:
                refusals.append(str(refusal))
    if refusals:
        raise BuildError("\n".join(refusals))
    for name in names:
        _unlink(name, target, names)
    return names


def _unlink(name: str, target: Path, names: list[str]) -> None:
    """In one gathered file, remove each link to a file that is not published."""
    if name.endswith(".md"):
        text = unlinked((target / name).read_text(encoding="utf-8"), name, names)
        (target / name).write_text(text, encoding="utf-8")
    elif name.endswith(".ipynb"):
        notebook = nbformat.read(target / name, as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = unlinked(cell.source, name, names)
        nbformat.write(notebook, target / name)


def _wording(file: Path) -> list[str]:
    """What is typed in a notebook's cells, or the whole of any other file."""
    text = file.read_text(encoding="utf-8", errors="replace") if file.exists() else ""
    try:
        return [cell.source for cell in nbformat.reads(text, as_version=4).cells]
    except (ValueError, AttributeError, nbformat.ValidationError):
        return [text]


def manual(root: Path = ROOT) -> list[str]:
    """The README, and what it links to: the changelog, and pages and pictures in docs/."""
    readme = (root / "README.md").read_text(encoding="utf-8")
    linked = re.findall(r"\]\((docs/[^)#]+|CHANGELOG\.md)", readme)
    # The README ends with the manual's table of contents, so each page's last link sets the order.
    return ["README.md", *reversed(dict.fromkeys(reversed(linked)))]


def wheel_without_keys(work: Path) -> Path:
    """Build the package for the browser, without the assignments' sources, which hold keys."""
    files = [path for path in (ROOT / PACKAGE).rglob("*") if path.is_file()]
    names = [path.relative_to(ROOT).as_posix() for path in files]
    names = [name for name in names if not name.startswith(ASSIGNMENTS)]
    names += [f"{ASSIGNMENTS}/{name}.py" for name in ("__init__", "student_checks", "chain_checks")]
    names += ["pyproject.toml", "README.md", ".gitignore"]
    copy(names, ROOT, project := work / "package")
    return build_wheel(project)
