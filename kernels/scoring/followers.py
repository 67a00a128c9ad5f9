"""Followers: where one may be put, who has the most on a network, and their return.

A network's followers are one word, with FOLLOWER_BITS for each seat's number of them.

A *strand* is a network's piece on one tile. Sets of seats, and of a tile's strands, have a bit for each.
"""

from ..codes import FOLLOWER_BITS
from ..events import CLAIMED, RETURNED
from ..journal import itemise, note
from ..native.bits import first_bits, select
from ..native.compiling import inlined
from ..native.loops import bits, each
from ..records import PackedGame, State, Table


@inlined
def followers_of(followers: int, seat: int) -> int:
    """Return how many of a network's followers are this seat's."""
    return (followers >> FOLLOWER_BITS * seat) & first_bits(FOLLOWER_BITS)


@inlined
def holders(game: PackedGame, followers: int) -> int:
    """Return the set of the seats that have the most of a network's followers.

    It is empty if none has any.
    """
    seats = 0
    most = 1  # so that seats with no follower never tie for the most
    for seat in each(game.players):
        own = followers_of(followers, seat)
        with_equals = seats | (own == most) << seat
        seats = select(own > most, 1 << seat, with_equals)
        most = max(most, own)
    return seats


@inlined
def free_strands(game: PackedGame, state: State, table: Table) -> int:
    """Return the set of the new tile's strands on which the mover may put a follower.

    Those are the strands of a kind for which some goal pays followers, and whose network has none. If the
    mover has no follower left, it also counts the tile in `state.lays_without_follower`, so call it just once
    for each move.
    """
    if not state.followers_left[state.seat]:
        state.lays_without_follower += 1
        return 0
    first_strand = table.tile_strand[table.newest]
    free = 0
    for index in bits(game.claimable[table.tile_orientation[table.newest]]):
        free |= (table.followers[table.network[first_strand + index]] == 0) << index
    return free


@inlined
def claim(state: State, table: Table, index: int) -> None:
    """Put one of the mover's followers on the free strand at this place among the new tile's."""
    network = table.network[table.tile_strand[table.newest] + index]
    table.followers[network] = 1 << FOLLOWER_BITS * state.seat  # a free network has no others to keep
    state.followers_left[state.seat] -= 1
    state.followers_placed += 1
    note(state, CLAIMED, state.seat, index, 0)


@inlined
def return_followers(game: PackedGame, state: State, table: Table, network: int) -> None:
    """Give a network's followers back to their owners."""
    for seat in each(game.players):
        state.followers_left[seat] += followers_of(table.followers[network], seat)
    table.followers[network] = 0
    itemise(state, table, network, RETURNED, 0, 0, 0)
