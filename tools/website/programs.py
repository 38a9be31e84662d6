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
    """Why the site cannot be built, in words for whoever asked for it."""


def run(job: str, *command: str | Path, folder: Path, **variables: str) -> None:
    """Run a command quietly, with these added to its environment. Show its words if it fails."""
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
    # Not `npm install`, which would fetch all that was used to make its ready-built files.
    run(f"fetch {name}", npm, "pack", "--prefer-offline", f"{name}@{version}", folder=folder)
    [archive] = folder.glob("*.tgz")
    # Python before 3.11.4 cannot keep an archive's files inside the folder, and tar does.
    run(f"unpack {name}", "tar", "-xzf", archive.name, folder=folder)
    return folder / "package"


def build_wheel(project: Path) -> Path:
    """The wheel of a project's folder, which is left inside it."""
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
    """Exactly these releases from PyPI, as wheels that Pyodide can load, in a new folder."""
    folder.mkdir(parents=True)
    pip = sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"
    platform = f"--python-version={python}", f"--platform=pyemscripten_{abi}_wasm32"
    run("fetch the kernel's packages", *pip, *platform, *pins, folder=folder)
    return sorted(folder.glob("*.whl"))
