"""The grid that holds a table, and its rim."""

import numpy as np

from ...games.setup import Setup
from ...games.tiles.shapes import span
from ..board.steps import step_tables
from ..codes import BLANK, NOTHING
from ..native.records import Array
from ..records import Game

_MARGIN = 2  # cells round the table; the engine looks two steps from a tile
_FORESEEN = 4  # tiles past a table's last, for which a bot may still ask whether there would be room


def most_laid_on_a_table(setup: Setup) -> int:
    """Return a number of tiles that no table can exceed, besides its opening tile.

    The grid grows with its square. Where every turn uses up a tile of the pile, no seat gets many more turns
    than its share of the pile. Under other rules one player might lay nearly all, while the others pass.
    """
    rules = setup.rules
    draws_each_turn = rules.draw in ("draft", "before")
    sheds_each_turn = rules.stuck in ("discard", "redraw") and rules.draw != "until-playable"
    if setup.tables == 1 or not (draws_each_turn or sheds_each_turn):
        return setup.tiles_to_play
    turns = setup.tiles_to_play // setup.players + 1
    left_in_hand = rules.hand + 1  # once the pile is empty
    return min(turns * rules.tiles_per_turn + left_in_hand, setup.tiles_to_play)


def pack_grid(game: Game, setup: Setup) -> None:
    """Size the grid to what a table can reach, and write its steps, its frame and its rim."""
    rules, shape = setup.rules, setup.deck.shape
    most_laid = min(most_laid_on_a_table(setup) + _FORESEEN, setup.tiles_to_play)
    game.most_tiles = shape.cells * (most_laid + 1)
    # No tile, nor any cell beside one, lies further from the opening tile than this. A rim put there is
    # never met, so an unbounded table is one that is just large enough.
    reach = shape.cells * (most_laid + 2)
    frame = [min(length, reach) for length in rules.frame_size or (reach, reach)]
    reaches = [2 * (length + bool(rules.frame_size)) + 1 for length in frame]
    size = rules.table_size or ([2 * rules.table_radius + 1] * 2 if rules.table_radius else reaches)
    columns, rows = map(span, map(min, size, reaches))
    frame = [min(frame[0], len(columns)), min(frame[1], len(rows))]
    margin = _MARGIN
    if rules.frame_size:
        margin += max(frame)  # so that the room that a frame leaves is on the grid
    game.bounded = size[0] < reaches[0] or size[1] < reaches[1]
    game.rim_edge = BLANK if rules.rim == "blank" else NOTHING
    game.stride = game.sizes.stride or len(columns) + 2 * margin
    game.frame_columns = -1
    if rules.frame_size:
        game.stride = game.sizes.stride or 2 << (game.stride - 1).bit_length()
        game.frame_columns = game.stride - 1
        game.frame_span = frame[0] - 1 + (frame[1] - 1) * game.stride
        game.frame_guard = game.stride // 2 - (1 << 63)
    game.cells = game.stride * (len(rows) + 2 * margin)
    game.origin = (margin - rows.start) * game.stride + margin - columns.start
    for field, steps in step_tables(shape, game.stride).items():
        getattr(game, field)[: len(steps)] = steps
    if game.bounded:
        y, x = np.ogrid[rows.start : rows.stop, columns.start : columns.stop]
        inside = np.zeros((game.cells // game.stride, game.stride), bool)
        table = inside[margin : margin + len(rows), margin : margin + len(columns)]
        table[:] = abs(x + y) <= rules.table_radius if rules.table_radius else True
        _pack_rim(game, inside.ravel(), shape.sides)


def _pack_rim(game: Game, inside: Array, sides: int) -> None:
    across = [inside != np.roll(inside, -step) for step in game.around]
    cells = np.flatnonzero(np.logical_or.reduce(across))
    shown = sum(crossed[cells] * (game.rim_edge << 8 * side) for side, crossed in enumerate(across[:sides]))
    words = np.where(inside[cells], shown, -(1 << 63) | (1 << 8 * sides) - 1)
    game.rim_cells, game.rim_words[: len(cells)] = len(cells), np.column_stack([cells, words])
