"""Live controls. Each function returns a widget: leave it on a cell's last line to show it."""

from .explorer import explore, house_rules, spread
from .jumps import every_ladder, one_more_jump
from .playground import playground
from .playing import hand, race
from .ruin import ruin

__all__ = [
    "every_ladder",
    "explore",
    "hand",
    "house_rules",
    "one_more_jump",
    "playground",
    "race",
    "ruin",
    "spread",
]
