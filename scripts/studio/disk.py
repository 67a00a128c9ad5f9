"""This reads and writes a game's own files on the disk, where other programs may change them.

A draft is the content of a game file and of the deck list that it names, whether or not they are saved.
"""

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
from ...games.reading.access import read_bytes

Contents = TypeVar("Contents")

_FILES_CACHED = 8  # a game has two, and the page asks about them several times a second


def stamp(path: Path) -> object:
    """Return a value that changes when the file does, or None if there is no such file."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return None


def content(path: Path | None) -> bytes | None:
    """Return a file's bytes, or None if it is missing or empty, as it is while some programs save it.

    It is also None if there is no `path`, or if `read_bytes` refuses it as unreadable, too large or a folder.
    """
    if path:
        with suppress(InputError):
            return _read(path, stamp(path)) or None
    return None


@lru_cache(maxsize=_FILES_CACHED)
def _read(path: Path, _stamp: object) -> bytes:
    """Return a file's bytes, from the cache for as long as its stamp stays the same."""
    return read_bytes(path, str(path))


def check_readable(draft: Draft) -> None:
    """Raise InputError if one of a draft's files is there but cannot be read, since saving would lose it."""
    for path in draft.files:
        if path.is_file():
            try:
                _read(path, stamp(path))
            except InputError as error:
                raise InputError(
                    f"Nothing was saved, since no copy could be kept of a file. {error}"
                ) from None


def is_xlsx_or_ods(deck_list: bytes | None) -> bool:
    """Return whether a deck list is a workbook, which the studio never rewrites. Those are ZIP archives."""
    return bool(deck_list and deck_list.startswith(b"PK\x03\x04"))


def forget() -> None:
    """Empty the cache of files. Some disks keep times only to the second, so a stamp can miss an edit."""
    _read.cache_clear()


def on_disk(known: Draft) -> Draft:
    """Return a draft's files as they now are. One that is not there stays as it is in `known`."""
    game_file = content(known.path) or known.game_file
    deck_path = Draft(known.path, game_file).deck_path
    # The known list can stand in only if the game file still names the same one.
    known_list = known.deck_list if deck_path == known.deck_path else None
    return Draft(known.path, game_file, content(deck_path) or known_list)


def is_saved(draft: Draft) -> bool:
    """Return whether the disk has every file of the draft, just as it is."""
    return all(content(path) == wanted for path, wanted in draft.files.items())


def merged(base: Draft, ours: Draft, theirs: Draft) -> Draft | None:
    """Return a three-way merge, by whole files, of our edits and another program's, or None if they clash.

    Each file comes from whichever of `ours` and `theirs` has changed it since `base`.
    """
    game_file = _three_way(base.game_file, ours.game_file, theirs.game_file)
    deck = _three_way(*((draft.deck_path, draft.deck_list) for draft in (base, ours, theirs)))
    if not (game_file and deck):
        return None
    deck_path, deck_list = deck
    both = Draft(base.path, game_file, deck_list)
    return both if both.deck_path == deck_path else None  # or the game file now names another list


def _three_way(base: Contents, ours: Contents, theirs: Contents) -> Contents | None:
    """Return whichever side has changed, or None if both have, and differently."""
    if theirs in (base, ours):
        return ours
    return theirs if ours == base else None


def write(draft: Draft, made_from: Iterable[Path] = ()) -> None:
    """Write those of the draft's files that differ from the disk's.

    A new file is no more public than the draft's others, or than those that it was `made_from`.
    """
    # The deck list goes first, so that the game file never names a list that is not written yet.
    changed = {path: wanted for path, wanted in reversed(draft.files.items()) if content(path) != wanted}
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
        undo.pop_all()  # all were written, so nothing is put back


def _shared_mode(paths: Iterable[Path]) -> int:
    """Return permissions that let the owner read and write, and give others only what every file does."""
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
        # The permissions are checked here, since opening the file would succeed for the superuser.
        raise InputError(f"{path} is read-only, so nothing was saved. Allow writing to it, and save again.")
    return path.open("r+b", buffering=0)


def _overwrite(file: BinaryIO, data: bytes) -> None:
    """Replace a file's content. It is cut short only last, so on a full disk the old content has room."""
    file.seek(0)
    while (written := file.tell()) < len(data):  # an unbuffered write may take only a part
        file.write(data[written:])
    file.truncate()
    os.fsync(file.fileno())


def _put_back(path: Path, data: bytes) -> None:
    """Give a file its old content again."""
    with writing_to(path), path.open("r+b", buffering=0) as file:
        _overwrite(file, data)
