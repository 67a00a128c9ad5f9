"""`tilebalance ladder`."""

from dataclasses import replace
from typing import Annotated

from ..options import GameArgument, GameOptions, Players, Precision, Seed, SessionOptions, option
from ..terminal.console import show_notices


def ladder(
    game: GameArgument,
    changes: GameOptions,
    options: SessionOptions,
    bots: Annotated[
        str | None,
        option("--bot", "NAME,...", "The bots that meet. By default all, with only a few lookahead games."),
    ] = None,
    players: Players = None,
    games: Annotated[
        str | None, option("--games", "N", "Games for each match, shared among the seats.")
    ] = None,
    precision: Precision = None,
    seed: Seed = 1,
) -> None:
    """Play bots against each other, and say how much skill matters against luck and against the seat."""
    loaded = changes.load(game)

    from ...analysis.ladder.study import Matches
    from ...analysis.simulation.bots import BOT_NAMES
    from ...analysis.simulation.plan import Plan
    from ...reports.ladder.text import ladder_table
    from ..session import Session
    from ..terminal.study import finish

    here = Session("ladder", [loaded], options, Plan(players, games, precision, seed, bots or BOT_NAMES))
    planned = Matches(loaded, replace(here.plan, bots="random"), bots)
    show_notices(planned.notices)
    with here.playing() as runner:
        found = planned.play(runner)
        finish(here, found, *ladder_table(found))
