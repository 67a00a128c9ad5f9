"""Hexagons and dominoes, however they are kept, and lists that only look like them."""

import pytest

from tests.games.decks import tile_counts, warning_codes
from tilebalance.games.files.loading import load_game
from tilebalance.games.reading.questions import ReadingQuestion

HEXAGONS = [["curl", 4, *"rrbyyb"], ["cross", 2, *"rbyrby"], ["stub", 3, "r", "", "", "b", "y", "y"]]
DOMINOES = [
    [1, "wheat", 0, "wheat", 0],
    [13, "wheat", 0, "lake", 2],
    [24, "lake", 1, "mine", 0],
    [48, "mine", 3, "lake", 0],
]
SIDES = ",".join(f"side{number}={number}" for number in range(1, 7))
HEX = {"shape": "hex"}


def saved(desk, rows, format, **reading):
    """Return the deck that these rows give once saved. `format` is "xlsx", or a text file's separator."""
    if format == "xlsx":
        return desk.deck(desk.xlsx(rows), "tiles.xlsx", **reading)
    return desk.deck(desk.csv(rows, format), **reading)


def headed(sides):
    """Return HEXAGONS under these headings for their sides."""
    return [["name", "count", *sides.split(",")], *HEXAGONS]


def packed(heading, between, order=range(6)):
    """Return HEXAGONS with their sides in one cell under `heading`, in this order."""
    cells = (between.join(row[2 + side].upper() or "_" for side in order) for row in HEXAGONS)
    return [
        ["name", "count", heading],
        *([*row[:2], cell] for row, cell in zip(HEXAGONS, cells, strict=True)),
    ]


HEX_FORMS = {
    **{
        sides: headed(sides)
        for sides in (
            "side1,side2,side3,side4,side5,side6",
            "Edge 0,Edge 1,Edge 2,Edge 3,Edge 4,Edge 5",
            "e1,e2,e3,e4,e5,e6",
            "A,B,C,D,E,F",
            "Side A,Side B,Side C,Side D,Side E,Side F",
            "N,NE,SE,S,SW,NW",
            "NE,E,SE,SW,W,NW",
            "North-east,East,South-east,South-west,West,North-west",
            "Top,Upper right,Lower right,Bottom,Lower left,Upper left",
        )
    },
    "any order": [[row[at] for at in (7, 1, 3, 6, 0, 2, 5, 4)] for row in headed("NE,E,SE,SW,W,NW")],
    "titles and totals": [["My tiles"], [], *headed("A,B,C,D,E,F"), ["Total", 9]],
    "letters": packed("edges", ""),
    "words": packed("Sides", " "),
    "commas": packed("Sides", ", "),
    "anticlockwise": packed("Edges (anticlockwise)", "", [0, 5, 4, 3, 2, 1]),
    "in a stated order": packed("N/S/NE/SW/SE/NW", "/", [0, 3, 1, 4, 2, 5]),
}
GUESSED_FORMS = {
    "no header": HEXAGONS,
    "sides alone": [row[2:] for row in HEXAGONS for _ in range(row[1])],
    "letters": packed("", "")[1:],
    "letters alone": [row[2:] for row in packed("", "")[1:] for _ in range(row[1])],
    "words alone": [row[2:] for row in packed("", " ")[1:] for _ in range(row[1])],
    "an unknown heading": packed("Colours", ""),
}


@pytest.mark.parametrize("format", [",", ";", "xlsx"])
@pytest.mark.parametrize("form", HEX_FORMS)
def test_hexagons_under_a_header(desk, form, format):
    deck = saved(desk, HEX_FORMS[form], format)
    assert (tile_counts(deck), warning_codes(deck)) == ({tuple(row[2:]): row[1] for row in HEXAGONS}, [])


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("form", GUESSED_FORMS)
def test_hexagons_that_are_plain_without_one(desk, form, separator):
    deck = saved(desk, GUESSED_FORMS[form], separator)
    assert tile_counts(deck) == {tuple(row[2:]): row[1] for row in HEXAGONS}
    assert warning_codes(deck) == ["assumed-columns"]


def test_compass_points_become_numbered_sides_aloud(desk):
    (note,) = saved(desk, HEX_FORMS["any order"], ",").notices
    assert "columns F ('NE'), C ('E')," in note.text and "read as side1, side2," in note.text


def test_in_a_cell_a_lone_e_could_be_east(desk):
    text = "NE,E,SE,SW,W,NW,strands\na,a,,,a,,E:knot"
    assert "row 2, column G ('strands'): E could mean east" in desk.refusal(text)
    assert desk.deck(f"{text}\na,a,,,a,,AB").rows[0].face.strands[1] == ("a", ((4, 0),), "knot")


DOUBTFUL = {
    "digits": "1,2,1,2,3,3\n2,2,1,1,3,1",
    "a column unlike the others": "a,b,a,b,a,x\nb,b,a,a,b,x\na,a,a,b,b,x",
    "letters over such a column": "A,B,C,D,E,F\nr,g,r,g,r,x\ng,g,r,r,g,x\nr,r,r,g,g,x",
    "unknown headings": "1,2,3,4,5,6,name,count\na,a,a,b,b,b,x,4",
    "a seventh side": "e1,e2,e3,e4,e5,e6,e7\na,a,a,b,b,b,b",
    "two sets of sides": "e1,e2,e3,e4,e5,e6,N,E,S,W\na,a,a,b,b,b,a,a,b,b",
}


@pytest.mark.parametrize("text", DOUBTFUL.values(), ids=DOUBTFUL)
def test_six_columns_that_may_not_be_sides_are_asked_about(desk, text):
    with pytest.raises(ReadingQuestion, match="shape=hex"):
        desk.game(text)
    desk.write('deck = "tiles.csv"\nrules.shape = "hex"', "game.toml")
    settled = [
        desk.deck(text, columns=f"{SIDES},count=none"),
        desk.game(text, settings=HEX).deck,
        load_game("game.toml").deck,
    ]
    assert settled[0].shape.name == "hex" and settled[1] == settled[2]
    assert tile_counts(settled[0]).keys() == tile_counts(settled[1]).keys()


@pytest.mark.parametrize(
    "text",
    [
        "name,count,N,NE,E,SE,S,SW,W,NW\nx,4,a,c,a,c,b,c,b,c",
        "count,north,east,south,west,A,C,F,terrain1,terrain2\n4,a,a,b,b,1,2,3,wood,lake",
        "A,B,C,D,E,F\nname,count,N,E,S,W\nx,4,a,a,b,b",
        "count,edges,Type 1,Type 2\n4,AABB,wood,lake",
        "Name,Count,Code,Colour\nx,4,AABB,FF00FF",
        "x,4,a,a,b,b",
    ],
)
def test_squares_stay_squares(desk, text):
    assert tile_counts(desk.deck(text)) == {("a", "a", "b", "b"): 4}


def test_kinds_that_could_head_halves_are_no_header(desk):
    assert desk.deck("land1,land2,x,x\nland2,x,land1,x").tiles == 2


def test_the_shape_rule_settles_only_doubts(desk):
    blanks = "a,,,a,,\na,a,a,,,"
    assert "shape=hex" in desk.deck(blanks).notices[0].text
    assert desk.game(blanks, settings=HEX).deck.rows[0].name == "a _ _ a _ _"
    assert "is a list of squares" in desk.refusal("N,E,S,W\na,a,,", settings=HEX)
    assert "is a list of hexagons" in desk.refusal("e1,e2,e3,e4,e5,e6\na,a,,", settings={"shape": "square"})


@pytest.mark.parametrize(
    ("text", "columns", "said"),
    [
        ("N,NE,SE,S,SW\na,a,a,a,a", "", "may be among the six sides"),
        ("e1,e2,e3,e4,e5\na,a,a,a,a", "", "may be among the six sides"),
        ("a,b,c,d\na,a,a,a", "side1=1,side2=2,side3=3,side4=4", "side5"),
        ("a,b,c,d\na,a,a,a", "side1=1,north=2", "Keep one shape"),
        ("edges\nRRBYYB\nRRBBYY\nRRBY", "", "row 4, column A ('edges'): 'RRBY' is not six sides"),
        ("edges\nbend 4 a a _ _\ncap 2 a _ _ _", "", "which may not all be sides"),
        ("name,count,Left,Right,Top\nx,4,a,a,b", "", "no column for the south side"),
        ("name,count,terrain1,terrain2,terrain3\nx,4,a,a,b", "", "there is no column for"),
        ("Terrain 1,Terrain 2\nwheat,lake+mine", "", "row 2, column B ('Terrain 2'): each half"),
        ("Terrain 1,Terrain 2\nwheat,lake\n,lake", "", "row 3, column A ('Terrain 1'): each half"),
    ],
)
def test_sides_or_halves_that_make_no_shape_are_refused(desk, text, columns, said):
    assert said in desk.refusal(text, columns=columns)


def test_six_letters_that_spell_words_get_a_warning(desk):
    assert warning_codes(desk.deck("name,edges\nx,forest\ny,desert")) == ["assumed-letters"]


@pytest.mark.parametrize("format", [",", ";", "xlsx"])
@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("rank,half1,crowns1,half2,crowns2", ""),
        ("number,terrain1,crowns1,terrain2,crowns2", ""),
        ("#,Terrain 1,Crowns 1,Terrain 2,Crowns 2", ""),
        ("No.,Left terrain,Left crowns,Right terrain,Right crowns", ""),
        ("id,left,crowns_left,right,crowns_right", ""),
        ("Nr,Side A,Crowns A,Side B,Crowns B", ""),
        ("Nr,A,crownsA,B,crownsB", ""),
        ("Number,Terrain,Crowns,Terrain,Crowns", ""),
        ("Nr,Teren1,Korony1,Teren2,Korony2", "half1=Teren1,half2=Teren2,crowns1=Korony1,crowns2=Korony2"),
        ("Nr,Lewy,Korony,Prawy,Korony", "half1=2,half2=4,crowns1=3,crowns2=5"),
        ("", "name=1,half1=2,half2=4,crowns1=3,crowns2=5"),
    ],
)
def test_dominoes(desk, header, columns, format):
    rows = [header.split(","), *DOMINOES]
    bare = saved(desk, rows, format, columns=columns)
    assert (tile_counts(bare), warning_codes(bare)) == ({(row[1], row[3]): 1 for row in DOMINOES}, [])
    deck = load_game("kingdomino", deck=bare.source, reading={"columns": columns}).deck
    _castle, *dominoes = deck.rows
    crowns = [[sum(symbol.copies for symbol in half.symbols) for half in row.face.halves] for row in dominoes]
    assert crowns == [[row[2], row[4]] for row in DOMINOES]


def test_dominoes_under_a_header_in_two_rows(desk):
    deck = desk.deck(",Left,,Right,\nCount,Terrain,Crowns,Terrain,Crowns\n3,wheat,0,lake,1")
    assert (tile_counts(deck), deck.rows[0].extra) == (
        {("wheat", "lake"): 3},
        (("crowns1", "0"), ("crowns2", "1")),
    )


def test_a_sheet_of_dominoes_is_chosen_unless_another_has_sides(desk):
    dominoes = [["Type 1", "Type 2"], ["a", "b"]]
    squares = [list("NESW"), ["a", "a"]]
    books = (desk.xlsx([["Name", "Score"]], Deck=dominoes), desk.xlsx(dominoes, Deck=squares))
    assert [desk.deck(book, "tiles.xlsx").shape.name for book in books] == ["domino", "square"]


def test_which_numbers_on_dominoes_are_counts(desk):
    rows = "".join(f"{5 * rank % 9},a,1,b,1,2\n" for rank in range(9))
    assert desk.deck(f"Order,half1,crowns1,half2,crowns2,Total crowns\n{rows}").tiles == 9
    assert desk.deck("Number,half1,half2\n4,a,a\n2,a,b\n4,b,b").tiles == 10
