import ipywidgets
import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """A playground keeps its game in the folder that it runs in."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def callbacks_raise(monkeypatch):
    """ipywidgets logs an exception in a button's callback and carries on. A test must not."""

    def call(self, *arguments):
        for callback in self.callbacks:
            callback(*arguments)

    monkeypatch.setattr(ipywidgets.CallbackDispatcher, "__call__", call)
