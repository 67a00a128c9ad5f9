"""What `ladder` finds."""

import math
from typing import Literal

from pydantic import computed_field

from ..figures import tables
from ..stats.estimates import Estimate, Frozen
from ..study import StudyResult

# Each grade holds from this share of the way from a fair share of the wins to all of them.
SKILL_GRADES = {"mostly-skill": 0.6, "skill-and-luck": 0.3, "mostly-luck": 0.1, "nearly-all-luck": -math.inf}
SEAT_GRADES = {"mostly-seat": 0.6, "seat-and-luck": 0.1, "luck-then-seat": -math.inf}
_TOO_VAGUE = 0.3  # an interval this wide gets no grade


class Match(Frozen):
    """One `bot`, in each seat in turn, with `against` in all the others."""

    players: int
    bot: str
    against: str
    games: int  # all seats together
    win_share: Estimate
    by_seat: list[Estimate]  # its win share from each seat

    @computed_field
    @property
    def outcome(self) -> Literal["stronger", "weaker", "undecided"]:
        edge = self.win_share.shifted(-1 / self.players)
        return "stronger" if edge.low > 0 else "weaker" if edge.high < 0 else "undecided"


class Standing(Frozen):
    """How much skill matters at one player count. An edge is a win share minus a fair one."""

    players: int
    bot: str  # the strongest that met the weakest
    against: str
    skill_edge: Estimate
    skill_share: Estimate  # of the wins that luck would give to others, the part that `bot` takes
    equal_bot: str  # played every seat, to find what a seat is worth
    best_seat: int
    seat_edge: Estimate
    matters_more: Literal["skill", "seat", "undecided"]
    # Whether a bot that searches ahead beat `bot`. Unless none can, luck may be skill that `bot` lacks.
    better_play: Literal["found", "none", "unknown"] = "unknown"

    @computed_field
    @property
    def grade(self) -> str:
        """What decides games. What skill does not decide is not all luck, where the seat decides as much."""
        skill, room = self.skill_share, 1 - 1 / self.players
        seat_counts = self.matters_more == "undecided" and self.seat_edge.low / room >= 0.1
        if seat_counts or self.matters_more == "seat":
            return _graded(self.seat_edge.value / room, SEAT_GRADES)
        if skill.high < 0:
            return "unrewarded"
        grade = "undecided" if skill.high - skill.low > _TOO_VAGUE else _graded(skill.value, SKILL_GRADES)
        if skill.value < SKILL_GRADES["skill-and-luck"] and grade != "undecided":
            return {"found": "skill-beyond-bot", "unknown": "luck-for-this-bot"}.get(self.better_play, grade)
        return grade


def _graded(share: float, grades: dict[str, float]) -> str:
    return next(grade for grade, least in grades.items() if share >= least)


class Solo(Frozen):
    """A bot on its own, where there is nobody to beat."""

    bot: str
    games: int
    score: Estimate
    aim_rate: Estimate | None


class Ladder(StudyResult):
    """`summary` has a row for each match, and for each bot that played alone."""

    kind: Literal["ladder"] = "ladder"
    bots: list[str]  # the weakest first
    matches: list[Match]
    standings: list[Standing]
    solos: list[Solo]

    def rows(self) -> tables.Records:
        for match in self.matches:
            yield tables.wide((name, value) for name, value in match if name != "by_seat")
        for solo in self.solos:
            yield {"players": 1, **tables.wide((name, value) for name, value in solo if value is not None)}

    @property
    def skill(self) -> tables.Frame:
        """A row for each player count: skill against luck, and against the seat."""
        return tables.frame(map(tables.wide, self.standings))
