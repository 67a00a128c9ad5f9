"""Where the reader cannot know it asks, and what it offers is right for that very file."""

import re

import pytest

from tests.games.decks import warning_codes
from tilebalance.games.checks.warnings import find_oddities
from tilebalance.games.reading.questions import ReadingQuestion
from tilebalance.games.tiles.edges import write_edge

SIDES = "north=1,east=2,south=3,west=4"
NUMBERED = "1,1,4,1,4\n2,2,2,3,3\n3,1,4,3,3,\n4,1,4,2,4"
CANALS = "canal canal meadow meadow\n" * 3 + "canal canal canal canal\n"
PICTURES = "Artwork,Outline (NESW),Quantity\na.png,MMDD,6\nb.png,MMDD,2\nc.png,DMDM,8\nd.png,MMMM,4"


def question(desk, content, name="tiles.csv", **reading):
    """Return the question that loading this content must raise."""
    with pytest.raises(ReadingQuestion) as error:
        desk.game(content, name, **reading)
    return error.value


def faces(deck):
    """Return each row's edges as one text."""
    return [" ".join(write_edge(edge) or "_" for edge in row.face.edges) for row in deck.rows]


@pytest.mark.parametrize(
    "text",
    [
        NUMBERED,
        NUMBERED.replace(",", ";"),
        "name,count,Ylä,Ala,Vasen,Oikea\na,4,r,r,,",
        "name,count,e1,e2,e3,e4,e5\na,1,r,r,r,r,r",
        "name,count,copies,N,E,S,W\na,1,2,r,r,,",
        "Weight,N,E,S,W\n5,r,r,,\n2,r,r,,",
    ],
)
def test_a_question_shows_the_rows_and_fills_nothing_in(desk, text):
    asked = question(desk, text)
    (form,) = re.findall(r'--columns "?([^\s"]+)', str(asked))
    assert (asked.setting, form) == ("columns", ",".join(f"{name}=?" for name in asked.asked))
    assert asked.rows[0] == (1, tuple(re.split("[,;]", text.split("\n")[0])))
    assert re.search(r"\n  column +1 +2 +3 .*\n  row 1 ", str(asked))
    assert "in place of the ?" in desk.refusal(text, columns=form)


def test_a_column_that_numbers_the_tiles(desk):
    sides = "north=2,east=3,south=4,west=5"
    assert question(desk, NUMBERED, columns=sides).asked == ("count",)
    for answer in ("count=none", "name=1"):
        deck = desk.deck(NUMBERED, columns=f"{sides},{answer}")
        assert (deck.tiles, faces(deck)[0], warning_codes(deck)) == (4, "1 4 1 4", [])


def test_a_question_lists_its_choices(desk):
    rows = [list("NESW"), ["r", "r"]]
    sheet = question(desk, desk.xlsx(rows, Old=rows), "tiles.xlsx")
    start = question(desk, "name,N,E,S,W,start\na,r,r,,,yes\nb,r,,,,x")
    assert (sheet.setting, sheet.choices) == ("sheet", ("Tiles", "Old"))
    assert (start.setting, start.choices) == ("start", ("a", "b"))


def test_a_question_keeps_its_rows_under_a_guessed_encoding(desk):
    asked = question(desk, "Größe,N,E,S,W\n5,r,r,,\n2,r,r,,".encode("cp1252"))
    assert len(asked.rows) == 3 and "is not UTF-8" in str(asked)


def test_a_packed_column_under_an_unknown_heading(desk):
    guessed = desk.deck(PICTURES)
    named = desk.deck(PICTURES, columns="edges=2")
    assert (guessed.tiles, len(guessed.designs(4)), warning_codes(guessed)) == (20, 3, ["assumed-columns"])
    assert (faces(named), warning_codes(named)) == (faces(guessed), [])


def test_the_order_of_four_words_is_said_and_can_be_changed(desk):
    assert "north, east, south and west" in desk.deck(CANALS).notices[0].text
    assert faces(desk.deck(CANALS, columns="edges=1"))[0] == "canal canal meadow meadow"
    by_number = desk.deck(CANALS, columns="north=1,south=2,west=3,east=4")
    for deck in (by_number, *(desk.deck(f"{top}\n{CANALS}") for top in ("Edges (NSWE)", "N S W E"))):
        assert faces(deck) == ["canal meadow canal meadow"] * 3 + ["canal canal canal canal"]
        assert warning_codes(deck) == []


@pytest.mark.parametrize(
    "text",
    [
        "K:+,P:-,K:-,P:+\nP:+,K:-,K:+,P:-\nS:+,E:-,K:+,S:-\nE:+,K:-,P:+,P:-",
        "r,r,b,t\nt,r,b,l\nr,r,t,b",
        "top,side,top,base\nedge,point,top,base\nside,point,edge,top",
        "a+,b+,c+,d+\na-,b-,c-,d-\na-,a-,b+,b+",
    ],
)
def test_with_the_sides_numbered_no_tile_is_a_header(desk, text):
    deck = desk.deck(text, columns=SIDES, same="a+=a h,b+=b h,c+=c h,d+=d h,K:+=k,P:+=p,S:+=s,E:+=e")
    assert deck.tiles == text.count("\n") + 1 and "assumed-header" not in warning_codes(deck)


@pytest.mark.parametrize(
    ("top", "tiles", "said"),
    [
        ("N,E,S,W", 2, []),
        ("Ylä,Oikea,Ala,Vasen", 2, ["assumed-header"]),
        ("1,2,3,4", 2, ["assumed-header"]),
        ("Sivu,Sivu,Sivu,Sivu", 3, ["assumed-header"]),
        ("Ylä,r,Ala,Vasen", 3, ["assumed-header"]),
    ],
)
def test_with_the_sides_numbered_a_doubtful_first_row_gets_a_warning(desk, top, tiles, said):
    deck = desk.deck(f"{top}\nr,r,c,c\nr,c,r,c", columns=SIDES)
    assert (deck.tiles, warning_codes(deck)) == (tiles, said)


def test_a_word_over_the_counts_proves_a_header(desk):
    deck = desk.deck("1,2,3,Sivu,Määrä\nr,r,c,c,4\nr,c,r,c,2", columns=f"{SIDES},count=5")
    assert (deck.tiles, warning_codes(deck)) == (6, [])


@pytest.mark.parametrize(
    ("name", "warned"),
    [
        *(
            (name, True)
            for name in ("starter_spring", "StartTile", "River (start)", "Startplättchen", "start1")
        ),
        *((name, True) for name in ("Tuile de départ", "loseta inicial", "Kafelek startowy", "スタート")),
        *((name, False) for name in ("restart", "startled deer", "department store", "star")),
    ],
)
def test_a_tile_named_like_the_opening_tile(desk, name, warned):
    text = f"name,count,N,E,S,W\n{name},1,r,,,\nbend,12,r,r,,"
    assert ("start-unmarked" in [notice.code for notice in find_oddities(desk.game(text))]) == warned


def test_the_start_that_is_offered_names_one_tile(desk):
    text = "name,count,N,E,S,W\nstart,1,r,,,\nstart,1,r,,r,\nbend,12,r,r,,"
    offered = re.findall(r"--start (\S+)", " ".join(notice.text for notice in find_oddities(desk.game(text))))
    assert [desk.deck(text, start=row).start.place for row in offered] == ["row 2", "row 3"]


def test_one_offer_renames_every_kind_with_a_plus(desk):
    text = "K:+,P:-,K:-,P:+\nP:+,K:-,K:+,P:-\nS:+,E:-,K:+,S:-\nE:+,K:-,P:+,P:-\nK:+,K:-,S:+,P:-"
    (offered,) = re.findall(r"--same (\S+)", desk.refusal(text))
    assert desk.deck(text, same=offered).tiles == 5
