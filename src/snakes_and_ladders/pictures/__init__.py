"""Pictures for the notebooks. Each function returns something that a notebook cell shows."""

from .board import draw_board as board
from .charts import bars, heat_map, histogram, lines, settling
from .graph import draw_graph as graph
from .tables import table

__all__ = ["bars", "board", "graph", "heat_map", "histogram", "lines", "settling", "table"]
