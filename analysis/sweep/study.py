"""`sweep` screens every point of a grid of settings, and puts the most promising to the skilled bot.

Every point plays the same seed, so that `run --set ...` repeats it exactly. The one that comes first may owe
that to luck, so it is then judged on fresh seeds.

A *point* is one combination of the settings. To *screen* it is to play it with the sweep's own bots only. The
*skilled bot* is the one that a match of bots picks to stand for good players (`skill/choosing.py`). A *panel*
holds one game's figures at one player count under each bot (`skill/panels.py`). A *job* is a number of games
of one *setup*, which is a game at one player count.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...games.errors import InputError
from ...games.game import Game
from ...games.rules.rule_types import parse_players
from ..figures.conditions import Condition, always_met
from ..figures.model import Figures
from ..simulation.jobs import Job
from ..simulation.plan import Bots, GameOrName, Plan, Players, as_game, fresh_seed
from ..simulation.runner import Runner
from ..simulation.variations import SettingsGrid, Value, Vary
from ..skill.panels import Panel
from ..skill.screening import USUAL_SETUPS, confirm_variant, is_promising, most_variants, requirements_of
from ..study import Study
from .best import Rematch, is_cut_short, is_first_ahead, ranking, rivals_of_first
from .points import SweepPoint
from .result import Sweep

_USUAL_TOTAL = 4_000_000  # games, over which a default sweep gives each point fewer
_FEWEST_USUAL = 10_000
_MOST_CONFIRMED = 3  # points, where there are no requirements and so only the best few matter
_SETUPS_FOR_EXIT_STATUS = 40  # that the skilled bot learns at most, where every point meets the requirements


def sweep(
    game: GameOrName,
    vary: Vary,
    *,
    players: Players = None,
    games: int | str | None = None,
    seed: int = 1,
    bots: Bots = None,
    precision: float | None = None,
    require: Sequence[str] = (),
    threads: int | None = None,
    scheduler: str | None = None,
) -> Sweep:
    """Play `game` at every combination of settings, as `tilebalance sweep` does.

    Unless `bots` is given, the skilled bot, which stands for good players, must agree before a requirement is
    met.

    Args:
        game: A game from `load_game`, or the name or path of one.
        vary: The settings and their values, like "hand=2..8" or {"hand": range(2, 9), "keep_open": ["off",
            "one-end"]}.
        players: The player counts, such as 2, "2-4" or [2, 4]. By default they are the game's own.
        games: The games of each combination at each player count, such as 5000 or "100k".
        seed: The number from which all shuffles and random choices come.
        bots: The bot for every seat, or one for each seat. By default it is the game's own.
        precision: The widest margin of error for any rate, share or gap, such as 0.005. It sets the number of
            games, in place of `games`.
        require: Conditions such as "seat_gap<0.03", on top of the game file's. The result's `met` says if
            they hold.
        threads: How many threads play. By default there is one for each core.
        scheduler: The address of a Dask scheduler, to play on its cluster.
    """
    plan = Plan(players, games, precision, seed, bots, require)
    return SweepStudy(as_game(game), plan, vary).run(Runner(threads, scheduler))


@dataclass
class _PlannedPoint:
    """A planned point has its jobs, and gains a panel for each as they are played."""

    point: SweepPoint  # with no figures
    jobs: list[Job] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)

    def as_played(self, original: Sequence[Figures]) -> SweepPoint:
        """Return the point with what its panels show so far. `original` is the designer's own game."""
        panels = self.panels
        results = [panel.own for panel in panels]
        return self.point.model_copy(
            update={
                "results": results,
                "is_cut_short": is_cut_short(results, original),
                "requirements": requirements_of(panels),
                "conclusions": [conclusion for panel in panels for conclusion in panel.conclusions()],
                "bot_checks": [figures for panel in panels for figures in panel.others],
                "skill": [match for panel in panels for match in panel.matches],
                "skilled_bots": {panel.players: panel.skilled_bot for panel in panels if panel.skilled},
                "awaits_skill": [panel.players for panel in panels if not panel.is_complete],
            }
        )


class SweepStudy(Study[Sweep]):
    """This study plays a grid of settings, and the designer's own game as their yardstick."""

    kind = "sweep"

    def __init__(self, game: Game, plan: Plan, vary: Vary) -> None:
        """Check the input. A point that cannot be played is marked, and refused only if all are so."""
        super().__init__(game, plan)
        self._grid = SettingsGrid.parse(vary, game)
        if not self._grid.values:
            raise InputError("sweep needs something to vary. Add one like --vary hand=2..8.")
        self.notices += self._grid.notices()
        self.options = [*self._grid.options(), *self.options]

        all_settings = self._grid.points()
        counts = game.rules.players if plan.players is None else parse_players(plan.players)
        setups = len(all_settings) * (1 if "players" in self._grid.values else len(counts))
        # The setups share the total evenly, in whole multiples of the fewest games.
        self._usual_games = max(_USUAL_TOTAL // setups // _FEWEST_USUAL, 1) * _FEWEST_USUAL
        self._own_jobs: dict[int, Job | None] = {}  # by player count; None where it cannot be played
        self._points = [self._plan_point(settings) for settings in all_settings]
        self.notices += always_met(condition for planned in self._points for condition in planned.conditions)
        if not any(planned.jobs for planned in self._points):
            raise InputError(
                f"no point of this sweep can be played. The first: {self._points[0].point.unplayable}"
            )

    def play(self, runner: Runner) -> Sweep:
        """Play every point under the sweep's own bots, and then the most promising under the skilled bot."""
        is_bot_given = self.plan.bots is not None
        results = iter(runner.measure([job for planned in self._points for job in planned.jobs]))
        for planned in self._points:
            planned.panels = [
                Panel(job, figures, planned.conditions, is_complete=is_bot_given)
                for job in planned.jobs
                # A job has no figures if the sweep was stopped before its first game.
                if (figures := next(results))
            ]
        original = self._play_original(runner)
        if not is_bot_given:
            for planned in self._points_to_confirm(original):
                confirm_variant(planned.panels, runner)
        points = [planned.as_played(original) for planned in self._points]
        rematch = self._play_rematch(points, runner)
        return Sweep(
            **self.heading(runner),
            vary=dict(self._grid.values),
            deck=[row.to_json() for row in self.game.deck.rows],
            points=points,
            original=original,
            rematch=rematch,
            is_bot_given=is_bot_given,
        )

    def _plan_point(self, settings: dict[str, Value]) -> _PlannedPoint:
        """Return the jobs of the game under these settings, or the reason why it has none."""
        asked = self.plan.players
        if asked is None and len(self.plan.seats) > 1:  # a bot for each seat implies the player count
            asked = len(self.plan.seats)
        try:
            game = self.game.with_settings(settings, "--vary")
            named_counts = () if asked is None else parse_players(asked)
            if named_counts and set(named_counts) <= set(game.rules.players):
                # As the game's own counts, each may fail without taking the others with it.
                game = game.with_settings({"players": named_counts})
                asked = None
            setups, skipped = game.setups(asked)
        except InputError as refusal:
            return _PlannedPoint(SweepPoint(settings=settings, unplayable=str(refusal)))
        jobs = [self.plan.job(setup, self._usual_games) for setup in setups]
        is_own_game = [_is_same_game(job, self._own_job(job.setup.players)) for job in jobs]
        point = SweepPoint(
            settings=settings,
            skipped=skipped,
            missing=sorted(set(named_counts) - {setup.players for setup in setups}),
            counts=[row.count for row in game.deck.rows],
            printed_copies=game.deck.tiles - game.size,
            # Where only the player count varies, every point is the designer's game, and none is marked.
            is_own=all(is_own_game) and list(settings) != ["players"],
        )
        return _PlannedPoint(point, jobs, self.plan.conditions(game, setups))

    def _own_job(self, players: int) -> Job | None:
        """Return the job of the designer's own game at this player count, if it can be played there."""
        if players not in self._own_jobs:
            try:
                self._own_jobs[players] = self.plan.job(self.game.setup(players), self._usual_games)
            except InputError:
                self._own_jobs[players] = None
        return self._own_jobs[players]

    def _play_original(self, runner: Runner) -> list[Figures]:
        """Return the figures of the designer's own game, which is played unless it is among the points."""
        own_jobs = [job for _, job in sorted(self._own_jobs.items()) if job]
        by_count: dict[int, Figures] = {
            panel.players: panel.own
            for planned in self._points
            for panel in planned.panels
            if _is_same_game(panel.job, self._own_jobs[panel.players])
        }
        unplayed = [job for job in own_jobs if job.setup.players not in by_count]
        for figures in filter(None, runner.measure(unplayed, "Playing the game as it is")):
            by_count[figures.players] = figures
        return [by_count[players] for players in sorted(by_count)]

    def _play_rematch(self, points: Sequence[SweepPoint], runner: Runner) -> Rematch | None:
        """Play the first of these points again, beside the designer's game and any runner-up that it beat.

        Returns None unless several points were played, or if the sweep is stopped.
        """
        places = ranking(points)
        if len(places) < 2 or runner.interrupted:
            return None
        first = self._points[places[0]]
        entrants = {"first": first.jobs}
        own_jobs = [own for job in first.jobs if (own := self._own_jobs[job.setup.players])]
        if len(own_jobs) == len(first.jobs) and not all(map(_is_same_game, first.jobs, own_jobs)):
            entrants["original"] = own_jobs
        if is_first_ahead(points) and (rivals := rivals_of_first(points)):
            entrants["runner_up"] = self._points[rivals[0]].jobs

        results = {}
        for role, jobs in entrants.items():
            fresh_jobs = [replace(job, seed=fresh_seed(job.seed, "rematch", role)) for job in jobs]
            results[role] = list(filter(None, runner.measure(fresh_jobs, "Trying the best again")))
        return None if runner.interrupted else Rematch(**results)

    def _points_to_confirm(self, original: Sequence[Figures]) -> list[_PlannedPoint]:
        """Return the best few points that look fair, or that meet the requirements.

        If every point meets them the exit status hangs on the skilled bot alone, so it plays many more.
        It must learn each point at each player count, so its budget is a number of such setups.
        """
        screened = [planned.as_played(original) for planned in self._points]
        ranked = [self._points[place] for place in ranking(screened)]
        promising = [planned for planned in ranked if is_promising(planned.panels)]
        if not promising:
            return []
        player_counts = max(len(planned.panels) for planned in promising)
        if not promising[0].conditions:
            return promising[: min(most_variants(player_counts, USUAL_SETUPS), _MOST_CONFIRMED)]
        setups = _SETUPS_FOR_EXIT_STATUS if len(promising) == len(ranked) else USUAL_SETUPS
        return promising[: most_variants(player_counts, setups)]


def _is_same_game(job: Job, own_job: Job | None) -> bool:
    """Return whether two jobs give the same figures.

    A job's fingerprint identifies the games that it plays. The length of a turn changes no play, but it does
    change the playing time, so it is compared too.
    """
    if not own_job or job.fingerprint != own_job.fingerprint:
        return False
    return job.setup.rules.seconds_per_turn == own_job.setup.rules.seconds_per_turn
