"""Tiles that lie face up to choose from: a market, or the lines of a draft.

The market is the end of `state.pile`, with its place 0 last, so that whatever counts the pile counts it too.

In a draft, `state.drafted` has all the lines so far, one after another, and `state.shown` counts their tiles.
A line has `game.line` tiles. Turn number N lays tile N, and belongs to the seat that picked it. That seat
then picks from the newest line, whose unpicked places are the set `state.free_places`.
"""

from .codes import AT_ONCE, PICK
from .events import SHOWN, TOOK
from .hands import add_to_hand, next_draw, take_from_pile, take_out
from .journal import note
from .native.bits import first_bits, popcount, select
from .native.compiling import inlined
from .native.loops import each, upto
from .records import PackedGame, State


@inlined
def places_on_offer(state: State) -> int:
    """Return the set of places to choose from, while the game waits for a tile to be taken or picked."""
    return state.free_places if state.choice == PICK else first_bits(state.market_size)


@inlined
def offered_design(game: PackedGame, state: State, place: int) -> int:
    """Return the design at one of the places on offer."""
    if state.choice == PICK:
        return state.drafted[state.shown - game.line + place]
    return state.pile[state.pile_size - 1 - place]


@inlined
def fill_market(game: PackedGame, state: State) -> None:
    """Turn up tiles until the market is full or the pile has none left hidden.

    To turn a tile up is to swap it with the last hidden one, next to the market.
    """
    while state.market_size < min(game.market, state.pile_size):
        last_hidden = state.pile_size - state.market_size - 1
        drawn = next_draw(state, last_hidden + 1)
        state.pile[drawn], state.pile[last_hidden] = state.pile[last_hidden], state.pile[drawn]
        state.market_size += 1
        note(state, SHOWN, state.seat, state.pile[last_hidden], 0)


@inlined
def take_from_market(game: PackedGame, state: State, place: int) -> None:
    """Move the tile at a place of the market to the mover's hand, and fill the market if the rules say so.

    The tile of place 0 fills the gap, so the other tiles' places change.
    """
    design = take_out(state, state.pile_size - 1 - place)
    state.market_size -= 1
    add_to_hand(state, state.seat, design)
    note(state, TOOK, state.seat, design, place)
    if game.market_refill == AT_ONCE or not state.market_size:  # the other choice is WHEN_EMPTY
        fill_market(game, state)


@inlined
def _insert_by_rank(game: PackedGame, state: State, design: int, length: int) -> None:
    """Add a design to the line that is being turned up, which has `length` tiles in order of rank.

    This is a step of an insertion sort, with no branch to mispredict. From the first tile of higher rank on,
    each place takes the tile that is being carried and gives up its own. So tiles of equal rank stay in the
    order of drawing.
    """
    carried = design
    is_shifting = False
    for place in upto(length):
        resident = state.drafted[state.shown + place]
        is_shifting |= game.rank[resident] > game.rank[carried]
        state.drafted[state.shown + place] = select(is_shifting, carried, resident)
        carried = select(is_shifting, resident, carried)
    state.drafted[state.shown + length] = carried


@inlined
def turn_up_line(game: PackedGame, state: State) -> None:
    """Turn up a draft's next line, in order of rank, unless the pile is empty.

    Tiles too few for a line were set aside at the deal, so a pile that has any tile has a whole line.
    """
    if not state.pile_size:
        return
    for length in each(game.line):
        _insert_by_rank(game, state, take_from_pile(state), length)
    for place in each(game.line):
        note(state, SHOWN, state.seat, state.drafted[state.shown + place], 0)
    state.shown += game.line
    state.free_places = first_bits(game.line)


@inlined
def owes_pick(game: PackedGame, state: State) -> bool:
    """Return whether a pick is due from the newest line.

    Each turn of the line before it ends with a pick. So the turns of that line that have yet to begin account
    for as many free places, and a pick is due now if more are free. No line comes before the first, so all of
    its picks are due at once. Without a draft no place is free.
    """
    turns_to_come = max(state.shown - game.line - state.turns, 0)
    return popcount(state.free_places) > turns_to_come


@inlined
def first_picker(game: PackedGame, state: State) -> int:
    """Return the seat that picks next from the first line.

    Seats go in order and then, if the line has two tiles for each, in reverse.
    """
    picks_made = game.line - popcount(state.free_places)
    return picks_made if picks_made < game.players else game.line - 1 - picks_made


@inlined
def pick(game: PackedGame, state: State, place: int) -> None:
    """Give the mover the tile at a place of the newest line. It comes to their hand when its turn begins."""
    state.free_places ^= 1 << place
    state.drafter[state.shown - game.line + place] = state.seat
    note(state, TOOK, state.seat, offered_design(game, state, place), place)
