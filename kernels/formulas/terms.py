"""The *terms* of a sum: the tiles that it goes over.

They are put on the workspace's stack, above the tiles that the sum is about, which are *in view*: the whole
subject or, inside another sum, that sum's present term. `records/workspace.py` draws the stack.
"""

from ..board.cells import design_at, has_tile, tile_of
from ..codes import AROUND_SUM, COLUMN_SUM, HAND_SUM, NEXT_TO_SUM, ROW_SUM, TABLE_SUM
from ..constants import AROUND, LANES, SIDES, each_block
from ..native.bits import bit_of, divide
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import PackedGame, State, Table, Workspace


@inlined
def fresh_stamp(workspace: Workspace) -> int:
    """Return a number that no tile has been stamped with."""
    workspace.stamp += 1
    return workspace.stamp


@inlined
def push(workspace: Workspace, entry: int) -> None:
    """Add a tile to the innermost sum's terms or, outside any sum, to the subject."""
    workspace.stack[workspace.end[workspace.depth]] = entry
    workspace.end[workspace.depth] += 1


@inlined
def push_once(workspace: Workspace, tile: int, stamp: int) -> None:
    """Push a tile and stamp it, unless it has this stamp already."""
    if workspace.stacked_at[tile] != stamp:
        workspace.stacked_at[tile] = stamp
        push(workspace, tile)


@inlined
def _push_neighbours(
    game: PackedGame, workspace: Workspace, table: Table, first: int, count: int, steps: int
) -> None:
    """Push the tiles near `count` entries of the stack from `first`, once each, and none of those entries.

    Near means at one of the first `steps` of `game.around`, which has the sides and then the corners.
    """
    stamp = fresh_stamp(workspace)
    for index in upto(count):
        workspace.stacked_at[workspace.stack[first + index]] = stamp
    for index in upto(count):
        cell = table.tile_cell[workspace.stack[first + index]]
        for step in each(steps):
            word = table.grid[cell + game.around[step]]
            if has_tile(word):
                push_once(workspace, tile_of(word), stamp)


@inlined
def _push_in_line(game: PackedGame, workspace: Workspace, table: Table, tile: int, is_row: bool) -> None:
    """Push all the tiles of a tile's row, or of its column."""
    row, column = divide(table.tile_cell[tile], game.stride)
    for other in upto(table.tiles):
        other_row, other_column = divide(table.tile_cell[other], game.stride)
        if other_row == row if is_row else other_column == column:
            push(workspace, other)


@inlined
def _push_hand(game: PackedGame, state: State, player: int) -> None:
    """Push each tile of a player's hand. A draft has no hands, and a bot does not look into hidden ones."""
    if game.line or bit_of(state.hidden_hands, player):
        return
    for block in each_block(game.blocks):
        for bit in bits(state.holds[block, player]):
            design = design_at(block, bit)
            for _ in upto(state.copies[player, design]):
                push(state.workspace, ~(LANES * design))


@helper
def open_sum(game: PackedGame, state: State, table: Table, operation: int, player: int) -> None:
    """Go one sum deeper, with that sum's terms on the stack and the first of them in view."""
    workspace = state.workspace
    first_in_view = workspace.cursor[workspace.depth]
    in_view = 1 if workspace.depth else workspace.end[0]
    top = workspace.end[workspace.depth]
    workspace.depth += 1
    workspace.cursor[workspace.depth] = top
    workspace.end[workspace.depth] = top
    if operation == NEXT_TO_SUM or operation == AROUND_SUM:
        steps = SIDES if operation == NEXT_TO_SUM else AROUND
        _push_neighbours(game, workspace, table, first_in_view, in_view, steps)
    elif operation == ROW_SUM or operation == COLUMN_SUM:  # of a domino's north or west half, which is first
        _push_in_line(game, workspace, table, workspace.stack[first_in_view], operation == ROW_SUM)
    elif operation == TABLE_SUM:
        for tile in upto(table.tiles):
            push(workspace, tile)
    elif operation == HAND_SUM:
        _push_hand(game, state, player)
    else:  # total, most or least, which no sum may hold; their terms are the subject itself
        workspace.cursor[workspace.depth] = 0
