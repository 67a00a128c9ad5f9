"""Making a decision by the real rules, valuing the position that it leaves, and taking it back.

A *subject* is a network or all of one player's tiles, and to *describe* it is to add its rows of prospects to
`mind`. Only the new tile's networks are described, and those that `reach` has listed as ones that the move
may change. A worth leaves out all others, so only differences between worths mean anything. A *contest* is a
way to score that must be weighed whole, such as a prize.

A worth has two parts. `weigh_changes` has what is the same wherever a follower goes, and `weigh_holdings` has
the rest, so that only the second is repeated for each claim.
"""

from ...board.cells import table_of
from ...codes import CLAIM, DECLINE
from ...constants import EXTRAS, FORMULAS, NETWORKS
from ...decisions import apply
from ...native.bits import bit_of
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...native.trail import undo_to, undoable
from ...records import Mind, PackedGame, State
from .contests import weigh_contest
from .outlook import new_stamp
from .position import weigh_cells, weigh_hands, weigh_players, weigh_ropes_and_knots
from .prospects import describe_network, describe_tiles
from .subjects import EVERY_SOURCE, weigh_rows
from .whole_goals import weigh_whole_goals


@helper
def try_decision(game: PackedGame, state: State, choice: int, decision: int) -> None:
    """Answer a choice so that `undo_to` can take it back. The answer must be one that draws no tile."""
    trial = undoable(state)  # the same memory, with each change noted on `state.trail`
    trial.choice = choice
    apply(game, trial, decision)


@inlined
def _describe_once(
    game: PackedGame, state: State, mind: Mind, strand: int, stamp: int, may_be_claimed: bool
) -> None:
    """Add the rows of a strand's network, unless they were added under this stamp."""
    network = table_of(state, mind.seat).network[strand]
    if mind.described_at[network] != stamp:
        mind.described_at[network] = stamp
        describe_network(game, state, mind, mind.seat, network, EVERY_SOURCE, may_be_claimed)


@inlined
def _describe_changes(game: PackedGame, state: State, mind: Mind, first_new_strand: int) -> int:
    """Describe the new strands' networks and all that was reached, in place of the last trial's rows.

    It returns the set of the contests that those subjects take part in.
    """
    table = table_of(state, mind.seat)
    stamp = new_stamp(mind)
    contests = mind.reached_contests
    mind.rows = mind.first_tried_row
    for index in upto(table.strands - first_new_strand):
        may_be_claimed = EXTRAS and bit_of(state.claims, index) != 0
        _describe_once(game, state, mind, first_new_strand + index, stamp, may_be_claimed)
        contests |= game.sources_of[table.kind[first_new_strand + index]] & game.contests
    for index in upto(mind.reached_count):
        _describe_once(game, state, mind, mind.reached[index], stamp, False)
    if EXTRAS and game.tile_sources:
        describe_tiles(game, state, mind, mind.seat, EVERY_SOURCE)
    return contests


@helper
def weigh_changes(game: PackedGame, state: State, mind: Mind, first_new_strand: int) -> int:
    """Describe what a tile has changed, and return the worth of all that a follower could not change.

    The tile must be on the table, with its strands numbered from `first_new_strand`. What the reached
    networks were worth before is taken off here, and `weigh_holdings` adds what they are worth now.
    """
    table = table_of(state, mind.seat)
    worth = weigh_cells(game, state, mind, table)
    worth += weigh_hands(game, state, mind, table)
    if NETWORKS:
        worth += weigh_ropes_and_knots(game, state, mind)
    if NETWORKS and game.sources:
        mind.reached_contests = _describe_changes(game, state, mind, first_new_strand)
        worth -= mind.reached_worth
    return worth


@helper
def weigh_holdings(game: PackedGame, state: State, mind: Mind) -> int:
    """Return the worth of the scores and followers, and of the subjects that `weigh_changes` described.

    A contest counts by how much it has changed.
    """
    worth = weigh_players(game, state, mind)
    if NETWORKS and game.sources:
        worth += weigh_rows(game, state, mind, mind.first_tried_row)
        for source in bits(mind.reached_contests):
            worth += weigh_contest(game, state, mind, source) - mind.contest_worth[source]
    if FORMULAS and game.whole_sources:
        worth += weigh_whole_goals(game, state, mind)
    return worth


@inlined
def weigh_claim(game: PackedGame, state: State, mind: Mind, claim: int) -> int:
    """Return `weigh_holdings` after a claim, and take the claim back. Call `weigh_changes` first.

    `claim` is the index of the new tile's strand that gets a follower, or DECLINE.
    """
    before = state.trail.length
    try_decision(game, state, CLAIM, claim)
    worth = weigh_holdings(game, state, mind)
    undo_to(state.trail, before)
    return worth


@helper
def weigh_move(game: PackedGame, state: State, mind: Mind, choice: int, move: int) -> int:
    """Return the worth of answering `choice` with a move or DECLINE, with the best use of a follower.

    Call `reach_from` for the move's cell first, or `reach_nothing` for DECLINE. The game is left as it was.
    """
    before = state.trail.length
    first_new_strand = table_of(state, mind.seat).strands
    try_decision(game, state, choice, move)
    worth = weigh_changes(game, state, mind, first_new_strand)
    if EXTRAS and state.claims:
        best = weigh_claim(game, state, mind, DECLINE)
        for claim in bits(state.claims):
            best = max(best, weigh_claim(game, state, mind, claim))
        worth += best
    else:
        worth += weigh_holdings(game, state, mind)
    undo_to(state.trail, before)
    return worth
