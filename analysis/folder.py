"""The folder that a command writes to. A file in it is either the old one or the whole new one."""

import errno
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import product
from pathlib import Path

from filelock import FileLock, Timeout

from ..games.errors import InputError

_MENDS = {
    errno.ENOSPC: "Make room on the disk",
    errno.ENOENT: "Make its folder first",
    errno.EACCES: "Close any program that has it open, see that you may write there",
}


def _cannot_write(path: Path, error: OSError) -> InputError:
    mend = _MENDS.get(error.errno or 0)
    advice = f"{mend}, or choose another place." if mend else "Choose another place."
    return InputError(f"cannot write to {path}: {error.strerror or error}. {advice}")


def spare_inputs(inputs: Iterable[Path], outputs: Iterable[Path]) -> None:
    """Refuse to write over a file that the designer gave us."""
    for read, written in product(inputs, outputs):
        if os.path.exists(read) and os.path.exists(written) and os.path.samefile(read, written):
            raise InputError(
                f"writing {written} would replace one of the game's own files. Choose another place."
            )


@contextmanager
def claimed(folder: Path) -> Iterator[Path]:
    """Make the folder, see that it can be written to, and keep other runs out of it meanwhile."""
    lock = FileLock(folder / ".lock", timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(b"trial")
        lock.acquire()
    except Timeout:
        raise InputError(
            f"another run is writing to {folder}. Wait for it to end, or give this one another --out."
        ) from None
    except FileExistsError:
        raise InputError(f"{folder} is a file. Give --out a folder's name.") from None
    except OSError as error:
        raise _cannot_write(folder, error) from None
    try:
        yield folder
    finally:
        lock.release()


@contextmanager
def claimed_file(path: Path, option: str) -> Iterator[None]:
    """Keep other runs from a file that may lie outside any claimed folder. `option` is what named it."""
    lock = FileLock(path.parent / f".{path.name}.lock", timeout=0)
    try:
        path.parent.stat()  # or the lock would make a folder that is only a slip of the pen
        lock.acquire()
    except Timeout:
        raise InputError(
            f"another run is writing to {path}. Wait for it to end, or give this one another {option}."
        ) from None
    except OSError as error:
        raise _cannot_write(path, error) from None
    try:
        yield
    finally:
        with suppress(OSError):
            os.unlink(lock.lock_file)
        lock.release()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write, which takes the place of `path` unless there is an error or it is removed."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        if path.is_dir():  # found now, and not once all the work is done
            raise OSError(errno.EISDIR, "it is a folder")
        yield draft
        if draft.exists():
            os.replace(draft, path)
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_files(folder: Path, texts: Mapping[str, str]) -> None:
    """Write every file before any is put in place, so that a full disk leaves all the old ones."""
    with ExitStack() as drafts:
        for name, text in texts.items():
            with drafts.enter_context(replacing(folder / name)).open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
