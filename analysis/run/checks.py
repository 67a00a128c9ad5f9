"""The games that show whether a verdict holds when other kinds of player sit down."""

from collections.abc import Sequence

from ...kernels.machine import Bot
from ..figures.model import Figures
from ..simulation.costs import bot_cost
from ..simulation.jobs import Job
from ..skill.sizes import under, usual_share
from .feel import measure_feel
from .sample import Sample

WEAK = Bot("random")
SKILLED = Bot("greedy")

_FEWEST_GAMES = 50  # of a bot that was asked for, unless the run itself has fewer
_PILOT_GAMES = 20  # enough to tell roughly how many moves a turn has


def second_bot(job: Job) -> Bot:
    """Return a skilled bot for a job of random play, and a weak one for any other."""
    return SKILLED if set(job.bots) == {WEAK} else WEAK


def usual_choices(job: Job) -> float:
    """Return the legal moves in an average turn of random play."""
    return measure_feel(Sample(under(WEAK, job, _PILOT_GAMES), _PILOT_GAMES)).choices.value


def cost_of(job: Job) -> float:
    """Return the cost of one of the job's games, as a multiple of a random game."""
    return bot_cost(job.setup, job.bots, usual_choices(job))


def checks_for(jobs: Sequence[Job], asked: Sequence[Bot], played: Sequence[Figures]) -> list[Job]:
    """Return each job again under each bot that was `asked` for, with that bot's usual share of the games.

    A bot is left out where the figures in `played` already include its own.
    """
    have_played = {(figures.players, figures.bot) for figures in played}
    checks = []
    for bot in dict.fromkeys(asked):
        for job in jobs:
            games = min(job.games, max(usual_share(bot, job), _FEWEST_GAMES))
            if (job.setup.players, str(bot)) not in have_played:
                checks.append(under(bot, job, games))
    return checks
