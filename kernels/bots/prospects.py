"""What a move is worth to the mover's score, now and by what it leaves to grow. It changes nothing."""

from ...games.square import SIDES
from ..grid import beside, design_of, edge_on, opposite, tile_of
from ..layout import (
    FROM_START,
    KNOTS_TIED,
    LONGEST_ROPE,
    LOOSE_POINTS,
    POINTS,
    WHOLE_COLOUR,
    Game,
    State,
)
from ..legality import fitting
from ..native.bits import popcount, select, spread, union
from ..native.compiling import helper, inlined
from ..native.loops import bits, upto
from ..networks import kinds_at, strand_at
from ..scoring import opening_strands, points_for_matches

POINT = 120  # the worth of one point of score; all worths are whole numbers

_GROWTH = 150  # a rope's first open end, while there are turns to come
_SECOND_END = 40
_AIM = 40 * POINT
_AIM_ALIVE = 3 * POINT  # an opening network that can still be knotted
_AIM_NEARER = 6 * POINT  # two opening networks' ends meeting where the aim's tile would fit


@inlined
def weigh_colours(game: Game, state: State) -> None:
    """Set `state.stake`: what a tile more of each colour's rope is worth to the mover."""
    is_public, rivals = state.last_turns > 0, game.players - 1
    unknown = 0 if is_public or not rivals else -POINT // (game.colours - 1)
    for colour in upto(game.colours):
        state.stake[colour] = unknown
    for seat in upto(game.players if is_public and rivals else 0):
        state.stake[state.colour[seat]] = -POINT // rivals
    state.stake[state.colour[state.seat]] = POINT


@inlined
def _network_met(game: Game, state: State, cell: int, side: int, kind: int) -> int:
    """The network of `kind` with an end against that side of a cell, where there is a tile; or -1."""
    tile = tile_of(beside(game, state, cell, side))
    if not kinds_at(game, state, tile, opposite(side)) >> kind & 1:
        return -1
    return state.network[strand_at(game, state, tile, opposite(side), kind)]


@inlined
def _is_opening(game: Game, state: State, network: int) -> bool:
    found = False
    for strand in upto(opening_strands(game, state)):
        found |= state.network[strand] == network
    return found


@inlined
def _rope_worth(game: Game, state: State, kind: int, length: int, ends: int) -> int:
    """A network's worth as a rope, in 1/POINT of a tile. One that is behind counts if it can catch up."""
    growth = (_GROWTH * (ends > 0) + _SECOND_END * (ends > 1)) * (state.last_turns == 0)
    lead = 0 if game.rope == WHOLE_COLOUR or game.rope == FROM_START else state.longest[kind]
    return max(POINT * length + growth, POINT * lead)


@inlined
def _change_worth(
    game: Game, state: State, kind: int, network: int, opening: bool, length: int, ends: int
) -> int:
    """The worth of `network` (-1 for a new one) coming to have this length and these open ends."""
    if game.scoring == POINTS:  # a network left one end short is a gift to whoever moves next
        points = POINT * game.close_points[kind] * length
        return select(ends == 0, points, select(ends == 1, points // select(game.players > 1, -6, 6), 0))
    if game.scoring == KNOTS_TIED:
        return -_AIM_ALIVE * (opening & (ends == 0))
    if game.rope == FROM_START and not opening:
        return 0
    before = (state.length[network], state.open_ends[network]) if network >= 0 else (0, 0)
    length = min(length, before[0] + 1) if game.rope == WHOLE_COLOUR else length
    gain = _rope_worth(game, state, kind, length, ends) - _rope_worth(game, state, kind, before[0], before[1])
    return gain * state.stake[kind] // POINT


@inlined
def _strand_worth(game: Game, state: State, cell: int, kind: int, against: int, ends: int) -> int:
    """The worth of a new strand that touches tiles on the sides `against` and has `ends` open ends."""
    length, main, previous, opening = 1, -1, -1, False
    for side in bits(against):
        network = _network_met(game, state, cell, side, kind)
        if network < 0:
            continue
        ends -= 1
        if network != main and network != previous:
            length += state.length[network]
            ends += state.open_ends[network]
            if game.rope == FROM_START or game.scoring == KNOTS_TIED:
                opening |= _is_opening(game, state, network)
            if main < 0 or state.length[network] > state.length[main]:
                network, main = main, network
            previous = network if network >= 0 else previous
    return _change_worth(game, state, kind, main, opening, length, ends)


@helper
def _stopping_worth(game: Game, state: State, cell: int, orientation: int, touching: int) -> int:
    """The worth of the ends that a tile meets and does not continue, as match lists allow."""
    worth = 0
    for side in bits(touching):
        theirs = game.kinds[edge_on(state.grid[cell], side)] & game.scored_kinds
        for kind in bits(theirs & ~game.kinds[edge_on(game.faces[orientation], side)]):
            network = _network_met(game, state, cell, side, kind)
            length, ends = state.length[network], state.open_ends[network] - 1
            worth += _change_worth(
                game, state, kind, network, _is_opening(game, state, network), length, ends
            )
    return worth


@helper
def _opening_networks_at(game: Game, state: State, cell: int) -> int:
    """The opening tile's strands (the first 64) whose networks have an end against a cell, a bit for each."""
    found = 0
    for side in upto(SIDES):
        if tile_of(beside(game, state, cell, side)) >= 0:
            for strand in upto(min(opening_strands(game, state), 64)):
                met = _network_met(game, state, cell, side, state.kind[strand])
                found |= (met == state.network[strand]) << strand
    return found


@helper
def _aim_worth(game: Game, state: State, cell: int, orientation: int, empty: int) -> int:
    """Reward knotting all the opening networks at once, and leading them to where that could be done."""
    here, design = _opening_networks_at(game, state, cell), design_of(orientation)
    if game.finishers[design >> 6] >> (design & 63) & 1:
        return _AIM if popcount(here) == opening_strands(game, state) else -POINT
    worth = 0
    for side in bits(empty if here else 0):
        edge, onward = edge_on(game.faces[orientation], side), cell + game.steps[side]
        if game.kinds[edge] and state.grid[onward]:
            shown, fits = state.grid[onward] | edge << 8 * opposite(side), spread(0)
            for block in upto(game.blocks):
                fits |= fitting(game, block, shown) & spread(game.finishers[block])
            if union(fits):
                worth += _AIM_NEARER * popcount(_opening_networks_at(game, state, onward) & ~here)
    return worth


@inlined
def _loose_ends_worth(game: Game, state: State, cell: int, orientation: int, empty: int) -> int:
    more = 0
    for side in range(SIDES):
        more += popcount(game.kinds[edge_on(game.faces[orientation], side)]) * (empty >> side & 1)
        more -= popcount(game.kinds[edge_on(state.grid[cell], side)])
    return POINT * LOOSE_POINTS * more


@inlined
def score_worth(game: Game, state: State, cell: int, orientation: int, empty: int, touching: int) -> int:
    """`empty` and `touching` are the cell's sides, as `networks.sides_around` gives them."""
    design, worth = design_of(orientation), 0
    if game.scoring == POINTS:
        worth = POINT * (game.tile_points[design] + points_for_matches(game, orientation, touching))
    elif game.scoring == KNOTS_TIED:
        worth = POINT * game.tile_points[design] + _loose_ends_worth(game, state, cell, orientation, empty)
        worth += _aim_worth(game, state, cell, orientation, empty)
    for index in upto(game.strand_count[design]):
        sides, kind = game.strand_sides[index, orientation], game.strand_kind[index, design]
        ends = popcount(sides & empty)
        if game.scoring == LONGEST_ROPE or ends < 2:
            worth += _strand_worth(game, state, cell, kind, sides & touching, ends)
    if game.has_match_lists and game.scored_kinds:
        worth += _stopping_worth(game, state, cell, orientation, touching)
    return worth
