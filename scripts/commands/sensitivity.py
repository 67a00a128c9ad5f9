"""This is `tilebalance sensitivity`."""

from typing import Annotated

from ..options import GameArgument, GameOptions, PlayOptions, SessionOptions, option


def sensitivity(
    game: GameArgument,
    changes: GameOptions,
    playing: PlayOptions,
    options: SessionOptions,
    by: Annotated[
        str | None, option("--by", "FIGURE", "Rank the designs by one figure: early_deadlock_rate.")
    ] = None,
) -> None:
    """Rank the designs by what each does to jams, length and fairness, and find swaps that help.

    --games is for each design.
    """
    loaded = changes.load(game)

    from ...analysis.sensitivity.study import SensitivityStudy
    from ..session import Session

    session = Session("sensitivity", [loaded], options, playing.plan())
    session.conduct(SensitivityStudy(loaded, session.plan, by))
