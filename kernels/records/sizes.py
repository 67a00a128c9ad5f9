"""The lengths of the records' arrays that are the same in every variant."""

from ...games.limits import MAX_EDGE_ENDS, MAX_FORMULA_LENGTH, MAX_PLAYERS, MAX_TILES
from ..codes import FORMULA_COUNT

# Lengths that the rules and the limits set.
EDGE_CODES = 256  # an edge is one byte
SLOTS = 4 * MAX_TILES + 7  # places in the list of open cells; a line of n dominoes has the most, 4n + 2
NO_SLOT = SLOTS - 1  # no cell ever has this slot, so nothing is legal there
MOST_TOUCHED = 6 * MAX_EDGE_ENDS + 8  # networks that one move can meet: by its ends, and as sites around it
STEPS = MAX_FORMULA_LENGTH * FORMULA_COUNT  # of all formulas; none has more steps or numbers than characters
LINE = 2 * MAX_PLAYERS  # tiles on offer in a draft
COPY_BITS = MAX_TILES.bit_length()  # in the number of copies of a design

# Hash tables, small enough to stay in a processor's cache. One of n BITS has 2 to the power of n entries.
SPARE_BITS = 11  # the orientations that leave a neighbouring cell fillable
PAYOFF_BITS = 13  # what goals would pay for a network
BORDER_ENTRIES = 1 << 8  # how many networks one borders

# How much a bot has in mind at once. Past these it overlooks something, and its moves are still legal.
MOST_PROSPECTS = 4096  # rows
MOST_REACHED = 256  # networks that it looks at again for one move
MOST_MET = 62  # networks, and strands of a tile, in one prediction; a set of them and one more fits a word
MOST_ENDS_AWAITED = 12  # to `greedy`, a network with more open ends is as likely to close
LISTED = 8 * SLOTS  # moves
SHORTLIST = 6  # answers

# What passes between Python and the engine in one call.
ROWS = 8200  # games; not a power of two, so that the columns do not share cache sets
JOURNAL = 1 << 17  # events
SCRIPT = 1 << 16  # tiles
