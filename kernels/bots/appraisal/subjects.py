"""What rows of prospects are worth to a seat, apart from what a contest makes of them.

A *row* has the prospects of one *subject*, such as a network, under one *source* of points, with UNIT to a
point; see `prospects`. Its *holders* are the seats, or the colours, that the source would pay. The *stake* is
what a point for them is worth to `mind.seat`, in parts of UNIT. Each source has a *block* of features, with a
HELD part and an OTHER part; see `features`. A *contest* is a source that pays prizes or only for a player's
best subject, and `contests` weighs that side of it.
"""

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
from ...scoring.cards import seats_it_may_pay
from ...scoring.payments import payees
from .outlook import stake_in, weigh
from .prospects import describe_network

EVERY_SOURCE = -1  # as a set: all bits
_PAY_PART = 4  # a tile seldom changes what a network pays by more than its present pay over this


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
    # Only goals can be cards or pay anybody but the player, and a goal's source has its number.
    may_be_paid = seats_it_may_pay(game, state, source)
    if EXTRAS and game.source_to[source] != TO_PLAYER:
        return payees(game, state, table, source, subject, owner) & may_be_paid
    # On a shared table, a network that pays the player pays whoever moves, and so is nobody's as yet.
    is_for_whoever_moves = game.players > 1 and not game.own_tables and subject != game.tiles_subject
    return 0 if is_for_whoever_moves else (1 << owner) & may_be_paid


@inlined
def weigh_row(mind: Mind, row: int, part: int, stake: int) -> int:
    """Return the worth of a row's prospects at a stake, as features of the `part` HELD or OTHER."""
    first = GENERAL + mind.row_source[row] * BLOCK + part
    if mind.is_recording:  # only a lesson needs `weigh`; the plain loop below is quicker
        for prospect in upto(PROSPECTS):
            weigh(mind, first + prospect, mind.row_prospects[row, prospect] * stake)
    worth = 0
    for prospect in range(PROSPECTS):
        worth += mind.weights[first + prospect] * mind.row_prospects[row, prospect]
    return worth * stake


@inlined
def _weigh_for_holders(game: PackedGame, mind: Mind, row: int) -> int:
    """Return the worth of a row whose `mind.row_holders` is set.

    Where each subject is paid for, a held row counts as HELD and an unheld one as OTHER. Where only the best
    is, every row counts as OTHER here, and `contests` adds the best as HELD.
    """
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
        # It is nobody's, and the sign of the weights says whom that favours. Under a source that counts
        # borders, `prospects` seldom describes such a network, so its stake stays 0 and it never counts.
        stake = UNIT
    return worth + weigh_row(mind, row, part, stake)


@helper
def weigh_rows(game: PackedGame, state: State, mind: Mind, first_row: int) -> int:
    """Return the worth of the rows from `first_row` on, and set their holders.

    Each claim is tried on the same rows, and changes nothing but followers. So a row is weighed again only if
    its subject's followers have changed.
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
    """Add to a network's *interest* roughly what a tile laid against it may gain or lose, under one row.

    Its symbol interest is the same for each symbol on that tile. Both are in parts of ONE, and serve only to
    pick the moves to try.
    """
    stake = stake_in(mind, mind.row_holders[row], pays_colours(game, mind.row_source[row]))
    care = stake if stake > 0 else -stake // 2  # a rival's network is less often worth a tile than one's own
    if not mind.row_holders[row]:  # nobody holds it, but the seat may come to
        care = UNIT // 2
    change = abs(mind.row_prospects[row, GROWTH]) + abs(mind.row_prospects[row, CLOSING_BY_CELL])
    mind.interest[network] += care * (change + abs(mind.row_prospects[row, PAY]) // _PAY_PART)
    mind.symbol_interest[network] += care * mind.row_prospects[row, ONE_SYMBOL]


@helper
def _weigh_network(game: PackedGame, state: State, mind: Mind, network: int) -> None:
    """Work out a network's worth and interests from its rows, and then drop those rows."""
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
    """Set `mind.worth`, `mind.interest` and `mind.symbol_interest` of a network on the seat's table.

    They are kept until the next `take_stock`, so never call it while a move is being tried.
    """
    if mind.weighed_at[network] != mind.appraisal_stamp:
        _weigh_network(game, state, mind, network)
