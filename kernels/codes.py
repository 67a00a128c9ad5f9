"""What the engine's numbers stand for.

An *edge* is a code of 8 bits: NOTHING (no tile is there), BLANK, then the deck's edges. A *face* has one for
each side, the top side's in its lowest byte. A *kind* is what an edge carries, such as road or city.

An *orientation* is `design * lanes + rotation`. A domino's also says which half is meant: the second half's
has SECOND_HALF added. Designs come in *blocks* of 64. A *set* of small numbers, such as seats, sides, kinds
or a block's designs, is one word with a bit for each member. A set of a block's orientations is a
`WordVector`, whose *lanes* have one such word for each rotation.

A *cell* is an index into `Table.grid`, whose words are:

     63   62   61  60      48 47              0
    | 0 |  0   | 0 |    0     | edges shown it |    empty
    | 0 |  0   | 1 |   slot   | edges shown it |    empty, and listed as open
    | 1 | site | 0 | tile + 1 |    all ones    |    taken; the tile field is 0 on the rim

An empty cell is *shown* the edges of its neighbours that face it, and is *open* if one of them is not blank.
A *slot* is a place in the list of open cells, which leaves out any that a frame forbids. A *tile* is counted
in the order of laying, from the opening tile's 0. A *move* is `slot << MOVE_BITS | orientation`. Seats are
counted from 0.
"""

from ..games.formulas.goal_formulas import OPERATIONS
from ..games.limits import MAX_GOALS, MAX_KINDS, MAX_PLAYERS, MAX_SYMBOLS

NOTHING, BLANK, FIRST_EDGE = range(3)
BLOCK_SIZE = 64  # designs
SECOND_HALF = 4
# By a domino's lane, the side on which its other half lies. Its first half is the west or north one.
OTHER_HALF_SIDES = (1, 2, 1, 2, 3, 0, 3, 0)
INDEX_BIT = 48  # where the slot or the tile begins in a cell's word
TAKEN = -(1 << 63)  # the top bit of a cell's word, which so makes it negative
MOVE_BITS = 13  # enough for an orientation: 1,024 designs of 8 lanes
NOBODY = MAX_PLAYERS  # the seat that laid an opening tile or a printed one
FOLLOWER_BITS = 5  # a network's followers are one word, with this many bits for each seat's count
ANY_KINDS = -1  # the set of all kinds

# The values of each rule, in the order in which declarations.py and goals.py in games/rules/ list them.
REFILL, BEFORE, WHEN_STUCK, UNTIL_PLAYABLE, DRAFT = range(5)  # draw
PASS, DISCARD, SWAP, REDRAW = range(4)  # stuck
AT_ONCE, WHEN_EMPTY = range(2)  # market_refill
OFF, ONE_END, EVERY_END = range(3)  # keep_open
OUT, LAST_ROUND, ALL_LAID = range(3)  # ending
FEWEST_TILES, LONGEST_ROPE, KNOTS_TIED, POINTS, NO_SCORING = range(5)  # scoring
SHARED, EARLIER_SEAT, LATER_SEAT = range(3)  # ties
PIECE, FROM_START, WHOLE_COLOUR = range(3)  # rope
AT_END, WHEN_LAID, WHEN_CLOSED = range(TIMES_TO_PAY := 3)  # a goal's `when`
TO_PLAYER, TO_FOLLOWERS, TO_BUILDERS, TO_COLOUR = range(PAYEES := 4)  # a goal's `to`
EACH, BEST, BEST_OF_KIND = range(3)  # a goal's `take`
EACH_TILE, GROUPS, LINES = range(3)  # which of the keys `each`, `groups` and `lines` a goal has

# A formula's number. Those of the goals' points come first, and then those of their conditions on tiles.
FIRST_CONDITION = MAX_GOALS
MAY_LAY_FORMULA, MUST_LAY_FORMULA, AGAIN_FORMULA, FORMULA_COUNT = range(2 * MAX_GOALS, 2 * MAX_GOALS + 4)

# The operations of a formula's steps, and the columns of a step in `PackedGame.formula_steps`.
ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, LESS, AT_MOST, EQUAL, UNEQUAL, LEAST, MOST, IF = range(
    len(OPERATIONS)
)
# The operations that only an engine with FORMULAS has. First come the words: see `formulas/words`.
FIRST_WORD = len(OPERATIONS)
TILE_COUNT, SYMBOL_COPIES, HAS_KIND, SIDES_OF_KIND = range(FIRST_WORD, FIRST_WORD + 4)  # of any tile
COLUMN, ROW, ON_MARK, IS_YOURS, TOUCHING_SIDES, MATCHING_SIDES = range(FIRST_WORD + 4, FIRST_WORD + 10)
CLOSES, PILE, ROUND, SCORE, PAID_BY_GOAL = range(FIRST_WORD + 10, FIRST_SUM := FIRST_WORD + 15)
# Then come the steps that open each kind of sum, and the one that ends them all: see `formulas/running`.
TOTAL_SUM, HIGHEST_TERM, LOWEST_TERM, NEXT_TO_SUM, AROUND_SUM = range(FIRST_SUM, FIRST_SUM + 5)
ROW_SUM, COLUMN_SUM, TABLE_SUM, HAND_SUM, NEXT_TERM = range(FIRST_SUM + 5, FIRST_SUM + 10)
OPERATION, LEFT, RIGHT, CONDITION, OUTCOME = range(STEP_COLUMNS := 5)

# The places in `State.values` that a formula's steps read: the measures of the network or tiles being scored,
# then the formulas' constants, from NUMBERS on, and then the outcomes of steps.
TILES, IS_CLOSED, OPEN_ENDS, IS_LOOP, TOUCHING, MATCHES, SYMBOLS = range(7)
BESIDE = SYMBOLS + MAX_SYMBOLS  # this and the next have a place for each kind
BESIDE_CLOSED = BESIDE + MAX_KINDS
NUMBERS = BESIDE_CLOSED + MAX_KINDS

# The places in `PackedGame.digest_weights` that follow one for each measure, and how many there are in all.
# They are the random multipliers by which `bots/prediction/` hashes the other parts of a payoff's key.
GOALS, STAKES, FUSED, DIGEST_WEIGHTS = range(NUMBERS, NUMBERS + 4)
SURE_BITS = 8
SURE = 1 << SURE_BITS  # `greedy`'s chances are in parts of this

# A seat's bot is its index here. Each names a module in bots/.
BOTS = ("random", "greedy", "casual", "trained", "lookahead")
TRAINED_PLAYERS = 3  # trained apart; in game number g, every `trained` seat is player g % TRAINED_PLAYERS

# What a game waits for, and what the decision that answers it is. DECLINE is allowed only where noted.
(
    DEALING,
    MUST_LAY,  # a move
    MAY_LAY,  # a move, or DECLINE
    MUST_DISCARD,  # a design
    MUST_SWAP,  # a design
    MAY_SWAP,  # a design, or DECLINE
    GUESS,  # a colour
    CLAIM,  # one of the strands of the tile just laid, by its place among them, or DECLINE
    TAKE,  # a place in the market
    PICK,  # a place in the line
    OVER,
) = range(11)
DECLINE = -1
UNDECIDED = -2

# How a game ends. The last three are deadlocks: no end is open; some design would fit, but no copy of it can
# be played; and ends are open, but no design fits.
FINISHED, CLOSED, STARVED, TRAPPED = range(4)
CAUSES = {CLOSED: "closed", STARVED: "starved", TRAPPED: "trapped"}
NO_TURN_LIMIT = -1

KNOT_POINTS = 1  # under knots-tied, as is the next
LOOSE_POINTS = -2  # an open end counts as loose too
AIM_POINTS = 20  # what meeting the aim of knots-tied is worth to a bot, beside the score
WHOLE_WIN = 27_720  # the least common multiple of 1 to 12, so that any number of winners share it evenly
