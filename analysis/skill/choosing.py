"""This module plays the short matches that pick the skilled bot.

A match is made of *legs*: a job for each seat that the one bot takes, so that no seat's advantage counts.
"""

import math
from collections.abc import Sequence

from ...kernels.machine import Bot
from ..figures.applicability import is_contest, is_scored
from ..figures.measure import measure, parts_won
from ..figures.tally import Tally
from ..simulation.bots import parse_bots
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from ..simulation.runner import Runner
from ..stats.estimates import mean_of_strata, share
from .matches import CARELESS, QUICK, TRAINED, ScoreMatch, SeatMatch, SkillMatch
from .sizes import match_games

_SLOWEST = Bot(TRAINED)  # of those that meet, and so the one that sizes the matches
_PAIRINGS = [parse_bots(names) for names in ((TRAINED, QUICK), (TRAINED, CARELESS), (QUICK, CARELESS))]


def play_matches(jobs: Sequence[Job], runner: Runner) -> list[list[SkillMatch]]:
    """Play the matches for each job's setup, on seeds that follow from the job's and are not its own.

    A setup in which nothing is scored has no matches, and nor has any once the runner is interrupted.
    """
    fixtures = [
        (place, bot, against, _match_jobs(job, bot, against))
        for place, job in enumerate(jobs)
        if is_scored(job.setup.rules)
        for bot, against in _PAIRINGS
    ]
    # A lone player's games serve two matches, and are played once.
    distinct = {(leg.fingerprint, leg.games): leg for *_, legs in fixtures for leg in legs}
    played = runner.play(list(distinct.values()), "Finding the skilled bot")
    tallies = dict(zip(distinct, played, strict=True))

    matches: list[list[SkillMatch]] = [[] for _ in jobs]
    if not runner.interrupted:
        for place, bot, against, legs in fixtures:
            own_tallies = [tallies[leg.fingerprint, leg.games] for leg in legs]
            matches[place].append(_match_result(bot, against, legs, own_tallies))
    return matches


def rotated_seatings(bot: Bot, against: Bot, players: int) -> list[tuple[Bot, ...]]:
    """Return a seating with `bot` in each seat in turn, and `against` in all the others."""
    return [tuple(bot if other == seat else against for other in range(players)) for seat in range(players)]


def _match_jobs(job: Job, bot: Bot, against: Bot) -> list[Job]:
    """Return a job for each seat that `bot` takes or, where there is no contest, one for each bot."""
    players = job.setup.players
    games = match_games(_SLOWEST, job)
    if is_contest(job.setup):
        games = math.ceil(games / players)
        seatings = rotated_seatings(bot, against, players)
    else:
        seatings = [(bot,) * players, (against,) * players]
    return [
        Job(job.setup, seating, fresh_seed(job.seed, "skill", *map(str, seating)), games)
        for seating in seatings
    ]


def _match_result(bot: Bot, against: Bot, legs: Sequence[Job], tallies: Sequence[Tally]) -> SkillMatch:
    """Sum up a match from the jobs that `_match_jobs` gave for it, and their tallies."""
    setup = legs[0].setup
    if is_contest(setup):
        by_seat = [share(parts_won(tally, seat)) for seat, tally in enumerate(tallies)]
        return SeatMatch(
            players=setup.players,
            bot=bot.name,
            against=against.name,
            games=sum(tally.games for tally in tallies),
            win_share=mean_of_strata(by_seat),
        )
    own, other = (measure(setup, leg.bots, tally) for leg, tally in zip(legs, tallies, strict=True))
    return ScoreMatch(
        players=setup.players,
        bot=bot.name,
        against=against.name,
        games=own.games,
        score=own.score[0],
        against_score=other.score[0],
        aim_rate=own.aim_rate,
        against_aim_rate=other.aim_rate,
    )
