"""Writing down the events of a watched game.

The journal is a list of events, which `events.py` describes. An *itemised* one also has every payment, with
the strands or tiles that it was for and the values in its formula, so that a replay can show them.
"""

from .constants import FORMULAS
from .events import COUNTED, MEMBER, PART, READING, RETURNED, TOO_FULL_TO_ITEMISE
from .native.bits import bit_of
from .native.compiling import inlined, rare
from .native.loops import upto
from .records import PackedGame, State, Table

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
) -> bool:
    """Do as `itemise` says, and return True, unless the journal is too full or the event is not wanted.

    A payment of nothing is left out. But one that is only COUNTED may take the place of a worse best.
    """
    is_unwanted = event != RETURNED and (state.skips_payments != 0 or (points == 0 and event != COUNTED))
    if is_unwanted or state.events >= TOO_FULL_TO_ITEMISE:
        return False
    _write(state, event, seat, what, points)
    if network != NO_NETWORK:
        _write_strands(state, table, network, seat)
    return True


@rare
def _write_workings(game: PackedGame, state: State, seat: int, goal: int) -> None:
    """Write the readings of the goal's formula that has just run, and the tiles of any pattern in focus.

    A *reading* is a word or a sum that is inside no sum. One payment's are few enough for the journal's
    margin.
    """
    first = game.first_reading[goal]
    for reading in upto(game.first_reading[goal + 1] - first):
        _write(state, READING, seat, reading, state.values[game.reading_place[first + reading]])
    if FORMULAS and bit_of(game.pattern_goals, goal):
        for index in upto(min(state.workspace.end[0], TOO_FULL_TO_ITEMISE - state.events)):
            _write(state, MEMBER, seat, state.workspace.stack[index], 0)


@inlined
def itemise(state: State, table: Table, network: int, event: int, seat: int, what: int, points: int) -> None:
    """Write down an event and then the strands of its network, if the journal is an itemised one.

    `network` may be NO_NETWORK. `what` and `points` are the event's two numbers.
    """
    if state.itemised:
        _write_item(state, table, network, event, seat, what, points)


@inlined
def itemise_goal(
    game: PackedGame, state: State, table: Table, network: int, event: int, seat: int, goal: int, points: int
) -> None:
    """Do as `itemise` does for a goal's payment, and add the workings of its formula, which has just run."""
    if state.itemised and _write_item(state, table, network, event, seat, goal, points):
        _write_workings(game, state, seat, goal)
