"""Commands that a designer can paste into a shell."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ...games.arguments import options_in
from ...games.errors import listed, shell_word
from ...games.rules.rule_types import write_players

if TYPE_CHECKING:
    from ...analysis.run.result import Result
    from ...analysis.study import StudyResult

TRIAL_FOLDER = "out/trial"  # so that a run of something else does not replace the game's own report


def command_line(words: Iterable[object], windows: bool = os.name == "nt") -> str:
    """`tilebalance` and these words, each quoted if it must be."""
    return " ".join(["tilebalance", *(shell_word(str(word), windows) for word in words)])


def repeated(option: str, values: Iterable[str]) -> list[str]:
    return [word for value in dict.fromkeys(values) for word in (option, value)]


def follow_up(
    result: "Result",
    command: str,
    *options: object,
    counts: Sequence[int] = (),
    bot: str | None = "",
    trial: bool = False,
) -> list[str]:
    """Return a command on a run's game, by default with its seed, counts and bots.

    It is empty if no command loads that game.
    `bot` names another bot, and None leaves `--bot` out. A run of anything but the same games is a `trial`.
    """
    players = write_players(tuple(sorted(set(counts or result.counts))))
    words = [command, *result.arguments]
    words += ["--players", players] if players != result.rules["players"] else []
    words += ["--seed", str(result.seed)] if result.seed != 1 else []
    if bot is not None:
        words += _bot_option(result, command, bot or result.results[0].bot)
    words += map(str, options)
    if command == "run" and (trial or bot != "" or players != write_players(tuple(result.counts))):
        words += ["--out", TRIAL_FOLDER]
    return words if result.arguments else []


def _bot_option(result: "Result", command: str, bots: str) -> list[str]:
    """Return `--bot` and these bots, unless the command has no use for it or would do the same without."""
    if command == "ladder" or (command == "suggest" and "," in bots):
        return []
    keeps_others_out = result.is_bot_given and command != "replay"
    return ["--bot", bots] if keeps_others_out or bots != result.game_bot else []


def changes_made(found: "StudyResult") -> str:
    """What the command line changed of the named game, so that nobody takes the verdicts for that game's."""
    given = [
        f"the deck {value}" if option == "--deck" else value
        for option, value in options_in(found.arguments)
        if option in ("--deck", "--set")
    ]
    return f"With {listed(given, most=8)}" if given else ""
