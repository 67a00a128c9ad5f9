"""Every rule is declared here, with its type, default, meaning and sentences. docs/rules.md defines them.

`Rule`, in rule.py, explains the arguments of each declaration. The module `takes` has the types of their
values.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..errors import InputError, did_you_mean, listed, plural, quoted
from ..formulas.counts import Number, parameter_value
from ..formulas.parser import name_in_brackets
from ..formulas.scopes import WORDS_OF_THE_GAME, PlacedFormula
from ..formulas.sentences import in_print
from ..formulas.translation import parse_formula
from ..formulas.words import TILE_LAID, YIELDING_WORDS, words_in
from ..limits import MAX_GOALS, MAX_KINDS
from ..tiles.deck import Deck, Row
from ..tiles.edges import Edge, edges_match, kind_name, kinds_on, struck
from ..tiles.shapes import SHAPES, Shape
from ..tiles.symbols import OwnColumns
from . import rule_types as takes
from .board import Board, board_from, printed_name
from .goals import EVERY_KIND, Goal, WrittenGoals, merged_goals, read_goals
from .mechanisms import mechanism_hint
from .rule import ANY, Family, Needs, Rule, Topic
from .rule_types import Takes

MOST_CHOICES_LISTED = 20  # This is more than any rule has, so that a list of choices is never cut short.

AnnotationT = TypeVar("AnnotationT")
Goals = Annotated[WrittenGoals, BeforeValidator(read_goals), Takes("a table of keys for each goal")]


def _needs_value(name: str, value: str) -> Needs["Rules"]:
    """Return the condition that the rule called `name` has this value."""
    return Needs(f"{name} = {value}", lambda rules: getattr(rules, name) == value)


def _needs_goal_paying(payee: str) -> Needs["Rules"]:
    """Return the condition that some goal has `payee` as its `to`."""
    return Needs(
        f"a goal that pays {payee}", lambda rules: any(goal.to == payee for goal in rules.scored_goals)
    )


_NEEDS_POINTS = _needs_value("scoring", "points")
_NEEDS_ROPES = _needs_value("scoring", "longest-rope")
_NEEDS_DRAFT = _needs_value("draw", "draft")
_NEEDS_GOALS: Needs["Rules"] = Needs("scoring = points and goals", lambda rules: rules.scored_goals)
_NEEDS_WINNERS: Needs["Rules"] = Needs(
    "a scoring and rivals", lambda rules: rules.scoring != "none" and max(rules.players) > 1, warns=False
)
# Each condition on moves has the words that it may not use.
_BARRED_WORDS: dict[str, frozenset[str]] = {
    "may_lay": WORDS_OF_THE_GAME | {"closes"},
    "must_lay": WORDS_OF_THE_GAME | {"closes"},
    "again": frozenset(),
}


def _table_sentence(rules: "Rules") -> str:
    """Return what a rule sheet says of the table's size. A board has a sentence of its own."""
    if rules.board:
        return ""
    if rules.table_radius:
        return f"The table reaches {rules.table_radius} tiles from the opening one."
    return f"The table is {rules.table} tiles." if rules.table_size else "The table has no rim."


def _loose_sentence(rules: "Rules") -> str:
    """Return what a rule sheet says of the kinds that need not match."""
    if not rules.loose:
        return ""
    edges = "Edges" if EVERY_KIND in rules.loose else f"Edges of {listed(rules.loose, most=MAX_KINDS)}"
    return f"{edges} need not match."


def _goal_sentences(rules: "Rules") -> str:
    """Return what a rule sheet says of all the goals."""
    return " ".join(goal.sentence(rules.parameters) for goal in rules.scored_goals)


def _goals_family(rules: "Rules") -> Family:
    """Return the family of the engine's code that the goals need."""
    return "extras" if all(goal.is_basic for goal in rules.scored_goals) else "formulas"


def _board_sentence(rules: "Rules") -> str:
    """Return what a rule sheet says of the board."""
    board = rules.board_layout
    if not board:
        return ""
    whose = "each player's board, which has" if rules.tables == "own" else "the board, which has"
    sentence = f"Tiles are laid on {whose} {board.empty_cells} empty {plural('space', board.empty_cells)}."
    return sentence + (" The tiles that are printed on it are nobody's." if board.printed else "")


def _condition_sentence(name: str, sentence: str) -> Callable[["Rules"], str]:
    """Return the function that words the rule `name`, by putting its condition at the {} in `sentence`."""

    def says(rules: "Rules") -> str:
        placed = rules.conditions.get(name)
        return sentence.format(f"“{in_print(placed.formula, rules.parameters)}”") if placed else ""

    return says


def rule(
    *,
    default: object,
    topic: Topic,
    about: str,
    family: Family | Mapping[Any, Family] | Callable[["Rules"], Family],
    says: Mapping[Any, str] | Callable[["Rules"], str] | None = None,
    needs: Needs["Rules"] | None = None,
    example: str = "",
    lever: bool = False,
    tacit: str = "",
) -> Any:
    """Return a field of `Rules` with this default, annotated with a `Rule` made of the other arguments."""
    field: Any = Field(default)
    field.metadata.append(Rule(topic, about, family, says or {}, needs, example, lever, tacit))
    return field


class Rules(BaseModel):
    """This holds a validated value for each rule. They stand in the order of a rule sheet."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    players: takes.PlayerCounts = rule(
        default=(2, 3, 4),
        topic="Deal",
        about="the player counts that the game is for",
        family="core",
    )
    shape: takes.Choice = rule(
        default="square",
        topic="Deal",
        about="the tiles' shape, if the deck list does not show it",
        family="core",
        says={"square": "", "hex": "The tiles are hexagons.", "domino": "The tiles are dominoes."},
    )
    tables: takes.Choice = rule(
        default="shared",
        topic="Deal",
        about="whether players lay on one table",
        family="extras",
        says={"shared": "", "own": "Each player builds on a table of their own."},
        tacit="All lay on one table.",
    )
    hand: takes.Count = rule(
        default=5,
        topic="Deal",
        about="tiles dealt to each player",
        family="core",
        says={0: "No tiles are dealt.", ANY: "Each player is dealt {} tile{s}."},
        lever=True,
    )
    open_hands: takes.Switch = rule(
        default=False,
        topic="Deal",
        about="whether players see each other's tiles",
        family="core",
        says={False: "Hands are hidden.", True: "Hands lie face up."},
    )
    set_aside: takes.CountOrRest = rule(
        default=0,
        topic="Deal",
        about="tiles left out unseen after the deal",
        family="core",
        says={0: "", "rest": "Set the rest aside unseen.", ANY: "Set {} tile{s} aside unseen."},
        lever=True,
    )
    market: takes.Market = rule(
        default=0,
        topic="Deal",
        about="tiles that lie face up, to take instead of drawing",
        family="extras",
        says={0: "", ANY: "Turn up a market of {} tile{s}. To draw is to take one of them."},
    )
    market_refill: takes.Choice = rule(
        default="at-once",
        topic="Deal",
        about="when the market is filled again",
        family="extras",
        says={"at-once": "It is filled again at once.", "when-empty": "It is filled again when it is empty."},
        needs=Needs("a market", lambda rules: rules.market),
    )
    shared_cards: takes.Cards = rule(
        default=0,
        topic="Deal",
        about="goals with card = true that are turned up for everybody",
        family="formulas",
        says={0: "", ANY: "Turn up {} goal card{s} at random, for everybody."},
    )
    secret_cards: takes.Cards = rule(
        default=0,
        topic="Deal",
        about="goals with card = true that each player holds in secret",
        family="formulas",
        says={0: "", ANY: "Deal each player {} secret goal card{s}, for them alone."},
    )

    draw: takes.Choice = rule(
        default="refill",
        topic="Turn",
        about="when a player draws",
        family={"draft": "extras", ANY: "core"},
        says={
            "refill": "After each turn, draw back up to a full hand.",
            "before": "Begin each turn by drawing a tile.",
            "when-stuck": "Draw a tile when none in hand can be laid.",
            "until-playable": "Draw until a tile can be laid.",
            "draft": "Each round, turn up a line of tiles in order of rank. In the order of the last "
            "line, players lay the tile that they picked, and pick from the new one.",
        },
        lever=True,
    )
    picks: takes.Whole = rule(
        default=1,
        topic="Turn",
        about="tiles that each player picks from a line",
        family="extras",
        says={1: "", 2: "Each player picks two tiles from a line."},
        needs=_NEEDS_DRAFT,
        tacit="Each player picks one tile from a line.",
    )
    tiles_per_turn: takes.Positive = rule(
        default=1,
        topic="Turn",
        about="the most that a player may lay in a turn",
        family="networks",
        says={1: "Lay one tile.", ANY: "Lay up to {} tiles."},
    )
    one_kind_per_turn: takes.Switch = rule(
        default=False,
        topic="Turn",
        about="whether they must all continue one kind",
        family="networks",
        says={True: "They must all continue one kind of route."},
        needs=Needs("tiles_per_turn above 1", lambda rules: rules.tiles_per_turn > 1, warns=False),
        tacit="They may continue different kinds.",
    )
    stuck: takes.Choice = rule(
        default="pass",
        topic="Turn",
        about="what a player does who cannot lay",
        family={"redraw": "extras", ANY: "core"},
        says={
            "pass": "A player who cannot lay passes.",
            "discard": "A player who cannot lay puts a tile out of the game.",
            "swap": "A player who cannot lay may trade a tile with the pile.",
            "redraw": "A player who cannot lay puts a tile out of the game, draws another and tries again.",
        },
    )
    followers: takes.Followers = rule(
        default=0,
        topic="Turn",
        about="pieces that each player may put on tiles",
        family="extras",
        says={
            0: "",
            ANY: "Each player has {} follower{s}, and may put one on a free network of the tile just "
            "laid. It comes back when that network is closed and paid for.",
        },
        needs=_needs_goal_paying("followers"),
    )
    again: takes.Condition = rule(
        default="",
        topic="Turn",
        about="when a tile earns an extra turn",
        family="formulas",
        says=_condition_sentence("again", "Whoever lays a tile for which {} holds has an extra turn."),
        example='"closes(road)"',
    )

    keep_open: takes.Choice = rule(
        default="off",
        topic="Laying",
        about="whether a move must leave room for another",
        family="core",
        says={
            "off": "A tile may close off the table.",
            "one-end": "A tile must leave the table an open end.",
            "every-end": (
                "A tile must leave an open end, and each end beside it must fit some tile of the deck."
            ),
        },
    )
    rotations: takes.Whole = rule(
        default=4,
        topic="Laying",
        about="how many ways round a tile may lie",
        family="core",
        says={
            4: "Tiles may be turned any way.",
            6: "Tiles may be turned any way.",
            3: "Tiles may be turned by thirds only.",
            2: "Tiles may be given a half turn only.",
            1: "Tiles may not be turned.",
        },
    )
    table: takes.TableSize = rule(
        default="unbounded",
        topic="Laying",
        about="the table's size, in tiles",
        family="core",
        says=_table_sentence,
    )
    board: takes.BoardText = rule(
        default="",
        topic="Laying",
        about="the table's cells, with any marks and printed tiles",
        family="formulas",
        says=_board_sentence,
        example='[". gold .", ". @ .", "# . #"]',
    )
    rim: takes.Choice = rule(
        default="blank",
        topic="Laying",
        about="what may touch the table's rim",
        family="core",
        says={"blank": "Its rim is a blank edge.", "any": "Routes may run off it."},
        needs=Needs(
            "a board, or a table such as 7x7", lambda rules: rules.table != "unbounded" or rules.board
        ),
    )
    match: takes.WordsByKind = rule(
        default={},
        topic="Laying",
        about="what a kind meets: _ is blank, * any other edge",
        family="core",
        says={ANY: "Each {key} edge meets {}."},
        example='wild = "*"',
    )
    loose: takes.Kinds = rule(
        default=(),
        topic="Laying",
        about="kinds that need not match",
        family="core",
        says=_loose_sentence,
    )
    must_match: takes.Choice = rule(
        default="all",
        topic="Laying",
        about="how many of the touching edges must match",
        family="extras",
        says={"all": "", "one": "Only one of the edges that a tile touches must match."},
        tacit="Every edge that a tile touches must match.",
    )
    frame: takes.FrameSize = rule(
        default="none",
        topic="Laying",
        about="the most that the tiles may span, wherever they lie",
        family="extras",
        says={"none": "", ANY: "A table's tiles must stay within {}."},
    )
    may_lay: takes.Condition = rule(
        default="",
        topic="Laying",
        about="what must hold wherever a tile is laid",
        family="formulas",
        says=_condition_sentence("may_lay", "A tile may be laid only where {} then holds for it."),
        example='"next_to(yours) or on_table(yours) == 1"',
    )
    must_lay: takes.Condition = rule(
        default="",
        topic="Laying",
        about="which moves come first, if a player has any",
        family="formulas",
        says=_condition_sentence(
            "must_lay", "If a tile can be laid so that {} holds, no other move will do."
        ),
        example='"touching >= 3"',
    )

    ending: takes.Choice = rule(
        default="out",
        topic="End",
        about="when the game is finished",
        family="core",
        says={
            "out": "The game ends when a hand is empty.",
            "last-round": "Once the pile is empty, everyone has one more turn.",
            "all-laid": "The game ends when no tile is left to lay.",
        },
    )
    rounds: takes.Target = rule(
        default=0,
        topic="End",
        about="the most rounds that are played",
        family="core",
        says={0: "", ANY: "It also ends after {} round{s}."},
    )
    points_to_win: takes.Target = rule(
        default=0,
        topic="End",
        about="a score that ends the game",
        family="extras",
        says={0: "", ANY: "It also ends when a player reaches {} point{s}."},
    )
    equal_turns: takes.Switch = rule(
        default=False,
        topic="End",
        about="whether the last round is played to its end",
        family="core",
        says={False: "The round is not played out.", True: "The round is played out."},
        needs=Needs(
            "ending = out or points_to_win", lambda rules: rules.ending == "out" or rules.points_to_win
        ),
        lever=True,
    )

    scoring: takes.Choice = rule(
        default="fewest-tiles",
        topic="Score",
        about="what a score is",
        family={"none": "core", ANY: "networks"},
        says={
            "fewest-tiles": "Each tile left in hand costs a point.",
            "longest-rope": "Players score the rope of their secret colour, less the tiles in their hand.",
            "knots-tied": "A knot gains 1, a frayed or open end costs 2, and an unlaid tile costs 1.",
            "points": "Moves earn points.",
            "none": "Nobody scores or wins.",
        },
    )
    rope: takes.Choice = rule(
        default="piece",
        topic="Score",
        about="how a rope is measured",
        family="networks",
        says={
            "piece": "A rope is the colour's longest connected piece.",
            "from-start": "A rope is the colour's longest piece that lies on the opening tile.",
            "all": "A rope is all the tiles of its colour on the table.",
        },
        needs=_NEEDS_ROPES,
    )
    guessing: takes.Switch = rule(
        default=False,
        topic="Score",
        about="whether players guess each other's colours",
        family="networks",
        says={True: "Each right guess at a rival's colour gains a point."},
        needs=_NEEDS_ROPES,
        tacit="Nobody guesses.",
    )
    rope_breaks_ties: takes.Switch = rule(
        default=True,
        topic="Score",
        about="whether the longer rope wins on equal scores",
        family="networks",
        says={True: "The longer rope wins between equal scores."},
        needs=_NEEDS_ROPES,
        tacit="Ropes break no ties.",
    )
    match_points: takes.PointsByKind = rule(
        default={},
        topic="Score",
        about="earned for each edge laid against a tile",
        family="networks",
        says={ANY: "Each matched {key} edge earns {}."},
        needs=_NEEDS_POINTS,
        example="road = 1",
    )
    close_points: takes.PointsByKind = rule(
        default={},
        topic="Score",
        about="earned for each tile of a closed network",
        family="networks",
        says={ANY: "Closing a {key} earns {} for each of its tiles."},
        needs=_NEEDS_POINTS,
        example="road = 2",
    )
    goals: Goals = rule(
        default={},
        topic="Score",
        about="what else earns points, by a formula",
        family=_goals_family,
        says=_goal_sentences,
        needs=_NEEDS_POINTS,
        example='roads = { of = "road", when = "closed", points = "2 * tiles" }',
    )
    open_colours: takes.Switch = rule(
        default=False,
        topic="Score",
        about="whether players see each other's colours",
        family="extras",
        says={False: "Each player draws a secret colour.", True: "Each player draws a colour and shows it."},
        needs=_needs_goal_paying("colour"),
    )
    hand_penalty: takes.Points = rule(
        default=0,
        topic="Score",
        about="lost for each tile in hand at the end",
        family="networks",
        says={0: "", ANY: "Each tile left in hand costs {}."},
        needs=_NEEDS_POINTS,
    )
    bonus: takes.PointsBySeat = rule(
        default={},
        topic="Score",
        about="a head start for a seat, by its number or last",
        family="core",
        says={"last": "The last seat gets {} bonus point{s}.", ANY: "Seat {key} gets {} bonus point{s}."},
        needs=Needs("a scoring", lambda rules: rules.scoring != "none", warns=False),
        example="last = 1",
        lever=True,
    )
    tie_break: takes.Names = rule(
        default=(),
        topic="Score",
        about="goals that earn nothing, but rank players who are level",
        family="extras",
        says={(): "", ANY: "Players who are level are ranked by {}."},
        needs=_NEEDS_GOALS,
    )
    ties: takes.Choice = rule(
        default="shared",
        topic="Score",
        about="who wins when players are level",
        family="core",
        says={
            "shared": "Players who tie share the win.",
            "earlier-seat": "The earlier seat wins a tie.",
            "later-seat": "The later seat wins a tie.",
        },
        needs=_NEEDS_WINNERS,
        lever=True,
    )

    early_below: takes.Share = rule(
        default=0.5,
        topic="Report",
        about="a deadlock is early below this share of tiles",
        family="core",
    )
    seconds_per_turn: takes.Seconds = rule(
        default=15,
        topic="Report",
        about="only to show a game's length in minutes",
        family="core",
    )

    # This is no rule. It holds the values of those of the game's parameters that its formulas name.
    parameters: dict[str, Number] = {}
    # Nor is this, and it is never saved. It has those of YIELDING_WORDS that the formulas use as words, since
    # no parameter or column has their names. `for_deck` fills it in, and until then they count as columns.
    free_words: frozenset[str] = Field(default=frozenset(), exclude=True)

    @property
    def table_size(self) -> tuple[int, int] | None:
        """Return the table's width and height, or None if it is no rectangle."""
        return takes.width_and_height(self.table)

    @property
    def table_radius(self) -> int | None:
        """Return how far a table such as hex4 reaches from the opening tile, or None for any other table."""
        return int(self.table.removeprefix("hex")) if self.table.startswith("hex") else None

    @property
    def frame_size(self) -> tuple[int, int] | None:
        """Return the frame's width and height, or None if there is no frame."""
        return takes.width_and_height(self.frame)

    @property
    def board_layout(self) -> Board | None:
        """Return the board's cells, marks and printed tiles, or None if there is no board."""
        return board_from(self.board, SHAPES[self.shape]) if self.board else None

    def is_printed(self, row: Row) -> bool:
        """Return whether the board prints this row, so that none of its copies is in the pile."""
        board = self.board_layout
        return board is not None and printed_name(row.name) in board.printed_copies

    @property
    def all_goals(self) -> list[Goal]:
        """Return the goals, scored or not. Raise InputError for one that is unsound or that is not there."""
        names = [kind_name(name) for name in self.goals]
        for name in self.tie_break:
            if name not in names:
                known = f" The goals are {listed(names, most=MAX_GOALS) or 'none so far'}."
                hint = did_you_mean(name, names) or known
                raise InputError(f"tie_break names {quoted(name)}, which is no goal.{hint}")
        return [
            Goal.written(name, keys, kind_name(name) in self.tie_break, self.free_words)
            for name, keys in self.goals.items()
        ]

    @property
    def scored_goals(self) -> list[Goal]:
        """Return the goals that count, which are none unless the scoring is by points."""
        return self.all_goals if self.scoring == "points" else []

    @property
    def cards(self) -> list[Goal]:
        """Return the scored goals that make the deck of cards."""
        return [goal for goal in self.scored_goals if goal.card]

    @property
    def conditions(self) -> dict[str, PlacedFormula]:
        """Return the conditions on moves that are set, by their rules' names, with their words checked."""
        conditions = {}
        for name, barred in _BARRED_WORDS.items():
            if text := getattr(self, name):
                formula = parse_formula(text, self.free_words)
                why_barred = f"{name} asks only how the table would look with the tile on it"
                conditions[name] = PlacedFormula(name, formula, TILE_LAID, barred, why_barred)
                conditions[name].check_words()
        return conditions

    @property
    def formulas(self) -> list[PlacedFormula]:
        """Return every formula in force: those of the scored goals, and then the conditions on moves."""
        of_goals = (placed for goal in self.scored_goals for placed in goal.formulas)
        return [*of_goals, *self.conditions.values()]

    @property
    def names(self) -> set[str]:
        """Return the parameters and symbols that any formula names, even an unscored goal's."""
        of_conditions = (name for placed in self.conditions.values() for name in placed.formula.names)
        return {*of_conditions, *(name for goal in self.all_goals for name in goal.names)}

    def closed_among(self, kinds: Sequence[str]) -> frozenset[str]:
        """Return those of these kinds that some formula asks `closes` about."""
        terms = (term for placed in self.formulas for term, _ in words_in(placed.formula))
        asked = {kind for term in terms if term.name == "closes" for kind in term.arguments}
        return frozenset(kind for kind in kinds if name_in_brackets(kind) in asked)

    def scored_among(self, kinds: Sequence[str]) -> frozenset[str]:
        """Return those of these kinds whose networks can matter to a score, or to an extra turn."""
        if self.scoring in ("longest-rope", "knots-tied"):
            return frozenset(kinds)
        if self.scoring != "points":
            return self.closed_among(kinds)
        scored = {*self.closed_among(kinds), *(kind for kind in kinds if self.close_points.get(kind))}
        for goal in self.all_goals:
            # A kind matters too if a goal only counts its networks as neighbours.
            scored.update(filter(goal.covers, kinds), goal.bordered(kinds))
        return frozenset(scored)

    @property
    def own_columns(self) -> OwnColumns:
        """Return those of the designer's own columns that these rules read.

        Every name in a formula that is neither one of its words nor a parameter is a symbol's column.
        """
        names = frozenset(name for placed in self.formulas for name in placed.formula.names)
        symbols = names.difference(self.parameters)
        return OwnColumns(site=bool(self.scored_goals), rank=self.draw == "draft", symbols=symbols)

    @property
    def discards(self) -> bool:
        """Return whether a player who cannot lay puts a tile out of the game."""
        return self.stuck in ("discard", "redraw")

    @property
    def can_deadlock(self) -> bool:
        """Return whether a game can end because nobody can lay.

        A draft cannot, as a tile that fits nowhere is discarded. Nor can a game with a last round in which
        stuck players go on drawing: the pile then runs out, which begins that round.
        """
        pile_runs_out = self.ending == "last-round" and self.draw != "refill" and not self.discards
        return not pile_runs_out and self.draw != "draft"

    def without_loose(self, edge: Edge) -> Edge:
        """Return the edge without its `loose` kinds, which leaves the part that must match."""
        if not self.loose:
            return edge
        return struck(edge, kinds_on(edge) if EVERY_KIND in self.loose else self.loose)

    def edges_fit(self, edge: Edge, other: Edge) -> bool:
        """Return whether two edges may touch, given the match lists and the loose kinds."""
        return edges_match(self.without_loose(edge), self.without_loose(other), self.match)

    def for_shape(self, shape: Shape) -> "Rules":
        """Return these rules with the `shape` and `rotations` that a deck implies, unless they were given."""
        implied = {"shape": shape.name, "rotations": shape.rotation_rules[0]}
        changes = {
            name: value
            for name, value in implied.items()
            if getattr(self, name) != value and name not in self.model_fields_set
        }
        return self.model_copy(update=changes) if changes else self

    def for_deck(self, deck: Deck) -> "Rules":
        """Return these rules with the shape that a deck implies, and with `free_words` right for it."""
        rules = self.for_shape(deck.shape)
        unbound = rules.model_copy(update={"free_words": frozenset()})
        free_words = (unbound.own_columns.symbols & YIELDING_WORDS) - deck.symbols
        return rules.model_copy(update={"free_words": free_words})

    def sentences(self, name: str) -> str:
        """Return what a rule sheet says of a rule: nothing, if it goes without saying or has no effect."""
        return RULES[name].sentences(getattr(self, name), self) if self.applies(name) else ""

    def applies(self, name: str) -> bool:
        """Return whether the other rules leave the one called `name` any effect."""
        condition = RULES[name].needs
        return not condition or bool(condition.holds(self))

    def families(self) -> set[Family]:
        """Return the families of the engine's code that are needed by the rules in force."""
        return {
            declaration.family_for(getattr(self, name), self)
            for name, declaration in RULES.items()
            if getattr(self, name) != Rules.model_fields[name].default and self.applies(name)
        }

    def to_json(self) -> dict[str, Any]:
        """Return the rules as a saved result holds them.

        Those of the family "formulas" are there only when set, so other games' files and fingerprints do not
        depend on them.
        """
        unset = {name for name in RULES if RULES[name].family == "formulas" and not getattr(self, name)}
        return {name: value for name, value in self.all_values().items() if name not in unset}

    def all_values(self) -> dict[str, Any]:
        """Return every rule's value as JSON. `parameters` is there only if it has entries."""
        return self.model_dump(mode="json", exclude=None if self.parameters else {"parameters"})

    def changed(self, changes: Mapping[str, object], where: str) -> "Rules":
        """Return these rules with `changes`, whose keys may be dotted, as `bonus.last` is.

        A table such as `bonus` gains the entries given and keeps its others. `where` begins any error.
        """
        rules = self
        for key, value in changes.items():
            rules = rules._with_change(key, value, where)
        return rules

    def _with_change(self, key: str, value: object, where: str) -> "Rules":
        """Return these rules with one of the changes that `changed` makes."""
        name, dot, entry = key.partition(".")
        if name == "parameters" and dot:
            return self.model_copy(update={name: self.parameters | {entry: parameter_value(value)}})
        check_rule(name, where)
        try:
            new_value = self._merged_value(name, {entry: value} if dot else value)
        except InputError as error:
            raise InputError(f"{where}: {key}: {error}") from None
        except ValueError:
            example = f": {example_of(name)}" if RULES[name].example else ""
            problem = f"{value!r} will not do: {name} takes {values_of(name)}{example}."
            raise InputError(f"{where}: {key}: {problem}") from None
        return self.model_copy(update={name: new_value})

    def _merged_value(self, name: str, written: object) -> object:
        """Return a rule's validated value. If that is a table, it includes the entries that it has now.

        Raises:
            InputError: If a validator has its own words for what is wrong.
            ValueError: If the value is simply not one that the rule takes.
        """
        try:
            value = getattr(Rules.model_validate({name: written}), name)
        except ValidationError as error:
            cause = error.errors()[0].get("ctx", {}).get("error")
            raise (cause if isinstance(cause, InputError) else error) from None
        if name == "goals":
            return merged_goals(self.goals, value)
        if isinstance(value, dict):
            return getattr(self, name) | value
        if choices_of(name) and value not in choices_of(name):
            raise ValueError("not one of the choices")
        return value


def _annotations(annotation_type: type[AnnotationT]) -> dict[str, AnnotationT]:
    """Return the annotation of this type for each field of `Rules` that has one."""
    return {
        name: annotation
        for name, field in Rules.model_fields.items()
        for annotation in field.metadata
        if isinstance(annotation, annotation_type)
    }


RULES: dict[str, Rule[Rules]] = _annotations(Rule)
_TAKES = _annotations(Takes)
# These are the rules of the first release. A stored game file may have a parameter with the name of any later
# rule, and `--set` then means the parameter.
FIRST_RULES = frozenset({
    "players", "hand", "open_hands", "set_aside", "draw", "tiles_per_turn", "one_kind_per_turn", "stuck",
    "keep_open", "rotations", "table", "rim", "match", "ending", "equal_turns", "scoring", "bonus", "ties",
    "rope", "rope_breaks_ties", "guessing", "match_points", "close_points", "hand_penalty", "early_below",
    "seconds_per_turn",
})  # fmt: skip


def check_rule(name: str, where: str) -> None:
    """Raise an InputError that begins with `where`, unless there is a rule called `name`."""
    if name not in RULES:
        hint = mechanism_hint(name) or did_you_mean(name, RULES) or f" The rules are {', '.join(RULES)}."
        raise InputError(f"{where}: there is no rule '{name}'.{hint}")


def choices_of(name: str) -> list[Any]:
    """Return the values of a rule that is a choice among a few, or an empty list for any other rule."""
    sentences = RULES[name].says
    return [] if name in _TAKES or callable(sentences) else list(sentences)


def example_of(name: str) -> str:
    """Return a line of a game file that gives the rule `name` its declared example."""
    is_table = Rules.model_fields[name].default == {}
    return f"{name}{'.' if is_table else ' = '}{RULES[name].example}"


def values_of(name: str) -> str:
    """Return in words which values a rule takes."""
    if name in _TAKES:
        return _TAKES[name].text
    return listed(choices_of(name), most=MOST_CHOICES_LISTED, last="or")
