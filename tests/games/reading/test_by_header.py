"""Answers about columns are stored by header, so they hold when the designer inserts a column."""

import tomllib
from pathlib import Path

import pytest

from tilebalance.games.editing.answers import with_columns_by_header
from tilebalance.games.editing.draft import Draft
from tilebalance.games.files.init import start_game
from tilebalance.games.files.loading import load_game
from tilebalance.games.reading.questions import ReadingQuestion

TILES = [
    ["bend", 4, "road", "road", "", ""],
    ["gate", 2, "city", "", "road", ""],
    ["wall", 3, "", "city", "city", "road"],
]
HEADER = ["Nimi", "Määrä", "Ylä", "Oikea", "Ala", "Vasen"]
BY_NUMBER = {"name": 1, "count": 2, "north": 3, "east": 4, "south": 5, "west": 6}


def played(game):
    """Return the name, count and edges of each row."""
    return [(row.name, row.count, row.edge_cells()) for row in game.deck.rows]


def stored(text):
    """Return the [reading] section of a game file's text."""
    return tomllib.loads(text)["reading"]


def answered(desk, rows, columns, more=""):
    """Return the draft of a list with these rows, whose game file gives `columns` and has `more` lines."""
    entries = ", ".join(f"{name} = {number}" for name, number in columns.items())
    text = f'deck = "tiles.csv"\n[reading]\ncolumns = {{ {entries} }}\n{more}'
    return Draft(Path("game.toml"), text.encode(), desk.csv(rows).encode())


@pytest.mark.parametrize("name", ["tiles.csv", "tiles.xlsx"])
@pytest.mark.parametrize("title", [[], [["My tiles"]]])
@pytest.mark.parametrize(
    "header", [HEADER, ["Nimi", "#", "Sivu", "Sivu", "sivu", "Sivu"], ["Nimi", "Kpl, yht.", *"\"'ü?"]]
)
def test_a_column_may_be_inserted_after_init(desk, header, title, name):
    save = desk.csv if name.endswith("csv") else desk.xlsx
    header = [heading.replace("?", "a\nb") for heading in header]
    game = desk.game(save([*title, header, *TILES]), name, columns=BY_NUMBER)
    start_game(Path(), game)
    assert played(load_game("game.toml")) == played(game)

    rows = [[*row[:2], note, *row[2:]] for row, note in zip([header, *TILES], "Xabc", strict=True)]
    desk.write(save([*title, *rows]), name)
    assert played(load_game("game.toml")) == played(game)


@pytest.mark.parametrize("heading", ["", "7", "none", "?", "a=b"])
def test_a_column_with_no_header_to_go_by_keeps_its_number(desk, heading):
    draft = answered(desk, [[heading, *HEADER[1:]], *TILES], BY_NUMBER)
    new = with_columns_by_header(draft)
    assert list(stored(new.text)["columns"].values()) == [1, *HEADER[1:]]
    assert played(new.load()) == played(draft.load())


def test_a_first_row_that_is_a_tile_is_not_taken_for_headers(desk):
    draft = answered(desk, TILES, BY_NUMBER)
    assert with_columns_by_header(draft) == draft


def test_headers_are_stored_while_another_question_is_open(desk):
    draft = answered(desk, [HEADER, *TILES], {"north": 3, "east": 4, "south": 5, "west": 6})
    assert list(stored(with_columns_by_header(draft).text)["columns"].values()) == HEADER[2:]


def test_sides_alone_under_unknown_words_go_by_those(desk):
    draft = answered(
        desk, [row[2:] for row in (HEADER, *TILES)], {"north": 1, "east": 2, "south": 3, "west": 4}
    )
    new = with_columns_by_header(draft)
    assert list(stored(new.text)["columns"].values()) == HEADER[2:]
    assert played(new.load()) == played(draft.load())


def test_the_column_of_only_goes_by_its_header_too(desk):
    draft = answered(desk, [HEADER, *TILES], BY_NUMBER, 'only = "1=bend"')
    assert stored(with_columns_by_header(draft).text)["only"] == "Nimi=bend"


def test_a_game_file_that_numbers_its_columns_reads_by_number_whatever_the_headers_say(desk):
    draft = answered(desk, [["name", "count", "west", "south", "east", "north"], *TILES], BY_NUMBER)
    for game in (draft.load(), with_columns_by_header(draft).load()):
        assert [list(row.edge_cells().values()) for row in game.deck.rows] == [row[2:] for row in TILES]


def test_a_header_that_is_gone_stops_the_reading(desk):
    columns = dict(zip(BY_NUMBER, HEADER, strict=True))
    refusal = desk.refusal(desk.csv([[*HEADER[:5], "Vasen reuna"], *TILES]), columns=columns)
    assert "no column is headed 'Vasen'. Did you mean 'Vasen reuna'?" in refusal


def with_column(rows, place, cells):
    """Return the rows with a column of these cells inserted at `place`."""
    return [[*row[:place], cell, *row[place:]] for row, cell in zip(rows, cells, strict=True)]


def moved_warnings(draft):
    """Return the text of each warning that columns have moved."""
    return [notice.text for notice in draft.load().deck.notices if notice.code == "columns-moved"]


@pytest.mark.parametrize("cells", [["", "", ""], ["old", "new", "new"], [7, 7, 9]])
@pytest.mark.parametrize("place", range(2, 6))
def test_a_column_inserted_among_numbered_sides_is_noticed(desk, place, cells):
    (warning,) = moved_warnings(answered(desk, with_column(TILES, place, cells), BY_NUMBER))
    assert "while column G does, and is no side" in warning

    unknown_words = answered(desk, with_column([HEADER, *TILES], place, ["X", *cells]), BY_NUMBER)
    assert len(moved_warnings(unknown_words)) == 1
    assert with_columns_by_header(unknown_words) == unknown_words

    rows = with_column([["name", "count", *"NESW"], *TILES], place, ["X", *cells])
    with pytest.raises(ReadingQuestion, match="Columns seem to have moved"):
        answered(desk, rows, BY_NUMBER).load()


def test_a_column_inserted_before_numbered_counts_is_noticed(desk):
    def draft(heading, cells):
        rows = with_column([["name", heading, *"NESW"], *TILES], 1, ["Cost", *cells])
        return answered(desk, rows, {"count": 2})

    assert "but is empty" in moved_warnings(draft("Määrä", ["", "", ""]))[0]
    assert "column C ('Qty') is headed so" in moved_warnings(draft("Qty", [5, 1, 1]))[0]


@pytest.mark.parametrize("cells", [["old", "new", "new"], ["road", "city", "city"]])
def test_a_column_added_after_the_numbered_ones_moves_nothing(desk, cells):
    assert not moved_warnings(answered(desk, with_column(TILES, 6, cells), BY_NUMBER))


def test_a_warning_that_offers_a_setting_names_the_header(desk):
    (warning,) = desk.deck("name,count,Code\na,2,CRFR\nb,3,CCRR").notices
    assert 'columns = { edges = "Code" }' in warning.text
