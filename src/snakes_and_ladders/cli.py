"""The snakes-and-ladders command."""

import argparse
import os
import re
import sys
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from .course.lab import FIRST_NOTEBOOK, open_lab
from .reading import read_board
from .rules.game import Game


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"snakes-and-ladders: {' '.join(message.split())}\n")


def _parser() -> _Parser:
    parser = _Parser(prog="snakes-and-ladders", description="A course on Markov chains.")
    parser.add_argument("--version", action="version", version=version("snakes-and-ladders"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="{lab,assign}")

    about = "copy the course into a folder, and open it in JupyterLab"
    more = "Files that are there already are kept. Other options are passed on to JupyterLab."
    lab = commands.add_parser("lab", help=about, description=about, epilog=more)
    lab.add_argument("folder", nargs="?", type=Path, default="markov-course", help="(%(default)s)")
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")

    about = "write versions of the first assignment, with their sheets and keys"
    assign = commands.add_parser("assign", help=about, description=about)
    assign.add_argument("folder", type=Path, help="where to write; no file is ever overwritten")
    assign.add_argument("--versions", type=int, default=1, help="how many, up to 100 (1)")
    assign.add_argument(
        "--seed", type=int, default=1, help="the same seed gives the same boards (1)"
    )
    own = assign.add_argument_group("one version, on a board of your own")
    own.add_argument("--board", type=Path, metavar="FILE", help="its jumps, as text, CSV or JSON")
    own.add_argument("--last", type=int, help="its last square, unless the file gives it")
    own.add_argument("--start", type=int, help="its start square (0)")
    own.add_argument("--faces", type=int, help="the faces on the die (4)")
    own.add_argument(
        "--loki", type=int, nargs=2, metavar=("FROM", "VISIT"), help="part (b)'s squares"
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command. Any failure is one line, and a non-zero exit."""
    parser = _parser()
    options, others = parser.parse_known_args(arguments)
    if others and (options.command != "lab" or options.copy_only):
        parser.error(f"unknown arguments: {' '.join(others)}. See --help.")
    try:
        if options.command == "assign":
            _assign(options)
        else:
            _lab(options.folder, options.copy_only, others)
    except (ValueError, OSError) as problem:
        # The package's messages name its arguments, which here are options: last=100 is --last 100.
        parser.error(re.sub(r"\b(last|start)=", r"--\1 ", str(problem)))
    except KeyboardInterrupt:
        sys.exit("snakes-and-ladders: interrupted")


def _lab(folder: Path, copy_only: bool, jupyter_options: list[str]) -> None:
    package = Path(__file__).parent
    course = package / "notebooks"
    if not course.is_dir():  # an editable install, where they stay in the checkout
        course = package.parents[1] / "notebooks"
    files = {
        str(path.relative_to(course)): path.read_bytes()
        for path in sorted(course.rglob("*"))
        if path.suffix in (".ipynb", ".html") and path.parent.name != ".ipynb_checkpoints"
    }
    if FIRST_NOTEBOOK not in files:
        raise ValueError("The notebooks are missing from this install. Install the package again.")
    changed = _differing(folder, files)
    print(f"Copied {_write_new(folder, files)} files to {folder}.")
    if changed:
        print(f"Kept your own {', '.join(changed)}. Rename a file to get a fresh copy.")
    if not copy_only:
        os.chdir(folder)
        open_lab(jupyter_options)


def _assign(options: argparse.Namespace) -> None:
    from .course.assignments import papers, versions

    if options.board is None:
        if (options.last, options.start, options.faces, options.loki) != (None,) * 4:
            raise ValueError("--last, --start, --faces and --loki only go with --board FILE.")
        chosen = versions.versions(options.versions, options.seed)
    elif options.versions != 1:
        raise ValueError("--board gives one version. Leave out --versions, or leave out --board.")
    else:
        board = read_board(options.board, last=options.last, start=options.start)
        game = Game(board, die=4 if options.faces is None else options.faces)
        chosen = [papers.own_version(game, options.loki)]
        print(f"Read this board: {str(board).replace('→', '->')}")  # any console can print that
    files = {name: text.encode() for name, text in papers.class_set(chosen).items()}
    # A sheet from one seed beside a key from another would be worse than no files at all.
    if differing := _differing(options.folder, files):
        raise ValueError(
            f"{options.folder / differing[0]} exists, with other contents. "
            "Nothing was written. Use another folder."
        )
    print(f"Wrote {_write_new(options.folder, files)} files to {options.folder}.")
    print("Give each student one folder from students/, and keep keys/ to yourself.")


def _differing(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    there = [name for name in files if os.path.lexists(folder / name)]
    return [n for n in there if not (folder / n).is_file() or (folder / n).read_bytes() != files[n]]


def _write_new(folder: Path, files: Mapping[str, bytes]) -> int:
    """Write the files that are not there yet, and count them."""
    missing = [name for name in files if not os.path.lexists(folder / name)]
    for name in missing:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(files[name])
    return len(missing)
