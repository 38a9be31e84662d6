"""Adding files to a folder that may hold somebody's work."""

import os
import secrets
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path


def differing(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The names that are taken in the folder, by something else."""
    there = [name for name in files if os.path.lexists(folder / name)]
    return [n for n in there if not (folder / n).is_file() or (folder / n).read_bytes() != files[n]]


def write_new(folder: Path, files: Mapping[str, bytes]) -> int:
    """Write the files that are not there yet, all or none, and count them."""
    missing = [name for name in files if not os.path.lexists(folder / name)]
    with ExitStack() as undo:
        for name in missing:
            try:
                _write(folder / name, files[name], undo)
            except OSError as problem:
                words = f"Cannot write {folder / name}: {problem.strerror or problem}."
                raise ValueError(f"{words} Nothing was written.") from None
        undo.pop_all()
    return len(missing)


def _write(path: Path, contents: bytes, undo: ExitStack) -> None:
    for parent in reversed(path.parents):
        if not parent.exists():
            parent.mkdir()
            undo.callback(parent.rmdir)
    # Only a whole file gets the real name, even if the program is killed halfway.
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    with draft.open("xb") as file:
        undo.callback(draft.unlink, missing_ok=True)
        file.write(contents)
    path.touch(exist_ok=False)  # fails, rather than replace a file that has just appeared
    undo.callback(path.unlink)
    draft.replace(path)
