"""The largest game that the engine takes. Its records are sized to these."""

MAX_TILES = 2000
MAX_DESIGNS = 1000
MAX_EDGES = 250  # besides the blank edge; an edge is stored in 8 bits
MAX_KINDS = 64  # a set of kinds is one 64-bit word
MAX_EDGE_ENDS = 128
MAX_STRAND_ENDS = 255
MAX_STRANDS = 256  # on one tile
MAX_PLAYERS = 12
MAX_FOLLOWERS = 20  # for each player
MAX_MARKET = 12
MAX_GOALS = 32
MAX_SYMBOLS = 16  # that a game's formulas name
MAX_GOAL_STRANDS = 60  # on one tile in a game with goals, any site included; and as many places with symbols
MAX_TABLE_SIDE = 999_999_999
MAX_POINTS = 1_000_000  # either way from 0, for any one bonus, penalty or points value

# The largest file that is read, so that a wrong or damaged one is refused at once.
MAX_FILE_BYTES = 50 * 2**20  # a workbook may hold pictures of the tiles
MAX_IMAGE_PIXELS = 50_000_000  # in a picture of a tile
MAX_TEXT_BYTES = 10 * 2**20  # a text file, or any one sheet of a workbook once unpacked
MAX_ROWS = 10_000  # that are not empty
MAX_COLUMNS = 256
MAX_CELLS = 200_000  # that are not empty, on one sheet
MAX_ELEMENTS = 500_000  # of XML in a workbook: a cell is two or three, or one if it has only a format
MAX_STYLE_ELEMENTS = 50_000  # in its lists of formats and names, which are ten times as slow to read
MAX_CELL_LETTERS = 200  # in the columns that make a tile; notes may be longer
