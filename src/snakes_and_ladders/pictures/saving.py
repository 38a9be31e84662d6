"""Pictures as files."""

import os
import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from ..files.writing import offer_if_temporary, write_whole

#: How each kind of file begins. An SVG may have a declaration or comments first.
OPENINGS = {"png": rb"\x89PNG\r\n", "svg": rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg\b"}


def save_picture(path: str | os.PathLike[str], drawn_as: Callable[[str], bytes]) -> None:
    """Write `drawn_as("png")` or `drawn_as("svg")`. Only a picture of that kind is replaced."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"{path!r} is not a file name. Give one such as 'board.png'.")
    file = Path(os.path.expanduser(path))
    kind = file.suffix[1:].lower()
    if kind not in OPENINGS:
        raise ValueError(f"Cannot save '{path}'. End the name with .png or .svg.")
    try:
        if not file.parent.is_dir():
            raise ValueError(f"There is no folder '{file.parent}'. Make it, or choose another.")
        if file.exists() and not (file.is_file() and re.match(OPENINGS[kind], file.read_bytes())):
            raise ValueError(
                f"'{file}' exists, and is no {kind.upper()} picture. Use another name."
            )
        write_whole(file, drawn_as(kind))
        offer_if_temporary(file)
    except OSError as problem:
        raise ValueError(f"Cannot save '{file}': {problem.strerror}. Try elsewhere.") from None


def png_from(svg: str, zoom: float = 2) -> bytes:
    """An SVG drawing as a PNG, by default with enough pixels for print."""
    if not find_spec("resvg_py"):  # it has no build for Python in a browser
        raise ValueError("Only resvg_py can make this a PNG, and it is not here. Save it as .svg.")
    from resvg_py import svg_to_bytes

    # With no font, words are silently left out. Where Arial is missing, borrow matplotlib's.
    found = find_spec("matplotlib")
    fonts = [str(Path(found.origin).parent / "mpl-data/fonts")] if found and found.origin else []
    return svg_to_bytes(svg, zoom=zoom, font_dirs=fonts, sans_serif_family="DejaVu Sans")
