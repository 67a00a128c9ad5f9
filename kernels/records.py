"""The engine's data: the fixed `Game`, the changing `State` with its `Table`, and the `Rows` that come out.

An *edge* is a code of 8 bits: NOTHING, BLANK, then the deck's edges. A *face* has one for each side, the top
side's in its lowest byte.

An *orientation* is `design * lanes + rotation`. Designs come in *blocks* of 64. A set of a block's designs is
one word, and a set of its orientations is a Vector with one such word for each rotation.

A *cell* is an index into `Table.grid`, whose words are:

     63  62     48 47              0
    | 0 | slot + 1 | edges shown it |    empty; the slot field is 0 unless an open end faces it
    | 1 | tile + 1 |    all ones    |    taken; the tile field is 0 on the rim

A *slot* is a place in the list of open cells, and a *tile* is counted in the order of laying, from the
opening tile's 0. A *move* is `slot << MOVE_BITS | orientation`. Seats are counted from 0.
Lengths in quotes are those of the `Variant`.
"""

from typing import Annotated

from ..games.limits import MAX_DESIGNS, MAX_KINDS, MAX_PLAYERS, MAX_TILES
from .native.records import AT_RUN_TIME, BYTE, FULL, HALF, SHORT, VECTOR, Array, Record, Signal, Used

NOTHING, BLANK, FIRST_EDGE = 0, 1, 2
EDGE_CODES = 256
INDEX_BIT = 48  # of a cell's word
SLOTS = 4 * MAX_TILES + 7  # a straight line of tiles has the most open cells; one more is scratch space
TILE_STRANDS = 256
STRANDS = MAX_TILES * TILE_STRANDS
MOVE_BITS = 13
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

# A seat's bot is its index here. Each names a module in bots/.
BOTS = ("random", "greedy", "casual", "lookahead")

# What a game waits for. The decision that answers it is a move, a design to give up, a colour, or DECLINE.
DEALING, MUST_LAY, MAY_LAY, MUST_DISCARD, MUST_SWAP, MAY_SWAP, GUESS, OVER = range(8)
DECLINE, UNDECIDED = -1, -2

# How a game ends.
FINISHED, CLOSED, STARVED, TRAPPED = range(4)
CAUSES = {CLOSED: "closed", STARVED: "starved", TRAPPED: "trapped"}

KNOT_POINTS, LOOSE_POINTS = 1, -2  # under knots-tied; an open end counts as loose


class Game(Record, fixed=True):
    """A deck and rules at one player count, as `packing.pack` writes them. Threads share it.

    A field that has a rule's name gets its value, or the place of that among the rule's choices.
    """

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
    bonuses: Annotated[Array, FULL, MAX_PLAYERS]

    # The grid holds the table, or as much of it as the deck can reach, and a margin.
    stride: int
    cells: int
    origin: int
    bounded: int
    rim_edge: int  # what the rim shows: BLANK, or NOTHING where any edge may meet it
    steps: Annotated[Array, FULL, 18]  # to the cell on each side, then to those two steps away
    rim_cells: int
    rim_words: Annotated[Array, FULL, 16 * SLOTS, 2]  # each cell beside the rim, and its word

    designs: int
    blocks: int
    colours: int  # kinds, numbered as `Deck.kinds`
    start: int  # the start row's orientation, or -1 where the pile opens the table
    pile_size: int
    pile: Annotated[Array, SHORT, MAX_TILES]  # a design for each tile
    edge_codes: int
    faces: Annotated[Array, FULL, "orientations"]
    kinds: Annotated[Array, FULL, EDGE_CODES]  # the set of kinds on each edge
    # Sets of the designs of the pile, in only those rotations that look different, by [block, edge, side].
    may_fit: Annotated[Array, FULL, "blocks"]  # those that match some open end
    fits: Annotated[Array, VECTOR, "blocks", EDGE_CODES, "sides"]  # those that may touch that edge there
    blank_on: Annotated[Array, VECTOR, "blocks", "sides"]
    # The same for the designs that `keep_open` counts on, which differ only in a probe: see `pack_probe`.
    filler_fits: Annotated[Array, VECTOR, "blocks", EDGE_CODES, "sides"]
    filler_bears: Annotated[Array, VECTOR, "blocks", EDGE_CODES, "sides"]  # those that have that edge there

    tile_points: Annotated[Array, FULL, "designs"]  # under knots-tied, what its marks are worth
    match_points: Annotated[Array, FULL, EDGE_CODES]
    close_points: Annotated[Array, FULL, MAX_KINDS]
    finishers: Annotated[Array, FULL, "blocks"]  # the designs that could meet the aim of knots-tied

    # Strands are listed only for the kinds whose networks score.
    scored_kinds: int
    strand_count: Annotated[Array, SHORT, "designs"]
    strand_kind: Annotated[Array, BYTE, TILE_STRANDS, "designs"]
    strand_is_knot: Annotated[Array, BYTE, TILE_STRANDS, "designs"]
    strand_twin: Annotated[Array, BYTE, TILE_STRANDS, "designs"]  # a ring of the tile's strands of a kind
    strand_sides: Annotated[Array, BYTE, TILE_STRANDS, "orientations"]  # a bit for each side
    strand_at: Annotated[Array, BYTE, MAX_KINDS, "orientations", "sides"]  # which strand has that end


class _TableSpace(Record, copied=False):
    spare_keys: Annotated[Array, FULL, 1 << SPARE_BITS, "sides"]  # a direct-mapped cache: see `legality`
    spares: Annotated[Array, VECTOR, "blocks", "sides", 1 << SPARE_BITS]
    grid: Annotated[Array, FULL, AT_RUN_TIME]  # `copy_table` copies the part that is in use


class Table(_TableSpace):
    """The tiles that are laid, where more may go, and the networks that they make."""

    tiles: int  # the opening tile included
    tile_cell: Annotated[Array, HALF, Used(MAX_TILES, "tiles")]
    tile_orientation: Annotated[Array, SHORT, Used(MAX_TILES, "tiles")]
    tile_seat: Annotated[Array, BYTE, Used(MAX_TILES, "tiles")]

    open_count: int
    playable: Annotated[Array, FULL, "blocks"]  # the designs that have a legal placement
    open_cell: Annotated[Array, HALF, Used(SLOTS, "open_count")]
    open_kinds: Annotated[Array, FULL, Used(SLOTS, "open_count")]  # what a tile there continues, or all ones
    legal: Annotated[Array, VECTOR, "blocks", Used(SLOTS, "open_count")]

    # Strands are numbered in the order of laying. A network is named for one of its strands.
    strands: int
    longest: Annotated[Array, SHORT, MAX_KINDS]
    tile_strand: Annotated[Array, HALF, Used(MAX_TILES, "tiles")]  # its first
    stopped_count: int  # of the networks that the last tile met and did not continue
    stopped: Annotated[Array, HALF, Used(TILE_STRANDS, "stopped_count")]
    network: Annotated[Array, HALF, Used(STRANDS + 16, "strands")]
    next_strand: Annotated[Array, HALF, Used(STRANDS + 16, "strands")]  # a ring of the network's strands
    twin: Annotated[Array, HALF, Used(STRANDS + 16, "strands")]
    kind: Annotated[Array, BYTE, Used(STRANDS + 64, "strands")]
    length: Annotated[Array, SHORT, Used(STRANDS + 32, "strands")]  # of a network
    open_ends: Annotated[Array, SHORT, Used(STRANDS + 32, "strands")]  # of a network


class _Tables(Record, copied=False, fixed=True):
    tables: Annotated[Array, Table, MAX_PLAYERS]


class _StateSpace(Record, copied=False):
    """Who plays and watches a game, and the bots' scratch space. None of it is part of the game."""

    bots: Annotated[Array, FULL, MAX_PLAYERS]
    budgets: Annotated[Array, FULL, MAX_PLAYERS]  # rollouts for each decision; 0 for a bot that needs none
    decision: int  # one made outside the driver's loop, or UNDECIDED
    halted: Signal

    shortlisted: int
    shortlist: Annotated[Array, FULL, SHORTLIST]
    shortlist_worth: Annotated[Array, FULL, SHORTLIST]
    stake: Annotated[Array, FULL, MAX_KINDS]
    playable_twice: Annotated[Array, FULL, "blocks"]
    unseen: Annotated[Array, SHORT, "designs"]
    listed: Annotated[Array, HALF, 8 * SLOTS]
    moves_before: Annotated[Array, HALF, "blocks", SLOTS]

    watched: int  # whether to keep the journal
    pause_at: int  # the driver returns to Python at a choice once the journal has this many events
    events: int
    journal: Annotated[Array, HALF, JOURNAL, 4]  # event, seat and two numbers: see `events`


class State(_Tables, _StateSpace):
    """One game in progress. It serves one `Game` and one thread."""

    choice: int  # what the game waits for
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

    pile_size: int
    discards: int
    hand_size: Annotated[Array, FULL, MAX_PLAYERS]
    holds: Annotated[Array, FULL, "blocks", MAX_PLAYERS]  # the set of designs in each hand
    copies: Annotated[Array, SHORT, MAX_PLAYERS, "designs"]
    pile: Annotated[Array, SHORT, Used(MAX_TILES, "pile_size")]  # a bag: the order means nothing
    discarded: Annotated[Array, SHORT, Used(MAX_TILES, "discards")]

    score: Annotated[Array, FULL, MAX_PLAYERS]  # as `count_scores` last left it
    earned: Annotated[Array, FULL, MAX_PLAYERS]
    earned_by_matches: int  # all seats together
    earned_by_closes: int
    colour: Annotated[Array, FULL, MAX_PLAYERS]
    right_guesses: Annotated[Array, FULL, MAX_PLAYERS]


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
