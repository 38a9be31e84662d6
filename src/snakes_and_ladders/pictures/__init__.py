"""Pictures for the notebooks. Each function returns something that a notebook cell shows."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .board import draw_board as board
from .graph import draw_graph as graph
from .tables import matrix, table

if TYPE_CHECKING:
    from .length_charts import histogram, settling
    from .matrix_charts import heat_map, jump_map
    from .number_charts import bars, lines, scatter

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
_CHARTS = {
    ".length_charts": ("histogram", "settling"),
    ".matrix_charts": ("heat_map", "jump_map"),
    ".number_charts": ("bars", "lines", "scatter"),
}


def __getattr__(name: str) -> Any:
    """Load the charts on first use, because only they need matplotlib."""
    for module, charts in _CHARTS.items():
        if name in charts:
            return getattr(import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
