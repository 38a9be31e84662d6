"""Writing files in a folder that may hold somebody's work.

Every file is first written as a hidden draft in the same folder. The draft is given the real name
only when it is complete. So after a full disk, Ctrl-C or a power cut, each file is either complete
or unchanged.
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
    """The path for a file name that a reader gave, in which `~` means their home folder."""
    if not isinstance(name, str | os.PathLike) or not str(name).strip() or "\0" in str(name):
        raise Refusal(f"{short_repr(name)} is not a file name. Give one such as 'game.json'.")
    return Path(os.path.expanduser(name))


def in_a_folder(name: FileName) -> Path:
    """The path of a file to write. A folder that does not exist is refused, as a likely typo."""
    if not os.path.isdir((file := as_path(name)).parent):
        raise Refusal(f"There is no folder '{file.parent}'. Make it, or choose another.")
    return file


def differing(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The names in `files` that already exist in the folder, but with different contents."""
    there = [name for name in files if os.path.lexists(folder / name)]
    return [n for n in there if not (folder / n).is_file() or (folder / n).read_bytes() != files[n]]


def write_new(folder: Path, files: Mapping[str, bytes]) -> int:
    """Write, in order, those of `files` that do not exist yet, and return how many there were.

    If any of them cannot be written, the ones that this call has written are removed again.
    """
    missing = [name for name in files if not os.path.lexists(folder / name)]
    with ExitStack() as undo:
        for name in missing:
            _write(folder / name, files[name], _name_new, undo)
            undo.callback((folder / name).unlink)
        undo.pop_all()
    return len(missing)


def write_whole(path: Path, contents: bytes) -> None:
    """Create or replace one file. A replaced file keeps its permissions and its symbolic links."""
    with ExitStack() as undo:
        _write(Path(os.path.realpath(path)), contents, _replace, undo)
        undo.pop_all()


def is_temporary(path: Path) -> bool:
    """Whether a file would be gone when the page is reloaded.

    Python in a browser keeps only the files under /drive, the folder that JupyterLite's file list
    shows. That folder needs a service worker, so it is missing in some private windows.
    """
    return sys.platform == "emscripten" and not path.resolve().is_relative_to("/drive")


def download_link(name: str, contents: bytes, label: str) -> str:
    """A link that holds the file itself, so it still works if the kernel has died."""
    address = f"data:application/octet-stream,{quote(contents)}"
    return f'<a class="sl-button" download="{escape(name)}" href="{address}">{escape(label)}</a>'


def offer_if_temporary(path: Path) -> None:
    """Show a link to download a file that was just written, if the browser will not keep it."""
    if is_temporary(path):
        from IPython.display import display

        link = download_link(path.name, path.read_bytes(), f"Download {path.name}")
        display({"text/html": f"This window cannot keep that file. <u>{link}</u>"}, raw=True)


def _write(
    path: Path, contents: bytes, publish: Callable[[Path, Path], None], undo: ExitStack
) -> None:
    """Write a draft, and give it its name with `publish`. Add the steps that undo it to `undo`."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        # Ctrl-C can come between any two lines, so record how to undo each step before taking it.
        for parent in reversed(path.parents):
            if not parent.exists():
                undo.callback(_tidy, parent.rmdir)
                parent.mkdir()
        undo.callback(_tidy, draft.unlink)
        with draft.open("xb") as file:
            undo.callback(_tidy, file.close)  # Windows cannot delete a file that is still open.
            file.write(contents)
            file.flush()
            # Wait for the contents to reach the disk, or a power cut could leave an empty file.
            os.fsync(file.fileno())
        publish(draft, path)
    except OSError as problem:
        cause = problem.strerror or problem
        raise Refusal(f"Cannot write {path}: {cause}. Nothing was written.") from None


def _name_new(draft: Path, path: Path) -> None:
    try:
        # Unlike renaming, making a link fails if another file has just taken the name.
        os.link(draft, path)
    except (AttributeError, OSError):
        # Either the name is taken, or links cannot be made here, as in a browser or on a USB stick.
        if os.path.lexists(path):
            raise OSError("Another program has just made a file with that name") from None
        draft.rename(path)
    _tidy(draft.unlink)


def _replace(draft: Path, path: Path) -> None:
    if path.exists():
        if not (path.is_file() and os.access(path, os.W_OK)):
            raise OSError("It is read-only, or is not a file")
        with suppress(OSError):  # Some file systems have no permissions to copy.
            shutil.copymode(path, draft)
    draft.replace(path)


def _tidy(remove: Callable[[], None]) -> None:
    """Undo one step, if possible. A file may never have been made, or a folder may be in use."""
    with suppress(OSError):
        remove()
