"""Changed rows go into the designer's own list, which is otherwise left as it was."""

import random
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from tilebalance import InputError, load_game
from tilebalance.games.editing import tiles
from tilebalance.games.editing.deck_list import with_rows
from tilebalance.games.editing.draft import Draft

LIST = (
    "# Żółw, second prototype\r\n"
    "Name;Qty;Up;Right;Down;Left;Artist\r\n"
    'straight; 6 ;road;;road;;"Ola"\r\n'
    "\r\n"
    "# the bends\r\n"
    'bend;8;road;road;;;"two\r\nlines"\r\n'
    "Total;14;;;;;\r\n"
)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    """Run each test in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)


def draft_of(content, name="tiles.csv", more=""):
    """Save a list, and return the draft of a game file that names it and has `more` lines."""
    Path(name).write_bytes(content)
    return Draft(Path("game.toml"), f'deck = "{name}"\n{more}'.encode(), content)


def changed(draft, index, change):
    """Return the new draft and its game, once `change` has been applied to the row at `index`."""
    game = draft.load()
    rows = list(game.deck.rows)
    rows[index] = change(rows[index])
    return with_rows(draft, game, rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("first_line", ["", "sep=;\r\n"])
def test_only_the_cell_and_the_total_change(encoding, first_line):
    draft = draft_of((first_line + LIST).encode(encoding), more=f'[reading]\nencoding = "{encoding}"')
    new, _ = changed(draft, 1, lambda row: replace(row, count=9))
    expected = LIST.replace("bend;8", "bend;9").replace("Total;14", "Total;15")
    assert new == replace(draft, deck_list=(first_line + expected).encode(encoding))


def test_rows_and_columns_are_added_where_they_belong():
    draft = draft_of(LIST.encode())
    game = draft.load()
    straight, bend = game.deck.rows
    new, _ = with_rows(draft, game, [tiles.copy_of(straight, game.deck), tiles.parted(bend, 0, (0, 0))])
    assert new.deck_list.decode() == (
        LIST.replace("Artist", "Artist;strands")
        .replace('straight; 6 ;road;;road;;"Ola"', "straight copy;6;road;;road;;Ola")
        .replace('lines"', 'lines";N E')
    )


def test_a_list_without_counts_gains_them_for_every_row():
    new, game = changed(draft_of(b"n,e,s,w\na,a,,\na,,a,\n"), 0, lambda row: replace(row, count=3))
    assert new.deck_list == b"n,e,s,w,count\na,a,,,3\na,,a,,1\n"
    assert not game.deck.notices


def test_a_new_row_gets_past_the_only_setting():
    content = b"name,type,n,e,s,w\nbend,tile,a,a,,\nbox,other,,,,\n"
    draft = draft_of(content, more='[reading]\nonly = "type=tile"')
    game = draft.load()
    new, _ = with_rows(draft, game, [*game.deck.rows, tiles.new_row(game.deck)])
    expected = b"name,type,n,e,s,w,count\nbend,tile,a,a,,,1\nnew tile,tile,a,a,a,a,1\nbox,other,,,,\n"
    assert new.deck_list == expected


def test_a_workbooks_sheet_becomes_a_csv_whose_text_is_no_formula():
    book = openpyxl.Workbook()
    for row in (
        ["# mine"],
        ["name", "count", "n", "e", "s", "w", "note"],
        ["bend", 4, "a", "a", "", "", "@x"],
    ):
        book.active.append(row)
    book.save("tiles.xlsx")
    Path("tiles.csv").write_text("someone else's")
    draft = draft_of(Path("tiles.xlsx").read_bytes(), "tiles.xlsx", '[reading]\nsheet = "Sheet"')
    new, _ = changed(draft, 0, lambda row: replace(row, count=5))
    assert new.deck_path == Path("tiles-2.csv")
    assert (
        new.deck_list.decode().replace(",,,,,,", "") == "# mine\nname,count,n,e,s,w,note\nbend,5,a,a,,,'@x\n"
    )


@pytest.mark.parametrize(
    ("content", "more"),
    [
        (b"# mine\nname,count,edges,note\nbend,4,RRFF,x\nend,2,RFFF,y\n", ""),
        (b"# mine\nname,count,n,e,s,w,note\nbend,4,{kind},{kind},,,x\n", '[each]\nkind = ["r", "f"]'),
    ],
)
def test_a_list_that_cannot_hold_a_change_is_left_alone(content, more):
    draft = draft_of(content, more=more)
    new, game = changed(draft, 0, lambda row: tiles.with_edge(row, 2, "lake"))
    assert new.deck_path == Path("tiles-edited.csv")
    assert new.deck_list.startswith(b"# mine\nname,count,north,east,south,west,note\n")
    assert game.deck.rows[0].edge_cells()["south"] == "lake"
    assert game.deck.rows[1] == draft.load().deck.rows[1]


def test_an_inherited_deck_gets_a_list_of_its_own():
    draft = Draft(Path("game.toml"), b'extends = "knots"\n')
    new, game = changed(draft, 1, lambda row: replace(row, count=7))
    assert (new.deck_path, game.deck.tiles) == (Path("knots.csv"), 54)


def test_the_opening_tile_moves_though_a_setting_named_it():
    draft = draft_of(LIST.encode(), more='[reading]\nstart = "bend"')
    game = draft.load()
    new, game = with_rows(draft, game, [replace(row, start=not row.start) for row in game.deck.rows])
    assert (new.deck_path, game.deck.start.name) == (Path("tiles.csv"), "straight")


def test_choosing_the_edge_that_a_side_has_joins_nothing():
    row = next(row for row in load_game("carcassonne-full").deck.rows if row.name == "two facing caps")
    assert tiles.with_edge(row, 1, "City") is row


@pytest.mark.parametrize("name", ["knots", "carcassonne-full", "ribbons", "rivers-roads-rails", "valleys"])
def test_parting_and_joining_give_the_strands_that_were_asked_for(name):
    dice = random.Random(1)
    draft = Draft.copy_of(load_game(name), Path("game.toml"))
    rows = draft.load().deck.rows
    for index in dice.sample([index for index, row in enumerate(rows) if row.face.strands], 4):
        strand = max(rows[index].face.strands, key=lambda strand: len(strand.ends))
        number = rows[index].face.strands.index(strand)
        if len(strand.ends) > 1 and all(len(lane) < 2 for edge in rows[index].face.edges for lane in edge):
            end = dice.choice(strand.ends)
            new, game = changed(draft, index, lambda row: tiles.parted(row, number, end))  # noqa: B023
            strands = game.deck.rows[index].face.strands
            halves = [place for place, part in enumerate(strands) if part not in rows[index].face.strands]
            assert sorted(len(strands[place].ends) for place in halves) == sorted([1, len(strand.ends) - 1])
            assert tiles.joined(game.deck.rows[index], *halves).face.strands == rows[index].face.strands
            assert new.deck_path == draft.deck_path


def test_a_refusal_names_the_designers_own_list():
    draft = Draft.copy_of(load_game("guilds"), Path("game.toml"))
    with pytest.raises(InputError, match=r" tiles\.csv, row 2, .* how many lanterns"):
        changed(draft, 0, lambda row: tiles.with_own_cell(row, "lanterns", "lots"))


@pytest.mark.parametrize(
    ("below", "expected"),
    [
        ("Total,22\nSleeves,22", "Total,23\nSleeves,22"),
        ("Total, 22\nTotal cost,22\n# printed,22", "Total,23\nTotal cost,22\n# printed,22"),
        ("Subtotal,22\nGrand total,22 tiles", "Subtotal,23\nGrand total,23 tiles"),
        (",22\nSleeves,22", ",23\nSleeves,22"),
        ("Everything,22", "Everything,23"),
        ("Total,30\nSleeves,22", "Total,30\nSleeves,22"),
        ("Subtotal,22\nend,22,a\nSubtotal,22\nTotal,44", "Subtotal,23\nend,22,a\nSubtotal,22\nTotal,45"),
    ],
)
def test_totals_follow_a_count_and_other_numbers_do_not(below, expected):
    above = "name,count,north,east,south,west\nbend,{},a,a,,\nstraight,10,a,,a,\n"
    draft = draft_of(f"{above.format(12)}{below}\n".encode())
    new, _ = changed(draft, 0, lambda row: replace(row, count=13))
    assert new.deck_list.decode() == f"{above.format(13)}{expected}\n"
