"""The browser's Python. Our package joins Pyodide's lock file, so importing it loads it.

No notebook needs a set-up cell, and no package is ever looked up on PyPI.
"""

import hashlib
import json
import shutil
import zipfile
from dataclasses import dataclass
from email import message_from_bytes
from importlib.metadata import version
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .course import wheel_without_keys
from .programs import BuildError, browser_wheels, build_wheel, copy, npm_package

#: What the package needs besides NumPy and matplotlib. Each is taken at the version installed
#: here, so that a widget's Python code matches its JavaScript.
NEEDED = "anywidget", "beautifulsoup4", "comm", "ipywidgets", "psygnal", "soupsieve", "tqdm"
IMPORTED_AS = {"beautifulsoup4": "bs4"}
#: Files for JupyterLab, which some packages ask for but never import.
FRONT_ENDS = {"jupyterlab-widgets", "widgetsnbextension"}
RUNTIME = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"
#: The local Pyodide has these, and all that they depend on.
LOCAL = "ipython", "jedi", "micropip", "numpy", "typing-extensions"
LOCAL_NUMPY = "2.6.0rc1"  # This is the first release with a wheel for the browser on PyPI.
NO_MATPLOTLIB = Path(__file__).with_name("no_matplotlib")

Entries = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Pyodide:
    """A distribution. Each package's `file_name` is absolute, or relative to our lock file."""

    core: Path  # npm's package, which has the runtime and the lock file but no wheels
    url: str
    info: dict[str, str]
    packages: Entries

    def fetch(self, pins: list[str], folder: Path) -> list[Path]:
        """Download wheels from PyPI that this distribution can load."""
        return browser_wheels(pins, self.info["python"], self.info["abi_version"], folder)


def standard(release: str, address: str, work: Path) -> Pyodide:
    """Pyodide as its makers serve it, which the reader's browser will fetch from `address`."""
    core = npm_package("pyodide", release, work)
    lock = json.loads((core / "pyodide-lock.json").read_text(encoding="utf-8"))
    packages: Entries = {
        canonicalize_name(name): entry | {"file_name": f"{address}/{entry['file_name']}"}
        for name, entry in lock["packages"].items()
    }
    return Pyodide(core, f"{address}/pyodide.mjs", lock["info"], packages)


def local(whole: Pyodide, live: Path, work: Path) -> Pyodide:
    """As much of Pyodide as npm and PyPI can supply, put into the site. matplotlib is a stub."""
    names = list(LOCAL)
    for name in names:  # The list grows during the loop, until it has every dependency.
        names += {canonicalize_name(n) for n in whole.packages[name]["depends"]} - set(names)
    versions = {name: whole.packages[name]["version"] for name in names} | {"numpy": LOCAL_NUMPY}
    wheels = whole.fetch([f"{n}=={v}" for n, v in versions.items()], live / "pyodide")
    stub = build_wheel(shutil.copytree(NO_MATPLOTLIB, work / NO_MATPLOTLIB.name))
    packages: Entries = {}
    for wheel in [*wheels, Path(shutil.copy(stub, live / "pyodide"))]:
        name, release = _named(wheel)
        file = {"file_name": f"../pyodide/{wheel.name}", "sha256": _digest(wheel)}
        packages[name] = whole.packages[name] | file | {"version": release}
    packages["matplotlib"] |= {"depends": [], "imports": ["matplotlib"]}
    copy([*RUNTIME, "package.json"], whole.core, live / "pyodide")
    return Pyodide(whole.core, "./pyodide/pyodide.mjs", whole.info, packages)


def add_the_course(pyodide: Pyodide, live: Path, work: Path) -> dict[str, Any]:
    """Put our wheels and the lock file into the site, and return the kernel's settings."""
    wheels = pyodide.fetch([f"{name}=={version(name)}" for name in NEEDED], work / "wheels")
    wheels.append(wheel_without_keys(work))
    lock = locked(pyodide, wheels)
    for wheel in wheels:
        place = live / "packages" / lock["packages"][_named(wheel)[0]]["file_name"]
        place.parent.mkdir(parents=True)
        shutil.copyfile(wheel, place)
    (live / "packages/pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return {
        "pyodideUrl": pyodide.url,
        "loadPyodideOptions": {"lockFileURL": "./packages/pyodide-lock.json"},
        "disablePyPIFallback": True,  # On PyPI, our package's name belongs to somebody else.
    }


def locked(pyodide: Pyodide, wheels: list[Path]) -> dict[str, Any]:
    """Pyodide's lock file with some wheels added. Refuses if one lacks a dependency."""
    versions = {name: entry["version"] for name, entry in pyodide.packages.items()}
    versions |= dict(map(_named, wheels))
    packages = dict(pyodide.packages)
    for wheel in wheels:
        (name, release), digest = _named(wheel), _digest(wheel)
        needs = _requirements(wheel, pyodide)
        for other, need in needs.items():
            if other not in versions or not need.specifier.contains(versions[other], True):
                has = versions.get(other, "none")
                raise BuildError(f"{name} needs {need} in the browser, and Pyodide has {has}.")
        packages[name] = {
            "name": name,
            "version": release,
            # The address holds the hash, so a browser never uses its cached copy of an older wheel.
            "file_name": f"{digest[:12]}/{wheel.name}",
            "sha256": digest,
            "imports": [IMPORTED_AS.get(name, name.replace("-", "_"))],
            "depends": sorted(needs),
            "install_dir": "site",
            "package_type": "package",
            "unvendored_tests": False,
        }
    return {"info": pyodide.info, "packages": packages}


def _requirements(wheel: Path, pyodide: Pyodide) -> dict[str, Requirement]:
    with zipfile.ZipFile(wheel) as archive:
        [name] = [name for name in archive.namelist() if name.endswith(".dist-info/METADATA")]
        lines = message_from_bytes(archive.read(name)).get_all("Requires-Dist", [])
    python = pyodide.info["python"]
    browser = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
    browser |= {"python_full_version": python, "python_version": python.rpartition(".")[0]}
    return {
        canonicalize_name(need.name): need
        for need in map(Requirement, lines)
        if not need.marker or need.marker.evaluate(browser)
        if canonicalize_name(need.name) not in FRONT_ENDS
    }


def _named(wheel: Path) -> tuple[str, str]:
    name, release, *_ = wheel.name.split("-")
    return canonicalize_name(name), release


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
