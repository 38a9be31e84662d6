"""Build the course as a website, which any plain file server can serve."""

import argparse
import os
import shlex
import signal
import sys
import tempfile
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION

from . import course, folder, kernel, links, live, playground, preview, reading, search
from .programs import ROOT, BuildError, npm_package

SITE = ROOT / "site"


def build(site: Path, work: Path, *, local_pyodide: bool, uncommitted: bool) -> None:
    """Make the whole site in the new folder `site`, using `work` for what is not published."""
    print(
        "Making the assignments from their sources, and checking the rest for answers.", flush=True
    )
    files = course.gather(gathered := work / "course", uncommitted=uncommitted)
    print("Fetching MathJax and the kernel's packages.", flush=True)
    mathjax = npm_package("mathjax", reading.MATHJAX_VERSION, work)
    pyodide = kernel.standard(PYODIDE_VERSION, PYODIDE_CDN_URL, work)
    if local_pyodide:
        pyodide = kernel.local(pyodide, site / "live", work)
    settings = kernel.add_the_course(pyodide, site / "live", work)
    print("Building the pages to read.", flush=True)
    reading.build(site, files, gathered, mathjax, work)
    search.build(site, files + course.manual(), work)
    print("Building the playground's page, and JupyterLite.", flush=True)
    playground.build(site / "playground", files, pyodide.url, work)
    live.build(site / "live", files, gathered, settings, work)

    # Without this file, GitHub Pages leaves out _static/ when it publishes from a branch.
    (site / ".nojekyll").touch()
    if broken := links.broken(site):
        raise BuildError("These links lead nowhere:\n  " + "\n  ".join(broken))


def build_into(target: Path, *, local_pyodide: bool, uncommitted: bool) -> None:
    """Build the site and put it in `target`. A build that fails leaves the last one as it was."""
    try:
        folder.last_build(target)  # If the folder is unsuitable, say so before the long wait.
        with tempfile.TemporaryDirectory() as temporary:
            work = Path(temporary).resolve()
            build(work / "site", work, local_pyodide=local_pyodide, uncommitted=uncommitted)
            others = folder.replace(target, work / "site")
    except (BuildError, OSError) as problem:
        raise BuildError(f"The site was not built. {problem}") from None
    if others:
        print(f"The folder also holds your own {', '.join(others)}.")
    place = f'"{target}"' if os.name == "nt" else shlex.quote(str(target))
    into = "" if target == SITE else f" --into {place}"
    print(f"Built {target}. To view it, run:\n\n    python start.py site --preview{into}")


def main() -> None:
    """Build the site, or show the last build, as the command line asks."""
    parser = argparse.ArgumentParser(prog="python start.py site", description=__doc__)
    parser.add_argument(
        "--into", type=Path, default=SITE, metavar="FOLDER", help="instead of site/"
    )
    parser.add_argument(
        "--local-pyodide",
        action="store_true",
        help="put Pyodide in the site, which then needs no internet but cannot draw charts",
    )
    parser.add_argument(
        "--uncommitted",
        action="store_true",
        help="publish changes to the notebooks' code and outputs that are not in the last commit",
    )
    parser.add_argument(
        "--preview",
        nargs="?",
        type=int,
        const=8000,
        metavar="PORT",
        help="build nothing, and show the last build on this computer, by default on port 8000",
    )
    options = parser.parse_args()
    target = options.into.expanduser().resolve()
    # Treat a request to terminate like Ctrl-C, so that a half-finished build is undone.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if options.preview is None:
            build_into(target, local_pyodide=options.local_pyodide, uncommitted=options.uncommitted)
        else:
            preview.serve(target, options.preview)
    except BuildError as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to finish the job.")


if __name__ == "__main__":
    main()
