"""The games that show whether a verdict holds when other kinds of player sit down."""

from collections.abc import Sequence

from ...kernels.machine import Bot
from ..simulation.bots import default_games
from ..simulation.costs import bot_cost, game_cost
from ..simulation.jobs import Job
from ..skill.sizes import round_number, under
from .feel import measure_feel
from .sample import Sample

WEAK, SKILLED = Bot("random"), Bot("greedy")

_OVERHEAD = 30_000_000  # tiles of random play: about what starting up and drawing a report cost
_FEWEST, _FEWEST_ASKED = 10, 50  # games, for a bot that the report adds and for one that was asked for


def second_bot(job: Job) -> Bot:
    """A skilled bot for a job of random play, and a weak one for any other."""
    return SKILLED if set(job.bots) == {WEAK} else WEAK


def usual_choices(job: Job) -> float:
    """The legal moves in an average turn."""
    return measure_feel(Sample(under(WEAK, job, 20), 20)).choices.value


def cost_of(job: Job) -> float:
    """Of one of its games, in random ones."""
    return bot_cost(job.setup, job.bots, usual_choices(job))


def checks_for(jobs: Sequence[Job], asked: Sequence[Bot], added: Sequence[Bot]) -> list[Job]:
    """Each job again under each bot that it did not have in every seat.

    A bot that was `asked` for keeps its usual share of the games. One that is `added` for a report gets as
    many as take about as long as the run and its report do.
    """
    checks = []
    choices = [usual_choices(job) if added else 0 for job in jobs]
    for bot in dict.fromkeys([*asked, *added]):
        for job, moves in zip(jobs, choices, strict=True):
            share = job.games * default_games([bot]) // default_games(job.bots)
            games = min(job.games, max(share, _FEWEST_ASKED)) if bot in asked else 0
            if bot in added:
                work = job.games * bot_cost(job.setup, job.bots, moves)
                work += _OVERHEAD / len(jobs) / max(game_cost(job.setup), 60)
                affordable = max(round_number(work / bot_cost(job.setup, [bot], moves)), _FEWEST)
                games = max(games, min(affordable, max(job.games, min(share, default_games([bot])))))
            if set(job.bots) != {bot}:
                checks.append(under(bot, job, games))
    return checks
