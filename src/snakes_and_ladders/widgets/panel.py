"""What every widget shares: controls above, one picture below, and a still for when it is off."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as w

from ..pictures import svg
from ..pictures.svg import Picture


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
        super().__init__([*controls, self.message, self.display])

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

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Add a still picture, for wherever no kernel is running."""
        words = f"A still picture. Run this cell to {self._name}."
        note = svg.paragraph(words, self._picture.width, 15, fill=svg.GREY, font_style="italic")
        still = svg.stack(note, self._picture)._repr_html_()
        live = super()._repr_mimebundle_(**options)
        return {**live, "text/plain": repr(self), "text/html": still}
