"""The figures of one game at one player count. Field names are the JSON's; docs/figures.md defines them."""

from typing import Literal, TypeAlias

from ..stats.estimates import Estimate, Frozen, Spread

Fairness: TypeAlias = Literal["fair", "unfair", "undecided"]

SEAT_TOLERANCE = 0.02  # a gap in win share, by seat or colour, below which a game is fair
JAM_TOLERANCE = 0.05  # an early deadlock rate below which early jams are rare


class Verdicts(Frozen):
    """Each is "undecided" while its interval includes the tolerance, and None where it has no meaning."""

    seats: Fairness | None
    colours: Fairness | None
    early_deadlocks: Literal["impossible", "rare", "common", "undecided"]


class Colour(Frozen):
    """Over the games in which some player had this colour."""

    name: str
    games: int
    win_share: Estimate
    rope: Estimate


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


class Example(Frozen):
    """A game worth a look. `replay` plays it again from its number."""

    label: Literal["typical", "shortest", "early jam"]
    number: int
    turns: int
    tiles_laid: int
    deadlock: str | None
    winners: list[int]
    table: list[tuple[str, int, int, int]]  # row name, x, y and rotation, in the order laid


class Figures(Frozen):
    players: int
    bots: list[str]
    games: int
    win_share: list[Estimate]
    score: list[Estimate]
    first_player_advantage: Estimate
    seat_gap: Estimate
    tie_rate: Estimate
    turns: Spread
    tiles_laid: Spread
    stuck_turns: Spread
    deadlock_rate: Estimate
    early_deadlock_rate: Estimate
    deadlock_causes: dict[str, Estimate]

    verdicts: Verdicts
    tiles_in_play: int
    early_limit: int  # a deadlock with fewer tiles laid is early
    late_deadlock_rate: Estimate
    early_deadlock_causes: dict[str, Estimate]
    deadlock_timing: dict[str, dict[int, int]]  # for each cause, games by tiles laid
    minutes: Estimate
    score_histogram: dict[int, int]  # all seats' scores together
    winning_margin: Spread

    # Each of these is None under rules that give it no meaning.
    colours: list[Colour] | None = None
    colour_gap: Estimate | None = None
    right_guess_rate: Estimate | None = None
    guesses_decide_rate: Estimate | None = None  # games whose winners the guesses change
    aim_rate: Estimate | None = None
    solo_score: Estimate | None = None  # `score` for one player, under a name that a condition can use
    points: dict[str, Estimate] | None = None  # a game's, all seats together: tiles, matches, closes, hands
    discard_rate: Estimate | None = None  # games in which some tile is discarded
    discards: list[Discard] | None = None  # the commonest first

    # Only `run` and `simulate` add these.
    rules_decide: RulesDecide | None = None
    feel: Feel | None = None
    examples: list[Example] = []
    rescue_trials: list[RescueTrial] = []  # only for a run with a report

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

    def shares_behind(self, gap: str) -> list[float]:
        """The win shares of which "seat_gap" or "colour_gap" is the highest minus the lowest."""
        shares = self.win_share if gap == "seat_gap" else [colour.win_share for colour in self.colours or []]
        return [share.value for share in shares]

    def estimates(self) -> dict[str, Estimate]:
        """Every figure that is one estimate, which is what a condition may name."""
        return {name: value for name, value in self if isinstance(value, Estimate)}
