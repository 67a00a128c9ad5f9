"""Separators with no header to tell them by, quotes, and code pages."""

import locale
from pathlib import Path

import pytest

from tilebalance.games.editing.deck_list import with_rows
from tilebalance.games.editing.draft import Draft
from tilebalance.games.files.writing import deck_bytes

ROWS = [
    ["bend", 4, "road", "road", "", ""],
    ["fork", 2, "road", "road", "", "road"],
    ["spring", 7, "river", "", "", ""],
    ["bridge", 3, "road", "river", "road", "river"],
]
SPANISH = "name;count;north;east;south;west\nrío recto;6;río;;río;\nmontaña;2;montaña;;;\n"
DOMINOES = "half1, half2, count\n'sand dune', 'oasis', 10\n'oasis', 'rock', 10\n'rock', '', 10\n"


def tiles(deck):
    """Return the count and the edges of each row."""
    return [[row.count, *row.edge_cells().values()] for row in deck.rows]


def packed(row, mark):
    """Return one of ROWS with its sides in one cell, and `mark` between them."""
    return [*row[:2], mark.join(side or "_" for side in row[2:])]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(("above", "below"), [("", []), ("My tiles\n", []), ("", [["Total", 16]])])
@pytest.mark.parametrize(
    "written",
    [
        lambda row: row,
        lambda row: row[: max(at for at, cell in enumerate(row) if cell) + 1],
        lambda row: [row[0], f"{row[1]},0", *row[2:]],
        lambda row: [f"{row[0]}, wide", *row[1:]],
        lambda row: [f"{row[0]}; wide", *row[1:]],
        lambda row: [f"king's {row[0]}", *row[1:]],
        lambda row: packed(row, ","),
        lambda row: packed(row, ";"),
        lambda row: packed(row, ", "),
    ],
)
def test_the_separator_is_found_with_no_header(desk, separator, above, below, written):
    deck = desk.deck(above + desk.csv([*map(written, ROWS), *below], separator))
    assert tiles(deck) == [row[1:] for row in ROWS]


@pytest.mark.parametrize("separator", [",", ";", "\t", ", ", "; "])
@pytest.mark.parametrize("mark", [",", ";", "\t", ", ", "; "])
@pytest.mark.parametrize(
    "written",
    [
        lambda row, mark: [f"{row[0]}{mark}wide", *row[2:]],
        lambda row, mark: [mark.join((row[0], "long", "thin")), *row[2:]],
        lambda row, mark: [*row[2:], f"{row[0]}{mark}wide"],
        lambda row, mark: [row[0], packed(row, mark)[2]],
    ],
)
def test_the_separator_is_told_from_another_mark_with_no_header_and_no_counts(desk, separator, mark, written):
    mark = "/" if mark[0] == separator[0] else mark
    deck = desk.deck("\n".join(separator.join(written(row, mark)) for row in ROWS))
    assert tiles(deck) == [[1, *row[2:]] for row in ROWS]


def test_tabs_that_line_up_cells_after_commas_are_no_separator(desk):
    assert tiles(desk.deck(desk.csv(ROWS).replace(",", ",\t"))) == [row[1:] for row in ROWS]


@pytest.mark.parametrize("separator", [", ", ";", "\t", " "])
@pytest.mark.parametrize("quotes", ["''", "‘’", "“”"])  # noqa: RUF001
def test_quotes_round_cells_are_no_part_of_them(desk, quotes, separator):
    rows = [
        ["half1", "half2", "count", "name"],
        ["sand dune", "oasis", 10, "king's, big"],
        ["rock", "", 3, "x"],
    ]
    lines = (
        separator.join(cell.join(quotes) if isinstance(cell, str) else str(cell) for cell in row)
        for row in rows
    )
    deck = desk.deck("\n".join(lines))
    assert tiles(deck) == [[10, "sand dune", "oasis"], [3, "rock", ""]]
    assert (deck.rows[0].name, deck.notices) == ("king's, big", ())


def test_packed_sides_and_double_quotes_may_be_among_single_ones(desk):
    deck = desk.deck("name,count,edges\n\"o', 'k\",2,'a,b,_,_'\nx,3,'a,a,b,b'\ny,1,'b,b,b,b'")
    assert (deck.rows[0].name, tiles(deck)[0]) == ("o', 'k", [2, "a", "b", "", ""])


def test_apostrophes_that_are_no_quotes_stay(desk):
    deck = desk.deck("name,north,east,south,west\n'Big',a',b',,\n'=x,'-a','-b',a',\nend,a',,,")
    assert [row.name for row in deck.rows] == ["'Big'", "=x", "end"]
    assert deck.kinds == ["-a'", "-b'", "a'", "b'"]
    assert desk.deck(deck_bytes(deck)).rows == deck.rows


def test_a_list_in_single_quotes_is_edited_in_place(desk):
    draft = Draft.for_list(Path("tiles.csv"), DOMINOES.replace("sand ", "sand, ").encode(), Path("game.toml"))
    game = draft.load()
    new, _ = with_rows(draft, game, game.deck.with_counts([11, 10, 10]).rows)
    assert new.deck_list == draft.deck_list.replace(b"'sand, dune', 'oasis', 10", b'"sand, dune",oasis,11')


@pytest.fixture
def code_page(monkeypatch):
    """Return a function that makes the computer's own code page the one with a given name."""
    return lambda name: monkeypatch.setattr(locale, "getencoding", lambda: name)


@pytest.mark.parametrize(
    ("encoding", "kind"),
    [("cp1252", "montaña"), ("cp1250", "żółty"), ("cp1251", "дорога"), ("cp932", "道路"), ("cp936", "河流")],
)
def test_a_list_is_read_in_the_computers_own_code_page_or_in_unicode(desk, code_page, encoding, kind):
    code_page(encoding)
    text = f"name;count;north;east;south;west\na;4;{kind};;{kind};\n"
    own = desk.deck(text.encode(encoding))
    unicode = desk.deck(text)
    assert own.kinds == unicode.kinds == [kind]
    assert ([notice.code for notice in own.notices], unicode.notices) == (["assumed-encoding"], ())


def test_the_warning_shows_every_word_that_a_wrong_guess_would_spoil(desk, code_page):
    code_page("UTF-8")
    deck = desk.deck(SPANISH.encode("cp1252"))
    assert f"which gives 'río' and '{deck.rows[1].name}'." in deck.notices[0].text


def test_among_many_words_the_warning_shows_every_letter(desk, code_page):
    code_page("cp1252")
    rows = "".join(f"río{number};1;a;;;\n" for number in range(99))
    (warning,) = desk.deck(f"name;count;north;east;south;west\n{rows}año;1;a;;;".encode("cp1252")).notices
    assert "'río0', 'año', 'río1'," in warning.text
    assert "and 71 more." in warning.text


@pytest.mark.parametrize("computer", ["UTF-8", "cp1252", "cp932"])
@pytest.mark.parametrize("first_line", ["# -*- coding: cp1252 -*-", "# \x1b[0m", '# <meta charset="cp1252">'])
def test_a_list_that_is_all_ascii_gets_no_warning(desk, code_page, computer, first_line):
    code_page(computer)
    assert not desk.deck(f"{first_line}\nname,count,north,east,south,west\na,4,b,b,,\n").notices
