"""Set the course up in .venv, then open it or check it.

    python start.py              open the first notebook in JupyterLab
    python start.py test         run the quick checks
    python start.py test --all   run every check
    python start.py save         run the notebooks afresh and save their outputs (for authors)
    python start.py site         build the course as a website, in site/

Further arguments go to JupyterLab, to pytest, to the saving tool or to the site's builder.
"""

# No f-strings in this file: an old Python must get far enough to say that it is too old.
import errno
import glob
import hashlib
import os
import subprocess
import sys

OLDEST = (3, 11)
ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
# The site's tools live apart, because JupyterLab would load JupyterLite's extension too.
SITE_VENV = os.path.join(ROOT, ".venv-site")
LONGEST_PATH = 161  # characters below an environment, of any file that is installed there


def python_in(venv):
    # type: (str) -> str
    """An environment's own Python."""
    return os.path.join(
        venv, *(["Scripts", "python.exe"] if os.name == "nt" else ["bin", "python"])
    )


def succeeds(*command):
    # type: (str) -> bool
    """Run a Python in the course's folder, as if its environment were activated."""
    path = os.path.dirname(command[0]) + os.pathsep + os.environ.get("PATH", "")
    process = subprocess.Popen(command, cwd=ROOT, env=dict(os.environ, PATH=path))
    while True:
        try:
            return process.wait() == 0
        except KeyboardInterrupt:  # the command gets Ctrl-C too, and decides what to do about it
            continue


def fingerprint(venv):
    # type: (str) -> str
    """Changes whenever an install would: with the requirements, or when the folder moves."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    own = ["requirements-dev.txt", "pyproject.toml"] if venv == VENV else ["requirements-site.txt"]
    for name in ["requirements.txt"] + own:
        with open(os.path.join(ROOT, name), "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()[:16]


def is_too_deep(venv):
    # type: (str) -> bool
    """Whether the longest path would be refused. Windows stops at 260, unless told otherwise."""
    folder = os.path.join(venv, "x" * 60)
    trial = os.path.join(folder, "x" * (LONGEST_PATH - 61))
    try:
        os.makedirs(folder, exist_ok=True)
        open(trial, "w").close()
    except OSError as refusal:
        return refusal.errno in (errno.ENAMETOOLONG, errno.ENOENT)  # Windows says "not found"
    os.remove(trial)
    os.rmdir(folder)
    return False


def set_up(requirements, venv=VENV):
    # type: (str, str) -> None
    """Install what is missing. An empty file in `venv` records each install that finished."""
    python, finished = python_in(venv), os.path.join(venv, "installed-" + fingerprint(venv))
    with_these = finished + "-" + requirements
    if os.path.exists(with_these) and os.path.exists(python):
        return
    if is_too_deep(venv):
        advice = " characters. Move the folder nearer the top of the drive, and try again."
        cause = "This folder's path is too long for the files to be installed in it: "
        sys.exit(cause + str(len(ROOT)) + advice)
    print("Installing into " + venv + ". This takes a minute or two, once.")
    sys.stdout.flush()
    if os.path.exists(finished) and os.path.exists(python):
        for record in glob.glob(glob.escape(finished) + "*"):
            os.remove(record)  # so that an interruption from here on leads to a clean start
    elif not succeeds(sys.executable, "-m", "venv", "--clear", venv):
        advice = ". On Debian or Ubuntu, install python3-venv and try again."
        sys.exit("Could not make " + os.path.basename(venv) + advice)
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds(*(pip + ["-r", requirements] + (["-e", "."] if venv == VENV else []))):
        sys.exit("The install did not finish. Check the network, then run the same command again.")
    # The developers' requirements include the readers'.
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
