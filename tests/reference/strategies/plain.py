"""Decks and rules for square tiles on one table, without goals.

Tiles take their edges from a small palette that holds each edge's partner too, so that most games run long.
"""

from dataclasses import dataclass, field

from hypothesis import strategies as st

from ..deck import Deck, read_edge
from ..shapes import NORTH, SOUTH, SQUARE
from ..tiles import kinds_on

SIDES = SQUARE.letters
HEADER = "name,count,north,east,south,west,strands,start,points"
KINDS = ("red", "blue", "green", "gold")
GROUPS = ("N", "E", "S", "W", "NE", "SW", "NW", "SE", "NS", "EW", "NES", "WNE", "NESW")
POINTS = st.integers(-3, 6)


@dataclass(frozen=True)
class Case:
    """A game to play, as the referee and the product can both read it."""

    deck: str  # a clean deck list
    rules: dict
    players: int
    by_players: frozenset = frozenset()  # the rules to give under [players.N], not as settings
    parameters: dict = field(default_factory=dict)  # the game file's [parameters]


def one_in(times):
    """Return a strategy that draws True one time in `times`."""
    return st.sampled_from([False] * (times - 1) + [True])


def any_of(*values):
    """Return a strategy that draws one of these values. Repeat a value to make it likelier."""
    return st.sampled_from(values)


def backwards(edge):
    """Return the edge that matches this one: the same lanes in the other order."""
    return "|".join(reversed(edge.split("|")))


def write_deck(rows):
    """Return a deck list. Each row is (count, edges, strands, start, points), and is named by its place."""
    lines = [
        f"t{place},{count},{','.join(edges)},{strands},{'yes' if start else ''},{points or ''}"
        for place, (count, edges, strands, start, points) in enumerate(rows)
    ]
    return "\n".join([HEADER, *lines, ""])


@st.composite
def palettes(draw, kinds):
    """Draw a few edges of these kinds, some blank. Now and then an edge with lanes lacks its partner."""
    plain = st.sampled_from(kinds)
    both = st.tuples(plain, plain).map("+".join)
    lanes = st.lists(st.one_of(plain, st.just("_"), both), min_size=1, max_size=3).map("|".join)
    laned = draw(st.lists(lanes, max_size=2))
    partners = [] if draw(one_in(8)) else [backwards(edge) for edge in laned]
    plain_edges = draw(st.integers(0 if laned else 1, len(kinds)))
    edges = [*kinds[:plain_edges], *laned, *partners]
    blanks = len(edges) * draw(any_of(1, 1, 0, 2, 3)) // 2
    return edges + [""] * blanks


@st.composite
def strand_cells(draw, edges):
    """Draw a `strands` cell whose groups each make a strand, and of which no two cover one end."""
    kinds = [kinds_on(read_edge(edge)) for edge in edges]
    covered = set()
    groups = []
    for letters in draw(st.lists(any_of(*GROUPS), max_size=4)):
        sides = [SIDES.index(letter) for letter in letters]
        shared_kinds = set.intersection(*(kinds[side] for side in sides))
        ends = {(kind, side) for kind in shared_kinds for side in sides}
        if ends and not ends & covered:
            covered |= ends
            groups.append(letters + draw(any_of("", "", ":knot", ":knot", ":loose")))
    return " ".join(groups)


@st.composite
def faces(draw, palette, earlier):
    """Draw edges, strands and points: new ones, or an `earlier` row's, turned, which may share its design."""
    if earlier and draw(one_in(4)):
        edges, strands, points = draw(st.sampled_from(earlier))
        quarters = draw(any_of(0, 1, 2, 3))
        letters = str.maketrans(SIDES, SIDES[quarters:] + SIDES[:quarters])
        edges = [edges[(side - quarters) % 4] for side in range(4)]
        return edges, strands.translate(letters), points + draw(any_of(0, 0, 0, 1))
    edges = [draw(st.sampled_from(palette)) for _ in SIDES]
    if not any(map(read_edge, edges)) and not draw(one_in(4)):
        edges[NORTH] = palette[0]
        edges[SOUTH] = palette[0]
    return edges, draw(strand_cells(edges)), draw(any_of(0, 0, 1, 2, -1))


@st.composite
def decks(draw):
    """Draw a deck list of squares, with or without an opening row."""
    kinds = KINDS[: draw(any_of(2, 1, 2, 3, 4))]
    palette = draw(palettes(kinds))
    drawn = []
    for _ in range(draw(any_of(8, 3, 6, 8, 10, 14))):
        drawn.append(draw(faces(palette, drawn)))
    start = draw(st.none() | st.integers(0, len(drawn) - 1))
    counts = [draw(any_of(4, 0, 1, 2, 3, 5, 8)) for _ in drawn]
    opening = start or 0
    counts[opening] = max(counts[opening], 1)
    return write_deck(
        # A last row with no sides could pass for a total, so a blank tile says that it is blank.
        (count, edges if any(edges) else ["_"] * len(edges), strands, place == start, points)
        for place, (count, (edges, strands, points)) in enumerate(zip(counts, drawn, strict=True))
    )


@st.composite
def rules_of_play(draw, kinds):
    """Draw the rules of drawing, placing and ending, for a deck with these kinds."""
    words = st.lists(st.sampled_from([*kinds, "_", "*"]), min_size=1, max_size=3, unique=True).map(" ".join)
    side = any_of(5, 4, 3, 6, 7, 8, 2, 1, 12)
    return {
        "open_hands": draw(st.booleans()),
        "draw": draw(any_of("refill", "refill", "before", "when-stuck", "until-playable")),
        "tiles_per_turn": draw(any_of(1, 1, 2, 3, 50)),
        "one_kind_per_turn": draw(st.booleans()),
        "stuck": draw(any_of("pass", "discard", "swap")),
        "keep_open": draw(any_of("off", "one-end", "every-end")),
        "rotations": draw(any_of(4, 4, 4, 2, 2, 1)),
        "table": f"{draw(side)}x{draw(side)}" if draw(one_in(3)) else "unbounded",
        "rim": draw(any_of("blank", "any")),
        "match": draw(st.dictionaries(st.sampled_from(kinds), words, max_size=3)) if draw(one_in(2)) else {},
        "ending": draw(any_of("out", "last-round", "all-laid")),
        "equal_turns": draw(st.booleans()),
        "early_below": draw(any_of(0.5, 0, 0.1, 0.3, 0.55, 0.7, 1)),
    }


@st.composite
def rules_of_scoring(draw, kinds):
    """Draw the rules of scoring, without goals, for a deck with these kinds."""
    by_kind = st.dictionaries(st.sampled_from(kinds), POINTS, min_size=1)
    ways = ("points", "points", "longest-rope", "longest-rope", "knots-tied", "fewest-tiles", "none")
    return {
        "scoring": draw(any_of(*ways)),
        "bonus": draw(st.dictionaries(any_of("1", "2", "3", "12", "last"), POINTS, max_size=3)),
        "ties": draw(any_of("shared", "earlier-seat", "later-seat")),
        "rope": draw(any_of("piece", "from-start", "all")),
        "rope_breaks_ties": draw(st.booleans()),
        "guessing": draw(st.booleans()),
        "match_points": draw(by_kind),
        "close_points": draw(by_kind),
        "hand_penalty": draw(POINTS),
    }


@st.composite
def cases(draw, deck_lists=decks()):  # noqa: B008
    """Draw a deck from `deck_lists`, with rules and a player count at which it can be played."""
    text = draw(deck_lists)
    deck = Deck(text, rotations=1)
    kinds = [*sorted(deck.kinds)[-6:], "absent"]
    rules = draw(rules_of_play(kinds)) | draw(rules_of_scoring(kinds))
    if rules["scoring"] == "longest-rope" and not deck.kinds:
        rules["scoring"] = "none"
    pile = deck.counts.total() - 1
    most_players = {"knots-tied": 1, "longest-rope": len(deck.kinds)}.get(rules["scoring"], 12)
    players = min(draw(any_of(2, 2, 1, 3, 3, 4, 7, 12)), most_players, max(pile, 1))
    largest_hand = max(pile // players * 2 // 3, min(pile, 1))  # so that a third is usually left to draw
    rules["hand"] = min(draw(any_of(4, 3, 2, 1, 0, 6, 9, 14)), largest_hand)
    if rules["hand"] == 0:
        rules["draw"] = rules["draw"].replace("refill", "before")
        rules["ending"] = rules["ending"].replace("out", "all-laid")
    aside = draw(any_of(1, 4, 9, "rest")) if draw(one_in(3)) else 0
    rules["set_aside"] = aside if aside == "rest" else min(aside, pile - players * rules["hand"])
    by_players = draw(st.frozensets(st.sampled_from(sorted(rules)), max_size=3))
    return Case(text, rules, players, by_players)
