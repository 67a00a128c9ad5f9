"""Columns, headers and rows that only look like counts, an order of sides or a total."""

import pytest

from tests.games.decks import warning_codes
from tilebalance.games.tiles.edges import write_edge

ENGLISH = "N,E,S,W"
SPANISH = "Norte,Este,Sur,Oeste"
FRENCH = "Nord,Est,Sud,Ouest"
BY_SET = [10 * group + tile for group in range(1, 5) for tile in range(1, 7)]


def table(columns, sides=ENGLISH):
    """Return a list of bends with these columns, which are by heading, before the headings `sides`."""
    rows = (",".join(map(str, cells)) + ",r,r,," for cells in zip(*columns.values(), strict=True))
    return "\n".join((",".join((*columns, sides)), *rows))


def named(columns):
    """Return the columns with one of names before them."""
    return {"Name": [f"t{row}" for row in range(len(next(iter(columns.values()))))], **columns}


@pytest.mark.parametrize(
    ("columns", "sides", "tiles"),
    [
        ({"Nombre": [101, 102, 103, 201, 202]}, SPANISH, 5),
        ({"Nombre": range(1, 8)}, SPANISH, 7),
        ({"Nombre": ["curva", "1", "4x", "fin", "recta"]}, ENGLISH, 5),
        ({"Nombre": ["curva", "4x", "curva"], "Cantidad": [5, 5, 2]}, SPANISH, 12),
        ({"Nombre": [12, 10, 6]}, FRENCH, 28),
        ({"Tiles": ["bend", "4x", "end"], "#": [8, 8, 2]}, ENGLISH, 18),
        ({"Tiles": ["1-1", "2-1", "2-2"]}, ENGLISH, 3),
        ({"Tiles": [4, 4, 2]}, ENGLISH, 10),
        ({"Plättchen": [1, 1, 2, 2], "Anzahl": [4, 4, 3, 3]}, "N,O,S,W", 14),
        ({"Num": [*range(1, 9), *range(10, 14)], "Qty": [2] * 12}, ENGLISH, 24),
        (named({"Tiles": [12, 10, *range(1, 9)]}), ENGLISH, 58),
        (named({"Tiles": [4, "2+2", "3*2"]}), ENGLISH, 14),
        (named({"Nombre": [4, 4, 2]}), ENGLISH, 10),
        (named({"Weight": [4, 4, 4]}), ENGLISH, 3),
        (named({"Weight (g)": [4, 5, 4]}), ENGLISH, 3),
        (named({"Width in mm": [45, 50, 45]}), ENGLISH, 3),
        (named({"Amount (€)": [2, 3], "Qty": [4, 5]}), ENGLISH, 9),
        (named({"count": [4, 5], "Kopie": ["x", ""]}), ENGLISH, 9),
        (named({"Copie": ["ok", "ok"]}), ENGLISH, 2),
        (named({"count": [4, 5], "L": ["x", "y"]}), "N,O,S,W", 9),
        (named({"count": [4, 5]}), "N,L,S,O", 9),
    ],
)
def test_a_sound_list_is_read_without_a_warning(desk, columns, sides, tiles):
    deck = desk.deck(table(columns, sides))
    assert (deck.tiles, warning_codes(deck)) == (tiles, [])


@pytest.mark.parametrize(
    ("columns", "suggested"),
    [
        ({"Plättchen": BY_SET}, "Plättchen"),
        ({"Nombre": [4, 4, 2]}, "Nombre"),
        ({"Tiles": [205, 101, 103]}, "Tiles"),
        (named({"Plättchen": [11, 11, 12]}), "Plättchen"),
        (named({"Num": BY_SET}), "Num"),
        (named({"Num": range(1, 8)}), "Num"),
        (named({"Num": [*range(1, 9), 1, 2, 1, 2]}), "Num"),
        (named({"Tiles": [20, 15, 10, 5], "Frequency": [40, 30, 20, 10]}), "Frequency"),
        (named({"Cards": [20, 15, 10, 5], "In deck": [1] * 4}), "In deck"),
        ({"Num": [8, 6, 4], "Qty": [""] * 3}, "Qty"),
    ],
)
def test_a_doubtful_count_column_is_asked_about(desk, columns, suggested):
    message = desk.refusal(table(columns))
    assert f"('{suggested}')" in message and "count=?" in message
    assert desk.deck(table(columns), columns="count=none").tiles == len(columns[suggested])


def test_a_column_of_parameters_is_not_passed_over_as_text(desk):
    desk.write(table(named({"count": ["bends", "bends"], "Copies": [1, 2]})))
    assert "could each be count" in desk.refusal('deck = "tiles.csv"\n[parameters]\nbends = 3', "game.toml")


def packed(desk, header, cells):
    """Return a list with a row for each word of `cells`, which holds all its sides under `header`."""
    return desk.csv([["name", header], *([f"t{row}", cell] for row, cell in enumerate(cells.split()))])


@pytest.mark.parametrize(
    ("header", "cells", "read"),
    [
        ("Edges (kinds A B D E)", "AABB ABDE", "aabb"),
        ("Edges (B/C/D/E)", "BBCC", "bbcc"),
        ("Edges (D/G/L/P)", "DDGG DGLP", "ddgg"),
        ("Edges (uses B/L/R/T)", "RRTT RTLB", "rrtt"),
        ("Lados (B/C/D/E)", "BBCC BCDE", "bbcc"),
        ("Edges (nose or tail)", "AABB", "aabb"),
        ("Edges (from base set)", "ABCD", "abcd"),
        ("Edges (from e.g. a sketch)", "ABCD", "abcd"),
        ("Edges (left lane first)", "ABCD", "abcd"),
        ("Edges (from the left lane)", "ABCD", "abcd"),
        ("Edges (clockwise from top; lanes left to right)", "ABCD", "abcd"),
        ("Edges (from top to bottom, left to right)", "ABCD", "abcd"),
        ("Edges (clockwise from N, ending at left)", "ABCD", "abcd"),
        ("Edges (clockwise, not anticlockwise)", "ABCD", "abcd"),
        ("Edges (clockwise from left; lanes left to right)", "DABC", "abcd"),
        ("Edges (clockwise from W)", "DABC", "abcd"),
        ("Edges (B/L/R/T; order NSEW)", "BRLT", "blrt"),
        ("Edges (TBLR)", "RRFC", "rcrf"),
        ("Edges (NSEW)", "WWSG", "wswg"),
        ("Kanten (OULR)", "ACDB", "abcd"),
    ],
)
def test_only_a_stated_order_moves_the_sides_and_it_is_noted(desk, header, cells, read):
    deck = desk.deck(packed(desk, header, cells), columns={"edges": header})
    assert "".join(map(write_edge, deck.rows[0].face.edges)) == read
    moved = read != cells[:4].lower()
    assert any(notice.code == "side-order" for notice in deck.notices) == moved
    assert warning_codes(deck) == []


@pytest.mark.parametrize(
    ("header", "cells", "said"),
    [
        ("Edges (B/L/R/T)", "RRBB", "may list kinds, or the order"),
        ("Edges (NSEW)", "NSEW", "may list kinds, or the order"),
        ("Edges (NSOW)", "RRFF", "their order is not plain"),
    ],
)
def test_a_header_with_two_readings_is_refused(desk, header, cells, said):
    message = desk.refusal(packed(desk, header, cells))
    assert message.startswith("tiles.csv, column B") and said in message


@pytest.mark.parametrize(
    ("ending", "tiles"),
    [
        ("All tiles are 45 mm square", 7),
        ("Print all cards on 300 gsm", 7),
        ("Deck size 63 mm", 7),
        ("Deck size:,7", 7),
        ("meadow,5,,,,,same back as all tiles", 12),
        ("meadow,5,,,,,may be left out altogether", 12),
        ("joker,5,,,,,all tiles", 12),
    ],
)
def test_a_phrase_is_a_total_only_as_a_rows_label(desk, ending, tiles):
    deck = desk.deck(f"name,count,N,E,S,W,notes\na,4,r,r,,\nb,3,r,,r,\n{ending}")
    assert (deck.tiles, warning_codes(deck)) == (tiles, [])
