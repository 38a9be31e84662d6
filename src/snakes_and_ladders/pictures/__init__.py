"""Pictures for the notebooks. Each function returns something that a notebook cell shows."""

from .board import draw_board as board
from .charts import bars, heat_map, histogram, lines, scatter, settling
from .graph import draw_graph as graph
from .jumps import jump_map
from .tables import matrix, table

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
