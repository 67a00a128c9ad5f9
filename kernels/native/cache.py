"""The user's cache of what is slow to make but can be made again: compiled engines and trained bots."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

_DIGEST = 32  # bytes at the head of a file, by which one that was cut short or damaged is known


def _path(key: str) -> Path:
    """Return the file of a key. It is under NUMBA_CACHE_DIR if that is set, and else in the user's cache."""
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path(), "tilebalance", key)


def read_cached(key: str) -> bytes | None:
    """Return what was kept under a key, or None if there is no sound copy."""
    with suppress(OSError):
        saved = _path(key).read_bytes()
        if hashlib.sha256(saved[_DIGEST:]).digest() == saved[:_DIGEST]:
            return saved[_DIGEST:]
    return None


def write_cached(key: str, content: bytes) -> None:
    """Keep `content` under a key, which is a relative path.

    A failure is ignored, since it only means that the content is made again next time. Nor need the write be
    atomic: a reader that sees part of a file finds the digest wrong.
    """
    with suppress(OSError):
        _path(key).parent.mkdir(parents=True, exist_ok=True)
        _path(key).write_bytes(hashlib.sha256(content).digest() + content)
