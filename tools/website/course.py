"""What gets published. Each file is named, since readers keep homework and marks beside them."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from .programs import ROOT, BuildError, copy, run

PACKAGE = "src/snakes_and_ladders"
#: The assignments' sources hold their solutions. A student's copy imports only `__init__.py`.
ASSIGNMENTS = f"{PACKAGE}/course/assignments"
SIGNS_OF_A_KEY = "### BEGIN SOLUTION", "# Key to assignment"


def is_key(path: str) -> bool:
    """Whether a path, or a link, leads into a folder of keys."""
    return "keys" in path.split("/")


def notebooks_and_sheets(root: Path = ROOT) -> list[str]:
    """The files under notebooks/ that pyproject.toml names, without the keys."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    named = project["tool"]["hatch"]["build"]["only-include"]
    names = [name for name in named if name.startswith("notebooks/") and not is_key(name)]
    for name in names:
        text = (root / name).read_text(encoding="utf-8")
        if any(sign in text for sign in SIGNS_OF_A_KEY):
            raise BuildError(f"{name} holds an assignment's key. Put the student's copy back.")
    return names


def manual(root: Path = ROOT) -> list[str]:
    """The README, and the pages and pictures in docs/ that it links to."""
    linked = re.findall(r"\]\((docs/[^)#]+)", (root / "README.md").read_text(encoding="utf-8"))
    # The README ends with the manual's table of contents, so each page's last link sets the order.
    return ["README.md", *reversed(dict.fromkeys(reversed(linked)))]


def edited(names: list[str], root: Path = ROOT) -> list[str]:
    """Those that differ from the last commit, as one with somebody's answers in it would."""
    if not (git := shutil.which("git")):
        return []
    command = [git, "diff", "--name-only", "--relative", "HEAD", "--", *names]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    return done.stdout.splitlines() if done.returncode == 0 else []


def wheel_without_keys(work: Path) -> Path:
    """The package for the browser. The ordinary wheel also has the notebooks, keys and all."""
    files = [path for path in (ROOT / PACKAGE).rglob("*") if path.is_file()]
    names = [path.relative_to(ROOT).as_posix() for path in files]
    names = [name for name in names if not name.startswith(ASSIGNMENTS)]
    names += [f"{ASSIGNMENTS}/__init__.py", "pyproject.toml", "README.md", ".gitignore"]
    copy(names, ROOT, project := work / "package")
    run("build the package", sys.executable, "-m", "hatchling", "build", "-twheel", folder=project)
    [wheel] = project.glob("dist/*.whl")
    return wheel
