"""Every way of keeping one deck, in every format, gives the same tiles as its clean list."""

import re
import shutil
import subprocess
from collections import Counter

import pytest
from openpyxl.styles import Font

from tests.games.decks import tile_counts, warning_codes
from tilebalance.games.files.loading import load_game

HEADER = ["name", "count", "north", "east", "south", "west"]
ROWS = [
    ["bend", 4, "road", "road", "", ""],
    ["gate", 2, "city", "", "road", ""],
    ["wall", 3, "", "city", "city", "field"],
    ["meadow", 1, "field", "road", "field", "road"],
    ["cap", 2, "city", "", "", ""],
]
TILES = Counter({tuple(row[2:]): row[1] for row in ROWS})
NAMES = [row[0] for row in ROWS]
SINGLES = [row for row in ROWS for _ in range(row[1])]


def packed(row, between):
    """Return the sides of one of ROWS in one cell, with `between` between them."""
    return between.join(edge or "_" for edge in row[2:])


def headed(*header):
    """Return ROWS under this header."""
    return [list(header), *ROWS]


def reordered(order, rows):
    """Return the rows with just the columns in `order`."""
    return [[row[column] for column in order] for row in rows]


NAMED_FORMS = {
    "clean": headed(*HEADER),
    "qty and letters": headed("Tile", "Qty", "N", "E", "S", "W"),
    "copies and box sides": headed("Card name", "No. of copies", "Top", "Right", "Bottom", "Left"),
    "hash count": headed("name", "#count", "North edge", "edge_east", "SouthSide", "West (left)"),
    "edge letters": headed("name", "# tiles", "Edge N", "Edge E", "Edge S", "Edge W"),
    "camel case": headed("name", "count", "sideN", "sideE", "sideS", "sideW"),
    "run together": headed("name", "count", "northedge", "EASTEDGE", "sidesouth", "westside"),
    "a note names the sides": [["# order:", *HEADER[2:]], ["Order", *HEADER[2:]], *headed(*HEADER)],
    "packed as a list": [["name", "count", "edges"]] + [[*row[:2], str(row[2:])] for row in ROWS],
    "packed with labels": [["name", "count", "edges"]]
    + [[*row[:2], "W:{3} N:{0} E={1} S:{2}".format(*row[2:])] for row in ROWS],
    "numbered sides": headed("name", "amount", "Side 1", "Side 2", "Side 3", "Side 4"),
    "lettered sides": headed("name", "#", "Side A", "Side B", "Side C", "Side D"),
    "german": headed("Name", "Anzahl", "N", "O", "S", "W"),
    "french": headed("Nom", "Quantité", "N", "E", "S", "O"),
    "polish": headed("Nazwa", "Ilość", "Góra", "Prawo", "Dół", "Lewo"),
    "polish adjectives": headed("Kafelek", "Sztuk", "Góra", "Prawa", "Dół", "Lewa"),
    "french number": headed("Tuile", "Nombre", "Haut", "Droite", "Bas", "Gauche"),
    "french copies": headed("Nom", "Exemplaires", "Nord", "Est", "Sud", "Ouest"),
    "spanish": headed("Nombre", "Copias", "Norte", "Este", "Sur", "Oeste"),
    "italian": headed("Nome", "Copie", "Alto", "Destra", "Basso", "Sinistra"),
    "italian in pairs": reordered(
        [0, 1, 2, 4, 5, 3], headed("Nome", "Quantità", "Sopra", "Destra", "Sotto", "Sinistra")
    ),
    "dutch": headed("Naam", "Aantal", "Boven", "Rechts", "Onder", "Links"),
    "portuguese": headed("Nome", "Cópias", "Cima", "Direita", "Baixo", "Esquerda"),
    "packed under more words": [["name", "count", "Edge codes (NSWE order)"]]
    + [[*row[:2], packed(row, " ")] for row in reordered([0, 1, 2, 4, 5, 3], ROWS)],
    "empty corner": headed("", *HEADER[1:]),
    "any order": reordered([5, 1, 3, 0, 2, 4], headed(*HEADER)),
    "extra columns": [["id", *HEADER, "image", "notes"]]
    + [[7 + n, *row, f"{n}.png", 'a, b; "c"\nand d'] for n, row in enumerate(ROWS)],
    "spaces and case": [[f" {cell.upper()} " for cell in HEADER]]
    + [[f"{row[0]} ", f" {row[1]}", *(f"\u00a0{edge.title()}\u200b " for edge in row[2:])] for row in ROWS],
    "decimal counts": [HEADER]
    + [
        [row[0], form.format(row[1]), *row[2:]]
        for row, form in zip(ROWS, ["{}.0", "{},0", "{}x", "x{}", "0{}"], strict=True)
    ],
    "uneven rows": [HEADER, ROWS[0][:4], ROWS[1][:5], ROWS[2], [*ROWS[3], "", ""], ROWS[4][:3]],
    "blank marks": [HEADER]
    + [[*row[:2], *(f"_|{edge}|-" if edge else "-" for edge in row[2:])] for row in ROWS],
    "titles": [
        ["My tiles, v3"],
        ["Author", "Ann"],
        [],
        HEADER,
        [],
        ["Roads"],
        *ROWS[:2],
        ["# a, b"],
        *ROWS[2:],
    ],
    "titles under a side": reordered(
        [2, 3, 4, 5, 1, 0], [HEADER, *ROWS[:2], ["", "", "Towns", "", "", ""], *ROWS[2:]]
    ),
    "header again": [HEADER, *ROWS[:2], [], HEADER, *ROWS[2:]],
    "header in two rows": [["Name", "Count", "Edges"], ["", "", "N", "E", "S", "W"], *ROWS],
    "offset": [[], *(["", "", *row] for row in headed(*HEADER))],
    "total": [*headed(*HEADER), ["Total:", 12]],
    "total with sums": [*headed(*HEADER), ["TOTAL", 12, 4, 3, 3, 2]],
    "total unnamed": [*headed(*HEADER), ["", 12]],
    "total in other words": [*headed(*HEADER), ["Yhteensä", 12]],
    "sums in other words": [*headed(*HEADER), ["Yhteensä", 12, 4, 3, 3, 2]],
    "short words": headed("Nom", "Qté", "N", "E", "S", "O"),
    "total on top": [HEADER, ["Total", 12], *ROWS],
    "totals as headings": [HEADER, ["Total", 6], *ROWS[:2], ["Total", 6], *ROWS[2:]],
    "packed anticlockwise": [["name", "count", "Edges, counter-clockwise"]]
    + [[*row[:2], packed(row, " ")] for row in reordered([0, 1, 2, 5, 4, 3], ROWS)],
    "packed from the left": [["name", "count", "Sides (clockwise from left)"]]
    + [[*row[:2], packed(row, " ")] for row in reordered([0, 1, 5, 2, 3, 4], ROWS)],
    "subtotals": [HEADER, *ROWS[:2], ["Roads total", 6], *ROWS[2:], ["Subtotal", 6], ["Total: 12 tiles"]],
    "packed words": [["name", "count", "edges"]] + [[*row[:2], packed(row, " ")] for row in ROWS],
    "packed by slashes": [["Base game"], ["name", "count", "N/E/S/W"], ["The first few tiles"]]
    + [[*row[:2], "/".join(row[2:])] for row in ROWS],
    "packed in another order": [["name", "count", "Edges (NSWE)"]]
    + [[*row[:2], packed(row, ", ")] for row in reordered([0, 1, 2, 4, 5, 3], ROWS)],
}
UNNAMED_FORMS = {
    "one row a tile": reordered([0, 2, 3, 4, 5], [HEADER, *SINGLES]),
    "numbered tiles": [["No.", *HEADER[2:]]] + [[n, *row[2:]] for n, row in enumerate(SINGLES, 1)],
    "only sides": [row[2:] for row in (HEADER, *SINGLES)],
    "only packed": [["sides"], *([packed(row, " ")] for row in SINGLES)],
}
HEADERLESS_FORMS = {
    "four columns": [row[2:] for row in SINGLES],
    "with a title": [["My first deck"], [], *(row[2:] for row in SINGLES)],
    "name and count": ROWS,
    "count first": [row[1:] for row in ROWS],
    "count as 4x": [[f"{row[1]}x", *row[2:]] for row in ROWS],
    "count last": reordered([0, 2, 3, 4, 5, 1], ROWS),
    "packed": [[packed(row, " ")] for row in SINGLES],
    "packed and counted": [[packed(row, " "), row[1]] for row in ROWS],
}
FORMATS = ["comma", "semicolon", "tab", "xlsx", "ods"]


def saved(desk, rows, format):
    """Return the deck that these rows give once they are saved in one of FORMATS."""
    if format in ("xlsx", "ods"):
        return desk.deck(getattr(desk, format)(rows), f"tiles.{format}")
    return desk.deck(desk.csv(rows, {"comma": ",", "semicolon": ";", "tab": "\t"}[format]))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("form", [*NAMED_FORMS, *UNNAMED_FORMS])
def test_a_list_with_a_header_reads_as_the_clean_one_without_a_warning(desk, form, format):
    deck = saved(desk, (NAMED_FORMS | UNNAMED_FORMS)[form], format)
    assert tile_counts(deck) == TILES
    assert warning_codes(deck) == []
    assert form in UNNAMED_FORMS or [row.name for row in deck.rows] == NAMES


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("form", HEADERLESS_FORMS)
def test_a_plain_list_needs_no_header_and_says_how_it_was_read(desk, form, format):
    deck = saved(desk, HEADERLESS_FORMS[form], format)
    assert tile_counts(deck) == TILES
    of_title = ["tile-left-out"] if form == "with a title" else []
    assert warning_codes(deck) == ["assumed-columns", *of_title]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_encodings_and_line_endings(desk, encoding, ending):
    text = desk.csv(headed(*HEADER), "\t", lineterminator=ending).replace("gate", "węzeł 门")
    deck = desk.deck(text.encode(encoding), "tiles.txt")
    assert (tile_counts(deck), deck.notices) == (TILES, ())
    assert (deck.rows[1].name, deck.rows[1].place) == ("węzeł 门", "row 3")


@pytest.mark.parametrize(
    ("encoding", "kind"),
    [
        ("cp1252", "rivière"),
        ("cp1252", "straße"),
        ("cp1251", "дорога"),
        ("mac-roman", "forêt pré"),
    ],
)
def test_a_code_page_is_guessed_aloud_and_can_be_named(desk, encoding, kind):
    data = f"name;count;north;east;south;west\r\na;4;{kind};;{kind};\r\n".encode(encoding)
    guessed = desk.deck(data)
    named = desk.deck(data, encoding=encoding)
    assert guessed.kinds == named.kinds == [kind]
    assert (warning_codes(guessed), warning_codes(named)) == (["assumed-encoding"], [])
    assert encoding in guessed.notices[0].text


@pytest.mark.parametrize(
    ("encoding", "kind"), [("cp1252", "montaña"), ("cp1250", "żółty łuk"), ("cp932", "道路")]
)
def test_a_code_page_that_a_word_does_not_give_away_is_settled_by_name(desk, encoding, kind):
    data = f"name;count;north;east;south;west\r\na;4;{kind};;{kind};\r\n".encode(encoding)
    assert "assumed-encoding" in warning_codes(desk.deck(data))
    assert desk.deck(data, encoding=encoding).kinds == [kind]


def test_text_that_begins_like_a_picture_or_ends_in_another_script(desk):
    assert desk.deck("BMBM\nBBMM\n").tiles == 2
    deck = desk.deck("N,E,S,W,notes\n" + f"r,r,,,{'x' * 1000}\n" * 300 + "rivière,r,,")
    assert (deck.kinds, warning_codes(deck)) == (["r", "rivière"], [])


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("header", [[], [HEADER]])
def test_pipes_between_lanes_are_no_separator(desk, separator, header):
    rows = [["x", 4, *["a|_|b", "b|_|a"] * 2], ["y", 2, *["a|_|b"] * 4]]
    assert [row.count for row in desk.deck(desk.csv(header + rows, separator)).rows] == [4, 2]


@pytest.mark.parametrize("separator", [";", "\t"])
@pytest.mark.parametrize("header", [[], [["name", "count", "Edges (N,E,S,W)"]]])
def test_commas_between_packed_sides_are_no_separator(desk, separator, header):
    rows = [[*row[:2], packed(row, ", ")] for row in ROWS]
    assert tile_counts(desk.deck(desk.csv(header + rows, separator))) == TILES


@pytest.mark.parametrize("sides", ["{} {} {} {}", "{}, {}, {}, {}", "N:{} S:{} W:{} E:{}"])
def test_one_column_with_marks_in_its_header(desk, sides):
    rows = [sides.format(*(row[side] or "_" for side in (2, 4, 5, 3))) for row in SINGLES]
    assert tile_counts(desk.deck("\n".join(["Sides: top, bottom, left, right", *rows]))) == TILES


def changed_xlsx(desk, rows, *changes):
    """Return the deck of a workbook in whose XML each change, a pattern and its new text, has been made."""
    parts = desk.unzip(desk.xlsx(rows))
    for old, new in changes:
        assert any(re.search(old, xml) for xml in parts.values())
        parts = {name: re.sub(old, new, xml) for name, xml in parts.items()}
    return desk.deck(desk.zip(parts), "tiles.xlsx")


@pytest.mark.parametrize(
    "changes",
    [
        [
            (rb"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
            (rb"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"),
        ],
        [(rb"<fill><patternFill ?/></fill>", b"<fill/>")],
        [(rb"<left ?/>", b'<left style="wavy"/>')],
        [(rb'Target="/xl/', b'Target="')],
    ],
    ids=["strict", "empty fill", "unknown border", "relative part"],
)
def test_workbooks_as_other_programs_save_them(desk, changes):
    assert tile_counts(changed_xlsx(desk, headed(*HEADER), *changes)) == TILES


@pytest.mark.parametrize(
    ("saved", "kind"),
    [
        ("road_x000D_\n", "road"),
        ("_x0009_r_x00e9_", "ré"),
        ("_xD83C__xDF32_", "🌲"),
        ("a_x005F_x000D_", "a_x000d_"),
    ],
)
def test_escapes_in_xlsx_text(desk, saved, kind):
    assert changed_xlsx(desk, [list("NESW"), ["KIND"] * 4], (b"KIND", saved.encode())).kinds == [kind]


@pytest.mark.parametrize(
    ("separator", "first_line"), [(";", "sep=;\n"), ("!", '"sep=!"\n'), ("|", ""), (":", ""), (" ", "")]
)
def test_other_separators(desk, separator, first_line):
    assert tile_counts(desk.deck(first_line + desk.csv(headed(*HEADER), separator))) == TILES


@pytest.mark.parametrize("header", [[HEADER], []])
def test_columns_lined_up_with_spaces(desk, header):
    text = "\n".join("".join(f"{cell or '_':<9}" for cell in row) for row in (*header, *ROWS))
    assert tile_counts(desk.deck(text, "tiles.txt")) == TILES


def test_a_markdown_table(desk):
    rows = [HEADER, ["---"] * 6, *ROWS]
    assert (
        tile_counts(desk.deck("\n".join(f"| {' | '.join(map(str, row))} |" for row in rows), "tiles.txt"))
        == TILES
    )


@pytest.mark.parametrize(
    "text",
    [
        "3 CRFR\n1 FFR_",
        "CRFR x3\nFFR_ x1",
        "3x,CRFR\n1x,FFR_",
        "tile,count\nCRFR,3\nFFR_,1",
        "CRFR\nCRFR\nFFR-\nCRFR",
        "n,Edges\n3,crfr\n1,FFR_\n0,CCCC\n0,RRRR",
    ],
)
def test_four_letters_are_four_sides(desk, text):
    assert +tile_counts(desk.deck(text)) == {("c", "r", "f", "r"): 3, ("f", "f", "r", ""): 1}


def test_names_are_not_taken_for_edges_where_a_side_is_always_blank(desk):
    assert tile_counts(desk.deck("bend,a,a,,\nline,a,,a,")) == {("a", "a", "", ""): 1, ("a", "", "a", ""): 1}
    assert warning_codes(desk.deck("name,edges\nx,road\ny,City")) == ["assumed-letters"]


def test_a_name_in_markup_is_no_xml_file(desk):
    assert desk.deck("<b>bend</b>,4,a,a,,\nline,2,a,,a,").tiles == 6


def test_kinds_may_be_digits_or_in_any_script(desk):
    deck = desk.deck("N,E,S,W\n1,2.0,ДОРОГА,川\n2,1,дорога,川")
    assert deck.kinds == ["1", "2", "дорога", "川"]
    assert tile_counts(desk.deck("1,2,1,2\n2,2,3,1")) == {("1", "2", "1", "2"): 1, ("2", "2", "3", "1"): 1}


def test_an_emoji_is_one_kind_whichever_keyboard_typed_it(desk):
    assert desk.deck("N,E,S,W\n❤\ufe0f,❤,,").kinds == ["❤"]


@pytest.mark.parametrize("header", ["N,,E,,S,,W,", "north,north 2,east,east 2,south,south 2,west,west 2"])
def test_lanes_in_columns_of_their_own_are_left_out_aloud(desk, header):
    assert warning_codes(desk.deck(f"{header}\nred,blue,red,blue,blue,red,blue,red")) == ["edges-left-out"]


def test_lanes_under_empty_headers_are_left_out_aloud_whatever_their_kinds(desk):
    assert warning_codes(desk.deck("N,,E,,S,,W,\nroad,rail,road,,,,,")) == ["edges-left-out"]
    assert warning_codes(desk.deck("N,,E,,S,,W,,notes\nroad,,road,,,,,,new")) == []


def test_a_total_on_top_is_checked_too(desk):
    assert warning_codes(desk.deck(desk.csv([HEADER, ["Total", 13], *ROWS]))) == ["total-disagrees"]


def test_sums_under_digit_kinds_are_not_a_tile(desk):
    rows = "name,count,N,E,S,W\na,10,1,1,2,2\nb,10,1,2,1,2\n"
    assert desk.deck(rows + "All,20,2,3,3,4").tiles == 20
    assert desk.deck(rows + "c,20,2,3,3,1").tiles == 40


def test_figures_below_the_total_are_not_blank_tiles(desk):
    deck = desk.deck(desk.csv([*headed(*HEADER), ["Total", 12], ["Target", 72], ["Cost", 12.5]]))
    assert (tile_counts(deck), warning_codes(deck)) == (TILES, ["tile-left-out"])
    deck = desk.deck(desk.csv([*headed(*HEADER), ["Subtotal", 12], ["lawn", 2], ["Total", 14]]))
    assert (deck.tiles, warning_codes(deck)) == (14, [])


def test_a_row_below_the_total_is_warned_of_only_if_it_could_be_a_blank_tile(desk):
    def deck_with(last_row):
        return desk.deck(desk.csv([*headed(*HEADER), ["Total", 12], last_row]))

    assert "below the total. If it is a blank tile, write _" in deck_with(["Sleeves", 12]).notices[-1].text
    for figure in (["# Sleeves", 12], ["Cost", 12.5]):
        assert (deck_with(figure).tiles, warning_codes(deck_with(figure))) == (12, [])
    assert deck_with(["lawn", 2, "_"]).tiles == 14


@pytest.mark.parametrize("between", [" ", ",", ";", "/"])
@pytest.mark.parametrize(
    "total",
    ["Total: 12", "Total 12", "Total,12", "Total;12", "TOTAL (12)", "12 tiles in total", "12 tiles", "12"],
)
@pytest.mark.parametrize("below", ["", "\nCost,12.5"])
def test_a_total_under_sides_alone_is_no_tile(desk, between, total, below):
    below = below if "total" in total.lower() and between == "," else ""
    deck = desk.deck("".join(f"{packed(row, between)}\n" for row in SINGLES) + total + below)
    assert (tile_counts(deck), warning_codes(deck)) == (TILES, ["assumed-columns"])


@pytest.mark.parametrize("rows", ["CRFR\nCCFF\nCRRF", "1 CRFR\n2 CCFF"])
@pytest.mark.parametrize("total", ["Total {}", "Total: {} tiles", "Total,{}"])
def test_a_total_under_codes_is_checked(desk, rows, total):
    right, wrong = (desk.deck(f"{rows}\n{total.format(stated)}") for stated in (3, 4))
    assert (right.tiles, warning_codes(right)) == (3, ["assumed-columns"])
    assert (wrong.tiles, warning_codes(wrong)) == (3, ["assumed-columns", "total-disagrees"])


def test_a_tile_that_spells_a_header_is_not_lost_in_silence(desk):
    assert warning_codes(desk.deck("RRTT\nTRBL\nBBLL\nRTBB")) == ["assumed-header"]
    assert desk.deck("edges\nRRTT\nBBLL\nRTBB").tiles == 3


def test_rows_between_two_stray_quotes_are_missed_aloud(desk):
    deck = desk.deck('N,E,S,W,notes\nr,r,,,"big\nr,,r,,\nr,r,r,,2"\n')
    assert (deck.tiles, warning_codes(deck)) == (1, ["tile-left-out"])


@pytest.mark.parametrize("remark", ['""""', "〃", "?", "TBD", "# most common", "// later"])
def test_a_remark_where_an_edge_should_be(desk, remark):
    text = f"name,count,N,E,S,W\na,4,r,r,,\nb,4,r,,,{remark}"
    assert warning_codes(desk.deck(text)) == ["remark-as-kind"]
    (kind,) = set(desk.deck(text).kinds) - {"r"}
    assert warning_codes(desk.deck(text, same={kind: kind})) == []


def test_a_number_format_keeps_the_zeros_of_packed_digits(desk):
    def four_digits(sheet):
        sheet["A2"].number_format = "0000"

    assert tile_counts(desk.deck(desk.xlsx([["edges"], [102]], four_digits), "tiles.xlsx")) == {
        tuple("0102"): 1
    }


def test_the_optional_and_extra_columns(desk):
    header = "name,count,N,E,S,W,Strands,Start tile,VP,Tags,Art\n"
    (row,) = desk.deck(header + 'x,2,a,a,a,a,"ne, SW : Knot",TRUE,-3,"big, rare",x.png').rows
    assert (row.start, row.points, row.tags, row.extra) == (True, -3, ("big", "rare"), (("Art", "x.png"),))
    assert [(strand.sides, strand.mark) for strand in row.face.strands] == [((0, 1), ""), ((2, 3), "knot")]


def test_the_format_is_told_by_content_not_by_name(desk):
    assert tile_counts(desk.deck(desk.xlsx(headed(*HEADER)), "tiles.csv")) == TILES
    assert tile_counts(desk.deck(desk.csv(headed(*HEADER)), "tiles.xlsx")) == TILES


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_formulas_as_libreoffice_saves_them(desk, format):
    rows = [
        HEADER,
        ["bend", "=0.1*40", "road", "=C2", '=""', ""],
        *ROWS[1:],
        ["Total", "=SUM(B2:B6)", *[""] * 4, "=1/0"],
    ]

    def cross_out(sheet):
        sheet["A3"].font = Font(strike=True)

    profile = f"-env:UserInstallation={(desk.folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", format, "--outdir", "saved"]
    subprocess.run(
        [*command, desk.write(desk.xlsx(rows, cross_out), "tiles.xlsx")], check=True, capture_output=True
    )
    deck = load_game(f"saved/tiles.{format}").deck
    assert (tile_counts(deck), warning_codes(deck)) == (TILES, ["struck-rows"])


@pytest.mark.parametrize(
    ("cell", "count", "said"), [("A2", 4, ["struck-rows"]), ("A2", 0, []), ("G2", 4, [])]
)
def test_a_row_that_is_crossed_out(desk, cell, count, said):
    def cross_out(sheet):
        sheet[cell].font = Font(strike=True)

    rows = [HEADER, ["bend", count, "road", "road", "", "", "an old note"]]
    assert warning_codes(desk.deck(desk.xlsx(rows, cross_out), "tiles.xlsx")) == said
