"""How `greedy` chooses where to put a follower, which face-up tile to take, and which tile to give up.

Worths have POINT to a point. A tile's *use* to a seat is the worth of that seat's best move with it. The
caller must have emptied `mind.shortlist`, and called `weigh_colours` in a game with colours and
`begin_weighing` in one with goals.
"""

from ...board.cells import design_at, edge_on, shown_across, table_of
from ...board.fitting import fitting
from ...board.legality import kinds_shown
from ...codes import ANY_KINDS, BLANK, DECLINE, LONGEST_ROPE, PICK
from ...constants import LANES, SIDES, each_block
from ...decisions import may_decline
from ...market import offered_design, places_on_offer
from ...native.bits import lowest_bit, popcount, union
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...records import PackedGame, State
from ...rng import roll_below
from ...turns import next_seat
from ..move_lists import want_only
from ..shortlist import ONLY_BEST, consider
from .candidates import list_candidates
from .networks import begin_weighing, worth_as_is
from .outlook import POINT, goals_at_stake
from .prospects import weigh_moves

_WORST = -(1 << 40)  # below the worth of any move
_UNPLAYABLE = -POINT  # the worth of taking a tile that fits nowhere
_PLACES_A_TILE = 3  # being this many places nearer the head of a draft's line is worth an average tile
_NEARLY_AS_GOOD = POINT // 4  # tiles that differ by less are told apart by their use to the next player
_DENIAL_PART = 2  # denying the next player a tile is worth its use to them, over this times the players
_FRESH_CHANCE = 2 * POINT  # what swapping is worth by itself, since the tiles in hand cannot be laid


@helper
def shortlist_best_claim(game: PackedGame, state: State) -> None:
    """Put the strand on which a follower would gain most in `mind.shortlist`, or DECLINE if none would."""
    table = table_of(state, state.seat)
    consider(state, ONLY_BEST, DECLINE, 0)
    for index in bits(state.claims):
        network = table.network[table.tile_strand[table.newest] + index]
        goals = goals_at_stake(game, table.kind[network], 0, True)  # it has no followers, and may be claimed
        _, gain = worth_as_is(game, state, table, state.seat, network, goals, 0, table.open_ends[network])
        consider(state, ONLY_BEST, index, gain)


@helper
def _best_use(game: PackedGame, state: State, seat: int, design: int) -> int:
    """Return what a seat's best move with a design would be worth to it now, on the most promising cell."""
    table = table_of(state, seat)
    want_only(game, state.mind, design)
    moves = list_candidates(game, state, table, seat, ANY_KINDS, 1, 1)  # one cell and one move are enough
    if not moves:
        return _UNPLAYABLE
    weigh_moves(game, state, table, seat, moves)
    best = _WORST
    for index in upto(moves):
        best = max(best, state.mind.listed_worth[index])
    return best


@inlined
def _add_use_to_rival(game: PackedGame, state: State, least: int) -> None:
    """Raise the offers that are worth at least `least` by a part of their use to the next player.

    Taking a tile denies it to that player. This counts for little and is slow to find, so it is found only
    where it could decide. Goals are weighed for the rival from here on, but colours still for the mover.
    """
    contenders = 0
    for place in bits(places_on_offer(state)):
        contenders |= (state.forecast.offer_worth[place] >= least) << place
    if popcount(contenders) < 2:
        return
    rival = next_seat(game, state.seat)
    if game.goals:
        begin_weighing(game, state, rival)
    for place in bits(contenders):
        use = _best_use(game, state, rival, offered_design(game, state, place))
        state.forecast.offer_worth[place] += use // (_DENIAL_PART * game.players)


@helper
def shortlist_best_offer(game: PackedGame, state: State) -> None:
    """Shortlist the best face-up tile, by its use to the mover and to a rival, and by its place."""
    forecast = state.forecast
    places = places_on_offer(state)
    offers = popcount(places)
    if offers == 1:
        consider(state, ONLY_BEST, lowest_bit(places), 0)
        return
    total_use = 0
    for place in bits(places):
        forecast.offer_worth[place] = _best_use(game, state, state.seat, offered_design(game, state, place))
        total_use += max(forecast.offer_worth[place], 0)
    # In a draft, a tile's place sets the order of picking from the next line, if the pile has another.
    decides_next_pick = state.choice == PICK and state.pile_size > 0
    best = _WORST
    for place in bits(places):
        if decides_next_pick:
            forecast.offer_worth[place] -= place * total_use // (_PLACES_A_TILE * offers)
        best = max(best, forecast.offer_worth[place])
    if game.players > 1:
        # An estimate: twice what denying a tile of average use would add, and a little more.
        most_it_could_add = total_use // (offers * game.players) + _NEARLY_AS_GOOD
        _add_use_to_rival(game, state, best - most_it_could_add)
    for place in bits(places):
        consider(state, ONLY_BEST, place, forecast.offer_worth[place])


@inlined
def _keeping_worth(game: PackedGame, state: State, design: int) -> int:
    """Return the worth of keeping a tile that cannot be laid now.

    That is its own points, up to one point for the share of the designs that could meet its edges, and the
    mover's stake in its colours. Each further copy in hand takes a point off, since they all wait for the
    same place.
    """
    face = game.faces[LANES * design]  # in its first rotation
    mates = 0
    for side in upto(SIDES):
        if edge_on(face, side) != BLANK:
            for block in each_block(game.blocks):
                mates += popcount(union(fitting(game, block, shown_across(edge_on(face, side), side))))
    worth = POINT * game.tile_points[design] + POINT * mates // (SIDES * game.designs)
    if game.scoring == LONGEST_ROPE:
        for kind in bits(kinds_shown(game, face)):
            worth += state.forecast.stake[kind]
    return worth - POINT * (state.copies[state.seat, design] - 1)


@helper
def shortlist_tile_to_give_up(game: PackedGame, state: State) -> None:
    """Put the tile least worth keeping in `mind.shortlist`, or DECLINE if a new one would likely be worse."""
    for block in each_block(game.blocks):
        for bit in bits(state.holds[block, state.seat]):
            design = design_at(block, bit)
            consider(state, ONLY_BEST, design, -_keeping_worth(game, state, design))
    if may_decline(state):
        # A swap gains a new tile and a fresh chance. Those are charged to DECLINE, and not added to every
        # swap. The new tile is guessed from the whole deck, since the real pile is hidden.
        any_of_the_deck = game.pile[roll_below(state, game.pile_size)]
        consider(state, ONLY_BEST, DECLINE, -_keeping_worth(game, state, any_of_the_deck) - _FRESH_CHANCE)
