"""Commands that a designer can paste into a shell."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ...games.arguments import options_in
from ...games.errors import listed, shell_word
from ...games.rules import write_players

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
    bot: str = "",
    trial: bool = False,
) -> list[str]:
    """A command on a run's game, by default with its seed, counts and bots; none if no command loads it.

    A run of anything but the same games is a `trial`.
    """
    players, bots = write_players(tuple(sorted(set(counts or result.counts)))), bot or result.results[0].bot
    words = [command, *result.arguments]
    words += ["--players", players] if players != result.rules["players"] else []
    words += ["--seed", str(result.seed)] if result.seed != 1 else []
    takes_bots = command != "ladder" and not (command == "suggest" and len(set(result.results[0].bots)) > 1)
    words += ["--bot", bots] if bots != result.game_bot and takes_bots else []
    words += map(str, options)
    if command == "run" and (trial or bot or players != write_players(tuple(result.counts))):
        words += ["--out", TRIAL_FOLDER]
    return words if result.arguments else []


def changes_made(found: "StudyResult") -> str:
    """What the command line changed of the named game, so that nobody takes the verdicts for that game's."""
    given = [
        f"the deck {value}" if option == "--deck" else value
        for option, value in options_in(found.arguments)
        if option in ("--deck", "--set")
    ]
    return f"With {listed(given, most=8)}" if given else ""
