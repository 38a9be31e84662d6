"""start.py, with the commands that it would run recorded instead."""

import importlib.util
import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path
from unittest.mock import patch

import pytest
from ipykernel.kernelspec import get_kernel_dict
from packaging.requirements import Requirement

from snakes_and_ladders.course import lab
from tools.pin_newest import PIN

ROOT = Path(__file__).parent.parent
LAB = "snakes_and_ladders.course.lab"
SITE = "tools.website"


@pytest.fixture
def folder(tmp_path):
    """The course's folder. No Western code page has all the letters of its name."""
    (folder := tmp_path / "José 李明 [1]").mkdir()
    return folder


def site_packages(venv):
    return Path(sysconfig.get_path("purelib", "venv", {"base": venv}))


@pytest.fixture
def start(folder):
    for path in ROOT / "start.py", ROOT / "pyproject.toml", *ROOT.glob("requirements*.txt"):
        shutil.copy(path, folder)
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)

    def run(*arguments, failing=None):
        ran = []

        def succeeds(_python, _dash_m, tool, *rest):
            ran.append(tool)
            run.arguments[tool] = rest
            if tool == "venv":
                shutil.rmtree(rest[-1], ignore_errors=True)
                (python := Path(module.python_in(rest[-1]))).parent.mkdir(parents=True)
                python.touch()
                site_packages(rest[-1]).mkdir(parents=True)
            if tool == "pip" and "-e" in rest:
                record = site_packages(module.VENV) / "_editable_impl_snakes_and_ladders.pth"
                record.write_text(str(folder / "src"), encoding="utf-8")
            return tool != failing

        module.succeeds = succeeds
        return module.main(list(arguments)), ran

    run.arguments, run.module = {}, module
    return run


def test_it_installs_once(start):
    assert start() == (0, ["venv", "pip", LAB])
    assert start() == (0, [LAB])
    assert start("test") == (0, ["pip", "ruff", "ruff", "mypy", "pytest"])
    assert start("test") == (0, ["ruff", "ruff", "mypy", "pytest"])
    assert start("--no-browser") == (0, [LAB])


def test_the_folders_name_need_not_be_in_the_computers_code_page(start, folder, capsys):
    (folder / "src").mkdir()
    packages = site_packages(folder / ".venv")
    for task in [], ["test"]:  # each of these installs the package afresh
        start(*task)
        [record] = packages.iterdir()
        assert record.read_bytes().isascii() and capsys.readouterr().out.isascii()
        with patch.object(sys, "path", []):
            site.addsitedir(str(packages))
            assert sys.path == [str(packages), str(folder / "src")]


def test_it_installs_again_when_the_requirements_change(start, folder):
    start()
    (folder / "requirements.txt").write_text("numpy")
    assert start()[1] == ["venv", "pip", LAB]


@pytest.mark.parametrize("installed_before", [False, True])
def test_it_recovers_from_a_half_finished_install(start, installed_before):
    if installed_before:
        start()
    with pytest.raises(SystemExit, match="run the same command again"):
        start("test", failing="pip")
    assert start()[1] == ["venv", "pip", LAB]


@pytest.mark.parametrize("tool", ["ruff", "mypy", "pytest"])
def test_any_failed_check_fails_the_run(start, tool):
    assert start("test", failing=tool)[0] == 1


@pytest.mark.parametrize(
    ("typed", "passed_on"),
    [
        ((), ("--quick",)),
        (("-k", "race"), ("--quick", "-k", "race")),
        (("--all",), ()),
        (("-x", "--all", "tests/solver"), ("-x", "tests/solver")),
    ],
)
def test_the_checks_are_quick_unless_all_are_asked_for(start, typed, passed_on):
    start("test", *typed)
    arguments = start.arguments["pytest"]
    assert arguments[arguments.index("loadscope") + 1 :] == passed_on


SAMPLE = """
import pytest
from hypothesis import given, settings, strategies as st

@settings(max_examples=50)
@given(st.integers())
def test_generated(n):
    print("<example>")

@pytest.mark.slow
def test_slow():
    print("<slow>")
"""


@pytest.mark.parametrize(
    ("arguments", "examples", "slow"),
    [(["--quick"], 5, 0), ([], 50, 1), (["--quick", "test_sample.py"], 50, 1)],
)
def test_only_the_quick_checks_leave_anything_out(tmp_path, arguments, examples, slow):
    shutil.copy(ROOT / "conftest.py", tmp_path)
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    command = [sys.executable, "-m", "pytest", "-s", *arguments]
    alone = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}  # which starts it far sooner
    printed = subprocess.check_output(command, cwd=tmp_path, env=alone, text=True)
    assert (printed.count("<example>"), printed.count("<slow>")) == (examples, slow)
    assert ("--all" in printed) == (not slow)


def test_the_sites_tools_are_installed_apart_and_once(start, folder):
    assert start("site") == (0, ["venv", "pip", SITE])
    assert not (folder / ".venv").exists()
    assert start() == (0, ["venv", "pip", LAB])
    assert start("site", "--local-pyodide", failing=SITE) == (1, [SITE])
    (folder / "requirements-site.txt").write_text("sphinx")
    assert start("site")[1] == ["venv", "pip", SITE]
    assert start()[1] == [LAB]


@pytest.mark.skipif(os.name == "nt", reason="only POSIX says how long a path may be")
@pytest.mark.parametrize(("room", "installs"), [(161, True), (160, False)])
def test_a_folder_too_deep_for_the_install_is_refused_before_it(start, tmp_path, room, installs):
    """The system's real limit stands in for the 260 characters of Windows."""
    length = os.pathconf(tmp_path, "PC_PATH_MAX") - len("/\0") - room
    deep = str(tmp_path.resolve()) + ("/" + "d" * 99) * length
    start.module.SITE_VENV = deep[: length - 1] + "v"
    if installs:
        assert start("site") == (0, ["venv", "pip", SITE])
    else:
        with pytest.raises(SystemExit):
            start("site")
        assert not start.arguments


def test_an_unknown_task_installs_nothing(start):
    assert start("tset") == (2, [])


def test_it_says_when_python_is_too_old(start, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 8, 18))
    with pytest.raises(SystemExit, match="needs Python 3.11 or newer, and this is 3.8"):
        start()


def test_the_pins_are_the_dependencies_and_lie_in_their_ranges():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ranges = {need.name: need.specifier for need in map(Requirement, project["dependencies"])}
    pins = PIN.findall((ROOT / "requirements.txt").read_text(encoding="utf-8"))
    assert {name for name, _ in pins} == ranges.keys()
    assert all(version in ranges[name] for name, version in pins)


def test_the_courses_settings_go_in_front_of_the_readers_own(monkeypatch):
    launched = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launched.append)
    monkeypatch.setattr(os, "environ", {"JUPYTER_PATH": "mine"})
    lab.open_lab(["--no-browser"])
    assert launched == [["00_start_here.ipynb", "--no-browser"]]
    assert os.environ["JUPYTER_PATH"].split(os.pathsep) == [str(lab.SETTINGS), "mine"]
    assert os.environ["JUPYTER_CONFIG_PATH"] == str(lab.SETTINGS)


def test_the_kernelspec_claims_no_more_than_ipykernel_does():
    ours = json.loads((lab.SETTINGS / "kernels" / "python3" / "kernel.json").read_bytes())
    assert ours["metadata"].keys() <= get_kernel_dict()["metadata"].keys()


@pytest.mark.parametrize("task", [["lint"], ["fmt", "--check", "--line-width=100"]])
def test_the_launchers_and_the_sites_scripts_are_linted_and_formatted(task, tmp_path):
    scripts = [*lab.SETTINGS.rglob("*.js"), *(ROOT / "tools").rglob("*.js")]
    offline = os.environ | {"DENO_NO_UPDATE_CHECK": "1", "DENO_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-m", "deno", *task, *scripts], env=offline, check=True)
