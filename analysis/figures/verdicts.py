"""What the figures of one player count amount to.

There are three *questions*: "seats", "colours" and "early_deadlocks". Each has a figure, and a `Standard`
that limits it (`catalogue.py`). Each is judged once, by `Judged.finding`, and the JSON's `verdicts` and
`judgement` are two views of that. "Surely" means that a figure's whole 95% interval says so. The *trained
players* are the separate trainings of the `trained` bot (`trained_players.py`).
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from pydantic import computed_field

from ..stats.estimates import Estimate, Frozen
from .catalogue import CATALOGUE, FAIR_GAP, FIGURE_OF, STANDARDS, Measured

Fairness: TypeAlias = Literal["fair", "unfair", "undecided"]
Rarity: TypeAlias = Literal["impossible", "rare", "common", "undecided"]
GoingFirst: TypeAlias = Literal["helps", "hurts", "little", "unclear"]

MANY_TIES = 0.25  # a tie rate that is worth a word
MOSTLY_TIES = 0.5  # a tie rate that leaves little of a contest
OFTEN_STUCK = 0.33  # a share of all turns at which the table feels dead
_DECISIVE = 0.9  # a goal decides games if winners lead on it this often

# The games that are advised to settle a verdict. Fewer than the least would seldom settle anything.
_FEWEST_ADVISED = 2000
MOST_ADVISED = 20_000_000
_MOST_TIMES_MORE = 100  # times the games played; a figure that lies on its limit would never settle
_HOPELESS = 1e9  # games that nobody would wait for
_SAFETY = 1.5  # an interval should shrink by this much more than it must, since its value will move too


class Finding(NamedTuple):
    """A finding is one bot's answer to one question."""

    plain: str | None  # the figure against its limit; None where the question does not arise
    worded: str | None  # the same, or another word where the plain one would mislead


class Verdicts(Frozen):
    """This view has each plain finding. One is "undecided" while its interval includes the limit."""

    seats: Fairness | None  # None without a contest
    colours: Fairness | None
    early_deadlocks: Rarity


class Judgement(Frozen):
    """This view has each finding as the reports word it, and the remarks that they make beside it."""

    seats: Fairness | Literal["tied", "mixed-bots"] | None
    colours: Fairness | Literal["tied"] | None
    early_deadlocks: Rarity | Literal["stuck"]  # the rules cannot deadlock, and yet the table is often dead
    favoured_seat: int | None  # the one that surely wins most, where the seats are unfair
    going_first: GoingFirst
    ties: Literal["few", "many", "most"]
    mostly_ends_late: bool
    games_needed: int | None  # roughly, to settle the verdicts that are undecided
    idle_goals: list[str] = []  # those that were in play, and paid nobody in any game
    deciding_goals: list[str] = []  # those of several ways to score on which the winner nearly always leads


class TrainedPlayer(Frozen):
    """This is what the games of one trained player alone say on each question."""

    games: int
    verdicts: Verdicts
    win_share: list[Estimate]
    seat_gap: Estimate
    colour_gap: Estimate | None
    early_deadlock_rate: Estimate


class Judged(Measured):
    """The catalogue's figures are judged here, in the light of who played and for how many games."""

    players: int
    bots: list[str]
    games: int
    card_games: dict[str, int] = {}  # for each goal that is a card, the games in which it was in play
    trained_players: list[TrainedPlayer] = []  # only where the trained bot played
    disputed: list[str] = []  # the figures on which they clearly disagree

    @computed_field
    @property
    def verdicts(self) -> Verdicts:
        """The plain finding on each question."""
        return Verdicts.model_validate({question: self.finding(question).plain for question in FIGURE_OF})

    @computed_field
    @property
    def judgement(self) -> Judgement:
        """The worded finding on each question, with the remarks that go with them."""
        words = {question: self.finding(question).worded for question in FIGURE_OF}
        undecided = [FIGURE_OF[question] for question, word in words.items() if word == "undecided"]
        remarks = {
            "favoured_seat": self._sole_best_seat() if words["seats"] == "unfair" else None,
            "going_first": _going_first(self.first_player_advantage),
            "ties": self._ties(),
            "mostly_ends_late": self.late_deadlock_rate.low > 0.5,
            "games_needed": self._games_needed(undecided),
            "idle_goals": self._idle_goals(),
            "deciding_goals": self._deciding_goals(),
        }
        return Judgement.model_validate(words | remarks)

    def finding(self, question: str) -> Finding:
        """Judge one question: "seats", "colours" or "early_deadlocks".

        The wording differs from the plain verdict where that would mislead. Different bots make the seats'
        wins show skill. Ties are shared, so a game of mostly ties looks level, though a gap that shows in
        spite of them is still a fault.
        """
        name = FIGURE_OF[question]
        standard = STANDARDS[name]
        if not self.tells(name):
            return Finding(None, None)
        if question == "early_deadlocks" and not self.can_deadlock:
            return Finding("impossible", "stuck" if self.stuck_share > OFTEN_STUCK else "impossible")

        plain = standard.verdict_on(getattr(self, name))
        if question == "seats" and len(set(self.bots)) > 1:
            return Finding(plain, "mixed-bots")
        # Trained players who disagree widen the interval. That must not hide a fault that one is sure of.
        opinions = [getattr(player.verdicts, question) for player in self.dissenters(question)]
        if standard.bad in (plain, *opinions):
            return Finding(plain, standard.bad)
        if CATALOGUE[name].of_contest and self._ties() == "most":
            return Finding(plain, "tied")
        return Finding(plain, plain)

    def dissenters(self, question: str) -> list[TrainedPlayer]:
        """Return the trained players if they clearly disagree on this question, and otherwise none.

        Players whose figures differ, but who are all sure that the game is sound, do not disagree.
        """
        name = FIGURE_OF[question]
        if name not in self.disputed:
            return []
        opinions = {getattr(player.verdicts, question) for player in self.trained_players}
        return [] if opinions == {STANDARDS[name].good} else self.trained_players

    @property
    def has_contest(self) -> bool:
        """Whether several players play to win. If not, the rules fix the seat gap."""
        return not self.seat_gap.is_exact

    @property
    def can_deadlock(self) -> bool:
        """Whether play can stall. If not, the rules fix the rate of deadlocks."""
        return not self.deadlock_rate.is_exact

    @property
    def is_scored(self) -> bool:
        """Whether anybody can win or, playing alone, score."""
        return self.has_contest or self.solo_score is not None

    def tells(self, name: str) -> bool:
        """Return whether the game has this figure, and it means something.

        Without a contest, for example, the seat gap is 0 but is no sign of fairness.
        """
        return bool(getattr(self, name)) and (self.has_contest or not CATALOGUE[name].of_contest)

    @property
    def best_seat(self) -> int:
        """The seat that won most, from 1."""
        return 1 + max(range(self.players), key=lambda seat: self.win_share[seat].value)

    @property
    def worst_seat(self) -> int:
        """The seat that won least, from 1."""
        return 1 + min(range(self.players), key=lambda seat: self.win_share[seat].value)

    @property
    def sole_goal(self) -> str | None:
        """The goal that paid all the points, if one did. Its share of them then says nothing."""
        return next((goal for goal, part in (self.goal_shares or {}).items() if part.value >= 1), None)

    @property
    def stuck_share(self) -> float:
        """The share of all turns in which the player is stuck."""
        return self.stuck_turns.value / self.turns.value if self.turns.value else 0

    def leads(self, seat: int, other: int) -> bool:
        """Return whether `seat` surely wins more than `other`. Both count from 1.

        One's wins are the other's losses, so the margin of their difference is up to the sum of their own.
        Their intervals must therefore not overlap.
        """
        return self.win_share[seat - 1].low > self.win_share[other - 1].high

    def _sole_best_seat(self) -> int | None:
        """Return the seat that surely wins more than each of the others, if there is one."""
        best = self.best_seat
        others = (seat for seat in range(1, self.players + 1) if seat != best)
        return best if all(self.leads(best, seat) for seat in others) else None

    def _ties(self) -> Literal["few", "many", "most"]:
        """Return whether surely "most" games are tied, surely "many", or else "few"."""
        if not self.has_contest or self.tie_rate.low <= MANY_TIES:
            return "few"
        return "most" if self.tie_rate.low > MOSTLY_TIES else "many"

    def _games_needed(self, undecided: Sequence[str]) -> int | None:
        """Return how many games to advise for the `undecided` figures, or None if more would not help.

        More games do not settle a dispute among the trained players. A figure that is too near its limit to
        tell gets the most that is ever advised.
        """
        most = min(MOST_ADVISED, _MOST_TIMES_MORE * self.games)
        needed = [
            games_to_settle(getattr(self, name), self.games, STANDARDS[name].limit) or most
            for name in undecided
            if name not in self.disputed
        ]
        if not needed or most <= self.games:
            return None
        return max(min(max(needed), most), _FEWEST_ADVISED)

    def _idle_goals(self) -> list[str]:
        """Return the goals that never paid, but for any card that was never in play."""
        unpaid = (goal for goal, part in (self.goal_shares or {}).items() if not part.value)
        return [goal for goal in unpaid if self.card_games.get(goal, self.games)]

    def _deciding_goals(self) -> list[str]:
        """Return the goals on which winners nearly always lead, unless no other points were paid."""
        if self.sole_goal:
            return []
        return [goal for goal, lead in (self.goal_separation or {}).items() if lead.low > _DECISIVE]


def _going_first(advantage: Estimate) -> GoingFirst:
    """Return what going first does, given seat 1's share of the wins minus an even one.

    To help or hurt, it must do so surely, and by half of FAIR_GAP. What one of two players gains the other
    loses, so that much would make their game unfair.
    """
    is_real = not advantage.low <= 0 <= advantage.high
    if is_real and abs(advantage.value) >= FAIR_GAP / 2:
        return "helps" if advantage.value > 0 else "hurts"
    return "little" if max(-advantage.low, advantage.high) < FAIR_GAP else "unclear"


def games_to_settle(estimate: Estimate, games: int, *bounds: float) -> int | None:
    """Return about how many games would take the interval clear of every bound, if the value stays put.

    `games` are those behind the estimate, whose margin shrinks with their square root. The answer is at least
    twice as many, or None if it is more than a billion.
    """
    margin_above = estimate.high - estimate.value
    margin_below = estimate.value - estimate.low
    needed = 2.0 * games
    for bound in bounds:
        if bound == estimate.value:
            return None
        room = abs(bound - estimate.value)
        margin = margin_above if bound > estimate.value else margin_below
        # A gap is biased upward, so one whose interval reaches 0 may be all noise. Its value would then fall
        # towards 0, and it is the upper end that must get under the bound.
        if estimate.low == 0 < bound < estimate.value:
            room = min(room, bound)
            margin = margin_above
        needed = max(needed, games * (_SAFETY * margin / room) ** 2)
    return rounded_up(needed) if needed <= _HOPELESS else None


def rounded_up(games: float) -> int:
    """Return a number of at least 1, rounded up to two significant digits."""
    step: int = 10 ** max(int(math.log10(games)) - 1, 0)
    return math.ceil(games / step) * step
