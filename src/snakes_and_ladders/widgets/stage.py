"""The part of a widget below its controls: the board, the words and the charts.

Python draws them, and stage.js shows them in the browser and reports what the reader does. The
two talk through a `Stage`, which is a plain ipywidgets model. anywidget only delivers the script.
It must carry nothing else: if a script takes more than two seconds to load, as it can on a busy
machine, anywidget throws away every later message to that widget.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

from ..pictures.inputs import printable
from .view import View

HERE = Path(__file__).parent


class Script(anywidget.AnyWidget):
    """Runs stage.js, which shows the stage with the id `stage`, and then hides the `still`."""

    # These are given as text, because anywidget would start a thread to watch a path for changes.
    _esm = (HERE / "stage.js").read_text(encoding="utf-8")
    _css = (HERE / "stage.css").read_text(encoding="utf-8")
    stage = traitlets.Unicode().tag(sync=True)
    still = traitlets.Unicode().tag(sync=True)


class Stage(w.Widget):
    """Holds what the script shows, and passes what the reader does to `actions`, by name."""

    scene = traitlets.Dict().tag(sync=True)
    pad = traitlets.Dict().tag(sync=True)  # what can be dragged, as dragging.py describes
    note = traitlets.Dict().tag(sync=True)
    running = traitlets.Bool(False).tag(sync=True)  # while Play is on, the script sends "tick"s

    def __init__(self) -> None:
        super().__init__(note={"words": "", "count": 0})
        # The script sends a "ping" to learn whether the kernel still answers.
        self.actions: dict[str, Callable[..., None]] = {"ping": lambda: self.send({})}
        self.on_msg(lambda _stage, message, _buffers: self.act(**message))

    def open(self) -> None:
        """Do nothing. ipywidgets calls this as a widget is made, when the stage is still empty."""

    def connect(self, still: str) -> Script:
        """Send the whole first scene to the browser in one message, and give what will show it."""
        super().open()
        return Script(stage=self.model_id, still=still)

    def act(self, action: str, **details: Any) -> None:
        """Do what the script asks, if this widget has such an action."""
        if action in self.actions:
            self.actions[action](**details)

    def show(self, view: View, motion: dict[str, Any] | None) -> None:
        """Show a view. If there is a `motion`, the script first plays it as an animation."""
        self.scene = {
            "board": view.board.svg if view.board else "",
            "large": bool(view.board and view.board.width > 700),
            "headline": view.headline,
            "remarks": [remark for remark in view.remarks if remark],
            "charts": [chart.svg for chart in view.charts],
            "rules": view.rules,
            "motion": motion,
        }

    def say(self, words: object = "", *, refusal: bool = False) -> None:
        """Show a message, or clear it. The count makes the script notice a repeated message."""
        self.note = {"words": printable(words), "refusal": refusal, "count": self.note["count"] + 1}
