"""The engine's data: the fixed `Game`, the changing `State` with its `Table`s, and the `Rows` that come out.

`codes` says what the numbers mean. Lengths in quotes are those of the `Variant`.
"""

from typing import Annotated

from ..games.limits import (
    MAX_DESIGNS,
    MAX_EDGE_ENDS,
    MAX_GOAL_STRANDS,
    MAX_GOALS,
    MAX_KINDS,
    MAX_PLAYERS,
    MAX_STRANDS,
    MAX_TILES,
)
from .board.steps import NEAR_DOMINO
from .codes import BUILT, NUMBERS
from .native.records import AT_RUN_TIME, BYTE, FULL, HALF, SHORT, VECTOR, Array, Record, Signal, Used

EDGE_CODES = 256
SLOTS = 4 * MAX_TILES + 7  # a straight line of tiles has the most open cells
NO_SLOT = SLOTS - 1  # is never used, so that nothing is legal there
STRANDS = MAX_TILES * MAX_STRANDS
MOST_TOUCHED = 6 * MAX_EDGE_ENDS + 8  # networks that one move can meet: by its ends, and as sites around it
STEPS = 200 * MAX_GOALS  # of all formulas; none has more steps or numbers than characters
LINE = 2 * MAX_PLAYERS
SPARE_BITS = 11
PAYOFF_BITS = 13
SHORTLIST = 6
MOST_ENDS_AWAITED = 12  # to a bot, a network with more open ends is as likely to close
LISTED = 8 * SLOTS  # moves
MOST_MET = 62  # networks, and strands of a tile, that a bot looks at for one move
ROWS = 8200  # not a power of two, so that the columns do not share cache sets
JOURNAL = 1 << 17
SCRIPT = 1 << 16


class Game(Record, fixed=True):
    """A deck and rules at one player count, as `packing.pack` writes them. Threads share it.

    A field that has a rule's name gets its value, or the place of that among the rule's choices.
    """

    players: int
    own_tables: int
    hand: int
    set_aside: int
    to_play: int  # tiles that neither open a table nor are set aside
    market: int
    market_refill: int
    line: int  # its length, in a draft
    followers: int
    rounds: int
    points_to_win: int
    open_hands: int
    draw: int
    tiles_per_turn: int
    one_kind_per_turn: int
    stuck: int
    keep_open: int
    ending: int
    equal_turns: int
    scoring: int
    ties: int
    rope: int
    rope_breaks_ties: int
    open_colours: int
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
    around: Annotated[Array, FULL, 8]  # to the cells round a site
    near_domino: Annotated[Array, FULL, 2 * NEAR_DOMINO]  # from a flat one's cell, then from an upright one's
    frame_guard: int  # see `frame`; 0 if there is none
    frame_columns: int  # the bits of a cell that hold its x; all ones if there is no frame
    frame_span: int  # the step from a frame's first cell to its last
    rim_cells: int
    rim_words: Annotated[Array, FULL, 16 * SLOTS, 2]  # each cell beside the rim, and its word

    designs: int
    blocks: int
    kind_count: int  # they are numbered as `Setup.kinds`
    colours: int
    start: int  # the start row's orientation, or -1 where the pile opens the table
    pile_size: int
    pile: Annotated[Array, SHORT, MAX_TILES]  # a design for each tile
    design_kinds: Annotated[Array, FULL, "designs"]
    rank: Annotated[Array, FULL, "designs"]
    edge_codes: int
    faces: Annotated[Array, FULL, "orientations"]
    end_sides: Annotated[Array, BYTE, "orientations"]  # those that are not blank, a bit for each
    other_half: Annotated[Array, BYTE, "orientations"]  # the side on which it lies, as a bit; 0 if none does
    kinds: Annotated[Array, FULL, EDGE_CODES]  # the set of kinds on each edge
    # Sets of the designs of the pile, in only those rotations that look different, by [block, edge, side].
    may_fit: Annotated[Array, FULL, "blocks"]  # those that match some open end
    fits: Annotated[Array, VECTOR, "blocks", EDGE_CODES, "sides"]  # those that may touch that edge there
    blank_on: Annotated[Array, VECTOR, "blocks", "sides"]
    # Under `must_match = one`, `fits` has those that fail an open end instead, and this has them all.
    inverse: Annotated[Array, VECTOR, "blocks"]
    other_half_fits: Annotated[Array, VECTOR, "blocks", EDGE_CODES]  # as `fits`, of a domino's other half
    lying_across: Annotated[Array, VECTOR, "blocks", 16]  # by a set of sides: dominoes over one, and singles
    singles: Annotated[Array, VECTOR, "blocks"]  # among dominoes, the single squares
    # The same as `fits` for the designs that `keep_open` counts on, which differ only in a probe: see
    # `pack_probe`.
    filler_fits: Annotated[Array, VECTOR, "blocks", EDGE_CODES, "sides"]
    filler_bears: Annotated[Array, VECTOR, "blocks", EDGE_CODES, "sides"]  # those that have that edge there

    tile_points: Annotated[Array, FULL, "designs"]  # under knots-tied, what its marks are worth
    match_points: Annotated[Array, FULL, EDGE_CODES]
    close_points: Annotated[Array, FULL, MAX_KINDS]
    lively_kinds: int  # those whose networks may pay more for another tile
    weighs_lengths: int  # whether networks score in any way but by goals
    weighs_opening: int  # whether it matters which networks lie on the opening tile
    counts_closes: int  # whether closing a network can earn anything
    counts_contacts: int  # whether what a tile touches can earn anything
    finishers: Annotated[Array, FULL, "blocks"]  # the designs that could meet the aim of knots-tied

    # Ends and strands are listed only for the kinds whose networks score. An edge's ends are in order of
    # kind.
    scored_kinds: int
    last_unscored_edge: int
    mirror: Annotated[Array, BYTE, EDGE_CODES]
    end_count: Annotated[Array, BYTE, EDGE_CODES]
    end_kind: Annotated[Array, BYTE, MAX_EDGE_ENDS, EDGE_CODES]
    end_facing: Annotated[Array, BYTE, MAX_EDGE_ENDS, EDGE_CODES]  # which end of the mirror image faces it
    first_end: Annotated[Array, BYTE, MAX_KINDS, EDGE_CODES]
    kind_ends: Annotated[Array, BYTE, MAX_KINDS, EDGE_CODES]  # how many
    strand_count: Annotated[Array, SHORT, "orientations"]  # a site is the last, and has no ends
    strand_kind: Annotated[Array, BYTE, MAX_STRANDS, "orientations"]
    strand_is_knot: Annotated[Array, BYTE, MAX_STRANDS, "orientations"]
    strand_twin: Annotated[Array, BYTE, MAX_STRANDS, "orientations"]  # a ring of the tile's strands of a kind
    strand_sides: Annotated[Array, BYTE, MAX_STRANDS, "orientations"]  # a bit for each side
    strand_ends: Annotated[Array, FULL, MAX_STRANDS, "orientations"]  # how many, a byte for each side
    strand_at: Annotated[Array, BYTE, MAX_EDGE_ENDS, "orientations", "sides"]  # which strand has that end

    # Only in a game with goals. A set of a tile's strands, or of goals, is one word.
    has_sites: int
    has_site: Annotated[Array, BYTE, "orientations"]
    claimable: Annotated[Array, FULL, "orientations"]
    strand_borders: Annotated[Array, FULL, MAX_GOAL_STRANDS, "orientations"]  # those of its own tile
    sides_beside: Annotated[
        Array, BYTE, "orientations"
    ]  # those that may touch a kind that `beside` asks about
    symbols: int
    marks: Annotated[Array, BYTE, "orientations"]  # a mark is one symbol's copies at one place of a tile
    mark_symbol: Annotated[Array, BYTE, MAX_GOAL_STRANDS, "orientations"]
    mark_copies: Annotated[Array, FULL, MAX_GOAL_STRANDS, "orientations"]
    mark_strands: Annotated[Array, FULL, MAX_GOAL_STRANDS, "orientations"]  # those that it counts for
    with_contents: Annotated[Array, FULL, "orientations"]  # the strands that a symbol or a builder counts for
    builders: int  # the number of seats, if any goal pays builders
    asks_loop: int
    # For bots. The chances are by turns left, kind and open ends; `bots/payoffs` has the use of the others.
    closing_chances: Annotated[Array, SHORT, MAX_TILES + 1, MAX_KINDS, 16]
    weights: Annotated[Array, FULL, BUILT + MAX_PLAYERS]
    strand_digest: Annotated[Array, FULL, MAX_GOAL_STRANDS, "orientations"]  # of its symbols

    goals: int  # how many
    earning: int  # the set of those that are no tie-break
    tile_goals: int  # those that have no `of`
    best_goals: int  # those that take only the best
    borders_asked: Annotated[Array, FULL, MAX_KINDS]  # by the earning goals of a kind
    kinds_awaited: (
        int  # those whose worth depends on how many open ends they have, and not just on having any
    )
    goals_of: Annotated[Array, FULL, MAX_KINDS]
    goals_when: Annotated[Array, FULL, 3]
    goals_to: Annotated[Array, FULL, 4]
    goal_to: Annotated[Array, FULL, "goals"]
    goal_take: Annotated[Array, FULL, "goals"]
    goal_borders: Annotated[Array, FULL, "goals"]  # the kinds that its formula asks `beside` about
    prize_count: Annotated[Array, FULL, "goals"]
    prizes: Annotated[Array, FULL, "goals", MAX_PLAYERS]
    tie_breaks: int
    tie_break: Annotated[Array, FULL, "goals"]
    first_step: Annotated[Array, FULL, MAX_GOALS + 1]
    goal_result: Annotated[Array, FULL, "goals"]  # a place in `State.values`, as are a step's last four
    formula_steps: Annotated[Array, SHORT, STEPS, 5]  # operation, three operands, outcome
    numbers: Annotated[Array, FULL, STEPS]  # the formulas' own, and their parameters


class _TableSpace(Record, copied=False):
    spare_keys: Annotated[Array, FULL, 1 << SPARE_BITS, "sides"]  # a direct-mapped cache: see `legality`
    spares: Annotated[Array, VECTOR, "blocks", "sides", 1 << SPARE_BITS]
    # For each network, the last time that a walk came to it, or that a bot weighed it.
    clock: int
    visited: Annotated[Array, FULL, "goal_strands"]
    weighed: Annotated[Array, FULL, "goal_strands"]
    worth: Annotated[Array, FULL, "goal_strands"]
    digest: Annotated[Array, FULL, "goal_strands"]
    due: Annotated[Array, HALF, "goal_strands"]  # networks that are being paid for
    grid: Annotated[Array, FULL, AT_RUN_TIME]  # `copy_table` copies the part that is in use


class Table(_TableSpace):
    """The tiles that are laid, where more may go, and the networks that they make."""

    tiles: int  # the opening tile included; each half of a domino is one
    newest: int  # the first of those that the last move laid
    first_in_frame: int  # the corners of the rectangle in which the frame leaves room
    last_in_frame: int
    tile_cell: Annotated[Array, HALF, Used("tiles", "tiles")]
    tile_orientation: Annotated[Array, SHORT, Used("tiles", "tiles")]
    tile_seat: Annotated[Array, BYTE, Used("tiles", "tiles")]

    open_count: int
    playable: Annotated[Array, FULL, "blocks"]  # the designs that have a legal placement
    open_cell: Annotated[Array, HALF, Used(SLOTS, "open_count")]
    open_kinds: Annotated[Array, FULL, Used(SLOTS, "open_count")]  # what a tile there continues, or all ones
    legal: Annotated[Array, VECTOR, "blocks", Used(SLOTS, "open_count")]

    # Strands are numbered in the order of laying. A network is named for one of its strands.
    strands: int
    longest: Annotated[Array, SHORT, MAX_KINDS]
    tile_strand: Annotated[Array, HALF, Used("tiles", "tiles")]  # its first
    stopped_count: int  # of the networks that the last tile met and did not continue
    stopped: Annotated[Array, HALF, Used(MOST_TOUCHED, "stopped_count")]
    closed_count: int  # of the networks that the last move closed
    closed: Annotated[Array, HALF, Used(MOST_TOUCHED + MAX_STRANDS, "closed_count")]
    network: Annotated[Array, HALF, Used(STRANDS + 16, "strands")]
    next_strand: Annotated[Array, HALF, Used(STRANDS + 16, "strands")]  # a ring of the network's strands
    twin: Annotated[Array, HALF, Used(STRANDS + 16, "strands")]
    kind: Annotated[Array, BYTE, Used(STRANDS + 64, "strands")]
    length: Annotated[Array, SHORT, Used(STRANDS + 32, "strands")]  # of a network
    open_ends: Annotated[Array, SHORT, Used(STRANDS + 32, "strands")]  # of a network; a site's empty cells

    # Only in a game with goals. They are zero until set, and all but the first two arrays are of a network.
    goal_strands: int
    strand_tile: Annotated[Array, SHORT, Used("goal_strands", "goal_strands")]
    has_contents: Annotated[Array, BYTE, Used("goal_strands", "goal_strands")]  # any symbol, or a builder
    is_site: Annotated[Array, BYTE, Used("goal_strands", "goal_strands")]
    is_broken: Annotated[Array, BYTE, Used("goal_strands", "goal_strands")]  # it can never be a loop
    followers: Annotated[Array, FULL, Used("goal_strands", "goal_strands")]
    symbols: Annotated[Array, FULL, Used("symbol_counts", "symbol_counts")]  # by network, then by symbol
    symbol_counts: int
    built: Annotated[
        Array, SHORT, Used("built_counts", "built_counts")
    ]  # its tiles, by network, then by seat
    built_counts: int


class _StateSetup(Record, copied=False, fixed=True):
    tables: Annotated[Array, Table, MAX_PLAYERS]  # by seat; a shared table is every seat's
    watched: int  # whether to keep the journal


class _StateSpace(Record, copied=False):
    """Who plays and watches a game, and the bots' scratch space. None of it is part of the game."""

    bots: Annotated[Array, FULL, MAX_PLAYERS]
    budgets: Annotated[Array, FULL, MAX_PLAYERS]  # rollouts for each decision; 0 for a bot that needs none
    decision: int  # one made outside the driver's loop, or UNDECIDED
    halted: Signal

    shortlisted: int
    shortlist: Annotated[Array, FULL, SHORTLIST]
    shortlist_worth: Annotated[Array, FULL, SHORTLIST]
    offer_worth: Annotated[Array, FULL, LINE]
    growth: int  # what a part of a rope's room to grow is worth
    stake: Annotated[Array, FULL, MAX_KINDS]
    playable_twice: Annotated[Array, FULL, "blocks"]
    unseen_count: int
    unseen_tiles: Annotated[Array, SHORT, MAX_TILES]
    unseen: Annotated[Array, SHORT, "designs"]
    listed: Annotated[Array, HALF, LISTED]
    listed_worth: Annotated[Array, FULL, LISTED]
    wanted: Annotated[Array, FULL, "blocks"]
    slots: Annotated[Array, SHORT, SLOTS]
    promise: Annotated[Array, FULL, SLOTS]
    anywhere: Annotated[Array, FULL, "designs"]
    moves_before: Annotated[Array, HALF, "blocks", SLOTS]
    # The networks that a move would meet, and for each of its strands: see `bots/encounter`.
    met: int
    met_network: Annotated[Array, FULL, MOST_MET]
    met_ends: Annotated[Array, FULL, MOST_MET + 1]  # in this and the next six, the last place stays 0
    met_length: Annotated[Array, FULL, MOST_MET + 1]
    met_open_ends: Annotated[Array, FULL, MOST_MET + 1]
    met_followers: Annotated[Array, FULL, MOST_MET + 1]
    met_is_broken: Annotated[Array, FULL, MOST_MET + 1]
    met_worth: Annotated[Array, FULL, MOST_MET + 1]
    met_digest: Annotated[Array, FULL, MOST_MET + 1]
    met_place: Annotated[Array, BYTE, STRANDS]
    faced: int  # ends
    faced_place: Annotated[Array, BYTE, MOST_TOUCHED]
    faced_edge: Annotated[Array, BYTE, MOST_TOUCHED]
    faced_side: Annotated[Array, BYTE, MOST_TOUCHED]
    faced_end: Annotated[Array, BYTE, MOST_TOUCHED]  # of that edge; for a domino, the half that it faces
    empty_sides: Annotated[Array, FULL, 2]  # of each half
    sides_touching: int
    live_sides: int  # those on which the tile's ends would be open, or joined
    joins: Annotated[Array, FULL, MAX_STRANDS]
    # What a bot expects of the rest of the game: see `bots/outlook`.
    weighing: int
    turns_left: int
    will_grow: int  # whether an open network may count on its owner for another tile
    follower_cost: int
    typical_pay: int
    kind_key: Annotated[Array, FULL, MAX_KINDS]
    payoffs: Annotated[Array, FULL, 1 << PAYOFF_BITS, 5]
    border_keys: Annotated[Array, FULL, 256]
    border_counts: Annotated[Array, FULL, 256, 2]

    # Scratch space of the scoring.
    values: Annotated[Array, FULL, NUMBERS + 2 * STEPS]
    standing: Annotated[Array, FULL, MAX_PLAYERS]  # what seats are being ranked by
    has_best: Annotated[Array, FULL, "goals", MAX_PLAYERS]  # a set of kinds
    best: Annotated[Array, FULL, "goals", MAX_PLAYERS, MAX_KINDS]
    best_network: Annotated[Array, HALF, "goals", MAX_PLAYERS, MAX_KINDS]

    pause_at: int  # the driver returns to Python at a choice once the journal has this many events
    itemised: int  # whether the journal has every payment too
    events: int
    journal: Annotated[Array, FULL, JOURNAL, 4]  # event, seat and two numbers: see `events`
    scripted: int  # how many of a watched game's next tiles are not left to chance
    scripted_colours: int
    script: Annotated[Array, SHORT, SCRIPT]  # their designs, the next one last


class State(_StateSetup, _StateSpace):
    """One game in progress. It serves one `Game` and one thread."""

    choice: int  # what the game waits for
    seat: int
    in_turn: int
    owes_draw: int
    is_yet_to_lay: int  # the turn goes back to drawing and laying after this decision
    claims: int  # the strands that a follower may go on, while the mover decides
    lays_left: int  # in this turn
    turn_kinds: int  # the kinds that every tile of this turn has continued
    turns: int
    last_turn: int  # the number of turns that finishes the game, or -1
    stuck_turns: int
    last_turns: int  # turns begun in the last round
    someone_out: int
    guesses_made: int
    guesser: int
    suspect: int
    cause: int
    pile_chance: int  # two random streams, so that no bot's dice move the pile
    bot_chance: int

    pile_size: int  # with the market
    market_size: int
    laid: int
    discards: int
    hand_size: Annotated[Array, FULL, MAX_PLAYERS]
    holds: Annotated[Array, FULL, "blocks", MAX_PLAYERS]  # the set of designs in each hand
    copies: Annotated[Array, SHORT, MAX_PLAYERS, "designs"]
    pile: Annotated[Array, SHORT, Used(MAX_TILES, "pile_size")]  # a bag, but the market is its end
    discarded: Annotated[Array, SHORT, Used(MAX_TILES, "discards")]
    shown: int  # tiles of all the draft's lines so far; turn N lays tile N
    free_places: int  # in the newest line
    drafted: Annotated[Array, SHORT, Used(MAX_TILES, "shown")]
    drafter: Annotated[Array, BYTE, Used(MAX_TILES, "shown")]

    score: Annotated[Array, FULL, MAX_PLAYERS]  # as `count_scores` last left it
    earned: Annotated[Array, FULL, MAX_PLAYERS]
    earned_by_tiles: int  # all seats together, as are the next two
    earned_by_matches: int
    earned_by_closes: int
    touching: int  # of the last move, as are the next two
    matches: int
    match_points: int
    goal_points: Annotated[
        Array, FULL, "goals", MAX_PLAYERS
    ]  # an end goal's as `count_scores` last left them
    followers_left: Annotated[Array, FULL, MAX_PLAYERS]
    followers_placed: int  # all seats together, as is the next
    lays_without_follower: int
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
    goal_points: Annotated[Array, FULL, MAX_GOALS, MAX_PLAYERS, ROWS]
    discards: Annotated[Array, FULL, ROWS]
    followers_placed: Annotated[Array, FULL, ROWS]  # all seats together, as is the next
    lays_without_follower: Annotated[Array, FULL, ROWS]  # tiles laid by a player who had none left
    # For each place in a draft's line, sums over the game's lines of how its taker ended.
    place_wins: Annotated[Array, FULL, LINE, ROWS]  # in parts of WHOLE_WIN
    place_scores: Annotated[Array, FULL, LINE, ROWS]
