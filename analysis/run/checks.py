"""The games that show whether a run's verdicts hold when other kinds of player sit down."""

from collections.abc import Sequence
from dataclasses import replace

from ...kernels.machine import Bot
from ..figures.model import Figures
from ..simulation.bots import default_games, slowness
from ..simulation.jobs import Job

_LEAST_COST = 10  # of a greedy game, in random ones
_TOO_FEW = 50


def quick_checks(jobs: Sequence[Job], results: Sequence[Figures]) -> list[Job]:
    """Greedy games for each job of random play, as many as take a tenth of its time.

    Greedy weighs every legal move, so its cost follows their number. A clock would not give the same twice.
    """
    checks = []
    for job, figures in zip(jobs, results, strict=True):
        cost = max(_LEAST_COST, 3 + figures.feel.choices.value / 4 if figures.feel else 0)  # in random games
        if slowness(job.bots) == 1 and (games := int(job.games / cost / 10)) >= _TOO_FEW:
            checks.append(replace(job, bots=(Bot("greedy"),) * job.setup.players, games=games))
    return checks


def full_checks(jobs: Sequence[Job], bots: Sequence[Bot]) -> list[Job]:
    """Each job again under each bot, which keeps its usual share of the games."""
    checks = []
    for bot in dict.fromkeys(bots):
        for job in jobs:
            games = min(job.games, max(job.games * default_games([bot]) // default_games(job.bots), _TOO_FEW))
            if set(job.bots) != {bot}:
                checks.append(replace(job, bots=(bot,) * job.setup.players, games=games))
    return checks
