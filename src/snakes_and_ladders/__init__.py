"""Markov chains through Snakes and Ladders: a board, a simulator and a matrix solver.

>>> import snakes_and_ladders as sl
>>> game = sl.Game(sl.boards.HOMEWORK, die=4)
>>> sl.Chain(game, exact=True).expected_turns()
Fraction(69, 8)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .markov.chain import MarkovChain
from .reading import parse_jumps, read_board, read_game, write_game
from .rules import boards
from .rules.board import Board
from .rules.game import Game
from .simulator.play import play
from .simulator.run import Share
from .simulator.simulate import simulate
from .solver.chain import Chain
from .solver.effects import jump_effects
from .solver.hands import best_play
from .solver.race import Race

if TYPE_CHECKING:
    from . import pictures, widgets
    from .course import check
    from .widgets import explore

__all__ = [
    "Board",
    "Chain",
    "Game",
    "MarkovChain",
    "Race",
    "Share",
    "best_play",
    "boards",
    "check",
    "explore",
    "jump_effects",
    "parse_jumps",
    "pictures",
    "play",
    "read_board",
    "read_game",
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
