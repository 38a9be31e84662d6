"""Set the course up in .venv, then open it or check it.

    python start.py              open the first notebook in JupyterLab
    python start.py test         run the quick checks
    python start.py test --all   run every check
    python start.py save         run the notebooks afresh and save their outputs (for authors)
    python start.py site         build the course as a website, in site/

Further arguments go to JupyterLab, to pytest, to the saving tool or to the site's builder.
"""

# This file has no f-strings, and its types are in comments. An old Python must be able to run it
# far enough to say that it is too old.
import errno
import glob
import hashlib
import os
import subprocess
import sys

OLDEST = (3, 11)
ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
# The website's tools have an environment of their own. If they shared the course's, JupyterLab
# would load JupyterLite's extension too.
SITE_VENV = os.path.join(ROOT, ".venv-site")
# The length of the longest path of any installed file, counted from its environment's folder.
LONGEST_PATH = 161


def python_in(venv):
    # type: (str) -> str
    """The path of the Python program in a virtual environment."""
    return os.path.join(
        venv, *(["Scripts", "python.exe"] if os.name == "nt" else ["bin", "python"])
    )


def succeeds(*command):
    # type: (str) -> bool
    """Run a Python command in the course's folder, and say whether it succeeded.

    That Python's folder goes first on PATH, as it would if its environment had been activated.
    """
    path = os.path.dirname(command[0]) + os.pathsep + os.environ.get("PATH", "")
    process = subprocess.Popen(command, cwd=ROOT, env=dict(os.environ, PATH=path))
    while True:
        try:
            return process.wait() == 0
        except KeyboardInterrupt:
            # The command receives Ctrl-C too, and decides whether to stop, so keep waiting for it.
            continue


def fingerprint(venv):
    # type: (str) -> str
    """A hash of the requirements and this folder's path. If it changes, we must install again."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    own = ["requirements-dev.txt", "pyproject.toml"] if venv == VENV else ["requirements-site.txt"]
    for name in ["requirements.txt"] + own:
        with open(os.path.join(ROOT, name), "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()[:16]


def is_too_deep(venv):
    # type: (str) -> bool
    """Whether the system would refuse the longest path that the install needs.

    By default, Windows allows a path only 260 characters. This finds out by making such a file.
    """
    folder = os.path.join(venv, "x" * 60)
    trial = os.path.join(folder, "x" * (LONGEST_PATH - 61))
    try:
        os.makedirs(folder, exist_ok=True)
        open(trial, "w").close()
    except OSError as refusal:
        # Windows reports a path that is too long as "not found".
        return refusal.errno in (errno.ENAMETOOLONG, errno.ENOENT)
    os.remove(trial)
    os.rmdir(folder)
    return False


def make_source_path_relative():
    # type: () -> None
    """Let .venv find the package, whatever letters are in the name of the course's folder.

    pip records where src/ is in a .pth file, in UTF-8. On Windows, Python 3.11 reads that file in
    the computer's own code page, and so misreads any letter with an accent. The relative path
    from the file to src/ is plain ASCII, which is the same in every code page.
    """
    for folder in "Lib", os.path.join("lib", "python*"):  # Windows uses the first
        pattern = os.path.join(folder, "site-packages", "*snakes_and_ladders.pth")
        for path in glob.glob(os.path.join(glob.escape(VENV), pattern)):
            with open(path, "w") as file:
                file.write(os.path.relpath(os.path.join(ROOT, "src"), os.path.dirname(path)))


def set_up(requirements, venv=VENV):
    # type: (str, str) -> None
    """Install what is missing. An empty file in `venv` records each install that finished."""
    python, finished = python_in(venv), os.path.join(venv, "installed-" + fingerprint(venv))
    with_these = finished + "-" + requirements
    if os.path.exists(with_these) and os.path.exists(python):
        return
    if is_too_deep(venv):
        cause = "This folder's path has " + str(len(ROOT)) + " characters, which is too long for "
        advice = "Move the folder nearer the top of the drive, and try again."
        sys.exit(cause + "the course to be installed in it. " + advice)
    # The whole path is not printed, because it may have letters that the output cannot encode.
    name = os.path.basename(venv)
    print("Installing into " + name + ". This takes a minute or two, and is needed only once.")
    sys.stdout.flush()
    if os.path.exists(finished) and os.path.exists(python):
        # Add to the environment that is there. Remove its records first, so that if this install
        # is interrupted, the next one starts again from nothing.
        for record in glob.glob(glob.escape(finished) + "*"):
            os.remove(record)
    elif not succeeds(sys.executable, "-m", "venv", "--clear", venv):
        advice = ". On Debian or Ubuntu, install python3-venv and try again."
        sys.exit("Could not make " + name + advice)
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds(*(pip + ["-r", requirements] + (["-e", "."] if venv == VENV else []))):
        sys.exit("The install did not finish. Check the network, then run the same command again.")
    if venv == VENV:
        make_source_path_relative()
    # requirements-dev.txt includes requirements.txt, so installing the first also counts as
    # installing the second.
    for record in finished, finished + "-requirements.txt", with_these:
        open(record, "w").close()


def main(arguments):
    # type: (list[str]) -> int
    """Do what the command line asks, and return the exit status."""
    if sys.version_info[:2] < OLDEST:
        versions = OLDEST + tuple(sys.version_info[:2])
        message = "This course needs Python {}.{} or newer, and this is {}.{}. See python.org."
        sys.exit(message.format(*versions))
    task = arguments[0] if arguments and not arguments[0].startswith("-") else None
    if task not in (None, "test", "save", "site") or arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 2 if task else 0
    rest = arguments[1:] if task else arguments
    if task == "site":
        set_up("requirements-site.txt", SITE_VENV)
        return 0 if succeeds(python_in(SITE_VENV), "-m", "tools.website", *rest) else 1
    set_up("requirements-dev.txt" if task else "requirements.txt")
    if task == "test":
        rest = [word for word in rest if word != "--all"] if "--all" in rest else ["--quick"] + rest
        commands = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]
        commands.append(["pytest", "-n", "auto", "--maxprocesses=4", "--dist", "loadscope"] + rest)
    elif task == "save":
        commands = [["tools.save_notebooks"] + rest]
    else:
        first = os.path.join("notebooks", "00_start_here.ipynb")
        commands = [["snakes_and_ladders.course.lab", first] + rest]
    results = [succeeds(python_in(VENV), "-m", *command) for command in commands]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
