"""Workbook cells with no value to trust, and archives past the limits."""

import datetime
import re

import pytest

from tilebalance.games.limits import MAX_ELEMENTS, MAX_STYLE_ELEMENTS, MAX_TEXT_BYTES

HEADER = ["name", "count", "north", "east", "south", "west"]
BEND = ["bend", 4, "road", "road", "", ""]


@pytest.mark.parametrize(
    ("cell", "said"),
    [("#DIV/0!", "spreadsheet error"), ("=C2", "no saved value"), (datetime.date(2024, 1, 2), "date")],
)
def test_an_excel_cell_with_no_value_is_not_a_blank_edge(desk, cell, said):
    message = desk.refusal(desk.xlsx([HEADER, [*BEND[:3], cell]]), "tiles.xlsx")
    assert message.startswith("tiles.xlsx, sheet 'Tiles', row 2, column D ('east'): ")
    assert said in message


def test_a_placeholder_zero_is_not_a_saved_value(desk):
    parts = desk.unzip(desk.xlsx([HEADER, ["bend", "=2*2", *BEND[2:]]]))
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet], changed = re.subn(rb"<v ?/>|<v></v>", b"<v>0</v>", parts[sheet])
    assert changed == 1
    assert "no saved value" in desk.refusal(desk.zip(parts), "tiles.xlsx")


def test_merged_edges_are_refused_and_merged_titles_are_not(desk):
    rows = [HEADER, ["Roads"], ["bend", 4, "road"]]
    assert desk.deck(desk.xlsx(rows, lambda sheet: sheet.merge_cells("A2:F2")), "tiles.xlsx").tiles == 4
    message = desk.refusal(desk.xlsx(rows, lambda sheet: sheet.merge_cells("C3:D3")), "tiles.xlsx")
    assert "row 3, column D ('east'): the cell is merged" in message


def test_a_side_header_merged_over_lanes_is_refused(desk):
    def merge(sheet):
        sheet.merge_cells("A1:B1")

    header = ["N", "", "E", "S", "W"]
    lanes = ["road", "rail", "road"]
    said = "column A ('N') is merged over"
    assert said in desk.refusal(desk.xlsx([header, lanes], merge), "tiles.xlsx")
    covered = [cell or "<table:covered-table-cell/>" for cell in header]
    assert said in desk.refusal(desk.ods([covered, lanes]), "tiles.ods")
    assert desk.deck(desk.xlsx([header, ["road", "", "road"]], merge), "tiles.xlsx").tiles == 1


def test_a_header_merged_downwards_beside_a_side_is_no_lane(desk):
    rows = [["Edges", "", "", "", "Notes"], list("NESW"), ["road", "road", "", "", "new"]]
    assert desk.deck(desk.xlsx(rows, lambda sheet: sheet.merge_cells("E1:E2")), "tiles.xlsx").tiles == 1


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ('<table:table-cell calcext:value-type="error"><text:p>#REF!</text:p></table:table-cell>', "#REF!"),
        ('<table:table-cell table:formula="of:=[.C2]"/>', "no saved value"),
        ('<table:table-cell office:value-type="date"/>', "date"),
        ("#REF!", "spreadsheet error #REF!"),
        ("<table:covered-table-cell/>", "merged"),
    ],
)
def test_an_ods_cell_with_no_value_is_not_a_blank_edge(desk, cell, said):
    message = desk.refusal(desk.ods([HEADER, [*BEND[:3], cell]]), "tiles.ods")
    assert "row 2, column D ('east'): " in message
    assert said in message


def test_ods_repeats_are_read_within_bounds(desk):
    def row(times, text, across):
        words = f"<text:p>{text}</text:p>"
        cell = f'<table:table-cell table:number-columns-repeated="{across}">{words}</table:table-cell>'
        return f'<table:table-row table:number-rows-repeated="{times}">{cell}</table:table-row>'

    assert (
        desk.deck(desk.ods([list("NESW"), row(3, "road", 4), row(10**9, "", 10**9)]), "tiles.ods").tiles == 3
    )
    assert "limit of 10,000 rows" in desk.refusal(desk.ods([row(10**9, "road", 4)]), "tiles.ods")
    assert "limit of 256 columns" in desk.refusal(desk.ods([row(10**9, "road", 10**9)]), "tiles.ods")


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"content.xml": " " * (MAX_TEXT_BYTES + 1)}, "unpacks to more than the limit"),
        ({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}, "damaged"),
        ({"content.xml": "<a/>" * (MAX_ELEMENTS + 1)}, "limit of 500,000 cells"),
        ({"xl/styles.xml": "<xf/>" * (MAX_STYLE_ELEMENTS + 1)}, "limit of 50,000 formats"),
        ({"content.xml": "<a/>"}, "not a spreadsheet"),
        ({"Index/Document.iwa": ""}, "Numbers"),
    ],
)
def test_an_archive_that_is_no_small_workbook(desk, parts, said):
    assert said in desk.refusal(desk.zip(parts), "tiles.ods")
