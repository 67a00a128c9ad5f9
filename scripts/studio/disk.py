"""A game's own files as they are on the disk, where other programs may change them."""

import os
import stat
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, TypeVar

from ...analysis.storage.files import writing_to
from ...games.editing.draft import Draft
from ...games.errors import InputError
from ...games.files.access import read_bytes

Part = TypeVar("Part")


def stamp(path: Path) -> object:
    """It changes when the file does."""
    with suppress(OSError, ValueError):
        found = path.stat()
        return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
    return None


def content(path: Path | None) -> bytes | None:
    """None for a file that is missing or empty, as one is for a moment while some programs save it."""
    with suppress(InputError):
        return (path and _read(path, stamp(path))) or None
    return None


@lru_cache(maxsize=8)
def _read(path: Path, _: object) -> bytes:
    return read_bytes(path, str(path))


def forget() -> None:
    """Read every file anew, since some disks keep times only to the second."""
    _read.cache_clear()


def on_disk(seen: Draft) -> Draft:
    """The files as they now are. One that is not there stays as it was `seen`."""
    found = Draft(seen.path, content(seen.path) or seen.game_file)
    known = seen.deck_list if found.deck_path == seen.deck_path else None
    return Draft(seen.path, found.game_file, content(found.deck_path) or known)


def is_saved(draft: Draft) -> bool:
    return all(content(path) == own for path, own in draft.files.items())


def merged(seen: Draft, ours: Draft, theirs: Draft) -> Draft | None:
    """Each file as whoever changed it since it was `seen` has it. None where both changed one."""
    game_file = _changed(seen.game_file, ours.game_file, theirs.game_file)
    deck = _changed(*((one.deck_path, one.deck_list) for one in (seen, ours, theirs)))
    both = Draft(seen.path, game_file, deck[1]) if game_file and deck else None
    return both if both and deck and both.deck_path == deck[0] else None


def _changed(old: Part, ours: Part, theirs: Part) -> Part | None:
    return ours if theirs in (old, ours) else theirs if ours == old else None


def write(draft: Draft, made_from: Iterable[Path] = ()) -> None:
    """Write those of the draft's files that differ from the disk's.

    A new file is no more public than the draft's others, or than those that it was `made_from`.
    """
    changed = {path: own for path, own in reversed(draft.files.items()) if content(path) != own}
    write_in_place(changed, as_private_as=(*draft.files, *made_from))


def write_in_place(contents: Mapping[Path, bytes], as_private_as: Iterable[Path]) -> None:
    """Write all of these files, or after a failure put all back as they were.

    A file that exists is written into, and not replaced by another of its name. Only so does it keep its
    permissions, owner and hard links on every system. Should the power fail meanwhile, the history has
    both its old and its new content.
    """
    mode = _shared_mode(as_private_as)
    with ExitStack() as undo, ExitStack() as opened:
        files = {}
        for path in contents:  # so that one which is read-only or held open stops us before any is changed
            with writing_to(path):
                files[path] = opened.enter_context(_open_or_create(path, mode, undo))
        for path, file in files.items():
            with writing_to(path):
                undo.callback(_put_back, path, file.read())
                _overwrite(file, contents[path])
        undo.pop_all()


def _shared_mode(paths: Iterable[Path]) -> int:
    """Return the permissions that give others nothing which one of these files denies them."""
    mode = 0o666
    for path in paths:
        with suppress(OSError):
            mode &= path.stat().st_mode
    return mode | stat.S_IRUSR | stat.S_IWUSR


def _open_or_create(path: Path, mode: int, undo: ExitStack) -> BinaryIO:
    """Open a file to read and write. If it is new, it gets `mode`, and `undo` removes it again."""
    if not path.exists():
        target = path.resolve()  # of a link, if it is one
        target.parent.mkdir(parents=True, exist_ok=True)
        target.touch(mode, exist_ok=False)
        undo.callback(target.unlink)
    elif not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise InputError(f"{path} is read-only, so nothing was saved. Allow writing to it, and save again.")
    return path.open("r+b", buffering=0)


def _overwrite(file: BinaryIO, data: bytes) -> None:
    """Cut the file short only at the end, so that on a full disk the old content still has its room."""
    file.seek(0)
    while (written := file.tell()) < len(data):
        file.write(data[written:])
    file.truncate()
    os.fsync(file.fileno())


def _put_back(path: Path, data: bytes) -> None:
    with writing_to(path), path.open("r+b", buffering=0) as file:
        _overwrite(file, data)
