"""The part of a widget that stage.js draws: a line for messages, the board, and the result."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..pictures.inputs import printable
from .view import View

HERE = Path(__file__).parent


class Stage(anywidget.AnyWidget):
    """Shows a view, and passes what the reader does to `actions`, by name."""

    # As text, because anywidget would watch a path for changes, in a thread.
    _esm = (HERE / "stage.js").read_text(encoding="utf-8")
    _css = (HERE / "stage.css").read_text(encoding="utf-8")
    scene = traitlets.Dict().tag(sync=True)
    pad = traitlets.Dict().tag(sync=True)  # see pictures/touch.py
    note = traitlets.Dict().tag(sync=True)
    running = traitlets.Bool(False).tag(sync=True)  # while it is, the script asks for "tick"s

    def __init__(self) -> None:
        super().__init__(note={"words": "", "count": 0})
        self.actions: dict[str, Callable[..., None]] = {}
        self.on_msg(lambda _stage, message, _buffers: self.act(**message))

    def act(self, action: str, **details: Any) -> None:
        """Do what the script asks, if this widget can."""
        if action in self.actions:
            self.actions[action](**details)

    def show(self, view: View, motion: dict[str, Any] | None) -> None:
        """Show a view, after the `motion` that leads to it."""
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
        """Show a message, or clear it. The count tells the script that it has had its answer."""
        self.note = {"words": printable(words), "refusal": refusal, "count": self.note["count"] + 1}
