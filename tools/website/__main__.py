"""Build the course as a website, which any plain file server can serve."""

import argparse
import os
import shlex
import sys
import tempfile
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION

from . import course, folder, kernel, links, live, reading
from .programs import ROOT, BuildError, npm_package


def build(site: Path, work: Path, *, local_pyodide: bool) -> None:
    """Make the whole site in the new folder `site`, using `work` for what is not published."""
    files = course.notebooks_and_sheets()
    for name in course.edited([*files, *course.manual()]):
        print(f"Note: {name} differs from the last commit, and is published as it is now.")

    print("Fetching MathJax and the kernel's packages.", flush=True)
    mathjax = npm_package("mathjax", reading.MATHJAX_VERSION, work)
    pyodide = kernel.standard(PYODIDE_VERSION, PYODIDE_CDN_URL, work)
    if local_pyodide:
        pyodide = kernel.local(pyodide, site / "live")
    settings = kernel.add_the_course(pyodide, site / "live", work)
    print("Building the pages to read.", flush=True)
    reading.build(site, files, mathjax, work)
    print("Building JupyterLite.", flush=True)
    live.build(site / "live", files, settings, work)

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
    options = parser.parse_args()
    target = options.into.expanduser().resolve()
    try:
        folder.last_build(target)  # so that a refusal comes before the wait
        with tempfile.TemporaryDirectory() as temporary:
            work = Path(temporary).resolve()
            build(work / "site", work, local_pyodide=options.local_pyodide)
            others = folder.replace(target, work / "site")
    except (BuildError, OSError) as problem:
        sys.exit(f"The site was not built. {problem}")
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
    if others:
        print(f"Kept your own {', '.join(others)}. Whatever is in the folder gets published.")
    place = f'"{target}"' if os.name == "nt" else shlex.quote(str(target))
    print(f"Built {target}. To view it, run this and open http://127.0.0.1:8000/\n")
    print(f"    python -m http.server 8000 --bind 127.0.0.1 --directory {place}")


if __name__ == "__main__":
    main()
