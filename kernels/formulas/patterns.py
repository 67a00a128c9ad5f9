"""Finding *patterns*, which are the subjects of a goal with `each`, `groups` or `lines`.

A tile *passes* if the goal's condition holds for it. A pattern is one such tile, a group of them that are
joined side to side, or a straight line of two or more. The patterns of one goal are listed in the workspace,
one after another. Tiles are stamped as they are tested and as they join a pattern, so each is done once.
"""

from ..board.cells import beside, has_tile, opposite, tile_of
from ..codes import EACH_TILE, FIRST_CONDITION, GROUPS, NOBODY
from ..constants import SIDES
from ..native.compiling import helper, inlined
from ..native.loops import each, upto
from ..records import PackedGame, State, Table, Workspace
from .running import work_out
from .subjects import add_to_focus, focus_on_nothing
from .terms import fresh_stamp

_NO_TILE = -1


@helper
def _passes(game: PackedGame, state: State, table: Table, goal: int, tile: int) -> bool:
    """Return whether a goal's condition holds for a tile. The condition is about no player."""
    workspace = state.workspace
    if workspace.tested_at[tile] != workspace.test_stamp:
        workspace.tested_at[tile] = workspace.test_stamp
        focus_on_nothing(game, state)
        add_to_focus(game, state, table, tile)
        workspace.passes[tile] = work_out(game, state, table, FIRST_CONDITION + goal, NOBODY)
    return workspace.passes[tile] != 0


@inlined
def _passing_neighbour(game: PackedGame, state: State, table: Table, goal: int, tile: int, side: int) -> int:
    """Return the tile on one side of a tile if there is one and it passes, and otherwise _NO_TILE."""
    word = beside(game, table, table.tile_cell[tile], side)
    if has_tile(word) and _passes(game, state, table, goal, tile_of(word)):
        return tile_of(word)
    return _NO_TILE


@inlined
def _join(workspace: Workspace, tile: int, stamp: int, end: int) -> int:
    """Stamp a tile and write it at `end` of the list, which is past all others; return the new end."""
    workspace.joined_at[tile] = stamp
    workspace.pattern_tiles[end] = tile
    return end + 1


@inlined
def _complete(workspace: Workspace, end: int) -> None:
    """Make a pattern of the tiles that have been written since the last one, up to `end`."""
    workspace.patterns += 1
    workspace.pattern_start[workspace.patterns] = end


@inlined
def _list_group(game: PackedGame, state: State, table: Table, goal: int, seed: int, stamp: int) -> None:
    """List the group of a tile that passes, by a breadth-first search whose queue is the list itself."""
    workspace = state.workspace
    visited = workspace.pattern_start[workspace.patterns]
    end = _join(workspace, seed, stamp, visited)
    while visited < end:
        for side in each(SIDES):
            neighbour = _passing_neighbour(game, state, table, goal, workspace.pattern_tiles[visited], side)
            if neighbour != _NO_TILE and workspace.joined_at[neighbour] != stamp:
                end = _join(workspace, neighbour, stamp, end)
        visited += 1
    _complete(workspace, end)


@inlined
def _list_line(
    game: PackedGame, state: State, table: Table, goal: int, seed: int, stamp: int, side: int
) -> None:
    """List the line through a tile that passes, towards `side` and away from it, unless it is alone."""
    workspace = state.workspace
    start = workspace.pattern_start[workspace.patterns]
    end = _join(workspace, seed, stamp, start)
    for way in each(2):
        heading = opposite(side) if way else side
        tile = _passing_neighbour(game, state, table, goal, seed, heading)
        while tile != _NO_TILE:
            end = _join(workspace, tile, stamp, end)
            tile = _passing_neighbour(game, state, table, goal, tile, heading)
    if end - start > 1:
        _complete(workspace, end)


@helper
def list_patterns(game: PackedGame, state: State, table: Table, goal: int, first: int, count: int) -> int:
    """List a goal's patterns that have any of `count` tiles from number `first`, and return how many.

    The list lasts until the next call. What was in focus is lost.
    """
    workspace = state.workspace
    workspace.patterns = 0
    workspace.test_stamp = fresh_stamp(workspace)
    pattern = game.goal_pattern[goal]
    # A tile is in one group at most, but in one line along each axis. The first half of the sides name those.
    for axis in each(1 if pattern == EACH_TILE or pattern == GROUPS else SIDES // 2):
        stamp = fresh_stamp(workspace)
        for index in upto(count):
            seed = first + index
            if workspace.joined_at[seed] == stamp or not _passes(game, state, table, goal, seed):
                continue
            if pattern == EACH_TILE:
                _complete(workspace, _join(workspace, seed, stamp, workspace.patterns))
            elif pattern == GROUPS:
                _list_group(game, state, table, goal, seed, stamp)
            else:
                _list_line(game, state, table, goal, seed, stamp, axis)
    return workspace.patterns


@helper
def focus_on_pattern(game: PackedGame, state: State, table: Table, number: int) -> None:
    """Put one of the listed patterns in focus, for `work_out`."""
    workspace = state.workspace
    start = workspace.pattern_start[number]
    focus_on_nothing(game, state)
    for index in upto(workspace.pattern_start[number + 1] - start):
        add_to_focus(game, state, table, workspace.pattern_tiles[start + index])
