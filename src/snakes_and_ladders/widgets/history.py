"""Undo and redo."""

from typing import Any

State = dict[str, Any]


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
