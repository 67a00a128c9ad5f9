"""A workspace is one open game: its versions, which is shown, and how it stands to the files on the disk.

A draft is the content of a game file and its deck list, and `Loaded` is a draft with the game that it reads
as. Every edit makes a version in the history; see history.py. The baseline is the version that the shown
one's figures are compared with. `index.seen` is what the files on the disk held when they were last read or
written, and so the base against which another program's edits are merged with ours.
"""

import secrets
from pathlib import Path

from ...games.editing.deck_list import as_csv
from ...games.editing.draft import Draft
from ...games.editing.words import meanings_of, with_doubts_settled
from ...games.errors import InputError, listed, quoted
from ...games.game import Game
from . import disk
from .history import History
from .history_index import Version
from .loaded import Loaded
from .repair import repair

_TOKEN_BYTES = 4  # a token keeps no secret, and need only differ from the last few


def new_token() -> str:
    """Return a short random token, by which a tab can tell that what it shows is out of date."""
    return secrets.token_hex(_TOKEN_BYTES)


class Workspace:
    """A workspace puts every change in the history at once. Only `save` writes the game's own files."""

    def __init__(self, first: Draft, label: str, source: str = "") -> None:
        """Open a game's history or, if it has none, begin one with `first` under this `label`.

        `source` is the name of any built-in game that it copies.
        """
        self.path = first.path
        self.history = History.open(first.path)
        index = self.history.index
        self.index = index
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
        self.order = new_token()  # changes whenever a row's number may come to mean another row
        self._others: dict[Path, object] = {}  # the stamps of files that it reads but never writes
        self._others = self._other_stamps()  # this may read the empty one above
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
        """Replace a baseline that was misread by `draft`, the game that was meant.

        A version that has just those files is used. Failing that one is added, with `how` in its label.
        """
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
        disk.check_readable(draft)
        deck = draft.deck_path
        list_on_disk = disk.content(deck)
        # This asks whether saving would write over a deck list with other content.
        if deck and draft.deck_list and list_on_disk not in (None, draft.deck_list):
            if disk.is_xlsx_or_ods(draft.deck_list) or disk.is_xlsx_or_ods(list_on_disk):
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
            self.order = new_token()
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
        """Load the version of this number."""
        return Loaded(self.history.draft(self.history[number].files))

    def _show(self, now: Loaded, keeps_order: bool = False) -> None:
        """Show `now`, which the index already has as its current version, and keep the history."""
        self.now = now
        if not keeps_order:
            self.order = new_token()
        if not self.pinned.game:  # the first that can be read is the one to compare with
            self.pinned = now
            self.index.baseline = self.index.current
        self._read_baseline_alike()
        self._others = self._other_stamps()
        self.history.keep()

    def _read_baseline_alike(self) -> None:
        """Make the baseline read doubtful words as the shown version does.

        A doubtful word is one on an edge that may mean either a blank or a kind. The designer's answer
        corrects how the list is read, and must not show as a change to the game.
        """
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

        A stamp is a value that changes when its file does.
        """
        game = self.now.game
        files = (*game.files, *map(Path, game.deck.images.values())) if game else self._others
        edited_here = self.now.draft.files
        return {path: disk.stamp(path) for path in files if path not in edited_here}


def _changed_outside(base: Draft, theirs: Draft) -> str:
    """Return the label of a version that another program made from `base`."""
    names = (path.name for path, content in theirs.files.items() if base.files.get(path) != content)
    return f"{listed(names) or 'The game'} changed in another program"
