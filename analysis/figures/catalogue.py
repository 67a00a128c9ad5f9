"""The catalogue of figures. Each is declared once, as a field of `Measured`, in the order of the reports.

Conditions, differences, studies, tables, plots and the manual all go by these declarations.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from pydantic import Field

from ...games.setup import Setup
from ..stats.estimates import Estimate, Frozen, Spread
from .applicability import (
    Need,
    has_aim,
    has_cards,
    has_colours,
    has_contested_goals,
    has_discards,
    has_draft,
    has_extra_turns,
    has_followers,
    has_goals,
    has_guesses,
    has_points,
    is_solo,
)

# A "share" is a fraction of some whole, a "gap" one share minus another, and a "number" anything else.
Unit: TypeAlias = Literal["share", "gap", "number"]
Question: TypeAlias = Literal["seats", "colours", "early_deadlocks"]

PartT = TypeVar("PartT", bound=Estimate)
Fields: TypeAlias = dict[str, object]  # some of the values that make up a set of figures, by field name

FAIR_GAP = 0.02  # the widest gap in win share, between seats or colours, that counts as fair
RARE_JAMS = 0.05  # early jams are rare below this share of games

# The least change that players might notice. For a number it is a share of the figure, but of at least
# _LEAST_SCALE, or any change in a number near 0 would count.
_LEAST_SCALE = 10
_TOLERANCES: dict[Unit, float] = {"share": 0.01, "gap": FAIR_GAP, "number": 0.02}


class Standard(NamedTuple):
    """A standard is the product's own upper limit on a figure, with the verdicts below and above it."""

    question: Question
    limit: float
    good: str  # the verdict below the limit
    bad: str

    def verdict_on(self, estimate: Estimate) -> str:
        """Return the verdict on the side of the limit where the whole interval lies, or "undecided"."""
        if estimate.high < self.limit:
            return self.good
        return self.bad if estimate.low > self.limit else "undecided"


@dataclass(frozen=True)
class Figure:
    """This declares one figure: how it is named and written, where it applies, and how it is judged."""

    label: str
    unit: Unit
    meaning: str  # its line in the manual
    better: Literal["lower", "higher"] | None = None  # None for a matter of taste
    tolerance: float | None = None  # by default its unit's; for a number, a share of the figure itself
    needs: Need | None = None  # without this it is None, or empty
    of_contest: bool = False  # it is there, but says nothing, unless several players play to win
    per: str = ""  # for a list or dictionary of estimates, what each is of, such as "seat" or "design"
    compared: bool = True  # whether differences between runs include it
    headline: bool = False  # it gets a sentence and a plot in a study's report
    at_a_glance: bool = False  # no headline, but a column of every summary table
    ranks_designs: bool = False  # `sensitivity` ranks by it and, if lower is better, seeks swaps for it
    signed: bool = False  # it is written with its + or −
    standard: Standard | None = None

    def applies(self, setup: Setup) -> bool:
        """Return whether such a game has this figure."""
        return not self.needs or self.needs(setup)

    def noticeable(self, value: float) -> float:
        """Return the least change from `value` that players might notice."""
        scale = max(abs(value), _LEAST_SCALE) if self.unit == "number" else 1
        return (self.tolerance or _TOLERANCES[self.unit]) * scale

    def harm(self, change: float) -> float:
        """Return how much worse this change makes a game: below 0 for a gain, and 0 for a matter of taste."""
        return {"lower": change, "higher": -change, None: 0}[self.better]


def _figure(label: str, unit: Unit, meaning: str, without: object = None, **traits: Any) -> Any:
    """Return a pydantic field that carries its `Figure` as its last metadata, where CATALOGUE finds it.

    `traits` are the other fields of `Figure`. `without` is the value in a game that lacks what the figure
    needs.
    """
    field: Any = Field(without) if "needs" in traits else Field()
    field.metadata.append(Figure(label, unit, meaning, **traits))
    return field


class Measured(Frozen):
    """These figures are estimated from many games of one setup. Field names are the JSON's."""

    seat_gap: Estimate = _figure(
        "Seat gap",
        "gap",
        "the best seat's share of the wins minus the worst's",
        better="lower",
        of_contest=True,
        headline=True,
        ranks_designs=True,
        standard=Standard("seats", FAIR_GAP, "fair", "unfair"),
    )
    win_share: list[Estimate] = _figure(
        "Win share",
        "share",
        "each seat's wins, with a tie shared out",
        per="seat",
        tolerance=FAIR_GAP,
        of_contest=True,
    )
    first_player_advantage: Estimate = _figure(
        "First-player advantage", "gap", "seat 1's share minus an even one", of_contest=True, signed=True
    )
    tie_rate: Estimate = _figure(
        "Tied games",
        "share",
        "games with more than one winner",
        better="lower",
        of_contest=True,
        at_a_glance=True,
    )
    colour_gap: Estimate | None = _figure(
        "Colour gap",
        "gap",
        "the best colour's win share minus the worst's, each where somebody has it",
        better="lower",
        needs=has_colours,
        of_contest=True,
        headline=True,
        standard=Standard("colours", FAIR_GAP, "fair", "unfair"),
    )
    right_guess_rate: Estimate | None = _figure(
        "Right guesses", "share", "guesses that are right", needs=has_guesses
    )
    guesses_decide_rate: Estimate | None = _figure(
        "Games decided by guesses", "share", "games whose winners the guesses change", needs=has_guesses
    )

    score: list[Estimate] = _figure("Score", "number", "each seat's mean score", per="seat")
    winning_margin: Spread = _figure(
        "Winning margin", "number", "the best score minus the next", of_contest=True
    )
    points: dict[str, Estimate] | None = _figure(
        "All players' points",
        "number",
        "all players' points in a game, by their source",
        per="source",
        needs=has_points,
    )
    goals: dict[str, Estimate] = _figure(
        "Goal points", "number", "each goal's mean points for one player", {}, needs=has_goals, per="goal"
    )
    card_points: dict[str, Estimate] | None = _figure(
        "Points in play",
        "number",
        "each card's mean points for a player who has it, shared or secret, in the games that it is in",
        needs=has_cards,
        per="card",
    )
    goal_shares: dict[str, Estimate] | None = _figure(
        "Share of points",
        "share",
        "each goal's part of all points, in which a penalty counts by its size",
        needs=has_goals,
        per="goal",
    )
    goal_separation: dict[str, Estimate] | None = _figure(
        "Winner ahead",
        "share",
        "how often a winner has more from the goal than a loser has, with a draw as half: 50% tells nothing",
        needs=has_contested_goals,
        per="goal",
    )
    followers_placed: Estimate | None = _figure(
        "Followers placed", "number", "how many times a player places a follower", needs=has_followers
    )
    no_follower_rate: Estimate | None = _figure(
        "No follower left", "share", "tiles laid by a player who has no follower left", needs=has_followers
    )
    place_win_share: list[Estimate] | None = _figure(
        "Win share",
        "share",
        "the wins of those who take each place in the line",
        needs=has_draft,
        per="place",
        tolerance=FAIR_GAP,
    )
    place_score: list[Estimate] | None = _figure(
        "Lead",
        "number",
        "how far above the mean score those who take each place in the line end",
        needs=has_draft,
        per="place",
        signed=True,
    )
    solo_score: Estimate | None = _figure(
        "Solo score", "number", "a lone player's score", better="higher", needs=is_solo, headline=True
    )
    aim_rate: Estimate | None = _figure(
        "Aim met",
        "share",
        "games that meet the aim",
        better="higher",
        needs=has_aim,
        headline=True,
        ranks_designs=True,
    )

    turns: Spread = _figure(
        "Turns", "number", "every turn, passes and the last round too", headline=True, ranks_designs=True
    )
    minutes: Estimate = _figure(
        "Minutes", "number", "turns times the seconds_per_turn setting", at_a_glance=True
    )
    extra_turns: Estimate | None = _figure(
        "Extra turns", "number", "all players' extra turns in a game", needs=has_extra_turns
    )
    extra_turn_rate: Estimate | None = _figure(
        "Turns that are extra", "share", "the extra turns' part of all turns", needs=has_extra_turns
    )
    tiles_laid: Spread = _figure(
        "Tiles laid", "number", "tiles that players lay, so no opening or printed tile"
    )
    stuck_turns: Spread = _figure(
        "Stuck turns", "number", "turns in which no held tile fits, outside the last round", better="lower"
    )

    early_deadlock_rate: Estimate = _figure(
        "Early jams",
        "share",
        "deadlocks with less than early_below (by default half) of the tiles in play laid",
        better="lower",
        headline=True,
        ranks_designs=True,
        standard=Standard("early_deadlocks", RARE_JAMS, "rare", "common"),
    )
    late_deadlock_rate: Estimate = _figure("Late ends", "share", "deadlocks that are not early")
    deadlock_rate: Estimate = _figure(
        "All deadlocks",
        "share",
        "games in which play stalls",
        better="lower",
        headline=True,
        ranks_designs=True,
    )
    deadlock_causes: dict[str, Estimate] = _figure(
        "Deadlocks", "share", "deadlocks, by their cause", per="cause", compared=False
    )
    early_deadlock_causes: dict[str, Estimate] = _figure(
        "Early jams", "share", "early deadlocks, by their cause", per="cause", compared=False
    )
    discard_rate: Estimate | None = _figure(
        "Games with a discard",
        "share",
        "games in which a tile is discarded",
        better="lower",
        needs=has_discards,
        ranks_designs=True,
    )

    def estimates(self) -> dict[str, Estimate]:
        """Return every figure that is one estimate, which is what a condition may name."""
        return {name: estimate for name in SINGLE if (estimate := getattr(self, name))}

    def part(self, name: str, of: str = "") -> Estimate | None:
        """Return the estimate of one figure that is `of` such as "seat 2", or None if there is none."""
        return dict(parts_of(name, getattr(self, name))).get(of)

    def parts(self) -> dict[tuple[str, str], Estimate]:
        """Return every estimate, by its figure and what it is of: "" for the whole game, or "seat 2"."""
        return {(name, of): part for name in CATALOGUE for of, part in parts_of(name, getattr(self, name))}


def parts_of(name: str, value: list[PartT] | dict[str, PartT] | PartT | None) -> Iterator[tuple[str, PartT]]:
    """Yield the estimates or changes in a figure's value, each with what it is of. Lists count from 1."""
    if isinstance(value, list):
        for number, part in enumerate(value, 1):
            yield f"{CATALOGUE[name].per} {number}", part
    elif isinstance(value, dict):
        yield from value.items()
    elif value:
        yield "", value


CATALOGUE: dict[str, Figure] = {name: field.metadata[-1] for name, field in Measured.model_fields.items()}
# The figures that are one estimate, and not one for each seat, goal or the like.
SINGLE = [name for name, figure in CATALOGUE.items() if not figure.per]
HEADLINES = [name for name, figure in CATALOGUE.items() if figure.headline]
AT_A_GLANCE = [name for name, figure in CATALOGUE.items() if figure.at_a_glance]
LENGTHS = ("turns", "minutes", "tiles_laid")  # the figures of how long a game lasts
STANDARDS = {name: figure.standard for name, figure in CATALOGUE.items() if figure.standard}
# The name of the figure by which each question is judged.
FIGURE_OF: dict[str, str] = {standard.question: name for name, standard in STANDARDS.items()}
