"""A build holds the course, and nothing that a reader or an instructor left beside it."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
STRAYS = [
    "my_homework.ipynb",
    "03_homework_by_simulation-Copy1.ipynb",
    "03_homework_by_simulation.html",
    "13_my_notes.ipynb",
    "my_board.json",
    "board.png",
    "gradebook.db",
    "homework/keys/answers_001_to_030.csv",
    "assignments/keys/version_007.ipynb",
    "assignments/marks.csv",
    ".ipynb_checkpoints/00_start_here-checkpoint.ipynb",
]


@pytest.mark.install
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="only git knows which files are ours")
def test_the_wheel_holds_every_committed_file_and_no_stray(tmp_path):
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8")
    committed, clone = [name for name in listed.split("\0") if name], tmp_path / "clone"
    for name in committed:
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name)
    for stray in (clone / "notebooks" / name for name in STRAYS):
        stray.parent.mkdir(parents=True, exist_ok=True)
        stray.write_text("private")

    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "--no-deps", clone], cwd=tmp_path, check=True
    )
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    package = {name.removeprefix("src/") for name in committed if name.startswith("src/")}
    course = {f"snakes_and_ladders/{name}" for name in committed if name.startswith("notebooks/")}
    assert packed == package | course, "pyproject.toml must name each notebook, in only-include"
