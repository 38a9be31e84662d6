"""Live controls. Each function returns a widget: leave it on a cell's last line to show it."""

from .explorer import explore, spread

__all__ = ["explore", "spread"]
