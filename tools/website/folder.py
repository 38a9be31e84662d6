"""Putting a new build in place of the last, without touching anything else in its folder."""

import hashlib
import json
import os
import shutil
from pathlib import Path

from .programs import BuildError

RECORD = ".built.json"  # the hashes of the files that we wrote


def last_build(target: Path) -> dict[str, list[str]]:
    """Our files in the folder. Refuses a folder that is somebody else's, or that was edited."""
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return {}
    try:
        record = dict(json.loads((target / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        raise BuildError(
            f"{target} is there already, and this command did not make it. "
            "Move it, or name another folder with --into."
        ) from None
    ours = {name: record[name] for name in _files(target) if name in record}
    _refuse(target, [name for name in ours if _digest(target / name) not in ours[name]])
    return ours


def replace(target: Path, built: Path) -> list[str]:
    """Copy the build into the folder, and return the names of the other files there."""
    old, new = last_build(target), {name: [_digest(built / name)] for name in _files(built)}
    _refuse(target, [name for name in new.keys() - old if os.path.lexists(target / name)])
    target.mkdir(parents=True, exist_ok=True)
    # For the moment either build's files count as ours, so a run cut short can be run again.
    _record(target, {name: old.get(name, []) + new.get(name, []) for name in old | new})
    for name in old.keys() - new:
        (target / name).unlink()
        for parent in Path(name).parents[:-1]:
            if not any((target / parent).iterdir()):
                (target / parent).rmdir()
    for name in new:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, target / f"{RECORD}.part").replace(target / name)
    _record(target, new)
    others = {".git" if n.startswith(".git/") else n for n in _files(target) if n not in new}
    return sorted(others - {RECORD})


def _refuse(target: Path, names: list[str]) -> None:
    if names:
        raise BuildError(
            f"It would replace your own {', '.join(sorted(names))} in {target}. "
            "Move or delete that, or name another folder with --into."
        )


def _record(target: Path, hashes: dict[str, list[str]]) -> None:
    (draft := target / f"{RECORD}.part").write_text(json.dumps(hashes), encoding="utf-8")
    draft.replace(target / RECORD)


def _files(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
