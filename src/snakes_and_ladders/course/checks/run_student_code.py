"""Calling a student's function, so that whatever it does, the check comes back with a report."""

import inspect
import io
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from types import FrameType
from typing import Any

from ...display import short_repr

MOST_PYTHON_STEPS = 3_000_000  # of Python's own, in one call; a long game takes a few thousand
LIBRARIES = (sysconfig.get_path("stdlib"), "<frozen")


class Stopped(BaseException):
    """Raised inside the function to end it. A bare `except:` does not get the better of this."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.watch = _Watch.current

    def __del__(self) -> None:
        # Python drops a tracer that raises. If the function has swallowed this exception, which is
        # when it is deleted, put the tracer back, and it will raise again outside that `try`.
        if self.watch is not None and self.watch is _Watch.current:
            self.watch.insist(str(self), sys._getframe(1))


class _Watch:
    """Counts the steps of the student's own code, and raises `Stopped` after too many."""

    current: "_Watch | None" = None

    def __init__(self) -> None:
        self.steps, self.why = 0, f"was still running after {MOST_PYTHON_STEPS:,} steps of Python"

    def trace(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "call":
            return self._entering(frame)
        self.steps += 1
        if self.steps > MOST_PYTHON_STEPS and event != "exception":
            raise Stopped(self.why)
        return self.trace

    def _entering(self, frame: FrameType) -> Any:
        file = frame.f_code.co_filename
        ours = frame.f_globals.get("__name__", "").startswith(__name__.partition(".")[0] + ".")
        if ours or file.startswith(LIBRARIES) or "-packages" in file:
            return None  # a library, which may be slow but must not be stopped halfway
        frame.f_trace, frame.f_trace_opcodes = self.trace, True  # a one-line loop has no new lines
        return self.trace

    def insist(self, why: str, frame: FrameType | None) -> None:
        self.steps, self.why = MOST_PYTHON_STEPS, why
        sys.settrace(self.trace)
        while frame is not None and frame.f_code is not call.__code__:
            self._entering(frame)
            frame = frame.f_back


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
    """Call the function. A path comes back as a list of its own, and a NumPy number as a number."""
    debugger, outer = sys.gettrace(), _Watch.current
    with _captured() as printed:
        _Watch.current = watch = _Watch()
        sys.settrace(watch.trace)
        try:
            value = _plain(function(*arguments))
        except NotImplementedError:
            value = ...
        except (Exception, Stopped, SystemExit) as error:
            value = error.with_traceback(None)
        finally:
            _Watch.current = outer
            sys.settrace(debugger)
    return Outcome(... if value is None and _unwritten(function) else value, printed.getvalue())


@contextmanager
def _captured() -> Iterator[io.StringIO]:
    with ExitStack() as stack:
        if "IPython" in sys.modules:  # so that display() cannot flood the notebook either
            from IPython.utils.capture import capture_output

            stack.enter_context(capture_output())
        printed = stack.enter_context(redirect_stdout(io.StringIO()))
        yield stack.enter_context(redirect_stderr(printed))


def _plain(value: Any) -> Any:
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
        raise ValueError(
            f"This check needs your function itself, not {short_repr(function)}. "
            "Give its name without brackets."
        )
    try:
        signature = inspect.signature(function)
        signature.bind(*range(count))
    except TypeError:
        return (
            f"Your function takes ({', '.join(signature.parameters)}), but it must take {wanted}."
        )
    except ValueError:  # a built-in function, which does not say what it takes
        pass
    return ""


def excerpt(printed: str) -> str:
    """The start of what a function printed, to go under a verdict."""
    lines = printed.splitlines()
    kept = [line[:120] for line in lines[:10]]
    if len(lines) > 10:
        kept.append(f"… and {len(lines) - 10:,} more lines")
    return "\n    ".join(["\nIt printed:", *kept]) if lines else ""
