"""All that is known of one game at one player count. Field names are the JSON's."""

from collections.abc import Sequence
from typing import Literal

from pydantic import computed_field

from ..stats.estimates import Estimate, Frozen, Spread
from .catalogue import CATALOGUE, FIGURE_OF, Measured
from .verdicts import Judgement, Verdicts, judgement_of, rounded_up

_FEW_JAMS = 20  # in a sample; so few give only a hint
_LONG_DEAD_TURNS, _LONG_DEAD_SHARE = 13, 0.2  # more than a round of any game, and a share of its turns
_COMMON_HOLE = 0.15  # of jams
_SHUNNED, _COVETED = 0.25, 0.75  # of the way from never taken to blind choice, and from there to always


def bot_name(bot: str) -> str:
    """Without its budget: "lookahead" of "lookahead:50"."""
    return bot.partition(":")[0]


def bots_label(bots: Sequence[object]) -> str:
    return str(bots[0]) if len(set(bots)) == 1 else ",".join(map(str, bots))


class Colour(Frozen):
    """Over the games in which some player had this colour."""

    name: str
    games: int
    win_share: Estimate
    rope: Estimate | None  # None where colours are paid by goals


class Discard(Frozen):
    name: str  # of a design
    rate: Estimate  # games in which a copy is discarded


class RulesDecide(Frozen):
    """The favoured seat would also win if every tile fitted everywhere."""

    seats: list[int]  # the winners of that game
    levelled_by: list[list[str]]  # sets of KEY=VALUE settings, each of which makes that game a draw


class Stage(Frozen):
    """A tenth of a game, by turns."""

    choices: Estimate
    pass_rate: Estimate


class DesignFigures(Frozen):
    name: str  # its first row's
    copies: int
    laid: Estimate  # the share of its copies that reach the table, as the opening tile too
    left_in_hand: Estimate  # the share of its copies in a hand at the end
    last_before_jam: Estimate  # the share of deadlocks in which it was the last tile laid
    last_before_early_jam: Estimate
    discarded: Estimate | None = None  # the share of its copies that are thrown away, where any tile can be
    # Of the choices in which it was on offer beside another design, in a market or a draft:
    taken: Estimate | None = None
    taken_blindly: float | None = None  # what picking at random would give


class Hole(Frozen):
    """An open cell of a jammed table, with all those that are the same up to an allowed rotation."""

    edges: list[str | None]  # north to west: the edge against it, as its own tile reads it; None for no tile
    rate: Estimate  # jams that have such a cell


class Rescue(Frozen):
    name: str | None  # a row of the deck list, or None for a new design
    edges: list[str]
    rate: Estimate  # jams on whose final table it would have a legal placement


class Jams(Frozen):
    games: int  # deadlocks studied
    holes: list[Hole]  # the commonest first
    rescues: list[Rescue]  # the best first
    barred: Estimate | None = None  # under `keep_open`: jams in which some design fits, and none is allowed

    @computed_field
    @property
    def is_hint(self) -> bool:
        return self.games < _FEW_JAMS

    @computed_field
    @property
    def has_common_hole(self) -> bool:
        return any(hole.rate.value >= _COMMON_HOLE for hole in self.holes)


class RescueTrial(Frozen):
    """The same game with one more copy of a rescue."""

    rescue: int  # its place in `feel.early_jams.rescues`, from 0
    games: int
    early_deadlock_rate: Estimate
    effect: str  # on early jams: "rarer", "commoner" or "unclear"


class Feel(Frozen):
    """Figures that need every move, and so come from the run's first `games` games alone."""

    games: int
    choices: Estimate  # legal moves at the start of a turn, over the turns that have any
    forced_rate: Estimate  # turns with exactly one legal move
    pass_rate: Estimate  # turns in which no tile is laid
    stages: list[Stage]
    longest_wait: Spread  # the most turns running in which one player lays nothing
    lead_changes: Spread  # from one sole leader to another, looking once a round
    table_length: Spread  # the longer side of the final table, in tiles
    table_width: Spread
    designs: list[DesignFigures]
    jams: Jams | None  # None without a deadlock in the sample
    early_jams: Jams | None

    @computed_field
    @property
    def hardest_to_lay(self) -> list[str]:
        """The designs that are left in a hand most often, if that is surely more than a typical one is."""
        held = sorted(self.designs, key=lambda design: -design.left_in_hand.value)
        most, usual = held[0].left_in_hand, held[len(held) // 2].left_in_hand
        return [one.name for one in held if one.left_in_hand.high >= most.low > usual.high]


class Demand(Frozen):
    """The designs of a market or a draft that nobody wants and that everybody takes, the plainest first."""

    is_blind: bool = False  # a random bot picked, which says nothing
    shunned: list[str] = []
    coveted: list[str] = []


class Example(Frozen):
    """A game worth a look. `replay` plays it again from its number."""

    label: Literal["typical", "shortest", "early jam"]
    number: int
    turns: int
    tiles_laid: int
    deadlock: str | None
    winners: list[int]
    table: list[tuple[str, int, int, int]]  # row name, x, y and rotation, in the order laid
    other_tables: list[list[tuple[str, int, int, int]]] = []  # where each seat has one: those after the first
    followers: list[tuple[int, int, int, str, str]] = []  # still standing: seat, x, y, kind and `at`
    colours: list[str] | None = None  # by seat
    last_lay: int | None = None  # the turn in which the last tile was laid; 0 if none was

    @computed_field
    @property
    def is_long_dead(self) -> bool:
        """Whether the game dragged on for many turns after its last tile."""
        idle = 0 if self.last_lay is None else self.turns - self.last_lay
        return idle >= max(_LONG_DEAD_TURNS, _LONG_DEAD_SHARE * self.turns)


class TrainedPlayer(Frozen):
    """What the games of one trained player alone say on each question."""

    games: int
    verdicts: Verdicts
    win_share: list[Estimate]
    seat_gap: Estimate
    colour_gap: Estimate | None
    early_deadlock_rate: Estimate


class Figures(Measured):
    """The catalogue's figures, with who played, the verdicts, and the details that are no one estimate."""

    players: int
    bots: list[str]
    games: int
    verdicts: Verdicts
    tiles_in_play: int
    early_limit: int  # a deadlock with fewer tiles laid is early
    deadlock_timing: dict[str, dict[int, int]]  # for each cause, games by tiles laid
    score_histogram: dict[int, int]  # all seats' scores together
    colours: list[Colour] | None = None
    discards: list[Discard] | None = None  # the commonest first
    trained_players: list[TrainedPlayer] = []  # only where the trained bot played
    disputed: list[str] = []  # the figures on which they clearly disagree
    thinning: float = 1  # a bot that joins a large run plays one game for this many of the run's

    # Only `run` and `simulate` add these.
    rules_decide: RulesDecide | None = None
    feel: Feel | None = None
    examples: list[Example] = []
    rescue_trials: list[RescueTrial] = []  # only for a run with a report

    @computed_field
    @property
    def judgement(self) -> Judgement:
        return judgement_of(self)

    @computed_field
    @property
    def demand(self) -> Demand | None:
        """None without a choice of tiles to take."""
        designs = self.feel.designs if self.feel else []
        offered = [
            (one.taken, one.taken_blindly, one.name) for one in designs if one.taken and one.taken_blindly
        ]
        if not offered or "random" in self.bots:
            return Demand(is_blind=True) if offered else None
        offered.sort(key=lambda one: one[0].value)
        return Demand(
            shunned=[name for taken, blind, name in offered if taken.high < _SHUNNED * blind],
            coveted=[
                name for taken, blind, name in offered[::-1] if taken.low > blind + _COVETED * (1 - blind)
            ],
        )

    @property
    def bot(self) -> str:
        """The name of the bot in every seat, or else those of all the seats with commas between."""
        return bots_label(self.bots)

    @property
    def best_seat(self) -> int:
        """From 1."""
        return 1 + max(range(self.players), key=lambda seat: self.win_share[seat].value)

    @property
    def worst_seat(self) -> int:
        return 1 + min(range(self.players), key=lambda seat: self.win_share[seat].value)

    @property
    def stuck_share(self) -> float:
        """Of all turns."""
        return self.stuck_turns.value / self.turns.value if self.turns.value else 0

    def run_size_for(self, games: int) -> int:
        """Return about how many games a run must ask for, so that this bot gets to play so many."""
        return games if self.thinning == 1 else rounded_up(games * self.thinning)

    def dissenters(self, question: str) -> list[TrainedPlayer]:
        """Return the trained players if they clearly disagree on this question, and otherwise none."""
        return self.trained_players if FIGURE_OF[question] in self.disputed else []

    def leads(self, seat: int, other: int) -> bool:
        """Whether `seat` surely wins more. One's wins are the other's losses, so their errors add up."""
        return self.win_share[seat - 1].low > self.win_share[other - 1].high

    def shares_behind(self, question: str) -> list[Estimate]:
        """The win shares of the "seats" or "colours", whose gap is the highest minus the lowest."""
        return self.win_share if question == "seats" else [colour.win_share for colour in self.colours or []]

    @property
    def is_scored(self) -> bool:
        return bool(self.verdicts.seats or self.solo_score)

    def tells(self, name: str) -> bool:
        """Whether the figure is there and says something: a gap is 0 without a contest, and no fairer."""
        return bool(getattr(self, name) and (self.verdicts.seats or not CATALOGUE[name].of_contest))
