"""Every rule, declared once: its type, default, meaning and sentences. docs/rules.md defines them in full."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..errors import InputError, did_you_mean, listed, quoted
from ..formulas.counts import Number, parameter_value
from ..tiles.edges import Edge, edges_match, kind_name, kinds_on, struck
from ..tiles.shapes import Shape
from ..tiles.symbols import OwnColumns
from . import rule_types as takes
from .goals import EVERY_KIND, Goal, WrittenGoals, merged_goals, read_goals
from .mechanisms import mechanism_hint
from .rule_types import ANY, Needs, Rule, Takes, needs

_POINTS, _ROPES = needs("scoring", "points"), needs("scoring", "longest-rope")
_WINNERS = Needs(
    "a scoring and rivals", lambda rules: rules.scoring != "none" and max(rules.players) > 1, False
)
_DRAFT = needs("draw", "draft")
_GOALS = Needs("scoring = points and goals", lambda rules: rules.scored_goals)

Goals = Annotated[WrittenGoals, BeforeValidator(read_goals), Takes("a table of keys for each goal")]


def _paying(to: str) -> Needs:
    return Needs(f"a goal that pays {to}", lambda rules: any(goal.to == to for goal in rules.scored_goals))


def _table_sentence(rules: "Rules") -> str:
    if rules.table_radius:
        return f"The table reaches {rules.table_radius} tiles from the opening one."
    return f"The table is {rules.table} tiles." if rules.table_size else "The table has no rim."


def _loose_sentence(rules: "Rules") -> str:
    kinds = "Edges" if EVERY_KIND in rules.loose else f"Edges of {listed(rules.loose, most=64)}"
    return f"{kinds} need not match." if rules.loose else ""


def _goal_sentences(rules: "Rules") -> str:
    return " ".join(goal.sentence(rules.parameters) for goal in rules.scored_goals)


def rule(default: object, *declaration: Any, **more: Any) -> Any:
    """A field of `Rules`. The arguments after the default are those of `Rule`."""
    field: Any = Field(default)
    field.metadata.append(Rule(*declaration, **more))
    return field


class Rules(BaseModel):
    """A validated value for each rule. They stand in the order of a rule sheet."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # fmt: off
    players: takes.Players = rule((2, 3, 4), "Deal", "the player counts that the game is for", {})
    shape: takes.Word = rule("square", "Deal", "the tiles' shape, if the deck list does not show it", {
        "square": "", "hex": "The tiles are hexagons.", "domino": "The tiles are dominoes."})
    tables: takes.Word = rule("shared", "Deal", "whether players lay on one table", {
        "shared": "", "own": "Each player builds on a table of their own."}, tacit="All lay on one table.")
    hand: takes.Count = rule(5, "Deal", "tiles dealt to each player", {
        0: "No tiles are dealt.", ANY: "Each player is dealt {} tile{s}."}, lever=True)
    open_hands: takes.Switch = rule(False, "Deal", "whether players see each other's tiles", {
        False: "Hands are hidden.", True: "Hands lie face up."})
    set_aside: takes.CountOrRest = rule(0, "Deal", "tiles left out unseen after the deal", {
        0: "", "rest": "Set the rest aside unseen.", ANY: "Set {} tile{s} aside unseen."}, lever=True)
    market: takes.Market = rule(0, "Deal", "tiles that lie face up, to take instead of drawing", {
        0: "", ANY: "Turn up a market of {} tile{s}. To draw is to take one of them."})
    market_refill: takes.Word = rule("at-once", "Deal", "when the market is filled again", {
        "at-once": "It is filled again at once.", "when-empty": "It is filled again when it is empty."},
        Needs("a market", lambda rules: rules.market))

    draw: takes.Word = rule("refill", "Turn", "when a player draws", {
        "refill": "After each turn, draw back up to a full hand.",
        "before": "Begin each turn by drawing a tile.",
        "when-stuck": "Draw a tile when none in hand can be laid.",
        "until-playable": "Draw until a tile can be laid.",
        "draft": "Each round, turn up a line of tiles in order of rank. In the order of the last line, "
                 "players lay the tile that they picked, and pick from the new one."}, lever=True)
    picks: takes.Whole = rule(1, "Turn", "tiles that each player picks from a line", {
        1: "", 2: "Each player picks two tiles from a line."}, _DRAFT,
        tacit="Each player picks one tile from a line.")
    tiles_per_turn: takes.Positive = rule(1, "Turn", "the most that a player may lay in a turn", {
        1: "Lay one tile.", ANY: "Lay up to {} tiles."})
    one_kind_per_turn: takes.Switch = rule(False, "Turn", "whether they must all continue one kind", {
        True: "They must all continue one kind of route."},
        Needs("tiles_per_turn above 1", lambda rules: rules.tiles_per_turn > 1, warns=False),
        tacit="They may continue different kinds.")
    stuck: takes.Word = rule("pass", "Turn", "what a player does who cannot lay", {
        "pass": "A player who cannot lay passes.",
        "discard": "A player who cannot lay puts a tile out of the game.",
        "swap": "A player who cannot lay may trade a tile with the pile.",
        "redraw": "A player who cannot lay puts a tile out of the game, draws another and tries again."})
    followers: takes.Followers = rule(0, "Turn", "pieces that each player may put on tiles", {
        0: "", ANY: "Each player has {} follower{s}, and may put one on a free network of the tile just "
                    "laid. It comes back when that network is closed and paid for."},
        _paying("followers"))

    keep_open: takes.Word = rule("off", "Laying", "whether a move must leave room for another", {
        "off": "A tile may close off the table.",
        "one-end": "A tile must leave the table an open end.",
        "every-end": "A tile must leave an open end, and each end beside it must fit some tile of the deck."})
    rotations: takes.Whole = rule(4, "Laying", "how many ways round a tile may lie", {
        4: "Tiles may be turned any way.",
        6: "Tiles may be turned any way.",
        3: "Tiles may be turned by thirds only.",
        2: "Tiles may be given a half turn only.",
        1: "Tiles may not be turned."})
    table: takes.TableSize = rule("unbounded", "Laying", "the table's size, in tiles", _table_sentence)
    rim: takes.Word = rule("blank", "Laying", "what may touch the table's rim", {
        "blank": "Its rim is a blank edge.", "any": "Routes may run off it."},
        Needs("a table such as 7x7, not unbounded", lambda rules: rules.table != "unbounded"))
    match: takes.WordsByKind = rule({}, "Laying", "what a kind meets: _ is blank, * any other edge", {
        ANY: "Each {key} edge meets {}."}, example='wild = "*"')
    loose: takes.Kinds = rule((), "Laying", "kinds that need not match", _loose_sentence)
    must_match: takes.Word = rule("all", "Laying", "how many of the touching edges must match", {
        "all": "", "one": "Only one of the edges that a tile touches must match."},
        tacit="Every edge that a tile touches must match.")
    frame: takes.Frame = rule("none", "Laying", "the most that the tiles may span, wherever they lie", {
        "none": "", ANY: "A table's tiles must stay within {}."})

    ending: takes.Word = rule("out", "End", "when the game is finished", {
        "out": "The game ends when a hand is empty.",
        "last-round": "Once the pile is empty, everyone has one more turn.",
        "all-laid": "The game ends when no tile is left to lay."})
    rounds: takes.Target = rule(0, "End", "the most turns that each player has", {
        0: "", ANY: "It also ends after {} round{s}."})
    points_to_win: takes.Target = rule(0, "End", "a score that ends the game", {
        0: "", ANY: "It also ends when a player reaches {} point{s}."})
    equal_turns: takes.Switch = rule(False, "End", "whether the last round is played to its end", {
        False: "The round is not played out.", True: "The round is played out."},
        Needs("ending = out or points_to_win", lambda rules: rules.ending == "out" or rules.points_to_win),
        lever=True)

    scoring: takes.Word = rule("fewest-tiles", "Score", "what a score is", {
        "fewest-tiles": "Each tile left in hand costs a point.",
        "longest-rope": "Players score the rope of their secret colour, less the tiles in their hand.",
        "knots-tied": "A knot gains 1, a frayed or open end costs 2, and an unlaid tile costs 1.",
        "points": "Moves earn points.",
        "none": "Nobody scores or wins."})
    rope: takes.Word = rule("piece", "Score", "how a rope is measured", {
        "piece": "A rope is the colour's longest connected piece.",
        "from-start": "A rope is the colour's longest piece that lies on the opening tile.",
        "all": "A rope is all the tiles of its colour on the table."}, _ROPES)
    guessing: takes.Switch = rule(False, "Score", "whether players guess each other's colours", {
        True: "Each right guess at a rival's colour gains a point."}, _ROPES, tacit="Nobody guesses.")
    rope_breaks_ties: takes.Switch = rule(True, "Score", "whether the longer rope wins on equal scores", {
        True: "The longer rope wins between equal scores."}, _ROPES, tacit="Ropes break no ties.")
    match_points: takes.PointsByKind = rule({}, "Score", "earned for each edge laid against a tile", {
        ANY: "Each matched {key} edge earns {}."}, _POINTS, "road = 1")
    close_points: takes.PointsByKind = rule({}, "Score", "earned for each tile of a closed network", {
        ANY: "Closing a {key} earns {} for each of its tiles."}, _POINTS, "road = 2")
    goals: Goals = rule({}, "Score", "what else earns points, by a formula", _goal_sentences,
        _POINTS, 'roads = { of = "road", when = "closed", points = "2 * tiles" }')
    open_colours: takes.Switch = rule(False, "Score", "whether players see each other's colours", {
        False: "Each player draws a secret colour.", True: "Each player draws a colour and shows it."},
        _paying("colour"))
    hand_penalty: takes.Points = rule(0, "Score", "lost for each tile in hand at the end", {
        0: "", ANY: "Each tile left in hand costs {}."}, _POINTS)
    bonus: takes.PointsBySeat = rule({}, "Score", "a head start for a seat, by its number or last", {
        "last": "The last seat gets {} bonus point{s}.", ANY: "Seat {key} gets {} bonus point{s}."},
        Needs("a scoring", lambda rules: rules.scoring != "none", warns=False), "last = 1", lever=True)
    tie_break: takes.Names = rule((), "Score", "goals that earn nothing, but rank players who are level", {
        (): "", ANY: "Players who are level are ranked by {}."}, _GOALS)
    ties: takes.Word = rule("shared", "Score", "who wins when players are level", {
        "shared": "Players who tie share the win.",
        "earlier-seat": "The earlier seat wins a tie.",
        "later-seat": "The later seat wins a tie."}, _WINNERS, lever=True)

    early_below: takes.Share = rule(0.5, "Report", "a deadlock is early below this share of tiles", {})
    seconds_per_turn: takes.Seconds = rule(15, "Report", "only to show a game's length in minutes", {})
    # fmt: on

    parameters: dict[str, Number] = {}  # no rule: the values of the game's parameters that its goals name

    @property
    def table_size(self) -> tuple[int, int] | None:
        """Width and height, or None for a table that is no rectangle."""
        return takes.width_and_height(self.table)

    @property
    def table_radius(self) -> int | None:
        """Of a table of hexagons with a rim."""
        return int(self.table[3:]) if self.table.startswith("hex") else None

    @property
    def frame_size(self) -> tuple[int, int] | None:
        return takes.width_and_height(self.frame)

    @property
    def all_goals(self) -> list[Goal]:
        """Raises InputError unless each is whole, and `tie_break` names only goals."""
        names = [kind_name(name) for name in self.goals]
        for name in set(self.tie_break).difference(names):
            hint = did_you_mean(name, names) or f" The goals are {listed(names, most=32) or 'none so far'}."
            raise InputError(f"tie_break names {quoted(name)}, which is no goal.{hint}")
        return [
            Goal.written(name, keys, kind_name(name) in self.tie_break) for name, keys in self.goals.items()
        ]

    @property
    def scored_goals(self) -> list[Goal]:
        return self.all_goals if self.scoring == "points" else []

    def scored_among(self, kinds: Sequence[str]) -> frozenset[str]:
        """Those of these kinds whose networks can matter to a score."""
        if self.scoring != "points":
            return frozenset(kinds if self.scoring in ("longest-rope", "knots-tied") else ())
        goals = self.all_goals
        paid = (kind for kind in kinds if self.close_points.get(kind) or any(g.covers(kind) for g in goals))
        return frozenset([*paid, *(kind for goal in goals for kind in goal.bordered(kinds))])

    @property
    def own_columns(self) -> OwnColumns:
        goals = self.scored_goals
        symbols = frozenset(name for goal in goals for name in goal.names if name not in self.parameters)
        return OwnColumns(bool(goals), self.draw == "draft", symbols)

    @property
    def discards(self) -> bool:
        return self.stuck in ("discard", "redraw")

    @property
    def can_deadlock(self) -> bool:
        """False in a draft, and where players draw until the pile is empty and a last round ends the game."""
        drawn_out = self.ending == "last-round" and self.draw != "refill" and not self.discards
        return not drawn_out and self.draw != "draft"

    def without_loose(self, edge: Edge) -> Edge:
        """The part of an edge that must match."""
        return (
            struck(edge, kinds_on(edge) if EVERY_KIND in self.loose else self.loose) if self.loose else edge
        )

    def edges_fit(self, one: Edge, other: Edge) -> bool:
        return edges_match(self.without_loose(one), self.without_loose(other), self.match)

    def for_shape(self, shape: Shape) -> "Rules":
        """With the shape, and as many rotations as it has, unless those rules were given."""
        implied = {"shape": shape.name, "rotations": shape.rotation_rules[0]}
        new = {name: value for name, value in implied.items() if getattr(self, name) != value}
        new = {name: value for name, value in new.items() if name not in self.model_fields_set}
        return self.model_copy(update=new) if new else self

    def sentences(self, name: str) -> str:
        """What a rule sheet says of this rule; nothing, if it goes without saying or has no effect."""
        return RULES[name].sentences(getattr(self, name), self) if self.applies(name) else ""

    def applies(self, name: str) -> bool:
        """Whether the other rules leave this one any effect."""
        needed = RULES[name].needs
        return not needed or bool(needed.holds(self))

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude=None if self.parameters else {"parameters"})

    def changed(self, changes: Mapping[str, object], where: str) -> "Rules":
        """These rules with `changes`, whose keys may be dotted (`bonus.last`); `where` begins any error.

        A table such as `bonus` gains the entries given and keeps its others.
        """
        rules = self
        for key, value in changes.items():
            rules = rules._with(key, value, where)
        return rules

    def _with(self, key: str, value: object, where: str) -> "Rules":
        name, dot, entry = key.partition(".")
        if name == "parameters" and dot:
            return self.model_copy(update={name: self.parameters | {entry: parameter_value(value)}})
        check_rule(name, where)
        example = f": {name}.{RULES[name].example}" if RULES[name].example else ""
        problem: object = f"{value!r} will not do: {name} takes {values_of(name)}{example}."
        try:
            old = getattr(self, name)
            new = getattr(Rules.model_validate({name: {entry: value} if dot else value}), name)
            if isinstance(new, dict):
                new = merged_goals(old, new) if name == "goals" else old | new
            if new in choices_of(name) or not choices_of(name):
                return self.model_copy(update={name: new})
        except (ValidationError, InputError) as error:
            cause = error if isinstance(error, InputError) else error.errors()[0].get("ctx", {}).get("error")
            problem = cause if isinstance(cause, InputError) else problem
        raise InputError(f"{where}: {key}: {problem}")


def check_rule(name: str, where: str) -> None:
    if name not in RULES:
        hint = mechanism_hint(name) or did_you_mean(name, RULES) or f" The rules are {', '.join(RULES)}."
        raise InputError(f"{where}: there is no rule '{name}'.{hint}")


def _declared(kind: type) -> dict[str, Any]:
    fields = Rules.model_fields.items()
    return {name: part for name, field in fields for part in field.metadata if isinstance(part, kind)}


RULES: dict[str, Rule] = _declared(Rule)
# Those of the first release. A parameter may have any later rule's name, and `--set` then means the
# parameter.
FIRST_RULES = frozenset({
    *("players", "hand", "open_hands", "set_aside", "draw", "tiles_per_turn", "one_kind_per_turn", "stuck"),
    *("keep_open", "rotations", "table", "rim", "match", "ending", "equal_turns", "scoring", "bonus", "ties"),
    *("rope", "rope_breaks_ties", "guessing", "match_points", "close_points", "hand_penalty", "early_below"),
    "seconds_per_turn",
})  # fmt: skip
_TAKES: dict[str, Takes] = _declared(Takes)


def choices_of(name: str) -> list[Any]:
    """The values of a rule that is a choice among a few; otherwise none."""
    says = RULES[name].says
    return [] if name in _TAKES or callable(says) else list(says)


def values_of(name: str) -> str:
    """What a rule takes, in words."""
    return _TAKES[name].text if name in _TAKES else listed(choices_of(name), most=20, last="or")
