"""A whole tuning: measure the deck, search at each size, and confirm what was found on fresh seeds."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ...games.arguments import arguments_with, settings_in
from ...games.errors import InputError, Notice
from ...games.files.writing import deck_bytes
from ...games.game import Game
from ..edits import TileEdit, edits_of
from ..figures.conditions import always_met, judge_all
from ..figures.differences import differences
from ..figures.model import Figures
from ..run.checks import second_bot
from ..run.result import Result
from ..run.study import result_of
from ..search.budget import Budget, BudgetMeter
from ..search.limits import Limits
from ..search.local_search import DeckSearch
from ..search.objective import is_gap
from ..search.space import Counts, DeckSpace
from ..simulation.bots import default_games
from ..simulation.jobs import Job
from ..simulation.plan import Bots, GameOrName, Plan, Players, as_game, as_list, fresh_seed
from ..simulation.runner import Runner
from ..simulation.variations import SettingsGrid, Value, Vary
from ..skill.sizes import round_number, under
from ..storage.files import Content
from ..study import Study
from .result import TunedDeck, Tuning
from .spaces import handicap, rules_among, spaces_by_size

_CONFIRMING = 0.15  # of the budget, unless the designer sets the number of games
_CHECKING = 0.5  # of the work of confirming, again, under a second bot
_LOOKING = 0.075  # at most, for the deck as it is: enough to show what the search makes worse
_SCREENING = 0.25  # of the budget, at most, to try every combination of the varied rules
_ROUNDS = 14  # that a budget is expected to buy
_RIVALS = 3  # combinations of rules, at each size, whose decks are searched
_HEAD_START = 6  # rounds in which decks that keep the colours alike must come to meet the targets


def tune(
    game: GameOrName,
    targets: str | Sequence[str] = (),
    *,
    budget: int | str = "30s",
    vary: Vary = (),
    lock: str | Sequence[str] = (),
    bounds: str | Sequence[str] = (),
    equal: str | Sequence[str] = (),
    alike: str | Sequence[str] = (),
    out: str | os.PathLike[str] | None = None,
    players: Players = None,
    games: int | str | None = None,
    seed: int = 1,
    bots: Bots = None,
    precision: float | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    force: bool = False,
) -> Tuning:
    """Search for the nearest deck that meets the targets, as `tilebalance tune` does.

    With `out`, a folder, the new deck list is written there. Otherwise nothing is written.
    """
    limits = Limits(*map(as_list, (lock, bounds, equal, alike)))
    game, plan = as_game(game), Plan(players, games, precision, seed, bots)
    study = TuneStudy(game, plan, as_list(targets), budget, vary, limits)
    return study.run(Runner(threads, scheduler), out, force)


class TuneStudy(Study[Tuning]):
    kind = "tune"

    def __init__(
        self, game: Game, plan: Plan, targets: Sequence[str], budget: int | str, vary: Vary, limits: Limits
    ) -> None:
        super().__init__(game, plan)
        self.budget = Budget.parse(budget)
        setups, skipped = self.plan.setups(game)
        asked = replace(self.plan, require=[*targets, *as_list(self.plan.require)])
        self.targets = asked.conditions(game, setups)
        if not self.targets:
            raise InputError('tune needs something to aim for. Add one like --target "seat_gap<0.03".')
        grid = SettingsGrid.parse(vary, game)
        self.sizes, refused = spaces_by_size(game, grid, limits, self.targets, setups)
        self.notices += [*skipped, *refused, *grid.notices(), *always_met(self.targets)]
        self.jobs = [self.plan.job(setup) for setup in setups]
        self._is_sized = self.plan.games is not None or self.plan.precision is not None
        if self._is_sized and not self.budget.in_seconds:
            self.notices += self._overrun("--games" if self.plan.precision is None else "--precision")
        self.options = [word for text in targets for word in ("--target", text)]
        self.options += [*grid.options(), *limits.options(), "--budget", str(budget), *self.plan.options()]

    def _overrun(self, option: str) -> Iterator[Notice]:
        games = max(job.games for job in self.jobs) * len(self.jobs) * (1 + len(self.sizes))
        if games > self.budget.amount / 2:
            text = (
                f"{option} takes {games:,} games to measure the deck before and after. The search still gets "
                "nearly half of --budget, so more games will be played in all than it says."
            )
            yield Notice("over-budget", text, warning=False)

    def play(self, runner: Runner) -> Tuning:
        meter = BudgetMeter(self.budget, runner, self.jobs[0])
        meter.add_bot(under(second_bot(self.jobs[0]), self.jobs[0], 1))
        self._share_out(meter.affordable / len(self.jobs))
        start = meter.measure(self.jobs, "Playing the deck as it is")
        before = self._before(start, runner)
        played, searches, chosen = meter.games, [], []
        for index, spaces in enumerate(self.sizes):
            if runner.interrupted or (self._will_do(spaces[0], before) and not self._remeasuring):
                chosen.append((spaces[0], spaces[0].start))
                continue
            rivals = self._screened(spaces, start, meter)
            self._search(rivals, meter, len(self.sizes) - index)
            best = min(rivals, key=lambda search: (not _is_ideal(search), search.rank), default=None)
            chosen.append((best.space, best.choice) if best else (spaces[0], spaces[0].start))
            searches += rivals
        played = meter.games - played
        if self._remeasuring and not runner.interrupted:
            self.jobs = [replace(job, games=self._remeasuring) for job in self.jobs]
            found = meter.measure(self.jobs, "Playing the deck as it is")
            before = self._before(start if runner.interrupted else found, runner)
            chosen = [
                (spaces[0], spaces[0].start) if self._will_do(spaces[0], before) else choice
                for spaces, choice in zip(self.sizes, chosen, strict=True)
            ]
        decks = [self._confirmed(space, counts, before, meter) for space, counts in chosen]
        best_deck, *others = sorted(decks, key=self._order)
        return Tuning(
            **self.heading(runner),
            **dict(best_deck),
            targets=[target.text for target in self.targets],
            before=before,
            other_sizes=others,
            decks_tried=sum(len(search.trials) for search in searches),
            games_played=played,
        )

    def _before(self, results: Sequence[Figures], runner: Runner) -> Result:
        return result_of(self.game, self.jobs, results, self.targets, self.notices, runner.interrupted)

    def _share_out(self, affordable: float) -> None:
        """Fix the games for the deck as it is and for confirming, out of these at each player count.

        Where the designer asks for more games than a look can afford, the rest wait until after the search.
        """
        confirming = max(job.games for job in self.jobs)
        looking = min(confirming, max(round_number(_LOOKING * affordable), 30))
        self._remeasuring = confirming if self._is_sized and looking < confirming else 0
        if not self._is_sized:
            share = max(round_number(_CONFIRMING * affordable / len(self.sizes)), 30)
            # Gaps have wide intervals, and need more games to be settled.
            most = 4 if any(is_gap(target.figure) for target in self.targets) else 1.5
            confirming = min(share, int(most * default_games(self.jobs[0].bots)))
        self.jobs = [replace(job, games=looking) for job in self.jobs]
        self._affordable, self._confirming = affordable, confirming

    def outputs(self, found: Tuning) -> dict[Path, Content]:
        texts = {}
        for one in (one for one in found.decks if one.deck_file):
            deck = self.game.deck.with_counts([row["count"] for row in one.after.deck])
            path = Path(one.deck_file or "")
            texts[path.name] = deck_bytes(deck, folder=path.parent).decode()
        return self.folder.editable(texts) if self.folder else {}

    def file_names(self) -> list[str]:
        sizes = {space.size for spaces in self.sizes for space in spaces}
        return [path.name for size in sizes if (path := self._path(size, stopped=False))]

    def _path(self, size: int, stopped: bool) -> Path | None:
        stem = f"tuned-{size}" if len(self.sizes) > 1 else "tuned"
        return self.folder.free_stem(stem, [".csv"], stopped).with_suffix(".csv") if self.folder else None

    def _is_unchanged(self, space: DeckSpace, counts: Counts) -> bool:
        same = [row.count for row in space.deck(counts).rows] == [row.count for row in self.game.deck.rows]
        return same and not rules_among(space.settings, space.game)

    def _will_do(self, space: DeckSpace, before: Result) -> bool:
        """Whether the space begins at the designer's own game, and that meets the targets."""
        return before.met and self._is_unchanged(space, space.start)

    def _jobs_for(self, space: DeckSpace, counts: Counts, games: int, *purpose: object) -> list[Job]:
        seed, deck = fresh_seed(self.plan.seed, *purpose, space.settings), space.deck(counts)
        pairs = zip(self.jobs, space.setups, strict=True)
        return [Job(replace(setup, deck=deck), job.bots, seed, games) for job, setup in pairs]

    def _screened(
        self, spaces: Sequence[DeckSpace], start: Sequence[Figures], meter: BudgetMeter
    ) -> list[DeckSearch]:
        """A search for each of the most promising spaces, after a look at the first deck of every one."""
        games = int(_SCREENING * self._affordable / sum(map(len, self.sizes)))
        games = max(min(games, self._confirming), 1)
        new = [space for space in spaces if not self._is_unchanged(space, space.start)]
        jobs = [job for space in new for job in self._jobs_for(space, space.start, games, "screen")]
        found = iter(meter.measure(jobs, "Trying the settings"))
        if meter.runner.interrupted:
            return []
        searches = [
            DeckSearch(
                space,
                self._jobs_for(space, space.start, self._confirming, "search"),
                self.targets,
                [next(found) for _ in start] if space in new else start,
                handicap(self.game, space),
            )
            for space in spaces
        ]
        searches.sort(key=lambda search: search.rank)
        alike = [search for search in searches if search.space.keeps_colours]
        return [*alike[:_RIVALS], *[search for search in searches if search not in alike][:_RIVALS]]

    def _search(self, searches: Sequence[DeckSearch], meter: BudgetMeter, sizes_left: int) -> None:
        """Spend this size's share of what confirming will leave."""
        usual = int(self._affordable / len(self.sizes) / _ROUNDS)
        began, rounds = meter.spent, 0
        confirming = ((1 + _CHECKING) * self._confirming * len(self.sizes) + self._remeasuring) * len(
            self.jobs
        )
        while search := _next_turn(searches, rounds):
            kept = min(meter.cost(confirming), meter.budget.amount / 2)
            end = began + (meter.budget.amount - kept - began) / sizes_left
            jobs = search.plan_round(usual)
            if not meter.is_free(jobs):
                cost, left = meter.cost(sum(job.games for job in jobs)), end - meter.spent
                if left <= cost / 2:
                    return
                if left < cost:  # a last, short round
                    jobs = [replace(job, games=max(int(job.games * left / cost), 1)) for job in jobs]
            rounds += 1
            results = meter.measure(jobs, f"Searching, round {rounds}")
            if meter.runner.interrupted:
                return
            search.learn(results)

    def _confirmed(self, space: DeckSpace, counts: Counts, before: Result, meter: BudgetMeter) -> TunedDeck:
        """A search that was stopped before it had made any change gets no file."""
        deck = space.deck(counts)
        rules = rules_among(space.settings, space.game)
        jobs = self._jobs_for(space, counts, self._confirming, "confirm")
        if unchanged := before.met and self._is_unchanged(space, counts):
            jobs = self.jobs
        results = before.results if unchanged else meter.measure(jobs, "Confirming")
        second = [under(second_bot(job), job, 1) for job in jobs]
        games = max(round_number(min(_CHECKING / meter.weight(second[0]), 1) * self._confirming), 30)
        checks = meter.measure([replace(job, games=games) for job in second], "Trying other players")
        stopped = meter.runner.interrupted
        path = None if stopped and counts == space.start else self._path(space.size, stopped)
        file = str(path) if path else None
        game = replace(space.game.with_deck(deck), arguments=_arguments(self.game, rules, file), require=())
        after = result_of(game, jobs, results, self.targets, partial=stopped)
        return TunedDeck(
            met=after.met and not after.partial,
            deck_file=file,
            tiles=deck.tiles,
            swaps=space.swaps(counts),
            settings=rules,
            parameters={key: value for key, value in space.settings.items() if key not in (*rules, "size")},
            edits=[
                TileEdit(row=new.to_json(), before=old.count, after=new.count)
                for old, new in zip(self.game.deck.rows, deck.rows, strict=True)
                if old.count != new.count
            ],
            after=after.model_copy(update={"bot_checks": checks}),
            rule_sheet=edits_of(self.game, game, before.counts).rules,
            second_bot=judge_all(self.targets, checks),
            differences=differences(before.results, {1: results}),
            keeps_colours=space.keeps_colours,
        )

    def _order(self, deck: TunedDeck) -> tuple[int, int, int]:
        missed = sum(requirement.status != "met" for requirement in deck.after.requirements)
        return missed, deck.swaps + len(deck.settings), abs(deck.tiles - self.game.deck.tiles)


def _is_ideal(search: DeckSearch) -> bool:
    """To meet the targets and keep the colours alike is worth any number of swaps."""
    return search.space.keeps_colours and search.rank < 0


def _next_turn(searches: Sequence[DeckSearch], rounds: int) -> DeckSearch | None:
    """Searches that keep the colours alike go first. The others play only if those fall short."""
    alike = [search for search in searches if search.space.keeps_colours]
    if any(map(_is_ideal, alike)):
        return _next_rival(alike, rounds)
    if rounds < _HEAD_START and (search := _next_rival(alike, rounds)):
        return search
    return _next_rival([search for search in searches if search not in alike] or alike, rounds)


def _next_rival(searches: Sequence[DeckSearch], rounds: int) -> DeckSearch | None:
    """Each gets two rounds, and then the one that is ahead gets the rest."""
    by_rank = sorted(searches, key=lambda search: search.rank)
    going = [search for search in searches if not search.done and search.could_beat(by_rank[0])]
    if rounds < 2 * len(going):
        return going[rounds % len(going)]
    return next((search for search in by_rank if search in going), None)


def _arguments(game: Game, rules: Mapping[str, Value], file: str | None) -> tuple[str, ...]:
    """What loads the tuned game. Of the designer's options only the rules apply to the new deck list."""
    if not (game.arguments and file):
        return ()
    kept = rules_among(settings_in(game.arguments), game)
    return tuple(arguments_with([game.arguments[0], "--deck", file], {**kept, **rules}))
