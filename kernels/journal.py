"""Writing down the events of a watched game.

The journal is a list of events, which `events.py` describes. An *itemised* one also has every payment, with
the strands of the network that it was for, so that a replay can show them.
"""

from .events import PAID, PART, TOO_FULL_TO_ITEMISE
from .native.compiling import inlined, rare
from .records import State, Table

NO_NETWORK = -1  # in place of a network, for a payment that is for tiles or is a prize


@rare
def _write(state: State, event: int, seat: int, what: int, detail: int) -> None:
    """Add one event to the journal, which has room because the driver pauses before it is full."""
    state.journal[state.events, 0] = event
    state.journal[state.events, 1] = seat
    state.journal[state.events, 2] = what
    state.journal[state.events, 3] = detail
    state.events += 1


@inlined
def note(state: State, event: int, seat: int, what: int, detail: int) -> None:
    """Write down an event, if the game is watched. `events` says what `what` and `detail` are for each."""
    if state.watched:
        _write(state, event, seat, what, detail)


@inlined
def _write_strands(state: State, table: Table, network: int, seat: int) -> None:
    """Write a PART for each strand of a network, as long as the journal has room."""
    strand = network
    while state.events < TOO_FULL_TO_ITEMISE:
        tile = table.strand_tile[strand]
        _write(state, PART, seat, tile, strand - table.tile_strand[tile])
        strand = table.next_strand[strand]
        if strand == network:  # its strands are a ring, and it is named for one of them
            break


@rare
def _write_item(
    state: State, table: Table, network: int, event: int, seat: int, what: int, points: int
) -> None:
    """Do as `itemise` says, unless the journal is too full or the event is a payment that is not wanted."""
    if state.events >= TOO_FULL_TO_ITEMISE:
        return
    if event == PAID and (state.skips_payments or not points):
        return
    _write(state, event, seat, what, points)
    if network != NO_NETWORK:
        _write_strands(state, table, network, seat)


@inlined
def itemise(state: State, table: Table, network: int, event: int, seat: int, what: int, points: int) -> None:
    """Write down an event and then the strands of its network, if the journal is an itemised one.

    `network` may be NO_NETWORK. `what` and `points` are the event's two numbers.
    """
    if state.itemised:
        _write_item(state, table, network, event, seat, what, points)
