"""The limits on a game and on the files that describe it. Anything past a limit is refused at once."""

# The largest game that the engine takes. Its records are sized to these. An end is one kind in one lane of an
# edge, and a strand is the ends that a tile joins.
MAX_TILES = 2000
MAX_DESIGNS = 1000
MAX_EDGES = 250  # Different edges, besides the blank one. An edge is stored in 8 bits.
MAX_KINDS = 64  # A set of kinds is one 64-bit word.
MAX_EDGE_ENDS = 128  # Ends on one edge.
MAX_STRAND_ENDS = 255  # Ends of one strand.
MAX_STRANDS = 256  # Strands on one tile.
MAX_PLAYERS = 12
MAX_FOLLOWERS = 20  # Followers of each player.
MAX_MARKET = 12  # Tiles that lie face up.
MAX_GOALS = 32
MAX_SYMBOLS = 16  # Symbols that a game's formulas name.
MAX_FORMULA_LENGTH = 400  # Characters. No formula has more steps than this, with those inside its sums.
MAX_BOARD_SIDE = 64  # Rows of a board, or columns.
MAX_MARKS = 64  # Different marks on a board. A set of them is one 64-bit word.
# In a game with goals, a tile may have this many strands, any site included, and as many places with symbols.
MAX_GOAL_STRANDS = 60  # A set of them must fit in one 64-bit word.
MAX_TABLE_SIDE = 999_999_999  # Cells along a table or a frame.
MAX_POINTS = 1_000_000  # Any one bonus, penalty or points value lies this far from 0 at most.

# The largest file that is read, so that a wrong or damaged one is refused at once.
MAX_FILE_BYTES = 50 * 2**20  # A workbook may hold pictures of the tiles.
MAX_IMAGE_PIXELS = 50_000_000  # Pixels in one picture of a tile.
MAX_TEXT_BYTES = 10 * 2**20  # A text file, or any one sheet of a workbook once it is unpacked.
MAX_ROWS = 10_000  # Rows that are not empty.
MAX_COLUMNS = 256
MAX_CELLS = 200_000  # Cells that are not empty, on one sheet.
MAX_ELEMENTS = 500_000  # XML elements in a workbook. A cell is two or three, or one if it has only a format.
MAX_STYLE_ELEMENTS = 50_000  # Those in its lists of formats and names, which are ten times as slow to read.
MAX_CELL_LETTERS = 200  # Letters in a cell of the columns that make a tile. Notes may be longer.
