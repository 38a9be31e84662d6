"""Markov chains through Snakes and Ladders: a board, a simulator and a matrix solver.

>>> import snakes_and_ladders as sl
>>> game = sl.Game(sl.boards.HOMEWORK, die=4)
>>> sl.Chain(game, exact=True).expected_turns()
Fraction(69, 8)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import boards
from .analysis.best_play import best_play
from .analysis.jump_effects import jump_effects
from .board import Board
from .files import parse_jumps, read_board, read_game, write_game
from .fitting import fit
from .game import Game
from .markov import MarkovChain
from .refusal import Refusal
from .simulator import Share, play, sample_path, simulate
from .solver import Chain, Race

if TYPE_CHECKING:
    from . import pictures, widgets
    from .course import check
    from .widgets.explorer import explore

__all__ = [
    "Board",
    "Chain",
    "Game",
    "MarkovChain",
    "Race",
    "Refusal",
    "Share",
    "best_play",
    "boards",
    "check",
    "explore",
    "fit",
    "jump_effects",
    "parse_jumps",
    "pictures",
    "play",
    "read_board",
    "read_game",
    "sample_path",
    "simulate",
    "widgets",
    "write_game",
]


def __getattr__(name: str) -> Any:
    """Load the upper layers on first use, because matplotlib and ipywidgets are slow to import."""
    if name == "explore":
        return import_module(".widgets", __name__).explore
    if name == "check":
        return import_module(".course.check", __name__)
    if name in ("pictures", "widgets"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
