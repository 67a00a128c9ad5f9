"""`compare`: decks, rule sets or saved runs, each against the first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from ...games.checks.warnings import find_oddities
from ...games.errors import InputError, Notice, listed
from ...games.game import Game
from ...games.rules.rule_types import parse_players, write_players
from ...kernels import BOT_VERSIONS
from ..edits import edits_of
from ..figures.conditions import always_met, judge_all
from ..figures.differences import differences
from ..figures.model import bot_name
from ..run.result import Result
from ..run.study import result_of
from ..simulation.plan import MAX_SEED, Bots, Plan, Players
from ..simulation.runner import Runner
from ..storage.older_formats import engine_changes
from ..study import Study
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

    Each is what `simulate` takes, what it returns, or the folder of a saved run.
    """
    plan = Plan(players, games, precision, seed, bots, require)
    return CompareStudy(compared, plan).run(Runner(threads, scheduler))


class CompareStudy(Study[Comparison]):
    kind = "compare"

    def __init__(
        self,
        compared: Sequence[Compared],
        plan: Plan,
        overrides: Overrides | None = None,
        typed: Sequence[str] = (),
    ) -> None:
        """`typed` are the games and their options as they stood on a command line."""
        if len(compared) < 2:
            raise InputError(
                "compare needs two or more games, deck lists or saved runs, as in: "
                "tilebalance compare knots new-deck.csv. To try several values of a rule, use sweep."
            )
        self.entries: list[ComparedGame] = []
        overrides = overrides or Overrides()
        for given in compared:
            self.entries.append(read_compared(given, self.entries[0] if self.entries else None, overrides))
        super().__init__(self.entries[0].game, plan)
        if len({entry.game.bot for entry in self.entries}) > 1:  # then no --bot goes without saying
            self.options = replace(plan, game_bot="" if plan.bots else "random").options()
        self.notices, self._command = [], ["compare", *typed, *self.options] if typed else []
        if overrides != Overrides() and all(entry.saved for entry in self.entries):
            raise InputError(
                "a saved run cannot be changed. Leave out --set and --deck, or name the game itself."
            )
        if overrides.deck and not any(entry.named for entry in self.entries):
            raise InputError(
                f"--deck {overrides.deck} has no game to go with: only saved runs and deck lists are named. "
                "To compare that deck too, name it after the others, without --deck."
            )
        self.counts = self._shared_counts()
        # Two runs on one seed are not independent, so each run that is played takes the next free one.
        taken = {entry.saved.seed for entry in self.entries if entry.saved}
        seeds = (seed % (MAX_SEED + 1) if seed > plan.seed else seed for seed in count(plan.seed))
        free = (seed for seed in seeds if seed not in taken)
        for entry in self.entries:
            setups = [entry.game.setup(players) for players in self.counts]
            entry.conditions = plan.conditions(entry.game, setups)
            self.notices += always_met(entry.conditions)
            if not entry.saved:
                entry.jobs = list(map(replace(plan, seed=next(free)).for_game(entry.game).job, setups))
                self.notices += find_oddities(entry.game)
        self.notices = list(dict.fromkeys(self.notices))

    def _shared_counts(self) -> list[int]:
        offered = []
        for entry in self.entries:
            if entry.saved:
                offered.append({figures.players for figures in entry.saved.results})
            else:
                setups, skipped = self.plan.setups(entry.game)
                offered.append({setup.players for setup in setups})
                self.notices += skipped
        asked = set(parse_players(self.plan.players)) if self.plan.players is not None else set()
        shared = set.intersection(*offered)
        each = listed(
            f"{entry.label} has {write_players(tuple(sorted(counts))) or 'none'}"
            for entry, counts in zip(self.entries, offered, strict=True)
        )
        if not shared or asked - shared:
            raise InputError(
                f"only runs with the same number of players can be compared, and {each}. "
                "Choose --players that all have, or widen a game with --set players=1-8."
            )
        if not asked and any(counts != shared for counts in offered):
            self.notices.append(Notice("players-skipped", f"Only shared player counts are compared: {each}."))
        return sorted(asked or shared)

    def play(self, runner: Runner) -> Comparison:
        found = iter(runner.measure([job for entry in self.entries for job in entry.jobs]))
        runs = []
        for entry in self.entries:
            if entry.saved:
                results = [entry.saved[players] for players in self.counts]
                judged = judge_all(entry.conditions, results)
                runs.append(entry.saved.model_copy(update={"results": results, "requirements": judged}))
            else:
                results = [figures for _ in entry.jobs if (figures := next(found))]
                run = result_of(entry.game, entry.jobs, results, entry.conditions, (), runner.interrupted)
                runs.append(run)
        first, labels = self.entries[0].game, _labels([entry.label for entry in self.entries])
        self.notices += _cautions(labels, runs, [entry.game for entry in self.entries], runner.interrupted)
        fields = self.heading(runner)
        fields["command"] = self._command
        fields["left_out"] = list(dict.fromkeys(rule for run in runs for rule in run.left_out))
        origins = [origin for origin in dict.fromkeys(run.origin for run in runs) if origin]
        fields["origin"] = " ".join(one for one in origins if sum(old in one for old in origins) == 1)
        edits = [edits_of(first, one.game, self.counts, run) for run, one in enumerate(self.entries) if run]
        changes = differences(runs[0].results, {run: one.results for run, one in enumerate(runs) if run})
        return Comparison(**fields, labels=labels, runs=runs, edits=edits, differences=changes)


def _labels(names: Sequence[str]) -> list[str]:
    uses = Counter(names)
    return [f"{name} ({place})" if uses[name] > 1 else name for place, name in enumerate(names, 1)]


def _cautions(
    labels: Sequence[str], runs: Sequence[Result], games: Sequence[Game], interrupted: bool
) -> Iterator[Notice]:
    """What, besides the decks and rules, may lie behind a difference."""
    bots = [run.results[0].bot if run.results else "" for run in runs]
    for place, (label, run) in enumerate(zip(labels, runs, strict=True)):
        if engine_changes(run.engine, games[place], (figures.players for figures in run.results)):
            text = f"{label} was played by another version of the engine, which may itself move the figures."
            yield Notice("other-engine", text)
        for bot in dict.fromkeys(bot_name(seat) for one in run.results[:1] for seat in one.bots):
            if run.bot_versions.get(bot, 1) != BOT_VERSIONS.get(bot):
                text = f"{label} was played by another version of the {bot} bot, which may move the figures."
                yield Notice("other-bots", text)
        if run.partial and not interrupted:
            yield Notice("partial-run", f"{label} was interrupted, and has fewer games than planned.")
        if bots[place] and bots[0] and bots[place] != bots[0]:
            text = f"{label} was played by {bots[place]} and {labels[0]} by {bots[0]}, which matters too."
            yield Notice("other-bots", text)
        if place and run.seed == runs[0].seed:
            text = (
                f"{label} and {labels[0]} were both played on seed {run.seed}. As far as they dealt the same "
                "games, the intervals on their differences are wider than they need be."
            )
            yield Notice("shared-seed", text, warning=False)
