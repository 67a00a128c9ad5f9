"""What the figures of one player count amount to. Every threshold behind a run's words is here."""

import math
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ...games.setup import Setup
from ..stats.estimates import Estimate, Frozen
from .applicability import is_contest
from .catalogue import CATALOGUE, FAIR_GAP, STANDARDS

if TYPE_CHECKING:
    from .model import Figures

Fairness: TypeAlias = Literal["fair", "unfair", "undecided"]
Rarity: TypeAlias = Literal["impossible", "rare", "common", "undecided"]

MANY_TIES, MOSTLY_TIES = 0.25, 0.5  # tie rates that are worth a word, and that leave little of a contest
OFTEN_STUCK = 0.33  # of all turns
_DECISIVE = 0.9  # a goal's separation

_FEWEST_ADVISED, MOST_ADVISED, _MOST_TIMES_MORE = 2000, 20_000_000, 100  # games, to settle a verdict


class Verdicts(Frozen):
    """Each figure against its standard: "undecided" while its interval includes the limit."""

    seats: Fairness | None  # None without a contest
    colours: Fairness | None
    early_deadlocks: Rarity


class Judgement(Frozen):
    """The verdicts as the reports give them, with another word wherever the plain one would mislead."""

    seats: Fairness | Literal["tied", "mixed-bots"] | None
    colours: Fairness | Literal["tied"] | None
    early_deadlocks: Rarity | Literal["stuck"]  # the rules cannot deadlock, and yet the table is often dead
    favoured_seat: int | None  # the one that surely wins most, where the seats are unfair
    going_first: Literal["helps", "hurts", "little", "unclear"]
    ties: Literal["few", "many", "most"]
    mostly_ends_late: bool
    games_needed: int | None  # roughly, to settle the verdicts that are undecided
    idle_goals: list[str] = []  # those that paid nobody in any game
    deciding_goals: list[str] = []  # those of several ways to score on which the winner nearly always leads


def verdicts_of(setup: Setup, found: dict[str, Any]) -> Verdicts:
    verdicts: dict[str, Any] = dict.fromkeys(Verdicts.model_fields)
    for name, (question, limit, good, bad) in STANDARDS.items():
        if (figure := found.get(name)) and (is_contest(setup) or not CATALOGUE[name].of_contest):
            verdicts[question] = good if figure.high < limit else bad if figure.low > limit else "undecided"
    if not setup.rules.can_deadlock:
        verdicts["early_deadlocks"] = "impossible"
    return Verdicts(**verdicts)


def judgement_of(figures: "Figures") -> Judgement:
    words, best = dict(figures.verdicts), figures.best_seat
    for question, _, _, bad in STANDARDS.values():
        # Trained players who disagree widen the interval. That must not hide a fault that one is sure of.
        if any(getattr(player.verdicts, question) == bad for player in figures.dissenters(question)):
            words[question] = bad
    ties = figures.tie_rate.low if words["seats"] else 0
    if ties > MOSTLY_TIES:
        words |= {key: "tied" for key in ("seats", "colours") if words[key] in ("fair", "undecided")}
    if len(set(figures.bots)) > 1 and words["seats"]:
        words["seats"] = "mixed-bots"
    if words["early_deadlocks"] == "impossible" and figures.stuck_share > OFTEN_STUCK:
        words["early_deadlocks"] = "stuck"
    is_alone = all(figures.leads(best, seat) for seat in range(1, figures.players + 1) if seat != best)
    most = min(MOST_ADVISED, _MOST_TIMES_MORE * figures.games)  # a figure on its limit would never settle
    needed = [
        max(min(games_to_settle(getattr(figures, name), figures.games, limit) or most, most), _FEWEST_ADVISED)
        for name, (question, limit, *_) in STANDARDS.items()
        if words[question] == "undecided" and most > figures.games and name not in figures.disputed
    ]
    shares, leads = figures.goal_shares or {}, figures.goal_separation or {}
    deciding = [goal for goal, lead in leads.items() if lead.low > _DECISIVE]
    return Judgement(
        **words,
        favoured_seat=best if is_alone and words["seats"] == "unfair" else None,
        going_first=_going_first(figures.first_player_advantage),
        ties="most" if ties > MOSTLY_TIES else "many" if ties > MANY_TIES else "few",
        mostly_ends_late=figures.late_deadlock_rate.low > 0.5,
        games_needed=max(needed, default=None),
        idle_goals=[goal for goal, part in shares.items() if not part.value],
        deciding_goals=[goal for goal in deciding if len(shares) > 1 or shares[goal].value < 1],
    )


def _going_first(edge: Estimate) -> Literal["helps", "hurts", "little", "unclear"]:
    """It helps or hurts if it does so beyond noise, and by enough to make two players unfair."""
    if abs(edge.value) >= FAIR_GAP / 2 and not edge.low <= 0 <= edge.high:
        return "helps" if edge.value > 0 else "hurts"
    return "little" if max(-edge.low, edge.high) < FAIR_GAP else "unclear"


def games_to_settle(estimate: Estimate, games: int, *bounds: float) -> int | None:
    """About how many games would take the interval clear of every bound, should the value stay where it is.

    It leaves half as much room again, since the value will move. None means more than a billion.
    """
    needed = 2.0 * games
    for bound in bounds:
        reach = estimate.high - estimate.value if bound > estimate.value else estimate.value - estimate.low
        if bound == estimate.value:
            return None
        room = abs(bound - estimate.value)
        if estimate.low == 0 < bound < estimate.value:  # a gap that may be all noise, and would then shrink
            room, reach = min(room, bound), estimate.high - estimate.value
        needed = max(needed, games * (1.5 * reach / room) ** 2)
    return rounded_up(needed) if needed <= 1e9 else None


def rounded_up(games: float) -> int:
    """Return the number rounded up to two digits."""
    step: int = 10 ** max(int(math.log10(games)) - 1, 0)
    return math.ceil(games / step) * step
