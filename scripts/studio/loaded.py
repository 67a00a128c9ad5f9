"""This loads a draft for the studio, which opens no picture from outside the game's own folders.

A draft is a game file and its deck list as they would be saved; see games/editing/draft.py.
"""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ...games.checks.warnings import find_oddities
from ...games.editing.draft import Draft
from ...games.errors import InputError, Notice
from ...games.game import Game
from ...games.tiles.deck import Row, names_of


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
    """Return the rows whose pictures lie under none of the folders of the game's own files.

    `path` is the game file's, which may not have been saved yet.
    """
    folders = {file.parent.resolve() for file in (path, *game.files)}
    return [row for row in game.deck.rows if row.image and folders.isdisjoint(row.image.resolve().parents)]


def _with_own_pictures(game: Game, path: Path) -> Game:
    """Return the game without the pictures from outside its folders, and with a note if there are any.

    A deck list from someone else could name any file on this computer, so those are never opened.
    """
    strays = rows_with_outside_pictures(game, path)
    if not strays:
        return game
    text = "The studio shows only pictures that lie in the game's folder, so our drawing stands in."
    notice = Notice("bad-picture", text, warning=False, rows=names_of(strays))
    outside = {row.image for row in strays}
    rows = tuple(replace(row, image=None) if row.image in outside else row for row in game.deck.rows)
    return game.with_deck(replace(game.deck, rows=rows, notices=(*game.deck.notices, notice)))
