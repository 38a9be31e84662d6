"""Jumps from typed text."""

import re

from .inputs import shown


def parse_jumps(text: str) -> dict[int, int]:
    """Read jumps typed as pairs of squares.

    >>> parse_jumps("2->7, 5->3")
    {2: 7, 5: 3}
    """
    jumps: dict[int, int] = {}
    for piece in filter(str.strip, re.split(r"[,;\n]", text)):
        pair = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:->|→|:|to|-)\s*([0-9]{1,9})\s*", piece)
        if not pair:
            raise ValueError(f"{shown(piece.strip())} is not a jump. Write one as 2->7.")
        source, target = map(int, pair.groups())
        if source in jumps:
            raise ValueError(f"Two jumps begin on square {source}. Keep one of them.")
        jumps[source] = target
    return jumps
