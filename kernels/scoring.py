"""What moves earn, what players score, and who wins."""

from ..games.limits import MAX_TILES
from ..games.square import SIDES
from .board.cells import design_of, edge_on
from .board.networks import connect_tile, sides_around
from .native.bits import lowest_bit, nth_bit, popcount, select
from .native.compiling import helper, inlined
from .native.loops import each, upto
from .records import (
    EARLIER_SEAT,
    FROM_START,
    KNOTS_TIED,
    LATER_SEAT,
    LONGEST_ROPE,
    LOOSE_POINTS,
    PIECE,
    POINTS,
    Game,
    State,
)
from .rng import shuffle_below

_PAID = 0xFFFF  # as a closed network's open ends, so that it pays once


@inlined
def clear_scores(game: Game, state: State) -> None:
    state.strands = state.earned_by_matches = state.earned_by_closes = 0
    for seat in each(game.players):
        state.earned[seat] = state.right_guesses[seat] = 0
    for kind in upto(game.colours):
        state.longest[kind] = 0


@inlined
def all_colours(game: Game) -> int:
    return -1 if game.colours == 64 else (1 << game.colours) - 1


@inlined
def draw_colour(state: State, seat: int, colours: int) -> int:
    """Give a seat one of `colours` at random, and return the rest."""
    state.colour[seat] = nth_bit(colours, shuffle_below(state, popcount(colours)))
    return colours ^ 1 << state.colour[seat]


@inlined
def points_for_matches(game: Game, orientation: int, touching: int) -> int:
    points = 0
    for side in range(SIDES):
        points += game.match_points[edge_on(game.faces[orientation], side)] * (touching >> side & 1)
    return points


@inlined
def _pay_if_closed(game: Game, state: State, strand: int) -> int:
    network = state.network[strand]
    closed = state.open_ends[network] == 0
    state.open_ends[network] |= select(closed, _PAID, 0)
    return select(closed, game.close_points[state.kind[network]] * state.length[network], 0)


@inlined
def score_tile(game: Game, state: State, shown: int, open_sides: int) -> None:
    """Account for the tile just laid. The opening tile earns no points, but its marks count."""
    if not (game.scored_kinds or game.scoring == POINTS):
        return
    tile = state.tiles - 1
    orientation = state.tile_orientation[tile]
    stopped = connect_tile(game, state, shown, open_sides) if game.scored_kinds else 0
    if game.scoring == KNOTS_TIED:
        state.earned[0] += game.tile_points[design_of(orientation)]
    elif game.scoring == POINTS and tile:
        _, touching = sides_around(game, state, state.tile_cell[tile])
        matches, closes = points_for_matches(game, orientation, touching), 0
        for index in upto(game.strand_count[design_of(orientation)]):
            closes += _pay_if_closed(game, state, state.tile_strand[tile] + index)
        for index in upto(stopped):
            closes += _pay_if_closed(game, state, state.stopped[index])
        state.earned[state.seat] += game.tile_points[design_of(orientation)] + matches + closes
        state.earned_by_matches += matches
        state.earned_by_closes += closes


@inlined
def opening_strands(game: Game, state: State) -> int:
    """How many strands the opening tile has. They are the table's first."""
    return game.strand_count[design_of(state.tile_orientation[0])]


@inlined
def rope_length(game: Game, state: State, colour: int) -> int:
    if game.rope == PIECE:
        return state.longest[colour]
    length = 0
    if game.rope == FROM_START:
        for strand in upto(opening_strands(game, state)):
            if state.kind[strand] == colour:
                length = max(length, state.length[state.network[strand]])
    else:  # of the strands of a colour on one tile, only the last has no later twin
        for strand in upto(state.strands):
            length += (state.kind[strand] == colour) & (state.twin[strand] <= strand)
    return length


@helper
def count_scores(game: Game, state: State) -> None:
    """Set `state.score` as if the game ended now."""
    for seat in each(game.players):
        score = game.bonus[seat] + state.earned[seat] - game.hand_penalty * state.hand_size[seat]
        if game.scoring == LONGEST_ROPE:
            score += rope_length(game, state, state.colour[seat]) + state.right_guesses[seat]
        state.score[seat] = score
    if game.scoring == KNOTS_TIED:
        state.score[0] -= state.pile_size
        for slot in upto(state.open_count):
            for side in upto(SIDES):
                edge = edge_on(state.grid[state.open_cell[slot]], side)
                state.score[0] += LOOSE_POINTS * popcount(game.kinds[edge])


@helper
def find_leaders(game: Game, state: State, guess_worth: int) -> int:
    """The seats that are level at the top, a bit for each, with a right guess worth 1 or 0."""
    leaders = best = 0
    for seat in each(game.players):
        rank = (state.score[seat] - (1 - guess_worth) * state.right_guesses[seat]) * (MAX_TILES + 1)
        if game.rope_breaks_ties:
            rank += rope_length(game, state, state.colour[seat])
        ahead = (seat == 0) | (rank > best)
        leaders = select(ahead, 1 << seat, leaders | (rank == best) << seat)
        best = select(ahead, rank, best)
    return leaders


@inlined
def settle_tie(game: Game, leaders: int) -> int:
    if game.ties == EARLIER_SEAT:
        return leaders & -leaders
    while game.ties == LATER_SEAT and leaders & leaders - 1:
        leaders &= leaders - 1
    return leaders


@inlined
def winning_margin(game: Game, state: State, winners: int) -> int:
    """0 for one player."""
    winner, margin = lowest_bit(winners), 1 << 62
    for seat in each(game.players):
        margin = min(margin, select(seat == winner, margin, state.score[winner] - state.score[seat]))
    return margin if game.players > 1 else 0


@inlined
def _knots_network(game: Game, state: State, tile: int, network: int) -> bool:
    design = design_of(state.tile_orientation[tile])
    knotted = False
    for index in upto(game.strand_count[design]):
        if game.strand_is_knot[index, design]:
            knotted |= state.network[state.tile_strand[tile] + index] == network
    return knotted


@helper
def aim_met(game: Game, state: State) -> bool:
    """Whether some one other tile has a knot on every network of the opening tile."""
    strands = opening_strands(game, state)
    for tile in upto(state.tiles - 1):
        strand = 0
        while strand < strands and _knots_network(game, state, tile + 1, state.network[strand]):
            strand += 1
        if strand == strands:
            return True
    return False
