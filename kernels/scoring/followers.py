"""Followers: where one may be put, who has the most on a network, and their return."""

from ..codes import FOLLOWER_BITS
from ..events import CLAIMED, RETURNED
from ..journal import itemise, note
from ..native.bits import select
from ..native.compiling import inlined
from ..native.loops import bits, each
from ..records import Game, State, Table


@inlined
def followers_of(followers: int, seat: int) -> int:
    return followers >> FOLLOWER_BITS * seat & (1 << FOLLOWER_BITS) - 1


@inlined
def holders(game: Game, followers: int) -> int:
    """The seats with the most of these followers, a bit for each; none if there are none."""
    seats, most = 0, 1
    for seat in each(game.players):
        own = followers_of(followers, seat)
        seats, most = select(own > most, 1 << seat, seats | (own == most) << seat), max(most, own)
    return seats


@inlined
def free_strands(game: Game, state: State, table: Table) -> int:
    """Those of the tile just laid on which the mover may put a follower."""
    first, free = table.tile_strand[table.newest], 0
    if not state.followers_left[state.seat]:
        state.lays_without_follower += 1
        return 0
    for index in bits(game.claimable[table.tile_orientation[table.newest]]):
        free |= (table.followers[table.network[first + index]] == 0) << index
    return free


@inlined
def claim(state: State, table: Table, index: int) -> None:
    table.followers[table.network[table.tile_strand[table.newest] + index]] = 1 << FOLLOWER_BITS * state.seat
    state.followers_left[state.seat] -= 1
    state.followers_placed += 1
    note(state, CLAIMED, state.seat, index, 0)


@inlined
def return_followers(game: Game, state: State, table: Table, network: int) -> None:
    for seat in each(game.players):
        state.followers_left[seat] += followers_of(table.followers[network], seat)
    table.followers[network] = 0
    itemise(state, table, network, RETURNED, 0, 0, 0)
