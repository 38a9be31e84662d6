"""Who plays which game, and from where."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..basics.inputs import shown, whole

MOST_PLAYERS = 20


def seats(game: Any, players: int | None, starts: Any, *, default: int) -> list[tuple[Any, Any]]:
    """Each seat's game and start (None for the game's own). `game` may be a list of games."""
    if starts is not None and (
        not isinstance(starts, Sequence | np.ndarray) or isinstance(starts, str)
    ):
        raise ValueError(f"starts must be a list such as [75, 92], not {shown(starts)}.")
    games = game if isinstance(game, list | tuple) else None
    counts = {
        name: len(each) for name, each in [("starts", starts), ("games", games)] if each is not None
    }
    counts = counts if players is None else {"players": players} | counts
    sizes = {whole(size, f"The number of {name}", 1, MOST_PLAYERS) for name, size in counts.items()}
    if len(sizes) > 1:
        given = " but ".join(f"{size} {name}" for name, size in counts.items())
        raise ValueError(f"There are {given}. Give one of each for every seat.")
    size = sizes.pop() if sizes else default
    return list(
        zip(games or [game] * size, [None] * size if starts is None else starts, strict=True)
    )
