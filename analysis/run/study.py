"""The main job: play a game at each player count, and say what was found."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from ...games.errors import Notice
from ...games.game import Game
from ...games.rules import write_players
from ...kernels import BOT_VERSIONS, ENGINE
from ..figures.conditions import Condition, always_met, judge_all
from ..figures.measure import measure
from ..figures.model import Figures, bots_label
from ..figures.tally import Tally
from ..simulation.bots import BOT_NAMES, parse_bots
from ..simulation.jobs import Job
from ..simulation.plan import Bots, GameOrName, Plan, Players, as_game
from ..simulation.runner import Runner
from ..storage.files import Content
from ..storage.games_file import GamesFile
from ..storage.ownership import Guard
from ..study import Study, heading
from .checks import SKILLED, WEAK, checks_for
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

    `game` comes from `load_game`, or is what that takes. Bad input raises InputError.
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
        """`for_report` adds a weak and a skilled bot, and trials of changes that might help."""
        super().__init__(game, plan)
        setups, skipped = self.plan.setups(game)
        self.jobs, self._for_report = [self.plan.job(setup) for setup in setups], for_report
        self.conditions = self.plan.conditions(game, setups)
        self.notices += [*skipped, *always_met(self.conditions)]
        # `result_of` tells the other options from the jobs.
        self.options = ["--precision", str(self.plan.precision)] * (len({job.games for job in self.jobs}) > 1)
        self._asked = parse_bots(BOT_NAMES if check_bots == "all" else check_bots) if check_bots else ()
        self.options += ["--check-bots", ",".join(map(str, self._asked))] if check_bots else []
        self._games_file = GamesFile(save_games, setups, Guard(game.files, force)) if save_games else None

    def opened(self) -> AbstractContextManager[object]:
        return self._games_file.opened() if self._games_file else nullcontext()

    def outputs(self, found: Result) -> dict[Path, Content]:
        return self._games_file.closed(whole=not found.partial) if self._games_file else {}

    def play(self, runner: Runner) -> Result:
        tallies = runner.play(self.jobs, save=self._games_file.append if self._games_file else None)
        played = [(job, tally) for job, tally in zip(self.jobs, tallies, strict=True) if tally.games]
        results = [self._in_full(job, tally, runner) for job, tally in played]
        added = [WEAK, SKILLED, *parse_bots(self.game.bot)] if self._for_report else []
        jobs = [] if runner.interrupted else checks_for(self.jobs, self._asked, added)
        checks = [found for found in runner.measure(jobs, "Trying other players") if found]
        result = result_of(self.game, self.jobs, results, self.conditions, self.notices, runner.interrupted)
        command = [*result.command, *self.options] if result.command else []
        result = result.model_copy(update={"command": command, "bot_checks": checks})
        is_sought = self._for_report and not runner.interrupted
        remedy = find_remedy(self.game, self.jobs, result, runner) if is_sought else None
        return result.model_copy(update={"remedy": remedy, "partial": runner.interrupted})

    def _in_full(self, job: Job, tally: Tally, runner: Runner) -> Figures:
        figures = measure(job.setup, job.bots, tally)
        if not runner.interrupted:
            with runner.optional():
                sample = Sample(job, tally.games)
                details = {
                    "rules_decide": rules_decide(job.setup, figures),
                    "feel": measure_feel(sample),
                    "examples": find_examples(job, tally, figures, sample),
                }
                figures = figures.model_copy(update=details)
        if self._for_report:
            figures = figures.model_copy(update={"rescue_trials": try_rescues(job, figures, runner)})
        return figures


def result_of(
    game: Game,
    jobs: Sequence[Job],
    results: Sequence[Figures],
    conditions: Sequence[Condition] = (),
    notices: Sequence[Notice] = (),
    partial: bool = False,
) -> Result:
    """A run's result from its figures. `jobs` are what it set out to play, one for each player count."""
    first, counts = jobs[0], tuple(job.setup.players for job in jobs)
    options = ["--players", write_players(counts), "--seed", str(first.seed)]
    options += ["--games", str(first.games)] if all(job.games == first.games for job in jobs) else []
    bots = bots_label(first.bots)
    options += ["--bot", bots] if parse_bots(bots) != parse_bots(game.bot) else []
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
    )
