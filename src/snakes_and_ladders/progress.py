"""A line of progress for a call that takes more than a few seconds."""

import os
import sys
from collections.abc import Iterable
from typing import Any, TypeVar
from weakref import WeakSet

from tqdm import tqdm

# Saved notebooks must not depend on the speed of a machine, so their tools set this to "inf".
QUIET_SECONDS = float(os.environ.get("SNAKES_AND_LADDERS_QUIET_SECONDS", "3"))

Item = TypeVar("Item")


class _Line(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # otherwise tqdm starts a thread, which Python in a browser cannot do
    _instances: WeakSet["_Line"] = WeakSet()  # where tqdm lists the lines that are not yet closed

    @classmethod
    def is_in_use(cls) -> bool:
        """Say whether some loop that has a line of progress is still running."""
        return bool(cls._instances)


def with_progress(items: Iterable[Item] | None, words: str, total: int | None = None) -> Any:
    """Loop over some items, with a line of progress if that is slow.

    `words` has a place for the count, as in "Played {} games". With no items, use the result in a
    `with`, and call its `update` with each amount done.

    The line is rubbed out when the loop ends. A loop inside another shows nothing, because the two
    would write over each other.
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
        leave=False,
        disable=_Line.is_in_use(),
    )
