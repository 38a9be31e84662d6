"""An instructor's folder: its settings, and telling which versions it already holds."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ...refusal import Refusal
from .cells import cell_name, read
from .sources import filled

SETTINGS = ".gitignore", "nbgrader_config.py"
SEED = "keys/seed.txt"
#: The SHA-256 of the second release's nbgrader_config.py. That file held marking code of its own,
#: so `assign` must replace it before our later fixes can reach its folder.
RELEASED_SETTINGS = "ac2971792025d64b4788997b523e45bec79acb194b144fe51348b216b6756219"
#: The code that sets the board or the matrix, in each assignment that has versions.
SETUPS = {1: r"^JUMPS = .*", 3: r"^MATRIX = \[[^=]*?\]\s*,?\s*\]"}
#: The parts of the code that say which board, die and squares, or which chain, a notebook is about.
QUESTION = (
    "|".join(SETUPS.values()),
    r"^START, LAST, FACES = .*",
    r"^GAME = .*",
    r"visit=\d+, start=\d+",
)


def settings() -> dict[str, str]:
    """The text of the files that set up an instructor's folder for git and nbgrader."""
    return {name: filled(f"{name.lstrip('.')}.txt", {}) for name in SETTINGS}


def is_outdated(path: Path) -> bool:
    """Whether a file holds an earlier release's settings, and nothing of the instructor's."""
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == RELEASED_SETTINGS


def require_no_other_assignment(folder: Path, assignment: int) -> None:
    """Refuse a folder that has versions of another assignment, which would have the same names."""
    for path in sorted(folder.glob("*/version_*/assignment.ipynb")):
        if (found := _assignment_in(path)) == assignment:
            return
        if found:
            raise Refusal(
                f"{folder} holds versions of assignment {found}. Nothing was written. Use another "
                f"folder for assignment {assignment}, or add to this one with --assignment {found}."
            )


def _assignment_in(path: Path) -> int | None:
    """The number of the assignment in a file, unless the file is too damaged to tell."""
    with suppress(Refusal, AttributeError):
        code = _setting_code(read(path))
        return next(
            (n for n, setup in SETUPS.items() if re.search(setup, code, re.MULTILINE)), None
        )
    return None


def is_same_version(folder: Path, name: str, files: Mapping[str, str]) -> bool:
    """Whether the folder's file `name` sets the same question as ours, perhaps in other words.

    The question is read from a notebook's code. For a sheet, we look at the notebooks of the same
    version. For a table of answers, we look at those of the first version.
    """
    version = Path(name).parent.name.replace("keys", "version_001")
    pair = [f"{side}/{version}/assignment.ipynb" for side in ("keys", "students")]
    for each in [name] if name in pair else pair:
        with suppress(Refusal, AttributeError):  # The file is missing, or is not a notebook.
            if _question(read(folder / each)) == _question(nbformat.reads(files[each], 4)):
                return True
    return False


def _question(notebook: NotebookNode) -> set[str]:
    """What the code of a copy or key says that the question is about, whatever its wording."""
    return set(re.findall("|".join(QUESTION), _setting_code(notebook), re.MULTILINE))


def _setting_code(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells if cell_name(cell) in ("setup", "q1b"))
