"""Contests: the sources of points that pay only for a player's best subject, or that pay prizes.

A *source* is a goal or another way to score, and a *subject* is a network or all of one player's tiles. A
*row* has one subject's prospects under one source, such as its PAY, with UNIT to a point; see `prospects`. A
row's *holders* are the seats, or the colours, that it would pay. A *stake* is what a point for them is worth
to `mind.seat`.

A contest's payments do not add up subject by subject, so it is weighed whole after each move that is tried.
The *standing* rows describe the position before that move. The *tried* rows, from `mind.first_tried_row` on,
describe again the subjects that the move *reached*, which are those that it may have changed.
"""

from ...board.cells import table_count, table_of
from ...codes import BEST_OF_KIND, EACH
from ...constants import EXTRAS
from ...features import BLOCK, GENERAL, GROWTH_BY_ROOM, HELD, MARGIN, PAY, PRIZE, PRIZE_LEAD, UNIT
from ...native.bits import bit_of, first_bits
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...records import Mind, PackedGame, State
from ...records.sizes import MOST_PROSPECTS
from ...scoring.settling import shared_prize
from .outlook import new_stamp, stake_in, weigh
from .prospects import describe_network, describe_tiles
from .subjects import holders_of, pays_colours, weigh_row

_MOST_STANDING_ROWS = MOST_PROSPECTS // 2  # the other half is kept for the move being tried
_HALF_SAFE_LEAD = 2 * UNIT  # a lead of two points counts as half safe


@inlined
def _is_better(mind: Mind, row: int, other_row: int) -> bool:
    """Return whether a row's subject pays more than another's, or as much with more room to grow."""
    lead = mind.row_prospects[row, PAY] - mind.row_prospects[other_row, PAY]
    has_more_room = mind.row_prospects[row, GROWTH_BY_ROOM] > mind.row_prospects[other_row, GROWTH_BY_ROOM]
    return lead > 0 or (lead == 0 and has_more_room)


@inlined
def _enter(game: PackedGame, state: State, mind: Mind, source: int, row: int) -> None:
    """Add a row's pay to its holders' totals or, where only the best counts, keep it if it is their best.

    Unless the source takes the best of each kind, all rows compete as kind 0.
    """
    kind = 0
    if game.source_take[source] == BEST_OF_KIND and mind.row_subject[row] != game.tiles_subject:
        kind = table_of(state, mind.row_owner[row]).kind[mind.row_subject[row]]
    for holder in bits(mind.row_holders[row]):
        if game.source_take[source] == EACH:
            mind.total[holder] += mind.row_prospects[row, PAY]
        elif not bit_of(mind.has_best[holder], kind) or _is_better(mind, row, mind.best_row[holder, kind]):
            mind.has_best[holder] |= 1 << kind
            mind.best_row[holder, kind] = row


@inlined
def _is_superseded(game: PackedGame, mind: Mind, row: int) -> bool:
    """Return whether a standing row's subject was reached, so that a tried row takes its place.

    Subjects' numbers repeat from one player's table or tiles to the next, and a move reaches only the
    mover's.
    """
    subject = mind.row_subject[row]
    is_private = game.own_tables != 0 or subject == game.tiles_subject
    is_within_reach = mind.row_owner[row] == mind.seat or not is_private
    return is_within_reach & (mind.reached_at[subject] == mind.reach_stamp)


@inlined
def _weigh_prizes(game: PackedGame, mind: Mind, source: int, holders: int) -> int:
    """Return the worth of the prizes that the holders' totals would now win.

    `mind.total` must be set for the set `holders`. As in the rules, a holder with no points wins no prize.
    """
    worth = 0
    first = GENERAL + source * BLOCK
    for holder in bits(holders):
        total = mind.total[holder]
        ahead = 0
        level = 0  # includes the holder
        best_rival = 0
        for rival in bits(holders):
            ahead += mind.total[rival] > total
            level += mind.total[rival] == total
            if rival != holder:
                best_rival = max(best_rival, mind.total[rival])
        stake = stake_in(mind, 1 << holder, pays_colours(game, source))
        prize = UNIT * shared_prize(game, source, ahead, level) if total > 0 else 0
        lead = total - best_rival
        if not bit_of(game.tie_sources, source):  # a tie-break's prize is no part of the score
            worth += weigh(mind, MARGIN, prize * stake)
        worth += weigh(mind, first + PRIZE, prize * stake)
        worth += weigh(mind, first + PRIZE_LEAD, UNIT * lead // (abs(lead) + _HALF_SAFE_LEAD) * stake)
    return worth


@helper
def weigh_contest(game: PackedGame, state: State, mind: Mind, source: int) -> int:
    """Return a contest's worth, with the tried rows in place of the standing rows that they supersede.

    Call `open_contests` before the move, and `weigh_rows` on the tried rows, which sets their holders.
    """
    are_colours = pays_colours(game, source)
    holders = mind.colours_held if are_colours else first_bits(game.players)
    for holder in bits(holders):
        mind.total[holder] = 0
        mind.has_best[holder] = 0
    first_row = mind.first_row[source]
    for offset in upto(mind.first_row[source + 1] - first_row):
        if not _is_superseded(game, mind, first_row + offset):
            _enter(game, state, mind, source, first_row + offset)
    for offset in upto(mind.rows - mind.first_tried_row):
        if mind.row_source[mind.first_tried_row + offset] == source:
            _enter(game, state, mind, source, mind.first_tried_row + offset)

    worth = 0
    for holder in bits(holders):
        stake = stake_in(mind, 1 << holder, are_colours)
        for kind in bits(mind.has_best[holder]):
            row = mind.best_row[holder, kind]
            mind.total[holder] += mind.row_prospects[row, PAY]
            worth += weigh_row(mind, row, HELD, stake)
        if bit_of(game.margin_sources, source):  # its totals are points of the final score
            worth += weigh(mind, MARGIN, mind.total[holder] * stake)
    if EXTRAS and bit_of(game.prize_sources, source):
        worth += _weigh_prizes(game, mind, source, holders)
    return worth


@inlined
def _list_rows(game: PackedGame, state: State, mind: Mind, source: int) -> None:
    """Add a contest's standing rows.

    A move cannot change a rival's own table, so that is listed only to rank the players for prizes.
    """
    needs_rivals = bit_of(game.prize_sources, source) != 0
    is_about_tiles = EXTRAS and bit_of(game.tile_sources, source) != 0
    for owner in upto(game.players if is_about_tiles else table_count(game)):
        table = table_of(state, owner)
        if is_about_tiles:
            describe_tiles(game, state, mind, owner, 1 << source)
        elif needs_rivals or owner == mind.seat or not game.own_tables:
            network = table.strands
            # The newest first, so that the limit drops the oldest.
            while network and mind.rows < _MOST_STANDING_ROWS:
                network -= 1
                is_covered = bit_of(game.sources_of[table.kind[network]], source)
                # Each network once, by the strand that names it.
                if is_covered & (table.network[network] == network):
                    describe_network(game, state, mind, owner, network, 1 << source, False)


@helper
def open_contests(game: PackedGame, state: State, mind: Mind) -> None:
    """List the contests' standing rows, and set `mind.contest_worth`. It drops all earlier rows.

    Call it after `take_stock`, and before any move is tried.
    """
    mind.rows = 0
    mind.reach_stamp = new_stamp(mind)  # so that no subject counts as reached
    for source in bits(game.contests):
        mind.first_row[source] = mind.rows
        _list_rows(game, state, mind, source)
        mind.first_row[source + 1] = mind.rows
    mind.first_tried_row = mind.rows
    for row in upto(mind.rows):
        mind.row_holders[row] = holders_of(game, state, mind, row)
    for source in bits(game.contests):
        mind.contest_worth[source] = weigh_contest(game, state, mind, source)
