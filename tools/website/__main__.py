"""Build the course as a website, which any plain file server can serve."""

import argparse
import os
import shlex
import signal
import sys
import tempfile
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION

from . import course, folder, kernel, links, live, playground, reading, search
from .programs import ROOT, BuildError, npm_package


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

    (site / ".nojekyll").touch()  # or GitHub Pages, given a branch, would leave out _static/
    if broken := links.broken(site):
        raise BuildError("These links lead nowhere:\n  " + "\n  ".join(broken))


def main() -> None:
    """Do what the command line asks. A build that fails leaves the last site as it was."""
    parser = argparse.ArgumentParser(prog="python start.py site", description=__doc__)
    parser.add_argument(
        "--into", type=Path, default=ROOT / "site", metavar="FOLDER", help="instead of site/"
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
    options = parser.parse_args()
    target = options.into.expanduser().resolve()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too is undone
    try:
        folder.last_build(target)  # so that a refusal comes before the wait
        with tempfile.TemporaryDirectory() as temporary:
            work = Path(temporary).resolve()
            build(
                work / "site",
                work,
                local_pyodide=options.local_pyodide,
                uncommitted=options.uncommitted,
            )
            others = folder.replace(target, work / "site")
    except (BuildError, OSError) as problem:
        sys.exit(f"The site was not built. {problem}")
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to finish the job.")
    if others:
        print(f"The folder also holds your own {', '.join(others)}.")
    place = f'"{target}"' if os.name == "nt" else shlex.quote(str(target))
    print(f"Built {target}. To view it, run this and open http://127.0.0.1:8000/\n")
    print(f"    python -m http.server 8000 --bind 127.0.0.1 --directory {place}")


if __name__ == "__main__":
    main()
