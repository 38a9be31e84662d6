import errno
import functools
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import snakes_and_ladders as sl
from snakes_and_ladders import cli
from snakes_and_ladders.cli import main
from snakes_and_ladders.course.assignments import papers

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests/course/assigned_by_92dff3d.zip"  # assign FOLDER --versions 1 --seed 1
LATER = ROOT / "tests/course/assigned_by_3500909.zip"  # the same with 3 versions, and published/


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # On a busy machine, a line of progress would come before the one line of an error.
    monkeypatch.setenv("SNAKES_AND_LADDERS_QUIET_SECONDS", "inf")
    monkeypatch.setattr("snakes_and_ladders.progress.QUIET_SECONDS", float("inf"))


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def refusal(capsys, *words):
    with pytest.raises(SystemExit) as stop:
        main(words)
    [line] = capsys.readouterr().err.splitlines()
    assert stop.value.code
    return line


def in_a_new_python(words, before="", **environment):
    program = f"from snakes_and_ladders.cli import main\n{before}\nmain()"
    command = [sys.executable, "-B", "-c", program, *words]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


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
        ("assign out --board board.txt", "which square is the last. Add, say, --last=100"),
        ("assign out --board board.txt --last 9 --versions 2", "one version"),
        ("assign out --board board.txt --last 9 --faces 1", "may never end"),
        ("assign out --board board.txt --last 99", "unknowns"),
        ("assign out --board board.txt --last 9 --loki 6 5", "Choose other squares"),
        ("assign out --practice --versions 2", "one version"),
        ("assign out --practice --seed 2", "not allowed"),
        ("assign out --practice --board board.txt", "Leave out --board"),
        ("assign out --assignment 2", "invalid choice"),
        ("assign out --assignment 3 --versions 0", "from 1 to 100, not 0"),
        ("assign out --assignment 3 --board board.txt", "has a matrix"),
        ("lab one two", "unknown arguments: two"),
        ("lab one two --port 8888", "unknown arguments: two"),
        ("lab --copy-only --port 8888", "unknown arguments: --port"),
        ("assign board.txt", "board.txt"),
        ("lab board.txt --copy-only", "board.txt"),
    ],
)
def test_an_error_is_one_line_and_writes_nothing(command, message, capsys):
    Path("board.txt").write_text("2->7, 5->3, 8->4")
    assert message in refusal(capsys, *command.split()) and os.listdir() == ["board.txt"]


def test_more_versions_leave_the_earlier_ones_alone():
    main(["assign", "out", "--versions", "2"])
    before = contents("out")
    main(["assign", "out", "--versions", "3"])
    assert len(before) == 10 and before.items() < contents("out").items()
    after = contents("out")
    with pytest.raises(SystemExit):
        main(["assign", "out", "--versions", "4", "--seed", "2"])
    assert contents("out") == after


@pytest.mark.parametrize(("first", "second"), ["13", "31"])
def test_a_folder_holds_the_versions_of_one_assignment(first, second, capsys):
    main(["assign", "out", "--assignment", first, "--versions", "2"])
    for path in Path("out").glob("*/version_001/*"):
        path.unlink()  # The other assignment's first version now has no file in its way.
    before = contents("out")
    line = refusal(capsys, "assign", "out", "--assignment", second)
    assert f"holds versions of assignment {first}" in line and contents("out") == before


def test_a_folder_of_the_third_assignment_takes_more_versions_of_its_own_seed(capsys):
    command = ["assign", "out", "--assignment", "3"]
    main([*command, "--seed", "1"])
    key = Path("out/keys/version_001/assignment.ipynb")
    key.write_bytes(key.read_bytes().replace(b"Rubric", b"Scheme"))
    before = contents("out")
    main([*command, "--versions", "2"])
    assert before.items() < contents("out").items()
    Path("out/keys/seed.txt").unlink()
    assert "version_001" in refusal(capsys, *command, "--seed", "2")


def boards(folder):
    [*_, table] = sorted(Path(folder).glob("keys/answers_*.csv"))
    return [row.split(",")[1] for row in table.read_text().splitlines()[1:]]


def test_each_folder_gets_a_seed_of_its_own_which_is_kept_with_the_keys():
    main(["assign", "one", "--versions", "3"])
    main(["assign", "two", "--versions", "3"])
    seed = Path("one/keys/seed.txt").read_text().strip()
    main(["assign", "again", "--versions", "3", "--seed", seed])
    assert boards("again") == boards("one") != boards("two")
    assert not any(seed.encode() in text for text in contents("one/students").values())


def test_a_damaged_seed_is_named(capsys):
    main(["assign", "out"])
    Path("out/keys/seed.txt").write_text("lost")
    assert "seed.txt" in refusal(capsys, "assign", "out", "--versions", "2")


def test_a_released_folder_keeps_its_default_seed_and_gets_todays_settings():
    zipfile.ZipFile(LATER).extractall("out")
    before, config = contents("out"), Path("out/nbgrader_config.py")
    main(["assign", "out", "--versions", "4"])
    main(["assign", "fresh", "--versions", "4", "--seed", "1"])
    assert boards("out") == boards("fresh")
    assert before.pop(config) != config.read_bytes() == Path("fresh", config.name).read_bytes()
    assert before.items() < contents("out").items()


def test_the_practice_keys_can_share_a_folder_with_versions_and_be_reworded():
    main(["assign", "out", "--practice"])
    key = Path("out/keys/practice_2/assignment.ipynb")
    key.write_text(text := key.read_text("utf-8").replace("Rubric", "Scheme"), "utf-8")
    main(["assign", "out"])
    main(["assign", "out", "--practice"])
    assert key.read_text("utf-8") == text and Path("out/keys/seed.txt").read_text() != "1\n"


def has_answers(contents):
    """Whether a file has a solution, or a long line of a key's written answers."""
    return any(secret in contents for secret in secrets())


@functools.cache
def secrets():
    found = {b"BEGIN SOLUTION", b"Key to assignment"}
    for name in "practice_1", "practice_2", "practice_3":
        for cell in json.loads(papers.practice_set()[f"keys/{name}/assignment.ipynb"])["cells"]:
            if cell["cell_type"] == "markdown" and "nbgrader" in cell["metadata"]:
                lines = [
                    line
                    for line in cell["source"]
                    if line.startswith(("**Rubric", "**Follow", "No. "))
                ]
                found |= {line[:70].encode() for line in lines if len(line) > 70}
    assert len(found) > 6
    return found


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="only git knows what a clone holds")
def test_no_route_gives_a_student_a_key():
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8")
    clone = [ROOT / name for name in listed.split("\0") if name]  # which is also what Binder serves
    main(["lab", "course", "--copy-only"])
    main(["assign", "out", "--versions", "3"])
    main(["assign", "out", "--practice"])
    main(["assign", "third", "--assignment", "3"])
    given = [p for p in clone if p.suffix == ".ipynb" or p.is_relative_to(ROOT / "notebooks")]
    given += [*contents("course"), *contents("out/students"), *contents("third/students")]
    assert len(given) > 50 and [path for path in given if has_answers(path.read_bytes())] == []
    keys = [path.read_bytes() for path in Path("out/keys").glob("*/*.ipynb")]
    assert len(keys) == 6 and all(has_answers(key.replace(b"SOLUTION", b"")[999:]) for key in keys)


def test_a_folder_from_the_first_release_takes_more_versions_of_its_own_seed(capsys):
    zipfile.ZipFile(RELEASED).extractall("out")
    before = contents("out")
    assert "Nothing was written" in refusal(capsys, "assign", "out", "--versions=2", "--seed=2")
    assert contents("out") == before
    main(["assign", "out", "--versions", "2", "--seed", "1"])
    main(["assign", "fresh", "--versions", "1", "--seed", "1"])
    assert before.items() < contents("out").items()
    assert Path("out/keys/version_002/assignment.ipynb").is_file()
    assert all(Path("fresh", *path.parts[1:]).is_file() for path in before)  # the same paths


@pytest.mark.parametrize("name", ["keys/version_001", "students/version_001"])
@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("Work on paper", "Work in ink", True),
        ("\n ", "\r\n   ", True),
        ("JUMPS = {2: 6", "JUMPS = {2: 7", False),
        ("FACES = 0, 9, 4", "FACES = 0, 9, 6", False),
        ("visit=1, start=5", "visit=1, start=6", False),
        ('"nbformat_minor"', "", False),
    ],
)
def test_a_version_is_known_by_its_question(name, old, new, is_same, capsys):
    main(["assign", "out", "--seed", "1"])
    path = Path("out", name, "assignment.ipynb")
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    before = contents("out")
    if is_same:
        main(["assign", "out", "--versions", "2"])
        assert before.items() < contents("out").items()
    else:
        assert str(path) in refusal(capsys, "assign", "out", "--versions", "2")
        assert contents("out") == before


@pytest.mark.parametrize("text", [b"", b"mine", b"[]", b"{}", b'{"nbformat": 4}', b"\xff"])
@pytest.mark.parametrize(
    "name",
    [
        "keys/version_001/assignment.ipynb",
        "students/version_001/sheet.html",
        "keys/answers_001_to_001.csv",
    ],
)
def test_a_strange_file_in_a_versions_place_is_refused(name, text, capsys):
    path = Path("out", name)
    path.parent.mkdir(parents=True)
    path.write_bytes(text)
    assert str(path) in refusal(capsys, "assign", "out") and contents("out") == {path: text}


def test_an_instructors_own_settings_are_kept(capsys):
    Path("nbgrader_config.py").write_text("mine")
    main(["assign", "."])
    assert Path("nbgrader_config.py").read_text() == "mine" and Path("keys").is_dir()
    assert "Kept your own nbgrader_config.py" in capsys.readouterr().out


def test_many_versions_are_counted_as_they_are_made(capsys, monkeypatch):
    from snakes_and_ladders.course.assignments import versions

    def searched(count, seed):
        yield from [versions.PUBLISHED] * 10
        assert re.search(r"Made \d+ of 11 versions", capsys.readouterr().err)
        yield versions.PUBLISHED

    monkeypatch.setattr(versions, "versions", searched)
    monkeypatch.setattr("snakes_and_ladders.progress.QUIET_SECONDS", 0)
    main(["assign", "out", "--versions", "11"])
    assert Path("out/keys/version_011").is_dir()


def test_assign_needs_no_nbgrader():
    done = in_a_new_python(["assign", "out"], "import sys; sys.modules['nbgrader'] = None")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("command", "folder", "passed_on"),
    [
        ("--port 8888", "markov-course", "--port 8888"),
        ("8888 --port 8888", "8888", "--port 8888"),
        ("mine --port 8888", "mine", "--port 8888"),
        ("mine -y --debug", "mine", "-y --debug"),
        ("--no-browser", "markov-course", "--no-browser"),
        ("--browser firefox --allow-root", "markov-course", "--browser firefox --allow-root"),
        ("--ServerApp.port 8888", "markov-course", "--ServerApp.port 8888"),
    ],
)
def test_an_options_value_is_not_the_folder(command, folder, passed_on, tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr(cli, "open_lab", launched.append)
    main(["lab", *command.split()])
    assert launched == [passed_on.split()] and os.listdir(tmp_path) == [folder]


@pytest.mark.parametrize("command", ["lab new/out --copy-only", "assign new/out"])
def test_a_write_that_fails_halfway_leaves_nothing(command):
    pytest.importorskip("resource")
    # A limit on a file's size lets the small files through, and cuts a notebook short.
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (15_000, 15_000))"
    done = in_a_new_python(command.split(), limit)
    [line] = done.stderr.splitlines()
    assert done.returncode and ".ipynb" in line and os.strerror(errno.EFBIG) in line
    assert os.listdir() == []


def test_an_interruption_removes_only_what_this_run_wrote(monkeypatch):
    main(["assign", "out"])
    before, link = (contents("out"), set(Path("out").rglob("*"))), os.link

    def interrupted(draft, path):
        if path.suffix == ".csv":
            raise KeyboardInterrupt
        link(draft, path)

    monkeypatch.setattr(os, "link", interrupted)
    with pytest.raises(SystemExit, match="interrupted"):
        main(["assign", "out", "--versions", "2"])
    assert (contents("out"), set(Path("out").rglob("*"))) == before


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    (home / "board.txt").write_text("2->7, 5->3, 8->4")
    main(["lab", "~/x", "--copy-only"])
    main(["assign", "~/y", "--board=~/board.txt", "--last", "9"])
    assert os.listdir() == ["home"] and {"x", "y"} < set(os.listdir(home))


@pytest.mark.parametrize("name", ["last=9.txt", "my start=1.txt", "two  spaces", "Al's last=9"])
def test_a_message_gives_a_files_name_as_it_is(name, capsys):
    assert name in refusal(capsys, "assign", "out", "--board", name)
    Path(name).write_text("2->7, 5->3, 8->4")
    line = refusal(capsys, "assign", "out", "--board", name)
    assert name in line and "--last" in line
    Path(name).write_text("last=9; 2->7, 5->3, 8->4")
    line = refusal(capsys, "assign", "out", "--board", name, "--last", "12")
    assert name in line and "leave out --last=12" in line
    assert name in refusal(capsys, "assign", name)
    assert name in refusal(capsys, "lab", name, "--copy-only")


@pytest.mark.parametrize("command", ["lab Ζ蛇 --copy-only", "assign Ζ蛇"])
def test_a_name_that_the_console_cannot_print(command):
    done = in_a_new_python(command.split(), PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "") and r"\u0396\u86c7" in done.stdout
    assert contents("Ζ蛇")


def test_lab_copies_the_course_but_nothing_else_that_lies_in_it(tmp_path, monkeypatch):
    course = {"00_start_here.ipynb", "slides/1_homework.ipynb", "assignments/1_a.ipynb"}
    strays = {
        "Untitled.ipynb",
        "assignments/keys/1_a.ipynb",
        "homework/keys/version_001/assignment.ipynb",
    }
    for name in course | strays:
        (path := Path("package/notebooks", name)).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    monkeypatch.setattr(cli, "__file__", str(tmp_path / "package/cli.py"))
    main(["lab", "out", "--copy-only"])
    assert set(contents("out")) == {Path("out", name) for name in course}


def test_lab_copies_every_notebook_and_sheet_that_the_course_links_to():
    main(["lab", "out", "--copy-only"])
    pages = "".join(p.read_text("utf-8") for p in [ROOT / "README.md", ROOT / "docs/teaching.md"])
    linked = re.findall(r"notebooks/([\w/]+\.(?:ipynb|html|md))", pages)
    assert linked and [name for name in linked if not Path("out", name).is_file()] == []


def test_an_instructors_own_board():
    Path("board.csv").write_text("from;to\n2;7\n5;3\n8;4\n")
    main(["assign", "out", "--board", "board.csv", "--last", "9", "--loki", "6", "3"])
    assert "69/8 = 8.625,6,3,1/4 = 0.25" in Path("out/keys/answers_001_to_001.csv").read_text()


@pytest.mark.parametrize("die", [3, [2, 2, 2]])
def test_a_saved_game_brings_its_die(die, capsys):
    sl.write_game(sl.Game(sl.boards.HOMEWORK, die=die), "game.json")
    assert "has 3 faces" in refusal(capsys, "assign", "out", "--board=game.json", "--faces=4")
    main(["assign", "saved", "--board", "game.json"])
    Path("board.txt").write_text("2->7, 5->3, 8->4")
    main(["assign", "typed", "--board", "board.txt", "--last", "9", "--faces", "3"])
    key = "keys/version_001/assignment.ipynb"
    assert Path("saved", key).read_text() == Path("typed", key).read_text()


@pytest.mark.parametrize(
    "rule", [{"die": [1, 2]}, {"overshoot": "win"}, {"again": 6}, {"enter": 1}, {"dice": 2}]
)
def test_a_saved_rule_that_the_assignment_cannot_follow_is_named(rule, capsys):
    sl.write_game(sl.Game(sl.boards.HOMEWORK, **rule), "game.json")
    assert f"has {min(rule)}=" in refusal(capsys, "assign", "out", "--board", "game.json")


def test_lab_never_overwrites_a_changed_notebook(capsys, monkeypatch):
    main(["lab", "my course", "--copy-only"])
    mine, lost = Path("my course/02_homework_by_hand.ipynb"), Path("my course/slides/3_blog.ipynb")
    mine.write_text("my work")
    lost.unlink()
    launched = []
    monkeypatch.setattr(cli, "open_lab", launched.append)
    main(["lab", "my course", "--no-browser"])
    assert launched == [["--no-browser"]] and Path.cwd().name == "my course"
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
