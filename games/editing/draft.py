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
from .toml_text import Key, with_values


@dataclass(frozen=True)
class Draft:
    path: Path  # of the game file
    game_file: bytes
    deck_list: bytes | None = None  # None unless the game file itself names a list that can be read

    @classmethod
    def copy_of(cls, game: Game, path: Path) -> Self:
        text = game_file_text(game, path.parent.name, DECK_FILE)
        return cls(path, text.encode(), deck_bytes(game.deck, formulas=True, folder=path.parent))

    @classmethod
    def for_list(cls, deck: Path, deck_list: bytes, path: Path) -> Self:
        """The default rules, for a list in the same folder."""
        text = game_file_text(Game(deck.stem, Deck(()), Rules()), deck.stem, deck.name, ReadingOptions())
        return cls(path, text.encode("utf-8", "replace"), deck_list)

    def load(self) -> Game:
        with as_if_saved(self.files):
            return load_game(self.path)

    @property
    def files(self) -> dict[Path, bytes]:
        deck = self.deck_path
        return {self.path: self.game_file} | ({deck: self.deck_list} if deck and self.deck_list else {})

    @cached_property
    def text(self) -> str:
        return decoded(self.game_file, str(self.path), "ascii" * self.game_file.isascii())

    @property
    def content(self) -> dict[str, Any]:
        """Not to be changed. It is empty if the game file is not TOML."""
        try:
            return _parsed(self.text)
        except (ValueError, RecursionError):
            return {}

    @property
    def deck_path(self) -> Path | None:
        deck = self.content.get("deck")
        return self.path.parent / deck.replace("\\", "/") if deck and isinstance(deck, str) else None

    def with_values(self, values: Mapping[Key, object]) -> Self:
        """With these in the game file, where None takes a key out."""
        if not self.content:
            raise InputError(f"{self.path} cannot be read as it stands. Mend it in a text editor first.")
        text = with_values(self.text, values)
        return self if text == self.text else replace(self, game_file=text.encode())

    def with_new_list(self, stem: str, deck_list: bytes, suffix: str = ".csv") -> Self:
        """With its tiles in a file that is not there yet, beside any list that it has."""
        folder = self.deck_path.parent if self.deck_path else self.path.parent
        path = Path(os.path.relpath(unused(folder / f"{stem}{suffix}"), self.path.parent))
        return replace(self.with_values({("deck",): path.as_posix()}), deck_list=deck_list)


_parsed = lru_cache(maxsize=16)(tomllib.loads)


def unused(path: Path) -> Path:
    """`path`, or the like of tiles-2.csv if there is something of that name."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
