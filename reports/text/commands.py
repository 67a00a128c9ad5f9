"""Commands that a designer can paste into a shell."""

import os
from collections.abc import Iterable, Sequence

from ...analysis.run.result import Result
from ...analysis.study import StudyResult
from ...games.arguments import options_in
from ...games.errors import listed, shell_word
from ...games.rules.rule_types import write_players

TRIAL_FOLDER = "out/trial"  # so that a run of something else does not replace the game's own report


def command_line(words: Iterable[object], windows: bool = os.name == "nt") -> str:
    """Return `tilebalance` and these words, each quoted if it must be for this system's shell."""
    return " ".join(["tilebalance", *(shell_word(str(word), windows) for word in words)])


def repeated(option: str, values: Iterable[str]) -> list[str]:
    """Return the words that give an option once for each distinct value."""
    return [word for value in dict.fromkeys(values) for word in (option, value)]


def follow_up(
    result: Result,
    command: str,
    *options: object,
    counts: Sequence[int] = (),
    bot: str | None = "",
    trial: bool = False,
) -> list[str]:
    """Return the words of a command on a run's game, or none if no command loads that game.

    `options` are added as they are. The command has the run's seed, and its player counts unless `counts`
    gives others. `bot` is "" for the run's own bots, the name of another, or None to leave `--bot` out. A
    `trial`, or a run of any other games, gets a folder of its own.
    """
    if not result.arguments:
        return []
    players = write_players(tuple(sorted(set(counts or result.counts))))
    words = [command, *result.arguments]
    if players != result.rules["players"]:
        words += ["--players", players]
    if result.seed != 1:
        words += ["--seed", str(result.seed)]
    if bot is not None:
        words += _bot_option(result, command, bot or result.results[0].bot)
    words += map(str, options)
    plays_other_games = trial or bot != "" or players != write_players(tuple(result.counts))
    if command == "run" and plays_other_games:
        words += ["--out", TRIAL_FOLDER]
    return words


def _bot_option(result: Result, command: str, bots: str) -> list[str]:
    """Return `--bot` and these bots, unless the command has no use for it or would do the same without."""
    # `ladder` seats the bots itself, and `suggest` takes no bot for each seat.
    if command == "ladder" or (command == "suggest" and "," in bots):
        return []
    # Even the game's own bot must be named again if it was, since `--bot` makes it alone decide. A replay has
    # no other bots to keep out.
    keeps_others_out = result.is_bot_given and command != "replay"
    return ["--bot", bots] if keeps_others_out or bots != result.game_bot else []


def changes_made(result: StudyResult) -> str:
    """Say what the command line changed of the named game, so that nobody takes the verdicts for its own."""
    given = [
        f"the deck {value}" if option == "--deck" else value
        for option, value in options_in(result.arguments)
        if option in ("--deck", "--set")
    ]
    return f"With {listed(given, most=8)}" if given else ""
