"""Opening a designer's files, with errors in their words."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ..errors import InputError, did_you_mean
from ..limits import MAX_FILE_BYTES

# These are the files that `as_if_saved` stands in for, if any.
_unsaved: ContextVar[Mapping[Path, bytes] | None] = ContextVar("unsaved", default=None)


@contextmanager
def as_if_saved(contents: Mapping[Path, bytes]) -> Iterator[None]:
    """Give these files these contents within the context, whatever is on the disk."""
    token = _unsaved.set(contents)
    try:
        yield
    finally:
        _unsaved.reset(token)


def exists(path: Path) -> bool:
    """Return whether there is such a file, on the disk or under `as_if_saved`."""
    return path in (_unsaved.get() or {}) or os.path.exists(path)


def read_bytes(path: Path, source: str) -> bytes:
    """Return the whole of a file, or raise InputError. `source` is the file as the designer named it."""
    if path in (unsaved := _unsaved.get() or {}):
        return unsaved[path]
    if os.path.isdir(path):
        raise InputError(f"{source} is a folder. Name a file in it.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        hint = did_you_mean(path.name, neighbours(path)) or " Check its name and folder."
        raise InputError(f"there is no file {source}.{hint}") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"{source} cannot be read: {reason}. Check the file and try again.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{source} is past the limit of {MAX_FILE_BYTES // 2**20} MB. Save the deck list alone, as CSV."
        )
    return data


def path_from(folder: Path, file: Path) -> str:
    """Return the path by which a file in `folder` names this one."""
    try:
        return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
    except ValueError:  # It is on another drive.
        return file.absolute().as_posix()


def neighbours(path: Path) -> list[str]:
    """Return the names in the folder where `path` would be."""
    try:
        return sorted(other.name for other in path.parent.iterdir())
    except (OSError, ValueError):
        return []
