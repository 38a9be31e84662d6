"""What every widget is made of.

A `Panel` keeps a *state*, which is a dict of all that the reader has chosen, in a `History`. After
each change it draws a `View` of that state, and sets every control from it. The `Stage` shows the
view in the browser, through stage.js. Where no kernel runs, a *still* picture takes its place.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as w
from IPython.display import display, update_display

from ..game import Game
from ..pictures import svg
from ..refusal import Refusal
from .stage import Stage
from .view import View

VIEW = "application/vnd.jupyter.widget-view+json"
#: Selects the words "model not found", which JupyterLab shows after a still if the widget is dead.
#: They are in an output that has text but no elements.
DEAD_VIEW = ".jp-OutputArea-child:has([data-still]) + * > .lm-Panel:not(:has(*))"

State = dict[str, Any]
WANTED = "wanted"  # the only key of a state that is not drawn, as controls.change_rules explains


class History:
    """Every state that a widget has been in, and which of them is the present one.

    >>> history = History({"faces": 6})
    >>> for faces in 7, 8:
    ...     history.record({"faces": faces}, gesture="slider")
    >>> history.step(-1)
    >>> history.present, history.can_step(-1), history.can_step(+1)
    ({'faces': 6}, False, True)
    """

    def __init__(self, first: State) -> None:
        self.first, self._states, self._place = first, [first], 0
        self._gesture: object = None

    @property
    def present(self) -> State:
        """The state on show."""
        return self._states[self._place]

    def record(self, state: State, gesture: object = None) -> None:
        """Move on to a new state. A run of changes by one `gesture` is undone all together."""
        if state != self.present:
            self._place += gesture is None or gesture != self._gesture
            self._states[self._place :], self._gesture = [state], gesture

    def can_step(self, way: int) -> bool:
        """Whether there is anything to undo (-1) or to redo (+1)."""
        return 0 <= self._place + way < len(self._states)

    def step(self, way: int) -> None:
        """Undo or redo, if possible."""
        if self.can_step(way):
            self._place, self._gesture = self._place + way, None


class Panel(w.VBox):
    """Controls above a stage, which shows `draw(**state)`.

    Only the state is kept. Every control is set from it, which is why any change can be undone.
    """

    def __init__(self, name: str, draw: Callable[..., View], **state: Any) -> None:
        self._name, self._draw, self.view = name, draw, draw(**state)
        self.saved_view = self.view  # the view that the still is to show
        self._displayed: View | None = None  # the view that the notebook's still shows now
        self._followers: list[Callable[[], None]] = []
        self._following = self._going_back = False
        super().__init__()
        self.history, self.stage = History(state), Stage()
        self.stage.actions |= {"step": self.step, "rest": self._update_still}
        self.stage.show(self.view, None)

    @property
    def state(self) -> State:
        """All that the reader has chosen."""
        return self.history.present

    @property
    def game(self) -> Game:
        """The game as the reader has made it."""
        game: Game = self.state["game"]
        return game

    def arrange(self, *controls: w.Widget) -> "Panel":
        """Put the controls in place. They all go above the stage, so no redraw can move one."""
        self.children = (*controls, self.stage.connect(still=self.model_id))
        self.add_class("sl-panel")
        return self

    def follow(self, follower: Callable[[], None]) -> None:
        """Call `follower` now, and whenever the state changes."""
        self._followers.append(follower)
        self._tell([follower])

    def bind(self, control: w.Widget, read: Callable[[], Any], write: Callable[[Any], None]) -> Any:
        """Keep a control showing `read()`, and `write` whatever the reader sets it to."""
        typed, shown = isinstance(control, w.Text | w.Textarea), None

        def show() -> None:
            nonlocal shown
            value = read()
            # Text that was refused stays in its box, so that the reader can correct it.
            if not typed or value != shown or self._going_back:
                control.value = shown = value

        def changed(change: dict[str, Any]) -> None:
            if not self._following:
                with self.explaining():
                    write(change["new"])

        self.follow(show)
        control.observe(changed, "value")
        return control

    def slider(self, label: str, key: str, least: int, most: int) -> w.IntSlider:
        """A slider for a whole number in the state."""
        control = w.IntSlider(least, min=least, max=most, description=label)
        return self.bind(
            control, lambda: self.state[key], lambda new: self.change(gesture=key, **{key: new})
        )

    def menu(self, label: str, key: str, options: Any) -> w.Dropdown:
        """A menu for one thing in the state."""
        control = w.Dropdown(options=options, description=label)
        return self.bind(control, lambda: self.state[key], lambda new: self.change(**{key: new}))

    def button(self, label: str, action: Callable[[], None]) -> w.Button:
        """A button that calls `action`, and explains any refusal."""
        control = w.Button(description=label)
        control.on_click(self.explaining()(lambda _: action()))
        return control

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn a refusal into a message, and put the controls back."""
        try:
            yield
        except Refusal as refusal:
            self.stage.say(refusal, refusal=True)
            self._tell(self._followers)

    def change(self, *, gesture: object = None, motion: Any = None, **changes: Any) -> None:
        """Change some of the state. See `History.record` for a gesture."""
        self.history.record(self.state | changes, gesture)
        self._refresh(motion)

    def open_with(self, **changes: Any) -> None:
        """Change the first state. If it has no result, show the refusal, and do not raise it."""
        self.history = History(self.state | changes)
        self._refresh(None)

    def step(self, way: int) -> None:
        """Undo (-1) or redo (+1)."""
        self.history.step(way)
        self._go_back()

    def reset(self) -> None:
        """Return to the first state. That too can be undone."""
        self.history.record(self.history.first)
        self._go_back()

    def _go_back(self) -> None:
        self.stage.running, self._going_back = False, True
        try:
            self._refresh(None)
        finally:
            self._going_back = False

    def _refresh(self, motion: Any) -> None:
        """Draw the state. One with no result is allowed, as a slider may have to cross it."""
        try:
            self.view = self._draw(**{k: v for k, v in self.state.items() if k != WANTED})
        except Refusal as refusal:
            self.view = View(self.state.get("game"), "No result", [str(refusal)])
        self.saved_view = self.view
        with self.stage.hold_sync():
            self.stage.show(self.view, motion)
            self.stage.say()
            self._tell(self._followers)

    def _tell(self, followers: list[Callable[[], None]]) -> None:
        self._following = True  # setting a control must not count as the reader moving it
        try:
            for follower in followers:
                follower()
        finally:
            self._following = False

    def __repr__(self) -> str:
        return f"<Widget: {self._name}>"

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        """The widget, and a still picture for wherever no kernel is running."""
        picture = self.saved_view.still()
        words = f"A still picture. Run the notebook down to here, to {self._name}."
        note = svg.paragraph(words, picture.width, 15, fill=svg.GREY, font_style="italic")
        still = svg.stack(note, picture)._repr_html_()
        view = {"model_id": self.model_id, "version_major": 2, "version_minor": 0}
        return {VIEW: view, "text/plain": repr(self), "text/html": still}

    def _ipython_display_(self) -> None:
        """Show the still and the widget as two outputs.

        If they were one output, JupyterLab would show the widget even when it is dead.
        """
        view, still = self._outputs()
        display(still, raw=True, display_id=self.model_id)
        display(view, raw=True)

    def _update_still(self) -> None:
        """Redraw the still, so that a saved notebook has what the reader sees. stage.js asks."""
        if self._displayed not in (None, self.view):
            self.saved_view = self.view
            update_display(self._outputs()[1], raw=True, display_id=self.model_id)

    def _outputs(self) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle, self._displayed = self._repr_mimebundle_(), self.saved_view
        view, image = bundle.pop(VIEW), bundle["text/html"]
        style = f"<style>{DEAD_VIEW} {{display:none}}</style>"
        still = f'<div data-still="{self.model_id}">{style}{image}</div>'
        return {VIEW: view, "text/plain": ""}, bundle | {"text/html": still}
