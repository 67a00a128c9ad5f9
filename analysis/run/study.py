"""The main job: play a game at each player count, and say what was found."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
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
from .plain_game import rules_decide
from .remedy import find_remedy
from .rescues import try_rescues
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
    """Play `game`, as `tilebalance run` does. The arguments mean what its options do.

    Unless `bots` is given, the careless and the skilled bot play too, and the conclusions and requirements
    rest on them all. `game` comes from `load_game`, or is what that takes. Bad input raises InputError.
    """
    game, plan = as_game(game), Plan(players, games, precision, seed, bots, require)
    study = RunStudy(game, plan, check_bots, save_games=Path(save_games) if save_games else None, force=force)
    return study.run(Runner(threads, scheduler))


class RunStudy(Study[Result]):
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

        `check_bots` are further bots to play the same games. `for_report` adds trials of changes that might
        help, and has the careless and skilled bots play even where the plan names its own. `save_games` is
        a file for a row about each game, which `force` allows to replace a file that is not ours.
        """
        super().__init__(game, plan)
        setups, skipped = self.plan.setups(game)
        self.jobs, self._for_report = [self.plan.job(setup) for setup in setups], for_report
        self.conditions = self.plan.conditions(game, setups)
        self.notices += [*skipped, *always_met(self.conditions)]
        # `result_of` tells the other options from the jobs.
        self.options = ["--precision", str(self.plan.precision)] * (len({job.games for job in self.jobs}) > 1)
        self._asked = parse_bots(BOT_NAMES if check_bots == "all" else check_bots) if check_bots else ()
        self.options += ["--check-bots", ",".join(map(str, self._asked))] if check_bots else []
        self._games_file = (
            GamesFile(save_games, setups, OverwriteGuard(game.files, force)) if save_games else None
        )

    def opened(self) -> AbstractContextManager[object]:
        return self._games_file.opened() if self._games_file else nullcontext()

    def outputs(self, found: Result) -> dict[Path, Content]:
        return self._games_file.closed(whole=not found.partial) if self._games_file else {}

    def play(self, runner: Runner) -> Result:
        tallies = runner.play(self.jobs, save=self._games_file.append if self._games_file else None)
        is_bot_given = self.plan.bots is not None
        deciding = [] if is_bot_given else self.conditions  # `--bot` alone decides the requirements
        panels = [
            Panel(job, self._own_figures(job, tally, runner), deciding)
            for job, tally in zip(self.jobs, tallies, strict=True)
            if tally.games
        ]
        results = [panel.own for panel in panels]
        result = result_of(
            self.game, self.jobs, results, self.conditions, self.notices, is_bot_given=is_bot_given
        )
        if self._for_report or not is_bot_given:
            play_panels(panels, runner, also=[self.game.bot])
            if not is_bot_given:
                for panel in panels:
                    _add_details(panel, runner)
            result = with_panels(result, panels)
        result = result.model_copy(update={"bot_checks": self._with_asked_bots(result, runner)})

        is_sought = self._for_report and not runner.interrupted
        remedy = find_remedy(self.game, self.jobs, result, runner) if is_sought else None
        command = [*result.command, *self.options] if result.command else []
        return result.model_copy(update={"command": command, "remedy": remedy, "partial": runner.interrupted})

    def _own_figures(self, job: Job, tally: Tally, runner: Runner) -> Figures:
        """Return all the figures of the run's own bots at one player count."""
        figures = _in_detail(measure(job.setup, job.bots, tally), job, tally, runner)
        if not runner.interrupted:
            with runner.optional():
                figures = figures.model_copy(update={"rules_decide": rules_decide(job.setup, figures)})
        if self._for_report:
            figures = figures.model_copy(update={"rescue_trials": try_rescues(job, figures, runner)})
        return figures

    def _with_asked_bots(self, result: Result, runner: Runner) -> list[Figures]:
        """Play the bots of `--check-bots`, and return their figures after the result's `bot_checks`."""
        played = [*result.results, *result.bot_checks]
        jobs = [] if runner.interrupted else checks_for(self.jobs, self._asked, played)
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
    """Give the bots that joined the panel the details which the report shows of them."""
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
    first, counts = jobs[0], tuple(job.setup.players for job in jobs)
    options = ["--players", write_players(counts), "--seed", str(first.seed)]
    options += ["--games", str(first.games)] if all(job.games == first.games for job in jobs) else []
    bots = bots_label(first.bots)
    options += ["--bot", bots] if is_bot_given or parse_bots(bots) != parse_bots(game.bot) else []
    own = [condition.text for condition in conditions if condition.text not in game.require]
    options += [word for text in own for word in ("--require", text)]
    rules = {job.setup.players: job.setup.rules for job in jobs if job.setup.rules != game.rules}
    return Result(
        **heading(game, ["run", *options], first.seed, partial, notices),
        engine=ENGINE,
        bot_versions=BOT_VERSIONS,
        rules=game.rules.to_json(),
        rules_by_players={players: own_rules.to_json() for players, own_rules in rules.items()},
        deck=[row.to_json() for row in game.deck.rows],
        requirements=judge_all(conditions, results),
        results=list(results),
        is_bot_given=is_bot_given,
    )
