"""A Sphinx extension that fills the reference page with the package's public docstrings."""

import inspect
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

PACKAGE = "snakes_and_ladders"
#: The classes that calls give back. A reader never makes one, so they are in no `__all__`.
RESULTS = {
    "markov": ["GameLength"],
    "_engine.matrix": ["Matrix"],
    "_engine.working": ["Working"],
    "fitting": ["Fit", "MarkovTest"],
    "simulator": ["Playthrough", "Run", "Moves"],
    "analysis.jump_effects": ["JumpEffects"],
    "analysis.best_play": ["BestPlay"],
    "pictures.svg": ["Picture"],
    "pictures.charts": ["Chart"],
    "pictures.tables": ["Table"],
    "course.checks.verdict": ["Verdict"],
}


def setup(app: Any) -> None:
    """Add autodoc's directives to pages/reference.rst as Sphinx reads it."""
    from sphinx.ext.autodoc.mock import mock

    def fill(_app: Any, page: str, source: list[str]) -> None:
        if page == "reference":
            with mock(app.config.autodoc_mock_imports):
                source[0] += "\n".join(directives())

    app.connect("source-read", fill)


def directives() -> Iterator[str]:
    """A section for `sl`, one for each of its modules, and one for the results."""
    package = import_module(PACKAGE)
    modules = {"sl": package}
    for name in package.__all__:
        if inspect.ismodule(value := getattr(package, name)):
            modules[f"sl.{name}"] = value
    for title, module in modules.items():
        yield _heading(title)
        yield from _public_names(module)
    yield _heading("Results")
    for place, names in RESULTS.items():
        module = import_module(f"{PACKAGE}.{place}")
        for name in names:
            yield _class(f"{module.__name__}.{name}()", getattr(module, name))


def _heading(title: str) -> str:
    return f"\n{title}\n{'-' * len(title)}\n"


def _public_names(module: ModuleType) -> Iterator[str]:
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isclass(value):
            yield _class(path, value)
        elif callable(value):
            yield f".. autofunction:: {path}\n"
        elif not inspect.ismodule(value):
            yield f".. autodata:: {path}\n"


def _class(path: str, kind: type) -> str:
    members = ", ".join(listed_members(kind))
    return f".. autoclass:: {path}\n" + (f"   :members: {members}\n" if members else "")


def listed_members(kind: Any) -> list[str]:
    """The documented methods and properties that Tab offers. Leaves out a public parent's."""
    public = import_module(PACKAGE).__all__
    parents = [
        parent
        for parent in kind.__mro__[1:]
        if parent.__module__.startswith(PACKAGE) and parent.__name__ not in public
    ]
    members = [
        name
        for owner in [kind, *parents]
        for name, value in vars(owner).items()
        if inspect.isfunction(value) or isinstance(value, property | cached_property)
        if value.__doc__ and not name.startswith("_")
    ]
    # `unlisted` hides names in `__dir__`, which needs an instance. So call it on a stand-in object
    # that has every member, and see which names are left.
    offered = kind.__dir__(SimpleNamespace(**dict.fromkeys(members)))
    return [name for name in dict.fromkeys(members) if name in offered]
