"""`suggest` searches rules and tiles together, and writes the best changes as game files.

A search *screens* many candidates with quick bots, and then *confirms* the best few, the *finalists*, on
fresh seeds (`search/search.py`). *Evidence* is the games of one version of the game under each bot, and an
*outcome* is a finalist's evidence judged against the designer's. The *lineup* says which bots play: it
`needs_skill` unless `--bot` names them. The *skilled bot* is the one that a match of bots picks to stand for
good players (`skill/choosing.py`).

A candidate's *idea* is what it changes, leaving out by how much.
"""

import os
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...games.errors import InputError
from ...games.files.init import game_file_text
from ...games.files.writing import deck_bytes
from ...games.game import Game
from ...games.setup import Setup
from ...kernels.machine import Bot
from ..figures.applicability import is_scored
from ..figures.catalogue import CATALOGUE
from ..figures.conditions import Condition, always_met
from ..run.panel_result import result_of_panels
from ..run.result import Result
from ..search.budget import Budget, BudgetMeter
from ..search.candidates import Candidate, Candidates
from ..search.change_search import MOST_PROPOSALS, ChangeSearch
from ..search.evidence import Evidence
from ..search.judging import Outcome
from ..search.levers import Levers
from ..search.limits import Limits, split_locks
from ..search.lineup import Lineup, second_bot
from ..search.race import Race
from ..search.search import Search
from ..search.space import DeckSpace
from ..search.targets import standard_targets, tie_guard
from ..simulation.plan import Bots, GameOrName, Plan, Players, as_game, as_list, fresh_seed
from ..simulation.runner import Progress, Runner
from ..simulation.variations import SettingsGrid, Vary
from ..skill.matches import CARELESS
from ..skill.sizes import under
from ..storage.files import Content
from ..study import Study
from .result import Proposal, Suggestions

# The default budget is the larger of these.
_USUAL_SECONDS = 75
_SECONDS_A_COUNT = 20
_TWO_CORES = 1.6  # times the work that a time buys on one core; the steps are sized for that
_SUFFIXES = (".toml", ".csv")


def suggest(
    game: GameOrName,
    targets: str | Sequence[str] = (),
    *,
    budget: int | str | None = None,
    lock: str | Sequence[str] = (),
    bounds: str | Sequence[str] = (),
    equal: str | Sequence[str] = (),
    alike: str | Sequence[str] = (),
    vary: Vary = (),
    out: str | os.PathLike[str] | None = None,
    players: Players = None,
    games: int | str | None = None,
    seed: int = 1,
    bots: Bots = None,
    precision: float | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    force: bool = False,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
) -> Suggestions:
    """Find the smallest changes of rules and tiles that meet the targets, as `tilebalance suggest` does.

    Unless `bots` is given, the skilled bot, which stands for good players, must agree before a target is met.

    Args:
        game: A game from `load_game`, or the name or path of one.
        targets: Conditions to aim for, such as "seat_gap<0.03", on top of the game file's requirements. With
            neither, the standard targets are used.
        budget: A time, such as "5min", or a number of games, which makes the search repeatable. By default it
            is a time that grows with the number of player counts.
        lock: The rules, parameters, size or patterns of row names that must stay as they are.
        bounds: The fewest and most copies of some rows, such as "*bend=2..6".
        equal: Patterns of row names. The rows that one pattern matches all get the same count.
        alike: Words such as "red,blue". Rows whose names differ only in those get the same count.
        vary: Settings and the values to try for them, such as "hand=2..8".
        out: The folder for each proposal's game file and deck list. Without it nothing is written.
        players: The player counts, such as 2, "2-4" or [2, 4]. By default they are the game's own.
        games: The fresh games at each player count that measure the game before and after, such as "100k".
        seed: The number from which all shuffles and random choices come.
        bots: One bot, for every seat. By default it is the game's own.
        precision: The widest margin of error for any rate, share or gap, such as 0.005. It sets the number of
            games, in place of `games`.
        threads: How many threads play. By default there is one for each core.
        scheduler: The address of a Dask scheduler, to play on its cluster.
        force: Whether to replace files in `out` that tilebalance did not write.
        progress: An object that is told how the search goes.
        stop: An event that any thread may set. The search then soon returns what it has, as a partial result.
    """
    plan = Plan(players, games, precision, seed, bots)
    limits = Limits(as_list(lock), as_list(bounds), as_list(equal), as_list(alike))
    study = SuggestStudy(as_game(game), plan, as_list(targets), budget, limits, vary)
    return study.run(Runner(threads, scheduler, progress, stop=stop), out, force)


class SuggestStudy(Study[Suggestions]):
    """This study proposes up to three changes."""

    kind = "suggest"

    def __init__(
        self,
        game: Game,
        plan: Plan,
        targets: Sequence[str],
        budget: int | str | None,
        limits: Limits,
        vary: Vary,
    ) -> None:
        """Check the input. Here `limits.lock` may name rules, parameters and the size as well as rows."""
        super().__init__(game, plan)
        if len(set(self.plan.seats)) > 1:
            raise InputError("suggest judges seats among equal players. Give --bot one name, such as greedy.")
        setups, skipped = self.plan.setups(game)
        self._lineup = Lineup.of(self.plan, setups)
        if not self._lineup.needs_skill:  # a proposal is for weak and strong players alike, even with --bot
            self._lineup = replace(self._lineup, companions=(second_bot(self._lineup.jobs[0]),))

        asked = self._asked_targets(targets, setups)
        self._has_standard_targets = not asked
        self._targets = asked or standard_targets(setups)
        usual_budget = f"{max(_USUAL_SECONDS, _SECONDS_A_COUNT * len(setups))}s"
        self._budget = Budget.parse(usual_budget if budget is None else budget)

        grid = SettingsGrid.parse(vary, game)
        locked_keys, locked_rows = split_locks(game, limits.lock)
        self._levers = Levers(frozenset({*locked_keys, "players"}), grid)
        groups, self._alike = replace(limits, lock=locked_rows).colour_groups(game, setups[-1])
        if "size" not in grid.values:
            DeckSpace(game, {}, groups, [])  # refuses limits that no deck of this size can keep to
        self._candidates = Candidates(game, self._lineup.counts, groups)
        self._file_texts: dict[str, str] = {}  # of the proposals, by name

        self.notices += [
            *self._lineup.notices(self.plan),
            *skipped,
            *grid.notices(),
            *always_met(self._targets),
        ]
        options = [word for text in targets for word in ("--target", text)]
        options += limits.options()
        if budget is not None:
            options += ["--budget", str(budget)]
        self.options = [*options, *grid.options(), *self.options]

    def file_names(self) -> list[str]:
        """Return the names of the game files and deck lists that it may write."""
        stems = (self._stem(number, is_stopped=False) for number in range(1, MOST_PROPOSALS + 1))
        return [f"{stem.name}{suffix}" for stem in stems if stem for suffix in _SUFFIXES]

    def outputs(self, result: Suggestions) -> dict[Path, Content]:
        """Return the proposals' files. A finished search also removes any more that an earlier one left."""
        if not self.folder:
            return {}
        stale = [] if result.partial else [self.folder.path / name for name in self.file_names()]
        # A path with the content None is deleted.
        return {**dict.fromkeys(stale), **self.folder.editable(self._file_texts)}

    def play(self, runner: Runner) -> Suggestions:
        """Look at the designer's game and, unless that meets the targets, search for changes."""
        meter = BudgetMeter(self._budget, runner, under(Bot(CARELESS), self._lineup.jobs[0], 1))
        search = Search(self.game, self._lineup, self._targets, meter, MOST_PROPOSALS)
        search.look(adds_hidden_faults=self._has_standard_targets)
        before = search.original
        outcomes: list[Outcome] = []
        changes = self._screen(search) if search.is_needed else None
        if changes:
            before, outcomes = self._confirm(search, changes)

        proposals = [
            self._proposal(number, outcome, runner.interrupted) for number, outcome in enumerate(outcomes, 1)
        ]
        is_met_as_it_is = before.status == "met" and not runner.interrupted
        return Suggestions(
            **self.heading(runner),
            met=proposals[0].met if proposals else is_met_as_it_is,
            targets=[target.text for target in search.targets],
            before=self._as_run(self.game, before, partial=runner.interrupted),
            requirements=before.requirements,
            proposals=proposals,
            changes_tried=changes.tried if changes else 0,
            games_played=search.games_screened,
            ran_out_of_time=search.ran_out_of_time,
            is_budget_too_small=meter.is_past_deadline and not (changes and changes.tried),
        )

    def _asked_targets(self, texts: Sequence[str], setups: Sequence[Setup]) -> list[Condition]:
        """Return the game file's requirements, these targets and those of `--require`."""
        plan = replace(self.plan, require=[*texts, *as_list(self.plan.require)])
        targets = plan.conditions(self.game, setups)
        has_winner = any(is_scored(setup.rules) for setup in setups)
        for target in targets:
            if CATALOGUE[target.figure].of_contest and not has_winner:
                raise InputError(
                    f"'{target.text}': nobody wins {self.game.name}. Choose a scoring with --set."
                )
        return targets

    def _screen(self, search: Search) -> ChangeSearch | None:
        """Spend the screening's share of the budget. Returns None if it was stopped before it began."""
        aims = search.aims()
        if not aims:
            return None
        seed = fresh_seed(search.seed, "search")
        race = Race(self._candidates, aims, search.meter, seed, search.confirming_games)
        changes = ChangeSearch(race, self._levers, self._alike)
        changes.run(search.screening_work * (_TWO_CORES if self._budget.in_seconds else 1))
        return changes

    def _confirm(self, search: Search, changes: ChangeSearch) -> tuple[Evidence, list[Outcome]]:
        """Return fresh games of the designer's game, and the finalists worth proposing, the best first."""
        finalists = sorted(changes.finalists(), key=self._candidates.size)
        confirmation = search.confirm([changes.race.finalist(candidate) for candidate in finalists])
        confirmation.settle_original()
        before = confirmation.before
        if before.status == "met":  # the look left a doubt, which these games have settled
            return before, []
        confirmation.settle_finalists()

        gains = {
            candidate: outcome
            for candidate, outcome in zip(finalists, confirmation.outcomes(), strict=True)
            if _is_worth_proposing(outcome, before, search.targets)
        }
        winners = [candidate for candidate, outcome in gains.items() if outcome.is_met]
        kept = [
            outcome
            for candidate, outcome in gains.items()
            if not self._is_outdone(candidate, outcome, winners)
        ]
        return before, sorted(kept, key=lambda outcome: not outcome.is_met)

    def _is_outdone(self, candidate: Candidate, outcome: Outcome, winners: Sequence[Candidate]) -> bool:
        """Return whether it fails where the `winners` meet every target, or only adds to one of them."""
        # Ideas are sets, so < asks whether the candidate changes all that a winner does, and more.
        idea = self._candidates.idea
        return any(
            outcome.evidence.status == "failed" or idea(winner) < idea(candidate) for winner in winners
        )

    def _as_run(self, game: Game, evidence: Evidence, partial: bool) -> Result:
        is_bot_given = not self._lineup.needs_skill
        return result_of_panels(
            game, evidence.jobs, evidence.panels, is_bot_given=is_bot_given, partial=partial
        )

    def _stem(self, number: int, is_stopped: bool) -> Path | None:
        """Return the path of a proposal's files without a suffix, or None if nothing is to be written."""
        return self.folder.free_stem(f"proposal-{number}", _SUFFIXES, is_stopped) if self.folder else None

    def _proposal(self, number: int, outcome: Outcome, is_stopped: bool) -> Proposal:
        """Return the outcome as a proposal, and keep the texts of its files for `outputs`."""
        changed = outcome.finalist.game
        game = replace(changed, name=f"{self.game.name} proposal {number}")
        game_file = None
        deck_file = None
        if stem := self._stem(number, is_stopped):
            game_file = f"{stem}.toml"
            deck_file = f"{stem}.csv"
            deck_name = Path(deck_file).name
            self._file_texts[Path(game_file).name] = game_file_text(changed, game.name, deck_name)
            self._file_texts[deck_name] = deck_bytes(game.deck, formulas=True, folder=stem.parent).decode()
            game = replace(game, arguments=(game_file,))
        return Proposal(
            **dict(outcome.change),
            met=outcome.is_met,
            game_file=game_file,
            deck_file=deck_file,
            after=self._as_run(game, outcome.evidence, partial=not outcome.evidence.panels),
            requirements=outcome.evidence.requirements,
            differences=outcome.differences,
        )


def _is_worth_proposing(outcome: Outcome, before: Evidence, targets: Sequence[Condition]) -> bool:
    """Return whether a finalist meets the targets or comes nearer, and does not do so by adding ties.

    One that was stopped before it had played is kept too, as the best so far.
    """
    for panel in outcome.evidence.panels:
        for figures in panel.played:
            earlier = before.at(panel.players).under(figures.bot)
            guard = tie_guard(earlier, targets) if earlier else None
            if guard and guard.status(figures.tie_rate) == "failed":
                return False
    return outcome.is_met or outcome.change.is_nearer or not outcome.evidence.panels
