"""What a reader sees of the package's workings: values, refusals, progress and Tab's list."""

import dis
import linecache
import math
import os
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from numbers import Integral
from types import FrameType
from typing import Any, TypeVar

import numpy as np
from tqdm import tqdm

# Saved notebooks must not depend on the speed of a machine, so their tools set this to "inf".
QUIET_SECONDS = float(os.environ.get("SNAKES_AND_LADDERS_QUIET_SECONDS", "3"))

STANDARD_LIBRARY = (os.path.dirname(reprlib.__file__), "<frozen")

Item = TypeVar("Item")


class _AsWritten(reprlib.Repr):
    """Short reprs, with numbers as people write them, however deep in a list or a dict."""

    def repr1(self, x: object, level: int) -> str:
        if isinstance(x, np.ndarray) and x.ndim > 1:
            return f"array({' × '.join(map(str, x.shape))})"
        if isinstance(x, np.generic | np.ndarray):
            x = x.tolist()
        if isinstance(x, int | Fraction) and max(abs(x.numerator), x.denominator) > 10**30:
            return "a number of more than 30 digits"
        if isinstance(x, Fraction):
            return str(x)
        if isinstance(x, bytes | bytearray):
            return "raw bytes"
        return super().repr1(x, level)


def short_repr(value: object, most: int = 30) -> str:
    """Quote a value for a message, briefly whatever its size.

    >>> short_repr([Fraction(0), Fraction(1, 3), np.float64(0.5), "six"])
    "[0, 1/3, 0.5, 'six']"
    """
    if type(value) is int and abs(value) < 10**30:  # every square of every board comes this way
        return str(value)
    short = _AsWritten()
    short.maxother, short.maxlist, short.maxtuple = most, max(6, most // 5), max(6, most // 5)
    return short.repr(value)


def comma_list(items: Sequence[object], most: int = 12) -> str:
    """Join items with commas, and cut the list short if there are many."""
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")


def quoted(values: Iterable[object]) -> str:
    """List some values, such as states, each as `short_repr` quotes it."""
    return comma_list([short_repr(value) for value in values])


def pluralise(count: int, noun: str) -> str:
    """Write so many of something: "1 turn", or "2 turns"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def format_number(value: Any, form: str, *, fractions_below: float = 0, minus: str = "-") -> str:
    """Write a number in one of Python's formats. Every picture, table and widget comes here.

    A fraction whose denominator is less than `fractions_below` stays a fraction. A small change
    keeps a digit, since "-0.0" looks like a mistake. `minus` is the sign to use.

    >>> [format_number(change, "+.1f") for change in (2.74, -0.019, -1e-5, 0.0, math.inf)]
    ['+2.7', '-0.02', '≈0', '0', '∞']
    >>> [format_number(Fraction(1, n), ".2g", fractions_below=100) for n in (36, 216)]
    ['1/36', '0.0046']
    """
    if isinstance(value, Fraction) and value.denominator < fractions_below:
        return str(value)
    if abs(value) == math.inf:
        return "∞" if value > 0 else f"{minus}∞"
    try:
        words = format(value if isinstance(value, Integral) else float(value), form)
    except (TypeError, ValueError):
        raise ValueError(
            f"{short_repr(form)} is no format for {short_repr(value)}. Try form='.2f' or '.0%'."
        ) from None
    if words[0] in "+-" and not words.strip("+-0.%"):
        small = abs(value) >= 0.005 and not form.endswith("%")
        words = f"{float(value):+.1g}" if small else "≈0" if value else "0"
    return words.replace("-", minus)


def with_error(estimate: float, error: float) -> str:
    """Write an estimate and its standard error, both rounded to two digits of the error."""
    places = max(0, 1 - math.floor(math.log10(error))) if 0 < error < math.inf else 0
    return f"{estimate:.{places}f} ± {error:.{places}f}"


class _Line(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # or it starts a thread, which Python in a browser cannot do


def with_progress(items: Iterable[Item] | None, words: str, total: int | None = None) -> Any:
    """Loop over some items, with a line of progress if that is slow.

    `words` has a place for the count, as in "Played {} games". With no items, use the result in a
    `with`, and call its `update` with each amount done.
    """
    # A notebook paints the error stream red, and a script may want its output left alone.
    in_notebook = hasattr(sys.stdout, "pub_thread") or sys.platform == "emscripten"
    return _Line(
        items,
        total=total,
        bar_format=words.format("{n:,} of {total:,}") + " ({percentage:.0f}%)",
        file=sys.stdout if in_notebook else sys.stderr,
        delay=QUIET_SECONDS,
        mininterval=0.5,
        miniters=1,
        position=0,
    )


def is_readers_code(frame: FrameType) -> bool:
    """Whether a frame runs the reader's own code, and not ours or a library's."""
    file = frame.f_code.co_filename
    return not (_is_ours(frame) or file.startswith(STANDARD_LIBRARY) or "-packages" in file)


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] == __package__


def _refusal_lines(error: ValueError) -> list[str]:
    """A refusal's message and the reader's lines that led to it, or nothing for any other error.

    A refusal comes from a `raise` statement of ours. An error in NumPy's compiled code also ends
    in one of our frames, but at some other instruction.
    """
    frames, end = list(traceback.walk_tb(error.__traceback__)), error.__traceback__
    while end and end.tb_next:
        end = end.tb_next
    if not end or not _is_ours(end.tb_frame):
        return []
    if dis.opname[end.tb_frame.f_code.co_code[end.tb_lasti]] != "RAISE_VARARGS":
        return []
    places = [(frame.f_code.co_filename, n) for frame, n in frames if is_readers_code(frame)]
    lines = [f"  line {n}: {linecache.getline(file, n).strip()}" for file, n in places]
    return [f"ValueError: {error}", *lines]


def show_refusals_plainly() -> None:
    """In IPython, show a refusal without a traceback through the package. `%tb` still has one.

    This changes only how the error is drawn. It leaves `set_custom_exc` to the reader, because a
    shell has room for just one such handler.
    """
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return
    show_as_usual = shell.showtraceback

    def show(*arguments: Any, **options: Any) -> None:
        error = sys.exception()
        if isinstance(error, ValueError) and (lines := _refusal_lines(error)):
            # IPython lets an error draw itself. This one does so once, and then as usual.
            vars(error)["_render_traceback_"] = lambda: lines
            show_as_usual(*arguments, **options)
            del vars(error)["_render_traceback_"]
        else:
            show_as_usual(*arguments, **options)

    shell.showtraceback = show


def unlisted(*names: str) -> Callable[[type[Item]], type[Item]]:
    """Keep some attributes of a class out of Tab's list, because only the package uses them."""

    def hide(kind: Any) -> Any:
        listing = kind.__dir__
        kind.__dir__ = lambda self: [name for name in listing(self) if name not in names]
        return kind

    return hide
