"""The versions of a game, kept in a hidden folder beside its game file so that they outlive the server."""

import hashlib
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from ...analysis.figures.catalogue import AT_A_GLANCE, HEADLINES
from ...analysis.figures.model import Figures
from ...analysis.stats.estimates import Estimate
from ...analysis.storage.files import Content, locked, replace_files, writing_to
from ...games.editing.draft import Draft
from ...games.errors import InputError

MOST_VERSIONS = 200
_INDEX, _LOCK = "versions.json", "lock"


class Glance(BaseModel):
    """The main figures at one player count."""

    bot: str
    games: int
    is_done: bool
    estimates: dict[str, Estimate]

    @classmethod
    def of(cls, figures: Figures, is_done: bool) -> "Glance":
        told = {name: getattr(figures, name) for name in (*HEADLINES, *AT_A_GLANCE) if figures.tells(name)}
        estimates = {name: Estimate(value=e.value, low=e.low, high=e.high) for name, e in told.items()}
        return cls(bot=figures.bot, games=figures.games, is_done=is_done, estimates=estimates)


class Files(BaseModel):
    """A draft, by the digests under which its files are stored."""

    game_file: str
    deck_list: str | None


class Version(BaseModel):
    number: int
    label: str  # what was done
    parent: int | None = None
    files: Files
    glances: dict[int, Glance] = {}  # by player count

    @property
    def is_measured(self) -> bool:
        return any(glance.is_done for glance in self.glances.values())


class Index(BaseModel):
    source: str = ""  # the built-in game that it is a copy of
    versions: list[Version] = []
    current: int = 1
    baseline: int = 1
    seen: Files | None = None  # what the game's own files held when they were last read or written


@dataclass
class History:
    """Nothing is written until `keep` is called."""

    path: Path  # of the game file
    index: Index = field(default_factory=Index)
    _contents: dict[str, bytes] = field(default_factory=dict)  # by digest
    _claim: ExitStack | None = None

    @classmethod
    def open(cls, path: Path) -> "History":
        history = cls(path, read_index(path))
        if history.index.versions:
            history._claim_folder()
            with writing_to(folder := folder_of(path)):
                history._contents = {name: (folder / name).read_bytes() for name in history._digests()}
        return history

    def __getitem__(self, number: int) -> Version:
        if version := next((one for one in self.index.versions if one.number == number), None):
            return version
        raise InputError(f"Version {number} is no longer kept. Only the last {MOST_VERSIONS} are.")

    def add(self, draft: Draft, label: str) -> Version:
        index = self.index
        last, parent = (index.versions[-1].number, index.current) if index.versions else (0, None)
        index.versions.append(Version(number=last + 1, label=label, parent=parent, files=self.stored(draft)))
        needed = {1, index.baseline, index.current}
        index.versions = [
            v for v in index.versions if v.number in needed or v.number > last + 1 - MOST_VERSIONS
        ]
        return index.versions[-1]

    def stored(self, draft: Draft) -> Files:
        deck_list = self._store(draft.deck_list) if draft.deck_list else None
        return Files(game_file=self._store(draft.game_file), deck_list=deck_list)

    def draft(self, files: Files) -> Draft:
        return Draft(self.path, self._contents[files.game_file], self._contents.get(files.deck_list or ""))

    @property
    def is_kept(self) -> bool:
        return self._claim is not None

    def keep(self) -> None:
        self._claim_folder()
        folder, needed = folder_of(self.path), self._digests()
        new = (name for name in needed if not (folder / name).exists())
        contents: dict[Path, Content] = {folder / name: self._contents[name] for name in new}
        replace_files(contents | {folder / _INDEX: self.index.model_dump_json()})
        for name in self._contents.keys() - needed:
            del self._contents[name]
            with suppress(OSError):
                (folder / name).unlink()

    def close(self) -> None:
        """Let it be opened by another, until it is next kept."""
        if self._claim:
            self._claim.close()
        self._claim = None

    def _store(self, content: bytes) -> str:
        self._contents[name := hashlib.sha256(content).hexdigest()[:24]] = content
        return name

    def _digests(self) -> set[str]:
        named = filter(None, (self.index.seen, *(version.files for version in self.index.versions)))
        return {Path(name).name for files in named for name in (files.game_file, files.deck_list) if name}

    def _claim_folder(self) -> None:
        with writing_to(folder := folder_of(self.path)):
            folder.mkdir(parents=True, exist_ok=True)
        if not self._claim:
            claim = ExitStack()
            try:
                claim.enter_context(locked(folder, folder / _LOCK, ""))
            except InputError as error:
                raise InputError(
                    f"{self.path} is open in another studio. Use that one, or end it."
                ) from error
            self._claim = claim


def folder_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.studio")


def read_index(path: Path) -> Index:
    """An empty one, for a game that has not been edited here."""
    try:
        return Index.model_validate_json((folder_of(path) / _INDEX).read_bytes())
    except OSError:
        return Index()
    except ValueError:
        raise InputError(f"the versions in {folder_of(path)} are damaged. Delete that folder.") from None
