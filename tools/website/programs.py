"""Running the programs that fetch and build the site's parts."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOST_SECONDS = 900


class BuildError(Exception):
    """Why the site cannot be built or shown, in words for whoever asked for it."""


def run(job: str, *command: str | Path, folder: Path, **variables: str) -> None:
    """Run a command with extra environment variables. Its output is shown only if it fails."""
    environment = os.environ | variables
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, timeout=MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise BuildError(f"It took over {MOST_SECONDS} seconds to {job}.") from None
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace").strip().splitlines()
        raise BuildError(f"Could not {job}:\n" + "\n".join(said[-40:]))


def copy(names: Iterable[str], source: Path, target: Path) -> None:
    """Copy some files to the same places under another folder."""
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)


def npm_package(name: str, version: str, work: Path) -> Path:
    """The folder of one package from npm. None of its code is run."""
    if not (npm := shutil.which("npm")):
        raise BuildError(f"It needs npm, to fetch {name}. Install Node.js, which includes it.")
    (folder := work / "npm" / name).mkdir(parents=True)
    # `npm install` would also fetch the package's dependencies, which its built files do not need.
    run(f"fetch {name}", npm, "pack", "--prefer-offline", f"{name}@{version}", folder=folder)
    [archive] = folder.glob("*.tgz")
    # tar refuses to write outside the folder. Python's tarfile cannot do that before 3.11.4.
    run(f"unpack {name}", "tar", "-xzf", archive.name, folder=folder)
    return folder / "package"


def build_wheel(project: Path) -> Path:
    """Build the project in a folder, and return the wheel, which is in its dist/ folder."""
    run(
        f"build {project.name}",
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "-twheel",
        folder=project,
    )
    [wheel] = project.glob("dist/*.whl")
    return wheel


def browser_wheels(pins: Iterable[str], python: str, abi: str, folder: Path) -> list[Path]:
    """Download these releases from PyPI into a new folder, as wheels that Pyodide can load."""
    folder.mkdir(parents=True)
    pip = sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"
    platform = f"--python-version={python}", f"--platform=pyemscripten_{abi}_wasm32"
    run("fetch the kernel's packages", *pip, *platform, *pins, folder=folder)
    return sorted(folder.glob("*.whl"))
