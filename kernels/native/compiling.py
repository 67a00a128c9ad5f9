"""How kernel functions are compiled and cached."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def inlined(function: Function) -> Function:
    """A helper on the hot path, copied into its callers. Only kernel code can call it."""
    return cast(Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def helper(function: Function) -> Function:
    """A helper that is large or seldom run. Only kernel code can call it."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def entry(function: Function) -> Function:
    """A function that Python calls. It releases the GIL, and is cached on disk wherever that is possible."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE
    try:
        return cast(Function, numba.njit(nogil=True, cache=bool(_CACHE), **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual


def by_number(functions: Sequence[Callable[[Any, Any], int]]) -> Callable[[int, Any, Any], int]:
    """A kernel function that calls `functions[number]`. Passing a function itself would defeat the cache."""
    first, is_last = functions[0], len(functions) == 1
    others = first if is_last else by_number(functions[1:])

    def only(number: int, game: Any, state: Any) -> int:
        return first(game, state)

    def either(number: int, game: Any, state: Any) -> int:
        return first(game, state) if number == 0 else others(number - 1, game, state)  # type: ignore[call-arg]

    return cast(Callable[[int, Any, Any], int], numba.njit(inline="always")(only if is_last else either))


class _Announcer(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self.announce = announce

    def on_start(self, _: object) -> None:
        self.announce()

    def on_end(self, _: object) -> None:
        pass


def on_compiling(announce: Callable[[], None]) -> AbstractContextManager[object]:
    """Within this context, call `announce` whenever a function is compiled, as opposed to loaded."""
    return cast(AbstractContextManager[object], event.install_listener("numba:compile", _Announcer(announce)))


def _source_hash() -> str:
    """Numba notices edits to an entry's own file only, so the folder is named for all the sources."""
    package = Path(__file__).parent.parent.parent
    sources = [
        *sorted(package.glob("kernels/**/*.py")),
        package / "games/square.py",
        package / "games/limits.py",
    ]
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _user_cache() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or "~/AppData/Local").expanduser()
    if sys.platform == "darwin":
        return Path("~/Library/Caches").expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()


def _cache_folder() -> str:
    """A writable folder for this very engine, or "" where there is none."""
    try:
        folder = Path(numba.config.CACHE_DIR or _user_cache()) / "tilebalance" / _source_hash()
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):
        return ""
    return str(folder)


_CACHE = _cache_folder()
