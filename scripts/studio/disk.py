"""A game's own files as they are on the disk, where other programs may change them."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from ...analysis.storage.files import replace_files, writing_to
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


def write(draft: Draft) -> None:
    """Only the files that differ, and through any links."""
    with writing_to(draft.path):
        draft.path.parent.mkdir(parents=True, exist_ok=True)
    replace_files(
        {path.resolve(): own for path, own in reversed(draft.files.items()) if content(path) != own}
    )
