"""What `suggest` finds."""

from typing import Literal

from ..figures import tables
from ..figures.conditions import Requirement
from ..figures.differences import Difference, difference_rows
from ..run.result import Result
from ..search.result import TriedChange
from ..study import StudyResult


class Proposal(TriedChange):
    met: bool  # every target, at every player count, under both bots
    game_file: str | None  # None where nothing was written
    deck_file: str | None
    after: Result  # on a seed that the search never used, with the second bot in its `bot_checks`
    requirements: list[Requirement]  # the targets, under both bots
    differences: dict[str, list[Difference]]  # from the designer's game, by bot


class Suggestions(StudyResult):
    """`summary` has a row for each proposal, bot, player count and figure."""

    kind: Literal["suggest"] = "suggest"
    met: bool  # by some proposal or, where there is none, by the game as it is
    targets: list[str]
    before: Result
    requirements: list[Requirement]  # the targets, for the game as it is, under both bots
    proposals: list[Proposal]  # those that meet every target first, and then the smallest change
    changes_tried: int
    games_played: int  # in the search alone

    @property
    def has_figures(self) -> bool:
        return self.before.has_figures

    @property
    def has_answer(self) -> bool:
        return bool(self.proposals) or not self.partial

    def rows(self) -> tables.Records:
        for number, proposal in enumerate(self.proposals, 1):
            for bot, found in ((bot, one) for bot, own in proposal.differences.items() for one in own):
                old, new = (run.under(bot)[found.players] for run in (self.before, proposal.after))
                place = {"proposal": number, "bot": bot, "players": found.players}
                yield from (place | row for row in difference_rows(old, new, found))
