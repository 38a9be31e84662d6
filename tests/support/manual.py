"""The commands of the manual's page on marking, run as an instructor would type them."""

import os
import re
import subprocess
import sys
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs" / "marking.md").read_text(encoding="utf-8")


def commands(heading):
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n##")[0]
    return [block.splitlines() for block in re.findall(r"```sh\n(.*?)```", section, re.DOTALL)]


MAKE = commands("Fresh versions")[0]
[PRACTICE] = commands("Keys to the practice assignments")
INSTALL, COLLECT, AUTOGRADE, FORMGRADER, EXPORT, VALIDATE = commands("Marking with nbgrader")


class Terminal:
    """A shell that stays in the folder where `cd` puts it."""

    def __init__(self, folder):
        self.folder = folder

    def type(self, lines, *, may_fail=False):
        """Run some lines, and return all that they print."""
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        printed = ""
        for line in lines:
            if line.startswith("cd "):
                self.folder /= line.removeprefix("cd ")
                continue
            done = subprocess.run(
                line,
                shell=True,
                cwd=self.folder,
                env=os.environ | {"PATH": path},
                capture_output=True,
                text=True,
            )
            assert may_fail or done.returncode == 0, done.stderr
            printed += done.stdout + done.stderr
        return printed
