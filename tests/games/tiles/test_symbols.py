"""Sites, ranks and symbols: which columns hold them, what their cells mean, and how they are kept."""

import json

import pytest

from tilebalance.games.errors import InputError
from tilebalance.games.files.loading import builtin_names, load_game
from tilebalance.games.files.writing import deck_csv
from tilebalance.games.tiles.deck import Row

SQUARES = "N,E,S,W"
HEXAGONS = "side1,side2,side3,side4,side5,side6"


def rules(formula="coins"):
    """Return settings under which sites, ranks and the symbols in `formula` are all read."""
    return {"scoring": "points", "draw": "draft", "goals.g": {"of": "*", "when": "closed", "points": formula}}


def deck_of(desk, text, formula="coins", **reading):
    """Return the deck that a list gives under `rules`."""
    return desk.game(text, settings=rules(formula), **reading).deck


def refusal(desk, text, formula="coins", **reading):
    """Return the message with which a list must be refused under `rules`."""
    with pytest.raises(InputError) as error:
        deck_of(desk, text, formula, **reading)
    return str(error.value)


@pytest.mark.parametrize(
    ("cell", "symbols"),
    [
        *((cell, []) for cell in ("", "0", "no", "-")),
        *((cell, [((), 1)]) for cell in ("1", "1.0", "yes", "TRUE", "x")),
        ("-2", [((), -2)]),
        ("N", [(((0, 0), (0, 1)), 1)]),
        ("n2 N2; E", [(((0, 0),), 2), (((1, 0),), 1)]),
    ],
)
def test_what_a_symbols_cell_means(desk, cell, symbols):
    (row,) = deck_of(desk, f"{SQUARES},Coins\n_|a|b|_,a,,,{cell}").rows
    assert [symbol[1:] for symbol in row.face.symbols] == symbols


@pytest.mark.parametrize(
    ("text", "columns", "said"),
    [
        (f"{SQUARES},COINS\na,a,,,many", "", "row 2, column E ('COINS'): 'many' does not say how many"),
        (f"{SQUARES},Monety\na,a,,,1.5", "coins=Monety", "row 2, column E ('Monety'): '1.5'"),
        (f"{SQUARES},Coins\na,a,,,N2", "", "row 2, column E ('Coins'): N2 names no lane"),
        (
            f"{SQUARES},Coins\na,a,,,#REF!",
            "",
            "row 2, column E ('Coins'): the cell holds the spreadsheet error",
        ),
        (f"{SQUARES},Coins\na,a,,,Y\na,,,,N", "", "row 3, column E ('Coins'): beside a Y, N could mean"),
        (f"{SQUARES},Coins,coins\na,a,,,1,2", "", "row 1: columns E ('Coins') and F ('coins') could each be"),
        (f"{SQUARES},coins,Nr\na,a,,,1,first", "rank=Nr", "row 2, column F ('Nr'): 'first' is not a rank"),
        (
            f"{SQUARES},coins,Site\na,a,,,1,inn+mill",
            "",
            "row 2, column F ('Site'): 'inn+mill' is not one kind",
        ),
        (f"{HEXAGONS},coins\na,a,,,,,N", "", "row 2, column G ('coins'): 'N' does not say"),
        ("Left,Left coins,Right,Right coins\na,1,b,N", "", "row 2, column D ('Right coins'): 'N' does not"),
        ("half1,coins1,half2,coins2\na,0,,2", "", "row 2, column D ('coins2'): there is no second half"),
    ],
)
def test_a_bad_cell_is_named_as_the_designer_headed_it(desk, text, columns, said):
    assert f"tiles.csv, {said}" in refusal(desk, text, columns=columns)


@pytest.mark.parametrize("heading", ["Crowns", "Gold coins", "VP", "Type", "Shape", "Number", "Opening"])
def test_a_column_that_a_formula_names_is_that_symbol_and_nothing_else(desk, heading):
    name = heading.lower().replace(" ", "_")
    deck = deck_of(desk, f"{heading},{SQUARES}\n2,a,a,,\n1,a,,a,\n2,a,,,", name)
    assert (deck.tiles, deck.symbol_totals, deck.start) == (3, {name: 5}, None)
    assert (deck.rows[0].name, deck.rows[0].points) == ("a a _ _", 0)
    assert not any(notice.warning for notice in deck.notices)
    assert deck_of(desk, deck_csv(deck), name) == deck


def test_a_column_may_be_ours_and_a_symbol_too(desk):
    text = f"Amount,VP,{SQUARES}\n2,3,a,a,,"
    assert "may be the count too" in refusal(desk, text, "amount + vp")
    deck = deck_of(desk, text, "amount + vp", columns="count=Amount,points=VP")
    assert (deck.tiles, deck.rows[0].points, deck.symbol_totals) == (2, 3, {"amount": 4, "vp": 6})


def test_a_formula_that_names_a_column_of_ours_is_told_so(desk):
    assert "('count') of tiles.csv, which is read as count" in refusal(
        desk, f"count,{SQUARES}\n2,a,a,,", "count"
    )
    with pytest.raises(InputError, match="which is read as points"):
        desk.game(f"VP,{SQUARES}\n2,a,a,,").with_settings(rules("vp"))


def test_columns_names_the_designers_own(desk):
    text = f"Nr,{SQUARES},Budynek,Monety,Obraz,site\n7,a,a,,,Karczma,2,a.png,example.org"
    (row,) = deck_of(desk, text, columns="rank=Nr,site=Budynek,coins=7,image=Obraz", same="karczma=inn").rows
    assert (row.count, row.rank, row.face.site, row.face.symbols) == (1, 7, "inn", (("coins", (), 2),))
    assert [heading for heading, _ in row.extra] == ["rank", "site", "coins", "image", "site I"]
    assert deck_of(desk, text, "1", columns="count=none,site=none").sites == []


def test_a_name_that_looks_like_a_slip_for_ours_needs_a_formula(desk):
    text = f"Määrä,{SQUARES}\n2,a,a,,"
    assert "has no column 'cont'. Did you mean 'count'" in desk.refusal(text, columns="cont=Määrä")
    assert "has no column 'qty'" in desk.refusal(text, columns="qty=Määrä")
    assert deck_of(desk, text, "stars", columns="stars=Määrä").symbol_totals == {"stars": 2}


def test_rows_that_differ_only_in_what_the_rules_read_get_names_of_their_own(desk):
    text = f"name,{SQUARES},site,rank,coins\n" + "".join(
        f"x,a,a,,,{own}\n" for own in (",,", "inn,,", ",1,", ",,1")
    )
    assert {row.name for row in desk.deck(text, columns="count=none").rows} == {"x"}
    game = desk.game(text, settings=rules() | {"count.x (4)": 5})
    assert [(row.name, row.count) for row in game.deck.rows] == [
        ("x", 1),
        ("x (2)", 1),
        ("x (3)", 1),
        ("x (4)", 5),
    ]
    (notice,) = (notice for notice in game.deck.notices if notice.warning)
    assert notice.code == "same-name" and "row 5 is now 'x (4)'" in notice.text


def test_a_symbol_at_an_end_tells_rotations_apart(desk):
    designs = deck_of(desk, f"{SQUARES},coins\na,,a,,N\na,,a,,S\na,,a,,1").designs(4)
    assert [(design.copies, design.rotations) for design in designs] == [(2, (0, 1, 2, 3)), (1, (0, 1))]


def test_a_domino_is_one_design_with_its_halves_swapped(desk):
    rows = "a,1,b,0\nb,0,a,1\nb,1,a,0\na,0,a,0\na,1,a,0\na,1,,"
    designs = deck_of(desk, f"half1,coins1,half2,coins2\n{rows}").designs(4)
    assert [(design.copies, len(design.rotations)) for design in designs] == [
        (2, 4),
        (1, 4),
        (1, 2),
        (1, 4),
        (1, 1),
    ]
    assert designs[0].rotation_of(designs[0].rows[1]) == 2


def check_json(deck):
    """Assert that each row comes back the same from its JSON."""
    again = [Row.from_json(json.loads(json.dumps(row.to_json()))) for row in deck.rows]
    assert [(row.tile, row.to_json()) for row in again] == [(row.tile, row.to_json()) for row in deck.rows]


@pytest.mark.parametrize(
    "text",
    [
        f"{SQUARES},strands,site,rank,Coins\n_|a|a|_,a,,b,N3E W,inn,3,\n_|a|b|_,a,,,,,,N3\na,,,,,,,-1",
        f"{HEXAGONS},strands,site,rank,Coins\n_|a|a|_,a,,b,,a,A3F,inn,3,A2 D\na,a,a,a,a,a,,,,yes",
        "Terrain A,Coins A,Terrain B,Coins B,rank\na,1,b,2,3\ncastle,1,,,",
    ],
    ids=["square", "hex", "domino"],
)
def test_a_deck_comes_back_from_csv_and_json(desk, text):
    deck = deck_of(desk, text)
    assert deck_of(desk, deck_csv(deck)) == deck
    check_json(deck)


def test_own_columns_do_not_hide_a_written_lists_halves(desk):
    deck = desk.deck("Pattern,L,R,Terrain 1,Terrain 2\nstripes,a,b,c,d", columns="half1=L,half2=R")
    assert desk.deck(deck_csv(deck)) == deck


@pytest.mark.parametrize("name", builtin_names())
def test_a_built_in_deck_comes_back_from_json(name):
    check_json(load_game(name).deck)
