"""This module sizes the games of the bots that join a command's own. Formulas decide, so that runs repeat.

Each bot has a default number of games, which is smaller the slower it is (`simulation/bots.py`).
"""

from dataclasses import replace

from ...kernels.machine import Bot
from ..simulation.bots import default_games, slowness
from ..simulation.costs import game_cost
from ..simulation.jobs import Job

# This is the work that one added bot may do at one player count, beside a run of the default size, in tiles
# of random play. The dearest built-in games take about ten seconds over it on two cores.
_WORK = 220_000_000
_FEWEST_GAMES = 30  # however dear they are, unless the run itself has fewer

# A match of the most games shows a lead of about six percentage points. A smaller lead changes little.
_FEWEST_MATCH_GAMES, _MOST_MATCH_GAMES = 120, 600
_MATCH_SHARE = 0.1  # of the work above, at most

# A trial of a change needs only to show a gain, which takes fewer games than to show that a game is fair.
_TRIAL_SHARE = 0.2  # of the work above

_STAGE_SHARES = (1 / 9, 1 / 3)  # of a bot's games, after which it may stop
_SMALLEST_STAGE = 1000  # games; fewer would make poor plots


def under(bot: Bot, job: Job, games: float) -> Job:
    """Return a job with the same setup and seed, this bot in every seat, and at least one game."""
    return replace(job, bots=(bot,) * job.setup.players, games=max(int(games), 1))


def round_number(games: float) -> int:
    """Return the number rounded down to two digits, and at least 1."""
    digits = str(max(int(games), 1))
    return int(digits[:2].ljust(len(digits), "0"))


def usual_share(bot: Bot, job: Job) -> int:
    """Return the games that stand to this bot's default as the job's games stand to its own bots'."""
    return job.games * default_games([bot]) // default_games(job.bots)


def thinning(bot: Bot, job: Job) -> float:
    """Return how many of a large job's games it takes to earn this bot one game. It is at least 1."""
    return max(default_games(job.bots) / _affordable_games(bot, job), 1)


def games_beside(bot: Bot, job: Job) -> int:
    """Return the most games that this bot plays beside the job.

    That is as many as the job has, or more where the job's bots are slow, but no more than the bot can
    afford. What it can afford grows in step with a job that is larger than the default.
    """
    wanted = max(job.games, min(usual_share(bot, job), default_games([bot])))
    times_default = max(job.games / default_games(job.bots), 1)
    return min(wanted, round_number(times_default * _affordable_games(bot, job)))


def games_on_trial(bot: Bot, job: Job) -> int:
    """Return the games that this bot plays beside the job, to tell only whether a change helps."""
    return min(job.games, round_number(max(_TRIAL_SHARE * _affordable_games(bot, job), _FEWEST_GAMES)))


def match_games(bot: Bot, job: Job) -> int:
    """Return the games of each match that picks the job's skilled bot. `bot` is the slowest to play."""
    wanted = min(max(job.games, _FEWEST_MATCH_GAMES), _MOST_MATCH_GAMES)
    return min(wanted, max(int(_MATCH_SHARE * _affordable_games(bot, job)), _FEWEST_GAMES))


def stage_sizes(games: int) -> list[int]:
    """Return the number of games that will have been played at the end of each stage."""
    early = [round_number(share * games) for share in _STAGE_SHARES]
    return [*(size for size in early if size >= _SMALLEST_STAGE), games]


def _affordable_games(bot: Bot, job: Job) -> float:
    """Return how many games of the job's setup this bot can play with the work that it is allowed."""
    return max(_WORK / (game_cost(job.setup) * slowness([bot])), _FEWEST_GAMES)
