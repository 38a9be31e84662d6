"""Live controls. Each function returns a widget: leave it on a cell's last line to show it."""

from .explorer import explore, spread
from .jumps import every_ladder, one_more_jump
from .racing import race

__all__ = ["every_ladder", "explore", "one_more_jump", "race", "spread"]
