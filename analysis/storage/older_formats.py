"""This code is here only so that what earlier releases stored still opens.

tests/saved has an example of each. Two things need no code. A field that a result has gained since has a
default, and one that it has lost is ignored. `games/corrections.py` lists the games that an earlier engine
scored differently.
"""

import csv
import json
from collections.abc import Iterable, Mapping
from pathlib import Path, PureWindowsPath

from ...games.corrections import corrections_to
from ...games.game import Game
from ...games.rules.declarations import Rules
from ...kernels import BOT_VERSIONS, ENGINE, OLDEST_ENGINE

_FIRST_BOT_VERSION = 1  # that of every bot, in files saved before bots had versions
_TUNED_COLUMNS = ("name", "count", "north", "east", "south", "west")  # only squares could be tuned then


def engine_changes(engine: int, game: Game, counts: Iterable[int]) -> list[str]:
    """Return how today's engine differs from version `engine`, for a game at these player counts.

    The list is empty if both play that game alike. A version that is not known is a difference in itself.
    """
    if not OLDEST_ENGINE <= engine <= ENGINE:
        return [f"{engine}, not {ENGINE}"]
    changes = (
        f"now {correction.now}"
        for players in counts
        for correction in corrections_to(game.deck, game.rules_for(players))
        if correction.engine > engine
    )
    return list(dict.fromkeys(changes))


def has_bot_changed(bot: str, saved_versions: Mapping[str, int]) -> bool:
    """Return whether this bot now plays otherwise than in a run that was saved with these versions."""
    return saved_versions.get(bot, _FIRST_BOT_VERSION) != BOT_VERSIONS.get(bot)


def version_mark(bot: str) -> str:
    """Return what a job's fingerprint adds to a bot's name, so that a changed bot's games are not reused.

    The first version adds nothing, so that progress saved before bots had versions is still found.
    """
    version = BOT_VERSIONS[bot]
    return "" if version == _FIRST_BOT_VERSION else f"/{version}"


def with_later_rules(saved_rules: Mapping[str, object]) -> dict[str, object]:
    """Return saved rules together with those that were added since, which then had their defaults."""
    return {**Rules().to_json(), **saved_rules}


def is_deck_of_saved_tuning(path: Path) -> bool:
    """Return whether this deck list is just as a `tune` wrote it, before folders had a manifest.

    The summary beside it then vouches for it. A missing or malformed file raises OSError, ValueError or the
    like.
    """
    tuning = json.loads(path.with_name("summary.json").read_bytes())
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for tuned in (tuning, *tuning["other_sizes"]):
        if PureWindowsPath(tuned["deck_file"] or "").name == path.name:
            return all(_is_same_row(*pair) for pair in zip(rows, tuned["after"]["deck"], strict=True))
    return False


def _is_same_row(row: Mapping[str, str], saved: Mapping[str, object]) -> bool:
    """Return whether a CSV's row is a summary's. The CSV has "_" for a blank, and may escape with a quote."""
    return all(row[column].lstrip("'") in (str(saved[column]).lstrip("'"), "_") for column in _TUNED_COLUMNS)
