"""Calling a student's function, so that whatever it does, the check comes back with a report.

The hard case is a loop that never ends. Python in a browser has no threads, signals or second
process to end it with, so the function runs under a tracer (see `sys.settrace`), in three stages:

1. The tracer counts the steps of the student's own code, and raises `Stopped` after too many.
   A check's die raises it too, when it runs out of rolls.
2. As a rule, `Stopped` comes out of the function, and `call` reports it.
3. But a bare `except:` swallows it, and Python switches off a tracer that has raised. So the watch
   keeps a weak reference to each `Stopped`, whose callback runs as the `except` block lets go of
   it. That switches the tracer on again, with no steps left. The next `Stopped` is thus raised
   just outside that `try`, and so on outwards until none is left to swallow it.
"""

import inspect
import sys
import weakref
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, replace
from types import FrameType
from typing import Any

from IPython.utils.capture import capture_output

from ...display import short_repr
from ...refusal import Refusal, is_readers_code
from .verdict import Verdict

#: The limit for one call of a student's function. Even a long game takes only a few thousand.
MOST_PYTHON_STEPS = 3_000_000


class Stopped(BaseException):
    """Raised inside the function to end it. Its text says what the function was still doing."""


class _Watch:
    """The tracer for one call of a student's function."""

    def __init__(self) -> None:
        self.steps_left = MOST_PYTHON_STEPS
        self.why = f"was still running after {MOST_PYTHON_STEPS:,} steps of Python"
        self.last_stop: weakref.ref[Stopped] | None = None

    def on_call(self, frame: FrameType, *_: Any) -> None:
        """Follow the student's own code. A library may be slow, but must not be stopped halfway."""
        if is_readers_code(frame):
            # Count instructions as well as lines, since a one-line loop reaches no new line.
            frame.f_trace, frame.f_trace_opcodes = self.on_step, True

    def on_step(self, frame: FrameType, event: str, detail: Any) -> None:
        """Count a step, and stop the function if it was one too many."""
        self.steps_left -= 1
        if event == "exception":
            if isinstance(detail[1], Stopped):  # The check's die has run out of rolls.
                self.watched(detail[1], frame)
        elif self.steps_left < 0:
            raise self.watched(Stopped(self.why), frame)

    def watched(self, stop: Stopped, frame: FrameType) -> Stopped:
        """Return `stop`, having arranged to stop the function again if it swallows this one."""
        self.why = str(stop)
        self.last_stop = weakref.ref(stop, lambda _: self.on_swallowed(frame))
        return stop

    def on_swallowed(self, frame: FrameType) -> None:
        """Switch the tracer on again, so that it stops the function at its next step."""
        self.steps_left = 0
        sys.settrace(self.on_call)
        self.on_call(frame)


@dataclass(frozen=True)
class Outcome:
    """What one call returned or raised, and what it printed."""

    value: Any
    printed: str

    def __str__(self) -> str:
        if isinstance(self.value, Stopped):
            return f"Your function {self.value}, so the check stopped it."
        if isinstance(self.value, BaseException):
            error = f"{type(self.value).__name__}: {str(self.value)[:300]}".rstrip(".: ")
            if type(self.value) is NameError:
                error += ". If another cell sets that name, run that cell first"
            return f"Your function raised {error}."
        if self.value is None and self.printed:
            return "Your function returned None. (Printing a value does not return it.)"
        return f"Your function returned {short_repr(self.value, 80)}."


def call(function: Callable[..., Any], *arguments: Any) -> Outcome:
    """Call a student's function, and report what it returned or raised, and what it printed."""
    debugger, watch = sys.gettrace(), _Watch()
    with capture_output() as output:  # This also holds back whatever the function displays.
        sys.settrace(watch.on_call)
        try:
            value = _plain(function(*arguments))
        except NotImplementedError:
            value = ...
        except (Exception, Stopped, SystemExit) as error:
            value = error.with_traceback(None)
        finally:
            watch.last_stop = None  # Dropping the weak reference cancels its callback.
            sys.settrace(debugger)
    if value is None and _unwritten(function):
        value = ...
    return Outcome(value, output.stdout + output.stderr)


def _plain(value: Any) -> Any:
    """Turn NumPy's values into Python's, and copy a sequence, which a later call may change."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set):
        items = [item.tolist() if hasattr(item, "tolist") else item for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    return value


def _unwritten(function: Any) -> bool:
    """Whether the function's body is as short as `...`, so that it cannot have done anything."""

    def blank() -> None:
        """A docstring, as a student's function may have."""
        ...

    code = getattr(function, "__code__", None)
    return code is not None and len(code.co_code) <= len(blank.__code__.co_code)


def misfit(function: Any, count: int, wanted: str) -> str:
    """Why the function cannot be called with `count` arguments, or nothing if it can."""
    if not callable(function):
        raise Refusal(
            f"This check needs your function itself, not {short_repr(function)}. "
            "Give its name without brackets."
        )
    try:
        signature = inspect.signature(function)
        signature.bind(*range(count))
    except TypeError:
        names = ", ".join(signature.parameters)
        return f"Your function takes ({names}), but it must take {wanted}."
    except ValueError:  # Some built-in functions do not say what arguments they take.
        pass
    return ""


def with_printing(verdict: Verdict, outcome: Outcome) -> Verdict:
    """The verdict, and under it the start of anything that the function printed."""
    lines = outcome.printed.splitlines()
    kept = [line[:120] for line in lines[:10]]
    if len(lines) > 10:
        kept.append(f"… and {len(lines) - 10:,} more lines")
    message = "\n    ".join([f"{verdict.message} \nIt printed:", *kept])
    return replace(verdict, message=message) if lines else verdict
