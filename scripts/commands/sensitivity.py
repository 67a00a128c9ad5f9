"""`tilebalance sensitivity`."""

from typing import Annotated

from ..options import Bots, GameArgument, GameOptions, Players, Precision, Seed, SessionOptions, option
from ..terminal.console import show_notices


def sensitivity(
    game: GameArgument,
    changes: GameOptions,
    options: SessionOptions,
    by: Annotated[
        str | None, option("--by", "FIGURE", "Rank the designs by one figure: early_deadlock_rate.")
    ] = None,
    players: Players = None,
    games: Annotated[str | None, option("--games", "N", "Games for each design.")] = None,
    precision: Precision = None,
    seed: Seed = 1,
    bots: Bots = "random",
) -> None:
    """Rank the designs by what each does to jams, length and fairness, and find swaps that help."""
    loaded = changes.load(game)

    from ...analysis.sensitivity.study import Prober
    from ...analysis.simulation.plan import Plan
    from ...reports.sensitivity.text import sensitivity_table
    from ..session import Session
    from ..terminal.study import finish

    here = Session("sensitivity", [loaded], options, Plan(players, games, precision, seed, bots))
    planned = Prober(loaded, here.plan, by)
    show_notices(planned.notices)
    with here.playing() as runner:
        found = planned.play(runner)
        if found.baseline.results:
            finish(here, found, *sensitivity_table(found))
