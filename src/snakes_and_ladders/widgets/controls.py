"""Plain controls, wired to a panel. Their sizes are in stage.css."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from .panel import Panel


def row(*controls: w.Widget) -> w.HBox:
    """Controls side by side, wrapping on a narrow screen."""
    return w.HBox(controls)


def reveal(wanted: bool, *controls: w.Widget) -> None:
    """Show or hide some controls."""
    for control in controls:
        control.layout.display = "" if wanted else "none"  # Pyodide would not send a None


def slider(panel: Panel, label: str, key: str, least: int, most: int) -> w.IntSlider:
    """A slider for a whole number in the state."""
    control = w.IntSlider(least, min=least, max=most, description=label)
    return panel.bind(
        control, lambda: panel.state[key], lambda new: panel.change(gesture=key, **{key: new})
    )


def menu(panel: Panel, label: str, key: str, options: Any) -> w.Dropdown:
    """A menu for one thing in the state."""
    control = w.Dropdown(options=options, description=label)
    return panel.bind(control, lambda: panel.state[key], lambda new: panel.change(**{key: new}))


def field(label: str, example: str) -> w.Text:
    """A box that reports what was typed when Enter is pressed or the box is left."""
    return w.Text(description=label, placeholder=example, continuous_update=False)


def button(panel: Panel, label: str, action: Callable[[], None]) -> w.Button:
    """A button that calls `action`, and explains any refusal."""
    control = w.Button(description=label)
    control.on_click(panel.explaining()(lambda _: action()))
    return control


def undoing(panel: Panel) -> w.HBox:
    """Undo, Redo and Reset."""
    undo = button(panel, "Undo", lambda: panel.step(-1))
    redo = button(panel, "Redo", lambda: panel.step(+1))

    def enable() -> None:
        undo.disabled, redo.disabled = (not panel.history.can_step(way) for way in (-1, +1))

    panel.follow(enable)
    return row(undo, redo, button(panel, "Reset", panel.reset))


def play_button(panel: Panel, begin: Callable[[], None], advance: Callable[[], bool]) -> w.Button:
    """Play and Pause. Each tick calls `advance`, which says whether there is more to come."""
    stage = panel.stage

    def toggle() -> None:
        stage.running = not stage.running
        if stage.running:
            stage.actions["tick"] = tick
            begin()

    def tick(count: int) -> None:
        if stage.running and count == stage.note["count"]:  # each copy on the page sends its own
            stage.running = advance()

    control = button(panel, "Play", toggle)
    control.add_class("sl-steady")
    stage.observe(
        lambda now: setattr(control, "description", "Pause" if now.new else "Play"), "running"
    )
    return control


def folds(groups: dict[str, list[w.Widget]]) -> tuple[w.HBox, w.VBox]:
    """A button for each group of controls, and the place where one group at a time unfolds."""
    boxes = {name: w.VBox(group).add_class("sl-fold") for name, group in groups.items()}
    buttons = {name: w.Button() for name in groups}

    def unfold(wanted: str) -> None:
        for name, box in boxes.items():
            reveal(opening := name == wanted and box.layout.display == "none", box)
            buttons[name].description = f"{name} {'▾' if opening else '▸'}"

    for name, control in buttons.items():
        control.on_click(lambda _, name=name: unfold(name))
    unfold("")
    return row(*buttons.values()), w.VBox(list(boxes.values()))
