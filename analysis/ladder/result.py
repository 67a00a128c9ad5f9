"""This module holds what `ladder` finds.

A *fair share* of the wins is 1 / players. A *grade* is a word for what decides the games, which
`reports/ladder/text.py` turns into a sentence.
"""

import math
from typing import Literal, TypeAlias

from pydantic import computed_field

from ..figures import tables
from ..stats.estimates import Estimate, Frozen
from ..study import StudyResult

BetterPlay: TypeAlias = Literal["found", "none", "unknown"]

# Each grade holds from this share of the way from a fair share of the wins to all of them.
SKILL_GRADES = {"mostly-skill": 0.6, "skill-and-luck": 0.3, "mostly-luck": 0.1, "nearly-all-luck": -math.inf}
SEAT_GRADES = {"mostly-seat": 0.6, "seat-and-luck": 0.1, "luck-then-seat": -math.inf}
_TOO_VAGUE = 0.3  # an interval this wide gets no grade
# Luck gets the credit only once stronger play has been looked for. These grades take its place until then.
_GRADES_WITHOUT_LUCK = {"found": "skill-beyond-bot", "unknown": "luck-for-this-bot"}


class LadderMatch(Frozen):
    """One `bot` played each seat in turn, with `against` in all the others."""

    players: int
    bot: str
    against: str
    games: int  # all seats together
    win_share: Estimate
    by_seat: list[Estimate]  # its win share from each seat

    @computed_field
    @property
    def outcome(self) -> Literal["stronger", "weaker", "undecided"]:
        """Return whether `bot` surely wins more than a fair share, or surely less."""
        edge = self.win_share.shifted(-1 / self.players)
        if edge.low > 0:
            return "stronger"
        return "weaker" if edge.high < 0 else "undecided"


class Standing(Frozen):
    """A standing says how much skill matters at one player count. An edge is a win share minus a fair one."""

    players: int
    bot: str  # the one that stands for skill
    against: str  # the weakest
    skill_edge: Estimate
    skill_share: Estimate  # of the wins that luck would give to others, the part that `bot` takes
    equal_bot: str  # played every seat, to find what a seat is worth
    best_seat: int
    seat_edge: Estimate
    matters_more: Literal["skill", "seat", "undecided"]
    # This says whether a higher bot beat `bot`. Unless none can, luck may be skill that `bot` lacks.
    better_play: BetterPlay = "unknown"

    @computed_field
    @property
    def grade(self) -> str:
        """Return what decides games. What skill does not decide is not all luck, if the seat does as much."""
        # The most that an edge can be is 1 - 1 / players, so this puts the seat on `skill_share`'s scale.
        seat_share = self.seat_edge.divided(1 - 1 / self.players)
        seat_counts_too = self.matters_more == "undecided" and seat_share.low >= SEAT_GRADES["seat-and-luck"]
        if seat_counts_too or self.matters_more == "seat":
            return _graded(seat_share.value, SEAT_GRADES)
        skill = self.skill_share
        if skill.high < 0:
            return "unrewarded"
        if skill.high - skill.low > _TOO_VAGUE:
            return "undecided"
        if skill.value < SKILL_GRADES["skill-and-luck"] and self.better_play != "none":
            return _GRADES_WITHOUT_LUCK[self.better_play]
        return _graded(skill.value, SKILL_GRADES)


def _graded(share: float, grades: dict[str, float]) -> str:
    return next(grade for grade, least in grades.items() if share >= least)


class Solo(Frozen):
    """A bot played on its own, where there is nobody to beat."""

    bot: str
    games: int
    score: Estimate
    aim_rate: Estimate | None


class Ladder(StudyResult):
    """This is the result of `ladder`. `summary` has a row for each match, and each bot that played alone."""

    kind: Literal["ladder"] = "ladder"
    bots: list[str]  # the weakest first
    matches: list[LadderMatch]
    standings: list[Standing]
    solos: list[Solo]

    @property
    def top_match(self) -> LadderMatch | None:
        """Return the highest bot's match against the next, which shows depth, if there are more than two."""
        if len(self.bots) <= 2:
            return None
        return next((match for match in self.matches if [match.against, match.bot] == self.bots[-2:]), None)

    def rows(self) -> tables.Records:
        """Yield the rows of summary.csv."""
        for match in self.matches:
            yield tables.wide((name, value) for name, value in match if name != "by_seat")
        for solo in self.solos:
            yield {"players": 1, **tables.wide((name, value) for name, value in solo if value is not None)}

    @property
    def skill(self) -> tables.Frame:
        """Return a row for each player count: skill against luck, and against the seat."""
        return tables.frame(map(tables.wide, self.standings))
