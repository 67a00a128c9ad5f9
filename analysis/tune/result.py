"""What `tune` finds."""

from typing import Literal

from pydantic import computed_field

from ..edits import RuleEdit, TileEdit
from ..figures import tables
from ..figures.conditions import Requirement
from ..figures.differences import Assessment, Difference, assess, difference_rows, worth_of
from ..run.result import Result
from ..simulation.variations import Value
from ..stats.estimates import Frozen
from ..study import StudyResult


class TunedDeck(Frozen):
    met: bool
    deck_file: str | None  # None where nothing was written
    tiles: int
    swaps: int  # tiles replaced, from the designer's deck or, at another size, from that deck scaled
    settings: dict[str, Value]  # the rules and goals' parameters that were moved; the deck list has all else
    parameters: dict[str, Value]  # the other parameters and `count.` keys that were moved
    edits: list[TileEdit]  # row by row, from the designer's deck
    after: Result  # on a seed that the search never used; its `requirements` are the targets
    differences: list[Difference]  # from the designer's deck
    keeps_colours: bool = False  # they were held alike, though no target asked for it
    rule_sheet: list[RuleEdit] = []  # the `settings`, with their sentences
    second_bot: list[Requirement] = []  # the targets under the bot of `after.bot_checks`

    @computed_field
    @property
    def lost_under_second_bot(self) -> bool:
        """Whether the second bot fails some target, at a player count where the first meets it."""
        met = {(one.text, one.players) for one in self.after.requirements if one.status == "met"}
        return any(one.status == "failed" and (one.text, one.players) in met for one in self.second_bot)

    @property
    def is_changed(self) -> bool:
        return bool(self.edits or self.settings)

    @property
    def worse(self) -> list[tuple[int, str]]:
        """The player count and name of each figure that was shown to get worse."""
        changes = ((one.players, *item) for one in self.differences for item in one.figures.items())
        return [(players, name) for players, name, change in changes if worth_of(name, change) == "worse"]


class Tuning(StudyResult, TunedDeck):
    """The best deck found. `summary` has a row for each deck size, player count and figure."""

    kind: Literal["tune"] = "tune"
    targets: list[str]
    before: Result
    other_sizes: list[TunedDeck]  # the best deck of each further size that `--vary size` named
    decks_tried: int
    games_played: int  # in the search alone

    @computed_field
    @property
    def assessments(self) -> list[Assessment]:
        """One for each of `decks`."""
        return [assess(self.before.results, deck.after.results, deck.differences) for deck in self.decks]

    @property
    def has_figures(self) -> bool:
        return self.before.has_figures

    @property
    def decks(self) -> list[TunedDeck]:
        """The best deck of each size, the best of all first."""
        return [self, *self.other_sizes]

    @property
    def has_answer(self) -> bool:
        return any(deck.deck_file for deck in self.decks)

    def rows(self) -> tables.Records:
        for deck in self.decks:
            for found in deck.differences:
                for row in difference_rows(self.before[found.players], deck.after[found.players], found):
                    yield {"tiles": deck.tiles, "players": found.players, **row}

    @property
    def changes(self) -> tables.Frame:
        """A row for each deck size and row of the deck list whose count changed."""
        rows = (
            {"tiles": deck.tiles, "row": edit.name, "before": edit.before, "after": edit.after}
            for deck in self.decks
            for edit in deck.edits
        )
        return tables.frame(rows, ("tiles", "row", "before", "after"))
