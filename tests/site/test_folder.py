"""A build replaces the last build, and nothing else."""

import shutil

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


OLD, NEW = {"index.html": "old", "gone/page.html": "old"}, {"index.html": "new", "a/b.js": "new"}


@pytest.fixture
def target(tmp_path):
    assert folder.replace(tmp_path / "site", write(tmp_path / "old", OLD)) == []
    return tmp_path / "site"


@pytest.fixture
def built(tmp_path):
    return write(tmp_path / "new", NEW)


def test_the_old_build_goes_and_the_owners_files_stay(target, built):
    mine = {"CNAME": "mine", ".git/HEAD": "mine", "a/notes.txt": "mine"}
    assert folder.replace(write(target, mine), built) == [".git", "CNAME", "a/notes.txt"]
    assert read(target) == NEW | mine
    assert not (target / "gone").exists()


@pytest.mark.parametrize("name", ["index.html", "gone/page.html", "a/b.js"])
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


@pytest.mark.parametrize("copied", [0, 1])
def test_a_run_that_was_cut_short_can_be_run_again(target, built, monkeypatch, copied):
    copies = [shutil.copyfile] * copied
    with monkeypatch.context() as patch, pytest.raises(IndexError):
        patch.setattr(shutil, "copyfile", lambda *paths: copies.pop()(*paths))
        folder.replace(target, built)
    assert folder.replace(target, built) == []
    assert read(target) == NEW
