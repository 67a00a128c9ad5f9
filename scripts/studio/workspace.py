"""A workspace is one open game: its versions, which is shown, and how it stands to the files on the disk."""

import secrets
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ...games.checks.warnings import find_oddities
from ...games.editing.deck_list import as_csv
from ...games.editing.draft import Draft
from ...games.editing.words import meanings_of, with_doubts_settled
from ...games.errors import InputError, Notice, listed, quoted
from ...games.game import Game
from ...games.tiles.deck import Row, names_of
from . import disk
from .history import History, Version
from .repair import repair


class Loaded:
    """This is a draft, with its game or else the reason why it has none."""

    def __init__(self, draft: Draft, game: Game | None = None) -> None:
        """Load the draft, unless its `game` is given."""
        self.draft = draft
        self.error: InputError | None = None
        self.game: Game | None = None
        self.with_all_pictures: Game | None = None  # `game` lacks those from outside its folders
        try:
            self.with_all_pictures = game or draft.load()
            self.game = _with_own_pictures(self.with_all_pictures, draft.path)
        except InputError as error:
            self.error = error

    @cached_property
    def notices(self) -> list[Notice]:
        """Return what `check` would say of the game."""
        return find_oddities(self.game) if self.game else []


def rows_with_outside_pictures(game: Game, path: Path) -> list[Row]:
    """Return the rows whose pictures lie in none of the folders of the game's own files."""
    folders = {file.parent.resolve() for file in (path, *game.files)}
    return [row for row in game.deck.rows if row.image and folders.isdisjoint(row.image.resolve().parents)]


def _with_own_pictures(game: Game, path: Path) -> Game:
    """Leave out pictures from outside the game's folders. A list may name any file, and none is opened."""
    strays = rows_with_outside_pictures(game, path)
    if not strays:
        return game
    text = "The studio shows only pictures that lie in the game's folder, so our drawing stands in."
    notice = Notice("bad-picture", text, warning=False, rows=names_of(strays))
    outside = {row.image for row in strays}
    rows = tuple(replace(row, image=None) if row.image in outside else row for row in game.deck.rows)
    return game.with_deck(replace(game.deck, rows=rows, notices=(*game.deck.notices, notice)))


class Workspace:
    """A workspace puts every change in the history at once. Only `save` writes the game's own files."""

    def __init__(self, first: Draft, label: str, source: str = "") -> None:
        """Open a game's history or, if it has none, begin one with `first` under this `label`.

        `source` is the name of any built-in game that it copies.
        """
        self.path = first.path
        self.history = History.open(first.path)
        self.index = index = self.history.index
        try:
            self.damage = repair(self.history, first)  # a note of what the history has lost, if anything
        except InputError:
            self.history.close()
            raise
        if not index.versions:
            index.source = source
            index.seen = self.history.add(first, label).files
        self.clash: Draft | None = None  # the files on the disk, where they and the edits here both differ
        self.now = self._loaded(index.current)  # the version that is shown
        self.pinned = self.now  # the baseline
        if index.baseline != index.current:
            self.pinned = self._loaded(index.baseline)
        self.order = secrets.token_hex(4)  # changes whenever a row's number may come to mean another row
        self._others: dict[Path, object] = {}  # the stamps of files that it reads but never writes
        self._others = self._other_stamps()
        self._read_baseline_alike()
        self.look_outside()

    @property
    def version(self) -> Version:
        """Return the history's entry for the version that is shown."""
        return self.history[self.index.current]

    @property
    def game(self) -> Game:
        """Return the game that is shown, and refuse if it cannot be read."""
        if not self.now.game:
            raise InputError("The game cannot be read as it stands, so that must be settled first.")
        return self.now.game

    @property
    def is_saved(self) -> bool:
        """Tell whether the game's own files hold the version that is shown."""
        return disk.is_saved(self.now.draft)

    @property
    def known_files(self) -> Draft:
        """Return what the game's own files held when they were last read or written."""
        assert self.index.seen
        return self.history.draft(self.index.seen)

    def change(self, now: Loaded, label: str, keeps_order: bool = False) -> None:
        """Show `now` as a new version under this `label`, unless nothing differs.

        `keeps_order` says that every row still has its number, so that other tabs' edits of tiles stay valid.
        """
        if now.draft != self.now.draft:
            self.index.current = self.history.add(now.draft, label).number
            self._show(now, keeps_order)

    def go_to(self, number: int) -> None:
        """Show an earlier or later version."""
        now = self._loaded(number)
        self.index.current = number
        self._show(now)

    def pin(self, number: int) -> None:
        """Make this version the baseline."""
        self.pinned = self.now if number == self.index.current else self._loaded(number)
        self.index.baseline = number
        self._read_baseline_alike()
        self.history.keep()

    def correct_baseline(self, draft: Draft, how: str) -> None:
        """Replace a baseline that was misread by `draft`, the game that was meant, as a version too."""
        index = self.index
        files = self.history.stored(draft)
        version = next((other for other in (self.version, *index.versions) if other.files == files), None)
        if not version:
            version = self.history.add(draft, f"Version {index.baseline}, {how}", parent=index.baseline)
        self.pinned = self.now if version.number == index.current else Loaded(draft)
        index.baseline = version.number
        self.history.keep()

    def save(self) -> None:
        """Write the shown version to the game's own files, unless another program's edit clashes with it.

        Tiles that would replace a workbook, or a file that is not this game's, go to a new file instead.
        """
        disk.forget()
        self.look_outside()
        if self.clash:
            raise InputError("Nothing was saved, since another program has changed the files. Choose first.")
        draft = self.now.draft
        deck = draft.deck_path
        list_on_disk = disk.content(deck)
        if deck and draft.deck_list and list_on_disk not in (None, draft.deck_list):
            if is_workbook(draft.deck_list) or is_workbook(list_on_disk):
                self.change(Loaded(as_csv(draft, self.game)), "Tiles copied to a CSV")
            elif deck != self.known_files.deck_path:  # a file of that name has come since the name was chosen
                self.change(Loaded(draft.with_new_list(deck.stem, draft.deck_list)), "Tiles given a new file")
        self.history.keep()  # so that it has the files' old content before they are written over
        disk.write(self.now.draft, made_from=self.known_files.files)
        self.damage = ""
        self.index.seen = self.version.files
        self.history.keep()

    def look_outside(self) -> None:
        """Take in what other programs have changed, unless it clashes with an edit that is not saved."""
        self.clash = None
        base = self.known_files
        theirs = disk.on_disk(base)
        if theirs != base:
            if both := disk.merged(base, self.now.draft, theirs):
                self.index.seen = self.history.stored(theirs)
                self.change(Loaded(both), _changed_outside(base, theirs))
            else:
                self.clash = theirs
        if self._others != self._other_stamps():  # the same draft may now be another game
            self.now = Loaded(self.now.draft)
            self.order = secrets.token_hex(4)
            if self.index.baseline == self.index.current:
                self.pinned = self.now
            self._others = self._other_stamps()

    def settle_clash(self, keep_ours: bool) -> None:
        """Go on with our edits or with the other program's. Those not chosen stay among the versions."""
        if theirs := self.clash:
            version = self.history.add(theirs, _changed_outside(self.known_files, theirs))
            self.index.seen = version.files
            self.clash = None
            self.go_to(self.index.current if keep_ours else version.number)

    def _loaded(self, number: int) -> Loaded:
        return Loaded(self.history.draft(self.history[number].files))

    def _show(self, now: Loaded, keeps_order: bool = False) -> None:
        """Show `now`, which the index already has as its current version, and keep the history."""
        self.now = now
        if not keeps_order:
            self.order = secrets.token_hex(4)
        if not self.pinned.game:  # the first that can be read is the one to compare with
            self.pinned = now
            self.index.baseline = self.index.current
        self._read_baseline_alike()
        self._others = self._other_stamps()
        self.history.keep()

    def _read_baseline_alike(self) -> None:
        """Give the baseline the shown version's answers on doubtful words, whenever they were given."""
        if not (self.now.game and self.pinned.game):
            return
        try:
            draft, words = with_doubts_settled(self.pinned.draft, meanings_of(self.now.draft))
        except InputError:  # it cannot be read in that way
            return
        if words:
            self.correct_baseline(draft, f"with {listed(map(quoted, words))} read as you said")

    def _other_stamps(self) -> dict[Path, object]:
        """Return the stamps of the game's pictures, and of the files that it extends.

        While it cannot be read, they are of the files that it last had.
        """
        game = self.now.game
        files = (*game.files, *map(Path, game.deck.images.values())) if game else self._others
        edited_here = self.now.draft.files
        return {path: disk.stamp(path) for path in files if path not in edited_here}


def is_workbook(content: bytes | None) -> bool:
    """Return whether a deck list is an XLSX or ODS file, both of which are ZIP archives."""
    return bool(content and content.startswith(b"PK\x03\x04"))


def _changed_outside(base: Draft, theirs: Draft) -> str:
    """Return the label of a version that another program made from `base`."""
    names = (path.name for path, content in theirs.files.items() if base.files.get(path) != content)
    return f"{listed(names) or 'The game'} changed in another program"
