"""How `greedy` chooses where to put a follower, and which face-up tile to take."""

from ...board.cells import block_of, table_of
from ...codes import DECLINE, PICK
from ...constants import each_block
from ...market import offered_design, places_on_offer
from ...native.bits import lowest_bit, popcount
from ...native.compiling import helper, inlined
from ...native.loops import bits, upto
from ...records import Game, State
from ...turns import next_seat
from ..shortlist import consider
from .candidates import list_candidates
from .networks import begin_weighing, worth_as_is
from .outlook import POINT, goals_at_stake
from .prospects import weigh_moves

_UNPLAYABLE = -POINT
_PLACES_A_TILE = 3  # so many places nearer the head of a line are worth an average tile of it


@helper
def rank_claims(game: Game, state: State) -> None:
    table = table_of(state, state.seat)
    consider(state, 1, DECLINE, 0)
    for index in bits(state.claims):
        network = table.network[table.tile_strand[table.newest] + index]
        goals = goals_at_stake(game, table.kind[network], 0, True)
        worth = worth_as_is(game, state, table, state.seat, network, goals, 0, table.open_ends[network])[1]
        consider(state, 1, index, worth)


@helper
def _best_use(game: Game, state: State, seat: int, design: int) -> int:
    """What a seat's best move with a design would be worth to it now."""
    table = table_of(state, seat)
    for block in each_block(game.blocks):
        state.wanted[block] = (block == block_of(design)) << (design & 63)
    moves = list_candidates(game, state, table, seat, -1, 1, 1)
    best = -(1 << 40) if moves else _UNPLAYABLE
    weigh_moves(game, state, table, seat, moves)
    for index in upto(moves):
        best = max(best, state.listed_worth[index])
    return best


@inlined
def _weigh_for_rival(game: Game, state: State, least: int) -> None:
    """A tile's use to the next player counts for little, so it only decides among those worth `least`."""
    rival, contenders = next_seat(game, state.seat), 0
    for place in bits(places_on_offer(state)):
        contenders |= (state.offer_worth[place] >= least) << place
    if game.goals:
        begin_weighing(game, state, rival)
    for place in bits(contenders if popcount(contenders) > 1 else 0):
        use = _best_use(game, state, rival, offered_design(game, state, place))
        state.offer_worth[place] += use // (2 * game.players)


@helper
def rank_offers(game: Game, state: State) -> None:
    """By a tile's use to the mover, its use to the next player, and its place in the line."""
    places, total = places_on_offer(state), 0
    if popcount(places) == 1:
        consider(state, 1, lowest_bit(places), 0)
        return
    for place in bits(places):
        state.offer_worth[place] = _best_use(game, state, state.seat, offered_design(game, state, place))
        total += max(state.offer_worth[place], 0)
    orders_picks, best = state.choice == PICK and state.pile_size > 0, -(1 << 40)
    for place in bits(places):
        state.offer_worth[place] -= orders_picks * place * total // (_PLACES_A_TILE * popcount(places))
        best = max(best, state.offer_worth[place])
    reach = total // (popcount(places) * game.players) + POINT // 4
    if game.players > 1:
        _weigh_for_rival(game, state, best - reach)
    for place in bits(places):
        consider(state, 1, place, state.offer_worth[place])
