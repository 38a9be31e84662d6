"""One line that rewrites itself, and only appears when a calculation is slow."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from operator import length_hint
from typing import TypeVar

# Saved notebooks must not depend on the speed of a machine, so their tools set this to "inf".
QUIET_SECONDS = float(os.environ.get("SNAKES_AND_LADDERS_QUIET_SECONDS", "3"))

Item = TypeVar("Item")


class Progress:
    """Use it in a `with`, and `show` how far the work has come as often as you like."""

    def __init__(self, words: str, total: int) -> None:
        """`words` has a place for the count, as in "Played {} games"."""
        self.words, self.total, self.done = words, total, 0
        self.due, self.shown = time.monotonic() + QUIET_SECONDS, False

    def show(self, done: int) -> None:
        """Note the count, and write it if the reader has waited long enough."""
        self.done = done
        if time.monotonic() >= self.due:
            self.due, self.shown = time.monotonic() + 0.5, True
            self._write(end="")

    def _write(self, end: str) -> None:
        # A notebook paints the error stream red, and a script may want its output left alone.
        in_notebook = hasattr(sys.stdout, "pub_thread") or sys.platform == "emscripten"
        stream = sys.stdout if in_notebook else sys.stderr
        count = f"{self.done:,} of {self.total:,}"
        line = f"\r{self.words.format(count)} ({self.done / self.total:.0%})"
        print(line, end=end, file=stream, flush=True)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self.shown:
            self._write(end="\n")


def with_progress(items: Iterable[Item], words: str, total: int = 0) -> Iterator[Item]:
    """The items one by one, with a line of progress if the loop over them is slow."""
    with Progress(words, total or length_hint(items)) as progress:
        for done, item in enumerate(items, 1):
            yield item
            progress.show(done)
