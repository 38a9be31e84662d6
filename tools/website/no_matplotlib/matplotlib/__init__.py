"""A stand-in for matplotlib, which has no wheel for the browser on PyPI. It draws nothing.

A chart's own code still runs, and works out its numbers and its description. The notebook then
shows that description on one line, and carries on.
"""

import sys
from typing import Any
from unittest.mock import MagicMock

import numpy as np
from IPython.core.getipython import get_ipython

NO_CHARTS = "This copy of the site has no matplotlib, so it cannot draw a chart."


class Figure(MagicMock):
    """Takes any drawing call, and remembers only its title, which begins the description."""

    def __init__(self, size: tuple[float, float], **_: Any) -> None:
        super().__init__()
        self.add_subplot.return_value.figure = self
        self.get_suptitle = lambda: self.suptitle.call_args.args[0]
        self.get_size_inches.return_value = np.array(size)
        self.savefig.side_effect = ValueError(NO_CHARTS)

    def _get_child_mock(self, /, **options: Any) -> MagicMock:
        return MagicMock(**options)


for name in "axes", "category", "figure", "layout_engine", "text", "ticker":
    sys.modules[f"{__name__}.{name}"] = MagicMock(Figure=Figure, StrCategoryFormatter=str)

shell: Any = get_ipython()
shell.display_formatter.ipython_display_formatter.for_type_by_name(
    "snakes_and_ladders.pictures.charts",
    "Chart",
    lambda chart: print(f"{NO_CHARTS} It would be: {chart.alt}"),
)
