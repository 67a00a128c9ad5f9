"""This module holds the results of the short matches, and the rule by which they pick the skilled bot."""

from collections.abc import Sequence
from typing import TypeAlias

from pydantic import computed_field

from ..stats.changes import difference
from ..stats.estimates import Estimate, Frozen

CARELESS = "random"
QUICK = "greedy"
TRAINED = "trained"


class SeatMatch(Frozen):
    """One `bot` played each seat in turn, with `against` in all the other seats."""

    players: int
    bot: str
    against: str
    games: int
    win_share: Estimate

    @computed_field
    @property
    def is_stronger(self) -> bool:
        """Return whether `bot` surely wins more than an even share."""
        return self.win_share.low > 1 / self.players


class ScoreMatch(Frozen):
    """Each of two bots played on its own, because there is no rival to beat."""

    players: int
    bot: str
    against: str
    games: int  # of each bot
    score: Estimate
    against_score: Estimate
    aim_rate: Estimate | None = None  # None in a game that has no aim
    against_aim_rate: Estimate | None = None

    @computed_field
    @property
    def is_stronger(self) -> bool:
        """Return whether `bot` surely meets the aim more often or, where that does not tell, scores more."""
        if self.aim_rate and self.against_aim_rate:
            lead = difference(self.against_aim_rate, self.aim_rate)
            if not lead.low <= 0 <= lead.high:
                return lead.value > 0
        return difference(self.against_score, self.score).low > 0


SkillMatch: TypeAlias = SeatMatch | ScoreMatch


def beats(matches: Sequence[SkillMatch], bot: str, against: str) -> bool:
    """Return whether these matches, all at one player count, show that `bot` is the stronger."""
    return any(match.is_stronger for match in matches if (match.bot, match.against) == (bot, against))


def skilled_bot(matches: Sequence[SkillMatch]) -> str:
    """Return the bot that stands for skilled play, given the matches at one player count.

    It is the trained bot if that beats the quick one, and otherwise the quick one. But a bot that is no
    better than careless play gives way to one that is.
    """
    able = [bot for bot in (QUICK, TRAINED) if beats(matches, bot, CARELESS)]
    if len(able) == 1:
        return able[0]
    return TRAINED if beats(matches, TRAINED, QUICK) else QUICK
