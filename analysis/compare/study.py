"""`compare` plays decks or rule sets, or takes their saved runs, and sets each against the first.

A *panel* holds one game's figures at one player count under each bot (`skill/panels.py`).

The *skilled bot* is the one that a match of bots picks to stand for good players (`skill/choosing.py`). A
game's *own bots* are those that `--bot` names, or else the game file's. A *job* is a number of games of one
*setup*, which is a game at one player count.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from ...games.checks.warnings import find_oddities
from ...games.errors import InputError, Notice, listed
from ...games.rules.rule_types import parse_players, write_players
from ..edits import edits_of
from ..figures.conditions import Condition, always_met
from ..figures.differences import Difference, differences
from ..run.panel_result import result_of_panels
from ..run.result import Result
from ..run.study import with_panels
from ..simulation.bots import parse_bots
from ..simulation.jobs import Job
from ..simulation.plan import MAX_SEED, Bots, Plan, Players
from ..simulation.runner import Runner
from ..skill.matches import CARELESS
from ..skill.panels import Panel, catch_up, play_panels
from ..skill.screening import is_promising, requirements_of
from ..storage.older_formats import has_bot_changed
from ..study import Study
from .cautions import cautions
from .inputs import Compared, ComparedGame, Overrides, read_compared
from .result import Comparison


def compare(
    *compared: Compared,
    players: Players = None,
    games: int | str | None = None,
    seed: int = 1,
    bots: Bots = None,
    precision: float | None = None,
    require: Sequence[str] = (),
    threads: int | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """Measure each game's differences from the first, as `tilebalance compare` does.

    Unless `bots` is given, the skilled bot, which stands for good players, must agree before a game is called
    fair or a requirement met.

    Args:
        *compared: Two or more things to compare. One may be a game from `load_game`, the name or path of a
            game or deck list, a result of `simulate`, or the folder of a saved run.
        players: The player counts, such as 2 or "2-4". By default they are those that all the games share.
        games: The games to play at each player count, such as 5000 or "100k".
        seed: The seed of the first game that is played. The others take the next seeds that no saved run has.
        bots: The bot for every seat, or one for each seat. By default each game has its own.
        precision: The widest margin of error for any rate, share or gap, such as 0.005. It sets the number of
            games, in place of `games`.
        require: Conditions such as "seat_gap<0.03", on top of the game file's. The result's `met` says if
            they hold.
        threads: How many threads play. By default there is one for each core.
        scheduler: The address of a Dask scheduler, to play on its cluster.
    """
    plan = Plan(players, games, precision, seed, bots, require)
    return CompareStudy(compared, plan).run(Runner(threads, scheduler))


class CompareStudy(Study[Comparison]):
    """This study compares games at the player counts that they all share."""

    kind = "compare"

    def __init__(
        self,
        compared: Sequence[Compared],
        plan: Plan,
        overrides: Overrides | None = None,
        typed: Sequence[str] = (),
    ) -> None:
        """Check the input, and plan the jobs of each of the `compared` games that is not a saved run.

        `plan` has the options that all commands share, and `overrides` those that change a game, such as
        --set and --deck. `typed` are the games and their options as they stood on a command line.
        """
        if len(compared) < 2:
            raise InputError(
                "compare needs two or more games, deck lists or saved runs, as in: "
                "tilebalance compare knots new-deck.csv. To try several values of a rule, use sweep."
            )
        overrides = overrides or Overrides()
        first = read_compared(compared[0], None, overrides)
        self.entries = [first, *(read_compared(given, first, overrides) for given in compared[1:])]
        super().__init__(first.game, plan)
        self._refuse_idle_overrides(overrides)
        self._command = ["compare", *typed, *self.options] if typed else []
        self._is_bot_given = plan.bots is not None

        self.notices = []
        self.counts = self._shared_counts()
        self._jobs: list[list[Job]] = []  # for each entry; none for a saved run
        self._conditions: list[list[Condition]] = []
        seeds = self._free_seeds()
        for entry in self.entries:
            setups = [entry.game.setup(players) for players in self.counts]
            self._conditions.append(plan.conditions(entry.game, setups))
            self.notices += always_met(self._conditions[-1])
            if entry.saved:
                self._jobs.append([])
            else:
                own_plan = replace(plan, seed=next(seeds)).for_game(entry.game)
                self._jobs.append([own_plan.job(setup) for setup in setups])
                self.notices += find_oddities(entry.game)
        self.notices = list(dict.fromkeys(self.notices))

    def play(self, runner: Runner) -> Comparison:
        """Play each game under its own bots. If any looks fair, the skilled bot then plays them all."""
        all_panels = self._play_own_bots(runner)
        if not self._is_bot_given and any(map(_calls_for_skill, all_panels)):
            self._play_with_skill(all_panels, runner)
        runs = [self._run(place, panels, runner.interrupted) for place, panels in enumerate(all_panels)]

        labels = _distinct_labels([entry.label for entry in self.entries])
        games = [entry.game for entry in self.entries]
        self.notices += cautions(labels, runs, games, runner.interrupted)
        heading = self.heading(runner)
        heading["command"] = self._command
        heading["left_out"] = list(dict.fromkeys(rule for run in runs for rule in run.left_out))
        heading["origin"] = _joint_origin(runs)
        own_differences, other_differences = _differences(runs)
        return Comparison(
            **heading,
            labels=labels,
            runs=runs,
            edits=[edits_of(games[0], game, self.counts, run) for run, game in enumerate(games[1:], 1)],
            differences=own_differences,
            other_differences=other_differences,
        )

    def _refuse_idle_overrides(self, overrides: Overrides) -> None:
        """Raise InputError for options that would change none of the games."""
        if overrides != Overrides() and all(entry.saved for entry in self.entries):
            raise InputError(
                "a saved run cannot be changed. Leave out --set and --deck, or name the game itself."
            )
        if overrides.deck and not any(entry.named for entry in self.entries):
            raise InputError(
                f"--deck {overrides.deck} has no game to go with: only saved runs and deck lists are named. "
                "To compare that deck too, name it after the others, without --deck."
            )

    def _free_seeds(self) -> Iterator[int]:
        """Yield the seeds from the plan's on that no saved run has. Runs on one seed are not independent."""
        taken = {entry.saved.seed for entry in self.entries if entry.saved}
        for seed in count(self.plan.seed):
            if seed > self.plan.seed:  # the designer's own seed is left as it is, to be checked
                seed %= MAX_SEED + 1
            if seed not in taken:
                yield seed

    def _shared_counts(self) -> list[int]:
        """Return the player counts that were asked for, or else all that every game has."""
        offered = []
        for entry in self.entries:
            if entry.saved:
                offered.append(set(entry.saved.counts))
            else:
                setups, skipped = self.plan.setups(entry.game)
                offered.append({setup.players for setup in setups})
                self.notices += skipped
        asked = set() if self.plan.players is None else set(parse_players(self.plan.players))
        shared = set.intersection(*offered)
        who_has_which = listed(
            f"{entry.label} has {write_players(tuple(sorted(counts))) or 'none'}"
            for entry, counts in zip(self.entries, offered, strict=True)
        )
        if not shared or asked - shared:
            raise InputError(
                f"only runs with the same number of players can be compared, and {who_has_which}. "
                "Choose --players that all have, or widen a game with --set players=1-8."
            )
        if not asked and any(counts != shared for counts in offered):
            text = f"Only shared player counts are compared: {who_has_which}."
            self.notices.append(Notice("players-skipped", text))
        return sorted(asked or shared)

    def _play_own_bots(self, runner: Runner) -> list[list[Panel]]:
        """Return each game's panels, with the figures of its own bots or of its saved run."""
        results = iter(runner.measure([job for jobs in self._jobs for job in jobs]))
        all_panels = []
        for entry, jobs, conditions in zip(self.entries, self._jobs, self._conditions, strict=True):
            if entry.saved:
                panels = [
                    self._saved_panel(entry, entry.saved, players, conditions) for players in self.counts
                ]
            else:
                panels = [
                    Panel(job, figures, conditions, is_complete=self._is_bot_given)
                    for job in jobs
                    if (figures := next(results))
                ]
            all_panels.append(panels)
        return all_panels

    def _saved_panel(
        self, entry: ComparedGame, saved: Result, players: int, conditions: Sequence[Condition]
    ) -> Panel:
        """Return a saved run's panel at one player count. It keeps the run's skilled play, if that was whole.

        Play by an earlier version of a bot is not kept, since it could not be set against today's.
        """
        own = saved[players]
        job = Job(entry.game.setup(players), parse_bots(own.bots), saved.seed, own.games)
        panel = Panel(job, own, conditions, is_complete=self._is_bot_given)
        skilled_bot = saved.skilled_bots.get(players)
        if self._is_bot_given or not skilled_bot or players in saved.awaits_skill:
            return panel
        if has_bot_changed(skilled_bot, saved.bot_versions):
            return panel
        deciding = (CARELESS, saved.game_bot, skilled_bot)
        return replace(
            panel,
            matches=[match for match in saved.skill if match.players == players],
            skilled_bot=skilled_bot,
            others=[figures for figures in saved.by_bot(players)[1:] if figures.bot in deciding],
            is_complete=True,
        )

    def _play_with_skill(self, all_panels: Sequence[Sequence[Panel]], runner: Runner) -> None:
        """Complete every panel, and give the games at each player count the same bots and as many games."""
        for entry, panels in zip(self.entries, all_panels, strict=True):
            play_panels([panel for panel in panels if not panel.is_complete], runner, also=[entry.game.bot])
        if runner.interrupted:
            return
        # Each round of this loop has the panels of all the games at one player count.
        for first, *later_panels in zip(*all_panels, strict=True):
            # The first gets the most games that any has, and only then do the others match it.
            for later in later_panels:
                catch_up(first, later, runner)
            for later in later_panels:
                catch_up(later, first, runner)

    def _run(self, place: int, panels: Sequence[Panel], is_stopped: bool) -> Result:
        """Return the game at this place among the entries as a run that rests on its panels."""
        entry = self.entries[place]
        if entry.saved:
            own = {"results": [panel.own for panel in panels], "requirements": requirements_of(panels)}
            return with_panels(entry.saved.model_copy(update=own), panels)
        jobs = self._jobs[place]
        return result_of_panels(entry.game, jobs, panels, is_bot_given=self._is_bot_given, partial=is_stopped)


def _calls_for_skill(panels: Sequence[Panel]) -> bool:
    """Return whether a game looks sound so far, or is a saved run in which only skilled play found fault."""
    own_bots_only = [Panel(panel.job, panel.own, panel.conditions) for panel in panels]
    return is_promising(own_bots_only)


def _differences(runs: Sequence[Result]) -> tuple[list[Difference], dict[str, list[Difference]]]:
    """Return each later run minus the first under their own bots, and then under each bot that joined both.

    All the bots share the chance of a false alarm.
    """
    first = runs[0]
    later_runs = dict(enumerate(runs[1:], 1))
    joined_later = {figures.bot for run in later_runs.values() for figures in run.bot_checks}
    joined = [
        bot for bot in dict.fromkeys(figures.bot for figures in first.bot_checks) if bot in joined_later
    ]
    # Each bot's tests are one family, and the own bots' are one more (a Bonferroni correction).
    families = 1 + len(joined)
    own = differences(first.results, {place: run.results for place, run in later_runs.items()}, families)
    by_bot = {}
    for bot in joined:
        later = {place: list(run.under(bot).values()) for place, run in later_runs.items()}
        by_bot[bot] = differences(list(first.under(bot).values()), later, families)
    return own, by_bot


def _distinct_labels(names: Sequence[str]) -> list[str]:
    """Return the names, each with its place in the list if it is there more than once."""
    uses = Counter(names)
    return [f"{name} ({place})" if uses[name] > 1 else name for place, name in enumerate(names, 1)]


def _joint_origin(runs: Sequence[Result]) -> str:
    """Return where the decks come from. A changed deck's origin quotes the first's, and is left out."""
    origins = [origin for origin in dict.fromkeys(run.origin for run in runs) if origin]
    return " ".join(origin for origin in origins if sum(other in origin for other in origins) == 1)
