"""What stays the same through all the games of a run."""

from typing import Annotated

from ...games.limits import (
    MAX_EDGE_ENDS,
    MAX_GOAL_STRANDS,
    MAX_GOALS,
    MAX_KINDS,
    MAX_PLAYERS,
    MAX_STRANDS,
    MAX_TILES,
)
from ..codes import DIGEST_WEIGHTS, FORMULA_COUNT, PAYEES, STEP_COLUMNS, TIMES_TO_PAY
from ..features import MAX_SOURCES, TRAITS
from ..native.records import BYTE, FULL, HALF, SHORT, VECTOR, Array, Record
from ..steps import NEAR_DOMINO
from .sizes import EDGE_CODES, MOST_ENDS_AWAITED, SLOTS, STEPS


class PackedGame(Record, fixed=True):
    """A deck and rules at one player count, as `packing.pack` writes them. Threads share it.

    Its fields come in groups, each written by one file of `packing`:

        | rules | grid and board | faces | points | strands | predictions | goals | formulas | sources |

    A field that has a rule's name gets its value, or the place of that among the rule's choices. An array is
    indexed as its shape reads: one of "orientations" has an entry for each orientation, and so on. A plural
    name on a single word, such as `scored_kinds`, is a set unless its comment says that it counts. `codes`
    defines edges, orientations, blocks and cells.
    """

    players: int  # how many
    own_tables: int
    hand: int
    set_aside: int
    to_play: int  # tiles that neither open a table nor are set aside
    market: int
    market_refill: int
    line: int  # its length, in a draft
    followers: int  # how many each player has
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
    shared_cards: int  # how many, as is the next
    secret_cards: int
    guesses: int  # how many are made in a game
    hand_penalty: int  # for each tile in hand, under any scoring
    bonuses: Annotated[Array, FULL, MAX_PLAYERS]

    # The grid holds the table, or as much of it as the deck can reach, and a margin.
    stride: int  # the cells in a row
    cells: int  # how many
    most_tiles: int  # that any one table can come to hold; each half of a domino is one
    origin: int  # the cell (0, 0), where any opening tile lies
    bounded: int  # whether tiles can reach the rim
    rim_edge: int  # what the rim shows: BLANK, or NOTHING where any edge may meet it
    steps: Annotated[Array, FULL, 18]  # to the cell on each side, then to those two steps away
    around: Annotated[Array, FULL, 8]  # to the cells round a site
    near_domino: Annotated[Array, FULL, 2 * NEAR_DOMINO]  # from a flat one's cell, then from an upright one's
    frame_guard: int  # the bits that show a step to go west or north (`board/frame`); 0 without a frame
    frame_columns: int  # the bits of a cell that hold its x; all ones if there is no frame
    frame_span: int  # the step from a frame's first cell to its last
    rim_cells: int  # how many of the next are in use
    rim_words: Annotated[Array, FULL, 16 * SLOTS, 2]  # each cell beside the rim, and its word

    # A board may have printed tiles, marks on its cells, and no opening tile.
    has_opening: int
    printed: int  # how many tiles; on a table they come straight after any opening tile
    printed_cell: Annotated[Array, HALF, "formula_tiles"]
    printed_orientation: Annotated[Array, SHORT, "formula_tiles"]
    board_mark: Annotated[Array, FULL, "board_cells"]  # by cell: the set that has its mark, if it has one

    designs: int  # how many, as are the next three
    blocks: int
    kind_count: int  # they are numbered as `Setup.kinds`
    colours: int
    every_colour: int  # the set of them
    start: int  # the start row's orientation, or -1 where the pile opens the table
    pile_size: int
    pile: Annotated[Array, SHORT, MAX_TILES]  # a design for each tile
    copies: Annotated[Array, SHORT, "designs"]  # of each design in the pile
    design_kinds: Annotated[Array, FULL, "designs"]  # the set of kinds on each
    rank: Annotated[Array, FULL, "designs"]  # which orders a draft's line
    edge_codes: int  # how many are in use
    faces: Annotated[Array, FULL, "orientations"]
    face_kinds: Annotated[Array, FULL, "orientations"]  # the set of those on its sides, and its site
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
    # The same as `fits`, for the designs that `keep_open` counts on. They differ only after `pack_probe`.
    filler_fits: Annotated[Array, VECTOR, "blocks", EDGE_CODES, "sides"]
    filler_bears: Annotated[Array, VECTOR, "blocks", EDGE_CODES, "sides"]  # those that have that edge there

    tile_points: Annotated[Array, FULL, "designs"]  # under knots-tied, what its marks are worth
    match_points: Annotated[Array, FULL, EDGE_CODES]
    agrees: Annotated[Array, BYTE, EDGE_CODES, EDGE_CODES]  # 1 if two edges count for the word `matches`
    close_points: Annotated[Array, FULL, MAX_KINDS]
    lively_kinds: int  # those whose networks may pay more for another tile
    weighs_lengths: int  # whether networks may score in any way but by goals; for bots, as is the next
    weighs_opening: int  # whether it may matter which networks lie on the opening tile
    counts_closes: int  # whether closing a network can earn anything, or a formula asks about it
    counts_contacts: int  # whether what a tile touches can earn anything
    finishers: Annotated[Array, FULL, "blocks"]  # the designs that could meet the aim of knots-tied

    # A *strand* is a connected piece of one kind on one tile, and an *end* is where it meets an edge. Both
    # are listed only for the kinds whose networks score. An edge's ends are in order of kind.
    scored_kinds: int
    last_unscored_edge: int  # edges with higher codes have ends
    mirror: Annotated[Array, BYTE, EDGE_CODES]  # the edge that has the same lanes in reverse
    end_count: Annotated[Array, BYTE, EDGE_CODES]
    end_kind: Annotated[Array, BYTE, MAX_EDGE_ENDS, EDGE_CODES]
    end_facing: Annotated[Array, BYTE, MAX_EDGE_ENDS, EDGE_CODES]  # which end of the mirror image faces it
    first_end: Annotated[Array, BYTE, MAX_KINDS, EDGE_CODES]  # the first of that kind on that edge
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
    claimable: Annotated[Array, FULL, "orientations"]  # the strands that a follower could be paid for
    strand_borders: Annotated[Array, FULL, MAX_GOAL_STRANDS, "orientations"]  # those of its own tile
    sides_beside: Annotated[Array, BYTE, "orientations"]  # those that may touch a kind asked about
    symbols: int  # how many the formulas name
    marks: Annotated[Array, BYTE, "orientations"]  # a mark is one symbol's copies at one place of a tile
    mark_symbol: Annotated[Array, BYTE, MAX_GOAL_STRANDS, "orientations"]
    mark_copies: Annotated[Array, FULL, MAX_GOAL_STRANDS, "orientations"]
    mark_strands: Annotated[Array, FULL, MAX_GOAL_STRANDS, "orientations"]  # those that it counts for
    with_contents: Annotated[Array, FULL, "orientations"]  # the strands that a symbol or a builder counts for
    builders: int  # the number of seats, if any goal pays builders
    asks_loop: int  # whether any formula has the word `loop`

    # For `greedy`. Chances are by turns left, kind and open ends. `bots/prediction/payoffs` explains digests.
    is_predicted: int  # whether its predictions cover this game
    closing_chances: Annotated[Array, SHORT, MAX_TILES + 1, MAX_KINDS, MOST_ENDS_AWAITED + 1]
    digest_weights: Annotated[Array, FULL, DIGEST_WEIGHTS]
    strand_digest: Annotated[Array, FULL, MAX_GOAL_STRANDS, "orientations"]  # of its symbols

    goals: int  # how many
    earning: int  # the set of those that are no tie-break
    end_goals: int  # those that are settled at the end: of `when = end`, and the records
    record_goals: int  # those of `laid` or `closed` that have prizes or take the best
    pattern_goals: int  # those that have `each`, `groups` or `lines`
    tile_goals: int  # those that have none of those, and no `of`
    cards: int  # those that are cards
    borders_asked: Annotated[Array, FULL, MAX_KINDS]  # by the earning goals of a kind
    kinds_awaited: int  # those that some goal pays for on closing
    # The sets of the goals that have each kind in `of`, each `when` and each `to`; then each goal's own keys.
    goals_of: Annotated[Array, FULL, MAX_KINDS]
    goals_when: Annotated[Array, FULL, TIMES_TO_PAY]
    goals_to: Annotated[Array, FULL, PAYEES]
    goal_to: Annotated[Array, FULL, "goals"]
    goal_take: Annotated[Array, FULL, "goals"]
    goal_pattern: Annotated[Array, FULL, "goals"]
    record_number: Annotated[Array, FULL, "goals"]  # a record's place among the records
    goal_borders: Annotated[Array, FULL, "goals"]  # the kinds that its formula asks `beside` about
    prize_count: Annotated[Array, FULL, "goals"]
    prizes: Annotated[Array, FULL, "goals", MAX_PLAYERS]
    tie_breaks: int  # how many
    tie_break: Annotated[Array, FULL, "goals"]  # their goals, in the order in which they count

    # Formulas, by the numbers that `codes` gives them.
    has_may_lay: int
    has_must_lay: int
    has_again: int
    sifts_moves: int  # whether it has either of the first two
    seeing_goals: int  # the set of those whose points need `work_out`, since `evaluate` sees no table
    goals_asked: int  # the set of those that the word `paid` names
    first_step: Annotated[Array, FULL, FORMULA_COUNT + 1]  # of each formula, in `formula_steps`
    formula_result: Annotated[Array, FULL, FORMULA_COUNT]  # a place in `State.values`, as a step's operands
    formula_steps: Annotated[Array, SHORT, STEPS, STEP_COLUMNS]
    number_count: int  # how many of the next are in use
    numbers: Annotated[Array, FULL, STEPS]  # the formulas' own, and their parameters
    # A formula's *readings* are its words and sums that are inside no sum.
    first_reading: Annotated[Array, FULL, MAX_GOALS + 1]  # of each goal's points, in the next
    reading_place: Annotated[Array, SHORT, STEPS]  # where each is in `State.values`, once the formula has run
    reading_is_sum: Annotated[Array, BYTE, STEPS]

    # For bots: the sources of points, as `features` describes them. A set of sources is one word.
    sources: int  # how many
    closing_source: int  # that of `close_points`, or -1
    margin_sources: int  # those whose pay for a subject is part of the score at the end
    tie_sources: int  # the tie-breaks that bots play for, which they do only where no goal earns
    prize_sources: int
    whole_sources: int  # the goals that need FORMULAS; they are in neither `margin_sources` nor the last
    contests: int  # those that pay prizes, or only for a player's best subject
    tile_sources: int  # those that pay for all of a player's tiles
    opening_sources: int  # those that cover only the networks on the opening tile
    border_sources: int  # those whose formulas ask what a network borders
    bordered_kinds: int  # the kinds that those ask about
    tiles_subject: int  # the name of a player's tiles as a subject, which no network can have
    sources_of: Annotated[Array, FULL, MAX_KINDS]
    sources_when: Annotated[Array, FULL, TIMES_TO_PAY]
    sources_to: Annotated[Array, FULL, PAYEES]
    source_when: Annotated[Array, BYTE, MAX_SOURCES]
    source_to: Annotated[Array, BYTE, MAX_SOURCES]
    source_take: Annotated[Array, BYTE, MAX_SOURCES]
    source_symbols: Annotated[Array, FULL, MAX_SOURCES]  # the set of those that its formula names
    source_borders: Annotated[Array, FULL, MAX_SOURCES]  # the set of kinds that it asks `beside` about
    kind_supply: Annotated[Array, FULL, MAX_KINDS]  # strands of the kind for each tile, in parts of UNIT
    symbol_supply: Annotated[Array, FULL, MAX_KINDS]  # the same of the symbols on those strands
    usual_claim: int  # about what a follower earns, in parts of UNIT
    edges_may_differ: int  # whether a tile may touch a network and not continue it
    rival_stake: int  # what a point for one rival is worth to a player, in parts of `features.UNIT`
    draws_each: int  # about how many tiles a player gets to choose from in a game
    is_hard_to_guess: int  # whether goals pay for more than networks and contacts, by which moves are picked
    room_matters: int  # whether it is worth counting the cells that can be filled
    traits: Annotated[Array, FULL, "designs", TRAITS]  # what bots value a design by: see `features`
