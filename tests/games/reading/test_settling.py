"""What the reader says that it assumed, and the [reading] settings that settle it."""

import pytest

from tilebalance.games.errors import InputError, shell_word
from tilebalance.games.files.loading import load_game
from tilebalance.games.reading.options import ReadingOptions
from tilebalance.games.tiles.edges import write_edge

HEAD = "name,count,north,east,south,west\n"
HEADER = HEAD.strip().split(",")


def told(deck):
    """Return the text of each warning that reading the deck gave, by its code."""
    return {notice.code: notice.text for notice in deck.notices if notice.warning}


def sides(row):
    """Return a row's edges as they are written."""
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


@pytest.mark.parametrize("word", ["0", "no", "None", "FALSE", "-1", "−1", "-99", "<NA>", "undefined"])
def test_a_word_for_nothing_is_a_kind_until_settled(desk, word):
    text = f"{HEAD}a,4,road,road,{word},{word}"
    kind = word.lower()
    assert kind in desk.deck(text).kinds
    assert f"--blank {shell_word(kind)}" in told(desk.deck(text))["nothing-word"]
    as_blank = desk.deck(text, blank=word)
    as_kind = desk.deck(text, same={word: word})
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
    book = getattr(desk, format)
    name = f"tiles.{format}"
    notes = [["Ideas", "name"]]
    deck = [HEADER, ["a", 4, "r", "r"]]
    old = [HEADER, ["a", 9, "r"]]
    assert desk.deck(book(notes, Deck=deck), name).tiles == 4
    assert "'Deck' and 'Old' could each be the deck list" in desk.refusal(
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
    readings = [(deck.tiles, deck.kinds, bool(deck.start), told(deck)) for deck in decks]
    assert readings == [(4, ["r"], True, {}), (5, ["r"], True, {}), (6, ["r"], False, {})]


def test_options_give_the_same_reading_again():
    given = {
        "sheet": "A, B",
        "columns": {"count": "Qty, new", "north": 3},
        "blank": ["0", "None"],
        "same": {"a": "b|c"},
    }
    arguments = ReadingOptions.parse(given).arguments()
    options = {
        key.removeprefix("--"): value for key, value in zip(arguments[::2], arguments[1::2], strict=True)
    }
    assert ReadingOptions.parse(options) == ReadingOptions.parse(given)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"shet": "a"}, "Did you mean 'sheet'"),
        ({"same": "shield"}, "like shield=city"),
        ({"only": "tile"}, "like type=tile"),
        ({"encoding": "rot13"}, "not an encoding"),
    ],
)
def test_a_bad_setting(given, said):
    with pytest.raises(InputError, match=said):
        ReadingOptions.parse(given)


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        *(("Y", "N"), ("T", "F"), ("J", "N"), ("✓", "✗"), ("☑", "☐"), ("ja", "nee"), ("PRAWDA", "FAŁSZ")),
        *(
            ("path", word)
            for word in ("no path", "kein Weg", "/", "·", "ø", "leeg", "vacío", "なし", "(none)")
        ),
    ],
)
def test_words_for_nothing_in_other_forms(desk, yes, no):
    text = f"{HEAD}a,4,{yes},{yes},{no},{no}"
    assert f"'{no.lower()}' is read as a kind" in told(desk.deck(text))["nothing-word"]
    settled = desk.deck(text, blank=no)
    assert (settled.kinds, told(settled)) == ([yes.lower()], {})


@pytest.mark.parametrize(
    "edges", ["C,R,F,F", "1,-1,2,-2", "T,R,F,F", "N,R,G,B", "no man's land,north,,", "Road,road,,"]
)
def test_kinds_that_only_resemble_a_slip(desk, edges):
    assert told(desk.deck(f"{HEAD}a,4,{edges}")) == {}


@pytest.mark.parametrize("text", [f"{HEAD}x,4,A,a,B|A,", "name,edges\nx,A a B|A _"])
def test_letters_in_both_cases_are_one_kind_until_same_tells_them_apart(desk, text):
    assert desk.deck(text).kinds == ["a", "b"]
    assert "--same A=a-head,a=a-tail" in told(desk.deck(text))["letter-case"]
    apart = desk.deck(text, same="A=head,a=tail")
    assert (sides(apart.rows[0]), told(apart)) == (["head", "tail", "b|head", ""], {})
    for no_mend in ("A=head", "A=A,a=a"):
        assert list(told(desk.deck(text, same=no_mend))) == ["letter-case"]


def test_case_is_not_dropped_where_it_was_meant_to_count(desk):
    assert "lacks 'CAT'" in desk.refusal(f"{HEAD}x,4,Cat,cat,CAT,", same="Cat=head,cat=tail")
    assert "A and a are one kind" in desk.refusal('[[rows]]\nall_designs = ["A", "a"]', "game.toml")


def test_a_plus_in_a_name_is_mended_by_same(desk):
    text = f"{HEAD}x,4,C+,C-,,"
    assert "--same C+=Cplus" in desk.refusal(text)
    assert desk.deck(text, same="C+=Cplus").kinds == ["c-", "cplus"]


def numbered(header, numbers):
    """Return a list of bends with these numbers under `header`."""
    return f"{header},N,E,S,W\n" + "".join(f"{number},r,r,,\n" for number in numbers)


@pytest.mark.parametrize(
    ("header", "tiles"), [("Num", 10), ("Tiles", 10), ("Stück", 10), ("Nombre", 10), ("Qty", 55)]
)
def test_a_long_run_under_a_count_word(desk, header, tiles):
    text = numbered(header, range(1, 11))
    assert (desk.deck(text).tiles, list(told(desk.deck(text)))) == (tiles, ["count-or-number"])
    settled = [desk.deck(text, columns={"count": given}) for given in (header, "none")]
    assert [(deck.tiles, told(deck)) for deck in settled] == [(55, {}), (10, {})]


@pytest.mark.parametrize(
    ("header", "cells", "tiles"),
    [
        ("Tiles", [1, 2, 3, 4] * 3, 30),
        ("Num,Qty", ["1,5", "2,5", "3,2"], 12),
        ("Nombre,Cantidad", ["101,5", "205,2"], 7),
        ("Tuile,Nombre", ["a,5", "b,2"], 7),
        ("# / set", [5, 2, 5], 12),
        ("count", ["5 copies", "1 copy", "2 Stück", "3 pcs."], 11),
        ("No.", [101, 102, 103], 3),
        ("Set #", [1, 1, 2], 3),
    ],
)
def test_counts_are_told_from_names_and_numbers(desk, header, cells, tiles):
    deck = desk.deck(numbered(header, cells))
    assert (deck.tiles, told(deck)) == (tiles, {})


@pytest.mark.parametrize(
    ("header", "cells"), [("Weight", [5, 2]), ("Order", ["5 copies", "2 copies"]), ("Number", [3, 4, 5])]
)
def test_a_column_that_may_be_counts_is_asked_about(desk, header, cells):
    assert f"column A ('{header}') holds numbers" in desk.refusal(numbered(header, cells))


@pytest.mark.parametrize(
    ("ending", "tiles", "codes"),
    [
        ("Total: 9 tiles in 2 designs", 7, ["total-disagrees"]),
        ("Total: 2 designs and 7 tiles", 7, []),
        ("Gesamtanzahl,9", 7, ["total-disagrees"]),
        ("All cards,9", 7, ["total-disagrees"]),
        ("Insgesamt,7\nVersion 3", 7, []),
        ("lawn,7", 7, ["tile-left-out"]),
        ("Kokku,7\nVersion 3", 7, ["tile-left-out"]),
        ("lawn,7,_", 14, []),
        ("lawn,7\nTotal: 14 tiles", 14, []),
    ],
)
def test_the_last_rows(desk, ending, tiles, codes):
    deck = desk.deck(f"{HEAD}a,4,r,r,,\nb,3,r,,r,\n{ending}")
    assert (deck.tiles, list(told(deck))) == (tiles, codes)


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Edges (NSEW order)", "ACBD"),
        ("Edges (order: S, N, then W and E)", "CADB"),
        ("Sides (in order: top/bottom/left/right)", "ACDB"),
        ("Sides: top first, bottom second, left third, right last", "ACDB"),
        ("Kanten (NSOW)", "ACBD"),
        ("Bords (NSOE)", "ACDB"),
        ("Lati: alto, basso, sinistra, destra", "ACDB"),
        ("Code, anticlockwise", "ADCB"),
        ("Edges (snow set)", "ABCD"),
        ("Edges (R=road, T=town, B=bridge, L=lake)", "ABCD"),
        ("Edges (lanes left to right)", "ABCD"),
        ("Edges", "left=d top=a right=b bottom=c"),
        ("Edges", "Nord: a, Süd: c, Ost: b, West: d"),
    ],
)
def test_the_order_of_packed_sides(desk, header, cell):
    deck = desk.deck(desk.csv([["name", header], ["x", cell]]), columns="edges=2")
    assert sides(deck.rows[0]) == list("abcd")


def test_a_guessed_column_says_the_order_in_which_it_is_read(desk):
    deck = desk.deck("Name;Anzahl;Kanten (NSOW)\nx;4;RRFF")
    assert "north, south, east and west" in told(deck)["assumed-columns"]


def test_a_setting_that_does_not_fit_another_deck_is_passed_over_aloud(desk):
    reading = 'sheet = "Old"\ncolumns = { count = "Määrä" }\nonly = "type=tile"\nstart = "hub"'
    game = desk.write(f'deck = "old.xlsx"\n[reading]\n{reading}', "game.toml")
    deck = load_game(game, deck=desk.write(desk.xlsx([HEADER, ["a", 4, "r", "r"]]), "new.xlsx")).deck
    notes = [notice.text for notice in deck.notices if notice.code == "setting-passed-over"]
    assert [note.split()[2] for note in notes] == ["sheet", "columns", "only", "start"]


@pytest.mark.parametrize("deck", [None, "other.csv"])
def test_blank_and_same_add_to_those_of_the_game_file(desk, deck):
    desk.write(f"{HEAD}a,4,r,s,0,none\nb,1,t,,,nil")
    desk.write(f"{HEAD}a,4,r,s,0,none\nb,1,t,,,", "other.csv")
    game = desk.write('deck = "tiles.csv"\n[reading]\nblank = ["0", "nil"]\nsame = "s=r"', "game.toml")
    with_both = load_game(game, deck=deck, reading={"blank": "none", "same": "t=r"}).deck
    assert (with_both.kinds, told(with_both)) == (["r"], {})
    assert "0" in load_game(game, deck=deck, reading={"same": "0=0"}).deck.kinds
