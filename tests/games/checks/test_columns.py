"""Columns that could be misread without a word: yes and no, hidden names, and a draft's numbers."""

import pytest

from tilebalance.games.checks.warnings import find_oddities
from tilebalance.games.errors import InputError
from tilebalance.games.files.loading import load_game


def game_with(desk, heading, cells, points="tiles", more="", **reading):
    """Return a game whose list has one column of the designer's own, and 4 tiles for each of its cells."""
    sides = (
        "city,field,field,field",
        "city,city,field,field",
        "city,field,city,field",
        "city,city,city,field",
    )
    rows = "".join(f"4,{edges},{cell}\n" for edges, cell in zip(sides, cells.split(","), strict=False))
    desk.write(f"count,north,east,south,west,{heading}\n{rows}")
    goal = f'goals.g = {{ of = "*", when = "laid", points = "{points}" }}'
    desk.write(f'deck = "tiles.csv"\n[rules]\nscoring = "points"\n{goal}\n{more}', "game.toml")
    return load_game("game.toml", reading=reading)


def warnings(game, code=None):
    """Return the text of each warning that `check` gives, or only of those with this code."""
    return [notice.text for notice in find_oddities(game) if notice.warning and code in (None, notice.code)]


def sites(game):
    """Return how many tiles have a site."""
    return sum(row.count for row in game.deck.rows if row.face.site)


@pytest.mark.parametrize("cells", ["Y,N,N", "y,n,", "yes,N,N", "x,N,no", "Sí,N,N"])
def test_the_n_beside_a_yes_is_no_site(desk, cells):
    game = game_with(desk, "site", cells)
    assert (sites(game), warnings(game)) == (4, [])


@pytest.mark.parametrize(
    "cells", ["T,F,F", "S,N,N", "J,N,", "O,N,N", "abbey,N,N", "abbey,–,–", "inn,no inn,"]
)
def test_a_site_that_may_be_a_no_is_asked_about_and_can_be_settled(desk, cells):
    word = cells.split(",")[1].lower()
    doubts = [notice.word for notice in find_oddities(game_with(desk, "site", cells)) if notice.warning]
    assert doubts == [word]
    as_no = game_with(desk, "site", cells, blank=word)
    as_kind = game_with(desk, "site", cells, same={word: word})
    assert (sites(as_no), warnings(as_no), warnings(as_kind)) == (4, [], [])
    assert word in as_kind.deck.confirmed & set(as_kind.deck.sites)


def test_sites_that_are_initials_stay(desk):
    game = game_with(desk, "site", "M,N,G")
    assert (game.deck.sites, warnings(game)) == (["g", "m", "n"], [])


def test_s_or_n_on_every_row_is_asked_about_where_an_n_could_never_count(desk):
    rows = "count,N,E,S,W,escudo\n8,city,field,city,field,{}\n8,city,field,field,field,{}\n8,field,,,,{}"
    goal = 'goals.g = { of = "city", when = "laid", points = "escudo" }'
    desk.write(f'deck = "tiles.csv"\n[rules]\nscoring = "points"\n{goal}', "game.toml")
    desk.write(rows.format("S", "N", "N"))
    with pytest.raises(InputError, match=r"column F \('escudo'\): every row has S or N, .*\(row 4\) has N"):
        load_game("game.toml")
    desk.write(rows.format("sí", "no", "no"))
    assert load_game("game.toml").deck.symbol_totals == {"escudo": 8}


@pytest.mark.parametrize("settings", [{}, {"goals.g.of": "city"}, {"goals.g.of": ""}])
def test_s_or_n_on_every_row_are_sides_where_they_can_be(desk, settings):
    letters = game_with(desk, "flag", "S,N,N", "flag").with_settings(settings)
    words = game_with(desk, "flag", "south,north,north", "flag").with_settings(settings)
    assert [row.face for row in letters.deck.rows] == [row.face for row in words.deck.rows]
    assert len(warnings(letters, "south-or-yes")) == 1


def test_s_and_n_among_empty_cells_are_sides_with_a_warning_that_their_words_end(desk):
    letters = game_with(desk, "flag", "N,,S", "flag")
    words = game_with(desk, "flag", "north,,South", "flag")
    assert [row.face for row in letters.deck.rows] == [row.face for row in words.deck.rows]
    assert (len(warnings(letters, "south-or-yes")), warnings(words)) == (1, [])
    assert not warnings(game_with(desk, "flag", "N,E,S", "flag"))


@pytest.mark.parametrize(
    ("heading", "name", "parameter", "told"),
    [
        ("Gold", "gold", "gold", "is the parameter gold = 2, and not column F ('Gold') of tiles.csv."),
        ("loop", "loop", "", "are joined, else 0), and not column F ('loop') of tiles.csv."),
        ("Open ends", "open_ends", "", "empty cell), and not column F ('Open ends')"),
        ("note", "closed", "closed", "else 0), and not the parameter closed = 2."),
        ("points", "points", "points", "is the parameter points = 2, and not column F ('points')"),
    ],
)
def test_a_name_with_two_meanings_is_told_with_the_one_that_is_used(desk, heading, name, parameter, told):
    more = f"[parameters]\n{parameter} = 2" if parameter else ""
    (warning,) = warnings(game_with(desk, heading, "3,0,1", f"5 * {name}", more), "hidden-name")
    assert warning.startswith(f"In goals.g, '{name}' ")
    assert told in warning


def test_a_column_that_no_formula_names_is_not_hidden(desk):
    assert not warnings(game_with(desk, "loop", "3,0,1"))


def draft_with(desk, heading, cell, **reading):
    """Return Kingdomino with a list whose first column has `cell(number)` for each domino's number."""
    rows = "".join(f"{cell(number)},dune,rock,{number % 3},0\n" for number in range(1, 49))
    desk.write(f"{heading},half1,half2,crowns1,crowns2\n{rows}")
    return load_game("kingdomino", deck="tiles.csv", reading=reading)


@pytest.mark.parametrize("heading", ["Tile Number", "Domino no.", "Numéro", "Back", "Tile", "Num", "#"])
@pytest.mark.parametrize("cell", [lambda number: number, lambda number: number * 5 % 49])
def test_numbers_that_could_order_a_draft_are_named_by_their_header(desk, heading, cell):
    more = "count=none" if heading == "Num" else ""
    (warning,) = warnings(draft_with(desk, heading, cell, columns=more), "no-ranks")
    assert f'columns = {{ rank = "{heading}" }}' in warning
    for answer, ranks in ((heading, 48), ("none", 1)):
        game = draft_with(desk, heading, cell, columns=[more, f"rank={answer}"])
        assert (len({row.rank for row in game.deck.rows[1:]}), warnings(game, "no-ranks")) == (ranks, [])


def test_a_few_numbers_could_order_a_draft_only_under_such_a_header(desk):
    def tier(number):
        return number % 3

    assert warnings(draft_with(desk, "Pick order", tier, columns="count=none"), "no-ranks")
    assert not warnings(draft_with(desk, "Page", tier), "no-ranks")
