"""What cannot be read, or can be read in two ways, is refused with its place and a mend."""

import random

import pytest

from tilebalance.games.checks.warnings import find_oddities
from tilebalance.games.errors import InputError
from tilebalance.games.limits import MAX_ROWS, MAX_TEXT_BYTES

HEAD = "name,count,north,east,south,west\n"
HEADER = HEAD.strip().split(",")
BEND = ["bend", 4, "road", "road", "", ""]


@pytest.mark.parametrize(
    ("count", "said"),
    [
        ("-1", "negative"),
        ("2.5", "not a whole number"),
        ('"2,5"', "not a whole number"),
        ('"1,000"', "could be 1 or 1000"),
        ("2001", "limit of 2,000"),
        ("1e99", "limit of 2,000"),
        ("9" * 100, "limit of 2,000"),
        ("lots", "[parameters]"),
        ("NaN", "not a number"),
        ("2**8", "not a count"),
        ("__import__('os')", "not a count"),
        ("1/0", "divides by 0"),
        ("#REF!", "spreadsheet error #REF!"),
        ("Err:502", "spreadsheet error"),
        ("=B2*2", "no saved value"),
    ],
)
def test_a_bad_count(desk, count, said):
    message = desk.refusal(f"{HEAD}a,1,road,,,\n\nb,{count},road,,,")
    assert message.startswith("tiles.csv, row 4, column B ('count'): ")
    assert said in message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is empty"),
        (HEAD, "no rows of tiles"),
        ("name,count,north,east,south\na,1,r,r,r", "row 1: there is no column for the west side"),
        ("name,copies?,N,E,S,W\na,4,Fehler:502,,,", "spreadsheet error"),
        ("name,Määrä,N,E,S,W\na,4x,r,r,,\nb,2x,r,,,", "column B ('Määrä') holds numbers"),
        (("x," * 250 + "\n") * 801, "row 801: this is past the limit of 200,000 filled cells"),
        ("#,N,E,S,W\n" + "".join(f"{n},r,r,,\n" for n in "123123"), "If each row is one tile"),
        ("No.,N,E,S,W\n" + "".join(f"{n},r,r,,\n" for n in "123345"), "If each row is one tile"),
        ("name,edges\na,road road _ _\nb,city", "row 3, column B ('edges'): 'city' is not four sides"),
        ("name,edges\na,top=r top=r left=r right=r", "does not label each side once"),
        ("name,Edges (top/bottom/left/other)\na,RRFF", "their order is not plain"),
        ("name,count,exits\na,4,NE\nb,2,NESW\nc,1,N", "row 1: there is no column for the north"),
        ("name,count,Ylä,Ala,Vasen,Oikea\na,4,r,r,,", "north=?,east=?,south=?,west=?"),
        ("name,edges\na,101", "leading zeros"),
        (HEAD + "a,1,road,#N/A,,", "row 2, column D ('east'): the cell holds the spreadsheet error"),
        (HEAD + "#REF!,1,road,,,", "row 2, column A ('name')"),
        (HEAD + "a,1,road+,,,", "row 2, column C ('north'): 'road+' has a '+'"),
        (HEAD + f"a,1,{'r' * 201},,,", "limit of 200 letters"),
        (HEAD + '"a,1,road,,,\nb,1,road,,,', "row 2: a cell here"),
        (HEAD[:-1] + ',notes\na,1,r,,,,"big\nb,1,r,,,,"small\n', "quote"),
        ("N,E,S,W,strands\nr,r,,,NS", "row 2, column E ('strands')"),
        ("N,E,S,W,points\nr,r,,,many", "--columns points=none"),
        ("N,E,S,W,start\nr,r,,,maybe", "--columns start=none"),
        ("name,N,E,S,W,start\na,r,r,,,yes\nb,r,,,,x", "'a' (row 2) and 'b' (row 3) are each marked"),
        ("name,count,copies,N,E,S,W\na,1,2,r,r,,", "could each be count"),
        ("N,E,S,W,top,right,bottom,left\nr,r,,,1,2,3,4", "could each be north"),
        ("name,Määrä,N,E,S,W\na,4,r,r,,\nb,2,r,,,", "column B ('Määrä') holds numbers"),
        ("Ylä,Oikea,Ala,Vasen\nr,r,,\nr,,r,", "row 1 seems to be a header"),
        ("4,1,2,1,2\n2,1,1,2,2", "not plain which column is which"),
        ("1,r,r,c,c\n2,r,c,r,c\n3,c,c,c,r", "may count the tiles or number them"),
        (("x," * 250 + "\n") * 50, "not plain which column is which"),
        ("a,4,r,r\nb,2,r,c", "not plain which column is which"),
        ("r,r,b,t\nt,r,b,l\nr,r,t,b", "above the header"),
        ("name count north east south west\nroad bend 4 r r _ _", "separated by spaces"),
        (HEAD + "a,1,r,r,,\nname,count,west,south,east,north\nb,1,r,,,", "row 3: this is a second header"),
        (HEAD + "a,1,r,,,\n" * MAX_ROWS, "limit of 10,000 rows"),
        (HEAD + "a,1,r" + "," * 300 + "x", "limit of 256 columns"),
        (HEAD + " " * MAX_TEXT_BYTES, "limit of 10 MB"),
        (HEAD.encode() + b"a,1,r,,,\n\x01\x02\xe9", "row 3: this is not text in utf-8"),
        (
            '[\n  {"name": "bend", "sides": ["P", "P", "G", "G"]}\n]',
            "is JSON, which is not read. Write a row",
        ),
        ('{"tiles": []}', "is JSON"),
        ('[["a", "b", "a", "b"]]', "is JSON"),
        ('<?xml version="1.0"?>\n<tiles><tile north="r"/></tiles>', "is XML"),
        ('<tile north="r" east="r"/>', "is XML"),
        ("(0,5),(1,4),(2,7),(3,6);\n(0,1),(2,3),(4,7),(5,6);", "pairs of ports, a form that is not read"),
        ("1-6 2-5 3-8 4-7\n1-2 3-4 5-8 6-7", "pairs of ports"),
        ("id,paths\n1,05 14 27 36\n2,01 23 47 56", "pairs of ports"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "old Excel workbook"),
        (bytes(range(256)), "not text"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_text_file_is_refused_by_name(desk, text, said):
    message = desk.refusal(text)
    assert message.startswith("tiles.csv")
    assert said in message


# These are marks and words that mean something to the reader.
SCRAPS = [
    *(
        b'"',
        b",",
        b";",
        b"\t",
        b"\n",
        b"\r",
        b"|",
        b"+",
        b"#",
        b"=",
        b"-",
        b" ",
        b"\0",
        b"\xff",
        b"'",
        b"{a}",
    ),
    *(
        b"north",
        b"edges",
        b"count",
        b"total",
        b"sep=",
        b"CRFR",
        b"9" * 12,
        b"0",
        b"1.5",
        b"N:knot",
        b"(",
        b"<",
    ),
    *("²".encode(), "٣".encode()),
]


def damaged(data, chance):
    """Return the data with a few stretches cut out, or replaced by SCRAPS, as `chance` picks them."""
    data = bytearray(data)
    for _ in range(chance.randint(1, 5)):
        start = chance.randrange(len(data) + 1)
        data[start : start + chance.choice([0, 0, 1, 4, 30])] = chance.choice([b"", *SCRAPS])
    return bytes(data)


@pytest.mark.parametrize(
    ("form", "tries"),
    [("csv", 700), ("bare", 700), ("packed", 500), ("toml", 500), ("ods", 150), ("xlsx", 60)],
)
def test_a_damaged_file_gives_a_deck_or_an_input_error(desk, form, tries):
    rows = [[*HEADER, "strands", "start"], [*BEND, "NE", "yes"], ["cap", 2, "a|b", "", "b|a"], ["Total", 6]]
    samples = {
        "csv": desk.csv(rows).encode(),
        "bare": b"4,road,road,,\n2,a,,road,a\n2,a,a,a,a\n",
        "packed": b"qty;edges\n4;CRFR\n2;c r _ _\n",
        "toml": b'[rules]\nhand = 3\n[parameters]\nn = 2\n[each]\na = ["r", "b"]\n[reading]\nsame = "b=c"\n'
        b'[[rows]]\nedges = "{a} {a} _ _"\ncount = "2*n"\n[[rows]]\nall_designs = ["r", "_"]\n',
    }
    sample = samples.get(form) or getattr(desk, form)(rows)
    chance = random.Random(1)
    outcomes = set()
    for _ in range(tries):
        if form in samples or chance.random() < 0.2:
            data = damaged(sample, chance)
        else:
            parts = desk.unzip(sample)
            name = chance.choice([name for name in parts if "content" in name or "sheet1" in name])
            data = desk.zip(parts | {name: damaged(parts[name], chance)})
        try:
            find_oddities(desk.game(data, f"tiles.{form}"))
            outcomes.add("read")
        except InputError as error:
            assert f"tiles.{form}" in str(error)
            outcomes.add("refused")
    assert "refused" in outcomes and ("read" in outcomes or form not in samples)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('name =\u00a0"Canals"', "Column 7 has the character U+00A0, no-break space"),
        ('\u200bname = "Canals"', "zero width space"),
        ('name = "Café\u00a0Noir"\u2009', "thin space"),
        ("name = “Canals”", "left double quotation mark"),
        ('name = "Canals”', "right double quotation mark"),
        ('name \uff1d "Canals"', "fullwidth equals sign"),
        ("[parameters]\nn = −1", "minus sign"),
        ("name = Café # a – b", "go in straight quotes"),
    ],
)
@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_game_file_with_a_character_that_only_looks_right(desk, line, said, ending):
    assert said in desk.refusal(line + ending, "game.toml")


def test_a_game_file_is_unicode(desk):
    text = 'title = "Forêt"\n[[rows]]\nedges = "r r _ _"'
    for encoding in ("utf-8-sig", "utf-16"):
        assert desk.game(text.encode(encoding), "game.toml").title == "Forêt"
    assert "line 1: this is not UTF-8" in desk.refusal(text.encode("cp1252"), "game.toml")


@pytest.mark.parametrize(
    "text",
    [
        "Design,Copies,Line1From,Line1To,Line2From,Line2To,Line3From,Line3To\na,9,1,2,3,4,5,6\nb,9,1,4,2,5,3,6",
        "Design,Copies,P1,P2,P3,P4,P5,P6\na,9,1,2,3,4,5,6\nb,9,1,4,2,5,3,6\nc,9,2,1,5,3,6,4",
        "Design,Copies,Path 1,Path 2,Path 3,Path 4\na,9,0-5,1-4,2-7,3-6\nb,9,0-1,2-3,4-7,5-6",
        "name,count,from 1,to 1,from 2,to 2\na,9,N,S,E,W\nb,9,N,E,S,W",
        "Laatta,Line 1 from,Line 1 to,Line 2 from,Line 2 to\na,top,left,,\nb,top,left,bottom,right",
        "a,9,1,2,3,4,5,6,7,8,9,10,11,12\nb,9,1,12,2,11,3,10,4,9,5,8,6,7",
    ],
)
def test_paths_by_their_two_ends_are_refused_with_the_way_to_write_them(desk, text):
    refusal = desk.refusal(text)
    assert "lists pairs of ports" in refusal
    assert "headed strands" in refusal


def test_the_ends_of_three_paths_are_not_taken_for_six_sides(desk):
    text = "name,count,From1,To1,From2,To2,From3,To3\na,9,1,2,3,4,5,6\nb,9,1,4,2,5,3,6"
    assert "lists pairs of ports" in desk.refusal(text, settings={"shape": "hex"})
    columns = {f"side{side}": side + 2 for side in range(1, 7)}
    assert desk.deck(text, columns=columns).tiles == 18
