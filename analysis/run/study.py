"""The main job: play a game at each player count, and say what was found.

The run's *own* bots are those of `--bot`, or else the game file's. At each player count a *panel* adds the
*careless* bot, `random`, and a *skilled* one, so that the verdicts rest on all of them (`skill/panels.py`).
"""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from ...games.errors import Notice
from ...games.game import Game
from ...games.rules.rule_types import write_players
from ...kernels import BOT_VERSIONS, ENGINE
from ..figures.conditions import Condition, always_met, judge_all
from ..figures.measure import measure
from ..figures.model import Figures, bots_label
from ..figures.tally import Tally
from ..simulation.bots import BOT_NAMES, parse_bots
from ..simulation.jobs import Job
from ..simulation.plan import Bots, GameOrName, Plan, Players, as_game
from ..simulation.runner import Runner
from ..skill.panels import Panel, play_panels
from ..storage.files import Content
from ..storage.games_file import GamesFile
from ..storage.ownership import OverwriteGuard
from ..study import Study, heading
from .checks import checks_for
from .examples import find_examples
from .feel import measure_feel
from .kinds import measure_kinds
from .remedy import find_remedy
from .result import Result
from .sample import Sample


def simulate(
    game: GameOrName,
    *,
    players: Players = None,
    games: int | str | None = None,
    seed: int = 1,
    bots: Bots = None,
    precision: float | None = None,
    require: Sequence[str] = (),
    check_bots: str | Sequence[str] = (),
    save_games: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    force: bool = False,
) -> Result:
    """Play many games of `game` and return the figures, as `tilebalance run` does.

    Unless `bots` is given, the careless and the skilled bot play too, and the conclusions and requirements
    rest on them all. Bad input raises InputError.

    Args:
        game: A game from `load_game`, or the name or path of a game or deck list.
        players: The player counts, such as 2 or "2-4". By default they are the game's own.
        games: The games to play at each player count, such as 5000 or "100k".
        seed: The number from which all the shuffles and the bots' dice follow.
        bots: The bot for every seat, or one for each seat. By default it is the game's own.
        precision: The widest margin of error for any rate, share or gap, in place of `games`.
        require: Conditions such as "seat_gap<0.03". The result's `met` says if they hold.
        check_bots: More bots under which to repeat the figures, or "all".
        save_games: A .csv or .parquet file that gets a row for each game.
        threads: How many threads play. By default there is one for each core.
        scheduler: The address of a Dask scheduler, to play on its cluster.
        force: Whether `save_games` may replace a file that is not one of saved games.
    """
    plan = Plan(players, games, precision, seed, bots, require)
    games_file = Path(save_games) if save_games else None
    study = RunStudy(as_game(game), plan, check_bots, save_games=games_file, force=force)
    return study.run(Runner(threads, scheduler))


class RunStudy(Study[Result]):
    """A run plays one game at each of its player counts."""

    kind = "run"

    def __init__(
        self,
        game: Game,
        plan: Plan,
        check_bots: str | Sequence[str] = (),
        for_report: bool = False,
        save_games: Path | None = None,
        force: bool = False,
    ) -> None:
        """Check the input of a run.

        `check_bots` are further bots to play the same games. `for_report` adds a trial of a change that might
        help, and has the careless and skilled bots play even where the plan names its own. `save_games` is
        a file for a row about each game, which `force` allows to replace a file that is not ours.
        """
        super().__init__(game, plan)
        setups, skipped = self.plan.setups(game)
        self.jobs = [self.plan.job(setup) for setup in setups]
        self.conditions = self.plan.conditions(game, setups)
        self.notices += [*skipped, *always_met(self.conditions)]
        self._for_report = for_report
        self._asked = parse_bots(BOT_NAMES if check_bots == "all" else check_bots) if check_bots else ()
        self._games_file = None
        if save_games:
            self._games_file = GamesFile(save_games, setups, OverwriteGuard(game.files, force))

        # `result_of` works out from the jobs which options repeat the run, all but these.
        # Only `--precision` gives the player counts different numbers of games.
        self.options = []
        if len({job.games for job in self.jobs}) > 1:
            self.options += ["--precision", str(self.plan.precision)]
        if check_bots:
            self.options += ["--check-bots", ",".join(map(str, self._asked))]

    def opened(self) -> AbstractContextManager[object]:
        """Hold the file of `--save-games` open, if there is one."""
        return self._games_file.opened() if self._games_file else nullcontext()

    def outputs(self, result: Result) -> dict[Path, Content]:
        """Return the file of `--save-games`, if there is one."""
        return self._games_file.closed(whole=not result.partial) if self._games_file else {}

    def play(self, runner: Runner) -> Result:
        """Play the run's own bots, then the others that its verdicts rest on, then any trial of a change."""
        tallies = runner.play(self.jobs, save=self._games_file.append if self._games_file else None)
        is_bot_given = self.plan.bots is not None
        # The bots of `--bot` alone decide the requirements, so the panels are then given none to judge.
        deciding = [] if is_bot_given else self.conditions
        panels = [
            Panel(job, _in_detail(measure(job.setup, job.bots, tally), job, tally, runner), deciding)
            for job, tally in zip(self.jobs, tallies, strict=True)
            if tally.games
        ]
        results = [panel.own for panel in panels]
        result = result_of(
            self.game, self.jobs, results, self.conditions, self.notices, is_bot_given=is_bot_given
        )
        if self._for_report or not is_bot_given:
            play_panels(panels, runner, also=[self.game.bot])
            if not is_bot_given:  # or else the report leads with the run's own bots, which have details
                for panel in panels:
                    _add_details(panel, runner)
            result = with_panels(result, panels)
        result = result.model_copy(update={"bot_checks": self._with_asked_bots(result, runner)})

        if self._for_report and not runner.interrupted:
            result = self._with_kinds(result, runner)
        seeks_remedy = self._for_report and not runner.interrupted
        remedy = find_remedy(self.game, self.jobs, result, runner) if seeks_remedy else None
        command = [*result.command, *self.options] if result.command else []
        return result.model_copy(update={"command": command, "remedy": remedy, "partial": runner.interrupted})

    def _with_kinds(self, result: Result, runner: Runner) -> Result:
        """Return the result with the points of each kind in its featured figures. Ctrl-C leaves these out."""
        job_at = {job.setup.players: job for job in self.jobs}
        detailed = {}
        with runner.optional():
            for figures in result.featured:
                job = replace(job_at[figures.players], bots=parse_bots(figures.bots))
                kind_points = measure_kinds(job, figures.games)
                detailed[figures.players, figures.bot] = figures.model_copy(
                    update={"kind_points": kind_points}
                )

        def updated(played: Sequence[Figures]) -> list[Figures]:
            return [detailed.get((figures.players, figures.bot), figures) for figures in played]

        return result.model_copy(
            update={"results": updated(result.results), "bot_checks": updated(result.bot_checks)}
        )

    def _with_asked_bots(self, result: Result, runner: Runner) -> list[Figures]:
        """Play the bots of `--check-bots`, and return their figures after the result's `bot_checks`."""
        jobs = [] if runner.interrupted else checks_for(self.jobs, self._asked, result.played)
        return [*result.bot_checks, *filter(None, runner.measure(jobs, "Trying other players"))]


def _in_detail(figures: Figures, job: Job, tally: Tally, runner: Runner) -> Figures:
    """Return the figures with those that need every move, and example games. Ctrl-C leaves these out."""
    if not runner.interrupted:
        with runner.optional():
            sample = Sample(job, tally.games)
            details = {"feel": measure_feel(sample), "examples": find_examples(job, tally, figures, sample)}
            figures = figures.model_copy(update=details)
    return figures


def _add_details(panel: Panel, runner: Runner) -> None:
    """Add how the game feels, and example games, to the figures of each bot that joined the panel."""
    for place, figures in enumerate(panel.others):
        job = panel.job_for(parse_bots(figures.bot)[0])
        panel.others[place] = _in_detail(figures, job, panel.tallies[figures.bot], runner)


def with_panels(result: Result, panels: Sequence[Panel]) -> Result:
    """Return the result with its conclusions resting on these panels, one for each of its player counts.

    Where the panels have conditions, their judgement of those replaces the result's requirements.
    """
    by_condition = zip(*(panel.requirements() for panel in panels), strict=True)
    requirements = [requirement for at_each_count in by_condition for requirement in at_each_count]
    return result.model_copy(
        update={
            "requirements": requirements or result.requirements,
            "bot_checks": [figures for panel in panels for figures in panel.others],
            "skill": [match for panel in panels for match in panel.matches],
            "skilled_bots": {panel.own.players: panel.skilled_bot for panel in panels if panel.skilled},
            "awaits_skill": [panel.own.players for panel in panels if not panel.is_complete],
        }
    )


def result_of(
    game: Game,
    jobs: Sequence[Job],
    results: Sequence[Figures],
    conditions: Sequence[Condition] = (),
    notices: Sequence[Notice] = (),
    partial: bool = False,
    is_bot_given: bool = False,
) -> Result:
    """Return a run's result from its own bots' figures. `with_panels` adds those of the others.

    `jobs` are what it set out to play, one for each player count. `is_bot_given` says that `--bot` named
    their bots, which it must do again to repeat the run.
    """
    options = _options_to_repeat(game, jobs, conditions, is_bot_given)
    rules = {job.setup.players: job.setup.rules for job in jobs if job.setup.rules != game.rules}
    return Result(
        **heading(game, ["run", *options], jobs[0].seed, partial, notices),
        engine=ENGINE,
        bot_versions=BOT_VERSIONS,
        rules=game.rules.to_json(),
        rules_by_players={players: own_rules.to_json() for players, own_rules in rules.items()},
        deck=[row.to_json() for row in game.deck.rows],
        requirements=judge_all(conditions, results),
        results=list(results),
        is_bot_given=is_bot_given,
    )


def _options_to_repeat(
    game: Game, jobs: Sequence[Job], conditions: Sequence[Condition], is_bot_given: bool
) -> list[str]:
    """Return the options that make `run` play these jobs of the game again, and judge these conditions."""
    first = jobs[0]
    counts = tuple(job.setup.players for job in jobs)
    options = ["--players", write_players(counts), "--seed", str(first.seed)]
    if all(job.games == first.games for job in jobs):
        options += ["--games", str(first.games)]
    bots = bots_label(first.bots)
    if is_bot_given or parse_bots(bots) != parse_bots(game.bot):
        options += ["--bot", bots]
    for condition in conditions:
        if condition.text not in game.require:
            options += ["--require", condition.text]
    return options
