"""Tiles that lie face up to choose from: a market, or the lines of a draft."""

from .codes import AT_ONCE, PICK
from .events import SHOWN, TOOK
from .hands import add_to_hand, any_hidden, take_from_pile, take_out
from .journal import note
from .native.bits import popcount, select
from .native.compiling import inlined
from .native.loops import each, upto
from .records import Game, State


@inlined
def places_on_offer(state: State) -> int:
    """A bit for each, while the game waits for a tile to be taken or picked."""
    return state.free_places if state.choice == PICK else (1 << state.market_size) - 1


@inlined
def offered_design(game: Game, state: State, place: int) -> int:
    if state.choice == PICK:
        return state.drafted[state.shown - game.line + place]
    return state.pile[state.pile_size - 1 - place]


@inlined
def fill_market(game: Game, state: State) -> None:
    while state.market_size < min(game.market, state.pile_size):
        last = state.pile_size - state.market_size - 1
        index = any_hidden(state, last + 1)
        state.pile[index], state.pile[last] = state.pile[last], state.pile[index]
        state.market_size += 1
        note(state, SHOWN, state.seat, state.pile[last], 0)


@inlined
def take_from_market(game: Game, state: State, place: int) -> None:
    design = take_out(state, state.pile_size - 1 - place)
    state.market_size -= 1
    add_to_hand(state, state.seat, design)
    note(state, TOOK, state.seat, design, place)
    if game.market_refill == AT_ONCE or not state.market_size:
        fill_market(game, state)


@inlined
def turn_up_line(game: Game, state: State) -> None:
    """If the pile has one. It holds only whole lines."""
    if not state.pile_size:
        return
    for drawn in each(game.line):
        design, is_passed = take_from_pile(state), False
        for place in upto(drawn):  # an insertion sort with no branch to mispredict
            other = state.drafted[state.shown + place]
            is_passed |= game.rank[other] > game.rank[design]
            state.drafted[state.shown + place] = select(is_passed, design, other)
            design = select(is_passed, other, design)
        state.drafted[state.shown + drawn] = design
    for place in each(game.line):
        note(state, SHOWN, state.seat, state.drafted[state.shown + place], 0)
    state.shown += game.line
    state.free_places = (1 << game.line) - 1


@inlined
def owes_pick(game: Game, state: State) -> bool:
    """Whether the newest line has more free tiles than there are turns to come before it is played."""
    return popcount(state.free_places) > max(state.shown - game.line - state.turns, 0)


@inlined
def first_picker(game: Game, state: State) -> int:
    """Seats pick from the first line in order, and then in reverse."""
    made = game.line - popcount(state.free_places)
    return made if made < game.players else game.line - 1 - made


@inlined
def pick(game: Game, state: State, place: int) -> None:
    state.free_places ^= 1 << place
    state.drafter[state.shown - game.line + place] = state.seat
    note(state, TOOK, state.seat, offered_design(game, state, place), place)
