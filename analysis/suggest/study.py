"""`suggest`: measure the game under a weak and a skilled bot, search for changes, and confirm the best."""

import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...games.errors import InputError, Notice
from ...games.files.init import game_file_text
from ...games.files.writing import deck_bytes
from ...games.game import Game
from ..figures.applicability import is_scored
from ..figures.catalogue import CATALOGUE
from ..figures.conditions import Requirement, always_met, overall_status
from ..figures.model import Figures
from ..run.checks import SKILLED, WEAK, second_bot
from ..run.result import Result
from ..run.study import result_of
from ..search.budget import Budget, BudgetMeter
from ..search.candidates import Candidate, Candidates
from ..search.change_search import MOST_PROPOSALS, ChangeSearch
from ..search.confirming import described, differences_by_bot
from ..search.levers import Levers
from ..search.limits import Limits, split_locks
from ..search.race import Cell, Race
from ..search.targets import hidden_faults, standard_targets, tie_guard
from ..simulation.jobs import Job
from ..simulation.plan import Bots, GameOrName, Plan, Players, as_game, as_list, fresh_seed
from ..simulation.runner import Progress, Runner
from ..simulation.variations import SettingsGrid, Vary
from ..skill.sizes import round_number, under
from ..storage.files import Content
from ..study import Study
from .result import Proposal, Suggestions

_USUAL_SECONDS, _SECONDS_A_COUNT = 75, 20  # the default budget is the larger
_LOOKING, _SEARCHING = 0.06, 0.4  # of the budget; confirming has the rest
# Games for one bot at one player count. A proposal that surely misses a target is played only to describe it.
_FEWEST, _HOPELESS, _ENOUGH, _USUAL, _MOST = 30, 20_000.0, 60_000, 100_000, 600_000
_TWO_CORES = 1.6  # times the work that a time is expected to buy on one; the clock still bounds it
_FIRST_GO = 0.7  # of what is left for confirming; the rest is for close calls
_SUFFIXES = (".toml", ".csv")


def suggest(
    game: GameOrName,
    targets: str | Sequence[str] = (),
    *,
    budget: int | str | None = None,
    lock: str | Sequence[str] = (),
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

    With `out`, a folder, each proposal's game file and deck list are written there. `progress` is told how it
    goes. Once `stop` is set, from any thread, it soon returns what it has, as a partial result.
    """
    plan = Plan(players, games, precision, seed, bots)
    study = SuggestStudy(as_game(game), plan, as_list(targets), budget, as_list(lock), vary)
    return study.run(Runner(threads, scheduler, progress, stop=stop), out, force)


class _Confirmed(NamedTuple):
    candidate: Candidate
    jobs: list[Job]
    figures: list[Figures]  # none if it was stopped first
    status: str


class SuggestStudy(Study[Suggestions]):
    kind = "suggest"

    def __init__(
        self,
        game: Game,
        plan: Plan,
        targets: Sequence[str],
        budget: int | str | None,
        lock: Sequence[str],
        vary: Vary,
    ) -> None:
        super().__init__(game, plan)
        plan = self._with_one_quick_bot(self.plan)
        setups, skipped = plan.setups(game)
        self._jobs = [plan.job(setup) for setup in setups]
        self._bots = [self._jobs[0].bots[0], second_bot(self._jobs[0])]
        self._cells = [Cell(setup.players, bot) for bot in self._bots for setup in setups]
        self._is_sized = plan.games is not None or plan.precision is not None
        self.targets = replace(plan, require=[*targets, *as_list(plan.require)]).conditions(game, setups)
        for target in () if any(is_scored(setup.rules) for setup in setups) else self.targets:
            if CATALOGUE[target.figure].of_contest:
                raise InputError(f"'{target.text}': nobody wins {game.name}. Choose a scoring with --set.")
        self._is_standard = not self.targets
        self.targets = self.targets or standard_targets(setups)
        usual = f"{max(_USUAL_SECONDS, _SECONDS_A_COUNT * len(setups))}s"
        self.budget = Budget.parse(usual if budget is None else budget)
        grid, (rules, rows) = SettingsGrid.parse(vary, game), split_locks(game, lock)
        self._levers = Levers(frozenset({*rules, "players"}), grid)
        groups, self._alike = Limits(lock=rows).colour_groups(game.deck, setups[-1])
        self._candidates = Candidates(game, [setup.players for setup in setups], groups)
        self._texts: dict[str, str] = {}  # of the proposals' files, by name
        self.notices += [*skipped, *grid.notices(), *always_met(self.targets)]
        own = [("--target", text) for text in targets] + [("--lock", text) for text in lock]
        own += [("--budget", str(budget))] * (budget is not None)
        self.options[:0] = [*(word for pair in own for word in pair), *grid.options()]

    def _with_one_quick_bot(self, plan: Plan) -> Plan:
        if len(set(plan.seats)) > 1:
            raise InputError("suggest judges seats among equal players. Give --bot one name, such as greedy.")
        if plan.bots is None and plan.seats[0].plays_games_out:
            text = f"{plan.game_bot} is slow to search with, so {SKILLED} plays. Add --bot to insist on it."
            self.notices.append(Notice("other-bots", text, warning=False))
            return replace(plan, bots=str(SKILLED))
        return plan

    def file_names(self) -> list[str]:
        stems = (self._stem(number, stopped=False) for number in range(1, MOST_PROPOSALS + 1))
        return [f"{stem.name}{suffix}" for stem in stems if stem for suffix in _SUFFIXES]

    def outputs(self, found: Suggestions) -> dict[Path, Content]:
        """A finished search also takes away the proposals of an earlier one that it has no number for."""
        if not self.folder:
            return {}
        stale = dict.fromkeys(self.folder.path / name for name in self.file_names() if not found.partial)
        return {**stale, **self.folder.editable(self._texts)}

    def _stem(self, number: int, stopped: bool) -> Path | None:
        return self.folder.free_stem(f"proposal-{number}", _SUFFIXES, stopped) if self.folder else None

    def play(self, runner: Runner) -> Suggestions:
        skilled = next(bot for bot in self._bots if bot != WEAK)
        meter = BudgetMeter(self.budget, runner, under(WEAK, self._jobs[0], 1))
        meter.add_bot(under(skilled, self._jobs[0], 1))
        # The work in one game under each bot at each player count, and so the games that the budget buys.
        self._round = meter.work_in(self._jobs_for(self.game, self.plan.seed, 1))
        looking = _within(_LOOKING * meter.affordable / self._round, _USUAL)
        jobs = self._jobs_for(self.game, self.plan.seed, looking)
        before = meter.measure(jobs, "Playing the game as it is")
        self.targets += hidden_faults(before) if self._is_standard else ()
        if self._status(before) == "undecided" and not runner.interrupted:
            jobs, before = self._looked_again(meter, jobs, before)
        tried, played, proposals = 0, 0, []
        if self._status(before) != "met" and not runner.interrupted:
            search, earlier = self._searched(meter, before), meter.games
            search.run(_SEARCHING * _work(meter))
            tried, played = search.tried, meter.games - earlier
            proposals = self._proposals(search, before, meter)
        met = proposals[0].met if proposals else self._status(before) == "met" and not runner.interrupted
        return Suggestions(
            **self.heading(runner),
            met=met,
            targets=[target.text for target in self.targets],
            before=self._run(self.game, jobs, before, runner.interrupted),
            requirements=self._judged(before),
            proposals=proposals,
            changes_tried=tried,
            games_played=played,
        )

    def _jobs_for(self, game: Game, seed: int, games: Mapping[Cell, int] | int) -> list[Job]:
        """One for each cell."""
        each = dict.fromkeys(self._cells, games) if isinstance(games, int) else games
        return [
            Job(game.setup(players), (bot,) * players, seed, each[Cell(players, bot)])
            for players, bot in self._cells
        ]

    def _judged(self, played: Sequence[Figures]) -> list[Requirement]:
        """A lone player has no seat or colour to be judged by."""
        pairs = [(target, figures) for target in self.targets for figures in played]
        return [target.judge(one) for target, one in pairs if one.players > 1 or one.tells(target.figure)]

    def _status(self, played: Sequence[Figures]) -> str:
        return overall_status(self._judged(played))

    def _run(self, game: Game, jobs: Sequence[Job], played: Sequence[Figures], partial: bool) -> Result:
        own, second = ([one for one in played if one.bot == str(bot)] for bot in self._bots)
        result = result_of(game, jobs[: len(self._jobs)], own, self.targets, partial=partial)
        return result.model_copy(update={"bot_checks": second})

    def _looked_again(
        self, meter: BudgetMeter, jobs: list[Job], before: list[Figures]
    ) -> tuple[list[Job], list[Figures]]:
        """A game that may need no change is first played as a proposal would be, on a seed of its own."""
        needed = max(one.games_needed or _MOST for one in self._judged(before) if one.status != "met")
        games = self._sized() or _within(min(needed, 0.25 * meter.affordable / self._round), _MOST)
        if games <= jobs[0].games:
            return jobs, before
        more = self._jobs_for(self.game, fresh_seed(self.plan.seed, "as it is"), games)
        found = meter.measure(more, "Playing the game as it is")
        return (jobs, before) if meter.runner.interrupted else (more, found)

    def _sized(self) -> int:
        """The games for confirming that the designer asked for, or 0."""
        return max(job.games for job in self._jobs) if self._is_sized else 0

    def _searched(self, meter: BudgetMeter, before: Sequence[Figures]) -> ChangeSearch:
        spare = (1 - _LOOKING - _SEARCHING) * meter.affordable / self._round
        confirming = self._sized() or _within(spare / 2, _USUAL)
        start, seed = dict(zip(self._cells, before, strict=True)), fresh_seed(self.plan.seed, "search")
        race = Race(self._candidates, self.targets, start, meter, seed, confirming)
        race.deadline = min(meter.spent + 0.5 * meter.budget.amount, 0.8 * meter.budget.amount)
        return ChangeSearch(race, self._levers, self._alike)

    def _proposals(
        self, search: ChangeSearch, before: Sequence[Figures], meter: BudgetMeter
    ) -> list[Proposal]:
        """Each finalist is played for a number of games that is fixed beforehand."""
        finalists, seed = search.finalists(), fresh_seed(self.plan.seed, "confirm")
        found = []
        for one, games in zip(finalists, self._games_to_confirm(search.race, finalists), strict=True):
            jobs = self._jobs_for(self._candidates.playable(one), seed, games)
            after = meter.measure(jobs, f"Confirming {finalists.index(one) + 1} of {len(finalists)}")
            if meter.runner.interrupted:
                found.append(_Confirmed(one, jobs, [], "undecided"))
            elif not self._has_bought_ties(before, after):
                found.append(_Confirmed(one, jobs, after, self._status(after)))
        found.sort(key=lambda one: self._candidates.size(one.candidate))
        found = [self._settled(one, meter) for one in found]
        found.sort(key=lambda one: (one.status != "met", self._candidates.size(one.candidate)))
        # Beside one that meets every target, no other is of use that fails, or that only adds to it.
        ideas = [self._candidates.idea(one.candidate) for one in found if one.status == "met"]
        found = [
            one
            for one in found
            if not any(
                one.status == "failed" or idea < self._candidates.idea(one.candidate) for idea in ideas
            )
        ]
        return [
            self._proposal(number, one, before, meter.runner.interrupted)
            for number, one in enumerate(found, 1)
        ]

    def _settled(self, found: _Confirmed, meter: BudgetMeter) -> _Confirmed:
        """A close call gets one more go on a new seed, if the budget allows. Its games replace the old."""
        if found.status != "undecided" or self._is_sized or meter.runner.interrupted:
            return found
        seed, jobs = fresh_seed(self.plan.seed, "confirm", "again"), {}
        for place, (job, figures) in enumerate(zip(found.jobs, found.figures, strict=True)):
            if needs := [one.games_needed or _MOST for one in self._judged([figures]) if one.status != "met"]:
                jobs[place] = replace(job, seed=seed, games=_within(max(needs), _MOST))
        work = meter.work_in(list(jobs.values()))
        if not _is_affordable(work, meter, meter.budget.amount - meter.spent):
            return found
        again = dict(zip(jobs, meter.measure(list(jobs.values()), "Settling a close call"), strict=False))
        if meter.runner.interrupted:
            return found
        results = [again.get(place, figures) for place, figures in enumerate(found.figures)]
        played = [jobs.get(place, job) for place, job in enumerate(found.jobs)]
        return _Confirmed(found.candidate, played, results, self._status(results))

    def _games_to_confirm(self, race: Race, finalists: Sequence[Candidate]) -> list[dict[Cell, int]]:
        """For each finalist and cell, the games that should settle it, up to a cap that the budget allows."""
        meter, needs = race.meter, []
        for one in finalists:
            own = {cell: max(race.games_to_confirm(one, cell), _ENOUGH) for cell in self._cells}
            needs.append(dict.fromkeys(own, _HOPELESS) if race.surely_misses(one) else own)
        cap, left = float(_MOST), max(meter.budget.amount - meter.spent, 0.2 * meter.budget.amount)
        while True:
            games = [
                {cell: self._sized() or _within(need, cap) for cell, need in own.items()} for own in needs
            ]
            jobs = [
                self._jobs_for(self._candidates.playable(one), 0, own)
                for one, own in zip(finalists, games, strict=True)
            ]
            work = sum(map(meter.work_in, jobs))
            if self._is_sized or cap < _FEWEST or _is_affordable(work / _FIRST_GO, meter, left):
                return games
            cap *= 0.85

    def _has_bought_ties(self, before: Sequence[Figures], after: Sequence[Figures]) -> bool:
        guarded = ((tie_guard(old, self.targets), new) for old, new in zip(before, after, strict=True))
        return any(guard and guard.status(new.tie_rate) == "failed" for guard, new in guarded)

    def _proposal(self, number: int, found: _Confirmed, before: Sequence[Figures], stopped: bool) -> Proposal:
        candidate, jobs, after, status = found
        changed = self._candidates.playable(candidate)
        game = replace(changed, name=f"{self.game.name} proposal {number}")
        game_file = deck_file = None
        if stem := self._stem(number, stopped):
            game_file, deck_file = (f"{stem}{suffix}" for suffix in _SUFFIXES)
            self._texts[Path(game_file).name] = game_file_text(changed, game.name, Path(deck_file).name)
            listed_deck = deck_bytes(game.deck, formulas=True, folder=Path(deck_file).parent)
            self._texts[Path(deck_file).name] = listed_deck.decode()
            game = replace(game, arguments=(game_file,))
        return Proposal(
            **described(self._candidates, candidate, before, after),
            met=status == "met",
            game_file=game_file,
            deck_file=deck_file,
            after=self._run(game, jobs, after, partial=not after),
            requirements=self._judged(after),
            differences=differences_by_bot(before, after),
        )


def _work(meter: BudgetMeter) -> float:
    return meter.affordable * (_TWO_CORES if meter.budget.in_seconds else 1)


def _is_affordable(work: float, meter: BudgetMeter, left: float) -> bool:
    return work <= _work(meter) - meter.work and meter.cost(work) <= left


def _within(games: float, most: float) -> int:
    return max(round_number(min(games, most)), _FEWEST)
