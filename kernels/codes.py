"""What the engine's numbers stand for.

An *edge* is a code of 8 bits: NOTHING, BLANK, then the deck's edges. A *face* has one for each side, the top
side's in its lowest byte.

An *orientation* is `design * lanes + rotation`. A domino's also says which half is meant: the second half's
has SECOND_HALF added. Designs come in *blocks* of 64. A *set* of small numbers, such as seats, sides, kinds
or a block's designs, is one word with a bit for each member. A set of a block's orientations is a
`WordVector`, whose *lanes* have one such word for each rotation.

A *cell* is an index into `Table.grid`, whose words are:

     63   62   61  60      48 47              0
    | 0 |  0   | 0 |    0     | edges shown it |    empty
    | 0 |  0   | 1 |   slot   | edges shown it |    empty, and listed as open
    | 1 | site | 0 | tile + 1 |    all ones    |    taken; the tile field is 0 on the rim

A *slot* is a place in the list of open cells within any frame, and a *tile* is counted in the order of
laying, from the opening tile's 0. A *move* is `slot << MOVE_BITS | orientation`. Seats are counted from 0.
"""

from ..games.formulas.goal_formulas import OPERATIONS
from ..games.limits import MAX_KINDS, MAX_PLAYERS, MAX_SYMBOLS

NOTHING, BLANK, FIRST_EDGE = range(3)
BLOCK_SIZE = 64  # designs
SECOND_HALF = 4
# By a domino's lane, the side on which its other half lies. Its first half is the west or north one.
OTHER_HALF_SIDES = (1, 2, 1, 2, 3, 0, 3, 0)
INDEX_BIT = 48  # where the slot or the tile begins in a cell's word
TAKEN = -(1 << 63)  # the top bit of a cell's word, which so makes it negative
MOVE_BITS = 13
NOBODY = MAX_PLAYERS  # the seat that laid an opening tile
FOLLOWER_BITS = 5  # a network's followers are one word, with so many bits for each seat
ANY_KINDS = -1  # the set of all kinds

# The values of each rule, in the order in which declarations.py and goals.py in games/rules/ list them.
REFILL, BEFORE, WHEN_STUCK, UNTIL_PLAYABLE, DRAFT = range(5)
PASS, DISCARD, SWAP, REDRAW = range(4)
AT_ONCE, WHEN_EMPTY = range(2)
OFF, ONE_END, EVERY_END = range(3)
OUT, LAST_ROUND, ALL_LAID = range(3)
FEWEST_TILES, LONGEST_ROPE, KNOTS_TIED, POINTS, NO_SCORING = range(5)
SHARED, EARLIER_SEAT, LATER_SEAT = range(3)
PIECE, FROM_START, WHOLE_COLOUR = range(3)
AT_END, WHEN_LAID, WHEN_CLOSED = range(TIMES_TO_PAY := 3)
TO_PLAYER, TO_FOLLOWERS, TO_BUILDERS, TO_COLOUR = range(PAYEES := 4)
EACH, BEST, BEST_OF_KIND = range(3)

# The operations of a formula's steps, and the columns of a step in `PackedGame.formula_steps`.
ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, LESS, AT_MOST, EQUAL, UNEQUAL, LEAST, MOST, IF = range(
    len(OPERATIONS)
)
OPERATION, LEFT, RIGHT, CONDITION, OUTCOME = range(STEP_COLUMNS := 5)

# The places in `State.values` that steps read: the measures of a subject, then numbers, then outcomes.
TILES, IS_CLOSED, OPEN_ENDS, IS_LOOP, TOUCHING, MATCHES, SYMBOLS = range(7)
BESIDE = SYMBOLS + MAX_SYMBOLS  # this and the next have a place for each kind
BESIDE_CLOSED = BESIDE + MAX_KINDS
NUMBERS = BESIDE_CLOSED + MAX_KINDS

# The places in `PackedGame.digest_weights` that follow one for each measure, and how many there are in all.
GOALS, STAKES, FUSED, DIGEST_WEIGHTS = range(NUMBERS, NUMBERS + 4)
SURE_BITS = 8
SURE = 1 << SURE_BITS  # `greedy`'s chances are in parts of this

# A seat's bot is its index here. Each names a module in bots/.
BOTS = ("random", "greedy", "casual", "trained", "lookahead")
TRAINED_PLAYERS = 3  # trained apart; in game number g, every `trained` seat is player g % TRAINED_PLAYERS

# What a game waits for, and what the decision that answers it is. DECLINE is one only where noted.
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

# How a game ends.
FINISHED, CLOSED, STARVED, TRAPPED = range(4)
CAUSES = {CLOSED: "closed", STARVED: "starved", TRAPPED: "trapped"}
NO_TURN_LIMIT = -1

KNOT_POINTS = 1  # under knots-tied, as is the next
LOOSE_POINTS = -2  # an open end counts as loose too
AIM_POINTS = 20  # what meeting the aim of knots-tied is worth to a bot, beside the score
WHOLE_WIN = 27_720  # the least common multiple of 1 to 12, so that any number of winners share it evenly
