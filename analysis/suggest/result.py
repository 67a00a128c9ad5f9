"""This module holds what `suggest` finds.

A *target* is a condition such as seat_gap<0.03, and a *requirement* says how one stands at one player count.
*Screening* is the part of the search that tries many changes with quick bots.
"""

from typing import Literal, TypeAlias

from ..figures import tables
from ..figures.conditions import Requirement, overall_status
from ..figures.differences import Difference, difference_rows
from ..run.result import Result
from ..search.result import TriedChange
from ..skill.screening import passes_screen
from ..study import StudyResult

ProposalStanding: TypeAlias = Literal["met", "screened", "undecided", "failed", "stopped"]


class Proposal(TriedChange):
    """A proposal is a change that meets every target, or is shown to come nearer."""

    met: bool  # every target, at every player count, under every bot that must agree
    game_file: str | None  # None where nothing was written
    deck_file: str | None
    after: Result  # on a seed that the search never used, with the other bots in its `bot_checks`
    requirements: list[Requirement]  # the targets, over all those bots
    differences: dict[str, list[Difference]]  # from the designer's game, by bot

    @property
    def standing(self) -> ProposalStanding:
        """Return how it stands. One that is "screened" meets every target, but lacks skilled play."""
        if not self.after.results:
            return "stopped"
        if not self.met and passes_screen(self.requirements):
            return "screened"
        return overall_status(self.requirements)


class Suggestions(StudyResult):
    """This is the result of `suggest`. `summary` has a row per proposal, bot, player count and figure."""

    kind: Literal["suggest"] = "suggest"
    met: bool  # by some proposal or, where there is none, by the game as it is
    targets: list[str]
    before: Result  # with at least as many games as any proposal, under each bot
    requirements: list[Requirement]  # the targets, for the game as it is
    proposals: list[Proposal]  # those that meet every target first, and then the smallest change
    changes_tried: int
    games_played: int  # in screening alone
    ran_out_of_time: bool = False  # the clock ended the screening while there were changes left to try
    is_budget_too_small: bool = False  # it ended before any change had been tried

    @property
    def has_figures(self) -> bool:
        """Return whether the designer's game was played at all."""
        return self.before.has_figures

    @property
    def has_answer(self) -> bool:
        """Return whether it came to its end, or at least to a proposal."""
        return bool(self.proposals) or not self.partial

    @property
    def next_step(self) -> Literal["read-proposal", "write-rules", "search-longer", "search-wider"] | None:
        """Return what the designer should do next, if anything."""
        if self.met and self.proposals:
            return "read-proposal"
        if self.before.arguments and any(notice.code == "assumed-rules" for notice in self.warnings):
            return "write-rules"
        if self.met or self.partial:
            return None
        return "search-longer" if self.ran_out_of_time or self.is_budget_too_small else "search-wider"

    def rows(self) -> tables.Records:
        """Yield the rows of summary.csv."""
        for number, proposal in enumerate(self.proposals, 1):
            for bot, differences in proposal.differences.items():
                for difference in differences:
                    before = self.before.under(bot)[difference.players]
                    after = proposal.after.under(bot)[difference.players]
                    place = {"proposal": number, "bot": bot, "players": difference.players}
                    yield from (place | row for row in difference_rows(before, after, difference))
