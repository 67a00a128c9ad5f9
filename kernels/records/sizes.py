"""The lengths of the records' arrays that are the same in every variant."""

from ...games.limits import MAX_EDGE_ENDS, MAX_GOALS, MAX_PLAYERS, MAX_STRANDS, MAX_TILES

EDGE_CODES = 256
SLOTS = 4 * MAX_TILES + 7  # a straight line of tiles has the most open cells
NO_SLOT = SLOTS - 1  # is never used, so that nothing is legal there
STRANDS = MAX_TILES * MAX_STRANDS
MOST_TOUCHED = 6 * MAX_EDGE_ENDS + 8  # networks that one move can meet: by its ends, and as sites around it
STEPS = 200 * MAX_GOALS  # of all formulas; none has more steps or numbers than characters
LINE = 2 * MAX_PLAYERS
SPARE_BITS = 11
PAYOFF_BITS = 13
COPY_BITS = MAX_TILES.bit_length()  # in the number of copies of a design
MOST_PROSPECTS = 4096  # rows that a bot has in mind at once
MOST_REACHED = 256  # networks that a bot looks at again for one move
SHORTLIST = 6
MOST_ENDS_AWAITED = 12  # to a bot, a network with more open ends is as likely to close
LISTED = 8 * SLOTS  # moves
MOST_MET = 62  # networks, and strands of a tile, that a bot looks at for one move
ROWS = 8200  # not a power of two, so that the columns do not share cache sets
JOURNAL = 1 << 17
SCRIPT = 1 << 16
