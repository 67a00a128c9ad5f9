"""The games that show whether a verdict holds when other kinds of player sit down."""

from collections.abc import Sequence

from ...kernels.machine import Bot
from ..figures.model import Figures
from ..simulation.jobs import Job
from ..skill.sizes import under, usual_share

_FEWEST_GAMES = 50  # of a bot that was asked for, unless the run itself has fewer


def checks_for(jobs: Sequence[Job], asked: Sequence[Bot], played: Sequence[Figures]) -> list[Job]:
    """Return each job again under each bot that was `asked` for, with that bot's usual share of the games.

    That share is the bot's default number of games, scaled as the job's games are from their default, and at
    most the job's. A bot is left out where the figures in `played` already include its own.
    """
    have_played = {(figures.players, figures.bot) for figures in played}
    checks = []
    for bot in dict.fromkeys(asked):
        for job in jobs:
            games = min(job.games, max(usual_share(bot, job), _FEWEST_GAMES))
            if (job.setup.players, str(bot)) not in have_played:
                checks.append(under(bot, job, games))
    return checks
