"""A game in progress, who plays and watches it, and their scratch space."""

from typing import Annotated

from ...games.limits import MAX_KINDS, MAX_PLAYERS, MAX_STRANDS, MAX_TILES
from ..codes import NUMBERS
from ..native.records import BYTE, FULL, HALF, SHORT, Array, Record, Signal, Trail, Used
from .mind import Mind
from .sizes import (
    JOURNAL,
    LINE,
    LISTED,
    MOST_MET,
    MOST_TOUCHED,
    PAYOFF_BITS,
    SCRIPT,
    SHORTLIST,
    SLOTS,
    STEPS,
    STRANDS,
)
from .table import Table


class _StateSetup(Record, copied=False, fixed=True):
    """What kernel code only reads."""

    tables: Annotated[Array, Table, MAX_PLAYERS]  # by seat; a shared table is every seat's
    trail: Trail
    mind: Mind
    watched: int  # whether to keep the journal


class _StateSpace(Record, scratch=True):
    """Who plays a game, its journal, and scratch space. None of it is part of the game."""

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
    # The networks that a move would meet, and for each of its strands: see `bots/prediction/encounter`.
    met: int
    met_network: Annotated[Array, FULL, MOST_MET]
    met_ends: Annotated[Array, FULL, MOST_MET + 1]  # in this and the next five, the last place stays 0
    met_length: Annotated[Array, FULL, MOST_MET + 1]
    met_open_ends: Annotated[Array, FULL, MOST_MET + 1]
    met_followers: Annotated[Array, FULL, MOST_MET + 1]
    met_worth: Annotated[Array, FULL, MOST_MET + 1]
    met_digest: Annotated[Array, FULL, MOST_MET + 1]
    met_place: Annotated[Array, BYTE, STRANDS]  # by network
    faced: int  # how many ends face the move
    faced_place: Annotated[Array, BYTE, MOST_TOUCHED]
    faced_edge: Annotated[Array, BYTE, MOST_TOUCHED]
    faced_side: Annotated[Array, BYTE, MOST_TOUCHED]
    faced_end: Annotated[Array, BYTE, MOST_TOUCHED]  # of that edge; for a domino, the half that it faces
    empty_sides: Annotated[Array, FULL, 2]  # of each half
    sides_touching: int
    joins: Annotated[Array, FULL, MAX_STRANDS]
    # What a bot expects of the rest of the game: see `outlook` and `payoffs` in `bots/prediction`.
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
    skips_payments: int  # whether an itemised journal has only the returns of followers
    events: int
    journal: Annotated[Array, FULL, JOURNAL, 4]  # event, seat and two numbers: see `events`
    scripted: int  # how many of a watched game's next tiles are not left to chance
    scripted_colours: int
    script: Annotated[Array, SHORT, SCRIPT]  # their designs, the next one last


class State(_StateSetup, _StateSpace):
    """One game in progress. It serves one `Game` and one thread."""

    MUTED = ("watched", "itemised")  # a move that is only tried leaves nothing in the journal

    number: int  # of the game, in its run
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
