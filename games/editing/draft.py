"""A game's files as they would be saved. What is measured is read from these, as any command reads them."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from typing import Any, Self

from ..errors import InputError
from ..files.game_file import decoded
from ..files.init import DECK_FILE, game_file_text
from ..files.loading import load_game
from ..files.writing import deck_bytes
from ..game import Game
from ..reading.access import as_if_saved
from ..reading.options import ReadingOptions
from ..rules.declarations import Rules
from ..tiles.deck import Deck
from .toml_text import TomlKey, with_values


@dataclass(frozen=True)
class Draft:
    """The contents of a game's files, which may differ from those on the disk.

    Attributes:
        path: Where the game file is, or will be.
        game_file: Its contents.
        deck_list: The contents of its list. This is None unless the game file itself names one that can be
            read.
    """

    path: Path
    game_file: bytes
    deck_list: bytes | None = None

    @classmethod
    def copy_of(cls, game: Game, path: Path) -> Self:
        """Return a new game file at `path` for this game, with a clean list beside it."""
        text = game_file_text(game, path.parent.name, DECK_FILE)
        return cls(path, text.encode(), deck_bytes(game.deck, formulas=True, folder=path.parent))

    @classmethod
    def for_list(cls, deck: Path, deck_list: bytes, path: Path) -> Self:
        """Return a game file at `path` with the default rules, for the list `deck` in the same folder."""
        text = game_file_text(Game(deck.stem, Deck(()), Rules()), deck.stem, deck.name, ReadingOptions())
        return cls(path, text.encode("utf-8", "replace"), deck_list)

    def load(self) -> Game:
        """Return the game that these files describe, or raise InputError."""
        with as_if_saved(self.files):
            return load_game(self.path)

    @property
    def files(self) -> dict[Path, bytes]:
        """Return the contents of each file, by its path."""
        files = {self.path: self.game_file}
        if self.deck_path and self.deck_list:
            files[self.deck_path] = self.deck_list
        return files

    @cached_property
    def text(self) -> str:
        """Return the game file as text."""
        return decoded(self.game_file, str(self.path), "ascii" if self.game_file.isascii() else "")

    @property
    def content(self) -> dict[str, Any]:
        """Return the game file's keys, or none if it is not TOML. They are cached, so do not change them."""
        try:
            return _parsed(self.text)
        except (ValueError, RecursionError):
            return {}

    @property
    def deck_path(self) -> Path | None:
        """Return the path of the list that the game file names, if it names one."""
        deck = self.content.get("deck")
        return self.path.parent / deck.replace("\\", "/") if deck and isinstance(deck, str) else None

    def with_values(self, values: Mapping[TomlKey, object]) -> Self:
        """Return the draft with these values in its game file. A value of None takes its key out."""
        if not self.content:
            raise InputError(f"{self.path} cannot be read as it stands. Mend it in a text editor first.")
        text = with_values(self.text, values)
        return self if text == self.text else replace(self, game_file=text.encode())

    def with_new_list(self, stem: str, deck_list: bytes, suffix: str = ".csv") -> Self:
        """Return the draft with `deck_list` as a new file named from `stem`, beside any list that it has."""
        folder = self.deck_path.parent if self.deck_path else self.path.parent
        path = Path(os.path.relpath(unused(folder / f"{stem}{suffix}"), self.path.parent))
        return replace(self.with_values({("deck",): path.as_posix()}), deck_list=deck_list)


_parsed = lru_cache(maxsize=16)(tomllib.loads)


def unused(path: Path) -> Path:
    """Return `path` or, if that name is taken, the first free one such as tiles-2.csv."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
