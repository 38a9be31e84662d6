"""Writing files in a folder that may hold somebody's work.

Every file is written in one way: as a hidden draft beside it, which gets the real name once it is
whole. So a full disk, Ctrl-C or a power cut leaves each file either whole or as it was.
"""

import os
import secrets
import shutil
import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from html import escape
from pathlib import Path
from urllib.parse import quote

from ..display import short_repr
from ..refusal import Refusal

FileName = str | os.PathLike[str]


def as_path(name: FileName) -> Path:
    """The file that a reader names, where `~` is their home folder."""
    if not isinstance(name, str | os.PathLike) or not str(name).strip() or "\0" in str(name):
        raise Refusal(f"{short_repr(name)} is not a file name, like 'game.json' or 'board.png'.")
    return Path(os.path.expanduser(name))


def in_a_folder(name: FileName) -> Path:
    """A file to write. Its folder must exist, since a missing one is most likely mistyped."""
    if not os.path.isdir((file := as_path(name)).parent):
        raise Refusal(f"There is no folder '{file.parent}'. Make it, or choose another.")
    return file


def differing(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The names that are taken in the folder, by something else."""
    there = [name for name in files if os.path.lexists(folder / name)]
    return [n for n in there if not (folder / n).is_file() or (folder / n).read_bytes() != files[n]]


def write_new(folder: Path, files: Mapping[str, bytes]) -> int:
    """Write the files that are not there yet, in order, all or none, and count them."""
    missing = [name for name in files if not os.path.lexists(folder / name)]
    with ExitStack() as undo:
        for name in missing:
            _write(folder / name, files[name], _name_new, undo)
            undo.callback((folder / name).unlink)
        undo.pop_all()
    return len(missing)


def write_whole(path: Path, contents: bytes) -> None:
    """Create or replace one file. It keeps its permissions, and a link still points to it."""
    with ExitStack() as undo:
        _write(Path(os.path.realpath(path)), contents, _replace, undo)
        undo.pop_all()


def is_temporary(path: Path) -> bool:
    """Whether a file would be gone when the page is reloaded.

    Python in a browser has lasting files only under /drive, which is the file list. With no service
    worker, as in some private windows, there is no such folder.
    """
    return sys.platform == "emscripten" and not path.resolve().is_relative_to("/drive")


def download_link(name: str, contents: bytes, label: str) -> str:
    """A link that holds the file itself, so it still works if the kernel has died."""
    address = f"data:application/octet-stream,{quote(contents)}"
    return f'<a class="sl-button" download="{escape(name)}" href="{address}">{escape(label)}</a>'


def offer_if_temporary(path: Path) -> None:
    """Show a link to download a file that was just written, if it would not last."""
    if is_temporary(path):
        from IPython.display import display

        link = download_link(path.name, path.read_bytes(), f"Download {path.name}")
        display({"text/html": f"This window cannot keep that file. <u>{link}</u>"}, raw=True)


def _write(
    path: Path, contents: bytes, publish: Callable[[Path, Path], None], undo: ExitStack
) -> None:
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        # Each step's undoing is noted first, since Ctrl-C can come between any two lines.
        for parent in reversed(path.parents):
            if not parent.exists():
                undo.callback(_tidy, parent.rmdir)
                parent.mkdir()
        undo.callback(_tidy, draft.unlink)
        with draft.open("xb") as file:
            undo.callback(_tidy, file.close)  # Windows cannot delete a file that is still open.
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())  # or the name might reach the disk before the contents
        publish(draft, path)
    except OSError as problem:
        cause = problem.strerror or problem
        raise Refusal(f"Cannot write {path}: {cause}. Nothing was written.") from None


def _name_new(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # fails, rather than replace a file that has just appeared
    except (AttributeError, OSError):  # a browser or a memory stick has no links
        if os.path.lexists(path):
            raise OSError("Another program has just made it") from None
        draft.rename(path)
    _tidy(draft.unlink)


def _replace(draft: Path, path: Path) -> None:
    if path.exists():
        if not (path.is_file() and os.access(path, os.W_OK)):
            raise OSError("It is read-only, or is not a file")
        with suppress(OSError):  # some file systems have no permissions to copy
            shutil.copymode(path, draft)
    draft.replace(path)


def _tidy(remove: Callable[[], None]) -> None:
    with suppress(OSError):  # it was never made, or it is a folder that now holds something
        remove()
