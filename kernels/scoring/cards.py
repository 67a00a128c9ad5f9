"""Cards: goals that pay only if they are turned up for everybody, or only the player who holds them.

A set of cards is a word with a bit for each goal, and a set of seats has one for each seat. FORMULAS is false
in an engine that is compiled without cards.
"""

from ..constants import FORMULAS
from ..native.bits import bit_of, nth_bit, popcount
from ..native.compiling import inlined
from ..native.loops import each, upto
from ..records import PackedGame, State
from ..rng import shuffle_below

_EVERY_SEAT = -1


@inlined
def draw_cards(state: State, deck: int, count: int) -> int:
    """Return `count` of a set of cards, drawn at random from the pile's stream."""
    drawn = 0
    for _ in upto(count):
        cards_left = deck ^ drawn
        drawn |= 1 << nth_bit(cards_left, shuffle_below(state, popcount(cards_left)))
    return drawn


@inlined
def deal_cards(game: PackedGame, state: State) -> None:
    """Turn up the shared cards, and deal each seat its secret ones. The game must have cards."""
    state.cards_up = draw_cards(state, game.cards, game.shared_cards)
    deck = game.cards ^ state.cards_up
    for seat in each(game.players):
        state.cards_held[seat] = draw_cards(state, deck, game.secret_cards)
        deck ^= state.cards_held[seat]


@inlined
def in_play(game: PackedGame, state: State, goals: int) -> int:
    """Return a set of goals without the cards that are neither turned up nor held."""
    if FORMULAS and game.cards:
        undealt = game.cards & ~state.cards_up
        for seat in each(game.players):
            undealt &= ~state.cards_held[seat]
        return goals & ~undealt
    return goals


@inlined
def seats_it_may_pay(game: PackedGame, state: State, goal: int) -> int:
    """Return the set of the seats that a goal may pay: all, unless it is a card that is not turned up."""
    if FORMULAS and bit_of(game.cards & ~state.cards_up, goal):
        seats = 0
        for seat in each(game.players):
            seats |= bit_of(state.cards_held[seat], goal) << seat
        return seats
    return _EVERY_SEAT
