"""The snakes-and-ladders command."""

import argparse
import io
import os
import secrets
import sys
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from .course.assignments import board_questions, chain_versions, papers, versions
from .course.assignments.folder import (
    SEED,
    SETTINGS,
    is_outdated,
    is_same_version,
    require_no_other_assignment,
    settings,
)
from .course.lab import FIRST_NOTEBOOK, open_lab
from .files import cannot_read, read_file
from .files.parsed import prefixed
from .files.writing import differing, write_new, write_whole
from .game import Game
from .progress import with_progress
from .refusal import Refusal

FOLDER = Path("markov-course")
COURSE = (
    "[0-9][0-9]_*.ipynb",
    "11[abc]_*.ipynb",
    "slides/[0-9]_*",
    "slides/lesson_plans.md",
    "assignments/[0-9]_*",
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"snakes-and-ladders: {' '.join(message.splitlines())}\n")


def _path(word: str) -> Path:
    return Path(os.path.expanduser(word))  # no shell expands a ~ in quotes, and cmd.exe never does


def _parser() -> _Parser:
    parser = _Parser(prog="snakes-and-ladders", description="A course on Markov chains.")
    parser.add_argument("--version", action="version", version=version("snakes-and-ladders"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="{lab,assign}")

    about = "copy the course into a folder, and open it in JupyterLab"
    more = "Files that are there already are kept. Options after the folder go to JupyterLab."
    lab = commands.add_parser("lab", help=about, description=about, epilog=more)
    lab.add_argument("folder", nargs="?", type=_path, default=FOLDER, help="(%(default)s)")
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")

    about = "write versions of an assignment, with their sheets and keys"
    assign = commands.add_parser("assign", help=about, description=about)
    assign.add_argument("folder", type=_path, help="where to write; your files are kept")
    which = "1 is a board game, and 3 is a general chain (1)"
    assign.add_argument("--assignment", type=int, choices=(1, 3), default=1, help=which)
    assign.add_argument("--versions", type=int, default=1, help="how many, up to 100 (1)")
    kind = assign.add_mutually_exclusive_group()
    kind.add_argument("--seed", type=int, help="to repeat a set (drawn, and kept with the keys)")
    kind.add_argument("--practice", action="store_true", help="the course's own three, with keys")
    own = assign.add_argument_group("one version of assignment 1, on a board of your own")
    own.add_argument("--board", type=_path, metavar="FILE", help="its jumps, or a saved game")
    own.add_argument("--last", type=int, help="its last square, unless the file gives it")
    own.add_argument("--start", type=int, help="its start square (0)")
    own.add_argument("--faces", type=int, help="the die's faces, unless the file gives them (4)")
    own.add_argument("--loki", type=int, nargs=2, metavar=("FROM", "VISIT"), help="for part (b)")
    return parser


def main(arguments: list[str] | None = None) -> None:
    """Run the command. Any failure is one line, and a non-zero exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console can print every name
    parser, words = _parser(), sys.argv[1:] if arguments is None else arguments
    options, others = parser.parse_known_args(words)
    if others:
        if options.command != "lab" or options.copy_only or not others[0].startswith("-"):
            parser.error(f"unknown arguments: {' '.join(others)}. See --help.")
        if words[1] == others[0]:  # a folder comes first, so in "lab --port 8888" there is none
            options.folder, others = FOLDER, words[1:]
    try:
        if options.command == "assign":
            _assign(options)
        else:
            _lab(options.folder, options.copy_only, others)
    except (Refusal, OSError) as problem:
        parser.error(str(problem))
    except KeyboardInterrupt:
        sys.exit("snakes-and-ladders: interrupted")


def _lab(folder: Path, copy_only: bool, jupyter_options: list[str]) -> None:
    course = Path(__file__).with_name("notebooks")
    if not course.is_dir():  # an editable install, where they stay in the checkout
        course = Path(__file__).parents[2] / "notebooks"
    paths = sorted(path for pattern in COURSE for path in course.glob(pattern) if path.is_file())
    files = {str(path.relative_to(course)): path.read_bytes() for path in paths}
    if FIRST_NOTEBOOK not in files:
        raise Refusal("The notebooks are missing from this install. Install the package again.")
    changed = differing(folder, files)
    print(f"Copied {write_new(folder, files)} files to {folder}.")
    if changed:
        print(f"Kept your own {', '.join(changed)}. Rename a file to get a fresh copy.")
    if not copy_only:
        os.chdir(folder)
        open_lab(jupyter_options)


def _assign(options: argparse.Namespace) -> None:
    folder, texts = options.folder, settings() | _papers(options)
    files = {name: text.encode() for name, text in texts.items()}
    changed = differing(folder, files)
    # A sheet from one seed beside a key from another would be worse than no files at all.
    for name in changed:
        if name not in SETTINGS and not is_same_version(folder, name, texts):
            raise Refusal(
                f"{folder / name} exists, with other contents. "
                "Nothing was written. Use another folder, or the seed that made this one."
            )
    print(f"Wrote {write_new(folder, files)} files to {folder}.")
    for name in sorted(set(changed).intersection(SETTINGS)):
        if is_outdated(folder / name):
            write_whole(folder / name, files[name])
            print(f"Brought {name} up to date.")
        else:
            print(f"Kept your own {name}. Rename it to get the one that the manual expects.")
    print("Give each student one folder from students/, and keep keys/ to yourself.")


def _papers(options: argparse.Namespace) -> dict[str, str]:
    if options.board is None:
        if (options.last, options.start, options.faces, options.loki) != (None,) * 4:
            raise Refusal("--last, --start, --faces and --loki only go with --board FILE.")
    elif options.practice:
        raise Refusal("The practice assignments have their own boards. Leave out --board.")
    elif options.assignment == 3:
        raise Refusal("Assignment 3 has a matrix, and no board. Leave out --board.")
    if options.versions != 1 and (options.practice or options.board):
        raise Refusal("--board and --practice give one version. Leave out --versions.")
    if options.practice:
        return papers.practice_set()
    require_no_other_assignment(options.folder, options.assignment)
    if options.board:
        return papers.class_set([board_questions.own_version(_own_game(options), options.loki)])
    seed = _seed(options.folder, options.assignment) if options.seed is None else options.seed
    counted = partial(with_progress, words="Made {} versions", total=options.versions)
    if options.assignment == 1:
        files = papers.class_set(counted(versions.versions(options.versions, seed)))
    else:
        files = papers.chain_class_set(
            counted(chain_versions.chain_versions(options.versions, seed))
        )
    # The seed is written first, so that a run which is cut short can be finished.
    return {SEED: f"{seed}\n"} | files


def _seed(folder: Path, assignment: int) -> int:
    """The folder's own seed, or for a new folder one that nobody can guess."""
    if (file := folder / SEED).exists():
        if not (text := file.read_bytes().strip()).isdigit():
            raise Refusal(f"{file} should hold one whole number. Mend it, or use --seed.")
        return int(text)
    # Earlier releases kept no seed, and used 1 unless given another. They had no assignment 3.
    return 1 if assignment == 1 and any(folder.glob("keys/version_*")) else secrets.randbits(64)


def _own_game(options: argparse.Namespace) -> Game:
    found = read_file(options.board)
    with prefixed(cannot_read(options.board)):
        game = Game(found.board(options.last, options.start, dashes="--"), **found.rules)
    print(f"Read this board: {str(game.board).replace('→', '->')}")  # any console can print that
    if not found.rules:
        return replace(game, die=4 if options.faces is None else options.faces)
    print(f"Read these rules: {game.rules}")
    if options.faces not in (None, game.faces):
        raise Refusal(f"The file's die has {game.faces} faces. Change it, or leave out --faces.")
    return game
