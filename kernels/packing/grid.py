"""The grid that holds a table, with its rim and any board.

The grid is stored row by row, so a cell is `x + y * stride`, and `codes` draws its word. The *rim* is the
cells just outside a bounded table, which count as taken. A *frame* limits how far the tiles may span,
wherever they lie (`board/frame.py`).
"""

from collections.abc import Sequence

import numpy as np

from ...games.rules.board import Board
from ...games.setup import Setup
from ...games.tiles.shapes import span
from ..codes import BLANK, NOTHING, TAKEN
from ..native.records import Array
from ..records import PackedGame
from ..steps import step_tables
from .faces import printed_rotation, word_of

_MARGIN = 2  # cells round the table; the engine looks two steps from a tile
_FORESEEN = 4  # tiles past a table's last, for which a bot may still ask whether there would be room


def most_laid_on_a_table(setup: Setup) -> int:
    """Return a number of tiles that no table can exceed, besides its opening and printed ones.

    The grid grows with the square of this number, so with a table each it pays to know that no seat can lay
    nearly all the tiles. If every turn draws a tile, or lays or discards one, no seat gets many more turns
    than its share of the tiles. Under other rules one player might lay nearly all, while the others pass.
    Under `until-playable` one turn may draw any number, and under `again` one seat may have any number of
    turns.
    """
    rules = setup.rules
    draws_each_turn = rules.draw in ("draft", "before")
    sheds_each_turn = rules.stuck in ("discard", "redraw") and rules.draw != "until-playable"
    if setup.tables == 1 or rules.again or not (draws_each_turn or sheds_each_turn):
        return setup.tiles_to_play
    turns = setup.tiles_to_play // setup.players + 1  # rounded up
    left_in_hand = rules.hand + 1  # what a seat may still lay once the pile is empty
    return min(turns * rules.tiles_per_turn + left_in_hand, setup.tiles_to_play)


def pack_grid(game: PackedGame, setup: Setup) -> None:
    """Size the grid to what a table can reach, and write its steps, its frame, its rim and its board."""
    rules = setup.rules
    shape = setup.deck.shape
    most_laid = min(most_laid_on_a_table(setup) + _FORESEEN, setup.tiles_to_play)
    game.most_tiles = shape.cells * (most_laid + 1) + len(setup.printed)  # with the opening tile

    # No tile, nor any cell beside one, lies further from the opening tile than `reach`.
    reach = shape.cells * (most_laid + 2)
    columns, rows, game.bounded = _extent(setup, reach)
    game.rim_edge = BLANK if rules.rim == "blank" else NOTHING

    margin = _MARGIN
    if rules.frame_size:
        frame_width = min(rules.frame_size[0], reach, len(columns))
        frame_height = min(rules.frame_size[1], reach, len(rows))
        margin += max(frame_width, frame_height)  # so that the room that a frame leaves is on the grid
        _pack_frame(game, len(columns) + 2 * margin, frame_width, frame_height)
    else:
        game.stride = game.sizes.stride or len(columns) + 2 * margin  # most engines have a constant one
        game.frame_columns = -1  # all ones
    game.cells = game.stride * (len(rows) + 2 * margin)
    game.origin = (margin - rows.start) * game.stride + margin - columns.start
    for field, steps in step_tables(shape, game.stride).items():
        getattr(game, field)[: len(steps)] = steps

    if game.bounded:
        is_inside = np.zeros((game.cells // game.stride, game.stride), bool)
        on_table = _on_table(setup, columns, rows)
        is_inside[margin : margin + len(rows), margin : margin + len(columns)] = on_table
        _pack_rim(game, is_inside.ravel(), shape.sides)
    if setup.board:
        _pack_board(game, setup, setup.board)


def _extent(setup: Setup, reach: int) -> tuple[range, range, bool]:
    """Return the columns and the rows that the grid must hold, and whether tiles can meet their rim.

    A rim at `reach` is never met, so an unbounded table is one that is just large enough. A board is held
    whole, since its printed tiles may lie anywhere.
    """
    if setup.board:
        xs, ys = zip(*setup.board.cells, strict=True)
        return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1), True
    reaches = [reach, reach]  # each of these lists has a width and a height
    if frame_size := setup.rules.frame_size:  # the opening tile may end up at either side of the frame
        reaches = [min(length, reach) + 1 for length in frame_size]
    reachable = [2 * length + 1 for length in reaches]
    size = _table_size(setup) or reachable
    is_bounded = size[0] < reachable[0] or size[1] < reachable[1]
    return span(min(size[0], reachable[0])), span(min(size[1], reachable[1])), is_bounded


def _pack_board(game: PackedGame, setup: Setup, board: Board) -> None:
    """Write the marks of a board's cells, and its printed tiles."""
    marks = board.mark_names
    for (x, y), mark in board.marks.items():
        game.board_mark[game.origin + x + y * game.stride] = word_of([marks.index(mark)])
    game.printed = len(setup.printed)
    for index, tile in enumerate(setup.printed):
        x, y = tile.cell
        design, rotation = printed_rotation(setup, tile)
        game.printed_cell[index] = game.origin + x + y * game.stride
        game.printed_orientation[index] = game.sizes.lanes * design + rotation


def _table_size(setup: Setup) -> Sequence[int] | None:
    """Return the width and the height of the table in cells, or None if it has no rim."""
    radius = setup.rules.table_radius
    return [2 * radius + 1] * 2 if radius else setup.rules.table_size


def _on_table(setup: Setup, columns: range, rows: range) -> Array:
    """Return which cells of these rows and columns the table has, or a lone True if it has them all.

    In axial coordinates a hexagon is the cells whose x, y and x + y are all within its radius. The rows and
    columns see to the first two.
    """
    if setup.board:
        cells = set(setup.board.cells)
        return np.array([[(x, y) in cells for x in columns] for y in rows])
    y, x = np.meshgrid(rows, columns, indexing="ij", sparse=True)
    radius = setup.rules.table_radius
    return np.abs(x + y) <= radius if radius else np.array(True)


def _pack_frame(game: PackedGame, row_cells: int, width: int, height: int) -> None:
    """Write a frame of `width` by `height` cells, for a grid whose rows need `row_cells` cells.

    The stride is a power of two, and at least twice `row_cells`. So the top bit of x is clear in every cell,
    and is set in a difference of two cells only if that goes west.
    """
    power_of_two = 1 << (row_cells - 1).bit_length()
    game.stride = game.sizes.stride or 2 * power_of_two
    game.frame_columns = game.stride - 1
    game.frame_span = width - 1 + (height - 1) * game.stride
    game.frame_guard = TAKEN | game.stride // 2  # the sign bit, and the top bit of a cell's x


def _pack_rim(game: PackedGame, is_inside: Array, sides: int) -> None:
    """List the cells on both sides of the table's boundary, with the words that they begin with.

    `is_inside` has a flag for each cell of the grid. A cell inside is shown the rim's edge on each side that
    faces out, in that side's byte. A cell outside is taken. Those that touch the table only at a corner are
    listed too, since a site counts the empty cells there.
    """
    crosses_rim = [is_inside != np.roll(is_inside, -step) for step in game.around]  # by step, then cell
    cells = np.flatnonzero(np.logical_or.reduce(crosses_rim))
    shown = sum(crosses_rim[side][cells] * (game.rim_edge << 8 * side) for side in range(sides))
    rim_word = TAKEN | (1 << 8 * sides) - 1  # all ones for its edges, and no tile
    words = np.where(is_inside[cells], shown, rim_word)
    game.rim_cells = len(cells)
    game.rim_words[: len(cells)] = np.column_stack([cells, words])
