"""A clean list reads back as the deck that was written, and no spreadsheet runs any of its cells."""

import csv
import io
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tilebalance.games.files.loading import builtin_names, load_game
from tilebalance.games.files.writing import deck_bytes, deck_csv, safe_cell
from tilebalance.games.tiles.deck import Deck, Row
from tilebalance.games.tiles.edges import parse_edge
from tilebalance.games.tiles.strands import make_face

AWKWARD = [
    "=1+1",
    "+a",
    "-a",
    "@a",
    "'a",
    "'=a",
    "''",
    "# a",
    "//a",
    "#REF!",
    "Err:502",
    "total",
    "name",
    'a,"b";c',
    "żółć",
]
NAMES = st.sampled_from(AWKWARD) | st.text("ab1=+-@'#/,;\"", min_size=1, max_size=4)
EDGES = st.sampled_from(["", "a", "a|_", "_|a+b", "=a", "-a", "@", "'a", "#a", "1", "total", "north"]).map(
    parse_edge
)
ROWS = st.builds(
    Row,
    name=NAMES,
    count=st.integers(0, 1000),
    face=st.lists(EDGES, min_size=4, max_size=4).map(make_face),
    points=st.integers(-1000, 1000),
    tags=st.sampled_from([(), ("=x", "y")]),
    extra=st.tuples(st.tuples(st.just("=notes"), NAMES | st.just("two\nlines"))),
)


@settings(derandomize=True, max_examples=200, deadline=None, suppress_health_check=list(HealthCheck))
@given(rows=st.lists(ROWS, min_size=1, max_size=4, unique_by=lambda row: row.name))
def test_any_deck_reads_back_the_same_and_holds_no_formula(desk, rows):
    deck = Deck(tuple(rows))
    desk.write(deck_bytes(deck), "out.csv")
    assert load_game("out.csv").deck == deck
    cells = [cell for row in csv.reader(io.StringIO(deck_csv(deck))) for cell in row]
    assert [cell for cell in cells if cell[:1] in tuple("=+-@") and not cell[1:].isdecimal()] == []


@pytest.mark.parametrize("name", builtin_names())
def test_a_built_in_deck_reads_back_the_same(desk, name):
    game = load_game(name)
    deck = game.deck
    without_formulas = deck.with_counts([row.count for row in deck.rows])
    assert desk.deck(deck_csv(deck)).reading(game.rules.own_columns) == without_formulas


def test_own_columns_are_kept_and_cannot_be_taken_for_ours(desk):
    deck = desk.deck(
        "name,count,qty,score,Image,N,E,S,W\na,1,4,high,a.png,r,r,,", columns="count=qty,points=none"
    )
    (row,) = desk.deck(deck_csv(deck)).rows
    assert row == replace(deck.rows[0], extra=(("own count", "1"), ("own score", "high"), ("Image", "a.png")))


@pytest.mark.parametrize(
    ("text", "cell"), [("=A1", "'=A1"), (" @a", "' @a"), ("\t=a", "'\t=a"), ("road", "road"), ("", "")]
)
def test_only_a_cell_that_begins_like_a_formula_gets_an_apostrophe(text, cell):
    assert safe_cell(text) == cell
