"""A place is where a tab is in the studio. It is kept in the tab's address, so a reload comes back to it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError, ValidatorFunctionWrapHandler, field_validator
from pydantic_core import PydanticUseDefault


class TabPlace(BaseModel):
    """These are the keys in a tab's address."""

    model_config = ConfigDict(frozen=True)

    view: Literal["tiles", "rules", "suggest", "play", "print", "versions", "start"] = "tiles"
    players: int | None = None  # whose figures are shown
    find: str = ""  # words to look for among the tiles
    page: int | None = None  # of tiles, from 0; by default that of the open tile
    tile: int | None = None  # the row that is open
    side: int | None = None  # of that tile
    scope: int | None = None  # the player count whose rules are shown
    seats: int | None = None  # in the game to be dealt
    held: str = ""  # the tile that a player has picked
    cell: str = ""  # where they hold it, as "x,y"
    turn: int = 0  # how often they have turned it there

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(cls, value: object, read: ValidatorFunctionWrapHandler) -> object:
        """Read a key, or take its default if it is wrong, since an address may have been typed."""
        try:
            return read(value)
        except ValidationError:
            raise PydanticUseDefault from None
