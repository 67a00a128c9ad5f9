"""`ladder` plays bots against each other with the seats rotated, and then the best of them in every seat.

A *tally* is the raw counts from a job's games. A *standing* sets skill against luck and against the best
seat, at one player count. A *quick* bot is one that does not play games out to choose a move.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ...games.errors import InputError
from ...games.game import Game
from ...games.setup import Setup
from ...kernels.machine import Bot
from ..figures.applicability import is_scored
from ..figures.measure import measure, parts_won
from ..figures.tally import Tally
from ..simulation.bots import parse_bots
from ..simulation.jobs import Job
from ..simulation.plan import GameOrName, Plan, Players, as_game, fresh_seed
from ..simulation.runner import Runner
from ..skill.choosing import rotated_seatings
from ..skill.matches import CARELESS, QUICK
from ..stats.estimates import mean_of_strata, share
from ..study import Study
from .result import Ladder, LadderMatch, Solo, Standing
from .standings import standing_of, strongest

_STRENGTH = ("random", "casual", "greedy", "trained", "lookahead")  # the weakest first
_USUAL_GAMES = 10_000  # for a match of quick bots
_LOOKAHEAD_GAMES = 120  # in the default ladder, since it is slow


class Meeting(NamedTuple):
    """A meeting has `bot` in one seat and `against` in all the others. In solo play they are the same."""

    players: int
    bot: Bot
    against: Bot


def ladder(
    game: GameOrName,
    *,
    players: Players = None,
    games: int | str | None = None,
    seed: int = 1,
    bots: str | Sequence[str] | None = None,
    precision: float | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Ladder:
    """Play each of `bots` against each weaker one, as `tilebalance ladder` does.

    Args:
        game: A game from `load_game`, or the name or path of one.
        players: The player counts, such as 2, "2-4" or [2, 4]. By default they are the game's own.
        games: The games of each match, over all its seats, such as 5000 or "100k".
        seed: The number from which all shuffles and random choices come.
        bots: The bots that meet, in any order, such as "random,greedy". A lone one is given a rival. By
            default all meet, but the slow lookahead bot only once.
        precision: The widest margin of error for any rate, share or gap, such as 0.005. It sets the number of
            games, in place of `games`.
        threads: How many threads play. By default there is one for each core.
        scheduler: The address of a Dask scheduler, to play on its cluster.
    """
    plan = Plan(players, games, precision, seed)
    return LadderStudy(as_game(game), plan, bots).run(Runner(threads, scheduler))


class LadderStudy(Study[Ladder]):
    """By default the quick bots meet at every count, and the slow lookahead meets trained at the lowest."""

    kind = "ladder"

    def __init__(self, game: Game, plan: Plan, bots: str | Sequence[str] | None = None) -> None:
        """Check the input. `bots` name those that meet, in any order."""
        super().__init__(game, plan)
        self._bots = _rungs(bots or _STRENGTH)
        # The last of the default bots is lookahead, which gets its one meeting below.
        self._at_every_count = self._bots if bots else self._bots[:-1]
        if bots:
            self.options += ["--bot", ",".join(map(str, self._bots))]
        self._setups = self._scored_setups(plan)

        self.meetings: dict[Meeting, list[Job]] = {}
        for setup in self._setups:
            if setup.players == 1:
                pairings = [(bot, bot) for bot in self._at_every_count]
            else:
                pairings = [(higher, lower) for lower, higher in combinations(self._at_every_count, 2)]
            for bot, against in pairings:
                self.meetings[Meeting(setup.players, bot, against)] = self._jobs(setup, bot, against)
        if not bots:
            # A contest tells more than solo play, so one player is the last choice.
            lowest = min(self._setups, key=lambda setup: (setup.players == 1, setup.players))
            top = self._bots[-1]
            against = top if lowest.players == 1 else self._bots[-2]
            jobs = self._jobs(lowest, top, against, _LOOKAHEAD_GAMES)
            self.meetings[Meeting(lowest.players, top, against)] = jobs

    def play(self, runner: Runner) -> Ladder:
        """Play the meetings, and then find what a seat is worth at each player count."""
        all_tallies = iter(runner.play([job for jobs in self.meetings.values() for job in jobs]))
        matches = []
        solos = []
        for meeting, jobs in self.meetings.items():
            tallies = [next(all_tallies) for _ in jobs]
            # The study was stopped before every seat of this meeting had been played.
            if not all(tally.games for tally in tallies):
                continue
            if meeting.players == 1:
                solos.append(_solo(jobs[0], tallies[0]))
            else:
                matches.append(_match(meeting, tallies))
        matches.sort(key=lambda match: match.players)
        standings = self._standings(matches, runner)
        return Ladder(
            **self.heading(runner),
            bots=[str(bot) for bot in self._bots],
            matches=matches,
            standings=standings,
            solos=solos,
        )

    def _scored_setups(self, plan: Plan) -> list[Setup]:
        """Return the setups in which skill can show. A lone player is left out unless asked for, or alone."""
        setups, skipped = plan.setups(self.game)
        self.notices += skipped
        scored = [setup for setup in setups if is_scored(setup.rules)]
        if not scored:
            raise InputError(
                f"{self.game.name} has scoring = none, so nobody wins. Choose one with --set scoring=."
            )
        contests = [setup for setup in scored if setup.players > 1]
        return contests if contests and plan.players is None else scored

    def _jobs(self, setup: Setup, bot: Bot, against: Bot, most_games: float = math.inf) -> list[Job]:
        """Return a job for each seat that `bot` takes, or only one if it also plays the other seats."""
        games = min(replace(self.plan, bots=str(bot)).job(setup, _USUAL_GAMES).games, most_games)
        seatings = list(dict.fromkeys(rotated_seatings(bot, against, setup.players)))
        jobs = []
        for seat, seating in enumerate(seatings):
            seed = fresh_seed(self.plan.seed, setup.players, str(bot), str(against), seat)
            jobs.append(Job(setup, seating, seed, math.ceil(games / len(seatings))))
        return jobs

    def _standings(self, matches: Sequence[LadderMatch], runner: Runner) -> list[Standing]:
        """Return the standing at each player count, after playing the best quick bot there in every seat."""
        names = [str(bot) for bot in self._at_every_count]
        quick_names = [str(bot) for bot in self._at_every_count if not bot.plays_games_out]
        skill_matches = []
        jobs = []
        for setup in self._setups:
            at_count = [match for match in matches if match.players == setup.players]
            pairing = strongest(names, at_count), names[0]
            for match in at_count:
                if (match.bot, match.against) == pairing:
                    (equal_bot,) = parse_bots(strongest(quick_names or names, at_count))
                    skill_matches.append(match)
                    jobs += self._jobs(setup, equal_bot, equal_bot)
        results = runner.measure(jobs, "Playing among equals")
        return [
            standing_of(match, figures, matches)
            for match, figures in zip(skill_matches, results, strict=True)
            if figures
        ]


def _rungs(bots: str | Sequence[str]) -> list[Bot]:
    """Return the bots of these names with the weakest first. A lone one is given a rival."""
    rungs = set(parse_bots(bots))
    if len(rungs) == 1:
        rungs.add(Bot(QUICK if rungs == {Bot(CARELESS)} else CARELESS))
    # Of two bots of one name, the one with more budget is the stronger, and one that names none comes last.
    return sorted(rungs, key=lambda bot: (_STRENGTH.index(bot.name), bot.budget or math.inf))


def _match(meeting: Meeting, tallies: Sequence[Tally]) -> LadderMatch:
    """Sum up a meeting from a tally for each seat. The seats count equally, whatever games each has."""
    by_seat = [share(parts_won(tally, seat)) for seat, tally in enumerate(tallies)]
    return LadderMatch(
        players=meeting.players,
        bot=str(meeting.bot),
        against=str(meeting.against),
        games=sum(tally.games for tally in tallies),
        win_share=mean_of_strata(by_seat),
        by_seat=by_seat,
    )


def _solo(job: Job, tally: Tally) -> Solo:
    figures = measure(job.setup, job.bots, tally)
    return Solo(bot=figures.bot, games=figures.games, score=figures.score[0], aim_rate=figures.aim_rate)
