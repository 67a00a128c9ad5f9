"""All that is known of one game at one player count. Field names are the JSON's.

A *design* is all the tiles that play alike. A *deadlock* is a game in which play stalls, and an *early jam*
one that stalls with fewer than `early_limit` tiles laid. docs/results.md describes each figure.
"""

from collections.abc import Sequence
from typing import Literal

from pydantic import computed_field

from ..stats.estimates import Estimate, Frozen, Spread, exactly, rate, widened
from .verdicts import Judged, rounded_up

_FEW_JAMS = 20  # in a sample; fewer than this give only a hint
_COMMON_HOLE = 0.15  # the share of jams that one hole must be in, to be blamed for them

# A game is long dead if it goes on after its last tile for this many turns, which is more than a round of the
# most players, and also for this share of its turns.
_LONG_DEAD_TURNS = 13
_LONG_DEAD_SHARE = 0.2

# *Blind picking* takes any tile on offer with equal chance.
_SHUNNED = (
    0.25  # a shunned design is taken less than this share of the times that blind picking would take it
)
_COVETED = 0.75  # a coveted one is taken over this share of the way from blind picking's rate to always
_MOST_WANTED_NAMED = 3  # designs at each end of the scale; a longer list would only repeat the deck


def bot_name(bot: str) -> str:
    """Return a bot's name without its budget: "lookahead" for "lookahead:50"."""
    return bot.partition(":")[0]


def bots_label(bots: Sequence[object]) -> str:
    """Return the name of the bot in every seat, or else those of all the seats with commas between."""
    return str(bots[0]) if len(set(bots)) == 1 else ",".join(map(str, bots))


class Colour(Frozen):
    """A colour's figures cover the games in which some player had it."""

    name: str
    games: int
    win_share: Estimate
    rope: Estimate | None  # None where colours are paid by goals


class Discard(Frozen):
    """This says how often a design fits nowhere."""

    name: str
    rate: Estimate  # games in which a copy is discarded


class Stage(Frozen):
    """A stage is a tenth of a game, by turns."""

    choices: Estimate
    pass_rate: Estimate


class DesignFigures(Frozen):
    """These say what becomes of one design's copies."""

    name: str  # its first row's
    copies: int
    laid: Estimate  # the share of its copies that reach the table, as the opening tile too
    left_in_hand: Estimate  # the share of its copies in a hand at the end
    last_before_jam: Estimate  # the share of deadlocks in which it was the last tile laid
    last_before_early_jam: Estimate
    discarded: Estimate | None = None  # the share of its copies that are thrown away, where any tile can be
    # These are shares of the choices in which it was on offer beside another design, in a market or a draft.
    taken: Estimate | None = None
    taken_blindly: float | None = None  # what picking at random would give


class Hole(Frozen):
    """A hole is an open cell of a jammed table, with those that are the same up to an allowed rotation."""

    edges: list[str | None]  # north to west: the edge against it, as its own tile reads it; None for no tile
    rate: Estimate  # jams that have such a cell


class Rescue(Frozen):
    """A rescue is a tile that would have let some jammed games go on."""

    name: str | None  # a row of the deck list, or None for a new design
    edges: list[str]
    rate: Estimate  # jams on whose final table it would have a legal placement


class Jams(Frozen):
    """This is what the final tables of some deadlocks have in common."""

    games: int  # deadlocks studied
    holes: list[Hole]  # the commonest first
    rescues: list[Rescue]  # the best first; none for dominoes, or under `may_lay`
    barred: Estimate | None = None  # jams in which some design fits, and `keep_open` or `may_lay` forbids it

    @computed_field
    @property
    def is_hint(self) -> bool:
        """Whether they are too few to rely on."""
        return self.games < _FEW_JAMS

    @computed_field
    @property
    def has_common_hole(self) -> bool:
        """Whether some hole is in enough of them to be blamed."""
        return any(hole.rate.value >= _COMMON_HOLE for hole in self.holes)


class Feel(Frozen):
    """These figures need every move, and so come from the run's first `games` games alone."""

    games: int
    choices: Estimate  # legal moves at the start of a turn, over the turns that have any
    forced_rate: Estimate  # turns with exactly one legal move
    pass_rate: Estimate  # turns in which no tile is laid
    stages: list[Stage]
    longest_wait: Spread  # the most turns running in which one player lays nothing
    lead_changes: Spread  # from one sole leader to another, looking once a round
    table_length: Spread  # the longer side of the final table, in cells
    table_width: Spread
    designs: list[DesignFigures]
    jams: Jams | None  # None without a deadlock in the sample
    early_jams: Jams | None

    @computed_field
    @property
    def hardest_to_lay(self) -> list[str]:
        """The designs that are left in a hand most often, if that is surely more than the median design is.

        The two intervals must not overlap. That is about four standard errors, which the luckiest of many
        equal designs seldom reaches. Any design whose interval overlaps the highest one's is named with it.
        """
        most_held_first = sorted(self.designs, key=lambda design: -design.left_in_hand.value)
        highest = most_held_first[0].left_in_hand
        median = most_held_first[len(most_held_first) // 2].left_in_hand
        if highest.low <= median.high:
            return []
        return [design.name for design in most_held_first if design.left_in_hand.high >= highest.low]


class KindPoints(Frozen):
    """These say which kinds earn the points of goals that cover several, in the run's first `games` games."""

    games: int
    by_goal: dict[str, dict[str, Estimate]]  # one player's mean points from each kind, the highest first


class Demand(Frozen):
    """These are the designs of a market or a draft that players prefer or avoid, the plainest case first."""

    is_blind: bool = False  # a random bot picked, which says nothing
    shunned: list[str] = []  # hardly ever taken
    coveted: list[str] = []  # nearly always taken
    most_wanted: list[str] = []  # a few that are surely taken more often than by blind picking
    least_wanted: list[str] = []  # a few that are surely taken less often


class Example(Frozen):
    """An example is a game worth a look. `replay` plays it again from its number."""

    label: Literal["typical", "shortest", "early jam"]
    number: int
    turns: int
    tiles_laid: int
    deadlock: str | None
    winners: list[int]
    table: list[tuple[str, int, int, int]]  # row name, x, y and rotation, as laid; no printed tile
    other_tables: list[list[tuple[str, int, int, int]]] = []  # where each seat has one: those after the first
    followers: list[tuple[int, int, int, str, str]] = []  # still standing: seat, x, y, kind and `at`
    colours: list[str] | None = None  # by seat
    last_lay: int | None = None  # the turn in which the last tile was laid; 0 if none was

    @computed_field
    @property
    def is_long_dead(self) -> bool:
        """Whether the game dragged on for many turns after its last tile."""
        idle_turns = 0 if self.last_lay is None else self.turns - self.last_lay
        return idle_turns >= max(_LONG_DEAD_TURNS, _LONG_DEAD_SHARE * self.turns)


class Figures(Judged):
    """One player count's figures and verdicts are here, with the details that are no one estimate."""

    tiles_in_play: int
    early_limit: int  # a deadlock with fewer tiles laid is early
    deadlock_timing: dict[str, dict[int, int]]  # for each cause, games by tiles laid
    score_histogram: dict[int, int]  # all seats' scores together
    colours: list[Colour] | None = None
    discards: list[Discard] | None = None  # the commonest first
    thinning: float = 1  # a slow bot that joins a large run plays one game for this many of the run's own

    # Only `run` and `simulate` add these.
    feel: Feel | None = None
    examples: list[Example] = []
    kind_points: KindPoints | None = None  # only for the figures that a report leads with

    @computed_field
    @property
    def demand(self) -> Demand | None:
        """The designs that players prefer or avoid, or None if they never choose which tile to take."""
        designs = self.feel.designs if self.feel else []
        if not any(design.taken and design.taken_blindly for design in designs):
            return None
        return Demand(is_blind=True) if "random" in self.bots else _demand_for(designs)

    @property
    def bot(self) -> str:
        """The name of the bot in every seat, or else those of all the seats with commas between."""
        return bots_label(self.bots)

    def run_size_for(self, games: int) -> int:
        """Return about what `--games` must be, for this bot to get to play `games` games."""
        return games if self.thinning == 1 else rounded_up(games * self.thinning)

    def shares_behind(self, question: str) -> list[Estimate]:
        """Return the win shares of the "seats" or "colours", whose gap is the highest minus the lowest."""
        return self.win_share if question == "seats" else [colour.win_share for colour in self.colours or []]

    def stalls_before(self, tiles: int) -> Estimate:
        """Return the share of games in which play stalls with fewer than this many tiles laid.

        At the game's own limit that is `early_deadlock_rate`, whose interval may also allow for how the
        trained players differ. At any other, the interval covers only the luck of the games.
        """
        if tiles == self.early_limit:
            return self.early_deadlock_rate
        if not self.can_deadlock:
            return exactly(0)
        timings = self.deadlock_timing.values()
        stalls = sum(games for timing in timings for laid, games in timing.items() if laid < tiles)
        return rate(stalls, self.games)


def _demand_for(designs: Sequence[DesignFigures]) -> Demand:
    """Return the designs that players prefer or avoid, by comparing their rates with blind picking's."""
    offered = [
        (design.name, design.taken, design.taken_blindly)
        for design in designs
        if design.taken and design.taken_blindly
    ]
    offered.sort(key=lambda offer: offer[1].value)
    shunned = [name for name, taken, blindly in offered if taken.high < _SHUNNED * blindly]
    coveted = [name for name, taken, blindly in offered if taken.low > blindly + _COVETED * (1 - blindly)]

    # Of many designs some will look wanted by luck, so their intervals must all hold together.
    preferences = {name: widened(taken, len(offered)).shifted(-blindly) for name, taken, blindly in offered}
    least_first = sorted(preferences, key=lambda name: preferences[name].value)
    avoided = [name for name in least_first if preferences[name].high < 0]
    preferred = [name for name in reversed(least_first) if preferences[name].low > 0]
    return Demand(
        shunned=shunned,
        coveted=coveted[::-1],
        most_wanted=preferred[:_MOST_WANTED_NAMED],
        least_wanted=avoided[:_MOST_WANTED_NAMED],
    )
