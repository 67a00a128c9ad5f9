"""The `random` bot: any legal move, uniformly. It never stops early and always swaps."""

from ..chance import roll_below
from ..grid import make_move
from ..hands import copies_held
from ..layout import GUESS, UNDECIDED, Game, State
from ..legality import moves_at
from ..native.bits import Quad, lowest_bit, nth_bit, popcount, select, word_of
from ..native.compiling import helper, inlined
from ..native.loops import bits, upto
from ..turns import is_laying

_WIDE = 8  # open cells, from which trying placements at random beats counting them all


@inlined
def count_moves(moves: Quad) -> int:
    count = 0
    for rotation in range(4):
        count += popcount(word_of(moves, rotation))
    return count


@inlined
def _nth_move(moves: Quad, block: int, slot: int, n: int) -> int:
    rotation, designs, before, counted = 0, word_of(moves, 0), 0, 0
    for later in range(1, 4):
        counted += popcount(word_of(moves, later - 1))
        rotation += counted <= n
        designs = select(counted <= n, word_of(moves, later), designs)
        before = select(counted <= n, counted, before)
    return make_move(slot, 64 * block + nth_bit(designs, n - before), rotation)


@inlined
def _count_and_pick(game: Game, state: State) -> int:
    places = total = 0
    for block in upto(game.blocks):
        if state.holds[block, state.seat] & state.playable[block]:
            for slot in upto(state.open_count):
                state.moves_before[places] = total
                state.move_place[places] = slot << 4 | block
                total += count_moves(moves_at(state, block, slot))
                places += 1
    move, place = roll_below(state, total), -1
    for index in upto(places):
        place += state.moves_before[index] <= move
    block, slot = state.move_place[place] & 15, state.move_place[place] >> 4
    return _nth_move(moves_at(state, block, slot), block, slot, move - state.moves_before[place])


@inlined
def _try_placements(state: State) -> int:
    """For a hand of one tile: the first legal one of some random placements, which is uniform too."""
    block = 0
    while not state.holds[block, state.seat]:
        block += 1
    for _ in upto(2 * state.open_count):
        placement = roll_below(state, 4 * state.open_count)
        designs = word_of(moves_at(state, block, placement >> 2), placement & 3)
        if designs:
            return make_move(placement >> 2, 64 * block + lowest_bit(designs), placement & 3)
    return UNDECIDED


@helper
def _any_tile_held(game: Game, state: State) -> int:
    tile, design = roll_below(state, state.hand_size[state.seat]), 0
    for block in upto(game.blocks):
        for bit in bits(state.holds[block, state.seat]):
            design = select(tile >= 0, 64 * block + bit, design)
            tile -= copies_held(game, state, state.seat, 64 * block + bit)
    return design


@inlined
def choose(game: Game, state: State) -> int:
    if is_laying(state):
        move = UNDECIDED
        if state.hand_size[state.seat] == 1 and state.open_count >= _WIDE:
            move = _try_placements(state)
        return _count_and_pick(game, state) if move == UNDECIDED else move
    if state.choice == GUESS:
        colour = roll_below(state, game.colours - 1)
        return colour + (colour >= state.colour[state.guesser])
    return _any_tile_held(game, state)
