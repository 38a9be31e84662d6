"""Pictures for the notebooks. Each function returns something that a notebook cell shows."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .board import draw_board as board
from .graph import draw_graph as graph
from .tables import matrix, table

if TYPE_CHECKING:
    from .charts import bars, heat_map, histogram, jump_map, lines, scatter, settling

__all__ = [
    "bars",
    "board",
    "graph",
    "heat_map",
    "histogram",
    "jump_map",
    "lines",
    "matrix",
    "scatter",
    "settling",
    "table",
]


def __getattr__(name: str) -> Any:
    """Load the charts on first use, because only they need matplotlib."""
    if name in __all__:
        return getattr(import_module(".charts", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
