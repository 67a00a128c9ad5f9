"""What a move is worth to the mover's score, now and by what it leaves to grow. It changes nothing."""

from ..board.cells import beside, design_of, edge_on, index_of, opposite, spread
from ..board.legality import fitting
from ..board.networks import opening_strands, strand_at
from ..constants import SIDES
from ..native.bits import popcount, select, union
from ..native.compiling import helper, inlined
from ..native.loops import bits, each, upto
from ..records import (
    FROM_START,
    KNOTS_TIED,
    LONGEST_ROPE,
    LOOSE_POINTS,
    PIECE,
    POINTS,
    WHOLE_COLOUR,
    Game,
    State,
    Table,
)
from ..scoring.points import points_for_matches

POINT = 120  # the worth of one point of score; all worths are whole numbers

_GROWTH = 4  # one part of room to grow, for each tile still in the pile
_HORIZON = 40  # tiles, beyond which a larger pile makes no difference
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
def _network_met(game: Game, table: Table, cell: int, side: int, kind: int) -> int:
    """The network of `kind` with an end against that side of an empty cell, or -1."""
    if not game.kinds[edge_on(table.grid[cell], side)] >> kind & 1:
        return -1
    tile = index_of(beside(game, table, cell, side))
    return table.network[strand_at(game, table, tile, opposite(side), kind)]


@inlined
def _is_opening(game: Game, table: Table, network: int) -> bool:
    found = False
    for strand in upto(opening_strands(game, table)):
        found |= table.network[strand] == network
    return found


@inlined
def _room(ends: int) -> int:
    """A rope's first open end is worth three parts of its room to grow, and its second two."""
    return 3 * (ends > 0) + 2 * (ends > 1)


@inlined
def _rope_gain(
    game: Game, state: State, table: Table, kind: int, network: int, length: int, ends: int
) -> int:
    """In 1/POINT of a tile: how much longer the rope gets, and how much more it can still grow."""
    old_length, old_ends = (table.length[network], table.open_ends[network]) if network >= 0 else (0, 0)
    growth = _GROWTH * min(state.pile_size + game.players * (state.last_turns == 0), _HORIZON)
    room = growth * (_room(ends) - _room(old_ends))
    if game.rope == WHOLE_COLOUR:
        return POINT + room
    gain = POINT * (length - old_length) + room
    behind = table.longest[kind] - old_length if game.rope == PIECE else 0
    if behind:  # not the colour's longest piece: it counts for less, until it overtakes
        return max(gain // (2 * behind + 2), POINT * (length - table.longest[kind]))
    return gain


@inlined
def _change_worth(
    game: Game, state: State, table: Table, kind: int, network: int, opening: bool, length: int, ends: int
) -> int:
    """The worth of `network` (-1 for a new one) coming to have this length and these open ends."""
    if game.scoring == POINTS:  # a network left one end short is a gift to whoever moves next
        nearly = select(game.players > 1, -POINT // 6, POINT // 6)
        return game.close_points[kind] * length * select(ends == 0, POINT, nearly * (ends == 1))
    if game.scoring == KNOTS_TIED:
        return -_AIM_ALIVE * (opening & (ends == 0))
    if game.rope == FROM_START and not opening:
        return 0
    return _rope_gain(game, state, table, kind, network, length, ends) * state.stake[kind] // POINT


@inlined
def _strand_worth(
    game: Game, state: State, table: Table, cell: int, kind: int, against: int, ends: int
) -> int:
    """The worth of a new strand that touches tiles on the sides `against` and has `ends` open ends."""
    length, main, previous, opening = 1, -1, -1, False
    for side in bits(against):
        network = _network_met(game, table, cell, side, kind)
        if network < 0:
            continue
        ends -= 1
        if network != main and network != previous:
            length += table.length[network]
            ends += table.open_ends[network]
            if game.rope == FROM_START or game.scoring == KNOTS_TIED:
                opening |= _is_opening(game, table, network)
            if main < 0 or table.length[network] > table.length[main]:
                network, main = main, network
            previous = network if network >= 0 else previous
    return _change_worth(game, state, table, kind, main, opening, length, ends)


@helper
def _cut_off_worth(game: Game, state: State, table: Table, cell: int, orientation: int, touching: int) -> int:
    """The worth of the ends that a tile meets and does not continue, as match lists allow."""
    worth = 0
    for side in bits(touching):
        theirs = game.kinds[edge_on(table.grid[cell], side)] & game.scored_kinds
        for kind in bits(theirs & ~game.kinds[edge_on(game.faces[orientation], side)]):
            network = _network_met(game, table, cell, side, kind)
            length, ends = table.length[network], table.open_ends[network] - 1
            worth += _change_worth(
                game, state, table, kind, network, _is_opening(game, table, network), length, ends
            )
    return worth


@helper
def _opening_networks_at(game: Game, table: Table, cell: int) -> int:
    """The opening tile's strands (the first 64) whose networks have an end against a cell, a bit for each."""
    found = 0
    for side in upto(SIDES):
        for strand in upto(min(opening_strands(game, table), 64) if edge_on(table.grid[cell], side) else 0):
            met = _network_met(game, table, cell, side, table.kind[strand])
            found |= (met == table.network[strand]) << strand
    return found


@helper
def _aim_worth(game: Game, table: Table, cell: int, orientation: int, empty: int) -> int:
    """Reward knotting all the opening networks at once, and leading them to where that could be done."""
    here, design = _opening_networks_at(game, table, cell), design_of(orientation)
    if game.finishers[design >> 6] >> (design & 63) & 1:
        return _AIM if popcount(here) == opening_strands(game, table) else -POINT
    worth = 0
    for side in bits(empty if here else 0):
        edge, onward = edge_on(game.faces[orientation], side), cell + game.steps[side]
        if game.kinds[edge] and table.grid[onward]:
            shown, fits = table.grid[onward] | edge << 8 * opposite(side), spread(0)
            for block in each(game.blocks):
                fits |= fitting(game, block, shown) & spread(game.finishers[block])
            if union(fits):
                worth += _AIM_NEARER * popcount(_opening_networks_at(game, table, onward) & ~here)
    return worth


@inlined
def _loose_ends_worth(game: Game, table: Table, cell: int, orientation: int, empty: int) -> int:
    more = 0
    for side in range(SIDES):
        more += popcount(game.kinds[edge_on(game.faces[orientation], side)]) * (empty >> side & 1)
        more -= popcount(game.kinds[edge_on(table.grid[cell], side)])
    return POINT * LOOSE_POINTS * more


@inlined
def score_worth(
    game: Game, state: State, table: Table, cell: int, orientation: int, empty: int, touching: int
) -> int:
    """`empty` and `touching` are the cell's sides, as `sides_around` gives them."""
    design, worth = design_of(orientation), 0
    if game.scoring == POINTS:
        worth = POINT * (game.tile_points[design] + points_for_matches(game, orientation, touching))
    elif game.scoring == KNOTS_TIED:
        worth = POINT * game.tile_points[design] + _loose_ends_worth(game, table, cell, orientation, empty)
        worth += _aim_worth(game, table, cell, orientation, empty)
    for index in upto(game.strand_count[design]):
        sides, kind = game.strand_sides[index, orientation], game.strand_kind[index, design]
        ends = popcount(sides & empty)
        if game.scoring == LONGEST_ROPE or (ends < 2 and sides & touching):
            worth += _strand_worth(game, state, table, cell, kind, sides & touching, ends)
    if game.has_match_lists and game.scored_kinds:
        worth += _cut_off_worth(game, state, table, cell, orientation, touching)
    return worth
