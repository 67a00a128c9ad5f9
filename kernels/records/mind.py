"""What a bot has learnt, and the space in which it thinks. None of it is part of the game.

`features` explains sources, prospects, stakes and phases, and `bots/appraisal` subjects and contests. FULL,
HALF and SHORT are the widths of an array's numbers, and what follows them is its shape.
"""

from typing import Annotated

from ...games.limits import MAX_KINDS, MAX_PLAYERS, MAX_TILES
from ..features import MAX_FEATURES, MAX_SOURCES, PROSPECTS
from ..native.records import FULL, HALF, SHORT, Array, Given, Record
from .sizes import COPY_BITS, LISTED, MOST_PROSPECTS, MOST_REACHED, PAYOFF_BITS, SHORTLIST, SLOTS


class Weights(Record, fixed=True):
    """One or more sets of weights for one game, called players. Threads share them.

    Game number g is played with the weights of player g modulo `players`.
    """

    players: int  # how many
    moves: int  # these three are the `weights.Breadth` with which they look
    offer_moves: int
    heeds_blocking: int
    values: Annotated[Array, FULL, Given("values")]  # by player, then phase, then feature


class _MindSetup(Record, fixed=True):
    """The fields of a `Mind` that kernel code only reads."""

    seat_weights: Annotated[Array, Weights, MAX_PLAYERS]
    exploring_percent: int  # of answers that are random; 0 unless the bots are training and keep `lessons`


class _Lists(Record, scratch=True):
    """The lists through which any bot narrows a choice down, from left to right.

    | designs wanted | slots, with their promise | moves listed, with their worth | shortlist |
    """

    wanted: Annotated[Array, FULL, "blocks"]  # the set of the designs whose moves are to be listed
    slots: Annotated[Array, SHORT, SLOTS]  # the open cells on which those fit
    promise: Annotated[Array, FULL, SLOTS]  # see `bots/move_lists`
    listed: Annotated[Array, HALF, LISTED]  # moves
    listed_worth: Annotated[Array, FULL, LISTED]
    shortlisted: int  # how many
    shortlist: Annotated[Array, FULL, SHORTLIST]  # answers, the best first: see `bots/shortlist`
    shortlist_worth: Annotated[Array, FULL, SHORTLIST]

    moves_before: Annotated[Array, HALF, "blocks", SLOTS]  # the running total of legal moves, for `random`
    playable_twice: Annotated[Array, FULL, "blocks"]  # the designs that fit on two cells or more
    evidence: Annotated[Array, FULL, MAX_KINDS]  # that each colour is a suspect's
    unseen: Annotated[Array, SHORT, "designs"]  # the copies of each whose place the mover does not know
    unseen_tiles: int  # how many in all
    unseen_list: Annotated[Array, SHORT, MAX_TILES]  # a design for each, for `lookahead` to deal from


class Mind(_MindSetup, _Lists, scratch=True):
    """The scratch space of one state's bots. Besides their lists, it has all that `bots/appraisal` needs.

    | the outlook | stamps | subjects reached | rows of prospects | contests | by subject | lessons |
    """

    # The outlook of the seat whose position is being valued.
    seat: int
    phase: int
    weights: Annotated[Array, FULL, MAX_FEATURES]  # those of this phase
    sources_in_play: int  # the set of all but the cards that are neither turned up nor the seat's own
    focus_seat: int  # the player of the subject whose payoffs are being found, and the owner of its table
    rival_stake: int  # what a point for one rival is worth to the seat
    colour_stake: Annotated[Array, FULL, MAX_KINDS]
    colours_held: int  # the set of the colours that some player may have
    draws_left: int  # how many tiles the seat may yet choose from
    unseen_bits: Annotated[Array, FULL, "blocks", COPY_BITS]  # the designs whose `unseen` has each bit set
    unseen_bit_count: int  # how many of those bits are in use

    # A stamp is a number that no earlier appraisal has used, so that old marks need no clearing.
    stamp: int  # the latest
    appraisal_stamp: int  # that of this choice, for `weighed_at`
    reach_stamp: int  # that of the present list of reached subjects, for `reached_at`
    slot_stamp: Annotated[Array, FULL, SLOTS]  # of the last walk along a network that met each open cell

    # The subjects that the move being tried may change, by their names before it.
    reached_count: int
    reached: Annotated[Array, HALF, MOST_REACHED]
    reached_worth: int  # before the move
    reached_contests: int  # the set of the sources among theirs that are contests

    # A row holds the prospects of one subject under one source. The contests' rows, as the position stands,
    # come first and in order of source. The rows of the move being tried follow from `first_tried_row`.
    rows: int  # how many are in use
    first_tried_row: int
    first_row: Annotated[Array, FULL, MAX_SOURCES + 1]  # of each contest; its rows end at the next entry
    row_source: Annotated[Array, SHORT, MOST_PROSPECTS]
    row_owner: Annotated[Array, SHORT, MOST_PROSPECTS]  # the seat whose table or tiles the subject is of
    row_subject: Annotated[Array, HALF, MOST_PROSPECTS]
    row_prospects: Annotated[Array, FULL, MOST_PROSPECTS, PROSPECTS]
    row_holders: Annotated[Array, FULL, MOST_PROSPECTS]  # this and the next are as `weigh_rows` left them
    row_worth: Annotated[Array, FULL, MOST_PROSPECTS]
    row_followers: Annotated[Array, FULL, MOST_PROSPECTS]  # the subject's at that time, or -1 before it
    known_payoffs: Annotated[Array, FULL, 1 << PAYOFF_BITS, 8]  # a cache: see `bots/appraisal/payoffs`

    # By source, or by holder. A holder is a seat, or a colour where the source pays colours.
    contest_worth: Annotated[Array, FULL, MAX_SOURCES]  # as the position stands
    total: Annotated[Array, FULL, MAX_KINDS]  # each holder's pay in the contest that is being weighed
    has_best: Annotated[Array, FULL, MAX_KINDS]  # the set of the kinds for which `best_row` is set
    best_row: Annotated[Array, SHORT, MAX_KINDS, MAX_KINDS]  # by holder, then kind

    is_recording: int  # whether each feature that is weighed is added to the newest lesson too
    lesson_at: int  # where that lesson's features begin
    lessons_end: int  # how many words of `lessons` are in use

    # By subject.
    weighed_at: Annotated[Array, FULL, Given("subjects")]  # the stamp at which the next three were worked out
    worth: Annotated[Array, FULL, Given("subjects")]
    interest: Annotated[Array, FULL, Given("subjects")]  # roughly what a tile laid against it may gain
    symbol_interest: Annotated[Array, FULL, Given("subjects")]  # and each symbol on that tile
    reached_at: Annotated[Array, FULL, Given("subjects")]  # the stamp at which it was last reached
    described_at: Annotated[Array, FULL, Given("subjects")]  # and at which a trial last added its rows

    # The positions that are recorded for training.
    lessons: Annotated[Array, FULL, Given("lessons")]  # each is a game's number, seat, phase, and features
