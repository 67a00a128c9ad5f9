"""What a seat expects of the rest of the game, and what each player's points are worth to it.

`mind.seat` is the seat whose position is being valued. Its *stake* in a player or a colour is what a point
for them is worth to it: UNIT for its own, and 0 or less for a rival's. Chances are in parts of UNIT too. The
*phase* is how much of the game is left, from PHASES down to 0. `features` has the full account.
"""

from ...board.cells import design_at
from ...board.fitting import designs_covering
from ...codes import BLOCK_SIZE, PICK
from ...constants import EXTRAS, FORMULAS, NETWORKS, each_block
from ...features import BLOCK, GENERAL, PHASES, UNIT
from ...formulas.words import freeze_scores
from ...native.bits import bit_of, divide, first_bits, highest_bit, popcount
from ...native.compiling import helper, inlined
from ...native.loops import bits, each, upto
from ...records import Mind, PackedGame, State, Table
from ...rounds import ordinary_turns
from ..unseen import colours_are_public, count_unseen


@inlined
def new_stamp(mind: Mind) -> int:
    """Return a number not used before. Marking things with it spares clearing the older marks."""
    mind.stamp += 1
    return mind.stamp


@inlined
def weigh(mind: Mind, feature: int, amount: int) -> int:
    """Return what an amount of a feature is worth: in parts of ONE, times a weight in parts of FULL_WEIGHT.

    In training, the amount is also added to the lesson that is being recorded. Every feature passes here, so
    that a lesson has them all.
    """
    if mind.is_recording:
        mind.lessons[mind.lesson_at + feature] += amount
    return mind.weights[feature] * amount


@inlined
def seat_stake(mind: Mind, seat: int) -> int:
    """Return what a point for this seat is worth to the seat whose position is being valued."""
    return UNIT if seat == mind.seat else mind.rival_stake


@inlined
def _phases_of(left: int, whole: int) -> int:
    """Return `left` over `whole` as a phase. It is rounded up, so that it is 0 only when nothing is left."""
    return divide(PHASES * max(left, 0) + whole - 1, whole)[0]


@inlined
def _drafted_by(game: PackedGame, state: State, seat: int) -> int:
    """Return how many turns a seat will have had once it has laid the tile that it now lays or picks.

    In a draft, turn N lays tile N of those shown, and `state.drafter` has the seat that picked each.
    """
    if state.choice != PICK:
        turns = 0
        for tile in upto(state.turns):
            turns += state.drafter[tile] == seat
        return turns
    turns = 1  # for the tile that it is picking
    newest_line = state.shown - game.line  # the number of that line's first tile
    for tile in upto(newest_line):
        turns += state.drafter[tile] == seat
    for place in bits(first_bits(game.line) & ~state.free_places):
        turns += state.drafter[newest_line + place] == seat
    return turns


@inlined
def _find_phase(game: PackedGame, state: State) -> int:
    """Return how much of the game will be left after this move, by whichever of its endings is nearest."""
    tiles_left = game.to_play - state.laid - state.discards - 1
    turns_left = game.rounds * game.players - ordinary_turns(state)
    if EXTRAS and game.line:
        # A draft's clock is the seat's own turns. Otherwise an early place in the line would look like more
        # time left, and training would confuse the two.
        turns = game.players * _drafted_by(game, state, state.seat)
        tiles_left = game.to_play - turns
        turns_left = game.rounds * game.players - turns
    phase = _phases_of(tiles_left, max(game.to_play, 1))
    if game.rounds:
        phase = min(phase, _phases_of(turns_left, game.rounds * game.players))
    if EXTRAS and game.points_to_win:
        for seat in each(game.players):
            points_left = game.points_to_win - game.bonuses[seat] - state.earned[seat]
            phase = min(phase, _phases_of(points_left, game.points_to_win))
    return 0 if state.final_round_turns else phase


@inlined
def _choose_weights(game: PackedGame, state: State, mind: Mind) -> None:
    """Copy the weights for `mind.phase` to `mind.weights`.

    A bot may have several sets of weights, called players, that were trained apart. They take games in turn.
    """
    weights = mind.seat_weights[state.seat]
    player = divide(state.number, weights.players)[1]
    features = GENERAL + game.sources * BLOCK
    first = (player * (PHASES + 1) + mind.phase) * features
    for feature in range(features):
        mind.weights[feature] = weights.values[first + feature]


@inlined
def _weigh_colours(game: PackedGame, state: State, mind: Mind) -> None:
    """Set `mind.colour_stake`, and `mind.colours_held`: the set of the colours that some player may have.

    While colours are secret, each of the others is as likely to be a rival's. So they share equally the stake
    of -UNIT that the rivals have between them.
    """
    if colours_are_public(game, state) or game.players == 1:
        mind.colours_held = 0
        for colour in upto(game.colours):
            mind.colour_stake[colour] = 0
        for seat in each(game.players):
            mind.colour_stake[state.colour[seat]] = seat_stake(mind, seat)
            mind.colours_held |= 1 << state.colour[seat]
    else:
        mind.colours_held = game.every_colour
        for colour in upto(game.colours):
            mind.colour_stake[colour] = -divide(UNIT, game.colours - 1)[0]
        mind.colour_stake[state.colour[state.seat]] = UNIT


@inlined
def _note_unseen(game: PackedGame, state: State, mind: Mind) -> None:
    """Count the tiles that the mover cannot see, and keep the counts as bit planes.

    `mind.unseen_bits[block, bit]` is the set of the designs whose count has that bit set. So the unseen
    copies of any set of designs are added up with one popcount for each bit.
    """
    count_unseen(game, state)
    any_copies = 1  # every bit that some count has; never 0, which has no highest bit
    mind.unseen_tiles = 0
    for design in range(game.designs):
        any_copies |= mind.unseen[design]
        mind.unseen_tiles += mind.unseen[design]
    mind.unseen_bit_count = highest_bit(any_copies) + 1
    for block in each_block(game.blocks):
        for bit in each(mind.unseen_bit_count):
            designs = 0
            for place in range(BLOCK_SIZE):
                designs |= bit_of(mind.unseen[design_at(block, place)], bit) << place
            mind.unseen_bits[block, bit] = designs


@helper
def take_stock(game: PackedGame, state: State, mind: Mind, seat: int) -> None:
    """Begin to value positions for a seat, which must be the mover. Earlier worths no longer hold.

    It sets the phase, its weights, the stakes, and what is needed for the chances of drawing tiles.
    """
    mind.seat = seat
    mind.appraisal_stamp = new_stamp(mind)
    mind.rival_stake = game.rival_stake
    if FORMULAS:
        mind.sources_in_play = ~game.cards | state.cards_up | state.cards_held[seat]
        freeze_scores(game, state)
    mind.phase = _find_phase(game, state)
    _choose_weights(game, state, mind)
    if NETWORKS and game.colours:
        _weigh_colours(game, state, mind)
    if NETWORKS and game.sources:
        mind.draws_left = divide(game.draws_each * mind.phase, PHASES)[0]
        _note_unseen(game, state, mind)


@inlined
def chance_of_drawing(mind: Mind, fitting: int, is_held: bool) -> int:
    """Return roughly the chance, in parts of UNIT, of drawing one of `fitting` unseen tiles in time.

    If the seat can expect to draw m of them, it is m / (m + 1). `is_held` says that such a tile is in hand
    already, which adds 1 to m.
    """
    pool = mind.unseen_tiles + 1  # one more, so that it is never 0
    expected = fitting * mind.draws_left + is_held * pool  # m, times the pool
    return divide(UNIT * expected, expected + pool)[0]


@inlined
def chance_of_filling(game: PackedGame, state: State, mind: Mind, table: Table, slot: int) -> int:
    """Return the seat's chance, in parts of UNIT, of having a tile that fits the open cell at a slot."""
    fitting = 0
    held = 0
    for block in each_block(game.blocks):
        designs = designs_covering(game, table, block, slot)
        held |= designs & state.holds[block, mind.seat]
        for bit in each(mind.unseen_bit_count):
            fitting += popcount(designs & mind.unseen_bits[block, bit]) << bit
    return chance_of_drawing(mind, fitting, held != 0)


@inlined
def stake_in(mind: Mind, holders: int, are_colours: bool) -> int:
    """Return what a point for each of a set of seats, or of colours, is worth to the seat."""
    stake = 0
    for holder in bits(holders):
        stake += mind.colour_stake[holder] if are_colours else seat_stake(mind, holder)
    return stake
