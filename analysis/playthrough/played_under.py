"""Games that the studio saved, each with a copy of the version that it was played under."""

from dataclasses import replace
from pathlib import Path

from ...games.errors import InputError, Notice
from ...games.files.loading import load_game
from ...games.game import Game
from ...games.setup import Setup
from .game_state import ReplayJson
from .recorded_game import recorded_games
from .records import read_records


def kept_version(path: Path) -> Path | None:
    """Return the game file that all the records in this file say they were played under, if any."""
    names = {record.played_under for _, record in read_records(path)}
    name = names.pop() if len(names) == 1 else None
    return path.parent / name if name else None


def replays_of(game: Game, path: Path, legal: bool) -> tuple[Game, list[tuple[Setup, ReplayJson]]]:
    """Return the game that the records in `path` follow, and the setup and replay of each.

    That is `game`, unless it has changed so much that they no longer fit, and their own version was kept. A
    game that options have changed is a trial of other rules, and so gets its refusal. With `legal`, each turn
    lists the moves that were legal.
    """
    try:
        return game, list(recorded_games(game, path, legal))
    except InputError as refusal:
        kept = kept_version(path)
        has_options = len(game.arguments) > 1  # the first is the game's name
        if has_options or not (kept and kept.suffix == ".toml" and kept.is_file()):
            raise
        text = (
            f"This game is shown under {kept}, the version that it was played under, since it does not fit "
            f"{game.name} as that is now: {refusal}"
        )
    version = replace(load_game(kept), notices=(Notice("played-under", text),))
    return version, list(recorded_games(version, path, legal))
