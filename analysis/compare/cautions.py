"""This module warns of what, besides their decks and rules, may lie behind a difference between runs."""

from collections.abc import Iterator, Sequence

from ...games.errors import Notice
from ...games.game import Game
from ..figures.model import bot_name
from ..run.result import Result
from ..storage.older_formats import engine_changes, has_bot_changed


def cautions(
    labels: Sequence[str], runs: Sequence[Result], games: Sequence[Game], is_stopped: bool
) -> Iterator[Notice]:
    """Yield the notices for these runs of these games. If the comparison `is_stopped`, all are partial."""
    for place, (label, run, game) in enumerate(zip(labels, runs, games, strict=True)):
        yield from _other_versions(label, run, game)
        if run.partial and not is_stopped:
            yield Notice("partial-run", f"{label} was interrupted, and has fewer games than planned.")
        if place:
            yield from _unlike_the_first(label, run, labels[0], runs[0])


def _other_versions(label: str, run: Result, game: Game) -> Iterator[Notice]:
    """Yield a notice for an engine or a bot that would not play a saved run's games in the same way now."""
    if engine_changes(run.engine, game, run.counts):
        text = f"{label} was played by another version of the engine, which may itself move the figures."
        yield Notice("other-engine", text)
    seats = run.results[0].bots if run.results else []
    for bot in dict.fromkeys(map(bot_name, seats)):
        if has_bot_changed(bot, run.bot_versions):
            text = f"{label} was played by another version of the {bot} bot, which may move the figures."
            yield Notice("other-bots", text)


def _unlike_the_first(label: str, run: Result, first_label: str, first: Result) -> Iterator[Notice]:
    """Yield a notice if a later run had other bots than the first, and one if it had the same seed."""
    if run.results and first.results and run.results[0].bot != first.results[0].bot:
        bot = run.results[0].bot
        text = f"{label} was played by {bot} and {first_label} by {first.results[0].bot}, which matters too."
        yield Notice("other-bots", text)
    if run.seed == first.seed:
        text = (
            f"{label} and {first_label} were both played on seed {run.seed}. As far as they dealt the same "
            "games, the intervals on their differences are wider than they need be."
        )
        yield Notice("shared-seed", text, warning=False)
