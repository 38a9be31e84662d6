import os
import subprocess
import sys
from pathlib import Path

import pytest

from snakes_and_ladders.cli import main

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_and_version(option, capsys):
    with pytest.raises(SystemExit) as stop:
        main([option])
    assert stop.value.code == 0 and capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "required"),
        ("teach", "invalid choice"),
        ("assign out --versions 101", "from 1 to 100, not 101"),
        ("assign out --versions four", "'four'"),
        ("assign out --seed -1", "seed"),
        ("assign out --sed 1", "--sed"),
        ("assign out --faces 6", "only go with --board"),
        ("assign out --board missing.csv", "no such file"),
        ("assign out --board board.txt", "which square is the last. Add --last"),
        ("assign out --board board.txt --last 9 --versions 2", "one version"),
        ("assign out --board board.txt --last 9 --faces 1", "may never end"),
        ("assign out --board board.txt --last 99", "unknowns"),
        ("assign out --board board.txt --last 9 --loki 6 5", "Choose other squares"),
        ("assign board.txt", "board.txt"),
        ("lab board.txt --copy-only", "board.txt"),
    ],
)
def test_an_error_is_one_line_and_writes_nothing(command, message, capsys):
    Path("board.txt").write_text("2->7, 5->3, 8->4")
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    [line] = capsys.readouterr().err.splitlines()
    assert stop.value.code and message in line and os.listdir() == ["board.txt"]


def test_more_versions_leave_the_earlier_ones_alone():
    main(["assign", "out", "--versions", "2"])
    before = contents("out")
    main(["assign", "out", "--versions", "3"])
    assert len(before) == 7 and before.items() < contents("out").items()
    after = contents("out")
    with pytest.raises(SystemExit):
        main(["assign", "out", "--versions", "4", "--seed", "2"])
    assert contents("out") == after


def test_an_instructors_own_board():
    Path("board.csv").write_text("from;to\n2;7\n5;3\n8;4\n")
    main(["assign", "out", "--board", "board.csv", "--last", "9", "--loki", "6", "3"])
    assert "69/8 = 8.625,6,3,1/4 = 0.25" in Path("out/keys/answers_001_to_001.csv").read_text()


def test_lab_never_overwrites_a_changed_notebook(capsys, monkeypatch):
    main(["lab", "my course", "--copy-only"])
    mine, lost = Path("my course/02_homework_by_hand.ipynb"), Path("my course/slides/3_blog.ipynb")
    mine.write_text("my work")
    lost.unlink()
    launched = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launched.append)
    main(["lab", "my course", "--no-browser"])
    assert launched == [["00_start_here.ipynb", "--no-browser"]] and Path.cwd().name == "my course"
    assert Path(mine.name).read_text() == "my work" and Path("slides/3_blog.ipynb").is_file()
    assert f"Kept your own {mine.name}" in capsys.readouterr().out


@pytest.mark.install
def test_the_wheel_works_outside_any_checkout(tmp_path):
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PATH"] = f"{scripts}{os.pathsep}{environment['PATH']}"

    def run(*command):
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
    run(sys.executable, "-m", "venv", "env")
    run(scripts / "python", "-m", "pip", "install", "--no-compile", *tmp_path.glob("*.whl"))
    run(scripts / "snakes-and-ladders", "lab", "course", "--copy-only")
    run(scripts / "snakes-and-ladders", "assign", "homework")
    copied = {path.relative_to("course") for path in Path("course").rglob("*.ipynb")}
    course = ROOT / "notebooks"
    assert copied == {
        p.relative_to(course) for p in course.rglob("*.ipynb") if "_checkpoints" not in str(p)
    }
    convert = "nbconvert", "--execute", "--to", "markdown", "--stdout"
    assert "8.625 turns" in run(
        scripts / "python", "-m", *convert, "course/02_homework_by_hand.ipynb"
    )
