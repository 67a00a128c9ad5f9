"""A game in progress, and who plays and watches it."""

from typing import Annotated

from ...games.limits import MAX_KINDS, MAX_PLAYERS, MAX_TILES
from ..codes import NUMBERS
from ..native.records import BYTE, FULL, SHORT, Array, Record, Signal, Trail, Used
from .forecast import Forecast
from .mind import Mind
from .sizes import JOURNAL, SCRIPT, STEPS
from .table import Table
from .workspace import Workspace


class _StateSetup(Record, copied=False, fixed=True):
    """The fields of a `State` that kernel code only reads."""

    tables: Annotated[Array, Table, MAX_PLAYERS]  # by seat; a shared table is every seat's
    trail: Trail
    workspace: Workspace
    mind: Mind
    forecast: Forecast
    watched: int  # whether to keep the journal


class _StateSpace(Record, scratch=True):
    """Who plays a game, its journal, and the space in which it is scored. None of it is part of the game."""

    bots: Annotated[Array, FULL, MAX_PLAYERS]
    budgets: Annotated[Array, FULL, MAX_PLAYERS]  # rollouts for each decision, where the bot plays any
    decision: int  # one made outside the driver's loop, or UNDECIDED
    halted: Signal  # set from another thread, to stop play soon

    values: Annotated[Array, FULL, NUMBERS + 2 * STEPS]  # what formulas read and write: see `codes`
    standing: Annotated[Array, FULL, MAX_PLAYERS]  # what seats are being ranked by
    # Under a goal that pays only for a player's best subject, or for the best of each kind.
    has_best: Annotated[Array, FULL, "goals", MAX_PLAYERS]  # a set of kinds
    best: Annotated[Array, FULL, "goals", MAX_PLAYERS, MAX_KINDS]

    pause_at: int  # the driver returns to Python at a choice once the journal has this many events
    itemised: int  # whether the journal has every payment too
    skips_payments: int  # whether an itemised journal has only the returns of followers
    events: int  # how many
    journal: Annotated[Array, FULL, JOURNAL, 4]  # event, seat and two numbers: see `events`
    scripted: int  # how many of a watched game's next tiles are not left to chance
    scripted_colours: int  # whether `colour` is set beforehand
    scripted_cards: int  # whether `cards_up` and `cards_held` are
    script: Annotated[Array, SHORT, SCRIPT]  # those tiles' designs, the next one last


class State(_StateSetup, _StateSpace):
    """One game in progress. It serves one `PackedGame` and one thread.

    The fields below are the game itself, and are all that a copy takes. They are in three groups: where the
    turn stands, where the tiles are, and what has been scored. The pile is a bag, from which a tile is drawn
    at random, with the market at its end:

        pile       | hidden tiles, in no order | market place 2 | place 1 | place 0 |
                   0                                                        pile_size
        drafted    | first line | second line | ... | newest line |
                   0              turns                       shown
    """

    MUTED = ("watched", "itemised")  # a move that is only tried leaves nothing in the journal

    number: int  # of the game, in its run
    choice: int  # what the game waits for
    seat: int  # the mover
    in_turn: int  # whether the mover's turn has begun
    owes_draw: int  # whether the mover must draw first, when `is_yet_to_lay` takes the turn back
    is_yet_to_lay: int  # whether the turn goes back to drawing and laying after this decision
    claims: int  # the strands that a follower may go on, while the mover decides
    lays_left: int  # in this turn
    turn_kinds: int  # the kinds that every tile of this turn has continued
    turns: int  # how many have begun
    extra_turns: int  # how many of those `again` gave
    has_earned_turn: int  # whether the next turn to begin is an extra one
    turn_limit: int  # the number of ordinary turns, not extra ones, that finishes the game; or NO_TURN_LIMIT
    stuck_turns: int
    final_round_turns: int  # how many have begun in the round that follows the pile's running out
    someone_out: int  # not 0 if some player's last turn ended with an empty hand
    guesses_made: int
    guesser: int  # the seat that must guess a colour
    suspect: int  # the seat whose colour that is
    cause: int  # of the game's end
    pile_stream: int  # there are two random streams, so that no bot's dice move the pile
    bot_stream: int

    pile_size: int  # with the market
    market_size: int
    laid: int  # how many tiles, as is the next
    discards: int
    hand_size: Annotated[Array, FULL, MAX_PLAYERS]
    hidden_hands: int  # the set of the seats whose hands formulas take to be empty, while a bot thinks
    holds: Annotated[Array, FULL, "blocks", MAX_PLAYERS]  # the set of designs in each hand
    copies: Annotated[Array, SHORT, MAX_PLAYERS, "designs"]  # of each design in each hand
    pile: Annotated[Array, SHORT, Used(MAX_TILES, "pile_size")]
    discarded: Annotated[Array, SHORT, Used(MAX_TILES, "discards")]
    shown: int  # tiles of all the draft's lines so far; turn N lays tile N
    free_places: int  # the set of them in the newest line
    drafted: Annotated[Array, SHORT, Used(MAX_TILES, "shown")]
    drafter: Annotated[Array, BYTE, Used(MAX_TILES, "shown")]  # the seat that picked each

    score: Annotated[Array, FULL, MAX_PLAYERS]  # as `count_scores` last left it
    earned: Annotated[Array, FULL, MAX_PLAYERS]  # the points that moves have paid
    earned_by_tiles: int  # all seats together, as are the next two
    earned_by_matches: int
    earned_by_closes: int
    touching: int  # how many sides of the last tile laid touch a tile
    matches: int  # how many of those count for a formula's word `matches`
    match_points: int  # what the rule of this name pays for that tile
    goal_points: Annotated[Array, FULL, "goals", MAX_PLAYERS]  # an end goal's as `count_scores` left them
    cards_up: int  # the set of the goals that are shared cards
    cards_held: Annotated[Array, FULL, MAX_PLAYERS]  # and of each seat's secret ones
    records: int  # how many goals are records, whose payments are kept for the end: see `scoring/payments`
    has_record: Annotated[Array, FULL, Used("records", "records"), MAX_PLAYERS]  # the set of the next in use
    record: Annotated[Array, FULL, Used("records", "records"), MAX_PLAYERS, MAX_KINDS]
    followers_left: Annotated[Array, FULL, MAX_PLAYERS]
    followers_placed: int  # all seats together, as is the next
    lays_without_follower: int
    colour: Annotated[Array, FULL, MAX_PLAYERS]  # the kind that each seat has drawn as its own
    right_guesses: Annotated[Array, FULL, MAX_PLAYERS]
