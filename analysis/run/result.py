"""The result of a run: its JSON, and the same figures as DataFrames."""

import json
import os
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from pydantic import ValidationError

from ... import __version__
from ...games.deck import Deck, Row
from ...games.errors import InputError, Notice
from ...games.rules import Rules
from ..figures import tables
from ..figures.conditions import Requirement
from ..figures.model import Figures
from ..stats.estimates import Frozen

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1

Saved = TypeVar("Saved", bound=Frozen)


class Flip(Frozen):
    """A verdict that is decided one way under the run's bots and another way under `bot`."""

    players: int
    bot: str
    question: Literal["seats", "favoured_seat", "colours", "early_deadlocks"]
    before: str
    after: str


class Result(Frozen):
    """Holds all that a report shows, so that a page can be built again without playing."""

    format: int = FORMAT
    version: str = __version__
    engine: int
    bot_versions: dict[str, int] = {}  # 1 for a bot that is not named
    game: str
    title: str
    origin: str  # where the deck comes from, or ""
    arguments: list[str]  # GAME and its options; empty for a game that no command loads
    command: list[str]  # the words after `tilebalance` that repeat the run, or none
    seed: int
    partial: bool
    rules: dict[str, Any]
    rules_by_players: dict[int, dict[str, Any]]  # all the rules, for each player count at which they differ
    deck: list[dict[str, Any]]
    warnings: list[Notice]
    requirements: list[Requirement]
    results: list[Figures]
    bot_checks: list[Figures] = []  # the same games under other bots
    flips: list[Flip] = []

    def __getitem__(self, players: int) -> Figures:
        """The figures for one player count."""
        return {figures.players: figures for figures in self.results}[players]

    def __repr__(self) -> str:
        counts = ", ".join(str(figures.players) for figures in self.results)
        return f"<Result of {self.game} for {counts} players; see .summary>"

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @property
    def met(self) -> bool:
        """Whether every requirement is met."""
        return all(requirement.status == "met" for requirement in self.requirements)

    def rules_for(self, players: int) -> Rules:
        return Rules.model_validate(self.rules_by_players.get(players, self.rules))

    @cached_property
    def parsed_deck(self) -> Deck:
        return Deck(tuple(map(Row.from_json, self.deck)))

    @property
    def summary(self) -> "DataFrame":
        """A row for every estimate: players, bots, games, figure, of, value, low, high."""
        return tables.frame(tables.summary(self.results), tables.SUMMARY)

    @property
    def seats(self) -> "DataFrame":
        """A row for each player count and seat, with win share and score."""
        return tables.frame(tables.seats(self.results))

    @property
    def colours(self) -> "DataFrame":
        """A row for each player count and colour, with win share and rope. Empty unless ropes are scored."""
        return tables.frame(tables.colours(self.results))

    @property
    def designs(self) -> "DataFrame":
        """A row for each player count and design: how often it is laid, left in hand or last before a jam."""
        return tables.frame(tables.designs(self.results))

    @property
    def histograms(self) -> "DataFrame":
        """How game length, scores and the like vary: players, figure, value, count."""
        return tables.frame(tables.histograms(self.results))


def read_summary(path: str | os.PathLike[str]) -> tuple[Path, dict[str, Any]]:
    """The JSON that any command saved, from its folder or the file itself."""
    file = Path(path) / "summary.json" if os.path.isdir(path) else Path(path)
    try:
        saved = json.loads(file.read_bytes())
        newer = saved["format"] > FORMAT
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}. Name the --out folder of a run.") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(
            f"{file} is not a summary that tilebalance saved. Name the --out folder of a run."
        ) from None
    if newer:
        raise InputError(f"{file} was saved by a newer tilebalance. Upgrade to open it.")
    return file, saved


def load_result(path: str | os.PathLike[str]) -> Result:
    """Open a saved run, from its folder or its summary.json."""
    return load_saved(Result, path)


def load_saved(model: type[Saved], path: str | os.PathLike[str]) -> Saved:
    file, saved = read_summary(path)
    if model is Result and (kind := saved.get("kind", "run")) != "run":
        mend = "Name the --out folder of a run, or the game itself."
        if deck := saved.get("deck_file"):
            mend = f"For the tuned deck, name {file.with_name(PureWindowsPath(str(deck)).name)}."
        raise InputError(f"{path} holds the findings of `tilebalance {kind}`, and is not a saved run. {mend}")
    try:
        return model.model_validate(saved)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(
            f"{file} is not a whole saved run: see '{place}'. Name the --out folder of a run."
        ) from None
