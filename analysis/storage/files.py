"""Writing files so that a failure loses nothing: all of a set are replaced, or none is.

A *draft* is a file's new content under a hidden name in the same folder, from where one rename puts it in
place.
"""

import errno
import os
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from filelock import FileLock, Timeout

from ...games.errors import InputError

# What a file is to hold: its text or bytes, a finished draft to move into place, or None to delete it.
Content: TypeAlias = str | bytes | Path | None

_RETRY_AFTER = (0.02, 0.1, 0.3, 0.6, 1.0, 1.0)  # seconds; on Windows a virus scanner holds each new file
_MENDS = {
    errno.ENOSPC: "Make room on the disk",
    errno.ENOENT: "Make its folder first",
    errno.EACCES: "Close any program that has it open, see that you may write there",
}


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn a failure to write into an error for the designer."""
    try:
        yield
    except OSError as error:
        mend = _MENDS.get(error.errno or 0)
        advice = f"{mend}, or choose another place." if mend else "Choose another place."
        raise InputError(f"cannot write to {path}: {error.strerror or error}. {advice}") from None


@contextmanager
def locked(path: Path, lock_file: Path, option: str) -> Iterator[None]:
    """Keep other runs from `path`, by holding `lock_file`. `option` is what named it, for the refusal."""
    lock = FileLock(lock_file, timeout=0)
    with writing_to(path):
        try:
            lock.acquire()
        except Timeout:
            raise InputError(
                f"another run is writing to {path}. Wait for it to end, or give this one another {option}."
            ) from None
    try:
        yield
    finally:
        with suppress(OSError):
            lock_file.unlink()
        lock.release()


@contextmanager
def scratch_file(path: Path, purpose: str = "draft") -> Iterator[Path]:
    """Give a hidden name beside `path`, and afterwards remove whatever is left under it."""
    scratch = path.with_name(f".{path.name}.{purpose}")
    try:
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


def replace_files(contents: Mapping[Path, Content]) -> None:
    """Replace all these files or, if any fails, none.

    Every file is written before any is put in place, and a failure puts the old ones back. For that, all
    but the last are copied first, so a large one should come last.
    """
    with ExitStack() as scratch, ExitStack() as undo:
        drafts = {}
        backups = {}
        for path, content in contents.items():
            with writing_to(path):
                content = content.encode() if isinstance(content, str) else content
                if isinstance(content, bytes):
                    content = scratch.enter_context(drafted(path, content))
                drafts[path] = content
                is_last = len(drafts) == len(contents)
                if not is_last and path.exists():
                    backups[path] = shutil.copy2(path, scratch.enter_context(scratch_file(path, "old")))
        # Undoing puts the backup in place, or deletes a file that had none because it is new.
        for path, draft in drafts.items():
            _put(path, draft)
            undo.callback(_put, path, backups.get(path))
        undo.pop_all()  # all went well, so nothing is undone


@contextmanager
def drafted(path: Path, data: bytes) -> Iterator[Path]:
    """Write the data safely to disk beside `path`, and give that draft for `replace_files`."""
    with scratch_file(path) as draft:
        with writing_to(path), draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        del data  # to free its memory, since many drafts may be open at once
        yield draft


def _put(path: Path, draft: str | Path | None) -> None:
    """Move a draft into place, or delete the file if there is no draft.

    While another program holds the file open, it tries again for about three seconds.
    """
    with writing_to(path):
        for pause in (*_RETRY_AFTER, None):
            try:
                return os.replace(draft, path) if draft else path.unlink(missing_ok=True)
            except PermissionError:
                if pause is None:
                    raise
                time.sleep(pause)
