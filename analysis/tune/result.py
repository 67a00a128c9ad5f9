"""This module holds what `tune` finds.

A *target* is a condition such as seat_gap<0.03. The command's *own bots* are those that `--bot` names, or
else the game's. The *second bot* is the skilled one, which stands for good players and must agree. With
`--bot` it is a bot unlike the named one, and is only reported. A `Tuning` is itself the best `TunedDeck`.
"""

from typing import Literal

from pydantic import computed_field

from ..edits import RuleEdit, TileEdit
from ..figures import tables
from ..figures.conditions import Requirement, overall_status
from ..figures.differences import Assessment, Difference, assess, difference_rows, worth_of
from ..run.result import Result
from ..simulation.variations import Value
from ..skill.screening import passes_screen
from ..stats.estimates import Frozen
from ..study import StudyResult


class TunedDeck(Frozen):
    """This is the best deck that was found of one size."""

    met: bool  # every target, at every player count, under every bot that must agree
    deck_file: str | None  # None where nothing was written
    tiles: int
    swaps: int  # tiles replaced, from the designer's deck or, at another size, from that deck scaled
    settings: dict[str, Value]  # the rules and goals' parameters that were moved; the deck list has all else
    parameters: dict[str, Value]  # the other parameters and `count.` keys that were moved
    edits: list[TileEdit]  # row by row, from the designer's deck
    after: Result  # on a seed that the search never used; its `requirements` are the targets
    differences: list[Difference]  # from the designer's deck, under the command's own bots
    other_differences: dict[str, list[Difference]] = {}  # the same under each other bot that must agree
    is_nearer: bool = False  # some figure really moved towards its target, and none away
    keeps_colours: bool = False  # they were held alike, though no target asked for it
    rule_sheet: list[RuleEdit] = []  # the `settings`, with their sentences
    second_bot: list[Requirement] = []  # the targets under the skilled bot or, with --bot, an unlike one

    @computed_field
    @property
    def lost_under_second_bot(self) -> bool:
        """Return whether the second bot fails some target, at a player count where the first meets it."""
        met_by_first = {
            (target.text, target.players)
            for target in self.after.requirements
            if target.by_bot.get(self.after[target.players].bot, target.status) == "met"
        }
        failed = {(target.text, target.players) for target in self.second_bot if target.status == "failed"}
        return bool(met_by_first & failed)

    @property
    def is_changed(self) -> bool:
        """Return whether it differs from the designer's game."""
        return bool(self.edits or self.settings)

    @property
    def is_only_screened(self) -> bool:
        """Return whether it meets every target so far, but the skilled bot has not played it everywhere."""
        return bool(self.after.awaits_skill) and passes_screen(self.after.requirements)

    @property
    def worse(self) -> list[tuple[int, str]]:
        """Return the player count and name of each figure that got worse under the command's own bots."""
        return [
            (difference.players, name)
            for difference in self.differences
            for name, change in difference.figures.items()
            if worth_of(name, change) == "worse"
        ]

    @property
    def differences_by_bot(self) -> dict[str, list[Difference]]:
        """Return the differences from the designer's deck under every bot, the command's own first."""
        own = {self.after.results[0].bot: self.differences} if self.differences else {}
        return own | self.other_differences


class Tuning(StudyResult, TunedDeck):
    """This is the result of `tune`. `summary` has a row for each deck size, player count and figure."""

    kind: Literal["tune"] = "tune"
    targets: list[str]
    before: Result  # with at least as many games as any deck, under each bot that must agree
    other_sizes: list[TunedDeck]  # the best deck of each further size that `--vary size` named
    decks_tried: int
    games_played: int  # in screening alone
    ran_out_of_time: bool = False  # the clock ended the screening while there were decks left to try

    @computed_field
    @property
    def assessments(self) -> list[Assessment]:
        """Return what each of `decks` did under the command's own bots."""
        return [assess(self.before.results, deck.after.results, deck.differences) for deck in self.decks]

    def assessments_by_bot(self, deck: TunedDeck) -> dict[str, Assessment]:
        """Return what one of `decks` did under each bot."""
        return {
            bot: assess(
                list(self.before.under(bot).values()), list(deck.after.under(bot).values()), differences
            )
            for bot, differences in deck.differences_by_bot.items()
        }

    @property
    def decks(self) -> list[TunedDeck]:
        """Return the best deck of each size, the best of all first."""
        return [self, *self.other_sizes]

    @property
    def has_figures(self) -> bool:
        """Return whether the designer's deck was played at all."""
        return self.before.has_figures

    @property
    def has_answer(self) -> bool:
        """Return whether it got as far as a deck to write."""
        return any(deck.deck_file for deck in self.decks)

    @property
    def next_step(self) -> Literal["suggest", "read-report", "play-more"] | None:
        """Return what the designer should do next, if anything."""
        if self.partial:
            return None
        if self.lost_under_second_bot or overall_status(self.after.requirements) == "failed":
            return "suggest"
        if not self.met:
            return "play-more"
        return "read-report" if self.is_changed else None

    def rows(self) -> tables.Records:
        """Yield the rows of summary.csv."""
        for deck in self.decks:
            for difference in deck.differences:
                players = difference.players
                for row in difference_rows(self.before[players], deck.after[players], difference):
                    yield {"tiles": deck.tiles, "players": players, **row}

    @property
    def changes(self) -> tables.Frame:
        """Return a row for each deck size and row of the deck list whose count changed."""
        rows = (
            {"tiles": deck.tiles, "row": edit.name, "before": edit.before, "after": edit.after}
            for deck in self.decks
            for edit in deck.edits
        )
        return tables.frame(rows, ("tiles", "row", "before", "after"))
