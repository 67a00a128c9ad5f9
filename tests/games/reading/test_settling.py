"""What the reader says that it assumed, and the [reading] settings that settle it."""

import pytest

from tilebalance.games.edges import write_edge
from tilebalance.games.errors import InputError
from tilebalance.games.loading import load_game
from tilebalance.games.reading.options import Reading

HEAD = "name,count,north,east,south,west\n"
HEADER = HEAD.strip().split(",")


def told(deck):
    return {notice.code: notice.text for notice in deck.notices if notice.warning}


def sides(row):
    return [write_edge(edge) for edge in row.face.edges]


@pytest.mark.parametrize(
    ("rows", "tiles", "code", "said"),
    [
        ("a,,r,r,,\nb,2,r,,,", 3, "empty-count", "row 2: an empty count is read as 1"),
        ("a,4,r,r,,\nTotal,5", 4, "total-disagrees", "says 5 tiles, but the rows above it have 4"),
        ("a,4,r,r,,\n,5", 4, "total-disagrees", "row 3"),
        ("a,4,r,r,,\n# b,2,r,,,", 4, "tile-left-out", "row 3"),
        ("a,4,r,r,,\nblank,two,,,,", 4, "tile-left-out", "row 3"),
        ("a,4,r,r,,,oops", 4, "cells-beyond-header", "row 2"),
        ("a,6-2,r,r,,", 4, "count-arithmetic", "giving 4"),
        ("a,4,r,r,,\na,1,r,,r,", 5, "same-name", "row 3 is now 'a (2)'"),
    ],
)
def test_a_doubtful_row_is_read_with_a_warning(desk, rows, tiles, code, said):
    deck = desk.deck(HEAD + rows)
    assert (deck.tiles, list(told(deck))) == (tiles, [code])
    assert said in told(deck)[code]


def test_rows_that_only_look_like_comments_or_totals_are_tiles(desk):
    deck = desk.deck(HEAD + "#12,1,r,,,\ntotal,2,r,r,,\ntotal eclipse,4,1,1,,\nblank,8,,,,")
    assert [row.count for row in deck.rows] == [1, 2, 4, 8]


def test_one_name_means_one_tile(desk):
    deck = desk.deck("name,N,E,S,W,points\na,r,,,,\na,r,,,,1\na (2),r,r,,,\na,r,,,,\na,,r,,,\na,r,,,,1")
    assert [row.name for row in deck.rows] == ["a", "a (3)", "a (2)", "a", "a (4)", "a (3)"]


@pytest.mark.parametrize("word", ["0", "no", "None", "FALSE"])
def test_a_word_for_nothing_is_a_kind_until_settled(desk, word):
    text, kind = f"{HEAD}a,4,road,road,{word},{word}", word.lower()
    assert kind in desk.deck(text).kinds
    assert f"--blank {kind}" in told(desk.deck(text))["nothing-word"]
    as_blank, as_kind = desk.deck(text, blank=word), desk.deck(text, same={word: word})
    assert (as_blank.kinds, told(as_blank)) == (["road"], {})
    assert (kind in as_kind.kinds, told(as_kind)) == (True, {})


def test_same_and_blank_reach_into_lanes(desk):
    deck = desk.deck(HEAD + "a,1,Shield,rr,shield+road|0,0|0", same="shield=city,rr=river|_|rail", blank=[0])
    assert sides(deck.rows[0]) == ["city", "river|_|rail", "city+road|_", ""]
    assert (
        "Did you mean 'shield'" in told(desk.deck(HEAD + "a,1,shield,,,", same="sheild=city"))["unused-word"]
    )


@pytest.mark.parametrize(
    "columns",
    [
        "count=Määrä,north=Ylä,east=oikea,south=Ala,west=Vasen",
        {"count": 1, "north": 3, "east": 2, "south": 4, "west": 5},
        ["count=1,north=Ylä", "east=2,south=4,west=5"],
    ],
)
def test_columns_by_header_or_number(desk, columns):
    deck = desk.deck("Pakka\nMäärä;Oikea;Ylä;Ala;Vasen\n4;a;b;;\n2;b;a;a;", columns=columns)
    assert [(row.count, *sides(row)) for row in deck.rows] == [(4, "b", "a", "", ""), (2, "a", "b", "a", "")]


def test_columns_settle_what_was_refused(desk):
    assert desk.deck("Määrä,N,E,S,W\n4,r,r,,\n2,r,,,", columns="count=none").tiles == 2
    assert desk.deck("Määrä,N,E,S,W\n4,r,r,,\n2,r,,,", columns="count=Määrä").tiles == 6
    assert desk.deck("4,1,2,1,2\n2,1,1,2,2", columns="count=1").tiles == 6
    assert "Did you mean 'Määrä'" in desk.refusal("Määrä,N,E,S,W\n4,r,r,,", columns="count=Määra")


def test_only_and_start(desk):
    text = "type,name,count,N,E,S,W\ntile,Castle,2,c,c,,\npawn,red,lots,,,,\nTile,bend,3,c,,c,"
    deck = desk.deck(text, only="type=tile", start="castle")
    assert (deck.tiles, deck.start.name) == (5, "Castle")
    assert "Did you mean 'tile'" in desk.refusal(text, only="type=tiel")
    assert "Did you mean 'Castle'" in desk.refusal(text, only="type=tile", start="Castel")


@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_the_sheet_is_chosen_only_where_one_holds_a_deck(desk, format):
    book, name = getattr(desk, format), f"tiles.{format}"
    notes, deck, old = [["Ideas", "name"]], [HEADER, ["a", 4, "r", "r"]], [HEADER, ["a", 9, "r"]]
    assert desk.deck(book(notes, Deck=deck), name).tiles == 4
    assert "'Deck' and 'Old' could each be the deck list. Say which: --sheet Deck" in desk.refusal(
        book(notes, Deck=deck, Old=old), name
    )
    assert desk.deck(book(notes, Deck=deck, Old=old), name, sheet="old").tiles == 9
    assert desk.deck(book(notes, Deck=deck, Old=old), name, sheet=2).tiles == 4
    assert "Did you mean 'Deck'" in desk.refusal(book(notes, Deck=deck), name, sheet="Decks")


def test_hidden_rows_are_read_with_a_warning(desk):
    def hide(sheet):
        sheet.row_dimensions[2].hidden = True

    deck = desk.deck(desk.xlsx([HEADER, ["a", 4, "r", "r"]], hide), "tiles.xlsx")
    assert (deck.tiles, list(told(deck))) == (4, ["hidden-rows"])


def test_a_game_files_reading_applies_to_another_deck_where_it_fits(desk):
    rows = [["type", "name", "Määrä", *"NESW"], ["tile", "hub", 4, "r", "r", 0, 0], ["pawn", "red", 9]]
    desk.write(desk.xlsx(rows), "tiles.xlsx")
    desk.write(desk.csv(rows).replace("4", "5"), "same-shape.csv")
    desk.write(HEAD + "other,6,r,r,,", "clean.csv")
    reading = (
        'sheet = "Tiles"\ncolumns = { count = "Määrä" }\nblank = ["0"]\nonly = "type=tile"\nstart = "hub"'
    )
    game = desk.write(f'deck = "tiles.xlsx"\n[reading]\n{reading}', "game.toml")
    decks = [load_game(game, deck=deck).deck for deck in (None, "same-shape.csv", "clean.csv")]
    found = [(deck.tiles, deck.kinds, bool(deck.start), told(deck)) for deck in decks]
    assert found == [(4, ["r"], True, {}), (5, ["r"], True, {}), (6, ["r"], False, {})]


def test_options_give_the_same_reading_again():
    given = {
        "sheet": "A, B",
        "columns": {"count": "Qty, new", "north": 3},
        "blank": ["0", "None"],
        "same": {"a": "b|c"},
    }
    arguments = Reading.parse(given).arguments()
    options = {
        key.removeprefix("--"): value for key, value in zip(arguments[::2], arguments[1::2], strict=True)
    }
    assert Reading.parse(options) == Reading.parse(given)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"shet": "a"}, "Did you mean 'sheet'"),
        ({"columns": "cont=Qty"}, "--columns: a deck list has no column 'cont'. Did you mean 'count'"),
        ({"same": "shield"}, "like shield=city"),
        ({"only": "tile"}, "like type=tile"),
        ({"encoding": "rot13"}, "not an encoding"),
    ],
)
def test_a_bad_setting(given, said):
    with pytest.raises(InputError, match=said):
        Reading.parse(given)
