"""What every widget shares: controls above, one picture below, and a still for when it is off."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as w
from IPython.display import display

from ..pictures import svg
from ..pictures.svg import Picture

VIEW = "application/vnd.jupyter.widget-view+json"
#: JupyterLab's "model not found" after a still: a widget's output that has text but no elements.
DEAD_VIEW = ".jp-OutputArea-child:has([data-still]) + * > .lm-Panel:not(:has(*))"


class Message(w.HTML):
    """A line beside a control that says why a change was refused."""

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Show any refusal from the code inside, and otherwise clear the line."""
        try:
            yield
        except ValueError as refusal:
            self.say(refusal)
        else:
            self.say()

    def say(self, words: object = "", *, good: bool = False) -> None:
        """Show some words as plain text, or clear the line."""
        colour = svg.GREEN if good else svg.ORANGE
        style = f"border-left:4px solid {colour};padding:2px 8px;line-height:1.4"
        self.value = (
            f'<div role="alert" style="{style}">{escape(str(words))}</div>' if words else ""
        )


class Panel(w.VBox):
    """Controls, and the picture that `draw` makes from them.

    The picture is a single SVG, so all its parts change in the same instant, without flicker.
    """

    def __init__(self, name: str, controls: Sequence[w.Widget], draw: Callable[[], Picture]):
        self._name, self._draw = name, draw
        self._picture = draw()
        self.display, self.message = w.HTML(self._picture.svg), Message()
        super().__init__()
        # This style is on the page only while the widget is, and for that long it hides the still.
        still = f'[data-still="{self.model_id}"]'
        rule = f"{still}, .jp-OutputArea-child:has({still}) {{display:none}}"
        hider = w.HTML(f"<style>{rule}</style>", layout={"display": "none"})
        self.children = (*controls, self.message, w.VBox([self.display, hider]))

    def redraw(self, _change: object = None) -> None:
        """Draw afresh. If the package refuses the state, say why and keep the last picture."""
        try:
            self._picture = self._draw()
        except ValueError as refusal:
            self.message.say(f"{refusal} The picture still shows the settings before this.")
        else:
            self.message.say()
            self.display.value = self._picture.svg

    def watch(self, *controls: w.Widget) -> "Panel":
        """Redraw whenever one of `controls` changes its value."""
        for control in controls:
            control.observe(self.redraw, "value")
        return self

    def __repr__(self) -> str:
        return f"<Widget: {self._name}>"

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        """The widget, and a still picture for wherever no kernel is running."""
        words = f"A still picture. Run this cell to {self._name}."
        note = svg.paragraph(words, self._picture.width, 15, fill=svg.GREY, font_style="italic")
        still = svg.stack(note, self._picture)._repr_html_()
        view = {"model_id": self.model_id, "version_major": 2, "version_minor": 0}
        return {VIEW: view, "text/plain": repr(self), "text/html": still}

    def _ipython_display_(self) -> None:
        """Show them as two outputs. Given one, JupyterLab picks the widget even when it is dead."""
        bundle = self._repr_mimebundle_()
        view, image = bundle.pop(VIEW), bundle["text/html"]
        style = f"<style>{DEAD_VIEW} {{display:none}}</style>"
        still = f'<div data-still="{self.model_id}">{style}{image}</div>'
        display(bundle | {"text/html": still}, {VIEW: view, "text/plain": ""}, raw=True)
