"""Each of our writes, made to fail and interrupted at each of its steps."""

import errno
import os
import sys
import tempfile
from contextlib import chdir, contextmanager, suppress
from functools import partial
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from support.examples import CLASSIC, HOMEWORK

import snakes_and_ladders as sl
from snakes_and_ladders import cli
from snakes_and_ladders.course.assignments import marking
from snakes_and_ladders.files import writing
from snakes_and_ladders.files.writing import write_new, write_whole
from snakes_and_ladders.widgets import files
from tools import save_notebooks

FILES = {"a.txt": b"first", "deep/er/b.txt": b"second", "mine.txt": b"theirs"}
CALLS = "os.mkdir", "pathlib.Path.open", "os.fsync", "os.link", "os.rename", "os.replace"


def keep_a_game():
    """In a new kernel, which remembers nothing that the last one could not write."""
    with patch.dict(files._unwritten, clear=True):
        sl.widgets.playground(HOMEWORK).change(game=sl.Game(HOMEWORK.board, die=3))


def save_a_notebook():
    with patch.object(save_notebooks.NotebookClient, "execute"):
        save_notebooks.save(Path("mine.ipynb"))


def save_a_game():
    if not Path("game.json").exists():
        sl.write_game(CLASSIC, "game.json")


def command(*words):
    return lambda: cli.main(list(words))


slow = partial(pytest.param, marks=pytest.mark.slow)
each_write = pytest.mark.parametrize(
    "write",
    [
        pytest.param(lambda: write_new(Path(), FILES), id="new files"),
        pytest.param(lambda: write_whole(Path("mine.txt"), b"newer"), id="a replacement"),
        pytest.param(lambda: sl.pictures.board(HOMEWORK).save("board.svg"), id="a picture"),
        pytest.param(save_a_game, id="a game"),
        pytest.param(save_a_notebook, id="save"),
        pytest.param(lambda: marking._save(b"ada,20", Path("grades.csv")), id="export"),
        slow(keep_a_game, id="the playground"),
        slow(command("lab", "course", "--copy-only"), id="lab"),
        slow(command("assign", "class", "--seed", "7"), id="assign"),
    ],
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", lambda _: None)  # thousands of real ones would take minutes


@pytest.fixture(params=["links", "no links"])
def file_system(request, monkeypatch):
    if request.param == "no links":
        monkeypatch.setattr(os, "link", refuse)


def refuse(*_, **__):
    raise OSError(errno.EPERM, "Refused")


def state():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@contextmanager
def somebodys_folder():
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder, chdir(folder):
        Path("mine.txt").write_text("my work")
        Path("board.svg").write_text("<svg>my old picture</svg>")
        Path(files.KEPT).write_text('{"last": 9, "jumps": {"2": 7}}\n')
        nbformat.write(nbformat.v4.new_notebook(), "mine.ipynb")
        marking._save(b"ada,12", Path("grades.csv"))
        yield state()


@contextmanager
def at_each_line(action):
    def trace(frame, event, _):
        if frame.f_code.co_filename != writing.__file__:
            return None
        if event == "line":
            action(frame.f_lineno)
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)


def finished(write):
    with somebodys_folder() as old:
        write()
        assert state() != old
        return state()


def check_whole(found, old, new):
    """Nothing has gone, and every file but a draft is as it was or as it should be."""
    assert found.keys() >= old.keys()
    for path, contents in found.items():
        assert path.suffix == ".part" or contents in (old.get(path), new.get(path)), path


def check_it_can_be_finished(write, old, new):
    check_whole(state(), old, new)
    write()
    assert state() == new


@each_write
def test_if_the_program_is_killed_at_any_line_each_file_is_whole(write, file_system):
    new, seen = finished(write), []

    def look(_line):
        if (now := state()) not in seen[-1:]:
            seen.append(now)

    with somebodys_folder() as old, at_each_line(look):
        write()
    assert any(path.suffix == ".part" for found in seen for path in found)
    for found in seen:
        check_whole(found, old, new)
    for found in seen[:5] + seen[5:][-5:]:
        with somebodys_folder():
            for path, contents in found.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(contents)
            write()
            assert state().items() >= new.items()


@each_write
def test_ctrl_c_at_any_line(write):
    """Each line is interrupted the first time that it is reached, and the last."""
    new, lines = finished(write), []
    with somebodys_folder(), at_each_line(lines.append):
        write()
    last = {line: step for step, line in enumerate(lines)}
    assert len(last) > 10
    for step in {*last.values(), *map(lines.index, last)}:
        steps = iter(range(len(lines)))

        def interrupt(_line, steps=steps, step=step):
            if next(steps) == step:
                raise KeyboardInterrupt

        with somebodys_folder() as old:
            with pytest.raises((KeyboardInterrupt, SystemExit)), at_each_line(interrupt):
                write()
            check_it_can_be_finished(write, old, new)


@each_write
def test_a_refusal_at_any_step(write, file_system):
    new, refused = finished(write), set()
    for call in CALLS:
        with somebodys_folder() as old:
            with patch(call, side_effect=refuse) as step, suppress(ValueError, OSError, SystemExit):
                write()
            if step.called and state() != new:
                refused.add(call)
                assert state() == old
            check_it_can_be_finished(write, old, new)
    assert refused >= {"pathlib.Path.open", "os.fsync"}


@each_write
def test_a_disk_that_fills_in_the_middle_of_a_file(write, capsys):
    resource, new = pytest.importorskip("resource"), finished(write)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with somebodys_folder() as old:
        resource.setrlimit(resource.RLIMIT_FSIZE, (3, limits[1]))
        try:
            with suppress(ValueError, SystemExit):
                write()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert state() == old and len(list(Path().iterdir())) == len(old)
        check_it_can_be_finished(write, old, new)


def test_a_file_that_appears_meanwhile_is_not_replaced(file_system, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: Path("a.txt").write_text("just made"))
    with pytest.raises(sl.Refusal, match="a.txt"):
        write_new(Path(), FILES)
    assert state() == {Path("a.txt"): b"just made"}


@pytest.mark.skipif(os.name == "nt", reason="it needs links and permissions")
def test_a_replacement_keeps_links_and_permissions():
    Path("marks.csv").touch(mode=0o600)
    Path("link.csv").symlink_to("marks.csv")
    write_whole(Path("link.csv"), b"20")
    assert Path("link.csv").is_symlink() and Path("marks.csv").read_bytes() == b"20"
    assert Path("marks.csv").stat().st_mode & 0o777 == 0o600


def test_only_a_writable_file_is_replaced(monkeypatch):
    Path("folder").mkdir()
    with pytest.raises(sl.Refusal, match="folder"):
        write_whole(Path("folder"), b"new")
    Path("locked").write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # since root may write to anything
    with pytest.raises(sl.Refusal, match="locked"):
        write_whole(Path("locked"), b"new")
    assert state() == {Path("locked"): b"old"}
