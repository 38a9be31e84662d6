"""Tab offers what the manual lists, and Shift+Tab explains each argument of it."""

import inspect
import re
from collections.abc import Mapping
from pathlib import Path

import pytest
from IPython.core.completer import IPCompleter, provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell
from support.examples import HOMEWORK

import snakes_and_ladders as sl

PAGE = (Path(__file__).parents[1] / "docs/api.md").read_text(encoding="utf-8")
LISTED = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
CHAIN, RUN = sl.Chain(HOMEWORK), sl.simulate(HOMEWORK, games=5, keep_moves=True)
THINGS = [HOMEWORK.board, HOMEWORK, CHAIN, sl.MarkovChain([[1]]), CHAIN.matrix, CHAIN.game_length()]
THINGS += [CHAIN.working(), sl.Race(HOMEWORK), sl.play(HOMEWORK), RUN, RUN.moves, sl.Share(1, 2)]
THINGS += [sl.jump_effects(HOMEWORK), sl.best_play(HOMEWORK), sl.pictures.board(HOMEWORK)]
THINGS += [sl.MarkovChain([[1]]).stationary_working()]
THINGS += [FITTED := sl.fit("HTTH", states="HT"), FITTED.markov_test()]
PYTHONS_OWN = {*dir(float), *dir(Mapping)}


def offered(thing):
    return {name for name in dir(thing) if name[0] != "_"} - PYTHONS_OWN


@pytest.mark.parametrize("thing", THINGS, ids=lambda thing: type(thing).__name__)
def test_tab_offers_only_what_the_manual_lists(thing):
    assert offered(thing) <= LISTED


def test_a_notebooks_completer_obeys_that(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    completer = IPCompleter(InteractiveShell(), namespace={"game": HOMEWORK})
    with provisionalcompleter():
        names = {each.text.rpartition(".")[2] for each in completer.completions("game.", 5)}
    assert {name for name in names if name[0] != "_"} == offered(HOMEWORK)


def public_calls():
    for module in sl, sl.pictures, sl.widgets, sl.check:
        yield from filter(callable, (getattr(module, name) for name in module.__all__))
    for thing in THINGS:
        members = (getattr(type(thing), name, None) for name in sorted(offered(thing)))
        yield from filter(inspect.isfunction, members)


@pytest.mark.parametrize("call", list(dict.fromkeys(public_calls())), ids=lambda c: c.__qualname__)
def test_a_docstring_names_every_argument(call):
    arguments = inspect.signature(call).parameters.keys() - {"self"}
    described = re.findall(r"(?m)^([\w, ]+) :|`(\w+)`", inspect.getdoc(call))
    assert arguments <= set(re.findall(r"\w+", str(described)))
