"""A build replaces the last build, and nothing else."""

import itertools
import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from tools.website import folder
from tools.website.programs import BuildError


def write(place, files):
    for name, text in files.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_text(text)
    return place


def read(place):
    files = (path for path in place.rglob("*") if path.is_file() and path.name != folder.RECORD)
    return {path.relative_to(place).as_posix(): path.read_text() for path in files}


OLD = {"index.html": "old", "gone/page.html": "old", "same.css": "same", "a": "a file"}
NEW = {"index.html": "new", "a/b.js": "new", "same.css": "same", "c/d.js": "new"}


@pytest.fixture
def target(tmp_path):
    assert folder.replace(tmp_path / "site", write(tmp_path / "old", OLD)) == []
    return tmp_path / "site"


@pytest.fixture
def built(tmp_path):
    return write(tmp_path / "new", NEW)


def test_the_old_build_goes_and_the_owners_files_stay(target, built):
    mine = {"CNAME": "mine", ".git/HEAD": "mine", "c/notes.txt": "mine"}
    assert folder.replace(write(target, mine), built) == [".git", "CNAME", "c/notes.txt"]
    assert read(target) == NEW | mine
    assert not (target / "gone").exists()


@pytest.mark.parametrize("name", ["index.html", "gone/page.html", "c/d.js"])
def test_a_file_that_the_owner_wrote_is_never_replaced(target, built, name):
    write(target, {name: "mine"})
    with pytest.raises(BuildError, match=f"your own {name}"):
        folder.replace(target, built)
    assert read(target) == OLD | {name: "mine"}


@pytest.mark.parametrize("files", [{"mine/notes.txt": "x"}, {"mine": "x"}])
def test_somebody_elses_folder_or_file_is_refused(tmp_path, built, files):
    home = write(tmp_path / "home", files)
    with pytest.raises(BuildError, match="did not make it"):
        folder.replace(home / "mine", built)
    assert read(home) == files


WRITES = [(shutil, "copyfile"), (Path, "write_text")]
STEPS = [*WRITES, (os, "replace"), (os, "unlink"), (os, "mkdir"), (os, "rmdir")]


def at_each_step(patch, act):
    """Call `act` after each change to the disk, and half way through each write."""

    def watched(function, writes):
        def step(*arguments, **options):
            result = function(*arguments, **options)
            if writes:
                file = Path(arguments[1] if isinstance(arguments[1], Path) else arguments[0])
                whole = file.read_bytes()
                file.write_bytes(whole[:1])
                act()
                file.write_bytes(whole)
            act()
            return result

        return step

    for owner, name in STEPS:
        patch.setattr(owner, name, watched(getattr(owner, name), (owner, name) in WRITES))


def served(place):
    return {name: text for name, text in read(place).items() if not name.startswith(folder.STAGE)}


@pytest.mark.parametrize("last", [OLD, {}], ids=["a rebuild", "the first build"])
@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_fault_at_any_step_leaves_one_build_whole_and_a_second_run_finishes(
    tmp_path, built, monkeypatch, last, fault
):
    left = []
    for failing in itertools.count():
        target, steps = tmp_path / f"site {failing}", itertools.count()
        if last:
            folder.replace(target, write(tmp_path / "old", last))

        def fail(steps=steps, failing=failing):
            if next(steps) == failing:
                raise fault

        with monkeypatch.context() as patch, suppress(type(fault)):
            at_each_step(patch, fail)
            folder.replace(target, built)
        if next(steps) <= failing:
            break
        left.append(served(target))
        assert left[-1] in (last, NEW), f"after step {failing}"
        assert folder.replace(target, built) == []
        assert read(target) == NEW
    assert left.count(last) > 15


@pytest.mark.parametrize("last", [OLD, {}], ids=["a rebuild", "the first build"])
def test_a_run_that_is_killed_leaves_each_file_whole_and_a_second_run_finishes(
    tmp_path, built, monkeypatch, last
):
    target, moments = tmp_path / "site", []
    if last:
        folder.replace(target, write(tmp_path / "old", last))

    def note():
        files = (path for path in target.rglob("*") if path.is_file())
        moments.append({path.relative_to(target).as_posix(): path.read_text() for path in files})

    with monkeypatch.context() as patch:
        at_each_step(patch, note)
        folder.replace(target, built)
    assert len(moments) > 15
    for number, files in enumerate(moments):
        killed = write(tmp_path / f"killed {number}", files)
        assert served(killed).items() <= last.items() | NEW.items()
        assert folder.replace(killed, built) == []
        assert read(killed) == NEW
