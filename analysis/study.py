"""What compare, sweep, sensitivity, tune and ladder find. Each holds all that its page shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .. import __version__
from ..games.errors import Notice
from ..games.game import Game
from .figures import tables
from .run.result import FORMAT
from .stats.estimates import Frozen

if TYPE_CHECKING:
    from pandas import DataFrame


class Finding(Frozen):
    format: int = FORMAT
    version: str = __version__
    kind: str  # the command's name
    game: str
    title: str
    origin: str  # where the deck comes from, or ""
    arguments: list[str]  # GAME and its options; empty for a game that no command loads
    command: list[str]  # the words after `tilebalance` that repeat it, or none
    seed: int
    partial: bool
    warnings: list[Notice]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game}; see .summary>"

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @property
    def has_answer(self) -> bool:
        """Whether it got as far as any of what it was asked, which one that was stopped may not have."""
        return any(self.rows())

    def rows(self) -> tables.Rows:
        """The rows of summary.csv."""
        raise NotImplementedError

    @property
    def summary(self) -> "DataFrame":
        """The table that the command saves as summary.csv."""
        return tables.frame(self.rows())


def heading(
    kind: str, game: Game, options: Sequence[str], seed: int, partial: bool, notices: Sequence[Notice]
) -> dict[str, Any]:
    """The fields that every Finding has."""
    return {
        "game": game.name,
        "title": game.title or game.name,
        "origin": game.origin,
        "arguments": list(game.arguments),
        "command": [kind, *game.arguments, *options] if game.arguments else [],
        "seed": seed,
        "partial": partial,
        "warnings": list(dict.fromkeys(notices)),
    }
