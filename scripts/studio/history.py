"""The history keeps a game's versions in a hidden folder beside its game file, to outlive the server.

The folder has `versions.json`, which is an `Index`, and a copy of each file that it names, under a digest of
that file's content.

A version is the game as one edit left it. Its parent is the version that was edited, to which Undo goes. The
current version is the one shown, and the baseline is the one that its figures are compared with. A draft is
the content of a game file and its deck list.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ...analysis.storage.files import Content, locked, replace_files, writing_to
from ...games.editing.draft import Draft
from ...games.errors import InputError
from ...games.reading.access import read_bytes
from .history_index import Files, Index, Version

MOST_VERSIONS = 200  # a long day's edits
_DIGEST_LETTERS = 24  # 96 bits, too many for two contents ever to share
_INDEX = "versions.json"
_DAMAGED_INDEX = "versions.damaged.json"
_LOCK = "lock"
# Only the owner may read the copies. So they are never more public than the files, whatever those become.
_FOLDER_MODE = 0o700
_FILE_MODE = 0o600


@dataclass
class History:
    """A history has the index and the files' contents. Nothing is written until `keep` is called."""

    path: Path  # of the game file
    index: Index = field(default_factory=Index)
    lost_index: bool = False  # whether the list of versions was too damaged to read
    _contents: dict[str, bytes] = field(default_factory=dict)  # by digest
    _written: set[str] = field(default_factory=set)  # the digests whose copies on the disk are known good
    _claim: ExitStack | None = None  # holds the folder's lock

    @classmethod
    def open(cls, path: Path) -> "History":
        """Read the history of the game file at `path`, and lock it if it has a folder.

        A copy whose content no longer has its digest is left out, and `has` tells which files are whole. A
        damaged index is moved aside, and sets `lost_index`.
        """
        history = cls(path, read_index(path))
        folder = folder_of(path)
        if not os.path.isfile(folder / _INDEX):
            return history
        history._claim_folder()
        if not history.index.versions:  # an index that was written has some, so this one is damaged
            history.lost_index = True
            with writing_to(folder):
                (folder / _INDEX).replace(folder / _DAMAGED_INDEX)
        for name in history._digests():
            with suppress(OSError, ValueError):
                if _digest(content := (folder / name).read_bytes()) == name:
                    history._contents[name] = content
                    history._written.add(name)
        return history

    def has(self, files: Files | None) -> bool:
        """Return whether these files' contents are at hand, and whole."""
        return files is not None and files.digests <= self._contents.keys()

    def __getitem__(self, number: int) -> Version:
        """Return the version of this number, and refuse if it has been forgotten."""
        for version in self.index.versions:
            if version.number == number:
                return version
        raise InputError(f"Version {number} is no longer kept. Only the last {MOST_VERSIONS} are.")

    def add(self, draft: Draft, label: str, parent: int | None = None) -> Version:
        """Add a version that follows from `parent`, by default the current one, and forget the oldest.

        The new version does not become current. The current one and the baseline are never forgotten, nor is
        the first, which tells what deck list the game began with.
        """
        index = self.index
        number = index.versions[-1].number + 1 if index.versions else 1
        if index.versions and parent is None:
            parent = index.current
        version = Version(number=number, label=label, parent=parent, files=self.stored(draft))
        first = index.versions[0].number if index.versions else number
        needed = {first, index.baseline, index.current}
        index.versions = [
            old for old in index.versions if old.number in needed or old.number > number - MOST_VERSIONS
        ]
        index.versions.append(version)
        return version

    def lineage(self) -> Iterator[int]:
        """Yield the current version's number, and then those that Undo would go back through."""
        parents = {version.number: version.parent for version in self.index.versions}
        number: int | None = self.index.current
        while number in parents:
            yield number
            number = parents.pop(number)  # so that a loop in a damaged index ends

    def stored(self, draft: Draft) -> Files:
        """Take in a draft's files, to be written when the history is next kept, and return their digests."""
        deck_list = self._store(draft.deck_list) if draft.deck_list else None
        return Files(game_file=self._store(draft.game_file), deck_list=deck_list)

    def draft(self, files: Files) -> Draft:
        """Return the draft that these digests stand for."""
        return Draft(self.path, self._contents[files.game_file], self._contents.get(files.deck_list or ""))

    @property
    def is_kept(self) -> bool:
        """Tell whether the history has a folder, which this studio holds."""
        return self._claim is not None

    def keep(self) -> None:
        """Write the index and any copies that the folder lacks, and delete those that are not needed."""
        self._claim_folder()
        folder = folder_of(self.path)
        needed = self._digests()
        contents: dict[Path, Content] = {
            folder / name: self._contents[name]
            for name in needed
            if not (name in self._written and (folder / name).exists())
        }
        contents[folder / _INDEX] = self.index.model_dump_json()
        replace_files(contents)
        for path in contents:
            _restrict(path, _FILE_MODE)
        self._written = needed
        for name in self._contents.keys() - needed:
            del self._contents[name]
            with suppress(OSError):
                (folder / name).unlink()

    def close(self) -> None:
        """Release the lock, so that another studio can open the game. `keep` takes it again."""
        if self._claim:
            self._claim.close()
        self._claim = None

    def _store(self, content: bytes) -> str:
        """Take in one file's content, and return its digest."""
        digest = _digest(content)
        self._contents[digest] = content
        return digest

    def _digests(self) -> set[str]:
        """Return every digest that the index names, as a bare file name, so that none leads elsewhere."""
        index = self.index
        named = [version.files for version in index.versions]
        named += [files for printed in index.prints for files in printed.games]
        if index.seen:
            named.append(index.seen)
        return {Path(name).name for files in named for name in files.digests}

    def _claim_folder(self) -> None:
        """Make the folder if need be, lock it against other studios, and make all in it private."""
        folder = folder_of(self.path)
        with writing_to(folder):
            folder.mkdir(_FOLDER_MODE, parents=True, exist_ok=True)
        if not self._claim:
            claim = ExitStack()
            try:
                claim.enter_context(locked(folder, folder / _LOCK, ""))
            except InputError as error:
                raise InputError(
                    f"{self.path} is open in another studio. Use that one, or end it."
                ) from error
            self._claim = claim
            _restrict(folder, _FOLDER_MODE)
            with writing_to(folder):
                for path in folder.iterdir():
                    _restrict(path, _FILE_MODE)


def _restrict(path: Path, mode: int) -> None:
    """Give a file or folder these permissions, unless it is a link to somewhere else."""
    with suppress(OSError):  # some disks have no permissions
        if not path.is_symlink():
            path.chmod(mode)


def _digest(content: bytes) -> str:
    """Return the name under which this content is stored."""
    return hashlib.sha256(content).hexdigest()[:_DIGEST_LETTERS]


def folder_of(path: Path) -> Path:
    """Return the hidden folder of this game file's history."""
    return path.with_name(f".{path.name}.studio")


def read_index(path: Path) -> Index:
    """Return the game's index. It is empty if the game has not been edited here, or if it is damaged."""
    index_file = folder_of(path) / _INDEX
    if not os.path.isfile(index_file):
        return Index()
    stored = read_bytes(index_file, str(index_file))
    try:
        return Index.model_validate_json(stored)
    except ValueError:
        return Index()
