"""Who plays which game, and from where."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..inputs import require_int, short_repr

MOST_PLAYERS = 20


def parse_seats(
    game: Any, players: int | None, starts: Any, *, default: int
) -> list[tuple[Any, Any]]:
    """Each seat's game and start (None for the game's own). `game` may be a list of games."""
    counts = {} if players is None else {"players": players}
    if isinstance(starts, Sequence | np.ndarray) and not isinstance(starts, str):
        counts["starts"] = len(starts)
    elif starts is not None:
        raise ValueError(f"starts must be a list such as [75, 92], not {short_repr(starts)}.")
    if isinstance(game, list | tuple):
        counts["games"] = len(game)
    sizes = {
        require_int(size, f"The number of {name}", 1, MOST_PLAYERS) for name, size in counts.items()
    }
    if len(sizes) > 1:
        given = " but ".join(f"{size} {name}" for name, size in counts.items())
        raise ValueError(f"There are {given}. Give one of each for every seat.")
    size = sizes.pop() if sizes else default
    games = game if "games" in counts else [game] * size
    return list(zip(games, [None] * size if starts is None else starts, strict=True))
