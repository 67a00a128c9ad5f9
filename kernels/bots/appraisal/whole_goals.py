"""The goals that are weighed afresh after every move, since a tile may change what they pay anywhere.

Those *whole goals* are all that need FORMULAS: cards, records, patterns, and formulas that see the table. A
*pattern* is a subject of `each`, `groups` or `lines`. What a whole goal would pay if the game ended now comes
from the real scoring. Where it pays for networks or for a player's tiles, their prospects are in rows like
any other source's, and so only those of patterns are added here. A goal's source has the goal's number.
"""

from ...board.cells import beside, has_slot, is_taken, table_of
from ...codes import AT_END, TO_PLAYER
from ...constants import SIDES
from ...features import BLOCK, GENERAL, HELD, IN_PLAY, MARGIN, MOST_SUMS, ONE, OTHER, PAID, SUMS, UNIT
from ...formulas.measures import clamped
from ...formulas.patterns import focus_on_pattern, list_patterns
from ...formulas.running import work_out
from ...formulas.subjects import focus_on_tiles_of
from ...native.bits import bit_of, first_bits, lowest_bit
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...records import Mind, PackedGame, State, Table
from ...scoring.cards import seats_it_may_pay
from ...scoring.payments import pattern_payees
from ...scoring.settling import preview_goal
from .outlook import seat_stake, stake_in, weigh
from .prospects import describe_pattern
from .subjects import weigh_row


@inlined
def _weigh_pay_at_end(game: PackedGame, state: State, mind: Mind, goal: int) -> int:
    """Return the worth of what a goal would pay the players if the game ended now."""
    preview_goal(game, state, goal, mind.seat)
    points = 0
    for seat in bits(seats_it_may_pay(game, state, goal) & first_bits(game.players)):
        points += UNIT * state.workspace.would_pay[seat] * seat_stake(mind, seat)
    worth = weigh(mind, GENERAL + goal * BLOCK + PAID, points)
    if not bit_of(game.tie_sources, goal):
        worth += weigh(mind, MARGIN, points)
    return worth


@inlined
def _count_open_sides(game: PackedGame, state: State, table: Table) -> int:
    """Return how many sides of the tiles in focus face a cell on which a tile might yet be laid."""
    open_sides = 0
    for index in upto(state.workspace.end[0]):
        for side in upto(SIDES):
            word = beside(game, table, table.tile_cell[state.workspace.stack[index]], side)
            open_sides += has_slot(word) and not is_taken(word)
    return open_sides


@helper
def _weigh_patterns(game: PackedGame, state: State, mind: Mind, goal: int) -> int:
    """Return the worth of the prospects of all a goal's patterns on the seat's table."""
    table = table_of(state, mind.seat)
    has_rivals_here = game.players > 1 and not game.own_tables
    is_paid_in_play = game.source_when[goal] != AT_END
    is_for_whoever_moves = has_rivals_here and is_paid_in_play and game.source_to[goal] == TO_PLAYER
    worth = 0
    for pattern in upto(list_patterns(game, state, table, goal, 0, table.tiles)):
        focus_on_pattern(game, state, table, pattern)
        holders = pattern_payees(game, state, table, goal, mind.seat) & seats_it_may_pay(game, state, goal)
        if not holders:
            continue
        open_sides = _count_open_sides(game, state, table)
        row = describe_pattern(game, state, mind, goal, lowest_bit(holders), open_sides)
        if is_for_whoever_moves:  # it is nobody's, and the weights say whose gain that is
            worth += weigh_row(mind, row, OTHER, UNIT)
        else:
            worth += weigh_row(mind, row, HELD, stake_in(mind, holders, False))
        mind.rows = row  # the row is done with
    return worth


@inlined
def _weigh_sums(game: PackedGame, state: State, mind: Mind, goal: int) -> int:
    """Return the worth of the first few outermost sums of a goal about the seat's own tiles.

    A goal such as `10 * (total(on(hill)) >= 4)` pays nothing for a step on the way, but its sum shows one.
    """
    table = table_of(state, mind.seat)
    focus_on_tiles_of(game, state, table, mind.seat, 0)
    work_out(game, state, table, goal, mind.seat)
    worth = 0
    sums = 0
    for offset in upto(game.first_reading[goal + 1] - game.first_reading[goal]):
        reading = game.first_reading[goal] + offset
        if game.reading_is_sum[reading] and sums < MOST_SUMS:
            value = clamped(state.values[game.reading_place[reading]])
            worth += weigh(mind, GENERAL + goal * BLOCK + SUMS + sums, ONE * value)
            sums += 1
    return worth


@helper
def weigh_whole_goals(game: PackedGame, state: State, mind: Mind) -> int:
    """Return the worth of all the whole goals that the seat knows to be in play. Call `take_stock` first."""
    worth = 0
    for goal in bits(game.whole_sources & mind.sources_in_play):
        worth += weigh(mind, GENERAL + goal * BLOCK + IN_PLAY, ONE)
        if bit_of(game.end_goals, goal):
            worth += _weigh_pay_at_end(game, state, mind, goal)
        if bit_of(game.pattern_goals, goal):
            worth += _weigh_patterns(game, state, mind, goal)
        if bit_of(game.tile_sources & game.seeing_goals, goal):
            worth += _weigh_sums(game, state, mind, goal)
    return worth
