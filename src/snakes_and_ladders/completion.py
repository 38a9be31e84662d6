"""What Tab offers on one of the package's objects."""

from collections.abc import Callable
from typing import Any, TypeVar

Item = TypeVar("Item")


def unlisted(*names: str) -> Callable[[type[Item]], type[Item]]:
    """Keep some attributes of a class out of Tab's list, because only the package uses them."""

    def hide(kind: Any) -> Any:
        listing = kind.__dir__
        kind.__dir__ = lambda self: [name for name in listing(self) if name not in names]
        return kind

    return hide
