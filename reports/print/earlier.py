"""This describes a prototype that exists already, of which only the changes are to be printed."""

import hashlib
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ...games.game import Game
from ...games.tiles.deck import Row
from ...games.tiles.pictures import image_faults
from ..tiles.drawing import TileArt
from ..tiles.inks import Palette


@dataclass(frozen=True)
class EarlierPrint:
    """An earlier print is what the designer has on the table, from one PDF or from several in turn."""

    games: Sequence[Game]  # the one that was printed whole, and then each whose changes were printed
    pictures: Mapping[Path, str] | None  # their digests when they were printed; None if that is not known
    is_recorded: bool = False  # whether it is known how it was printed, and not only of what game

    @classmethod
    def of(cls, game: Game) -> Self:
        """Return a whole print of this game, assumed to have been made with its pictures as they are now.

        If any picture cannot be read, what was printed is not known, so none will be compared.
        """
        has_faults = any(image_faults(game.deck))
        return cls([game], None if has_faults else picture_digests(game.deck.rows))

    @property
    def game(self) -> Game:
        """Return the game that the tiles on the table now make up."""
        return self.games[-1]

    def palette(self) -> Palette:
        """Return the colours and patterns that the tiles on the table were printed in.

        Each print of changes was drawn to match the one before it, so that is repeated here, in order.
        """
        palette = TileArt.of_game(self.games[0]).palette
        for game in self.games[1:]:
            later = TileArt.of_game(game).palette
            later.follow(palette)
            palette = later
        return palette


def picture_digests(rows: Iterable[Row]) -> dict[Path, str]:
    """Return a digest for each of these rows' pictures that can be read."""
    digests = {}
    for path in {row.image for row in rows if row.image and os.path.isfile(row.image)}:
        with suppress(OSError), path.open("rb") as file:
            digests[path] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests
