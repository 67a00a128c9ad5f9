"""Boards: their cells, the pile beside them, and how they are written and edited."""

import tomllib
from pathlib import Path

import pytest

from tests.kernels.drawn import load
from tests.reference.strategies import Case
from tilebalance import InputError, load_game
from tilebalance.games.editing import rules
from tilebalance.games.editing.draft import Draft
from tilebalance.games.files.init import start_game
from tilebalance.games.rules.board import board_from, read_board
from tilebalance.games.rules.settings import parse_settings, write_value
from tilebalance.games.tiles.shapes import HEX, SQUARE

DECK = """name,count,north,east,south,west
Old Tower,5,red,,,
stub,4,,red,,
bend,20,red,red,,
"""


def game_on(board, deck=DECK, **others):
    """Return a game of two players on this board."""
    return load(Case(deck, {"board": board, "hand": 2, **others}, 2))


def test_cells_are_counted_from_the_opening_tile():
    board = board_from(read_board("\n # Gold .\n\n[a:1] @\n"), SQUARE)
    assert board.cells == ((0, -1), (1, -1), (-1, 0), (0, 0))
    assert (board.marks, board.printed, board.empty_cells) == ({(0, -1): "gold"}, (((-1, 0), "a", 1),), 2)


def test_every_second_column_of_hexagons_lies_lower_and_the_first_printed_tile_is_the_origin():
    board = board_from(read_board(["a [p] b c", "d e [q]"]), HEX)
    by_mark = {mark: cell for cell, mark in board.marks.items()}
    assert by_mark == {"a": (-1, 0), "b": (1, -1), "c": (2, -1), "d": (-1, 1), "e": (0, 1)}
    assert ([printed.cell for printed in board.printed], board.has_opening) == ([(0, 0), (1, 0)], False)


@pytest.mark.parametrize(
    ("board", "said"),
    [
        ("@ [old tower]", "row 1, column 2: '[old' is half of a printed tile"),
        ("..@\n...", "Put a space between cells"),
        ("@ .\n. @", "another at row 2, column 2"),
        ("@ [old_towr]", "Did you mean 'old_tower'?"),
        ("@ [stub] [bend] [old_tower]", "only tiles that the board prints"),
        ("@\n" + "\n".join(f"a{number} b{number}" for number in range(33)), "64 different marks"),
        ("@" + ("\n" + "[stub] " * 50) * 40, "tiles with those printed on the board"),
        (7, "rows of cells"),
    ],
)
def test_a_wrong_board_is_refused_with_its_mend(board, said):
    with pytest.raises(InputError) as error:
        game_on(board).setup(2)
    assert said in str(error.value)


@pytest.mark.parametrize(("first", "in_pile", "to_play"), [("@", 24, 23), (".", 24, 24)])
def test_no_copy_of_a_printed_row_is_in_the_pile(first, in_pile, to_play):
    setup = game_on(f"{first} . [old_tower:1] . [OLD_TOWER]").setup(2)
    assert [setup.in_pile(design) for design in setup.designs] == [4, 20]  # A stub is a tower, turned.
    assert (setup.tiles, setup.tiles_to_play) == (in_pile, to_play)
    assert setup.tiles_in_play == 2 + (first == ".")
    assert setup.printed[0].face == setup.deck.rows[1].face


def test_each_board_has_room_for_half_its_empty_cells_in_dominoes():
    deck = "name,count,half1,half2,start\ncastle,1,red,,yes\npair,30,red,blue,\n"
    assert game_on("@ . . . . .", deck, tables="own").setup(2).tiles_in_play == 4


def test_size_leaves_printed_rows_alone_whichever_is_set_first():
    plain = game_on("")
    board = {"board": "@ . [old_tower]"}
    games = (
        plain.with_settings(board).with_settings({"size": 48}),
        plain.with_settings({"size": 48}).with_settings(board),
        plain.with_settings({"size": 48, **board}),
    )
    for game in games:
        assert ([row.count for row in game.deck.rows], game.size) == ([5, 8, 40], 48)
        assert game.printed_rows == {"Old Tower"}
    assert games[0].with_settings({"board": ""}).deck.tiles == 48


def test_identity_ignores_spacing_but_not_which_row_is_printed():
    swapped = DECK.replace("stub", "other").replace("bend", "stub")
    same, spaced, other = game_on("@ . [stub]"), game_on(" @   . [stub]\n"), game_on("@ . [stub]", swapped)
    assert same.setup(2).identity == spaced.setup(2).identity != other.setup(2).identity


def test_a_board_goes_through_set_on_one_line():
    island = load_game("island")
    setting = f"board={write_value(island.rules.board)}"
    assert "\n" not in setting
    assert load_game("island", settings=parse_settings([setting])).rules.board == island.rules.board


def test_init_writes_a_board_as_it_lies(tmp_path):
    game = load_game("island", settings={"board": ['@ """ .', "# a\\b ."]})
    path, _ = start_game(tmp_path, game)
    assert 'board = """\n@ ' in path.read_text("utf-8")
    assert load_game(path).setup(2).identity == game.setup(2).identity


def test_an_edited_board_stays_in_rows_and_leaves_none_behind():
    draft = Draft.copy_of(load_game("island"), Path("game.toml"))
    edited = rules.with_rule(draft, ("board",), "# . #\n. @ hill")
    assert 'board = """\n# . #\n. @ hill\n"""' in edited.text
    assert edited.load().rules.board == "# . #\n. @ hill"
    emptied = rules.with_rule(edited, ("board",), "")
    assert tomllib.loads(emptied.text)["rules"]["board"] == "" and "# . #" not in emptied.text
