"""Writing down the events of a watched game."""

from .events import PAID, PART, TOO_FULL_TO_ITEMISE
from .native.compiling import inlined, rare
from .records import State, Table

NO_NETWORK = -1


@rare
def _write(state: State, event: int, seat: int, what: int, detail: int) -> None:
    state.journal[state.events, 0] = event
    state.journal[state.events, 1] = seat
    state.journal[state.events, 2] = what
    state.journal[state.events, 3] = detail
    state.events += 1


@inlined
def note(state: State, event: int, seat: int, what: int, detail: int) -> None:
    if state.watched:
        _write(state, event, seat, what, detail)


@rare
def _write_item(
    state: State, table: Table, network: int, event: int, seat: int, what: int, points: int
) -> None:
    if state.events >= TOO_FULL_TO_ITEMISE or (event == PAID and (state.skips_payments or not points)):
        return
    _write(state, event, seat, what, points)
    strand = network
    tile = 0
    while network != NO_NETWORK and state.events < TOO_FULL_TO_ITEMISE:
        while table.tile_strand[tile] > strand:
            tile -= 1
        while tile + 1 < table.tiles and table.tile_strand[tile + 1] <= strand:
            tile += 1
        _write(state, PART, seat, tile, strand - table.tile_strand[tile])
        strand = table.next_strand[strand]
        if strand == network:
            break


@inlined
def itemise(state: State, table: Table, network: int, event: int, seat: int, what: int, points: int) -> None:
    """Note an event and then the strands of the network that it concerns."""
    if state.itemised:
        _write_item(state, table, network, event, seat, what, points)
