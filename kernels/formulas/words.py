"""The words of a formula that are about one tile, or about the game.

A word has a code from `codes` and an *argument*: a set of kinds or of a board's marks, or the number of a
symbol or of a goal. The tile *in view* is the term that the innermost sum has reached or, outside any sum,
the subject. `records/workspace.py` draws those. docs/rules.md defines each word.
"""

from ..board.cells import beside, edge_on, has_tile, opposite, other_half, tile_of
from ..codes import (
    COLUMN,
    HAS_KIND,
    IS_YOURS,
    MATCHING_SIDES,
    ON_MARK,
    PAID_BY_GOAL,
    PILE,
    ROUND,
    ROW,
    SCORE,
    SECOND_HALF,
    SIDES_OF_KIND,
    SYMBOL_COPIES,
    TILE_COUNT,
    TOUCHING_SIDES,
)
from ..constants import DOMINOES, SIDES
from ..native.bits import bit_of, divide, select
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import PackedGame, State, Table
from ..rounds import round_number

_NO_TILE = -1


@inlined
def freeze_scores(game: PackedGame, state: State) -> None:
    """Fix what `score` and `paid` read, so that payments made together all see the state before any of them.

    A goal that is settled at the end has paid nothing yet, whatever a preview left in its `goal_points`.
    """
    workspace = state.workspace
    for seat in each(game.players):
        workspace.score[seat] = game.bonuses[seat] + state.earned[seat]
        for goal in bits(game.goals_asked):
            workspace.paid[goal, seat] = 0 if bit_of(game.end_goals, goal) else state.goal_points[goal, seat]


@inlined
def _word_of_face(game: PackedGame, word: int, argument: int, orientation: int) -> int:
    """Return a word that needs no table, for a tile or one half of a domino."""
    if word == TILE_COUNT:
        return 1
    if word == HAS_KIND:
        return select(game.face_kinds[orientation] & argument != 0, 1, 0)
    count = 0
    if word == SYMBOL_COPIES:
        for mark in upto(game.marks[orientation]):  # each is one symbol's copies at one place of the tile
            if game.mark_symbol[mark, orientation] == argument:
                count += game.mark_copies[mark, orientation]
    else:  # SIDES_OF_KIND
        for side in each(SIDES):
            count += game.kinds[edge_on(game.faces[orientation], side)] & argument != 0
    return count


@inlined
def _count_contacts(game: PackedGame, table: Table, word: int, kinds: int, tile: int, ignored: int) -> int:
    """Return a tile's TOUCHING_SIDES, or its MATCHING_SIDES with one of `kinds` on either edge.

    A side that touches the tile `ignored` does not count.
    """
    face = game.faces[table.tile_orientation[tile]]
    count = 0
    for side in each(SIDES):
        neighbour = beside(game, table, table.tile_cell[tile], side)
        if not has_tile(neighbour) or tile_of(neighbour) == ignored:
            continue
        ours = edge_on(face, side)
        theirs = edge_on(game.faces[table.tile_orientation[tile_of(neighbour)]], opposite(side))
        has_kind = (game.kinds[ours] | game.kinds[theirs]) & kinds != 0
        count += 1 if word == TOUCHING_SIDES else game.agrees[ours, theirs] * has_kind
    return count


@helper
def _word_of_tile(
    game: PackedGame, table: Table, word: int, argument: int, player: int, tile: int, ignored: int
) -> int:
    """Return a word for a tile on a table. `ignored` is a neighbour that does not count, or _NO_TILE."""
    cell = table.tile_cell[tile]
    if word <= SIDES_OF_KIND:  # the words of a face come first
        return _word_of_face(game, word, argument, table.tile_orientation[tile])
    if word == COLUMN:
        return divide(cell, game.stride)[1] - divide(game.origin, game.stride)[1]
    if word == ROW:
        return divide(cell, game.stride)[0] - divide(game.origin, game.stride)[0]
    if word == ON_MARK:
        return select(game.board_mark[cell] & argument != 0, 1, 0)
    if word == IS_YOURS:
        return select(table.tile_seat[tile] == player, 1, 0)
    return _count_contacts(game, table, word, argument, tile, ignored)


@inlined
def _of_both_halves(word: int, first: int, second: int) -> int:
    """Return a word for a whole domino, given its value for the north or west half and for the other."""
    if word == COLUMN or word == ROW:
        return first
    if word == HAS_KIND or word == ON_MARK or word == IS_YOURS:
        return first | second
    return first + second


@inlined
def _word_in_view(game: PackedGame, state: State, table: Table, word: int, argument: int, player: int) -> int:
    """Return a word for the tile in view. A domino in a hand, or one just laid, is both its halves."""
    workspace = state.workspace
    tile = workspace.stack[workspace.cursor[workspace.depth]]
    if tile < 0:  # it is in a hand, and the entry is ~orientation
        value = _word_of_face(game, word, argument, ~tile)
        if DOMINOES and other_half(game, ~tile):
            return _of_both_halves(word, value, _word_of_face(game, word, argument, ~tile ^ SECOND_HALF))
        return value
    # Of the subjects that have these words, only a domino just laid is two tiles.
    if DOMINOES and workspace.depth == 0 and workspace.end[0] == 2:
        second = workspace.stack[1]
        value = _word_of_tile(game, table, word, argument, player, tile, second)
        return _of_both_halves(word, value, _word_of_tile(game, table, word, argument, player, second, tile))
    return _word_of_tile(game, table, word, argument, player, tile, _NO_TILE)


@inlined
def read_word(game: PackedGame, state: State, table: Table, word: int, argument: int, player: int) -> int:
    """Return the value of a word, for the tile in view and a player.

    CLOSES reads `table.closed`, which must be that of the last move.
    """
    if word <= MATCHING_SIDES:  # the words of one tile come first
        return _word_in_view(game, state, table, word, argument, player)
    if word == PILE:
        return state.pile_size
    if word == ROUND:
        return round_number(game, state)
    if word == SCORE:
        return state.workspace.score[player]
    if word == PAID_BY_GOAL:
        return state.workspace.paid[argument, player]
    closes = 0
    for index in upto(table.closed_count):
        closes += bit_of(argument, table.kind[table.closed[index]])
    return closes
