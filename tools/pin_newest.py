"""Move the pins in requirements.txt to the newest releases that pyproject.toml allows.

It asks pip what it would install for this Python, and installs nothing. A pin that is meant for
another Python gets the same version, so the result is for a trial run, not for committing.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PIN = re.compile(r"^([\w.-]+)==([^\s;]+)", re.MULTILINE)


def canonical(name: str) -> str:
    """A package's name as PyPI compares them."""
    return re.sub(r"[-_.]+", "-", name).lower()


def newest() -> dict[str, str]:
    """The version of each package that `pip install .` would bring into an empty environment."""
    pip = sys.executable, "-m", "pip", "install", "--quiet", "--dry-run", "--ignore-installed"
    report = json.loads(subprocess.check_output([*pip, "--report=-", str(ROOT)]))
    return {item["metadata"]["name"]: item["metadata"]["version"] for item in report["install"]}


def repinned(requirements: str, versions: dict[str, str]) -> str:
    """The text of a requirements file, with these versions in place of its own."""
    known = {canonical(name): version for name, version in versions.items()}
    return PIN.sub(lambda pin: f"{pin[1]}=={known[canonical(pin[1])]}", requirements)


if __name__ == "__main__":
    file = ROOT / "requirements.txt"
    before = file.read_text(encoding="utf-8")
    file.write_text(after := repinned(before, newest()), encoding="utf-8", newline="\n")
    for (name, old), (_, new) in zip(PIN.findall(before), PIN.findall(after), strict=True):
        print(f"{name} {old}" + (f" -> {new}" if new != old else ""))
