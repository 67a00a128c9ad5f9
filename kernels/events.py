"""The events of a watched game, from which replays and the figures on how it feels are made."""

from .records.sizes import JOURNAL

# Each event has a seat and two numbers, `what` and `detail`, which are as noted here, or else 0:
(
    BEGAN,  # a game's first event
    OPENED,  # orientation, cell; the seat is that of the table
    DEALT,  # design
    SET_ASIDE,  # design
    TURN,  # 1 if it is an extra turn; the seat's turn begins
    LEADERS,  # before each round and at the end: the seats in the lead, a bit for each
    DREW,  # design
    SHOWN,  # design, turned up for the market or a line
    ON_OFFER,  # design, how many tiles there are to choose from; one for each of them
    TOOK,  # design, its place in the market or the line
    OFFERED,  # the number of legal moves, 1 if the player may decline
    LAID,  # orientation, cell
    CLAIMED,  # the strand's place on the tile just laid
    PAID,  # a goal or one of SOURCES, points; this and the next seven only in an itemised journal
    COUNTED,  # goal, points: a payment that is kept, as a best so far or towards a prize
    SETTLED,  # goal, points: at the end, a prize, or a best payment that was COUNTED
    READING,  # its place among the formula's, its value; one for each, after a goal's PAID or COUNTED
    MEMBER,  # tile; then one for each tile of the pattern that was paid for
    RETURNED,  # a network's followers
    PART,  # tile, the strand's place on it; one for each strand of the network just paid for or returned from
    EARNED,  # the seat's points so far
    STUCK,
    SWAPPED,  # the design given up, the design drawn
    DISCARDED,  # design
    GUESSED,  # the seat guessed at, colour
    LEFT_IN_HAND,  # design, copies
    ENDED,  # cause; a game's last event
) = range(27)

# What a PAID event is for, where that is no goal. They are negative, since goals are numbered from 0.
FOR_TILE, FOR_MATCHES, FOR_CLOSING = SOURCES = range(-3, 0)

# The driver hands the journal to Python at this length. The rest is room for all that can happen between
# two choices: a deal, a draw and a pass for every tile, and an ending.
NEARLY_FULL = JOURNAL - 49_152
TOO_FULL_TO_ITEMISE = JOURNAL - 16_384  # past this, payments go unlisted; they are made all the same
