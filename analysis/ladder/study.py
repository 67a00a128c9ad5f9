"""`ladder`: bots against each other with the seats rotated, to weigh skill against luck and the seat."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal, TypeAlias

from ...games.errors import InputError
from ...games.game import Game
from ...games.setup import Setup
from ...kernels.machine import Bot
from ..figures.applicability import is_scored
from ..figures.measure import measure, parts_won
from ..figures.model import Figures
from ..figures.tally import Tally
from ..simulation.bots import parse_bots
from ..simulation.jobs import Job
from ..simulation.plan import GameOrName, Plan, Players, as_game, fresh_seed
from ..simulation.runner import Runner
from ..stats.changes import Pair, judge_changes
from ..stats.estimates import Estimate, mean_of_strata, share, widened
from ..study import Study
from .result import Ladder, Match, Solo, Standing

_STRENGTH = ("random", "casual", "greedy", "trained", "lookahead")  # the weakest first
_USUAL_GAMES = 10_000  # for a match of quick bots
_TASTE = 120  # games of lookahead in the default ladder

Meeting: TypeAlias = tuple[int, Bot, Bot]  # players, the bot in one seat, and the bot in all the others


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
    """Play each of `bots` against each weaker one, as `tilebalance ladder` does."""
    plan = Plan(players, games, precision, seed)
    return LadderStudy(as_game(game), plan, bots).run(Runner(threads, scheduler))


def _rungs(bots: str | Sequence[str]) -> list[Bot]:
    rungs = set(parse_bots(bots))
    if len(rungs) == 1:
        rungs.add(Bot("greedy" if rungs == {Bot("random")} else "random"))
    return sorted(rungs, key=lambda bot: (_STRENGTH.index(bot.name), bot.budget or math.inf))


class LadderStudy(Study[Ladder]):
    """By default the quick bots meet at every count, and the slow lookahead meets trained at the lowest."""

    kind = "ladder"

    def __init__(self, game: Game, plan: Plan, bots: str | Sequence[str] | None = None) -> None:
        super().__init__(game, plan)
        self.options += ["--bot", ",".join(map(str, _rungs(bots)))] if bots else []
        self._bots = _rungs(bots or _STRENGTH)
        self._everywhere = self._bots if bots else self._bots[:-1]
        setups, skipped = plan.setups(game)
        self.notices += skipped
        setups = [setup for setup in setups if is_scored(setup.rules)]
        if not setups:
            raise InputError(
                f"{game.name} has scoring = none, so nobody wins. Choose one with --set scoring=."
            )
        if plan.players is None:
            setups = [setup for setup in setups if setup.players > 1] or setups
        self._jobs: dict[Meeting, list[Job]] = {}
        for setup in setups:
            if setup.players > 1:
                for weaker, stronger in combinations(self._everywhere, 2):
                    self._add(setup, stronger, weaker)
            for bot in self._everywhere if setup.players == 1 else [self._equal]:
                self._add(setup, bot, bot)
        if not bots:
            lowest = min(setups, key=lambda setup: (setup.players == 1, setup.players))
            self._add(lowest, self._bots[-1], self._bots[-1 if lowest.players == 1 else -2], _TASTE)

    @property
    def _equal(self) -> Bot:
        """The bot that plays every seat to measure the seat's worth: the best that is quick, if any is."""
        return max(self._everywhere, key=lambda bot: (not bot.plays_games_out, self._bots.index(bot)))

    def _add(self, setup: Setup, bot: Bot, against: Bot, most: float = math.inf) -> None:
        games = min(replace(self.plan, bots=str(bot)).job(setup, _USUAL_GAMES).games, most)
        seats = range(1 if bot == against else setup.players)
        jobs = self._jobs[setup.players, bot, against] = []
        for seat in seats:
            bots = tuple(bot if other == seat else against for other in range(setup.players))
            seed = fresh_seed(self.plan.seed, setup.players, str(bot), str(against), seat)
            jobs.append(Job(setup, bots, seed, math.ceil(games / len(seats))))

    def play(self, runner: Runner) -> Ladder:
        tallies = iter(runner.play([job for jobs in self._jobs.values() for job in jobs]))
        matches, solos, equals = [], [], {}
        for (players, bot, against), jobs in self._jobs.items():
            own = [next(tallies) for _ in jobs]
            if not all(tally.games for tally in own):
                continue
            if bot != against:
                matches.append(_match(bot, against, own))
                continue
            found = equals[players] = measure(jobs[0].setup, jobs[0].bots, own[0])
            if players == 1:
                solo = Solo(bot=str(bot), games=found.games, score=found.score[0], aim_rate=found.aim_rate)
                solos.append(solo)
        widest = str(self._everywhere[-1]), str(self._everywhere[0])
        graded = [one for one in matches if (one.bot, one.against) == widest and one.players in equals]
        standings = [_standing(match, equals[match.players], matches) for match in graded]
        matches.sort(key=lambda match: match.players)
        bots = list(map(str, self._bots))
        return Ladder(**self.heading(runner), bots=bots, matches=matches, standings=standings, solos=solos)


def _match(bot: Bot, against: Bot, tallies: Sequence[Tally]) -> Match:
    """The seats count equally, whatever games an interruption left each, and their intervals combine."""
    by_seat = [share(parts_won(tally, seat)) for seat, tally in enumerate(tallies)]
    return Match(
        players=len(tallies),
        bot=str(bot),
        against=str(against),
        games=sum(tally.games for tally in tallies),
        win_share=mean_of_strata(by_seat),
        by_seat=by_seat,
    )


def _standing(match: Match, equals: Figures, matches: Sequence[Match]) -> Standing:
    fair = 1 / match.players
    skill = match.win_share.shifted(-fair)
    # The best seat was picked for looking best, so its interval is one of a set that hold together.
    shares = [widened(one, match.players).shifted(-fair) for one in equals.win_share]
    seat = Estimate(**{end: max(0, *(getattr(one, end) for one in shares)) for end in Estimate.model_fields})
    lead = judge_changes({0: Pair(seat, skill)}, min(match.games, equals.games))[0].verdict
    return Standing(
        players=match.players,
        bot=match.bot,
        against=match.against,
        skill_edge=skill,
        skill_share=Estimate(**{end: edge / (1 - fair) for end, edge in skill}),
        equal_bot=equals.bots[0],
        best_seat=equals.best_seat,
        seat_edge=seat,
        matters_more="skill" if lead == "up" else "seat" if lead == "down" and seat.low > 0 else "undecided",
        better_play=_better_play(match.bot, matches),
    )


def _better_play(bot: str, matches: Sequence[Match]) -> Literal["found", "none", "unknown"]:
    """Only a bot that searches ahead is strong enough to show that nothing more is to be learnt."""
    above = [match for match in matches if match.against == bot]
    if any(match.outcome == "stronger" for match in above):
        return "found"
    is_top = parse_bots(bot)[0].plays_games_out or (
        above and all(match.outcome == "weaker" for match in above)
    )
    return "none" if is_top else "unknown"
