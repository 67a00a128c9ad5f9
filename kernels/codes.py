"""What the engine's numbers stand for.

An *edge* is a code of 8 bits: NOTHING, BLANK, then the deck's edges. A *face* has one for each side, the top
side's in its lowest byte.

An *orientation* is `design * lanes + rotation`. A domino's also says which half is meant: the second half's
has SECOND_HALF added. Designs come in *blocks* of 64. A set of a block's designs is one word, and a set of
its orientations is a Vector with one such word for each rotation.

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

NOTHING, BLANK, FIRST_EDGE = 0, 1, 2
SECOND_HALF = 4
OTHER_HALF_SIDES = (
    1,
    2,
    1,
    2,
    3,
    0,
    3,
    0,
)  # by a domino's lane; its first half is the west or north one
INDEX_BIT = 48  # of a cell's word
MOVE_BITS = 13
NOBODY = MAX_PLAYERS  # the seat that laid an opening tile
FOLLOWER_BITS = 5  # a network's followers are one word, with so many bits for each seat

# The values of each rule, in the order in which declarations.py and goals.py in games/rules/ list them.
REFILL, BEFORE, WHEN_STUCK, UNTIL_PLAYABLE, DRAFT = range(5)
PASS, DISCARD, SWAP, REDRAW = range(4)
AT_ONCE, WHEN_EMPTY = range(2)
OFF, ONE_END, EVERY_END = range(3)
OUT, LAST_ROUND, ALL_LAID = range(3)
FEWEST_TILES, LONGEST_ROPE, KNOTS_TIED, POINTS, NO_SCORING = range(5)
SHARED, EARLIER_SEAT, LATER_SEAT = range(3)
PIECE, FROM_START, WHOLE_COLOUR = range(3)
AT_END, WHEN_LAID, WHEN_CLOSED = range(3)
TO_PLAYER, TO_FOLLOWERS, TO_BUILDERS, TO_COLOUR = range(4)
EACH, BEST, BEST_OF_KIND = range(3)

# A formula's steps, and the places in `State.values` that they read. Numbers and outcomes come last.
ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, LESS, AT_MOST, EQUAL, UNEQUAL, LEAST, MOST, IF = range(
    len(OPERATIONS)
)
TILES, IS_CLOSED, OPEN_ENDS, IS_LOOP, TOUCHING, MATCHES, SYMBOLS = range(7)
BESIDE = SYMBOLS + MAX_SYMBOLS  # and the next, for each kind
BESIDE_CLOSED = BESIDE + MAX_KINDS
NUMBERS = BESIDE_CLOSED + MAX_KINDS

# Places in `Game.digest_weights`, after one for each measure, and how many there are.
GOALS, STAKES, FUSED, DIGEST_WEIGHTS = range(NUMBERS, NUMBERS + 4)
SURE = 256  # a bot's chances are in parts of this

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
DECLINE, UNDECIDED = -1, -2

# How a game ends.
FINISHED, CLOSED, STARVED, TRAPPED = range(4)
CAUSES = {CLOSED: "closed", STARVED: "starved", TRAPPED: "trapped"}

KNOT_POINTS, LOOSE_POINTS = 1, -2  # under knots-tied; an open end counts as loose
AIM_POINTS = 20  # what meeting the aim of knots-tied is worth to a bot, beside the score
WHOLE_WIN = 27_720  # any number of winners can share it evenly
