"""Who plays, and from where."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..basics.inputs import shown, whole

MOST_PLAYERS = 20


def seats(
    starting: Callable[[Any], Any], players: int | None, starts: Any, *, default: int
) -> tuple[Any, ...]:
    """Where each player sets out, in seat order, from a number of players or a list of starts.

    `starting` is the game's or the chain's method of that name.
    """
    if players is not None:
        players = whole(players, "The number of players", 1, MOST_PLAYERS)
    if starts is None:
        return (starting(None),) * (players or default)
    if not isinstance(starts, Sequence | np.ndarray) or isinstance(starts, str):
        raise ValueError(f"starts must be a list such as [75, 92], not {shown(starts)}.")
    whole(len(starts), "The number of starts", 1, MOST_PLAYERS)
    if players not in (None, len(starts)):
        raise ValueError(f"There are {players} players but {len(starts)} starts. Give only starts.")
    return tuple(map(starting, starts))
