"""This module says which bots play in a search: those that decide, and the quick ones that screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from ...games.errors import Notice
from ...games.game import Game
from ...games.setup import Setup
from ...kernels.machine import Bot
from ..simulation.jobs import Job
from ..simulation.plan import Plan
from ..skill.matches import CARELESS, QUICK
from ..skill.sizes import under

Seating: TypeAlias = tuple[Bot, ...]  # a bot for each seat, so that its length is the player count


@dataclass(frozen=True)
class Lineup:
    """A lineup is the bots under which a search's targets must be met, at each player count."""

    jobs: Sequence[Job]  # of the designer's game under the command's own bots, one for each player count
    companions: tuple[Bot, ...] = ()  # each plays all the seats, for as many games as the command's own do
    needs_skill: bool = False  # the skilled bot must agree too
    is_sized: bool = False  # the designer set the games in `jobs`, with --games or --precision

    @classmethod
    def of(cls, plan: Plan, setups: Sequence[Setup]) -> "Lineup":
        """Return the plan's `--bot` alone or, without that, the game's own, the careless and the skilled bot.

        A game's own bot that must learn each variant gives way to the skilled one, which does so already.
        """
        needs_skill = plan.bots is None
        if needs_skill and plan.seats[0].learns:
            plan = replace(plan, game_bot=CARELESS)
        lineup = cls.around([plan.job(setup) for setup in setups], needs_skill)
        return replace(lineup, is_sized=plan.games is not None or plan.precision is not None)

    @classmethod
    def around(cls, jobs: Sequence[Job], needs_skill: bool) -> "Lineup":
        """Return the bots of these jobs, with the careless and the skilled one if it `needs_skill`."""
        careless = Bot(CARELESS)
        lacks_careless = needs_skill and set(jobs[0].bots) != {careless}
        return cls(jobs, (careless,) if lacks_careless else (), needs_skill)

    @property
    def counts(self) -> list[int]:
        """Return the player counts."""
        return [job.setup.players for job in self.jobs]

    def notices(self, plan: Plan) -> list[Notice]:
        """Return a note if the bot that the plan would play has given way."""
        if not self.needs_skill or plan.seats[0] in self.jobs[0].bots:
            return []
        text = (
            f"{plan.game_bot} is slow to search with, so {CARELESS} and the skilled bot decide. "
            "Add --bot to insist on it."
        )
        return [Notice("other-bots", text, warning=False)]

    def jobs_for(self, game: Game, seed: int, games: dict[int, int]) -> list[Job]:
        """Return the command's own jobs for a version of the game, with these `games` by player count."""
        return [
            Job(game.setup(players), job.bots, seed, games[players])
            for players, job in zip(self.counts, self.jobs, strict=True)
            if players in games
        ]

    def companions_of(self, job: Job) -> list[Job]:
        """Return one of the command's own jobs again under each companion."""
        return [under(bot, job, job.games) for bot in self.companions]


def second_bot(job: Job) -> Bot:
    """Return a bot that plays unlike the job's: the quick one beside careless play, or else the careless."""
    return Bot(QUICK) if set(job.bots) == {Bot(CARELESS)} else Bot(CARELESS)


def screening_seating(bots: Sequence[Bot]) -> Seating:
    """Return who screens for these bots. The quick bot stands in for any that must learn each candidate."""
    return tuple(Bot(QUICK) if bot.learns else bot for bot in bots)
