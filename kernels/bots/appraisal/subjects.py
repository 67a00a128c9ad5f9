"""What rows of prospects are worth to a seat, apart from what a contest makes of them."""

from ...board.cells import table_of
from ...codes import EACH, TO_COLOUR, TO_PLAYER
from ...constants import EXTRAS
from ...features import (
    BLOCK,
    CLOSING_BY_CELL,
    GENERAL,
    GROWTH,
    HELD,
    MARGIN,
    ONE_SYMBOL,
    OTHER,
    PAY,
    PROSPECTS,
    UNIT,
)
from ...native.bits import bit_of
from ...native.compiling import helper, inlined
from ...native.loops import upto
from ...records import Mind, PackedGame, State
from ...scoring.goals import payees
from .outlook import stake_in, weigh
from .prospects import describe_network

EVERY_SOURCE = -1
_PAY_PART = 4  # a tile seldom changes more than such a part of what a network pays already


@inlined
def pays_colours(game: PackedGame, source: int) -> bool:
    """Return whether a source's holders are colours, which may be secret, and not seats."""
    return game.source_to[source] == TO_COLOUR


@inlined
def holders_of(game: PackedGame, state: State, mind: Mind, row: int) -> int:
    """Return the set of seats, or of colours, that a row's source would pay for its subject."""
    source = mind.row_source[row]
    owner = mind.row_owner[row]
    subject = mind.row_subject[row]
    table = table_of(state, owner)
    if pays_colours(game, source):
        return (1 << table.kind[subject]) & mind.colours_held
    if EXTRAS and game.source_to[source] != TO_PLAYER:
        return payees(game, state, table, source, subject, owner)
    is_for_whoever_moves = game.players > 1 and not game.own_tables and subject != game.tiles_subject
    return 0 if is_for_whoever_moves else 1 << owner


@inlined
def weigh_row(mind: Mind, row: int, part: int, stake: int) -> int:
    """Return the worth of a row's prospects, as features of one part of its source's block."""
    first = GENERAL + mind.row_source[row] * BLOCK + part
    if mind.is_recording:
        for prospect in upto(PROSPECTS):
            weigh(mind, first + prospect, mind.row_prospects[row, prospect] * stake)
    worth = 0
    for prospect in range(PROSPECTS):
        worth += mind.weights[first + prospect] * mind.row_prospects[row, prospect]
    return worth * stake


@inlined
def _weigh_for_holders(game: PackedGame, mind: Mind, row: int) -> int:
    """Return the worth of a row whose holders are known."""
    source = mind.row_source[row]
    holders = mind.row_holders[row]
    stake = stake_in(mind, holders, pays_colours(game, source))
    part = OTHER
    worth = 0
    if game.source_take[source] == EACH and holders:
        part = HELD
        if bit_of(game.margin_sources, source):
            worth = weigh(mind, MARGIN, mind.row_prospects[row, PAY] * stake)
    elif game.source_take[source] == EACH and not game.source_borders[source]:
        stake = UNIT  # it is nobody's, and the weights say whose gain that is
    return worth + weigh_row(mind, row, part, stake)


@helper
def weigh_rows(game: PackedGame, state: State, mind: Mind, first_row: int) -> int:
    """Return the worth of the rows from this one on.

    One is weighed again only if its followers have changed.
    """
    worth = 0
    for offset in upto(mind.rows - first_row):
        row = first_row + offset
        followers = 0
        if EXTRAS and game.followers and mind.row_subject[row] != game.tiles_subject:
            followers = table_of(state, mind.row_owner[row]).followers[mind.row_subject[row]]
        if followers != mind.row_followers[row]:
            mind.row_followers[row] = followers
            mind.row_holders[row] = holders_of(game, state, mind, row)
            mind.row_worth[row] = _weigh_for_holders(game, mind, row)
        worth += mind.row_worth[row]
    return worth


@inlined
def _add_interest(game: PackedGame, mind: Mind, network: int, row: int) -> None:
    """Add roughly how much a tile laid against a network may gain or lose under one row's source."""
    stake = stake_in(mind, mind.row_holders[row], pays_colours(game, mind.row_source[row]))
    care = stake if stake > 0 else -stake // 2  # a rival's network is less often worth a tile than one's own
    if not mind.row_holders[row]:
        care = UNIT // 2
    change = abs(mind.row_prospects[row, GROWTH]) + abs(mind.row_prospects[row, CLOSING_BY_CELL])
    mind.interest[network] += care * (change + abs(mind.row_prospects[row, PAY]) // _PAY_PART)
    mind.symbol_interest[network] += care * mind.row_prospects[row, ONE_SYMBOL]


@helper
def _weigh_network(game: PackedGame, state: State, mind: Mind, network: int) -> None:
    """Work out a network's worth and interests from its rows, and drop those again."""
    first_row = mind.rows
    describe_network(game, state, mind, mind.seat, network, EVERY_SOURCE, False)
    mind.weighed_at[network] = mind.appraisal_stamp
    mind.worth[network] = weigh_rows(game, state, mind, first_row)
    mind.interest[network] = 0
    mind.symbol_interest[network] = 0
    for offset in upto(mind.rows - first_row):
        _add_interest(game, mind, network, first_row + offset)
    mind.rows = first_row


@inlined
def weigh_as_it_stands(game: PackedGame, state: State, mind: Mind, network: int) -> None:
    """Set the worth and the interests in `mind` of a network on the seat's table. Call it between trials."""
    if mind.weighed_at[network] != mind.appraisal_stamp:
        _weigh_network(game, state, mind, network)
