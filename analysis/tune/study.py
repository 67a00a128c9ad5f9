"""`tune` searches the counts of the deck at each size, and writes the best decks as deck lists.

A search *screens* many candidates with quick bots, and then *confirms* the best few, the *finalists*, on
fresh seeds (`search/search.py`). *Evidence* is the games of one version of the game under each bot, and an
*outcome* is a finalist's evidence judged against the designer's. The *lineup* says which bots play: it
`needs_skill` unless `--bot` names them. The *skilled bot* is the one that a match of bots picks to stand for
good players (`skill/choosing.py`).

A *space* is the decks that the limits allow at one size and one choice of the varied settings.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ...games.arguments import arguments_with, settings_in
from ...games.errors import InputError, Notice
from ...games.files.writing import deck_bytes
from ...games.game import Game
from ..edits import TileEdit
from ..figures.conditions import always_met, judge_all
from ..figures.model import Figures, bots_label
from ..run.panel_result import result_of_panels
from ..run.result import Result
from ..search.budget import Budget, BudgetMeter
from ..search.evidence import Evidence
from ..search.judging import Finalist, Outcome, judge
from ..search.limits import Limits
from ..search.lineup import Lineup, second_bot
from ..search.search import Search
from ..simulation.plan import Bots, GameOrName, Plan, Players, as_game, as_list
from ..simulation.runner import Runner
from ..simulation.variations import SettingsGrid, Value, Vary
from ..skill.sizes import round_number, under
from ..stats.changes import FEWEST_GAMES
from ..storage.files import Content
from ..study import Study
from .result import TunedDeck, Tuning
from .screening import ChosenDeck, DeckScreening
from .spaces import is_unchanged, rules_among, spaces_by_size

_SECOND_BOT_SHARE = 0.07  # of the budget, kept for the bot that plays beside the one that --bot names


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

    Unless `bots` is given, the skilled bot, which stands for good players, must agree before a target is met.

    Args:
        game: A game from `load_game`, or the name or path of one.
        targets: Conditions to aim for, such as "seat_gap<0.03", on top of the game file's requirements.
        budget: A time, such as "30s" or "5min", or a number of games, which makes the search repeatable.
        vary: Deck sizes or other settings to try as well, such as "size=96,120".
        lock: Patterns of row names. The rows that they match keep their counts.
        bounds: The fewest and most copies of some rows, such as "*bend=2..6".
        equal: Patterns of row names. The rows that one pattern matches all get the same count.
        alike: Words such as "red,blue". Rows whose names differ only in those get the same count.
        out: The folder for the new deck lists. Without it nothing is written.
        players: The player counts, such as 2, "2-4" or [2, 4]. By default they are the game's own.
        games: The fresh games at each player count that measure the game before and after, such as "100k".
        seed: The number from which all shuffles and random choices come.
        bots: The bot for every seat, or one for each seat. By default it is the game's own.
        precision: The widest margin of error for any rate, share or gap, such as 0.005. It sets the number of
            games, in place of `games`.
        threads: How many threads play. By default there is one for each core.
        scheduler: The address of a Dask scheduler, to play on its cluster.
        force: Whether to replace files in `out` that tilebalance did not write.
    """
    plan = Plan(players, games, precision, seed, bots)
    limits = Limits(as_list(lock), as_list(bounds), as_list(equal), as_list(alike))
    study = TuneStudy(as_game(game), plan, as_list(targets), budget, vary, limits)
    return study.run(Runner(threads, scheduler), out, force)


class TuneStudy(Study[Tuning]):
    """This study finds a deck for each size that is asked for."""

    kind = "tune"

    def __init__(
        self, game: Game, plan: Plan, targets: Sequence[str], budget: int | str, vary: Vary, limits: Limits
    ) -> None:
        """Check the input. The game file's requirements and the plan's count as targets too."""
        super().__init__(game, plan)
        self._budget = Budget.parse(budget)
        setups, skipped = self.plan.setups(game)
        asked = replace(self.plan, require=[*targets, *as_list(self.plan.require)])
        self._targets = asked.conditions(game, setups)
        if not self._targets:
            raise InputError('tune needs something to aim for. Add one like --target "seat_gap<0.03".')
        grid = SettingsGrid.parse(vary, game)
        self._by_size, refused = spaces_by_size(game, grid, limits, self._targets, setups)
        self._lineup = Lineup.of(self.plan, setups)

        self.notices += [*skipped, *refused, *grid.notices(), *always_met(self._targets)]
        self.notices += [*self._lineup.notices(self.plan), *self._overrun_notices()]
        self.options = [word for text in targets for word in ("--target", text)]
        self.options += [*grid.options(), *limits.options(), "--budget", str(budget), *self.plan.options()]

    def file_names(self) -> list[str]:
        """Return the names of the deck lists that it may write."""
        sizes = {space.size for spaces in self._by_size for space in spaces}
        return [path.name for size in sizes if (path := self._path(size, is_stopped=False))]

    def outputs(self, result: Tuning) -> dict[Path, Content]:
        """Return the deck lists, with the designer's own names and columns."""
        texts = {}
        for tuned in result.decks:
            if tuned.deck_file:
                deck = self.game.deck.with_counts([row["count"] for row in tuned.after.deck])
                path = Path(tuned.deck_file)
                texts[path.name] = deck_bytes(deck, folder=path.parent).decode()
        return self.folder.editable(texts) if self.folder else {}

    def play(self, runner: Runner) -> Tuning:
        """Look at the designer's deck, screen decks of each size, and confirm the best of each."""
        meter = BudgetMeter(self._budget, runner, self._lineup.jobs[0])
        reserve = 0 if self._lineup.needs_skill else _SECOND_BOT_SHARE
        search = Search(self.game, self._lineup, self._targets, meter, len(self._by_size), reserve)
        search.look()
        screening = DeckScreening(search, self._by_size)
        before, confirmed = self._confirm(search, screening.choose_decks())
        decks = [self._tuned_deck(chosen, outcome, meter) for chosen, outcome in confirmed]
        best_deck, *other_decks = sorted(decks, key=self._preference)
        return Tuning(
            **self.heading(runner),
            **dict(best_deck),
            targets=[target.text for target in self._targets],
            before=self._as_run(self.game, before, runner.interrupted, self.notices),
            other_sizes=other_decks,
            decks_tried=screening.decks_tried,
            games_played=search.games_screened,
            ran_out_of_time=search.ran_out_of_time,
        )

    def _overrun_notices(self) -> list[Notice]:
        """Return a note if the games that the designer asks for leave too little of a budget in games."""
        versions = 1 + len(self._by_size)  # the designer's deck, and the best of each size
        games = max(job.games for job in self._lineup.jobs) * len(self._lineup.jobs) * versions
        if not self._lineup.is_sized or self._budget.in_seconds or games <= self._budget.amount / 2:
            return []
        option = "--games" if self.plan.precision is None else "--precision"
        text = (
            f"{option} takes {games:,} games to measure the deck before and after. The search still gets "
            "its share of --budget, so more games will be played in all than it says."
        )
        return [Notice("over-budget", text, warning=False)]

    def _confirm(
        self, search: Search, chosen: Sequence[ChosenDeck]
    ) -> tuple[Evidence, list[tuple[ChosenDeck, Outcome]]]:
        """Return the games of the designer's deck, and the deck to report at each size with its outcome.

        Where the designer's own deck is allowed, another takes its place only if it is shown to be better.
        """
        changed = [deck for deck in chosen if not is_unchanged(self.game, *deck)]
        before = search.original
        outcomes = {}
        if changed or search.is_needed:
            confirmation = search.confirm([_finalist(deck) for deck in changed])
            confirmation.settle_original()
            confirmation.settle_finalists()
            before = confirmation.before
            outcomes = dict(zip(changed, confirmation.outcomes(), strict=True))

        confirmed = []
        for spaces, deck in zip(self._by_size, chosen, strict=True):
            first_deck = ChosenDeck(spaces[0], spaces[0].start)
            outcome = outcomes.get(deck)
            if outcome and (_is_better(outcome, before) or not is_unchanged(self.game, *first_deck)):
                confirmed.append((deck, outcome))
            else:
                # The designer's deck stands. Judged against itself, it gives an outcome with no change.
                own_deck = first_deck if outcome else deck
                no_change = judge(self.game, before, _finalist(own_deck), before, self._targets, among=1)
                confirmed.append((own_deck, no_change))
        return before, confirmed

    def _tuned_deck(self, chosen: ChosenDeck, outcome: Outcome, meter: BudgetMeter) -> TunedDeck:
        """Describe a confirmed deck. A search that was stopped before it had made any change gets no file."""
        space = chosen.space
        deck = outcome.finalist.game.deck
        rules = rules_among(space.settings, space.game)
        second_figures = self._play_second_bot(outcome.evidence, meter)
        is_stopped = meter.runner.interrupted
        path = None if is_stopped and chosen.counts == space.start else self._path(space.size, is_stopped)
        deck_file = str(path) if path else None

        game = replace(outcome.finalist.game, arguments=_arguments(self.game, rules, deck_file), require=())
        after = self._as_run(game, outcome.evidence, is_stopped)
        if not self._lineup.needs_skill:
            after = after.model_copy(update={"bot_checks": second_figures})
        own_bots = {bots_label(job.bots) for job in self._lineup.jobs}
        return TunedDeck(
            met=outcome.is_met and not is_stopped,
            deck_file=deck_file,
            tiles=space.size,
            swaps=outcome.change.swaps,
            settings=rules,
            parameters={key: value for key, value in space.settings.items() if key not in (*rules, "size")},
            edits=[
                TileEdit(row=new.to_json(), before=old.count, after=new.count)
                for old, new in zip(self.game.deck.rows, deck.rows, strict=True)
                if old.count != new.count
            ],
            after=after,
            differences=[difference for bot in own_bots for difference in outcome.differences.get(bot, [])],
            other_differences={bot: own for bot, own in outcome.differences.items() if bot not in own_bots},
            is_nearer=outcome.change.is_nearer,
            keeps_colours=space.keeps_colours,
            rule_sheet=outcome.change.rule_sheet,
            second_bot=judge_all(self._targets, second_figures),
        )

    def _play_second_bot(self, evidence: Evidence, meter: BudgetMeter) -> list[Figures]:
        """Return a deck's figures under the skilled bot or, with `--bot`, play an unlike one for them."""
        if self._lineup.needs_skill:
            return [panel.skilled for panel in evidence.panels if panel.skilled]
        # These jobs have one game each, so that their work is the cost of one game at every player count.
        jobs = [under(second_bot(job), job, 1) for job in evidence.jobs]
        affordable = _SECOND_BOT_SHARE * meter.affordable / len(self._by_size) / meter.work_in(jobs)
        games = max(round_number(min(affordable, evidence.jobs[0].games)), FEWEST_GAMES)
        return meter.measure([replace(job, games=games) for job in jobs], "Trying other players")

    def _as_run(
        self, game: Game, evidence: Evidence, partial: bool, notices: Sequence[Notice] = ()
    ) -> Result:
        is_bot_given = not self._lineup.needs_skill
        return result_of_panels(
            game, evidence.jobs, evidence.panels, is_bot_given=is_bot_given, partial=partial, notices=notices
        )

    def _path(self, size: int, is_stopped: bool) -> Path | None:
        """Return where the deck list of this size goes, or None if nothing is to be written."""
        if not self.folder:
            return None
        stem = f"tuned-{size}" if len(self._by_size) > 1 else "tuned"
        return self.folder.free_stem(stem, [".csv"], is_stopped).with_suffix(".csv")

    def _preference(self, deck: TunedDeck) -> tuple[bool, int, int, int]:
        """Return a key that sorts decks by the targets they miss, then by their changes, then by size."""
        missed = [target for target in deck.after.requirements if target.status != "met"]
        # A target that only awaits the skilled bot may yet be met.
        surely_missed = sum(not target.is_unconfirmed for target in missed)
        changes = deck.swaps + len(deck.settings)
        return not deck.met, surely_missed, changes, abs(deck.tiles - self.game.size)


def _finalist(chosen: ChosenDeck) -> Finalist:
    space = chosen.space
    return Finalist(
        space.game.with_deck(space.deck(chosen.counts)), space.settings, space.swaps(chosen.counts)
    )


def _is_better(outcome: Outcome, before: Evidence) -> bool:
    """Return whether a deck should replace the designer's. The best so far of a stopped search does."""
    # A finalist has no panels if the search was stopped before it was confirmed.
    if not outcome.evidence.panels:
        return True
    return before.status != "met" and (outcome.is_met or outcome.change.is_nearer)


def _arguments(game: Game, rules: Mapping[str, Value], deck_file: str | None) -> tuple[str, ...]:
    """Return the words that load the tuned game. Of the designer's options only the rules still apply."""
    if not (game.arguments and deck_file):
        return ()
    own_rules = rules_among(settings_in(game.arguments), game)
    return tuple(arguments_with([game.arguments[0], "--deck", deck_file], {**own_rules, **rules}))
