"""Putting a new build in place of the last, without touching anything else in its folder."""

import hashlib
import json
import os
import shutil
from pathlib import Path

from .programs import BuildError, copy

#: The file that lists what the last build wrote, with the hash of each file.
RECORD = ".built.json"
#: Where new files wait. It is inside the site's folder, because a rename cannot cross disks.
STAGE = ".building"


def last_build(target: Path) -> dict[str, list[str]]:
    """The last build's files and hashes. Refuses somebody else's folder, or an edited file."""
    if not target.exists() or (target.is_dir() and set(os.listdir(target)) <= {STAGE}):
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
    """Put the build into the folder, and return the names of the other files there.

    All the writing is done to one side first. Then renames, which need no room on the disk, put
    the files in place. If one of those fails or is interrupted, the others are undone.
    """
    old, new = last_build(target), {name: [_digest(built / name)] for name in _files(built)}
    _refuse(target, [name for name in new.keys() - old if os.path.lexists(target / name)])
    gone = sorted(old.keys() - new)
    changed = [name for name in new if name not in old or [_digest(target / name)] != new[name]]
    stage = target / STAGE
    shutil.rmtree(stage, ignore_errors=True)  # A build that was killed leaves this behind.
    try:
        stage.mkdir(parents=True)
        copy(changed, built, stage / "new")
        copy([name for name in gone + changed if name in old], target, stage / "old")
        # While files are being moved, the record accepts both the old and the new version of each.
        # So if this build is killed, the next one does not mistake either for the user's own file.
        either = {name: old.get(name, []) + new.get(name, []) for name in old | new}
        (stage / "either").write_text(json.dumps(either), encoding="utf-8")
        (stage / "final").write_text(json.dumps(new), encoding="utf-8")
        (stage / "either").replace(target / RECORD)
        try:
            _take_from(stage / "new", gone + changed, target)
        except BaseException:
            _take_from(stage / "old", (gone + changed)[::-1], target)
            raise
        (stage / "final").replace(target / RECORD)
    finally:
        shutil.rmtree(stage, ignore_errors=True)
    others = {".git" if n.startswith(".git/") else n for n in _files(target) if n not in new}
    return sorted(others - {RECORD})


def _take_from(source: Path, names: list[str], target: Path) -> None:
    """Move each file from `source` to `target`. One that `source` lacks is removed."""
    for name in names:
        if (source / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).replace(target / name)
            continue
        if (target / name).is_file():
            (target / name).unlink()
        for parent in Path(name).parents[:-1]:
            if (target / parent).is_dir() and not any((target / parent).iterdir()):
                (target / parent).rmdir()


def _refuse(target: Path, names: list[str]) -> None:
    if names:
        raise BuildError(
            f"It would replace your own {', '.join(sorted(names))} in {target}. "
            "Move or delete that, or name another folder with --into."
        )


def _files(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
