"""The folder that a command writes to. Finished work in it outlives a rerun that is not finished.

A file is *ours* if tilebalance wrote it as it stands, and otherwise the designer's (`ownership.py`).
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ...games.errors import InputError
from .files import Content, locked, replace_files, scratch_file, writing_to
from .ownership import MANIFEST, OverwriteGuard, is_ours, manifest_with

SUMMARY = "summary.json"
TABLE = "summary.csv"
REPORT = "report.html"
PROGRESS = "progress.json"
RUN_FILES = (TABLE, SUMMARY, PROGRESS, REPORT)  # in the order of writing: the likeliest to be held open first


def as_partial(path: Path) -> Path:
    """Return the name that marks a file as that of an unfinished run, such as games.partial.csv."""
    return path.with_suffix(f".partial{path.suffix}")


@dataclass(frozen=True)
class Folder:
    """This is a command's output folder.

    Beside a finished run, an unfinished one's files have partial names.
    """

    path: Path
    guard: OverwriteGuard

    @contextmanager
    def claimed(self, names: Iterable[str]) -> Iterator[Self]:
        """Make the folder, see that these files can be written in it, and keep other runs out meanwhile."""
        if os.path.isfile(self.path):
            raise InputError(f"{self.path} is a file. Give --out a folder's name.")
        self.guard.check(self.path / name for name in names)
        with writing_to(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
        with locked(self.path, self.path / ".lock", "--out"):
            # Not a tempfile: on Windows, that tries for hours in a folder that cannot be written to.
            with writing_to(self.path), scratch_file(self.path / "trial") as trial:
                trial.write_bytes(b"trial")
            yield self

    def holds_finished_run(self) -> bool:
        """Return whether its summary is that of a run that came to its end."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            return json.loads((self.path / SUMMARY).read_bytes())["partial"] is False
        return False

    def write(self, texts: Mapping[str, str]) -> None:
        """Write these texts under their names, all or none."""
        self.replace({self.path / name: text for name, text in texts.items()})

    def free_stem(self, stem: str, suffixes: Sequence[str], stopped: bool) -> Path:
        """Return a path that, with any of these suffixes, names no file that the game was read from.

        It is `stem`, with "-again" added as often as that takes. A `stopped` search adds "-so-far", so that
        it replaces no finished one's files, and also steps round the designer's other files.
        """

        def is_taken(path: Path) -> bool:
            return self.guard.is_input(path) or (stopped and path.exists() and not is_ours(path))

        if stopped:
            stem += "-so-far"
        while any(is_taken(self.path / f"{stem}{suffix}") for suffix in suffixes):
            stem += "-again"
        return self.path / stem

    def editable(self, texts: Mapping[str, str | Path]) -> dict[Path, Content]:
        """Return what to `replace` to write these texts or drafts, by name, for the designer to edit.

        That includes the manifest with their digests, by which an edit will be noticed.
        """
        listed = {**texts, MANIFEST: manifest_with(self.path, texts)} if texts else {}
        return {self.path / name: text for name, text in listed.items()}

    def replace(self, contents: Mapping[Path, Content]) -> None:
        """Replace all these files or none. One that is to be deleted stays if it is the designer's."""
        kept = {path: new for path, new in contents.items() if new is not None or is_ours(path)}
        # The manifest is always ours, though no manifest lists it.
        self.guard.check(path for path in kept if path.name != MANIFEST)
        replace_files(kept)
