"""The two functions that write files are made to fail at each of their steps.

Every command that writes a file is then run to see that it writes through them.
"""

import errno
import os
import sys
import tempfile
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from support.examples import CLASSIC, HOMEWORK

import snakes_and_ladders as sl
from snakes_and_ladders import cli
from snakes_and_ladders.course.assignments import grades
from snakes_and_ladders.files import writing
from snakes_and_ladders.files.writing import write_new, write_whole
from tools import save_notebooks

FILES = {"a.txt": b"first", "deep/er/b.txt": b"second", "mine.txt": b"theirs"}
CALLS = "os.mkdir", "pathlib.Path.open", "os.fsync", "os.link", "os.rename", "os.replace"
each_write = pytest.mark.parametrize(
    "write",
    [
        pytest.param(lambda: write_new(Path(), FILES), id="new files"),
        pytest.param(lambda: write_whole(Path("mine.txt"), b"newer"), id="a replacement"),
    ],
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", lambda _: None)  # waiting for the disk would only be slow


@pytest.fixture(params=["links", "no links"])
def file_system(request, monkeypatch):
    if request.param == "no links":
        monkeypatch.setattr(os, "link", refuse)


def refuse(*_, **__):
    raise OSError(errno.EPERM, "Refused")


def state():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def restore(found):
    for path, contents in found.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)


@contextmanager
def somebodys_folder():
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder, chdir(folder):
        Path("mine.txt").write_text("my work")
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
        with somebodys_folder():
            restore(found)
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
            with pytest.raises(KeyboardInterrupt), at_each_line(interrupt):
                write()
            check_it_can_be_finished(write, old, new)


@each_write
def test_a_refusal_at_any_step(write, file_system):
    new, refused = finished(write), set()
    for call in CALLS:
        with somebodys_folder() as old:
            with patch(call, side_effect=refuse) as step, suppress(sl.Refusal):
                write()
            if step.called and state() != new:
                refused.add(call)
                assert state() == old
            check_it_can_be_finished(write, old, new)
    assert refused >= {"pathlib.Path.open", "os.fsync"}


@each_write
def test_a_disk_that_fills_in_the_middle_of_a_file(write):
    resource, new = pytest.importorskip("resource"), finished(write)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with somebodys_folder() as old:
        resource.setrlimit(resource.RLIMIT_FSIZE, (3, limits[1]))
        try:
            with pytest.raises(sl.Refusal):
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


def keep_a_game():
    sl.widgets.playground(HOMEWORK).change(game=sl.Game(HOMEWORK.board, die=3))


def save_a_notebook():
    with patch.object(save_notebooks.NotebookClient, "execute"):
        save_notebooks.save(Path("mine.ipynb"))


COMMANDS = {
    "a picture": lambda: sl.pictures.board(HOMEWORK).save("board.svg"),
    "a game": lambda: sl.write_game(CLASSIC, "game.json"),
    "the playground": keep_a_game,
    "save": save_a_notebook,
    "export": lambda: grades.save(b"ada,20", Path("grades.csv")),
    "lab": lambda: cli.main(["lab", "course", "--copy-only"]),
    "assign": lambda: cli.main(["assign", "class"]),
}


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_command_writes_every_file_as_a_draft_first(command, monkeypatch):
    Path("board.svg").write_text("<svg>my old picture</svg>")
    Path(".playground").write_text('{"last": 9, "jumps": {"2": 7}}\n')
    nbformat.write(nbformat.v4.new_notebook(), "mine.ipynb")
    grades.save(b"ada,12", Path("grades.csv"))
    old, drafts = state(), set()

    def note_the_draft(_descriptor):
        drafts.update(path.read_bytes() for path in Path().rglob("*.part"))

    monkeypatch.setattr(os, "fsync", note_the_draft)
    command()
    new = state()
    assert new != old and new.keys() >= old.keys()
    assert [path for path in new if new[path] not in (old.get(path), *drafts)] == []


@pytest.mark.parametrize("name", ["lab", "assign"])
def test_a_command_that_was_killed_at_its_last_file_can_be_finished(name, monkeypatch):
    """`assign` draws a seed, so it must have recorded that seed by then."""
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(state()))
    new = finished(COMMANDS[name])
    with somebodys_folder():
        restore(seen[-1])
        COMMANDS[name]()
        assert state().items() >= new.items()
