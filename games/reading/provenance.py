"""How a game's deck list was read, which the model carries without knowing of the reader."""

from dataclasses import dataclass, field, replace
from typing import Self

from ..game import Game
from ..recipe import Recipe
from ..tiles.deck import Deck
from .columns.layout import ListLayout
from .options import ReadingOptions


@dataclass(frozen=True)
class ReadRecipe(Recipe):
    """The recipe of a deck that was read from a list."""

    reading: ReadingOptions | None = None  # It is None if reading again would not give `written`.
    layout: ListLayout | None = field(default=None, compare=False)  # See `layout_of`.

    def starting_from(self, deck: Deck) -> Self:
        """Return the recipe of exactly this deck, which reading the list again would not give."""
        return replace(super().starting_from(deck), reading=None)


def layout_of(game: Game) -> ListLayout | None:
    """Return where the game's list has each row and column, or None if it was read from no list."""
    return game.recipe.layout if isinstance(game.recipe, ReadRecipe) else None
