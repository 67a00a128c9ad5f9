"""The lengths of the records' arrays that are the same in every variant."""

from ...games.limits import MAX_EDGE_ENDS, MAX_GOALS, MAX_PLAYERS, MAX_TILES

# Lengths that the rules and the limits set.
EDGE_CODES = 256
SLOTS = 4 * MAX_TILES + 7  # a straight line of tiles has the most open cells
NO_SLOT = SLOTS - 1  # is never used, so that nothing is legal there
MOST_TOUCHED = 6 * MAX_EDGE_ENDS + 8  # networks that one move can meet: by its ends, and as sites around it
STEPS = 200 * MAX_GOALS  # of all formulas; none has more steps or numbers than characters
LINE = 2 * MAX_PLAYERS  # tiles on offer in a draft
COPY_BITS = MAX_TILES.bit_length()  # in the number of copies of a design

# Caches, each with 2 to the power of so many entries. They are small enough to stay in a processor's own.
SPARE_BITS = 11
PAYOFF_BITS = 13
BORDER_ENTRIES = 1 << 8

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
