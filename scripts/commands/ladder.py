"""This is `tilebalance ladder`."""

from dataclasses import replace

from ..options import GameArgument, GameOptions, PlayOptions, SessionOptions


def ladder(game: GameArgument, changes: GameOptions, playing: PlayOptions, options: SessionOptions) -> None:
    """Play bots against each other, and say how much skill matters against luck and against the seat.

    --bot names those that meet; by default all, with only a few lookahead games. --games is for each match.
    """
    loaded = changes.load(game)

    from ...analysis.ladder.study import LadderStudy
    from ...analysis.simulation.bots import BOT_NAMES
    from ..session import Session

    # The session's plan names every bot that may play, so that --resume can check their versions. The study
    # seats the bots itself, so its plan names none.
    session = Session("ladder", [loaded], options, replace(playing.plan(), bots=playing.bots or BOT_NAMES))
    session.conduct(LadderStudy(loaded, replace(session.plan, bots=None), playing.bots))
