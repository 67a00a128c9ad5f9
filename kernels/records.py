"""The engine's data: the fixed `Game`, the changing `State`, and the `Rows` that come out.

An *edge* is a code of 8 bits: NOTHING, BLANK, then the deck's edges. Four of them make a *face*:

     31    24 23    16 15     8 7      0
    |  west  | south  |  east  | north  |

An *orientation* is `design * 4 + rotation`. Designs come in *blocks* of 64. A set of a block's designs is
one word, and a set of its orientations is a Quad with one such word for each rotation.

A *cell* is an index into `State.grid`, whose words are:

     63  62     48 47      32 31             0
    | 0 |    0    | slot + 1 | edges shown it |    empty; the slot field is 0 unless an open end faces it
    | 1 | tile + 1|    0     |    all ones    |    taken; the tile field is 0 on the rim

A *slot* is a place in the list of open cells, and a *tile* is counted in the order of laying, from the
opening tile's 0. A *move* is `slot << MOVE_BITS | orientation`. Seats are counted from 0.
"""

from typing import Annotated

from ..games.limits import MAX_DESIGNS, MAX_KINDS, MAX_PLAYERS, MAX_TILES
from ..games.square import SIDES
from .native.records import AT_RUN_TIME, BYTE, FOUR, FULL, HALF, SHORT, Array, Record, Signal

NOTHING, BLANK, FIRST_EDGE = 0, 1, 2
EDGE_CODES = 256
BLOCKS = -(-MAX_DESIGNS // 64)
ORIENTATIONS = 4 * MAX_DESIGNS
SLOTS = 2 * MAX_TILES + 3  # a straight line of tiles has the most open cells; one more is scratch space
TILE_STRANDS = SIDES * MAX_KINDS
STRANDS = MAX_TILES * TILE_STRANDS
MOVE_BITS = 12
NEARBY = 3 * SIDES
SPARE_BITS = 11
SHORTLIST = 8
ROWS = 16_384
JOURNAL = 1 << 17

# The values of each rule, in the order in which games/rules.py lists them.
REFILL, BEFORE, WHEN_STUCK, UNTIL_PLAYABLE = range(4)
PASS, DISCARD, SWAP = range(3)
OFF, ONE_END, EVERY_END = range(3)
OUT, LAST_ROUND, ALL_LAID = range(3)
FEWEST_TILES, LONGEST_ROPE, KNOTS_TIED, POINTS, NO_SCORING = range(5)
SHARED, EARLIER_SEAT, LATER_SEAT = range(3)
PIECE, FROM_START, WHOLE_COLOUR = range(3)

# What a game waits for. The decision that answers it is a move, a design to give up, a colour, or DECLINE.
DEALING, MUST_LAY, MAY_LAY, MUST_DISCARD, MUST_SWAP, MAY_SWAP, GUESS, OVER = range(8)
DECLINE, UNDECIDED = -1, -2

# How a game ends.
FINISHED, CLOSED, STARVED, TRAPPED = range(4)
CAUSES = {CLOSED: "closed", STARVED: "starved", TRAPPED: "trapped"}

KNOT_POINTS, LOOSE_POINTS = 1, -2  # under knots-tied; an open end counts as loose


class Game(Record, fixed=True):
    """A deck and rules at one player count, as `packing.pack` writes them. Threads share it."""

    players: int
    hand: int
    set_aside: int
    open_hands: int
    draw: int
    tiles_per_turn: int
    one_kind_per_turn: int
    stuck: int
    keep_open: int
    has_match_lists: int
    ending: int
    equal_turns: int
    scoring: int
    ties: int
    rope: int
    rope_breaks_ties: int
    guesses: int  # how many are made in a game
    hand_penalty: int  # for each tile in hand, under any scoring
    bonus: Annotated[Array, FULL, MAX_PLAYERS]

    # The grid holds the table, or as much of it as the deck can reach, and a margin.
    stride: int
    cells: int
    origin: int
    bounded: int
    rim_edge: int  # what the rim shows: BLANK, or NOTHING where any edge may meet it
    first_column: int
    last_column: int
    first_row: int
    last_row: int
    steps: Annotated[Array, FULL, NEARBY]  # to the cell on each side, then to those two steps away

    designs: int
    blocks: int
    colours: int  # kinds, numbered as `Deck.kinds`
    start: int  # the start row's orientation, or -1 where the pile opens the table
    pile_size: int
    pile: Annotated[Array, SHORT, MAX_TILES]  # a design for each tile
    may_fit: Annotated[Array, FULL, BLOCKS]  # the designs of the pile that match some open end
    edge_codes: int
    faces: Annotated[Array, HALF, ORIENTATIONS]
    kinds: Annotated[Array, FULL, EDGE_CODES]  # the set of kinds on each edge
    # [block, edge, side]. Both hold only designs of the pile, and only rotations that look different.
    fits: Annotated[Array, FOUR, BLOCKS, EDGE_CODES, SIDES]  # the orientations that may touch that edge there
    bears: Annotated[Array, FOUR, BLOCKS, EDGE_CODES, SIDES]  # the orientations that have that edge there

    tile_points: Annotated[Array, FULL, MAX_DESIGNS]  # under knots-tied, what its marks are worth
    match_points: Annotated[Array, FULL, EDGE_CODES]
    close_points: Annotated[Array, FULL, MAX_KINDS]
    finishers: Annotated[Array, FULL, BLOCKS]  # the designs that could meet the aim of knots-tied

    # Strands are listed only for the kinds whose networks score.
    scored_kinds: int
    strand_count: Annotated[Array, SHORT, MAX_DESIGNS]
    strand_kind: Annotated[Array, BYTE, TILE_STRANDS, MAX_DESIGNS]
    strand_is_knot: Annotated[Array, BYTE, TILE_STRANDS, MAX_DESIGNS]
    strand_twin: Annotated[Array, BYTE, TILE_STRANDS, MAX_DESIGNS]  # a ring of the tile's strands of a kind
    strand_sides: Annotated[Array, BYTE, TILE_STRANDS, ORIENTATIONS]  # a bit for each side
    strand_at: Annotated[Array, BYTE, MAX_KINDS, ORIENTATIONS, SIDES]  # which strand has that end


class State(Record):
    """One game in progress, and the room to play it in. It serves one `Game` and one thread."""

    choice: int  # what the game waits for
    decision: int  # one made outside the driver's loop, or UNDECIDED
    seat: int
    in_turn: int
    lays_left: int  # in this turn
    turn_kinds: int  # the kinds that every tile of this turn has continued
    turns: int
    stuck_turns: int
    last_turns: int  # turns begun in the last round
    someone_out: int
    guesses_made: int
    guesser: int
    suspect: int
    cause: int
    pile_chance: int  # two random streams, so that no bot's dice move the pile
    bot_chance: int
    bots: Annotated[Array, FULL, MAX_PLAYERS]
    budgets: Annotated[Array, FULL, MAX_PLAYERS]  # playouts for each decision; 0 for a bot that needs none
    halted: Signal

    pile_size: int
    discards: int
    hand_size: Annotated[Array, FULL, MAX_PLAYERS]
    holds: Annotated[Array, FULL, BLOCKS, MAX_PLAYERS]  # the set of designs in each hand
    copies: Annotated[Array, SHORT, MAX_PLAYERS, MAX_DESIGNS]
    pile: Annotated[Array, SHORT, MAX_TILES]  # a bag: the order means nothing
    discarded: Annotated[Array, SHORT, MAX_TILES]

    tiles: int  # on the table, the opening tile included
    tile_cell: Annotated[Array, HALF, MAX_TILES]
    tile_orientation: Annotated[Array, SHORT, MAX_TILES]
    tile_seat: Annotated[Array, BYTE, MAX_TILES]

    open_count: int
    playable: Annotated[Array, FULL, BLOCKS]  # the designs that have a legal placement
    open_cell: Annotated[Array, HALF, SLOTS]
    open_kinds: Annotated[Array, FULL, SLOTS]  # what a tile laid there continues; all ones without that rule
    legal: Annotated[Array, FOUR, BLOCKS, SLOTS]
    spare_keys: Annotated[Array, HALF, 1 << SPARE_BITS, SIDES]  # a direct-mapped cache: see `legality`
    spares: Annotated[Array, FOUR, BLOCKS, SIDES, 1 << SPARE_BITS]

    score: Annotated[Array, FULL, MAX_PLAYERS]  # as `scoring.count_scores` last left it
    earned: Annotated[Array, FULL, MAX_PLAYERS]
    earned_by_matches: int  # all seats together
    earned_by_closes: int
    colour: Annotated[Array, FULL, MAX_PLAYERS]
    right_guesses: Annotated[Array, FULL, MAX_PLAYERS]

    # Strands on the table are numbered in the order of laying. A network is named for one of its strands.
    strands: int
    longest: Annotated[Array, FULL, MAX_KINDS]
    tile_strand: Annotated[Array, HALF, MAX_TILES]  # its first
    stopped: Annotated[Array, HALF, TILE_STRANDS]  # strands that the last tile met and did not continue
    network: Annotated[Array, HALF, STRANDS + 16]
    next_strand: Annotated[Array, HALF, STRANDS + 16]  # a ring of the network's strands
    twin: Annotated[Array, HALF, STRANDS + 16]
    kind: Annotated[Array, BYTE, STRANDS + 64]
    length: Annotated[Array, SHORT, STRANDS + 32]  # of a network
    open_ends: Annotated[Array, SHORT, STRANDS + 32]  # of a network

    # The bots' scratch space. Nothing in it lasts from one choice to the next.
    shortlisted: int
    shortlist: Annotated[Array, FULL, SHORTLIST]
    shortlist_worth: Annotated[Array, FULL, SHORTLIST]
    stake: Annotated[Array, FULL, MAX_KINDS]
    playable_twice: Annotated[Array, FULL, BLOCKS]
    unseen: Annotated[Array, SHORT, MAX_DESIGNS]
    listed: Annotated[Array, HALF, 4 * SLOTS]
    moves_before: Annotated[Array, HALF, BLOCKS, SLOTS]

    watched: int  # whether to keep the journal
    pause_at: int  # the driver returns to Python once the journal has this many events
    events: int
    journal: Annotated[Array, HALF, JOURNAL, 4]  # event, seat and two numbers: see `journal`

    grid: Annotated[Array, FULL, AT_RUN_TIME]


class Rows(Record):
    """A batch of games to play, and a row for each one played."""

    seed: int
    first: int  # the number of the first game
    wanted: int
    played: int
    discarded_in: Annotated[Array, FULL, MAX_DESIGNS]  # how many of the batch's games discard each design
    last_discarded: Annotated[Array, FULL, MAX_DESIGNS]  # 1 + the row of the last of them
    turns: Annotated[Array, FULL, ROWS]
    tiles_laid: Annotated[Array, FULL, ROWS]
    stuck_turns: Annotated[Array, FULL, ROWS]
    cause: Annotated[Array, FULL, ROWS]
    winners: Annotated[Array, FULL, ROWS]  # a bit for each seat
    margin: Annotated[Array, FULL, ROWS]  # the highest score minus the next
    scores: Annotated[Array, FULL, MAX_PLAYERS, ROWS]
    # The others are written only under the rules that give them a meaning.
    colours: Annotated[Array, FULL, MAX_PLAYERS, ROWS]
    ropes: Annotated[Array, FULL, MAX_PLAYERS, ROWS]
    right_guesses: Annotated[Array, FULL, ROWS]
    winners_unguessed: Annotated[Array, FULL, ROWS]  # had the guesses not counted
    aim: Annotated[Array, FULL, ROWS]
    tile_points: Annotated[Array, FULL, ROWS]  # all seats together, as are the next three
    match_points: Annotated[Array, FULL, ROWS]
    close_points: Annotated[Array, FULL, ROWS]
    penalty_points: Annotated[Array, FULL, ROWS]
