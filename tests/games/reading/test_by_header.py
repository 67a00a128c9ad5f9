"""Answers about columns are stored by header, so they hold when the designer inserts a column."""

import tomllib
from pathlib import Path

import pytest

from tilebalance.games.editing.answers import with_columns_by_header
from tilebalance.games.editing.draft import Draft
from tilebalance.games.files.init import start_game
from tilebalance.games.files.loading import load_game

TILES = [
    ["bend", 4, "road", "road", "", ""],
    ["gate", 2, "city", "", "road", ""],
    ["wall", 3, "", "city", "city", "road"],
]
HEADER = ["Nimi", "Määrä", "Ylä", "Oikea", "Ala", "Vasen"]
BY_NUMBER = {"name": 1, "count": 2, "north": 3, "east": 4, "south": 5, "west": 6}


def played(game):
    return [(row.name, row.count, row.edge_cells()) for row in game.deck.rows]


def stored(text):
    return tomllib.loads(text)["reading"]


def answered(desk, rows, columns, more=""):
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


def test_a_warning_that_offers_a_setting_names_the_header(desk):
    (warning,) = desk.deck("name,count,Code\na,2,CRFR\nb,3,CCRR").notices
    assert 'columns = { edges = "Code" }' in warning.text
