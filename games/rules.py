"""Every rule, declared once: its type, default, meaning and sentences. docs/rules.md defines them in full."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from . import rule_types as takes
from .edges import Edge, edges_match
from .errors import InputError, did_you_mean, listed
from .rule_types import ANY, Needs, Rule, Takes, needs
from .rule_types import parse_players as parse_players
from .rule_types import write_players as write_players

_POINTS, _ROPES = needs("scoring", "points"), needs("scoring", "longest-rope")
_WINNERS = Needs(
    "a scoring and rivals", lambda rules: rules.scoring != "none" and max(rules.players) > 1, False
)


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
    hand: takes.Count = rule(5, "Deal", "tiles dealt to each player", {
        0: "No tiles are dealt.", ANY: "Each player is dealt {} tile{s}."}, lever=True)
    open_hands: takes.Switch = rule(False, "Deal", "whether players see each other's tiles", {
        False: "Hands are hidden.", True: "Hands lie face up."})
    set_aside: takes.CountOrRest = rule(0, "Deal", "tiles left out unseen after the deal", {
        0: "", "rest": "Set the rest aside unseen.", ANY: "Set {} tile{s} aside unseen."}, lever=True)

    draw: takes.Word = rule("refill", "Turn", "when a player draws", {
        "refill": "After each turn, draw back up to a full hand.",
        "before": "Begin each turn by drawing a tile.",
        "when-stuck": "Draw a tile when none in hand can be laid.",
        "until-playable": "Draw until a tile can be laid."}, lever=True)
    tiles_per_turn: takes.Positive = rule(1, "Turn", "the most that a player may lay in a turn", {
        1: "Lay one tile.", ANY: "Lay up to {} tiles."})
    one_kind_per_turn: takes.Switch = rule(False, "Turn", "whether they must all continue one kind", {
        True: "They must all continue one kind of route."},
        Needs("tiles_per_turn above 1", lambda rules: rules.tiles_per_turn > 1, warns=False))
    stuck: takes.Word = rule("pass", "Turn", "what a player does who cannot lay", {
        "pass": "A player who cannot lay passes.",
        "discard": "A player who cannot lay puts a tile out of the game.",
        "swap": "A player who cannot lay may trade a tile with the pile."})

    keep_open: takes.Word = rule("off", "Laying", "whether a move must leave room for another", {
        "off": "A tile may close off the table.",
        "one-end": "A tile must leave the table an open end.",
        "every-end": "A tile must leave an open end, and each end beside it must fit some tile of the deck."})
    rotations: takes.Whole = rule(4, "Laying", "how many ways round a tile may lie", {
        4: "Tiles may be turned any way.",
        2: "Tiles may be given a half turn only.",
        1: "Tiles may not be turned."})
    table: takes.TableSize = rule("unbounded", "Laying", "the table's size, in tiles", {
        "unbounded": "The table has no rim.", ANY: "The table is {} tiles."})
    rim: takes.Word = rule("blank", "Laying", "what may touch the table's rim", {
        "blank": "Its rim is a blank edge.", "any": "Routes may run off it."},
        Needs("a table such as 7x7, not unbounded", lambda rules: rules.table != "unbounded"))
    match: takes.WordsByKind = rule({}, "Laying", "what a kind meets: _ is blank, * any other edge", {
        ANY: "Each {key} edge meets {}."}, example='wild = "*"')

    ending: takes.Word = rule("out", "End", "when the game is finished", {
        "out": "The game ends when a hand is empty.",
        "last-round": "Once the pile is empty, everyone has one more turn.",
        "all-laid": "The game ends when no tile is left to lay."})
    equal_turns: takes.Switch = rule(False, "End", "whether the last round is played to its end", {
        False: "The round is not played out.", True: "The round is played out."}, needs("ending", "out"),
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
        True: "Each right guess at a rival's colour gains a point."}, _ROPES)
    rope_breaks_ties: takes.Switch = rule(True, "Score", "whether the longer rope wins on equal scores", {
        True: "The longer rope wins between equal scores."}, _ROPES)
    match_points: takes.PointsByKind = rule({}, "Score", "earned for each edge laid against a tile", {
        ANY: "Each matched {key} edge earns {}."}, _POINTS, "road = 1")
    close_points: takes.PointsByKind = rule({}, "Score", "earned for each tile of a closed network", {
        ANY: "Closing a {key} earns {} for each of its tiles."}, _POINTS, "road = 2")
    hand_penalty: takes.Points = rule(0, "Score", "lost for each tile in hand at the end", {
        0: "", ANY: "Each tile left in hand costs {}."}, _POINTS)
    bonus: takes.PointsBySeat = rule({}, "Score", "a head start for a seat, by its number or last", {
        "last": "The last seat gets {} bonus point{s}.", ANY: "Seat {key} gets {} bonus point{s}."},
        Needs("a scoring", lambda rules: rules.scoring != "none", warns=False), "last = 1", lever=True)
    ties: takes.Word = rule("shared", "Score", "who wins when players are level", {
        "shared": "Players who tie share the win.",
        "earlier-seat": "The earlier seat wins a tie.",
        "later-seat": "The later seat wins a tie."}, _WINNERS, lever=True)

    early_below: takes.Share = rule(0.5, "Report", "a deadlock is early below this share of tiles", {})
    seconds_per_turn: takes.Seconds = rule(15, "Report", "only to show a game's length in minutes", {})
    # fmt: on

    @property
    def table_size(self) -> tuple[int, int] | None:
        """Width and height, or None for a table with no rim."""
        width, _, height = self.table.partition("x")
        return (int(width), int(height)) if height else None

    @property
    def can_deadlock(self) -> bool:
        """False where players draw until the pile is empty and the last round then ends the game."""
        return not (self.ending == "last-round" and self.draw != "refill" and self.stuck != "discard")

    def edges_fit(self, one: Edge, other: Edge) -> bool:
        return edges_match(one, other, self.match)

    def applies(self, name: str) -> bool:
        """Whether the other rules leave this one any effect."""
        needed = RULES[name].needs
        return not needed or bool(needed.holds(self))

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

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
        if name not in RULES:
            hint = did_you_mean(name, RULES) or f" The rules are {', '.join(RULES)}."
            raise InputError(f"{where}: there is no rule '{name}'.{hint}")
        example = f": {name}.{RULES[name].example}" if RULES[name].example else ""
        problem: object = f"{value!r} will not do: {name} takes {values_of(name)}{example}."
        try:
            new = getattr(Rules.model_validate({name: {entry: value} if dot else value}), name)
            if new in choices_of(name) or not choices_of(name):
                return self.model_copy(
                    update={name: getattr(self, name) | new if isinstance(new, dict) else new}
                )
        except ValidationError as error:
            cause = error.errors()[0].get("ctx", {}).get("error")
            problem = cause if isinstance(cause, InputError) else problem
        raise InputError(f"{where}: {key}: {problem}")


def _declared(kind: type) -> dict[str, Any]:
    fields = Rules.model_fields.items()
    return {name: part for name, field in fields for part in field.metadata if isinstance(part, kind)}


RULES: dict[str, Rule] = _declared(Rule)
_TAKES: dict[str, Takes] = _declared(Takes)


def choices_of(name: str) -> list[Any]:
    """The values of a rule that is a choice among a few; otherwise none."""
    return [] if name in _TAKES else list(RULES[name].says)


def values_of(name: str) -> str:
    """What a rule takes, in words."""
    return _TAKES[name].text if name in _TAKES else listed(choices_of(name), most=20, last="or")
